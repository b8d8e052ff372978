//! The headless loop: lines from standard input, speech to standard output.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::TryRecvError;
use std::time::Duration;

use palpable_files::{Interruptible, complain, printable, printable_json};
use palpable_native::{Header, launch_afresh, launch_replay};
use palpable_runtime::{Game, Headless, Launch, RunError};
use palpable_script::LATE_HEADER;

use crate::input::{Lines, PATIENCE};
use crate::session::Files;
use crate::{Answer, Session};

/// Plays a game by the lines of standard input, until that or the game ends. [`Game::launch`] is not run.
pub fn run<G: Game>(launch: Launch, game: G) -> Result<(), RunError> {
    Terminal::default().play(launch, game)
}

/// A game's standard input, from before the game has its arguments until it ends.
///
/// A recording holds the arguments that it was made with, so it must be read before [`Game::launch`] runs. Call
/// [`launch`](Self::launch), and then [`play`](Self::play) unless the game is to have a window.
#[derive(Debug, Default)]
pub struct Terminal {
    /// Standard input is left alone until it is needed.
    lines: Option<Lines>,
    /// How to play, while the launch is as a window's recording has it.
    mode: Headless,
}

impl Terminal {
    /// As [`launch_afresh`]. If a recording is piped to a headless game, the game gets the recorded arguments.
    pub fn launch(
        &mut self,
        game: &mut impl Game,
        arguments: &[String],
        launch: &mut Launch,
    ) -> Result<bool, RunError> {
        self.mode = launch.headless.unwrap_or_default();
        if launch.headless.is_none() || !self.may_be_recording() {
            return launch_afresh(game, arguments, launch);
        }
        // A game may refuse its arguments, or print its version, while nobody sends it anything.
        let patience = if arguments.is_empty() { Duration::MAX } else { PATIENCE };
        let lines = self.lines.get_or_insert_with(Lines::of_standard_input);
        lines.seek_header(patience)?;
        match &lines.header {
            Some(header) => launch_replay(header, game, arguments, launch),
            None => launch_afresh(game, arguments, launch),
        }
    }

    /// Plays a game by the lines of standard input, until that or the game ends.
    ///
    /// Saves and settings are the player's own if a person is typing or the launch asks for
    /// [`real_saves`](Launch::real_saves), and never in a replay.
    pub fn play<G: Game>(mut self, launch: Launch, game: G) -> Result<(), RunError> {
        launch.check()?;
        self.mode = launch.headless.unwrap_or(self.mode);
        let mut lines = self.lines.take().unwrap_or_else(Lines::of_standard_input);
        if self.may_be_recording() {
            lines.seek_header(Duration::MAX)?;
        }
        let is_typed = io::stdin().is_terminal();
        let files = match lines.header.take() {
            Some(header) => Files::Recorded(Box::new(header)),
            None if is_typed || launch.real_saves => Files::Real,
            None => Files::Memory,
        };
        let mut session = Session::start(launch, game, files)?;
        let stop = Interruptible::new(session.waker());
        if is_typed {
            complain("Type help for the commands, such as: key Tab, key Right, key Enter.");
        }
        let outcome = self.answer_all(&mut session, &mut lines, &stop);
        let farewell = session.close();
        match outcome.and_then(|()| if self.mode.json { Ok(()) } else { print(&farewell, false) }) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(RunError::Input(error.to_string()))
            }
            _ if session.unreplayable.is_some() => {
                Err(RunError::Start("the replay may differ from the recorded run".into()))
            }
            _ => Ok(()),
        }
    }

    /// A game in real time starts at once, and does not wait for a first line.
    fn may_be_recording(&self) -> bool {
        !self.mode.real_time && !io::stdin().is_terminal()
    }

    fn answer_all<G: Game>(
        &self,
        session: &mut Session<G>,
        lines: &mut Lines,
        stop: &Interruptible,
    ) -> io::Result<()> {
        let mut is_caught_up = false;
        while !session.host().is_closed() && !stop.is_interrupted() {
            match lines.try_next() {
                Ok(line) => {
                    let line = line?;
                    // The lines after it would be played on another game than theirs.
                    if Header::is_header(&line) && !io::stdin().is_terminal() {
                        return Err(io::Error::other(LATE_HEADER));
                    }
                    print(&session.answer(&line), self.mode.json)?;
                    is_caught_up = false;
                }
                Err(TryRecvError::Disconnected) => break,
                Err(TryRecvError::Empty) if is_caught_up => {
                    session.sleep();
                    is_caught_up = false;
                }
                // Catching up may use the reader's wake-up, so the lines are looked at again before sleeping.
                Err(TryRecvError::Empty) => {
                    catch_up(session, self.mode.json)?;
                    is_caught_up = true;
                }
            }
        }
        Ok(())
    }
}

/// Speaks what has happened between lines. In JSON that is left for the next answer.
fn catch_up<G: Game>(session: &mut Session<G>, json: bool) -> io::Result<()> {
    if json {
        session.settle();
        return Ok(());
    }
    print(&session.report(), false)
}

fn print(answer: &Answer, json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if json {
        writeln!(out, "{}", printable_json(answer))?;
    } else {
        for line in [&answer.said, &answer.tree, &answer.help].into_iter().flatten() {
            writeln!(out, "{}", printable(line))?;
        }
        for sound in &answer.sounds {
            writeln!(out, "[{}]", printable(sound))?;
        }
        for line in answer.moves.iter().flatten().chain(&answer.over) {
            writeln!(out, "{}", printable(line))?;
        }
        if let Some([x, y]) = answer.at {
            writeln!(out, "{x} {y}")?;
        }
        if let Some(error) = &answer.error {
            complain(error);
        }
    }
    out.flush()
}
