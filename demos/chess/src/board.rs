//! The board in its frame.

use std::time::Duration;

use cozy_chess::{Color as Side, File, Move, Rank, Square};
use palpable::turns::{Intent, Opening, Picture, Player, Response, Step, Viewpoint};
use palpable::{Action, Icon, Marker, Words};
use palpable::{Anchor, Color, Gradient, Layout, Object, Point, Rect, Shadow, Shape, Text, View};

use crate::rules::side_name;
use crate::{Chess, Key, notation, pieces};

const FRAME: Rect = Rect::new(-88.0, -88.0, 788.0, 788.0);
const LIGHT: Color = Color::from_rgb8(242, 232, 208);
const DARK: Color = Color::from_rgb8(92, 130, 104);
const BRASS: Color = Color::from_rgb8(236, 205, 140);

/// How it looks.
#[derive(Debug, Default)]
pub struct Wood {
    /// Whether Black is at the bottom.
    turned: bool,
}

impl Picture for Wood {
    type Rules = Chess;

    fn area(&self) -> Rect {
        FRAME
    }

    fn view(&self, at: &Viewpoint<Chess>, view: &mut View<Key>) {
        view.lock_camera();
        show(view, at, self.turned);
    }

    fn goal(&self) -> Words {
        Words::new("goal")
    }

    fn rules(&self) -> Vec<Words> {
        ["rules.draws", "rules.castling", "rules.typing"].map(Words::new).into()
    }

    fn status(&self, at: &Viewpoint<Chess>) -> Option<Words> {
        let board = at.seen.board();
        let status = Words::new(if board.checkers().is_empty() { "to-move" } else { "to-move.in-check" });
        Some(status.with("side", side_name(board.side_to_move())))
    }

    fn prompt(&self, _: &Viewpoint<Chess>, steps: &[Step<Key>]) -> Option<Words> {
        (steps.len() == 2).then(|| Words::new("promote"))
    }

    fn marker(&self, at: &Viewpoint<Chess>, key: &Key) -> Option<Marker> {
        let is_taken = matches!(*key, Key::Square(square) if at.seen.board().piece_on(square).is_some());
        let marker = if is_taken { Marker::ring(BRASS).under() } else { Marker::dot(BRASS) };
        (!at.chosen.contains(key)).then_some(marker)
    }

    fn actions(&self, at: &Viewpoint<Chess>) -> Vec<Action<Intent<notation::Text<Move>>>> {
        vec![Action::new(Intent::Own, at.text("turn")).id("turn").key("F").icon(Icon::FLIP)]
    }

    fn act(&mut self, id: &str, _: &Viewpoint<Chess>, _: Option<&Key>) -> Response<notation::Text<Move>> {
        if id != "turn" {
            return Response::Nothing;
        }
        self.turned ^= true;
        let side = if self.turned { Side::Black } else { Side::White };
        Response::Say(Words::new("turn.done").with("side", side_name(side)))
    }

    fn launch(&mut self, arguments: &[String], opening: &mut Opening<Chess>) -> Result<(), String> {
        match arguments {
            [] => {}
            [only] if only == "--computer" => opening.players = Some(vec![Player::Human, Player::BOT]),
            [unknown, ..] => return Err(format!("unknown argument {unknown:?}; try --computer or --help")),
        }
        Ok(())
    }
}

fn show(view: &mut View<Key>, at: &Viewpoint<Chess>, turned: bool) {
    let place = |square: Square| {
        let seen = if turned { square.flip_file() } else { square.flip_rank() };
        Point::new(f64::from(seen.file() as u8) * 100.0, f64::from(seen.rank() as u8) * 100.0)
    };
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
    let squares = Square::ALL.map(Square::flip_rank).map(|square| draw_square(at, square).at(place(square)));
    view.add(
        Object::zone(at.text("board"), Layout::Grid { columns: 8 })
            .turned(turned)
            .hotkey('p')
            .children(squares),
    );
}

fn draw_square(at: &Viewpoint<Chess>, square: Square) -> Object<Key> {
    let board = at.seen.board();
    let outline = Shape::rect(100.0, 100.0).anchor(Anchor::Center);
    let standing = board.color_on(square).zip(board.piece_on(square));
    let is_checked = !board.checkers().is_empty() && board.king(board.side_to_move()) == square;
    let mut contents = match standing {
        Some((side, piece)) => at.say(Words::new(format!("{}.{piece}", side_name(side).id()))),
        None => at.text("empty"),
    };
    if is_checked {
        contents = at.say(Words::new("checked").with("king", contents));
    }
    let paths = &at.seen.paths;
    let trail = paths.first().is_some_and(|path| path.contains(&notation::Text(square)));
    let trail = trail.then(|| {
        Object::part(Rect::new(-45.0, -45.0, 45.0, 45.0).to_rounded_rect(10.0))
            .fill(Color::from_rgba8(250, 206, 70, 120))
    });
    let check = is_checked.then(|| {
        Object::part(Shape::circle(43.0))
            .fill(Color::from_rgba8(230, 60, 50, 150))
            .stroke(5.0, Color::from_rgb8(150, 16, 16))
    });
    let piece = standing.map(|(side, piece)| {
        pieces::draw(piece, side == Side::White)
            .key(Key::Piece(at.seen.origins[square as usize]))
            .movable()
            .glide(Duration::from_millis(220))
    });
    Object::new(Key::Square(square), format!("{square}, {contents}"), outline)
        .fill(if (square.file() as u8 + square.rank() as u8).is_multiple_of(2) { DARK } else { LIGHT })
        .children([trail, check, piece].into_iter().flatten())
}
