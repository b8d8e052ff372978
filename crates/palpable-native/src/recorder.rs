//! Writes a run as a script.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::PathBuf;

use palpable_files::{Output, OutputError, OutputKind};
use palpable_runtime::{Entry, Game, Host, Launch, Platform, RunError};
use palpable_script::{is_blank, line_for};

use crate::header::Header;

/// Writes each entry of a run as it happens, so that a crash leaves a script that leads up to it.
#[derive(Debug)]
pub struct Recorder(Sink);

#[derive(Debug)]
enum Sink {
    Nowhere,
    File(PathBuf, File),
    Memory(String),
}

impl Recorder {
    /// What a recording may replace: a script that starts with a `replay` line.
    pub const KIND: OutputKind = OutputKind {
        name: "a recording",
        recognises: |head| head.lines().find(|line| !is_blank(line)).is_some_and(Header::is_header),
    };

    /// Starts the recording that the launch asks for, if any, and fixes the launch's seed. Call it before the game starts.
    ///
    /// The file is an [`Output`], so it replaces only another recording.
    pub fn start(launch: &mut Launch, platform: &impl Platform) -> Result<Self, RunError> {
        launch.check()?;
        let Some(output) = Self::output(launch)? else { return Ok(Self(Sink::Nowhere)) };
        let file = output.start(opening(launch, platform).as_bytes()).map_err(cannot_record)?;
        Ok(Self(Sink::File(output.path().into(), file)))
    }

    /// Where the launch asks to be recorded, if that is allowed.
    pub(crate) fn output(launch: &Launch) -> Result<Option<Output>, RunError> {
        let Some(path) = &launch.record else { return Ok(None) };
        Output::new(path, Self::KIND, &launch.inputs).map(Some).map_err(cannot_record)
    }

    /// Starts a recording that is kept as [text](Self::text), and fixes the launch's seed.
    pub fn in_memory(launch: &mut Launch, platform: &impl Platform) -> Self {
        // A host keeps a journal when its launch names a file.
        launch.record = Some(PathBuf::new());
        Self(Sink::Memory(opening(launch, platform)))
    }

    /// What has been written of a recording in memory.
    pub fn text(&self) -> &str {
        if let Sink::Memory(text) = &self.0 { text } else { "" }
    }

    /// Writes what has happened since the last call. If that fails, it says so and the game goes on.
    pub fn write<G: Game>(&mut self, host: &mut Host<G>) {
        for entry in host.take_journal() {
            if let (Entry::Unreplayable(reason), Sink::File(..)) = (&entry, &self.0) {
                log::warn!("this run cannot be replayed: {reason}");
            }
            self.write_line(line_for(&entry));
        }
    }

    /// Writes a line for something that the host does not note, since it has no bearing on the game.
    pub fn write_line(&mut self, line: String) {
        let line = line + "\n";
        match &mut self.0 {
            Sink::Nowhere => {}
            Sink::Memory(text) => text.push_str(&line),
            Sink::File(path, file) => {
                let whole = file.stream_position();
                if let Err(error) = file.write_all(line.as_bytes()) {
                    // Half a line could be another command.
                    _ = whole.and_then(|length| file.set_len(length));
                    log::error!("the recording in {} stops here: {error}", path.display());
                    self.0 = Sink::Nowhere;
                }
            }
        }
    }
}

/// The header, and a line that says so if it lacks the saves.
fn opening(launch: &mut Launch, platform: &impl Platform) -> String {
    match platform.storage().snapshot() {
        Ok(saves) => Header::new(launch, platform, saves).to_line(),
        Err(error) => {
            let reason = format!("it started from a save that could not be read: {error}");
            log::warn!("this run cannot be replayed: {reason}");
            let header = Header::new(launch, platform, Default::default());
            format!("{}{}\n", header.to_line(), line_for(&Entry::Unreplayable(reason)))
        }
    }
}

/// A refusal is bad usage, and a file that cannot be made keeps the game from starting.
fn cannot_record(error: OutputError) -> RunError {
    match error {
        OutputError::Unwritable { path, cause } => {
            RunError::Start(format!("cannot record to {}: {cause}", path.display()))
        }
        refusal => RunError::Input(refusal.to_string()),
    }
}
