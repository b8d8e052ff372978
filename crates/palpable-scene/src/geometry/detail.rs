//! Which vertices of a path matter at which scale, by Douglas and Peucker's method.

use kurbo::{Line, ParamCurveNearest, PathEl};

/// Lines are thinned in runs of at most this many, so that the cost is linear for any shape.
const LONGEST_RUN: usize = 256;

/// For each element, the tolerance from which it can be left out. Only a line that another follows ever can.
pub(crate) fn detail(path: &[PathEl]) -> Box<[f64]> {
    let (mut detail, mut start) = (vec![f64::INFINITY; path.len()].into_boxed_slice(), 0);
    let is_line = |at: usize| matches!(path.get(at), Some(PathEl::LineTo(_)));
    for at in 0..path.len() {
        if !(is_line(at) && is_line(at + 1) && at - start < LONGEST_RUN && path[start] != PathEl::ClosePath) {
            split(&path[start..=at], &mut detail[start..=at], f64::INFINITY);
            start = at;
        }
    }
    detail
}

fn split(run: &[PathEl], detail: &mut [f64], above: f64) {
    let [first, between @ .., last] = run else { return };
    let Some(chord) = first.end_point().zip(last.end_point()).map(|(from, to)| Line::new(from, to)) else {
        return;
    };
    let gaps =
        between.iter().filter_map(PathEl::end_point).map(|point| chord.nearest(point, 0.0).distance_sq);
    let Some((gap, at)) = gaps.zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
    let own = gap.sqrt().min(above);
    detail[at] = own;
    split(&run[..=at], &mut detail[..=at], own);
    split(&run[at..], &mut detail[at..], own);
}

#[cfg(test)]
mod tests {
    use kurbo::{BezPath, Point, Vec2};

    use super::*;

    #[test]
    fn what_is_left_out_stays_within_the_tolerance_of_what_is_kept() {
        let (mut coast, mut at, mut left_out) = (BezPath::new(), Point::ZERO, 0);
        coast.move_to(at);
        for step in (0..1500).map(f64::from) {
            at +=
                Vec2::from_angle((step * 0.05).sin() * 4.0 + (step * step).sin()) * (step * 0.7).cos().abs();
            match step % 400.0 {
                97.0 => coast.quad_to(at + Vec2::new(3.0, 1.0), at),
                390.0 => coast.close_path(),
                _ => coast.line_to(at),
            }
        }
        let (path, detail) = (coast.elements(), detail(coast.elements()));
        for tolerance in [0.01, 0.3, 5.0, 1e3] {
            let kept: Vec<usize> = (0..path.len()).filter(|&at| detail[at] > tolerance).collect();
            for pair in kept.windows(2).filter(|pair| pair[1] > pair[0] + 1) {
                assert!(path[pair[0] + 1..=pair[1]].iter().all(|part| matches!(part, PathEl::LineTo(_))));
                let point = |at: usize| path[at].end_point().unwrap();
                let chord = Line::new(point(pair[0]), point(pair[1]));
                assert!(
                    (pair[0]..pair[1])
                        .all(|at| chord.nearest(point(at), 0.0).distance_sq.sqrt() <= tolerance)
                );
            }
            left_out += path.len() - kept.len();
        }
        assert!(left_out > 3000, "only {left_out} were left out");
    }
}
