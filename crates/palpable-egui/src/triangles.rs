//! Cuts polygons into triangles. egui itself fills only convex ones.

use lyon_tessellation::math::point;
use lyon_tessellation::{BuffersBuilder, FillOptions, FillRule, FillTessellator, FillVertex, VertexBuffers};
use palpable_present::Failure;
use palpable_scene::kurbo::{BezPath, PathEl};
use palpable_scene::{Fill, Point, Polygons};

#[derive(Default)]
pub(crate) struct Triangulator {
    tessellator: FillTessellator,
    triangles: VertexBuffers<Point, u32>,
}

impl Triangulator {
    pub(crate) fn triangulate(
        &mut self,
        outline: &BezPath,
        rule: Fill,
    ) -> Result<&VertexBuffers<Point, u32>, Failure> {
        self.triangles.clear();
        if is_convex(outline.elements()) {
            self.triangles.vertices.extend(outline.iter().filter_map(|element| element.end_point()));
            self.triangles
                .indices
                .extend((2..).take(self.triangles.vertices.len() - 2).flat_map(|i| [0, i - 1, i]));
        } else if self.sweep(outline, rule).is_err() {
            // Nearly coincident crossings can defeat a sweep in `f32`; integer arithmetic takes them out.
            self.triangles.clear();
            self.sweep(&Polygons::new(outline, rule, 1.0).to_path(), Fill::EvenOdd)?;
        }
        Ok(&self.triangles)
    }

    #[expect(clippy::cast_possible_truncation, reason = "outlines are cut to the view, where f32 is enough")]
    fn sweep(&mut self, outline: &BezPath, rule: Fill) -> Result<(), Failure> {
        let rule = if rule == Fill::NonZero { FillRule::NonZero } else { FillRule::EvenOdd };
        let options = FillOptions::tolerance(0.002).with_fill_rule(rule);
        let position =
            |vertex: FillVertex<'_>| Point::new(vertex.position().x.into(), vertex.position().y.into());
        let mut output = BuffersBuilder::new(&mut self.triangles, position);
        let mut builder = self.tessellator.builder(&options, &mut output);
        for element in outline {
            match element {
                PathEl::MoveTo(to) => _ = builder.begin(point(to.x as f32, to.y as f32)),
                PathEl::LineTo(to) => _ = builder.line_to(point(to.x as f32, to.y as f32)),
                _ => builder.end(true),
            }
        }
        builder
            .build()
            .map_err(|error| Failure::new(format_args!("a shape could not be cut into triangles: {error}")))
    }
}

/// Whether this is one ring that always turns the same way and goes round once.
fn is_convex(path: &[PathEl]) -> bool {
    let [ring @ .., PathEl::ClosePath] = path else { return false };
    let corner = |at: usize| ring[at % ring.len()].end_point();
    let mut left = false;
    let mut right = false;
    let mut reversals = 0;
    let mut heading = 0.0;
    for at in 0..ring.len() {
        let (Some(a), Some(b), Some(c)) = (corner(at), corner(at + 1), corner(at + 2)) else { return false };
        let turn = (b - a).cross(c - b);
        left = left || turn < 0.0;
        right = right || turn > 0.0;
        if b.y != a.y {
            reversals += usize::from(heading * (b.y - a.y) < 0.0);
            heading = b.y - a.y;
        }
        // A repeated corner or a spike hides which way the ring turns there.
        if (left && right) || (turn == 0.0 && (b - a).dot(c - b) <= 0.0) {
            return false;
        }
    }
    ring.len() >= 3 && reversals <= 2
}
