//! The rules: draw one, with as many passes as wanted.

use std::ops::RangeInclusive;

use palpable::Words;
use palpable::parts::Card;
use palpable::turns::{
    Chance, Deck, Effects, Knowledge, Moves, News, Outcome, Seat, Setup, Step, Tag, Turn, TurnBased, Variant,
};
use serde::{Deserialize, Serialize};

/// What a player can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A card. One that is face down is only a part of its pile.
    Card(Tag),
    /// An empty pile, or a column's cards that are face down.
    Pile(Pile),
    /// The cards that are yet to be drawn.
    Stock,
    /// The cards that show under the top of the waste.
    Covered,
}

/// Somewhere that cards can be put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pile {
    /// One suit's pile, built up from the ace.
    Foundation(u8),
    /// One of the seven columns.
    Column(u8),
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Play {
    /// Turns a card of the stock, or turns the waste over.
    Draw,
    /// Moves a card, with those on it.
    Move(Card, Pile),
}

/// Where every card lies. Each list has its top card last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Klondike {
    pub(crate) number: u32,
    deck: Deck<Card>,
    pub(crate) stock: Vec<Tag>,
    pub(crate) waste: Vec<Tag>,
    pub(crate) foundations: [Vec<Tag>; 4],
    /// Each column's cards that are face down, and those that are face up.
    pub(crate) columns: [(Vec<Tag>, Vec<Tag>); 7],
    pub(crate) plays: u32,
}

/// The table, without the faces of the cards that have never been turned up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen(pub(crate) Klondike);

impl Knowledge<Klondike> for Seen {
    fn of(table: &Klondike, seat: Option<Seat>) -> Self {
        Self(Klondike { deck: table.deck.seen_by(seat), ..table.clone() })
    }

    fn guess(&self, chance: &mut Chance) -> Klondike {
        Klondike { deck: self.0.deck.guess(chance), ..self.0.clone() }
    }
}

impl Pile {
    pub(crate) fn name(self) -> Words {
        match self {
            Self::Foundation(_) => Words::new("its-foundation"),
            Self::Column(at) => Words::new("column").with("number", at + 1),
        }
    }
}

impl Klondike {
    /// The face of a card that is face up.
    pub(crate) fn card(&self, tag: Tag) -> Card {
        *self.deck.face(tag).expect("a card that is face up has been shown")
    }

    /// How many cards are on the foundations.
    pub(crate) fn home(&self) -> usize {
        self.foundations.iter().map(Vec::len).sum()
    }

    /// The play that takes a card to its foundation, if it can go there.
    pub(crate) fn homeward(&self, tag: Tag) -> Option<Play> {
        let card = self.card(tag);
        let is_next = self.foundations[card.suit() as usize].len() + 1 == usize::from(card.rank());
        (is_next && self.free().any(|free| free == tag))
            .then_some(Play::Move(card, Pile::Foundation(card.suit() as u8)))
    }

    /// A sensible next play, unless there seems to be none.
    pub fn hint(&self) -> Option<Play> {
        let mut columns: Vec<_> = self.columns.iter().collect();
        columns.sort_by_key(|(down, _)| usize::MAX - down.len());
        let mut free = columns.iter().filter_map(|(_, up)| up.last()).chain(self.waste.last());
        let frees_something = |(down, up): &&(Vec<Tag>, Vec<Tag>)| {
            up.first().copied().filter(|&tag| !down.is_empty() || self.card(tag).rank() < 13)
        };
        let mut useful = columns.iter().filter_map(frees_something).chain(self.waste.last().copied());
        free.find_map(|&tag| self.homeward(tag))
            .or_else(|| {
                useful.find_map(|tag| Some(Play::Move(self.card(tag), self.columns_for(tag).next()?)))
            })
            .or(self.can_draw().then_some(Play::Draw))
    }

    fn can_draw(&self) -> bool {
        !self.stock.is_empty() || !self.waste.is_empty()
    }

    /// Whether it can no longer be lost.
    fn is_decided(&self) -> bool {
        !self.can_draw() && self.columns.iter().all(|(down, _)| down.is_empty())
    }

    fn top(&self, pile: Pile) -> Option<Tag> {
        match pile {
            Pile::Foundation(suit) => self.foundations[usize::from(suit)].last().copied(),
            Pile::Column(at) => self.columns[usize::from(at)].1.last().copied(),
        }
    }

    /// The cards that have none on them, but for those that are home.
    fn free(&self) -> impl Iterator<Item = Tag> {
        self.columns.iter().filter_map(|(_, up)| up.last()).chain(self.waste.last()).copied()
    }

    fn columns_for(&self, tag: Tag) -> impl Iterator<Item = Pile> {
        let card = self.card(tag);
        (0..7).map(Pile::Column).filter(move |&pile| match self.top(pile).map(|top| self.card(top)) {
            Some(top) => top.rank() == card.rank() + 1 && top.suit().is_red() != card.suit().is_red(),
            None => card.rank() == 13,
        })
    }

    /// Each card that can be moved, with each place that it can go.
    fn card_moves(&self) -> impl Iterator<Item = (Tag, Pile)> {
        let in_columns = self.columns.iter().flat_map(|(_, up)| up);
        let tags =
            in_columns.chain(self.waste.last()).chain(self.foundations.iter().filter_map(|pile| pile.last()));
        tags.flat_map(|&tag| {
            let home = self.homeward(tag).map(|_| Pile::Foundation(self.card(tag).suit() as u8));
            home.into_iter().chain(self.columns_for(tag)).map(move |pile| (tag, pile))
        })
    }

