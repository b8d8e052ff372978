//! The rules of switching presenter, as a pure state machine.

/// Names one mount. A later mount has a greater one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Attempt(u64);

/// What is drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is nowhere to draw: before the start, while suspended, or after closing.
    Unmounted,
    /// This presenter is on its way.
    Mounting(String),
    /// This presenter is mounted.
    Showing(String),
    /// Even the fallback has failed, for these reasons. The next state or request tries again.
    Failed(Vec<String>),
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SwitchMessage {
    /// There is somewhere to draw.
    Resume,
    /// There is nowhere to draw any more.
    Suspend,
    /// The player or the game asked for a presenter.
    Request(String),
    /// The player asked for the presenter after the last one asked for.
    RequestNext,
    /// A mount finished.
    Mounted(Attempt),
    /// A mount drew a frame.
    Presented(Attempt),
    /// A mount failed, at any time, for this reason.
    Failed(Attempt, String),
    /// The game's state changed.
    NewState,
    /// The viewport changed.
    Resized,
}

/// Something for the host to do, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SwitchEffect {
    /// Dispose of this mount, or abandon it if it has not finished.
    Unmount(Attempt),
    /// Mount the presenter with this name.
    Mount(Attempt, String),
    /// Tell the player of a failure.
    Tell {
        /// What failed, and why.
        reasons: String,
        /// What draws instead, if anything can.
        fallback: Option<String>,
    },
    /// A request named no presenter on offer.
    Refuse(String),
}

/// Decides which presenter is mounted. It does nothing itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    /// Each name, and whether it is fixed to its viewport.
    offers: Vec<(String, bool)>,
    fallback: usize,
    /// The one last asked for, which may have failed.
    asked: usize,
    /// The one that is mounted, or is to be on resuming.
    current: usize,
    attempt: Attempt,
    status: Status,
    /// The failures since a frame was last drawn.
    reasons: Vec<String>,
    /// Whether the fallback has been remounted since a frame was last drawn.
    remounted: bool,
    /// The reason last told for a blank window, so that retries do not repeat it.
    told: Option<String>,
}

impl Switch {
    /// A switch among `offers`, each a name and whether it is fixed to its viewport, given by their places.
    pub fn new(offers: Vec<(String, bool)>, first: usize, fallback: usize) -> Self {
        let attempt = Attempt::default();
        let status = Status::Unmounted;
        Self {
            offers,
            fallback,
            asked: first,
            current: first,
            attempt,
            status,
            reasons: Vec::new(),
            remounted: false,
            told: None,
        }
    }

    /// What is drawing.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The presenter that is mounted, on its way, or next to be tried.
    pub(crate) fn current(&self) -> Option<&str> {
        self.offers.get(self.current).map(|(name, _)| name.as_str())
    }

    /// Takes a message, and says what to do about it.
    pub fn update(&mut self, message: SwitchMessage) -> Vec<SwitchEffect> {
        let live = self.is_live();
        let failed = matches!(self.status, Status::Failed(_));
        match message {
            SwitchMessage::Request(name) => match self.offers.iter().position(|(known, _)| *known == name) {
                Some(offer) => self.request(offer),
                None => vec![SwitchEffect::Refuse(name)],
            },
            _ if self.offers.is_empty() => Vec::new(),
            SwitchMessage::RequestNext => self.request((self.asked + 1) % self.offers.len()),
            SwitchMessage::Resume if self.status == Status::Unmounted => self.start_afresh(self.current),
            SwitchMessage::NewState if failed => self.start_afresh(self.fallback),
            SwitchMessage::Resized if live && self.offers[self.current].1 => self.mount(self.current),
            SwitchMessage::Suspend => self.stop(Status::Unmounted),
            SwitchMessage::Mounted(attempt) if live && attempt == self.attempt => {
                self.status = Status::Showing(self.offers[self.current].0.clone());
                Vec::new()
            }
            SwitchMessage::Presented(attempt) if live && attempt == self.attempt => {
                self.reasons = Vec::new();
                self.remounted = false;
                self.told = None;
                Vec::new()
            }
            SwitchMessage::Failed(attempt, cause) if live && attempt == self.attempt => self.fail(&cause),
            _ => Vec::new(),
        }
    }

    fn is_live(&self) -> bool {
        matches!(self.status, Status::Mounting(_) | Status::Showing(_))
    }

    fn request(&mut self, offer: usize) -> Vec<SwitchEffect> {
        self.asked = offer;
        if self.status == Status::Unmounted || (self.is_live() && offer == self.current) {
            self.current = offer;
            return Vec::new();
        }
        self.start_afresh(offer)
    }

    fn start_afresh(&mut self, offer: usize) -> Vec<SwitchEffect> {
        self.reasons = Vec::new();
        self.remounted = false;
        self.mount(offer)
    }

    fn fail(&mut self, cause: &str) -> Vec<SwitchEffect> {
        let reason = format!("{} failed: {}", self.offers[self.current].0, cause.trim_end_matches('.'));
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason.clone());
        }
        let is_fallback = self.current == self.fallback;
        // A fallback that cannot draw even when fresh would otherwise be remounted for ever.
        if is_fallback && (self.remounted || matches!(self.status, Status::Mounting(_))) {
            let mut effects = self.stop(Status::Failed(self.reasons.clone()));
            if self.told.replace(reason.clone()).as_ref() != Some(&reason) {
                effects.push(SwitchEffect::Tell { reasons: self.reasons.join(". "), fallback: None });
            }
            return effects;
        }
        self.remounted = is_fallback;
        let mut effects = self.mount(self.fallback);
        if self.told.as_ref() != Some(&reason) {
            effects.insert(
                1,
                SwitchEffect::Tell { reasons: reason, fallback: Some(self.offers[self.fallback].0.clone()) },
            );
        }
        effects
    }

    fn mount(&mut self, offer: usize) -> Vec<SwitchEffect> {
        let name = self.offers[offer].0.clone();
        let mut effects = self.stop(Status::Mounting(name.clone()));
        self.current = offer;
        self.attempt = Attempt(self.attempt.0 + 1);
        effects.push(SwitchEffect::Mount(self.attempt, name));
        effects
    }

    fn stop(&mut self, status: Status) -> Vec<SwitchEffect> {
        let effects = self.is_live().then_some(SwitchEffect::Unmount(self.attempt)).into_iter().collect();
        self.status = status;
        effects
    }
}
