//! What a game has asked of its host.

use palpable_interact::{Settings, Survey};
use palpable_scene::{Id, Motion, Name, Object};

use super::sender::Mail;
use crate::{Game, Sound, Voice};

/// An object of the game's, or of the overlay's.
#[derive(Debug)]
pub(crate) enum Handle<K> {
    Key(K),
    Name(Name),
}

/// What waits for the next view, because it may name an object that is not there yet.
pub(crate) enum Order<G: Game> {
    Announce { text: String, urgent: bool },
    Answer(String),
    ShownAnswer(String),
    Refuse(String),
    ClearHistory,
    SetHistory(Vec<String>),
    Focus(Handle<G::Key>),
    TryFocus(Handle<G::Key>),
    GoTo(Id),
    Reveal(Handle<G::Key>),
    Presenter(String),
    Play { voice: Voice, sound: Sound, at: Option<Handle<G::Key>>, looping: bool },
    Stop(Voice),
    Fly { picture: Box<Object<()>>, ends: [Handle<G::Key>; 2], motion: Motion },
    FinishMotion,
    WhenStill(Mail<G>),
    Run(String),
    Settings(Box<Settings>),
    Survey(Box<dyn FnOnce(Survey) -> Mail<G>>),
}

impl<C: Game> Order<C> {
    /// A component's order as one of the game around it.
    pub(crate) fn map<G: Game>(
        self,
        wrap_key: impl Fn(C::Key) -> Handle<G::Key>,
        wrap_mail: impl Fn(Mail<C>) -> Mail<G> + 'static,
    ) -> Order<G> {
        let wrap = |handle| match handle {
            Handle::Key(key) => wrap_key(key),
            Handle::Name(name) => Handle::Name(name),
        };
        match self {
            Self::Announce { text, urgent } => Order::Announce { text, urgent },
            Self::Answer(text) => Order::Answer(text),
            Self::Refuse(reason) => Order::Refuse(reason),
            Self::ClearHistory => Order::ClearHistory,
            Self::Focus(handle) => Order::Focus(wrap(handle)),
            Self::TryFocus(handle) => Order::TryFocus(wrap(handle)),
            Self::ShownAnswer(text) => Order::ShownAnswer(text),
            Self::SetHistory(lines) => Order::SetHistory(lines),
            Self::GoTo(id) => Order::GoTo(id),
            Self::Reveal(handle) => Order::Reveal(wrap(handle)),
            Self::Presenter(name) => Order::Presenter(name),
            Self::Play { voice, sound, at, looping } => {
                Order::Play { voice, sound, at: at.map(wrap), looping }
            }
            Self::Stop(voice) => Order::Stop(voice),
            Self::Fly { picture, ends, motion } => Order::Fly { picture, ends: ends.map(wrap), motion },
            Self::FinishMotion => Order::FinishMotion,
            Self::WhenStill(mail) => Order::WhenStill(wrap_mail(mail)),
            Self::Run(name) => Order::Run(name),
            Self::Settings(settings) => Order::Settings(settings),
            Self::Survey(message) => Order::Survey(Box::new(move |survey| wrap_mail(message(survey)))),
        }
    }
}
