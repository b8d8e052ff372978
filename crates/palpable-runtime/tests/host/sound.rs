//! Which sounds play, and from where.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use palpable_interact::Settings;
use palpable_runtime::{Capacities, Host, Launch, Overlay, Platform, Sound, Speaker, Storage, Voice};
use palpable_scene::Object;
use palpable_shell::Manual;

use crate::support::logged::logged;
use crate::support::puppet::{Name, Play, Puppet, direct, launch, puppet};
use crate::support::square;

/// A platform whose speaker lists what is sounding, with its pan.
#[derive(Clone, Default)]
struct Studio {
    clock: Manual,
    sounding: Rc<RefCell<Vec<(Voice, Sound, f32)>>>,
}

impl Platform for Studio {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn waker(&self) -> std::task::Waker {
        self.clock.waker()
    }

    fn seed(&self) -> u64 {
        0
    }

    fn overlay(&self) -> Overlay {
        palpable_shell::panels()
    }

    fn storage(&self) -> Box<dyn Storage> {
        self.clock.storage()
    }

    fn speaker(&self) -> Option<Box<dyn Speaker>> {
        Some(Box::new(self.clone()))
    }
}

impl Speaker for Studio {
    fn start(&mut self, voice: Voice, sound: &Sound, pan: f32, _: bool) {
        self.sounding.borrow_mut().push((voice, sound.clone(), pan));
    }

    fn stop(&mut self, voice: Voice) {
        self.sounding.borrow_mut().retain(|(sounding, ..)| *sounding != voice);
    }
}

impl Studio {
    fn host(&self, sounds: usize, objects: Vec<Object<Name>>) -> Host<Puppet> {
        let launch = Launch { capacities: Capacities { sounds, ..Capacities::default() }, ..launch() };
        Host::new(launch, puppet(move |view| view.extend(objects.clone())), self.clone()).unwrap()
    }

    fn heard(&self) -> Vec<(usize, f32)> {
        self.sounding.borrow().iter().map(|(_, sound, pan)| (sound.samples().len(), *pan)).collect()
    }
}

fn seconds(count: usize) -> Sound {
    Sound::new(vec![0.0; count], 1)
}

#[test]
fn sounds_play_at_their_objects_and_the_oldest_one_off_gives_way() {
    let studio = Studio::default();
    let mut host = studio.host(3, vec![square("left", 40.0, 0.0, 20.0)]);
    let lines = logged(|| {
        direct(&mut host, |_, context| {
            context.play_looping(&seconds(1), Some("left"));
            for length in [2, 3, 4, 5] {
                _ = context.play(&seconds(length), None);
            }
        });
    });
    assert_eq!(studio.heard(), [(1, -0.5), (4, 0.0), (5, 0.0)]);
    std::assert_matches!(&lines[..], [line] if line.contains("capacities.sounds"));

    studio.clock.advance(Duration::from_secs(4));
    direct(&mut host, |_, context| {
        let voice = context.play_looping(&seconds(6), None);
        context.stop(voice);
    });
    assert_eq!(studio.heard(), [(1, -0.5), (5, 0.0)]);
    host.close();
    assert_eq!(studio.heard(), []);
}

#[test]
fn an_edge_sounds_its_cue_from_where_focus_is() {
    let studio = Studio::default();
    let grid = Object::zone("Grid", palpable_scene::Layout::Grid { columns: 1 })
        .child(square("a", 140.0, 0.0, 20.0));
    let mut host = studio.host(4, vec![grid]);
    host.press("Tab");
    assert_eq!(studio.heard(), []);
    host.press("Up");
    assert_eq!(studio.heard().iter().map(|(_, pan)| *pan).collect::<Vec<_>>(), [0.5]);
}

#[test]
fn a_sound_is_pitched_by_its_height_scaled_by_both_volumes_and_can_be_read() {
    let studio = Studio::default();
    let mut host = studio.host(8, vec![square("high", 0.0, -10.0, 20.0), square("low", 180.0, 190.0, 20.0)]);
    direct(&mut host, |_, context| {
        context.change_settings(Settings { volume: 0.5, captions: true, ..context.settings().clone() });
        let sound = Sound::new([0.8], 1000).volume(0.5);
        context.play(&sound.clone().named("Bell"), Some("high"));
        context.play(&sound, Some("low"));
        context.play(&sound.steady().named("Tune"), Some("low"));
    });
    let heard: Vec<_> =
        studio.sounding.borrow().iter().map(|(_, sound, _)| (sound.rate(), sound.samples()[0])).collect();
    assert_eq!(heard, [(1189, 0.2), (841, 0.2), (1000, 0.2)]);
    assert_eq!(host.take_sounds(), ["Bell, at the left", "Sound, at the right", "Tune, at the right"]);
    assert!(host.interaction().caption.as_ref().unwrap().contains("[Bell, at the left]"));
    assert_eq!(host.take_speech(), [""; 0]);
}

#[test]
fn a_loop_follows_the_players_volume() {
    let studio = Studio::default();
    let mut host = studio.host(8, Vec::new());
    direct(&mut host, |_, context| _ = context.play_looping(&Sound::new([0.8], 1000), None));
    direct(&mut host, |_, context| {
        context.change_settings(Settings { volume: 0.25, ..context.settings().clone() })
    });
    let levels: Vec<f32> = studio.sounding.borrow().iter().map(|(_, sound, _)| sound.samples()[0]).collect();
    assert_eq!(levels, [0.2]);
}

/// Each file is a tenth of a second at 440 Hz and half of full scale, as another program wrote it.
#[cfg(feature = "sound-files")]
#[test]
fn wav_and_ogg_files_give_the_same_tone_and_damaged_ones_give_an_error_or_less_of_it() {
    let files: [&[u8]; 4] = [
        include_bytes!("../sounds/mono-8-bit.wav"),
        include_bytes!("../sounds/stereo-24-bit.wav"),
        include_bytes!("../sounds/float.wav"),
        include_bytes!("../sounds/stereo.ogg"),
    ];
    for file in files {
        let sound = Sound::decode(file).unwrap();
        let rises = sound.samples().windows(2).filter(|pair| pair[0] < 0.25 && pair[1] >= 0.25).count();
        let peak = sound.samples().iter().copied().fold(0.0, f32::max);
        assert_eq!((sound.duration().as_millis(), rises), (100, 44));
        assert!((0.45..0.55).contains(&peak), "{peak}");
        for length in (0..file.len()).step_by(97) {
            assert!(!Sound::decode(&file[..length]).is_ok_and(|cut| cut.duration() >= sound.duration()));
        }
    }
    assert!(
        Sound::decode(b"ID3").unwrap_err().to_string().starts_with("not a readable WAV or Ogg Vorbis file")
    );
}
