//! The part of a shape's style that bears on hits, and that usvg does not keep.

use palpable_scene::Fill;

use crate::css::Style;

#[derive(Clone, Copy, Debug)]
pub(crate) struct HitStyle {
    pub(crate) visible: bool,
    pub(crate) pointer_events: PointerEvents,
    pub(crate) fill_rule: Fill,
    pub(crate) has_stroke_width: bool,
    /// Whether it has `vector-effect: non-scaling-stroke`.
    pub(crate) has_unscaled_stroke: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PointerEvents {
    needs_visibility: bool,
    pub(crate) takes: Takes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Nothing,
    Fill,
    Stroke,
    Both,
    Painted,
    BoundingBox,
}

impl PointerEvents {
    fn new(keyword: &str) -> Self {
        let takes = match keyword {
            "none" => Takes::Nothing,
            "fill" | "visibleFill" => Takes::Fill,
            "stroke" | "visibleStroke" => Takes::Stroke,
            "all" | "visible" => Takes::Both,
            "bounding-box" => Takes::BoundingBox,
            _ => Takes::Painted,
        };
        Self { needs_visibility: keyword == "auto" || keyword.starts_with("visible"), takes }
    }
}

impl HitStyle {
    pub(crate) const INITIAL: Self = Self {
        visible: true,
        pointer_events: PointerEvents { needs_visibility: true, takes: Takes::Painted },
        fill_rule: Fill::NonZero,
        has_stroke_width: true,
        has_unscaled_stroke: false,
    };

    /// That of a child with this style.
    pub(crate) fn with(mut self, style: &Style<'_>) -> Self {
        self.has_unscaled_stroke = false;
        for (property, value) in style.values() {
            match property.name {
                "visibility" => self.visible = value == "visible",
                "pointer-events" => self.pointer_events = PointerEvents::new(value),
                "fill-rule" => {
                    self.fill_rule = if value == "evenodd" { Fill::EvenOdd } else { Fill::NonZero }
                }
                "stroke-width" => {
                    self.has_stroke_width =
                        value.parse::<svgtypes::Length>().is_ok_and(|width| width.number > 0.0);
                }
                "vector-effect" => self.has_unscaled_stroke = value == "non-scaling-stroke",
                _ => {}
            }
        }
        self
    }

    /// Whether a browser hits the fill and the stroke of a shape that has these painted.
    pub(crate) fn pointer_takes(self, filled: bool, stroked: bool) -> (bool, bool) {
        match self.pointer_events.takes {
            _ if self.pointer_events.needs_visibility && !self.visible => (false, false),
            Takes::Nothing => (false, false),
            Takes::Fill => (true, false),
            Takes::Stroke => (false, true),
            Takes::Both | Takes::BoundingBox => (true, true),
            Takes::Painted => (filled, stroked),
        }
    }
}
