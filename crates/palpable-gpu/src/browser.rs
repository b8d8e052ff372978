//! Where a device comes from in a browser, which may never wait for it.

use std::sync::Arc;

use gloo_events::EventListener;
use palpable_present::{Failure, Pending, Window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlCanvasElement, WebGl2RenderingContext, WebglLoseContext};
use wgpu::{Backends, Instance, InstanceDescriptor, PollType, Surface, SurfaceTarget};

use crate::Needs;
use crate::watch::Reporter;

pub(crate) const WAIT: PollType = PollType::Poll;

/// A mount's canvas. A canvas keeps its first kind of context for life, so none is used twice.
#[derive(Debug)]
pub(crate) struct Site {
    canvas: HtmlCanvasElement,
    /// wgpu does not notice when a WebGL context is lost.
    webgl_loss: Option<EventListener>,
}

/// Whether this machine is known to have a GPU that is not emulated. A browser would have to be waited for.
pub fn has_hardware() -> bool {
    false
}

pub(crate) fn open(
    window: Option<&Arc<dyn Window>>,
    needs: Needs,
    reporter: Reporter,
) -> Result<(Site, Instance, Option<Surface<'static>>), Box<dyn std::error::Error>> {
    let canvas = web_sys::window().and_then(|window| window.document()?.create_element("canvas").ok());
    let canvas: HtmlCanvasElement = canvas.ok_or("there is no page")?.unchecked_into();
    canvas.style().set_css_text("all:initial;display:block;width:100%;height:100%");
    if let Some(container) = window.and_then(|window| window.container()?.downcast_ref::<Element>()) {
        _ = container.append_child(&canvas);
    }
    let webgl_loss = (needs == Needs::Triangles).then(|| {
        EventListener::new(&canvas, "webglcontextlost", move |_| {
            reporter.report(Failure::new("the WebGL context was lost"))
        })
    });
    let backends = if needs == Needs::Triangles { Backends::GL } else { Backends::BROWSER_WEBGPU };
    let instance =
        Instance::new(InstanceDescriptor { backends, ..InstanceDescriptor::new_without_display_handle() });
    let site = Site { canvas, webgl_loss };
    let surface = instance.create_surface(SurfaceTarget::Canvas(site.canvas.clone()))?;
    Ok((site, instance, Some(surface)))
}

/// Gives the GPU more time.
pub(crate) async fn pause() -> Result<(), Failure> {
    gloo_timers::future::TimeoutFuture::new(2).await;
    Ok(())
}

pub(crate) fn begin<T: 'static>(work: impl Future<Output = Result<T, Failure>> + 'static) -> Pending<T> {
    Box::pin(work)
}

pub(crate) fn verify(
    check: impl Future<Output = Result<(), Failure>> + 'static,
    reporter: Reporter,
) -> Result<(), Failure> {
    wasm_bindgen_futures::spawn_local(async move {
        check.await.unwrap_or_else(|failure| reporter.report(failure))
    });
    Ok(())
}

impl Drop for Site {
    fn drop(&mut self) {
        self.canvas.remove();
        // A page may have only a few contexts, and one that waits to be collected still counts.
        let context = self.webgl_loss.take().and_then(|_| self.canvas.get_context("webgl2").ok()?);
        let lose = context.and_then(|context| {
            context.unchecked_into::<WebGl2RenderingContext>().get_extension("WEBGL_lose_context").ok()?
        });
        if let Some(lose) = lose {
            lose.unchecked_into::<WebglLoseContext>().lose_context();
        }
    }
}
