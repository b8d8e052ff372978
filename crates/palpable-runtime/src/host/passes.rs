//! The passes that bring the scene, focus, speech and the next frame up to date with the game's state.
//!
//! No pass calls another. Work that one leaves for an earlier one is done in the next round.

use std::rc::Rc;

use palpable_interact::{Highlights, Settings, Survey};
use palpable_present::Fallback;
use palpable_scene::{Id, Key, Scene};

use super::Host;
use crate::game::order::{Handle, Order};
use crate::view::surroundings::Surroundings;
use crate::{Abilities, Game};

/// Scrolling one list can call for scrolling another around it. What is left after this many rounds waits for the
/// next time that the passes run.
const MAX_ROUNDS: usize = 8;

impl<G: Game> Host<G> {
    pub(super) fn run_passes(&mut self) {
        for _ in 0..MAX_ROUNDS {
            let orders = std::mem::take(&mut self.context.orders);
            self.settings_pass(&orders);
            self.presenter_pass(&orders);
            let highlights = self.view_pass();
            self.sync_pass(None);
            let mut has_responded = self.request_pass();
            // Focus moves before the selection does, so that it can speak for a change of selection.
            self.focus_pass(&orders);
            if highlights.is_some() {
                self.sync_pass(highlights);
                has_responded |= self.request_pass();
                self.mistake_pass();
            }
            if !orders.is_empty() {
                self.order_pass(orders);
                self.sync_pass(None);
            }
            self.cover_pass();
            self.notice_pass();
            has_responded |= self.request_pass();
            self.caption_pass();
            if !has_responded && !self.viewer.is_stale && self.context.orders.is_empty() {
                return;
            }
        }
        log::debug!("the passes have not settled in {MAX_ROUNDS} rounds, so the rest waits");
    }

    fn settings_pass(&mut self, orders: &[Order<G>]) {
        for order in orders {
            if let Order::Settings(settings) = order {
                self.change_settings(Settings::clone(settings));
            }
        }
    }

