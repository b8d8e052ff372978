//! Carries out the switch's effects on real presenters, and lets no panic of theirs escape.

use std::collections::VecDeque;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::task::{Context, Poll, Waker};

use palpable_scene::{Frame, Id, Image, Point, Viewport};

use crate::presenter::Report;
use crate::{
    Alarm, Approximation, Attempt, Failure, Mount, Offer, Pending, Presenter, Status, Switch, SwitchEffect,
    SwitchMessage, Target, ready,
};

/// How many failures are kept.
const HISTORY: usize = 32;

/// Keeps one presenter mounted. When a call to it fails or panics, the fallback takes over.
pub struct Stage {
    switch: Switch,
    offers: Vec<Offer>,
    target: Option<Target>,
    viewport: Viewport,
    attempt: Attempt,
    mounted: Mounted,
    /// Whether the mounted presenter has yet to draw.
    is_blank: bool,
    /// A pick that has been asked for, and the mount that was asked.
    pick: Option<(Attempt, Pending<Vec<Option<Id>>>)>,
    alarm_sender: mpsc::Sender<Report>,
    alarms: mpsc::Receiver<Report>,
    waker: Waker,
    fallbacks: Vec<Fallback>,
    failures: Vec<String>,
}

#[derive(Default)]
enum Mounted {
    #[default]
    Nothing,
    Coming(Pending<Box<dyn Presenter>>),
    Ready(Box<dyn Presenter>),
}

/// A failure that the player should be told of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fallback {
    /// What failed, and why.
    pub reasons: String,
    /// The presenter that took over, unless none could.
    pub presenter: Option<String>,
}

impl Stage {
    /// A stage with nowhere to draw yet. `waker` is woken when it should be [polled](Self::poll).
    ///
    /// With no `fallback`, that is the first offer. With no `first`, it starts on an offer that is
    /// [preferred](Offer::preferred_if), or else on the fallback.
    pub fn new(
        offers: Vec<Offer>,
        first: Option<&str>,
        fallback: Option<&str>,
        viewport: Viewport,
        waker: Waker,
    ) -> Self {
        let place_of = |name: Option<&str>| offers.iter().position(|offer| Some(offer.name()) == name);
        let fallback = place_of(fallback).unwrap_or(0);
        let first = place_of(first).or_else(|| offers.iter().position(|offer| (offer.preferred)()));
        let terms = offers.iter().map(|offer| (offer.name().into(), offer.fixed_viewport)).collect();
        let (alarm_sender, alarms) = mpsc::channel();
        Self {
            switch: Switch::new(terms, first.unwrap_or(fallback), fallback),
            offers,
            target: None,
            viewport,
            attempt: Attempt::default(),
            mounted: Mounted::Nothing,
            is_blank: false,
            pick: None,
            alarm_sender,
            alarms,
            waker,
            fallbacks: Vec::new(),
            failures: Vec::new(),
        }
    }

    /// What is drawing.
    pub fn status(&self) -> &Status {
        self.switch.status()
    }

    /// The name of the presenter that is mounted, or is to be.
    pub fn presenter_name(&self) -> &str {
        self.switch.current().unwrap_or_default()
    }

    /// Where it draws, unless it is suspended.
    pub fn target(&self) -> Option<&Target> {
        self.target.as_ref()
    }

    /// The viewport that presenters are mounted with.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Whether a presenter is mounted.
    pub fn is_showing(&self) -> bool {
        matches!(self.mounted, Mounted::Ready(_))
    }

    /// Whether the mounted presenter has yet to draw.
    pub fn is_blank(&self) -> bool {
        self.is_blank
    }

    /// Whether a mount or a pick is pending. The waker is woken when it is not.
    pub fn is_waiting(&self) -> bool {
        self.pick.is_some() || matches!(self.status(), Status::Mounting(_))
    }

    /// The latest failures of presenters, their disposal included, oldest first.
    pub fn failures(&self) -> &[String] {
        &self.failures
    }

