//! Answers about the board, which move neither focus nor the selection.

use palpable_scene::{Id, Layout, NodeRef, Point};

use crate::navigate::{Navigator, Rows};
use crate::{Command, Direction, Heading, Phrases};

/// The most labels that one answer reads out.
const MOST_READ: usize = 40;

pub(crate) struct Explorer<'a> {
    pub(crate) navigator: Navigator<'a>,
    pub(crate) phrases: &'a Phrases,
    /// Outlines this near, in scene units, share a border.
    pub(crate) gap: f64,
}

impl Explorer<'_> {
    /// The answer to a command that asks about `object`, which has now been asked `times` before in a row.
    pub(crate) fn answer(&self, object: NodeRef<'_>, command: Command, times: usize) -> String {
        let lines = |ways: &[(isize, isize)]| {
            let (zone, rows, at) = self.place(object)?;
            let read = |&by| self.list(rows.line(at, by).map(|at| zone[at]).collect(), "no-rows");
            Some(ways.iter().map(read).collect::<Vec<_>>().join(". "))
        };
        let no_rows = || self.phrases.text("no-rows");
        let is_a_map = matches!(object.zone().and_then(NodeRef::layout), Some(Layout::Graph | Layout::Free));
        let is_routed = self.navigator.highlights.routes.has(object.id());
        let along = |heading| self.list(self.navigator.like_in_line(object, heading), "no-rows");
        match command {
            Command::Details => self.detail(object, times),
            Command::ReadRow if is_routed => along(Heading::East),
            Command::ReadColumn if is_routed => along(Heading::South),
            Command::ReadDiagonals if is_routed => {
                [Heading::Southeast, Heading::Northeast].map(along).join(". ")
            }
            Command::ReadNeighbours if is_routed => self.neighbours_by_heading(object),
            Command::ReadRow if is_a_map => self.list(self.in_line_with(object, Direction::Right), "no-rows"),
            Command::ReadColumn if is_a_map => {
                self.list(self.in_line_with(object, Direction::Down), "no-rows")
            }
            Command::ReadRow => lines(&[(1, 0)])
                .or_else(|| Some(self.list(self.navigator.zones.around(object)?.objects.clone(), "no-rows")))
                .unwrap_or_default(),
            Command::ReadColumn => lines(&[(0, 1)]).unwrap_or_else(no_rows),
            Command::ReadDiagonals => lines(&[(1, 1), (1, -1)]).unwrap_or_else(no_rows),
            Command::ReadNeighbours => self.list(self.neighbours(object), "no-neighbours"),
            _ => self.whereabouts(object),
        }
    }

    fn neighbours_by_heading(&self, object: NodeRef<'_>) -> String {
        let mut entries = Vec::new();
        for other in self.neighbours(object).into_iter().filter_map(|id| self.navigator.tree.object(id)) {
            let heading = self.phrases.text(Heading::of(other.center() - object.center()).phrase());
            entries.push(self.phrases.fill("entry", [("name", &*heading), ("value", other.label())]));
        }
        if entries.is_empty() { self.phrases.text("no-neighbours") } else { entries.join("; ") }
    }

    /// The objects of its zone that a straight line through an object's middle crosses, in the order of `direction`.
    fn in_line_with(&self, object: NodeRef<'_>, direction: Direction) -> Vec<Id> {
        let middle = object.center();
        let mut crossed = Vec::new();
        for &id in self.navigator.zones.around(object).map_or(&[][..], |zone| &zone.objects) {
            let Some(bounds) = self.navigator.tree.node(id).and_then(NodeRef::main_bounds) else { continue };
            let other = bounds.center();
            let nearest = if direction == Direction::Right {
                Point::new(other.x, middle.y)
            } else {
                Point::new(middle.x, other.y)
            };
            if id == object.id() || bounds.contains(nearest) {
                crossed.push((other.to_vec2().dot(direction.vector()), id));
            }
        }
        crossed.sort_by(|a, b| a.0.total_cmp(&b.0));
        crossed.into_iter().map(|(_, id)| id).collect()
    }

    /// Some objects' labels, or the phrase `if_none`.
    pub(crate) fn list(&self, objects: Vec<Id>, if_none: &str) -> String {
        let mut labels: Vec<String> = objects
            .iter()
            .take(MOST_READ)
            .filter_map(|&id| Some(self.navigator.tree.node(id)?.label().into()))
            .collect();
        if objects.len() > MOST_READ {
            labels.push(self.phrases.fill("and-more", [("count", objects.len() - MOST_READ)]));
        }
        if labels.is_empty() { self.phrases.text(if_none) } else { labels.join("; ") }
    }

    /// What the game has linked an object to, else the places around it in its rows, else what it borders.
    pub(crate) fn neighbours(&self, object: NodeRef<'_>) -> Vec<Id> {
        let tree = self.navigator.tree;
        let mut links = self.navigator.links(object.id());
        if self.navigator.highlights.routes.has(object.id()) {
            links.sort_by_cached_key(|&id| {
                tree.node(id).map(|other| Heading::of(other.center() - object.center()) as u8)
            });
        }
        if !links.is_empty() {
            return links;
        }
        if let Some((zone, rows, at)) = self.place(object) {
            return rows.around(at).map(|at| zone[at]).collect();
        }
        let zone = self.navigator.zones.around(object);
        let mut bordering = tree.bordering(object.id(), self.gap);
        bordering.retain(|&id| zone.is_some_and(|zone| zone.position(id).is_some()));
        let bearing = |id: &Id| {
            tree.node(*id).map_or(0.0, |other| (object.center() - other.center()).turn_90().atan2())
        };
        bordering.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        bordering
    }

    /// The objects of the same kind, itself included. With no kind, those whose labels end alike.
    pub(crate) fn of_its_kind(&self, object: NodeRef<'_>) -> Vec<Id> {
        let objects = self.navigator.tree.objects();
        let alike = objects.filter(|other| kind_of(*other) == kind_of(object)).map(NodeRef::id);
        alike.filter(|&id| self.navigator.zones.admits(self.navigator.tree, id)).collect()
    }

    fn place(&self, object: NodeRef<'_>) -> Option<(&[Id], Rows, usize)> {
        let zone = self.navigator.zones.around(object)?;
        Some((&zone.objects, Rows::of(object, zone)?, zone.position(object.id())?))
    }

    /// The possible moves by name, if there are any.
    pub(crate) fn named_targets(&self) -> Option<String> {
        let targets = self.navigator.targets();
        let count = self.counted_targets()?;
        Some(
            self.phrases
                .fill("named-targets", [("count", &count), ("names", &self.list(targets, "no-targets"))]),
        )
    }

    /// How many possible moves there are, if there are any.
    pub(crate) fn counted_targets(&self) -> Option<String> {
        match self.navigator.targets().len() {
            0 => None,
            1 => Some(self.phrases.text("one-target")),
            count => Some(self.phrases.fill("targets", [("count", count)])),
        }
    }

    /// An object's row and column, or else its place in its zone's order.
    pub(crate) fn position(&self, object: NodeRef<'_>) -> Option<String> {
        if let Some((_, rows, at)) = self.place(object) {
            let [row, column] = [(0, -1), (-1, 0)].map(|back| rows.ray(at, back).count());
            let blanks = [
                ("row", row),
                ("rows", rows.count.div_ceil(rows.columns)),
                ("column", column),
                ("columns", rows.columns),
            ];
            return Some(self.phrases.fill("in-rows", blanks));
        }
        if self.navigator.highlights.routes.has(object.id()) {
            let row = self.navigator.like_in_line(object, Heading::East);
            let place = row.iter().position(|&id| id == object.id())? + 1;
            return Some(self.phrases.fill("in-row", [("place", place), ("count", row.len())]));
        }
        let zone = self.navigator.zones.around(object)?;
        Some(
            self.phrases
                .fill("in-list", [("place", zone.position(object.id())? + 1), ("count", zone.objects.len())]),
        )
    }

    fn whereabouts(&self, object: NodeRef<'_>) -> String {
        let zone = object.zone().map(|zone| zone.label().into());
        let shape = object.zone().map(|zone| zone.semantics().outline.clone());
        let parts = [Some(object.label().into()), zone, self.position(object), shape];
        parts.into_iter().flatten().filter(|part: &String| !part.is_empty()).collect::<Vec<_>>().join(". ")
    }

    fn detail(&self, object: NodeRef<'_>, times: usize) -> String {
        let lines: Vec<&str> = object.description().lines().filter(|line| !line.trim().is_empty()).collect();
        let end = if lines.is_empty() { "no-details" } else { "no-more" };
        lines.get(times % (lines.len() + 1)).map_or_else(|| self.phrases.text(end), |line| (*line).into())
    }
}

/// The kind that an object was given, or else its label after the first comma, or else its whole label.
pub(crate) fn kind_of(object: NodeRef<'_>) -> &str {
    let semantics = object.semantics();
    if !semantics.kind.is_empty() && !semantics.concealed {
        return &semantics.kind;
    }
    object.label().split_once(',').map_or(object.label(), |(_, rest)| rest)
}
