//! The window's surface.

use std::sync::Arc;

use palpable_present::{Failure, Window};
use wgpu::util::TextureBlitter;
use wgpu::{
    Adapter, CurrentSurfaceTexture, Device, Instance, Queue, Surface, SurfaceConfiguration, Texture,
    TextureFormat,
};

pub(crate) struct Screen {
    instance: Instance,
    /// `None` only while it is being made again.
    surface: Option<Surface<'static>>,
    /// Whether it has been made again since a frame was last shown.
    is_remade: bool,
    window: Option<Arc<dyn Window>>,
    config: SurfaceConfiguration,
    configured: bool,
    blitter: TextureBlitter,
}

impl Screen {
    pub(crate) fn new(
        instance: Instance,
        surface: Surface<'static>,
        window: Option<Arc<dyn Window>>,
        adapter: &Adapter,
        device: &Device,
    ) -> Result<Self, Failure> {
        // Pictures are already in sRGB, and must not be encoded again.
        let plain =
            |format: &TextureFormat| matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm);
        let format = surface.get_capabilities(adapter).formats.into_iter().find(plain);
        let (format, config) = format
            .zip(surface.get_default_config(adapter, 1, 1))
            .ok_or_else(|| Failure::new("the GPU cannot draw in this window"))?;
        let config = SurfaceConfiguration { format, present_mode: wgpu::PresentMode::AutoVsync, ..config };
        Ok(Self {
            instance,
            surface: Some(surface),
            is_remade: false,
            window,
            config,
            configured: false,
            blitter: TextureBlitter::new(device, format),
        })
    }

    pub(crate) fn show(&mut self, device: &Device, queue: &Queue, picture: &Texture) -> Result<(), Failure> {
        self.configured &= (self.config.width, self.config.height) == (picture.width(), picture.height());
        self.config.width = picture.width();
        self.config.height = picture.height();
        let lost = || Failure::new("the window's GPU surface was lost");
        let surface = self.surface.as_ref().ok_or_else(lost)?;
        if !std::mem::replace(&mut self.configured, true) {
            surface.configure(device, &self.config);
        }
        let acquired = surface.get_current_texture();
        self.configured =
            !matches!(acquired, CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated);
        match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                let [from, to] =
                    [picture, &frame.texture].map(|texture| texture.create_view(&Default::default()));
                let mut encoder = device.create_command_encoder(&Default::default());
                self.blitter.copy(device, &mut encoder, &from, &to);
                queue.submit([encoder.finish()]);
                if let Some(window) = &self.window {
                    window.before_present();
                }
                queue.present(frame);
                self.is_remade = false;
            }
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Timeout => {
                if let Some(window) = &self.window {
                    window.request_frame();
                }
            }
            // The window will ask for a frame when it can be seen again.
            CurrentSurfaceTexture::Occluded => {}
            // That happens when a display is unplugged or wakes, and a new surface then usually works.
            CurrentSurfaceTexture::Lost if !self.is_remade => {
                self.is_remade = true;
                self.configured = false;
                // A window can have only one at a time.
                self.surface = None;
                self.surface =
                    self.window.clone().and_then(|window| self.instance.create_surface(window).ok());
                return self.show(device, queue, picture);
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => return Err(lost()),
        }
        Ok(())
    }
}

impl std::fmt::Debug for Screen {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Screen").field("config", &self.config).finish_non_exhaustive()
    }
}
