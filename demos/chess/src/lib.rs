//! Chess for two, or against the computer with `--computer`.

mod board;
mod opponent;
mod pieces;
mod record;

use cozy_chess::{Color, Move, Piece, Square};
use palpable::{Action, Codec, Context, Event, Game, Icon, Launch, Placing, Rules, Start, View};
use serde::{Deserialize, Serialize};

pub use self::record::{Played, Record};
use self::record::{piece_name, side_name};

/// What a player can point at, and the pieces that glide between squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named for what it shows")]
pub enum Key {
    Square(Square),
    /// The piece that began the game on this square.
    Piece(Square),
    Promote(Piece),
    Typed,
    Computer,
    /// A line of the move list.
    Line(usize),
}

/// What the game's actions and its opponent send it.
#[derive(Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is named for what it asks")]
pub enum Message {
    Undo,
    Turn,
    New,
    Type,
    Status,
    /// The opponent's move, for the position with this hash.
    Reply(u64, String),
}

/// The whole state.
#[derive(Debug, Default)]
pub struct Chess {
    /// The moves so far.
    pub record: Record,
    placing: Placing<Key>,
    /// A pawn's move that waits for the choice of a piece.
    promoting: Option<Move>,
    typed: String,
    turned: bool,
    /// The side that the computer plays, if it does.
    computer: Option<Color>,
    /// The game that New put aside, for Undo to bring back.
    abandoned: Option<Record>,
}

/// The window that it is played in.
pub fn launch() -> Launch {
    let launch = Launch::new("Chess").size(1020.0, 720.0);
    Launch { layout: 1, ..launch.flag("computer", "have the computer play Black") }
}

impl Rules<Key> for Chess {
    fn targets(&self, from: &Key) -> Result<Vec<Key>, String> {
        let (&Key::Square(from), board) = (from, self.record.board()) else { return Ok(Vec::new()) };
        self.may_move()?;
        match board.color_on(from) {
            None => Err(format!("{from} is empty")),
            Some(side) if side != board.side_to_move() => Err(format!("{} is to move", side_name(!side))),
            Some(_) => Ok(self.record.destinations(from).into_iter().map(Key::Square).collect()),
        }
    }

    fn why_not(&self, from: &Key, to: &Key) -> Option<String> {
        let (&Key::Square(from), &Key::Square(to), board) = (from, to, self.record.board()) else {
            return None;
        };
        let check = if board.checkers().is_empty() { "" } else { "You are in check. " };
        (board.color_on(to) != board.color_on(from))
            .then_some(format!("{check}The {} cannot go to {to}", piece_name(board.piece_on(from)?)))
    }
}

impl Chess {
    fn may_move(&self) -> Result<(), String> {
        self.record.ending().map_or(Ok(()), Err)?;
        if self.computer == Some(self.record.board().side_to_move()) {
            Err("The computer is thinking".into())
        } else {
            Ok(())
        }
    }

    fn play(&mut self, chosen: Move, context: &mut Context<Self>) {
        context.announce(self.record.play(chosen));
        context.reveal(Key::Line((self.record.moves().len() - 1) / 2));
        self.abandoned = None;
        self.carry_on(context);
    }

    /// Drops what was half done, and lets the computer think if it is to move.
    fn carry_on(&mut self, context: &mut Context<Self>) {
        self.placing.release();
        self.promoting = None;
        let board = self.record.board().clone();
        if self.computer == Some(board.side_to_move()) && self.record.ending().is_none() {
            context.spawn(move || Message::Reply(board.hash(), opponent::choose(&board).to_string()));
        }
    }

    fn undo(&mut self, context: &mut Context<Self>) {
        if let Some(record) = self.abandoned.take() {
            self.record = record;
            context.announce(format!("The last game is back. {}", self.record.status()));
        } else {
            self.record.undo();
            if self.computer == Some(self.record.board().side_to_move()) {
                self.record.undo();
            }
            context.announce(format!("Taken back. {}", self.record.status()));
        }
        self.carry_on(context);
    }

    fn play_typed(&mut self, context: &mut Context<Self>) {
        match self.may_move().and_then(|()| self.record.read(&self.typed)) {
            Ok(chosen) => {
                self.typed.clear();
                self.begin(chosen, context);
            }
            Err(reason) => context.refuse(reason),
        }
    }

    fn begin(&mut self, chosen: Move, context: &mut Context<Self>) {
        if self.record.board().is_legal(chosen) {
            self.play(chosen, context)
        } else {
            self.promoting = Some(chosen)
        }
    }

