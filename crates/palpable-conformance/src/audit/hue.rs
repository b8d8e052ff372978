//! Objects that show a change of state by hue alone.

use palpable_runtime::{Game, Host};
use palpable_scene::{Affine, Camera, Id, Image, NodeRef, Paint, Region};
use rustc_hash::FxHashMap;

use crate::Finding;
use crate::agreement::window_bounds;
use crate::cause::HUE_CHANGE;
use crate::picture::{contrast, luminance};
use crate::player::reachable;

/// A change of lightness this great is seen without colour.
const ENOUGH: f64 = 3.0;

/// What the objects in view painted in the state before.
#[derive(Default)]
pub(super) struct Watch(Option<(Camera, Image, FxHashMap<Id, Painted>)>);

struct Painted {
    shapes: Vec<(Region, Affine)>,
    paints: Vec<Paint>,
    /// Whether the toolkit marks it, which is never by hue alone.
    is_marked: bool,
}

impl Watch {
    /// `picture` has no marks.
    pub(super) fn colour_only<G: Game>(&mut self, host: &Host<G>, picture: Image) -> Vec<Finding> {
        let camera = host.camera();
        let interaction = host.interaction();
        let in_view = |object: &NodeRef<'_>| {
            window_bounds(*object, &camera)
                .is_some_and(|bounds| bounds.overlaps(camera.viewport().size.to_rect()))
        };
        let painted = |object: NodeRef<'_>| {
            let parts = object.subtree().filter(|part| part.is_shown());
            let all = parts.flat_map(|part| {
                part.paints()
                    .into_iter()
                    .map(move |(region, paint)| ((region, part.to_layer()), paint.clone()))
            });
            let (shapes, paints) = all.unzip();
            let id = object.id();
            (
                id,
                Painted {
                    shapes,
                    paints,
                    is_marked: interaction.is_selected(id) == Some(true) || interaction.is_target(id),
                },
            )
        };
        let now: FxHashMap<Id, Painted> = reachable(host).filter(in_view).map(painted).collect();
        let mut findings = Vec::new();
        if let Some((_, before, earlier)) = self.0.take().filter(|(then, ..)| *then == camera) {
            for object in reachable(host).filter(|object| !object.is_disabled()) {
                let Some((old, new)) = earlier.get(&object.id()).zip(now.get(&object.id())) else { continue };
                if old.shapes == new.shapes && old.paints != new.paints && !old.is_marked && !new.is_marked {
                    let ratio =
                        greatest_change(&before, &picture, object, &camera).filter(|ratio| *ratio < ENOUGH);
                    let message = |ratio: f64| {
                        format!(
                            "only its colour changed, with a contrast of {:.1}:1 between old and new",
                            (ratio * 10.0).floor() / 10.0
                        )
                    };
                    findings
                        .extend(ratio.map(|ratio| Finding::on(host, object, &HUE_CHANGE, message(ratio))));
                }
            }
        }
        self.0 = Some((camera, picture, now));
        findings
    }
}

/// The most that any pixel of an object's box has changed in lightness, unless none has changed at all.
#[expect(clippy::cast_possible_truncation, reason = "the box is cut to the picture")]
fn greatest_change(before: &Image, now: &Image, object: NodeRef<'_>, camera: &Camera) -> Option<f64> {
    let area = window_bounds(object, camera)?.scale_from_origin(camera.viewport().scale_factor).expand();
    let span = |from: f64, to: f64, side: u32| from as u32..(to as u32).min(side);
    let places = span(area.y0, area.y1, now.height())
        .flat_map(|y| span(area.x0, area.x1, now.width()).map(move |x| (x, y)));
    let changed = places.map(|(x, y)| (before.pixel(x, y), now.pixel(x, y))).filter(|(a, b)| a != b);
    changed.map(|(a, b)| contrast(luminance(a), luminance(b))).reduce(f64::max)
}
