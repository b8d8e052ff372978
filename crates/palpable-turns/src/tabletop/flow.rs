//! From one position to the next: starting, moving, taking back, looking back and handing over.

use palpable_rules::{Chance, Choice, Knowledge, Match, Seat, Setup, TurnBased};
use palpable_runtime::Context;
use palpable_words::Words;

use super::{Message, TableMessage, Tabletop};
use crate::choosing::Choosing;
use crate::computer::Decision;
use crate::picture::MoveOf;
use crate::saves::Earlier;
use crate::seating::{HandOver, Seating};
use crate::{Picture, TableKey};

impl<P: Picture> Tabletop<P> {
    /// Goes on with the saved match, or starts one.
    pub(super) fn open(&mut self, context: &mut Context<Self>) {
        let setup = Setup { seconds: self.preferences.seconds, ..self.opening.setup(context.seed()) };
        let Some((saved, request)) = self.saves.load(&self.opening, context) else {
            let game = Match::new(self.opening.rules.clone(), setup)
                .expect("the rules can start as they were launched");
            self.set_match(game, context);
            return self.introduce(None, context);
        };
        if !self.opening.goes_on_with(&saved, &request) {
            self.current = saved;
            if self.start(setup, context) {
                context.announce(self.shown.phrases.text("match.put-aside"));
            }
            return;
        }
        self.set_match(saved, context);
        let title = self.narrator().title().unwrap_or_else(|| self.shown.phrases.text("match.title"));
        if self.current.played().is_empty() {
            self.introduce(None, context);
        } else {
            self.introduce(Some(self.shown.phrases.fill("match.resumed", [("title", title)])), context);
        }
    }

    /// Starts another match like `like`, but with its own chance.
    pub(super) fn start_again(&mut self, mut like: Setup, context: &mut Context<Self>) {
        like.seed = Chance::new(like.seed).seed() ^ Chance::new(!context.seed()).seed();
        like.position = None;
        for variant in P::Rules::variants().iter().filter(|variant| variant.default.is_none()) {
            like.options.remove(variant.id);
        }
        self.start(like, context);
    }

    /// Says whether the match that it replaces has been kept.
    fn start(&mut self, setup: Setup, context: &mut Context<Self>) -> bool {
        let game = match Match::new(self.opening.rules.clone(), setup) {
            Ok(game) => game,
            Err(error) => {
                context.refuse(error.to_string());
                return false;
            }
        };
        let is_kept = self.saves.put_aside(&self.current, &self.opening, context);
        self.set_match(game, context);
        self.saves.save(&self.current, &self.opening, context);
        let title = self.narrator().title().unwrap_or_else(|| self.shown.phrases.text("match.new"));
        self.introduce(Some(title), context);
        is_kept
    }

    pub(super) fn bring_back(&mut self, earlier: Earlier<P::Rules>, context: &mut Context<Self>) {
        let game = self.saves.swap(&self.current, earlier, &self.opening, context);
        self.set_match(game, context);
        self.saves.save(&self.current, &self.opening, context);
        self.introduce(Some(self.shown.phrases.text("match.back")), context);
    }

    /// Makes another match the one in hand.
    pub(super) fn set_match(&mut self, game: Match<P::Rules>, context: &mut Context<Self>) {
        let was_in_view = self.seating.seat;
        self.cut_news_short(context);
        self.current = game;
        self.seating = Seating::new(&self.current);
        self.clear_entry();
        self.follow_game(context);
        if <P::Rules as TurnBased>::Seen::HAS_SECRETS
            && was_in_view != self.seating.seat
            && self.seating.seat.is_some()
        {
            context.clear_history();
        }
        context.set_history(self.narrator().history());
    }

    /// Says how things stand, and at the start how to win.
    fn introduce(&mut self, first: Option<String>, context: &mut Context<Self>) {
        let narrator = self.narrator();
        let mut texts = vec![first.unwrap_or_default(), narrator.status()];
        if self.current.last_choice().is_none() {
            texts.push(self.say(&self.picture.goal()));
        }
        self.shown.prompt = narrator.prompt();
        context.announce(self.shown.phrases.sentences(texts));
    }

