//! Reads presses, drags and pinches out of pointer input.

use palpable_scene::{Id, Point, Vec2};

use crate::Pointer;

/// A press on empty space that moves this many logical pixels is a drag.
const DRAG_DISTANCE: f64 = 4.0;

#[derive(Debug, Default)]
pub(crate) struct Gestures {
    press: Option<Press>,
    /// The second finger of a pinch.
    other: Option<(Pointer, Point)>,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    pointer: Pointer,
    object: Option<Id>,
    at: Point,
    /// Whether it has become a pan or a pinch, and so can no longer be a click.
    dragging: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// A press and release over one object, or over none.
    Click(Option<Id>),
    Pan(Vec2),
    Pinch([Point; 2], [Point; 2]),
}

impl Gestures {
    pub(crate) fn down(&mut self, pointer: Pointer, at: Point, object: Option<Id>) {
        match &mut self.press {
            Some(press @ Press { pointer: Pointer::Touch(_), .. })
                if matches!(pointer, Pointer::Touch(_)) && press.pointer != pointer =>
            {
                press.dragging = true;
                self.other.get_or_insert((pointer, at));
            }
            _ => {
                *self = Self {
                    press: Some(Press { pointer, object, at, dragging: pointer == Pointer::Middle }),
                    other: None,
                }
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
        press.dragging |= is_first && press.object.is_none() && press.at.distance(to) >= DRAG_DISTANCE;
        if is_first && (press.dragging || press.object.is_some()) {
            let from = std::mem::replace(&mut press.at, to);
            return press.dragging.then_some(Gesture::Pan(to - from));
        }
        None
    }

    pub(crate) fn up(&mut self, pointer: Pointer, object: Option<Id>) -> Option<Gesture> {
        if self.other.take_if(|(second, _)| *second == pointer).is_some() {
            return None;
        }
        let press = self.press.take_if(|press| press.pointer == pointer)?;
        self.press =
            self.other.take().map(|(pointer, at)| Press { pointer, object: None, at, dragging: true });
        (!press.dragging && press.object == object).then_some(Gesture::Click(object))
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.press.is_some_and(|press| press.dragging)
    }
}
