//! Sounds, and which of them get a voice.

#[cfg(feature = "sound-files")]
pub(crate) mod file;

use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

use palpable_scene::Vec2;

/// Mono samples from -1 to 1. Clones share them.
///
/// Give a sound a name, and those who cannot hear it can read it in captions and transcripts.
///
/// ```
/// # use palpable_runtime::Sound;
/// let bell = Sound::tones(&[(880.0, 200)]).volume(0.5).named("Bell");
/// assert_eq!(bell.duration().as_millis(), 200);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    samples: Arc<[f32]>,
    rate: u32,
    volume: f32,
    name: Option<String>,
    is_steady: bool,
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
        Self { samples: samples.into(), rate: rate.max(1), volume: 1.0, name: None, is_steady: false }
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

    /// The same at a share of its loudness, from 0 to 1. The player's own volume applies too.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume: if volume > 0.0 { volume.min(1.0) } else { 0.0 }, ..self }
    }

    /// The same with a name for captions and transcripts.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The same at its own pitch wherever it is played, as a tune or a voice must be.
    #[must_use]
    pub fn steady(self) -> Self {
        Self { is_steady: true, ..self }
    }

    /// How long it lasts at its own pitch.
    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.samples.len() as f64 / f64::from(self.rate))
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The samples and rate that a speaker is to play, at the player's volume and this much higher.
    #[expect(clippy::cast_possible_truncation, reason = "a rate is a whole number")]
    pub(crate) fn as_heard(&self, volume: f32, semitones: f64) -> Self {
        let gain = self.volume * volume;
        let samples = if gain == 1.0 {
            Arc::clone(&self.samples)
        } else {
            self.samples.iter().map(|sample| gain * sample).collect()
        };
        let pitch = if self.is_steady { 1.0 } else { (semitones / 12.0).exp2() };
        Self::new(samples, (f64::from(self.rate) * pitch).round() as u32)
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
    /// Each loop as the game gave it, with its place in the window.
    pub(crate) loops: Vec<(Voice, Sound, Vec2)>,
    /// The latest of the game's sounds, in words.
    pub(crate) noted: VecDeque<String>,
}

impl Voices {
    pub(crate) fn new(speaker: Option<Box<dyn Speaker>>, capacity: usize) -> Self {
        Self {
            speaker,
            playing: Vec::new(),
            capacity,
            overflowed: false,
            loops: Vec::new(),
            noted: VecDeque::new(),
        }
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
        self.playing.push((voice, (!looping).then_some(now + sound.duration())));
        if let Some(speaker) = &mut self.speaker {
            speaker.start(voice, sound, pan, looping);
        }
    }

    pub(crate) fn is_playing(&self, voice: Voice) -> bool {
        self.playing.iter().any(|(playing, _)| *playing == voice)
    }

    pub(crate) fn stop(&mut self, voice: Voice) {
        self.stop_if(|playing, _| playing == voice);
    }

    pub(crate) fn stop_if(&mut self, ends: impl Fn(Voice, Option<Duration>) -> bool) {
        for (voice, _) in self.playing.extract_if(.., |(voice, end)| ends(*voice, *end)) {
            self.loops.retain(|(looping, ..)| *looping != voice);
            if let Some(speaker) = &mut self.speaker {
                speaker.stop(voice);
            }
        }
    }
}
