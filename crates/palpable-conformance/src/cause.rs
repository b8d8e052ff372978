//! Each thing that the audit can find, with its criterion and its remedy.

use crate::Rule;

#[derive(Debug, PartialEq)]
pub(crate) struct Cause {
    pub(crate) rule: Rule,
    /// The id of its group.
    pub(crate) id: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) criterion: &'static str,
    pub(crate) remedy: &'static str,
}

/// Those that shut a player out come first, and those that only hinder last.
pub(crate) const RANKED: [&Cause; 23] = [
    &NO_WAY_THERE,
    &NO_WAY_BACK,
    &NEVER_HIT,
    &KEY_ONLY,
    &DRAG_ONLY,
    &SWIPE_ONLY,
    &UNLABELLED,
    &UNSAID_PICTURE,
    &UNSAID_STATUS,
    &UNSEEN,
    &DISAGREEMENT,
    &PAINTED_OVER,
    &UNDER_A_PANEL,
    &DUPLICATE_LABEL,
    &MADE_UP_LABEL,
    &HUE_CHANGE,
    &COLOUR_BLIND,
    &FIXED_SHORTCUT,
    &FAINT_TEXT,
    &FAINT_MARK,
    &FAINT_OUTLINE,
    &SMALL_CONTROL,
    &SMALL_PLACE,
];

pub(crate) const NO_WAY_THERE: Cause = Cause {
    rule: Rule::Unreachable,
    id: "unreachable/no-way-there",
    summary: "No keys lead to it",
    criterion: "2.1.1 Keyboard",
    remedy: "Link it to a neighbour or put it in a zone whose arrows reach it, and leave Tab and the arrows to the toolkit.",
};

pub(crate) const NO_WAY_BACK: Cause = Cause {
    rule: Rule::Unreachable,
    id: "unreachable/no-way-back",
    summary: "No keys lead away from it",
    criterion: "2.1.2 No Keyboard Trap",
    remedy: "Link it to a neighbour, and let focus leave it.",
};

pub(crate) const NEVER_HIT: Cause = Cause {
    rule: Rule::Covered,
    id: "covered/never-hit",
    summary: "No pointer can choose it",
    criterion: "2.5.6 Concurrent Input Mechanisms",
    remedy: "Move it out from under what covers it, or hide it or make it a decoration while it is covered.",
};

pub(crate) const KEY_ONLY: Cause = Cause {
    rule: Rule::OneInput,
    id: "one-input/key",
    summary: "Only a key does it",
    criterion: "2.5.6 Concurrent Input Mechanisms",
    remedy: "Declare it as an action, and keep a Menu button or give the action a button.",
};

pub(crate) const DRAG_ONLY: Cause = Cause {
    rule: Rule::OneInput,
    id: "one-input/drag",
    summary: "Only dragging moves it",
    criterion: "2.5.7 Dragging Movements",
    remedy: "Let a player activate it and then its destination, as Placing does.",
};

pub(crate) const SWIPE_ONLY: Cause = Cause {
    rule: Rule::OneInput,
    id: "one-input/swipe",
    summary: "Only a swipe does it",
    criterion: "2.5.1 Pointer Gestures",
    remedy: "Declare an action that does the same.",
};

pub(crate) const UNLABELLED: Cause = Cause {
    rule: Rule::Unlabelled,
    id: "unlabelled/label",
    summary: "Its label says nothing",
    criterion: "4.1.2 Name, Role, Value",
    remedy: "Give it a label that says what it is: in an SVG, a <title> or a row in a labels table.",
};

pub(crate) const MADE_UP_LABEL: Cause = Cause {
    rule: Rule::Unlabelled,
    id: "unlabelled/made-up",
    summary: "Its label was made up from where it lies",
    criterion: "2.4.6 Headings and Labels",
    remedy: "Name it in the SVG or in a labels table, which palpable objects --write-labels starts. If where it lies \
             is all there is to say, waive this group.",
};

pub(crate) const UNSAID_PICTURE: Cause = Cause {
    rule: Rule::Unsaid,
    id: "unsaid/picture",
    summary: "Its picture changes, and its words do not",
    criterion: "1.1.1 Non-text Content",
    remedy: "Put what has changed in its label, or name it in the news.",
};

pub(crate) const UNSAID_STATUS: Cause = Cause {
    rule: Rule::Unsaid,
    id: "unsaid/status",
    summary: "Text changes, and a listener is not told",
    criterion: "4.1.3 Status Messages",
    remedy: "Make the text a readout, and announce the change.",
};

