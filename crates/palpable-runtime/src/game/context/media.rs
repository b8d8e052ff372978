//! Sound and motion that a game sets off.

use palpable_scene::{Motion, Object};

use super::Context;
use crate::game::order::{Handle, Order};
use crate::game::sender::Mail;
use crate::{Game, Sound, Voice};

impl<G: Game> Context<G> {
    /// Plays a sound once, from where an object lies in the window or else from the middle.
    ///
    /// It is panned by how far across that lies, and pitched by how high unless it is [steady](Sound::steady).
    pub fn play(&mut self, sound: &Sound, at: Option<G::Key>) -> Voice {
        self.start_sound(sound, at, false)
    }

    /// Plays a sound over and over, until it is [stopped](Self::stop).
    pub fn play_looping(&mut self, sound: &Sound, at: Option<G::Key>) -> Voice {
        self.start_sound(sound, at, true)
    }

    /// Silences a sound, unless it has already ended.
    pub fn stop(&mut self, voice: Voice) {
        self.orders.push(Order::Stop(voice));
    }

    fn start_sound(&mut self, sound: &Sound, at: Option<G::Key>, looping: bool) -> Voice {
        let voice = self.new_voice();
        self.orders.push(Order::Play { voice, sound: sound.clone(), at: at.map(Handle::Key), looping });
        voice
    }

    pub(crate) fn new_voice(&mut self) -> Voice {
        self.shared.voices_given += 1;
        Voice(self.shared.voices_given)
    }

    /// Shows a picture flying from one object of the next view to another, as a card does from a field to a hand.
    ///
    /// It is only for the eye, so announce what it stands for. It does not fly if either end is not there.
    pub fn fly<L>(&mut self, picture: Object<L>, from: G::Key, to: G::Key, motion: impl Into<Motion>) {
        let picture = Box::new(picture.into_parts());
        self.orders.push(Order::Fly { picture, ends: [from, to].map(Handle::Key), motion: motion.into() });
    }

    /// Sends the game a message at the time that all that is moving in the next view is due to arrive.
    pub fn when_still(&mut self, message: G::Message) {
        self.orders.push(Order::WhenStill(Mail::Message(message)));
    }

    /// Puts everything in the next view where it is going, at once.
    pub fn finish_motion(&mut self) {
        self.orders.push(Order::FinishMotion);
    }
}
