//! A grid over one outline, whose cells say "inside", "outside" or which few edges to test.
//!
//! In each row, neighbouring cells that edges touch form a run. The winding number left of a run is fixed,
//! so a point in the run needs only the run's own edges.

use kurbo::{CubicBez, Line, Point, Rect};
use peniko::Fill;

use super::crossing::level_crossing;
use crate::geometry::{hull_box, is_inside, line_box, max, min};

const OUTSIDE: u16 = 0;
const INSIDE: u16 = 1;
/// Higher values name a run. There are at most 256 rows of 128 runs.
const FIRST_RUN: u16 = 2;

#[derive(Debug)]
pub(super) struct Cells {
    across: Axis,
    down: Axis,
    /// Each edge is listed in every cell that it comes this near.
    margin: f64,
    cells: Vec<u16>,
    runs: Vec<Run>,
    /// Lines by their first point, then curves by their index counted on from the points.
    edges: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Run {
    winding: i32,
    start: u32,
    end: u32,
}

pub(super) enum Cell<'a> {
    Clear { inside: bool },
    Crossed { winding: i32, edges: &'a [u32] },
}

#[derive(Clone, Copy, Debug)]
struct Axis {
    origin: f64,
    step: f64,
    per_unit: f64,
    count: u32,
    last: f64,
}

/// The cells of one row that one edge touches.
struct Span {
    edge: u32,
    first_cell: u32,
    /// How the edge crosses the middle of the row.
    crossing: i32,
}

#[expect(clippy::cast_possible_truncation, reason = "casts saturate, and the result is clamped")]
impl Axis {
    fn new(origin: f64, length: f64, side: f64) -> Self {
        let count = ((length / side) as u32).min(255) + 1;
        Self {
            origin,
            step: length / f64::from(count),
            per_unit: f64::from(count) / length,
            count,
            last: f64::from(count - 1),
        }
    }

    #[inline]
    fn cell(self, at: f64) -> u32 {
        // Adding this leaves the nearest whole number in the low bits, which is quicker than a cast.
        const SHIFT: f64 = (1_u64 << 52) as f64;
        (min(max((at - self.origin) * self.per_unit - 0.5, 0.0), self.last) + SHIFT).to_bits() as u32
    }

    fn position(self, cell: f64) -> f64 {
        self.origin + cell * self.step
    }
}

impl Cells {
    pub(super) fn new(
        points: &[Point],
        lines: &[u32],
        curves: &[CubicBez],
        bounds: Rect,
        side: f64,
        rule: Fill,
    ) -> Self {
        let across = Axis::new(bounds.x0, bounds.width(), side);
        let down = Axis::new(bounds.y0, bounds.height(), side);
        let mut grid = Self {
            across,
            down,
            margin: bounds.size().max_side() * 1e-6,
            cells: vec![OUTSIDE; (across.count * down.count) as usize],
            runs: Vec::new(),
            edges: Vec::new(),
        };
        let mut spans = Vec::with_capacity(2 * (lines.len() + curves.len()));
        for &edge in lines {
            let (from, to) = (points[edge as usize], points[edge as usize + 1]);
            grid.mark(edge, Line::new(from, to), line_box(from, to), true, &mut spans);
        }
        for (curve, edge) in curves.iter().zip(crate::limits::narrow(points.len())..) {
            grid.mark(edge, Line::new(curve.p0, curve.p3), hull_box(curve), false, &mut spans);
        }
        grid.number_runs();
        grid.list_edges(&spans);
        grid.resolve_windings(rule);
        grid
    }

    /// What is known at `point`, unless `slack` reaches farther than the cells were made for.
    #[inline]
    pub(super) fn at(&self, point: Point, slack: f64) -> Option<Cell<'_>> {
        let cell =
            self.cells[(self.down.cell(point.y) * self.across.count + self.across.cell(point.x)) as usize];
        (slack <= self.margin).then(|| match cell.checked_sub(FIRST_RUN) {
            None => Cell::Clear { inside: cell == INSIDE },
            Some(run) => {
                let Run { winding, start, end } = self.runs[usize::from(run)];
                Cell::Crossed { winding, edges: &self.edges[start as usize..end as usize] }
            }
        })
    }

    #[inline(always)]
    fn mark(&mut self, edge: u32, Line { p0, p1 }: Line, hull: Rect, straight: bool, spans: &mut Vec<Span>) {
        let top = self.down.cell(hull.y0 - self.margin);
        let bottom = self.down.cell(hull.y1 + self.margin);
        for row in top..bottom + 1 {
            let mut left = hull.x0;
            let mut right = hull.x1;
            if straight && bottom > top + 1 {
                let x_at = |y: f64| p0.x + (p1.x - p0.x) * (y - p0.y) / (p1.y - p0.y);
                let upper = x_at(self.down.position(f64::from(row)) - self.margin);
                let lower = x_at(self.down.position(f64::from(row + 1)) + self.margin);
                left = max(min(upper, lower), left);
                right = min(max(upper, lower), right);
            }
            let first_cell = row * self.across.count + self.across.cell(min(left, right) - self.margin);
            let last_cell = row * self.across.count + self.across.cell(max(left, right) + self.margin);
            // Most edges touch one cell or two, and this marks those with no branch to guess.
            self.cells[first_cell as usize] = FIRST_RUN;
            self.cells[last_cell as usize] = FIRST_RUN;
            if last_cell > first_cell + 1 {
                self.cells[first_cell as usize..last_cell as usize].fill(FIRST_RUN);
            }
            let crossing = level_crossing(p0.y, p1.y, self.down.position(f64::from(row) + 0.5));
            spans.push(Span { edge, first_cell, crossing });
        }
    }

    fn number_runs(&mut self) {
        let mut latest = FIRST_RUN - 1;
        for row in self.cells.chunks_mut(self.across.count as usize) {
            let mut in_run = false;
            for cell in row {
                let marked = *cell != OUTSIDE;
                latest += u16::from(marked && !in_run);
                *cell = if marked { latest } else { OUTSIDE };
                in_run = marked;
            }
        }
        self.runs = vec![Run::default(); usize::from(latest + 1 - FIRST_RUN)];
    }

    /// Lists each run's edges, and leaves in its `winding` what they add to the cells on its right.
    fn list_edges(&mut self, spans: &[Span]) {
        let run_of = |span: &Span| usize::from(self.cells[span.first_cell as usize] - FIRST_RUN);
        for span in spans {
            let run = &mut self.runs[run_of(span)];
            run.end += 1;
            run.winding += span.crossing;
        }
        let mut total = 0;
        for run in &mut self.runs {
            run.start = total;
            total += std::mem::replace(&mut run.end, total);
        }
        self.edges = vec![0; spans.len()];
        for span in spans {
            let run = &mut self.runs[run_of(span)];
            self.edges[run.end as usize] = span.edge;
            run.end += 1;
        }
    }

    fn resolve_windings(&mut self, rule: Fill) {
        for row in self.cells.chunks_mut(self.across.count as usize) {
            let mut winding = 0;
            let mut latest = OUTSIDE;
            for cell in row {
                if *cell > latest {
                    latest = *cell;
                    winding +=
                        std::mem::replace(&mut self.runs[usize::from(latest - FIRST_RUN)].winding, winding);
                }
                *cell = if *cell == OUTSIDE { INSIDE * u16::from(is_inside(winding, rule)) } else { *cell };
            }
        }
    }
}
