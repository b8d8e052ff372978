//! The `vello-cpu` presenter.

use std::fmt;

use palpable_present::{Failure, Mount, Offer, Pending, PixelSink, Presenter, Target, ready};
use palpable_scene::kurbo::BezPath;
use palpable_scene::peniko::ImageBrush;
use palpable_scene::{
    Affine, BlendMode, Canvas, Fill, Frame, Id, Image, Layer, Paint, Point, Probe, Rect, Vec2, Viewport,
};
use rustc_hash::FxHashMap;
use vello_cpu::{ImageSource, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

use crate::is_covered;

/// Draws on the CPU, and redraws only the part of the picture that changed. It needs no GPU.
pub struct VelloCpu {
    sink: Option<Box<dyn PixelSink>>,
    shift: Vec2,
    picture: Pixmap,
    frames: Rasteriser,
    probes: Rasteriser,
    images_in_use: usize,
}

struct Rasteriser {
    context: RenderContext,
    resources: Resources,
    /// Images made ready for vello, by the id of their pixels, and whether this frame has used them.
    images: FxHashMap<u64, (ImageSource, bool)>,
}

impl VelloCpu {
    /// The presenter's name.
    pub const NAME: &str = "vello-cpu";

    /// Offers it to a launch.
    pub fn offer() -> Offer {
        Offer::new(Self::NAME, |mount| Self::mount(&mount))
    }

    /// Mounts it on a target.
    pub fn mount(mount: &Mount) -> Result<Self, Failure> {
        let sink = if let Target::Window(window) = &mount.target {
            Some(window.clone().pixel_sink()?)
        } else {
            None
        };
        Ok(Self {
            sink,
            shift: Vec2::ZERO,
            picture: Pixmap::new(0, 0),
            frames: Rasteriser::new(1, 1),
            probes: Rasteriser::new(1, 1),
            images_in_use: 0,
        })
    }

    /// Draws everything this many logical pixels out of place, to show that a check of presenters can fail.
    #[must_use]
    pub fn shifted(self, shift: Vec2) -> Self {
        Self { shift, ..self }
    }

    /// Draws the layers up to `top` in a box of logical pixels, which may lie outside the window, magnified by `scale`.
    pub fn close_up(
        &mut self,
        frame: &Frame<'_>,
        top: Layer,
        area: Rect,
        scale: f64,
    ) -> Result<Image, Failure> {
        let [width, height] =
            sides(Viewport { size: area.size(), scale_factor: scale })?.map(|side| side.max(1));
        if (width, height) != (self.frames.context.width(), self.frames.context.height()) {
            self.frames.context = RenderContext::new(width, height);
        }
        let mut patch = Pixmap::new(width, height);
        let view = Rect::new(0.0, 0.0, width.into(), height.into());
        let to_device = Affine::translate(-area.origin().to_vec2()).then_scale(scale);
        frame.draw_close_up(top, to_device, view.inflate(1.0, 1.0), &mut self.frames);
        self.frames.render(&mut patch, cleared(frame));
        self.picture = Pixmap::new(0, 0);
        Image::from_rgba(width.into(), height.into(), patch.data_as_u8_slice().into()).map_err(Failure::new)
    }

    fn covers(&mut self, probe: &Probe<'_>) -> bool {
        let mut pixel = Pixmap::new(1, 1);
        probe.draw([0, 0], &mut self.probes);
        self.probes.render(&mut pixel, RasterizerSettings::default());
        is_covered(pixel.sample(0, 0).a)
    }

    /// Draws one box of whole pixels apart, and copies it into the picture.
    #[expect(clippy::cast_possible_truncation, reason = "the box is whole pixels of the picture")]
    fn repaint(&mut self, frame: &Frame<'_>, area: Rect, settings: RasterizerSettings) {
        let [x, y, width, height] = [area.x0, area.y0, area.width(), area.height()].map(|at| at as u16);
        let mut patch = Pixmap::new(width, height);
        frame.draw(self.shift, area.inflate(1.0, 1.0), &mut self.frames);
        self.frames
            .render(&mut patch, RasterizerSettings { offset: (-i32::from(x), -i32::from(y)), ..settings });
        let stride = usize::from(self.picture.width());
        let rows = self.picture.data_mut().chunks_mut(stride).skip(y.into());
        for (row, fresh) in rows.zip(patch.data().chunks(width.into())) {
            row[x.into()..][..fresh.len()].copy_from_slice(fresh);
        }
    }
}

fn sides(viewport: Viewport) -> Result<[u16; 2], Failure> {
    match viewport.pixels().map(u16::try_from) {
        [Ok(width), Ok(height)] => Ok([width, height]),
        _ => Err(Failure::new("the picture is over 65,535 pixels a side")),
    }
}

fn cleared(frame: &Frame<'_>) -> RasterizerSettings {
    RasterizerSettings { target_init: TargetInit::Clear(frame.background()), ..Default::default() }
}

impl Presenter for VelloCpu {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        let viewport = frame.camera.viewport();
        let [width, height] = sides(viewport)?;
        let resized = (width, height) != (self.picture.width(), self.picture.height());
        if resized {
            self.picture = Pixmap::new(width, height);
            self.frames.context = RenderContext::new(width, height);
        }
        let whole = Rect::new(0.0, 0.0, width.into(), height.into());
        let settings = cleared(frame);
        // Only a whole frame shows which images are no longer used.
        let is_hoarding = self.frames.images.len() > 2 * self.images_in_use + 64;
        match frame.damaged_pixels(self.shift).filter(|_| !resized && !is_hoarding) {
            Some(area) if area.is_zero_area() => {}
            Some(area) => self.repaint(frame, area, settings),
            _ => {
                frame.draw(self.shift, whole, &mut self.frames);
                self.frames.render(&mut self.picture, settings);
                self.frames.images.retain(|_, (_, used)| std::mem::take(used));
                self.images_in_use = self.frames.images.len();
            }
        }
        self.sink
            .as_mut()
            .map_or(Ok(()), |sink| sink.show(viewport.pixels(), self.picture.data_as_u8_slice()))
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        let pick =
            |&point| frame.probes(self.shift, point).into_iter().find(|probe| self.covers(probe))?.object();
        ready(Ok(points.iter().map(pick).collect()))
    }

    fn pixels(&mut self) -> Pending<Image> {
        let (width, height) = (self.picture.width().into(), self.picture.height().into());
        ready(Image::from_rgba(width, height, self.picture.data_as_u8_slice().to_vec()).map_err(Failure::new))
    }
}

