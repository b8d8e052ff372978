//! Drawing what is expected, and comparing pictures in ways that antialiasing does not upset.

use palpable_present::{Mount, Presenter};
use palpable_scene::{Color, Frame, Image, Layer, Rect, Viewport};
use palpable_vello::VelloCpu;

use crate::{Checked, ensure};

/// Pictures are compared by the means of square blocks this many pixels wide.
const BLOCK: u32 = 4;
/// How far a block of one colour may be off, and how far any other, in levels of 255.
const FLAT_TOLERANCE: f32 = 10.0;
const EDGE_TOLERANCE: f32 = 64.0;
/// A block tells two pictures apart if it differs by this much.
const TELLING: f32 = 12.0;

/// Draws frames whole, on a `vello-cpu` that no host has touched.
pub(crate) struct Renderer(VelloCpu);

/// A picture's blocks.
#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    size: [u32; 2],
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug)]
struct Block {
    mean: [f32; 3],
    /// Whether that is its only colour.
    is_flat: bool,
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
        let width = image.width() as usize;
        let side = BLOCK as usize;
        let mut blocks = Vec::new();
        for band in image.rgba().as_chunks().0.chunks(width.max(1) * side) {
            for left in (0..width).step_by(side) {
                blocks.push(Block::of(band, width, left));
            }
        }
        Self { size: [image.width(), image.height()], blocks }
    }

    /// The blocks that tell this picture from another of its size.
    pub(crate) fn probes(&self, other: &Self) -> Vec<usize> {
        (0..self.blocks.len())
            .filter(|&at| self.size == other.size && self.gap(other, at) >= TELLING)
            .collect()
    }

    /// Holds this picture to `expected`. In the boxes that are `rough`, it may differ in a tenth of its area.
    pub(crate) fn must_be_like(&self, expected: &Self, rough: &[Rect]) -> Checked<()> {
        let [width, height] = self.size;
        let [due_width, due_height] = expected.size;
        ensure(self.size == expected.size, || {
            format!("the picture is {width} x {height} pixels, not {due_width} x {due_height}")
        })?;
        let across = width.div_ceil(BLOCK) as usize;
        let area_of = |at: usize| {
            let corner = ((at % across) as f64, (at / across) as f64);
            Rect::from_origin_size(corner, (1.0, 1.0)).scale_from_origin(BLOCK.into())
        };
        let is_off = |&at: &usize| {
            self.gap(expected, at) > if expected.blocks[at].is_flat { FLAT_TOLERANCE } else { EDGE_TOLERANCE }
        };
        let (excused, wrong): (Vec<usize>, Vec<usize>) = (0..self.blocks.len())
            .filter(is_off)
            .partition(|&at| rough.iter().any(|area| area.overlaps(area_of(at))));
        let is_patch = |at: &&usize| {
            [1, across, across + 1].iter().all(|step| wrong.binary_search(&(*at + step)).is_ok())
        };
        let blocks = self.blocks.len().max(400);
        let culprit = match wrong.iter().find(is_patch) {
            Some(&at) => at,
            None if wrong.len() * 200 > blocks => wrong[0],
            None if excused.len() * 10 > blocks => excused[0],
            None => return Ok(()),
        };
        let [found, due] = [self, expected].map(|picture| picture.blocks[culprit].mean.map(f32::round));
        let Rect { x0, y0, .. } = area_of(culprit);
        let share = 100.0 * (wrong.len() + excused.len()) as f64 / self.blocks.len() as f64;
        Err(format!("{share:.2}% of the picture is wrong: at pixel {x0}, {y0} it is {found:?}, not {due:?}"))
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

    fn gap(&self, other: &Self, at: usize) -> f32 {
        let [red, green, blue] = self.blocks[at].mean;
        let [other_red, other_green, other_blue] = other.blocks[at].mean;
        (red - other_red).abs().max((green - other_green).abs()).max((blue - other_blue).abs())
    }
}

impl Block {
    /// The block at `left` in some rows of this width.
    fn of(band: &[[u8; 4]], width: usize, left: usize) -> Self {
        let first = band[left];
        let right = width.min(left + BLOCK as usize);
        let mut sum = [0_u16; 3];
        let mut count = 0_u16;
        let mut is_flat = true;
        for row in band.chunks(width) {
            for pixel in &row[left..right] {
                sum = [
                    sum[0] + u16::from(pixel[0]),
                    sum[1] + u16::from(pixel[1]),
                    sum[2] + u16::from(pixel[2]),
                ];
                count += 1;
                is_flat &= *pixel == first;
            }
        }
        // A sliver of a block at the border may be all edge.
        is_flat &= u32::from(count) == BLOCK * BLOCK;
        Self { mean: sum.map(|sum| f32::from(sum) / f32::from(count)), is_flat }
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
