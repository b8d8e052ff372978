//! Why a scene refuses an object.

use std::fmt::{self, Debug, Display};

use crate::{MAX_DASHES, MAX_DEPTH};

/// An edit that was refused. The scene is as it was before.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneError<K> {
    /// The key of the object at fault or, if it has none, of the nearest keyed object around it.
    pub key: Option<K>,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong with an object. Its text gives the remedy.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Two objects have one key.
    #[error("its key is used twice; give each object a key of its own")]
    DuplicateKey,
    /// Two groups have one name.
    #[error("the group name {0:?} is used twice; give each named or memoised group a name of its own")]
    DuplicateName(String),
    /// No object has this key.
    #[error("no object has this key; add the object first")]
    UnknownKey,
    /// A group was to be kept that is not in the scene.
    #[error("there is no group named {0:?} to keep; describe it first")]
    UnknownName(String),
    /// An object or zone has no label.
    #[error("its label is blank; say what a player should hear, or make it a decoration")]
    BlankLabel,
    /// The named property holds NaN or an infinity.
    #[error("its {0} has a number that is not finite; look for a division by zero")]
    NonFinite(&'static str),
    /// The named property has a size below zero.
    #[error("its {0} has a negative size; use zero or more, and mirror with a negative scale")]
    NegativeSize(&'static str),
    /// A polygon has under two points.
    #[error("its polygon has under two points; give it at least two")]
    TooFewPoints,
    /// A [`Shape::polyline`](crate::Shape::polyline) has a fill.
    #[error("an open polygon cannot be filled; close it with Shape::polygon, or only stroke it")]
    FilledOpenPolygon,
    /// A grid or hex zone has no columns.
    #[error("its zone has no columns; give it at least one")]
    NoColumns,
    /// A stroke has over [`MAX_DASHES`] dashes.
    #[error("its stroke has over {MAX_DASHES} dashes; use longer ones")]
    TooManyDashes,
    /// Groups nest over [`MAX_DEPTH`] deep.
    #[error("it is nested over {MAX_DEPTH} deep; use fewer groups")]
    TooDeep,
}

impl<K: Debug> Display for SceneError<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.key {
            Some(key) => write!(f, "object {key:?}: {}", self.fault),
            None => write!(f, "an object with no key: {}", self.fault),
        }
    }
}

impl<K: Debug> std::error::Error for SceneError<K> {}
