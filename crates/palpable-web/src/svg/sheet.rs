//! A canvas that keeps its elements. Each drawing is matched with the last by content, and only what differs is written.

use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;
use std::sync::Arc;

use palpable_markup::{blend_style, hex, paint_server, rule_name};
use palpable_scene::kurbo::{BezPath, PathEl, Shape as _};
use palpable_scene::{Affine, BlendMode, Canvas, Fill, Paint, Vec2};
use rustc_hash::FxHashMap;
use wasm_bindgen::JsCast;
use web_sys::{Element, SvgElement};

use super::images::{Definition, Images, fresh_id};
use crate::dom;
use crate::order::arrange;

/// Paths are written in whole numbers, this many to a device pixel.
const UNITS: f64 = 64.0;
/// Stands between the rings of an outline.
const NEXT_RING: [i32; 2] = [i32::MIN; 2];

pub(super) struct Sheet {
    /// A browser blends only with what has been drawn inside the nearest clip.
    pub(super) blends_in_clip: bool,
    /// The whole drawing, and during one also the groups that are open, outermost first.
    open: Vec<Open>,
    images: Images,
    /// From device pixels to the paths' units.
    to_units: Affine,
    /// The latest outline.
    vertices: Vec<[i32; 2]>,
}

/// A shape, a clip or a layer.
struct Entry {
    /// A hash of all that its element is made from.
    key: u64,
    element: Element,
    is_clip: bool,
    /// `None` for a shape.
    children: Option<Vec<Self>>,
    /// The key has the paint's address, which must not be used for another meanwhile.
    _paint: Option<(Paint, Option<Rc<Definition>>)>,
}

/// An entry with its former place among its siblings, unless it is new.
type Placed = (Option<usize>, Entry);

/// A group that is being drawn in.
struct Open {
    group: Placed,
    /// Its former children that have not been drawn again, by key, last first.
    old: FxHashMap<u64, Vec<Placed>>,
    new: Vec<Placed>,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Entry {
    fn layer(key: u64, element: Element) -> Self {
        Self { key, element, is_clip: false, children: Some(Vec::new()), _paint: None }
    }
}

impl Open {
    fn new(group: Placed) -> Self {
        Self { group, old: FxHashMap::default(), new: Vec::new() }
    }

    fn begin(&mut self) {
        for (place, child) in self.group.1.children.take().into_iter().flatten().enumerate() {
            self.old.entry(child.key).or_default().push((Some(place), child));
        }
        for alike in self.old.values_mut() {
            alike.reverse();
        }
    }

    fn end(&mut self) {
        for (_, child) in self.old.drain().flat_map(|(_, unused)| unused) {
            child.element.remove();
        }
        arrange(
            &self.group.1.element,
            &self.new.iter().map(|(place, child)| (*place, &child.element)).collect::<Vec<_>>(),
        );
        self.group.1.children = Some(self.new.drain(..).map(|(_, child)| child).collect());
    }
}

impl Sheet {
    pub(super) fn new(parent: &Element) -> Self {
        let whole = dom::svg("g", &[]);
        _ = parent.append_child(&whole);
        Self {
            blends_in_clip: false,
            open: vec![Open::new((None, Entry::layer(0, whole)))],
            images: Images::new(parent.clone()),
            to_units: Affine::IDENTITY,
            vertices: Vec::new(),
        }
    }

    /// Makes the elements show what `draw` draws. A shape that has only moved by `slide` keeps its element.
    pub(super) fn draw(&mut self, slide: Vec2, draw: impl FnOnce(&mut Self)) {
        self.to_units = Affine::translate(-slide).then_scale(UNITS);
        self.blends_in_clip = false;
        let transform = format!("translate({} {}) scale({})", slide.x, slide.y, UNITS.recip());
        dom::set(&self.open[0].group.1.element, "transform", Some(&transform));
        self.open[0].begin();
        draw(self);
        self.open[0].end();
        self.images.sweep();
    }

    fn innermost(&mut self) -> &mut Open {
        self.open.last_mut().expect("the whole drawing is never closed")
    }

    /// The last drawing's entry with this key, or else a new one.
    fn entry(&mut self, key: u64, make: impl FnOnce(&mut Self) -> Entry) -> Placed {
        let known = self.innermost().old.get_mut(&key).and_then(Vec::pop);
        known.unwrap_or_else(|| (None, make(self)))
    }

