//! Speech through the system's own voice, for a player with no screen reader.

use palpable_interact::Input;
use tts::Tts;

/// Connects when it first has something to say, and again for each change of language.
#[derive(Default)]
pub(crate) struct Talker {
    connection: Option<Connection>,
    /// Whether the player has acted since the last speech, and so is done with it.
    interrupts: bool,
}

struct Connection {
    language: Option<String>,
    /// `None` on a system with no voice.
    engine: Option<Tts>,
}

impl Talker {
    pub(crate) fn note(&mut self, input: &Input) {
        self.interrupts |= input.begins_action();
    }

    /// Speaks in a voice for the language with this tag, or with none in the user's own voice.
    pub(crate) fn speak(&mut self, lines: Vec<String>, language: Option<&str>) {
        self.connection.take_if(|connection| connection.language.as_deref() != language);
        for line in lines {
            let connection = self.connection.get_or_insert_with(|| Connection {
                language: language.map(String::from),
                engine: connect(language).inspect_err(|error| log::warn!("there is no voice: {error}")).ok(),
            });
            if let Some(engine) = &mut connection.engine
                && let Err(error) = engine.speak(line, std::mem::take(&mut self.interrupts))
            {
                log::warn!("the voice failed: {error}");
            }
        }
    }
}

fn connect(language: Option<&str>) -> Result<Tts, tts::Error> {
    let mut engine = Tts::default()?;
    let Some(tag) = language else { return Ok(engine) };
    let wanted = tag.split('-').next().unwrap_or(tag);
    let voices = engine.voices().unwrap_or_default();
    match voices.iter().find(|voice| voice.language().primary_language() == wanted) {
        Some(voice) => engine.set_voice(voice)?,
        None => log::warn!("the system has no voice for the language {tag:?}"),
    }
    Ok(engine)
}
