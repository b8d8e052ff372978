//! CSS selectors over the source tree.

use simplecss::{AttributeOperator, PseudoClass, Selector};
use usvg::roxmltree::Node;

use crate::ImportError;

/// Selectors separated by commas.
pub(crate) struct Selectors<'a>(Vec<Selector<'a>>);

pub(crate) struct Subject<'a, 'input>(pub(crate) Node<'a, 'input>);

impl<'a> Selectors<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, ImportError> {
        let mut in_brackets = false;
        let is_separator = |c| {
            in_brackets = c == '[' || (in_brackets && c != ']');
            c == ',' && !in_brackets
        };
        // The parser stops quietly at the start of a rule's body.
        let parse = |part: &'a str| Selector::parse(part.trim()).filter(|_| !part.contains('{'));
        text.split(is_separator)
            .map(parse)
            .collect::<Option<_>>()
            .map(Self)
            .ok_or_else(|| ImportError::Selector(text.into()))
    }

    pub(crate) fn matches(&self, node: Node<'_, '_>) -> bool {
        self.0.iter().any(|selector| selector.matches(&Subject(node)))
    }
}

impl simplecss::Element for Subject<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attributes().any(|attribute| attribute.name() == name && operator.matches(attribute.value()))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
