//! Plays a turn-based game's moves by their typed form, in any one way.

use palpable_rules::Step;
use palpable_runtime::Game;
use palpable_turns::{Control, Picture, TableKey, Tabletop};

use super::{Harness, Way};

impl<P: Picture> Harness<Tabletop<P>> {
    /// The typed form of each legal move, once the computer has made its own. It is empty when the game is over.
    #[track_caller]
    pub fn moves(&mut self) -> Vec<String> {
        self.wait_until(|table| !table.is_thinking());
        self.game().typed_moves().map(|typed| typed.moves).unwrap_or_default()
    }

    /// Makes a move in one way, by each of the choices that lead to it. `text` only says which move is meant.
    #[track_caller]
    pub fn play(&mut self, way: Way, text: &str) {
        self.play_across(way, text, &[]);
    }

    /// As [`Self::play`], switching to each of `presenters` after the first choice.
    #[track_caller]
    pub fn play_across(&mut self, way: Way, text: &str, presenters: &[&str]) {
        let meanings = self.game().read(text);
        let [meaning] = &meanings[..] else { panic!("{text:?} is not one move, but {}", meanings.len()) };
        let mover = self.game().mover();
        let moves_before = self.game().current_match().played().len();
        let made = |harness: &Self| {
            let since =
                harness.game().current_match().played()[moves_before..].iter().map(|played| &played.play);
            since.filter(|play| Some(play.seat) == mover).map(|play| play.choice.chosen.clone()).next()
        };
        let is_dragged =
            way == Way::Drag && matches!(meaning.steps[..], [Step::Object(_), Step::Object(_), ..]);
        for (at, step) in meaning.steps.iter().enumerate() {
            match step {
                Step::Object(key) if is_dragged && at == 0 => self.pick_up(way, &key.clone().into()),
                Step::Object(key) if is_dragged && at == 1 => self.put_down(way, &key.clone().into()),
                Step::Object(key) => self.choose(way, &key.clone().into()),
                Step::Option(label) => self.choose_labelled(way, &self.game().say(label)),
                Step::Number(number) => {
                    self.set_value(way, &TableKey::Control(Control::Number), f64::from(*number));
                    self.choose(way, &TableKey::Control(Control::Confirm));
                }
                Step::Set(keys) => {
                    for key in keys {
                        self.choose(way, &key.clone().into());
                    }
                    self.run_action(way, "done");
                }
            }
            for name in presenters.iter().filter(|_| at == 0) {
                self.switch_presenter(name);
            }
        }
        if made(self).is_none() && meaning.choice.is_some() {
            self.run_action(way, "done");
        }
        assert_eq!(made(self), meaning.choice.clone().map(|choice| choice.chosen), "{text:?} by {way:?}");
    }
}
