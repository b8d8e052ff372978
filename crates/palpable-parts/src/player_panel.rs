//! What everyone may know of a player.

use palpable_runtime::View;
use palpable_scene::{Baseline, Key, Layout, Object, Rect, Role, Shape, Text};

use crate::Livery;
use crate::plate::{cells, clauses, fitted, plate};

/// A player's name and colours over a few short facts, with a heavy edge while they are to move.
///
/// ```
/// # use palpable_parts::{Livery, PlayerPanel};
/// # use palpable_runtime::View;
/// # use palpable_scene::Rect;
/// # fn view(view: &mut View<u8>) {
/// let first = PlayerPanel::new(0, "Player 1", Livery::of(0)).fact("3 points").to_move(true);
/// view.add(PlayerPanel::zone(view, Rect::new(0.0, 0.0, 140.0, 60.0), [first]));
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PlayerPanel<K> {
    key: K,
    name: String,
    livery: Livery,
    facts: Vec<String>,
    is_to_move: bool,
}

impl<K: Key> PlayerPanel<K> {
    /// One with no facts yet.
    pub fn new(key: K, name: impl Into<String>, livery: Livery) -> Self {
        Self { key, name: name.into(), livery, facts: Vec::new(), is_to_move: false }
    }

    /// Adds a line, such as "3 points".
    pub fn fact(mut self, fact: impl Into<String>) -> Self {
        self.facts.push(fact.into());
        self
    }

    /// Says whether it is this player's turn.
    pub fn to_move(self, is_to_move: bool) -> Self {
        Self { is_to_move, ..self }
    }

    /// Panels side by side, filling an area.
    pub fn zone(view: &View<K>, area: Rect, panels: impl IntoIterator<Item = Self>) -> Object<K> {
        let panels: Vec<Self> = panels.into_iter().collect();
        let lines = 1 + panels.iter().map(|panel| panel.facts.len()).max().unwrap_or_default();
        let cells = cells(view, area, panels.len());
        let objects = panels.into_iter().zip(cells).map(|(panel, cell)| panel.object(view, cell, lines));
        Object::zone(view.phrases().text("players"), Layout::List).children(objects)
    }

    /// One panel filling an area, with room for this many lines, for a game that seats its players round a table.
    pub fn object(self, view: &View<K>, area: Rect, lines: usize) -> Object<K> {
        let line = area.height() / (lines.max(1) as f64 + 0.5);
        let margin = 0.35 * line;
        let left = margin - area.width() / 2.0;
        let middle_of = |row: usize| line * (row as f64 + 0.75) - area.height() / 2.0;
        let text = |text: &str| Text::new(text, 0.78 * line).baseline(Baseline::Middle);
        let room = area.width() - 2.0 * margin;

        let badge = self.livery.piece(Shape::circle(0.4 * line)).at((left + 0.4 * line, middle_of(0)));
        let name =
            fitted(view, text(&self.name).bold(), room - 1.05 * line).at((left + 1.05 * line, middle_of(0)));
        let mut panel = plate(view, area.size()).child(badge).child(name);
        for (row, fact) in self.facts.iter().enumerate() {
            panel = panel.child(fitted(view, text(fact), room).at((left, middle_of(row + 1))));
        }
        let mut said = vec![self.name];
        if self.is_to_move {
            panel = panel.stroke(4.0, view.theme().accent);
            said.push(view.phrases().text("players.to-move"));
        }
        said.extend(self.facts);
        said.push(view.phrases().format(&self.livery.name()));
        panel.labelled(self.key, clauses(view, said)).role(Role::Readout).at(area.center())
    }
}
