//! A region made ready for exact containment tests, and shared by objects of one shape.

use std::f64::consts::SQRT_2;
use std::sync::{Arc, OnceLock, Weak};

use kurbo::{Affine, PathEl, Point, Rect, Shape as _, Vec2};
use rustc_hash::FxHashMap;

use super::band::{Band, Lane};
use super::convex::Convex;
use super::octagon::Octagon;
use super::outline::Outline;
use crate::geometry::{covers, max, min, transform_box};
use crate::region::{RegionRef, is_upright};
use crate::shape::Form;
use crate::{Region, Shape, Stroke};

/// Points this near a curve, as a part of the shape's size, are on it. Neighbours then leave no crack.
pub(crate) const CURVE_SLACK: f64 = 2e-8;
/// Points this near a straight edge, as a part of the numbers involved, are on it.
pub(crate) const ROUNDING: f64 = 8.0 * f64::EPSILON;
/// An open stroke of up to this many patches is indexed patch by patch.
const MAX_LOOSE_PATCHES: usize = 128;
/// A path with this many users is worth a finer test.
const POPULAR: usize = 4;

#[derive(Debug)]
pub(crate) struct Area {
    size: f64,
    bounds: Rect,
    inside: Inside,
    /// The stroke, if `inside` does not cover it. That of a closed shape is worked out when a point first needs it.
    band: Option<Box<OnceLock<Band>>>,
    /// One for each patch, if the index should hold them apart because the whole is a thin line in a big box.
    lanes: Option<Vec<Lane>>,
    pub(super) octagon: Octagon,
    popular: bool,
    region: Region,
}

#[derive(Debug)]
enum Inside {
    Nothing,
    Rect(Rect),
    /// The points whose distance from a box, which is negative inside it, lies in a range.
    Rounded {
        center: Point,
        straight: Vec2,
        inner: f64,
        outer: f64,
    },
    Convex(Convex),
    Ellipse {
        center: Point,
        radii: Vec2,
    },
    Outline(Outline),
}

impl Inside {
    /// One within `half` of the centre each way, which holds all that is within `reach` of this.
    fn octagon(&self, center: Point, half: Vec2, reach: f64) -> Octagon {
        match *self {
            Self::Rect(rect) => Octagon::fitted(center, half, (Vec2::ZERO, 1.0), |at| {
                past_box(at, center, rect.size().to_vec2() / 2.0)
            }),
            Self::Rounded { straight, inner: f64::NEG_INFINITY, outer, .. } => {
                let slant = (Vec2::splat(1.0), straight.x + straight.y + SQRT_2 * (outer + reach));
                Octagon::fitted(center, half, slant, |at| past_box(at, center, straight) - outer)
            }
            Self::Convex(ref convex) => {
                Octagon::fitted(center, half, (convex.slant.0, convex.slant.1 + reach), |at| convex.past(at))
            }
            Self::Ellipse { radii, .. } => {
                let normal = Vec2::new(radii.x.recip(), radii.y.recip());
                let past = |at: Point| {
                    Vec2::new((at.x - center.x) * normal.x, (at.y - center.y) * normal.y).hypot2().sqrt()
                        - 1.0
                };
                Octagon::fitted(center, half, (normal, SQRT_2 + reach * normal.hypot2().sqrt()), past)
            }
            _ => Octagon::boxed(center, Vec2::new(1.0, 0.0), half),
        }
    }
}

/// A point's distance from a box, which is negative inside it.
#[inline]
fn past_box(point: Point, center: Point, half: Vec2) -> f64 {
    let past = Vec2::new((point.x - center.x).abs(), (point.y - center.y).abs()) - half;
    Vec2::new(max(past.x, 0.0), max(past.y, 0.0)).hypot2().sqrt() + min(max(past.x, past.y), 0.0)
}

