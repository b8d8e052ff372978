//! Hexapawn: get a pawn to the far row, or leave the other side with no move.

use palpable::turns::{
    Effects, Level, Moves, News, Outcome, Picture, Player, Seat, Step, Tabletop, Turn, TurnBased, Viewpoint,
};
use palpable::{Color, Launch, Object, Rect, Shape, View, Words, css};
use serde::{Deserialize, Serialize};

const WALNUT: Color = Color::from_rgb8(160, 104, 60);
const WHITE: Seat = Seat(0);
const BLACK: Seat = Seat(1);

/// The whole state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hexapawn {
    /// Whose pawn is on each square, in reading order. White goes up.
    pawns: [Option<Seat>; 9],
    to_move: Seat,
}

/// How it looks.
#[derive(Debug)]
pub struct Board;

/// The window that it is played in.
pub fn launch() -> Launch {
    let launch = Launch { layout: 2, ..Launch::new("Hexapawn").size(520.0, 700.0) };
    launch.words("en", include_str!("../words/en.ftl")).words("es", include_str!("../words/es.ftl"))
}

/// The game. Black can always win, so the computer plays at random until it is asked to do better.
pub fn game() -> Tabletop<Board> {
    let start = Hexapawn {
        pawns: std::array::from_fn(|at| [Some(BLACK), None, Some(WHITE)][at / 3]),
        to_move: WHITE,
    };
    Tabletop::new(start, Board).players([Player::Human, Player::Bot(Level::Random)])
}

impl Hexapawn {
    fn steps(&self, seat: Seat) -> impl Iterator<Item = (usize, usize)> {
        let pairs = (0..9).flat_map(|from| (0..9).map(move |to| (from, to)));
        pairs.filter(move |&(from, to): &(usize, usize)| {
            let is_ahead = if seat == WHITE { to / 3 + 1 == from / 3 } else { from / 3 + 1 == to / 3 };
            let fits = match (from % 3).abs_diff(to % 3) {
                0 => self.pawns[to].is_none(),
                aside => aside == 1 && self.pawns[to] == Some(seat.next(2)),
            };
            self.pawns[from] == Some(seat) && is_ahead && fits
        })
    }
}

impl TurnBased for Hexapawn {
    type Key = usize;
    type Move = (usize, usize);
    type Seen = Self;

    fn turn(&self) -> Turn {
        let is_through = self.pawns[..3].contains(&Some(WHITE)) || self.pawns[6..].contains(&Some(BLACK));
        if is_through || self.steps(self.to_move).next().is_none() {
            return Outcome::won_by(self.to_move.next(2)).into();
        }
        self.to_move.into()
    }

    fn moves(&self, seat: Seat, offer: &mut Moves<Self>) {
        for (from, to) in self.steps(seat) {
            offer.object(from).object(to).play((from, to));
        }
    }

    fn play(&mut self, seat: Seat, &(from, to): &(usize, usize), effects: &mut Effects<usize>) {
        self.pawns[to] = self.pawns[from].take();
        self.to_move = seat.next(2);
        effects.tell(|| {
            News::new(Words::new("plays").with("who", seat).with("from", name(from)).with("to", name(to)))
                .about(to)
        });
    }

    fn name(&self, &square: &usize) -> Words {
        name(square).into()
    }

    fn role(seat: Seat) -> Option<Words> {
        Some(Words::new(["white", "black"][seat.0]))
    }

    fn why_not(&self, seat: Seat, steps: &[Step<usize>]) -> Option<Words> {
        Some(match *steps {
            [Step::Object(from)] if self.pawns[from] != Some(seat) => {
                Words::new("not-yours").with("side", seat.0)
            }
            _ => Words::new("how"),
        })
    }
}

impl Picture for Board {
    type Rules = Hexapawn;

    fn area(&self) -> Rect {
        Rect::new(-4.0, -4.0, 304.0, 304.0)
    }

    fn view(&self, at: &Viewpoint<Hexapawn>, view: &mut View<usize>) {
        view.grid(at.text("board"), 3, |grid| {
            for (square, side) in at.seen.pawns.into_iter().enumerate() {
                let contents = at.text(side.map_or("empty", |side| ["white.pawn", "black.pawn"][side.0]));
                let disc =
                    Object::part(Shape::circle(30.0)).at((50.0, 50.0)).stroke(3.0, css::BLACK).movable();
                let tile =
                    Object::new(square, format!("{}, {contents}", name(square)), Shape::rect(100.0, 100.0))
                        .at((100.0 * (square % 3) as f64, 100.0 * (square / 3) as f64))
                        .fill(if square % 2 == 0 { WALNUT } else { css::WHEAT });
                grid.add(
                    tile.children(side.map(|side| disc.fill([css::IVORY, css::DARK_SLATE_GRAY][side.0]))),
                );
            }
        });
    }

    fn goal(&self) -> Words {
        Words::new("goal")
    }

    fn rules(&self) -> Vec<Words> {
        vec![Words::new("how")]
    }
}

fn name(square: usize) -> String {
    format!("{}{}", ['a', 'b', 'c'][square % 3], 3 - square / 3)
}
