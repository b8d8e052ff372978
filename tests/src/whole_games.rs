//! The kit plays whole games, and catches each way in which one can shut a player out.

use std::sync::atomic::{AtomicU32, Ordering};

use palpable::conformance::{Budget, Effort, Harness, Outcome, Report, Requirement, Subject};
use palpable::turns::{Effects, Moves, Picture, Seat, Tabletop, Turn, TurnBased, Viewpoint};
use palpable::{Launch, Object, Rect, Shape, View, Words, css, turns};
use serde::{Deserialize, Serialize};

use crate::support::broken::{Shapes, Vice};
use crate::support::lamps::{Lamps, Lapse};

fn lamps(lapse: Lapse) -> Subject<Lamps> {
    Subject::new(Lamps::launch(), move || Lamps::new(lapse)).random(0, 0).budget(Budget::QUICK)
}

#[track_caller]
fn failure(report: &Report) -> &str {
    &report.failures().next().unwrap_or_else(|| panic!("nothing failed:\n{report}")).observed
}

#[test]
fn a_sound_game_passes_what_applies_to_it_and_no_more() {
    let report = lamps(Lapse::None).check();
    report.assert_passed();
    let outcomes: Vec<_> = report.whole_games.iter().map(|verdict| verdict.outcome).collect();
    let [passed, not_applicable] = [Outcome::Passed, Outcome::NotApplicable];
    assert_eq!(outcomes, [passed, passed, not_applicable, passed, not_applicable]);
    let page = report.to_html();
    assert!(page.contains("id=\"step-3\"") && page.contains("Nobody has run this"));
}

#[test]
fn a_title_screen_and_an_object_that_quits_are_no_faults() {
    for requirement in [Requirement::Finishable, Requirement::NothingUnsaid] {
        let report = lamps(Lapse::IsCeremonious).check_games(requirement);
        assert_eq!(report.whole_games[0].outcome, Outcome::Passed, "{report}");
    }
}

#[test]
fn settings_must_be_in_reach_in_a_game_with_no_actions() {
    let launch = Launch { menu_button: false, ..Launch::new("Shapes") };
    let report = Subject::new(launch, || Shapes::new(Vice::None)).check_games(Requirement::Finishable);
    assert!(failure(&report).contains("reaching \"Settings\": no Menu button"), "{report}");
}

#[test]
fn what_only_one_input_can_do_is_a_finding() {
    let cases = [
        (Lapse::RestartsOnlyByKey, &["one-input/key: key x", "fixed-shortcut/character: key x"][..]),
        (Lapse::AlsoRestartsByRawKey, &["fixed-shortcut/character: key x"]),
        (Lapse::RestartsOnlyBySwipe, &["one-input/swipe: swipe left"]),
        (Lapse::MovesOnlyByDrag, &["one-input/drag: 0", "one-input/drag: 2"]),
    ];
    for (lapse, expected) in cases {
        let findings = lamps(lapse).audit().findings;
        let found: Vec<String> =
            findings.iter().map(|found| format!("{}: {}", found.group, found.key)).collect();
        assert_eq!(found, expected, "{lapse:?}");
    }
}

#[test]
fn an_action_with_no_button_and_no_menu_is_out_of_reach() {
    let subject = Subject::new(Launch { menu_button: false, ..Lamps::launch() }, || Lamps::new(Lapse::None));
    let keys: Vec<String> = subject.audit().findings.into_iter().map(|found| found.key).collect();
    assert_eq!(keys, ["how-to-play", "count", "restart"]);
    assert!(failure(&subject.check_games(Requirement::Finishable)).contains("no Menu button"));
}

#[test]
fn each_lapse_fails_the_right_requirement() {
    use Requirement::{Finishable, NothingUnsaid, Resumable};
    let cases = [
        (Lapse::FallsOffAPhone, Finishable, "at 390 x 720"),
        (Lapse::LightsInSilence, NothingUnsaid, "its picture changed"),
        (Lapse::CountsInSilence, NothingUnsaid, "this text appeared"),
        (Lapse::WarnsUnseen, NothingUnsaid, "\"Too hot\": it was said urgently"),
        (Lapse::SavesLate, Resumable, "started again, it has \"Lamp"),
    ];
    for (lapse, requirement, cause) in cases {
        let report = lamps(lapse).check_games(requirement);
        assert!(failure(&report).contains(cause), "{lapse:?}:\n{report}");
    }
}

#[test]
fn a_silence_is_shrunk_to_a_script_that_repeats_it_and_can_be_waived() {
    let report = lamps(Lapse::WarnsUnseen).check_games(Requirement::NothingUnsaid);
    let script: Vec<&str> = failure(&report).lines().skip(2).collect();
    assert_eq!(script, ["activate \"2\"", "wait 1"]);
    let mut game = Harness::new(Lamps::launch(), Lamps::new(Lapse::WarnsUnseen));
    game.script(&script.join("\n"));
    assert!(game.transcript().contains("Too hot"));

    let waived = lamps(Lapse::WarnsUnseen).waive_group("unseen/urgent", "It is played by ear");
    waived.check_games(Requirement::NothingUnsaid).assert_passed();
}

