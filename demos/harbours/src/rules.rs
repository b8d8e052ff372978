//! The state of play, and what each seat may know of it.

use std::ops::RangeInclusive;

use palpable::Words;
use palpable::parts::{Corner, Edge, Face, Place};
use palpable::turns::{
    Chance, Effects, Knowledge, Moves, Outcome, Seat, Setup, Step, Turn, TurnBased, Variant,
};
use serde::{Deserialize, Serialize};

use crate::island::{BOARD, Island};
use crate::{Good, Goods};

/// After this many, whoever has the most points wins.
const LAST_ROUND: usize = 50;
pub(crate) const LONGEST_ROAD_POINTS: u32 = 2;

/// What a player can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A hex, a corner or an edge.
    Place(Place),
    /// The cards of one kind.
    Good(Good),
    /// A card that is face down.
    Secret,
    /// A player's panel.
    Player(Seat),
    /// One of the two dice.
    Die(usize),
    /// The piece that blocks and steals.
    Smuggler,
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Throws the dice.
    Roll,
    /// Builds a road.
    Road(Edge),
    /// Builds a house.
    House(Corner),
    /// Makes a house a harbour or a hall.
    Improve(Corner),
    /// Gives the bank some of the first for one of the second.
    Bank(Good, Good),
    /// Offers another player a trade.
    Offer(Deal),
    /// Accepts an offer, or declines it.
    Answer(bool),
    /// Moves the smuggler, and robs a player there if there is any to rob.
    Smuggle(Face, Option<Seat>),
    /// Passes the dice on.
    End,
}

/// Some cards of one kind for one of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    pub(crate) give: Good,
    pub(crate) count: u32,
    pub(crate) want: Good,
    pub(crate) with: Seat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// One of the two free houses, and then the road from it.
    #[default]
    FirstHouse,
    FirstRoad(Corner),
    Roll,
    Smuggle,
    Act,
    Answer(Deal),
}

/// The state of play. Each list is by seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Harbours {
    pub(crate) island: Island,
    pub(crate) hands: Vec<Goods>,
    pub(crate) road_lengths: Vec<u32>,
    pub(crate) longest_road: Option<Seat>,
    pub(crate) phase: Phase,
    /// Whose turn it is, even while another answers their offer.
    pub(crate) active: Seat,
    pub(crate) has_offered: bool,
    pub(crate) dice: [u32; 2],
    pub(crate) rolls: u32,
    /// How many turns have been ended.
    pub(crate) turns: usize,
    pub(crate) target: u32,
}

/// The game with other players' hands emptied, and how many cards each really holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    pub(crate) game: Harbours,
    pub(crate) cards: Vec<u32>,
}

impl Knowledge<Harbours> for Seen {
    fn of(state: &Harbours, seat: Option<Seat>) -> Self {
        let mut game = state.clone();
        for other in state.seats().filter(|&other| Some(other) != seat) {
            game.hands[other.0] = Goods::default();
        }
        // Whoever makes an offer shows the cards.
        if let Phase::Answer(deal) = state.phase
            && Some(state.active) != seat
        {
            game.hands[state.active.0].add(deal.give, deal.count);
        }
        Self { game, cards: state.hands.iter().map(|hand| hand.total()).collect() }
    }

    fn guess(&self, chance: &mut Chance) -> Harbours {
        let mut game = self.game.clone();
        for (hand, &cards) in game.hands.iter_mut().zip(&self.cards) {
            for _ in hand.total()..cards {
                hand.add(Good::ALL[chance.index(Good::ALL.len())], 1);
            }
        }
        game
    }
}

impl Harbours {
    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.hands.len()).map(Seat)
    }

    /// A seat's points, from its buildings and the longest road.
    pub fn points(&self, seat: Seat) -> u32 {
        let buildings: u32 = self.island.buildings_of(seat).map(|(_, building)| building.points()).sum();
        if self.longest_road == Some(seat) { buildings + LONGEST_ROAD_POINTS } else { buildings }
    }

    /// A seat's cards.
    pub fn hand(&self, seat: Seat) -> Goods {
        self.hands[seat.0]
    }
}

impl TurnBased for Harbours {
    type Key = Key;
    type Move = Move;
    type Seen = Seen;

    const SEATS: RangeInclusive<usize> = 3..=4;

    fn variants() -> Vec<Variant> {
        vec![Variant::number("points", Words::new("target"), 3..=12, 8)]
    }

    fn start(&mut self, setup: &Setup, chance: &mut Chance) -> Result<(), String> {
        self.island = Island::new(chance);
        self.hands = vec![Goods::default(); setup.seats.len()];
        self.road_lengths = vec![0; setup.seats.len()];
        self.target = setup.option("points").unwrap_or_default();
        Ok(())
    }

    fn turn(&self) -> Turn {
        if self.points(self.active) >= self.target {
            return Outcome::won_by(self.active).into();
        }
        if self.turns >= LAST_ROUND * self.hands.len() {
            let most = self.seats().map(|seat| self.points(seat)).max();
            return Outcome::shared_by(self.seats().filter(|&seat| Some(self.points(seat)) == most)).into();
        }
        match self.phase {
            Phase::Answer(deal) => deal.with.into(),
            _ => self.active.into(),
        }
    }

    fn moves(&self, seat: Seat, offer: &mut Moves<Self>) {
        self.offer_moves(seat, offer);
    }

    fn play(&mut self, seat: Seat, chosen: &Move, effects: &mut Effects<Key>) {
        match *chosen {
            Move::Roll => self.roll(effects),
            Move::Road(edge) => self.build_road(edge, effects),
            Move::House(corner) => self.build_house(corner, effects),
            Move::Improve(corner) => self.improve(corner, effects),
            Move::Bank(give, take) => self.trade_with_bank(give, take, effects),
            Move::Offer(deal) => self.make_offer(deal, effects),
            Move::Answer(accepts) => self.answer(seat, accepts, effects),
            Move::Smuggle(face, victim) => self.smuggle(face, victim, effects),
            Move::End => self.end_turn(effects),
        }
    }

    fn name(&self, key: &Key) -> Words {
        let Key::Place(place) = *key else { unreachable!("only places are offered") };
        BOARD.name(place)
    }

    fn why_not(&self, seat: Seat, steps: &[Step<Key>]) -> Option<Words> {
        let [Step::Object(Key::Place(place))] = *steps else { return None };
        self.objection(seat, place)
    }

    fn appraise(&self, seat: Seat) -> Option<f64> {
        self.turn().outcome().is_none().then(|| self.standing(seat))
    }
}