    /// Whether [`Self::take_fallbacks`] has anything to give.
    pub fn has_fallen_back(&self) -> bool {
        !self.fallbacks.is_empty()
    }

    /// What the player has yet to be told.
    pub fn take_fallbacks(&mut self) -> Vec<Fallback> {
        std::mem::take(&mut self.fallbacks)
    }

    /// Mounts a presenter that draws on `target`.
    pub fn resume(&mut self, target: Target) {
        self.suspend();
        self.target = Some(target);
        self.send(SwitchMessage::Resume);
    }

    /// Unmounts the presenter, and lets go of the target.
    pub fn suspend(&mut self) {
        self.send(SwitchMessage::Suspend);
        self.target = None;
    }

    /// Switches to the presenter with this name. One that is not on offer is logged and ignored.
    pub fn request(&mut self, name: &str) {
        self.send(SwitchMessage::Request(name.into()));
    }

    /// Switches to the next presenter on offer.
    pub fn request_next(&mut self) {
        self.send(SwitchMessage::RequestNext);
    }

    /// Changes the viewport, which remounts a presenter that cannot resize.
    pub fn resize(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.send(SwitchMessage::Resized);
    }

    /// Says that there is something new to draw, so that a stage on which all has failed tries again.
    pub fn note_new_state(&mut self) {
        self.send(SwitchMessage::NewState);
    }

    /// Hears of finished mounts and late failures.
    pub fn poll(&mut self) {
        if let Some(report) = self.next_report() {
            self.send(report);
        }
    }

    /// Draws a frame, and says whether it was drawn.
    ///
    /// It gives up when another presenter takes over, since the view may differ on that one.
    pub fn present(&mut self, frame: &Frame<'_>) -> bool {
        let damage = if self.is_blank { None } else { frame.damage };
        let frame = Frame { damage, ..*frame };
        let is_drawn = self.with_presenter(|presenter| presenter.present(&frame)).is_some();
        if is_drawn {
            self.is_blank = false;
            self.send(SwitchMessage::Presented(self.attempt));
        }
        is_drawn
    }

    /// Asks the presenter what is at each point. While that is pending, ask the same again.
    ///
    /// It gives `None` if there is no presenter, or if that has failed or been replaced since it was asked.
    pub fn pick(&mut self, frame: &Frame<'_>, points: &[Point]) -> Poll<Option<Vec<Option<Id>>>> {
        if self.pick.is_none()
            && let Some(pending) = self.with_presenter(|presenter| Ok(presenter.pick(frame, points)))
        {
            self.pick = Some((self.attempt, pending));
        }
        let Some((attempt, mut pending)) = self.pick.take() else { return Poll::Ready(None) };
        if attempt != self.attempt || !self.is_showing() {
            return Poll::Ready(None);
        }
        match poll_guarded(&mut pending, &mut Context::from_waker(&self.waker)) {
            Poll::Ready(Ok(hits)) => Poll::Ready(Some(hits)),
            Poll::Ready(Err(failure)) => {
                self.fail(&failure);
                Poll::Ready(None)
            }
            Poll::Pending => {
                self.pick = Some((attempt, pending));
                Poll::Pending
            }
        }
    }

    /// The pixels of the latest frame, if there is a presenter.
    pub fn pixels(&mut self) -> Option<Pending<Image>> {
        let mut pixels = self.with_presenter(|presenter| Ok(presenter.pixels()))?;
        Some(Box::pin(std::future::poll_fn(move |context| poll_guarded(&mut pixels, context))))
    }

    /// What the presenter had to approximate in its latest frame.
    pub fn approximations(&mut self) -> Vec<Approximation> {
        self.with_presenter(|presenter| Ok(presenter.approximations())).unwrap_or_default()
    }

