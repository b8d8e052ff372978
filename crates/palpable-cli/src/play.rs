//! `palpable play`.

use std::path::PathBuf;

use clap::Args;
use palpable::{Headless, Launch, Table};
use palpable_files::Output;
use palpable_native::Recorder;

use crate::board::BoardOptions;
use crate::failure::Failure;
use crate::presenter::offer;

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
    /// Let a piped script use your saves and settings, not its own in memory
    #[arg(long)]
    real_saves: bool,
    #[command(flatten)]
    options: BoardOptions,
}

impl Play {
    pub(crate) fn run(self) -> Result<(), Failure> {
        self.presenter.iter().try_for_each(|name| offer(name, &[]).map(drop))?;
        if let Some(path) = &self.record {
            Output::new(path, Recorder::KIND, &self.options.inputs(self.board.as_deref()))?;
        }
        let board = self.options.open_or_island(self.board.as_deref())?;
        let headless = (self.headless || self.json).then_some(Headless { json: self.json, real_time: false });
        let launch = Launch {
            presenter: self.presenter,
            headless,
            record: self.record,
            real_saves: self.real_saves,
            ..self.options.launch(self.board.as_deref(), &board)
        };
        Ok(palpable::start(launch, Table::new(board), &[])?)
    }
}
