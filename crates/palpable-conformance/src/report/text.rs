//! The report as text for a terminal.

use std::fmt;

use palpable_files::printable;

use super::citation;
use crate::{Finding, Group, Outcome, Report, Verdict};

/// How many findings of a group are described, and how many more are named.
const MOST_DESCRIBED: usize = 5;
const MOST_NAMED: usize = 8;

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Passed => "passed",
            Self::Failed => "FAILED",
            Self::NotRun => "not run",
            Self::NotApplicable => "n/a",
            Self::Waived => "waived",
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", printable(&self.title))?;
        for verdicts in self.by_presenter() {
            let name = printable(&verdicts[0].presenter);
            if verdicts[0].outcome == Outcome::NotRun {
                writeln!(f, "\n{name}: not run: {}", printable(&verdicts[0].observed))?;
            } else {
                write_verdicts(f, &name, verdicts)?;
            }
        }
        if !self.whole_games.is_empty() {
            write_verdicts(f, "Whole games", &self.whole_games)?;
        }
        if !self.efforts.is_empty() {
            writeln!(f, "\n   Keys  Switch  Words  Kind of move")?;
        }
        for one in &self.efforts {
            let effort = one.effort;
            writeln!(
                f,
                "{:7} {:7} {:6}  {}",
                effort.keys,
                effort.switch_presses,
                effort.words,
                printable(&one.kind)
            )?;
        }
        for group in &self.groups {
            write_group(f, group, &self.members(group))?;
        }
        writeln!(f)?;
        for alike in self.waived.chunk_by(|a, b| (a.finding.rule, &a.reason) == (b.finding.rule, &b.reason)) {
            let whom = match alike {
                [only] => only.finding.key.clone(),
                _ => format!("{} objects", alike.len()),
            };
            writeln!(
                f,
                "{}",
                printable(&format!("waived: {} for {whom}: {}", alike[0].finding.rule, alike[0].reason))
            )?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {}", printable(note)))?;
        self.errors.iter().try_for_each(|error| writeln!(f, "error: {}", printable(error)))?;
        f.write_str(&self.summary())
    }
}

fn write_verdicts(f: &mut fmt::Formatter<'_>, heading: &str, verdicts: &[Verdict]) -> fmt::Result {
    writeln!(f, "\n{heading}")?;
    for Verdict { requirement, outcome, observed, .. } in verdicts {
        write!(f, "  {outcome:<6}  {:<14} ", requirement.id())?;
        observed.lines().try_for_each(|line| writeln!(f, "{}", printable(line)))?;
    }
    Ok(())
}

fn write_group(f: &mut fmt::Formatter<'_>, group: &Group, members: &[&Finding]) -> fmt::Result {
    writeln!(f, "\n{}: {}. {}{}", group.id, group.count, group.cause, citation(members[0]))?;
    writeln!(f, "  {}", members[0].remedy)?;
    let (described, rest) = members.split_at(members.len().min(MOST_DESCRIBED));
    for Finding { key, label, message, .. } in described {
        let name = if key == label { key.clone() } else { format!("{label} [{key}]") };
        writeln!(f, "  - {}", printable(&format!("{name}: {message}")))?;
    }
    if !rest.is_empty() {
        let keys: Vec<&str> = rest.iter().take(MOST_NAMED).map(|finding| finding.key.as_str()).collect();
        let more = if rest.len() > MOST_NAMED { "… The JSON and HTML reports list them all." } else { "" };
        writeln!(f, "  - and {} more: {}{more}", rest.len(), printable(&keys.join(", ")))?;
    }
    Ok(())
}