    /// Brings everything up to date with the match, and drops whatever was half done.
    pub(super) fn follow_game(&mut self, context: &mut Context<Self>) {
        let was_in_view = self.seating.seat;
        self.seating.follow(&self.current);
        if let Some(seat) = was_in_view.filter(|_| self.seating.is_waiting()) {
            self.leave_seat(seat, context);
        }
        self.follow_seat(context);
    }

    pub(super) fn follow_seat(&mut self, context: &mut Context<Self>) {
        let seat = self.seating.seat;
        self.shown.audience = self.seating.audience(&self.current, &self.shown.phrases);
        self.shown.seen = Knowledge::of(self.current.state(), seat);
        self.shown.review = None;
        self.playback.stop(context);
        self.shown.why_not_undo = self.current.why_not_undo(seat);
        self.computer.start(&self.current, TableMessage(Message::Think), context);
        self.choosing = self.choose(|_, mover| Choosing::new(mover)).unwrap_or_else(Choosing::idle);
        self.shown.has_had_options |= !self.choosing.next.options.is_empty();
        self.clock.set(self.mover().and(self.current.setup().seconds), context);
        if let Some(seat) =
            self.mover().filter(|_| !self.choosing.next.goes_on() && !self.choosing.has_finish())
        {
            context.refuse(self.say(&Words::built_in("turn.stuck").with("who", self.narrator().name(seat))));
        }
    }

    /// Leaves nothing of a seat on the screen or in what can be heard again.
    fn leave_seat(&mut self, seat: Seat, context: &mut Context<Self>) {
        if let Some(key) = context.focused().and_then(TableKey::game) {
            self.seating.places.insert(seat, key.clone());
        }
        self.clear_entry();
        context.clear_history();
    }

    /// Closes any dialog, and empties the field.
    pub(super) fn clear_entry(&mut self) {
        self.dialog = None;
        if let Some(typed) = &mut self.typed {
            typed.clear();
        }
    }

    /// Hides the secrets of a player who has finished looking.
    pub(super) fn begin_hand_over(&mut self, context: &mut Context<Self>) {
        if let (Some(HandOver::Due(next)), Some(seat)) = (self.seating.hand_over, self.seating.seat) {
            self.seating.seat = None;
            self.seating.hand_over = Some(HandOver::Waiting(next));
            self.leave_seat(seat, context);
            self.follow_seat(context);
        }
    }

    /// Shows the next player their game, as they left it.
    pub(super) fn end_hand_over(&mut self, context: &mut Context<Self>) {
        let Some(HandOver::Waiting(seat)) = self.seating.hand_over.take() else { return };
        self.seating.seat = Some(seat);
        self.follow_seat(context);
        context.clear_history();
        if let Some(place) = self.seating.places.remove(&seat) {
            context.try_focus(place.into());
        }
        self.focus_first_option(context);
        let narrator = self.narrator();
        context.set_history(narrator.history());
        let texts = narrator.recap(context.settings().speech).into_iter().chain([narrator.status()]);
        context.answer(self.shown.phrases.sentences(texts));
        self.shown.prompt = narrator.prompt();
    }

    /// Makes the move that the person at the screen has chosen.
    pub(super) fn play(&mut self, choice: Choice<MoveOf<P>>, context: &mut Context<Self>) {
        let Some(seat) = self.mover() else { return context.refuse(self.narrator().status()) };
        if self.current.play(seat, choice).is_err() {
            return context.refuse(self.shown.phrases.text("move.refused"));
        }
        self.dialog = None;
        let had_options = !self.choosing.next.options.is_empty();
        let was_button = self.choosing.steps.is_empty() && self.choosing.has_only_options();
        self.follow_game(context);
        let is_typing = matches!(context.focused(), Some(TableKey::Control(crate::Control::Typed)));
        if !had_options {
            self.focus_first_option(context);
        }
        if was_button
            && !is_typing
            && self.choosing.next.options.is_empty()
            && let Some(first) = self.choosing.targets().into_iter().next()
        {
            context.try_focus(first.into());
        }
        if self.preferences.focus_follows_news
            && !is_typing
            && let Some(place) = self.narrator().place(self.current.played().len() - 1)
        {
            context.try_focus(place.into());
        }
        self.report(1, context);
    }

