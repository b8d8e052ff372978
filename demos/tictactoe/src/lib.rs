//! Tic-tac-toe for two, by any input. It has no input or accessibility code.

use palpable::{Action, Color, Context, Event, Game, Icon, Launch, Object, Rect, Shape, Stroke, View};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const SLATE: Color = Color::from_rgb8(44, 62, 88);
const PINE: Color = Color::from_rgb8(24, 98, 74);

/// The whole state: the mark in each square, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TicTacToe(pub [Option<char>; 9]);

/// Asks for a new game.
#[derive(Debug)]
pub struct Restart;

/// The window that it is played in.
pub fn launch() -> Launch {
    Launch { layout: 1, ..Launch::new("Tic-tac-toe").size(480.0, 600.0) }
}

impl TicTacToe {
    fn winning_line(&self) -> Option<[usize; 3]> {
        LINES
            .into_iter()
            .find(|line| self.0[line[0]].is_some() && line.iter().all(|&at| self.0[at] == self.0[line[0]]))
    }

    /// Whose move it is, unless the game is over.
    fn turn(&self) -> Option<char> {
        let moves = self.0.iter().flatten().count();
        (moves < 9 && self.winning_line().is_none()).then_some(['X', 'O'][moves % 2])
    }

    fn status(&self) -> String {
        match (self.turn(), self.winning_line().and_then(|line| self.0[line[0]])) {
            (Some(mark), _) => format!("{mark} to play"),
            (_, Some(mark)) => format!("{mark} wins"),
            _ => "A draw".into(),
        }
    }
}

impl Game for TicTacToe {
    type Key = usize;
    type Message = Restart;

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match (event, self.turn()) {
            (Event::Activate { key, .. }, Some(_)) if self.0[key].is_some() => {
                return context.refuse("That square is taken");
            }
            (Event::Activate { key, .. }, Some(mark)) => self.0[key] = Some(mark),
            (Event::Activate { .. }, None) => return context.refuse(self.status()),
            (Event::Message(Restart), _) => *self = Self::default(),
            _ => return,
        }
        context.announce(self.status());
    }

    fn view(&self, view: &mut View<usize>) {
        view.background(view.theme().backdrop);
        view.board_with_panel(Rect::new(-60.0, -60.0, 280.0, 280.0), &self.status(), |ui| ui.action("new"));
        view.lock_camera();
        view.grid("Board", 3, |grid| {
            for (at, mark) in self.0.iter().enumerate() {
                let label = format!(
                    "{}{}, {}",
                    ['a', 'b', 'c'][at % 3],
                    at / 3 + 1,
                    mark.map_or("empty".into(), String::from)
                );
                let won = self.winning_line().is_some_and(|line| line.contains(&at));
                let square =
                    Object::new(at, label, Rect::new(-50.0, -50.0, 50.0, 50.0).to_rounded_rect(14.0));
                let place = (110.0 * (at % 3) as f64, 110.0 * (at / 3) as f64);
                grid.add(
                    square
                        .at(place)
                        .fill(if won { PINE } else { SLATE })
                        .stroke(1.5, grid.theme().border)
                        .children(mark.map(figure)),
                );
            }
        });
    }

    fn actions(&self) -> Vec<Action<Restart>> {
        vec![Action::new(Restart, "New game").id("new").key("N").icon(Icon::RESTART)]
    }
}

fn figure(mark: char) -> Object<usize> {
    let bar = |y: f64| {
        Object::part(Shape::polyline([(-24.0, -y), (24.0, y)]))
            .stroke(Stroke::round(11.0), Color::from_rgb8(255, 138, 112))
    };
    let ring = Object::part(Shape::circle(26.0)).stroke(11.0, Color::from_rgb8(112, 204, 255));
    if mark == 'X' { bar(24.0).child(bar(-24.0)) } else { ring }
}
