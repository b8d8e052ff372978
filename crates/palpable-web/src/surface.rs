//! The elements that a game lives in, and the one that is lent to presenters.

use std::any::Any;
use std::sync::Arc;

use palpable_present::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle,
};
use palpable_present::{Failure, PixelSink, Target, Window};
use palpable_scene::{MAX_IMAGE_SIDE, Point, Size, Viewport};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, HtmlElement, ImageData, MouseEvent};

use crate::{dom, stop};

pub(crate) struct Surface {
    /// It takes all input, and is the window to a screen reader.
    pub(crate) root: HtmlElement,
    /// In CSS pixels.
    pub(crate) size: Size,
    stage: HtmlElement,
    notice: HtmlElement,
}

#[derive(Debug)]
struct Lent(Element);

/// A canvas for pixels from memory.
pub(crate) struct Sink(pub(crate) HtmlCanvasElement, pub(crate) CanvasRenderingContext2d);

impl Surface {
    /// Fills `parent`, with the proportions of `size` if that has no height of its own.
    pub(crate) fn new(parent: &Element, Size { width, height }: Size) -> Self {
        let root = dom::html(
            "div",
            &format!(
                "position:relative;width:100%;height:100%;aspect-ratio:{width}/{height};contain:strict;overflow:clip;\
             user-select:none;-webkit-user-select:none;outline:revert;\
             -webkit-tap-highlight-color:transparent;-webkit-touch-callout:none"
            ),
        );
        let stage = dom::html("div", "position:absolute;left:0;top:0;pointer-events:none");
        let notice = dom::html("p", "display:none");
        dom::set(&stage, "aria-hidden", Some("true"));
        dom::set(&root, "data-palpable-game", Some(""));
        _ = root.append_with_node_2(&stage, &notice).and_then(|()| parent.append_child(&root));
        Self { size: Size::new(root.client_width().into(), root.client_height().into()), root, stage, notice }
    }

    /// Its size, with as many of the screen's pixels as a canvas can have.
    pub(crate) fn viewport(&self) -> Viewport {
        let most = f64::from(MAX_IMAGE_SIDE) / self.size.max_side();
        Viewport { size: self.size, scale_factor: dom::window().device_pixel_ratio().min(most) }
    }

    pub(crate) fn target(&self) -> Target {
        Target::Window(Arc::new(Lent(self.stage.clone().into())))
    }

    /// Makes each pixel of a drawing one of the screen's.
    pub(crate) fn fit(&self, viewport: Viewport) {
        for (side, pixels) in ["width", "height"].into_iter().zip(viewport.pixels()) {
            _ = self
                .stage
                .style()
                .set_property(side, &format!("{}px", f64::from(pixels) / viewport.scale_factor));
        }
    }

    /// Shows words where nothing is drawn.
    pub(crate) fn set_notice(&self, words: &str) {
        if self.notice.text_content().unwrap_or_default() != words {
            self.notice.set_text_content(Some(words));
            self.notice.style().set_css_text(if words.is_empty() { "display:none" } else { stop::NOTICE });
        }
    }

    /// Whether the page's focus is in the game, though the browser's window may not have the keyboard.
    pub(crate) fn has_focus(&self) -> bool {
        self.root.contains(dom::active_element(&self.root).as_ref())
    }

    /// Lets a finger scroll the page only while the game lacks focus.
    ///
    /// A listener for touches would do that too, but iOS then turns a reader's double tap into a touch at the middle
    /// of the element's box, which may be another object's.
    pub(crate) fn claim_touches(&self) {
        dom::set_style(&self.root, "touch-action", if self.has_focus() { "none" } else { "auto" });
    }

    /// Where an event is in logical pixels, however the page has scrolled or scaled the game.
    pub(crate) fn point(&self, event: &MouseEvent) -> Point {
        let shown = self.root.get_bounding_client_rect();
        // web-sys would round these.
        let [x, y] =
            ["clientX", "clientY"].map(|name| dom::property(event, name).as_f64().unwrap_or_default());
        Point::new(
            (x - shown.x()) * self.size.width / shown.width(),
            (y - shown.y()) * self.size.height / shown.height(),
        )
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.root.remove();
    }
}

impl HasWindowHandle for Lent {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        Err(HandleError::NotSupported)
    }
}

impl HasDisplayHandle for Lent {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::web())
    }
}

impl Window for Lent {
    fn pixel_sink(self: Arc<Self>) -> Result<Box<dyn PixelSink>, Failure> {
        let sink = Sink::new()?;
        self.0.append_child(&sink.0).map_err(dom::failure)?;
        Ok(Box::new(sink))
    }

    fn container(&self) -> Option<&dyn Any> {
        Some(&self.0)
    }
}

impl Sink {
    pub(crate) fn new() -> Result<Self, Failure> {
        let canvas: HtmlCanvasElement = dom::html("canvas", "width:100%;height:100%").unchecked_into();
        let context = canvas.get_context("2d").map_err(dom::failure)?;
        Ok(Self(canvas, context.ok_or_else(|| Failure::new("the browser has no canvas"))?.unchecked_into()))
    }

    pub(crate) fn resize(&self, [width, height]: [u32; 2]) {
        if [self.0.width(), self.0.height()] != [width, height] {
            self.0.set_width(width);
            self.0.set_height(height);
        }
    }
}

impl PixelSink for Sink {
    fn show(&mut self, size: [u32; 2], rgba: &[u8]) -> Result<(), Failure> {
        self.resize(size);
        let pixels = ImageData::new_with_u8_clamped_array(Clamped(rgba), size[0]).map_err(dom::failure)?;
        self.1.put_image_data(&pixels, 0.0, 0.0).map_err(dom::failure)
    }
}

impl Drop for Sink {
    fn drop(&mut self) {
        self.0.remove();
        // Some browsers keep a canvas's pixels until it is collected, and have room for few.
        self.resize([0, 0]);
    }
}
