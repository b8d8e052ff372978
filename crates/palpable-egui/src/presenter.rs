//! The `egui` presenter, on egui's wgpu renderer.

use std::fmt;

use egui::epaint::{ClippedPrimitive, Primitive};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use palpable_gpu::wgpu::{self, Texture, TextureUsages};
use palpable_gpu::{FORMAT, Gpu, Needs};
use palpable_present::{Approximation, Failure, Mount, Offer, Pending, Presenter, ready};
use palpable_scene::{Frame, Id, Image, Point, Vec2};

use crate::mesher::{Mesher, Patch};

/// Meshes have no soft edges of their own.
const SAMPLES: u32 = 4;

/// Draws egui meshes with egui's own renderer.
pub struct Egui {
    context: egui::Context,
    mesher: Mesher,
    renderer: Renderer,
    samples: Option<Texture>,
    /// Where a patch is drawn before it is copied. With multisampling, Mesa's scissor lets half a pixel through.
    draft: Option<Texture>,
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
        let gpu = Gpu::open(mount, Needs::Triangles).await?;
        let renderer = Renderer::new(
            gpu.device(),
            FORMAT,
            RendererOptions { msaa_samples: SAMPLES, dithering: false, ..Default::default() },
        );
        gpu.check()?;
        let context = egui::Context::default();
        // The empty font atlas that a context starts with is not needed, and no GPU would take it.
        context.tex_manager().write().take_delta().clear();
        Ok(Self { mesher: Mesher::new(context.clone()), context, renderer, samples: None, draft: None, gpu })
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
            for change in changes.iter() {
                self.renderer.update_texture(self.gpu.device(), self.gpu.queue(), *id, change);
            }
        }
        for id in delta.free.iter() {
            self.renderer.free_texture(id);
        }
        delta.clear();
    }
}

impl Presenter for Egui {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        self.gpu.catch_up()?;
        let size = frame.camera.viewport().pixels();
        let is_kept =
            self.samples.as_ref().is_some_and(|samples| [samples.width(), samples.height()] == size);
        let samples =
            self.gpu.keep_texture(&mut self.samples, size, TextureUsages::RENDER_ATTACHMENT, SAMPLES)?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let draft = self.gpu.keep_texture(&mut self.draft, size, usage, 1)?;
        let picture = self.gpu.picture(size)?;
        let [samples, resolved] = [&samples, &draft].map(|texture| texture.create_view(&Default::default()));
        let Patch { area, meshes, .. } = self.mesher.patch(frame, is_kept)?;
        let clipped =
            |mesh| ClippedPrimitive { clip_rect: egui::Rect::EVERYTHING, primitive: Primitive::Mesh(mesh) };
        let primitives: Vec<_> = meshes.into_iter().map(clipped).collect();
        self.upload_textures();

        let device = self.gpu.device();
        let queue = self.gpu.queue();
        let screen = ScreenDescriptor { size_in_pixels: size, pixels_per_point: 1.0 };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &primitives, &screen);
        let ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::WHITE), store: wgpu::StoreOp::Discard };
        let attachment = wgpu::RenderPassColorAttachment {
            view: &samples,
            depth_slice: None,
            resolve_target: Some(&resolved),
            ops,
        };
        let descriptor =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        self.renderer.render(
            &mut encoder.begin_render_pass(&descriptor).forget_lifetime(),
            &primitives,
            &screen,
        );
        copy(&mut encoder, area, &draft, &picture);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.gpu.show()
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        ready(self.mesher.pick(frame, points))
    }

    fn pixels(&mut self) -> Pending<Image> {
        self.gpu.pixels()
    }

    fn approximations(&self) -> Vec<Approximation> {
        self.mesher.approximations.iter().copied().collect()
    }
}

#[expect(clippy::cast_possible_truncation, reason = "the box is whole pixels of the picture")]
fn copy(encoder: &mut wgpu::CommandEncoder, area: egui::Rect, from: &Texture, to: &Texture) {
    if area.is_positive() {
        let [x, y, width, height] = [area.min.x, area.min.y, area.width(), area.height()].map(|at| at as u32);
        let [from, to] = [from, to].map(|texture| wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..texture.as_image_copy()
        });
        encoder.copy_texture_to_texture(from, to, wgpu::Extent3d { width, height, depth_or_array_layers: 1 });
    }
}

impl fmt::Debug for Egui {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Egui").field("gpu", &self.gpu).finish_non_exhaustive()
    }
}
