//! What a file relies on that usvg passes over in silence.

use crate::css_shape;
use crate::source::Source;

const UNREAD_CSS: [(&str, &str); 12] = [
    ("var(", "CSS's var()"),
    ("@media", "CSS's @media"),
    (":not(", "CSS's :not()"),
    (":nth-", "CSS's :nth-child() and its like"),
    (":last-", "CSS's :nth-child() and its like"),
    (":is(", "CSS's :is() and :has()"),
    (":has(", "CSS's :is() and :has()"),
    ("~ ", "CSS's ~ combinator"),
    ("~.", "CSS's ~ combinator"),
    ("^=", "CSS's substring selectors"),
    ("$=", "CSS's substring selectors"),
    ("*=", "CSS's substring selectors"),
];

impl Source<'_> {
    /// What the file uses that bears on its picture or hits, and that usvg passes over in silence.
    pub(crate) fn unread_features(&self) -> Vec<&'static str> {
        let mut found: Vec<_> = UNREAD_CSS
            .iter()
            .filter(|(mark, _)| self.css.contains(mark))
            .map(|(_, feature)| *feature)
            .collect();
        for element in self.elements.iter().filter(|element| self.elements[element.parent].in_picture) {
            let features = [
                (
                    element.tag == "foreignObject" && self.elements[element.parent].tag != "switch",
                    "foreignObject",
                ),
                (
                    ["style", "fill", "stroke"].iter().any(|name| {
                        element.node.attribute(*name).is_some_and(|value| value.contains("var("))
                    }),
                    UNREAD_CSS[0].1,
                ),
            ];
            found.extend(features.into_iter().filter_map(|(used, feature)| used.then_some(feature)));
        }
        if (0..self.elements.len()).any(|index| self.has_unapplied_shape(index)) {
            found.push("a CSS shape as a clip-path inside a definition, mask or filter");
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// usvg knows nothing of CSS shapes, so its copies and pictures lack them.
    fn has_unapplied_shape(&self, index: usize) -> bool {
        let element = &self.elements[index];
        let is_rasterised = |around: usize| {
            let declared = &self.elements[around].declared;
            declared.link("mask").is_some() || declared.link("filter").is_some()
        };
        element.declared.get("clip-path").is_some_and(css_shape::is_shape)
            && (!element.in_picture || self.ancestors(index).any(is_rasterised))
    }
}
