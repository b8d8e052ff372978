//! Bounds the cost of a scribble, whose crossings grow as the square of its edges.

use kurbo::{Point, Rect};
use peniko::Fill;
use rustc_hash::FxHashMap;

use crate::geometry::{is_inside, line_box, max, min, union};

/// The rows and columns of the raster that stands in for a tangle.
const SIDE: u32 = 512;

pub(super) type Rings = Vec<Vec<[f64; 2]>>;

pub(super) fn edges(rings: &Rings) -> impl Iterator<Item = (Point, Point)> {
    let point = |&[x, y]: &[f64; 2]| Point::new(x, y);
    rings.iter().flat_map(move |ring| ring.iter().map(point).zip(ring.iter().cycle().skip(1).map(point)))
}

/// Whether very many pairs of edges are of one length and within that of each other, and so may cross.
pub(super) fn is_tangled(rings: &Rings) -> bool {
    let count: usize = rings.iter().map(Vec::len).sum();
    let (most, mut pairs, mut cells) = (1_000_000 + 100 * count, 0, FxHashMap::<_, usize>::default());
    count * count > most
        && edges(rings).any(|(from, to)| {
            let side = line_box(from, to).size().max_side().log2().ceil().exp2();
            let cell = (from.midpoint(to).to_vec2() / side).floor();
            let others = cells.entry([side, cell.x, cell.y].map(f64::to_bits)).or_default();
            pairs += *others;
            *others += usize::from(side > 0.0);
            pairs > most
        })
}

/// Boxes that do not overlap, which cover the pixels of a raster whose centres the rings fill.
#[expect(clippy::cast_possible_truncation, reason = "pixels are within the raster")]
pub(super) fn rasterised(rings: &Rings, rule: Fill) -> Rings {
    let bounds: Rect = edges(rings).map(|(from, to)| line_box(from, to)).reduce(union).unwrap_or_default();
    let pixel = bounds.size() / f64::from(SIDE);
    let stride = SIDE as usize + 1;
    let to_raster =
        |at: Point| Point::new((at.x - bounds.x0) / pixel.width, (at.y - bounds.y0) / pixel.height);
    let mut turns = vec![0_i32; stride * SIDE as usize];
    for (from, to) in edges(rings).map(|(from, to)| (to_raster(from), to_raster(to))) {
        for row in (min(from.y, to.y) + 0.5) as u32..SIDE.min((max(from.y, to.y) + 0.5) as u32) {
            let x = from.lerp(to, (f64::from(row) + 0.5 - from.y) / (to.y - from.y)).x;
            turns[row as usize * stride + SIDE.min((x + 0.5) as u32) as usize] +=
                if from.y < to.y { 1 } else { -1 };
        }
    }
    let corner = |column: u32, row: u32| {
        [bounds.x0 + f64::from(column) * pixel.width, bounds.y0 + f64::from(row) * pixel.height]
    };
    let mut boxes = Vec::new();
    for (turns, row) in turns.chunks(stride).zip(0..) {
        let mut winding = 0;
        let mut start = None;
        for (turn, column) in turns.iter().zip(0..) {
            winding += turn;
            if is_inside(winding, rule) {
                start.get_or_insert(column);
            } else if let Some(start) = start.take() {
                boxes.push(vec![
                    corner(start, row),
                    corner(column, row),
                    corner(column, row + 1),
                    corner(start, row + 1),
                ]);
            }
        }
    }
    boxes
}
