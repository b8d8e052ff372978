//! `palpable objects`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use palpable_files::{Output, OutputKind, printable};

use crate::board::{BoardOptions, scene, suggestions};
use crate::failure::Failure;

/// A table that is there already may hold someone's work, so none is replaced.
const LABELS_TABLE: OutputKind = OutputKind { name: "empty", recognises: |_| false };

#[derive(Debug, Args)]
pub(crate) struct Objects {
    /// An SVG file
    board: PathBuf,
    /// List likely selectors instead, the likeliest first: selector, tab, count, tab, sample labels
    #[arg(long)]
    suggest: bool,
    /// Write the objects to a new labels table instead, to edit and then give to --labels
    #[arg(long, value_name = "FILE.csv", conflicts_with = "suggest")]
    write_labels: Option<PathBuf>,
    #[command(flatten)]
    options: BoardOptions,
}

impl Objects {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut out = BufWriter::new(std::io::stdout().lock());
        if self.suggest {
            let suggestions = suggestions(&self.board)?;
            if suggestions.is_empty() {
                return Err(Failure::in_file(
                    &self.board,
                    "has no two shapes alike, so no selector can be suggested",
                ));
            }
            for found in suggestions {
                writeln!(
                    out,
                    "{}\t{}\t{}",
                    printable(&found.selector),
                    found.count,
                    printable(&found.labels.join("; "))
                )?;
            }
        } else if let Some(path) = &self.write_labels {
            let output = Output::new(path, LABELS_TABLE, &self.options.inputs(Some(&self.board)))?;
            output.write(self.options.open(&self.board)?.to_labels_table().as_bytes())?;
        } else {
            let board = self.options.open(&self.board)?;
            let objects = board.objects().to_vec();
            scene(board, &self.board)?;
            for object in objects {
                writeln!(out, "{}\t{}", printable(&object.key), printable(&object.label))?;
            }
        }
        Ok(out.flush()?)
    }
}
