//! The table: where each card lies, and what it is called there.

use std::time::Duration;

use palpable::parts::{Card, Suit};
use palpable::turns::{Intent, Picture, Response, Tag, Viewpoint};
use palpable::{Action, Block, Icon, Ui, Words};
use palpable::{Affine, Color, Layout, Object, Rect, Role, Shadow, Shape, Stroke, View};

use crate::{Key, Klondike, Pile, Play};

const AREA: Rect = Rect::new(-66.0, -90.0, 762.0, 690.0);
const CHALK: Color = Color::from_rgb8(168, 216, 188);
const COLUMN_TOP: f64 = 168.0;
/// How much shows of a covered card that is face down, and of one that is face up.
const BACK_STEP: f64 = 11.0;
const FACE_STEP: f64 = 32.0;

/// How it looks.
#[derive(Debug)]
pub struct Felt;

type At<'a> = Viewpoint<'a, Klondike>;

impl Picture for Felt {
    type Rules = Klondike;

    fn area(&self) -> Rect {
        AREA
    }

    fn view(&self, at: &At, view: &mut View<Key>) {
        view.background(Color::from_rgb8(20, 84, 60));
        let foundations = (0..4).map(|suit| foundation(at, suit));
        let columns = (0..7).map(|number| column(at, number));
        view.add(
            Object::zone(at.text("zone.stock"), Layout::List).hotkey('q').children([stock(at), waste(at)]),
        );
        view.add(Object::zone(at.text("zone.foundations"), Layout::List).hotkey('f').children(foundations));
        view.add(Object::zone(at.text("zone.columns"), Layout::Free).hotkey('p').children(columns));
    }

    fn goal(&self) -> Words {
        Words::new("goal")
    }

    fn rules(&self) -> Vec<Words> {
        ["rules.order", "rules.kings", "rules.tip"].map(Words::new).into()
    }

    fn title(&self, at: &At) -> Option<Words> {
        Some(Words::new("deal").with("number", at.seen.0.number))
    }

    fn status(&self, at: &At) -> Option<Words> {
        Some(Words::new("status").with("count", at.seen.0.home()))
    }

    fn panel(&self, at: &At, ui: &Ui) -> Vec<Block<Key>> {
        let table = &at.seen.0;
        vec![
            ui.text(
                &at.say(Words::new("progress").with("number", table.number).with("move", table.plays + 1)),
            ),
        ]
    }

    fn actions(&self, at: &At) -> Vec<Action<Intent<Play>>> {
        vec![
            Action::new(Intent::Own, at.text("hint")).id("hint").key("H").icon(Icon::HINT),
            Action::new(Intent::Move(Play::Draw), at.text("draw.action")).id("draw").key("S"),
            Action::new(Intent::Own, at.text("home")).id("home").key("A"),
            Action::new(Intent::Usual, at.text("new")).id("new").icon(Icon::RESTART),
        ]
    }

    fn act(&mut self, id: &str, at: &At, focus: Option<&Key>) -> Response<Play> {
        let table = &at.seen.0;
        match (id, focus) {
            ("hint", _) => Response::Say(match table.hint() {
                Some(Play::Move(card, pile)) => {
                    Words::new("hint.move").with("card", card.name()).with("pile", pile.name())
                }
                Some(Play::Draw) => Words::new("hint.draw"),
                None => Words::new("hint.none"),
            }),
            (_, Some(&Key::Card(tag))) => {
                table.homeward(tag).map_or(Response::Refuse(Words::new("home.not-yet")), Response::Play)
            }
            ("home", _) => Response::Refuse(Words::new("home.no-card")),
            _ => Response::Nothing,
        }
    }
}

fn across(at: u8) -> f64 {
    f64::from(at) * 116.0
}

/// An outline on the felt.
fn place() -> Object<Key> {
    Object::part(Card::outline(1.0)).fill(Color::from_rgba8(0, 0, 0, 36)).stroke(2.0, CHALK)
}

/// A card keeps its key as it turns over, so it glides from the stock.
fn gliding(picture: Object<Key>, tag: Tag) -> Object<Key> {
    picture.key(Key::Card(tag)).glide(Duration::from_millis(200))
}

fn face(at: &At, tag: Tag) -> Object<Key> {
    gliding(at.seen.0.card(tag).face(), tag)
}

