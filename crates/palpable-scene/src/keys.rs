//! Interns an author's keys as places in the tree.

use std::any::Any;
use std::borrow::Borrow;
use std::fmt::Debug;
use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// What names an object: any such type will do, usually an enum, a number or a string.
pub trait Key: Clone + Eq + Hash + Debug + 'static {}

impl<K: Clone + Eq + Hash + Debug + 'static> Key for K {}

/// A key as scripts and exports write it: its `Debug` form, or a string as it is.
pub fn key_text<K: Key>(key: &K) -> String {
    let any: &dyn Any = key;
    let string = any.downcast_ref::<String>().map(String::as_str).or(any.downcast_ref::<&str>().copied());
    string.map_or_else(
        || {
            let text = format!("{key:?}");
            text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(&text).to_owned()
        },
        str::to_owned,
    )
}

#[derive(Debug)]
pub(crate) struct Keys<K> {
    by_slot: Vec<Option<K>>,
    slots: HashTable<u32>,
}

impl<K> Default for Keys<K> {
    fn default() -> Self {
        Self { by_slot: Vec::new(), slots: HashTable::new() }
    }
}

impl<K: Key> Keys<K> {
    #[inline]
    pub(crate) fn key(&self, slot: u32) -> Option<&K> {
        self.by_slot.get(slot as usize)?.as_ref()
    }

    pub(crate) fn slot<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<u32>
    where
        K: Borrow<Q>,
    {
        self.slots
            .find(FxBuildHasher.hash_one(key), |&slot| self.key(slot).map(K::borrow) == Some(key))
            .copied()
    }

    pub(crate) fn reserve(&mut self, count: usize) {
        self.by_slot.reserve(count);
        self.slots.reserve(count, |&slot| hash_at(&self.by_slot, slot));
    }

    /// Gives an unknown key to a slot that has none.
    pub(crate) fn insert(&mut self, key: K, slot: u32) {
        if self.by_slot.len() <= slot as usize {
            self.by_slot.resize_with(slot as usize + 1, || None);
        }
        self.slots.insert_unique(FxBuildHasher.hash_one(&key), slot, |&slot| hash_at(&self.by_slot, slot));
        self.by_slot[slot as usize] = Some(key);
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        if let Some(key) = self.by_slot.get_mut(slot as usize).and_then(Option::take)
            && let Ok(entry) = self.slots.find_entry(FxBuildHasher.hash_one(&key), |&known| known == slot)
        {
            entry.remove();
        }
    }
}

fn hash_at<K: Hash>(by_slot: &[Option<K>], slot: u32) -> u64 {
    FxBuildHasher.hash_one(by_slot[slot as usize].as_ref().expect("the table holds only slots with keys"))
}
