//! Cards or tiles whose faces only some may know.

use serde::{Deserialize, Serialize};

use crate::{Chance, Seat};

/// How often a guess goes through the faces that do not fit, swapping them.
const MENDING_ROUNDS: usize = 20;

/// Names one thing of a [`Deck`] and tells nothing of its face.
///
/// Keep tags in hands and piles, and use them in keys. A card then glides from the stock to a hand and turns over as
/// one object, though nobody could have told from its key which card it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tag(pub usize);

/// The face behind each [`Tag`], and who has seen it.
///
/// ```
/// # use palpable_rules::{Chance, Deck, Seat, Tag};
/// let mut deck = Deck::shuffled(["king", "queen", "jack"], &mut Chance::new(1));
/// deck.show_to(Tag(0), Seat(1));
/// assert_eq!(deck.seen_by(Some(Seat(0))).face(Tag(0)), None);
///
/// let seen = deck.seen_by(Some(Seat(1)));
/// assert_eq!(seen.face(Tag(0)), deck.face(Tag(0)));
/// assert!(seen.guess(&mut Chance::new(2)).face(Tag(2)).is_some());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck<T> {
    /// In the order that they were given, which everyone may know.
    faces: Vec<T>,
    /// By tag.
    things: Vec<Thing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Thing {
    /// Its place among the faces, unless that has been hidden.
    face: Option<usize>,
    is_public: bool,
    shown_to: Vec<Seat>,
}

impl<T> Default for Deck<T> {
    fn default() -> Self {
        Self { faces: Vec::new(), things: Vec::new() }
    }
}

impl<T: Clone> Deck<T> {
    /// These faces, face down and in a random order.
    pub fn shuffled(faces: impl IntoIterator<Item = T>, chance: &mut Chance) -> Self {
        let faces: Vec<T> = faces.into_iter().collect();
        let mut order: Vec<usize> = (0..faces.len()).collect();
        chance.shuffle(&mut order);
        Self::in_order(faces, &order).expect("a shuffle has each place once")
    }

    /// These faces, face down, with `order` giving each tag's place among them. `None` unless it has each once.
    pub fn in_order(faces: impl IntoIterator<Item = T>, order: &[usize]) -> Option<Self> {
        let faces: Vec<T> = faces.into_iter().collect();
        let mut sorted = order.to_vec();
        sorted.sort_unstable();
        let thing = |&face| Thing { face: Some(face), is_public: false, shown_to: Vec::new() };
        sorted
            .into_iter()
            .eq(0..faces.len())
            .then(|| Self { faces, things: order.iter().map(thing).collect() })
    }

    /// Every tag, in order.
    pub fn tags(&self) -> Vec<Tag> {
        (0..self.things.len()).map(Tag).collect()
    }

    /// The face of a thing, unless this is the deck as [seen by](Self::seen_by) someone who may not know it.
    pub fn face(&self, tag: Tag) -> Option<&T> {
        self.faces.get(self.things.get(tag.0)?.face?)
    }

    /// Lets everyone know a face.
    pub fn show(&mut self, tag: Tag) {
        self.things[tag.0].is_public = true;
    }

    /// Lets one seat know a face.
    pub fn show_to(&mut self, tag: Tag, seat: Seat) {
        let shown_to = &mut self.things[tag.0].shown_to;
        if !shown_to.contains(&seat) {
            shown_to.push(seat);
        }
    }

    /// Shuffles the faces among these tags, so that nobody knows them any more.
    pub fn shuffle(&mut self, tags: &[Tag], chance: &mut Chance) {
        let mut faces: Vec<_> = tags.iter().map(|tag| self.things[tag.0].face).collect();
        chance.shuffle(&mut faces);
        for (tag, face) in tags.iter().zip(faces) {
            self.things[tag.0] = Thing { face, is_public: false, shown_to: Vec::new() };
        }
    }

    /// The deck without the faces that a seat, or with none an onlooker, has not been shown.
    #[must_use]
    pub fn seen_by(&self, seat: Option<Seat>) -> Self {
        let mut seen = self.clone();
        for thing in &mut seen.things {
            if !thing.is_public && !seat.is_some_and(|seat| thing.shown_to.contains(&seat)) {
                thing.face = None;
            }
        }
        seen
    }

    /// The deck with the faces that are not known dealt at random.
    #[must_use]
    pub fn guess(&self, chance: &mut Chance) -> Self {
        self.guess_where(chance, |_, _| true)
    }

    /// As [`Self::guess`], giving each tag only a face that it `may_be`, as when a player is known to lack a suit.
    ///
    /// If it finds no such deal, some tags get faces that they may not be.
    #[must_use]
    pub fn guess_where(&self, chance: &mut Chance, may_be: impl Fn(Tag, &T) -> bool) -> Self {
        let mut is_known = vec![false; self.faces.len()];
        for face in self.things.iter().filter_map(|thing| thing.face) {
            is_known[face] = true;
        }
        let mut faces: Vec<usize> = (0..self.faces.len()).filter(|&face| !is_known[face]).collect();
        chance.shuffle(&mut faces);
        let tags: Vec<Tag> = self.tags().into_iter().filter(|&tag| self.face(tag).is_none()).collect();
        let fits = |at: usize, face: usize| may_be(tags[at], &self.faces[face]);
        for _ in 0..MENDING_ROUNDS {
            let misfits: Vec<usize> = (0..tags.len()).filter(|&at| !fits(at, faces[at])).collect();
            if misfits.is_empty() {
                break;
            }
            for at in misfits {
                // A swap that mends both is best. Any other that mends this one passes the trouble on.
                let start = chance.index(tags.len());
                let mut others = (start..tags.len()).chain(0..start).filter(|&other| fits(at, faces[other]));
                let mends_both = others.clone().find(|&other| fits(other, faces[at]));
                if let Some(other) = mends_both.or(others.next()) {
                    faces.swap(at, other);
                }
            }
        }
        let mut guess = self.clone();
        for (tag, face) in tags.into_iter().zip(faces) {
            guess.things[tag.0].face = Some(face);
        }
        guess
    }
}