    fn draw(&mut self, effects: &mut Effects<Key>) {
        let Some(tag) = self.stock.pop() else {
            self.stock = self.waste.drain(..).rev().collect();
            return effects.tell(|| News::new(Words::new("turned-over")));
        };
        self.deck.show(tag);
        self.waste.push(tag);
        effects.tell(|| News::new(self.card(tag).name()));
    }

    fn carry(&mut self, card: Card, pile: Pile, effects: &mut Effects<Key>) {
        let was_decided = self.is_decided();
        let mut moved = Vec::new();
        for list in
            self.columns.iter_mut().map(|(_, up)| up).chain(&mut self.foundations).chain([&mut self.waste])
        {
            if let Some(at) = list.iter().position(|&tag| self.deck.face(tag) == Some(&card)) {
                moved = list.split_off(at);
            }
        }
        // The moves that finish a game come too fast to hear.
        let news = || {
            if was_decided {
                "".into()
            } else {
                Words::new("moved").with("card", card.name()).with("pile", pile.name())
            }
        };
        effects.tell(|| News::new(news()).about(Key::Card(moved[0])));
        match pile {
            Pile::Foundation(suit) => self.foundations[usize::from(suit)].extend(moved),
            Pile::Column(at) => self.columns[usize::from(at)].1.extend(moved),
        }
        if let Some((down, up)) = self.columns.iter_mut().find(|(down, up)| up.is_empty() && !down.is_empty())
            && let Some(tag) = down.pop()
        {
            up.push(tag);
            self.deck.show(tag);
            effects.tell(|| News::new(Words::new("turned-up").with("card", self.card(tag).name())));
        }
        if self.is_decided() && !was_decided {
            effects.tell(|| News::new(Words::new("easy")));
        }
    }
}

impl TurnBased for Klondike {
    type Key = Key;
    type Move = Play;
    type Seen = Seen;

    const SEATS: RangeInclusive<usize> = 1..=1;
    const UNDOES_FREELY: bool = true;

    fn variants() -> Vec<Variant> {
        vec![Variant::once("deal", Words::new("play-deal"), 0..=u32::MAX)]
    }

    fn start(&mut self, setup: &Setup, chance: &mut Chance) -> Result<(), String> {
        self.number = setup.option("deal").unwrap_or_else(|| chance.roll(1..=999_999));
        let cards = Card::all();
        self.deck = match &setup.position {
            Some(order) => {
                let order: Vec<usize> = serde_json::from_str(order).map_err(|error| error.to_string())?;
                Deck::in_order(cards, &order).ok_or("the deck must have each card once")?
            }
            None => Deck::shuffled(cards, &mut Chance::new(self.number.into())),
        };
        self.stock = self.deck.tags();
        for (at, (down, up)) in self.columns.iter_mut().enumerate() {
            *down = self.stock.split_off(self.stock.len() - at);
            *up = self.stock.split_off(self.stock.len() - 1);
            self.deck.show(up[0]);
        }
        Ok(())
    }

    fn turn(&self) -> Turn {
        if self.home() == 52 {
            Outcome::won_by(Seat(0)).saying(Words::new("won")).into()
        } else if self.can_draw() || self.card_moves().next().is_some() {
            Seat(0).into()
        } else {
            Outcome::lost().into()
        }
    }

    fn moves(&self, _: Seat, offer: &mut Moves<Self>) {
        if self.can_draw() {
            offer.object(Key::Stock).play(Play::Draw);
        }
        for (tag, pile) in self.card_moves() {
            let place = self.top(pile).map_or(Key::Pile(pile), Key::Card);
            offer.object(Key::Card(tag)).object(place).play(Play::Move(self.card(tag), pile));
        }
    }

    fn play(&mut self, _: Seat, &play: &Play, effects: &mut Effects<Key>) {
        self.plays += 1;
        match play {
            Play::Draw => self.draw(effects),
            Play::Move(card, pile) => self.carry(card, pile, effects),
        }
    }

    fn automatic(&self, _: Seat) -> Option<Play> {
        self.is_decided().then(|| self.hint()).flatten()
    }

    fn name(&self, key: &Key) -> Words {
        match *key {
            Key::Card(tag) => self.card(tag).name(),
            Key::Pile(Pile::Foundation(_)) => Words::new("foundation"),
            Key::Pile(column) => column.name(),
            Key::Stock => Words::new("draw"),
            Key::Covered => Words::new("waste"),
        }
    }

    fn other_names(&self, key: &Key) -> Vec<Words> {
        let mut piles = (0..4).map(Pile::Foundation).chain((0..7).map(Pile::Column));
        match piles.find(|&pile| *key == self.top(pile).map_or(Key::Pile(pile), Key::Card)) {
            Some(home @ Pile::Foundation(_)) => vec![home.name(), Words::new("foundation")],
            column => Vec::from_iter(column.map(Pile::name)),
        }
    }

    fn why_not(&self, _: Seat, steps: &[Step<Key>]) -> Option<Words> {
        Some(Words::new(match steps {
            [Step::Object(Key::Stock)] => "no-stock",
            [Step::Object(Key::Card(_))] => "stuck",
            [_] => "no-card",
            [_, Step::Object(Key::Stock)] => return None,
            [_, Step::Object(Key::Pile(Pile::Column(_)))] => "rules.kings",
            _ => "rules.order",
        }))
    }
}
