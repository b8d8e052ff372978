//! Which moves there are, and why not others.

use palpable::Words;
use palpable::parts::{Corner, Edge, Face, Place};
use palpable::turns::{Moves, Seat};

use crate::goods::{HOUSE, IMPROVEMENT, ROAD};
use crate::island::{BOARD, Building};
use crate::rules::Phase;
use crate::{Deal, Good, Goods, Harbours, Key, Move};

/// The most cards that can be offered for one.
const MOST_OFFERED: u32 = 2;

/// Why a place cannot be chosen.
enum Objection {
    Rule(&'static str),
    Lacks(Goods),
}

impl Harbours {
    pub(crate) fn offer_moves(&self, seat: Seat, offer: &mut Moves<Self>) {
        match self.phase {
            Phase::Roll => offer.option(Words::new("roll")).play(Move::Roll),
            Phase::Smuggle => self.offer_smuggling(seat, offer),
            Phase::Answer(deal) => {
                // Focus goes to the first, so a stray key gives nothing away.
                offer.option(Words::new("decline")).play(Move::Answer(false));
                if self.hand(seat).of(deal.want) > 0 {
                    offer.option(Words::new("accept")).play(Move::Answer(true));
                }
            }
            Phase::FirstHouse | Phase::FirstRoad(_) => self.offer_building(seat, offer),
            Phase::Act => {
                self.offer_building(seat, offer);
                self.offer_trades(seat, offer);
                offer.end_turn(Move::End);
            }
        }
    }

    pub(crate) fn objection(&self, seat: Seat, place: Place) -> Option<Words> {
        let objection = match (self.phase, place) {
            (Phase::Roll, _) => Objection::Rule("no.roll-first"),
            (Phase::Answer(_), _) => Objection::Rule("no.answer-first"),
            (Phase::Smuggle, Place::Face(face)) if face != self.island.smuggler => return None,
            (Phase::Smuggle, _) => Objection::Rule("no.smuggler"),
            (_, Place::Face(_)) => Objection::Rule("no.hex"),
            (_, Place::Corner(corner)) => self.building_on(seat, corner).err()?,
            (_, Place::Edge(edge)) => self.road_on(seat, edge).err()?,
        };
        Some(match objection {
            Objection::Rule(id) => Words::new(id),
            Objection::Lacks(goods) => Words::new("no.lacks").with("goods", goods.listed()),
        })
    }

    /// Houses come first, so that the key for the next possible move finds them before any road.
    fn offer_building(&self, seat: Seat, offer: &mut Moves<Self>) {
        for is_built_on in [false, true] {
            for corner in BOARD.corners().filter(|&corner| self.island.owner(corner).is_some() == is_built_on)
            {
                if let Ok(chosen) = self.building_on(seat, corner) {
                    offer.object(Key::Place(corner.into())).play(chosen);
                }
            }
        }
        for edge in BOARD.edges() {
            if let Ok(chosen) = self.road_on(seat, edge) {
                offer.object(Key::Place(edge.into())).play(chosen);
            }
        }
    }

    fn building_on(&self, seat: Seat, corner: Corner) -> Result<Move, Objection> {
        match (self.phase, self.island.buildings[corner.0]) {
            (Phase::FirstRoad(_), _) => Err(Objection::Rule("no.first-road")),
            (Phase::Act, Some((owner, Building::House))) if owner == seat => {
                self.paying(seat, IMPROVEMENT, Move::Improve(corner))
            }
            (_, Some(_)) => Err(Objection::Rule("no.taken")),
            _ if !self.island.has_room(corner) => Err(Objection::Rule("no.room")),
            (Phase::FirstHouse, _) => Ok(Move::House(corner)),
            _ if !self.island.has_road_to(seat, corner) => Err(Objection::Rule("no.road")),
            _ => self.paying(seat, HOUSE, Move::House(corner)),
        }
    }

    fn road_on(&self, seat: Seat, edge: Edge) -> Result<Move, Objection> {
        match self.phase {
            Phase::FirstHouse => Err(Objection::Rule("no.first-house")),
            _ if self.island.roads[edge.0].is_some() => Err(Objection::Rule("no.taken")),
            Phase::FirstRoad(house) if BOARD.ends(edge).contains(&house) => Ok(Move::Road(edge)),
            Phase::FirstRoad(_) => Err(Objection::Rule("no.first-road")),
            _ if !self.island.can_take_road(seat, edge) => {
                let is_barred = BOARD.ends(edge).into_iter().any(|end| self.island.has_road_to(seat, end));
                Err(Objection::Rule(if is_barred { "no.barred" } else { "no.link" }))
            }
            _ => self.paying(seat, ROAD, Move::Road(edge)),
        }
    }

    fn paying(&self, seat: Seat, cost: Goods, chosen: Move) -> Result<Move, Objection> {
        let hand = self.hand(seat);
        if hand.covers(cost) { Ok(chosen) } else { Err(Objection::Lacks(hand.short_of(cost))) }
    }

    fn offer_trades(&self, seat: Seat, offer: &mut Moves<Self>) {
        let hand = self.hand(seat);
        let others = |give: Good| Good::ALL.into_iter().filter(move |&good| good != give);
        let rate = self.island.bank_rate(seat);
        for give in Good::ALL.into_iter().filter(|&good| hand.of(good) >= rate) {
            for take in others(give) {
                offer
                    .option(Words::new("bank"))
                    .option(give.counted(rate))
                    .option(take.name())
                    .play(Move::Bank(give, take));
            }
        }
        if self.has_offered {
            return;
        }
        let mut offer = offer.option(Words::new("offer"));
        for give in Good::ALL {
            for count in 1..=hand.of(give).min(MOST_OFFERED) {
                let mut offer = offer.option(give.counted(count));
                for want in others(give) {
                    let mut offer = offer.option(want.name());
                    for with in self.seats().filter(|&with| with != seat && self.hand(with).total() > 0) {
                        offer.option(player(with)).play(Move::Offer(Deal { give, count, want, with }));
                    }
                }
            }
        }
    }

    fn offer_smuggling(&self, seat: Seat, offer: &mut Moves<Self>) {
        for face in BOARD.faces().filter(|&face| face != self.island.smuggler) {
            let mut offer = offer.object(Key::Place(face.into()));
            match self.victims(seat, face)[..] {
                [] => offer.play(Move::Smuggle(face, None)),
                [only] => offer.play(Move::Smuggle(face, Some(only))),
                ref several => {
                    for &victim in several {
                        offer.option(player(victim)).play(Move::Smuggle(face, Some(victim)));
                    }
                }
            }
        }
    }

    /// The other players who have cards, and a building on a hex.
    fn victims(&self, thief: Seat, face: Face) -> Vec<Seat> {
        let owners = BOARD.corners_of(face).map(|corner| self.island.owner(corner));
        let can_be_robbed =
            |&seat: &Seat| seat != thief && owners.contains(&Some(seat)) && self.hand(seat).total() > 0;
        self.seats().filter(can_be_robbed).collect()
    }
}

pub(crate) fn player(seat: Seat) -> Words {
    Words::new("player").with("who", seat)
}
