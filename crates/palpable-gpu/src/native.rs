//! Where a device comes from on a desktop, which may wait for it.

use std::sync::{Arc, LazyLock};

use palpable_present::{Failure, Pending, Window, ready};
use wgpu::{Instance, InstanceDescriptor, PollType, Surface};

use crate::Needs;
use crate::watch::Reporter;

pub(crate) const WAIT: PollType = PollType::wait_indefinitely();

/// Keeps the drivers loaded. Mesa's leak megabytes each time they are unloaded and loaded again.
static INSTANCE: LazyLock<wgpu::Instance> =
    LazyLock::new(|| wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()));

/// What a mount holds of the platform. A desktop's window belongs to its loop.
#[derive(Debug)]
pub(crate) struct Site;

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

pub(crate) fn open(
    window: Option<&Arc<dyn Window>>,
    _: Needs,
    _: Reporter,
) -> Result<(Site, Instance, Option<Surface<'static>>), Box<dyn std::error::Error>> {
    let shared = LazyLock::force(&INSTANCE).clone();
    let Some(window) = window else { return Ok((Site, shared, None)) };
    let mut descriptor = InstanceDescriptor::new_without_display_handle();
    // Once a swap chain has flipped on the window itself, Windows lets no pixels from memory be drawn there again.
    descriptor.backend_options.dx12.presentation_system = wgpu::Dx12SwapchainKind::DxgiFromVisual;
    let instance = Instance::new(descriptor.with_env().with_display_handle(Box::new(Arc::clone(window))));
    let surface = instance.create_surface(Arc::clone(window))?;
    Ok((Site, instance, Some(surface)))
}

/// Gives the GPU more time. Here it has been waited for already.
pub(crate) async fn pause() -> Result<(), Failure> {
    Err(Failure::new("the GPU gave no pixels back"))
}

pub(crate) fn begin<T: 'static>(work: impl Future<Output = Result<T, Failure>> + 'static) -> Pending<T> {
    ready(pollster::block_on(work))
}

pub(crate) fn verify(
    check: impl Future<Output = Result<(), Failure>> + 'static,
    _: Reporter,
) -> Result<(), Failure> {
    pollster::block_on(check)
}
