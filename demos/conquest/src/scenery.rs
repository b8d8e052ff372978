//! The map with its counters, and the dice.

use palpable::kurbo::Line;
use palpable::{Block, Color, Layout, Object, Rect, Role, Shape, Stroke, Text, View};

use crate::{Key, Map, Phase, War};

/// For the computer and then the player: the colour of a land, and of a counter. The counters also differ in shape.
const COLORS: [[Color; 2]; 2] = [
    [Color::from_rgb8(226, 150, 122), Color::from_rgb8(122, 28, 24)],
    [Color::from_rgb8(206, 226, 232), Color::from_rgb8(22, 68, 132)],
];

/// The least size of a land's name, in logical pixels and in the map's units.
const SMALLEST_NAME: f64 = 11.0;
const USUAL_NAME: f64 = 14.0;

/// A counter is 1 across, and is scaled to be as large as the lands leave room for.
fn counter_size(map: &Map) -> f64 {
    (map.board.bounds().area() / map.lands.len() as f64).sqrt() * 0.19
}

/// Writes each name under its counter, large enough to read at `zoom`.
pub(crate) fn show_names(view: &mut View<Key>, map: &Map, zoom: f64) {
    let size = (SMALLEST_NAME / zoom).clamp(USUAL_NAME, 2.5 * USUAL_NAME);
    for land in &map.lands {
        let name = Text::new(&land.name, size).bold().centered();
        let place = (land.camp.x, land.camp.y + 0.56 * counter_size(map) + 0.55 * size);
        let plate = view.measure(&name).inflate(0.15 * size, -0.08 * size).to_rounded_rect(0.3 * size);
        let plate = Object::decoration(plate).fill(Color::from_rgba8(250, 246, 238, 190));
        view.add(plate.at(place).child(Object::part(name).fill(Color::from_rgb8(37, 27, 21))));
    }
}

pub(crate) fn show_map(view: &mut View<Key>, map: &Map, war: &War) {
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
    for (at, (land, army)) in map.lands.iter().zip(&war.armies).enumerate() {
        let [ground, metal] = COLORS[usize::from(army.yours)];
        let owner = if army.yours { "yours" } else { "enemy" };
        let label = format!(
            "{}, {owner}, {} troop{}",
            land.name,
            army.troops,
            if army.troops == 1 { "" } else { "s" }
        );
        view.amend(Key::Land(at)).fill(ground).label(label);
        let shield =
            || Shape::polygon([(-0.48, -0.46), (0.48, -0.46), (0.48, 0.24), (0.0, 0.6), (-0.48, 0.24)]);
        let counter = Object::decoration(if army.yours { Shape::circle(0.5) } else { shield() })
            .fill(metal)
            .stroke(Stroke::round(0.07), Color::WHITE);
        let number =
            Object::part(Text::new(army.troops.to_string(), 0.52).bold().centered()).fill(Color::WHITE);
        view.add(counter.child(number).scale(size).at(land.camp).key(Key::Counter(at)));
        if army.yours && war.phase == Phase::Attack {
            view.carries(Key::Land(at), Key::Counter(at));
        }
    }
}

/// The last throw, if there has been one: the attacker's dice are gold.
pub(crate) fn dice([attack, defence]: &[Vec<u8>; 2]) -> Option<Block<Key>> {
    let die = |value: u8, color| {
        let corners = [(2, -1, -1), (2, 1, 1), (4, 1, -1), (4, -1, 1), (6, -1, 0), (6, 1, 0)];
        let pips = corners
            .into_iter()
            .filter(|(least, ..)| value >= *least)
            .chain((value % 2 == 1).then_some((1, 0, 0)));
        let pip = |(_, x, y): (u8, i8, i8)| {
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
    let list = |dice: &[u8]| dice.iter().map(u8::to_string).collect::<Vec<_>>().join(", ");
    let label = format!("Last throw, {} against {}", list(attack), list(defence));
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
