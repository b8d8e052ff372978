//! Labels that say nothing, or the same thing twice.

use palpable_markup::is_automatic_name;
use palpable_runtime::{Game, Host};
use palpable_scene::{NodeRef, Role};
use rustc_hash::FxHashMap;

use crate::Finding;
use crate::cause::{DUPLICATE_LABEL, MADE_UP_LABEL, UNLABELLED};

pub(super) fn unlabelled<G: Game>(host: &Host<G>) -> Vec<Finding> {
    let is_counted = |label: &str| {
        ["g ", "a ", "@"].iter().any(|tag| label.strip_prefix(tag).is_some_and(|n| n.parse::<u32>().is_ok()))
    };
    let check = |object: NodeRef<'_>| {
        let label = object.label().trim();
        if !label.is_empty() && label == object.semantics().made_up_label {
            let message = format!("its file has no name for it, so {label:?} was made up");
            return Some(Finding::on(host, object, &MADE_UP_LABEL, message));
        }
        let problem =
            if label.chars().all(|c| c.is_ascii_punctuation() || c.is_whitespace() || c.is_control()) {
                "has no words, and screen readers skip punctuation"
            } else if is_counted(label) || (object.semantics().role.is_none() && is_automatic_name(label)) {
                "is only an automatic id"
            } else {
                return None;
            };
        Some(Finding::on(host, object, &UNLABELLED, format!("its label, {label:?}, {problem}")))
    };
    host.scene().tree().objects().filter_map(check).collect()
}

/// What is concealed is meant to sound alike, and the lines of a log may.
pub(super) fn duplicates<G: Game>(host: &Host<G>) -> Vec<Finding> {
    let heard = |object: NodeRef<'_>| {
        (object.zone().map(NodeRef::id), object.label().split_whitespace().collect::<String>().to_lowercase())
    };
    let is_plain_text = |object: NodeRef<'_>| {
        object.semantics().role == Some(Role::Readout) && host.scene().key(object.id()).is_none()
    };
    let objects: Vec<_> = host
        .scene()
        .tree()
        .objects()
        .filter(|object| !object.semantics().concealed && !is_plain_text(*object))
        .filter(|object| !object.zone().is_some_and(|zone| zone.semantics().is_log))
        .map(|object| (object, heard(object)))
        .collect();
    let mut counts = FxHashMap::default();
    for (_, heard) in objects.iter() {
        *counts.entry(heard).or_insert(0) += 1;
    }
    let shared =
        objects.iter().map(|(object, heard)| (*object, counts[heard])).filter(|(_, count)| *count > 1);
    shared
        .map(|(object, count)| {
            Finding::on(
                host,
                object,
                &DUPLICATE_LABEL,
                format!("{count} objects of its zone are called {:?}", object.label()),
            )
        })
        .collect()
}
