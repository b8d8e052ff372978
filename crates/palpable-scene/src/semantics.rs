//! What an object or a group is to the keyboard and the screen reader.

use std::ops::RangeInclusive;

use crate::Object;

/// What kind of control an object is. Any other object is a piece or a place of the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// Does something, and has no state.
    Button,
    /// Is on or off.
    Toggle(bool),
    /// Is one of a few, of which one is chosen. It says whether it is that one.
    Radio(bool),
    /// Leads to one of a few pages. It says whether that one is showing.
    Tab(bool),
    /// Has this value, which the arrows adjust.
    Stepper(String),
    /// Can be reached and heard, but never activated.
    Readout,
    /// Holds one line of text, which starts at the object's origin and is centred on it from top to bottom.
    Field {
        /// The text.
        text: String,
        /// Its size, in the default font.
        size: f64,
    },
}

/// Where a stepper's value lies among those that it can have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueRange {
    /// The value, or its position if the values are words.
    pub value: f64,
    /// The least that it can be.
    pub least: f64,
    /// The most that it can be.
    pub most: f64,
    /// How much one adjustment changes it.
    pub step: f64,
}

/// Why a target may be smaller than a finger needs. They are two exceptions of WCAG 2.5.8, and the audit checks each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SizeException {
    /// Where it lies is its meaning, as on a map, so it cannot be spread out. The player must be able to zoom.
    Essential,
    /// The action with this id does the same.
    Equivalent(String),
}

/// What some artwork says, if it is text that has been turned into outlines. The audit then measures its contrast.
#[derive(Clone, Debug, PartialEq)]
pub struct Lettering {
    /// The words.
    pub text: String,
    /// The size of the smallest, in the artwork's own units.
    pub size: f64,
    /// Whether all are bold.
    pub is_bold: bool,
}

/// What an object is to the keyboard and the screen reader. The scene carries it, and reads only `scrolling` and `concealed`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Semantics {
    /// What kind of control it is, if it is one.
    pub role: Option<Role>,
    /// The limits of a stepper, if they are known.
    pub range: Option<ValueRange>,
    /// What kind of thing it is, for going to the next of that kind.
    pub kind: String,
    /// Whether only its label may be told.
    pub concealed: bool,
    /// Whether dragging carries it.
    pub movable: bool,
    /// Whether its children scroll within its clip.
    pub scrolling: bool,
    /// Whether it is a zone that holds focus and the pointer while it shows.
    pub modal: bool,
    /// Whether it is a zone with rows that is seen from the other side.
    pub turned: bool,
    /// The key that goes to this zone, written as `H` or `Ctrl+1`.
    pub hotkey: String,
    /// The id of the action that activating it runs, in place of an event.
    pub action: String,
    /// What is shown, but not said, while the pointer or focus is on it.
    pub tooltip: String,
    /// Whether it is the button that Enter presses from a field or a stepper.
    pub is_default: bool,
    /// Whether it is a readout that heads what follows.
    pub is_heading: bool,
    /// Whether it is a stepper that the pointer sets by where it presses.
    pub is_slider: bool,
    /// Whether it is a zone in which typing goes to the label that starts so.
    pub has_type_ahead: bool,
    /// Whether it is a zone whose lines are told apart by their order, and so may repeat.
    pub is_log: bool,
    /// Whether it is a corner or an edge of a board, which the reading of a row of cells passes over.
    pub is_between_cells: bool,
    /// The shape of a zone in words, for a player who asks where they are.
    pub outline: String,
    /// The label that was made up for it for want of a name, so that an audit can tell if it still has that one.
    pub made_up_label: String,
    /// Why it, and any objects in it, may be small.
    pub size_exception: Option<SizeException>,
    /// What it and its children spell.
    pub lettering: Option<Lettering>,
}

impl Semantics {
    pub(crate) const PLAIN: Self = Self {
        role: None,
        range: None,
        kind: String::new(),
        concealed: false,
        movable: false,
        scrolling: false,
        modal: false,
        turned: false,
        hotkey: String::new(),
        action: String::new(),
        tooltip: String::new(),
        is_default: false,
        is_heading: false,
        is_slider: false,
        has_type_ahead: false,
        is_log: false,
        is_between_cells: false,
        outline: String::new(),
        made_up_label: String::new(),
        size_exception: None,
        lettering: None,
    };
}

impl<K> Object<K> {
    /// Makes it a control. The `palpable-controls` crate has them ready drawn.
    pub fn role(self, role: Role) -> Self {
        self.semantics(|semantics| semantics.role = Some(role))
    }

    /// Says where a stepper is and how far it can go, in steps of one. A player can then also type its value.
    pub fn range(self, value: f64, limits: RangeInclusive<f64>) -> Self {
        self.range_in_steps(value, limits, 1.0)
    }

    /// As [`Self::range`], for a stepper that each adjustment changes by `step`.
    pub fn range_in_steps(self, value: f64, limits: RangeInclusive<f64>, step: f64) -> Self {
        let range = ValueRange { value, least: *limits.start(), most: *limits.end(), step };
        self.semantics(|semantics| semantics.range = Some(range))
    }

    /// Says what kind of thing it is, such as "pawn", so that a player can go to the next of that kind.
    pub fn kind(self, kind: impl Into<String>) -> Self {
        self.semantics(|semantics| semantics.kind = kind.into())
    }

    /// Keeps its key, kind and description from speech, scripts and exports, as for a card that is face down.
    ///
    /// It keeps its key for motion. Its label is still said and its picture still drawn, so give it a card's back.
    pub fn concealed(self, concealed: bool) -> Self {
        self.semantics(|semantics| semantics.concealed = concealed)
    }

    /// Lets the pointer drag it. If this is a part, such as the piece on a square, the part is what is carried.
    pub fn movable(self) -> Self {
        self.semantics(|semantics| semantics.movable = true)
    }

    /// Shows its children through `window`, scrolled by the wheel, by dragging and by focus.
    pub fn scrolling(self, window: kurbo::Rect) -> Self {
        self.clip(window).semantics(|semantics| semantics.scrolling = true)
    }

    /// Makes a zone take focus when it shows, keep focus and the pointer to itself, and give focus back when it goes.
    pub fn modal(self) -> Self {
        self.semantics(|semantics| semantics.modal = true)
    }

    /// Makes the keys in a zone with rows go the other way, for a board that is drawn from the other side.
    pub fn turned(self, turned: bool) -> Self {
        self.semantics(|semantics| semantics.turned = turned)
    }

    /// Gives a zone a key that goes straight to it.
    pub fn hotkey(self, chord: impl ToString) -> Self {
        self.semantics(|semantics| semantics.hotkey = chord.to_string())
    }

    /// Makes activating it run the action with this id, in place of sending the game an event.
    pub fn action(self, id: impl Into<String>) -> Self {
        self.semantics(|semantics| semantics.action = id.into())
    }

    /// Tells the audit why it, and any objects in it, may be smaller than a finger needs.
    pub fn may_be_small(self, exception: SizeException) -> Self {
        self.semantics(|semantics| semantics.size_exception = Some(exception))
    }

    /// Whether it, or anything that shows in it, runs the action with this id.
    pub fn has_action(&self, id: &str) -> bool {
        let runs_it = self.node.extra().semantics.action == id;
        !self.node.hidden && (runs_it || self.children.iter().any(|child| child.has_action(id)))
    }

    /// Changes any of its [`Semantics`].
    pub fn semantics(self, change: impl FnOnce(&mut Semantics)) -> Self {
        self.set(|node| change(&mut node.extra_mut().semantics))
    }
}
