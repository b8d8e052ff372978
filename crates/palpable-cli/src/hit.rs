//! `palpable hit`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use palpable::Camera;
use palpable::scene::Frame;
use palpable_files::{decoded, printable};

use crate::board::{BoardOptions, scene};
use crate::failure::Failure;
use crate::points::Points;
use crate::presenter::{mount, natural_viewport, offer};

const REFERENCE: &str = "reference";
/// The most points that are answered together.
const BATCH: usize = 4096;

#[derive(Debug, Args)]
pub(crate) struct Hit {
    /// An SVG file
    board: PathBuf,
    /// Who answers: reference, vello-cpu, vello or egui. It never falls back to another
    #[arg(long, value_name = "P", default_value = REFERENCE)]
    presenter: String,
    #[command(flatten)]
    options: BoardOptions,
}

impl Hit {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let offer =
            (self.presenter != REFERENCE).then(|| offer(&self.presenter, &[REFERENCE])).transpose()?;
        let board = self.options.open(&self.board)?;
        let camera = Camera::new(natural_viewport(board.bounds().size(), 1.0));
        let scene = scene(board, &self.board)?;
        let mut presenter = offer.map(|offer| mount(&offer, camera.viewport())).transpose()?;

        let mut points = Points::new(decoded(std::io::stdin().lock()), "standard input");
        let mut batch = Vec::new();
        let mut out = BufWriter::new(std::io::stdout().lock());
        loop {
            let next = points.next().transpose();
            batch.extend(next.iter().flatten());
            let is_last = !matches!(next, Ok(Some(_)));
            // A program that waits for each answer before it sends more gets it at once.
            if is_last || batch.len() == BATCH || !points.input.buffer().trim_ascii_start().contains(&b'\n') {
                let keys: Vec<Option<&String>> = match &mut presenter {
                    None => batch.iter().map(|&point| scene.hit(point)).collect(),
                    Some(presenter) => {
                        let picks =
                            pollster::block_on(presenter.pick(&Frame::new(scene.tree(), camera), &batch));
                        let picks = picks.map_err(|cause| {
                            Failure::cannot(format_args!("{} failed: {cause}", self.presenter))
                        })?;
                        picks.into_iter().map(|id| scene.key(id?)).collect()
                    }
                };
                keys.into_iter()
                    .try_for_each(|key| writeln!(out, "{}", printable(key.map_or("-", String::as_str))))?;
                out.flush()?;
                batch.clear();
            }
            if is_last {
                return next.map(drop);
            }
        }
    }
}
