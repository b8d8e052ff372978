//! Reads presses, drags and pinches out of pointer input.

use std::time::Duration;

use palpable_scene::{Id, Point, Vec2};

use crate::Pointer;

/// A press that moves this many logical pixels is a drag.
const DRAG_DISTANCE: f64 = 5.0;
/// A finger that rests this long asks for the secondary action.
const LONG_PRESS: Duration = Duration::from_millis(600);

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
    Scroll(Id),
    /// Carries this node on the pressed object's behalf.
    Carry(Id),
}

#[derive(Clone, Copy, Debug)]
struct Press {
    pointer: Pointer,
    object: Option<Id>,
    drag: Drag,
    start: Point,
    at: Point,
    long_at: Option<Duration>,
    /// Whether it has begun to drag or pinch, and so can no longer be a click.
    dragging: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// A press and release over one object, or over none.
    Click(Option<Id>),
    Pan(Vec2),
    Scroll(Id, Vec2),
    Pinch([Point; 2], [Point; 2]),
    Lift(Id),
    /// Letting go of this object, and of the node that was carried for it.
    Drop(Id, Id),
}

impl Gestures {
    pub(crate) fn down(
        &mut self,
        pointer: Pointer,
        at: Point,
        object: Option<Id>,
        drag: Drag,
        now: Duration,
    ) {
        let is_touch = matches!(pointer, Pointer::Touch(_));
        let is_carrying = self.carried().is_some();
        match &mut self.press {
            Some(press) if is_carrying && press.pointer != pointer => {}
            Some(press @ Press { pointer: Pointer::Touch(_), .. })
                if is_touch && press.pointer != pointer =>
            {
                press.dragging = true;
                press.drag = Drag::Pan;
                press.long_at = None;
                self.other.get_or_insert((pointer, at));
            }
            _ => {
                let long_at = (is_touch && object.is_some()).then_some(now + LONG_PRESS);
                let press = Press {
                    pointer,
                    object,
                    drag,
                    start: at,
                    at,
                    long_at,
                    dragging: pointer == Pointer::Middle,
                };
                *self = Self { press: Some(press), other: None };
            }
        }
    }

    pub(crate) fn moved(&mut self, pointer: Pointer, to: Point) -> Option<Gesture> {
        let press = self.press.as_mut()?;
        let is_mouse = |pointer| !matches!(pointer, Pointer::Touch(_));
        let is_first = press.pointer == pointer || (is_mouse(press.pointer) && is_mouse(pointer));
        if let Some((second, second_at)) = &mut self.other {
            let from = [press.at, *second_at];
            if is_first {
                press.at = to;
            } else if *second == pointer {
                *second_at = to;
            }
            return Some(Gesture::Pinch(from, [press.at, *second_at]));
        }
        if !is_first || (!press.dragging && press.start.distance(to) < DRAG_DISTANCE) {
            return None;
        }
        let by = to - press.at;
        let begins = !press.dragging;
        press.at = to;
        press.long_at = None;
        press.dragging = press.dragging || press.drag != Drag::Nothing;
        match press.drag {
            Drag::Pan => Some(Gesture::Pan(by)),
            Drag::Scroll(id) => Some(Gesture::Scroll(id, by)),
            Drag::Carry(_) if begins => press.object.map(Gesture::Lift),
            Drag::Carry(_) | Drag::Nothing => None,
        }
    }

    pub(crate) fn up(&mut self, pointer: Pointer, object: Option<Id>) -> Option<Gesture> {
        if self.other.take_if(|(second, _)| *second == pointer).is_some() {
            return None;
        }
        let press = self.press.take_if(|press| press.pointer == pointer)?;
        self.press = self.other.take().map(|(pointer, at)| Press { pointer, at, ..press });
        match press {
            Press { dragging: true, drag: Drag::Carry(node), object: Some(held), .. } => {
                Some(Gesture::Drop(held, node))
            }
            _ => (!press.dragging && press.object == object).then_some(Gesture::Click(object)),
        }
    }

    pub(crate) fn long_press_at(&self) -> Option<Duration> {
        self.press?.long_at
    }

    /// Ends a press that has become a long one, and gives its object.
    pub(crate) fn take_long_press(&mut self, now: Duration) -> Option<Id> {
        self.press.take_if(|press| press.long_at.is_some_and(|at| at <= now))?.object
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.press.is_some_and(|press| press.dragging)
    }

    /// The node that is being carried, and how far from its place.
    pub(crate) fn carried(&self) -> Option<(Id, Vec2)> {
        let Press { drag: Drag::Carry(node), dragging: true, start, at, .. } = self.press? else {
            return None;
        };
        Some((node, at - start))
    }
}