impl Area {
    fn new(region: RegionRef<'_>, popular: bool) -> Self {
        let RegionRef { shape, fill, stroke } = region;
        let bounds = shape.bounds();
        let center = bounds.center();
        let half = bounds.size().to_vec2() / 2.0;
        let mut stroke = stroke.filter(|stroke| stroke.width > 0.0);
        let inside = match (fill, shape.rounding(), &shape.0) {
            _ if bounds.is_zero_area() => Inside::Nothing,
            // A solid stroke of an outline with no corner is all that lies near it.
            (_, Some(radius), _)
                if fill.is_some() || stroke.is_some_and(|stroke| stroke.dash_pattern().is_none()) =>
            {
                let reach = stroke
                    .take_if(|stroke| stroke.dash_pattern().is_none())
                    .map_or(0.0, |stroke| stroke.width / 2.0);
                let inner = if fill.is_some() { f64::NEG_INFINITY } else { radius - reach };
                Inside::Rounded { center, straight: half - Vec2::splat(radius), inner, outer: radius + reach }
            }
            (None, ..) => Inside::Nothing,
            _ if let Some(rect) = shape.as_rect() => Inside::Rect(rect),
            (Some(rule), _, Form::Path(path)) => Convex::new(path.get().elements(), bounds).map_or_else(
                || Inside::Outline(Outline::new(path.get().elements(), bounds, rule, popular)),
                Inside::Convex,
            ),
            _ => Inside::Ellipse { center, radii: half },
        };
        let size = bounds.size().max_side() + region.stroke.map_or(0.0, |stroke| stroke.width);
        let is_loose = matches!(inside, Inside::Nothing)
            && matches!(&shape.0, Form::Path(path) if !path.get().elements().contains(&PathEl::ClosePath));
        let loose = stroke.filter(|_| is_loose).map(|stroke| band(shape, stroke, size, true));
        let lanes =
            loose.as_ref().filter(|band| band.len() <= MAX_LOOSE_PATCHES).map(|band| band.lanes(size));
        let band = stroke.map(|_| Box::new(loose.map(OnceLock::from).unwrap_or_default()));
        // A smooth outline has no mitre to allow for.
        let reach = region
            .stroke
            .map_or(0.0, |stroke| if band.is_some() { stroke.reach() } else { stroke.width / 2.0 });
        let room = 1e-5 * size;
        let octagon = inside.octagon(
            center,
            half + Vec2::splat(reach + room),
            room + stroke.map_or(0.0, Stroke::reach),
        );
        Self {
            size,
            bounds: bounds.inflate(reach, reach),
            inside,
            band,
            lanes,
            octagon,
            popular,
            region: region.to_owned(),
        }
    }

    /// Whether it has so many users now that it should be made again with a finer test.
    fn is_outgrown(this: &Arc<Self>) -> bool {
        !this.popular && matches!(this.inside, Inside::Outline(_)) && Arc::strong_count(this) >= POPULAR
    }

