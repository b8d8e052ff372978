//! The game as text, and all that has been announced.

use palpable_controls::{Block, Ui};
use palpable_interact::{Contents, Summary};
use palpable_runtime::View;

use crate::panels::Key;

/// The most lines of one zone that are shown.
const MOST_LINES: usize = 100;

pub(crate) fn summary(summary: &Summary, view: &View<Key>, ui: &Ui) -> Block<Key> {
    let phrases = view.phrases();
    let mut blocks = Vec::new();
    let mut section = |title: &str, lines: &[String]| {
        if lines.is_empty() {
            return;
        }
        blocks.push(ui.heading(title));
        blocks.extend(lines.iter().take(MOST_LINES).map(|line| ui.text(line)));
        if lines.len() > MOST_LINES {
            blocks.push(ui.note(&phrases.fill("and-more", [("count", lines.len() - MOST_LINES)])));
        }
    };
    section(&phrases.text("summary.status"), &summary.status);
    section(&phrases.text("summary.kinds"), &summary.kinds);
    for zone in &summary.zones {
        let mut lines = match &zone.contents {
            Contents::List(lines) => lines.clone(),
            Contents::Table { rows, .. } => rows.iter().map(|(_, cells)| cells.join("; ")).collect(),
        };
        lines.extend(zone.rest.clone());
        section(&zone.label, &lines);
    }
    page(&phrases.text("summary.lines"), blocks, view, ui)
}

/// The latest comes first.
pub(crate) fn log(lines: &[String], view: &View<Key>, ui: &Ui) -> Block<Key> {
    let blocks = lines.iter().rev().map(|line| ui.text(line)).collect();
    page(&view.phrases().text("summary.news"), blocks, view, ui)
}

fn page(label: &str, mut blocks: Vec<Block<Key>>, view: &View<Key>, ui: &Ui) -> Block<Key> {
    if blocks.is_empty() {
        blocks.push(ui.note(&view.phrases().text("summary.empty")));
    }
    ui.list(label, f64::INFINITY, blocks).width(28.0 * ui.em())
}
