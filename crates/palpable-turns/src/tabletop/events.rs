//! From what the player does to the choices of a move.

use palpable_interact::Source;
use palpable_rules::{Meaning, Step};
use palpable_runtime::{Context, Event};
use palpable_words::Words;

use super::{Dialog, Message, TableMessage, Tabletop};
use crate::choosing::{Choosing, Mover, Progress};
use crate::clock::Tick;
use crate::picture::{KeyOf, MoveOf};
use crate::{Control, Picture, Response, Setting, TableKey};

/// The most moves that a refusal names.
const MOST_NAMED: usize = 8;

impl<P: Picture> Tabletop<P> {
    pub(super) fn follow_event(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match event {
            Event::Message(TableMessage(message)) => self.receive(message, context),
            Event::Activate { key: TableKey::Game(key), .. } => {
                self.advance(|choosing, mover| choosing.activate(mover, key), context);
            }
            Event::Drag { key: TableKey::Game(key), .. } => {
                self.advance(|choosing, mover| choosing.lift(mover, key), context)
            }
            // Lifting it has already been refused, if it is not the player's turn.
            Event::Drop { key: TableKey::Game(key), onto, .. } if self.why_not_move().is_none() => {
                let onto = onto.as_ref().and_then(TableKey::game).cloned();
                self.advance(|choosing, mover| choosing.drop(mover, key, onto), context);
            }
            Event::Secondary { key: TableKey::Game(key), cause } => {
                // A finger that rests on something that can be chosen may only be slow.
                let may_be_slow = cause.source == Source::Touch && self.choosing.offers(&key);
                self.act("secondary", Some(key), context);
                self.dialog.take_if(|dialog| may_be_slow && matches!(dialog, Dialog::CloseUp(_)));
            }
            Event::Activate { key: TableKey::Control(control), .. } => self.press(control, context),
            Event::Adjust { key: TableKey::Control(control), by, .. } => self.adjust(&control, by),
            Event::Edit { key: TableKey::Control(control), text } => match (control, &mut self.dialog) {
                (Control::Setup(Setting::Name(seat)), Some(Dialog::Setup(form))) => form.rename(seat, &text),
                _ => self.typed = Some(text),
            },
            Event::Cancel { .. } => self.cancel(context),
            Event::PressEmpty { .. } if self.choosing.members.is_empty() => self.put_back(),
            _ => context.keep_view(),
        }
    }

    fn receive(&mut self, message: Message<MoveOf<P>>, context: &mut Context<Self>) {
        match message {
            Message::Standard(action) => self.do_standard(action, context),
            Message::Own(id) => self.act(&id, context.focused().and_then(TableKey::game).cloned(), context),
            Message::Move(chosen) => self.advance(|_, _| Progress::Finished(chosen.into()), context),
            Message::Option(label) => {
                self.advance(|choosing, mover| choosing.take(mover, Step::Option(label)), context)
            }
            Message::Think => match self.computer.think(TableMessage(Message::Think), context) {
                Some(decision) => self.play_decision(decision, context),
                None => context.keep_view(),
            },
            Message::NextSound => {
                self.playback.play_next_sound(context);
                context.keep_view();
            }
            Message::Second => match (self.clock.tick(), self.mover()) {
                (Tick::Warning(left), _) => {
                    context.announce(self.shown.phrases.fill("clock.warning", [("count", left)]))
                }
                (Tick::TimeIsUp, Some(seat)) => {
                    context.announce(self.shown.phrases.text("clock.up"));
                    self.computer.stand_in(&self.current, seat, TableMessage(Message::Think), context);
                    self.choosing = Choosing::idle();
                }
                _ => {}
            },
        }
    }

    /// Why the person at the screen cannot choose anything now.
    pub(super) fn why_not_move(&self) -> Option<String> {
        self.review_status().or_else(|| self.mover().is_none().then(|| self.status()))
    }

    /// Takes the move in hand further, and makes it if it is then whole.
    pub(super) fn advance(
        &mut self,
        step: impl FnOnce(&mut Choosing<P::Rules>, &Mover<P::Rules>) -> Progress<MoveOf<P>>,
        context: &mut Context<Self>,
    ) {
        if let Some(reason) = self.why_not_move() {
            return context.refuse(reason);
        }
        let had_dialog = self.choosing.needs_dialog();
        let steps_before = self.choosing.steps.len();
        match self.choose(step) {
            Some(Progress::Finished(choice)) => self.play(choice, context),
            Some(Progress::Refused(reason)) => context.refuse(self.say(&reason)),
            // A dialog that asks its next question starts at the top again.
            _ if had_dialog && self.choosing.needs_dialog() => {
                let first =
                    if self.choosing.next.number.is_some() { Control::Number } else { Control::Option(0) };
                context.try_focus(TableKey::Control(first));
            }
            _ if self.choosing.steps.len() > steps_before && !self.choosing.needs_dialog() => {
                if let Some(prompt) = self.step_prompt() {
                    context.answer(prompt);
                }
            }
            _ => {}
        }
    }

    /// What to do next in a move that has been begun, if there is more to say than the marks do.
    pub(super) fn step_prompt(&self) -> Option<String> {
        let own = self
            .picture
            .prompt(&self.narrator().at, &self.choosing.steps)
            .filter(|_| !self.choosing.steps.is_empty());
        own.or_else(|| self.choosing.how_many()).map(|prompt| self.say(&prompt))
    }

    /// Where the stepper of the move in hand stands.
    pub(super) fn number(&self) -> Option<u32> {
        let range = self.choosing.next.number.as_ref()?.range.clone();
        let number = self.choosing.number.unwrap_or_else(|| self.picture.first_number(range.clone()));
        Some(number.clamp(*range.start(), *range.end()))
    }

