//! The manual's hit rules, applied to sketches by looking at every one, top first.
//!
//! It never reads a scene. Transforms, paint order, owners, hit areas and what an edit does are all worked out here.

use std::collections::HashMap;

use palpable_scene::{Affine, Fill, Point, Region, Vec2};

use crate::coverage::{contains, fills};
use crate::sketch::{Edit, Kind, Sketch};

#[derive(Debug)]
pub(crate) struct Model {
    sketches: Vec<Sketch>,
    /// How far each amended object is shown from where it lies.
    amended: HashMap<u32, Vec2>,
}

/// What becomes of a press that lands on a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Press {
    GoesTo(u32),
    IsStopped,
    FallsThrough,
}

impl Model {
    pub(crate) fn new(sketches: Vec<Sketch>) -> Self {
        Self { sketches, amended: HashMap::new() }
    }

    /// The key of the object at a point.
    pub(crate) fn hit(&self, point: Point) -> Option<u32> {
        match self.press_among(&self.sketches, Affine::IDENTITY, Press::FallsThrough, point) {
            Press::GoesTo(key) => Some(key),
            Press::IsStopped | Press::FallsThrough => None,
        }
    }

    /// From an object's own coordinates to the board's.
    pub(crate) fn to_board(&self, key: u32) -> Affine {
        self.to_board_through(&lineage(&self.sketches, key))
    }

    pub(crate) fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Add(sketch) => self.sketches.push(sketch),
            Edit::AddTo(key, sketch) => self.sketch_mut(key).children.push(sketch),
            Edit::Remove(key) => remove(&mut self.sketches, key),
            Edit::Raise(key, z) => self.sketch_mut(key).z = z,
            Edit::Show(key, is_visible) => self.sketch_mut(key).is_visible = is_visible,
            Edit::ClipAndTurn(key, shape, angle) => {
                let sketch = self.sketch_mut(key);
                sketch.clip = Some((shape, Fill::NonZero));
                let origin = sketch.transform * Point::ZERO;
                sketch.transform = sketch.transform.then_rotate_about(angle, origin);
            }
            Edit::StrokeAndFill(key, stroke) => {
                let sketch = self.sketch_mut(key);
                sketch.stroke = Some(stroke);
                sketch.is_filled = true;
            }
            Edit::Amend(key, by) => _ = self.amended.insert(key, by),
            Edit::Translate(key, by) => self.translate(key, by),
        }
    }

    /// `by` is in the board's units. Inside something that is scaled to nothing, no move can be that.
    fn translate(&mut self, key: u32, by: Vec2) {
        let mut around = lineage(&self.sketches, key);
        around.pop();
        let parent_to_board = self.to_board_through(&around).with_translation(Vec2::ZERO);
        if !is_collapsed(parent_to_board) {
            let in_parent = parent_to_board.inverse() * by.to_point();
            let sketch = self.sketch_mut(key);
            sketch.transform = sketch.transform.then_translate(in_parent.to_vec2());
        }
    }

    /// `on_part` is what becomes of a press on any of them that is a part.
    fn press_among(
        &self,
        siblings: &[Sketch],
        parent_to_board: Affine,
        on_part: Press,
        point: Point,
    ) -> Press {
        let mut painted: Vec<&Sketch> = siblings.iter().collect();
        painted.sort_by_key(|sketch| sketch.z);
        for sketch in painted.into_iter().rev() {
            let press = self.press_on(sketch, parent_to_board, on_part, point);
            if press != Press::FallsThrough {
                return press;
            }
        }
        Press::FallsThrough
    }

    fn press_on(&self, sketch: &Sketch, parent_to_board: Affine, on_part: Press, point: Point) -> Press {
        let to_board = self.placed(sketch, parent_to_board);
        if !sketch.is_visible || is_collapsed(to_board) {
            return Press::FallsThrough;
        }
        let local = to_board.inverse() * point;
        if let Some((shape, rule)) = &sketch.clip
            && !fills(&shape.to_path(), *rule, local)
        {
            return Press::FallsThrough;
        }
        let on_self = match sketch.kind {
            Kind::Object => Press::GoesTo(sketch.key),
            Kind::Part => on_part,
            Kind::Passing => Press::FallsThrough,
            Kind::Blocking => Press::IsStopped,
        };
        // A hit area stands in for the parts too.
        let on_own_part = if sketch.hit_area.is_some() { Press::FallsThrough } else { on_self };
        match self.press_among(&sketch.children, to_board, on_own_part, point) {
            Press::FallsThrough if contains(&hit_area(sketch), local) => on_self,
            on_child => on_child,
        }
    }

    fn placed(&self, sketch: &Sketch, parent_to_board: Affine) -> Affine {
        let amended = self.amended.get(&sketch.key).copied().unwrap_or_default();
        (parent_to_board * sketch.transform).then_translate(amended)
    }

    fn to_board_through(&self, lineage: &[&Sketch]) -> Affine {
        lineage.iter().fold(Affine::IDENTITY, |parent_to_board, sketch| self.placed(sketch, parent_to_board))
    }

    fn sketch_mut(&mut self, key: u32) -> &mut Sketch {
        find_mut(&mut self.sketches, key).unwrap()
    }
}

fn hit_area(sketch: &Sketch) -> Region {
    sketch.hit_area.clone().unwrap_or_else(|| Region {
        shape: sketch.shape.clone(),
        fill: sketch.is_filled.then_some(sketch.rule),
        stroke: sketch.stroke.clone(),
    })
}

fn is_collapsed(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs();
    (a * d - b * c).abs() < 1e-13 * (a * d).abs().max(1e-200)
}

/// The sketch with this key and all around it, outermost first. It is empty if there is none.
fn lineage(siblings: &[Sketch], key: u32) -> Vec<&Sketch> {
    for sketch in siblings {
        let mut within = lineage(&sketch.children, key);
        if sketch.key == key || !within.is_empty() {
            within.insert(0, sketch);
            return within;
        }
    }
    Vec::new()
}

fn find_mut(siblings: &mut [Sketch], key: u32) -> Option<&mut Sketch> {
    for sketch in siblings {
        if sketch.key == key {
            return Some(sketch);
        }
        if let Some(found) = find_mut(&mut sketch.children, key) {
            return Some(found);
        }
    }
    None
}

fn remove(siblings: &mut Vec<Sketch>, key: u32) {
    siblings.retain(|sketch| sketch.key != key);
    for sketch in siblings {
        remove(&mut sketch.children, key);
    }
}
