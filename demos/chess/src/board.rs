//! The board in its frame.

use std::time::Duration;

use cozy_chess::{Color as Side, File, Rank, Square};
use palpable::{Anchor, Color, Gradient, Layout, Object, Point, Rect, Shadow, Shape, Text, View};

use crate::record::{piece_name, side_name};
use crate::{Key, Record, pieces};

pub(crate) const FRAME: Rect = Rect::new(-88.0, -88.0, 788.0, 788.0);
const LIGHT: Color = Color::from_rgb8(242, 232, 208);
const DARK: Color = Color::from_rgb8(92, 130, 104);
const BRASS: Color = Color::from_rgb8(236, 205, 140);

pub(crate) fn show(view: &mut View<Key>, record: &Record, turned: bool) {
    let place = |square: Square| {
        let seen = if turned { square.flip_file() } else { square.flip_rank() };
        Point::new(f64::from(seen.file() as u8) * 100.0, f64::from(seen.rank() as u8) * 100.0)
    };
    view.background(view.theme().backdrop);
    view.memo("frame", turned, |view| {
        let wood = Gradient::new_linear((0.0, 0.0), (700.0, 700.0))
            .with_stops([Color::from_rgb8(84, 56, 40), Color::from_rgb8(58, 38, 28)]);
        view.add(
            Object::decoration(FRAME.to_rounded_rect(14.0)).fill(wood).shadow(Shadow::new((0.0, 5.0), 6.0)),
        );
        view.add(Object::decoration(FRAME.inflate(-35.0, -35.0)).fill(Color::from_rgb8(30, 20, 16)));
        let mark = |text: String, at: (f64, f64)| {
            Object::decoration(Text::new(text, 20.0).bold().centered()).fill(BRASS).at(at)
        };
        view.extend(
            File::ALL.map(|file| mark(file.to_string(), (place(Square::new(file, Rank::First)).x, 770.0))),
        );
        view.extend(
            Rank::ALL.map(|rank| mark(rank.to_string(), (-70.0, place(Square::new(File::A, rank)).y))),
        );
    });
    let squares =
        Square::ALL.map(Square::flip_rank).map(|square| draw_square(record, square).at(place(square)));
    view.add(Object::zone("Board", Layout::Grid { columns: 8 }).turned(turned).hotkey('p').children(squares));
}

fn draw_square(record: &Record, square: Square) -> Object<Key> {
    let board = record.board();
    let outline = Shape::rect(100.0, 100.0).anchor(Anchor::Center);
    let standing = board.color_on(square).zip(board.piece_on(square));
    let contents = standing.map_or("empty".into(), |(side, piece)| {
        format!("{} {}", side_name(side).to_lowercase(), piece_name(piece))
    });
    let paths = record.moves().last().map_or(&[][..], |played| &played.paths);
    let trail = paths.iter().take(1).any(|&(from, to)| [from, to].contains(&square));
    let trail = trail.then(|| {
        Object::part(Rect::new(-45.0, -45.0, 45.0, 45.0).to_rounded_rect(10.0))
            .fill(Color::from_rgba8(250, 206, 70, 120))
    });
    let is_checked = !board.checkers().is_empty() && board.king(board.side_to_move()) == square;
    let check = is_checked.then(|| {
        Object::part(Shape::circle(43.0))
            .fill(Color::from_rgba8(230, 60, 50, 150))
            .stroke(5.0, Color::from_rgb8(150, 16, 16))
    });
    let piece = standing.map(|(side, piece)| {
        pieces::draw(piece, side == Side::White)
            .key(Key::Piece(record.origin(square)))
            .movable()
            .glide(Duration::from_millis(220))
    });
    Object::new(Key::Square(square), format!("{square}, {contents}"), outline)
        .fill(if (square.file() as u8 + square.rank() as u8).is_multiple_of(2) { DARK } else { LIGHT })
        // A piece on its way here passes over the other squares.
        .z(paths.iter().any(|&(_, to)| to == square).into())
        .children([trail, check, piece].into_iter().flatten())
}
