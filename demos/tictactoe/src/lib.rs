//! Tic-tac-toe for two, by pointer, keyboard or screen reader. It has no input or accessibility code.

use palpable::{Color, Context, Event, Game, KeyCommand, Object, Rect, Shape, Stroke, Text, View};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const NIGHT: Color = Color::from_rgb8(22, 32, 48);
const SLATE: Color = Color::from_rgb8(44, 62, 88);
const PINE: Color = Color::from_rgb8(24, 98, 74);

/// The whole state: the mark in each square, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TicTacToe(pub [Option<char>; 9]);

/// Asks for a new game.
#[derive(Debug)]
pub struct Restart;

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
            (_, Some(mark)) => format!("{mark} wins. Press N for a new game."),
            _ => "A draw. Press N for a new game.".into(),
        }
    }
}

impl Game for TicTacToe {
    type Key = usize;
    type Message = Restart;

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match (event, self.turn()) {
            (Event::Activate { key, .. }, Some(_)) if self.0[key].is_some() => {
                return context.announce("That square is taken");
            }
            (Event::Activate { key, .. }, Some(mark)) => self.0[key] = Some(mark),
            (Event::Activate { .. }, None) => {}
            (Event::Message(Restart), _) => *self = Self::default(),
            _ => return,
        }
        context.announce(self.status());
    }

    fn view(&self, view: &mut View<usize>) {
        view.background(NIGHT);
        view.fit(Rect::new(-55.0, -110.0, 275.0, 275.0), 16.0);
        view.lock_camera();
        view.add(
            Object::decoration(Text::new(self.status(), 16.0).bold().centered())
                .fill(Color::WHITE)
                .at((110.0, -82.0)),
        );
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
                grid.add(square.at(place).fill(if won { PINE } else { SLATE }).children(mark.map(figure)));
            }
        });
    }

    fn commands(&self) -> Vec<KeyCommand<Restart>> {
        vec![KeyCommand::new('n', "new game", Restart)]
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
