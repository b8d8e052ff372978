//! cozy-chess's moves, as they are listed, saved and typed.

use std::fmt::{self, Display};
use std::str::FromStr;

use cozy_chess::util::display_san_move;
use cozy_chess::{Board, File, Move, Piece, Square};
use palpable::{Phrases, Words};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const FIGURINES: [[char; 2]; 6] = [['♙', '♟'], ['♘', '♞'], ['♗', '♝'], ['♖', '♜'], ['♕', '♛'], ['♔', '♚']];

/// A move, a square or a board that is saved as its text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Text<T>(pub T);

impl<T: Display> fmt::Debug for Text<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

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

/// A piece's letter in the player's language.
fn letter(piece: Piece) -> Words {
    Words::new(["letter.p", "letter.n", "letter.b", "letter.r", "letter.q", "letter.k"][piece as usize])
}

/// A legal move in standard notation.
pub(crate) fn write(board: &Board, chosen: Move) -> Words {
    let english = display_san_move(board, chosen).to_string();
    let piece = chosen.promotion.or(board.piece_on(chosen.from)).unwrap_or(Piece::Pawn);
    match english.split_once(char::from(piece).to_ascii_uppercase()) {
        Some((before, after)) => {
            Words::new("written").with("before", before).with("letter", letter(piece)).with("after", after)
        }
        None => english.into(),
    }
}

/// Whether text such as `Nf3`, `nf3`, `♘f3`, `exd5`, `e7e8q` or `0-0` fits a legal move.
pub(crate) fn may_mean(board: &Board, typed: &str, chosen: Move, phrases: &Phrases) -> bool {
    let Move { from, to, promotion } = chosen;
    let letters = Piece::ALL.map(|piece| phrases.format(&letter(piece)));
    let mut typed = typed.replace(|c: char| c.is_whitespace() || c.is_ascii_punctuation(), "");
    for (figurines, letter) in FIGURINES.into_iter().zip(&letters) {
        typed = typed.replace(figurines, letter);
    }
    let text = typed.to_lowercase();
    if castling(board, chosen).is_some() {
        return text.replace('0', "o") == if to > from { "oo" } else { "ooo" };
    }
    let lower = |piece: Piece| letters[piece as usize].to_lowercase();
    let text = promotion.and_then(|piece| text.strip_suffix(&lower(piece))).unwrap_or(&text);
    let Some(start) = text.strip_suffix(&to.to_string()) else { return false };
    let piece = board.piece_on(from).unwrap_or(Piece::Pawn);
    let takes = board.occupied().has(to) || (piece == Piece::Pawn && from.file() != to.file());
    let start = if takes { start.trim_end_matches('x') } else { start };
    // A B is a bishop and a b is a file, unless all of it is in capitals.
    let names_piece =
        typed.chars().any(char::is_lowercase) && letters[1..].iter().any(|letter| typed.starts_with(letter));
    if start == from.to_string() {
        return true;
    }
    if piece == Piece::Pawn {
        return if takes { start == from.file().to_string() && !names_piece } else { start.is_empty() };
    }
    let is_beside = start.parse::<File>().is_ok_and(|file| (file as u8).abs_diff(to.file() as u8) == 1);
    let names_pawn = takes && is_beside && typed.starts_with(char::is_lowercase);
    if names_pawn || (start.parse::<Square>().is_ok() && !names_piece) {
        return false;
    }
    let origins = [String::new(), from.file().to_string(), from.rank().to_string(), from.to_string()];
    start.strip_prefix(&lower(piece)).is_some_and(|origin| origins.iter().any(|known| known == origin))
}
