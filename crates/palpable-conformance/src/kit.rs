//! Runs the audit and the requirements, and gathers the report.

use palpable_headless::Session;
use palpable_present::Status;
use palpable_runtime::{Game, Launch, UnknownPresenter};

use crate::audit::audit;
use crate::checked::guarded;
use crate::evidence::Evidence;
use crate::games::{Games, Judgement};
use crate::player::Player;
use crate::requirements::Trial;
use crate::tour::Tour;
use crate::{Checked, Driver, Outcome, Progress, Report, Requirement, Subject, Verdict};

/// Finding states, playing games and auditing.
const STEPS_OF_AN_AUDIT: usize = 3;

/// A check that is under way.
struct Check<'a, G> {
    subject: &'a Subject<G>,
    evidence: Evidence,
    errors: Vec<String>,
    done: usize,
    total: usize,
}

impl<G: Game> Subject<G> {
    /// Runs the audit and every requirement, headless.
    pub fn check(&self) -> Report {
        let names = self.presenters_under_test();
        let requirements = names.len() * Requirement::OF_PRESENTERS.len() + Requirement::OF_GAMES.len();
        let mut check = Check::new(self, STEPS_OF_AN_AUDIT + requirements);
        pollster::block_on(async {
            let (tour, games) = check.play_and_audit(true).await;
            let whole_games = check.judge_games(&games, &Requirement::OF_GAMES).await;
            let verdicts = check.try_presenters::<Session<G>>(&names, &tour).await;
            Report::new(self, verdicts, whole_games, check.evidence, check.errors)
        })
    }

    /// Runs the requirements of presenters on the platform of `D`. Whole games and the audit are the same on any.
    pub async fn check_with<D: Driver<G>>(&self) -> Report {
        let names = self.presenters_under_test();
        let mut check = Check::new(self, 1 + names.len() * Requirement::OF_PRESENTERS.len());
        check.step("finding states");
        let tour = guarded(Tour::plan(self)).await;
        let verdicts = check.try_presenters::<D>(&names, &tour).await;
        Report::new(self, verdicts, Vec::new(), check.evidence, check.errors)
    }

    fn presenters_under_test(&self) -> Vec<String> {
        let mut names = Vec::new();
        for name in if self.only.is_empty() { self.launch.presenter_names() } else { self.only.clone() } {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Checks one requirement of whole games alone, which needs no presenter. Effort is measured by finishing.
    ///
    /// # Panics
    ///
    /// If it is not among [`Requirement::OF_GAMES`].
    pub fn check_games(&self, requirement: Requirement) -> Report {
        assert!(Requirement::OF_GAMES.contains(&requirement), "{} is asked of presenters", requirement.id());
        let requirements = match requirement {
            Requirement::Effort => vec![Requirement::Finishable, requirement],
            _ => vec![requirement],
        };
        let mut check = Check::new(self, 1 + requirements.len());
        check.step("playing");
        let listens = requirement == Requirement::NothingUnsaid;
        let games = pollster::block_on(guarded(Games::play(self, listens)));
        let verdicts = pollster::block_on(check.judge_games(&games, &requirements));
        Report::new(self, Vec::new(), verdicts, check.evidence, check.errors)
    }

    /// Runs the audit alone, which needs no presenter.
    pub fn audit(&self) -> Report {
        let mut check = Check::new(self, STEPS_OF_AN_AUDIT);
        let (_, games) = pollster::block_on(check.play_and_audit(false));
        check.errors.extend(games.err().map(|problem| format!("play stopped: {problem}")));
        Report::new(self, Vec::new(), Vec::new(), check.evidence, check.errors)
    }
}

impl<'a, G: Game> Check<'a, G> {
    fn new(subject: &'a Subject<G>, total: usize) -> Self {
        Self { subject, evidence: Evidence::default(), errors: Vec::new(), done: 0, total }
    }

    fn step(&mut self, doing: &str) {
        (self.subject.progress)(Progress { done: self.done, total: self.total, doing });
        self.done += 1;
    }

    async fn play_and_audit(&mut self, listens: bool) -> (Checked<Tour>, Checked<Games<'a, G>>) {
        self.step("finding states");
        let tour = guarded(Tour::plan(self.subject)).await;
        self.step("playing");
        let games = guarded(Games::play(self.subject, listens)).await;
        self.step("auditing");
        let screens = games.as_ref().map(Games::screens).unwrap_or_default();
        let audited = match &tour {
            Ok(tour) => guarded(audit(self.subject, tour, &screens, &mut self.evidence)).await,
            Err(problem) => Err(problem.clone()),
        };
        self.errors.extend(audited.err().map(|problem| format!("the audit stopped: {problem}")));
        (tour, games)
    }

    async fn judge_games(
        &mut self,
        games: &Checked<Games<'a, G>>,
        requirements: &[Requirement],
    ) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        for &requirement in requirements {
            self.step(requirement.id());
            let progress = |doing: &str| {
                (self.subject.progress)(Progress { done: self.done - 1, total: self.total, doing })
            };
            let judged = match games {
                Ok(games) => guarded(games.judge(requirement, &mut self.evidence, &progress)).await,
                Err(problem) => Err(format!("play stopped: {problem}")),
            };
            let (outcome, observed) = match judged {
                Ok(Judgement::Held(seen)) => (Outcome::Passed, seen),
                Ok(Judgement::NotApplicable(why)) => (Outcome::NotApplicable, why.into()),
                Err(problem) => (Outcome::Failed, problem),
            };
            verdicts.push(Verdict { presenter: String::new(), requirement, outcome, observed });
        }
        verdicts
    }

    async fn try_presenters<D: Driver<G>>(&mut self, names: &[String], tour: &Checked<Tour>) -> Vec<Verdict> {
        let mut mounts = Vec::new();
        let mut mountable = Vec::new();
        for name in names {
            let mount = guarded(refusal::<G, D>(self.subject, name)).await;
            match &mount {
                Ok(None) => mountable.push(name.clone()),
                Ok(Some(_)) if !self.subject.may_be_missing.contains(name) => self.errors.push(format!(
                    "{name} cannot mount here; to pass without it, name it to allow_missing or --allow-missing"
                )),
                _ => {}
            }
            mounts.push(mount);
        }
        if mountable.is_empty() {
            self.errors.push("no presenter can mount".into());
        }
        let mut verdicts = Vec::new();
        for (presenter, mount) in names.iter().zip(mounts) {
            for requirement in Requirement::OF_PRESENTERS {
                self.step(&format!("{presenter}: {}", requirement.id()));
                let (outcome, observed) = match (&mount, tour) {
                    (Ok(Some(cause)), _) => (Outcome::NotRun, cause.clone()),
                    (Err(problem), _) | (_, Err(problem)) => (Outcome::Failed, problem.clone()),
                    (Ok(None), Ok(_))
                        if requirement == Requirement::RandomPlay && self.subject.random_steps == 0 =>
                    {
                        (Outcome::NotApplicable, "no steps were asked for".into())
                    }
                    (Ok(None), Ok(tour)) => {
                        let trial = Trial::<G, D>::new(self.subject, tour, presenter, &mountable);
                        let checked = guarded(trial.run(requirement, &mut self.evidence)).await;
                        checked
                            .map_or_else(|problem| (Outcome::Failed, problem), |seen| (Outcome::Passed, seen))
                    }
                };
                verdicts.push(Verdict { presenter: presenter.clone(), requirement, outcome, observed });
            }
        }
        verdicts
    }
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
