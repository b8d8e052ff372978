//! A region made ready for exact containment tests, and shared by objects of one shape.

use std::sync::{Arc, Weak};

use kurbo::{Affine, PathEl, Point, Rect, Shape as _, Vec2};
use rustc_hash::FxHashMap;

use super::band::Band;
use super::outline::Outline;
use crate::Region;
use crate::geometry::{covers, max};
use crate::region::RegionRef;
use crate::shape::Form;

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
    inside: Inside,
    band: Option<Band>,
    /// Whether the index should hold each patch apart, because the whole is a thin line in a big box.
    loose: bool,
    popular: bool,
    region: Region,
}

#[derive(Debug)]
enum Inside {
    Nothing,
    Rect(Rect),
    Rounded { center: Point, straight: Vec2, radius: f64 },
    Ellipse { center: Point, radii: Vec2 },
    Outline(Outline),
}

impl Area {
    fn new(region: RegionRef<'_>, popular: bool) -> Self {
        let RegionRef { shape, fill, stroke } = region;
        let bounds = shape.bounds();
        let (center, half) = (bounds.center(), bounds.size().to_vec2() / 2.0);
        let inside = match (fill, shape.as_rect(), &shape.0) {
            (None, ..) => Inside::Nothing,
            _ if bounds.is_zero_area() => Inside::Nothing,
            (_, Some(rect), _) => Inside::Rect(rect),
            (_, _, Form::Rect(_, radius)) => {
                let radius = radius.min(half.x).min(half.y);
                Inside::Rounded { center, straight: half - Vec2::splat(radius), radius }
            }
            (_, _, Form::Ellipse(_)) => Inside::Ellipse { center, radii: half },
            (Some(rule), _, Form::Path(path)) => {
                Inside::Outline(Outline::new(path.get().elements(), bounds, rule, popular))
            }
        };
        let size = bounds.size().max_side() + stroke.map_or(0.0, |stroke| stroke.width);
        let mut loose = false;
        let band = stroke.filter(|stroke| stroke.width > 0.0).map(|stroke| {
            let dashed = stroke.dashed(shape);
            loose = matches!(inside, Inside::Nothing)
                && matches!(&shape.0, Form::Path(path) if !path.get().elements().contains(&PathEl::ClosePath));
            dashed.as_ref().unwrap_or(shape).with_path(0.0, |path| {
                let patch_length = if loose { max(path.perimeter(size) / 48.0, 8.0 * stroke.width) } else { size };
                Band::new(path, stroke, patch_length, size * CURVE_SLACK)
            })
        });
        loose &= band.as_ref().is_some_and(|band| band.patch_boxes().len() <= MAX_LOOSE_PATCHES);
        Self { size, inside, band, loose, popular, region: region.to_owned() }
    }

    pub(crate) fn region(&self) -> RegionRef<'_> {
        (&self.region).into()
    }

    /// The boxes of the patches to index apart, if there are such.
    pub(crate) fn loose_patches(&self) -> Option<&[Rect]> {
        self.band.as_ref().filter(|_| self.loose).map(Band::patch_boxes)
    }

    /// Whether the area, or just one of its patches, contains the point that `to_local` maps.
    #[inline]
    pub(crate) fn contains(&self, to_local: &Affine, point: Point, patch: Option<u8>) -> bool {
        let [a, b, c, d, e, f] = to_local.as_coeffs();
        let (x, y) = (Vec2::new(a, b) * point.x, Vec2::new(c, d) * point.y);
        let local = Point::new(x.x + y.x + e, x.y + y.y + f);
        let slack =
            ROUNDING * (x.x.abs() + x.y.abs() + y.x.abs() + y.y.abs() + e.abs() + f.abs() + self.size);
        let curve_slack = slack + self.size * CURVE_SLACK;
        let inside = match self.inside {
            Inside::Nothing => false,
            Inside::Rect(rect) => covers(rect, local, slack),
            Inside::Rounded { center, straight, radius } => {
                let from_center = local - center;
                let corner = Vec2::new(
                    max(from_center.x.abs() - straight.x, 0.0),
                    max(from_center.y.abs() - straight.y, 0.0),
                );
                corner.hypot2() <= (radius + slack).powi(2)
            }
            Inside::Ellipse { center, radii } => {
                let from_center = local - center;
                Vec2::new(from_center.x / (radii.x + curve_slack), from_center.y / (radii.y + curve_slack))
                    .hypot2()
                    <= 1.0
            }
            Inside::Outline(ref outline) => outline.contains(local, slack, curve_slack),
        };
        inside
            || self.band.as_ref().is_some_and(|band| match patch {
                Some(patch) => band.patch_contains(patch.into(), local, slack, curve_slack),
                None => band.contains(local, slack, curve_slack),
            })
    }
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
    pub(crate) fn get(&mut self, region: RegionRef<'_>) -> Arc<Area> {
        let hash = if let Form::Path(path) = &region.shape.0 { Some(path.content_hash()) } else { None };
        let equal = |area: &Arc<Area>| area.region() == region;
        let known =
            self.latest.take().filter(equal).or_else(|| self.by_path.get(&hash?)?.upgrade().filter(equal));
        let area = match known {
            Some(area) if area.popular || !matches!(area.inside, Inside::Outline(_)) => area,
            Some(area) if Arc::strong_count(&area) < POPULAR => area,
            known => {
                let area = Arc::new(Area::new(region, known.is_some()));
                if let Some(hash) = hash {
                    self.remember(hash, &area);
                }
                area
            }
        };
        self.latest.insert(area).clone()
    }

    fn remember(&mut self, hash: u64, area: &Arc<Area>) {
        if self.by_path.len() >= self.sweep_at {
            self.by_path.retain(|_, area| area.strong_count() > 0);
            self.sweep_at = 64 + 4 * self.by_path.len();
        }
        self.by_path.insert(hash, Arc::downgrade(area));
    }
}
