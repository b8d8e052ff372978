//! Drawing what is expected, and comparing pictures in ways that antialiasing does not upset.

use palpable_present::{Mount, Presenter};
use palpable_scene::{Color, Frame, Image, Layer, Rect, Viewport};
use palpable_vello::VelloCpu;

use crate::{Checked, ensure};

/// Pictures are compared by the means of square blocks this many pixels wide.
const BLOCK: u32 = 4;
/// How far a block of one colour may be off, and how far any other, in levels of 255.
const TOLERANCE: (f64, f64) = (10.0, 64.0);
/// A block tells two pictures apart if it differs by this much.
const TELLING: f64 = 12.0;

/// Draws frames whole, on a `vello-cpu` that no host has touched.
pub(crate) struct Renderer(VelloCpu);

/// A picture's blocks: each one's mean colour, and whether that is its only colour.
#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    size: [u32; 2],
    blocks: Vec<([f64; 3], bool)>,
}

impl Renderer {
    pub(crate) fn new() -> Self {
        Self(
            VelloCpu::mount(&Mount::offscreen(Viewport::new(1.0, 1.0))).expect("offscreen, it needs nothing"),
        )
    }

    pub(crate) fn draw(&mut self, frame: Frame<'_>) -> Checked<Image> {
        let drawn = self.0.present(&Frame { damage: None, ..frame });
        drawn.and_then(|()| pollster::block_on(self.0.pixels())).map_err(|failure| failure.to_string())
    }

    pub(crate) fn close_up(
        &mut self,
        frame: &Frame<'_>,
        top: Layer,
        area: Rect,
        scale: f64,
    ) -> Checked<Image> {
        self.0.close_up(frame, top, area, scale).map_err(|failure| failure.to_string())
    }
}

impl Blocks {
    pub(crate) fn of(image: &Image) -> Self {
        let size = [image.width(), image.height()];
        let block = |(x, y): (u32, u32)| {
            let mut sum = [0.0; 3];
            let mut count = 0.0;
            let mut is_flat = true;
            let first = image.pixel(x, y);
            for y in y..(y + BLOCK).min(size[1]) {
                for pixel in (x..(x + BLOCK).min(size[0])).map(|x| image.pixel(x, y)) {
                    for channel in 0..3 {
                        sum[channel] += f64::from(pixel[channel]);
                    }
                    count += 1.0;
                    is_flat = is_flat && pixel == first;
                }
            }
            // A sliver of a block at the border may be all edge.
            (sum.map(|sum| sum / count), is_flat && count == f64::from(BLOCK * BLOCK))
        };
        let steps = |side| (0..side).step_by(BLOCK as usize);
        Self {
            size,
            blocks: steps(size[1]).flat_map(|y| steps(size[0]).map(move |x| (x, y))).map(block).collect(),
        }
    }

    /// The blocks that tell this picture from another of its size.
    pub(crate) fn probes(&self, other: &Self) -> Vec<usize> {
        (0..self.blocks.len())
            .filter(|&at| self.size == other.size && self.gap(other, at) >= TELLING)
            .collect()
    }

    /// Holds this picture to `expected`. One that its presenter calls `rough` may differ in a tenth of its area.
    pub(crate) fn must_be_like(&self, expected: &Self, rough: bool) -> Checked<()> {
        let [width, height] = self.size;
        let [due_width, due_height] = expected.size;
        ensure(self.size == expected.size, || {
            format!("the picture is {width} x {height} pixels, not {due_width} x {due_height}")
        })?;
        let is_wrong = |at: usize| {
            let limit = |&(_, is_flat): &([f64; 3], bool)| if is_flat { TOLERANCE.0 } else { TOLERANCE.1 };
            expected.blocks.get(at).is_some_and(|block| self.gap(expected, at) > limit(block))
        };
        let (wrong, across): (Vec<usize>, _) =
            ((0..self.blocks.len()).filter(|&at| is_wrong(at)).collect(), width.div_ceil(BLOCK) as usize);
        let patch = wrong
            .iter()
            .find(|&&at| !rough && [1, across, across + 1].iter().all(|step| is_wrong(at + step)));
        let too_many = wrong.len() * if rough { 10 } else { 200 } > self.blocks.len().max(400);
        patch.or(wrong.first().filter(|_| too_many)).map_or(Ok(()), |&at| {
            let [found, due] = [self, expected].map(|picture| picture.blocks[at].0.map(f64::round));
            let (x, y) = (at % across * BLOCK as usize, at / across * BLOCK as usize);
            let share = 100.0 * wrong.len() as f64 / self.blocks.len() as f64;
            Err(format!(
                "{share:.2}% of the picture is wrong: at pixel {x}, {y} it is {found:?}, not {due:?}"
            ))
        })
    }

    /// Holds this picture to be `now` and no longer `before`, where those differ, and counts the probes.
    pub(crate) fn must_have_left(&self, before: &Self, now: &Self) -> Checked<usize> {
        let probes = now.probes(before);
        let stale = probes.iter().filter(|&&at| self.gap(before, at) < self.gap(now, at)).count();
        ensure(stale * 5 <= probes.len(), || {
            format!("{stale} of {} probes still show the state before", probes.len())
        })?;
        Ok(probes.len())
    }

    fn gap(&self, other: &Self, at: usize) -> f64 {
        (0..3)
            .map(|channel| (self.blocks[at].0[channel] - other.blocks[at].0[channel]).abs())
            .fold(0.0, f64::max)
    }
}

/// WCAG's relative luminance.
pub(crate) fn luminance([red, green, blue, _]: [u8; 4]) -> f64 {
    Color::from_rgb8(red, green, blue).discard_alpha().relative_luminance().into()
}

/// WCAG's contrast ratio of two luminances, from 1 to 21.
pub(crate) fn contrast(a: f64, b: f64) -> f64 {
    (a.max(b) + 0.05) / (a.min(b) + 0.05)
}

pub(crate) fn pixels(image: &Image) -> impl Iterator<Item = [u8; 4]> {
    image.rgba().as_chunks().0.iter().copied()
}
