//! A match: its setup, its moves, and all that follows from those.

mod redeal;
mod undo;

use std::fmt;

use palpable_words::Words;
use serde::{Deserialize, Serialize};

pub use self::redeal::Twin;
use crate::bot::random_choice;
use crate::walk::Walk;
use crate::{
    Bot, Chance, Choice, Effects, Knowledge, Level, News, Occupant, Player, Seat, Setup, Step, TurnBased,
};

/// The state is kept every so many moves, so that any earlier one is a short replay away.
const CHECKPOINT_GAP: usize = 64;

/// One game from its start: it plays only legal moves, keeps them, and can go back to any.
#[derive(Clone)]
pub struct Match<T: TurnBased> {
    setup: Setup,
    state: T,
    chance: Chance,
    played: Vec<Played<T::Key, T::Move>>,
    /// What has been taken back, with the next to be made again last.
    undone: Vec<Play<T::Move>>,
    checkpoints: Vec<(T, Chance)>,
}

/// All that is needed to make a [`Match`] again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record<M> {
    /// How it began.
    pub setup: Setup,
    /// Its moves, in order.
    pub plays: Vec<Play<M>>,
    /// Those that have been taken back, with the next to be made again last.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<Play<M>>,
}

/// A move and who made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play<M> {
    /// Whose move it was.
    pub seat: Seat,
    /// The move.
    #[serde(flatten)]
    pub choice: Choice<M>,
    /// Whether no person chose it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub automatic: bool,
}

/// A move that has been made, with what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played<K, M> {
    /// The move and who made it.
    pub play: Play<M>,
    /// All of its news, secrets included.
    pub news: Vec<News<K>>,
    /// The move in the game's own notation, if it has one and no secrets.
    pub written: Option<Words>,
    has_revealed: bool,
}

/// Why a match could not be started, made again or played on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The setup does not fit the game, for this reason.
    #[error("{0}")]
    Setup(String),
    /// The move with this number, counted from 1, is not legal.
    #[error("move {0} is not legal")]
    Illegal(usize),
}

impl<T: TurnBased> Match<T> {
    /// Starts a match on rules that have not been [started](TurnBased::start).
    ///
    /// # Errors
    ///
    /// If the game cannot be played by that many or with those options.
    pub fn new(mut rules: T, mut setup: Setup) -> Result<Self, MatchError> {
        complete::<T>(&mut setup).map_err(MatchError::Setup)?;
        let mut chance = Chance::new(setup.seed);
        rules.start(&setup, &mut chance).map_err(MatchError::Setup)?;
        let checkpoints = vec![(rules.clone(), chance.clone())];
        Ok(Self { setup, state: rules, chance, played: Vec::new(), undone: Vec::new(), checkpoints })
    }

    /// Makes a match again from its [record](Self::record).
    ///
    /// # Errors
    ///
    /// If its setup or any move is not legal by these rules.
    pub fn resume(rules: T, record: Record<T::Move>) -> Result<Self, MatchError> {
        let mut resumed = Self::new(rules, record.setup)?;
        for play in record.plays {
            resumed.make(play)?;
        }
        resumed.undone = record.undone;
        Ok(resumed)
    }

    /// All that is needed to [resume](Self::resume) it.
    pub fn record(&self) -> Record<T::Move> {
        let plays = self.played.iter().map(|played| played.play.clone()).collect();
        Record { setup: self.setup.clone(), plays, undone: self.undone.clone() }
    }

    /// How it began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Who is in each seat, to change in the middle of the match.
    pub fn seats_mut(&mut self) -> &mut [Occupant] {
        &mut self.setup.seats
    }

    /// Sets how many seconds a person has for each move from now on.
    pub fn set_seconds(&mut self, seconds: Option<u32>) {
        self.setup.seconds = seconds;
    }

    /// Whether a person is in a seat.
    pub fn is_human(&self, seat: Seat) -> bool {
        self.setup.seats.get(seat.0).is_some_and(|occupant| occupant.player == Player::Human)
    }

    /// The state now, secrets included.
    pub fn state(&self) -> &T {
        &self.state
    }

    /// The state after this many of its moves.
    pub fn state_after(&self, moves: usize) -> T {
        self.position(moves).0
    }

    /// The moves so far.
    pub fn played(&self) -> &[Played<T::Key, T::Move>] {
        &self.played
    }

    /// Whether a move is a legal one for a seat now.
    pub fn allows(&self, seat: Seat, choice: &Choice<T::Move>) -> bool {
        self.state.turn().seats().contains(&seat) && Walk::find(&self.state, seat, choice).is_some()
    }

    /// Makes a seat's move.
    ///
    /// # Errors
    ///
    /// If it is not that seat's turn, or the rules do not offer the move. Nothing changes.
    pub fn play(&mut self, seat: Seat, choice: Choice<T::Move>) -> Result<(), MatchError> {
        self.make(Play { seat, choice, automatic: !self.is_human(seat) })?;
        self.undone.clear();
        Ok(())
    }

