//! Sounds through Web Audio, and speech through the browser's own voice.

use std::cell::RefCell;
use std::collections::HashMap;

use palpable_runtime::{Sound, Speaker, Voice};
use wasm_bindgen::JsValue;
use web_sys::{AudioBufferSourceNode, AudioContext, AudioScheduledSourceNode, SpeechSynthesisUtterance};

use crate::dom;

thread_local! {
    /// Every context that is open, for a panic to find.
    static OPEN: RefCell<Vec<AudioContext>> = RefCell::default();
}

/// Ends all sound and speech. Nothing is dropped after a panic, so a looping sound would otherwise play on.
pub(crate) fn silence() {
    for context in OPEN.take() {
        _ = context.close();
    }
    speak(&[], None, true);
}

/// Opened when the first sound plays, since a browser lets only a page that has been touched make any.
#[derive(Default)]
pub(crate) struct Loudspeaker {
    context: Option<AudioContext>,
    sources: HashMap<Voice, AudioBufferSourceNode>,
}

impl Loudspeaker {
    fn play(&mut self, sound: &Sound, pan: f32, looping: bool) -> Result<AudioBufferSourceNode, JsValue> {
        let context = match &self.context {
            Some(context) => context,
            None => {
                let context = AudioContext::new()?;
                OPEN.with_borrow_mut(|open| open.push(context.clone()));
                self.context.insert(context)
            }
        };
        _ = context.resume();
        let length = u32::try_from(sound.samples().len()).unwrap_or(u32::MAX).max(1);
        let buffer = context.create_buffer(1, length, sound.rate() as f32)?;
        buffer.copy_to_channel(sound.samples(), 0)?;
        let source = context.create_buffer_source()?;
        let panner = context.create_stereo_panner()?;
        source.set_buffer(Some(&buffer));
        source.set_loop(looping);
        panner.pan().set_value(pan);
        source.connect_with_audio_node(&panner)?.connect_with_audio_node(&context.destination())?;
        AudioScheduledSourceNode::start(&source).map(|()| source)
    }
}

impl Speaker for Loudspeaker {
    fn start(&mut self, voice: Voice, sound: &Sound, pan: f32, looping: bool) {
        match self.play(sound, pan, looping) {
            Ok(source) => _ = self.sources.insert(voice, source),
            Err(thrown) => log::warn!("there is no sound: {}", dom::failure(thrown)),
        }
    }

    fn stop(&mut self, voice: Voice) {
        if let Some(source) = self.sources.remove(&voice) {
            _ = AudioScheduledSourceNode::stop(&source);
        }
    }
}

impl Drop for Loudspeaker {
    fn drop(&mut self) {
        if let Some(context) = &self.context {
            OPEN.with_borrow_mut(|open| open.retain(|known| known != context));
            _ = context.close();
        }
    }
}

pub(crate) fn has_voice() -> bool {
    dom::property(&dom::window(), "speechSynthesis").is_truthy()
}

/// Speaks lines in the language with this tag, after cutting short what is being said if the player is done with that.
pub(crate) fn speak(lines: &[String], language: Option<&str>, interrupts: bool) {
    let Some(voice) = dom::window().speech_synthesis().ok().filter(|_| has_voice()) else { return };
    if interrupts {
        voice.cancel();
    }
    for utterance in lines.iter().flat_map(|line| SpeechSynthesisUtterance::new_with_text(line)) {
        utterance.set_lang(language.unwrap_or_default());
        voice.speak(&utterance);
    }
}
