//! Text that is hard to read, whether it is a `Text` or a drawing's outlines.

use palpable_runtime::{Game, Host};
use palpable_scene::kurbo::flatten;
use palpable_scene::{Frame, Image, Layer, NodeRef, Paint, Point, Rect};
use rustc_hash::FxHashMap;

use super::contrast::{close_up, floor, range};
use super::sight::shows_at;
use crate::agreement::along;
use crate::cause::FAINT_TEXT;
use crate::finding::words_of;
use crate::picture::{Renderer, luminance, pixels};
use crate::{Checked, Finding};

const NEEDED: f64 = 4.5;
const NEEDED_IF_LARGE: f64 = 3.0;
/// Text of this many pixels is large.
const LARGE: f64 = 24.0;
const LARGE_IF_BOLD: f64 = 18.66;
/// Text is measured at this many pixels to the em.
const EM: f64 = 64.0;
/// Ink that is not one opaque colour is looked at in this many places, this share of an em inside its outline.
const INK_PLACES: usize = 15;
const INK_DEPTH: f64 = 0.03;

/// The text that is meant to be read. Under a dialog, that is only the dialog's own.
pub(super) fn legible<G: Game>(host: &Host<G>) -> Vec<NodeRef<'_>> {
    let tree = host.scene().tree();
    let roots = match host.interaction().modal().and_then(|id| tree.node(id)) {
        Some(modal) => vec![modal],
        None => Layer::ALL.map(|layer| tree.root(layer)).into(),
    };
    let is_live = |node: &NodeRef<'_>| node.is_shown() && !node.lineage().any(NodeRef::is_disabled);
    roots
        .into_iter()
        .flat_map(NodeRef::subtree)
        .filter(|node| words_of(*node).is_some())
        .filter(is_live)
        .collect()
}

pub(super) fn faint<G: Game>(
    host: &Host<G>,
    renderer: &mut Renderer,
    node: NodeRef<'_>,
) -> Checked<Option<Finding>> {
    let (size, is_bold) = match (node.text(), &node.semantics().lettering) {
        (Some(text), _) => text.style(),
        (None, Some(lettering)) => (lettering.size, lettering.is_bold),
        (None, None) => return Ok(None),
    };
    let to_window = host.camera().layer_to_window(node.layer());
    let size = size * (to_window * node.to_layer()).determinant().abs().sqrt();
    let bounds = to_window.transform_rect_bbox(node.paint_bounds().unwrap_or_default());
    if size < 1.0 || bounds.is_zero_area() {
        return Ok(None);
    }
    let area = bounds.inflate(size / 4.0, size / 4.0);
    let scale = (EM / size).min(2000.0 / bounds.size().max_side());
    let picture = close_up(host, renderer, node.layer(), area, scale)?;
    let counts = count_colors(&picture);
    let mut inks = solid_inks(node);
    inks.retain(|ink| counts.contains_key(ink));
    if inks.is_empty() {
        inks.extend(blended_ink(host, node, size, &picture, area));
    }
    if inks.is_empty() {
        return Ok(None);
    }
    let ground = median_luminance(counts.into_iter().filter(|(color, _)| !inks.contains(color)));
    let ratio = range(inks.into_iter().map(luminance).chain(ground));
    let is_large = size >= if is_bold { LARGE_IF_BOLD } else { LARGE };
    let needed = if is_large { NEEDED_IF_LARGE } else { NEEDED };
    if ratio >= needed {
        return Ok(None);
    }
    let words = words_of(node).unwrap_or_default();
    let message =
        format!("the text {words:?} has a contrast of {:.1}:1, and {needed}:1 is needed", floor(ratio));
    Ok(Some(Finding::on(host, node, &FAINT_TEXT, message).scoring(ratio / needed)))
}

/// The nodes that paint some text. The children of a `Text` are other things.
fn glyphs(node: NodeRef<'_>) -> Vec<NodeRef<'_>> {
    if node.text().is_some() { vec![node] } else { node.subtree().collect() }
}

fn solid_inks(node: NodeRef<'_>) -> Vec<[u8; 4]> {
    let mut inks = Vec::new();
    for (_, paint) in glyphs(node).into_iter().flat_map(NodeRef::paints) {
        if let Paint::Solid(color) = paint {
            inks.push(color.to_rgba8().to_u8_array());
        }
    }
    inks
}

/// The middling colour inside the letters, in a `picture` of `area`. There is none if they are covered.
#[expect(clippy::cast_possible_truncation, reason = "the points are in the picture")]
fn blended_ink<G: Game>(
    host: &Host<G>,
    node: NodeRef<'_>,
    size: f64,
    picture: &Image,
    area: Rect,
) -> Option<[u8; 4]> {
    let frame = Frame::new(host.scene().tree(), host.camera());
    let mut outline = Vec::new();
    for glyph in glyphs(node) {
        let to_window = frame.camera.layer_to_window(glyph.layer()) * glyph.to_layer();
        if let Some((region, _)) = glyph.paints().pop() {
            flatten(to_window * region.shape.to_path(), size / EM, |element| outline.push(element));
        }
    }
    let color_at = |point: Point| {
        let x = (point.x - area.x0) / area.width() * f64::from(picture.width());
        let y = (point.y - area.y0) / area.height() * f64::from(picture.height());
        picture.pixel((x as u32).min(picture.width() - 1), (y as u32).min(picture.height() - 1))
    };
    let mut colors = Vec::new();
    for (point, normal) in along(&outline, INK_PLACES) {
        let sides = [INK_DEPTH, -INK_DEPTH].map(|depth| point + normal * depth * size);
        let inside = sides.into_iter().find(|&side| shows_at(&frame, node.layer(), node, side) == Some(true));
        colors.extend(inside.map(color_at));
    }
    colors.sort_by(|a, b| luminance(*a).total_cmp(&luminance(*b)));
    colors.get(colors.len() / 2).copied()
}

fn count_colors(picture: &Image) -> FxHashMap<[u8; 4], usize> {
    let all: Vec<[u8; 4]> = pixels(picture).collect();
    let mut counts = FxHashMap::default();
    for run in all.chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    counts
}

fn median_luminance(counts: impl Iterator<Item = ([u8; 4], usize)>) -> Option<f64> {
    let mut levels: Vec<(f64, usize)> = counts.map(|(color, count)| (luminance(color), count)).collect();
    levels.sort_by(|a, b| a.0.total_cmp(&b.0));
    let half = levels.iter().map(|(_, count)| count).sum::<usize>() / 2;
    let mut passed = 0;
    for (level, count) in levels {
        passed += count;
        if passed > half {
            return Some(level);
        }
    }
    None
}
