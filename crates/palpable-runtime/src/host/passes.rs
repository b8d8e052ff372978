//! The passes that bring the scene, focus, speech and the next frame up to date with the game's state.
//!
//! No pass calls another. Work that one leaves for an earlier one is done in the next round.

use palpable_interact::{Cue, Highlights};
use palpable_present::Fallback;
use palpable_scene::{Id, Key, Scene};

use super::Host;
use crate::Game;
use crate::game::context::Order;
use crate::view::Surroundings;

/// Scrolling one list can call for scrolling another around it. What is left after this many rounds waits for the
/// next time that the passes run.
const MAX_ROUNDS: usize = 8;

impl<G: Game> Host<G> {
    pub(super) fn run_passes(&mut self) {
        for _ in 0..MAX_ROUNDS {
            let orders = std::mem::take(&mut self.context.orders);
            self.presenter_pass(&orders);
            let highlights = self.view_pass();
            self.sync_pass(None);
            let mut has_responded = self.request_pass();
            // Focus moves before the selection does, so that it can speak for a change of selection.
            self.focus_pass(&orders);
            if highlights.is_some() {
                self.sync_pass(highlights);
                has_responded |= self.request_pass();
            }
            self.order_pass(orders);
            self.storage_pass();
            has_responded |= self.request_pass();
            self.caption_pass();
            if !has_responded {
                return;
            }
        }
    }

    /// Switches presenter as the game has asked, and tells the player of any that failed.
    fn presenter_pass(&mut self, orders: &[Order<G::Key>]) {
        for order in orders {
            if let Order::Presenter(name) = order {
                self.stage.request(name);
            }
        }
        if self.viewer.is_stale {
            self.stage.note_new_state();
        }
        for Fallback { reasons, presenter } in self.stage.take_fallbacks() {
            let notice = match presenter {
                Some(name) => self.interaction.phrases.format("fell-back", &[&reasons, &name]),
                None => self.interaction.phrases.format("nothing-drawn", &[&reasons]),
            };
            log::warn!("{notice}");
            self.notify(notice);
        }
    }

    /// Makes the view again if it may differ, and gives what a new one has selected and marked.
    fn view_pass(&mut self) -> Option<Highlights> {
        if !self.viewer.is_out_of_date(&self.stage) {
            return None;
        }
        let settings = &self.interaction.settings;
        let surroundings = Surroundings {
            viewport: self.stage.viewport(),
            text_scale: settings.text_scale,
            high_contrast: settings.high_contrast,
            presenter: self.stage.presenter_name().into(),
        };
        let places = self.panel.as_ref().map(|open| open.places(self.scene().tree())).unwrap_or_default();
        let (highlights, camera_rule) = self.viewer.show(surroundings, |view| {
            self.game.view(view);
            if let Some(open) = &self.panel {
                open.view(view, settings, &self.interaction.phrases, &places);
            }
        })?;
        self.interaction.set_camera_rule(camera_rule);
        Some(highlights)
    }

    /// Passes the scene's change log on to all that read it.
    fn sync_pass(&mut self, highlights: Option<Highlights>) {
        let changes = self.viewer.scene.take_changes();
        let differences = self.interaction.sync(self.viewer.scene.tree(), &changes, highlights);
        self.speech.note_differences(&differences);
        self.frames.note_changes(&changes, self.interaction.camera());
    }

    /// Speaks, sounds and scrolls as a change of the scene or of focus has called for, and says whether one had.
    fn request_pass(&mut self) -> bool {
        let requests = self.interaction.take_requests();
        let has_requests = !requests.is_empty();
        self.respond_to(requests);
        has_requests
    }

    /// Moves focus as the game has asked.
    fn focus_pass(&mut self, orders: &[Order<G::Key>]) {
        for order in orders {
            if let Order::Focus(key) = order
                && let Some(id) = named(&self.viewer.scene, key)
            {
                self.interaction.set_focus(self.viewer.scene.tree(), Some(id));
            }
        }
    }

    /// Carries out the rest of what the game has asked.
    fn order_pass(&mut self, orders: Vec<Order<G::Key>>) {
        for order in orders {
            match order {
                Order::Announce { text, urgent } => self.speech.announce(text, urgent, self.context.now),
                Order::Refuse(reason) => {
                    self.cue(Cue::Refuse, self.interaction.focus());
                    self.notify(reason);
                }
                Order::ClearHistory => self.speech.forget(),
                Order::Reveal(key) => {
                    let scene = &self.viewer.scene;
                    if let Some(object) = named(scene, &key).and_then(|id| scene.tree().object(id)) {
                        self.interaction.reveal(object);
                    }
                }
                Order::Play { voice, sound, at, looping } => {
                    let pan = self.pan(at.and_then(|key| named(&self.viewer.scene, &key)));
                    self.voices.start(self.context.now, voice, &sound, pan, looping);
                }
                Order::Stop(voice) => self.voices.stop(voice),
                Order::Focus(_) | Order::Presenter(_) => {}
            }
        }
    }

    /// Says what has become of the saves, and shows whatever stands wrong.
    fn storage_pass(&mut self) {
        let now = self.context.now;
        if self.context.saves.is_failing() {
            self.recording.spoil(now, "the game could not be saved");
        }
        let speech = self.context.saves.take_speech(&self.interaction.phrases);
        for text in speech.news {
            self.speech.announce(text, false, now);
        }
        for text in speech.hints {
            self.speech.hint(text, now);
        }
        let mut notices = self.context.saves.notices(&self.interaction.phrases);
        notices.extend(self.settings_store.notice.clone());
        self.interaction.set_notices(notices);
    }

    /// Puts what has been said on the screen, until it has been up long enough to read.
    fn caption_pass(&mut self) {
        self.speech.expire_caption(self.context.now);
        if self.interaction.caption.as_deref() != self.speech.caption() {
            self.interaction.caption = self.speech.caption().map(String::from);
        }
    }
}

/// The object that the game has named in an order.
fn named<K: Key>(scene: &Scene<K>, key: &K) -> Option<Id> {
    let id = scene.id(key).filter(|&id| scene.tree().object(id).is_some());
    if id.is_none() {
        log::warn!("the game named {key:?}, which is no object of its view");
    }
    id
}
