//! The means by which people play.

use palpable_runtime::Launch;

/// One means of playing a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// Pieces are dragged, and everything else is clicked.
    Drag,
    /// Clicks alone.
    Click,
    /// Tab, arrows and Enter alone.
    Keyboard,
    /// A screen reader's actions alone.
    ScreenReader,
    /// One switch, by scanning.
    Switch,
    /// One finger alone: taps, and swipes to bring things into view.
    Touch,
    /// A gamepad alone.
    Gamepad,
}

impl Way {
    /// Every way.
    pub const ALL: [Self; 7] = [
        Self::Drag,
        Self::Click,
        Self::Keyboard,
        Self::ScreenReader,
        Self::Switch,
        Self::Touch,
        Self::Gamepad,
    ];

    /// The launch on a phone held each way, at the usual text size and at twice that, for [`Way::Touch`].
    pub fn phones(launch: &Launch) -> Vec<Launch> {
        let mut launches = Vec::new();
        for (width, height) in [(390.0, 720.0), (640.0, 320.0)] {
            for text_scale in [1.0, 2.0] {
                let mut launch = launch.clone().size(width, height);
                launch.settings.text_scale = text_scale;
                launches.push(launch);
            }
        }
        launches
    }

    /// The launch, with the settings that this way needs.
    #[must_use]
    pub fn suit(self, mut launch: Launch) -> Launch {
        launch.settings.switches = u8::from(self == Self::Switch);
        launch
    }
}
