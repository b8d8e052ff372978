//! A simple opponent: it looks a few moves ahead and then along captures, and likes material and the centre.

use std::task::Poll;

use cozy_chess::{Board, Move, Piece};
use palpable::turns::{Bot, Choice, Level};

use crate::notation::{Text, legal};

/// How many captures are followed past its depth.
const EXCHANGES: i32 = 4;
const MATE: i32 = 100_000;
/// It pauses after the first reply that takes it past this many positions.
const POSITIONS_AT_ONCE: u32 = 1000;

/// It weighs one reply to one move at a time, so that it can pause between them.
pub(crate) struct Opponent {
    board: Board,
    depth: i32,
    /// The moves that are yet to be weighed, the next last.
    candidates: Vec<Move>,
    /// How many replies to that one have been weighed, and the worst that they lead to.
    replies: usize,
    worst: i32,
    best: Option<Move>,
    best_score: i32,
}

impl Opponent {
    pub(crate) fn new(board: Board, level: Level) -> Self {
        let depth = match level {
            Level::Random | Level::Easy => 2,
            Level::Normal => 3,
            Level::Hard => 4,
        };
        let candidates = moves(&board).into_iter().rev().collect();
        Self { board, depth, candidates, replies: 0, worst: 2 * MATE, best: None, best_score: -2 * MATE }
    }
}

impl Bot<Text<Move>> for Opponent {
    fn think(&mut self) -> Poll<Option<Choice<Text<Move>>>> {
        let mut positions = 0;
        while let Some(&candidate) = self.candidates.last() {
            if positions > POSITIONS_AT_ONCE {
                return Poll::Pending;
            }
            let position = after(&self.board, candidate);
            let replies = moves(&position);
            if let Some(&reply) = replies.get(self.replies).filter(|_| self.worst > self.best_score) {
                let score = search(
                    &after(&position, reply),
                    self.depth - 2,
                    self.best_score,
                    self.worst,
                    &mut positions,
                );
                self.worst = self.worst.min(score);
                self.replies += 1;
                continue;
            }
            if replies.is_empty() {
                self.worst = if position.checkers().is_empty() { 0 } else { MATE + self.depth };
            }
            if self.worst > self.best_score {
                self.best = Some(candidate);
                self.best_score = self.worst;
            }
            self.candidates.pop();
            self.replies = 0;
            self.worst = 2 * MATE;
        }
        Poll::Ready(self.best.map(|best| Text(best).into()))
    }
}

fn search(board: &Board, depth: i32, mut floor: i32, ceiling: i32, positions: &mut u32) -> i32 {
    *positions += 1;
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
        floor = floor.max(-search(&after(board, next), depth - 1, -ceiling, -floor, positions));
    }
    floor
}

/// The richest captures come first, which lets the search stop early.
fn moves(board: &Board) -> Vec<Move> {
    let mut moves = legal(board);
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
