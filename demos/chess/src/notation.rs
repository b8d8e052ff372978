//! cozy-chess's moves, as they are listed, saved and typed.

use std::fmt::Display;
use std::str::FromStr;

use cozy_chess::{Board, File, Move, Piece, Square};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A move, a square or a board that is saved as its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(de::Error::custom)
    }
}

pub(crate) fn legal(board: &Board) -> Vec<Move> {
    let mut moves = Vec::with_capacity(48);
    board.generate_moves(|more| {
        moves.extend(more);
        false
    });
    moves
}

/// Where the king and the rook go, if a move castles. cozy-chess writes that as the king taking its own rook.
pub(crate) fn castling(board: &Board, Move { from, to, .. }: Move) -> Option<[Square; 2]> {
    let files = if to > from { [File::G, File::F] } else { [File::C, File::D] };
    board.colors(board.side_to_move()).has(to).then(|| files.map(|file| Square::new(file, from.rank())))
}

/// Whether text such as `Nf3`, `nf3`, `exd5`, `e7e8q` or `0-0` fits a legal move.
pub(crate) fn may_mean(board: &Board, typed: &str, chosen: Move) -> bool {
    let Move { from, to, promotion } = chosen;
    let typed: String = typed.chars().filter(|c| c.is_alphanumeric()).collect();
    let text = typed.to_lowercase();
    if castling(board, chosen).is_some() {
        return text.replace('0', "o") == if to > from { "oo" } else { "ooo" };
    }
    let text = promotion.and_then(|piece| text.strip_suffix(char::from(piece))).unwrap_or(&text);
    let Some(start) = text.strip_suffix(&to.to_string()) else { return false };
    let piece = board.piece_on(from).unwrap_or(Piece::Pawn);
    let takes = board.occupied().has(to) || (piece == Piece::Pawn && from.file() != to.file());
    let start = if takes { start.trim_end_matches('x') } else { start };
    if start == from.to_string() {
        return true;
    }
    // A B is a bishop and a b is a file, unless all of it is in capitals.
    let has_case = typed.chars().any(char::is_lowercase);
    if piece == Piece::Pawn {
        let is_bishops = has_case && typed.starts_with('B');
        return if takes { start == from.file().to_string() && !is_bishops } else { start.is_empty() };
    }
    let could_be_pawns = start == "b" && takes && matches!(to.file(), File::A | File::C);
    let could_be_square = start.parse::<Square>().is_ok();
    if (typed.starts_with('b') && could_be_pawns)
        || (could_be_square && !(has_case && typed.starts_with('B')))
    {
        return false;
    }
    let origins = [String::new(), from.file().to_string(), from.rank().to_string(), from.to_string()];
    start.strip_prefix(char::from(piece)).is_some_and(|origin| origins.iter().any(|known| known == origin))
}
