//! Take stones from one row. Whoever takes the last stone wins.

use palpable::turns::{
    Effects, Level, Moves, News, Outcome, Picture, Player, Seat, Tabletop, Turn, TurnBased,
    Viewpoint,
};
use palpable::{Launch, Object, Rect, Shape, View, Words, css};
use serde::{Deserialize, Serialize};

const COLUMNS: usize = 5;

/// The game's whole state.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Stones {
    /// How many stones each row has left.
    pub rows: [usize; 3],
    pub to_move: Seat,
}

/// A place on the board. To choose it takes its stone and all those to its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pit {
    pub row: usize,
    pub column: usize,
}

/// How the game looks.
pub struct Board;

pub fn launch() -> Launch {
    let launch = Launch::new("TITLE").size(560.0, 620.0);
    launch.words("en", include_str!("en.ftl"))
}

pub fn game() -> Tabletop<Board> {
    let start = Stones {
        rows: [3, 4, 5],
        to_move: Seat(0),
    };
    Tabletop::new(start, Board).players([Player::Human, Player::Bot(Level::Easy)])
}

impl Pit {
    fn name(self) -> String {
        format!("{}{}", ["a", "b", "c", "d", "e"][self.column], self.row + 1)
    }
}

impl TurnBased for Stones {
    type Key = Pit;
    type Move = Pit;
    // There are no secrets, so each player sees the whole state.
    type Seen = Self;

    fn turn(&self) -> Turn {
        if self.rows == [0; 3] {
            Outcome::won_by(self.to_move.next(2)).into()
        } else {
            self.to_move.into()
        }
    }

    // A click, a tap, a key, a switch, typed text and the computer all choose from these.
    fn moves(&self, _: Seat, offer: &mut Moves<Self>) {
        for (row, &stones) in self.rows.iter().enumerate() {
            for column in 0..stones {
                let pit = Pit { row, column };
                offer.object(pit).play(pit);
            }
        }
    }

    fn play(&mut self, seat: Seat, pit: &Pit, effects: &mut Effects<Pit>) {
        let count = self.rows[pit.row] - pit.column;
        self.rows[pit.row] = pit.column;
        self.to_move = seat.next(2);
        effects.tell(|| {
            let words = Words::new("takes").with("who", seat).with("count", count);
            News::new(words.with("row", pit.row + 1)).about(*pit)
        });
    }

    fn name(&self, pit: &Pit) -> Words {
        pit.name().into()
    }
}

impl Picture for Board {
    type Rules = Stones;

    fn area(&self) -> Rect {
        Rect::new(-55.0, -55.0, 455.0, 255.0)
    }

    fn view(&self, at: &Viewpoint<Stones>, view: &mut View<Pit>) {
        view.grid(at.text("board"), COLUMNS, |grid| {
            for (row, &stones) in at.seen.rows.iter().enumerate() {
                for column in 0..COLUMNS {
                    let pit = Pit { row, column };
                    let is_full = column < stones;
                    let contents = at.text(if is_full { "stone" } else { "empty" });
                    let label = format!("{}, {contents}", pit.name());
                    let stone = Object::part(Shape::circle(30.0)).fill(css::IVORY);
                    let hollow = Object::new(pit, label, Shape::circle(42.0))
                        .at((100.0 * column as f64, 100.0 * row as f64))
                        .fill(css::BLACK)
                        .stroke(3.0, css::GRAY);
                    grid.add(hollow.child(stone.visible(is_full)));
                }
            }
        });
    }

    fn goal(&self) -> Words {
        Words::new("goal")
    }
}