    fn adjust(&mut self, control: &Control, by: i32) {
        match (control, &mut self.dialog) {
            (Control::Setup(setting), Some(Dialog::Setup(form))) => form.adjust::<P::Rules>(setting, by),
            _ => self.choosing.number = self.number().map(|number| number.saturating_add_signed(by)),
        }
    }

    fn press(&mut self, control: Control, context: &mut Context<Self>) {
        match control {
            Control::Typed => self.enter_typed(context),
            Control::Option(at) => {
                if let Some(label) = self.choosing.next.options.get(at).cloned() {
                    self.receive(Message::Option(label), context);
                }
            }
            Control::Confirm => {
                if let Some(number) = self.number() {
                    self.advance(|choosing, mover| choosing.take(mover, Step::Number(number)), context);
                }
            }
            Control::Line(at) => self.review(at + 1, true, context),
            Control::Entry(at) => match self.dialog.take() {
                Some(Dialog::Moves(_, mut meanings)) => self.take_meaning(meanings.swap_remove(at), context),
                Some(Dialog::Earlier(mut earlier)) => self.bring_back(earlier.swap_remove(at), context),
                _ => {}
            },
            Control::Ready => self.end_hand_over(context),
            Control::Setup(setting) => self.press_in_setup(&setting, context),
            Control::Number | Control::First => {}
        }
    }

    fn press_in_setup(&mut self, setting: &Setting, context: &mut Context<Self>) {
        let Some(Dialog::Setup(form)) = &mut self.dialog else { return };
        form.choose(setting);
        let draft = form.draft.clone();
        match setting {
            Setting::Start => self.start_again(draft, context),
            Setting::Apply if form.fits(&self.current) => {
                self.current.seats_mut().clone_from_slice(&draft.seats);
                self.current.set_seconds(draft.seconds);
                self.dialog = None;
                self.follow_game(context);
                self.saves.save(&self.current, &self.opening, context);
                context.announce(self.narrator().status());
            }
            _ => {}
        }
    }

    fn cancel(&mut self, context: &mut Context<Self>) {
        if self.seating.is_waiting() {
            context.refuse(self.status());
        } else if self.dialog.is_some() {
            self.dialog = None;
        } else if self.shown.review.is_some() {
            self.review(self.current.played().len(), false, context);
        } else {
            self.put_back();
        }
    }

    fn put_back(&mut self) {
        self.choose(|choosing, mover| *choosing = Choosing::new(mover));
    }

    fn act(&mut self, id: &str, focus: Option<KeyOf<P>>, context: &mut Context<Self>) {
        match self.picture.act(id, &self.shown.viewpoint(self.seating.seat), focus.as_ref()) {
            Response::Nothing => {}
            Response::Say(words) => context.answer_and_show(self.say(&words)),
            Response::Refuse(reason) => context.refuse(self.say(&reason)),
            Response::Show(close_up) => self.dialog = Some(Dialog::CloseUp(close_up)),
            Response::Play(chosen) => self.receive(Message::Move(chosen), context),
        }
    }

    /// Plays what is in the field, or goes as far as it leads, or asks which move it means.
    fn enter_typed(&mut self, context: &mut Context<Self>) {
        if let Some(reason) = self.why_not_move() {
            return context.refuse(reason);
        }
        let text = self.typed.clone().unwrap_or_default();
        let mut meanings = self
            .notation()
            .map(|notation| notation.read_after(&self.choosing.steps, &text))
            .unwrap_or_default();
        if meanings.is_empty() {
            return context.refuse(self.why_not_typed(&text));
        }
        self.typed = Some(String::new());
        if meanings.len() == 1 {
            self.take_meaning(meanings.remove(0), context);
        } else {
            self.dialog = Some(Dialog::Moves("typed.which", meanings));
        }
    }

    /// Plays a script's text only if it is one whole move. Otherwise nothing changes.
    pub(super) fn play_text(&mut self, text: &str, context: &mut Context<Self>) -> Result<(), String> {
        if let Some(reason) = self.why_not_move() {
            return Err(reason);
        }
        if self.dialog.is_some() {
            return Err(self.shown.phrases.text("in-dialog"));
        }
        let about = |id| Words::built_in(id).with("text", text.trim());
        match &self.read(text)[..] {
            [] => Err(self.why_not_typed(text)),
            [Meaning { choice: Some(choice), .. }] => {
                self.play(choice.clone(), context);
                Ok(())
            }
            [_] => Err(self.say(&about("typed.unfinished"))),
            several => {
                let texts: Vec<&str> =
                    several.iter().take(MOST_NAMED).map(|meaning| &*meaning.text).collect();
                Err(self.say(&about("typed.ambiguous").with("moves", texts.join("; "))))
            }
        }
    }

    fn take_meaning(&mut self, meaning: Meaning<KeyOf<P>, MoveOf<P>>, context: &mut Context<Self>) {
        match meaning.choice {
            Some(choice) => self.advance(|_, _| Progress::Finished(choice), context),
            None => self.advance(|choosing, mover| choosing.go_to(mover, meaning.steps), context),
        }
    }

    fn why_not_typed(&self, text: &str) -> String {
        if !text.trim().is_empty() {
            return self.shown.phrases.fill("typed.illegal", [("text", text.trim())]);
        }
        let example = self.notation().and_then(|notation| notation.list().into_iter().next());
        self.shown
            .phrases
            .fill("typed.empty", [("example", example.map(|meaning| meaning.text).unwrap_or_default())])
    }
}
