//! The conformance kit passes what is sound, and catches each flaw by the right requirement.

use std::panic::{AssertUnwindSafe, catch_unwind};

use palpable::conformance::{Outcome, Report, Requirement, Rule, Subject};
use palpable::headless::Session;
use palpable::runtime::{Failure, Offer};
use palpable::vello::VelloCpu;
use palpable::{Launch, Size, Viewport};

use crate::support::broken::{Flaw, Shapes, Vice, flawed};

fn subject(flaw: Flaw, vice: Vice) -> Subject<Shapes> {
    Subject::new(Shapes::launch(flawed(flaw)), move || Shapes::new(vice)).presenter("flawed")
}

fn observed(report: &Report, requirement: Requirement) -> &str {
    let failure = report.failures().find(|verdict| verdict.requirement == requirement);
    &failure.unwrap_or_else(|| panic!("{requirement:?} did not fail:\n{report}")).observed
}

#[test]
fn a_sound_game_passes_every_requirement_on_a_sound_presenter() {
    for offer in [flawed(Flaw::None), flawed(Flaw::DiesOnResize).fixed_viewport()] {
        let report = Subject::new(Shapes::launch(offer), || Shapes::new(Vice::None)).check();
        report.assert_passed();
        assert_eq!(
            report.requirements.iter().filter(|verdict| verdict.outcome == Outcome::Passed).count(),
            24
        );
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn the_standard_presenters_pass_every_requirement() {
    let report =
        palpable::subject(Launch::new("Shapes").size(240.0, 160.0), || Shapes::new(Vice::None)).check();
    report.assert_passed();
    assert_eq!(report.requirements.iter().filter(|verdict| verdict.outcome == Outcome::Passed).count(), 36);
}

#[test]
fn each_flawed_presenter_is_caught_by_the_right_requirement() {
    use Requirement::{Agreement, Disposal, Failure, Keyboard, Press, Shown, Viewport};
    let cases = [
        (Flaw::HalfPixelOff, Agreement, "points disagree"),
        (Flaw::DrawnHalfPixelOff, Agreement, "edges are drawn over 0.25 px"),
        (Flaw::BoxesForShapes, Agreement, "Shrunk to 1 of"),
        (Flaw::WrongOrder, Agreement, "Shrunk to 2 of"),
        (Flaw::IgnoredClip, Agreement, "clip_by_rule"),
        (Flaw::IgnoredScaleFactor, Viewport, "of the picture is wrong"),
        (Flaw::DiesOnResize, Viewport, "flawed should be drawing"),
        (Flaw::StaleFrame, Shown, "of the picture is wrong"),
        (Flaw::NoMarks, Keyboard, "focus is not visibly drawn"),
        (Flaw::Leak, Disposal, "lives on"),
        (Flaw::FailedDispose, Disposal, "a texture is in use"),
        (Flaw::BlankAfterThreeMounts, Failure, "of the picture is wrong"),
        (Flaw::PicksNothing, Press, "picking by Presenter"),
    ];
    for (flaw, requirement, cause) in cases {
        let report = subject(flaw, Vice::None).random(0, 0).check();
        assert!(!report.passed && observed(&report, requirement).contains(cause), "{flaw:?}:\n{report}");
    }
}

#[test]
fn a_flaw_of_picking_or_disposal_fails_no_unrelated_requirement() {
    for (flaw, allowed) in
        [(Flaw::DrawnHalfPixelOff, Requirement::Agreement), (Flaw::Leak, Requirement::Disposal)]
    {
        let report = subject(flaw, Vice::None).check();
        let unrelated = [
            Requirement::Fit,
            Requirement::Offered,
            Requirement::Press,
            Requirement::Keyboard,
            Requirement::Mirror,
        ];
        assert!(report.failures().any(|verdict| verdict.requirement == allowed));
        assert!(report.failures().all(|verdict| !unrelated.contains(&verdict.requirement)), "{report}");
    }
}

#[test]
fn each_flawed_game_is_caught_by_the_right_requirement() {
    use Requirement::{Fit, Keyboard, Mirror, Press, Switching};
    let cases = [
        (Vice::NeverChanges, Fit, "changes nothing"),
        (Vice::LosesSelection, Switching, "the selection went from"),
        (Vice::SelectsOnEmptySpace, Press, "on empty space"),
        (Vice::SelectsOnHover, Press, "sliding off"),
        (Vice::TrapsFocus, Keyboard, "no arrow keys lead to ring"),
        (Vice::IgnoresEscape, Keyboard, "still selected"),
        (Vice::RestlessLabel, Mirror, "viewed again"),
    ];
    for (vice, requirement, cause) in cases {
        let report = subject(Flaw::None, vice).random(0, 0).check();
        assert!(observed(&report, requirement).contains(cause), "{vice:?}:\n{report}");
    }
}

#[test]
fn presenters_stay_on_offer_when_a_game_takes_their_key_but_not_when_two_share_a_name() {
    subject(Flaw::None, Vice::TakesF2).random(0, 0).check().assert_passed();
    let mut launch = Shapes::launch(flawed(Flaw::None));
    launch.presenters.push(flawed(Flaw::None));
    let report = Subject::new(launch, || Shapes::new(Vice::None)).random(0, 0).check();
    assert!(observed(&report, Requirement::Offered).contains("two presenters"), "{report}");
}

#[test]
fn given_states_must_differ_and_are_shown_in_their_own_viewports() {
    let own = Viewport { size: Size::new(333.0, 111.0), scale_factor: 2.5 };
    let report = subject(Flaw::None, Vice::None)
        .state_in("ring", "activate ring", own)
        .state("same", "focus disc")
        .check();
    assert!(observed(&report, Requirement::Fit).contains("\"same\""));
    assert!(report.requirements[6].observed.contains("333 x 111 at 2.5"), "{report}");
    let report = subject(Flaw::None, Vice::None).state("lost", "activate nobody").check();
    assert!(!report.passed && report.errors[0].contains("there is no object \"nobody\""), "{report}");
}

#[test]
fn a_disagreement_is_a_finding_and_is_mapped() {
    let report = subject(Flaw::IgnoredClip, Vice::None).random(0, 0).check();
    assert_eq!(
        report.findings.iter().map(|found| (found.rule, &*found.key)).collect::<Vec<_>>(),
        [(Rule::Disagreement, "wedge"), (Rule::Disagreement, "ring")],
        "the wedge, and what its unclipped corner lies over"
    );
    assert!(report.to_html().contains("<circle"));
}

/// The test that the kit prints for an ignored clip, which passes once the presenter is mended.
mod shrunk {
    fn presenters() -> Vec<palpable::runtime::Offer> {
        vec![super::flawed(super::Flaw::None)]
    }

    include!("../fixtures/shrunk.rs");
}

#[test]
fn a_disagreement_is_printed_as_a_test_that_compiles() {
    let report = subject(Flaw::IgnoredClip, Vice::None).random(0, 0).check();
    let printed = observed(&report, Requirement::Agreement).split_once("\n\n").unwrap().1;
    assert_eq!(printed, include_str!("../fixtures/shrunk.rs"), "\n{printed}");
}

#[test]
#[should_panic(expected = "flawed picks Some(0) where the reference finds None")]
fn the_printed_assertion_fails_while_the_flaw_is_there() {
    let scene = crate::support::scene_of([
        palpable::Object::new(0, "Disc", palpable::Shape::circle(50.0)).fill(crate::support::INK)
    ]);
    let camera = crate::support::pickers::camera(100.0, 100.0);
    palpable::conformance::assert_agrees(
        &[flawed(Flaw::BoxesForShapes)],
        "flawed",
        &scene,
        camera,
        (45.0, 45.0),
    );
}

#[test]
fn the_random_players_script_repeats_its_failure() {
    let report = subject(Flaw::None, Vice::PanicsOnSecondary).random(3, 2000).check();
    let (summary, script) = observed(&report, Requirement::RandomPlay).split_once("flawed:\n").unwrap();
    assert!(summary.contains("it panicked: no menu"), "{summary}");
    let replay = |script: &str| {
        let play = || {
            Session::replay(Shapes::launch(flawed(Flaw::None)), Shapes::new(Vice::PanicsOnSecondary), script)
                .map(drop)
        };
        catch_unwind(AssertUnwindSafe(play)).is_ok()
    };
    assert!(!replay(script));
    assert!(replay(script.trim_end().rsplit_once('\n').unwrap().0));
}

#[test]
fn a_presenter_that_cannot_mount_is_not_run_and_never_passed() {
    let absent = || Offer::new("absent", |_| Err::<VelloCpu, _>(Failure::new("no adapter")));
    let subject = || Subject::new(Shapes::launch(absent()), || Shapes::new(Vice::None)).random(0, 10);
    let report = subject().check();
    let verdicts: Vec<_> =
        report.requirements.iter().filter(|verdict| verdict.presenter == "absent").collect();
    assert!(report.passed && verdicts.len() == 12, "{report}");
    assert!(
        verdicts
            .iter()
            .all(|verdict| verdict.outcome == Outcome::NotRun && verdict.observed.contains("no adapter"))
    );
    assert_eq!(report.to_junit().matches("<skipped").count(), 12);
    assert!(!subject().presenter("absent").check().passed);
    assert!(!Subject::new(Launch::new("None"), || Shapes::new(Vice::None)).check().passed);
}
