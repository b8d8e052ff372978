//! Knows what was last drawn, and so whether a frame is needed and how much of it.

use palpable_interact::Interaction;
use palpable_present::Stage;
use palpable_scene::{Camera, Changes, Frame, Id, Layer, Mark, Rect, Tree, Vec2};

#[derive(Debug, Default)]
pub(crate) struct Frames {
    /// Whether the viewport has no pixels, so that nothing is drawn and the camera keeps its last one.
    is_minimised: bool,
    /// The last frame, unless the next must be drawn whole.
    drawn: Option<Drawn>,
    /// A box in logical pixels around what the scene has changed since the last frame.
    damage: Option<Rect>,
    changes_seen: u64,
}

/// All that a frame shows besides the scene.
#[derive(Debug, PartialEq)]
struct Drawn {
    camera: Camera,
    marks: Vec<Mark>,
    carried: Option<(Id, Vec2)>,
}

impl Drawn {
    fn of(tree: &Tree, interaction: &mut Interaction) -> Self {
        Self { camera: interaction.camera(), marks: interaction.marks(tree), carried: interaction.carried() }
    }
}

impl Frames {
    pub(crate) fn is_minimised(&self) -> bool {
        self.is_minimised
    }

    pub(crate) fn set_minimised(&mut self, is_minimised: bool) {
        if self.is_minimised {
            self.invalidate();
        }
        self.is_minimised = is_minimised;
    }

    /// Has the next frame drawn whole.
    pub(crate) fn invalidate(&mut self) {
        self.drawn = None;
    }

    /// A number that differs whenever the scene's picture has.
    pub(crate) fn changes_seen(&self) -> u64 {
        self.changes_seen
    }

    pub(crate) fn can_draw(&self, stage: &Stage) -> bool {
        !self.is_minimised && stage.is_showing()
    }

    pub(crate) fn is_out_of_date(&self, stage: &Stage, tree: &Tree, interaction: &mut Interaction) -> bool {
        let Some(drawn) = &self.drawn else { return true };
        stage.is_blank()
            || self.damage.is_some()
            || drawn.camera != interaction.camera()
            || *drawn != Drawn::of(tree, interaction)
    }

    pub(crate) fn note_changes(&mut self, changes: &Changes, camera: Camera) {
        for (layer, area) in Layer::ALL.into_iter().zip(changes.damage) {
            let Some(area) = area else { continue };
            self.changes_seen += 1;
            let area = camera.layer_to_window(layer).transform_rect_bbox(area);
            if area.overlaps(camera.viewport().size.to_rect()) {
                self.damage = Some(joined(self.damage, area));
            }
            // Damage is kept in window coordinates, which mean nothing once the camera has moved.
            if self.drawn.as_ref().is_some_and(|drawn| drawn.camera != camera) {
                self.invalidate();
            }
        }
    }

    /// Draws a frame, and says whether it was drawn.
    pub(crate) fn draw(&mut self, stage: &mut Stage, tree: &Tree, interaction: &mut Interaction) -> bool {
        let next = Drawn::of(tree, interaction);
        let damage = self.damage_for(&next);
        let frame = Frame { tree, camera: next.camera, marks: &next.marks, carried: next.carried, damage };
        let is_drawn = stage.present(&frame);
        self.drawn = is_drawn.then_some(next);
        self.damage = None;
        is_drawn
    }

    /// A box around all that differs from the last frame, or `None` if that may be anything.
    fn damage_for(&self, next: &Drawn) -> Option<Rect> {
        let last = self.drawn.as_ref()?;
        if last.camera != next.camera || last.carried.is_some() || next.carried.is_some() {
            return None;
        }
        let gone = last.marks.iter().filter(|mark| !next.marks.contains(mark));
        let come = next.marks.iter().filter(|mark| !last.marks.contains(mark));
        let mut damage = self.damage;
        for mark in gone.chain(come) {
            damage = Some(joined(damage, mark.region.bounds()));
        }
        Some(damage.unwrap_or_default())
    }
}

fn joined(damage: Option<Rect>, area: Rect) -> Rect {
    damage.map_or(area, |damage| damage.union(area))
}