pub(crate) const UNSEEN: Cause = Cause {
    rule: Rule::Unseen,
    id: "unseen/urgent",
    summary: "Something urgent is only said",
    criterion: "1.3.3 Sensory Characteristics",
    remedy: "Show it too, in the view or with answer_and_show.",
};

pub(crate) const DISAGREEMENT: Cause = Cause {
    rule: Rule::Disagreement,
    id: "disagreement/pick",
    summary: "A presenter picks something else there",
    criterion: "",
    remedy: "Make the presenter pick through the code that it paints with; the agreement requirement gives a test.",
};

pub(crate) const PAINTED_OVER: Cause = Cause {
    rule: Rule::Covered,
    id: "covered/painted-over",
    summary: "It cannot be seen for what is painted over it",
    criterion: "2.4.11 Focus Not Obscured (Minimum)",
    remedy: "Draw it later than what covers it, or hide it while it is covered.",
};

pub(crate) const UNDER_A_PANEL: Cause = Cause {
    rule: Rule::Covered,
    id: "covered/under-a-panel",
    summary: "It stays under a panel when it has focus",
    criterion: "2.4.11 Focus Not Obscured (Minimum)",
    remedy: "Fit the board beside the panel, as view.board_with_panel does.",
};

pub(crate) const DUPLICATE_LABEL: Cause = Cause {
    rule: Rule::DuplicateLabel,
    id: "duplicate-label/zone",
    summary: "It sounds like another of its zone",
    criterion: "2.4.6 Headings and Labels",
    remedy: "Add what tells them apart, such as a coordinate, or make them one object.",
};

pub(crate) const HUE_CHANGE: Cause = Cause {
    rule: Rule::ColourOnly,
    id: "colour-only/change",
    summary: "Only its hue shows a change",
    criterion: "1.4.1 Use of Color",
    remedy: "Show it with view.select or view.targets, add a shape, or change its lightness by 3:1.",
};

pub(crate) const COLOUR_BLIND: Cause = Cause {
    rule: Rule::ColourOnly,
    id: "colour-only/colour-blind",
    summary: "It looks like another to a colour-blind player",
    criterion: "1.4.1 Use of Color",
    remedy: "Give each a shape, a pattern or a symbol, as a Livery does, or make one much darker.",
};

pub(crate) const FIXED_SHORTCUT: Cause = Cause {
    rule: Rule::FixedShortcut,
    id: "fixed-shortcut/character",
    summary: "A letter acts, and cannot be changed or turned off",
    criterion: "2.1.4 Character Key Shortcuts",
    remedy: "Give the key to an action, instead of reading it in Game::input.",
};

pub(crate) const FAINT_TEXT: Cause = Cause {
    rule: Rule::LowContrast,
    id: "low-contrast/text",
    summary: "Its text is faint",
    criterion: "1.4.3 Contrast (Minimum)",
    remedy: "Make the text or its ground lighter or darker, or outline the text.",
};

pub(crate) const FAINT_MARK: Cause = Cause {
    rule: Rule::LowContrast,
    id: "low-contrast/mark",
    summary: "Its mark is faint",
    criterion: "1.4.11 Non-text Contrast",
    remedy: "Give the mark a light and a dark edge, or use one of the toolkit's.",
};

pub(crate) const FAINT_OUTLINE: Cause = Cause {
    rule: Rule::LowContrast,
    id: "low-contrast/outline",
    summary: "It does not stand out from what is around it",
    criterion: "1.4.11 Non-text Contrast",
    remedy: "Outline it, or make it or its surroundings lighter or darker.",
};

pub(crate) const SMALL_CONTROL: Cause = Cause {
    rule: Rule::SmallTarget,
    id: "small-target/control",
    summary: "The control is small and crowded",
    criterion: "2.5.8 Target Size (Minimum)",
    remedy: "Make it hold a square of 24 pixels, or move it away from other targets.",
};

pub(crate) const SMALL_PLACE: Cause = Cause {
    rule: Rule::SmallTarget,
    id: "small-target/board",
    summary: "It is small and crowded",
    criterion: "2.5.8 Target Size (Minimum)",
    remedy: "Enlarge it or its hit area. If its place is essential, as on a map, or an action is equivalent, say so with may_be_small, or waive the group.",
};
