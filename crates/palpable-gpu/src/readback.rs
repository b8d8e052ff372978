//! Copies pixels back from the GPU.

use std::sync::mpsc;

use palpable_present::Failure;
use palpable_scene::Image;
use wgpu::{BufferUsages, Device, Queue, Texture};

use crate::platform;
use crate::watch::Reporter;

/// A loss unmaps the buffer, so it can show before or just after the mapping.
const LOST: &str = "the GPU device was lost before it gave its pixels back";

pub(crate) fn read(
    device: &Device,
    queue: &Queue,
    reporter: Reporter,
    texture: &Texture,
    [x, y]: [u32; 2],
    [width, height]: [u32; 2],
) -> impl Future<Output = Result<Image, Failure>> + use<> {
    let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(stride) * u64::from(height),
        usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    encoder.copy_texture_to_buffer(
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
    queue.submit([encoder.finish()]);

    let (done, mapped) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = done.send(result));
    let device = device.clone();
    async move {
        loop {
            reporter.poll(&device, platform::WAIT)?;
            match mapped.try_recv() {
                Ok(mapped) => {
                    break mapped.map_err(|_| Failure::new(LOST))?;
                }
                Err(_) => platform::pause().await?,
            }
        }
        let bytes = buffer.get_mapped_range(..).map_err(|_| Failure::new(LOST))?;
        let rows: Vec<&[u8]> = bytes.chunks(stride as usize).map(|row| &row[..width as usize * 4]).collect();
        Image::from_rgba(width, height, rows.concat()).map_err(Failure::new)
    }
}
