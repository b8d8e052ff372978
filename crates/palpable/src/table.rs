//! The plainest game that can be made of a board.

use palpable_runtime::{Context, Event, Game, Launch, Selection, Start, View};
use palpable_scene::kurbo::Insets;
use palpable_scene::{Align, Baseline, MAX_IMAGE_SIDE, Object, Rect, Size, Text};
use palpable_svg::Board;

/// The largest that a board first shows in a window, in logical pixels.
const WINDOW: Size = Size::new(1120.0, 760.0);
const BAR: f64 = 40.0;

/// A board on which activating selects and Escape clears. `palpable play` plays this.
#[derive(Debug)]
pub struct Table {
    board: Board,
    selection: Selection<String>,
    /// The label of what the player last pointed at or moved to.
    attended: Option<String>,
    has_status_bar: bool,
    has_menu_button: bool,
}

impl Game for Table {
    type Key = String;
    type Message = ();

    fn launch(&mut self, _: &[String], launch: &mut Launch) -> Start {
        let size = self.board.bounds().size();
        self.has_status_bar = launch.headless.is_none();
        // A script's coordinates are the board's own, so nothing may lie on it or move it.
        launch.menu_button &= self.has_status_bar;
        self.has_menu_button = launch.menu_button;
        if self.has_status_bar {
            let shown = size * (WINDOW.width / size.width).min(WINDOW.height / size.height);
            launch.size = Size::new(shown.width.max(640.0), shown.height.max(240.0) + BAR).round();
        } else {
            launch.size = Size::new(size.width.max(1.0), size.height.max(1.0));
            launch.scale_factor = (f64::from(MAX_IMAGE_SIDE) / launch.size.max_side()).min(1.0);
        }
        Start::Play
    }

    fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
        self.selection.apply(&event);
        match event {
            Event::Focus(key) | Event::Hover(Some(key)) => self.attended = self.label(&key),
            Event::Hover(None) => self.attended = None,
            _ => {}
        }
    }

    fn view(&self, view: &mut View<String>) {
        view.background(self.board.background());
        view.fit(self.board.bounds(), 0.0);
        view.bound_camera(self.board.bounds());
        view.memo("board", (), |view| {
            view.add(self.board.to_object(|key| key));
            view.links(self.board.objects().iter().flat_map(|object| {
                object.neighbours.iter().map(|other| (object.key.clone(), other.clone()))
            }));
        });
        view.select(&self.selection);
        if self.has_status_bar {
            view.screen(|view| self.status_bar(view));
        }
    }
}

impl Table {
    /// With nothing selected.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            selection: Selection::default(),
            attended: None,
            has_status_bar: false,
            has_menu_button: true,
        }
    }

    fn label(&self, key: &str) -> Option<String> {
        self.board.object(key).map(|object| object.label.clone())
    }

    /// Its text is silent, since a screen reader has all of this already.
    fn status_bar(&self, view: &mut View<String>) {
        let Size { width, height } = view.viewport().size;
        view.fit(self.board.bounds(), Insets::new(0.0, 0.0, 0.0, BAR));
        let selected = self.selection.get().and_then(|key| self.label(key));
        let attended = self.attended.clone().filter(|label| Some(label) != selected.as_ref());
        let status = match (selected, attended) {
            (Some(selected), Some(attended)) => format!("{selected} selected  ·  {attended}"),
            (Some(selected), None) => format!("{selected} selected"),
            (None, attended) => attended.unwrap_or_else(|| "Click, or use the arrows and Enter".into()),
        };
        let status = Text::new(status, 16.0).bold().baseline(Baseline::Middle);
        let theme = view.theme().clone();
        let presenter = Text::new(view.presenter(), 14.0).align(Align::Right).baseline(Baseline::Middle);
        let has_room = view.measure(&status).width() + view.measure(&presenter).width() + 48.0 + BAR < width;
        let bar =
            Object::decoration(Rect::new(0.0, -BAR / 2.0, width, BAR / 2.0)).fill(theme.surface).blocking();
        view.add(bar.at((0.0, height - BAR / 2.0)).children([
            Object::part(status).fill(theme.text).at((16.0, 0.0)),
            Object::part(presenter).fill(theme.muted).at((width - BAR - 12.0, 0.0)).visible(has_room),
        ]));
        if self.has_menu_button {
            view.add(view.ui().floating_menu_button(BAR - 6.0).at((width - BAR, height - BAR + 3.0)));
        }
    }
}
