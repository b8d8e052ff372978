//! The map with its counters, and the dice.

use std::ops::RangeInclusive;

use palpable::kurbo::Line;
use palpable::svg::Import;
use palpable::turns::{Intent, Opening, Picture, Seat, Step, Viewpoint};
use palpable::{Action, Icon, Ui, Words};
use palpable::{Block, Color, Layout, Object, Rect, Role, Shape, Stroke, Text, View};

use crate::{Key, Map, Order, War};

/// For each seat: the colour of a land, and of a counter. The counters also differ in shape.
const COLORS: [[Color; 2]; 2] = [
    [Color::from_rgb8(206, 226, 232), Color::from_rgb8(22, 68, 132)],
    [Color::from_rgb8(226, 150, 122), Color::from_rgb8(122, 28, 24)],
];

/// The least size of a land's name, in logical pixels and in the map's units.
const SMALLEST_NAME: f64 = 11.0;
const USUAL_NAME: f64 = 14.0;

/// How it looks.
#[derive(Debug)]
pub struct Scenery {
    pub(crate) map: Map,
    /// Whether it writes the lands' names, as it does on its own map.
    pub(crate) draws_names: bool,
}

impl Scenery {
    /// The map that it shows.
    pub fn map(&self) -> &Map {
        &self.map
    }
}

impl Picture for Scenery {
    type Rules = War;

    fn area(&self) -> Rect {
        self.map.board.bounds()
    }

    fn view(&self, at: &Viewpoint<War>, view: &mut View<Key>) {
        show_map(view, &self.map, at);
        if self.draws_names {
            show_names(view, &self.map, at.zoom);
        }
    }

    fn goal(&self) -> Words {
        Words::new("goal")
    }

    fn rules(&self) -> Vec<Words> {
        ["rules.turn", "rules.battle"].map(Words::new).into()
    }

    fn prompt(&self, at: &Viewpoint<War>, steps: &[Step<Key>]) -> Option<Words> {
        let war = at.seen;
        let name = |land: usize| &self.map.lands[land].name;
        Some(match *steps {
            [] if war.to_place > 0 => Words::new("prompt.place")
                .with("round", war.round)
                .with("rounds", war.rounds)
                .with("count", war.to_place),
            [] => Words::new(if war.attacks_left > 0 { "prompt.attack" } else { "prompt.spent" }),
            [Step::Object(Key::Land(land))] if war.to_place > 0 => {
                Words::new("prompt.reinforce").with("land", name(land))
            }
            [Step::Object(Key::Land(from)), Step::Object(Key::Land(to))] => {
                Words::new("prompt.send").with("from", name(from)).with("land", name(to))
            }
            _ => return None,
        })
    }

    fn first_number(&self, troops: RangeInclusive<u32>) -> u32 {
        *troops.end()
    }

    fn score(&self, at: &Viewpoint<War>, seat: Seat) -> Option<Words> {
        Some(Words::new("score").with("count", at.seen.lands[seat.0]))
    }

    fn panel(&self, at: &Viewpoint<War>, _: &Ui) -> Vec<Block<Key>> {
        Vec::from_iter(dice(at))
    }

    fn actions(&self, at: &Viewpoint<War>) -> Vec<Action<Intent<Order>>> {
        vec![
            Action::new(Intent::Move(Order::EndTurn), at.text("end-turn"))
                .id("end-turn")
                .key("E")
                .icon(Icon::FLAG),
        ]
    }

    fn launch(&mut self, arguments: &[String], opening: &mut Opening<War>) -> Result<(), String> {
        let (file, import) = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] => return Ok(()),
            ["--board", file] => (file, Import::default()),
            ["--board", file, "--objects", lands] | ["--objects", lands, "--board", file] => {
                (file, Import::default().objects(lands))
            }
            _ => return Err("its own arguments are --board FILE.svg [--objects SELECTOR]; try --help".into()),
        };
        let map = import.open(file).and_then(Map::new).map_err(|error| format!("{file}: {error}"))?;
        if map.lands.len() < 2 {
            return Err(format!("{file}: a map needs two lands or more; name its shapes, or give --objects"));
        }
        opening.rules = War::on(&map);
        opening.save_apart_for(&opening.rules.clone());
        *self = Self { map, draws_names: false };
        Ok(())
    }
}

/// A counter is 1 across, and is scaled to be as large as the lands leave room for.
fn counter_size(map: &Map) -> f64 {
    (map.board.bounds().area() / map.lands.len() as f64).sqrt() * 0.19
}

