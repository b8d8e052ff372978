//! What a check found, as data, text and JSON.

mod html;
mod junit;

use std::fmt;

use palpable_files::printable;
use palpable_runtime::Game;
use serde::Serialize;

use crate::evidence::{Evidence, Exhibit};
use crate::{Finding, Requirement, Rule, Subject};

/// The most findings of one rule that the text lists.
const MOST_LISTED: usize = 20;

/// The outcome of every requirement on every presenter, and of the audit. Its `Display` is a summary for people.
#[derive(Clone, Debug, Serialize)]
#[must_use]
#[non_exhaustive]
pub struct Report {
    /// The game's title.
    pub title: String,
    /// Whether there is no finding, failed requirement or error.
    pub passed: bool,
    /// What the audit found, by rule.
    pub findings: Vec<Finding>,
    /// What it found that is excused.
    pub waived: Vec<Waived>,
    /// Each requirement on each presenter.
    pub requirements: Vec<Verdict>,
    /// What kept the check from being whole, such as there being no presenter that can mount.
    pub errors: Vec<String>,
    /// Waivers that excused nothing.
    pub notes: Vec<String>,
    #[serde(skip)]
    evidence: Evidence,
}

/// How one presenter did on one requirement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The presenter's name.
    pub presenter: String,
    /// The requirement.
    pub requirement: Requirement,
    /// Whether it held.
    pub outcome: Outcome,
    /// What was observed.
    pub observed: String,
}

/// Whether a requirement held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// It did.
    Passed,
    /// It did not.
    Failed,
    /// The presenter cannot mount here.
    NotRun,
}

/// A finding that is excused.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Waived {
    /// The finding.
    #[serde(flatten)]
    pub finding: Finding,
    /// Why it is excused.
    pub reason: String,
}

impl Report {
    pub(crate) fn new<G: Game>(
        subject: &Subject<G>,
        requirements: Vec<Verdict>,
        mut evidence: Evidence,
        unaudited: Option<String>,
    ) -> Self {
        let mut findings = std::mem::take(&mut evidence.findings);
        let mut waived = Vec::new();
        let mut notes = Vec::new();
        findings.sort_by_key(|finding| finding.rule);
        for waiver in &subject.waivers {
            let count = waived.len();
            let has_reason = !waiver.reason.trim().is_empty();
            let excused = findings.extract_if(.., |finding| {
                has_reason && finding.rule == waiver.rule && finding.key == waiver.key
            });
            waived.extend(excused.map(|finding| Waived { finding, reason: waiver.reason.clone() }));
            let why =
                if has_reason { "matches no finding" } else { "gives no reason, so it excuses nothing" };
            if waived.len() == count {
                notes.push(format!("the waiver of {} for {:?} {why}", waiver.rule, waiver.key));
            }
        }
        let is_run = |name: Option<&String>| {
            requirements.iter().any(|verdict| {
                verdict.outcome != Outcome::NotRun && name.is_none_or(|name| *name == verdict.presenter)
            })
        };
        let mut errors = Vec::from_iter(unaudited.map(|problem| format!("the audit stopped: {problem}")));
        errors.extend(
            subject
                .only
                .iter()
                .filter(|name| !is_run(Some(name)))
                .map(|name| format!("{name} was asked for, and cannot mount")),
        );
        if subject.only.is_empty() && !is_run(None) {
            errors.push("the launch offers no presenter that can mount".into());
        }
        let passed = findings.is_empty()
            && errors.is_empty()
            && requirements.iter().all(|verdict| verdict.outcome != Outcome::Failed);
        Self {
            title: subject.launch.title.clone(),
            passed,
            findings,
            waived,
            requirements,
            errors,
            notes,
            evidence,
        }
    }

    /// Prints the report, and panics unless it passed. A presenter that cannot mount is listed as not run.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed, "{self}");
        println!("{self}");
    }

    /// The requirements that failed.
    pub fn failures(&self) -> impl Iterator<Item = &Verdict> {
        self.requirements.iter().filter(|verdict| verdict.outcome == Outcome::Failed)
    }

    /// The report as one line of JSON.
    pub fn to_json(&self) -> String {
        palpable_files::printable_json(self)
    }

    fn by_presenter(&self) -> impl Iterator<Item = &[Verdict]> {
        self.requirements.chunk_by(|a, b| a.presenter == b.presenter)
    }

    fn by_rule(&self, rule: Rule) -> Vec<&Finding> {
        self.findings.iter().filter(|finding| finding.rule == rule).collect()
    }

    fn summary(&self) -> String {
        let count = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        let outcomes =
            |outcome| self.requirements.iter().filter(|verdict| verdict.outcome == outcome).count();
        format!(
            "{}: {}, {} waived; {} passed, {} failed, {} not run",
            if self.passed { "Passed" } else { "Failed" },
            count(self.findings.len(), "finding"),
            self.waived.len(),
            count(outcomes(Outcome::Passed), "requirement"),
            outcomes(Outcome::Failed),
            outcomes(Outcome::NotRun)
        )
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["passed", "FAILED", "not run"][*self as usize])
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", printable(&self.title))?;
        for verdicts in self.by_presenter() {
            let name = printable(&verdicts[0].presenter);
            if verdicts[0].outcome == Outcome::NotRun {
                writeln!(f, "\n{name}: not run: {}", printable(&verdicts[0].observed))?;
                continue;
            }
            writeln!(f, "\n{name}")?;
            for Verdict { requirement, outcome, observed, .. } in verdicts {
                write!(f, "  {outcome}  {:<12} ", requirement.id())?;
                observed.lines().try_for_each(|line| writeln!(f, "{}", printable(line)))?;
            }
        }
        for findings in
            Rule::ALL.map(|rule| self.by_rule(rule)).iter().filter(|findings| !findings.is_empty())
        {
            writeln!(f, "\n{}: {}\n  {}", findings[0].rule, findings.len(), findings[0].remedy)?;
            for Finding { key, label, message, criterion, .. } in findings.iter().take(MOST_LISTED) {
                let name = if key == label { key.clone() } else { format!("{label} [{key}]") };
                writeln!(f, "  - {}", printable(&format!("{name}: {message} (WCAG {criterion})")))?;
            }
            if findings.len() > MOST_LISTED {
                writeln!(
                    f,
                    "  - and {} more, which the JSON and HTML reports list",
                    findings.len() - MOST_LISTED
                )?;
            }
        }
        writeln!(f)?;
        for Waived { finding, reason } in &self.waived {
            writeln!(f, "{}", printable(&format!("waived: {} for {}: {reason}", finding.rule, finding.key)))?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {}", printable(note)))?;
        self.errors.iter().try_for_each(|error| writeln!(f, "error: {}", printable(error)))?;
        f.write_str(&self.summary())
    }
}

/// Text with what XML and HTML cannot hold escaped, and its line breaks kept.
fn legible(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n").replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
