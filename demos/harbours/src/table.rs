//! The island, with the players above it and the hand below.

use std::time::Duration;

use palpable::parts::{Counter, Dice, Livery, Place, PlayerPanel};
use palpable::turns::{News, Picture, Seat, Step, Viewpoint};
use palpable::{
    Block, Color, Easing, Marker, Motion, Object, Rect, Sound, Stroke, Transition, Ui, Vec2, View, Words,
};

use crate::goods::{HOUSE, IMPROVEMENT, ROAD};
use crate::island::{BOARD, Building};
use crate::labels::{kind, label};
use crate::offers::player;
use crate::rules::Phase;
use crate::{Good, Harbours, Key, art};

const AREA: Rect = Rect::new(-238.0, -296.0, 238.0, 282.0);
const PLAYERS: Rect = Rect::new(-236.0, -294.0, 236.0, -226.0);
const DICE: Rect = Rect::new(156.0, -214.0, 234.0, -177.0);
const HAND: Rect = Rect::new(-236.0, 226.0, 236.0, 280.0);
/// Where the smuggler stands on a hex: over its emblem, and clear of its number.
const MOORING: Vec2 = Vec2::new(0.0, -19.0);
const BUILDING: Motion = Motion::new(Duration::from_millis(350)).easing(Easing::Overshoot);
const SAILING: Duration = Duration::from_millis(500);

/// How it looks.
#[derive(Debug)]
pub struct Chart;

type At<'a> = Viewpoint<'a, Harbours>;

impl Picture for Chart {
    type Rules = Harbours;

    fn area(&self) -> Rect {
        AREA
    }

    fn view(&self, at: &At, view: &mut View<Key>) {
        let game = &at.seen.game;
        view.background(art::SEA);
        for (width, color) in [(44.0, art::SHALLOWS), (18.0, art::SAND)] {
            let shore = |face| {
                Object::decoration(BOARD.hex()).stroke(Stroke::round(width), color).at(BOARD.center(face))
            };
            view.extend(BOARD.faces().filter(|&face| BOARD.neighbours(face).count() < 6).map(shore));
        }
        BOARD.show(view, at.text("island"), Key::Place, |place, object| {
            dress(game, place, object.label(label(at, place)).kind(kind(at, place)))
        });
        let mooring = BOARD.center(game.island.smuggler) + MOORING;
        view.add(art::smuggler().key(Key::Smuggler).passing().glide(SAILING).at(mooring));
        if let Some(seat) = at.seat {
            let counter = |good: Good| {
                Counter::new(Key::Good(good), at.say(good.name()), game.hand(seat).of(good))
                    .picture(art::card(Some(good)))
            };
            view.add(Counter::zone(view, at.text("hand"), HAND, Good::ALL.map(counter)));
        }
        view.add(PlayerPanel::zone(view, PLAYERS, game.seats().map(|seat| player_panel(at, seat))));
        if game.rolls > 0 {
            let dice = [0, 1].map(|nth| (Key::Die(nth), game.dice[nth]));
            view.add(Dice::within(DICE).throw(game.rolls).zone(view, dice));
        }
    }

    fn goal(&self) -> Words {
        Words::new("goal")
    }

    fn rules(&self) -> Vec<Words> {
        let rules =
            ["start", "harvest", "building", "improving", "trading", "smuggler", "longest", "end", "keys"];
        rules.into_iter().map(|rule| Words::new(format!("rule.{rule}"))).chain(costs()).collect()
    }

    fn prompt(&self, at: &At, steps: &[Step<Key>]) -> Option<Words> {
        let game = &at.seen.game;
        let id = match (game.phase, steps.len()) {
            (Phase::Answer(deal), _) => return Some(game.deal_in_words("offers", deal)),
            (Phase::FirstHouse, _) => "ask.house",
            (Phase::FirstRoad(_), _) => "ask.road",
            (Phase::Smuggle, 0) => "ask.smuggler",
            (Phase::Smuggle, _) => "ask.victim",
            (Phase::Roll, _) if game.rolls == 0 => "ask.roll",
            (Phase::Roll, _) | (Phase::Act, 0) => return None,
            (Phase::Act, 1) => "ask.give",
            (Phase::Act, 2) => "ask.take",
            (Phase::Act, _) => "ask.whom",
        };
        Some(Words::new(id))
    }

