//! Saved games: versions, damage, other programs, and a storage that fails.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::Waker;
use std::time::Duration;

use palpable_runtime::{
    Context, Event, Game, Host, Overlay, Platform, Slot, Storage, StorageError, StorageErrorKind, View,
};

use crate::support::puppet::{Play, launch};
use crate::support::square;

/// Version 1 counted in dozens.
const COUNT: Slot<u32> = Slot::new("count")
    .migrations(&[|dozens| Ok((12 * dozens.as_u64().ok_or("it is no number")?).into())])
    .check(|count| if *count < 1000 { Ok(()) } else { Err("it is too many".into()) });

/// A storage that several games share, and that can be filled.
#[derive(Clone, Default)]
struct Disk {
    files: Rc<RefCell<BTreeMap<String, String>>>,
    is_full: Rc<Cell<bool>>,
}

struct Counter {
    count: u32,
    follows: bool,
    reads_first: bool,
}

impl Game for Counter {
    type Key = &'static str;
    type Message = ();

    fn ready(&mut self, context: &mut Context<Self>) {
        if self.reads_first {
            self.count = COUNT.load(context).unwrap_or_default();
        }
    }

    fn save_changed(&mut self, _: &str, context: &mut Context<Self>) {
        if self.follows {
            self.ready(context);
        }
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        if let Event::Activate { .. } = event {
            self.count += 1;
            context.announce(self.count.to_string());
            COUNT.save(&self.count, context);
        }
    }

    fn view(&self, view: &mut View<&'static str>) {
        view.add(square("add", 0.0, 100.0, 9.0));
    }
}

impl Storage for Disk {
    fn save(&mut self, name: &str, text: &str) -> Result<(), StorageError> {
        if self.is_full.get() {
            return Err(StorageError::new(name, StorageErrorKind::Full, "ENOSPC"));
        }
        self.files.borrow_mut().save(name, text)
    }

    fn load(&self, name: &str) -> Result<Option<String>, StorageError> {
        self.files.borrow().load(name)
    }

    fn snapshot(&self) -> Result<BTreeMap<String, String>, StorageError> {
        self.files.borrow().snapshot()
    }
}

impl Platform for Disk {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn waker(&self) -> Waker {
        Waker::noop().clone()
    }

    fn overlay(&self) -> Overlay {
        palpable_shell::panels()
    }

    fn storage(&self) -> Box<dyn Storage> {
        Box::new(self.clone())
    }
}

impl Disk {
    fn holding(text: &str) -> Self {
        let mut disk = Self::default();
        disk.save("count", text).unwrap();
        disk
    }

    fn start(&self, follows: bool, reads_first: bool) -> Host<Counter> {
        let mut host = Host::new(launch(), Counter { count: 0, follows, reads_first }, self.clone()).unwrap();
        host.press("Tab");
        host
    }

    fn text(&self, name: &str) -> String {
        self.load(name).unwrap().unwrap_or_default()
    }
}

