//! The conformance kit passes what is sound, and catches each flaw by the right requirement.

use std::ops::DerefMut;
use std::panic::{AssertUnwindSafe, catch_unwind};

use palpable::conformance::{Driver, Outcome, Report, Requirement, Rule, Subject};
use palpable::headless::Session;
use palpable::runtime::{Failure, Offer, Target};
use palpable::vello::VelloCpu;
use palpable::{Context, Event, Game, Host, Launch, Layout, Object, Shape, Size, View, Viewport};

use crate::support::broken::{Flaw, Shapes, Vice, flawed};
use crate::support::puppet::{launch as puppets_launch, puppet};
use crate::support::{INK, square};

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
        (Flaw::HidesBehindAnApproximation, Shown, "of the picture is wrong"),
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
        (Vice::NeverSelects, Switching, "nothing was measured: nothing is selected"),
        (Vice::TrapsFocusAfterADialog, Keyboard, "in state \"Begin activated\": no arrow keys lead to ring"),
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
fn a_presenter_that_cannot_mount_fails_the_check_unless_it_is_allowed_by_name() {
    let absent = || Offer::new("absent", |_| Err::<VelloCpu, _>(Failure::new("no adapter")));
    let subject = || Subject::new(Shapes::launch(absent()), || Shapes::new(Vice::None)).random(0, 10);
    assert!(subject().check().errors[0].starts_with("absent cannot mount"));
    assert!(!subject().allow_missing(["another"]).check().passed);
    let report = subject().allow_missing(["absent"]).check();
    let verdicts: Vec<_> =
        report.requirements.iter().filter(|verdict| verdict.presenter == "absent").collect();
    assert!(report.passed && verdicts.len() == 12, "{report}");
    assert!(
        verdicts
            .iter()
            .all(|verdict| verdict.outcome == Outcome::NotRun && verdict.observed.contains("no adapter"))
    );
    assert_eq!(report.to_junit().matches("<skipped message=\"absent").count(), 12);
    assert!(!subject().presenter("absent").allow_missing(["absent"]).check().passed);
    assert!(!Subject::new(Launch::new("None"), || Shapes::new(Vice::None)).check().passed);
}

#[test]
fn a_tab_trap_is_found_however_many_stops_come_before_it() {
    struct Form;

    impl Game for Form {
        type Key = u32;
        type Message = ();

        fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
            if let Event::Focus(650) = event {
                context.focus(649);
            }
        }

        fn view(&self, view: &mut View<u32>) {
            let place = |at: u32| (f64::from(at % 26) * 30.0, f64::from(at / 26) * 30.0);
            let field =
                |at| Object::new(at, format!("Box {at}"), Shape::rect(26.0, 26.0)).fill(INK).at(place(at));
            view.add(Object::zone("Form", Layout::Form).children((0..651).map(field)));
        }
    }

    let launch =
        Launch { scale_factor: 0.25, ..Launch::new("Form").size(800.0, 800.0).offer(VelloCpu::offer()) };
    let report = Subject::new(launch, || Form).state("focused", "key Tab").random(0, 0).check();
    assert!(observed(&report, Requirement::Keyboard).contains("focus is trapped at 649"), "{report}");
}

#[test]
fn agreement_does_not_pass_with_no_edge_measured() {
    let endless = || puppet(|view| view.add(square("plain", -1e6, -1e6, 2e6)));
    let report = Subject::new(puppets_launch().offer(VelloCpu::offer()), endless).random(0, 0).check();
    assert!(observed(&report, Requirement::Agreement).starts_with("nothing was measured"), "{report}");
}

#[test]
fn disposal_does_not_pass_on_a_platform_that_counts_nothing() {
    struct Uncounted(Session<Shapes>);

    impl Driver<Shapes> for Uncounted {
        async fn start(launch: Launch, game: Shapes) -> Result<Self, String> {
            <Session<Shapes> as Driver<Shapes>>::start(launch, game).await.map(Self)
        }

        fn host(&mut self) -> impl DerefMut<Target = Host<Shapes>> {
            self.0.host()
        }

        async fn play(&mut self, line: &str) -> Result<(), String> {
            self.0.perform(line)
        }

        fn target(&self) -> Target {
            Target::Offscreen
        }

        fn script(&mut self) -> String {
            self.0.script().into()
        }

        fn resources(&self) -> Vec<(&'static str, usize)> {
            Vec::new()
        }
    }

    let subject = subject(Flaw::None, Vice::None).random(0, 0);
    let report = pollster::block_on(subject.check_with::<Uncounted>());
    assert!(observed(&report, Requirement::Disposal).starts_with("nothing was measured"), "{report}");
    let waived = subject.waive_requirement(Requirement::Disposal, "It has no counters");
    let report = pollster::block_on(waived.check_with::<Uncounted>());
    assert!(report.passed && report.requirements[4].outcome == Outcome::Waived, "{report}");
}

#[test]
fn focus_is_seen_on_a_board_that_is_drawn_coarsely() {
    let wide = || {
        puppet(|view| {
            view.extend([square("west", 100.0, 100.0, 3000.0), square("east", 4000.0, 100.0, 3000.0)])
        })
    };
    let launch =
        Launch { scale_factor: 0.05, ..Launch::new("Wide").size(8000.0, 4000.0).offer(VelloCpu::offer()) };
    let report = Subject::new(launch, wide).random(0, 0).check();
    assert!(report.failures().all(|verdict| verdict.requirement != Requirement::Keyboard), "{report}");
}