    fn hint(&self, at: &At, steps: &[Step<Key>]) -> Option<Words> {
        let game = &at.seen.game;
        let id = match game.phase {
            Phase::FirstHouse => "hint.house",
            Phase::FirstRoad(_) => "hint.road",
            Phase::Smuggle => "hint.smuggler",
            Phase::Act if steps.is_empty() && game.turns < 2 * game.hands.len() => "hint.act",
            _ => return None,
        };
        Some(Words::new(id))
    }

    fn marker(&self, at: &At, key: &Key) -> Option<Marker> {
        let game = &at.seen.game;
        let Key::Place(place) = *key else { return None };
        let (marker, name) = match place {
            Place::Face(_) => return Some(Marker::ring(Color::WHITE).under()),
            Place::Edge(_) => (Marker::picture(art::ghost_of_road()), "site.road"),
            Place::Corner(_) if game.phase == Phase::FirstHouse => (Marker::dot(Color::BLACK), "site.house"),
            Place::Corner(corner) if game.island.owner(corner).is_none() => {
                (Marker::picture(art::ghost_of_house()), "site.house")
            }
            Place::Corner(corner) => {
                let is_harbour = Building::improvement_at(corner) == Building::Harbour;
                (Marker::picture(art::halo()).under(), if is_harbour { "site.harbour" } else { "site.hall" })
            }
        };
        Some(marker.named(at.text(name)))
    }

    fn token(&self, _: &At, thing: &Key) -> Option<Object<Key>> {
        Some(art::card(if let Key::Good(good) = *thing { Some(good) } else { None }))
    }

    fn sound(&self, at: &At, news: &News<Key>) -> Option<Sound> {
        let (name, notes): (_, &[(f32, u16)]) = match news.words().id() {
            "rolls" => (
                "sound.dice",
                &[(740.0, 25), (0.0, 35), (620.0, 25), (0.0, 55), (830.0, 25), (0.0, 90), (560.0, 35)],
            ),
            "builds" => ("sound.hammer", &[(220.0, 45), (0.0, 90), (220.0, 45), (0.0, 90), (294.0, 70)]),
            "smuggles" => ("sound.horn", &[(147.0, 220), (131.0, 320)]),
            "longest" => ("sound.fanfare", &[(523.0, 110), (659.0, 110), (784.0, 240)]),
            _ => return None,
        };
        Some(Sound::tones(notes).volume(0.7).named(at.text(name)))
    }

    fn score(&self, at: &At, seat: Seat) -> Option<Words> {
        let game = &at.seen.game;
        let score = Words::new(if game.longest_road == Some(seat) { "score.longest" } else { "score" });
        Some(
            score
                .with("count", game.points(seat))
                .with("target", game.target)
                .with("road", game.road_lengths[seat.0]),
        )
    }

    fn hand(&self, at: &At) -> Vec<Words> {
        at.seat.map(|seat| at.seen.game.hand(seat).listed()).unwrap_or_default()
    }

    fn panel(&self, at: &At, ui: &Ui) -> Vec<Block<Key>> {
        costs().map(|cost| ui.note(&at.say(cost))).into()
    }
}

fn costs() -> [Words; 3] {
    let costs = [("cost.road", ROAD), ("cost.house", HOUSE), ("cost.improvement", IMPROVEMENT)];
    costs.map(|(id, cost)| Words::new(id).with("goods", cost.listed()))
}

fn dress(game: &Harbours, place: Place, object: Object<Key>) -> Object<Key> {
    let piece = match place {
        Place::Face(face) => {
            let object = object.stroke(Stroke::round(5.0), art::SAND);
            return match game.island.fields[face.0] {
                Some(field) => object.fill(art::ground(field.good)).children(art::field(field)),
                None => object.fill(art::SHALLOWS).child(art::ripples()),
            };
        }
        Place::Edge(edge) => game.island.roads[edge.0].map(|owner| art::road(Livery::of(owner.0))),
        Place::Corner(corner) => game.island.buildings[corner.0].map(|(owner, building)| {
            art::building(Livery::of(owner.0), building).flip(building.points(), BUILDING)
        }),
    };
    object.children(
        piece.map(|piece| piece.enter(Transition::Grow, BUILDING).leave(Transition::Fade, BUILDING)),
    )
}

fn player_panel(at: &At, seat: Seat) -> PlayerPanel<Key> {
    let game = &at.seen.game;
    PlayerPanel::new(Key::Player(seat), at.say(player(seat)), Livery::of(seat.0))
        .fact(at.say(Words::new("points").with("count", game.points(seat))))
        .fact(at.say(Words::new("cards").with("count", at.seen.cards[seat.0])))
        .to_move(seat == game.active)
}
