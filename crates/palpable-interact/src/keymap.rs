//! Which keys do what.

use std::sync::LazyLock;

use crate::{Chord, Direction, KeyName};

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
    Menu,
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
        (Command::Menu, "menu", "F10"),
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

/// What each button of a gamepad does, unless the player has given it to something else.
const GAMEPAD: [(&str, Command); 16] = [
    ("PadUp", Command::Move(Direction::Up)),
    ("PadDown", Command::Move(Direction::Down)),
    ("PadLeft", Command::Move(Direction::Left)),
    ("PadRight", Command::Move(Direction::Right)),
    ("PadA", Command::Activate),
    ("PadB", Command::Cancel),
    ("PadX", Command::Secondary),
    ("PadY", Command::NextNeighbour),
    ("PadLB", Command::PreviousStop),
    ("PadRB", Command::NextStop),
    ("PadLT", Command::PreviousTarget),
    ("PadRT", Command::NextTarget),
    ("PadSelect", Command::Help),
    ("PadStart", Command::Menu),
    ("PadLS", Command::Where),
    ("PadRS", Command::Repeat),
];

impl Command {
    /// Without a key for each of these, a keyboard could not put the others right.
    pub const ESSENTIAL: [Self; 3] = [Self::Settings, Self::NextStop, Self::Activate];

    /// The command with this id.
    pub fn with_id(id: &str) -> Option<Self> {
        DEFAULTS.iter().find(|(_, known, _)| *known == id).map(|(command, ..)| *command)
    }

    /// Whether holding its key does it again and again.
    pub(crate) fn repeats(self) -> bool {
        let acts = matches!(self, Self::Activate | Self::Secondary | Self::Cancel | Self::NextPresenter);
        !acts && !self.opens_panel()
    }

    /// Whether it asks about the focused object.
    pub(crate) fn reads(self) -> bool {
        matches!(
            self,
            Self::Where
                | Self::Details
                | Self::ReadRow
                | Self::ReadColumn
                | Self::ReadDiagonals
                | Self::ReadNeighbours
        )
    }

    pub(crate) fn opens_panel(self) -> bool {
        matches!(self, Self::Menu | Self::Help | Self::Find | Self::Settings)
    }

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
        static USUAL: LazyLock<Keymap> = LazyLock::new(|| {
            let keys =
                DEFAULTS.iter().flat_map(|(command, _, keys)| keys.split(' ').map(|key| (key, *command)));
            Keymap(
                keys.map(|(key, command)| (key.parse().expect("the default keys are well formed"), command))
                    .collect(),
            )
        });
        USUAL.clone()
    }
}

impl Keymap {
    /// What a chord does. The activating keys also work under Shift and Ctrl, which the game is told of.
    pub fn command(&self, chord: Chord) -> Option<Command> {
        if let Some(command) = self.bound(chord) {
            return Some(command);
        }
        if let KeyName::Pad(_) = chord.key() {
            return self
                .gamepad()
                .into_iter()
                .find(|(button, _)| *button == chord)
                .map(|(_, command)| command);
        }
        // Alt+Space opens a window's menu, and Command+Space a search.
        let is_the_systems = chord.modifiers().alt || chord.modifiers().meta;
        self.bound(chord.key().into()).filter(|command| *command == Command::Activate && !is_the_systems)
    }

    /// The buttons of a gamepad that still have their usual commands.
    pub fn gamepad(&self) -> Vec<(Chord, Command)> {
        let buttons =
            GAMEPAD.map(|(name, command)| (name.parse().expect("the names are well formed"), command));
        buttons.into_iter().filter(|(button, _)| self.bound(*button).is_none()).collect()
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
