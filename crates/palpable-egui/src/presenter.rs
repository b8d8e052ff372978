//! The `egui` presenter, on egui's wgpu renderer.

use std::fmt;

use egui::epaint::{ClippedPrimitive, Primitive};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use palpable_gpu::wgpu::{self, Texture, TextureUsages};
use palpable_gpu::{FORMAT, Gpu};
use palpable_runtime::{Approximation, Failure, Mount, Offer, Pending, Presenter, ready};
use palpable_scene::{Frame, Id, Image, Point, Vec2};

use crate::mesher::Mesher;

/// Meshes have no soft edges of their own.
const SAMPLES: u32 = 4;

/// Draws egui meshes with egui's own renderer.
pub struct Egui {
    context: egui::Context,
    mesher: Mesher,
    renderer: Renderer,
    samples: Option<Texture>,
    gpu: Gpu,
}

impl Egui {
    /// The presenter's name.
    pub const NAME: &str = "egui";

    /// Offers it to a launch.
    pub fn offer() -> Offer {
        Offer::pending(Self::NAME, |mount| async move { Self::mount(&mount).await })
    }

    /// Mounts it on a target.
    pub async fn mount(mount: &Mount) -> Result<Self, Failure> {
        let gpu = Gpu::open(mount).await?;
        let renderer = Renderer::new(
            gpu.device(),
            FORMAT,
            RendererOptions { msaa_samples: SAMPLES, dithering: false, ..Default::default() },
        );
        gpu.check()?;
        let context = egui::Context::default();
        // The empty font atlas that a context starts with is not needed, and no GPU would take it.
        context.tex_manager().write().take_delta().clear();
        Ok(Self { mesher: Mesher::new(context.clone()), context, renderer, samples: None, gpu })
    }

    /// Draws everything this many logical pixels out of place, to show that a check of presenters can fail.
    #[must_use]
    pub fn shifted(mut self, shift: Vec2) -> Self {
        self.mesher.shift = shift;
        self
    }

    /// Its hold on the GPU.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    fn upload_textures(&mut self) {
        let mut delta = self.context.tex_manager().write().take_delta();
        for (id, changes) in &delta.set {
            changes.iter().for_each(|change| {
                self.renderer.update_texture(self.gpu.device(), self.gpu.queue(), *id, change)
            });
        }
        delta.free.iter().for_each(|id| self.renderer.free_texture(id));
        delta.clear();
    }
}

impl Presenter for Egui {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        self.gpu.catch_up()?;
        let size = frame.camera.viewport().pixels();
        let samples =
            self.gpu.keep_texture(&mut self.samples, size, TextureUsages::RENDER_ATTACHMENT, SAMPLES)?;
        let [samples, picture] =
            [samples, self.gpu.picture(size)?].map(|texture| texture.create_view(&Default::default()));
        let clipped =
            |mesh| ClippedPrimitive { clip_rect: egui::Rect::EVERYTHING, primitive: Primitive::Mesh(mesh) };
        let primitives: Vec<_> = self.mesher.meshes(frame)?.into_iter().map(clipped).collect();
        self.upload_textures();

        let (device, queue) = (self.gpu.device(), self.gpu.queue());
        let screen = ScreenDescriptor { size_in_pixels: size, pixels_per_point: 1.0 };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &primitives, &screen);
        let [r, g, b, a] = frame.background().components.map(f64::from);
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
            store: wgpu::StoreOp::Discard,
        };
        let attachment = wgpu::RenderPassColorAttachment {
            view: &samples,
            depth_slice: None,
            resolve_target: Some(&picture),
            ops,
        };
        let descriptor =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        self.renderer.render(
            &mut encoder.begin_render_pass(&descriptor).forget_lifetime(),
            &primitives,
            &screen,
        );
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.gpu.show()
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        ready(self.mesher.pick(frame, points))
    }

    fn pixels(&mut self) -> Pending<Image> {
        ready(self.gpu.pixels())
    }

    fn approximations(&self) -> Vec<Approximation> {
        self.mesher.approximations.iter().copied().collect()
    }
}

impl fmt::Debug for Egui {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Egui").field("gpu", &self.gpu).finish_non_exhaustive()
    }
}
