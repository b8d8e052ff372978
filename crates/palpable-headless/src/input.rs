//! The lines of standard input, and the recording's header that they may start with.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;
use std::{io, thread};

use palpable_files::{decoded, read_line};
use palpable_native::Header;
use palpable_runtime::RunError;
use palpable_script::is_blank;

/// How long to wait for a line that may never come, because whoever sends it waits for an answer first.
pub(crate) const PATIENCE: Duration = Duration::from_secs(1);

/// Standard input, read by a thread that unparks this one at each line.
#[derive(Debug)]
pub(crate) struct Lines {
    receiver: Receiver<io::Result<String>>,
    /// How many lines the search for a header has passed. Each does nothing, but is owed its answer.
    passed: usize,
    /// The line that ended the search by being neither blank nor a header.
    first_command: Option<io::Result<String>>,
    /// Whether the search is over.
    is_decided: bool,
    pub(crate) header: Option<Header>,
}

impl Lines {
    pub(crate) fn of_standard_input() -> Self {
        let (sender, receiver) = mpsc::sync_channel(64);
        let this_thread = thread::current();
        thread::spawn(move || {
            let mut input = decoded(io::stdin());
            while let Some(line) = read_line(&mut input).transpose() {
                let is_last = line.is_err();
                if sender.send(line).is_err() || is_last {
                    break;
                }
                this_thread.unpark();
            }
            drop(sender);
            this_thread.unpark();
        });
        Self { receiver, passed: 0, first_command: None, is_decided: false, header: None }
    }

    /// Reads past comments and blank lines to the header, if there is one. `patience` is for the very first line.
    pub(crate) fn seek_header(&mut self, patience: Duration) -> Result<(), RunError> {
        while !self.is_decided {
            let is_first = self.passed == 0;
            let Ok(line) = self.receiver.recv_timeout(if is_first { patience } else { PATIENCE }) else {
                self.is_decided = !is_first;
                return Ok(());
            };
            if let Ok(text) = &line {
                self.header = Header::parse(text)?;
            }
            let is_comment = line.as_ref().is_ok_and(|text| is_blank(text));
            self.is_decided = !is_comment;
            if is_comment || self.header.is_some() {
                self.passed += 1;
            } else {
                self.first_command = Some(line);
            }
        }
        Ok(())
    }

    /// The next line, if it has come.
    pub(crate) fn try_next(&mut self) -> Result<io::Result<String>, TryRecvError> {
        if self.passed > 0 {
            self.passed -= 1;
            return Ok(Ok(String::new()));
        }
        match self.first_command.take() {
            Some(line) => Ok(line),
            None => self.receiver.try_recv(),
        }
    }
}
