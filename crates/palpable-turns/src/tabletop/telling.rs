//! What the player is told and shown of each move, and where they are led next.

use palpable_interact::Verbosity;
use palpable_rules::TurnBased;
use palpable_runtime::Context;

use super::{Message, TableMessage, Tabletop};
use crate::seating::HandOver;
use crate::{Control, Picture, TableKey};

impl<P: Picture> Tabletop<P> {
    /// Saves, and announces the last few moves with whatever the player needs to know next.
    pub(super) fn report(&mut self, moves: usize, context: &mut Context<Self>) {
        self.saves.save(&self.current, &self.opening, context);
        self.play_news(moves, context);
        let count = self.current.played().len();
        if self.current.played().last().map(|played| played.play.seat) != self.mover() {
            self.focus_first_option(context);
        }
        let narrator = self.narrator();
        let speech = context.settings().speech;
        let mut texts: Vec<String> =
            (count - moves..count).map(|at| narrator.spoken_line(at, speech)).collect();
        let prompt = narrator.prompt();
        if self.has_turn_come_round() {
            texts.push(narrator.status());
        } else if prompt != self.shown.prompt {
            texts.extend(prompt.as_ref().map(|prompt| self.say(prompt)));
        }
        if let Some(HandOver::Due(next)) = self.seating.hand_over {
            texts.push(self.shown.phrases.fill("hand-over.to", [("name", narrator.name(next))]));
        }
        if self.mover().is_some() {
            self.shown.prompt = prompt;
        }
        context.announce(self.shown.phrases.sentences(texts));
    }

    /// Whether the turn has just come to the seat in view, and not simply after one move of the only other.
    fn has_turn_come_round(&self) -> bool {
        let Some(mover) = self.mover() else { return false };
        let others =
            self.current.played().iter().rev().take_while(|played| played.play.seat != mover).take(2).count();
        let is_at_once = self.current.state().turn().seats().len() > 1;
        !is_at_once && (others > 1 || (others == 1 && self.current.setup().seats.len() > 2))
    }

    /// Plays the motion and sound of the last few moves, and has the computer wait for that.
    pub(super) fn play_news(&mut self, moves: usize, context: &mut Context<Self>) {
        if self.computer.is_hurried {
            return context.finish_motion();
        }
        let played = self.current.played();
        let seat = self.seating.seat;
        let news = played[played.len() - moves..].iter().flat_map(|played| &played.news);
        let news = news.filter(|news| news.is_for(seat));
        let wake = || TableMessage(Message::NextSound);
        self.playback.start(&self.picture, &self.shown.viewpoint(seat), news, wake, context);
        self.computer.wait_until(self.playback.ends_at);
    }

    /// Drops the flights and sounds of a position that is being left.
    pub(super) fn cut_news_short(&mut self, context: &mut Context<Self>) {
        if self.playback.ends_at > context.now() {
            context.finish_motion();
        }
        self.playback.stop(context);
    }

    pub(super) fn hurry(&mut self, context: &mut Context<Self>) {
        self.playback.stop(context);
        self.computer.hurry(TableMessage(Message::Think), context);
        context.finish_motion();
    }

    /// Takes focus to the first button, if the board has no part in what the player can do.
    pub(super) fn focus_first_option(&self, context: &mut Context<Self>) {
        let is_typing = matches!(context.focused(), Some(TableKey::Control(Control::Typed)));
        if self.choosing.has_only_options() && !is_typing {
            context.try_focus(TableKey::Control(Control::First));
        }
    }

    /// Shows the picture's advice in a first game, and says it if it is new.
    pub(super) fn give_hint(&mut self, context: &mut Context<Self>) {
        let is_wanted = self.mover().is_some() && !self.saves.has_replaced() && self.shown.review.is_none();
        let hint =
            if is_wanted { self.picture.hint(&self.narrator().at, &self.choosing.steps) } else { None };
        if let Some(hint) = self.hints.show(hint).filter(|_| context.settings().speech != Verbosity::Brief) {
            context.answer(self.say(&hint));
        }
    }
}
