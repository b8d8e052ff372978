//! A game that is not of turns, and that shuts some player out on purpose, in one way.

use std::time::Duration;

use palpable::vello::VelloCpu;
use palpable::{
    Action, Context, Event, Game, Input, KeyName, Launch, Object, Point, Role, Shape, Slot, Text, View, css,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lapse {
    None,
    /// It opens on a title screen, and has an object that quits. That shuts nobody out.
    IsCeremonious,
    RestartsOnlyByKey,
    AlsoRestartsByRawKey,
    RestartsOnlyBySwipe,
    MovesOnlyByDrag,
    LightsInSilence,
    CountsInSilence,
    WarnsUnseen,
    SavesLate,
    HasFaintHelp,
    FallsOffAPhone,
}

/// Three lamps to light, which it saves.
pub(crate) struct Lamps {
    lapse: Lapse,
    lit: [bool; 3],
    presses: u32,
    is_helping: bool,
    has_begun: bool,
    touched_at: Option<Point>,
}

pub(crate) enum Message {
    Restart,
    Help,
    Count,
    Begin,
}

const QUIT: usize = 7;
const CLOSE: usize = 8;
const COUNTER: usize = 9;

impl Lamps {
    pub(crate) fn new(lapse: Lapse) -> Self {
        Self {
            lapse,
            lit: [false; 3],
            presses: 0,
            is_helping: false,
            has_begun: lapse != Lapse::IsCeremonious,
            touched_at: None,
        }
    }

    pub(crate) fn launch() -> Launch {
        Launch::new("Lamps").size(600.0, 300.0).offer(VelloCpu::offer())
    }

    fn set(&mut self, lit: [bool; 3], context: &mut Context<Self>) {
        let saved = if self.lapse == Lapse::SavesLate { self.lit } else { lit };
        Slot::new("lamps").save(&saved, context);
        self.lit = lit;
    }

    fn toggle(&mut self, lamp: usize, context: &mut Context<Self>) {
        let mut lit = self.lit;
        lit[lamp] = !lit[lamp];
        self.presses += 1;
        self.set(lit, context);
    }
}

impl Game for Lamps {
    type Key = usize;
    type Message = Message;

    fn ready(&mut self, context: &mut Context<Self>) {
        self.lit = Slot::new("lamps").load(context).unwrap_or_default();
        if !self.has_begun {
            context.after(Duration::from_secs(3), Message::Begin);
        }
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match event {
            Event::Activate { key: QUIT, .. } => context.quit(),
            Event::Message(Message::Begin) => self.has_begun = true,
            Event::Message(Message::Count) => context.answer_and_show(format!("{} presses", self.presses)),
            Event::Activate { key: CLOSE, .. } | Event::Cancel { .. } => self.is_helping = false,
            Event::Activate { key: 2, .. } if self.lapse == Lapse::WarnsUnseen => {
                context.announce_urgently("Too hot")
            }
            Event::Activate { .. } if self.lapse == Lapse::MovesOnlyByDrag => {}
            Event::Activate { key, .. } | Event::Drop { onto: Some(key @ 0..3), .. } => {
                self.toggle(key, context)
            }
            Event::Message(Message::Help) => self.is_helping = true,
            Event::Message(Message::Restart) => {
                self.set([false; 3], context);
                context.announce("All are off");
            }
            _ => {}
        }
    }

    fn input(&mut self, input: &Input, context: &mut Context<Self>) {
        let restarts = match (self.lapse, input) {
            (Lapse::RestartsOnlyByKey | Lapse::AlsoRestartsByRawKey, Input::KeyDown { chord, .. }) => {
                chord.key() == KeyName::Character('x')
            }
            (Lapse::RestartsOnlyBySwipe, Input::PointerDown(_, at, _)) => {
                self.touched_at = Some(*at);
                false
            }
            (Lapse::RestartsOnlyBySwipe, Input::PointerUp(_, at, _)) => {
                self.touched_at.is_some_and(|from| from.x - at.x > 80.0)
            }
            _ => false,
        };
        if restarts {
            self.set([false; 3], context);
        }
    }

    fn actions(&self) -> Vec<Action<Message>> {
        if !self.has_begun {
            return Vec::new();
        }
        let mut actions =
            vec![Action::new(Message::Help, "How to play"), Action::new(Message::Count, "Count").question()];
        if !matches!(self.lapse, Lapse::RestartsOnlyByKey | Lapse::RestartsOnlyBySwipe) {
            actions.push(Action::new(Message::Restart, "Restart"));
        }
        actions
    }

    fn view(&self, view: &mut View<usize>) {
        if !self.has_begun {
            return;
        }
        if self.lapse == Lapse::IsCeremonious {
            view.add(Object::new(QUIT, "Quit", Shape::circle(20.0)).fill(css::BLACK).at((300.0, 50.0)));
        }
        let left = if self.lapse == Lapse::FallsOffAPhone { 450.0 } else { 50.0 };
        if self.lapse == Lapse::FallsOffAPhone {
            view.lock_camera();
        }
        view.list("Lamps", |list| {
            for (at, &is_lit) in self.lit.iter().enumerate() {
                let state = if is_lit && self.lapse != Lapse::LightsInSilence { "on" } else { "off" };
                let lamp =
                    Object::new(at, format!("Lamp {at}, {state}"), Shape::circle(20.0)).fill(css::BLACK);
                let lamp = lamp.child(Object::part(Shape::circle(12.0)).fill(css::WHITE).visible(is_lit));
                let lamp = if self.lapse == Lapse::MovesOnlyByDrag { lamp.movable() } else { lamp };
                list.add(lamp.at((left + 50.0 * at as f64, 50.0)));
            }
        });
        let count = Text::new(format!("Presses: {}", self.presses), 16.0);
        if self.lapse == Lapse::CountsInSilence {
            view.add(Object::decoration(count).fill(css::BLACK).at((20.0, 120.0)));
        } else {
            view.add(
                Object::new(COUNTER, count.as_str(), count.clone())
                    .role(Role::Readout)
                    .fill(css::BLACK)
                    .at((20.0, 120.0)),
            );
        }
        if self.is_helping {
            let opacity = if self.lapse == Lapse::HasFaintHelp { 0.2 } else { 1.0 };
            view.dialog("How to play", |ui| {
                ui.column([
                    ui.text("Light them all").map(|text| text.opacity(opacity)),
                    ui.button(CLOSE, "Right"),
                ])
            });
        }
    }
}
