//! The headless loop: lines from standard input, speech to standard output.

use std::borrow::Cow;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, TryRecvError};
use std::thread;

use encoding_rs_io::DecodeReaderBytes;
use palpable_runtime::{Game, Launch};

use crate::recording::Header;
use crate::{Answer, RunError, Session};

/// The longest line of a script or a list of points, in bytes.
pub const MAX_LINE: u64 = 16 << 20;

/// Reads one line without its ending. It is `None` at the end of the input.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    match input.take(MAX_LINE).read_until(b'\n', &mut bytes)? as u64 {
        0 => Ok(None),
        MAX_LINE => Err(io::Error::other(format!("a line is over the limit of {} MB", MAX_LINE >> 20))),
        _ => Ok(Some(String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).into())),
    }
}

/// Text from UTF-8 or, if it starts with their mark, from UTF-16, as Windows saves and pipes it.
pub fn decoded<R: Read>(input: R) -> io::BufReader<DecodeReaderBytes<R, Vec<u8>>> {
    io::BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(input))
}

/// Text with its control characters escaped, so that it stays one line of text on a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().collect() } else { String::from(c) })
        .collect::<String>()
        .into()
}

/// Plays a game by the lines of standard input, until that or the game ends.
pub fn run<G: Game>(launch: Launch, game: G) -> Result<(), RunError> {
    launch.check()?;
    let (mode, interactive) = (launch.headless.unwrap_or_default(), io::stdin().is_terminal());
    let (sender, lines) = mpsc::sync_channel(64);
    let this_thread = thread::current();
    thread::spawn(move || {
        let mut input = decoded(io::stdin());
        for line in std::iter::from_fn(|| read_line(&mut input).transpose()) {
            let last = line.is_err();
            if sender.send(line).is_err() || last {
                break;
            }
            this_thread.unpark();
        }
        drop(sender);
        this_thread.unpark();
    });

    // A recording's first line decides how the game starts.
    let mut first = (!interactive && !mode.real_time).then(|| lines.recv().ok()).flatten();
    let header = first.as_ref().and_then(|line| Header::parse(line.as_ref().ok()?)).transpose()?;
    if header.is_some() {
        first = Some(Ok(String::new()));
    }
    let mut session = Session::start(launch, game, header, interactive)?;
    if interactive {
        eprintln!("Type help for the commands, such as: key Tab, key Right, key Enter.");
    }
    let (mut outcome, mut caught_up) = (Ok(()), false);
    while outcome.is_ok() && !session.host().is_closed() {
        let line = match first.take().map_or_else(|| lines.try_recv(), Ok) {
            Ok(line) => line,
            Err(TryRecvError::Disconnected) => break,
            Err(TryRecvError::Empty) if std::mem::take(&mut caught_up) => {
                session.sleep();
                continue;
            }
            // Catching up may use the reader's wake-up, so the lines are looked at again before sleeping.
            Err(TryRecvError::Empty) => {
                (outcome, caught_up) = (catch_up(&mut session, mode.json), true);
                continue;
            }
        };
        (outcome, caught_up) = (line.and_then(|line| print(&session.answer(&line), mode.json)), false);
    }
    let farewell = session.close();
    match outcome.and_then(|()| if mode.json { Ok(()) } else { print(&farewell, false) }) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(RunError::Input(error.to_string())),
        _ => session
            .unreplayable
            .map_or(Ok(()), |_| Err(RunError::Start("the replay may differ from the recorded run".into()))),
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
        writeln!(out, "{}", serde_json::to_string(answer)?)?;
    } else {
        [&answer.said, &answer.tree, &answer.help]
            .into_iter()
            .flatten()
            .try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        answer.error.iter().for_each(|error| eprintln!("{}", printable(error)));
    }
    out.flush()
}
