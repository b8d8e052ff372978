//! The land, and what has been built on it.

use std::sync::LazyLock;

use palpable::parts::{Corner, Edge, Face, HexBoard};
use palpable::turns::{Chance, Seat};
use serde::{Deserialize, Serialize};

use crate::{Good, Goods};

pub(crate) static BOARD: LazyLock<HexBoard> = LazyLock::new(|| HexBoard::hexagon(3, 50.0));

/// It yields nothing, and the smuggler starts there.
const LAGOON: Face = Face(9);
const NUMBERS: [u32; 18] = [2, 3, 3, 4, 4, 5, 5, 6, 6, 8, 8, 9, 9, 10, 10, 11, 11, 12];
const FIELDS: Goods = Goods([5, 4, 4, 5]);

/// What a hex yields, and on which roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Field {
    pub(crate) good: Good,
    pub(crate) number: u32,
}

/// What stands on a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Building {
    House,
    /// A house on the coast, improved: the bank asks one card less.
    Harbour,
    /// A house inland, improved: it yields twice.
    Hall,
}

/// Each list is by its kind of place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Island {
    pub(crate) fields: Vec<Option<Field>>,
    pub(crate) buildings: Vec<Option<(Seat, Building)>>,
    pub(crate) roads: Vec<Option<Seat>>,
    pub(crate) smuggler: Face,
}

impl Field {
    /// In how many of 36 rolls it yields.
    pub(crate) fn chances(self) -> u32 {
        6 - self.number.abs_diff(7)
    }
}

impl Building {
    /// What a house on this corner can become.
    pub(crate) fn improvement_at(corner: Corner) -> Self {
        if BOARD.faces_at(corner).len() < 3 { Self::Harbour } else { Self::Hall }
    }

    pub(crate) fn points(self) -> u32 {
        if self == Self::House { 1 } else { 2 }
    }

    pub(crate) fn cards_yielded(self) -> u32 {
        if self == Self::Hall { 2 } else { 1 }
    }
}

impl Island {
    /// An empty island, on which no two of the likeliest numbers touch.
    pub(crate) fn new(chance: &mut Chance) -> Self {
        let mut goods: Vec<Good> = FIELDS.cards().collect();
        chance.shuffle(&mut goods);
        let mut numbers = NUMBERS;
        loop {
            chance.shuffle(&mut numbers);
            let mut fields: Vec<_> =
                goods.iter().zip(numbers).map(|(&good, number)| Some(Field { good, number })).collect();
            fields.insert(LAGOON.0, None);
            let is_rich = |face: Face| fields[face.0].is_some_and(|field| field.chances() == 5);
            if !BOARD.faces().any(|face| is_rich(face) && BOARD.neighbours(face).any(is_rich)) {
                let buildings = vec![None; BOARD.corners().len()];
                return Self { fields, buildings, roads: vec![None; BOARD.edges().len()], smuggler: LAGOON };
            }
        }
    }

    pub(crate) fn owner(&self, corner: Corner) -> Option<Seat> {
        self.buildings[corner.0].map(|(owner, _)| owner)
    }

    pub(crate) fn buildings_of(&self, seat: Seat) -> impl Iterator<Item = (Corner, Building)> {
        BOARD.corners().filter_map(move |corner| match self.buildings[corner.0] {
            Some((owner, building)) if owner == seat => Some((corner, building)),
            _ => None,
        })
    }

    /// The fields around a corner, with their hexes.
    pub(crate) fn fields_at(&self, corner: Corner) -> impl Iterator<Item = (Face, Field)> {
        BOARD.faces_at(corner).iter().filter_map(|&face| Some((face, self.fields[face.0]?)))
    }

    /// Whether nothing stands on a corner or next to it.
    pub(crate) fn has_room(&self, corner: Corner) -> bool {
        self.owner(corner).is_none() && BOARD.ways_from(corner).all(|(_, next)| self.owner(next).is_none())
    }

    pub(crate) fn has_road_to(&self, seat: Seat, corner: Corner) -> bool {
        BOARD.edges_at(corner).iter().any(|edge| self.roads[edge.0] == Some(seat))
    }

    /// Whether an edge is empty, and goes on from a seat's building or road. Another's building bars the way.
    pub(crate) fn can_take_road(&self, seat: Seat, edge: Edge) -> bool {
        let leads_on =
            |end| self.owner(end).map_or_else(|| self.has_road_to(seat, end), |owner| owner == seat);
        self.roads[edge.0].is_none() && BOARD.ends(edge).into_iter().any(leads_on)
    }

    /// How many cards the bank asks of a seat for one.
    pub(crate) fn bank_rate(&self, seat: Seat) -> u32 {
        let harbours = self.buildings_of(seat).filter(|&(_, building)| building == Building::Harbour);
        [4, 3, 2][harbours.count().min(2)]
    }

    /// The most of a seat's roads that can be walked without using one twice.
    pub(crate) fn longest_road(&self, seat: Seat) -> u32 {
        BOARD
            .corners()
            .map(|corner| self.longest_walk(seat, corner, &mut Vec::new()))
            .max()
            .unwrap_or_default()
    }

    fn longest_walk(&self, seat: Seat, from: Corner, walked: &mut Vec<Edge>) -> u32 {
        if !walked.is_empty() && self.owner(from).is_some_and(|owner| owner != seat) {
            return 0;
        }
        let mut longest = 0;
        for (edge, next) in BOARD.ways_from(from) {
            if self.roads[edge.0] == Some(seat) && !walked.contains(&edge) {
                walked.push(edge);
                longest = longest.max(1 + self.longest_walk(seat, next, walked));
                walked.pop();
            }
        }
        longest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_road_goes_round_a_loop_takes_one_branch_and_is_cut_by_anothers_house() {
        let mut island = Island::new(&mut Chance::new(1));
        let [top, ..] = BOARD.corners_of(LAGOON);
        for edge in BOARD.edges_at(top) {
            island.roads[edge.0] = Some(Seat(0));
        }
        assert_eq!(island.longest_road(Seat(0)), 2);
        for edge in BOARD.edges_of(LAGOON) {
            island.roads[edge.0] = Some(Seat(0));
        }
        assert_eq!(island.longest_road(Seat(0)), 7);
        island.buildings[top.0] = Some((Seat(0), Building::House));
        assert_eq!(island.longest_road(Seat(0)), 7);
        island.buildings[top.0] = Some((Seat(1), Building::House));
        assert_eq!([0, 1].map(|seat| island.longest_road(Seat(seat))), [6, 0]);
    }
}
