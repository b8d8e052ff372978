//! Drawing frames, and reading them back.

use palpable_present::{Approximation, Failure, Pending, Status, ready};
use palpable_scene::{Frame, Image};

use super::Host;
use super::time::FRAME;
use crate::Game;

impl<G: Game> Host<G> {
    /// Whether there is a presenter and its picture is out of date.
    pub fn needs_frame(&mut self) -> bool {
        self.frames.can_draw(&self.stage)
            && self.frames.is_out_of_date(&self.stage, self.viewer.scene.tree(), &mut self.interaction)
    }

    /// Draws a frame, on the fallback if the presenter fails. With nowhere to draw, it does nothing.
    pub fn present(&mut self) {
        let mut is_drawn = false;
        while !is_drawn && self.frames.can_draw(&self.stage) {
            is_drawn = self.frames.draw(&mut self.stage, self.viewer.scene.tree(), &mut self.interaction);
            if is_drawn {
                self.start_jobs_within(FRAME);
                self.game.rendered(self.context.now());
            }
            self.refresh();
        }
    }

    /// Makes the view again, and has the next frame drawn whole.
    pub fn redraw(&mut self) {
        self.viewer.is_stale = true;
        self.frames.invalidate();
        self.refresh();
    }

    /// Lends the whole picture as a presenter would now be given it.
    pub fn with_frame<R>(&mut self, read: impl FnOnce(Frame<'_>) -> R) -> R {
        let marks = self.interaction.marks(self.viewer.scene.tree());
        let whole = Frame::new(self.scene().tree(), self.camera());
        read(Frame { marks: &marks, carried: self.interaction.carried(), ..whole })
    }

    /// The presenter's own pixels, after drawing a frame if one is needed.
    pub fn screenshot(&mut self) -> Pending<Image> {
        if self.needs_frame() {
            self.present();
        }
        if !self.frames.is_minimised()
            && let Some(pixels) = self.stage.pixels()
        {
            return pixels;
        }
        // Asking for the pixels may be what made the presenter fail.
        self.refresh();
        match self.status() {
            Status::Failed(reasons) => ready(Err(Failure::new(reasons.join("; ")))),
            _ => ready(Err(Failure::new("nothing is being drawn"))),
        }
    }

    /// What the presenter had to approximate in its latest frame.
    pub fn approximations(&mut self) -> Vec<Approximation> {
        self.stage.approximations()
    }
}