impl Rasteriser {
    fn new(width: u16, height: u16) -> Self {
        Self {
            context: RenderContext::new(width, height),
            resources: Resources::new(),
            images: FxHashMap::default(),
        }
    }

    fn render(&mut self, pixmap: &mut Pixmap, settings: RasterizerSettings) {
        self.context.flush();
        self.context.render_with(pixmap, &mut self.resources, settings);
        self.context.reset();
    }
}

impl Canvas for Rasteriser {
    fn fill(&mut self, outline: &BezPath, rule: Fill, paint: &Paint, paint_to_device: Affine) {
        match paint {
            Paint::Solid(color) => self.context.set_paint(*color),
            Paint::Gradient(placed) => {
                self.context.set_paint(placed.0.clone());
                self.context.set_paint_transform(paint_to_device * placed.1);
            }
            Paint::Image(placed) => {
                let ImageBrush { image, sampler } = &placed.0;
                let entry = self
                    .images
                    .entry(image.data.id())
                    .or_insert_with(|| (ImageSource::from_peniko_image_data(image), true));
                entry.1 = true;
                self.context.set_paint(ImageBrush { image: entry.0.clone(), sampler: *sampler });
                self.context.set_paint_transform(paint_to_device * placed.1);
            }
        }
        self.context.set_fill_rule(rule);
        self.context.fill_path(outline);
    }

    fn push_clip(&mut self, outline: &BezPath, rule: Fill) {
        self.context.set_fill_rule(rule);
        self.context.push_clip_path(outline);
    }

    fn pop_clip(&mut self) {
        self.context.pop_clip();
    }

    fn push_layer(&mut self, opacity: f32, blend: BlendMode) {
        self.context.push_layer(None, Some(blend), Some(opacity), None, None);
    }

    fn pop_layer(&mut self) {
        self.context.pop_layer();
    }
}

impl fmt::Debug for VelloCpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VelloCpu").finish_non_exhaustive()
    }
}
