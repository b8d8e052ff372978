//! Everything that a scene can show, on one page. Press F2 to compare presenters.

mod exhibits;

use exhibits::{CELL, COLUMNS, exhibits};
use palpable::{Context, Event, Game, Launch, Rect, Selection, View};

const PAGE: Rect = Rect::new(0.0, 0.0, CELL * COLUMNS as f64, CELL * 4.0);

#[derive(Default)]
struct Gallery(Selection<String>);

impl Game for Gallery {
    type Key = String;
    type Message = ();

    fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
        self.0.apply(&event);
    }

    fn view(&self, view: &mut View<String>) {
        view.fit(PAGE, 0.0);
        view.memo("exhibits", (), |view| view.grid("Gallery", COLUMNS, |grid| grid.extend(exhibits())));
        view.select(&self.0);
    }
}

fn main() -> std::process::ExitCode {
    palpable::run(Launch::new("Gallery").size(PAGE.width(), PAGE.height()), Gallery::default())
}