    /// Switches presenter as the game has asked, and tells the player of any that failed.
    fn presenter_pass(&mut self, orders: &[Order<G>]) {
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
                Some(name) => {
                    self.interaction.phrases.fill("fell-back", [("cause", &reasons), ("presenter", &name)])
                }
                None => self.interaction.phrases.fill("nothing-drawn", [("cause", &reasons)]),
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
        let actions = self.gather_actions();
        self.interaction.set_actions(Rc::clone(&actions));
        let settings = Rc::clone(&self.context.shared.settings);
        let viewport = self.stage.viewport();
        let surroundings = Surroundings {
            title: self.launch.title.clone(),
            fonts: self.launch.fonts.clone(),
            languages: self.launch.languages.clone(),
            abilities: Abilities {
                has_sound: !self.voices.is_mute(),
                has_voice: self.platform.has_voice(),
                has_other_presenters: self.launch.presenters.len() > 1,
            },
            viewport,
            presenter: self.stage.presenter_name().into(),
            phrases: self.interaction.phrases.clone(),
            theme: Rc::new(self.launch.themes.chosen(&settings).clone()),
            settings,
            actions,
            corner: self.viewer.corner.button(viewport.size),
        };
        let (highlights, camera_rule) = self.viewer.show(surroundings, &self.game, &self.overlay)?;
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
    fn focus_pass(&mut self, orders: &[Order<G>]) {
        if orders.iter().any(|order| matches!(order, Order::ClearHistory)) {
            self.interaction.forget_places(self.viewer.scene.tree());
        }
        for order in orders {
            let scene = &self.viewer.scene;
            match order {
                Order::TryFocus(handle) if let Some(id) = shown(scene, handle) => {
                    self.interaction.set_focus(scene.tree(), Some(id));
                }
                Order::Focus(handle) if let Some(id) = named(scene, handle) => {
                    self.interaction.set_focus(scene.tree(), Some(id));
                }
                Order::GoTo(id) => self.interaction.go_to(scene.tree(), *id),
                _ => {}
            }
        }
    }

    /// Notes what is wrong with a new view, short of what has it refused.
    fn mistake_pass(&mut self) {
        for mistake in self.interaction.bad_hotkeys(self.viewer.scene.tree()) {
            self.viewer.mistakes.add(mistake, true);
        }
        for mistake in self.interaction.phrases.mistakes() {
            self.viewer.mistakes.add(mistake, true);
        }
        for family in self.launch.fonts.missing_families() {
            let mistake = format!(
                "there is no font called {family:?}, so the default is used; add it to the launch's fonts"
            );
            self.viewer.mistakes.add(mistake, cfg!(debug_assertions));
        }
    }

    /// Carries out the rest of what the game has asked.
    fn order_pass(&mut self, orders: Vec<Order<G>>) {
        for order in orders {
            match order {
                Order::Announce { text, urgent } => self.speech.announce(text, urgent, self.context.now()),
                Order::Answer(text) => self.speech.answer(text, self.context.now()),
                Order::ShownAnswer(text) => self.speech.answer_and_show(text, self.context.now()),
                Order::SetHistory(lines) => self.speech.set_history(lines),
                Order::Refuse(reason) => self.refuse(reason),
                Order::Run(name) if self.action(&name).is_none() => {
                    self.viewer
                        .mistakes
                        .add(format!("the game ran {name:?}, which is no action's id or label"), true);
                }
                Order::Run(name) => {
                    let requests = self.interaction.run_action(self.viewer.scene.tree(), &name);
                    self.respond_to(requests);
                }
                Order::Survey(message) => {
                    let log = self.speech.log().lines.iter().cloned().collect();
                    self.receive(message(Survey::new(self.scene().tree(), &self.interaction, log)));
                }
                Order::ClearHistory => {
                    self.speech.forget();
                    // What is leaving or turning over may be the last player's secret.
                    self.viewer.scene.finish_motion();
                }
                Order::Reveal(key) => {
                    let scene = &self.viewer.scene;
                    if let Some(object) = named(scene, &key).and_then(|id| scene.tree().object(id)) {
                        self.interaction.reveal_gently(object);
                    }
                }
                Order::Play { voice, sound, at, looping } => {
                    let at = at.and_then(|key| shown(&self.viewer.scene, &key));
                    self.play(voice, &sound, at, looping);
                }
                Order::Fly { picture, ends, motion } => {
                    if let [Some(from), Some(to)] = ends.map(|end| shown(&self.viewer.scene, &end)) {
                        self.fly(*picture, from, to, motion);
                    }
                }
                Order::FinishMotion => self.viewer.scene.finish_motion(),
                Order::WhenStill(mail) => {
                    let still_at = self.scene().tree().still_at().unwrap_or_default();
                    self.context.mail_after(still_at.saturating_sub(self.context.now()), mail);
                }
                Order::Stop(voice) => self.voices.stop(voice),
                Order::Focus(_)
                | Order::TryFocus(_)
                | Order::GoTo(_)
                | Order::Presenter(_)
                | Order::Settings(_) => {}
            }
        }
    }

    /// Tells the game when a panel of the toolkit's has come over it or gone.
    fn cover_pass(&mut self) {
        let is_covered = self.is_overlay_modal();
        if is_covered != self.viewer.is_covered {
            self.viewer.is_covered = is_covered;
            self.call(|game, context| game.covered(is_covered, context));
        }
    }

    /// Says what has become of the saves, and shows whatever stands wrong.
    fn notice_pass(&mut self) {
        let now = self.context.now();
        if self.context.shared.saves.is_failing() {
            self.recording.spoil(now, "the game could not be saved");
        }
        let speech = self.context.shared.saves.take_speech(&self.interaction.phrases);
        for text in speech.news {
            self.speech.announce(text, false, now);
        }
        for text in speech.hints {
            self.speech.hint(text, now);
        }
        let mut notices = self.context.shared.saves.notices(&self.interaction.phrases);
        notices.extend(self.settings_store.notice.clone());
        let refusal = self.viewer.error().map(ToString::to_string);
        for mistake in refusal.iter().chain(self.viewer.mistakes.shown()) {
            notices.push(self.interaction.phrases.fill("mistake", [("mistake", mistake)]));
        }
        self.interaction.set_notices(notices);
    }

    /// Puts what has been said on the screen, until it has been up long enough to read.
    fn caption_pass(&mut self) {
        self.speech.expire_caption(self.context.now());
        if self.interaction.caption.as_deref() != self.speech.caption() {
            self.interaction.caption = self.speech.caption().map(String::from);
        }
    }
}

fn shown<K: Key>(scene: &Scene<K>, key: &Handle<K>) -> Option<Id> {
    let id = match key {
        Handle::Key(key) => scene.id(key),
        Handle::Name(name) => scene.named(name),
    };
    id.filter(|&id| scene.tree().object(id).is_some())
}

/// The object that the game has named in an order.
fn named<K: Key>(scene: &Scene<K>, key: &Handle<K>) -> Option<Id> {
    let id = shown(scene, key);
    if id.is_none()
        && let Handle::Key(key) = key
    {
        log::warn!("the game named {key:?}, which is no object of its view");
    }
    id
}
