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

/// Any number of selected objects, in the order they were chosen. It is kept and shown as a [`Selection`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MultiSelection<K>(pub Vec<K>);

impl<K> Default for MultiSelection<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Clone + PartialEq> MultiSelection<K> {
    /// Adds or removes what is activated, and clears on cancel.
    pub fn apply<G: Game<Key = K>>(&mut self, event: &Event<G>) {
        match event {
            Event::Activate { key, .. } if self.0.contains(key) => self.0.retain(|chosen| chosen != key),
            Event::Activate { key, .. } => self.0.push(key.clone()),
            Event::Cancel { .. } => self.0.clear(),
            _ => {}
        }
    }
}

impl<'a, K> IntoIterator for &'a MultiSelection<K> {
    type Item = &'a K;
    type IntoIter = std::slice::Iter<'a, K>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
