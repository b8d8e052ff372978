//! Objects and text that do not stand out, measured in close-ups so that antialiasing plays no part.

use palpable_runtime::{Game, Host};
use palpable_scene::kurbo::{Shape as _, flatten};
use palpable_scene::{Frame, Id, Image, Layer, NodeRef, Paint, Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::targets::{hit, is_scrolled_away};
use crate::agreement::{along, window_bounds};
use crate::picture::{Renderer, contrast, luminance, pixels};
use crate::player::reachable;
use crate::{Checked, Finding, Rule};

/// The contrast that an object needs, as does large text, and that other text needs.
const NEEDED: (f64, f64) = (3.0, 4.5);
/// Text of this many pixels is large, or of the second number if it is bold.
const LARGE: (f64, f64) = (24.0, 18.66);
/// An outline is looked at in this many places, each a square of this side in logical pixels, magnified so.
const PLACES: usize = 7;
const PATCH: (f64, f64) = (5.0, 5.0);

/// The label and box that each object had when it was last measured.
pub(super) type Measured = FxHashMap<Id, (String, Rect)>;

pub(super) fn low<G: Game>(
    host: &Host<G>,
    renderer: &mut Renderer,
    measured: &mut Measured,
) -> Checked<Vec<Finding>> {
    let tree = host.scene().tree();
    let mut findings = Vec::new();
    let view = host.camera().viewport().size.to_rect();
    let objects: Vec<NodeRef<'_>> = reachable(host).collect();
    for &object in objects.iter().filter(|object| !object.is_disabled() && !is_scrolled_away(**object)) {
        let Some(bounds) = window_bounds(object, &host.camera()) else { continue };
        // On a large board, what has neither moved nor been renamed is taken to look the same.
        let now = (object.label().to_owned(), object.bounds().unwrap_or_default());
        let is_known = measured.insert(object.id(), now.clone()) == Some(now)
            && (objects.len() > 2000 || !bounds.overlaps(view));
        let has_text = object.subtree().any(|part| part.text().is_some());
        if !is_known
            && !has_text
            && !is_empty_place(host, object)
            && let Some(ratio) = of_object(host, renderer, object, bounds)?.filter(|ratio| *ratio < NEEDED.0)
        {
            let message = format!(
                "along most of its outline the contrast is at most {:.1}:1, and 3:1 is needed",
                floor(ratio)
            );
            findings.push(Finding::on(host, object, Rule::LowContrast, message));
        }
    }
    for &object in &objects {
        for picture in
            host.interaction().own_marks(object.id()).iter().filter_map(|mark| tree.node(mark.picture?))
        {
            let ratio = of_mark(host, renderer, picture)?;
            if ratio < NEEDED.0 {
                let message =
                    format!("its mark has a contrast of at most {:.1}:1, and 3:1 is needed", floor(ratio));
                findings.push(Finding::on(host, object, Rule::LowContrast, message));
            }
        }
    }
    // Under a dialog, only its own text is meant to be read.
    let modal = objects.first().and_then(|object| object.lineage().find(|node| node.semantics().modal));
    for node in modal
        .map_or(Layer::ALL.map(|layer| tree.root(layer)).into(), |modal| vec![modal])
        .into_iter()
        .flat_map(NodeRef::subtree)
    {
        if let Some((ratio, needed)) = of_text(host, renderer, node)?.filter(|(ratio, needed)| ratio < needed)
        {
            let words = node.text().map_or("", |text| text.as_str());
            let message = format!(
                "the text {words:?} has a contrast of {:.1}:1, and {needed}:1 is needed",
                floor(ratio)
            );
            findings.push(Finding {
                criterion: "1.4.3 Contrast (Minimum)",
                ..Finding::on(host, node, Rule::LowContrast, message)
            });
        }
    }
    Ok(findings)
}

/// Whether it is a corner or an edge with nothing on it. The cells around it show where it is.
fn is_empty_place<G: Game>(host: &Host<G>, object: NodeRef<'_>) -> bool {
    let marks = host.interaction().own_marks(object.id());
    let is_mark = |part: NodeRef<'_>| marks.iter().any(|mark| mark.picture == Some(part.id()));
    object.semantics().is_between_cells && object.paints().is_empty() && object.children().all(is_mark)
}

/// The contrast along a third of the outline of a mark's clearest part. The rest may lie under a piece.
fn of_mark<G: Game>(host: &Host<G>, renderer: &mut Renderer, mark: NodeRef<'_>) -> Checked<f64> {
    let mut best: f64 = 1.0;
    for part in mark.subtree() {
        let to_window = host.camera().layer_to_window(part.layer()) * part.to_layer();
        for (region, _) in part.paints() {
            let reach = region.stroke.as_ref().map_or(0.0, |stroke| stroke.width / 2.0);
            let reach = reach * to_window.determinant().abs().sqrt();
            let mut outline = Vec::new();
            flatten(to_window * region.shape.to_path(), 0.1, |element| outline.push(element));
            let mut ratios = Vec::new();
            for (point, normal) in along(&outline, PLACES) {
                let patch = Rect::from_center_size(point + normal * reach, (PATCH.0, PATCH.0));
                let marked = close_up(host, renderer, part.layer(), patch, PATCH.1)?;
                ratios.push(range(pixels(&marked).map(luminance)));
            }
            ratios.sort_by(|a, b| b.total_cmp(a));
            best = best.max(ratios.get(PLACES / 3).copied().unwrap_or_default());
            if best >= NEEDED.0 {
                return Ok(best);
            }
        }
    }
    Ok(best)
}

/// WCAG forbids rounding a ratio up.
fn floor(ratio: f64) -> f64 {
    (ratio * 10.0).floor() / 10.0
}

fn close_up<G: Game>(
    host: &Host<G>,
    renderer: &mut Renderer,
    layer: Layer,
    area: Rect,
    scale: f64,
) -> Checked<Image> {
    renderer.close_up(&Frame::new(host.scene().tree(), host.camera()), layer, area, scale)
}

fn range(luminances: impl Iterator<Item = f64>) -> f64 {
    let (darkest, lightest) =
        luminances.fold((1.0, 0.0), |(least, most): (f64, f64), level| (least.min(level), most.max(level)));
    if darkest <= lightest { contrast(darkest, lightest) } else { 1.0 }
}

/// The contrast along most of an object's outline, or of what it shows inside if that is more.
fn of_object<G: Game>(
    host: &Host<G>,
    renderer: &mut Renderer,
    object: NodeRef<'_>,
    bounds: Rect,
) -> Checked<Option<f64>> {
    let mut camera = host.camera();
    let by = if object.layer() == Layer::Board {
        camera.viewport().size.to_rect().center() - bounds.center()
    } else {
        Vec2::ZERO
    };
    camera.pan(by);
    let outline = host.scene().tree().silhouette(object.id(), &camera, bounds.size().max_side()).to_path();
    let rings = outline.subpaths();
    let Some(main) = rings.max_by(|a, b| a.area().abs().total_cmp(&b.area().abs())) else { return Ok(None) };
    let is_on = |point: Point| hit(host, object.layer(), point) == Some(object.id());
    let mut ratios = Vec::new();
    for (point, normal) in along(main, PLACES).into_iter().map(|(point, normal)| (point - by, normal)) {
        // Where something else lies on top, its own edges are what a player sees.
        if [0.1, 1.0, 2.0].iter().any(|&depth| is_on(point + normal * depth) || is_on(point - normal * depth))
        {
            let patch = close_up(
                host,
                renderer,
                object.layer(),
                Rect::from_center_size(point, (PATCH.0, PATCH.0)),
                PATCH.1,
            )?;
            let mut colors: Vec<[u8; 4]> = pixels(&patch).collect();
            colors.dedup();
            ratios.push(range(colors.into_iter().map(luminance)));
        }
        if ratios.iter().filter(|&&ratio| ratio >= NEEDED.0).count() * 2 > PLACES {
            return Ok(None);
        }
    }
    ratios.sort_by(f64::total_cmp);
    let Some(&median) = ratios.get(ratios.len() / 2) else { return Ok(None) };
    // A piece or an icon shows what an object is, whatever its plate does.
    let is_pictured =
        |part: NodeRef<'_>| part.paints().iter().any(|(_, paint)| matches!(paint, Paint::Image(_)));
    if median < NEEDED.0 && (object.children().next().is_some() || is_pictured(object)) {
        let scale = 96.0 / bounds.size().max_side();
        let whole = close_up(host, renderer, object.layer(), bounds, scale)?;
        let place = |at: u32| {
            bounds.origin()
                + Vec2::new(f64::from(at % whole.width()) + 0.5, f64::from(at / whole.width()) + 0.5) / scale
        };
        let inside = pixels(&whole).zip(0..).filter(|&(_, at)| is_on(place(at)));
        return Ok(Some(median.max(range(inside.map(|(pixel, _)| luminance(pixel))))));
    }
    Ok(Some(median))
}

/// The contrast of a node's text with the median colour behind it, or with its own outline, and what it needs.
fn of_text<G: Game>(
    host: &Host<G>,
    renderer: &mut Renderer,
    node: NodeRef<'_>,
) -> Checked<Option<(f64, f64)>> {
    let is_live = node.is_shown() && !node.lineage().any(NodeRef::is_disabled);
    let Some((text, bounds)) = node.text().filter(|_| is_live).zip(node.text().and(node.paint_bounds()))
    else {
        return Ok(None);
    };
    let to_window = host.camera().layer_to_window(node.layer());
    let (size, bold) = text.style();
    let bounds = to_window.transform_rect_bbox(bounds);
    let size = size * (to_window * node.to_layer()).determinant().abs().sqrt();
    if size < 1.0 || bounds.is_zero_area() {
        return Ok(None);
    }
    let picture = close_up(
        host,
        renderer,
        node.layer(),
        bounds.inflate(size / 4.0, size / 4.0),
        (64.0 / size).min(2000.0 / bounds.size().max_side()),
    )?;
    let mut counts = FxHashMap::<[u8; 4], usize>::default();
    for pixel in pixels(&picture) {
        *counts.entry(pixel).or_default() += 1;
    }
    let solid = |(_, paint): (_, &Paint)| {
        if let Paint::Solid(color) = paint { Some(color.to_rgba8().to_u8_array()) } else { None }
    };
    // An ink that is not in the picture is covered, faded or a gradient, and cannot be told from its ground.
    let inks: Vec<[u8; 4]> =
        node.paints().into_iter().filter_map(solid).filter(|ink| counts.contains_key(ink)).collect();
    let mut grounds: Vec<(f64, usize)> = counts
        .iter()
        .filter(|(color, _)| !inks.contains(color))
        .map(|(color, count)| (luminance(*color), *count))
        .collect();
    grounds.sort_by(|a, b| a.0.total_cmp(&b.0));
    let half = grounds.iter().map(|(_, count)| count).sum::<usize>() / 2;
    let mut passed = 0;
    let ground = grounds.iter().find(|(_, count)| {
        passed += count;
        passed > half
    });
    let needed = if size >= if bold { LARGE.1 } else { LARGE.0 } { NEEDED.0 } else { NEEDED.1 };
    let levels = inks.iter().map(|ink| luminance(*ink)).chain(ground.map(|(level, _)| *level));
    Ok((!inks.is_empty()).then(|| (range(levels), needed)))
}
