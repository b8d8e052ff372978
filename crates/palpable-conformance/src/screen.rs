//! The distinct screens that play meets, for the audit to look at.

use std::collections::BTreeSet;
use std::mem::discriminant;

use palpable_runtime::{Game, Host};
use palpable_scene::{Layer, NodeRef};

use crate::position::Position;

pub(crate) struct Screen<K> {
    pub(crate) name: String,
    pub(crate) position: Position<K>,
    pub(crate) features: Features,
}

/// The sorts of thing on a screen. Two positions with the same are one screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Features(BTreeSet<String>);

impl Features {
    pub(crate) fn of<G: Game>(host: &Host<G>) -> Self {
        let tree = host.scene().tree();
        let interaction = host.interaction();
        let roots = match interaction.modal().and_then(|id| tree.node(id)) {
            Some(modal) => vec![modal],
            None => Layer::ALL.map(|layer| tree.root(layer)).into(),
        };
        let mut features = BTreeSet::new();
        for node in roots.into_iter().flat_map(NodeRef::subtree).filter(|node| node.is_shown()) {
            let semantics = node.semantics();
            if node.layout().is_some() {
                features.insert(format!("zone {}", node.label().replace(char::is_numeric, "")));
            }
            if let Some(text) = node.text().filter(|_| !node.lineage().any(NodeRef::is_object)) {
                let words = text.as_str().split(|letter: char| !letter.is_alphabetic());
                features.extend(words.filter(|word| word.len() > 2).map(|word| format!("text {word}")));
            }
            if let Some(role) = &semantics.role {
                features.insert(format!("control {:?} {}", discriminant(role), semantics.action));
            }
        }
        for &id in interaction.selected().iter().chain(interaction.targets()) {
            features.insert(format!("marked {:?}", interaction.is_selected(id)));
            features.extend(interaction.own_marks(id).iter().map(|mark| format!("mark {}", mark.name)));
        }
        if host.game().inspector().is_some_and(|inspector| inspector.standing().is_over) {
            features.insert("over".into());
        }
        Self(features)
    }
}
