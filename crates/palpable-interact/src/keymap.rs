//! Which keys do what.

use crate::{Chord, Direction};

/// Something that a key can ask of the toolkit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// Move focus within its zone.
    Move(Direction),
    /// Go to the next Tab stop.
    NextStop,
    /// Go to the previous Tab stop.
    PreviousStop,
    /// Go to the start of the row, or of the zone if it has no rows.
    RowStart,
    /// Go to the end of the row, or of the zone if it has no rows.
    RowEnd,
    /// Go to the zone's first object.
    First,
    /// Go to the zone's last object.
    Last,
    /// Activate the focused object.
    Activate,
    /// Open the focused object's secondary action.
    Secondary,
    /// Back out, keeping focus.
    Cancel,
    /// Zoom in about the focus.
    ZoomIn,
    /// Zoom out about the focus.
    ZoomOut,
    /// Put the camera back where the game had it.
    ResetView,
    /// Look farther this way.
    Pan(Direction),
    /// List the keys.
    Help,
    /// Go on to the next presenter.
    NextPresenter,
}

/// Each command, what it is called in help, and its default keys.
const DEFAULTS: &[(Command, &str, &[&str])] = &[
    (Command::Move(Direction::Left), "move left", &["Left"]),
    (Command::Move(Direction::Right), "move right", &["Right"]),
    (Command::Move(Direction::Up), "move up", &["Up"]),
    (Command::Move(Direction::Down), "move down", &["Down"]),
    (Command::Activate, "activate", &["Enter", "Space"]),
    (Command::Cancel, "cancel", &["Escape"]),
    (Command::Secondary, "secondary action", &["Shift+F10", "Menu"]),
    (Command::NextStop, "next zone", &["Tab"]),
    (Command::PreviousStop, "previous zone", &["Shift+Tab"]),
    (Command::RowStart, "start of row", &["Home"]),
    (Command::RowEnd, "end of row", &["End"]),
    (Command::First, "first", &["Ctrl+Home"]),
    (Command::Last, "last", &["Ctrl+End"]),
    (Command::ZoomIn, "zoom in", &["+", "="]),
    (Command::ZoomOut, "zoom out", &["-"]),
    (Command::ResetView, "reset view", &["0"]),
    (Command::Pan(Direction::Left), "pan left", &["Shift+Left"]),
    (Command::Pan(Direction::Right), "pan right", &["Shift+Right"]),
    (Command::Pan(Direction::Up), "pan up", &["Shift+Up"]),
    (Command::Pan(Direction::Down), "pan down", &["Shift+Down"]),
    (Command::Help, "help", &["F1"]),
    (Command::NextPresenter, "next presenter", &["F2"]),
];

/// The keys of each [`Command`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(Chord, Command)>);

impl Default for Keymap {
    fn default() -> Self {
        let bindings = DEFAULTS.iter().flat_map(|(command, _, keys)| keys.iter().map(|key| (key, *command)));
        Self(
            bindings
                .map(|(key, command)| (key.parse().expect("the default keys are well formed"), command))
                .collect(),
        )
    }
}

impl Keymap {
    /// What a chord does. The activating keys work under any modifiers that are not bound to something else.
    pub fn command(&self, chord: Chord) -> Option<Command> {
        let bound =
            |chord: Chord| self.0.iter().find(|(known, _)| *known == chord).map(|(_, command)| *command);
        bound(chord).or_else(|| bound(chord.key().into()).filter(|command| *command == Command::Activate))
    }

    /// Each command's keys and what it is called.
    pub fn help(&self) -> Vec<(Vec<Chord>, &'static str)> {
        let keys =
            |command| self.0.iter().filter(|(_, bound)| *bound == command).map(|(chord, _)| *chord).collect();
        DEFAULTS.iter().map(|(command, name, _)| (keys(*command), *name)).collect()
    }
}
