//! Which sounds play, and from where.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use palpable_runtime::{Capacities, Host, Launch, Overlay, Platform, Sound, Speaker, Storage, Voice};
use palpable_scene::Object;
use palpable_shell::Manual;

use crate::support::logged::logged;
use crate::support::puppet::{Name, Play, Puppet, direct, launch, puppet};
use crate::support::square;

/// A platform whose speaker lists what is sounding: each sound's length in samples, and its pan.
#[derive(Clone, Default)]
struct Studio {
    clock: Manual,
    sounding: Rc<RefCell<Vec<(Voice, usize, f32)>>>,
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
        self.sounding.borrow_mut().push((voice, sound.samples().len(), pan));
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
        self.sounding.borrow().iter().map(|&(_, length, pan)| (length, pan)).collect()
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
    assert!(matches!(&lines[..], [line] if line.contains("capacities.sounds")));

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
