//! The window's surface.

use std::sync::Arc;

use palpable_present::{Failure, Window};
use wgpu::util::TextureBlitter;
use wgpu::{
    Adapter, CurrentSurfaceTexture, Device, Queue, Surface, SurfaceConfiguration, Texture, TextureFormat,
};

pub(crate) struct Screen {
    surface: Surface<'static>,
    window: Option<Arc<dyn Window>>,
    config: SurfaceConfiguration,
    configured: bool,
    blitter: TextureBlitter,
}

impl Screen {
    pub(crate) fn new(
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
        Ok(Self { surface, window, config, configured: false, blitter: TextureBlitter::new(device, format) })
    }

    pub(crate) fn show(&mut self, device: &Device, queue: &Queue, picture: &Texture) -> Result<(), Failure> {
        self.configured &= (self.config.width, self.config.height) == (picture.width(), picture.height());
        self.config.width = picture.width();
        self.config.height = picture.height();
        if !std::mem::replace(&mut self.configured, true) {
            self.surface.configure(device, &self.config);
        }
        let acquired = self.surface.get_current_texture();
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
            }
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Timeout => {
                if let Some(window) = &self.window {
                    window.request_frame();
                }
            }
            // The window will ask for a frame when it can be seen again.
            CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                return Err(Failure::new("the window's GPU surface was lost"));
            }
        }
        Ok(())
    }
}

impl std::fmt::Debug for Screen {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Screen").field("config", &self.config).finish_non_exhaustive()
    }
}
