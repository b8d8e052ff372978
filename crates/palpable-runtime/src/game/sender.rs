//! How other threads reach a game.

use std::fmt;
use std::sync::{Arc, mpsc};
use std::task::Waker;
use std::thread::{self, ThreadId};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Game, Overlay};

/// Sends messages and closures to a game from any thread, and wakes its loop.
pub struct Sender<G: Game>(Arc<Post<G>>);

struct Post<G: Game> {
    deliver: Box<dyn Fn(Mail<G>) -> Result<(), SendError> + Send + Sync>,
    loop_thread: ThreadId,
}

pub(crate) enum Mail<G: Game> {
    Message(G::Message),
    Call(Box<dyn FnOnce(&mut G) + Send>),
    Overlay(Box<Mail<Overlay>>),
}

/// Why a [`Sender`] could not deliver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SendError {
    /// The game has ended.
    #[error("the game has ended")]
    Closed,
    /// [`Sender::call`] was used on the loop's own thread, where it would wait for ever.
    #[error("a call from the game's own thread would wait for itself")]
    SameThread,
}

impl<G: Game> Sender<G> {
    pub(crate) fn new(waker: Waker) -> (Self, mpsc::Receiver<Mail<G>>) {
        let (outbox, inbox) = mpsc::channel();
        let deliver = Box::new(move |mail| {
            outbox.send(mail).map_err(|_| SendError::Closed)?;
            waker.wake_by_ref();
            Ok(())
        });
        (Self(Arc::new(Post { deliver, loop_thread: thread::current().id() })), inbox)
    }

    /// A sender for a component of the game.
    pub(crate) fn for_component<C: Game>(
        &self,
        wrap: impl Fn(Mail<C>) -> Mail<G> + Send + Sync + 'static,
    ) -> Sender<C> {
        let outer = self.clone();
        let deliver = Box::new(move |mail| outer.post(wrap(mail)));
        Sender(Arc::new(Post { deliver, loop_thread: self.0.loop_thread }))
    }

    /// Sends the game an [`Event::Message`](crate::Event::Message).
    pub fn send(&self, message: G::Message) -> Result<(), SendError> {
        self.post(Mail::Message(message))
    }

    /// Runs a closure on the loop's thread and waits for its result. A run that does so cannot be replayed.
    pub fn call<R: Send + 'static>(
        &self,
        call: impl FnOnce(&mut G) -> R + Send + 'static,
    ) -> Result<R, SendError> {
        if thread::current().id() == self.0.loop_thread {
            return Err(SendError::SameThread);
        }
        let (reply, result) = mpsc::sync_channel(1);
        self.post(Mail::Call(Box::new(move |game| _ = reply.send(call(game)))))?;
        result.recv().map_err(|_| SendError::Closed)
    }

    /// Whether there is a sender besides this one.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    fn post(&self, mail: Mail<G>) -> Result<(), SendError> {
        (self.0.deliver)(mail)
    }
}

impl<G: Game> Clone for Sender<G> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<G: Game> fmt::Debug for Sender<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").finish_non_exhaustive()
    }
}

/// Writes messages to a recording and reads them back.
#[derive(Debug)]
pub struct Codec<M> {
    pub(crate) encode: fn(&M) -> serde_json::Result<String>,
    pub(crate) decode: fn(&str) -> serde_json::Result<M>,
}

impl<M: Serialize + DeserializeOwned> Codec<M> {
    /// As JSON, through serde.
    pub fn json() -> Self {
        Self { encode: serde_json::to_string, decode: |text| serde_json::from_str(text) }
    }
}
