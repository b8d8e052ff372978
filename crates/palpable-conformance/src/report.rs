//! What a check found, as data, text and JSON.

mod html;
mod junit;
mod stepping;
mod text;

use palpable_files::printable;
use palpable_runtime::Game;
use serde::Serialize;

use crate::cause::RANKED;
use crate::evidence::Evidence;
use crate::{Finding, MoveEffort, Requirement, Subject};

/// The outcome of every requirement, and of the audit. Its `Display` is a summary for people.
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
    /// Those findings by their cause, the gravest first.
    pub groups: Vec<Group>,
    /// What it found that is excused.
    pub waived: Vec<Waived>,
    /// Each requirement on each presenter.
    pub requirements: Vec<Verdict>,
    /// Each requirement of whole games.
    pub whole_games: Vec<Verdict>,
    /// What each kind of move costs.
    pub efforts: Vec<MoveEffort>,
    /// What kept the check from being whole, such as a presenter that cannot mount.
    pub errors: Vec<String>,
    /// What does not fail it, such as a waiver that excused nothing.
    pub notes: Vec<String>,
    #[serde(skip)]
    evidence: Evidence,
}

/// The findings that have one cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// What each finding's `group` and a waiver call it.
    pub id: &'static str,
    /// The cause, in words.
    pub cause: &'static str,
    /// How many findings it has.
    pub count: usize,
}

/// How one presenter, or the game, did on one requirement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The presenter's name. It is empty for a requirement of whole games.
    #[serde(skip_serializing_if = "String::is_empty")]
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
    /// It did not, or nothing could be measured.
    Failed,
    /// The presenter cannot mount here.
    NotRun,
    /// It has no bearing on this game, as leaks have none on a game with no secrets.
    NotApplicable,
    /// It did not hold, and that is excused.
    Waived,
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
        whole_games: Vec<Verdict>,
        mut evidence: Evidence,
        errors: Vec<String>,
    ) -> Self {
        let mut report = Self {
            title: subject.launch.title.clone(),
            passed: false,
            findings: std::mem::take(&mut evidence.findings),
            groups: Vec::new(),
            waived: Vec::new(),
            requirements,
            whole_games,
            efforts: std::mem::take(&mut evidence.efforts),
            errors,
            notes: Vec::new(),
            evidence,
        };
        report.findings.sort_by_key(|finding| finding.rule);
        report.excuse(subject);
        for cause in RANKED {
            let count = report.findings.iter().filter(|finding| finding.group == cause.id).count();
            if count > 0 {
                report.groups.push(Group { id: cause.id, cause: cause.summary, count });
            }
        }
        report.passed =
            report.findings.is_empty() && report.errors.is_empty() && report.failures().next().is_none();
        report
    }

    fn excuse<G: Game>(&mut self, subject: &Subject<G>) {
        for waiver in &subject.waivers {
            let count = self.waived.len();
            let excused = self.findings.extract_if(.., |finding| waiver.excuses(finding));
            self.waived.extend(excused.map(|finding| Waived { finding, reason: waiver.reason.clone() }));
            let why = if waiver.has_reason() {
                "matches no finding"
            } else {
                "gives no reason, so it excuses nothing"
            };
            if self.waived.len() == count {
                self.notes.push(format!("the waiver of {} {why}", waiver.scope));
            }
        }
        for (requirement, reason) in &subject.waived_requirements {
            let mut is_used = false;
            for verdict in self.requirements.iter_mut().chain(&mut self.whole_games) {
                if verdict.requirement == *requirement
                    && verdict.outcome == Outcome::Failed
                    && !reason.trim().is_empty()
                {
                    verdict.outcome = Outcome::Waived;
                    verdict.observed = format!("{reason}; {}", verdict.observed);
                    is_used = true;
                }
            }
            if !is_used {
                self.notes.push(format!("the waiver of {} excuses nothing", requirement.id()));
            }
        }
    }

    /// Prints the report, and panics unless it passed.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed, "{self}");
        println!("{self}");
    }

    /// The requirements that failed.
    pub fn failures(&self) -> impl Iterator<Item = &Verdict> {
        self.verdicts().filter(|verdict| verdict.outcome == Outcome::Failed)
    }

    /// The report as one line of JSON.
    pub fn to_json(&self) -> String {
        palpable_files::printable_json(self)
    }

    fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.requirements.iter().chain(&self.whole_games)
    }

    fn by_presenter(&self) -> impl Iterator<Item = &[Verdict]> {
        self.requirements.chunk_by(|a, b| a.presenter == b.presenter)
    }

    /// A group's findings, the worst first.
    fn members(&self, group: &Group) -> Vec<&Finding> {
        let mut members: Vec<_> = self.findings.iter().filter(|finding| finding.group == group.id).collect();
        members.sort_by(|a, b| a.score.total_cmp(&b.score));
        members
    }

    fn summary(&self) -> String {
        let count = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        let outcomes = |outcome| self.verdicts().filter(|verdict| verdict.outcome == outcome).count();
        let mut summary = format!(
            "{}: {}, {} waived",
            if self.passed { "Passed" } else { "Failed" },
            count(self.findings.len(), "finding"),
            self.waived.len() + outcomes(Outcome::Waived),
        );
        if self.verdicts().next().is_some() {
            summary += &format!(
                "; {} passed, {} failed, {} not run, {} not applicable",
                count(outcomes(Outcome::Passed), "requirement"),
                outcomes(Outcome::Failed),
                outcomes(Outcome::NotRun),
                outcomes(Outcome::NotApplicable)
            );
        }
        summary
    }
}

/// How a finding's criterion is cited, if it has one.
fn citation(finding: &Finding) -> String {
    if finding.criterion.is_empty() { String::new() } else { format!(" (WCAG {})", finding.criterion) }
}

/// Text with what XML and HTML cannot hold escaped, and its line breaks kept.
fn legible(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n").replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