    /// Handles a message and all that follows from it. What arises meanwhile is queued, never re-entered.
    fn send(&mut self, message: SwitchMessage) {
        let mut queue = VecDeque::from([message]);
        while let Some(message) = queue.pop_front() {
            if let SwitchMessage::Failed(attempt, cause) = &message
                && *attempt == self.attempt
                && !matches!(self.mounted, Mounted::Nothing)
            {
                self.keep_failure(format!("{}: {cause}", self.presenter_name()));
            }
            for effect in self.switch.update(message) {
                match effect {
                    SwitchEffect::Unmount(_) => self.unmount(),
                    SwitchEffect::Mount(attempt, name) => self.mount(attempt, &name),
                    SwitchEffect::Tell { reasons, fallback } => {
                        self.fallbacks.push(Fallback { reasons, presenter: fallback });
                    }
                    SwitchEffect::Refuse(name) => log::warn!("no presenter called {name:?} is on offer"),
                }
            }
            if queue.is_empty() {
                queue.extend(self.next_report());
            }
        }
    }

    /// Calls the mounted presenter, if there is one. If the call fails, so does the presenter.
    fn with_presenter<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Presenter) -> Result<T, Failure>,
    ) -> Option<T> {
        let Mounted::Ready(presenter) = &mut self.mounted else { return None };
        match guarded(|| call(presenter.as_mut())) {
            Ok(answer) => Some(answer),
            Err(failure) => {
                self.fail(&failure);
                None
            }
        }
    }

    fn fail(&mut self, failure: &Failure) {
        self.send(SwitchMessage::Failed(self.attempt, failure.to_string()));
    }

    fn next_report(&mut self) -> Option<SwitchMessage> {
        if let Ok((attempt, failure)) = self.alarms.try_recv() {
            return Some(SwitchMessage::Failed(attempt, failure.to_string()));
        }
        let Mounted::Coming(pending) = &mut self.mounted else { return None };
        match poll_guarded(pending, &mut Context::from_waker(&self.waker)) {
            Poll::Pending => None,
            Poll::Ready(Err(failure)) => Some(SwitchMessage::Failed(self.attempt, failure.to_string())),
            Poll::Ready(Ok(presenter)) => {
                self.mounted = Mounted::Ready(presenter);
                self.is_blank = true;
                Some(SwitchMessage::Mounted(self.attempt))
            }
        }
    }

    fn mount(&mut self, attempt: Attempt, name: &str) {
        let offer = self.offers.iter().find(|offer| offer.name() == name);
        let offer = offer.expect("the switch mounts only what is on offer");
        let lent = Mount {
            target: self.target.clone().expect("the switch mounts nothing while suspended"),
            viewport: self.viewport,
            alarm: Alarm::new(attempt, self.alarm_sender.clone(), self.waker.clone()),
        };
        if let Target::Window(window) = &lent.target {
            window.clear();
        }
        let pending = guarded(|| Ok(offer.mount(lent))).unwrap_or_else(|failure| ready(Err(failure)));
        self.attempt = attempt;
        self.mounted = Mounted::Coming(pending);
    }

    fn unmount(&mut self) {
        let mounted = std::mem::take(&mut self.mounted);
        let disposed = guarded(move || match mounted {
            Mounted::Ready(presenter) => presenter.dispose(),
            // Dropping a mount that is under way runs the presenter's code too.
            unfinished => {
                drop(unfinished);
                Ok(())
            }
        });
        if let Err(failure) = disposed {
            log::warn!("a presenter failed to free its resources: {failure}");
            self.keep_failure(format!("dispose: {failure}"));
        }
    }

    fn keep_failure(&mut self, failure: String) {
        if self.failures.len() == HISTORY {
            self.failures.remove(0);
        }
        self.failures.push(failure);
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.unmount();
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage").field("status", self.status()).finish_non_exhaustive()
    }
}

/// Runs a presenter's code, turning a panic into a failure.
fn guarded<T>(call: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| Err(Failure::of_panic(&*payload)))
}

/// Polls a presenter's answer, turning a panic into a failure.
fn poll_guarded<T>(pending: &mut Pending<T>, context: &mut Context<'_>) -> Poll<Result<T, Failure>> {
    guarded(|| Ok(pending.as_mut().poll(context))).unwrap_or_else(|failure| Poll::Ready(Err(failure)))
}
