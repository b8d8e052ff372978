//! One Fluent file.

use std::fmt;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use unic_langid::LanguageIdentifier;

pub(crate) struct Catalogue {
    bundle: FluentBundle<FluentResource>,
    source: String,
    /// What is wrong with the file. The rest of it is used.
    pub(crate) errors: Vec<String>,
}

impl Catalogue {
    /// `tag` chooses the rules for plurals.
    pub(crate) fn new(tag: &str, source: &str) -> Self {
        let source = source.trim_start_matches('\u{FEFF}');
        let mut errors = Vec::new();
        let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(resource, found)| {
            for error in found {
                let line = source.bytes().take(error.pos.start).filter(|&byte| byte == b'\n').count() + 1;
                errors.push(format!("line {line}: {error}"));
            }
            resource
        });
        let language = tag.parse::<LanguageIdentifier>().unwrap_or_else(|_| {
            errors.push(format!("{tag:?} is not a language tag, such as en or pt-BR"));
            LanguageIdentifier::default()
        });
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        // Screen readers and scripts would be given the marks that isolate a blank's direction.
        bundle.set_use_isolating(false);
        if let Err(found) = bundle.add_resource(resource) {
            errors.extend(found.iter().map(ToString::to_string));
        }
        Self { bundle, source: source.into(), errors }
    }

    /// The message with this id, if there is one, and whatever went wrong in filling it.
    pub(crate) fn format(&self, id: &str, blanks: &FluentArgs<'_>) -> Option<(String, Vec<String>)> {
        let pattern = match id.split_once('.') {
            Some((message, attribute)) => self.bundle.get_message(message)?.get_attribute(attribute)?.value(),
            None => self.bundle.get_message(id)?.value()?,
        };
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(blanks), &mut errors).into_owned();
        Some((text, errors.iter().map(ToString::to_string).collect()))
    }
}

impl PartialEq for Catalogue {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source && self.bundle.locales == other.bundle.locales
    }
}

impl Eq for Catalogue {}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalogue").field("locales", &self.bundle.locales).finish_non_exhaustive()
    }
}
