//! What tests need of a host beyond playing: looking in, rehearsing input, and making presenters fail.

use palpable_interact::{Interaction, Request};
use palpable_scene::{Frame, Mark};

use super::Host;
use crate::{Game, Sabotage, Storage};

impl<G: Game> Host<G> {
    /// Focus, selection, targets and the camera, by id.
    pub fn interaction(&self) -> &Interaction {
        &self.interaction
    }

    /// Where the game's saves are.
    pub fn storage(&self) -> &dyn Storage {
        self.context.saves.storage()
    }

    /// Lends the whole picture as a presenter would now be given it.
    pub fn with_frame<R>(&mut self, read: impl FnOnce(Frame<'_>) -> R) -> R {
        let marks: Vec<Mark> = self.interaction.marks(self.viewer.scene.tree());
        let whole = Frame::new(self.scene().tree(), self.camera());
        read(Frame { marks: &marks, carried: self.interaction.carried(), ..whole })
    }

    /// Makes the view again, and has the next frame drawn whole.
    pub fn redraw(&mut self) {
        (self.stale, self.drawn) = (true, None);
        self.refresh();
    }

    /// Keeps from the game all input but moves of focus and hover, until [`Self::end_rehearsal`].
    pub fn begin_rehearsal(&mut self) {
        self.rehearsed = Some(Vec::new());
    }

    /// Lets input reach the game again, and gives what it would have been asked meanwhile.
    pub fn end_rehearsal(&mut self) -> Vec<Request> {
        self.rehearsed.take().unwrap_or_default()
    }

    /// Makes a presenter fail, to show what the game and the player then get.
    pub fn sabotage(&mut self, sabotage: Sabotage) {
        self.stage.sabotage(sabotage);
        if matches!(sabotage, Sabotage::Frame | Sabotage::Panic) {
            self.present();
        }
        self.tick();
    }
}
