//! A stroked curve, with its direction kept exact however finely it is cut.

use kurbo::{CubicBez, ParamCurve, ParamCurveDeriv, Point, QuadBez, Vec2};

use super::unit;

/// Halving more often than this leaves only rounding error.
pub(crate) const MAX_HALVINGS: u32 = 40;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spine {
    pub(crate) curve: CubicBez,
    /// The derivative, halved alongside: differences of nearly equal control points would be noise.
    velocity: QuadBez,
}

impl Spine {
    pub(crate) fn new(curve: CubicBez) -> Self {
        Self { curve, velocity: curve.deriv() }
    }

    pub(crate) fn halves(&self) -> [Self; 2] {
        let curves = self.curve.subdivide();
        let velocities = self.velocity.subdivide();
        [Self { curve: curves.0, velocity: velocities.0 }, Self { curve: curves.1, velocity: velocities.1 }]
    }

    /// Unit vectors whose cone holds every direction along the curve: at the start, between, and at the end.
    ///
    /// A curve that is a single point has none.
    pub(crate) fn directions(&self) -> Option<[Vec2; 3]> {
        let QuadBez { p0, p1, p2 } = self.velocity;
        let first =
            |points: [Point; 3]| points.into_iter().map(Point::to_vec2).find(|v| v.hypot2() > 0.0).map(unit);
        Some([first([p0, p1, p2])?, first([p1, p0, p2])?, first([p2, p1, p0])?])
    }
}
