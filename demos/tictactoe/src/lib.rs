//! Tic-tac-toe: its rules and its picture. The toolkit supplies the rest.

use palpable::turns::{
    Effects, Intent, Moves, News, Outcome, Picture, Seat, Step, Tabletop, Turn, TurnBased, Viewpoint,
};
use palpable::{Action, Color, Icon, Launch, Object, Rect, Shape, Stroke, View, Words};
use serde::{Deserialize, Serialize};

const MARKS: [char; 2] = ['X', 'O'];
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const SLATE: Color = Color::from_rgb8(44, 62, 88);
const PINE: Color = Color::from_rgb8(24, 98, 74);

/// The whole state: the mark in each square, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TicTacToe(pub [Option<char>; 9]);

/// How it looks.
#[derive(Debug)]
pub struct Slate;

/// The window that it is played in.
pub fn launch() -> Launch {
    let launch = Launch { layout: 2, ..Launch::new("Tic-tac-toe").size(480.0, 640.0) };
    launch.words("en", include_str!("../words/en.ftl")).words("es", include_str!("../words/es.ftl"))
}

/// The game, for two people.
pub fn game() -> Tabletop<Slate> {
    Tabletop::new(TicTacToe::default(), Slate)
}

impl TicTacToe {
    fn winning_line(&self) -> Option<[usize; 3]> {
        LINES
            .into_iter()
            .find(|line| self.0[line[0]].is_some() && line.iter().all(|&at| self.0[at] == self.0[line[0]]))
    }
}

impl TurnBased for TicTacToe {
    type Key = usize;
    type Move = usize;
    type Seen = Self;

    fn turn(&self) -> Turn {
        let moves = self.0.iter().flatten().count();
        match self.winning_line() {
            Some(_) => Outcome::won_by(Seat((moves - 1) % 2)).into(),
            None if moves == 9 => Outcome::draw().into(),
            None => Seat(moves % 2).into(),
        }
    }

    fn moves(&self, _: Seat, offer: &mut Moves<Self>) {
        for square in (0..9).filter(|&square| self.0[square].is_none()) {
            offer.object(square).play(square);
        }
    }

    fn play(&mut self, seat: Seat, &square: &usize, effects: &mut Effects<usize>) {
        self.0[square] = Some(MARKS[seat.0]);
        effects.tell(|| {
            News::new(Words::new("plays").with("who", seat).with("square", name(square))).about(square)
        });
    }

    fn name(&self, &square: &usize) -> Words {
        name(square).into()
    }

    fn role(seat: Seat) -> Option<Words> {
        Some(MARKS[seat.0].to_string().into())
    }

    fn why_not(&self, _: Seat, _: &[Step<usize>]) -> Option<Words> {
        Some(Words::new("taken"))
    }
}

impl Picture for Slate {
    type Rules = TicTacToe;

    fn area(&self) -> Rect {
        Rect::new(-60.0, -60.0, 280.0, 280.0)
    }

    fn view(&self, at: &Viewpoint<TicTacToe>, view: &mut View<usize>) {
        view.lock_camera();
        view.grid(at.text("board"), 3, |grid| {
            for (key, mark) in at.seen.0.iter().enumerate() {
                let label = format!("{}, {}", name(key), mark.map_or(at.text("empty"), String::from));
                let has_won = at.seen.winning_line().is_some_and(|line| line.contains(&key));
                let square =
                    Object::new(key, label, Rect::new(-50.0, -50.0, 50.0, 50.0).to_rounded_rect(14.0))
                        .at((110.0 * (key % 3) as f64, 110.0 * (key / 3) as f64))
                        .fill(if has_won { PINE } else { SLATE })
                        .stroke(1.5, grid.theme().border);
                grid.add(square.children(mark.map(figure)));
            }
        });
    }

    fn goal(&self) -> Words {
        Words::new("goal")
    }

    fn actions(&self, at: &Viewpoint<TicTacToe>) -> Vec<Action<Intent<usize>>> {
        vec![Action::new(Intent::Usual, at.text("new")).id("new").key("N").icon(Icon::RESTART)]
    }
}

fn name(square: usize) -> String {
    format!("{}{}", ['a', 'b', 'c'][square % 3], square / 3 + 1)
}

fn figure(mark: char) -> Object<usize> {
    let bar = |y: f64| {
        Object::part(Shape::polyline([(-24.0, -y), (24.0, y)]))
            .stroke(Stroke::round(11.0), Color::from_rgb8(255, 138, 112))
    };
    let ring = Object::part(Shape::circle(26.0)).stroke(11.0, Color::from_rgb8(112, 204, 255));
    if mark == 'X' { bar(24.0).child(bar(-24.0)) } else { ring }
}
