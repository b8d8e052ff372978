//! The cascade, for the few properties that bear on hits or on limits and that usvg does not keep.

use palpable_scene::Fill;
use simplecss::{Declaration, DeclarationTokenizer, StyleSheet};
use usvg::roxmltree::Node;

use crate::limits::{Limit, MAX_SELECTOR_WAYS, MAX_STYLE_TESTS};
use crate::selector::Subject;

const PROPERTIES: [&str; 14] = [
    "display",
    "visibility",
    "pointer-events",
    "fill-rule",
    "filter",
    "mask",
    "vector-effect",
    "stroke-width",
    "clip-path",
    "transform",
    "marker",
    "marker-mid",
    "fill",
    "stroke",
];
const POINTER_EVENTS: &str =
    "auto none all fill stroke painted visible visibleFill visibleStroke visiblePainted bounding-box";

/// What an element itself declares.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declared<'a> {
    /// A bit for each property that has a value.
    present: u16,
    /// In the order of the properties. Most elements have one or none.
    values: Vec<&'a str>,
}

/// What an element has once its ancestors are taken into account.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inherited<'a> {
    pub(crate) visible: bool,
    pub(crate) pointer_events: &'a str,
    pub(crate) fill_rule: Fill,
    pub(crate) stroke_width: &'a str,
    /// The id of what is drawn at each vertex.
    pub(crate) marker: Option<&'a str>,
}

#[inline(always)]
fn place(property: &str) -> Option<usize> {
    PROPERTIES.iter().position(|name| *name == property)
}

/// A paint matters only if it is a link.
fn matters(property: &str, value: &str) -> bool {
    !matches!(property, "fill" | "stroke") || value.starts_with("url(")
}

/// Refuses a sheet that would take too long to match with this many elements, nested this deep.
pub(crate) fn check_styles(sheet: &StyleSheet<'_>, elements: u64, depth: u32) -> Result<(), Limit> {
    // A selector of n steps may be tried on every choice of n ancestors.
    let steps = sheet
        .rules
        .iter()
        .map(|rule| rule.selector.to_string().replace(" > ", ">").matches(' ').count() as u64);
    let steps = steps.max().unwrap_or(0);
    let depth = u64::from(depth);
    let ways =
        (0..steps.min(depth / 2)).fold(1_u64, |ways, step| ways.saturating_mul(depth - step) / (step + 1));
    Limit::Styles.unless(ways <= MAX_SELECTOR_WAYS && sheet.rules.len() as u64 * elements <= MAX_STYLE_TESTS)
}

/// The rules of a sheet that say something about these properties.
pub(crate) fn relevant_rules(mut sheet: StyleSheet<'_>) -> StyleSheet<'_> {
    let is_relevant = |&Declaration { name, value, .. }: &Declaration<'_>| {
        PROPERTIES.contains(&name) && matters(name, value)
    };
    sheet.rules.retain(|rule| rule.declarations.iter().any(is_relevant));
    sheet
}

impl<'a> Declared<'a> {
    pub(crate) fn of(node: Node<'a, '_>, sheet: &StyleSheet<'a>) -> Self {
        let mut values = [None; PROPERTIES.len()];
        let mut important = [false; PROPERTIES.len()];
        let attributes =
            node.attributes().map(|a| Declaration { name: a.name(), value: a.value(), important: false });
        let rules = sheet.rules.iter().filter(|rule| rule.selector.matches(&Subject(node)));
        let inline = node.attribute("style").into_iter().flat_map(DeclarationTokenizer::from);
        for declaration in
            attributes.chain(rules.flat_map(|rule| rule.declarations.iter().copied())).chain(inline)
        {
            if let Some(at) = place(declaration.name)
                && (declaration.important || !important[at])
            {
                values[at] = Some(declaration.value.trim())
                    .filter(|&value| value != "inherit" && matters(declaration.name, value));
                important[at] = declaration.important;
            }
        }
        let present = values.iter().rev().fold(0, |bits, value| bits << 1 | u16::from(value.is_some()));
        Self { present, values: values.into_iter().flatten().collect() }
    }

    #[inline(always)]
    pub(crate) fn get(&self, property: &str) -> Option<&'a str> {
        let bit = 1 << place(property)?;
        (self.present & bit != 0).then(|| self.values[(self.present & (bit - 1)).count_ones() as usize])
    }

    pub(crate) fn is_displayed(&self) -> bool {
        self.get("display") != Some("none")
    }

    /// The id in a `url(#id)` value.
    #[inline(always)]
    pub(crate) fn link(&self, property: &str) -> Option<&'a str> {
        Some(svgtypes::FuncIRI::from_str(self.get(property)?).ok()?.0)
    }
}

impl<'a> Inherited<'a> {
    pub(crate) const INITIAL: Self = Self {
        visible: true,
        pointer_events: "auto",
        fill_rule: Fill::NonZero,
        stroke_width: "1",
        marker: None,
    };

    pub(crate) fn with(self, declared: &Declared<'a>) -> Self {
        Self {
            visible: declared
                .get("visibility")
                .map_or(self.visible, |value| !matches!(value, "hidden" | "collapse")),
            pointer_events: declared
                .get("pointer-events")
                .filter(|value| POINTER_EVENTS.split(' ').any(|known| known.eq_ignore_ascii_case(value)))
                .unwrap_or(self.pointer_events),
            fill_rule: declared
                .get("fill-rule")
                .map_or(self.fill_rule, |rule| if rule == "evenodd" { Fill::EvenOdd } else { Fill::NonZero }),
            stroke_width: declared.get("stroke-width").unwrap_or(self.stroke_width),
            marker: declared.link("marker-mid").or(declared.link("marker")).or(self.marker),
        }
    }

    /// Whether a browser hits the fill and the stroke of a shape that has these painted.
    pub(crate) fn pointer_takes(self, filled: bool, stroked: bool) -> (bool, bool) {
        let value = self.pointer_events.to_ascii_lowercase();
        let (needs_visibility, parts) =
            value.strip_prefix("visible").map_or((false, value.as_str()), |parts| (true, parts));
        let (fill, stroke) = match parts {
            "none" => (false, false),
            "fill" => (true, false),
            "stroke" => (false, true),
            "" | "all" | "bounding-box" => (true, true),
            "painted" => (filled, stroked),
            _ => (filled && self.visible, stroked && self.visible),
        };
        if needs_visibility && !self.visible { (false, false) } else { (fill, stroke) }
    }
}
