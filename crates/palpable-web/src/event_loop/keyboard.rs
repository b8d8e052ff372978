//! Keys, text and focus: what the game takes, and what it leaves to the page.

use gloo_timers::callback::Timeout;
use palpable_interact::{Assist, Chord, Input, KeyName, Modifiers};
use palpable_runtime::Game;
use wasm_bindgen::JsCast;
use web_sys::{Event, FocusEvent, KeyboardEvent, Node};

use super::{EventLoop, enter};
use crate::dom;
use crate::mirror::{node_of, read_field};

/// The modifiers of a key or pointer event.
pub(super) fn modifiers(event: &Event) -> Modifiers {
    let [ctrl, alt, shift, meta] =
        ["ctrlKey", "altKey", "shiftKey", "metaKey"].map(|key| dom::property(event, key).is_truthy());
    Modifiers { ctrl, alt, shift, meta }
}

impl<G: Game> EventLoop<G> {
    pub(super) fn key_down(&mut self, event: &KeyboardEvent) {
        let key = event.key();
        let code = event.code();
        let held = modifiers(event);
        let name = if key == " " { Some(KeyName::Space) } else { key.parse().ok().map(Chord::key) };
        let Some(chord) = name
            .filter(|_| !event.is_composing() && !self.host.is_closed())
            .map(|name| Chord::new(name, held))
        else {
            return;
        };
        let chord = self.host.chord_for(chord, &code);
        // The browser edits a field, with its own clipboard and input methods, and the game hears the result.
        if self.host.interaction().edits_with(chord) {
            self.host.interrupt_reader();
            return event.stop_propagation();
        }
        let is_wanted = self.host.wants_key(chord);
        let was_held = self.held.iter().any(|(known, _)| *known == code);
        // A key that went down elsewhere means nothing here until it is released, unless it is Tab passing through.
        if !event.repeat() || was_held || chord.key() == KeyName::Tab {
            if !was_held {
                self.held.push((code, chord.key()));
            }
            self.interrupts = true;
            self.host.input(Input::KeyDown { chord, repeat: event.repeat() });
            if key.chars().count() == 1 && !held.is_shortcut() {
                self.host.input(Input::Text(key));
            }
        }
        if chord.key() == KeyName::Tab && self.host.interaction().focus().is_none() {
            let this = self.this.clone();
            self.leaving =
                Some(Timeout::new(0, move || enter(&this, |event_loop| event_loop.leaving = None)));
        } else if is_wanted {
            event.prevent_default();
            event.stop_propagation();
        }
    }

    pub(super) fn key_up(&mut self, event: &KeyboardEvent) {
        // macOS reports no release of a key while Command is down.
        let code = event.code();
        let is_all = event.key() == "Meta";
        for (_, name) in self.held.extract_if(.., |(known, _)| is_all || *known == code) {
            self.host.input(Input::KeyUp(name));
            // Some browsers would click a button as Space comes up.
            event.prevent_default();
        }
    }

    pub(super) fn edited(&mut self, event: &Event) {
        if let Some((text, ends)) =
            read_field(event).filter(|_| node_of(event) == self.host.interaction().focus())
        {
            let inputs = (event.type_() == "input").then_some(Input::SetText(text));
            for input in inputs.into_iter().chain([Input::SetCaret(ends)]) {
                self.host.input(input);
            }
        }
    }

    pub(super) fn focus_in(&mut self, event: &Event) {
        self.leaving = None;
        if let Some(id) = node_of(event).filter(|&id| Some(id) != self.host.interaction().focus()) {
            self.host.input(Input::Assist(Assist::Focus, id));
        }
    }

    pub(super) fn focus_out(&mut self, event: &FocusEvent) {
        if !self.surface.root.contains(event.related_target().as_ref().and_then(JsCast::dyn_ref::<Node>)) {
            self.held.clear();
            self.host.input(Input::Interrupted);
            // Focus stays where it is while another window has the keyboard.
            if !self.surface.has_focus() {
                self.host.blur();
                // The next key can come before any timer, and Shift+Tab must then find the game.
                self.leaving = None;
            }
        }
    }
}