    fn push(&mut self, key: u64, make: impl FnOnce(&mut Self) -> Entry) {
        let group = self.entry(key, make);
        self.open.push(Open::new(group));
        self.innermost().begin();
    }

    fn pop(&mut self) {
        let mut closed = self.open.pop().expect("each group that is closed was opened");
        closed.end();
        self.innermost().new.push(closed.group);
    }

    /// Takes an outline as the latest, and gives its hash.
    #[expect(clippy::cast_possible_truncation, reason = "outlines are cut to the view")]
    fn trace(&mut self, outline: &BezPath, rule: Fill) -> u64 {
        self.vertices.clear();
        for element in outline.elements() {
            if matches!(element, PathEl::MoveTo(_)) {
                self.vertices.push(NEXT_RING);
            }
            let point = element.end_point().map(|point| (self.to_units * point).round());
            self.vertices.extend(point.map(|point| [point.x as i32, point.y as i32]));
        }
        hash((self.vertices.as_flattened(), rule as u8))
    }

    /// An element for the latest outline.
    fn path(&self, attributes: &[(&str, &str)]) -> Element {
        let mut data = String::with_capacity(12 * self.vertices.len());
        for vertex @ [x, y] in &self.vertices {
            _ = if *vertex == NEXT_RING { data.write_char('M') } else { write!(data, "{x} {y} ") };
        }
        dom::svg("path", &[&[("d", &*data)], attributes].concat())
    }
}

impl Canvas for Sheet {
    #[expect(
        clippy::cast_possible_truncation,
        reason = "a paint that has moved by less than f32 tells is the same"
    )]
    fn fill(&mut self, outline: &BezPath, rule: Fill, paint: &Paint, paint_to_device: Affine) {
        let to_units = self.to_units * paint_to_device;
        let placed =
            |address: usize| hash((address, to_units.as_coeffs().map(|number| (number as f32).to_bits())));
        let look = match paint {
            Paint::Solid(color) => color.to_rgba8().to_u32().into(),
            Paint::Gradient(shared) => placed(Arc::as_ptr(shared).addr()),
            Paint::Image(shared) => placed(Arc::as_ptr(shared).addr()),
        };
        let key = hash((self.trace(outline, rule), look));
        let shape = self.entry(key, |sheet| {
            let filled =
                |sheet: &Self, fill: &str| sheet.path(&[("fill", fill), ("fill-rule", rule_name(rule))]);
            if let Paint::Solid(color) = paint {
                let path = filled(sheet, &hex(*color));
                return Entry { key, element: path, is_clip: false, children: None, _paint: None };
            }
            let id = fresh_id();
            let element = dom::svg("g", &[]);
            let mut image = None;
            let bounds = sheet.to_units.transform_rect_bbox(outline.bounding_box());
            element.set_inner_html(&paint_server(&id, paint, to_units, bounds, |pixels| {
                image.insert(sheet.images.get(pixels)).id.clone()
            }));
            let path = filled(sheet, &format!("url(#{id})"));
            _ = element.append_child(&path);
            Entry { key, element, is_clip: false, children: None, _paint: Some((paint.clone(), image)) }
        });
        self.innermost().new.push(shape);
    }

    fn push_clip(&mut self, outline: &BezPath, rule: Fill) {
        let key = self.trace(outline, rule);
        self.push(key, |sheet| {
            let id = fresh_id();
            let path = sheet.path(&[("clip-rule", rule_name(rule))]);
            let group = dom::svg("g", &[("clip-path", &format!("url(#{id})"))]);
            let clip = dom::svg("clipPath", &[("id", &id)]);
            _ = clip.append_child(&path).and_then(|_| group.append_child(&clip));
            Entry { is_clip: true, ..Entry::layer(key, group) }
        });
    }

    fn pop_clip(&mut self) {
        self.pop();
    }

    fn push_layer(&mut self, opacity: f32, blend: BlendMode) {
        self.blends_in_clip |=
            blend != BlendMode::default() && self.open.iter().any(|open| open.group.1.is_clip);
        let style = format!("opacity:{opacity};{}", blend_style(blend));
        let key = hash(&style);
        self.push(key, |_| {
            let group = dom::svg("g", &[]);
            group.unchecked_ref::<SvgElement>().style().set_css_text(&style);
            Entry::layer(key, group)
        });
    }

    fn pop_layer(&mut self) {
        self.pop();
    }
}
