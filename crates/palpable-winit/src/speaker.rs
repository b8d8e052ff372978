//! Sound, through rodio.

use std::collections::HashMap;
use std::num::NonZero;

use palpable_runtime::{Sound, Speaker, Voice};
use rodio::buffer::SamplesBuffer;
use rodio::mixer::Mixer;
use rodio::source::ChannelVolume;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Player, Source};

/// The default output device, opened when the first sound plays.
#[derive(Default)]
pub(crate) struct Loudspeaker {
    device: std::cell::OnceCell<Option<MixerDeviceSink>>,
    players: HashMap<Voice, Player>,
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

/// Plays until the player is dropped, with the same power wherever it is panned.
fn play(mixer: &Mixer, sound: &Sound, pan: f32, looping: bool) -> Player {
    let rate = NonZero::new(sound.rate()).expect("a sound's rate is at least one");
    let (right, left) = ((pan + 1.0) * std::f32::consts::FRAC_PI_4).sin_cos();
    let source = ChannelVolume::new(
        SamplesBuffer::new(NonZero::<u16>::MIN, rate, sound.samples().to_vec()),
        vec![left, right],
    );
    let player = Player::connect_new(mixer);
    if looping && !sound.samples().is_empty() {
        player.append(source.repeat_infinite());
    } else {
        player.append(source);
    }
    player
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The energy in the left and right channels during the second tenth of a second, and the fourth.
    fn energies(pan: f32, looping: bool) -> [[f32; 2]; 2] {
        let (mixer, output) = rodio::mixer::mixer(NonZero::new(2).unwrap(), NonZero::new(24_000).unwrap());
        let _player = play(&mixer, &Sound::tones(&[(440.0, 200)]), pan, looping);
        let samples: Vec<f32> = output.take(4 * 4800).collect();
        [1, 3].map(|tenth| {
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
}