/// Writes each name under its counter, large enough to read at `zoom`.
fn show_names(view: &mut View<Key>, map: &Map, zoom: f64) {
    let size = (SMALLEST_NAME / zoom).clamp(USUAL_NAME, 2.5 * USUAL_NAME);
    for land in &map.lands {
        let name = Text::new(&land.name, size).bold().centered();
        let place = (land.camp.x, land.camp.y + 0.56 * counter_size(map) + 0.55 * size);
        let plate = view.measure(&name).inflate(0.15 * size, -0.08 * size).to_rounded_rect(0.3 * size);
        let plate = Object::decoration(plate).fill(Color::from_rgba8(250, 246, 238, 190));
        view.add(plate.at(place).child(Object::part(name).fill(Color::from_rgb8(37, 27, 21))));
    }
}

fn show_map(view: &mut View<Key>, map: &Map, at: &Viewpoint<War>) {
    let war = at.seen;
    let size = counter_size(map);
    view.background(map.board.background());
    view.memo("map", (), |view| {
        view.add(
            map.board
                .to_object(|key| map.land(&key).map_or(Key::Hidden(key), Key::Land))
                .layout(Layout::Graph)
                .hotkey('p'),
        );
        let borders = map
            .lands
            .iter()
            .enumerate()
            .flat_map(|(from, land)| land.neighbours.iter().map(move |&to| (from, to)));
        view.links(borders.map(|(from, to)| (Key::Land(from), Key::Land(to))));
        let wake = Stroke::round(size * 0.1).dashes([0.0, size * 0.25], 0.0);
        let ferry = |&(from, to): &(usize, usize)| Line::new(map.lands[from].camp, map.lands[to].camp);
        view.extend(
            map.ferries.iter().map(|pair| {
                Object::decoration(ferry(pair)).stroke(wake.clone(), Color::from_rgb8(40, 44, 52))
            }),
        );
    });
    for (number, (land, army)) in map.lands.iter().zip(&war.armies).enumerate() {
        let [ground, metal] = COLORS[army.owner.0];
        let label =
            Words::new("land").with("land", &land.name).with("who", army.owner).with("count", army.troops);
        view.amend(Key::Land(number)).fill(ground).label(at.say(label));
        let shield =
            || Shape::polygon([(-0.48, -0.46), (0.48, -0.46), (0.48, 0.24), (0.0, 0.6), (-0.48, 0.24)]);
        let counter = Object::decoration(if army.owner == Seat(0) { Shape::circle(0.5) } else { shield() })
            .fill(metal)
            .stroke(Stroke::round(0.07), Color::WHITE);
        let troops =
            Object::part(Text::new(army.troops.to_string(), 0.52).bold().centered()).fill(Color::WHITE);
        view.add(counter.child(troops).scale(size).at(land.camp).key(Key::Counter(number)));
        if Some(army.owner) == at.seat && war.to_place == 0 {
            view.carries(Key::Land(number), Key::Counter(number));
        }
    }
}

/// The last throw, if there has been one: the attacker's dice are gold.
fn dice(at: &Viewpoint<War>) -> Option<Block<Key>> {
    let [attack, defence] =
        at.seen.dice.map(|throw| throw.into_iter().filter(|&die| die > 0).collect::<Vec<_>>());
    let die = |value: u32, color| {
        let corners = [(2, -1, -1), (2, 1, 1), (4, 1, -1), (4, -1, 1), (6, -1, 0), (6, 1, 0)];
        let pips = corners
            .into_iter()
            .filter(|(least, ..)| value >= *least)
            .chain((value % 2 == 1).then_some((1, 0, 0)));
        let pip = |(_, x, y): (u32, i8, i8)| {
            Object::part(Shape::circle(3.6)).fill(Color::BLACK).at((f64::from(x) * 10.0, f64::from(y) * 10.0))
        };
        Object::part(Rect::new(-19.0, -19.0, 19.0, 19.0).to_rounded_rect(7.0))
            .fill(color)
            .stroke(1.0, Color::from_rgb8(90, 90, 90))
            .children(pips.map(pip))
    };
    let thrown = attack
        .iter()
        .map(|&value| (die(value, Color::from_rgb8(255, 205, 80)), 0.0))
        .chain(defence.iter().map(|&value| (die(value, Color::WHITE), 16.0)));
    let placed = thrown.zip(0..).map(|((die, gap), at): (_, u8)| {
        die.rotate(f64::from(at % 3) * 0.09 - 0.08).at((22.0 + gap + 46.0 * f64::from(at), 22.0))
    });
    let label = at.say(Words::new("throw").with("attack", attack.clone()).with("defence", defence.clone()));
    (!attack.is_empty()).then(|| {
        Block::new(
            Object::keyless(label, Shape::rect(246.0, 44.0))
                .fill(Color::TRANSPARENT)
                .role(Role::Readout)
                .children(placed),
            (246.0, 44.0),
        )
    })
}
