//! The faults, each of which does nothing until a test plants it on its own thread.

use std::cell::Cell;

use palpable::turns::{News, Seat};
use palpable::{Color, Key, Object, Point, Shape, Text, View, Words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    None,
    LeakInPixels,
    LeakInTree,
    LeakInNews,
    LeakInRefusals,
    LeakInSounds,
    LeakInKeys,
    LeakInMoves,
    LeakToBots,
    LeakAtHandOver,
    SilentBadge,
    SilentToken,
    SilentCounter,
}

thread_local! {
    pub(crate) static PLANTED: Cell<Fault> = const { Cell::new(Fault::None) };
}

/// A secret for a seat's knowledge to keep by mistake.
pub(crate) fn peek(seat: Option<Seat>, secret: impl FnOnce() -> usize) -> usize {
    match PLANTED.get() {
        Fault::LeakAtHandOver if seat.is_none() => secret(),
        Fault::LeakInPixels
        | Fault::LeakInTree
        | Fault::LeakInSounds
        | Fault::LeakInKeys
        | Fault::LeakToBots => secret(),
        _ => 0,
    }
}

/// News that only some seats should have.
pub(crate) fn kept_for<K>(news: News<K>, seats: &[Seat]) -> News<K> {
    if PLANTED.get() == Fault::LeakInNews { news } else { seats.iter().copied().fold(news, News::only_for) }
}

/// How many things are kept from the moves on offer.
pub(crate) fn withheld(secret: impl FnOnce() -> usize) -> usize {
    usize::from(PLANTED.get() == Fault::LeakInMoves && secret() % 2 == 1)
}

pub(crate) fn refusal(usual: Words, secret: usize) -> Words {
    if PLANTED.get() == Fault::LeakInRefusals { format!("Not with {secret}").into() } else { usual }
}

pub(crate) fn zone(label: String, secret: usize) -> String {
    if PLANTED.get() == Fault::LeakInTree { format!("{label} {secret}") } else { label }
}

pub(crate) fn sound(name: String, secret: usize) -> String {
    if PLANTED.get() == Fault::LeakInSounds { format!("{name} {secret}") } else { name }
}

pub(crate) fn draw<K: Key>(view: &mut View<K>, secret: usize, telling_key: K) {
    match PLANTED.get() {
        Fault::LeakInPixels | Fault::LeakAtHandOver => view.add(dot().at((-225.0 + secret as f64, -200.0))),
        Fault::LeakInKeys => view.add(Object::group().key(telling_key)),
        _ => {}
    }
}

/// A part for an object, once a count has left 0.
pub(crate) fn badge<K: Key>(count: u32) -> Option<Object<K>> {
    (PLANTED.get() == Fault::SilentBadge && count > 0)
        .then(|| Object::part(Shape::circle(6.0)).fill(Color::BLACK))
}

/// Shows a count by a token that lies on whatever is at `place`, or as bare text.
pub(crate) fn draw_silently<K: Key>(view: &mut View<K>, count: usize, place: Point) {
    match PLANTED.get() {
        Fault::SilentToken if count.is_multiple_of(2) => view.add(dot().at(place)),
        Fault::SilentCounter => {
            let text = Text::new(format!("Lap {count}"), 14.0);
            view.add(Object::decoration(text).fill(Color::WHITE).at((-236.0, -220.0)));
        }
        _ => {}
    }
}

fn dot<K: Key>() -> Object<K> {
    Object::decoration(Shape::circle(6.0)).fill(Color::BLACK).passing()
}
