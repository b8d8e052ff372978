//! Whatever comes due: timers, steps, glides and mail.

use std::time::Duration;

use super::Host;
use crate::{Game, Routine};

/// How soon the next frame is wanted while something glides.
pub(super) const FRAME: Duration = Duration::from_millis(16);
/// How long slow work waits for a frame, which a hidden page never draws.
const HIDDEN: Duration = Duration::from_secs(1);
/// The most mail taken in one tick, so that a flood cannot shut out input.
const MAIL_PER_TICK: usize = 1024;

impl<G: Game> Host<G> {
    /// Does whatever has come due: timers and steps in order of time, then messages from other threads.
    pub fn tick(&mut self) {
        let now = self.platform.now().max(self.context.now());
        self.context.shared.tick_time = now;
        let waker = self.platform.waker();
        while !self.is_closed() && !self.context.shared.quitting && self.run_next_due(now) {
            self.recording.tick(now);
        }
        if self.is_closed() {
            return;
        }
        self.stage.poll();
        // A view made at the time of the step starts its glides from then, however late the tick is.
        if self.viewer.is_stale {
            self.viewer.scene.advance(self.context.now());
            self.refresh();
        }
        self.context.shared.now = now;
        self.viewer.scene.advance(now);
        for routine in &mut self.routines {
            self.viewer.is_stale |= routine.poll(&mut self.game, &waker);
        }
        if let Some(job) = self.context.shared.jobs.pop_front_if(|job| job.due.is_some_and(|due| due <= now))
        {
            (job.work)();
        }
        let mail: Vec<_> = self.inbox.iter().flat_map(|inbox| inbox.try_iter()).take(MAIL_PER_TICK).collect();
        if mail.len() == MAIL_PER_TICK {
            waker.wake();
        }
        for item in mail {
            self.open(item);
        }
        self.expire_trial();
        if self.interaction.next_wake().is_some_and(|due| due <= now) {
            self.recording.tick(now);
            // A scan's step is as much the player's doing as a key.
            self.speech.note_action();
            let requests = self.interaction.advance(self.viewer.scene.tree(), now);
            self.respond_to(requests);
        }
        self.refresh();
        self.drain_backlog();
        if !self.context.shared.jobs.is_empty() {
            let wait = if self.needs_frame() { HIDDEN } else { FRAME };
            self.start_jobs_within(wait);
        }
    }

    pub(super) fn start_jobs_within(&mut self, wait: Duration) {
        for job in &mut self.context.shared.jobs {
            let latest = self.platform.now() + wait;
            job.due = Some(job.due.map_or(latest, |due| due.min(latest)));
        }
    }

    /// When [`Self::tick`] is next needed, by the platform's clock. An idle game has no such time.
    pub fn next_wake(&self) -> Option<Duration> {
        if self.is_closed() {
            return None;
        }
        let timer = self.context.timers.keys().next().map(|timer| timer.due);
        let step = self.is_stepping().then(|| self.stepper.next());
        let frame = self.scene().tree().is_moving().then_some(self.context.now() + FRAME);
        let job = self.context.shared.jobs.front().map(|job| job.due.unwrap_or(self.context.now()));
        let parts = [self.speech.next_wake(), self.settings_store.trial_ends(), self.interaction.next_wake()];
        [timer, step, frame, job].into_iter().chain(parts).flatten().min()
    }

    /// Whether a mount or a pick is pending. The platform's waker is woken when it is not.
    pub fn is_waiting(&self) -> bool {
        self.stage.is_waiting()
    }

    fn is_stepping(&self) -> bool {
        self.context.shared.stepping && (self.context.has_step_hook || !self.routines.is_empty())
    }

    /// Runs the earliest timer or step that is due by `now`, and says whether there was one.
    fn run_next_due(&mut self, now: Duration) -> bool {
        let step = self.stepper.due(now).filter(|_| self.is_stepping());
        if let Some(timer) =
            self.context.timers.first_entry().filter(|timer| timer.key().due <= step.unwrap_or(now))
        {
            let (timer, mail) = timer.remove_entry();
            self.context.shared.now = timer.due.max(self.context.now());
            self.receive(mail);
            return true;
        }
        let Some(at) = step else { return false };
        self.context.shared.now = at.max(self.context.now());
        let clock = self.stepper.take(at);
        let waker = self.platform.waker();
        for routine in &mut self.routines {
            self.viewer.is_stale |= routine.step(&mut self.game, clock, &waker);
        }
        if self.routines.iter().any(Routine::is_waiting) {
            self.recording.spoil(self.context.now(), "an async routine waited on the world outside");
        }
        self.call(|game, context| game.step(clock, context));
        true
    }
}
