//! Snapshots are written by one switch, and then hold the tree, the speech and the picture.
//!
//! The switch is in the environment, so the test that sets it runs this program again.

#![cfg(test)]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::Command;

use palpable::conformance::Harness;
use palpable::vello::VelloCpu;
use palpable::{Color, Context, Event, Game, Launch, Object, Shape, View, css};

struct Bell(&'static str, Color);

impl Game for Bell {
    type Key = ();
    type Message = ();

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        if let Event::Activate { .. } = event {
            context.announce(self.0);
        }
    }

    fn view(&self, view: &mut View<()>) {
        view.add(Object::new((), "Bell", Shape::rect(20.0, 20.0)).at((10.0, 10.0)).fill(self.1));
    }
}

/// What is wrong, if anything is.
fn compare(bell: Bell, path: &Path) -> Option<String> {
    let mut game = Harness::new(Launch::new("Bell").size(120.0, 80.0).offer(VelloCpu::offer()), bell);
    game.click(&());
    let outcome = catch_unwind(AssertUnwindSafe(|| game.assert_snapshot(path)));
    outcome.err().map(|payload| *payload.downcast::<String>().unwrap())
}

#[test]
fn a_missing_snapshot_fails_and_a_kept_one_shows_what_differs() {
    if let Some(path) = std::env::var_os("SNAPSHOT") {
        return assert_eq!(compare(Bell("Ding", css::NAVY), Path::new(&path)), None);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept/bell");
    assert!(compare(Bell("Ding", css::NAVY), &path).unwrap().contains("bell.txt cannot be read"));
    assert!(!path.with_extension("txt").exists());

    let mut again = Command::new(std::env::current_exe().unwrap());
    assert!(again.env("PALPABLE_UPDATE", "1").env("SNAPSHOT", &path).output().unwrap().status.success());
    let text = compare(Bell("Dong", css::NAVY), &path).unwrap();
    assert!(text.contains("-Ding\n+Dong") && !text.contains("pixels"), "{text}");
    let picture = compare(Bell("Ding", css::MAROON), &path).unwrap();
    assert!(picture.contains("pixels differ") && path.with_extension("diff.png").exists(), "{picture}");
    assert_eq!(compare(Bell("Ding", css::NAVY), &path), None);
    assert!(!path.with_extension("diff.png").exists());
}
