//! A board on which any shape can be chosen, by any way of playing.

use palpable::svg::Board;
use palpable::{Context, Event, Game, View};

pub(crate) struct Chooser {
    pub(crate) board: Board,
    /// Is given the key of the shape that is chosen.
    pub(crate) on_choice: fn(String),
}

impl Game for Chooser {
    type Key = String;
    type Message = ();

    fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
        if let Event::Activate { key, .. } = event {
            (self.on_choice)(key);
        }
    }

    fn view(&self, view: &mut View<String>) {
        view.background(self.board.background());
        view.fit(self.board.bounds(), 0.0);
        view.bound_camera(self.board.bounds());
        view.memo("board", (), |view| view.add(self.board.to_object(|key| key)));
    }
}
