//! Asks the browser's own hit test what a probe covers.

use palpable_present::Failure;
use palpable_scene::{Probe, Vec2};
use wasm_bindgen::JsCast;
use web_sys::{Document, Element, HtmlElement, SvgElement};

use super::sheet::Sheet;
use crate::dom;

/// Where a probe's pixel is asked about. One point alone could fall in the seam between two curves.
const SAMPLES: [(f64, f64); 5] = [(0.5, 0.5), (0.3, 0.35), (0.7, 0.65), (0.35, 0.7), (0.65, 0.3)];
/// Large enough that each sample falls on a whole pixel of the page.
const BOX: &str = "all:initial;position:fixed;left:0;top:0;width:20px;height:20px";

/// One pixel, magnified, over everything else in the page. It is gone again before the browser paints.
pub(super) struct Lens {
    popover: HtmlElement,
    picture: Element,
    sheet: Sheet,
}

impl Lens {
    pub(super) fn open_after(sibling: &Element) -> Result<Self, Failure> {
        let picture = dom::svg("svg", &[("viewBox", "0 0 1 1")]);
        picture.unchecked_ref::<SvgElement>().style().set_css_text(BOX);
        let lens = Self { sheet: Sheet::new(&picture), picture, popover: dom::html("div", BOX) };
        // As a popover it escapes whatever the page transforms, clips or lays over the game.
        dom::set(&lens.popover, "popover", Some("manual"));
        lens.popover.append_child(&lens.picture).map_err(dom::failure)?;
        sibling.after_with_node_1(&lens.popover).map_err(dom::failure)?;
        lens.popover.show_popover().map_err(dom::failure)?;
        Ok(lens)
    }

    pub(super) fn is_covered_by(&mut self, probe: &Probe<'_>) -> bool {
        self.sheet.draw(Vec2::ZERO, |canvas| probe.draw([0, 0], canvas));
        make_hittable(&self.picture);
        let area = self.picture.get_bounding_client_rect();
        // A shadow root answers this question as a document does.
        let root: Document = self.picture.get_root_node().unchecked_into();
        SAMPLES.into_iter().any(|(across, down)| {
            let x = area.x() + across * area.width();
            let y = area.y() + down * area.height();
            #[expect(clippy::cast_possible_truncation, reason = "the lens is in the corner of the window")]
            let found = root.element_from_point(x as f32, y as f32);
            found.is_some_and(|found| found != self.picture && self.picture.contains(Some(&found)))
        })
    }
}

/// Many pages have a rule that lets the pointer through everything in an `svg`.
fn make_hittable(element: &Element) {
    let style = element.unchecked_ref::<SvgElement>().style();
    _ = style.set_property_with_priority("pointer-events", "fill", "important");
    let mut next = element.first_element_child();
    while let Some(child) = next {
        make_hittable(&child);
        next = child.next_element_sibling();
    }
}

impl Drop for Lens {
    fn drop(&mut self) {
        self.popover.remove();
    }
}
