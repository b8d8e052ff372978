//! The `vello` presenter.

use std::fmt;

use palpable_gpu::wgpu::{self, Texture, TextureUsages};
use palpable_gpu::{Gpu, Needs, has_hardware};
use palpable_present::{Approximation, Failure, Mount, Offer, Pending, Presenter, ready};
use palpable_scene::kurbo::BezPath;
use palpable_scene::{
    Affine, BlendMode, Canvas, Color, Fill, Frame, Id, Image, Paint, Point, Probe, Rect, Vec2,
};
use rustc_hash::FxHashMap;
use vello::{AaConfig, AaSupport, RenderParams, Renderer, RendererOptions};

use crate::is_covered;

/// Probes along each side of one sheet of them.
const SHEET: u32 = 32;
/// Pixels from one probe to the next, so that none draws on another.
const PITCH: u32 = 2;
/// vello leaves out, with no error, any image that does not fit its atlas of this many pixels.
const ATLAS: u64 = 8192 * 8192;

/// Draws with vello's compute shaders.
pub struct Vello {
    renderer: Renderer,
    shift: Vec2,
    frames: Option<Texture>,
    probes: Option<Texture>,
    renders: u32,
    blends_in_clip: bool,
    gpu: Gpu,
}

struct Encoder {
    scene: vello::Scene,
    size: [u32; 2],
    open_clips: usize,
    /// vello blends only with what has been drawn inside the nearest clip.
    blends_in_clip: bool,
    /// The pixels in each image, by its id.
    images: FxHashMap<u64, u64>,
}

impl Vello {
    /// The presenter's name.
    pub const NAME: &str = "vello";

    /// Offers it to a launch, as the one to start on where there is a hardware GPU.
    pub fn offer() -> Offer {
        Offer::pending(Self::NAME, |mount| async move { Self::mount(&mount).await })
            .preferred_if(has_hardware)
    }

    /// Mounts it on a target.
    pub async fn mount(mount: &Mount) -> Result<Self, Failure> {
        let gpu = Gpu::open(mount, Needs::Compute).await?;
        let options = RendererOptions { antialiasing_support: AaSupport::area_only(), ..Default::default() };
        let renderer = Renderer::new(gpu.device(), options).map_err(Failure::new)?;
        gpu.check()?;
        Ok(Self {
            renderer,
            shift: Vec2::ZERO,
            frames: None,
            probes: None,
            renders: 0,
            blends_in_clip: false,
            gpu,
        })
    }

    /// Draws everything this many logical pixels out of place, to show that a check of presenters can fail.
    #[must_use]
    pub fn shifted(self, shift: Vec2) -> Self {
        Self { shift, ..self }
    }

    /// Its hold on the GPU.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Renders into a texture one row taller than the picture.
    ///
    /// When its buffers overflow, vello reports success and leaves the old pixels. A pixel in the extra row
    /// that changes with every render shows whether it really drew.
    fn render(
        &mut self,
        mut encoder: Encoder,
        base_color: Color,
        is_probe: bool,
    ) -> Result<Texture, Failure> {
        self.gpu.catch_up()?;
        let [width, height] = encoder.size;
        let slot = if is_probe { &mut self.probes } else { &mut self.frames };
        let texture = self.gpu.keep_texture(
            slot,
            [width, height + 1],
            TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC,
            1,
        )?;
        self.renders = self.renders.wrapping_add(1);
        let [red, green, blue, _] = self.renders.to_le_bytes();
        let sentinel = Rect::from_origin_size((0.0, f64::from(height)), (1.0, 1.0));
        encoder.scene.fill(
            Fill::NonZero,
            Affine::IDENTITY,
            Color::from_rgb8(red, green, blue),
            None,
            &sentinel,
        );

        let params =
            RenderParams { base_color, width, height: height + 1, antialiasing_method: AaConfig::Area };
        let device = self.gpu.device();
        let queue = self.gpu.queue();
        let view = texture.create_view(&Default::default());
        self.renderer
            .render_to_texture(device, queue, &encoder.scene, &view, &params)
            .map_err(Failure::new)?;
        let sentinel = self.gpu.read(&texture, [0, height], [1, 1]);
        self.gpu.verify(async move {
            let is_drawn = sentinel.await?.pixel(0, 0) == [red, green, blue, 255];
            is_drawn.then_some(()).ok_or_else(|| Failure::new("the picture overflowed vello's GPU buffers"))
        })?;
        Ok(texture)
    }

