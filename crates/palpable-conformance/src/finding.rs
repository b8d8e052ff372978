//! The audit's rules, and what is found by them.

use std::fmt;
use std::str::FromStr;

use palpable_runtime::{Game, Host};
use palpable_scene::NodeRef;
use palpable_scene::Point;
use palpable_scene::kurbo::{BezPath, PathEl, Shape as _};
use serde::{Serialize, Serializer};

use crate::player::name_of;

/// One kind of obstacle. It parses from its [id](Self::id).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// A label with no words, or one that a program made up.
    Unlabelled,
    /// Two objects of one zone with the same label.
    DuplicateLabel,
    /// No point hits it.
    Covered,
    /// No keys lead to it, or none lead away.
    Unreachable,
    /// Under 24 pixels, and too near another target.
    SmallTarget,
    /// An object under 3:1 against what is around it, or text under 4.5:1.
    LowContrast,
    /// A mark that differs by hue alone.
    ColourOnly,
    /// A presenter picks something else than the reference there.
    Disagreement,
}

/// Each rule's id, criterion and remedy.
const TEXTS: [[&str; 3]; 8] = [
    [
        "unlabelled",
        "4.1.2 Name, Role, Value",
        "Give it a label that says what it is: in an SVG, a <title> or a row in a labels table.",
    ],
    [
        "duplicate-label",
        "2.4.6 Headings and Labels",
        "Add what tells them apart, such as a coordinate, or make them one object.",
    ],
    [
        "covered",
        "2.4.11 Focus Not Obscured (Minimum)",
        "Move it out from under what covers it, or hide it or make it a decoration while it is covered.",
    ],
    [
        "unreachable",
        "2.1.1 Keyboard",
        "Link it to a neighbour or put it in a zone whose arrows reach it, and leave Tab and the arrows to the toolkit.",
    ],
    [
        "small-target",
        "2.5.8 Target Size (Minimum)",
        "Make it hold a square of 24 pixels, give it a larger hit area, or move it away from other targets.",
    ],
    [
        "low-contrast",
        "1.4.11 Non-text Contrast",
        "Outline it, or make it or its surroundings lighter or darker.",
    ],
    [
        "colour-only",
        "1.4.1 Use of Color",
        "Show it with view.select or view.targets, add a shape, or change its lightness by 3:1.",
    ],
    [
        "disagreement",
        "3.2.4 Consistent Identification",
        "Make the presenter pick through the code that it paints with; the agreement requirement gives a test.",
    ],
];

/// An obstacle at one object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: Rule,
    /// The object's key as text. Text that is no object's goes by what it says.
    pub key: String,
    /// The object's label.
    pub label: String,
    /// What was observed.
    pub message: String,
    /// The success criterion of WCAG 2.2.
    pub criterion: &'static str,
    /// What to do about it.
    pub remedy: &'static str,
    /// The first state that it was found in.
    pub state: String,
    /// Its outline in the window, as SVG path data.
    #[serde(skip)]
    pub(crate) outline: String,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 8] = [
        Self::Unlabelled,
        Self::DuplicateLabel,
        Self::Covered,
        Self::Unreachable,
        Self::SmallTarget,
        Self::LowContrast,
        Self::ColourOnly,
        Self::Disagreement,
    ];

    /// Its name in reports, such as `small-target`.
    pub fn id(self) -> &'static str {
        TEXTS[self as usize][0]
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
    pub(crate) fn on<G: Game>(host: &Host<G>, node: NodeRef<'_>, rule: Rule, message: String) -> Self {
        let [_, criterion, remedy] = TEXTS[rule as usize];
        let (key, label) = match node.lineage().find(|node| node.is_object()) {
            Some(object) => (name_of(host, object.id()), object.label()),
            None => node.text().map(|text| (text.as_str().into(), text.as_str())).unwrap_or_default(),
        };
        let outline = outline(host, node);
        Self { rule, key, label: label.into(), message, criterion, remedy, state: String::new(), outline }
    }

    pub(crate) fn in_state(self, name: &str) -> Self {
        Self { state: name.into(), ..self }
    }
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
