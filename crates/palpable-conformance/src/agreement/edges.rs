//! Measures where a presenter draws edges, with every hit area painted in a flat colour.

use palpable_present::Presenter;
use palpable_scene::{Frame, Image, Point};

use super::sketch::{COLORS, GROUND, pieces, scene};
use super::{LEEWAY, outline_points};
use crate::{Checked, ensure, spread};

/// Each edge is measured in a square of this many pixels, against this many reference points across a pixel.
const SQUARE: u32 = 8;
const SUBSAMPLES: u32 = 4;
const MOST_MEASURED: usize = 300;

/// How far each measured edge is drawn from where it is hit, in logical pixels.
pub(crate) async fn drawn_edges(presenter: &mut dyn Presenter, frame: &Frame<'_>) -> Checked<Vec<f64>> {
    let camera = frame.camera;
    let viewport = frame.camera.viewport();
    let pieces = pieces(frame, viewport.size.to_rect());
    let scene = scene(&pieces)?;
    presenter
        .present(&Frame::new(scene.tree(), camera))
        .map_err(|failure| format!("drawing failed: {failure}"))?;
    let picture = presenter.pixels().await.map_err(|failure| format!("no picture: {failure}"))?;
    ensure([picture.width(), picture.height()] == viewport.pixels(), || {
        "the picture is not the viewport's size".into()
    })?;
    let color_at = |pixel: Point| {
        let hit = scene.tree().hit(&camera, (pixel.to_vec2() / viewport.scale_factor).to_point());
        hit.and_then(|id| scene.key(id)).map_or(GROUND, |&key| pieces[key].color)
    };
    let measure = |(point, _): (Point, _)| {
        let error = error(&picture, (point.to_vec2() * viewport.scale_factor).to_point(), color_at)?;
        Some((error / viewport.scale_factor, point))
    };
    let mut errors: Vec<(f64, Point)> =
        spread(outline_points(frame.tree, &camera, MOST_MEASURED), MOST_MEASURED)
            .into_iter()
            .filter_map(measure)
            .collect();
    errors.sort_by(|a, b| b.0.total_cmp(&a.0));
    // Edges that lie on one another darken their pixels, in any renderer that works by coverage.
    let wrong = errors.iter().take_while(|(error, _)| *error > LEEWAY).count();
    let excused = errors.len() / 20;
    ensure(wrong <= excused, || {
        let (worst, Point { x, y }) = errors[0];
        format!(
            "{wrong} of {} edges are drawn over {LEEWAY} px from where they are hit: {worst:.2} px at {x:.1}, {y:.1} and zoom {:.3}",
            errors.len(),
            camera.zoom()
        )
    })?;
    Ok(errors.into_iter().map(|(error, _)| error).collect())
}

/// The area that is drawn in the wrong colour over the length of the edge, if just two colours meet here.
#[expect(clippy::cast_possible_truncation, reason = "the corner is checked to be in the picture")]
fn error(picture: &Image, middle: Point, color_at: impl Fn(Point) -> usize) -> Option<f64> {
    let corner =
        |at: f64, side: u32| (at as u32).checked_sub(SQUARE / 2).filter(|corner| corner + SQUARE <= side);
    let left = corner(middle.x, picture.width())?;
    let top = corner(middle.y, picture.height())?;
    let across = SQUARE * SUBSAMPLES;
    let place = |corner: u32, at: u32| f64::from(corner) + (f64::from(at) + 0.5) / f64::from(SUBSAMPLES);
    let grid: Vec<usize> = (0..across * across)
        .map(|at| color_at(Point::new(place(left, at % across), place(top, at / across))))
        .collect();
    let one = grid[0];
    let other = *grid.iter().find(|&&color| color != grid[0])?;
    let share = grid.iter().filter(|&&color| color == one).count() as f64 / grid.len() as f64;
    if grid.iter().any(|&color| color != one && color != other) || !(0.25..=0.75).contains(&share) {
        return None;
    }
    let rows: Vec<&[usize]> = grid.chunks(across as usize).collect();
    let sideways = rows.iter().flat_map(|row| row.windows(2)).filter(|pair| pair[0] != pair[1]).count();
    let upright =
        rows.windows(2).flat_map(|pair| pair[0].iter().zip(pair[1])).filter(|(a, b)| a != b).count();
    let length = (sideways as f64).hypot(upright as f64) / f64::from(SUBSAMPLES);
    let from_other =
        |color: &[u8]| [0, 1, 2].map(|channel| f64::from(color[channel]) - f64::from(COLORS[other][channel]));
    let dot = |a: [f64; 3], b: [f64; 3]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let axis = from_other(&COLORS[one]);
    let pixels = (0..SQUARE * SQUARE).map(|at| picture.pixel(left + at % SQUARE, top + at / SQUARE));
    let drawn: f64 = pixels.map(|pixel| dot(from_other(&pixel), axis) / dot(axis, axis)).sum();
    Some((drawn - share * f64::from(SQUARE * SQUARE)).abs() / length)
}
