//! All that a game listens to in the page.

use std::cell::RefCell;
use std::rc::Weak;

use js_sys::Array;
use palpable_interact::Settings;
use palpable_runtime::Game;
use palpable_scene::Size;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, Event, EventTarget, MediaQueryList, ResizeObserver, ResizeObserverEntry};

use super::{EventLoop, enter};
use crate::dom;

const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";
const DARK: &str = "(prefers-color-scheme: dark)";
const HIGH_CONTRAST: &str = "(forced-colors: active), (prefers-contrast: more)";

type Handler<G> = fn(&mut EventLoop<G>, &Event);

/// Dropping it stops them all.
pub(super) struct Listeners {
    _events: Vec<Listener>,
    /// A media query can only tell that the density is no longer a given one.
    density: Option<(f64, Listener)>,
    observer: ResizeObserver,
    _on_resize: Closure<dyn Fn(Array)>,
}

/// Unlike gloo's, it may be called while it runs, as when a move of focus leads to another.
struct Listener {
    target: EventTarget,
    name: &'static str,
    captures: bool,
    call: Closure<dyn Fn(Event)>,
}

impl Drop for Listener {
    fn drop(&mut self) {
        _ = self.target.remove_event_listener_with_callback_and_bool(
            self.name,
            self.call.as_ref().unchecked_ref(),
            self.captures,
        );
    }
}

fn query(text: &str) -> MediaQueryList {
    dom::window().match_media(text).ok().flatten().expect("the query is sound")
}

/// A game's own defaults, with what the player has asked of every page.
pub(super) fn preferred(defaults: &Settings) -> Settings {
    Settings {
        reduced_motion: defaults.reduced_motion || query(REDUCED_MOTION).matches(),
        high_contrast: defaults.high_contrast || query(HIGH_CONTRAST).matches(),
        is_system_dark: query(DARK).matches(),
        ..defaults.clone()
    }
}

fn listen<G: Game>(
    event_loop: &Weak<RefCell<EventLoop<G>>>,
    target: &EventTarget,
    name: &'static str,
    handle: impl Fn(&mut EventLoop<G>, &Event) + 'static,
) -> Listener {
    let event_loop = event_loop.clone();
    let call = Closure::<dyn Fn(Event)>::new(move |event| {
        enter(&event_loop, |event_loop| handle(event_loop, &event))
    });
    // This is the only one of these events that is fired inside the game and does not bubble.
    let captures = name == "contextrestored";
    _ = target.add_event_listener_with_callback_and_bool(name, call.as_ref().unchecked_ref(), captures);
    Listener { target: target.clone(), name, captures, call }
}

impl Listeners {
    pub(super) fn new<G: Game>(
        event_loop: &Weak<RefCell<EventLoop<G>>>,
        root: &Element,
        defaults: &Settings,
    ) -> Self {
        let handlers: [(&[&str], Handler<G>); 12] = [
            (&["keydown"], |event_loop, event| event_loop.key_down(event.unchecked_ref())),
            (&["keyup"], |event_loop, event| event_loop.key_up(event.unchecked_ref())),
            (&["input", "selectionchange"], EventLoop::edited),
            // The field must be as the game has it before the player adds to it.
            (&["beforeinput"], |event_loop, _| event_loop.host.interrupt_reader()),
            (&["focusin"], EventLoop::focus_in),
            (&["focusout"], |event_loop, event| event_loop.focus_out(event.unchecked_ref())),
            (&["click"], EventLoop::clicked),
            (
                &["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"],
                |event_loop, event| event_loop.pointer(event.unchecked_ref()),
            ),
            (&["wheel"], |event_loop, event| event_loop.wheel(event.unchecked_ref())),
            // The game says where focus goes, and has its own use for every button.
            (&["mousedown"], |_, event| event.prevent_default()),
            (&["contextmenu"], EventLoop::context_menu),
            (&["contextrestored"], |event_loop, _| event_loop.host.redraw()),
        ];
        let inputs = handlers
            .into_iter()
            .flat_map(|(names, handle)| names.iter().map(move |name| listen(event_loop, root, name, handle)));
        let preferences = [REDUCED_MOTION, HIGH_CONTRAST, DARK].map(|text| {
            let defaults = defaults.clone();
            listen(event_loop, &query(text), "change", move |event_loop, _| {
                event_loop.host.set_default_settings(preferred(&defaults))
            })
        });
        let other_tabs = listen(event_loop, &dom::window(), "storage", |event_loop, _| {
            _ = event_loop.host.follow_storage()
        });
        let gamepads = listen(event_loop, &dom::window(), "gamepadconnected", |event_loop, _| {
            event_loop.poll_gamepads()
        });
        let this = event_loop.clone();
        let on_resize = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
            let area = entries.at(-1).unchecked_into::<ResizeObserverEntry>().content_rect();
            enter(&this, |event_loop| {
                event_loop.surface.size = Size::new(area.width(), area.height());
                event_loop.follow_size();
                // The browser is about to paint, and would show the old picture stretched.
                event_loop.draw();
            });
        });
        let observer =
            ResizeObserver::new(on_resize.as_ref().unchecked_ref()).expect("it is given a function");
        observer.observe(root);
        Self {
            _events: inputs.chain(preferences).chain([other_tabs, gamepads]).collect(),
            density: None,
            observer,
            _on_resize: on_resize,
        }
    }

    pub(super) fn watch_density<G: Game>(&mut self, event_loop: &Weak<RefCell<EventLoop<G>>>, density: f64) {
        if self.density.as_ref().is_none_or(|(known, _)| *known != density) {
            self.density = Some((
                density,
                listen(event_loop, &query(&format!("(resolution: {density}dppx)")), "change", |_, _| {}),
            ));
        }
    }
}

impl Drop for Listeners {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
