//! The actions that every turn-based game has, with the same keys in each.

use palpable_controls::Icon;
use palpable_runtime::Action;
use palpable_words::Phrases;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standard {
    Done,
    HandOver,
    Present,
    Undo,
    Redo,
    New,
    Players,
    EarlierGames,
    Type,
    AllMoves,
    Rules,
    Hurry,
    MoreTime,
    StopClock,
    Status,
    Score,
    LastMove,
    Since,
    Hand,
    Back,
    Forward,
}

/// An action's id, the id of its phrase, its keys with spaces between, and its icon.
struct Entry(&'static str, &'static str, &'static str, Option<Icon>);

impl Standard {
    /// In the order of the menu.
    pub(crate) const ALL: [Self; 21] = [
        Self::Done,
        Self::HandOver,
        Self::Present,
        Self::Undo,
        Self::Redo,
        Self::New,
        Self::Players,
        Self::EarlierGames,
        Self::Type,
        Self::AllMoves,
        Self::Rules,
        Self::Hurry,
        Self::MoreTime,
        Self::StopClock,
        Self::Status,
        Self::Score,
        Self::LastMove,
        Self::Since,
        Self::Hand,
        Self::Back,
        Self::Forward,
    ];

    pub(crate) fn id(self) -> &'static str {
        self.entry().0
    }

    pub(crate) fn action(self, phrases: &Phrases) -> Action<Self> {
        let Entry(id, phrase, keys, icon) = self.entry();
        let mut action = Action::new(self, phrases.text(phrase)).id(id);
        for key in keys.split_whitespace() {
            action = action.key(key);
        }
        if let Some(icon) = icon {
            action = action.icon(icon);
        }
        match self {
            Self::Status | Self::Score | Self::LastMove | Self::Since | Self::Hand => {
                action.question().in_dialogs()
            }
            Self::Back | Self::Forward => action.question().repeating(),
            Self::MoreTime | Self::StopClock => action.in_dialogs(),
            _ => action,
        }
    }

    fn entry(self) -> Entry {
        match self {
            Self::Done => Entry("done", "move.done", "J", Some(Icon::CHECK)),
            Self::HandOver => Entry("hand-over", "hand-over", "J", Some(Icon::PEOPLE)),
            Self::Present => Entry("present", "review.present", "", Some(Icon::RIGHT)),
            Self::Undo => Entry("undo", "undo", "U Ctrl+Z", Some(Icon::UNDO)),
            Self::Redo => Entry("redo", "redo", "Shift+U Ctrl+Y", Some(Icon::REDO)),
            // A stray letter must not end a game.
            Self::New => Entry("new", "match.new", "", Some(Icon::RESTART)),
            Self::Players => Entry("players", "setup", "", Some(Icon::PEOPLE)),
            Self::EarlierGames => Entry("earlier-games", "match.earlier", "", Some(Icon::LAYERS)),
            Self::Type => Entry("type", "typed.field", "M", Some(Icon::KEYBOARD)),
            Self::AllMoves => Entry("all-moves", "typed.list", "Shift+M", Some(Icon::LIST)),
            Self::Rules => Entry("rules", "match.rules", "Shift+F1", Some(Icon::BOOK)),
            Self::Hurry => Entry("hurry", "match.hurry", "N", Some(Icon::RIGHT)),
            Self::MoreTime => Entry("more-time", "clock.more", "Z", Some(Icon::CLOCK)),
            Self::StopClock => Entry("stop-clock", "clock.stop", "Shift+Z", Some(Icon::CLOSE)),
            Self::Status => Entry("status", "ask.status", "I S", None),
            Self::Score => Entry("score", "ask.score", "O", None),
            Self::LastMove => Entry("last-move", "ask.last", "Y", None),
            Self::Since => Entry("since", "ask.since", "Shift+Y", None),
            Self::Hand => Entry("hand", "ask.hand", "V", None),
            Self::Back => Entry("earlier-position", "review.earlier", "Ctrl+Left", None),
            Self::Forward => Entry("later-position", "review.later", "Ctrl+Right", None),
        }
    }
}
