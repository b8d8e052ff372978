//! The `vello` presenter.

use std::fmt;

use palpable_gpu::wgpu::{self, Texture, TextureUsages};
use palpable_gpu::{Gpu, has_hardware};
use palpable_runtime::{Failure, Mount, Offer, Pending, Presenter, ready};
use palpable_scene::kurbo::BezPath;
use palpable_scene::{
    Affine, BlendMode, Canvas, Color, Fill, Frame, Id, Image, Paint, Point, Probe, Rect, Vec2,
};
use vello::{AaConfig, AaSupport, RenderParams, Renderer, RendererOptions};

use crate::is_covered;

/// Probes along each side of one sheet of them.
const SHEET: u32 = 32;
/// Pixels from one probe to the next, so that none draws on another.
const PITCH: u32 = 2;

/// Draws with vello's compute shaders.
pub struct Vello {
    renderer: Renderer,
    shift: Vec2,
    frames: Option<Texture>,
    probes: Option<Texture>,
    renders: u32,
    gpu: Gpu,
}

struct Encoder {
    scene: vello::Scene,
    size: [u32; 2],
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
        let gpu = Gpu::open(mount).await?;
        let options = RendererOptions { antialiasing_support: AaSupport::area_only(), ..Default::default() };
        let renderer = Renderer::new(gpu.device(), options).map_err(Failure::new)?;
        gpu.check()?;
        Ok(Self { renderer, shift: Vec2::ZERO, frames: None, probes: None, renders: 0, gpu })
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
        let ([width, height], slot) =
            (encoder.size, if is_probe { &mut self.probes } else { &mut self.frames });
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
        let (device, queue, view) =
            (self.gpu.device(), self.gpu.queue(), texture.create_view(&Default::default()));
        self.renderer
            .render_to_texture(device, queue, &encoder.scene, &view, &params)
            .map_err(Failure::new)?;
        if self.gpu.read(&texture, [0, height], [1, 1])?.pixel(0, 0) != [red, green, blue, 255] {
            return Err(Failure::new("the picture overflowed vello's GPU buffers"));
        }
        Ok(texture)
    }

    /// Whether each probe covers its pixel. Each has its own, so no two colours ever blend.
    fn look_at(&mut self, probes: &[(usize, Probe<'_>)]) -> Result<Vec<bool>, Failure> {
        let pixel = |at: u32| [at % SHEET * PITCH, at / SHEET * PITCH];
        let mut encoder = Encoder { scene: vello::Scene::new(), size: [SHEET * PITCH; 2] };
        probes.iter().zip(0..).for_each(|((_, probe), at)| probe.draw(pixel(at), &mut encoder));
        let texture = self.render(encoder, Color::BLACK, true)?;
        let sheet = self.gpu.read(&texture, [0, 0], [SHEET * PITCH; 2])?;
        Ok((0..).take(probes.len()).map(pixel).map(|[x, y]| is_covered(sheet.pixel(x, y)[0])).collect())
    }

    fn pick_now(&mut self, frame: &Frame<'_>, points: &[Point]) -> Result<Vec<Option<Id>>, Failure> {
        let shift = self.shift;
        let probes_at = |(at, &point)| frame.probes(shift, point).into_iter().map(move |probe| (at, probe));
        let mut waiting = points.iter().enumerate().flat_map(probes_at);
        let mut picks: Vec<Option<Option<Id>>> = vec![None; points.len()];
        loop {
            let sheet: Vec<_> = waiting
                .by_ref()
                .filter(|(at, _)| picks[*at].is_none())
                .take((SHEET * SHEET) as usize)
                .collect();
            if sheet.is_empty() {
                return Ok(picks.into_iter().map(Option::flatten).collect());
            }
            for ((at, probe), _) in sheet.iter().zip(self.look_at(&sheet)?).filter(|(_, covered)| *covered) {
                picks[*at].get_or_insert(probe.object());
            }
        }
    }
}

impl Presenter for Vello {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        let mut encoder = Encoder { scene: vello::Scene::new(), size: frame.camera.viewport().pixels() };
        let picture = self.gpu.picture(encoder.size)?;
        frame.draw(self.shift, encoder.bounds(), &mut encoder);
        let rendered = self.render(encoder, frame.background(), false)?;
        let mut commands =
            self.gpu.device().create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        commands.copy_texture_to_texture(rendered.as_image_copy(), picture.as_image_copy(), picture.size());
        self.gpu.queue().submit([commands.finish()]);
        self.gpu.show()
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        ready(self.pick_now(frame, points))
    }

    fn pixels(&mut self) -> Pending<Image> {
        ready(self.gpu.pixels())
    }
}

impl Encoder {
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
                self.scene.fill(rule, identity, &placed.0, Some(paint_to_device * placed.1), outline)
            }
        }
    }

    fn push_clip(&mut self, outline: &BezPath, rule: Fill) {
        self.scene.push_clip_layer(rule, Affine::IDENTITY, outline);
    }

    fn pop_clip(&mut self) {
        self.scene.pop_layer();
    }

    fn push_layer(&mut self, opacity: f32, blend: BlendMode) {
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
