//! What a move does besides changing the state.

use palpable_words::Words;

use crate::{Chance, Seat};

/// Something that a move has brought about. It is announced, and becomes a line of the log.
///
/// ```
/// # use palpable_rules::{News, Seat, Words};
/// # let seat = Seat(0);
/// let drawn = Words::new("drew-card").with("card", "Ace of spades");
/// let for_the_player = News::<u8>::new(drawn).only_for(seat);
/// let for_the_rest = News::<u8>::new(Words::new("drew").with("who", seat)).hidden_from(seat);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct News<K> {
    words: Words,
    place: Option<K>,
    /// If there are any, nobody else may know.
    only_for: Vec<Seat>,
    hidden_from: Vec<Seat>,
    concerns: Vec<Seat>,
    is_routine: bool,
    flights: Vec<Flight<K>>,
}

/// Something that is seen to go from one object to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flight<K> {
    /// What goes, which the picture draws as a token.
    pub thing: K,
    /// Where it leaves from.
    pub from: K,
    /// Where it arrives.
    pub to: K,
}

impl<K> News<K> {
    /// News for everyone.
    pub fn new(words: impl Into<Words>) -> Self {
        Self {
            words: words.into(),
            place: None,
            only_for: Vec::new(),
            hidden_from: Vec::new(),
            concerns: Vec::new(),
            is_routine: false,
            flights: Vec::new(),
        }
    }

    /// Names the object that its line of the log leads to.
    pub fn about(self, place: K) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Keeps it from all but this seat, and any others that are named so.
    pub fn only_for(mut self, seat: Seat) -> Self {
        self.only_for.push(seat);
        self
    }

    /// Keeps it from this seat, which is usually told more in other news.
    pub fn hidden_from(mut self, seat: Seat) -> Self {
        self.hidden_from.push(seat);
        self
    }

    /// Has it spoken only to this seat and any others named so. The rest have it in the log, or with full speech.
    pub fn concerning(mut self, seat: Seat) -> Self {
        self.concerns.push(seat);
        self
    }

    /// Leaves it out of what a player is told as the game is handed to them, since the board shows what came of it.
    pub fn routine(self) -> Self {
        Self { is_routine: true, ..self }
    }

    /// Shows `thing` flying from one object to another. Call it again for each.
    pub fn flying(mut self, thing: K, from: K, to: K) -> Self {
        self.flights.push(Flight { thing, from, to });
        self
    }

    /// What it shows flying, in order.
    pub fn flights(&self) -> &[Flight<K>] {
        &self.flights
    }

    /// Whether it is [routine](Self::routine).
    pub fn is_routine(&self) -> bool {
        self.is_routine
    }

    /// Whether it [concerns](Self::concerning) only others than this seat, or with none an onlooker.
    pub fn is_aside_for(&self, seat: Option<Seat>) -> bool {
        !self.concerns.is_empty() && !seat.is_some_and(|seat| self.concerns.contains(&seat))
    }

    /// What it says.
    pub fn words(&self) -> &Words {
        &self.words
    }

    /// The object that it is about.
    pub fn place(&self) -> Option<&K> {
        self.place.as_ref()
    }

    /// Whether a seat, or with none an onlooker, may know it.
    pub fn is_for(&self, seat: Option<Seat>) -> bool {
        let is_among = |seats: &[Seat]| seat.is_some_and(|seat| seats.contains(&seat));
        (self.only_for.is_empty() || is_among(&self.only_for)) && !is_among(&self.hidden_from)
    }
}

/// What a move can call on: chance, and the telling of news.
#[derive(Debug)]
pub struct Effects<'a, K> {
    chance: &'a mut Chance,
    /// `None` while a bot is only trying the move.
    pub(crate) news: Option<Vec<News<K>>>,
    /// Whether something has come out that could not be known before the move.
    pub(crate) has_revealed: bool,
}

impl<'a, K> Effects<'a, K> {
    /// For a move that is only being tried, and so has no news.
    pub fn silent(chance: &'a mut Chance) -> Self {
        Self { chance, news: None, has_revealed: false }
    }

    pub(crate) fn heard(chance: &'a mut Chance) -> Self {
        Self { news: Some(Vec::new()), ..Self::silent(chance) }
    }

    /// The match's dice. A move that uses them cannot be taken back.
    pub fn chance(&mut self) -> &mut Chance {
        self.has_revealed = true;
        self.chance
    }

    /// Tells what has happened. `news` is not called for the moves that a bot tries, so it costs them nothing.
    pub fn tell(&mut self, news: impl FnOnce() -> News<K>) {
        if let Some(told) = &mut self.news {
            told.push(news());
        }
    }

    /// Says that this move has shown a secret, and so cannot be taken back.
    ///
    /// A match finds most such moves by itself. It can miss one that nearly always shows the same thing, as a step
    /// that seldom finds a trap does.
    pub fn reveal(&mut self) {
        self.has_revealed = true;
    }
}
