//! Selection, as game state.

use crate::{Event, Game};

/// At most one selected object. Keep it in the game's state and show it with [`View::select`](crate::View::select).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Selection<K>(Option<K>);

impl<K> Default for Selection<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K> Selection<K> {
    /// Selects what is activated, and clears on cancel.
    pub fn apply<G: Game<Key = K>>(&mut self, event: &Event<G>)
    where
        K: Clone,
    {
        match event {
            Event::Activate { key, .. } => self.0 = Some(key.clone()),
            Event::Cancel { .. } => self.0 = None,
            _ => {}
        }
    }

    /// What is selected.
    pub fn get(&self) -> Option<&K> {
        self.0.as_ref()
    }

    /// Selects this, or nothing.
    pub fn set(&mut self, key: Option<K>) {
        self.0 = key;
    }
}

impl<'a, K> IntoIterator for &'a Selection<K> {
    type Item = &'a K;
    type IntoIter = std::option::Iter<'a, K>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
