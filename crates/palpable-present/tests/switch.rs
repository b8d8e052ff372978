//! The rules of switching, on the state machine.

#![cfg(test)]

use fastrand::Rng;
use palpable_present::{Attempt, Status, Switch, SwitchEffect, SwitchMessage};

#[test]
fn the_state_machine_keeps_its_rules_under_random_requests_and_failures() {
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let offers = [("safe", seed % 2 == 0), ("fast", false), ("rigid", true)];
        let mut switch =
            Switch::new(offers.map(|(name, fixed)| (name.into(), fixed)).into(), rng.usize(..3), 0);
        let mut live: Option<(Attempt, String)> = None;
        let mut attempts = vec![Attempt::default()];
        for _ in 0..100 {
            let message = random_message(&mut rng, &attempts);
            let before = switch.clone();
            let was_live = live.clone();
            let effects = switch.update(message.clone());
            for effect in &effects {
                match effect {
                    SwitchEffect::Unmount(attempt) => {
                        assert_eq!(live.take().map(|(live, _)| live), Some(*attempt), "disposed exactly once")
                    }
                    SwitchEffect::Mount(attempt, name) => {
                        assert_eq!(
                            live.replace((*attempt, name.clone())),
                            None,
                            "the old goes before the new comes"
                        );
                        assert!(
                            attempts.iter().all(|earlier| earlier < attempt)
                                && offers.iter().any(|(known, _)| known == name)
                        );
                        attempts.push(*attempt);
                    }
                    _ => {}
                }
            }
            let named = if let Status::Mounting(name) | Status::Showing(name) = switch.status() {
                Some(name)
            } else {
                None
            };
            assert_eq!(named, live.as_ref().map(|(_, name)| name), "the status is the truth");
            check_outcome(&message, was_live, &before, &switch, &effects);
        }
    }
}

fn check_outcome(
    message: &SwitchMessage,
    was_live: Option<(Attempt, String)>,
    before: &Switch,
    after: &Switch,
    effects: &[SwitchEffect],
) {
    let mounted = effects.iter().find_map(|effect| {
        if let SwitchEffect::Mount(_, name) = effect { Some(name.as_str()) } else { None }
    });
    match (message, was_live) {
        (SwitchMessage::Request(name), _) if name == "absent" => {
            assert_eq!((after, effects), (before, &[SwitchEffect::Refuse(name.clone())][..]))
        }
        (SwitchMessage::Failed(attempt, cause), Some((live, name))) if *attempt == live => {
            assert!(
                effects.iter().any(
                    |effect| matches!(effect, SwitchEffect::Tell { reasons, .. } if reasons.contains(cause))
                ),
                "the cause is told"
            );
            let has_given_up = matches!(after.status(), Status::Failed(reasons) if reasons.iter().any(|reason| reason.contains(cause)));
            assert_ne!(has_given_up, mounted == Some("safe"));
            assert!(!has_given_up || name == "safe", "the fallback always gets its turn");
            assert!(has_given_up || *before.status() != Status::Mounting("safe".into()));
        }
        (SwitchMessage::Failed(..), _) => {
            assert_eq!((after, effects.len()), (before, 0), "a stale failure is ignored")
        }
        (SwitchMessage::NewState, _) => {
            assert_eq!(mounted.is_some(), matches!(before.status(), Status::Failed(_)))
        }
        (SwitchMessage::Resized, Some((_, name))) if name != "safe" => {
            assert_eq!(mounted, (name == "rigid").then_some("rigid"))
        }
        _ => {}
    }
}

/// Most are about the latest attempt, and the rest about any.
fn random_message(rng: &mut Rng, attempts: &[Attempt]) -> SwitchMessage {
    let earliest = if rng.u32(..3) == 0 { 0 } else { attempts.len() - 1 };
    let attempt = attempts[rng.usize(earliest..attempts.len())];
    match rng.u32(..13) {
        0 | 1 => SwitchMessage::Request(rng.choice(["safe", "fast", "rigid", "absent"]).unwrap().into()),
        2..=4 => SwitchMessage::Failed(attempt, format!("cause {}", rng.u32(..))),
        5 | 6 => SwitchMessage::Mounted(attempt),
        7 => SwitchMessage::Presented(attempt),
        8 => SwitchMessage::Resume,
        9 => SwitchMessage::NewState,
        10 => SwitchMessage::Resized,
        11 => SwitchMessage::RequestNext,
        _ => SwitchMessage::Suspend,
    }
}
