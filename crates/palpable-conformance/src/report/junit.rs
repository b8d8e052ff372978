//! The report as `JUnit` XML: a suite for each presenter, and one for the audit.

use maud::{Markup, html};

use super::legible;
use crate::{Outcome, Report, Rule};

struct Case {
    name: &'static str,
    outcome: Outcome,
    text: String,
}

impl Report {
    /// The report as `JUnit` XML. A presenter that was not run has its cases skipped.
    pub fn to_junit(&self) -> String {
        let failed_if = |failed| if failed { Outcome::Failed } else { Outcome::Passed };
        let rule = |rule: Rule| {
            let lines: Vec<String> = self
                .by_rule(rule)
                .iter()
                .map(|found| {
                    format!("{}: {} (WCAG {}). {}", found.key, found.message, found.criterion, found.remedy)
                })
                .collect();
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
                    @let cases = verdicts.iter().map(|verdict| Case { name: verdict.requirement.id(), outcome: verdict.outcome, text: verdict.observed.clone() });
                    (suite(&verdicts[0].presenter, cases.collect()))
                }
                (suite("audit", Rule::ALL.map(rule).into_iter().chain([whole]).collect()))
            }
        };
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", document.into_string())
    }
}

fn suite(name: &str, cases: Vec<Case>) -> Markup {
    let count = |outcome| cases.iter().filter(|case| case.outcome == outcome).count();
    html! {
        testsuite name=(legible(name)) tests=(cases.len()) failures=(count(Outcome::Failed)) errors="0" skipped=(count(Outcome::NotRun)) {
            @for case in &cases {
                @let (text, first) = (legible(&case.text), legible(case.text.lines().next().unwrap_or_default()));
                testcase classname=(legible(name)) name=(case.name) {
                    @match case.outcome {
                        Outcome::Passed => system-out { (text) },
                        Outcome::Failed => failure message=(first) { (text) },
                        Outcome::NotRun => skipped message=(first) {},
                    }
                }
            }
        }
    }
}
