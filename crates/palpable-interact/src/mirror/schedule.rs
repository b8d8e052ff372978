//! In which steps a reader is told of an action, so that it says the news first and loses nothing.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Channel, ReaderProfile};
use crate::speech::{FocusChange, Speech, Utterance, sentences};

/// How long a character takes to say at about 170 words a minute, which few players go below.
const PER_CHARACTER: Duration = Duration::from_millis(60);
/// The longest that a move of focus waits for what is being said, which may be a whole round of moves.
const LONGEST_WAIT: Duration = Duration::from_secs(12);
/// How many pauses a reader is given to take in a new window before the game's opening words.
const OPENING_PAUSES: u32 = 4;

/// One update of the tree.
#[derive(Debug, PartialEq)]
pub(super) enum Step {
    /// Have the reader say this.
    Announce { text: String, is_urgent: bool },
    /// Bring the focused object's name up to date, with no event.
    RenameQuietly,
    /// Tell the reader that the focused object has this name, which it then says.
    Rename(String),
    /// Send nothing for the profile's pause.
    Pause,
    /// Send what has changed in the scene. If that moves focus, say `before` and `after` with the new focus.
    Scene { before: String, after: String },
}

#[derive(Debug, Default)]
pub(super) struct Schedule {
    steps: VecDeque<Step>,
    /// Nothing is sent before this.
    paused_until: Option<Duration>,
    /// When the reader will probably have said all that it has been given.
    speaking_until: Duration,
    /// Whether late news has made the present action pause a second time, or the player wants no pause.
    has_paused_again: bool,
}

impl Schedule {
    pub(super) fn next_wake(&self) -> Option<Duration> {
        self.paused_until
    }

    pub(super) fn is_paused(&mut self, now: Duration) -> bool {
        self.paused_until.take_if(|until| *until <= now);
        self.paused_until.is_some()
    }

    pub(super) fn is_idle(&self) -> bool {
        self.steps.is_empty()
    }

    /// Waits no longer, since a key or a touch has silenced the reader and wants its answer.
    pub(super) fn hurry(&mut self) {
        self.paused_until = None;
        self.speaking_until = Duration::ZERO;
        self.has_paused_again = true;
    }

    /// Drops the steps that have yet to be taken, and gives their words.
    pub(super) fn take_unsent(&mut self) -> Vec<String> {
        let words = self.steps.drain(..).flat_map(|step| match step {
            Step::Announce { text, .. } | Step::Rename(text) => vec![text],
            Step::Scene { before, after } => vec![before, after],
            Step::RenameQuietly | Step::Pause => Vec::new(),
        });
        words.filter(|text| !text.is_empty()).collect()
    }

    /// Puts news that has come during a pause ahead of the scene, which now shows its outcome too.
    pub(super) fn insert_late_news(&mut self, waiting: &mut Speech) {
        if waiting.news.is_empty() || !matches!(self.steps.front(), Some(Step::Scene { .. })) {
            return;
        }
        // Only once, so that a stream of news cannot hold the scene back for ever.
        if !std::mem::replace(&mut self.has_paused_again, true) {
            self.steps.push_front(Step::Pause);
        }
        let text = sentences(&std::mem::take(&mut waiting.news));
        self.steps.push_front(Step::Announce { text, is_urgent: std::mem::take(&mut waiting.is_urgent) });
    }

    pub(super) fn pause(&mut self, now: Duration, length: Duration) {
        self.paused_until = (!length.is_zero()).then(|| now + length);
    }

    pub(super) fn pause_for_opening(&mut self, now: Duration, profile: ReaderProfile) {
        self.pause(now, profile.pause * OPENING_PAUSES);
    }

    /// Pauses until the reader has finished, and says whether it had not.
    pub(super) fn wait_for_silence(&mut self, now: Duration) -> bool {
        self.pause(now, self.speaking_until.saturating_sub(now));
        self.paused_until.is_some()
    }

    pub(super) fn pop(&mut self) -> Option<Step> {
        self.steps.pop_front()
    }

