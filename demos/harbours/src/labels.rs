//! What each place is called aloud.

use palpable::Words;
use palpable::parts::Place;
use palpable::turns::{Seat, Viewpoint};

use crate::Harbours;
use crate::island::{BOARD, Building, Field};

pub(crate) fn building_name(building: Building) -> Words {
    Words::new(match building {
        Building::House => "piece.house",
        Building::Harbour => "piece.harbour",
        Building::Hall => "piece.hall",
    })
}

fn field_name(field: Field) -> Words {
    Words::new("field").with("good", field.good.name()).with("number", field.number)
}

fn owned(owner: Seat, piece: Words) -> Words {
    Words::new("owned").with("who", owner).with("piece", piece)
}

/// What stands on a place, if anything does.
fn occupant(game: &Harbours, place: Place) -> Option<Words> {
    match place {
        Place::Face(face) => (face == game.island.smuggler).then(|| Words::new("smuggler")),
        Place::Corner(corner) => {
            game.island.buildings[corner.0].map(|(owner, building)| owned(owner, building_name(building)))
        }
        Place::Edge(edge) => game.island.roads[edge.0].map(|owner| owned(owner, Words::new("piece.road"))),
    }
}

/// Its name, what stands on it, and what it yields.
pub(crate) fn label(at: &Viewpoint<Harbours>, place: Place) -> String {
    let game = &at.seen.game;
    let mut clauses = vec![BOARD.name(place)];
    clauses.extend(occupant(game, place));
    match place {
        Place::Face(face) => {
            clauses.push(game.island.fields[face.0].map_or_else(|| Words::new("lagoon"), field_name))
        }
        Place::Corner(corner) => {
            clauses.extend(game.island.fields_at(corner).map(|(_, field)| field_name(field)))
        }
        Place::Edge(_) => {}
    }
    let clauses: Vec<String> = clauses.into_iter().map(|clause| at.say(clause)).collect();
    clauses.join(", ")
}

/// What it is one of, for going to the next: hexes of one good, or one player's pieces of one sort.
pub(crate) fn kind(at: &Viewpoint<Harbours>, place: Place) -> String {
    let game = &at.seen.game;
    at.say(match place {
        Place::Face(face) => {
            game.island.fields[face.0].map_or_else(|| Words::new("lagoon"), |field| field.good.name())
        }
        Place::Corner(_) => occupant(game, place).unwrap_or_else(|| Words::new("empty.corner")),
        Place::Edge(_) => occupant(game, place).unwrap_or_else(|| Words::new("empty.side")),
    })
}
