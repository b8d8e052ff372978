//! Lets whoever runs a host decide what reaches the game.

use palpable_interact::{Input, Request};

use super::Host;
use crate::{Context, Game};

/// Something of the player's that is about to be acted on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Delivery<'a> {
    /// Raw input, for [`Game::input`]. If it is held back, it still moves focus and makes requests.
    Input(&'a Input),
    /// What an input asks of the game or the toolkit.
    Request(&'a Request),
}

/// Says whether a delivery goes ahead.
pub type Filter = Box<dyn FnMut(Delivery<'_>) -> bool>;

impl<G: Game> Host<G> {
    /// Has `filter` asked about each delivery from now on. With `None`, all go ahead.
    pub fn set_filter(&mut self, filter: Option<Filter>) {
        self.filter = filter;
    }

    /// Changes the game from outside, and follows the change. A recording has no trace of it.
    pub fn apply(&mut self, change: impl FnOnce(&mut G, &mut Context<G>)) {
        self.call(change);
        self.refresh();
    }

    pub(super) fn admits(&mut self, delivery: Delivery<'_>) -> bool {
        self.filter.as_mut().is_none_or(|filter| filter(delivery))
    }
}