    /// `known_name` is the focused object's name as the reader was last told it.
    pub(super) fn plan(
        &mut self,
        utterance: Utterance,
        known_name: &str,
        profile: ReaderProfile,
        now: Duration,
    ) {
        self.has_paused_again = false;
        let lines = utterance.speech.news.iter().chain(&utterance.focus).chain(&utterance.speech.hints);
        let characters: usize = lines.map(|line| line.chars().count()).sum();
        let length = PER_CHARACTER.saturating_mul(characters.try_into().unwrap_or(u32::MAX));
        self.speaking_until = (self.speaking_until.max(now) + length).min(now + LONGEST_WAIT);
        match (profile.focus_interrupts, utterance.change) {
            (true, FocusChange::Moved) => self.plan_with_focus(utterance.speech, profile),
            (true, FocusChange::Renamed) if profile.remembers_names => {
                self.plan_as_name(utterance, known_name)
            }
            (true, _) => self.plan_as_announcement(utterance),
            (false, _) => self.plan_in_turn(utterance),
        }
    }

    /// The news, then the change that the reader says by itself, then the hints.
    fn plan_in_turn(&mut self, utterance: Utterance) {
        let Speech { mut news, hints, is_urgent } = utterance.speech;
        if utterance.change != FocusChange::None && !news.is_empty() {
            self.announce(&std::mem::take(&mut news), is_urgent);
            self.steps.push_back(Step::Pause);
        }
        self.send_scene();
        if utterance.change == FocusChange::Renamed {
            // A place that has been selected takes two updates.
            self.send_scene();
        }
        if utterance.change != FocusChange::None && !hints.is_empty() {
            self.steps.push_back(Step::Pause);
        }
        let is_urgent = is_urgent && !news.is_empty();
        self.announce(&[news, hints].concat(), is_urgent);
    }

    /// One announcement, with the focused object's new name in it.
    fn plan_as_announcement(&mut self, utterance: Utterance) {
        let Speech { news, hints, is_urgent } = utterance.speech;
        self.steps.push_back(Step::RenameQuietly);
        if utterance.change == FocusChange::Adjusted {
            self.announce(&news, is_urgent);
            self.send_scene();
            self.announce(&hints, false);
        } else {
            self.send_scene();
            self.announce(&[news, utterance.focus, hints].concat(), is_urgent);
        }
    }

    /// One new name for the focused object, which is all that there is to say.
    fn plan_as_name(&mut self, utterance: Utterance, known_name: &str) {
        let name = sentences(&utterance.into_lines());
        // Some readers drop a name that is much like the last, and none says an empty one.
        if is_much_like(&name, known_name) {
            self.steps.extend([Step::Rename(String::new()), Step::Pause]);
        }
        self.steps.push_back(Step::Rename(name));
        self.send_scene();
    }

    /// One move of focus, with the news in front of the name that it arrives at.
    fn plan_with_focus(&mut self, speech: Speech, profile: ReaderProfile) {
        let before = sentences(&speech.news);
        if profile.channel == Channel::FocusDescription {
            self.steps.push_back(Step::Scene { before, after: sentences(&speech.hints) });
            // A description that changed before the reader came to the object would be said twice.
            self.steps.push_back(Step::Pause);
        } else {
            self.steps.push_back(Step::Scene { before, after: String::new() });
            self.announce(&speech.hints, false);
        }
    }

    fn announce(&mut self, texts: &[String], is_urgent: bool) {
        if !texts.is_empty() {
            self.steps.push_back(Step::Announce { text: sentences(texts), is_urgent });
        }
    }

    fn send_scene(&mut self) {
        self.steps.push_back(Step::Scene { before: String::new(), after: String::new() });
    }
}

/// Whether four in five of the letters of two texts can be paired. No measure that heeds their order finds more.
fn is_much_like(text: &str, other: &str) -> bool {
    let mut unpaired: Vec<char> = other.chars().collect();
    let total = text.chars().count() + unpaired.len();
    let mut paired = 0;
    for letter in text.chars() {
        if let Some(at) = unpaired.iter().position(|&candidate| candidate == letter) {
            unpaired.swap_remove(at);
            paired += 2;
        }
    }
    5 * paired >= 4 * total
}
