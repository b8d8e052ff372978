//! `palpable play`.

use std::path::{Path, PathBuf};

use clap::Args;
use palpable::headless::printable;
use palpable::kurbo::Insets;
use palpable::svg::Board;
use palpable::{
    Align, Baseline, Color, Context, Event, Game, Headless, Launch, Object, Rect, Selection, Size, Start,
    Text, View,
};

use crate::board::{BoardOptions, advice, scene, suggestions};
use crate::failure::Failure;
use crate::presenter::{natural_viewport, offer};

const ISLAND: &[u8] = include_bytes!("../assets/island.svg");
/// The largest that a board first shows in a window, in logical pixels.
const WINDOW: Size = Size::new(1120.0, 760.0);
const BAR: f64 = 40.0;
/// Looking for a better choice of objects is not worth the wait past this many.
const SECOND_GUESS_UP_TO: usize = 5000;

#[derive(Debug, Args)]
pub(crate) struct Play {
    /// An SVG file [default: the built-in island]
    board: Option<PathBuf>,
    /// The presenter to start on: vello-cpu, vello or egui [default: vello with a GPU, else vello-cpu]
    #[arg(long, value_name = "P")]
    presenter: Option<String>,
    /// Play by lines of text, without a window; type help for the commands
    #[arg(long)]
    headless: bool,
    /// Headless, and answer each line with one line of JSON
    #[arg(long)]
    json: bool,
    /// Write the run as a script, to replay with --headless < FILE
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: BoardOptions,
}

/// A board on which activating selects and Escape clears.
struct Table {
    board: Board,
    selection: Selection<String>,
    /// The label of what the player last pointed at or moved to.
    attended: Option<String>,
    has_status_bar: bool,
}

impl Play {
    pub(crate) fn run(self) -> Result<(), Failure> {
        self.presenter.iter().try_for_each(|name| offer(name, &[]).map(drop))?;
        let path = self.board.as_deref().unwrap_or(Path::new("the built-in island"));
        let board = match self.board {
            Some(_) => self.options.open(path)?,
            None => self.options.import()?.read(ISLAND).map_err(|error| Failure::in_file(path, error))?,
        };
        scene(board.clone(), path)?;
        if self.board.is_some()
            && self.options.objects.is_none()
            && board.objects().len() <= SECOND_GUESS_UP_TO
        {
            for better in suggestions(path)?.iter().take(1).filter(|best| best.beats_default) {
                eprintln!(
                    "palpable: these may not be the objects you want; try {}",
                    printable(&advice(better))
                );
            }
        }
        let headless = (self.headless || self.json).then_some(Headless { json: self.json, real_time: false });
        let launch = Launch {
            presenters: palpable::presenters(),
            presenter: self.presenter,
            headless,
            record: self.record,
            ..Launch::new(board.title())
        };
        Ok(palpable::start(
            launch,
            Table { board, selection: Selection::default(), attended: None, has_status_bar: false },
            &[],
        )?)
    }
}

impl Game for Table {
    type Key = String;
    type Message = ();

    fn launch(&mut self, _: &[String], launch: &mut Launch) -> Start {
        let size = self.board.bounds().size();
        self.has_status_bar = launch.headless.is_none();
        if self.has_status_bar {
            let shown = size * (WINDOW.width / size.width).min(WINDOW.height / size.height);
            launch.size = Size::new(shown.width.max(640.0), shown.height.max(240.0) + BAR).round();
        } else {
            launch.size = Size::new(size.width.max(1.0), size.height.max(1.0));
            launch.scale_factor = natural_viewport(launch.size, 1.0).scale_factor;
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
    fn label(&self, key: &str) -> Option<String> {
        self.board.object(key).map(|object| object.label.clone())
    }

    /// Silent, since a screen reader has all of this already.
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
        let keys = Text::new(format!("F1 keys  ·  F2 {}", view.presenter()), 14.0)
            .align(Align::Right)
            .baseline(Baseline::Middle);
        let has_room = view.measure(&status).width() + view.measure(&keys).width() + 48.0 < width;
        let bar = Object::decoration(Rect::new(0.0, -BAR / 2.0, width, BAR / 2.0))
            .fill(Color::from_rgb8(16, 28, 42))
            .blocking();
        view.add(
            bar.at((0.0, height - BAR / 2.0)).children([
                Object::part(status).fill(Color::WHITE).at((16.0, 0.0)),
                Object::part(keys)
                    .fill(Color::from_rgb8(176, 198, 218))
                    .at((width - 16.0, 0.0))
                    .visible(has_room),
            ]),
        );
    }
}
