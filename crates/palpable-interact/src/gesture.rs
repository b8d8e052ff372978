//! Reads presses, drags and pinches out of pointer input.

use std::time::Duration;

use palpable_scene::{Id, Point, Vec2};

use crate::Pointer;

#[derive(Debug, Default)]
pub(crate) struct Gestures {
    press: Option<Press>,
    /// The second finger of a pinch.
    other: Option<(Pointer, Point)>,
}

/// What dragging does, decided where a press begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drag {
    Nothing,
    Pan,
    /// Moves nothing, but is no tap once it has gone far.
    Slip,
    /// Scrolls whatever is under the start of the press.
    Scroll,
    /// Moves the thumb of this node's scroll bar.
    Thumb(Id),
    /// Sets the pressed slider, unless it sets off up or down, which scrolls.
    Slide,
    /// Carries this node on the pressed object's behalf.
    Carry(Id),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Press {
    pub(crate) pointer: Pointer,
    pub(crate) object: Option<Id>,
    pub(crate) drag: Drag,
    pub(crate) start: Point,
    pub(crate) began: Duration,
    /// How far it may move and still be a tap.
    pub(crate) slop: f64,
    pub(crate) at: Point,
    /// Whether it has begun to drag or pinch, and so can no longer be a tap.
    pub(crate) is_dragging: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// A press that ended where it began, or on the same object.
    Tap(Press),
    /// A drag has gone on by this much.
    Dragged(Press, Vec2),
    Pinch([Point; 2], [Point; 2]),
    Lift(Id),
    /// Letting go of this object, and of the node that was carried for it.
    Drop(Id, Id, Press),
}

fn is_finger(pointer: Pointer) -> bool {
    matches!(pointer, Pointer::Touch(_))
}

impl Gestures {
    pub(crate) fn down(&mut self, new: Press) {
        let is_carrying = self.carried().is_some();
        match self.press.as_mut().filter(|press| press.pointer != new.pointer) {
            Some(_) if is_carrying => {}
            Some(press) if is_finger(press.pointer) && is_finger(new.pointer) => {
                press.is_dragging = true;
                press.drag = Drag::Pan;
                self.other.get_or_insert((new.pointer, new.start));
            }
            _ => *self = Self { press: Some(new), other: None },
        }
    }

    pub(crate) fn moved(&mut self, pointer: Pointer, to: Point) -> Option<Gesture> {
        let press = self.press.as_mut()?;
        let is_first = press.pointer == pointer || (!is_finger(press.pointer) && !is_finger(pointer));
        if let Some((second, second_at)) = &mut self.other {
            let from = [press.at, *second_at];
            if is_first {
                press.at = to;
            } else if *second == pointer {
                *second_at = to;
            }
            return Some(Gesture::Pinch(from, [press.at, *second_at]));
        }
        let slop = if press.drag == Drag::Slip { 3.0 * press.slop } else { press.slop };
        let is_still = !press.is_dragging && press.start.distance(to) < slop;
        if !is_first || is_still || press.drag == Drag::Nothing {
            return None;
        }
        let by = to - press.at;
        let begins = !press.is_dragging;
        press.at = to;
        press.is_dragging = true;
        if begins && press.drag == Drag::Slide && by.y.abs() > by.x.abs() {
            press.drag = Drag::Scroll;
        }
        match press.drag {
            Drag::Carry(_) if begins => press.object.map(Gesture::Lift),
            _ => Some(Gesture::Dragged(*press, by)),
        }
    }

    pub(crate) fn up(&mut self, pointer: Pointer, at: Point, object: Option<Id>) -> Option<Gesture> {
        if self.other.take_if(|(second, _)| *second == pointer).is_some() {
            return None;
        }
        let press = self.press.take_if(|press| press.pointer == pointer)?;
        self.press = self.other.take().map(|(pointer, at)| Press { pointer, at, ..press });
        let press = Press { at, ..press };
        if !press.is_dragging {
            let is_tap = press.object == object || press.start.distance(at) < press.slop;
            return is_tap.then_some(Gesture::Tap(press));
        }
        match press.drag {
            Drag::Carry(node) => Some(Gesture::Drop(press.object?, node, press)),
            _ => None,
        }
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.press.is_some_and(|press| press.is_dragging)
    }

    /// The node that is being carried, and how far from its place.
    pub(crate) fn carried(&self) -> Option<(Id, Vec2)> {
        let Press { drag: Drag::Carry(node), is_dragging: true, start, at, .. } = self.press? else {
            return None;
        };
        Some((node, at - start))
    }
}