    pub(crate) fn region(&self) -> RegionRef<'_> {
        (&self.region).into()
    }

    #[inline(always)]
    pub(crate) fn bounds(&self, transform: Affine) -> Rect {
        if is_upright(transform) {
            return transform_box(transform, self.bounds);
        }
        let (&Inside::Rounded { center, straight, outer, .. }, None) = (&self.inside, &self.band) else {
            return self.region().bounds(transform);
        };
        let [a, b, c, d, ..] = transform.as_coeffs();
        let core = transform_box(transform, Rect::from_points(center - straight, center + straight));
        core.inflate(outer * (a * a + c * c).sqrt(), outer * (b * b + d * d).sqrt())
    }

    /// The patches to index apart, if there are such.
    pub(crate) fn lanes(&self) -> Option<&[Lane]> {
        self.lanes.as_deref()
    }

    /// How far rounding can move a point like this one on its way through `to_local`.
    #[inline]
    pub(crate) fn slack(&self, to_local: &Affine, point: Point) -> f64 {
        let [a, b, c, d, e, f] = to_local.as_coeffs();
        ROUNDING
            * ((a.abs() + b.abs()) * point.x.abs()
                + (c.abs() + d.abs()) * point.y.abs()
                + e.abs()
                + f.abs()
                + self.size)
    }

    /// Whether the area, or one patch of it, contains a point in its own coordinates.
    #[inline(always)]
    pub(crate) fn contains(&self, local: Point, slack: f64, patch: Option<u8>) -> bool {
        let curve_slack = slack + self.size * CURVE_SLACK;
        let inside = match self.inside {
            // Only a finite number times zero is zero.
            _ if (local.x + local.y) * 0.0 != 0.0 => return false,
            Inside::Nothing => false,
            Inside::Rect(rect) => covers(rect, local, slack),
            Inside::Rounded { center, straight, inner, outer } => {
                (inner - slack..=outer + slack).contains(&past_box(local, center, straight))
            }
            Inside::Convex(ref convex) => convex.contains(local, slack),
            Inside::Ellipse { center, radii } => {
                let from_center = local - center;
                Vec2::new(from_center.x / (radii.x + curve_slack), from_center.y / (radii.y + curve_slack))
                    .hypot2()
                    <= 1.0
            }
            Inside::Outline(ref outline) => outline.contains(local, slack, curve_slack),
        };
        match &self.band {
            Some(known) if !inside => self.band_contains(known, local, slack, patch),
            _ => inside,
        }
    }

    #[inline(never)]
    fn band_contains(&self, known: &OnceLock<Band>, local: Point, slack: f64, patch: Option<u8>) -> bool {
        let Region { shape, stroke, .. } = &self.region;
        let band = known.get_or_init(|| {
            band(shape, stroke.as_ref().expect("only a stroke has a band"), self.size, false)
        });
        let curve_slack = slack + self.size * CURVE_SLACK;
        match patch {
            Some(patch) => band.patch_contains(patch.into(), local, 4.0 * slack, curve_slack),
            None => band.contains(local, slack, curve_slack),
        }
    }
}

/// A stroke's pieces, in short patches if they are to be indexed `apart`.
fn band(shape: &Shape, stroke: &Stroke, size: f64, apart: bool) -> Band {
    stroke.dashed(shape).as_ref().unwrap_or(shape).with_path(0.0, |path| {
        let patch_length = if apart { max(path.perimeter(size) / 32.0, 8.0 * stroke.width) } else { size };
        Band::new(path, stroke, patch_length, size * CURVE_SLACK)
    })
}

/// Finds the area that an equal region already has.
#[derive(Debug, Default)]
pub(crate) struct Areas {
    latest: Option<Arc<Area>>,
    by_path: FxHashMap<u64, Weak<Area>>,
    /// How many entries `by_path` may reach before dead ones are dropped.
    sweep_at: usize,
}

impl Areas {
    #[inline]
    pub(crate) fn get(&mut self, region: RegionRef<'_>) -> &Arc<Area> {
        let area = self
            .latest
            .take()
            .filter(|area| area.region() == region && !Area::is_outgrown(area))
            .unwrap_or_else(|| self.find(region));
        self.latest.insert(area)
    }

    #[inline(never)]
    fn find(&mut self, region: RegionRef<'_>) -> Arc<Area> {
        let hash = if let Form::Path(path) = &region.shape.0 { Some(path.content_hash()) } else { None };
        let known =
            hash.and_then(|hash| self.by_path.get(&hash)?.upgrade()).filter(|area| area.region() == region);
        match known {
            Some(area) if !Area::is_outgrown(&area) => area,
            known => {
                let area = Arc::new(Area::new(region, known.is_some()));
                if let Some(hash) = hash {
                    self.remember(hash, &area);
                }
                area
            }
        }
    }

    fn remember(&mut self, hash: u64, area: &Arc<Area>) {
        if self.by_path.len() >= self.sweep_at {
            self.by_path.retain(|_, area| area.strong_count() > 0);
            self.sweep_at = 64 + 4 * self.by_path.len();
        }
        self.by_path.insert(hash, Arc::downgrade(area));
    }
}
