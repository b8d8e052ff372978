//! What other threads send, and what a replay sends in their place.

use super::Host;
use crate::game::sender::Mail;
use crate::{Entry, Event, Game, Routine};

impl<G: Game> Host<G> {
    /// Whether another thread or a task may yet change the game.
    pub fn expects_mail(&self) -> bool {
        !self.recording.is_replaying
            && (self.context.sender.is_shared() || self.routines.iter().any(Routine::is_waiting))
    }

    /// The seed that the game was given.
    pub fn seed(&self) -> u64 {
        self.context.shared.seed
    }

    /// What has happened since the last call, if the launch asks for a recording.
    pub fn take_journal(&mut self) -> Vec<Entry> {
        self.recording.take()
    }

    /// Ignores messages from other threads from now on, because a recording will supply them.
    pub fn begin_replay(&mut self) {
        self.recording.is_replaying = true;
    }

    /// Sends the game a message as a recording wrote it.
    pub fn replay_message(&mut self, json: &str) -> Result<(), String> {
        let codec = G::codec().ok_or("this game cannot read recorded messages")?;
        let message =
            (codec.decode)(json).map_err(|error| format!("not one of this game's messages: {error}"))?;
        self.deliver(message);
        Ok(())
    }

    pub(super) fn open(&mut self, mail: Mail<G>) {
        match mail {
            Mail::Message(_) if self.recording.is_replaying => {}
            Mail::Message(message) => self.deliver(message),
            Mail::Call(_) | Mail::Overlay(_) => {
                self.recording.spoil(self.context.now(), "another thread ran a closure on the game");
                self.receive(mail);
            }
        }
    }

    /// Hands mail to the game or the overlay, and records nothing.
    pub(super) fn receive(&mut self, mail: Mail<G>) {
        match mail {
            Mail::Message(message) => self.update(Event::Message(message)),
            Mail::Call(call) => self.call(|game, _| call(game)),
            Mail::Overlay(mail) => self.call_overlay(|overlay, context| match *mail {
                Mail::Message(message) => overlay.update(Event::Message(message), context),
                Mail::Call(call) => call(overlay),
                Mail::Overlay(_) => unreachable!("an overlay has no overlay"),
            }),
        }
    }

    fn deliver(&mut self, message: G::Message) {
        if self.is_closed() {
            return;
        }
        if self.recording.is_on() {
            self.record_message(&message);
        }
        self.update(Event::Message(message));
        self.refresh();
    }

    fn record_message(&mut self, message: &G::Message) {
        let now = self.context.now();
        let Some(codec) = G::codec() else {
            self.recording.spoil(now, "another thread sent a message, and the game has no codec for them");
            return;
        };
        match (codec.encode)(message) {
            Ok(json) => self.recording.add(now, Entry::Message(json)),
            Err(error) => self.recording.spoil(now, &format!("a message could not be written: {error}")),
        }
    }
}
