//! Stepping a stepper, in each way.

use palpable_interact::accesskit::Action;
use palpable_interact::{Command, Direction, Pointer};
use palpable_runtime::Game;
use palpable_scene::{Id, Point};

use super::Player;
use crate::agreement::window_bounds;
use crate::{Checked, Driver, Way, ensure};

impl<G: Game, D: Driver<G>> Player<G, D> {
    pub(crate) async fn set_value(&mut self, way: Way, id: Id, wanted: f64) -> Checked<()> {
        let mut value = self.value_of(id)?;
        if way == Way::Switch && value != wanted {
            // The scan then offers More, Less and Back.
            self.scan_to(id).await?;
            if wanted < value {
                self.play_scan_step().await?;
            }
        }
        while value != wanted {
            self.step(way, id, wanted > value).await?;
            let before = std::mem::replace(&mut value, self.value_of(id)?);
            let name = self.name(id);
            ensure((wanted - value).abs() < (wanted - before).abs(), || {
                format!("{name} does not step to {wanted}")
            })?;
        }
        Ok(())
    }

    async fn play_scan_step(&mut self) -> Checked<()> {
        let seconds = self.settings().scan_seconds;
        self.play(&format!("tick {seconds}")).await
    }

    async fn step(&mut self, way: Way, id: Id, is_up: bool) -> Checked<()> {
        match way {
            Way::Switch => self.play("key Space").await,
            Way::ScreenReader => {
                self.assist(id, if is_up { Action::Increment } else { Action::Decrement }).await
            }
            Way::Keyboard | Way::Gamepad => {
                let direction = if is_up { Direction::Right } else { Direction::Left };
                self.command_at(way, id, Command::Move(direction)).await
            }
            Way::Drag | Way::Click | Way::Touch => {
                let middle = self.point_on(id).await?;
                let bounds = {
                    let host = self.host();
                    host.scene()
                        .tree()
                        .node(id)
                        .and_then(|node| window_bounds(node, &host.camera()))
                        .unwrap_or_default()
                };
                let at = Point::new(bounds.x0 + bounds.width() * if is_up { 0.85 } else { 0.15 }, middle.y);
                let (pointer, button) =
                    if way == Way::Touch { (Pointer::Touch(0), "touch") } else { (Pointer::Primary, "left") };
                self.pause_before_tap(pointer, at).await?;
                self.play(&format!("click {} {} {button}", at.x, at.y)).await
            }
        }
    }

    fn value_of(&mut self, id: Id) -> Checked<f64> {
        let range = self.host().scene().tree().node(id).and_then(|node| node.semantics().range);
        Ok(range.ok_or("only a stepper with a range can be set")?.value)
    }
}
