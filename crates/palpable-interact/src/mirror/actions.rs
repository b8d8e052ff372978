//! From a screen reader's requests to input.

use accesskit::{Action, ActionData, ActionRequest};
use palpable_scene::{Id, Tree};

use super::describe::numeric_value;
use crate::{Assist, Input};

impl Input {
    /// The inputs that a screen reader's request stands for.
    pub fn from_request(request: &ActionRequest, tree: &Tree) -> Vec<Self> {
        let id = Id::from_bits(request.target_node.0);
        let assist = |action| Self::Assist(action, id);
        match (request.action, &request.data) {
            (Action::Focus, _) => vec![assist(Assist::Focus)],
            (Action::Click, _) => vec![assist(Assist::Activate)],
            (Action::Increment, _) => vec![assist(Assist::Increment)],
            (Action::Decrement, _) => vec![assist(Assist::Decrement)],
            (Action::ScrollIntoView, _) => vec![assist(Assist::Reveal)],
            (Action::SetValue, Some(ActionData::Value(text))) => {
                vec![assist(Assist::Focus), Self::SetText(text.to_string())]
            }
            // Some readers step a value by asking for a nearby one.
            (Action::SetValue, Some(ActionData::NumericValue(wanted))) => {
                match tree.object(id).and_then(numeric_value) {
                    Some(value) if *wanted > value => vec![assist(Assist::Increment)],
                    Some(value) if *wanted < value => vec![assist(Assist::Decrement)],
                    _ => Vec::new(),
                }
            }
            (Action::SetTextSelection, Some(ActionData::SetTextSelection(ends))) => {
                let caret = Self::SetCaret([ends.anchor.character_index, ends.focus.character_index]);
                vec![assist(Assist::Focus), caret]
            }
            _ => Vec::new(),
        }
    }
}
