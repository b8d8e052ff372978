//! From the state to the scene, and from its changes to focus, the mirror and the next frame.

use crate::game::context::Order;
use crate::view::Surroundings;
use crate::{Game, SwitchMessage};
use palpable_interact::{Cue, Highlights};
use palpable_scene::Layer;

use super::Host;

impl<G: Game> Host<G> {
    /// Brings the scene, focus and mirror up to date with the state, and carries out the game's orders.
    pub(super) fn refresh(&mut self) {
        let mut orders = std::mem::take(&mut self.context.orders);
        for order in &orders {
            if let Order::Presenter(name) = order {
                self.stage.send(SwitchMessage::Request(name.clone()));
            }
        }
        if self.stale {
            self.stage.send(SwitchMessage::NewState);
        }
        for notice in std::mem::take(&mut self.stage.notices) {
            log::warn!("{notice}");
            self.notify(notice);
        }
        let highlights = self.view();
        self.sync(None);
        // Focus moves first, so that it can speak for a change of selection.
        for order in orders.extract_if(.., |order| matches!(order, Order::Focus(_))) {
            self.obey(order);
        }
        if highlights.is_some() {
            self.sync(highlights);
        }
        orders.into_iter().for_each(|order| self.obey(order));
        self.report_storage();
        self.follow_requests();
        if self.context.quitting {
            self.close();
        }
    }

    fn obey(&mut self, order: Order<G::Key>) {
        let tree = self.viewer.scene.tree();
        let find = |key: &G::Key| {
            let object = self.viewer.scene.id(key).and_then(|id| tree.object(id));
            object.or_else(|| {
                log::warn!("the game named {key:?}, which is no object of its view");
                None
            })
        };
        match order {
            Order::Announce { text, urgent } => self.announce(text, urgent),
            Order::Refuse(reason) => {
                self.cue(Cue::Refuse, self.interaction.focus());
                self.notify(reason);
            }
            Order::ClearHistory => self.forget_speech(),
            Order::Focus(key) => {
                find(&key).into_iter().for_each(|object| self.interaction.set_focus(tree, Some(object.id())))
            }
            Order::Reveal(key) => find(&key).into_iter().for_each(|object| self.interaction.reveal(object)),
            Order::Play { voice, sound, at, looping } => {
                let pan = self.pan(at.and_then(|key| Some(find(&key)?.id())));
                self.voices.start(self.context.now, voice, &sound, pan, looping);
            }
            Order::Stop(voice) => self.voices.stop(voice),
            Order::Presenter(_) => {}
        }
    }

    /// Makes the view again if it may differ.
    fn view(&mut self) -> Option<Highlights> {
        let presenter = self.stage.switch.current().unwrap_or_default();
        let known = self
            .surroundings
            .as_ref()
            .filter(|known| known.presenter == presenter && known.viewport == self.stage.viewport);
        if !std::mem::take(&mut self.stale) && known.is_some() {
            return None;
        }
        let surroundings = Surroundings {
            viewport: self.stage.viewport,
            text_scale: self.settings().text_scale,
            high_contrast: self.settings().high_contrast,
            presenter: presenter.into(),
        };
        let places: Vec<_> = self.panel.iter().flat_map(|open| open.places(self.scene().tree())).collect();
        let shown = self.viewer.show(self.surroundings.insert(surroundings), |view| {
            self.game.view(view);
            self.panel.iter().for_each(|open| {
                open.view(view, &self.interaction.settings, &self.interaction.phrases, &places)
            });
        });
        let error = shown.as_ref().err();
        if let Some(error) = error.filter(|_| error != self.view_error.as_ref()) {
            log::error!("the view was refused, so the last good one stays: {error}");
        }
        self.view_error = error.cloned();
        let (highlights, camera_rule) = shown.ok()?;
        self.interaction.set_camera_rule(camera_rule);
        Some(highlights)
    }

    /// Passes the scene's change log on to all that read it.
    fn sync(&mut self, highlights: Option<Highlights>) {
        let changes = self.viewer.scene.take_changes();
        let tree = self.viewer.scene.tree();
        let differences = self.interaction.sync(tree, &changes, highlights);

        self.mirror.iter_mut().for_each(|mirror| mirror.note(&differences));
        let camera = self.interaction.camera();
        for (layer, area) in Layer::ALL.into_iter().zip(changes.damage) {
            let area = area.map(|area| camera.layer_to_window(layer).transform_rect_bbox(area));
            let showing = area.filter(|area| area.overlaps(camera.viewport().size.to_rect()));
            self.damage = self.damage.into_iter().chain(showing).reduce(|a, b| a.union(b));
            // Damage is kept in window coordinates, which mean nothing once the camera has moved.
            self.drawn.take_if(|(drawn, _)| area.is_some() && *drawn != camera);
        }
        self.follow_requests();
    }

    /// Speaks, sounds and scrolls as a change of the scene or of focus has called for.
    fn follow_requests(&mut self) {
        let requests = self.interaction.take_requests();
        if !requests.is_empty() {
            self.respond_to(requests);
            self.sync(None);
        }
    }
}
