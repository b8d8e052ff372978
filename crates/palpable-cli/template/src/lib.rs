//! Each lamp switches itself and its neighbours. Light them all.

use palpable::{Action, Context, Event, Game, Icon, Launch, Object, Rect, Shape, View, css};

/// The game's whole state.
#[derive(Default)]
pub struct Lamps {
    pub lit: [bool; 9],
}

/// What the "Start again" action sends.
pub struct Restart;

pub fn launch() -> Launch {
    Launch::new("TITLE").size(480.0, 600.0)
}

impl Lamps {
    fn status(&self) -> String {
        match self.lit.iter().filter(|lit| **lit).count() {
            9 => "All lit. You win.".into(),
            lit => format!("{lit} of 9 lit"),
        }
    }
}

impl Game for Lamps {
    type Key = usize;
    type Message = Restart;

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match event {
            // A click, a tap, Enter, a screen reader and a switch all arrive here.
            Event::Activate { key, .. } => {
                for (at, lit) in self.lit.iter_mut().enumerate() {
                    *lit ^= (at % 3).abs_diff(key % 3) + (at / 3).abs_diff(key / 3) <= 1;
                }
            }
            Event::Message(Restart) => *self = Self::default(),
            _ => return,
        }
        context.announce(self.status());
    }

    fn view(&self, view: &mut View<usize>) {
        view.background(view.theme().backdrop);
        let board = Rect::new(-55.0, -55.0, 255.0, 255.0);
        view.board_with_panel(board, &self.status(), |ui| ui.action("new"));
        view.grid("Lamps", 3, |grid| {
            for (key, &lit) in self.lit.iter().enumerate() {
                let (column, row) = (key % 3, key / 3);
                let state = if lit { "on" } else { "off" };
                let label = format!("{}{}, {state}", ["a", "b", "c"][column], row + 1);
                let lamp = Object::new(key, label, Shape::circle(40.0))
                    .at((100.0 * column as f64, 100.0 * row as f64))
                    .fill(if lit { css::GOLD } else { css::BLACK })
                    .stroke(3.0, css::GRAY);
                grid.add(lamp);
            }
        });
    }

    // Each action is in the menu and in help, and the player can change its key.
    fn actions(&self) -> Vec<Action<Restart>> {
        let restart = Action::new(Restart, "Start again").id("new");
        vec![restart.key("N").icon(Icon::RESTART)]
    }
}
