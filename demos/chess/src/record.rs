//! The moves of a game, and how they are written, read and spoken. cozy-chess has the rules.

use cozy_chess::util::{display_san_move, parse_san_move};
use cozy_chess::{Board, Color, File, GameStatus, Move, Piece, Rank, Square};

/// A game so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    start: Board,
    moves: Vec<Played>,
}

/// One possible move, and the position after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// In standard notation.
    pub written: String,
    /// In words.
    pub spoken: String,
    /// Where each piece that moved came from and went: a rook's way too, in castling.
    pub(crate) paths: Vec<(Square, Square)>,
    board: Board,
}

pub(crate) fn side_name(side: Color) -> &'static str {
    ["White", "Black"][side as usize]
}

pub(crate) fn piece_name(piece: Piece) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][piece as usize]
}

impl Record {
    /// The position now.
    pub fn board(&self) -> &Board {
        self.moves.last().map_or(&self.start, |played| &played.board)
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Played] {
        &self.moves
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<String> {
        let board = self.board();
        let earlier = self.moves.iter().map(|played| &played.board).chain([&self.start]);
        let minor = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        Some(match board.status() {
            GameStatus::Won => format!("Checkmate. {} wins", side_name(!board.side_to_move())),
            GameStatus::Drawn if board.halfmove_clock() < 100 => "Stalemate. It is a draw".into(),
            GameStatus::Drawn => "A draw by the fifty-move rule".into(),
            _ if earlier.filter(|other| other.same_position(board)).count() >= 3 => {
                "A draw by repetition".into()
            }
            _ if board.occupied().len() <= 2 + minor.len().min(1) => "A draw: neither side can mate".into(),
            GameStatus::Ongoing => return None,
        })
    }

    pub(crate) fn status(&self) -> String {
        let check = if self.board().checkers().is_empty() { "" } else { ", in check" };
        self.ending().unwrap_or_else(|| format!("{} to move{check}", side_name(self.board().side_to_move())))
    }

    /// The square on which the piece now on `square` began the game.
    pub(crate) fn origin(&self, square: Square) -> Square {
        let back = |at: Square, played: &Played| {
            played.paths.iter().find(|(_, to)| *to == at).map_or(at, |(from, _)| *from)
        };
        self.moves.iter().rev().fold(square, back)
    }

    pub(crate) fn destinations(&self, from: Square) -> Vec<Square> {
        let mut squares: Vec<Square> =
            self.legal(from).into_iter().map(|legal| self.paths(legal)[0].1).collect();
        squares.sort();
        squares.dedup();
        squares
    }

    /// The move between two squares, with no promotion chosen yet.
    pub(crate) fn between(&self, from: Square, to: Square) -> Move {
        let legal = self.legal(from).into_iter().find(|&legal| self.paths(legal)[0].1 == to);
        Move { promotion: None, ..legal.unwrap_or(Move { from, to, promotion: None }) }
    }

    /// A move as people type it: `Nf3`, `nf3`, `e2 e4`, `e7e8q` or `0-0`. A promotion may be left unchosen.
    pub(crate) fn read(&self, typed: &str) -> Result<Move, String> {
        let text: String = typed.chars().filter(|c| !c.is_whitespace() && !"!?+#".contains(*c)).collect();
        let plain = text.to_lowercase().replace(['-', '=', 'x'], "");
        let by_squares = || {
            let asked: Move = plain.parse().ok()?;
            let chosen = Move { promotion: asked.promotion, ..self.between(asked.from, asked.to) };
            let is_meant =
                |legal: &Move| legal.to == chosen.to && (chosen.promotion.is_none() || *legal == chosen);
            self.legal(asked.from).iter().any(is_meant).then_some(chosen)
        };
        let capital = text
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(text.to_lowercase().chars().skip(1))
            .collect();
        let spellings = [text.clone(), text.to_lowercase(), capital, text.to_uppercase().replace('0', "O")];
        let parse = |text: &String| {
            parse_san_move(self.board(), text).ok().filter(|&found| self.board().is_legal(found))
        };
        let unchosen =
            |text: &String| parse(&format!("{text}=Q")).map(|found| Move { promotion: None, ..found });
        by_squares()
            .or_else(|| spellings.iter().find_map(|text| parse(text).or_else(|| unchosen(text))))
            .ok_or_else(|| {
                if text.is_empty() {
                    "Type a move such as e4, Nf3 or g1 f3".into()
                } else {
                    format!("{} is not a legal move here", typed.trim())
                }
            })
    }

    /// Makes a legal move, and says it in words.
    pub(crate) fn play(&mut self, chosen: Move) -> String {
        let mut board = self.board().clone();
        let paths = self.paths(chosen);
        let piece = board.piece_on(chosen.from).unwrap_or(Piece::Pawn);
        let (from, to) = paths[0];
        let side = side_name(board.side_to_move());
        let name = piece_name(piece);
        let mut spoken = match board.piece_on(to) {
            _ if paths.len() > 1 => {
                format!("{side} castles {}", if to.file() == File::G { "kingside" } else { "queenside" })
            }
            Some(taken) => format!("{side} {name} from {from} takes {} on {to}", piece_name(taken)),
            None if piece == Piece::Pawn && from.file() != to.file() => {
                format!("{side} pawn from {from} takes en passant on {to}")
            }
            None => format!("{side} {name} {from} to {to}"),
        };
        spoken.extend(chosen.promotion.map(|piece| format!(" and becomes a {}", piece_name(piece))));
        let written = display_san_move(&board, chosen).to_string();
        board.play(chosen);
        let check = (!board.checkers().is_empty()).then(|| "Check".to_owned());
        self.moves.push(Played { written, spoken: String::new(), paths, board });
        let spoken =
            self.ending().or(check).map_or(format!("{spoken}."), |news| format!("{spoken}. {news}."));
        if let Some(played) = self.moves.last_mut() {
            played.spoken.clone_from(&spoken);
        }
        spoken
    }

    /// Takes a move back, if there is one.
    pub(crate) fn undo(&mut self) {
        self.moves.pop();
    }

    fn legal(&self, from: Square) -> Vec<Move> {
        let mut moves = Vec::new();
        self.board().generate_moves_for(from.bitboard(), |more| {
            moves.extend(more);
            false
        });
        moves
    }

    /// cozy-chess writes castling as the king taking its own rook.
    fn paths(&self, Move { from, to, .. }: Move) -> Vec<(Square, Square)> {
        let on = |file: File, rank: Rank| Square::new(file, rank);
        match self.board().color_on(to) == self.board().color_on(from) {
            true if to > from => vec![(from, on(File::G, from.rank())), (to, on(File::F, from.rank()))],
            true => vec![(from, on(File::C, from.rank())), (to, on(File::D, from.rank()))],
            false => vec![(from, to)],
        }
    }
}
