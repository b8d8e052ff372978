//! All that is drawn over the game's own picture.

use palpable_scene::{Color, Id, Layer, Mark, Rect, Tree};

use super::Interaction;
use crate::Replaces;
use crate::field::stretch;
use crate::marks::Emphasis;
use crate::plate::Plate;
use crate::scan::Choice;

/// The most objects of a scanned group that are ringed.
const MOST_RINGED: usize = 400;

impl Interaction {
    /// Scroll bars, rings, the caret, the tooltip and the caption, bottom first.
    pub fn marks(&mut self, tree: &Tree) -> Vec<Mark> {
        let scanned =
            if let Some(Choice::Group { objects, .. }) = self.scan.current() { &objects[..] } else { &[] };
        let is_hidden = self.is_focus_hidden && !self.settings.high_contrast;
        let focus = self.focus().filter(|_| scanned.is_empty() && (!is_hidden || self.field.is_some()));
        let emphases = [
            (self.hover.as_slice(), Emphasis::Hover),
            (&self.highlights.targets, Emphasis::Target),
            (self.highlights.selected.as_deref().unwrap_or_default(), Emphasis::Selected),
            (&scanned[..scanned.len().min(MOST_RINGED)], Emphasis::Focus),
            (focus.as_slice(), Emphasis::Focus),
        ];
        let wanted =
            emphases.into_iter().flat_map(|(ids, emphasis)| ids.iter().map(move |&id| (id, emphasis)));
        // Marks on the screen layer go over all of it, and so would show through a dialog.
        let showing = wanted.filter(|&(id, _)| {
            tree.node(id).is_some_and(|node| node.layer() == Layer::Board) || self.zones.admits(tree, id)
        });
        let showing: Vec<_> = showing.filter(|&(id, emphasis)| !self.is_replaced(id, emphasis)).collect();
        let mut marks =
            self.marker.marks(tree, self.controller.camera, self.settings.high_contrast, showing.into_iter());
        marks.splice(..0, self.scroll_bars(tree));
        marks.extend(self.caret_marks(tree));
        marks.extend(self.marker.plates(tree.fonts(), self.plates(tree)));
        marks
    }

    /// Whether the game draws its own mark in place of this one. In high contrast, both are drawn.
    fn is_replaced(&self, id: Id, emphasis: Emphasis) -> bool {
        let replaced = match emphasis {
            Emphasis::Target => Replaces::Target,
            Emphasis::Selected => Replaces::Selection,
            Emphasis::Hover | Emphasis::Focus => return false,
        };
        !self.settings.high_contrast
            && self.own_marks(id).iter().any(|mark| mark.replaces == replaced && mark.picture.is_some())
    }

    /// Where the caret of the focused text field is in the window, for an input method.
    pub fn caret(&self, tree: &Tree) -> Option<Rect> {
        let field = self.field.as_ref()?;
        let node = tree.node(field.id)?;
        let at = field.editor.caret();
        Some(self.camera().layer_to_window(node.layer()).transform_rect_bbox(stretch(node, at, at)))
    }

    fn scroll_bars(&self, tree: &Tree) -> Vec<Mark> {
        let edge = self.plate_style.edge;
        let mut marks = Vec::new();
        for scroller in self.scrollers(tree) {
            for (part, color) in scroller.bar().into_iter().flatten().zip([edge.with_alpha(0.2), edge]) {
                let region = part.to_rounded_rect(part.width() / 2.0).into();
                marks.push(Mark { layer: scroller.layer, region, color });
            }
        }
        marks
    }

    fn caret_marks(&self, tree: &Tree) -> Vec<Mark> {
        let Some(((field, node), caret)) =
            self.field.as_ref().and_then(|field| Some((field, tree.node(field.id)?))).zip(self.caret(tree))
        else {
            return Vec::new();
        };
        let to_window = |area| self.camera().layer_to_window(node.layer()).transform_rect_bbox(area);
        let mut within = node.bounds().map(to_window).unwrap_or_default();
        for outer in node.lineage() {
            if let Some((clip, _)) = outer.clip() {
                within = within.intersect(to_window(outer.to_layer().transform_rect_bbox(clip.bounds())));
            }
        }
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
            style: self.plate_style.clone(),
        };
        let explained = self
            .explained
            .filter(|&id| [self.hover, self.focus()].contains(&Some(id)))
            .and_then(|id| tree.object(id));
        let tooltip = explained.and_then(|node| {
            let text =
                [node.description(), &node.semantics().tooltip].into_iter().find(|text| !text.is_empty())?;
            let about = camera.layer_to_window(node.layer()).transform_rect_bbox(node.main_bounds()?);
            about.overlaps(camera.viewport().size.to_rect()).then(|| plate(text.into(), Some(about)))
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
