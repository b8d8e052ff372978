//! Sound, through rodio.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use palpable_runtime::{Sound, Speaker, Voice};
use rodio::buffer::SamplesBuffer;
use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};

const STEREO: NonZero<u16> = NonZero::new(2).expect("two is not zero");
const STOPS_WITHIN: Duration = Duration::from_millis(5);

/// A sound, which stops when this is dropped.
struct Playing(Arc<()>);

/// The default output device, opened when the first sound plays.
#[derive(Default)]
pub(crate) struct Loudspeaker {
    device: std::cell::OnceCell<Option<MixerDeviceSink>>,
    players: HashMap<Voice, Playing>,
}

impl Speaker for Loudspeaker {
    fn start(&mut self, voice: Voice, sound: &Sound, pan: f32, looping: bool) {
        let open = || {
            let mut device = DeviceSinkBuilder::open_default_sink()
                .inspect_err(|error| log::warn!("there is no sound: {error}"))
                .ok()?;
            device.log_on_drop(false);
            Some(device)
        };
        if let Some(device) = self.device.get_or_init(open) {
            self.players.insert(voice, play(device.mixer(), sound, pan, looping));
        }
    }

    fn stop(&mut self, voice: Voice) {
        self.players.remove(&voice);
    }
}

/// Plays with the same power wherever it is panned.
///
/// It goes straight to the mixer: a rodio `Player` takes the start of a sound for mono, which loses a short one's side.
fn play(mixer: &Mixer, sound: &Sound, pan: f32, looping: bool) -> Playing {
    let rate = NonZero::new(sound.rate()).expect("a sound's rate is at least one");
    let (right, left) = ((pan + 1.0) * std::f32::consts::FRAC_PI_4).sin_cos();
    let stereo: Vec<f32> =
        sound.samples().iter().flat_map(|sample| [left * sample, right * sample]).collect();
    let buffer = SamplesBuffer::new(STEREO, rate, stereo);
    let source: Box<dyn Source + Send> = if looping && !sound.samples().is_empty() {
        Box::new(buffer.repeat_infinite())
    } else {
        Box::new(buffer)
    };
    let playing = Playing(Arc::new(()));
    let held = Arc::downgrade(&playing.0);
    mixer.add(source.stoppable().periodic_access(STOPS_WITHIN, move |source| {
        if held.strong_count() == 0 {
            source.stop();
        }
    }));
    playing
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The energy in the left and right channels during the first tenth of a second, and the fourth.
    fn energies(pan: f32, looping: bool) -> [[f32; 2]; 2] {
        let (mixer, output) = rodio::mixer::mixer(NonZero::new(2).unwrap(), NonZero::new(24_000).unwrap());
        let _player = play(&mixer, &Sound::tones(&[(440.0, 200)]), pan, looping);
        let samples: Vec<f32> = output.chain(std::iter::repeat(0.0)).take(4 * 4800).collect();
        [0, 3].map(|tenth| {
            [0, 1].map(|side| {
                samples[tenth * 4800..][..4800].iter().skip(side).step_by(2).map(|level| level * level).sum()
            })
        })
    }

    #[test]
    fn a_sound_is_panned_and_plays_once_unless_it_loops() {
        let ([left, right], later) = energies(-1.0, false).into();
        assert!(left > 10.0 && right < 1e-3 && later == [0.0; 2], "{left}, {right}, {later:?}");
        let [_, [left, right]] = energies(1.0, true);
        assert!(right > 10.0 && left < 1e-3);
    }

    #[test]
    fn a_loop_ends_when_it_is_dropped() {
        let (mixer, mut output) = rodio::mixer::mixer(STEREO, NonZero::new(24_000).unwrap());
        let playing = play(&mixer, &Sound::tones(&[(440.0, 200)]), 0.0, true);
        assert!(output.by_ref().take(4800).any(|level| level > 0.1));
        drop(playing);
        assert!(output.skip(480).take(4800).all(|level| level == 0.0));
    }
}
