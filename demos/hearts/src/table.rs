//! The table, with the seat in view at the bottom.

use std::time::Duration;

use palpable::parts::{Card, Hand, Livery, PlayerPanel, ScoreSheet};
use palpable::turns::{CloseUp, Intent, News, Picture, Response, Seat, Step, Tag, Viewpoint};
use palpable::{
    Action, Block, Color, Layout, Marker, Object, Point, Rect, Role, Shadow, Shape, Size, Sound, Text,
    Transition, Ui, Vec2, View, Words,
};

use crate::rules::{SEATS, points};
use crate::{Hearts, Key, Play};

const AREA: Rect = Rect::new(-380.0, -372.0, 380.0, 516.0);
const HAND: Rect = Rect::new(-372.0, 216.0, 372.0, 508.0);
/// Where each seat's name plate and its card of a trick lie, from the bottom and round to the left.
const PLATES: [Point; 4] =
    [Point::new(0.0, 156.0), Point::new(-280.0, 10.0), Point::new(0.0, -236.0), Point::new(280.0, 10.0)];
const TRICK: [Point; 4] =
    [Point::new(0.0, 40.0), Point::new(-108.0, -40.0), Point::new(0.0, -116.0), Point::new(108.0, -40.0)];
const GLIDE: Duration = Duration::from_millis(260);
const PLATE: Size = Size::new(196.0, 72.0);
const GOLD: Color = Color::from_rgb8(255, 196, 31);
const CRIMSON: Color = Color::from_rgb8(190, 24, 42);
/// The score sheet has room for this many of the latest.
const HANDS_ON_THE_SHEET: usize = 2;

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
        let chosen = (0..hand.len()).filter(|&place| at.chosen.contains(&Key::Card(hand[place])));
        let cards = hand.iter().map(|&tag| {
            let card = hearts.card(tag);
            Card::face_or_back(Some(card)).labelled(Key::Card(tag), at.say(card.name()))
        });
        view.add(Hand::within(HAND).raising(chosen).zone(at.text("hand"), cards).hotkey('h'));
        let trick = hearts.trick.iter().map(|&(seat, tag)| played(at, seat, tag));
        view.add(Object::zone(at.text("trick"), Layout::List).hotkey('p').children(trick));
        let plates = SEATS.map(|seat| plate(at, view, seat));
        view.list(at.text("players"), |players| players.extend(plates));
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

    fn hint(&self, at: &At, _: &[Step<Key>]) -> Option<Words> {
        let hearts = &at.seen.0;
        let id = match hearts.led() {
            _ if !hearts.sheet.is_empty() => return None,
            _ if hearts.is_passing => "hint.pass",
            None if hearts.trick.is_empty() => return None,
            None => "hint.lead",
            Some(led) if hearts.hands[at.seat?.0].iter().any(|&tag| hearts.card(tag).suit() == led) => {
                "hint.follow"
            }
            Some(_) => "hint.void",
        };
        Some(Words::new(id))
    }

    fn marker(&self, _: &At, _: &Key) -> Option<Marker> {
        let edge = |width, color| Object::<Key>::part(Card::outline(0.0)).stroke(width, color);
        Some(Marker::picture(edge(10.0, Color::BLACK).child(edge(6.0, GOLD))))
    }

    fn token(&self, _: &At, thing: &Key) -> Option<Object<Key>> {
        let Key::Points(card) = *thing else { return None };
        let worth =
            Object::part(Text::new(format!("+{}", points(card)), 24.0).bold().centered()).fill(Color::WHITE);
        Some(Object::part(Shape::circle(28.0)).fill(CRIMSON).stroke(2.0, Color::WHITE).child(worth))
    }

    fn sound(&self, at: &At, news: &News<Key>) -> Option<Sound> {
        let (name, notes): (_, &[(f32, u16)]) = match news.words().id() {
            "plays" => ("sound.card", &[(420.0, 20), (0.0, 300)]),
            "takes" if !news.flights().is_empty() => ("sound.points", &[(392.0, 90), (311.0, 160)]),
            _ => return None,
        };
        Some(Sound::tones(notes).volume(0.6).named(at.text(name)))
    }

    fn actions(&self, at: &At) -> Vec<Action<Intent<Play>>> {
        vec![Action::new(Intent::Own, at.text("look")).id("look").key("E")]
    }

    fn act(&mut self, id: &str, at: &At, focus: Option<&Key>) -> Response<Play> {
        let hearts = &at.seen.0;
        let tag = match focus {
            Some(&Key::Card(tag)) => Some(tag),
            Some(&Key::Played(seat)) => {
                hearts.trick.iter().find(|played| played.0 == seat).map(|played| played.1)
            }
            _ => None,
        };
        let Some(&card) = tag.and_then(|tag| hearts.deck.face(tag)) else {
            return if id == "look" { Response::Refuse(Words::new("look.where")) } else { Response::Nothing };
        };
        let text = Words::new("worth").with("count", points(card));
        Response::Show(Box::new(CloseUp { name: card.name(), text, picture: card.face(), size: Card::SIZE }))
    }

    fn panel(&self, at: &At, ui: &Ui) -> Vec<Block<Key>> {
        let hands = &at.seen.0.sheet;
        if hands.is_empty() {
            return Vec::new();
        }
        let shown = hands.len().saturating_sub(HANDS_ON_THE_SHEET)..hands.len();
        let mut sheet = ScoreSheet::new(at.text("sheet"), shown.clone().map(|hand| (hand + 1).to_string()));
        for seat in SEATS {
            sheet = sheet.row(name(at, seat), hands[shown.clone()].iter().map(|taken| taken[seat.0]));
        }
        vec![sheet.block(ui)]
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
    let face = Card::face_or_back(Some(card))
        .leave(Transition::Fade, GLIDE)
        .key(Key::Card(tag))
        .shadow(Shadow::new((0.0, 2.0), 3.0))
        .glide(GLIDE);
    Object::compound(Key::Played(seat), label).role(Role::Readout).at(TRICK[side(at, seat)]).child(face)
}

fn name(at: &At, seat: Seat) -> String {
    at.say(Words::new("player").with("who", seat))
}

fn plate(at: &At, view: &View<Key>, seat: Seat) -> Object<Key> {
    let hearts = &at.seen.0;
    let is_to_move =
        if hearts.is_passing { hearts.passed[seat.0].is_empty() } else { hearts.to_move == seat };
    PlayerPanel::new(Key::Plate(seat), name(at, seat), Livery::of(seat.0))
        .fact(at.say(Words::new("taken").with("count", hearts.taken[seat.0])))
        .to_move(is_to_move)
        .object(view, Rect::from_center_size(PLATES[side(at, seat)], PLATE), 2)
}

/// The cards that a seat holds unseen, in a small fan over its plate, and those that it has put by.
fn backs(at: &At, seat: Seat) -> Vec<Object<Key>> {
    let hearts = &at.seen.0;
    let hidden = if Some(seat) == at.seat { &[][..] } else { &hearts.hands[seat.0] };
    let small = |&tag| Card::face_or_back(None).key(Key::Card(tag)).passing().scale(0.5);
    let fan = |middle: Point, width| {
        let size = Card::SIZE * 0.5;
        Hand::within(Rect::from_center_size(middle, (width, size.height))).of_size(size).fanned()
    };
    let mut backs =
        fan(PLATES[side(at, seat)] - Vec2::new(0.0, 86.0), 190.0).lay_out(hidden.iter().map(small));
    backs.extend(fan(TRICK[side(at, seat)], 90.0).lay_out(hearts.passed[seat.0].iter().map(small)));
    backs
}
