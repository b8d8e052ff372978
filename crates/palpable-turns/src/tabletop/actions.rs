//! What the player can do besides choosing objects: the picture's actions, the move's options and the standard ones.

use palpable_rules::END_TURN;
use palpable_runtime::{Action, Context};
use palpable_words::Words;

use super::{Dialog, Message, Tabletop};
use crate::choosing::Choosing;
use crate::picture::MoveOf;
use crate::seating::HandOver;
use crate::setup_form::SetupForm;
use crate::standard::Standard;
use crate::{Control, Intent, Picture, TableKey};

impl<P: Picture> Tabletop<P> {
    /// The picture's come first, so that they win any key that both want.
    pub(super) fn list_actions(&self) -> Vec<Action<Message<MoveOf<P>>>> {
        let mut actions = Vec::new();
        let mut renamed = Vec::new();
        for action in self.picture.actions(&self.narrator().at) {
            let id = action.info().id.clone();
            match action.message().clone() {
                Intent::Own => actions.push(action.map(|_| Message::Own(id))),
                Intent::Move(chosen) => {
                    let is_legal =
                        self.mover().is_some_and(|seat| self.current.allows(seat, &chosen.clone().into()));
                    let reason = self.why_not_move().or_else(|| (!is_legal).then(|| self.status()));
                    actions.push(action.unless(reason).map(|_| Message::Move(chosen)));
                }
                Intent::Usual => renamed.push(action),
            }
        }
        let options = self.option_actions();
        let is_declared =
            |option: &Action<_>| actions.iter().any(|own| own.info().label == option.info().label);
        let options: Vec<_> = options.into_iter().filter(|option| !is_declared(option)).collect();
        actions.extend(options);
        for standard in Standard::ALL.into_iter().filter(|&standard| self.has(standard)) {
            let action = match renamed.iter().find(|action| action.info().id == standard.id()) {
                Some(own) => own.clone().map(|_| standard),
                None => standard.action(&self.shown.phrases),
            };
            actions.push(action.unless(self.why_not(standard)).map(Message::Standard));
        }
        actions
    }

    /// The options that can be chosen now. Under a dialog the first ones stay, so that focus has its button to go back to.
    pub(super) fn option_actions(&self) -> Vec<Action<Message<MoveOf<P>>>> {
        if self.shown.review.is_some() {
            return Vec::new();
        }
        let options = if self.choosing.needs_dialog() {
            &self.choosing.first_options
        } else {
            &self.choosing.next.options
        };
        let mut actions = Vec::new();
        for label in options {
            // Its id must be the same in every language.
            let id = Action::new((), label.id()).info().id.clone();
            let action = Action::new(Message::Option(label.clone()), self.say(label)).id(id);
            actions.push(if *label == Words::built_in(END_TURN) {
                action.id("end-turn").key("J")
            } else {
                action
            });
        }
        actions
    }

    /// Whether a standard action has any place in the game as it is.
    pub(super) fn has(&self, action: Standard) -> bool {
        match action {
            Standard::Done => self.choosing.has_finish() && self.shown.review.is_none(),
            Standard::HandOver => matches!(self.seating.hand_over, Some(HandOver::Due(_))),
            Standard::Present => self.shown.review.is_some(),
            Standard::MoreTime | Standard::StopClock => self.current.setup().seconds.is_some(),
            _ => true,
        }
    }

    fn why_not(&self, action: Standard) -> Option<String> {
        let phrases = &self.shown.phrases;
        let shown_moves = self.shown_moves();
        match action {
            Standard::Done => self.choosing.why_not_finish().map(|reason| self.say(&reason)),
            Standard::Undo if self.undoes_new_game() => None,
            Standard::Undo => self.shown.why_not_undo.as_ref().map(|reason| self.say(reason)),
            Standard::Redo => (!self.current.can_redo()).then(|| phrases.text("redo.nothing")),
            Standard::AllMoves => self.why_not_move(),
            Standard::MoreTime => self.clock.left.is_none().then(|| self.status()),
            Standard::Back => (shown_moves == 0).then(|| phrases.text("review.first")),
            Standard::Forward => self.shown.review.is_none().then(|| phrases.text("review.now")),
            _ => None,
        }
    }

    /// How many moves lead to the position on the screen.
    pub(super) fn shown_moves(&self) -> usize {
        self.shown.review.as_ref().map_or(self.current.played().len(), |(moves, _)| *moves)
    }

    pub(super) fn do_standard(&mut self, action: Standard, context: &mut Context<Self>) {
        let phrases = self.shown.phrases.clone();
        match action {
            Standard::Done => self.advance(Choosing::finish, context),
            Standard::HandOver => self.begin_hand_over(context),
            Standard::Present => self.review(self.current.played().len(), false, context),
            Standard::Back => self.review(self.shown_moves().saturating_sub(1), false, context),
            Standard::Forward => self.review(self.shown_moves() + 1, false, context),
            Standard::Undo => self.undo(context),
            Standard::Redo => self.redo(context),
            Standard::New => self.start_again(self.current.setup().clone(), context),
            Standard::Players => {
                self.dialog = Some(Dialog::Setup(SetupForm { draft: self.current.setup().clone() }))
            }
            Standard::EarlierGames => match self.saves.earlier(&self.opening, context) {
                earlier if earlier.is_empty() => context.refuse(phrases.text("match.no-earlier")),
                earlier => self.dialog = Some(Dialog::Earlier(earlier)),
            },
            Standard::Type => {
                self.typed.get_or_insert_default();
                context.focus(TableKey::Control(Control::Typed));
            }
            Standard::AllMoves => {
                let moves = self.notation().map(|notation| notation.list()).unwrap_or_default();
                self.dialog = Some(Dialog::Moves("typed.list", moves));
            }
            Standard::Rules => self.dialog = Some(Dialog::Rules),
            Standard::Hurry => self.hurry(context),
            Standard::MoreTime => {
                let left = self
                    .clock
                    .left
                    .unwrap_or_default()
                    .saturating_add(self.current.setup().seconds.unwrap_or_default());
                self.clock.left = Some(left);
                context.answer_and_show(phrases.fill("clock.warning", [("count", left)]));
            }
            Standard::StopClock => {
                self.current.set_seconds(None);
                self.clock.set(None, context);
                self.saves.save(&self.current, &self.opening, context);
                context.announce(phrases.text("clock.stopped"));
            }
            Standard::Status => context.answer_and_show(self.status()),
            Standard::Score => context.answer_and_show(self.narrator().score()),
            Standard::LastMove => context.answer_and_show(self.narrator().last_move()),
            Standard::Since => match self.narrator().since_own_turn() {
                lines if lines.is_empty() => context.answer_and_show(phrases.text("ask.nothing-since")),
                lines => context.answer_and_show(phrases.sentences(lines)),
            },
            Standard::Hand => context.answer_and_show(self.narrator().hand()),
        }
    }
}
