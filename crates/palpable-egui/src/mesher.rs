//! Turns a frame into egui meshes, and picks from the triangles of meshes.

use std::collections::BTreeSet;

use egui::epaint::Vertex;
use egui::{Color32, Mesh, Pos2, pos2};
use palpable_present::{Approximation, Failure};
use palpable_scene::kurbo::{BezPath, Shape as _};
use palpable_scene::{Affine, BlendMode, Canvas, Fill, Frame, Id, Paint, Point, Polygons, Rect, Vec2};

use crate::textures::Textures;
use crate::triangles::Triangulator;

/// A triangle this many probe pixels from the point still has it, so that rounding leaves no crack.
const SEAM: f32 = 0.2;

pub(crate) struct Mesher {
    pub(crate) shift: Vec2,
    /// What the latest frame had to approximate.
    pub(crate) approximations: BTreeSet<Approximation>,
    textures: Textures,
    triangulator: Triangulator,
    /// Bottom first. Neighbours that share a texture share a mesh.
    meshes: Vec<Mesh>,
    /// egui clips only to rectangles, so each outline is cut to the last of these.
    clips: Vec<Polygons>,
    /// Each open layer's opacity with those around it, and how many shapes it has had.
    layers: Vec<(f32, usize)>,
    failure: Option<Failure>,
}

/// Meshes, background first, to be cut to a box. All are in device pixels.
pub(crate) struct Patch {
    pub(crate) area: egui::Rect,
    pub(crate) is_whole: bool,
    pub(crate) meshes: Vec<Mesh>,
}

impl Mesher {
    pub(crate) fn new(context: egui::Context) -> Self {
        Self {
            shift: Vec2::ZERO,
            approximations: BTreeSet::new(),
            textures: Textures::new(context),
            triangulator: Triangulator::default(),
            meshes: Vec::new(),
            clips: Vec::new(),
            layers: Vec::new(),
            failure: None,
        }
    }

    /// What to draw over the last frame to make this one: all of it, unless `may_patch` and little has changed.
    pub(crate) fn patch(&mut self, frame: &Frame<'_>, may_patch: bool) -> Result<Patch, Failure> {
        let [width, height] = frame.camera.viewport().pixels().map(f64::from);
        let damaged = frame.damaged_pixels(self.shift).filter(|_| may_patch && !self.textures.is_hoarding());
        let area = damaged.unwrap_or(Rect::new(0.0, 0.0, width, height));
        self.approximations.retain(|_| damaged.is_some());
        if !area.is_zero_area() {
            self.fill(
                &area.inflate(1.0, 1.0).to_path(1.0),
                Fill::NonZero,
                &frame.background().into(),
                Affine::IDENTITY,
            );
            frame.draw(self.shift, area.inflate(1.0, 1.0), self);
        }
        if damaged.is_none() {
            self.textures.sweep();
        }
        let area = egui::Rect::from_min_max(narrow(area.origin()), narrow(Point::new(area.x1, area.y1)));
        Ok(Patch { area, is_whole: damaged.is_none(), meshes: self.finish()? })
    }

    pub(crate) fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Result<Vec<Option<Id>>, Failure> {
        let pick = |&point| {
            for probe in frame.probes(self.shift, point) {
                probe.draw([0, 0], self);
                if self.finish()?.iter().any(|mesh| covers(mesh, pos2(0.5, 0.5))) {
                    return Ok(probe.object());
                }
            }
            Ok(None)
        };
        points.iter().map(pick).collect()
    }

    fn finish(&mut self) -> Result<Vec<Mesh>, Failure> {
        let meshes = std::mem::take(&mut self.meshes);
        self.failure.take().map_or(Ok(meshes), Err)
    }

    fn clipped(&self, outline: &BezPath, rule: Fill) -> Option<Polygons> {
        self.clips.last().map(|clip| Polygons::new(outline, rule, 1.0).intersect(clip))
    }
}

impl Canvas for Mesher {
    fn fill(&mut self, outline: &BezPath, rule: Fill, paint: &Paint, paint_to_device: Affine) {
        let clipped = self.clipped(outline, rule).map(|polygons| polygons.to_path());
        let outline = clipped.as_ref().unwrap_or(outline);
        let Some(skin) = self.textures.skin(paint, paint_to_device, || outline.bounding_box()) else {
            return;
        };
        let triangles = match self.triangulator.triangulate(outline, rule) {
            Ok(triangles) => triangles,
            Err(failure) => return self.failure = Some(failure),
        };
        let opacity = self.layers.last_mut().map_or(1.0, |(opacity, shapes)| {
            *shapes += 1;
            *opacity
        });
        let [red, green, blue, alpha] =
            skin.tint.multiply_alpha(opacity).premultiply().to_rgba8().to_u8_array();
        let color = Color32::from_rgba_premultiplied(red, green, blue, alpha);
        let mut mesh = self
            .meshes
            .pop_if(|mesh| mesh.texture_id == skin.texture)
            .unwrap_or_else(|| Mesh::with_texture(skin.texture));
        let first = u32::try_from(mesh.vertices.len()).expect("memory runs out before four billion vertices");
        mesh.indices.extend(triangles.indices.iter().map(|index| first + index));
        mesh.vertices.extend(triangles.vertices.iter().map(|&at| Vertex {
            pos: narrow(at),
            uv: narrow(skin.device_to_uv * at),
            color,
        }));
        if !mesh.indices.is_empty() {
            self.meshes.push(mesh);
        }
    }

    fn push_clip(&mut self, outline: &BezPath, rule: Fill) {
        self.clips.push(self.clipped(outline, rule).unwrap_or_else(|| Polygons::new(outline, rule, 1.0)));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, opacity: f32, blend: BlendMode) {
        if blend != BlendMode::default() {
            self.approximations.insert(Approximation::BlendMode);
        }
        self.layers.push((opacity * self.layers.last().map_or(1.0, |(around, _)| *around), 0));
    }

    fn pop_layer(&mut self) {
        let Some((opacity, shapes)) = self.layers.pop() else { return };
        if opacity < 1.0 && shapes > 1 {
            self.approximations.insert(Approximation::GroupOpacity);
        }
        if let Some((_, around)) = self.layers.last_mut() {
            *around += shapes;
        }
    }
}

#[expect(clippy::cast_possible_truncation, reason = "outlines are cut to the view, where f32 is enough")]
pub(crate) fn narrow(point: Point) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

fn covers(mesh: &Mesh, point: Pos2) -> bool {
    mesh.indices.as_chunks::<3>().0.iter().any(|triangle| {
        let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].pos);
        let side = |from: Pos2, to: Pos2, at: Pos2| (to - from).rot90().dot(at - from);
        let area = side(a, b, c);
        // A sliver along the border of the view has no area, and its sides say nothing about its length.
        area.abs() > 1e-5
            && egui::Rect::from_points(&[a, b, c]).expand(SEAM).contains(point)
            && [(a, b), (b, c), (c, a)]
                .iter()
                .all(|&(from, to)| side(from, to, point) * area.signum() >= -SEAM * from.distance(to))
    })
}
