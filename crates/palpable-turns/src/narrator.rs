//! Puts a match into words for whoever is at the screen.

use palpable_interact::Verbosity;
use palpable_rules::{Match, News, Seat, Turn, TurnBased};
use palpable_words::Words;

use crate::picture::KeyOf;
use crate::{Picture, Viewpoint};

/// The most moves that are told at once, and that a screen reader's history is given.
const MOST_TOLD: usize = 30;
const MOST_REMEMBERED: usize = 200;

pub(crate) struct Narrator<'a, P: Picture> {
    pub(crate) picture: &'a P,
    pub(crate) game: &'a Match<P::Rules>,
    pub(crate) at: Viewpoint<'a, P::Rules>,
}

impl<P: Picture> Narrator<'_, P> {
    /// Whose turn it is and what they are to do, or how the game has ended.
    pub(crate) fn status(&self) -> String {
        let turn = self.game.state().turn();
        if let Some(outcome) = turn.outcome() {
            return self.at.say(outcome.words());
        }
        let whose = self.at.say(self.picture.status(&self.at).unwrap_or_else(|| self.whose_turn(&turn)));
        match self.prompt() {
            Some(prompt) => self.at.phrases.sentences([whose, self.at.say(prompt)]),
            None => whose,
        }
    }

    /// What the seat in view is to do, if it is to move and the game says.
    pub(crate) fn prompt(&self) -> Option<Words> {
        let seat = self.at.seat?;
        self.game.state().turn().seats().contains(&seat).then(|| self.picture.prompt(&self.at, &[])).flatten()
    }

    /// All that the listener may know of the move at this place.
    pub(crate) fn line(&self, at: usize) -> String {
        self.line_of(at, |_| true)
    }

    /// As much of that as is spoken unasked. News that is also the prompt is left for that to say.
    pub(crate) fn spoken_line(&self, at: usize, speech: Verbosity) -> String {
        let prompt = self.prompt();
        self.line_of(at, |news| {
            Some(news.words()) != prompt.as_ref() && (speech == Verbosity::Full || !self.is_aside(news))
        })
    }

    /// Those who share an open board, or only watch, hear everything.
    fn is_aside(&self, news: &News<KeyOf<P>>) -> bool {
        let has_people = (0..self.game.setup().seats.len()).any(|seat| self.game.is_human(Seat(seat)));
        let is_handing_over = self.at.seat.is_none() && has_people;
        (self.at.audience.listener.is_some() || is_handing_over) && news.is_aside_for(self.at.seat)
    }

    fn line_of(&self, at: usize, is_told: impl Fn(&News<KeyOf<P>>) -> bool) -> String {
        let played = &self.game.played()[at];
        let news = played.news.iter().filter(|news| news.is_for(self.at.seat) && is_told(news));
        let mut texts: Vec<String> = news.map(|news| self.at.say(news.words().clone())).collect();
        if at + 1 == self.game.played().len() {
            texts.extend(self.game.state().turn().outcome().map(|outcome| self.at.say(outcome.words())));
        }
        self.at.phrases.sentences(texts)
    }

    /// The object that the listener's news of a move is about.
    pub(crate) fn place(&self, at: usize) -> Option<KeyOf<P>> {
        let mut news = self.game.played()[at].news.iter().filter(|news| news.is_for(self.at.seat));
        news.find_map(|news| news.place()).cloned()
    }

    pub(crate) fn last_move(&self) -> String {
        self.lines(0, 1, |_| true).pop().unwrap_or_else(|| self.at.phrases.text("ask.no-move"))
    }

    /// What has happened since the seat in view last chose a move.
    pub(crate) fn since_own_turn(&self) -> Vec<String> {
        self.lines(self.after_own_turn(), MOST_TOLD, |_| true)
    }

    /// As much of that as is told at a hand-over.
    pub(crate) fn recap(&self, speech: Verbosity) -> Vec<String> {
        let matters =
            |news: &News<_>| speech == Verbosity::Full || !(news.is_routine() || self.is_aside(news));
        self.lines(self.after_own_turn(), MOST_TOLD, matters)
    }

    fn after_own_turn(&self) -> usize {
        let mut plays = self.game.played().iter().map(|played| &played.play);
        plays.rposition(|play| Some(play.seat) == self.at.seat && !play.automatic).map_or(0, |own| own + 1)
    }

    /// What the listener would have heard, had they been there all along.
    pub(crate) fn history(&self) -> Vec<String> {
        self.lines(0, MOST_REMEMBERED, |_| true)
    }

    /// Each seat's name and score.
    pub(crate) fn scores(&self) -> Vec<(String, String)> {
        let mut scores = Vec::new();
        for seat in (0..self.game.setup().seats.len()).map(Seat) {
            if let Some(score) = self.picture.score(&self.at, seat) {
                let is_listener = self.at.audience.listener == Some(seat.0);
                let name = if is_listener { self.at.phrases.text("seat.you") } else { self.name(seat) };
                scores.push((name, self.at.say(score)));
            }
        }
        scores
    }

    pub(crate) fn score(&self) -> String {
        let phrases = self.at.phrases;
        let scores = self.scores();
        if scores.is_empty() {
            return phrases.text("ask.no-score");
        }
        phrases.sentences(
            scores.into_iter().map(|(name, score)| phrases.fill("entry", [("name", name), ("value", score)])),
        )
    }

    pub(crate) fn hand(&self) -> String {
        let hand = self.picture.hand(&self.at);
        if hand.is_empty() {
            return self.at.phrases.text("ask.no-hand");
        }
        self.at.say(Words::built_in("list.sentence").with("text", hand))
    }

    pub(crate) fn title(&self) -> Option<String> {
        self.picture.title(&self.at).map(|title| self.at.say(title))
    }

    pub(crate) fn name(&self, seat: Seat) -> String {
        self.at.audience.names.get(seat.0).cloned().unwrap_or_default()
    }

    /// The last `most` lines that say anything, from the move at `first` on.
    fn lines(&self, first: usize, most: usize, is_told: impl Fn(&News<KeyOf<P>>) -> bool) -> Vec<String> {
        let latest_first = (first..self.game.played().len()).rev().map(|at| self.line_of(at, &is_told));
        let mut lines: Vec<String> = latest_first.filter(|line| !line.is_empty()).take(most).collect();
        lines.reverse();
        lines
    }

    fn whose_turn(&self, turn: &Turn) -> Words {
        let listener = self.at.audience.listener.map(Seat).filter(|seat| turn.seats().contains(seat));
        match (listener, turn.seats()) {
            (Some(seat), _) => match P::Rules::role(seat) {
                Some(role) => Words::built_in("turn.yours-as").with("role", role),
                None => Words::built_in("turn.yours"),
            },
            (None, &[seat]) => Words::built_in("turn.theirs").with("who", seat),
            (None, seats) => Words::built_in("turn.several").with("who", seats.to_vec()),
        }
    }
}