    /// Draws every probe on a pixel of its own, so that no two colours ever blend, and then looks at them.
    fn begin_pick(
        &mut self,
        frame: &Frame<'_>,
        points: &[Point],
    ) -> Result<Pending<Vec<Option<Id>>>, Failure> {
        let pixel = |at: u32| [at % SHEET * PITCH, at / SHEET * PITCH];
        let probes_at =
            |(at, &point)| frame.probes(self.shift, point).into_iter().map(move |probe| (at, probe));
        let probes: Vec<(usize, Probe<'_>)> = points.iter().enumerate().flat_map(probes_at).collect();
        let mut sheets = Vec::new();
        for probes in probes.chunks((SHEET * SHEET) as usize) {
            let mut encoder = Encoder::new([SHEET * PITCH; 2]);
            for ((_, probe), at) in probes.iter().zip(0..) {
                probe.draw(pixel(at), &mut encoder);
            }
            let texture = self.render(encoder, Color::BLACK, true)?;
            let objects: Vec<_> = probes.iter().map(|(point, probe)| (*point, probe.object())).collect();
            sheets.push((self.gpu.read(&texture, [0, 0], [SHEET * PITCH; 2]), objects));
        }
        let mut picks: Vec<Option<Option<Id>>> = vec![None; points.len()];
        Ok(Box::pin(async move {
            for (sheet, objects) in sheets {
                let sheet = sheet.await?;
                for ((point, object), [x, y]) in objects.into_iter().zip((0..).map(pixel)) {
                    picks[point] = picks[point].or(is_covered(sheet.pixel(x, y)[0]).then_some(object));
                }
            }
            Ok(picks.into_iter().map(Option::flatten).collect())
        }))
    }
}

impl Presenter for Vello {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        let mut encoder = Encoder::new(frame.camera.viewport().pixels());
        let picture = self.gpu.picture(encoder.size)?;
        frame.draw(self.shift, encoder.bounds(), &mut encoder);
        if encoder.images.values().sum::<u64>() > ATLAS {
            return Err(Failure::new("the images in view are more than vello's atlas holds"));
        }
        self.blends_in_clip = encoder.blends_in_clip;
        let rendered = self.render(encoder, frame.background(), false)?;
        let mut commands =
            self.gpu.device().create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        commands.copy_texture_to_texture(rendered.as_image_copy(), picture.as_image_copy(), picture.size());
        self.gpu.queue().submit([commands.finish()]);
        self.gpu.show()
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        self.begin_pick(frame, points).unwrap_or_else(|failure| ready(Err(failure)))
    }

    fn pixels(&mut self) -> Pending<Image> {
        self.gpu.pixels()
    }

    fn approximations(&self) -> Vec<Approximation> {
        self.blends_in_clip.then_some(Approximation::BlendMode).into_iter().collect()
    }
}

impl Encoder {
    fn new(size: [u32; 2]) -> Self {
        Self {
            scene: vello::Scene::new(),
            size,
            open_clips: 0,
            blends_in_clip: false,
            images: FxHashMap::default(),
        }
    }

    fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size[0].into(), self.size[1].into())
    }
}

impl Canvas for Encoder {
    fn fill(&mut self, outline: &BezPath, rule: Fill, paint: &Paint, paint_to_device: Affine) {
        let identity = Affine::IDENTITY;
        match paint {
            Paint::Solid(color) => self.scene.fill(rule, identity, *color, None, outline),
            Paint::Gradient(placed) => {
                self.scene.fill(rule, identity, &placed.0, Some(paint_to_device * placed.1), outline)
            }
            Paint::Image(placed) => {
                let image = &placed.0.image;
                self.images.insert(image.data.id(), u64::from(image.width) * u64::from(image.height));
                self.scene.fill(rule, identity, &placed.0, Some(paint_to_device * placed.1), outline)
            }
        }
    }

    fn push_clip(&mut self, outline: &BezPath, rule: Fill) {
        self.open_clips += 1;
        self.scene.push_clip_layer(rule, Affine::IDENTITY, outline);
    }

    fn pop_clip(&mut self) {
        self.open_clips -= 1;
        self.scene.pop_layer();
    }

    fn push_layer(&mut self, opacity: f32, blend: BlendMode) {
        self.blends_in_clip |= self.open_clips > 0 && blend != BlendMode::default();
        self.scene.push_layer(Fill::NonZero, blend, opacity, Affine::IDENTITY, &self.bounds());
    }

    fn pop_layer(&mut self) {
        self.scene.pop_layer();
    }
}

impl fmt::Debug for Vello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vello").field("gpu", &self.gpu).finish_non_exhaustive()
    }
}
