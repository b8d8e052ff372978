//! A small memory of what was worked out lately.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// It holds up to twice this many.
const GENERATION: usize = 512;

/// Values by key. One that is not asked for in a whole generation is forgotten.
#[derive(Debug)]
pub(crate) struct Recent<K, V> {
    young: FxHashMap<u64, (K, V)>,
    old: FxHashMap<u64, (K, V)>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { young: FxHashMap::default(), old: FxHashMap::default() }
    }
}

impl<K: Hash + PartialEq, V: Clone> Recent<K, V> {
    pub(crate) fn get(&mut self, key: &K) -> Option<V> {
        let hash = FxBuildHasher.hash_one(key);
        let young = self.young.get(&hash).filter(|(known, _)| known == key).map(|(_, value)| value.clone());
        young.or_else(|| {
            self.old.remove(&hash).filter(|(known, _)| known == key).map(|(key, value)| self.keep(key, value))
        })
    }

    /// Remembers a value, and gives it back.
    pub(crate) fn keep(&mut self, key: K, value: V) -> V {
        if self.young.len() == GENERATION {
            self.old = std::mem::take(&mut self.young);
        }
        self.young.insert(FxBuildHasher.hash_one(&key), (key, value.clone()));
        value
    }
}
