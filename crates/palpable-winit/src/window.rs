//! The window, as it is lent to presenters.

use std::num::NonZeroU32;
use std::sync::Arc;

use palpable_present::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle,
};
use palpable_present::{Failure, PixelSink, Window};
use softbuffer::{Context, Surface};

#[derive(Debug)]
pub(crate) struct Lent(pub(crate) winit::window::Window);

struct Sink(Surface<Arc<Lent>, Arc<Lent>>);

impl HasWindowHandle for Lent {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        self.0.window_handle()
    }
}

impl HasDisplayHandle for Lent {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        self.0.display_handle()
    }
}

impl Window for Lent {
    fn pixel_sink(self: Arc<Self>) -> Result<Box<dyn PixelSink>, Failure> {
        let surface = Context::new(Arc::clone(&self)).and_then(|context| Surface::new(&context, self));
        Ok(Box::new(Sink(surface.map_err(Failure::new)?)))
    }

    #[cfg(target_os = "macos")]
    fn clear(&self) {
        crate::macos::remove_layers(&self.0);
    }

    fn before_present(&self) {
        self.0.pre_present_notify();
    }

    fn request_frame(&self) {
        self.0.request_redraw();
    }
}

impl PixelSink for Sink {
    fn show(&mut self, size: [u32; 2], rgba: &[u8]) -> Result<(), Failure> {
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(()) };
        self.0.resize(width, height).map_err(Failure::new)?;
        let window = Arc::clone(self.0.window());
        let mut buffer = self.0.buffer_mut().map_err(Failure::new)?;
        for (pixel, &[red, green, blue, _]) in buffer.iter_mut().zip(rgba.as_chunks().0) {
            // Some compositors read the top byte as alpha.
            *pixel = u32::from_be_bytes([0xFF, red, green, blue]);
        }
        window.before_present();
        buffer.present().map_err(Failure::new)
    }
}
