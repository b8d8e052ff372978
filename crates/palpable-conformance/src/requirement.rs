//! What a check asks of presenters and of games.

use serde::{Serialize, Serializer};

/// One thing that must hold on each presenter, or over whole games. [`Self::claim`] says what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is described by its claim")]
pub enum Requirement {
    Fit,
    Offered,
    Shown,
    Switching,
    Disposal,
    Failure,
    Viewport,
    Agreement,
    Press,
    Keyboard,
    Mirror,
    RandomPlay,
    Finishable,
    NothingUnsaid,
    NothingLeaked,
    Resumable,
    Effort,
}

const TEXTS: [(&str, &str); 17] = [
    ("fit", "The subject has two or more states that look different, and probes that tell them apart"),
    ("offered", "Exactly the registered presenters are offered, and another is refused"),
    ("shown", "Each state reaches the presenter unaltered, and is shown"),
    ("switching", "A switch keeps state, selection and focus, and only one presenter holds resources"),
    ("disposal", "Each mount is disposed once, and frees everything"),
    ("failure", "After a failure the fallback takes over, and the player is told"),
    ("viewport", "Each state shows at its own viewport and scale factor, with remounts only where declared"),
    ("agreement", "Picks and drawn edges agree with the reference"),
    ("press", "A press selects the reference's object; empty space and sliding off do not"),
    ("keyboard", "The keyboard reaches and activates every object, Escape cancels, and focus shows"),
    ("mirror", "The screen reader's tree is complete and right, acts, and is silent while nothing changes"),
    ("random-play", "Random input, switches and failures break nothing"),
    (
        "finishable",
        "Each way of playing makes every kind of move, reaches every action, finishes and starts again",
    ),
    ("nothing-unsaid", "What changes for the eye changes for the ear, and what is urgent can be seen"),
    ("nothing-leaked", "When what a seat must not know is dealt again, nothing changes for that seat"),
    ("resumable", "A game that is stopped and started again is the same game"),
    ("effort", "No move takes more keys, switch presses or words than the game allows"),
];

impl Requirement {
    /// Those that are asked of whole games, in order.
    pub const OF_GAMES: [Self; 5] =
        [Self::Finishable, Self::NothingUnsaid, Self::NothingLeaked, Self::Resumable, Self::Effort];

    /// Those that are asked of each presenter, in order.
    pub const OF_PRESENTERS: [Self; 12] = [
        Self::Fit,
        Self::Offered,
        Self::Shown,
        Self::Switching,
        Self::Disposal,
        Self::Failure,
        Self::Viewport,
        Self::Agreement,
        Self::Press,
        Self::Keyboard,
        Self::Mirror,
        Self::RandomPlay,
    ];

    /// Its name in reports.
    pub fn id(self) -> &'static str {
        TEXTS[self as usize].0
    }

    /// What must hold.
    pub fn claim(self) -> &'static str {
        TEXTS[self as usize].1
    }
}

impl Serialize for Requirement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}
