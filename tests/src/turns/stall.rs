//! A picture of the market.

use palpable::conformance::{Harness, Way};
use palpable::turns::{Picture, Player, Seat, Tabletop, Tag, TurnBased, Viewpoint};
use palpable::{Launch, Object, Rect, Shape, Text, View, Words, css};

use super::market::Market;

pub(super) struct Stall;

impl Picture for Stall {
    type Rules = Market;

    fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, 640.0, 400.0)
    }

    fn view(&self, at: &Viewpoint<Market>, view: &mut View<Tag>) {
        for (row, hand) in at.seen.0.hands.iter().enumerate() {
            view.list(format!("Hand {}", row + 1), |list| {
                for (column, &tag) in hand.iter().enumerate() {
                    let name = at.say(at.seen.0.name(&tag));
                    let card =
                        Object::new(tag, format!("{name}, place {}", column + 1), Shape::rect(70.0, 90.0));
                    let card = card
                        .fill(css::IVORY)
                        .stroke(2.0, css::BLACK)
                        .at((80.0 * column as f64, 100.0 * row as f64));
                    list.add(
                        card.child(Object::part(Text::new(name, 12.0)).fill(css::BLACK).at((4.0, 30.0))),
                    );
                }
            });
        }
    }

    fn goal(&self) -> Words {
        "Earn the most.".into()
    }

    fn score(&self, at: &Viewpoint<Market>, seat: Seat) -> Option<Words> {
        Some(at.seen.0.coins[seat.0].to_string().into())
    }

    fn hand(&self, at: &Viewpoint<Market>) -> Vec<Words> {
        at.seat.iter().flat_map(|seat| &at.seen.0.hands[seat.0]).map(|tag| at.seen.0.name(tag)).collect()
    }
}

pub(super) fn launch() -> Launch {
    Launch { scale_factor: 0.5, ..Launch::new("Market") }
}

pub(super) fn market(players: &[Player]) -> Tabletop<Stall> {
    Tabletop::new(Market::default(), Stall).players(players.iter().copied())
}

/// Sets the first gem of the seat in view aside.
pub(super) fn stash(table: &mut Harness<Tabletop<Stall>>, way: Way) {
    let first =
        table.game().write(super::market::Deed::Stash(vec![hand(table, table.game().mover().unwrap())[0]]));
    table.play(way, &first.unwrap());
}

pub(super) fn hand(table: &Harness<Tabletop<Stall>>, seat: Seat) -> Vec<Tag> {
    table.game().state().hands[seat.0].clone()
}
