//! Plays a turn-based game's moves by their typed form, in any one way.

use palpable_runtime::{Game, Inspector};
use palpable_turns::{Picture, Tabletop};

use super::{Harness, or_panic};
use crate::Way;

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
        let route = or_panic(self.game().route(text));
        for at in 0..route.gestures.len() {
            self.act(async |player| player.follow(way, &route, at).await);
            if at == 0 {
                for name in presenters {
                    self.switch_presenter(name);
                }
            }
        }
        assert!(self.game().has_made(&route), "{text:?} was not made by {way:?}");
    }
}
