//! Choosing objects, doing actions and making moves, in any one way.

use palpable_interact::Command;
use palpable_interact::accesskit::Action;
use palpable_runtime::{Game, Gesture, Route};
use palpable_scene::Id;
use palpable_script::find;

use super::{Player, button_of, object_id};
use crate::{Checked, Driver, Way};

impl<G: Game, D: Driver<G>> Player<G, D> {
    /// Activates an object.
    pub(crate) async fn choose(&mut self, way: Way, id: Id) -> Checked<()> {
        match way {
            Way::Drag | Way::Click => self.point(id, &["move", "click"]).await,
            Way::Touch => self.tap(id).await,
            Way::ScreenReader => self.assist(id, Action::Click).await,
            Way::Switch => self.scan_to(id).await,
            Way::Keyboard | Way::Gamepad => self.command_at(way, id, Command::Activate).await,
        }
    }

    /// Walks to an object and gives a command there, by the keyboard or by a gamepad.
    pub(super) async fn command_at(&mut self, way: Way, id: Id, command: Command) -> Checked<()> {
        self.holds_gamepad = way == Way::Gamepad;
        self.walk_to(id).await?;
        self.command(command).await?;
        self.holds_gamepad = false;
        Ok(())
    }

    pub(crate) async fn choose_labelled(&mut self, way: Way, label: &str) -> Checked<()> {
        let id = find(self.host().scene(), label, false)?;
        self.choose(way, id).await
    }

    /// Does an action with its button if that can be reached, and else from the menu.
    pub(crate) async fn run_action(&mut self, way: Way, name: &str) -> Checked<()> {
        let action = self.host().action(name).ok_or_else(|| format!("there is no action {name:?}"))?;
        let button = button_of(&self.host(), &action.id);
        if let Some(button) = button {
            return self.choose(way, button).await;
        }
        self.open_menu(way).await?;
        if action.is_question {
            let questions = self.host().interaction().phrases.text("read");
            self.choose_labelled(way, &questions).await?;
        }
        self.choose_labelled(way, &action.label).await
    }

    pub(crate) async fn open_menu(&mut self, way: Way) -> Checked<()> {
        let button = button_of(&self.host(), Command::Menu.id()).ok_or("no Menu button can be reached")?;
        self.choose(way, button).await
    }

    pub(crate) async fn perform(&mut self, way: Way, gesture: &Gesture<G::Key>) -> Checked<()> {
        match gesture {
            Gesture::Object(key) => {
                let id = object_id(&self.host(), key)?;
                self.choose(way, id).await
            }
            Gesture::Value(key, value) => {
                let id = object_id(&self.host(), key)?;
                self.set_value(way, id, f64::from(*value)).await
            }
            Gesture::Labelled(label) => self.choose_labelled(way, label).await,
            Gesture::Action(id) => self.run_action(way, id).await,
        }
    }

    /// Makes the gesture at this place of a route. [`Way::Drag`] carries the first object onto the second.
    pub(crate) async fn follow(&mut self, way: Way, route: &Route<G::Key>, at: usize) -> Checked<()> {
        match &route.gestures[at] {
            Gesture::Object(key) if way == Way::Drag && route.has_destination && at < 2 => {
                let id = object_id(&self.host(), key)?;
                if at == 0 { self.grab(id).await } else { self.point(id, &["move", "up"]).await }
            }
            gesture => self.perform(way, gesture).await,
        }
    }
}
