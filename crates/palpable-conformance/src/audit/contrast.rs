//! Objects and marks that do not stand out, measured in close-ups so that antialiasing plays no part.

use palpable_runtime::{Game, Host};
use palpable_scene::kurbo::{Shape as _, flatten};
use palpable_scene::{Frame, Image, Layer, NodeRef, Paint, Point, Rect, Vec2};

use super::targets::{hit, is_scrolled_away};
use crate::agreement::{along, window_bounds};
use crate::cause::{FAINT_MARK, FAINT_OUTLINE};
use crate::picture::{Renderer, contrast, luminance, pixels};
use crate::{Checked, Finding};

/// The contrast that an object or a mark needs.
const NEEDED: f64 = 3.0;
/// An outline is looked at in this many places, each a square of this side in logical pixels, magnified so.
const PLACES: usize = 7;
const PATCH_SIDE: f64 = 5.0;
const PATCH_SCALE: f64 = 5.0;

/// Finds those of `objects` that do not stand out.
pub(super) fn faint_objects<G: Game>(
    host: &Host<G>,
    renderer: &mut Renderer,
    objects: &[NodeRef<'_>],
) -> Checked<Vec<Finding>> {
    let mut findings = Vec::new();
    for &object in objects.iter().filter(|object| !object.is_disabled() && !is_scrolled_away(**object)) {
        let Some(bounds) = window_bounds(object, &host.camera()) else { continue };
        let has_text = object.subtree().any(|part| part.text().is_some());
        if !has_text
            && !is_empty_place(host, object)
            && let Some(ratio) = of_object(host, renderer, object, bounds)?.filter(|ratio| *ratio < NEEDED)
        {
            let message = format!(
                "along most of its outline the contrast is at most {:.1}:1, and 3:1 is needed",
                floor(ratio)
            );
            findings.push(Finding::on(host, object, &FAINT_OUTLINE, message).scoring(ratio / NEEDED));
        }
    }
    Ok(findings)
}

/// Finds those of `objects` that have a mark of the game's own which does not stand out.
pub(super) fn faint_marks<G: Game>(
    host: &Host<G>,
    renderer: &mut Renderer,
    objects: &[NodeRef<'_>],
) -> Checked<Vec<Finding>> {
    let mut findings = Vec::new();
    for &object in objects {
        let marks = host.interaction().own_marks(object.id());
        for picture in marks.iter().filter_map(|mark| host.scene().tree().node(mark.picture?)) {
            let ratio = of_mark(host, renderer, picture)?;
            if ratio < NEEDED {
                let message =
                    format!("its mark has a contrast of at most {:.1}:1, and 3:1 is needed", floor(ratio));
                findings.push(Finding::on(host, object, &FAINT_MARK, message).scoring(ratio / NEEDED));
            }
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
                let patch = Rect::from_center_size(point + normal * reach, (PATCH_SIDE, PATCH_SIDE));
                let marked = close_up(host, renderer, part.layer(), patch, PATCH_SCALE)?;
                ratios.push(range(pixels(&marked).map(luminance)));
            }
            ratios.sort_by(|a, b| b.total_cmp(a));
            best = best.max(ratios.get(PLACES / 3).copied().unwrap_or_default());
            if best >= NEEDED {
                return Ok(best);
            }
        }
    }
    Ok(best)
}

/// WCAG forbids rounding a ratio up.
pub(super) fn floor(ratio: f64) -> f64 {
    (ratio * 10.0).floor() / 10.0
}

pub(super) fn close_up<G: Game>(
    host: &Host<G>,
    renderer: &mut Renderer,
    layer: Layer,
    area: Rect,
    scale: f64,
) -> Checked<Image> {
    renderer.close_up(&Frame::new(host.scene().tree(), host.camera()), layer, area, scale)
}

pub(super) fn range(luminances: impl Iterator<Item = f64>) -> f64 {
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
                Rect::from_center_size(point, (PATCH_SIDE, PATCH_SIDE)),
                PATCH_SCALE,
            )?;
            let mut colors: Vec<[u8; 4]> = pixels(&patch).collect();
            colors.dedup();
            ratios.push(range(colors.into_iter().map(luminance)));
        }
        if ratios.iter().filter(|&&ratio| ratio >= NEEDED).count() * 2 > PLACES {
            return Ok(None);
        }
    }
    ratios.sort_by(f64::total_cmp);
    let Some(&median) = ratios.get(ratios.len() / 2) else { return Ok(None) };
    // A piece or an icon shows what an object is, whatever its plate does.
    let is_pictured =
        |part: NodeRef<'_>| part.paints().iter().any(|(_, paint)| matches!(paint, Paint::Image(_)));
    if median < NEEDED && (object.children().next().is_some() || is_pictured(object)) {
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
