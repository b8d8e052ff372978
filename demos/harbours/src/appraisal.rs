//! How well a seat stands. The toolkit's search does the rest.

use palpable::parts::Corner;
use palpable::turns::Seat;

use crate::goods::{HOUSE, IMPROVEMENT, ROAD};
use crate::island::{BOARD, Building};
use crate::rules::Phase;
use crate::{Good, Goods, Harbours};

/// What things are worth, with a point at ten.
const POINT: f64 = 10.0;
const CHANCE_OF_A_CARD: f64 = 0.55;
const KIND_OF_GOOD: f64 = 1.5;
const CARD: f64 = 0.35;
const LENGTH_OF_ROAD: f64 = 0.45;
/// What it is worth to hold all the cards for a building, and for a road.
const READY_TO_BUILD: f64 = 6.0;
const READY_FOR_A_ROAD: f64 = 0.9;
/// How much the others' gain is one's own loss.
const RIVALRY: f64 = 0.3;
/// How often an offer is accepted, and what it costs to ask.
const ACCEPTANCE: f64 = 0.3;
const BOTHER: f64 = 0.6;
/// More than any seat is worth.
const SCALE: f64 = 500.0;

impl Harbours {
    /// From 0 to 1.
    pub(crate) fn standing(&self, seat: Seat) -> f64 {
        let others: f64 = self.seats().filter(|&other| other != seat).map(|other| self.holdings(other)).sum();
        let mut worth = self.holdings(seat) + self.prospects(seat, self.hand(seat)) - RIVALRY * others;
        if let Phase::Answer(deal) = self.phase {
            let mut traded = self.hand(seat);
            traded.remove(deal.give, deal.count.min(traded.of(deal.give)));
            traded.add(deal.want, 1);
            worth +=
                ACCEPTANCE * (self.prospects(seat, traded) - self.prospects(seat, self.hand(seat))) - BOTHER;
        }
        (0.4 + worth / SCALE).clamp(0.0, 0.99)
    }

    /// The worth of what a seat has built.
    fn holdings(&self, seat: Seat) -> f64 {
        let mut chances = Goods::default();
        for (corner, building) in self.island.buildings_of(seat) {
            for (_, field) in self.island.fields_at(corner).filter(|&(face, _)| face != self.island.smuggler)
            {
                chances.add(field.good, field.chances() * building.cards_yielded());
            }
        }
        let kinds = Good::ALL.into_iter().filter(|&good| chances.of(good) > 0).count();
        POINT * f64::from(self.points(seat))
            + CHANCE_OF_A_CARD * f64::from(chances.total())
            + KIND_OF_GOOD * kinds as f64
            + LENGTH_OF_ROAD * f64::from(self.road_lengths[seat.0])
    }

    /// The worth of a hand, and of where a seat could build next.
    fn prospects(&self, seat: Seat, hand: Goods) -> f64 {
        let mut site: f64 = 0.0;
        let mut has_site = false;
        for corner in BOARD.corners().filter(|&corner| self.island.has_room(corner)) {
            let is_reached = self.island.has_road_to(seat, corner);
            has_site |= is_reached;
            site = site.max(self.nearness(seat, corner, is_reached) * (4.0 + 0.25 * self.richness(corner)));
        }
        let readiness = |cost: Goods| {
            let share = 1.0 - f64::from(hand.short_of(cost).total()) / f64::from(cost.total());
            share * share
        };
        let mut plan = if has_site { READY_TO_BUILD * readiness(HOUSE) } else { 0.0 };
        if self.island.buildings_of(seat).any(|(_, building)| building == Building::House) {
            plan = plan.max(READY_TO_BUILD * readiness(IMPROVEMENT));
        }
        let road = if has_site { 0.0 } else { READY_FOR_A_ROAD * readiness(ROAD) };
        site + plan + road + CARD * f64::from(hand.total().min(7))
    }

    /// 1 for a corner that a seat's road reaches, and less if that needs one or two more.
    fn nearness(&self, seat: Seat, corner: Corner, is_reached: bool) -> f64 {
        let is_next =
            |corner| BOARD.edges_at(corner).iter().any(|&edge| self.island.can_take_road(seat, edge));
        if is_reached {
            1.0
        } else if is_next(corner) {
            0.55
        } else if BOARD
            .ways_from(corner)
            .any(|(edge, next)| self.island.roads[edge.0].is_none() && is_next(next))
        {
            0.2
        } else {
            0.0
        }
    }

    fn richness(&self, corner: Corner) -> f64 {
        self.island.fields_at(corner).map(|(_, field)| f64::from(field.chances())).sum()
    }
}
