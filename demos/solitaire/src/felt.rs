//! The table: where each card lies, and what it is called there.

use std::time::Duration;

use palpable::{Affine, Color, Layout, Object, Rect, Role, Shadow, Shape, Stroke, View};

use crate::klondike::SUITS;
use crate::{Card, Key, Pile, Play, Table, cards};

pub(crate) const AREA: Rect = Rect::new(-66.0, -90.0, 762.0, 690.0);
const CHALK: Color = Color::from_rgb8(168, 216, 188);
const COLUMN_TOP: f64 = 168.0;
/// How much shows of a covered card that is face down, and of one that is face up.
const STEPS: (f64, f64) = (11.0, 32.0);

pub(crate) fn show(view: &mut View<Key>, table: &Table, last: Option<Play>) {
    view.background(Color::from_rgb8(20, 84, 60));
    // The pile that was played to is raised, so that a card on its way passes over the others.
    let is_last = |pile| i32::from(matches!(last, Some(Play::Move(_, to)) if to == pile));
    let foundations = (0..4).map(|suit| foundation(table, suit).z(is_last(Pile::Foundation(suit))));
    let columns = (0..7).map(|at| column(table, at).z(is_last(Pile::Column(at))));
    let homeward = (0..4).map(|suit| is_last(Pile::Foundation(suit))).sum();
    view.add(
        Object::zone("Stock and waste", Layout::List).hotkey('q').children([stock(table), waste(table)]),
    );
    view.add(Object::zone("Foundations", Layout::List).hotkey('f').z(homeward).children(foundations));
    view.add(Object::zone("Columns", Layout::Free).hotkey('p').children(columns));
}

fn across(at: u8) -> f64 {
    f64::from(at) * 116.0
}

/// An outline on the felt.
fn place() -> Object<Key> {
    Object::part(cards::outline(1.0)).fill(Color::from_rgba8(0, 0, 0, 36)).stroke(2.0, CHALK)
}

fn gliding(picture: Object<Key>, card: Card) -> Object<Key> {
    picture.key(Key::Card(card)).glide(Duration::from_millis(200))
}

fn playable(card: Card, whereabouts: &str) -> Object<Key> {
    gliding(cards::face(card), card).labelled(Key::Card(card), format!("{card}, {whereabouts}")).movable()
}

fn count(cards: &[Card]) -> String {
    format!("{} card{}", cards.len(), if cards.len() == 1 { "" } else { "s" })
}

fn stock(table: &Table) -> Object<Key> {
    let again = Shape::from_svg("M20-8A22 22 0 1 0 21 8M22-24V-7H5").expect("it is path data");
    let top =
        table.stock.last().map(|&card| gliding(cards::back(), card).shadow(Shadow::new((2.0, 3.0), 3.0)));
    let label = if table.stock.is_empty() {
        "Stock, empty".into()
    } else {
        format!("Stock, {}", count(&table.stock))
    };
    place()
        .labelled(Key::Stock, label)
        .role(Role::Button)
        .child(Object::part(again).stroke(Stroke::round(6.0), CHALK))
        .children(top)
}

/// The last three cards are fanned.
fn waste(table: &Table) -> Object<Key> {
    let shown = &table.waste[table.waste.len().saturating_sub(3)..];
    let fanned = shown.iter().zip(0..).map(|(&card, at): (_, u8)| {
        let picture = if shown.last() == Some(&card) {
            playable(card, "waste")
        } else {
            gliding(cards::face(card), card).blocking()
        };
        picture
            .shadow(Shadow::new((-1.0, 2.0), 2.0))
            .rotate(f64::from(at) * 0.09 - 0.07)
            .at((across(1) + 8.0 + f64::from(at) * 34.0, f64::from(at * at) * 1.5))
    });
    Object::group().children(fanned)
}

fn foundation(table: &Table, suit: u8) -> Object<Key> {
    let cards = &table.foundations[usize::from(suit)];
    let empty = place().child(cards::pip(suit, CHALK).scale(2.2));
    let label = format!("Foundation for {}, empty", SUITS[usize::from(suit)]);
    let base = if cards.is_empty() {
        empty.labelled(Key::Pile(Pile::Foundation(suit)), label)
    } else {
        empty.passing()
    };
    let under = cards.iter().rev().nth(1).map(|&card| gliding(cards::face(card), card).passing());
    base.at((across(3 + suit), 0.0))
        .children(under)
        .children(cards.last().map(|&card| playable(card, "foundation")))
}

/// Each card that is face up holds the next, so dragging one carries the rest.
fn column(table: &Table, at: u8) -> Object<Key> {
    let (down, up) = &table.columns[usize::from(at)];
    let pile = Pile::Column(at);
    let lie = |card: Card, y: f64| {
        Affine::rotate(f64::from(card.0 * 4 % 7) * 0.005 - 0.015).then_translate((0.0, y).into())
    };
    let face_up = |index: usize| lie(up[index], down.len() as f64 * STEPS.0 + index as f64 * STEPS.1);
    let stack = (0..up.len()).rev().fold(None, |on_it, index| {
        let below = index.checked_sub(1).map_or(Affine::IDENTITY, face_up);
        Some(
            playable(up[index], &pile.to_string())
                .transform(below.inverse() * face_up(index))
                .shadow(Shadow::new((0.0, 1.0), 2.0))
                .children(on_it),
        )
    });
    let backs = down
        .iter()
        .zip(0..)
        .map(|(&card, index): (_, u8)| gliding(cards::back(), card).at((0.0, f64::from(index) * STEPS.0)));
    let base = match (down.len(), up.len()) {
        (0, 0) => place().labelled(Key::Pile(pile), format!("Column {}, empty", at + 1)),
        (0, _) => place().passing(),
        _ => Object::compound(Key::Pile(pile), format!("Column {}, {} face down", at + 1, count(down)))
            .role(Role::Readout)
            .children(backs),
    };
    Object::group().at((across(at), COLUMN_TOP)).child(base).children(stack)
}