    /// Makes the move that the computer has chosen. A person who is choosing at the same time is not disturbed.
    pub(super) fn play_decision(&mut self, decision: Decision<MoveOf<P>>, context: &mut Context<Self>) {
        let Decision { seat, choice, is_automatic } = decision;
        let chooser = self.mover().filter(|&mover| mover != seat);
        let play = if is_automatic { Match::play_for } else { Match::play };
        let played = choice.map(|choice| play(&mut self.current, seat, choice));
        if played != Some(Ok(())) {
            return context
                .refuse(self.say(&Words::built_in("turn.stuck").with("who", self.narrator().name(seat))));
        }
        let half_done = std::mem::replace(&mut self.choosing, Choosing::idle());
        let seconds_left = self.clock.left;
        self.follow_game(context);
        if chooser.is_some() && chooser == self.mover() {
            self.choosing = half_done;
            self.choose(Choosing::refresh);
            self.clock.left = seconds_left;
            self.play_news(1, context);
            // They know that it is their turn.
            self.saves.save(&self.current, &self.opening, context);
            let line =
                self.narrator().spoken_line(self.current.played().len() - 1, context.settings().speech);
            return context.announce(line);
        }
        self.report(1, context);
    }

    /// Whether nobody has yet played in this match, so that undo brings back the one that it replaced.
    pub(super) fn undoes_new_game(&self) -> bool {
        let is_played = self.current.played().iter().any(|played| self.current.is_human(played.play.seat));
        !is_played
            && self.current.last_choice().is_none()
            && !self.current.can_redo()
            && self.saves.has_replaced()
    }

    pub(super) fn undo(&mut self, context: &mut Context<Self>) {
        if self.undoes_new_game() {
            return match self.saves.replaced(&self.opening, context) {
                Some(earlier) => self.bring_back(earlier, context),
                None => context.refuse(self.shown.phrases.text("undo.nothing")),
            };
        }
        if let Err(reason) = self.current.undo(self.seating.seat) {
            return context.refuse(self.say(&reason));
        }
        self.cut_news_short(context);
        self.follow_game(context);
        self.saves.save(&self.current, &self.opening, context);
        self.shown.prompt = self.narrator().prompt();
        context.announce(
            self.shown.phrases.sentences([self.shown.phrases.text("undo.done"), self.narrator().status()]),
        );
    }

    pub(super) fn redo(&mut self, context: &mut Context<Self>) {
        let before = self.current.played().len();
        self.current.redo();
        self.follow_game(context);
        self.report(self.current.played().len() - before, context);
    }

    /// Shows the position after this many moves, says the last of them, and takes focus to its place if `goes_there`.
    pub(super) fn review(&mut self, moves: usize, goes_there: bool, context: &mut Context<Self>) {
        if moves < self.current.played().len() {
            self.cut_news_short(context);
            self.shown.review =
                Some((moves, Knowledge::of(&self.current.state_after(moves), self.seating.seat)));
            self.computer.stop(context);
            self.choose(|choosing, mover| *choosing = Choosing::new(mover));
        } else if self.shown.review.take().is_some() {
            self.computer.start(&self.current, TableMessage(Message::Think), context);
        }
        let narrator = self.narrator();
        let last = moves.checked_sub(1);
        if let Some(place) = last.filter(|_| goes_there).and_then(|last| narrator.place(last)) {
            context.try_focus(place.into());
        }
        let line = last.map(|last| narrator.line(last)).unwrap_or_default();
        let position = self.review_status().unwrap_or_else(|| self.shown.phrases.text("review.now"));
        context.answer(self.shown.phrases.sentences([line, position]));
    }

    pub(super) fn review_status(&self) -> Option<String> {
        let phrases = &self.shown.phrases;
        Some(match self.shown.review.as_ref()?.0 {
            0 => phrases.text("review.at-start"),
            moves => phrases.fill("review.at", [("number", moves), ("count", self.current.played().len())]),
        })
    }

    /// Has the clock run, unless something keeps the player from the board.
    pub(super) fn run_clock(&mut self, context: &mut Context<Self>) {
        let is_free = self.dialog.is_none() && self.shown.review.is_none();
        self.clock.run_if(is_free, TableMessage(Message::Second), context);
    }
}
