//! Runs the audit and the requirements, and gathers the report.

use palpable_headless::Session;
use palpable_present::Status;
use palpable_runtime::{Game, Launch, UnknownPresenter};

use crate::audit::audit;
use crate::checked::guarded;
use crate::evidence::Evidence;
use crate::player::Player;
use crate::requirements::Trial;
use crate::tour::Tour;
use crate::{Checked, Driver, Outcome, Progress, Report, Requirement, Subject, Verdict};

impl<G: Game> Subject<G> {
    /// Runs the audit and every requirement, headless.
    pub fn check(&self) -> Report {
        pollster::block_on(self.check_with::<Session<G>>())
    }

    /// Runs the audit, and every requirement on the platform of `D`.
    pub async fn check_with<D: Driver<G>>(&self) -> Report {
        run::<G, D>(self).await
    }
}

async fn run<G: Game, D: Driver<G>>(subject: &Subject<G>) -> Report {
    let mut names =
        if subject.only.is_empty() { subject.launch.presenter_names() } else { subject.only.clone() };
    let mut seen = Vec::new();
    names.retain(|name| {
        !seen.contains(name) && {
            seen.push(name.clone());
            true
        }
    });
    let total = 2 + names.len() * Requirement::ALL.len();
    let mut done = 0;
    let mut step = |doing: &str| {
        (subject.progress)(Progress { done, total, doing });
        done += 1;
    };
    let mut evidence = Evidence::default();
    let mut verdicts = Vec::new();
    step("finding states");
    let tour = guarded(Tour::plan(subject)).await;
    step("auditing");
    let audited = match &tour {
        Ok(tour) => guarded(audit(subject, tour, &mut evidence)).await,
        Err(problem) => Err(problem.clone()),
    };
    let mut mounts = Vec::new();
    for name in &names {
        mounts.push(guarded(refusal::<G, D>(subject, name)).await);
    }
    let others: Vec<String> = names
        .iter()
        .zip(&mounts)
        .filter(|(_, mount)| **mount == Ok(None))
        .map(|(name, _)| name.clone())
        .collect();
    for (presenter, mount) in names.iter().zip(mounts) {
        for requirement in Requirement::ALL {
            step(&format!("{presenter}: {}", requirement.id()));
            let (outcome, observed) = match (&mount, &tour) {
                (Ok(Some(cause)), _) => (Outcome::NotRun, cause.clone()),
                (Err(problem), _) | (_, Err(problem)) => (Outcome::Failed, problem.clone()),
                (Ok(None), Ok(tour)) => {
                    let trial = Trial::<G, D>::new(subject, tour, presenter, &others);
                    let checked = guarded(trial.run(requirement, &mut evidence)).await;
                    checked.map_or_else(|problem| (Outcome::Failed, problem), |seen| (Outcome::Passed, seen))
                }
            };
            verdicts.push(Verdict { presenter: presenter.clone(), requirement, outcome, observed });
        }
    }
    Report::new(subject, verdicts, evidence, audited.err())
}

/// Why a presenter cannot mount here, if it cannot.
async fn refusal<G: Game, D: Driver<G>>(subject: &Subject<G>, name: &str) -> Checked<Option<String>> {
    let offered = subject.launch.presenter_names();
    if !offered.iter().any(|known| known == name) {
        return Ok(Some(UnknownPresenter { name: name.into(), offered }.to_string()));
    }
    let launch =
        Launch { presenter: Some(name.into()), fallback: Some(name.into()), ..subject.launch.clone() };
    let mut player = Player::<G, D>::start(launch, (subject.game)()).await?;
    let host = player.host();
    Ok(if let Status::Failed(reasons) = host.status() { Some(reasons.join("; ")) } else { None })
}
