//! Taking elements out of a screen reader's reach.
//!
//! A browser reports several changes at once, removals first. A reader that sees its focus removed then finds the
//! new focus by itself, and says nothing. So whatever held focus goes a moment after focus has moved on.

use gloo_timers::callback::Timeout;
use web_sys::{Element, HtmlElement, Node};

use super::NODE;
use crate::dom;

const DELAY_MILLISECONDS: u32 = 100;
/// How long a live region must have had no new line, before it loses an old one.
const QUIET_MILLISECONDS: u32 = 2000;
/// Marks an element that is inert, or is about to be.
const SHUT_OUT: &str = "data-palpable-shut-out";

/// The element that had the page's focus before an update.
pub(super) struct Leaving(Option<Node>);

impl Leaving {
    pub(super) fn from_focus_in(root: &Element) -> Self {
        Self(dom::active_element(root))
    }

    pub(super) fn remove(&self, element: HtmlElement) {
        if element.parent_element().is_some_and(|parent| parent.has_attribute("aria-live")) {
            return remove_when_quiet(element);
        }
        if !element.contains(self.0.as_ref()) {
            return element.remove();
        }
        dom::set(&element, NODE, None);
        dom::set(&element, "aria-label", None);
        element.set_tab_index(-1);
        dom::set_style(&element, "pointer-events", "none");
        Timeout::new(DELAY_MILLISECONDS, move || element.remove()).forget();
    }

    pub(super) fn set_inert(&self, element: &HtmlElement, is_inert: bool) {
        dom::set(element, SHUT_OUT, is_inert.then_some(""));
        let marked = element.clone();
        let follow_mark = move || dom::set(&marked, "inert", marked.has_attribute(SHUT_OUT).then_some(""));
        if is_inert && element.contains(self.0.as_ref()) {
            Timeout::new(DELAY_MILLISECONDS, follow_mark).forget();
        } else {
            follow_mark();
        }
    }
}

/// If a live region loses its first line as it gains a last, Chromium reports every line as new.
fn remove_when_quiet(line: HtmlElement) {
    let newest = |line: &HtmlElement| line.parent_element()?.last_element_child();
    let known = newest(&line);
    let check = move || if newest(&line) == known { line.remove() } else { remove_when_quiet(line) };
    Timeout::new(QUIET_MILLISECONDS, check).forget();
}
