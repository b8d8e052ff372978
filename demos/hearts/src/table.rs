//! The table, with the seat in view at the bottom.

use std::time::Duration;

use palpable::parts::{Card, Hand};
use palpable::turns::{Picture, Seat, Step, Tag, Viewpoint};
use palpable::{Color, Layout, Object, Point, Rect, Role, Shadow, Text, Vec2, View, Words};

use crate::rules::SEATS;
use crate::{Hearts, Key};

const AREA: Rect = Rect::new(-380.0, -360.0, 380.0, 496.0);
const HAND: Rect = Rect::new(-372.0, 196.0, 372.0, 488.0);
/// Where each seat's name plate and its card of a trick lie, from the bottom and round to the left.
const PLATES: [Point; 4] =
    [Point::new(0.0, 156.0), Point::new(-280.0, 10.0), Point::new(0.0, -236.0), Point::new(280.0, 10.0)];
const TRICK: [Point; 4] =
    [Point::new(0.0, 40.0), Point::new(-108.0, -40.0), Point::new(0.0, -116.0), Point::new(108.0, -40.0)];
const GLIDE: Duration = Duration::from_millis(260);
const CHALK: Color = Color::from_rgb8(226, 240, 230);

/// How it looks.
#[derive(Debug)]
pub struct Baize;

type At<'a> = Viewpoint<'a, Hearts>;

impl Picture for Baize {
    type Rules = Hearts;

    fn area(&self) -> Rect {
        AREA
    }

    fn view(&self, at: &At, view: &mut View<Key>) {
        let hearts = &at.seen.0;
        view.background(Color::from_rgb8(20, 84, 60));
        view.lock_camera();
        let hand = at.seat.map(|seat| hearts.sorted(seat)).unwrap_or_default();
        let cards = hand
            .into_iter()
            .map(|tag| hearts.card(tag).face().labelled(Key::Card(tag), at.say(hearts.card(tag).name())));
        view.add(Hand::within(HAND).zone(at.text("hand"), cards).hotkey('h'));
        let trick = hearts.trick.iter().map(|&(seat, tag)| played(at, seat, tag));
        view.add(Object::zone(at.text("trick"), Layout::List).hotkey('p').children(trick));
        view.list(at.text("players"), |players| players.extend(SEATS.map(|seat| plate(at, seat))));
        for seat in SEATS {
            view.extend(backs(at, seat));
        }
    }

    fn goal(&self) -> Words {
        Words::new("goal")
    }

    fn rules(&self) -> Vec<Words> {
        [
            "rule.passing",
            "rule.opener",
            "rule.follow",
            "rule.tricks",
            "rule.first-trick",
            "rule.unbroken",
            "rule.moon",
        ]
        .map(Words::new)
        .into()
    }

    fn prompt(&self, at: &At, _: &[Step<Key>]) -> Option<Words> {
        let hearts = &at.seen.0;
        hearts.is_passing.then_some(Words::new("pass").with("who", hearts.receiver(at.seat?)))
    }

    fn score(&self, at: &At, seat: Seat) -> Option<Words> {
        Some(
            Words::new("score")
                .with("count", at.seen.0.totals[seat.0])
                .with("taken", at.seen.0.taken[seat.0]),
        )
    }

    fn hand(&self, at: &At) -> Vec<Words> {
        let hearts = &at.seen.0;
        at.seat.iter().flat_map(|&seat| hearts.sorted(seat)).map(|tag| hearts.card(tag).name()).collect()
    }
}

/// Which side of the table a seat is on.
fn side(at: &At, seat: Seat) -> usize {
    (seat.0 + 4 - at.seat.unwrap_or_default().0) % 4
}

/// The card is only a part of its place in the trick, so that focus stays in the hand that it has left.
fn played(at: &At, seat: Seat, tag: Tag) -> Object<Key> {
    let card = at.seen.0.card(tag);
    let label = at.say(Words::new("played").with("who", seat).with("card", card.name()));
    let face = card.face().key(Key::Card(tag)).shadow(Shadow::new((0.0, 2.0), 3.0)).glide(GLIDE);
    Object::compound(Key::Played(seat), label).role(Role::Readout).at(TRICK[side(at, seat)]).child(face)
}

fn plate(at: &At, seat: Seat) -> Object<Key> {
    let hearts = &at.seen.0;
    let about = |id| {
        Words::new(id)
            .with("who", seat)
            .with("count", hearts.taken[seat.0])
            .with("cards", hearts.hands[seat.0].len())
    };
    let text = Text::new(at.say(about("plate.short")), 22.0).bold().centered().wrap(190.0);
    Object::new(
        Key::Plate(seat),
        at.say(about("plate")),
        Rect::new(-98.0, -30.0, 98.0, 30.0).to_rounded_rect(14.0),
    )
    .role(Role::Readout)
    .fill(Color::from_rgb8(10, 50, 36))
    .child(Object::part(text).fill(CHALK))
    .at(PLATES[side(at, seat)])
}

/// The cards that a seat holds unseen, in a small fan over its plate, and those that it has put by.
fn backs(at: &At, seat: Seat) -> Vec<Object<Key>> {
    let hearts = &at.seen.0;
    let hidden = if Some(seat) == at.seat { &[][..] } else { &hearts.hands[seat.0] };
    let small = |tag| Card::back().key(Key::Card(tag)).passing().scale(0.5).glide(GLIDE);
    let mut backs = Vec::new();
    for (index, &tag) in hidden.iter().enumerate() {
        let from_middle = index as f64 - (hidden.len() - 1) as f64 / 2.0;
        let offset = Vec2::new(9.5 * from_middle, 0.3 * from_middle * from_middle - 80.0);
        backs.push(small(tag).rotate(0.05 * from_middle).at(PLATES[side(at, seat)] + offset));
    }
    for (index, &tag) in hearts.passed[seat.0].iter().enumerate() {
        backs.push(small(tag).at(TRICK[side(at, seat)] + Vec2::new(14.0 * (index as f64 - 1.0), 0.0)));
    }
    backs
}
