//! Bitmaps, each held once in the picture for as long as a shape is filled with it.

use std::rc::Rc;

use palpable_scene::peniko::ImageData;
use rustc_hash::FxHashMap;
use web_sys::Element;

use crate::dom;

pub(super) struct Images {
    parent: Element,
    /// By the id of their pixels.
    known: FxHashMap<u64, Rc<Definition>>,
}

pub(super) struct Definition {
    pub(super) id: String,
    element: Element,
}

/// An id that nothing else in the page has, though other games are there.
pub(super) fn fresh_id() -> String {
    format!("palpable-{:x}", dom::random())
}

impl Images {
    pub(super) fn new(parent: Element) -> Self {
        Self { parent, known: FxHashMap::default() }
    }

    pub(super) fn get(&mut self, pixels: &ImageData) -> Rc<Definition> {
        let define = || {
            let id = fresh_id();
            let element = dom::svg("defs", &[]);
            element.set_inner_html(&palpable_markup::image(&id, pixels));
            _ = self.parent.append_child(&element);
            Rc::new(Definition { id, element })
        };
        Rc::clone(self.known.entry(pixels.data.id()).or_insert_with(define))
    }

    pub(super) fn sweep(&mut self) {
        for (_, image) in self.known.extract_if(|_, image| Rc::strong_count(image) == 1) {
            image.element.remove();
        }
    }
}
