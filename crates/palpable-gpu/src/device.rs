//! The device and the picture that a presenter draws in.

use std::sync::Arc;

use palpable_present::{Failure, Mount, Pending, Target, ready};
use palpable_scene::Image;
use wgpu::{Device, Queue, Texture, TextureFormat, TextureUsages};

use crate::Needs;
use crate::platform::{self, Site};
use crate::readback::read;
use crate::screen::Screen;
use crate::watch::Watch;

/// The format of every picture.
pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// One mount's hold on the GPU.
#[derive(Debug)]
pub struct Gpu {
    screen: Option<Screen>,
    picture: Option<Texture>,
    device: Device,
    queue: Queue,
    watch: Watch,
    _site: Site,
}

impl Gpu {
    /// Finds an adapter that can draw on the mount's target, and opens it.
    pub async fn open(mount: &Mount, needs: Needs) -> Result<Self, Failure> {
        let window = if let Target::Window(window) = &mount.target { Some(Arc::clone(window)) } else { None };
        let watch = Watch::new(mount.alarm.clone());
        let none = |error: &dyn std::error::Error| {
            log::debug!("wgpu found no adapter: {error}");
            Failure::new("no GPU adapter was found")
        };
        let (site, instance, surface) =
            platform::open(window.as_ref(), needs, watch.reporter()).map_err(|error| none(&*error))?;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface.as_ref(),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|error| none(&error))?;
        let required_limits = wgpu::Limits::default()
            .or_worse_values_from(&adapter.limits())
            .using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(Failure::new)?;
        watch.follow(&device);
        let screen =
            surface.map(|surface| Screen::new(instance, surface, window, &adapter, &device)).transpose()?;
        Ok(Self { screen, picture: None, device, queue, watch, _site: site })
    }

    /// The device.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    /// Fails if anything has gone wrong on the device.
    pub fn check(&self) -> Result<(), Failure> {
        self.watch.reporter().poll(&self.device, wgpu::PollType::Poll)
    }

    /// Waits for the last frame where it may, then fails if anything has gone wrong. A busy device does not report its loss.
    pub fn catch_up(&self) -> Result<(), Failure> {
        let waited = self.watch.reporter().poll(&self.device, platform::WAIT);
        self.check().and(waited)
    }

    /// Makes `slot` hold a texture of this size, and gives it back.
    pub fn keep_texture(
        &self,
        slot: &mut Option<Texture>,
        size: [u32; 2],
        usage: TextureUsages,
        samples: u32,
    ) -> Result<Texture, Failure> {
        let [width, height] = size;
        let most = self.device.limits().max_texture_dimension_2d;
        if width.max(height) > most {
            return Err(Failure::new(format_args!(
                "a picture of {width} x {height} is over this GPU's {most} pixels a side"
            )));
        }
        slot.take_if(|texture| [texture.width(), texture.height()] != size);
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage,
            view_formats: &[],
        };
        Ok(slot.get_or_insert_with(|| self.device.create_texture(&descriptor)).clone())
    }

    /// The picture that is shown and read back, at this size. It can be rendered or copied to.
    pub fn picture(&mut self, size: [u32; 2]) -> Result<Texture, Failure> {
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST;
        let mut picture = self.picture.take();
        let kept = self.keep_texture(&mut picture, size, usage, 1);
        self.picture = picture;
        kept
    }

    /// Puts the picture in the window, if there is one.
    pub fn show(&mut self) -> Result<(), Failure> {
        self.check()?;
        if let (Some(screen), Some(picture)) = (&mut self.screen, &self.picture) {
            screen.show(&self.device, &self.queue, picture)?;
        }
        self.check()
    }

    /// The picture's pixels.
    pub fn pixels(&self) -> Pending<Image> {
        match &self.picture {
            Some(picture) => self.read(picture, [0, 0], [picture.width(), picture.height()]),
            None => ready(Err(Failure::new("nothing has been drawn yet"))),
        }
    }

    /// A part of a texture as it is now. On a desktop it waits for the GPU to finish.
    pub fn read(&self, texture: &Texture, origin: [u32; 2], size: [u32; 2]) -> Pending<Image> {
        match self.check() {
            Ok(()) => {
                platform::begin(read(&self.device, &self.queue, self.watch.reporter(), texture, origin, size))
            }
            Err(failure) => ready(Err(failure)),
        }
    }

    /// Fails if `check` does. A browser cannot wait for that, so there the mount's alarm is raised later.
    pub fn verify(&self, check: impl Future<Output = Result<(), Failure>> + 'static) -> Result<(), Failure> {
        platform::verify(check, self.watch.reporter())
    }
}

/// A browser would keep the device until it is collected.
#[cfg(target_family = "wasm")]
impl Drop for Gpu {
    fn drop(&mut self) {
        self.device.destroy();
    }
}
