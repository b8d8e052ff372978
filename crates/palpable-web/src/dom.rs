//! Calls to the page that fail only if it is no page.

use palpable_present::Failure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Document, Element, HtmlElement, MouseEvent, Node, Window};

pub(crate) fn window() -> Window {
    web_sys::window().expect("a game runs in a page, not in a worker")
}

pub(crate) fn document() -> Document {
    window().document().expect("a page has a document")
}

/// An element that the page's style sheets have no say in, and whose own style no content policy forbids.
pub(crate) fn html(tag: &str, style: &str) -> HtmlElement {
    let element: HtmlElement = document().create_element(tag).expect("the tag is sound").unchecked_into();
    element.style().set_css_text(&format!("all:unset;display:block;{style}"));
    element
}

pub(crate) fn svg(tag: &str, attributes: &[(&str, &str)]) -> Element {
    let element =
        document().create_element_ns(Some("http://www.w3.org/2000/svg"), tag).expect("the tag is sound");
    for (name, value) in attributes.iter() {
        _ = element.set_attribute(name, value);
    }
    element
}

/// Gives an attribute a value or takes it away, unless it is so already.
pub(crate) fn set(element: &Element, name: &str, value: Option<&str>) {
    if element.get_attribute(name).as_deref() != value {
        _ = value.map_or_else(|| element.remove_attribute(name), |value| element.set_attribute(name, value));
    }
}

/// Gives a property of an element's own style a value, unless it has that already.
pub(crate) fn set_style(element: &HtmlElement, name: &str, value: &str) {
    if element.style().get_property_value(name).is_ok_and(|now| now != value) {
        _ = element.style().set_property(name, value);
    }
}

pub(crate) fn set_text(element: &Element, text: &str) {
    if element.text_content().unwrap_or_default() == text {
        return;
    }
    // A screen reader is told half as much of new words in a text node as of a new node.
    match element.first_child() {
        Some(words) => words.set_node_value(Some(text)),
        None => element.set_text_content(Some(text)),
    }
}

pub(crate) fn property(object: &JsValue, name: &str) -> JsValue {
    js_sys::Reflect::get(object, &name.into()).unwrap_or_default()
}

/// What has the page's focus, as seen from the document or the shadow root that an element is in.
pub(crate) fn active_element(near: &Element) -> Option<Node> {
    property(&near.get_root_node(), "activeElement").dyn_into().ok()
}

/// Whether the browser's hit test finds an event's target at the event's position.
pub(crate) fn is_on_its_target(event: &MouseEvent) -> bool {
    let target: Element = event.target().expect("a dispatched event has a target").unchecked_into();
    // The document, or the shadow root that the game is in.
    let scope = target.get_root_node();
    let hit_test: js_sys::Function = property(&scope, "elementFromPoint").unchecked_into();
    let found = hit_test.call2(&scope, &property(event, "clientX"), &property(event, "clientY"));
    found.is_ok_and(|found| target.is_same_node(found.dyn_ref()))
}

/// What the browser threw.
pub(crate) fn failure(thrown: JsValue) -> Failure {
    Failure::new(property(&thrown, "message").as_string().unwrap_or_else(|| format!("{thrown:?}")))
}

/// A number that no other game in the page will draw.
#[expect(clippy::cast_possible_truncation, reason = "it is a whole number under 2^53")]
pub(crate) fn random() -> u64 {
    (js_sys::Math::random() * (1_u64 << 53) as f64) as u64
}
