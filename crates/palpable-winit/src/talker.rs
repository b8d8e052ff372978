//! Speech through the system's own voice, for a player with no screen reader.

use std::cell::OnceCell;

use palpable_interact::Input;
use tts::Tts;

/// Connects when it first has something to say.
#[derive(Default)]
pub(crate) struct Talker {
    engine: OnceCell<Option<Tts>>,
    /// Whether the player has acted since the last speech, and so is done with it.
    interrupts: bool,
}

impl Talker {
    pub(crate) fn note(&mut self, input: &Input) {
        self.interrupts |= matches!(input, Input::KeyDown { .. } | Input::PointerDown(..));
    }

    pub(crate) fn speak(&mut self, lines: Vec<String>) {
        for line in lines {
            self.engine.get_or_init(|| {
                Tts::default().inspect_err(|error| log::warn!("there is no voice: {error}")).ok()
            });
            if let Some(Some(engine)) = self.engine.get_mut()
                && let Err(error) = engine.speak(line, std::mem::take(&mut self.interrupts))
            {
                log::warn!("the voice failed: {error}");
            }
        }
    }
}