    /// Makes a move for a seat that has not chosen it. Undo passes over it.
    ///
    /// # Errors
    ///
    /// As for [`Self::play`].
    pub fn play_for(&mut self, seat: Seat, choice: Choice<T::Move>) -> Result<(), MatchError> {
        self.make(Play { seat, choice, automatic: true })?;
        self.undone.clear();
        Ok(())
    }

    /// A bot for a seat's next move. With the same seed and moves, it always chooses alike.
    pub fn bot(&self, seat: Seat, level: Level) -> Box<dyn Bot<T::Move>> {
        // The seed is stirred, so that the bot's chance tells it nothing of the match's.
        let mut chance = Chance::new(!self.setup.seed);
        for part in [self.played.len(), seat.0] {
            chance = Chance::new(chance.seed() ^ part as u64);
        }
        let seen = T::Seen::of(&self.state, Some(seat));
        if level == Level::Random {
            return Box::new(random_choice(&seen.guess(&mut chance), seat, &mut chance));
        }
        T::bot(seen, seat, level, chance)
    }

    fn make(&mut self, play: Play<T::Move>) -> Result<(), MatchError> {
        let is_their_turn = self.state.turn().seats().contains(&play.seat);
        let listed = is_their_turn.then(|| Walk::find(&self.state, play.seat, &play.choice)).flatten();
        let listed = listed.ok_or(MatchError::Illegal(self.played.len() + 1))?;
        let written = if T::Seen::HAS_SECRETS { None } else { self.state.write(&listed.choice.chosen) };
        let plain_news = self.plain_news(play.seat, &listed.steps);
        let mut effects = Effects::heard(&mut self.chance);
        self.state.play(play.seat, &listed.choice.chosen, &mut effects);
        let has_revealed = effects.has_revealed;
        let news = effects.news.filter(|news| !news.is_empty()).unwrap_or(plain_news);
        self.played.push(Played {
            play: Play { choice: listed.choice, ..play },
            news,
            written,
            has_revealed,
        });
        if self.played.len().is_multiple_of(CHECKPOINT_GAP) {
            self.checkpoints.push((self.state.clone(), self.chance.clone()));
        }
        Ok(())
    }

    /// The news of a move whose rules tell none. In a game with secrets, only the mover hears what was chosen.
    fn plain_news(&self, seat: Seat, steps: &[Step<T::Key>]) -> Vec<News<T::Key>> {
        let mut place = None;
        let mut names = Vec::new();
        for step in steps {
            match step {
                Step::Object(key) => {
                    place = Some(key);
                    names.push(self.state.name(key));
                }
                Step::Option(label) => names.push(label.clone()),
                Step::Number(number) => names.push(number.to_string().into()),
                Step::Set(keys) => names.extend(keys.iter().map(|key| self.state.name(key))),
            }
        }
        let join = |first, second| Words::built_in("list.middle").with("first", first).with("second", second);
        let names = names.into_iter().reduce(join).unwrap_or_else(|| Words::built_in("typed.none"));
        let mut made = News::new(Words::built_in("move.made").with("who", seat).with("steps", names));
        if let Some(place) = place {
            made = made.about(place.clone());
        }
        if !T::Seen::HAS_SECRETS {
            return vec![made];
        }
        vec![
            made.only_for(seat),
            News::new(Words::built_in("move.secret").with("who", seat)).hidden_from(seat),
        ]
    }

    fn position(&self, moves: usize) -> (T, Chance) {
        let moves = moves.min(self.played.len());
        let checkpoint = moves / CHECKPOINT_GAP;
        let (mut state, mut chance) = self.checkpoints[checkpoint].clone();
        for Played { play, .. } in &self.played[checkpoint * CHECKPOINT_GAP..moves] {
            state.play(play.seat, &play.choice.chosen, &mut Effects::silent(&mut chance));
        }
        (state, chance)
    }
}

/// Checks a setup, and fills in the options that it leaves out.
fn complete<T: TurnBased>(setup: &mut Setup) -> Result<(), String> {
    if !T::SEATS.contains(&setup.seats.len()) {
        let (least, most) = T::SEATS.into_inner();
        let seats = if least == most { least.to_string() } else { format!("{least} to {most}") };
        return Err(format!("the game is for {seats}, not {}", setup.seats.len()));
    }
    for variant in T::variants() {
        match setup.option(variant.id).or(variant.default) {
            Some(value) if variant.values.contains(&value) => {
                _ = setup.options.insert(variant.id.into(), value)
            }
            Some(value) => {
                let (least, most) = variant.values.into_inner();
                return Err(format!("{} must be from {least} to {most}, not {value}", variant.id));
            }
            None => {}
        }
    }
    Ok(())
}

impl<T: TurnBased> fmt::Debug for Match<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match").field("record", &self.record()).finish_non_exhaustive()
    }
}
