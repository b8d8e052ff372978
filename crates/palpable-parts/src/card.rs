//! A card of the usual deck of 52.

use palpable_words::Words;
use serde::{Deserialize, Serialize};

/// A playing card, which has a name in each of the toolkit's languages and a picture.
///
/// ```
/// # use palpable_parts::{Card, Suit};
/// # use palpable_words::Phrases;
/// let queen = Card::new(12, Suit::Spades);
/// assert_eq!(Phrases::english().format(&queen.name()), "Queen of spades");
/// let picture = queen.face().labelled("queen", "Queen of spades").at((60.0, 80.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Card(u8);

/// A suit. In this order, their colours alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is its name")]
pub enum Suit {
    Spades,
    Hearts,
    Clubs,
    Diamonds,
}

impl Suit {
    /// Each of them, in order.
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Clubs, Self::Diamonds];

    /// Its name, such as "spades".
    pub fn name(self) -> Words {
        Words::built_in(["card.spades", "card.hearts", "card.clubs", "card.diamonds"][self as usize])
    }

    /// Whether it is hearts or diamonds.
    pub fn is_red(self) -> bool {
        matches!(self, Self::Hearts | Self::Diamonds)
    }
}

impl Card {
    /// The card with a rank from 1, for an ace, to 13, for a king.
    ///
    /// # Panics
    ///
    /// If there is no such rank.
    pub const fn new(rank: u8, suit: Suit) -> Self {
        assert!(rank >= 1 && rank <= 13, "a card's rank is from 1 to 13");
        Self(13 * suit as u8 + rank - 1)
    }

    /// All 52, suit by suit and each from the ace up.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..52).map(Self)
    }

    /// From 1 for an ace to 13 for a king.
    #[inline]
    pub fn rank(self) -> u8 {
        self.0 % 13 + 1
    }

    /// From 2 to 14, with the ace highest.
    #[inline]
    pub fn rank_with_ace_high(self) -> u8 {
        if self.rank() == 1 { 14 } else { self.rank() }
    }

    /// Its suit.
    #[inline]
    pub fn suit(self) -> Suit {
        Suit::ALL[usize::from(self.0 / 13)]
    }

    /// Its name, such as "Queen of spades".
    pub fn name(self) -> Words {
        Words::built_in("card").with("rank", self.rank()).with("suit", self.suit().name())
    }
}

impl TryFrom<u8> for Card {
    type Error = String;

    /// The card at this place among [all](Self::all).
    fn try_from(place: u8) -> Result<Self, String> {
        if place < 52 { Ok(Self(place)) } else { Err(format!("there is no card {place}")) }
    }
}
