//! The audit's rules, and what is found by them.

use std::fmt;
use std::str::FromStr;

use palpable_runtime::{Game, Host};
use palpable_scene::NodeRef;
use palpable_scene::Point;
use palpable_scene::kurbo::{BezPath, PathEl, Shape as _};
use serde::{Serialize, Serializer};

use crate::cause::Cause;
use crate::player::name_of;

/// One kind of obstacle. It parses from its [id](Self::id).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// A label with no words, or one that a program made up.
    Unlabelled,
    /// Two objects of one zone with the same label.
    DuplicateLabel,
    /// No point hits it, or it cannot be seen.
    Covered,
    /// No keys lead to it, or none lead away.
    Unreachable,
    /// Under 24 pixels, and too near another target.
    SmallTarget,
    /// An object under 3:1 against what is around it, or text under 4.5:1.
    LowContrast,
    /// A change or a difference of hue alone.
    ColourOnly,
    /// A presenter picks something else than the reference there.
    Disagreement,
    /// Something that only a key, a drag or a swipe does.
    OneInput,
    /// A letter that acts and cannot be changed.
    FixedShortcut,
    /// A change that is seen and not heard.
    Unsaid,
    /// Urgent news that is heard and not seen.
    Unseen,
}

/// An obstacle at one object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: Rule,
    /// The id of the [`Group`](crate::Group) of those with the same cause.
    pub group: &'static str,
    /// The object's key as text. Text that is no object's goes by what it says.
    pub key: String,
    /// The object's label.
    pub label: String,
    /// What was observed.
    pub message: String,
    /// The success criterion of WCAG 2.2. It is empty if none applies.
    pub criterion: &'static str,
    /// What to do about it.
    pub remedy: &'static str,
    /// The first state that it was found in.
    pub state: String,
    /// Its outline in the window, as SVG path data.
    #[serde(skip)]
    pub(crate) outline: String,
    /// How much it has of what is needed, from 0 to 1. The worst of a group are listed first.
    #[serde(skip)]
    pub(crate) score: f64,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 12] = [
        Self::Unlabelled,
        Self::DuplicateLabel,
        Self::Covered,
        Self::Unreachable,
        Self::SmallTarget,
        Self::LowContrast,
        Self::ColourOnly,
        Self::Disagreement,
        Self::OneInput,
        Self::FixedShortcut,
        Self::Unsaid,
        Self::Unseen,
    ];

    /// Its name in reports, such as `small-target`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Unlabelled => "unlabelled",
            Self::DuplicateLabel => "duplicate-label",
            Self::Covered => "covered",
            Self::Unreachable => "unreachable",
            Self::SmallTarget => "small-target",
            Self::LowContrast => "low-contrast",
            Self::ColourOnly => "colour-only",
            Self::Disagreement => "disagreement",
            Self::OneInput => "one-input",
            Self::FixedShortcut => "fixed-shortcut",
            Self::Unsaid => "unsaid",
            Self::Unseen => "unseen",
        }
    }
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|rule| rule.id() == id);
        known.ok_or_else(|| {
            format!("there is no rule called {id:?}; choose from {}", Self::ALL.map(Self::id).join(", "))
        })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl Finding {
    pub(crate) fn on<G: Game>(host: &Host<G>, node: NodeRef<'_>, cause: &Cause, message: String) -> Self {
        let found = Self::of(words_of(node).unwrap_or_default(), cause, message);
        let found = Self { outline: outline(host, node), ..found };
        match node.lineage().find(|node| node.is_object()) {
            Some(object) => Self { key: name_of(host, object.id()), label: object.label().into(), ..found },
            None => found,
        }
    }

    /// One that is about something with no place in the picture, such as a key.
    pub(crate) fn of(name: &str, cause: &Cause, message: String) -> Self {
        Self {
            rule: cause.rule,
            group: cause.id,
            key: name.into(),
            label: name.into(),
            message,
            criterion: cause.criterion,
            remedy: cause.remedy,
            state: String::new(),
            outline: String::new(),
            score: 0.0,
        }
    }

    pub(crate) fn scoring(self, score: f64) -> Self {
        Self { score, ..self }
    }

    pub(crate) fn in_state(self, name: &str) -> Self {
        Self { state: name.into(), ..self }
    }
}

/// What a node spells, whether as text or as outlines.
pub(crate) fn words_of(node: NodeRef<'_>) -> Option<&str> {
    let lettering = node.semantics().lettering.as_ref();
    node.text().map(|text| text.as_str()).or(lettering.map(|lettering| lettering.text.as_str()))
}

/// A node's outline in the window as SVG path data, or its box if it is hit nowhere.
fn outline<G: Game>(host: &Host<G>, node: NodeRef<'_>) -> String {
    let camera = host.camera();
    let mut path = host.scene().tree().silhouette(node.id(), &host.camera(), 2.0).to_path();
    if path.elements().is_empty()
        && let Some(bounds) = node.paint_bounds()
    {
        path = camera.layer_to_window(node.layer()).transform_rect_bbox(bounds).to_path(1.0);
    }
    let tenths = |point: Point| ((point.to_vec2() * 10.0).round() / 10.0).to_point();
    let rounded = |element| match element {
        PathEl::MoveTo(point) => PathEl::MoveTo(tenths(point)),
        PathEl::LineTo(point) => PathEl::LineTo(tenths(point)),
        other => other,
    };
    path.iter().map(rounded).collect::<BezPath>().to_svg()
}
