//! Picking a thing up and putting it down, by any input.

use crate::{Context, Event, Game};

/// Where things may go, for a [`Placing`].
pub trait Rules<K> {
    /// Where the thing at `from` may go, or why it cannot be picked up.
    fn targets(&self, from: &K) -> Result<Vec<K>, String>;

    /// Why it cannot go to `to`, if there is more to say than that.
    fn why_not(&self, _from: &K, _to: &K) -> Option<String> {
        None
    }
}

/// What is held and where it may go. Keep it in the game's state and show it with [`View::placing`](crate::View::placing).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placing<K> {
    held: Option<K>,
    targets: Vec<K>,
}

impl<K> Default for Placing<K> {
    fn default() -> Self {
        Self { held: None, targets: Vec::new() }
    }
}

impl<K: Clone + PartialEq> Placing<K> {
    /// Follows an event, and gives where from and where to when it completes a move. A refusal is announced.
    ///
    /// Cancelling, pressing empty space or activating the held object again puts it back.
    pub fn apply<G: Game<Key = K>>(
        &mut self,
        event: &Event<G>,
        rules: &impl Rules<K>,
        context: &mut Context<G>,
    ) -> Option<(K, K)> {
        let refusal = match event {
            Event::Activate { key: to, .. } | Event::Drop { onto: Some(to), .. }
                if self.targets.contains(to) =>
            {
                return std::mem::take(self).held.map(|from| (from, to.clone()));
            }
            Event::Activate { key, .. } if self.held.as_ref() != Some(key) => self
                .pick(key, rules, context)
                .err()
                .map(|reason| self.why_not(key, rules, context).unwrap_or(reason)),
            Event::Drag { key, .. } => {
                self.release();
                self.pick(key, rules, context).err()
            }
            Event::Drop { onto: Some(to), .. } if self.held.as_ref() != Some(to) => {
                std::mem::take(self).why_not(to, rules, context)
            }
            // A tap that slips must pick a piece up as any other does.
            Event::Drop { onto: Some(_), .. } => None,
            Event::Activate { .. } | Event::Drop { .. } | Event::Cancel { .. } | Event::PressEmpty { .. } => {
                self.release();
                None
            }
            _ => None,
        };
        if let Some(reason) = refusal {
            context.refuse(reason);
        }
        None
    }

    /// What is held.
    pub fn held(&self) -> Option<&K> {
        self.held.as_ref()
    }

    /// Where it may go.
    pub fn targets(&self) -> &[K] {
        &self.targets
    }

    /// Puts back what is held. Call it when the board changes under the player's hand.
    pub fn release(&mut self) {
        *self = Self::default();
    }

    fn pick<G: Game>(&mut self, key: &K, rules: &impl Rules<K>, context: &Context<G>) -> Result<(), String> {
        let targets = rules.targets(key)?;
        if targets.is_empty() {
            return Err(context.phrases().text("cannot-move"));
        }
        *self = Self { held: Some(key.clone()), targets };
        Ok(())
    }

    fn why_not<G: Game>(&self, to: &K, rules: &impl Rules<K>, context: &Context<G>) -> Option<String> {
        Some(rules.why_not(self.held.as_ref()?, to).unwrap_or_else(|| context.phrases().text("cannot-place")))
    }
}

impl<K: palpable_scene::Key> crate::View<K> {
    /// Shows what is held as selected, and marks where it may go.
    pub fn placing(&mut self, placing: &Placing<K>) {
        self.select(placing.held());
        self.targets(placing.targets().iter().cloned());
    }
}
