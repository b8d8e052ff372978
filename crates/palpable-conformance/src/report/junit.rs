//! The report as `JUnit` XML: a suite for each presenter, one for whole games and one for the audit.

use maud::{Markup, html};

use super::{citation, legible};
use crate::{Finding, Outcome, Report, Rule, Verdict};

struct Case {
    name: &'static str,
    outcome: Outcome,
    text: String,
}

impl Case {
    fn of(verdict: &Verdict) -> Self {
        Self { name: verdict.requirement.id(), outcome: verdict.outcome, text: verdict.observed.clone() }
    }
}

impl Report {
    /// The report as `JUnit` XML. What was not run, does not apply or is waived is skipped.
    pub fn to_junit(&self) -> String {
        let failed_if = |failed| if failed { Outcome::Failed } else { Outcome::Passed };
        let rule = |rule: Rule| {
            let describe = |found: &Finding| {
                format!("{}: {}{}. {}", found.key, found.message, citation(found), found.remedy)
            };
            let lines: Vec<String> =
                self.findings.iter().filter(|found| found.rule == rule).map(describe).collect();
            Case { name: rule.id(), outcome: failed_if(!lines.is_empty()), text: lines.join("\n") }
        };
        let whole = Case {
            name: "complete",
            outcome: failed_if(!self.errors.is_empty()),
            text: self.errors.join("\n"),
        };
        let document = html! {
            testsuites name=(legible(&self.title)) {
                @for verdicts in self.by_presenter() {
                    (suite(&verdicts[0].presenter, verdicts.iter().map(Case::of).collect()))
                }
                @if !self.whole_games.is_empty() { (suite("whole games", self.whole_games.iter().map(Case::of).collect())) }
                (suite("audit", Rule::ALL.map(rule).into_iter().chain([whole]).collect()))
            }
        };
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", document.into_string())
    }
}

fn suite(name: &str, cases: Vec<Case>) -> Markup {
    let count = |outcome| cases.iter().filter(|case| case.outcome == outcome).count();
    html! {
        testsuite name=(legible(name)) tests=(cases.len()) failures=(count(Outcome::Failed)) errors="0" skipped=(cases.len() - count(Outcome::Passed) - count(Outcome::Failed)) {
            @for case in &cases {
                @let (text, first) = (legible(&case.text), legible(case.text.lines().next().unwrap_or_default()));
                testcase classname=(legible(name)) name=(case.name) {
                    @match case.outcome {
                        Outcome::Passed => system-out { (text) },
                        Outcome::Failed => failure message=(first) { (text) },
                        Outcome::NotRun | Outcome::NotApplicable | Outcome::Waived => skipped message=(first) {},
                    }
                }
            }
        }
    }
}
