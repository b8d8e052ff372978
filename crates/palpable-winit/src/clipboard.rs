//! The system's clipboard.

use palpable_interact::{Chord, Input, KeyName, Modifiers};

/// It is opened when it is first used, and then kept, since on Linux what is copied goes with its owner.
#[derive(Default)]
pub(crate) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub(crate) fn is_asked_for(input: &Input) -> bool {
        let on_mac = cfg!(target_os = "macos");
        let held = Modifiers { meta: on_mac, ctrl: !on_mac, ..Modifiers::default() };
        matches!(*input, Input::KeyDown { chord, .. } if chord == Chord::new(KeyName::Character('v'), held))
    }

    pub(crate) fn paste(&mut self) -> Option<String> {
        self.open()?.get_text().ok()
    }

    pub(crate) fn copy(&mut self, text: String) {
        if let Some(Err(error)) = self.open().map(|clipboard| clipboard.set_text(text)) {
            log::warn!("nothing was copied: {error}");
        }
    }

    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.0.is_none() {
            self.0 = arboard::Clipboard::new()
                .inspect_err(|error| log::warn!("there is no clipboard: {error}"))
                .ok();
        }
        self.0.as_mut()
    }
}
