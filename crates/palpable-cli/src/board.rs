//! The options of every command that takes a board, and loading by them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use palpable::svg::{Board, Hits, Import, Labels, Suggestion, read_file};
use palpable::{Launch, Scene};

use crate::failure::Failure;

const ISLAND: &[u8] = include_bytes!("../assets/island.svg");

#[derive(Debug, Args)]
pub(crate) struct BoardOptions {
    /// A CSS selector for the objects [default: the shapes that a person would take for its places]
    #[arg(long, value_name = "SELECTOR")]
    pub(crate) objects: Option<String>,
    /// A table of key, label and optionally description and neighbours
    #[arg(long, value_name = "FILE.csv")]
    pub(crate) labels: Option<PathBuf>,
    /// Where the labels are: text for the words that are drawn, title, or an attribute's name [default: the likeliest]
    #[arg(long, value_name = "SOURCE")]
    label_from: Option<String>,
    /// What takes the pointer [default: play]
    #[arg(long, value_name = "RULES")]
    hits: Option<HitRules>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum HitRules {
    /// Only objects, inside their outlines even when unfilled or hidden
    Play,
    /// What SVG's pointer-events says, with other artwork blocking
    Browser,
}

impl BoardOptions {
    pub(crate) fn import(&self) -> Result<Import, Failure> {
        let labels = self
            .labels
            .as_ref()
            .map(|path| Labels::open(path).map_err(|error| Failure::in_file(path, error)));
        let hits = self.hits.map(|rules| match rules {
            HitRules::Play => Hits::Play,
            HitRules::Browser => Hits::Browser,
        });
        Ok(Import {
            objects: self.objects.clone(),
            labels: labels.transpose()?,
            label_from: self.label_from.clone(),
            hits,
            folder: None,
        })
    }

    /// The files that are named for reading, by what a message calls them.
    pub(crate) fn inputs(&self, file: Option<&Path>) -> BTreeMap<String, PathBuf> {
        let mut inputs = BTreeMap::new();
        if let Some(file) = file {
            inputs.insert("the board".into(), file.into());
        }
        if let Some(labels) = &self.labels {
            inputs.insert("the labels table".into(), labels.clone());
        }
        inputs
    }

    /// A launch that says which board this is and how it was read, for a recording to keep.
    pub(crate) fn launch(&self, file: Option<&Path>, board: &Board) -> Launch {
        let mut arguments = Vec::new();
        if let Some(selector) = &self.objects {
            arguments.extend(["--objects".into(), selector.clone()]);
        }
        if let Some(source) = &self.label_from {
            arguments.extend(["--label-from".into(), source.clone()]);
        }
        if let Some(rules) = self.hits.and_then(|rules| rules.to_possible_value()) {
            arguments.extend(["--hits".into(), rules.get_name().into()]);
        }
        let mut inputs = self.inputs(file);
        inputs.extend(linked_images(board));
        Launch {
            presenters: palpable::presenters(),
            arguments: Some(arguments),
            inputs,
            ..Launch::new(board.title())
        }
    }

    /// Loads a board that has objects.
    pub(crate) fn open(&self, path: &Path) -> Result<Board, Failure> {
        let board = self.open_picture(path)?;
        if board.objects().is_empty() { Err(self.no_objects(path)) } else { Ok(board) }
    }

    /// Loads a board that can be played, or with no file the built-in one.
    pub(crate) fn open_or_island(&self, file: Option<&Path>) -> Result<Board, Failure> {
        let path = file.unwrap_or(Path::new("the built-in island"));
        let board = match file {
            Some(path) => self.open(path)?,
            None => self.import()?.read(ISLAND).map_err(|error| Failure::in_file(path, error))?,
        };
        scene(board.clone(), path).map(|_| board)
    }

    /// Loads a board that may have no objects unless some were asked for.
    pub(crate) fn open_picture(&self, path: &Path) -> Result<Board, Failure> {
        let board = self.import()?.open(path).map_err(|error| Failure::in_file(path, error))?;
        if board.objects().is_empty() && self.objects.is_some() {
            return Err(self.no_objects(path));
        }
        Ok(board)
    }

    fn no_objects(&self, path: &Path) -> Failure {
        let cause = self.objects.as_ref().map_or_else(
            || "nothing in it has a name, and no two shapes are alike".into(),
            |selector| format!("nothing drawn matches {selector:?}"),
        );
        let best = suggestions(path).ok().and_then(|suggestions| suggestions.into_iter().next());
        let remedy = best.map_or_else(
            || "give its shapes a <title>, or see which are drawn with --objects '*'".into(),
            |best| format!("try {}", advice(&best)),
        );
        Failure::in_file(path, format_args!("has no objects: {cause}; {remedy}"))
    }
}

/// The inputs that are known only once a board is loaded.
pub(crate) fn linked_images(board: &Board) -> BTreeMap<String, PathBuf> {
    let numbered = board.linked_images().iter().zip(1..);
    numbered.map(|(path, number)| (format!("the board's image {number}"), path.clone())).collect()
}

pub(crate) fn suggestions(path: &Path) -> Result<Vec<Suggestion>, Failure> {
    read_file(path)
        .and_then(|bytes| Import::default().suggest(&bytes))
        .map_err(|error| Failure::in_file(path, error))
}

fn advice(suggestion: &Suggestion) -> String {
    format!(
        "--objects \"{}\" ({} objects), or see palpable objects --suggest",
        suggestion.selector, suggestion.count
    )
}

pub(crate) fn scene(board: Board, path: &Path) -> Result<Scene<String>, Failure> {
    board.into_scene().map_err(|error| Failure::in_file(path, error))
}
