//! What a view says apart from its objects in place.

use palpable_interact::{Heading, Replaces};
use palpable_scene::kurbo::Insets;
use palpable_scene::{Amendment, Color, Object, Rect};

use crate::Marker;

/// A memo repeats its directives when it is skipped.
#[derive(Clone)]
pub(crate) enum Directive<K> {
    Screen(Vec<Object<K>>),
    Dialog(Box<Object<K>>),
    /// The button that is added if the screen has none.
    MenuButton(Box<Object<K>>),
    Select(Vec<K>),
    Targets(Vec<K>),
    Links(Vec<(K, K)>),
    Routes(Vec<(K, Heading, K)>),
    Marks(Marker, Replaces, Vec<K>),
    Carries(K, K),
    Amend(K, Amendment),
    Background(Color),
    Fit(Rect, Insets),
    LockCamera,
    BoundCamera(Rect),
    CaptureKeys,
}

impl<K> Directive<K> {
    /// The same under other keys. What is said of an object that has no such key is left out.
    pub(crate) fn map<L>(
        self,
        object: impl Fn(Object<K>) -> Object<L>,
        key: impl Fn(K) -> Option<L>,
    ) -> Option<Directive<L>> {
        Some(match self {
            Self::Screen(objects) => Directive::Screen(objects.into_iter().map(object).collect()),
            Self::Dialog(dialog) => Directive::Dialog(Box::new(object(*dialog))),
            Self::MenuButton(button) => Directive::MenuButton(Box::new(object(*button))),
            Self::Select(keys) => Directive::Select(keys.into_iter().filter_map(key).collect()),
            Self::Targets(keys) => Directive::Targets(keys.into_iter().filter_map(key).collect()),
            Self::Links(pairs) => {
                Directive::Links(pairs.into_iter().filter_map(|(a, b)| key(a).zip(key(b))).collect())
            }
            Self::Routes(routes) => Directive::Routes(
                routes
                    .into_iter()
                    .filter_map(|(from, heading, to)| Some((key(from)?, heading, key(to)?)))
                    .collect(),
            ),
            Self::Marks(marker, replaces, keys) => {
                Directive::Marks(marker, replaces, keys.into_iter().filter_map(key).collect())
            }
            Self::Carries(place, piece) => Directive::Carries(key(place)?, key(piece)?),
            Self::Amend(amended, amendment) => Directive::Amend(key(amended)?, amendment),
            Self::Background(color) => Directive::Background(color),
            Self::Fit(area, margins) => Directive::Fit(area, margins),
            Self::LockCamera => Directive::LockCamera,
            Self::BoundCamera(area) => Directive::BoundCamera(area),
            Self::CaptureKeys => Directive::CaptureKeys,
        })
    }
}
