//! Whose eyes are on the screen, and the passing of it from one person to the next.

use std::collections::BTreeMap;

use palpable_rules::{Knowledge, Match, Player, Seat, Setup, TurnBased};
use palpable_words::{Audience, Phrases};

pub(crate) struct Seating<K> {
    /// The seat whose knowledge is shown.
    pub(crate) seat: Option<Seat>,
    pub(crate) hand_over: Option<HandOver>,
    /// Where each seat had its focus when it last handed over.
    pub(crate) places: BTreeMap<Seat, K>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HandOver {
    /// The last player is still looking at what their move has shown them.
    Due(Seat),
    /// Nobody's secrets are shown until this seat says that it has the screen.
    Waiting(Seat),
}

fn humans<T: TurnBased>(game: &Match<T>) -> Vec<Seat> {
    (0..game.setup().seats.len()).map(Seat).filter(|&seat| game.is_human(seat)).collect()
}

impl<K> Seating<K> {
    /// For a match that has just been started or brought back. Only one that is under way needs handing over.
    pub(crate) fn new<T: TurnBased>(game: &Match<T>) -> Self {
        let mut seating = Self { seat: None, hand_over: None, places: BTreeMap::new() };
        if game.last_choice().is_none() || !Self::takes_turns_to_look(game) {
            let first = game.state().turn().seats().iter().copied().find(|&seat| game.is_human(seat));
            seating.seat = first.or(humans(game).first().copied());
        }
        seating
    }

    /// Turns to whoever is to move.
    pub(crate) fn follow<T: TurnBased>(&mut self, game: &Match<T>) {
        let turn = game.state().turn();
        let movers: Vec<Seat> = turn.seats().iter().copied().filter(|&seat| game.is_human(seat)).collect();
        let present = self.seat.filter(|&seat| game.is_human(seat));
        let next = present.filter(|seat| movers.contains(seat)).or(movers.first().copied());
        if !Self::takes_turns_to_look(game) {
            self.seat = next.or(present).or(humans(game).first().copied());
            self.hand_over = None;
            return;
        }
        let last_move = game.played().iter().rposition(|played| Some(played.play.seat) == present);
        self.hand_over = match next.filter(|_| next != present) {
            Some(next) if last_move.is_some_and(|at| game.has_revealed(at)) => Some(HandOver::Due(next)),
            Some(next) => Some(HandOver::Waiting(next)),
            None => None,
        };
        self.seat = present.filter(|_| !self.is_waiting());
    }

    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self.hand_over, Some(HandOver::Waiting(_)))
    }

    /// The players' names, and which of them is "you". At a board that several people watch, none is.
    pub(crate) fn audience<T: TurnBased>(&self, game: &Match<T>, phrases: &Phrases) -> Audience {
        let is_alone = T::Seen::HAS_SECRETS || humans(game).len() == 1;
        let listener = self.seat.filter(|_| is_alone).map(|seat| seat.0);
        Audience { names: names::<T>(game.setup(), phrases), listener }
    }

    fn takes_turns_to_look<T: TurnBased>(game: &Match<T>) -> bool {
        T::Seen::HAS_SECRETS && humans(game).len() > 1
    }
}

/// What each seat is called: the name that it was given, or else the game's for it, or else the toolkit's.
fn names<T: TurnBased>(setup: &Setup, phrases: &Phrases) -> Vec<String> {
    let bots = setup.seats.iter().filter(|occupant| occupant.player != Player::Human).count();
    let mut names = Vec::new();
    for (at, occupant) in setup.seats.iter().enumerate() {
        names.push(match (occupant.player, T::role(Seat(at))) {
            (Player::Human, _) if !occupant.name.trim().is_empty() => occupant.name.trim().into(),
            (_, Some(role)) => phrases.format(&role),
            (Player::Human, None) => phrases.fill("seat.person", [("number", at + 1)]),
            (Player::Bot(_), None) if bots == 1 => phrases.text("seat.computer"),
            (Player::Bot(_), None) => phrases.fill("seat.computers", [("number", at + 1)]),
        });
    }
    names
}
