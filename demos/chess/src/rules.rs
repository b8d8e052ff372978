//! The rules, as the toolkit asks for them. cozy-chess knows which moves are legal.

use cozy_chess::{Board, Color, GameStatus, Move, Piece, Square};
use palpable::turns::{Bot, Chance, Effects, Level, Moves, News, Outcome, Seat, Step, Turn, TurnBased};
use palpable::{Phrases, Words};
use serde::{Deserialize, Serialize};

use crate::notation::{self, Text, castling, legal};
use crate::opponent::Opponent;

const PROMOTIONS: [(Piece, &str); 4] = [
    (Piece::Queen, "queen.title"),
    (Piece::Rook, "rook.title"),
    (Piece::Bishop, "bishop.title"),
    (Piece::Knight, "knight.title"),
];

/// What a player can point at, and the pieces that glide between squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A square of the board.
    Square(Square),
    /// The piece that began the game on the square with this index.
    Piece(usize),
}

/// A position, with as much of its past as matters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chess {
    board: Text<Board>,
    /// The positions since the last capture or move of a pawn.
    earlier: Vec<Text<Board>>,
    /// Where the piece on each square began the game.
    pub(crate) origins: Vec<usize>,
    /// Where each piece of the last move came from and went: a rook's way too, in castling.
    pub(crate) paths: Vec<[Text<Square>; 2]>,
}

impl Default for Chess {
    fn default() -> Self {
        Self { board: Text::default(), earlier: Vec::new(), origins: (0..64).collect(), paths: Vec::new() }
    }
}

pub(crate) fn side_name(side: Color) -> Words {
    Words::new(["white", "black"][side as usize])
}

pub(crate) fn piece_name(piece: Piece) -> Words {
    Words::new(["pawn", "knight", "bishop", "rook", "queen", "king"][piece as usize])
}

impl Chess {
    /// The position.
    pub fn board(&self) -> &Board {
        &self.board.0
    }

    fn describe(&self, chosen: Move) -> Words {
        let board = self.board();
        let Move { from, to, promotion } = chosen;
        let piece = board.piece_on(from).unwrap_or(Piece::Pawn);
        let words = match board.piece_on(to) {
            _ if castling(board, chosen).is_some() => {
                Words::new(if to > from { "kingside" } else { "queenside" })
            }
            Some(taken) => Words::new("takes").with("taken", piece_name(taken)),
            None if piece == Piece::Pawn && from.file() != to.file() => Words::new("en-passant"),
            None => Words::new("goes"),
        };
        let words = words.with("side", side_name(board.side_to_move())).with("piece", piece_name(piece));
        let words = words.with("from", from.to_string()).with("to", to.to_string());
        match promotion {
            Some(piece) => Words::new("promotes").with("move", words).with("piece", piece_name(piece)),
            None => words,
        }
    }
}

impl TurnBased for Chess {
    type Key = Key;
    type Move = Text<Move>;
    type Seen = Self;

    fn turn(&self) -> Turn {
        let board = self.board();
        let side = board.side_to_move();
        let repeats = self.earlier.iter().filter(|other| other.0.same_position(board)).count();
        let minor = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        let draw = |why| Outcome::draw().saying(Words::new(why)).into();
        match board.status() {
            GameStatus::Won => Outcome::won_by(Seat(!side as usize))
                .saying(Words::new("checkmate").with("side", side_name(!side)))
                .into(),
            GameStatus::Drawn if board.halfmove_clock() < 100 => draw("stalemate"),
            GameStatus::Drawn => draw("fifty-moves"),
            _ if repeats >= 2 => draw("repetition"),
            _ if board.occupied().len() <= 2 + minor.len().min(1) => draw("no-mate"),
            GameStatus::Ongoing => Seat(side as usize).into(),
        }
    }

    fn moves(&self, _: Seat, offer: &mut Moves<Self>) {
        for chosen in legal(self.board()) {
            let mut held = offer.object(Key::Square(chosen.from));
            if let Some([king, _]) = castling(self.board(), chosen) {
                held.object(Key::Square(king)).play(Text(chosen));
            }
            match chosen.promotion {
                // cozy-chess lists the queen last, and she is the one that is usually wanted.
                Some(Piece::Queen) => {
                    for (piece, label) in PROMOTIONS {
                        let promoted = Text(Move { promotion: Some(piece), ..chosen });
                        held.object(Key::Square(chosen.to)).option(Words::new(label)).play(promoted);
                    }
                }
                Some(_) => {}
                None => held.object(Key::Square(chosen.to)).play(Text(chosen)),
            }
        }
    }

    fn play(&mut self, _: Seat, &Text(chosen): &Text<Move>, effects: &mut Effects<Key>) {
        let paths = match castling(self.board(), chosen) {
            Some([king, rook]) => vec![[chosen.from, king], [chosen.to, rook]],
            None => vec![[chosen.from, chosen.to]],
        };
        effects.tell(|| News::new(self.describe(chosen)).about(Key::Square(paths[0][1])));
        for &[from, to] in &paths {
            self.origins[to as usize] = self.origins[from as usize];
        }
        self.paths = paths.into_iter().map(|path| path.map(Text)).collect();
        self.earlier.push(self.board.clone());
        self.board.0.play_unchecked(chosen);
        if self.board().halfmove_clock() == 0 {
            self.earlier.clear();
        }
        if !self.board().checkers().is_empty() && self.turn().outcome().is_none() {
            effects.tell(|| News::new(Words::new("check")));
        }
    }

    fn name(&self, key: &Key) -> Words {
        match key {
            Key::Square(square) => square.to_string().into(),
            Key::Piece(_) => unreachable!("only squares are offered"),
        }
    }

    fn role(seat: Seat) -> Option<Words> {
        Some(side_name(Color::ALL[seat.0]))
    }

    fn why_not(&self, _: Seat, steps: &[Step<Key>]) -> Option<Words> {
        let board = self.board();
        let side = board.side_to_move();
        Some(match *steps {
            [Step::Object(Key::Square(from))] => match board.color_on(from) {
                None => Words::new("is-empty").with("square", from.to_string()),
                Some(owner) if owner != side => Words::new("not-yours").with("side", side_name(side)),
                Some(_) => Words::new("stuck"),
            },
            [Step::Object(Key::Square(from)), Step::Object(Key::Square(to))]
                if board.color_on(to) != Some(side) =>
            {
                let why = Words::new(if board.checkers().is_empty() { "cannot-go" } else { "in-check" });
                why.with("piece", piece_name(board.piece_on(from)?)).with("to", to.to_string())
            }
            _ => return None,
        })
    }

    fn write(&self, chosen: &Text<Move>) -> Option<Words> {
        Some(notation::write(self.board(), chosen.0))
    }

    fn may_mean(&self, text: &str, chosen: &Text<Move>, phrases: &Phrases) -> bool {
        notation::may_mean(self.board(), text, chosen.0, phrases)
    }

    fn bot(seen: Self, _: Seat, level: Level, _: Chance) -> Box<dyn Bot<Text<Move>>> {
        Box::new(Opponent::new(seen.board.0, level))
    }
}
