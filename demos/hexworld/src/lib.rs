//! An expedition across 100,000 hexes, in search of three ruins. `--seed NUMBER` picks the world.

mod scenery;
mod world;

use palpable::{Action, Context, Event, Game, Icon, Launch, Placing, Rect, Rules, View};

use self::world::{CAMP, World};
pub use self::world::{COLUMNS, Hex, ROWS};

/// What a player can point at, and the tokens that are dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named for what it shows")]
pub enum Key {
    Hex(Hex),
    Token(usize),
    /// The button that goes to a unit.
    Unit(usize),
}

/// What the game's actions ask for.
#[derive(Debug)]
#[expect(missing_docs, reason = "each is named for what it asks")]
pub enum Message {
    NextUnit,
    Ruins,
    EndDay,
}

/// A member of the expedition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// Where it is.
    pub at: Hex,
    name: &'static str,
    pace: u32,
    /// The steps that it has left today.
    steps: u32,
}

/// All that play changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expedition {
    /// Its members.
    pub units: Vec<Unit>,
    /// Each ruin, and whether it has been found.
    pub ruins: Vec<(Hex, bool)>,
    /// The day, from 1.
    pub day: u32,
}

/// The whole state.
#[derive(Debug, Default)]
pub struct Hexworld {
    /// All that play changes.
    pub expedition: Expedition,
    world: World,
    placing: Placing<Key>,
}

/// The window that it is played in.
pub fn launch() -> Launch {
    Launch { layout: 1, ..Launch::new("Hexworld").size(1240.0, 760.0) }
}

impl Rules<Key> for (&World, &Expedition) {
    fn targets(&self, from: &Key) -> Result<Vec<Key>, String> {
        let units = &self.1.units;
        let unit = units.iter().find(|unit| Key::Hex(unit.at) == *from).ok_or("Nobody is here")?;
        let free = self
            .0
            .within(unit.at, unit.steps)
            .into_keys()
            .filter(|hex| units.iter().all(|other| other.at != *hex));
        let targets: Vec<Key> = free.map(Key::Hex).collect();
        if targets.is_empty() {
            Err(format!("The {} can go no farther today", unit.name))
        } else {
            Ok(targets)
        }
    }

    fn why_not(&self, _: &Key, to: &Key) -> Option<String> {
        let &Key::Hex(to) = to else { return None };
        Some(format!("There is no way to that {} today", self.0.at(to).name()))
    }
}

impl Hexworld {
    fn go(&mut self, from: Hex, to: Hex, context: &mut Context<Self>) {
        let Expedition { units, ruins, day } = &mut self.expedition;
        let Some(unit) = units.iter_mut().find(|unit| unit.at == from) else { return };
        unit.at = to;
        unit.steps -= self.world.within(from, unit.steps)[&to];
        context.announce(format!(
            "The {} goes to {to}, with {} of {} steps left.",
            unit.name, unit.steps, unit.pace
        ));
        if let Some((_, found)) = ruins.iter_mut().find(|ruin| **ruin == (to, false)) {
            *found = true;
            let is_last = ruins.iter().all(|(_, found)| *found);
            context.announce(if is_last {
                format!("That is the last ruin. You found them all in {day} days!")
            } else {
                "You find a ruin!".into()
            });
        }
    }

    fn ruin_line(&self, at: usize, from: Hex) -> String {
        match self.expedition.ruins[at] {
            (hex, true) => format!("The ruin at {hex} is found."),
            (hex, false) => format!("A ruin lies at {hex}, {}.", from.bearing(hex)),
        }
    }
}

impl Game for Hexworld {
    type Key = Key;
    type Message = Message;

    fn ready(&mut self, context: &mut Context<Self>) {
        self.world = World::new(context.seed());
        let party = [
            ("scout", 5, CAMP),
            ("ranger", 4, Hex(CAMP.0 - 1, CAMP.1 + 1)),
            ("scholar", 3, Hex(CAMP.0 + 1, CAMP.1 + 1)),
        ];
        let units = party.map(|(name, pace, at)| Unit { at, name, pace, steps: pace }).into();
        let mut reachable: Vec<(u32, Hex)> =
            self.world.within(CAMP, 22).into_iter().map(|(hex, steps)| (steps, hex)).collect();
        reachable.sort_unstable();
        let ruins = [15, 45, 90].map(|percent| (reachable[reachable.len() * percent / 100].1, false)).into();
        self.expedition = Expedition { units, ruins, day: 1 };
        context
            .announce("Find the three ruins. The menu goes to the next unit, and says where the ruins lie.");
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        let units = &mut self.expedition.units;
        let focus = context.focused().copied();
        match event {
            Event::Focus(_) | Event::Hover(_) => context.keep_view(),
            Event::Activate { key: Key::Unit(at), .. } => context.focus(Key::Hex(units[at].at)),
            Event::Message(Message::NextUnit) => {
                let next = units
                    .iter()
                    .position(|unit| Some(Key::Hex(unit.at)) == focus)
                    .map_or(0, |at| (at + 1) % units.len());
                context.focus(Key::Hex(units[next].at));
            }
            Event::Message(Message::Ruins) => {
                let from = if let Some(Key::Hex(hex)) = focus { hex } else { units[0].at };
                for at in 0..self.expedition.ruins.len() {
                    context.announce(self.ruin_line(at, from));
                }
            }
            Event::Message(Message::EndDay) => {
                for unit in units.iter_mut() {
                    unit.steps = unit.pace;
                }
                self.expedition.day += 1;
                self.placing.release();
                context.announce(format!("Day {}.", self.expedition.day));
            }
            _ => {
                if let Some((Key::Hex(from), Key::Hex(to))) =
                    self.placing.apply(&event, &(&self.world, &self.expedition), context)
                {
                    self.go(from, to, context);
                }
            }
        }
    }

    fn view(&self, view: &mut View<Key>) {
        let Expedition { units, ruins, day } = &self.expedition;
        scenery::show(view, &self.world, &self.expedition);
        view.placing(&self.placing);
        let found = ruins.iter().filter(|(_, found)| *found).count();
        let status = format!("Day {day}. {found} of {} ruins found.", ruins.len());
        // On a small screen, less of the world shows, so that each hex stays wide enough for a finger.
        let side = view.viewport().size.min_side();
        let start = (1.45 * side, 1.16 * side);
        view.board_with_panel(Rect::from_center_size(scenery::middle(CAMP), start), &status, |ui| {
            let buttons = units.iter().zip(0..).map(|(unit, at)| {
                ui.button(Key::Unit(at), &format!("Go to {}: {} steps", unit.name, unit.steps)).grow()
            });
            let lines = (0..ruins.len()).map(|at| ui.text(&self.ruin_line(at, units[0].at)));
            ui.column([ui.action("end-day"), ui.row(buttons), ui.list("Ruins, from the scout", 300.0, lines)])
        });
        view.bound_camera(Rect::from_points(
            scenery::middle(Hex(0, 0)),
            scenery::middle(Hex(COLUMNS - 1, ROWS - 1)),
        ));
    }

    fn actions(&self) -> Vec<Action<Message>> {
        vec![
            Action::new(Message::NextUnit, "Next unit").key("N").icon(Icon::RIGHT),
            Action::new(Message::Ruins, "Where the ruins lie from here")
                .id("ruins")
                .key("U")
                .icon(Icon::SEARCH),
            Action::new(Message::EndDay, "End the day").id("end-day").key("E").icon(Icon::FLAG),
        ]
    }
}