fn saved(count: u32) -> String {
    format!(r#"{{"value":{count},"version":2}}"#)
}

fn add(host: &mut Host<Counter>) -> String {
    host.take_speech();
    host.press("Enter");
    host.take_speech().join(" | ")
}

/// Whether a notice is both drawn over the game and in the screen reader's tree.
fn shows_notice(host: &mut Host<Counter>, words: &str) -> bool {
    let is_drawn = host.with_frame(|frame| frame.marks.iter().any(|mark| mark.region.bounds().y0 < 20.0));
    let tree = host.mirror_snapshot();
    is_drawn && tree.nodes.iter().any(|(_, node)| node.label().is_some_and(|label| label.contains(words)))
}

#[test]
fn an_older_save_is_migrated() {
    let disk = Disk::holding(r#"{"version":1,"value":2}"#);
    assert_eq!(add(&mut disk.start(true, true)), "25");
    assert_eq!(disk.snapshot().unwrap(), [("count".into(), saved(25))].into());
}

#[test]
fn every_save_that_cannot_be_used_is_kept_under_its_own_name_and_the_player_is_told_why() {
    let mut disk = Disk::default();
    let bad = [
        ("{", "it is damaged"),
        (r#"{"version":0,"value":1}"#, "it is damaged"),
        (r#"{"version":3,"value":1}"#, "it is from a newer version of the game"),
        (r#"{"version":1,"value":"two"}"#, "it is no number"),
        (r#"{"version":2,"value":1000}"#, "it is too many"),
    ];
    for (at, (text, why)) in bad.into_iter().enumerate() {
        disk.save("count", text).unwrap();
        // Opening it again makes no second copy.
        disk.start(true, true);
        let mut host = disk.start(true, true);
        let words =
            format!("The saved game could not be opened: {why}. It is kept as count-kept-{}.", at + 1);
        assert_eq!(host.take_speech()[0], words);
        assert!(shows_notice(&mut host, &words));
        assert_eq!(add(&mut host), "1");
        assert!(!shows_notice(&mut host, &words));
    }
    for (at, (text, _)) in bad.into_iter().enumerate() {
        assert_eq!(disk.text(&format!("count-kept-{}", at + 1)), text);
    }
}

#[test]
fn a_bad_save_that_cannot_be_copied_is_not_written_over() {
    let disk = Disk::holding("{");
    disk.is_full.set(true);
    let mut host = disk.start(true, true);
    assert!(host.take_speech()[0].ends_with("It will not be lost."));
    add(&mut host);
    disk.is_full.set(false);
    assert_eq!(disk.text("count"), "{");
    add(&mut host);
    assert_eq!([disk.text("count"), disk.text("count-kept-1")], [saved(2), "{".into()]);
}

#[test]
fn a_save_that_was_never_read_is_kept() {
    let disk = Disk::holding(&saved(7));
    let mut host = disk.start(true, false);
    assert_eq!([add(&mut host), add(&mut host)], ["1 | An earlier save is kept as count-kept-1.", "2"]);
    assert_eq!([disk.text("count"), disk.text("count-kept-1")], [saved(2), saved(7)]);
}

#[test]
fn the_player_is_told_for_as_long_as_the_game_is_not_being_saved() {
    let disk = Disk::default();
    let mut host = disk.start(true, true);
    disk.is_full.set(true);
    assert_eq!(add(&mut host), "1 | The game is not being saved: there is no room left.");
    assert_eq!(add(&mut host), "2 | Not saved");
    assert!(shows_notice(&mut host, "not being saved"));
    disk.is_full.set(false);
    assert_eq!(add(&mut host), "3 | The game is being saved again.");
    assert!(!shows_notice(&mut host, "not being saved"));
}

#[test]
fn a_stale_game_follows_and_the_key_that_was_meant_for_the_old_one_does_nothing() {
    let disk = Disk::default();
    let [mut first, mut second] = [disk.start(true, true), disk.start(true, true)];
    first.press("Enter Enter Enter");
    assert_eq!(add(&mut second), "The game was played in another window, and is now as it was left there.");
    assert_eq!(add(&mut second), "4");
    assert_eq!(disk.snapshot().unwrap(), [("count".into(), saved(4))].into());
}

#[test]
fn a_stale_game_that_does_not_follow_is_kept_beside_the_other() {
    let disk = Disk::default();
    let [mut first, mut second] = [disk.start(false, true), disk.start(false, true)];
    first.press("Enter Enter Enter");
    assert!(add(&mut second).ends_with("This one is kept as count-kept-1."));
    assert_eq!([add(&mut second), add(&mut first)], ["2", "4"]);
    assert!(shows_notice(&mut second, "count-kept-1"));
    assert_eq!([disk.text("count"), disk.text("count-kept-1")], [saved(4), saved(2)]);
}

#[test]
fn a_newer_game_in_another_window_is_copied_only_when_this_one_saves() {
    let mut disk = Disk::holding(&saved(1));
    let mut host = disk.start(true, true);
    let newer = |count| format!(r#"{{"version":3,"value":{count}}}"#);
    for count in 0..4 {
        disk.save("count", &newer(count)).unwrap();
        host.follow_storage();
    }
    assert_eq!(disk.snapshot().unwrap().len(), 1);
    add(&mut host);
    assert_eq!(disk.text("count-kept-1"), newer(3));
}
