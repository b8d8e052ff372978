//! Draws focus, selection, targets and hover along each object's own outline.

use palpable_scene::{Camera, Changes, Color, Fonts, Id, Mark, Region, Shape, Stroke, Tree};
use rustc_hash::FxHashMap;

use crate::plate::Plate;

const INK: Color = Color::from_rgb8(0, 0, 0);
const PAPER: Color = Color::from_rgb8(255, 255, 255);
const GOLD: Color = Color::from_rgb8(255, 196, 31);
const CYAN: Color = Color::from_rgb8(0, 255, 255);
/// Wider than half of any mark, so that an outline cut at the margin does not show its cut.
const MARGIN: f64 = 16.0;

/// Why an object is marked. Each differs from the others by more than colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emphasis {
    /// A hairline.
    Hover,
    /// A string of light beads with dark rims, which hide little and show on any ground.
    Target,
    /// A tint inside a broad band.
    Selected,
    /// A light line between dark ones, each 2 px, so that one of them shows on any ground.
    Focus,
}

/// Keeps each marked outline until its object or the camera moves.
#[derive(Debug, Default)]
pub(crate) struct Marker {
    outlines: FxHashMap<Id, Shape>,
    camera: Option<Camera>,
    plates: Vec<(Plate, Vec<Mark>)>,
}

impl Marker {
    pub(crate) fn sync(&mut self, tree: &Tree, changes: &Changes) {
        if tree.is_moving() {
            self.outlines.clear();
        }
        for id in &changes.objects {
            self.outlines.remove(id);
        }
    }

    pub(crate) fn plates(&mut self, fonts: &Fonts, wanted: Vec<Plate>) -> Vec<Mark> {
        let mut known = std::mem::take(&mut self.plates);
        for plate in wanted {
            let marks = known
                .extract_if(.., |(same, _)| *same == plate)
                .next()
                .map_or_else(|| plate.marks(fonts), |(_, marks)| marks);
            self.plates.push((plate, marks));
        }
        self.plates.iter().flat_map(|(_, marks)| marks.clone()).collect()
    }

    pub(crate) fn marks(
        &mut self,
        tree: &Tree,
        camera: Camera,
        heavy: bool,
        wanted: impl Iterator<Item = (Id, Emphasis)>,
    ) -> Vec<Mark> {
        let mut known = std::mem::take(&mut self.outlines);
        if self.camera.replace(camera) != Some(camera) {
            known.clear();
        }
        let mut marks = Vec::new();
        for (object, emphasis) in wanted.filter_map(|(id, emphasis)| Some((tree.object(id)?, emphasis))) {
            let id = object.id();
            let layer = object.layer();
            let outline = self.outlines.entry(id).or_insert_with(|| {
                known.remove(&id).unwrap_or_else(|| {
                    let silhouette = tree.silhouette(id, &camera, MARGIN);
                    let unhit = object.bounds().filter(|_| {
                        silhouette.is_empty() && object.subtree().all(|n| n.hit_area().is_none())
                    });
                    unhit.map_or_else(
                        || silhouette.to_path().into(),
                        |b| camera.layer_to_window(layer).transform_rect_bbox(b).into(),
                    )
                })
            });
            let line = |mut stroke: Stroke| {
                stroke.width *= if heavy { 1.5 } else { 1.0 };
                Region::stroke(&*outline, stroke)
            };
            let regions = match emphasis {
                // Heavy lines would make a hairline look like focus.
                Emphasis::Hover if heavy => vec![
                    (Region::stroke(&*outline, Stroke::round(4.0)), INK),
                    (Region::stroke(&*outline, Stroke::round(3.0).dashes([0.0, 7.0], 0.0)), PAPER),
                ],
                Emphasis::Focus if heavy => {
                    vec![(line(Stroke::round(7.0)), INK), (line(Stroke::round(3.0)), CYAN)]
                }
                Emphasis::Hover => {
                    vec![(line(Stroke::round(3.5)), INK.with_alpha(0.35)), (line(Stroke::round(1.5)), PAPER)]
                }
                Emphasis::Target => vec![
                    (line(Stroke::round(6.0).dashes([0.0, 11.0], 0.0)), INK),
                    (line(Stroke::round(3.5).dashes([0.0, 11.0], 0.0)), PAPER),
                ],
                Emphasis::Selected => vec![
                    (Region::from(&*outline), GOLD.with_alpha(0.16)),
                    (line(Stroke::round(11.0)), INK.with_alpha(0.8)),
                    (line(Stroke::round(9.0)), GOLD),
                ],
                Emphasis::Focus => vec![(line(Stroke::round(6.0)), INK), (line(Stroke::round(2.0)), PAPER)],
            };
            marks.extend(regions.into_iter().map(|(region, color)| Mark { layer, region, color }));
        }
        marks
    }
}