    fn place(&mut self, event: &Event<Self>, context: &mut Context<Self>) {
        let mut placing = std::mem::take(&mut self.placing);
        let placed = placing.apply(event, self, context);
        self.placing = placing;
        if let Some((Key::Square(from), Key::Square(to))) = placed {
            self.begin(self.record.between(from, to), context);
        }
    }
}

impl Game for Chess {
    type Key = Key;
    type Message = Message;

    fn launch(&mut self, arguments: &[String], _: &mut Launch) -> Start {
        match arguments {
            [] => {}
            [only] if only == "--computer" => self.computer = Some(Color::Black),
            [unknown, ..] => {
                return Start::Refuse(format!("unknown argument {unknown:?}; try --computer or --help"));
            }
        }
        Start::Play
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match event {
            Event::Activate { key: Key::Promote(piece), .. } => {
                if let Some(pawn) = self.promoting {
                    self.play(Move { promotion: Some(piece), ..pawn }, context);
                }
            }
            Event::Cancel { .. } if self.promoting.is_some() => self.promoting = None,
            Event::Edit { text, .. } => self.typed = text,
            Event::Activate { key: Key::Typed, .. } => self.play_typed(context),
            Event::Message(Message::Undo) => self.undo(context),
            Event::Message(Message::Turn) => {
                self.turned ^= true;
                context.announce(if self.turned {
                    "Black is at the bottom"
                } else {
                    "White is at the bottom"
                });
            }
            Event::Activate { key: Key::Computer, .. } => {
                self.computer =
                    self.computer.xor(Some(if self.turned { Color::White } else { Color::Black }));
                self.carry_on(context);
            }
            Event::Message(Message::New) => {
                let old = std::mem::take(&mut self.record);
                self.abandoned = Some(old).filter(|old| !old.moves().is_empty()).or(self.abandoned.take());
                context.announce("New game. White to move");
                self.carry_on(context);
            }
            Event::Message(Message::Type) => context.focus(Key::Typed),
            Event::Message(Message::Status) => context.announce(self.record.status()),
            Event::Message(Message::Reply(position, reply)) => {
                let is_awaited = position == self.record.board().hash()
                    && self.computer == Some(self.record.board().side_to_move());
                if is_awaited && let Ok(reply) = reply.parse() {
                    self.play(reply, context);
                }
            }
            _ => self.place(&event, context),
        }
    }

    fn view(&self, view: &mut View<Key>) {
        board::show(view, &self.record, self.turned);
        view.placing(&self.placing);
        view.board_with_panel(board::FRAME, &self.record.status(), |ui| {
            let lines = self.record.moves().chunks(2).enumerate().map(|(at, pair)| {
                let both = |text: fn(&Played) -> &str, between| {
                    pair.iter().map(text).collect::<Vec<_>>().join(between)
                };
                let heard = format!("Move {}, {}", at + 1, both(|played| &played.spoken, " "));
                ui.readout(Key::Line(at), &format!("{}.  {}", at + 1, both(|played| &played.written, "   ")))
                    .map(|line| line.label(heard))
            });
            let side = self.computer.unwrap_or(if self.turned { Color::White } else { Color::Black });
            ui.column([
                ui.row(
                    ["undo", if self.record.ending().is_some() { "new" } else { "turn" }]
                        .map(|id| ui.action(id).grow()),
                ),
                ui.field(Key::Typed, "Type a move", &self.typed),
                ui.toggle(
                    Key::Computer,
                    &format!("Computer plays {}", side_name(side)),
                    self.computer.is_some(),
                ),
                ui.list("Moves", f64::INFINITY, lines),
            ])
        });
        view.lock_camera();
        if self.promoting.is_some() {
            let choices = [
                (Piece::Queen, "Queen"),
                (Piece::Rook, "Rook"),
                (Piece::Bishop, "Bishop"),
                (Piece::Knight, "Knight"),
            ];
            view.dialog("Promote the pawn to", |ui| {
                ui.grid(2, choices.map(|(piece, name)| ui.button(Key::Promote(piece), name)))
            });
        }
    }

    fn actions(&self) -> Vec<Action<Message>> {
        let has_no_past = self.record.moves().is_empty() && self.abandoned.is_none();
        let undo = Action::new(Message::Undo, "Undo").key("U").icon(Icon::UNDO);
        vec![
            undo.unless(has_no_past.then_some("There is no move to take back")),
            Action::new(Message::Turn, "Turn board").id("turn").key("F").icon(Icon::FLIP),
            Action::new(Message::New, "New game").id("new").icon(Icon::RESTART),
            Action::new(Message::Type, "Type a move").key("M"),
            Action::new(Message::Status, "Whose move it is").key("S").in_dialogs(),
        ]
    }

    fn codec() -> Option<Codec<Message>> {
        Some(Codec::json())
    }
}
