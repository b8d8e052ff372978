//! The `svg` presenter.

mod images;
mod lens;
mod sheet;

use std::fmt;

use palpable_markup::hex;
use palpable_present::{Approximation, Failure, Mount, Offer, Pending, Presenter, Target, ready};
use palpable_scene::{Camera, Frame, Id, Image, Point, Rect, Vec2};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlImageElement, SvgElement, XmlSerializer};

use self::lens::Lens;
use self::sheet::Sheet;
use crate::dom;
use crate::surface::Sink;

/// How far the picture is slid, in device pixels, before its paths are written afresh to keep their numbers small.
const LONGEST_SLIDE: f64 = 8192.0;

/// Keeps what is in view as SVG elements, and touches only those that change. It picks by asking the browser.
pub struct Svg {
    root: Element,
    ground: Element,
    sheet: Sheet,
    size: [u32; 2],
    /// The camera that paths were last written afresh under.
    anchor: Option<Camera>,
}

impl Svg {
    /// The presenter's name.
    pub const NAME: &str = "svg";

    /// Offers it to a launch.
    pub fn offer() -> Offer {
        Offer::new(Self::NAME, |mount| Self::mount(&mount))
    }

    /// Mounts it in a page.
    pub fn mount(mount: &Mount) -> Result<Self, Failure> {
        let container = if let Target::Window(window) = &mount.target { window.container() } else { None };
        let container: &Element = container
            .and_then(|any| any.downcast_ref())
            .ok_or_else(|| Failure::new("it draws only in a page"))?;
        let root = dom::svg("svg", &[("preserveAspectRatio", "none")]);
        root.unchecked_ref::<SvgElement>().style().set_css_text(
            "all:initial;position:absolute;pointer-events:none;forced-color-adjust:none;\
             width:100%;height:100%;isolation:isolate",
        );
        let ground = dom::svg("rect", &[("width", "100%"), ("height", "100%")]);
        _ = root.append_child(&ground).and_then(|_| container.append_child(&root));
        Ok(Self { sheet: Sheet::new(&root), root, ground, size: [0, 0], anchor: None })
    }

    /// How far the board has been panned since its paths were written, so that a pan moves them all at once.
    fn slide(&mut self, camera: Camera) -> Vec2 {
        let since = |anchor: Camera| {
            (camera.scene_to_window().translation() - anchor.scene_to_window().translation())
                * camera.viewport().scale_factor
        };
        self.anchor
            .take_if(|anchor| anchor.zoom() != camera.zoom() || since(*anchor).length() > LONGEST_SLIDE);
        since(*self.anchor.get_or_insert(camera))
    }
}

impl Presenter for Svg {
    fn present(&mut self, frame: &Frame<'_>) -> Result<(), Failure> {
        self.size = frame.camera.viewport().pixels();
        let [width, height] = self.size;
        dom::set(&self.root, "viewBox", Some(&format!("0 0 {width} {height}")));
        dom::set(&self.ground, "fill", Some(&hex(frame.background())));
        let slide = self.slide(frame.camera);
        let whole = Rect::new(0.0, 0.0, width.into(), height.into());
        self.sheet.draw(slide, |canvas| frame.draw(Vec2::ZERO, whole, canvas));
        Ok(())
    }

    fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Pending<Vec<Option<Id>>> {
        let mut lens = match Lens::open_after(&self.root) {
            Ok(lens) => lens,
            Err(failure) => return ready(Err(failure)),
        };
        let mut picks = Vec::new();
        for &point in points {
            let topmost = frame.probes(Vec2::ZERO, point).into_iter().find(|probe| lens.is_covered_by(probe));
            picks.push(topmost.and_then(|probe| probe.object()));
        }
        ready(Ok(picks))
    }

    /// The browser draws a copy of the elements as they are.
    fn pixels(&mut self) -> Pending<Image> {
        let [width, height] = self.size;
        let copy = self.root.clone_node_with_deep(true);
        Box::pin(async move {
            let copy: Element = copy.map_err(dom::failure)?.unchecked_into();
            dom::set(&copy, "style", None);
            dom::set(&copy, "width", Some(&width.to_string()));
            dom::set(&copy, "height", Some(&height.to_string()));
            let markup =
                XmlSerializer::new().and_then(|xml| xml.serialize_to_string(&copy)).map_err(dom::failure)?;
            let picture = HtmlImageElement::new().map_err(dom::failure)?;
            let sink = Sink::new()?;
            picture.set_src(&format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&markup)));
            JsFuture::from(picture.decode()).await.map_err(dom::failure)?;
            sink.resize([width, height]);
            sink.1.draw_image_with_html_image_element(&picture, 0.0, 0.0).map_err(dom::failure)?;
            let pixels =
                sink.1.get_image_data(0.0, 0.0, width.into(), height.into()).map_err(dom::failure)?;
            Image::from_rgba(width, height, pixels.data().0).map_err(Failure::new)
        })
    }

    fn approximations(&self) -> Vec<Approximation> {
        self.sheet.blends_in_clip.then_some(Approximation::BlendMode).into_iter().collect()
    }
}

impl Drop for Svg {
    fn drop(&mut self) {
        self.root.remove();
    }
}

impl fmt::Debug for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Svg").finish_non_exhaustive()
    }
}