fn playable(at: &At, tag: Tag, whereabouts: Words) -> Object<Key> {
    let label = format!("{}, {}", at.say(at.seen.0.card(tag).name()), at.say(whereabouts));
    face(at, tag).labelled(Key::Card(tag), label).movable()
}

fn stock(at: &At) -> Object<Key> {
    let stock = &at.seen.0.stock;
    let again = Shape::from_svg("M20-8A22 22 0 1 0 21 8M22-24V-7H5").expect("it is path data");
    let top = stock.last().map(|&tag| gliding(Card::back(), tag).shadow(Shadow::new((2.0, 3.0), 3.0)));
    place()
        .labelled(Key::Stock, at.say(Words::new("stock").with("count", stock.len())))
        .role(Role::Button)
        .child(Object::part(again).stroke(Stroke::round(6.0), CHALK))
        .children(top)
}

/// The last three cards are fanned.
fn waste(at: &At) -> Object<Key> {
    let waste = &at.seen.0.waste;
    let shown = &waste[waste.len().saturating_sub(3)..];
    let Some((&top, under)) = shown.split_last() else { return Object::group() };
    let fanned = |picture: Object<Key>, index: usize| {
        let step = index as f64;
        picture
            .shadow(Shadow::new((-1.0, 2.0), 2.0))
            .rotate(step * 0.09 - 0.07)
            .at((across(1) + 8.0 + step * 34.0, step * step * 1.5))
    };
    let fan = Object::group().child(fanned(playable(at, top, Words::new("waste")), under.len()));
    if under.is_empty() {
        return fan;
    }
    let names: Vec<Words> = under.iter().rev().map(|&tag| at.seen.0.card(tag).name()).collect();
    let covered = Object::compound(Key::Covered, at.say(Words::new("covered").with("cards", names)));
    let faces = under.iter().enumerate().map(|(index, &tag)| fanned(face(at, tag), index));
    fan.child(covered.role(Role::Readout).z(-1).children(faces))
}

fn foundation(at: &At, suit: u8) -> Object<Key> {
    let tags = &at.seen.0.foundations[usize::from(suit)];
    let empty = place().child(Suit::ALL[usize::from(suit)].pip(CHALK).scale(2.2));
    let label = at.say(Words::new("foundation.empty").with("suit", Suit::ALL[usize::from(suit)].name()));
    let base = if tags.is_empty() {
        empty.labelled(Key::Pile(Pile::Foundation(suit)), label)
    } else {
        empty.passing()
    };
    base.at((across(3 + suit), 0.0))
        .children(tags.iter().rev().nth(1).map(|&tag| face(at, tag).passing()))
        .children(tags.last().map(|&tag| playable(at, tag, Words::new("foundation"))))
}

/// Each card that is face up holds the next, so dragging one carries the rest.
fn column(at: &At, number: u8) -> Object<Key> {
    let (down, up) = &at.seen.0.columns[usize::from(number)];
    let pile = Pile::Column(number);
    let face_up = |index: usize| {
        let y = down.len() as f64 * BACK_STEP + index as f64 * FACE_STEP;
        Affine::rotate((up[index].0 * 4 % 7) as f64 * 0.005 - 0.015).then_translate((0.0, y).into())
    };
    let stack = (0..up.len()).rev().fold(None, |on_it, index| {
        let below = index.checked_sub(1).map_or(Affine::IDENTITY, face_up);
        let card = playable(at, up[index], pile.name()).transform(below.inverse() * face_up(index));
        Some(card.shadow(Shadow::new((0.0, 1.0), 2.0)).children(on_it))
    });
    let backs = down
        .iter()
        .enumerate()
        .map(|(index, &tag)| gliding(Card::back(), tag).at((0.0, index as f64 * BACK_STEP)));
    let label = at.say(Words::new("column.base").with("number", number + 1).with("count", down.len()));
    let base = match (down.len(), up.len()) {
        (0, 0) => place().labelled(Key::Pile(pile), label),
        (0, _) => place().passing(),
        _ => Object::compound(Key::Pile(pile), label).role(Role::Readout).children(backs),
    };
    Object::group().at((across(number), COLUMN_TOP)).child(base).children(stack)
}
