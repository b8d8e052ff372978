//! Pictures that come, go, turn over and fly past.

use kurbo::{Affine, Point};

use super::Scene;
use crate::motion::Transitions;
use crate::node::Node;
use crate::tree::{Gait, NONE, Pose, SLIVER};
use crate::{Id, Key, Layer, Motion, Object, SceneError, Transition};

#[derive(Debug, Default)]
pub(super) struct Passing {
    /// What the edit in hand has called for. It starts once everything has its place.
    noted: Vec<Noted>,
    /// The pictures that stay only while they move.
    ghosts: Vec<Id>,
    /// Whether the scene was empty before the edit in hand, so that nothing has been seen to enter.
    is_first_edit: bool,
}

#[derive(Debug)]
enum Noted {
    Entrance(u32, Transition, Motion),
    Exit(Box<Ghost>, Transition, Motion),
    Flip(u32, Box<Ghost>, Motion),
}

/// A picture, and where it sets off from.
#[derive(Debug)]
struct Ghost {
    picture: Object<()>,
    layer: Layer,
    from: Pose,
}

impl Transition {
    /// The pose that is out of the picture, for something that lies at `pose`.
    fn away_from(self, pose: Pose) -> Pose {
        match self {
            Self::Fade => Pose { opacity: 0.0, ..pose },
            Self::Grow => Pose { to_layer: pose.to_layer.pre_scale(SLIVER), ..pose },
            Self::Slide(offset) => Pose { to_layer: pose.to_layer.then_translate(offset), opacity: 0.0 },
        }
    }
}

impl<K: Key> Scene<K> {
    /// Shows a picture on its way between two points of a layer. It is never hit, and is gone when it arrives.
    ///
    /// # Errors
    ///
    /// If the picture has a [`Fault`](crate::Fault).
    pub fn fly<L>(
        &mut self,
        picture: Object<L>,
        layer: Layer,
        [from, to]: [Point; 2],
        motion: Motion,
    ) -> Result<(), SceneError<K>> {
        let at = |point: Point| Pose { to_layer: Affine::translate(point.to_vec2()), opacity: 1.0 };
        let ghost = Ghost { picture: Object::group().child(picture.into_parts()), layer, from: at(from) };
        self.send(ghost, at(to), motion, Gait::Flight)
    }

    pub(super) fn note_first_edit(&mut self) {
        self.passing.is_first_edit =
            Layer::ALL.iter().all(|layer| self.tree.slot(layer.root().index).children.is_empty());
    }

    /// Notes an entrance or a flip, if giving a slot this node is one.
    #[inline]
    pub(super) fn note_arrival(&mut self, slot: u32, node: &Node) {
        let Some(Transitions { enter, side, .. }) = node.extra.as_ref().map(|extra| extra.transitions) else {
            return;
        };
        if self.tree.parent(slot) == NONE {
            if let Some((transition, motion)) = enter.filter(|_| !self.passing.is_first_edit) {
                self.passing.noted.push(Noted::Entrance(slot, transition, motion));
            }
        } else if let Some((side, motion)) = side
            && self.tree.slot(slot).node.extra().transitions.side.is_some_and(|(old, _)| old != side)
            && let Some(ghost) = self.ghost_of(slot, &|_| false)
        {
            self.passing.noted.push(Noted::Flip(slot, ghost, motion));
        }
    }

    /// Notes the exits of a node that is about to go, and of those in it that are not `spared`.
    pub(super) fn note_exits(&mut self, slot: u32, spared: &impl Fn(u32) -> bool) {
        if let Some((transition, motion)) = self.tree.slot(slot).node.extra().transitions.leave {
            let exit = self.ghost_of(slot, spared).map(|ghost| Noted::Exit(ghost, transition, motion));
            return self.passing.noted.extend(exit);
        }
        for at in 0..self.tree.slot(slot).children.len() {
            let child = self.tree.slot(slot).children[at];
            if !spared(child) {
                self.note_exits(child, spared);
            }
        }
    }

    pub(super) fn start_transitions(&mut self) {
        for noted in std::mem::take(&mut self.passing.noted) {
            // A picture that was in the scene has no fault, unless its place has overflowed. Then it just goes.
            match noted {
                Noted::Entrance(slot, transition, motion) => {
                    let from = transition.away_from(self.tree.pose(slot));
                    self.tree.set_off(slot, from, motion, Gait::Eased);
                }
                Noted::Exit(ghost, transition, motion) => {
                    let to = transition.away_from(ghost.from);
                    _ = self.send(*ghost, to, motion, Gait::Eased);
                }
                Noted::Flip(slot, ghost, motion) => {
                    self.tree.set_off(slot, ghost.from, motion, Gait::TurningUp);
                    let to = Pose { to_layer: self.tree.at_rest(slot), ..ghost.from };
                    _ = self.send(*ghost, to, motion, Gait::TurningAway);
                }
            }
            self.tree.settle();
        }
    }

    pub(super) fn drop_arrived(&mut self) {
        for ghost in std::mem::take(&mut self.passing.ghosts) {
            if self.tree.is_easing(ghost.index) {
                self.passing.ghosts.push(ghost);
            } else {
                self.detach(ghost);
            }
        }
    }

    fn send(&mut self, ghost: Ghost, to: Pose, motion: Motion, gait: Gait) -> Result<(), SceneError<K>> {
        if self.tree.is_motion_reduced() || motion.length().is_zero() {
            return Ok(());
        }
        let id = self.attach(ghost.layer.root(), ghost.picture.transform(to.to_layer).opacity(to.opacity))?;
        self.tree.set_off(id.index, ghost.from, motion, gait);
        self.tree.settle();
        self.passing.ghosts.push(id);
        Ok(())
    }

    fn ghost_of(&self, slot: u32, spared: &impl Fn(u32) -> bool) -> Option<Box<Ghost>> {
        let node = self.tree.node(self.tree.id(slot)).filter(|node| node.is_shown())?;
        Some(Box::new(Ghost {
            picture: self.picture_of(slot, spared),
            layer: node.layer(),
            from: self.tree.pose(slot),
        }))
    }

    fn picture_of(&self, slot: u32, spared: &impl Fn(u32) -> bool) -> Object<()> {
        let slot = self.tree.slot(slot);
        let children =
            slot.children.iter().filter(|&&child| !spared(child) && !self.attached.contains(&child));
        let picture = Object::group().set(|node| *node = slot.node.picture());
        picture.children(children.map(|&child| self.picture_of(child, spared)))
    }
}
