//! Sounds, and which of them get a voice.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

/// Mono samples from -1 to 1. Clones share them.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    samples: Arc<[f32]>,
    rate: u32,
}

/// One playing of a sound, which can be [stopped](crate::Context::stop).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Voice(pub(crate) u64);

/// Makes sounds heard. A platform supplies one if it can.
pub trait Speaker {
    /// Starts a sound, from -1 on the left to 1 on the right.
    fn start(&mut self, voice: Voice, sound: &Sound, pan: f32, looping: bool);

    /// Silences a voice, and frees it. Each voice that starts is stopped once.
    fn stop(&mut self, voice: Voice);
}

impl Sound {
    /// A sound of `rate` samples a second, and at least one.
    pub fn new(samples: impl Into<Arc<[f32]>>, rate: u32) -> Self {
        Self { samples: samples.into(), rate: rate.max(1) }
    }

    /// Soft tones one after another, each a pitch in hertz and a length in milliseconds.
    pub fn tones(notes: &[(f32, u16)]) -> Self {
        const PER_MILLISECOND: u16 = 24;
        let note = |&(pitch, length): &(f32, u16)| {
            let count = f32::from(length) * f32::from(PER_MILLISECOND);
            let rate = 1000.0 * f32::from(PER_MILLISECOND);
            let times =
                std::iter::successors(Some(0.0), |at| Some(at + 1.0)).take_while(move |at| *at < count);
            // Fading in and out keeps the ends from clicking.
            times
                .map(move |at| 0.25 * (TAU * pitch * at / rate).sin() * (at.min(count - at) / 120.0).min(1.0))
        };
        Self::new(notes.iter().flat_map(note).collect::<Vec<_>>(), 1000 * u32::from(PER_MILLISECOND))
    }

    /// The samples.
    pub fn samples(&self) -> &Arc<[f32]> {
        &self.samples
    }

    /// Samples a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }
}

/// The sounds that are playing, oldest first, each with when it ends unless it loops.
pub(crate) struct Voices {
    speaker: Option<Box<dyn Speaker>>,
    playing: Vec<(Voice, Option<Duration>)>,
    capacity: usize,
    overflowed: bool,
}

impl Voices {
    pub(crate) fn new(speaker: Option<Box<dyn Speaker>>, capacity: usize) -> Self {
        Self { speaker, playing: Vec::new(), capacity, overflowed: false }
    }

    pub(crate) fn is_mute(&self) -> bool {
        self.speaker.is_none()
    }

    /// When every voice is busy the oldest one-off sound gives way. If all are loops, the new sound does.
    pub(crate) fn start(&mut self, now: Duration, voice: Voice, sound: &Sound, pan: f32, looping: bool) {
        self.stop_if(|_, end| end.is_some_and(|end| end <= now));
        if self.playing.len() == self.capacity {
            if !std::mem::replace(&mut self.overflowed, true) {
                log::warn!(
                    "over {} sounds are playing, so some are cut; raise capacities.sounds in the launch",
                    self.capacity
                );
            }
            let Some(&(oldest, _)) = self.playing.iter().find(|(_, end)| end.is_some()) else { return };
            self.stop(oldest);
        }
        let length = Duration::from_secs_f64(sound.samples.len() as f64 / f64::from(sound.rate));
        self.playing.push((voice, (!looping).then_some(now + length)));
        if let Some(speaker) = &mut self.speaker {
            speaker.start(voice, sound, pan, looping);
        }
    }

    pub(crate) fn stop(&mut self, voice: Voice) {
        self.stop_if(|playing, _| playing == voice);
    }

    pub(crate) fn stop_if(&mut self, ends: impl Fn(Voice, Option<Duration>) -> bool) {
        for (voice, _) in self.playing.extract_if(.., |(voice, end)| ends(*voice, *end)) {
            if let Some(speaker) = &mut self.speaker {
                speaker.stop(voice);
            }
        }
    }
}
