//! What is laid out.

use palpable_scene::{Color, Fonts, Object, Point, Size, Text};
use taffy::style_helpers::length;
use taffy::{AlignItems, JustifyContent, Style};

use crate::Icon;
use crate::layout::{self, narrow};

/// A control, or several in a row, a column or a grid.
///
/// It has no place or size until it is laid out, by a panel, a dialog or [`Self::at`]. A column stretches what it
/// holds to its own width, and a row gives its spare width to whatever [grows](Self::grow).
#[derive(Clone, Debug)]
#[must_use]
pub struct Block<K> {
    /// Its key, label, role and paint. Layout adds its figure and children.
    pub(crate) object: Object<K>,
    pub(crate) style: Box<Style>,
    pub(crate) form: Form,
    pub(crate) children: Vec<Self>,
    /// The child that is the control, if the rest only name it.
    pub(crate) main: Option<usize>,
    /// The colour and size of its text, for an icon to match.
    pub(crate) ink: Option<(Color, f64)>,
    /// The most that it may span when it is laid out by itself.
    pub(crate) room: f64,
}

/// What a block becomes once its size is known.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// Nothing of its own: its children join its parent's.
    Plain,
    /// Its object as it is, around its children.
    Group,
    /// Its object, which has a transform of its own.
    Picture,
    /// A box with corners of this radius. `ground` is what it fades into when it is disabled.
    Plate { radius: f64, ground: Color },
    /// Text that wraps to its width.
    Text(Text, Fonts),
    /// A window on its children, which reaches this far beyond their sides.
    Scroll { gutter: f64 },
    /// A box whose origin is where its line of text starts, this far from its left.
    Field { radius: f64, indent: f64, ground: Color },
}

/// Where something lies in room that it does not fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// At the left or the top.
    Start,
    /// In the middle.
    Center,
    /// At the right or the bottom.
    End,
    /// Over all of it.
    Fill,
}

impl<K> Block<K> {
    /// A picture of the game's own, with its top left at the origin, to lay out among controls.
    pub fn new(object: Object<K>, size: impl Into<Size>) -> Self {
        Self::of(object, Form::Picture).fixed(size.into())
    }

    /// Changes the object, to give it a description, say, or disable it.
    pub fn map(mut self, change: impl FnOnce(Object<K>) -> Object<K>) -> Self {
        if let Some(main) = self.main {
            let control = self.children.remove(main).map(change);
            self.children.insert(main, control);
            return self;
        }
        if matches!(self.form, Form::Plain) {
            self.form = Form::Group;
        }
        self.object = change(self.object);
        self
    }

    /// The same under other keys, for the game around a component.
    pub fn map_keys<L>(self, map: &mut impl FnMut(K) -> L) -> Block<L> {
        let Self { object, style, form, children, main, ink, room } = self;
        let children = children.into_iter().map(|child| child.map_keys(map)).collect();
        Block { object: object.map_keys(map), style, form, children, main, ink, room }
    }

    /// Lets typing go to the line of a [list](crate::Ui::list) that starts so.
    pub fn type_ahead(self) -> Self {
        self.map(|zone| zone.semantics(|semantics| semantics.has_type_ahead = true))
    }

    /// Puts an icon before the text of a button, a heading or a readout.
    pub fn icon(mut self, icon: Icon) -> Self {
        if let Some((color, size)) = self.ink {
            self.children.insert(0, Self::of_icon(icon, size, color));
        }
        self
    }

    /// Takes a share of the spare room along its row or column.
    pub fn grow(self) -> Self {
        self.styled(|style| style.flex_grow = 1.0)
    }

    /// Sets where it lies across its row or column.
    pub fn align(self, alignment: Alignment) -> Self {
        self.styled(|style| {
            style.align_self = Some(match alignment {
                Alignment::Start => AlignItems::START,
                Alignment::Center => AlignItems::CENTER,
                Alignment::End => AlignItems::END,
                Alignment::Fill => AlignItems::STRETCH,
            })
        })
    }

    /// Sets where the blocks of a row or a column lie along it. To fill it, they are spread apart.
    pub fn justify(self, alignment: Alignment) -> Self {
        self.styled(|style| {
            style.justify_content = match alignment {
                Alignment::Start => JustifyContent::START,
                Alignment::Center => JustifyContent::CENTER,
                Alignment::End => JustifyContent::END,
                Alignment::Fill => JustifyContent::SPACE_BETWEEN,
            }
        })
    }

    /// Sets the gap between the blocks that it holds, in logical pixels.
    pub fn gap(self, gap: f64) -> Self {
        self.styled(|style| style.gap = length(narrow(gap)))
    }

    /// Sets its width in logical pixels.
    pub fn width(self, width: f64) -> Self {
        self.styled(|style| style.size.width = length(narrow(width)))
    }

    /// Sets its height in logical pixels. What scrolls gives up some of that where there is no room.
    pub fn height(self, height: f64) -> Self {
        self.styled(|style| style.size.height = length(narrow(height)))
    }

    /// The room that it takes by itself.
    pub fn size(&self) -> Size {
        layout::measure(self)
    }

    /// Lays it out by itself, with its top left here.
    pub fn at(self, position: impl Into<Point>) -> Object<K> {
        Object::group().children(layout::arrange(self).0).at(position)
    }

    pub(crate) fn of(object: Object<K>, form: Form) -> Self {
        Self {
            object,
            style: Box::default(),
            form,
            children: Vec::new(),
            main: None,
            ink: None,
            room: f64::INFINITY,
        }
    }

    /// An icon to go with text of this size.
    pub(crate) fn of_icon(icon: Icon, text_size: f64, color: Color) -> Self {
        let side = (1.25 * text_size).round();
        Self::new(icon.draw(side, color), (side, side))
    }

    pub(crate) fn holding(mut self, blocks: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(blocks);
        self
    }

    pub(crate) fn fixed(self, size: Size) -> Self {
        self.width(size.width).height(size.height).rigid()
    }

    /// Keeps it from being squeezed.
    pub(crate) fn rigid(self) -> Self {
        self.styled(|style| style.flex_shrink = 0.0)
    }

    pub(crate) fn padded(self, across: f64, down: f64) -> Self {
        let [across, down] = [across, down].map(|padding| length(narrow(padding)));
        self.styled(|style| {
            style.padding = taffy::Rect { left: across, right: across, top: down, bottom: down }
        })
    }

    pub(crate) fn at_least(self, width: f64, height: f64) -> Self {
        let size = taffy::Size { width: length(narrow(width)), height: length(narrow(height)) };
        self.styled(|style| style.min_size = size)
    }

    pub(crate) fn styled(mut self, change: impl FnOnce(&mut Style)) -> Self {
        change(&mut self.style);
        self
    }
}
