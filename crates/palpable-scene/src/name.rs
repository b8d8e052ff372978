//! What a node that has no key is known by.

use std::any::Any;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::Key;

/// Stands in for a key in a scene whose keys are of another type. Names of different types never clash.
///
/// ```
/// # use palpable_scene::Name;
/// assert_eq!(Name::new(7_u8), Name::new(7_u8));
/// assert_ne!(Name::new(7_u8), Name::new(7_u16));
/// assert_eq!(Name::new(7_u8).get(), Some(&7_u8));
/// ```
#[derive(Clone)]
pub struct Name(Arc<dyn AnyKey>);

trait AnyKey: Any + Debug + Send + Sync {
    fn equals(&self, other: &Name) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<T: Key + Send + Sync> AnyKey for T {
    fn equals(&self, other: &Name) -> bool {
        other.get() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl Name {
    /// A name that is equal to those made from an equal value.
    pub fn new(value: impl Key + Send + Sync) -> Self {
        Self(Arc::new(value))
    }

    /// What it was made from, if that was a `T`.
    pub fn get<T: 'static>(&self) -> Option<&T> {
        let value: &dyn Any = &*self.0;
        value.downcast_ref()
    }

    /// What an error calls it.
    pub(crate) fn to_text(&self) -> String {
        self.get::<String>().cloned().unwrap_or_else(|| format!("{self:?}"))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(other)
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (*self.0).feed(state);
    }
}

impl Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
