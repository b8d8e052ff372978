//! Hexapawn: get a pawn to the far row, or leave the computer with no move.

// On Windows, a double-clicked game opens no console beside its window.
#![windows_subsystem = "windows"]

use std::time::Duration;

use palpable::{Action, Context, Event, Game, Icon, Launch, Object, Placing, Rect, Rules, Shape, View, css};

/// Which side has a pawn on each square, in reading order. White is `true`, and goes up.
struct Pawns([Option<bool>; 9]);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    Square(u8),
}

enum Message {
    ComputersTurn,
    New,
}

#[derive(Default)]
struct Hexapawn {
    pawns: Pawns,
    placing: Placing<Key>,
    waiting: bool,
    ending: Option<&'static str>,
}

impl Default for Pawns {
    fn default() -> Self {
        Self(std::array::from_fn(|at| [Some(false), None, Some(true)][at / 3]))
    }
}

impl Pawns {
    fn at(&self, square: u8) -> Option<bool> {
        self.0[usize::from(square)]
    }

    fn moves(&self, white: bool) -> impl Iterator<Item = (u8, u8)> {
        (0..81_u8).map(|pair| (pair / 9, pair % 9)).filter(move |&(from, to)| {
            let is_ahead = if white { to / 3 + 1 == from / 3 } else { from / 3 + 1 == to / 3 };
            let fits = [(0, None), (1, Some(!white))].contains(&((from % 3).abs_diff(to % 3), self.at(to)));
            self.at(from) == Some(white) && is_ahead && fits
        })
    }

    /// Makes a move, and says whether it wins.
    fn play(&mut self, from: u8, to: u8) -> bool {
        let white = self.at(from) == Some(true);
        self.0[usize::from(to)] = self.0[usize::from(from)].take();
        to / 3 != 1 && (to < 3) == white || self.moves(!white).next().is_none()
    }
}

impl Rules<Key> for Pawns {
    fn targets(&self, from: &Key) -> Result<Vec<Key>, String> {
        match *from {
            Key::Square(square) if self.at(square) == Some(true) => Ok(self
                .moves(true)
                .filter(|(from, _)| *from == square)
                .map(|(_, to)| Key::Square(to))
                .collect()),
            _ => Err("Choose a white pawn".into()),
        }
    }

    fn why_not(&self, _: &Key, _: &Key) -> Option<String> {
        Some("A pawn steps ahead, or takes diagonally".into())
    }
}

fn name(square: u8) -> String {
    format!("{}{}", char::from(b'a' + square % 3), 3 - square / 3)
}

impl Game for Hexapawn {
    type Key = Key;
    type Message = Message;

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match event {
            Event::Message(Message::New) => *self = Self::default(),
            Event::Cancel { .. } if self.ending.is_some() => *self = Self::default(),
            Event::Message(Message::ComputersTurn) => {
                let Some((from, to)) =
                    self.pawns.moves(false).max_by_key(|&(_, to)| (to / 3, self.pawns.at(to)))
                else {
                    return;
                };
                context.announce(format!("Black plays {} to {}", name(from), name(to)));
                self.waiting = false;
                self.ending = self.pawns.play(from, to).then_some("Black wins");
            }
            _ if self.waiting => {}
            _ => {
                if let Some((Key::Square(from), Key::Square(to))) =
                    self.placing.apply(&event, &self.pawns, context)
                {
                    self.ending = self.pawns.play(from, to).then_some("You win");
                    self.waiting = self.ending.is_none();
                    if self.waiting {
                        context.after(Duration::from_millis(700), Message::ComputersTurn);
                    }
                }
            }
        }
    }

    fn view(&self, view: &mut View<Key>) {
        view.background(view.theme().backdrop);
        let status =
            self.ending.unwrap_or(if self.waiting { "Black is thinking" } else { "Your move, as White" });
        view.board_with_panel(Rect::new(-4.0, -4.0, 304.0, 304.0), status, |ui| {
            ui.column([ui.action("new"), ui.note("Get a pawn to the far row, or leave Black with no move.")])
        });
        view.grid("Board", 3, |grid| {
            for square in 0..9 {
                let side = self.pawns.at(square);
                let label = format!(
                    "{}, {}",
                    name(square),
                    side.map_or("empty", |white| if white { "white pawn" } else { "black pawn" })
                );
                let disc = Object::part(Shape::circle(30.0)).at((50.0, 50.0)).stroke(3.0, css::BLACK);
                let pawn = side.map(|white| {
                    if white { disc.fill(css::IVORY).movable() } else { disc.fill(css::DARK_SLATE_GRAY) }
                });
                let tile = Object::new(Key::Square(square), label, Shape::rect(100.0, 100.0))
                    .fill(if square % 2 == 0 { css::PERU } else { css::WHEAT });
                grid.add(
                    tile.at((f64::from(square % 3) * 100.0, f64::from(square / 3) * 100.0)).children(pawn),
                );
            }
        });
        view.placing(&self.placing);
        if let Some(ending) = self.ending {
            view.dialog(ending, |ui| ui.default_action("new"));
        }
    }

    fn actions(&self) -> Vec<Action<Message>> {
        let new = Action::new(Message::New, "Play again").id("new").key("N").icon(Icon::RESTART);
        vec![new.unless(self.waiting.then_some("Black is thinking"))]
    }
}

fn main() -> std::process::ExitCode {
    palpable::run(Launch { layout: 1, ..Launch::new("Hexapawn").size(520.0, 680.0) }, Hexapawn::default())
}

#[cfg(test)]
mod tests {
    use palpable::conformance::Way;

    use super::*;

    #[test]
    fn a_finger_alone_plays_to_the_end_on_a_phone_and_starts_again() {
        for launch in Way::phones(&Launch::new("Hexapawn")) {
            let mut game = palpable::harness(launch, Hexapawn::default());
            while game.game().ending.is_none() {
                let (from, to) = game.game().pawns.moves(true).next().expect("White has a move");
                game.make_move(Way::Touch, &Key::Square(from), &Key::Square(to), &[]);
                game.wait_until(|game| !game.waiting);
            }
            game.run_action(Way::Touch, "new");
            assert_eq!(game.game().pawns.0, Pawns::default().0);
        }
    }
}
