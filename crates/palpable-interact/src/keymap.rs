//! Which keys do what.

use crate::{Chord, Direction};

/// Something that a key can ask of the toolkit. [`Command::id`] names its phrase and its line in the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is described by its phrase, which help shows")]
pub enum Command {
    Move(Direction),
    /// A step both ways at once: left or right, then up or down.
    Diagonal(Direction, Direction),
    Activate,
    Cancel,
    Secondary,
    NextStop,
    PreviousStop,
    RowStart,
    RowEnd,
    First,
    Last,
    PageUp,
    PageDown,
    NextNeighbour,
    NextTarget,
    PreviousTarget,
    ListTargets,
    NextOfKind,
    PreviousOfKind,
    Where,
    Details,
    ReadRow,
    ReadColumn,
    ReadDiagonals,
    ReadNeighbours,
    Find,
    Repeat,
    Older,
    Newer,
    ZoomIn,
    ZoomOut,
    ResetView,
    Pan(Direction),
    Help,
    NextPresenter,
    Settings,
}

/// Each command, its id, and its default keys with spaces between.
const DEFAULTS: &[(Command, &str, &str)] = {
    use Direction::{Down, Left, Right, Up};
    &[
        (Command::Move(Left), "left", "Left"),
        (Command::Move(Right), "right", "Right"),
        (Command::Move(Up), "up", "Up"),
        (Command::Move(Down), "down", "Down"),
        (Command::Activate, "activate", "Enter Space"),
        (Command::Cancel, "cancel", "Escape"),
        (Command::NextStop, "next-zone", "Tab"),
        (Command::PreviousStop, "previous-zone", "Shift+Tab"),
        (Command::Help, "help", "F1"),
        (Command::NextPresenter, "next-presenter", "F2"),
        (Command::Settings, "settings", "F3"),
        (Command::Find, "find", "/ Ctrl+F"),
        (Command::Secondary, "secondary", "Shift+F10 Menu"),
        (Command::RowStart, "row-start", "Home"),
        (Command::RowEnd, "row-end", "End"),
        (Command::First, "first", "Ctrl+Home"),
        (Command::Last, "last", "Ctrl+End"),
        (Command::PageUp, "page-up", "PageUp"),
        (Command::PageDown, "page-down", "PageDown"),
        (Command::Diagonal(Left, Up), "up-left", "7"),
        (Command::Diagonal(Right, Up), "up-right", "9"),
        (Command::Diagonal(Left, Down), "down-left", "1"),
        (Command::Diagonal(Right, Down), "down-right", "3"),
        (Command::NextNeighbour, "next-neighbour", "G"),
        (Command::NextTarget, "next-target", "T"),
        (Command::PreviousTarget, "previous-target", "Shift+T"),
        (Command::ListTargets, "list-targets", "L"),
        (Command::NextOfKind, "next-of-kind", "K"),
        (Command::PreviousOfKind, "previous-of-kind", "Shift+K"),
        (Command::Where, "where", "W"),
        (Command::Details, "details", "D"),
        (Command::ReadRow, "read-row", "R"),
        (Command::ReadColumn, "read-column", "C"),
        (Command::ReadDiagonals, "read-diagonals", "X"),
        (Command::ReadNeighbours, "read-neighbours", "B"),
        (Command::Repeat, "repeat", "."),
        (Command::Older, "older", "["),
        (Command::Newer, "newer", "]"),
        (Command::ZoomIn, "zoom-in", "+ ="),
        (Command::ZoomOut, "zoom-out", "-"),
        (Command::ResetView, "reset-view", "0"),
        (Command::Pan(Left), "pan-left", "Shift+Left"),
        (Command::Pan(Right), "pan-right", "Shift+Right"),
        (Command::Pan(Up), "pan-up", "Shift+Up"),
        (Command::Pan(Down), "pan-down", "Shift+Down"),
    ]
};

impl Command {
    /// Every command, in the order of help.
    pub fn all() -> impl Iterator<Item = Self> {
        DEFAULTS.iter().map(|(command, ..)| *command)
    }

    /// The id of its phrase, and its name in the settings file.
    pub fn id(self) -> &'static str {
        DEFAULTS.iter().find(|(command, ..)| *command == self).map_or("", |(_, id, _)| id)
    }
}

/// The keys of each [`Command`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(Chord, Command)>);

impl Default for Keymap {
    fn default() -> Self {
        let bindings =
            DEFAULTS.iter().flat_map(|(command, _, keys)| keys.split(' ').map(|key| (key, *command)));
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
        self.bound(chord)
            .or_else(|| self.bound(chord.key().into()).filter(|command| *command == Command::Activate))
    }

    /// The command that has exactly this chord.
    pub fn bound(&self, chord: Chord) -> Option<Command> {
        self.0.iter().find(|(known, _)| *known == chord).map(|(_, command)| *command)
    }

    /// A command's keys.
    pub fn chords(&self, command: Command) -> Vec<Chord> {
        self.0.iter().filter(|(_, bound)| *bound == command).map(|(chord, _)| *chord).collect()
    }

    /// Gives a command these keys instead of its own, taking them from any other.
    pub fn bind(&mut self, command: Command, chords: &[Chord]) {
        self.0.retain(|(chord, bound)| *bound != command && !chords.contains(chord));
        self.0.extend(chords.iter().map(|&chord| (chord, command)));
    }
}
