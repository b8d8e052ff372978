//! All that is drawn over the game's own picture.

use palpable_scene::{Color, Layer, Mark, Rect, Tree};

use super::Interaction;
use crate::field::stretch;
use crate::marks::Emphasis;
use crate::plate::Plate;
use crate::scan::Choice;

/// The most objects of a scanned group that are ringed.
const MOST_RINGED: usize = 400;

impl Interaction {
    /// Rings, the caret, the tooltip and the caption, bottom first.
    pub fn marks(&mut self, tree: &Tree) -> Vec<Mark> {
        let scanned =
            if let Some(Choice::Group { objects, .. }) = self.scan.current() { &objects[..] } else { &[] };
        let emphases = [
            (self.hover.as_slice(), Emphasis::Hover),
            (&self.highlights.targets, Emphasis::Target),
            (self.highlights.selected.as_deref().unwrap_or_default(), Emphasis::Selected),
            (&scanned[..scanned.len().min(MOST_RINGED)], Emphasis::Focus),
            (
                self.focus
                    .as_ref()
                    .filter(|_| scanned.is_empty())
                    .map(|focus| std::slice::from_ref(&focus.id))
                    .unwrap_or_default(),
                Emphasis::Focus,
            ),
        ];
        let wanted =
            emphases.into_iter().flat_map(|(ids, emphasis)| ids.iter().map(move |&id| (id, emphasis)));
        // Marks on the screen layer go over all of it, and so would show through a dialog.
        let showing = wanted.filter(|&(id, _)| {
            tree.node(id).is_some_and(|node| node.layer() == Layer::Board) || self.zones.admits(tree, id)
        });
        let mut marks = self.marker.marks(tree, self.controller.camera, self.settings.high_contrast, showing);
        marks.extend(self.caret_marks(tree));
        marks.extend(self.marker.plates(tree.fonts(), self.plates(tree)));
        marks
    }

    /// Where the caret of the focused text field is in the window, for an input method.
    pub fn caret(&self, tree: &Tree) -> Option<Rect> {
        let field = self.field.as_ref()?;
        let node = tree.node(field.id)?;
        let at = field.editor.caret();
        Some(self.camera().layer_to_window(node.layer()).transform_rect_bbox(stretch(node, at, at)))
    }

    fn caret_marks(&self, tree: &Tree) -> Vec<Mark> {
        let Some(((field, node), caret)) =
            self.field.as_ref().and_then(|field| Some((field, tree.node(field.id)?))).zip(self.caret(tree))
        else {
            return Vec::new();
        };
        let to_window = |area| self.camera().layer_to_window(node.layer()).transform_rect_bbox(area);
        let within = node.bounds().map(to_window).unwrap_or_default();
        let selected = field.editor.highlights().into_iter().map(|span| {
            (to_window(stretch(node, span.start, span.end)), Color::from_rgba8(70, 150, 255, 110))
        });
        let caret = [(caret.inflate(2.0, 0.0), Color::BLACK), (caret.inflate(1.0, 0.0), Color::WHITE)];
        selected
            .chain(caret)
            .map(|(area, color)| Mark { layer: node.layer(), region: area.intersect(within).into(), color })
            .collect()
    }

    fn plates(&self, tree: &Tree) -> Vec<Plate> {
        let camera = self.camera();
        let plate = |text: String, beside| Plate {
            text,
            beside,
            viewport: camera.viewport(),
            scale: self.settings.text_scale,
        };
        let explained = self
            .explained
            .filter(|&id| [self.hover, self.focus()].contains(&Some(id)))
            .and_then(|id| tree.object(id));
        let tooltip = explained.filter(|node| !node.description().is_empty()).and_then(|node| {
            let about = camera.layer_to_window(node.layer()).transform_rect_bbox(node.main_bounds()?);
            about
                .overlaps(camera.viewport().size.to_rect())
                .then(|| plate(node.description().into(), Some(about)))
        });
        let caption = self
            .scan
            .current()
            .and_then(|choice| choice.name(tree, &self.phrases))
            .or_else(|| self.caption.clone());
        let passing = caption.iter().flat_map(|text| text.lines());
        let passing = passing.filter(|line| !self.notices.iter().any(|notice| notice == line));
        let lines: Vec<&str> = self.notices.iter().map(String::as_str).chain(passing).collect();
        let banner = (!lines.is_empty()).then(|| plate(lines.join("\n"), None));
        tooltip.into_iter().chain(banner).collect()
    }
}
