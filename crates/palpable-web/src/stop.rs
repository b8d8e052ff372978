//! Says in the page that a game has stopped. A panic there cannot be caught, and ends every game of its program.

use std::cell::RefCell;
use std::sync::Once;

use web_sys::Element;

use crate::{dom, sound};

pub(crate) const NOTICE: &str = "padding:1em;font:1rem/1.4 sans-serif;color:CanvasText;background:Canvas";

thread_local! {
    /// Each running game's element, its reading view, and what to say in their place.
    static RUNNING: RefCell<Vec<(Element, Element, String)>> = RefCell::default();
}

/// Puts a message, which a screen reader speaks, in place of all that is in an element.
pub fn show_failure(element: &Element, message: &str) {
    let alert = dom::html("p", NOTICE);
    dom::set(&alert, "role", Some("alert"));
    alert.set_text_content(Some(message));
    element.replace_children_with_node_1(&alert);
}

/// Has a panic put `words` in place of the game in `root`.
pub(crate) fn watch(root: &Element, reading: &Element, words: String) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            web_sys::console::error_1(&panic.to_string().into());
            for (root, reading, words) in RUNNING.take() {
                reading.remove();
                dom::set(&root, "role", Some("group"));
                show_failure(&root, &words);
            }
            sound::silence();
            earlier(panic);
        }));
    });
    RUNNING.with_borrow_mut(|running| running.push((root.clone(), reading.clone(), words)));
}

pub(crate) fn forget(root: &Element) {
    RUNNING.with_borrow_mut(|running| running.retain(|(known, ..)| known != root));
}
