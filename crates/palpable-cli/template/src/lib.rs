//! Each lamp switches itself and its neighbours. Light them all.

use palpable::{Color, Context, Event, Game, KeyCommand, Launch, Object, Rect, Shape, View, css};

/// The game's whole state.
#[derive(Default)]
pub struct Lamps {
    pub lit: [bool; 9],
}

/// What the N key asks for.
pub struct Restart;

pub fn launch() -> Launch {
    Launch::new("TITLE").size(480.0, 480.0)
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
        match self.lit.iter().filter(|lit| **lit).count() {
            9 => context.announce("All lit. You win."),
            lit => context.announce(format!("{lit} of 9 lit")),
        }
    }

    fn view(&self, view: &mut View<usize>) {
        view.background(Color::from_rgb8(22, 32, 48));
        view.fit(Rect::new(-50.0, -50.0, 250.0, 250.0), 24.0);
        view.grid("Lamps", 3, |grid| {
            for (key, &lit) in self.lit.iter().enumerate() {
                let (column, row) = (key % 3, key / 3);
                let state = if lit { "on" } else { "off" };
                let label = format!("{}{}, {state}", ["a", "b", "c"][column], row + 1);
                let lamp = Object::new(key, label, Shape::circle(40.0))
                    .at((100.0 * column as f64, 100.0 * row as f64))
                    .fill(if lit { css::GOLD } else { css::BLACK })
                    .stroke(3.0, css::SILVER);
                grid.add(lamp);
            }
        });
    }

    fn commands(&self) -> Vec<KeyCommand<Restart>> {
        vec![KeyCommand::new('n', "Start again", Restart)]
    }
}
