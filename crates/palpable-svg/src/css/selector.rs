//! Servo's selectors over the file's elements.

use std::borrow::Borrow;
use std::cell::Cell;
use std::fmt;
use std::hash::BuildHasher;
use std::num::NonZero;
use std::ptr::NonNull;

use cssparser::{ParseError, ToCss};
use rustc_hash::FxBuildHasher;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector};
use selectors::parser::{ParseRelative, SelectorParseErrorKind};
use selectors::{OpaqueElement, SelectorList};
use usvg::roxmltree::Node;

use crate::ImportError;
use crate::limits::{Limit, MAX_STYLE_STEPS};

pub(super) type Selector = selectors::parser::Selector<Svg>;

/// States that no element of a still picture is in.
const STATES: [&str; 11] = [
    "active",
    "any-link",
    "checked",
    "disabled",
    "focus",
    "focus-visible",
    "focus-within",
    "hover",
    "link",
    "target",
    "visited",
];

/// Selectors separated by commas.
pub(crate) struct Selectors(SelectorList<Svg>);

impl Selectors {
    pub(crate) fn parse(text: &str) -> Result<Self, ImportError> {
        let list = SelectorList::parse(&Svg, &mut cssparser::Parser::new(text), ParseRelative::No);
        list.map(Self).map_err(|_| ImportError::Selector(text.into()))
    }

    pub(super) fn each(&self) -> &[Selector] {
        self.0.slice()
    }

    /// The places of those of `nodes` that match.
    pub(crate) fn filter<'a>(
        &self,
        nodes: impl Iterator<Item = (usize, Node<'a, 'a>)>,
    ) -> Result<Vec<usize>, Limit> {
        let mut matcher = Matcher::default();
        let mut matched = Vec::new();
        for (index, node) in nodes {
            for selector in self.each() {
                if matcher.matches(selector, 1, node)? {
                    matched.push(index);
                    break;
                }
            }
        }
        Ok(matched)
    }
}

/// Tries selectors on elements, and counts the work.
#[derive(Default)]
pub(super) struct Matcher {
    caches: SelectorCaches,
    steps: Cell<u64>,
}

impl Matcher {
    /// Counts work that a match has led to.
    pub(super) fn charge(&self, steps: u64) -> Result<(), Limit> {
        self.steps.update(|taken| taken + steps);
        Limit::Styles.unless(self.steps.get() <= MAX_STYLE_STEPS)
    }

    /// Each element that is looked at costs `step`.
    pub(super) fn matches(
        &mut self,
        selector: &Selector,
        step: u64,
        node: Node<'_, '_>,
    ) -> Result<bool, Limit> {
        let mut context = MatchingContext::new(
            MatchingMode::Normal,
            None,
            &mut self.caches,
            QuirksMode::NoQuirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        let subject = Subject { node, steps: &self.steps, step };
        let matches = matches_selector(selector, 0, None, subject, &mut context);
        self.charge(step)?;
        Ok(matches)
    }
}

/// The dialect of selectors, and its parser.
#[derive(Clone, Debug)]
pub(super) struct Svg;

/// Any name or value in a selector.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Name(pub(super) String);

impl selectors::SelectorImpl for Svg {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = str;
    type BorrowedLocalName = str;
    type NonTSPseudoClass = Name;
    type PseudoElement = Name;
}

impl selectors::Parser<'_> for Svg {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_host(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<Name, ParseError<Self::Error>> {
        if STATES.iter().any(|state| state.eq_ignore_ascii_case(name)) {
            Ok(name.into())
        } else {
            Err(ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement))
        }
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<Name, ParseError<Self::Error>> {
        Ok(name.into())
    }
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, css: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, css)
    }
}

impl precomputed_hash::PrecomputedHash for Name {
    #[expect(clippy::cast_possible_truncation, reason = "any bits of a hash will do")]
    fn precomputed_hash(&self) -> u32 {
        FxBuildHasher.hash_one(&self.0) as u32
    }
}

impl selectors::parser::NonTSPseudoClass for Name {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

impl selectors::parser::PseudoElement for Name {}

#[derive(Clone, Copy, Debug)]
struct Subject<'a> {
    node: Node<'a, 'a>,
    steps: &'a Cell<u64>,
    step: u64,
}

impl<'a> Subject<'a> {
    /// Past the limit no element has relatives, so that any match soon ends.
    fn step_to(&self, node: Option<Node<'a, 'a>>) -> Option<Self> {
        self.steps.update(|taken| taken + self.step);
        node.filter(|_| self.steps.get() <= MAX_STYLE_STEPS).map(|node| Self { node, ..*self })
    }
}

impl selectors::Element for Subject<'_> {
    type Impl = Svg;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::from_ptr(NonNull::without_provenance(
            NonZero::<usize>::MIN.saturating_add(self.node.id().get_usize()),
        ))
    }

    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.node.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.node.prev_sibling_element())
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.step_to(self.node.next_sibling_element())
    }

    fn first_element_child(&self) -> Option<Self> {
        self.step_to(self.node.first_element_child())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn has_namespace(&self, namespace: &str) -> bool {
        self.node.tag_name().namespace().unwrap_or_default() == namespace
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.node.tag_name() == other.node.tag_name()
    }

    /// A name with no prefix also finds `inkscape:label` and its like, since `--objects` can declare none.
    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Name>,
        name: &Name,
        operation: &AttrSelectorOperation<&Name>,
    ) -> bool {
        self.node.attributes().any(|found| found.name() == name.0 && operation.eval_str(found.value()))
    }

    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.node.attribute("id") == Some(&id.0)
    }

    fn has_class(&self, name: &Name, _: CaseSensitivity) -> bool {
        self.node.attribute("class").unwrap_or_default().split_whitespace().any(|class| class == name.0)
    }

    fn is_empty(&self) -> bool {
        !self.node.children().any(|child| child.is_element() || child.is_text())
    }

    fn is_root(&self) -> bool {
        self.node.parent_element().is_none()
    }

    fn match_non_ts_pseudo_class(&self, _: &Name, _: &mut MatchingContext<'_, Svg>) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Name, _: &mut MatchingContext<'_, Svg>) -> bool {
        false
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn first_element_child_in_shadow_tree(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn is_html_element_in_html_document(&self) -> bool {
        false
    }

    fn is_link(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
