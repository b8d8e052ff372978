//! Plays the motion and sound of news, one piece after another.

use std::collections::VecDeque;
use std::time::Duration;

use palpable_rules::{News, TurnBased};
use palpable_runtime::{Context, Game, Sound, Timer};
use palpable_scene::{Key, Motion};

use crate::{Picture, TableKey, Viewpoint};

/// How long a thing flies, and how soon the next of the same news follows it.
const FLIGHT: Duration = Duration::from_millis(450);
const STAGGER: Duration = Duration::from_millis(110);
/// The longest that the next news waits for a sound to end.
const LONGEST_SOUND: Duration = Duration::from_millis(600);

pub(crate) struct Playback<K> {
    /// The sounds that have yet to start, in order, each with its place.
    waiting: VecDeque<(Timer, Sound, Option<K>)>,
    /// When the last of the news will have been played.
    pub(crate) ends_at: Duration,
}

impl<K: Key> Playback<K> {
    pub(crate) fn new() -> Self {
        Self { waiting: VecDeque::new(), ends_at: Duration::ZERO }
    }

    /// Plays news in place of whatever has yet to be. `wake` makes the message that it is time for the next sound.
    pub(crate) fn start<'a, P, G>(
        &mut self,
        picture: &P,
        at: &Viewpoint<P::Rules>,
        news: impl Iterator<Item = &'a News<K>>,
        wake: impl Fn() -> G::Message,
        context: &mut Context<G>,
    ) where
        P: Picture<Rules: TurnBased<Key = K>>,
        G: Game<Key = TableKey<K>>,
    {
        self.stop(context);
        let mut start = Duration::ZERO;
        for news in news {
            let mut end = start;
            if let Some(sound) = picture.sound(at, news) {
                end += sound.duration().min(LONGEST_SOUND);
                let place = news.place().cloned();
                if start.is_zero() {
                    context.play(&sound, place.map(TableKey::Game));
                } else {
                    self.waiting.push_back((context.after(start, wake()), sound, place));
                }
            }
            let mut delay = start;
            for flight in news.flights() {
                let Some(token) = picture.token(at, &flight.thing) else { continue };
                let motion = Motion::new(FLIGHT).delay(delay);
                context.fly(token, flight.from.clone().into(), flight.to.clone().into(), motion);
                end = end.max(motion.length());
                delay += STAGGER;
            }
            start = end;
        }
        self.ends_at = context.now() + start;
    }

    pub(crate) fn play_next_sound<G: Game<Key = TableKey<K>>>(&mut self, context: &mut Context<G>) {
        if let Some((_, sound, place)) = self.waiting.pop_front() {
            context.play(&sound, place.map(TableKey::Game));
        }
    }

    pub(crate) fn stop<G: Game>(&mut self, context: &mut Context<G>) {
        for (timer, ..) in self.waiting.drain(..) {
            context.cancel(timer);
        }
        self.ends_at = Duration::ZERO;
    }
}