#[test]
fn the_audit_looks_at_a_dialog_that_play_meets_and_at_a_given_save() {
    let report = lamps(Lapse::HasFaintHelp).audit();
    assert_eq!(report.groups.iter().map(|group| group.id).collect::<Vec<_>>(), ["low-contrast/text"]);

    let mut game = Harness::new(Lamps::launch(), Lamps::new(Lapse::None));
    game.click(&2);
    let page = lamps(Lapse::None).saved("the last lamp lit", game.saves()).audit().to_html();
    let tree = page.rsplit_once("the last lamp lit").unwrap().1.split_once("</pre>").unwrap().0;
    assert!(tree.contains("Lamp 2, on") && tree.contains("Lamp 0, off"), "{tree}");
}

#[test]
fn effort_is_a_table_that_a_limit_holds() {
    let with_limit = |keys| {
        let limit = Effort { keys, switch_presses: 20, words: 100 };
        lamps(Lapse::None).effort_limit(limit).check_games(Requirement::Effort)
    };
    let report = with_limit(20);
    report.assert_passed();
    let most = report.efforts.iter().map(|one| one.effort.keys).max().unwrap();
    assert!(
        report.efforts.iter().any(|one| one.kind == "Restart" && one.effort.switch_presses > 0),
        "{report}"
    );
    assert!(with_limit(most).passed);
    assert!(failure(&with_limit(most - 1)).contains(&format!("takes {most} keys")));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Slip {
    #[default]
    None,
    OffersWhatIsNotShown,
    NeverEnds,
    RollsItsOwnDice,
}

/// A race to six, by steps of one or two.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Race {
    slip: Slip,
    place: u32,
    luck: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Stride {
    Walk,
    Leap,
}

impl TurnBased for Race {
    type Key = u8;
    type Move = Stride;
    type Seen = Self;

    const SEATS: std::ops::RangeInclusive<usize> = 1..=1;

    fn turn(&self) -> Turn {
        if self.place >= 6 { turns::Outcome::won_by(Seat(0)).into() } else { Seat(0).into() }
    }

    fn moves(&self, _: Seat, offer: &mut Moves<Self>) {
        offer.object(0).play(Stride::Walk);
        if self.place >= 3 {
            offer.object(if self.slip == Slip::OffersWhatIsNotShown { 7 } else { 1 }).play(Stride::Leap);
        }
    }

    fn play(&mut self, _: Seat, stride: &Stride, _: &mut Effects<u8>) {
        static ROLLS: AtomicU32 = AtomicU32::new(0);
        if self.slip == Slip::RollsItsOwnDice {
            self.luck = ROLLS.fetch_add(1, Ordering::Relaxed);
        }
        if self.slip != Slip::NeverEnds {
            self.place += if *stride == Stride::Walk { 1 } else { 2 };
        }
    }

    fn name(&self, key: &u8) -> Words {
        if *key == 0 { "Walk".into() } else { "Leap".into() }
    }

    fn appraise(&self, _: Seat) -> Option<f64> {
        Some(0.5)
    }
}

struct Course;

impl Picture for Course {
    type Rules = Race;

    fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, 200.0, 100.0)
    }

    fn view(&self, _: &Viewpoint<Race>, view: &mut View<u8>) {
        for (key, label) in [(0, "Walk"), (1, "Leap")] {
            let place = (50.0 + 100.0 * f64::from(key), 50.0);
            view.add(Object::new(key, label, Shape::circle(30.0)).fill(css::BLACK).at(place));
        }
    }

    fn goal(&self) -> Words {
        "Get to six.".into()
    }
}

#[test]
fn each_slip_in_the_rules_fails_the_right_requirement() {
    let race = |slip| {
        let game = move || Tabletop::new(Race { slip, ..Race::default() }, Course).seconds_for_a_move(2);
        Subject::new(Launch::new("Race"), game).budget(Budget::QUICK).moves(["Walk"; 6])
    };
    race(Slip::None).check_games(Requirement::Finishable).assert_passed();
    race(Slip::None).check_games(Requirement::Resumable).assert_passed();
    let cases = [
        (Slip::OffersWhatIsNotShown, Requirement::Finishable, "making \"Leap\": the view shows no object 7"),
        (Slip::NeverEnds, Requirement::Finishable, "did not finish"),
        (Slip::RollsItsOwnDice, Requirement::Resumable, "another position"),
    ];
    for (slip, requirement, cause) in cases {
        let report = race(slip).check_games(requirement);
        assert!(failure(&report).contains(cause), "{slip:?}:\n{report}");
    }
}
