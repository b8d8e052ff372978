//! A long run of random input, switches and failures. It has a program to itself, so that the counts are its own.
//!
//! `PALPABLE_SOAK=1000000` sets the number of inputs.

#![cfg(test)]
#![cfg(target_os = "linux")]

use fastrand::Rng;
use palpable::conformance::Driver;
use palpable::headless::Session;
use palpable::interact::ReaderProfile;
use palpable::runtime::Offer;
use palpable::svg::Import;
use palpable::vello::VelloCpu;
use palpable::{Launch, Table};

const BOARD: &str = r#"<svg viewBox="0 0 90 60"><path name="Fen" d="M0 0C20 30 30 -9 45 0V30H0Z" fill="teal"/>
    <circle name="Tor" cx="65" cy="15" r="12" stroke="red"/><rect name="Sea" y="35" width="90" height="20" opacity=".5"/></svg>"#;
const KEYS: &str = "Tab Shift+Tab Left Right Up Down Enter Enter Space Escape Escape Home End G W B . [ + - 0 Shift+Left Backspace";

fn input(random: &mut Rng) -> String {
    let point = format!("{} {}", random.u8(..100), random.u8(..70));
    match random.u16(..1000) {
        0..300 => format!(
            "{} {point} {}",
            ["click", "down", "move", "up"][random.usize(..4)],
            ["left", "left", "right", "middle", "touch1", "touch2"][random.usize(..6)]
        ),
        300..350 => format!("zoom {point} {}", 0.6 + random.f64()),
        350..400 => format!(
            "{} {}",
            ["focus", "activate"][random.usize(..2)],
            ["Fen", "Tor", "Sea"][random.usize(..3)]
        ),
        400..450 => ["tick 0.3", "interrupt", "leave"][random.usize(..3)].into(),
        450..455 => {
            format!("resize {} {} {}", random.u8(..120), random.u8(..80), [1.0, 1.5, 2.0][random.usize(..3)])
        }
        455..457 => ["key F1", "key /"][random.usize(..2)].into(),
        _ => format!("key {}", random.choice(KEYS.split(' ').collect::<Vec<_>>()).unwrap()),
    }
}

#[test]
fn no_state_is_lost_and_nothing_grows() {
    let count: usize = std::env::var("PALPABLE_SOAK").map_or(20_000, |count| count.parse().unwrap());
    let launch = Launch::new("Soak")
        .size(90.0, 60.0)
        .offer(VelloCpu::offer())
        .offer(Offer::new("other", |mount| VelloCpu::mount(&mount)));
    let mut session =
        Session::new(launch, Table::new(Import::default().read(BOARD.as_bytes()).unwrap())).unwrap();
    session.host().set_mirror(Some(ReaderProfile::default()));
    let mut random = Rng::with_seed(1);
    let mut counts = Vec::new();
    let mut upsets = 0;
    for step in 1..=count {
        let line = input(&mut random);
        let answer = session.answer(&line);
        assert_eq!(answer.error, None, "step {step}: {line}");
        session.mirror_updates();
        if random.u8(..50) == 0 {
            let camera = session.peek().camera();
            let upset = ["presenter other", "key F2", "fail frame", "fail panic", "fail late", "fail mount"]
                [random.usize(..6)];
            let after = session.answer(upset);
            assert_eq!(
                (after.focus, after.selected, session.peek().camera()),
                (answer.focus, answer.selected, camera),
                "step {step}: {upset}"
            );
            upsets += 1;
        }
        if step % (count / 4) == 0 {
            counts.push(session.resources());
        }
    }
    println!("{count} inputs, {upsets} switches and failures; at each quarter: {counts:?}");
    // The memory of shaped text takes some thousands of inputs to fill.
    for ((name, early), (_, late)) in counts[2].iter().zip(&counts[3]) {
        assert!(
            *late <= early + if name.contains("memory") { 2 } else { 0 },
            "{name} rose from {early} to {late}"
        );
    }
}
