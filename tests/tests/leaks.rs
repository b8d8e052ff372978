//! Leaks that only the process can count. They have a program to themselves, so that no other test moves the counts.

#![cfg(all(test, target_os = "linux"))]

use std::sync::mpsc;

use palpable::conformance::{Requirement, Subject};
use palpable::runtime::Offer;
use palpable::vello::VelloCpu;
use palpable::{Context, Event, Game, Launch, Object, Selection, Shape, View, css};

#[derive(Default)]
struct Dot(Selection<()>);

impl Game for Dot {
    type Key = ();
    type Message = ();

    fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
        self.0.apply(&event);
    }

    fn view(&self, view: &mut View<()>) {
        view.add(Object::new((), "Dot", Shape::circle(20.0)).at((30.0, 30.0)).fill(css::NAVY));
        view.select(&self.0);
    }
}

#[test]
fn a_file_a_thread_or_memory_left_by_each_mount_is_caught() {
    let leaks: [(&str, fn()); 3] = [
        ("open files", || std::mem::forget(tempfile::tempfile().unwrap())),
        ("megabytes of memory", || std::mem::forget(std::hint::black_box(vec![0_u8; 4 << 20]))),
        ("threads", || {
            let (sender, receiver) = mpsc::channel::<()>();
            std::mem::forget((sender, std::thread::spawn(move || receiver.recv())));
        }),
    ];
    for (resource, leak) in leaks {
        let leaky = Offer::new("leaky", move |mount| VelloCpu::mount(&mount).inspect(|_| leak()));
        let report = Subject::new(Launch::new("Dot").size(60.0, 60.0).offer(leaky), Dot::default).check();
        let failures: Vec<_> = report.failures().collect();
        assert!(failures.len() == 1 && failures[0].requirement == Requirement::Disposal, "{report}");
        assert!(failures[0].observed.starts_with(resource), "{report}");
    }
}
