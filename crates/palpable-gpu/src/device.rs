//! The device and the picture that a presenter draws in.

use std::sync::{Arc, LazyLock, OnceLock};

use palpable_runtime::{Alarm, Failure, Mount, Target};
use palpable_scene::Image;
use wgpu::{Device, Queue, Texture, TextureFormat, TextureUsages};

use crate::readback::read;
use crate::screen::Screen;

/// The format of every picture.
pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Keeps the drivers loaded. Mesa's leak megabytes each time they are unloaded and loaded again.
static INSTANCE: LazyLock<wgpu::Instance> =
    LazyLock::new(|| wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()));

/// One mount's hold on the GPU.
#[derive(Debug)]
pub struct Gpu {
    screen: Option<Screen>,
    picture: Option<Texture>,
    device: Device,
    queue: Queue,
    /// The first thing that went wrong.
    failure: Arc<OnceLock<Failure>>,
}

/// Whether this machine has a GPU that is not emulated in software.
pub fn has_hardware() -> bool {
    // Asking the drivers loads them all, software ones included, which is slow and noisy on a server.
    let nodes = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0"];
    if cfg!(target_os = "linux") && !nodes.iter().any(|node| std::path::Path::new(node).exists()) {
        return false;
    }
    let adapters = pollster::block_on(INSTANCE.enumerate_adapters(wgpu::Backends::PRIMARY));
    adapters.iter().any(|adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu)
}

impl Gpu {
    /// Finds an adapter that can draw on the mount's target, and opens it.
    pub async fn open(mount: &Mount) -> Result<Self, Failure> {
        let window = if let Target::Window(window) = &mount.target { Some(Arc::clone(window)) } else { None };
        let shared = LazyLock::force(&INSTANCE).clone();
        let instance = window.clone().map_or(shared, |window| {
            let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
            wgpu::Instance::new(descriptor.with_display_handle(Box::new(window)))
        });
        let none = |error: &dyn std::error::Error| {
            log::debug!("wgpu found no adapter: {error}");
            Failure::new("no GPU adapter was found")
        };
        let surface =
            window.map(|window| instance.create_surface(window)).transpose().map_err(|error| none(&error))?;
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
        let failure = watch(&device, &mount.alarm);
        let screen = surface.map(|surface| Screen::new(surface, &adapter, &device)).transpose()?;
        Ok(Self { screen, picture: None, device, queue, failure })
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
        // A loss is reported only when the device is polled.
        let polled = self.device.poll(wgpu::PollType::Poll);
        self.failure.get().cloned().map_or(polled.map(drop).map_err(Failure::new), Err)
    }

    /// Waits for the last frame, then fails if anything has gone wrong. A busy device does not report its loss.
    pub fn catch_up(&self) -> Result<(), Failure> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check().and(waited.map(drop).map_err(Failure::new))
    }

    /// Makes `slot` hold a texture of this size, and gives it back.
    pub fn keep_texture(
        &self,
        slot: &mut Option<Texture>,
        size: [u32; 2],
        usage: TextureUsages,
        samples: u32,
    ) -> Result<Texture, Failure> {
        let ([width, height], most) = (size, self.device.limits().max_texture_dimension_2d);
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
    pub fn pixels(&self) -> Result<Image, Failure> {
        let picture = self.picture.as_ref().ok_or_else(|| Failure::new("nothing has been drawn yet"))?;
        self.read(picture, [0, 0], [picture.width(), picture.height()])
    }

    /// A part of a texture. It waits for the GPU to finish.
    pub fn read(&self, texture: &Texture, origin: [u32; 2], size: [u32; 2]) -> Result<Image, Failure> {
        self.check()?;
        let image = read(&self.device, &self.queue, texture, origin, size);
        self.check().and(image)
    }
}

fn watch(device: &Device, alarm: &Alarm) -> Arc<OnceLock<Failure>> {
    let failure = Arc::new(OnceLock::new());
    let report = {
        let (failure, alarm) = (Arc::downgrade(&failure), alarm.clone());
        move |cause: String| {
            if let Some(failure) = failure.upgrade() {
                alarm.raise(failure.get_or_init(|| Failure::new(cause)).clone());
            }
        }
    };
    let on_loss = report.clone();
    device.set_device_lost_callback(move |reason, detail| {
        on_loss(format!("the GPU device was lost ({reason:?}) {detail}"))
    });
    device.on_uncaptured_error(Arc::new(move |error| report(format!("GPU error: {error}"))));
    failure
}
