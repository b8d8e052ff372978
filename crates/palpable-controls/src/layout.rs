//! Has taffy place blocks, and turns them into objects.

use palpable_scene::{Align, Color, Fonts, Object, Point, Rect, Size, Text};
use taffy::style_helpers::length;
use taffy::{AvailableSpace, NodeId, TaffyTree};

use crate::Block;
use crate::block::Form;

/// Room inside a scrolling window for the focus ring.
pub(crate) const RING: f64 = 4.0;
/// How much of the ground is laid over a control that is disabled.
const FADE: f32 = 0.56;
/// Text is never squeezed to under this many times its size.
const NARROWEST: f64 = 3.0;

type Taffy = TaffyTree<(Text, Fonts)>;

#[expect(clippy::cast_possible_truncation, reason = "taffy measures in f32")]
pub(crate) fn narrow(length: f64) -> f32 {
    length as f32
}

pub(crate) fn measure<K>(block: &Block<K>) -> Size {
    let (taffy, root) = solve(block);
    place_of(&taffy, root).size()
}

/// A block's objects, with its top left at the origin, and its size.
pub(crate) fn arrange<K>(block: Block<K>) -> (Vec<Object<K>>, Size) {
    let (taffy, root) = solve(&block);
    let mut objects = Vec::new();
    build(block, &taffy, root, Point::ZERO, &mut objects);
    (objects, place_of(&taffy, root).size())
}

fn solve<K>(block: &Block<K>) -> (Taffy, NodeId) {
    let mut taffy = Taffy::new();
    let root = add(block, &mut taffy);
    if block.room.is_finite() {
        let mut style = (*block.style).clone();
        style.max_size.width = length(narrow(block.room));
        taffy.set_style(root, style).expect("the root was just added");
    }
    compute(&mut taffy, root);
    (taffy, root)
}

/// This takes no key type, or the whole of taffy would be compiled again for each game.
fn compute(taffy: &mut Taffy, root: NodeId) {
    let space = taffy::Size { width: AvailableSpace::MaxContent, height: AvailableSpace::MaxContent };
    let solved = taffy.compute_layout_with_measure(root, space, |inputs, _, text, style| {
        taffy::compute_leaf_layout(
            inputs,
            style,
            |_, _| 0.0,
            |known, space| match &text {
                Some((text, fonts)) => measure_text(text, fonts, known.width, space.width),
                None => taffy::Size::ZERO,
            },
        )
    });
    solved.expect("the root was just added");
}

fn add<K>(block: &Block<K>, taffy: &mut Taffy) -> NodeId {
    let style = (*block.style).clone();
    let added = if let Form::Text(text, fonts) = &block.form {
        taffy.new_leaf_with_context(style, (text.clone(), fonts.clone()))
    } else {
        let children: Vec<NodeId> = block.children.iter().map(|child| add(child, taffy)).collect();
        taffy.new_with_children(style, &children)
    };
    added.expect("its children were just added")
}

fn measure_text(text: &Text, fonts: &Fonts, width: Option<f32>, space: AvailableSpace) -> taffy::Size<f32> {
    let most = match (width, space) {
        (Some(width), _) | (None, AvailableSpace::Definite(width)) => width.into(),
        (None, AvailableSpace::MinContent) => 0.0,
        (None, AvailableSpace::MaxContent) => f64::INFINITY,
    };
    let size = fonts.measure(&wrapped(text, fonts, most)).size().ceil();
    taffy::Size { width: narrow(size.width), height: narrow(size.height) }
}

/// Text that fits is left unwrapped, so that it is shaped once whatever room it has.
fn wrapped(text: &Text, fonts: &Fonts, width: f64) -> Text {
    // Places are rounded to whole pixels, which can take one from a width that was just enough.
    let width = width.max(NARROWEST * text.style().0).round() + 1.0;
    if fonts.measure(text).width() <= width { text.clone() } else { text.clone().wrap(width) }
}

fn place_of(taffy: &Taffy, node: NodeId) -> Rect {
    let layout = taffy.layout(node).expect("every node has been laid out");
    let corner = Point::new(layout.location.x.into(), layout.location.y.into());
    Rect::from_origin_size(corner, Size::new(layout.size.width.into(), layout.size.height.into()))
}

/// Adds a block's objects to `objects`, and gives how far down they reach.
fn build<K>(
    block: Block<K>,
    taffy: &Taffy,
    node: NodeId,
    origin: Point,
    objects: &mut Vec<Object<K>>,
) -> f64 {
    let place = place_of(taffy, node) + origin.to_vec2();
    let area = place.size().to_rect();
    // Keyless controls are matched among their siblings, so rows and columns must not part them.
    let is_plain = matches!(block.form, Form::Plain);
    let inner_origin = if is_plain { place.origin() } else { Point::ZERO };
    let mut children = Vec::new();
    let mut bottom = inner_origin.y + area.y1;
    for (child, node) in block.children.into_iter().zip(taffy.children(node).unwrap_or_default()) {
        bottom = bottom.max(build(child, taffy, node, inner_origin, &mut children));
    }
    let object = match block.form {
        Form::Plain => {
            objects.extend(children);
            return bottom;
        }
        Form::Group => block.object.children(children),
        Form::Picture => Object::group().child(block.object),
        Form::Plate { radius, ground } => plate(block.object.children(children), area, radius, ground),
        Form::Text(text, fonts) => {
            let x = if text.alignment() == Align::Center { area.center().x } else { 0.0 };
            let text = block.object.figure(wrapped(&text, &fonts, area.width()));
            objects.push(text.at((place.x0 + x, place.y0)));
            return place.y1;
        }
        Form::Scroll { gutter } => {
            // It scrolls as far as anything is painted, so the room for the last ring is painted clear.
            let extent = Object::decoration(Rect::new(0.0, 0.0, 1.0, bottom + RING)).fill(Color::TRANSPARENT);
            block.object.scrolling(area.inflate(gutter, RING)).child(extent).children(children)
        }
        Form::Field { radius, indent, ground } => {
            let start = Point::new(indent, area.center().y);
            let frame = area - start.to_vec2();
            let field = plate(block.object, frame, radius, ground).scrolling(frame.inflate(1.0, 1.0));
            Object::group().child(field.at(start))
        }
    };
    objects.push(object.at(place.origin()));
    place.y1
}

fn plate<K>(object: Object<K>, area: Rect, radius: f64, ground: Color) -> Object<K> {
    let object = object.figure(area.to_rounded_rect(radius));
    if !object.is_disabled() {
        return object;
    }
    let veil = area.inflate(1.0, 1.0).to_rounded_rect(radius + 1.0);
    object.child(Object::decoration(veil).fill(ground.with_alpha(FADE)))
}
