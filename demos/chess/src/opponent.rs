//! A simple opponent: it looks three moves ahead and then along captures, and likes material and the centre.

use cozy_chess::{Board, Move, Piece};

const DEPTH: i32 = 3;
/// How many captures are followed past that.
const EXCHANGES: i32 = 4;
const MATE: i32 = 100_000;

/// Its move in a position that has one. The same position always gets the same answer.
pub(crate) fn choose(board: &Board) -> Move {
    let mut best = (-2 * MATE, None);
    for candidate in moves(board) {
        let score = -search(&after(board, candidate), DEPTH - 1, -2 * MATE, -best.0);
        if score > best.0 {
            best = (score, Some(candidate));
        }
    }
    best.1.expect("the game is not over")
}

fn search(board: &Board, depth: i32, mut floor: i32, ceiling: i32) -> i32 {
    let moves = moves(board);
    if moves.is_empty() {
        return if board.checkers().is_empty() { 0 } else { -MATE - depth };
    }
    if depth <= 0 {
        floor = floor.max(worth(board));
    }
    let is_followed =
        |next: &Move| depth > 0 || (depth > -EXCHANGES && board.colors(!board.side_to_move()).has(next.to));
    for next in moves.into_iter().filter(is_followed) {
        if floor >= ceiling {
            break;
        }
        floor = floor.max(-search(&after(board, next), depth - 1, -ceiling, -floor));
    }
    floor
}

/// The richest captures come first, which lets the search stop early.
fn moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|more| {
        moves.extend(more);
        false
    });
    moves.sort_by_key(|next| -board.piece_on(next.to).map_or(0, value));
    moves
}

fn after(board: &Board, next: Move) -> Board {
    let mut board = board.clone();
    board.play_unchecked(next);
    board
}

fn value(piece: Piece) -> i32 {
    [100, 310, 325, 500, 900, 0][piece as usize]
}

/// How good the position looks for the side to move.
fn worth(board: &Board) -> i32 {
    let one = |square| {
        let piece = board.piece_on(square)?;
        let is_own = board.colors(board.side_to_move()).has(square);
        let from_edge = |line: i32| line.min(7 - line);
        let central = from_edge(square.file() as i32) + from_edge(square.rank() as i32);
        Some((value(piece) + central * [5, 7, 4, 1, 1, -4][piece as usize]) * if is_own { 1 } else { -1 })
    };
    board.occupied().into_iter().filter_map(one).sum()
}
