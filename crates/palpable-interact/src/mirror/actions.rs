//! From a screen reader's requests to input.

use accesskit::{Action, ActionData, ActionRequest};
use palpable_scene::Id;

use crate::{Assist, Input};

impl Input {
    /// The inputs that a screen reader's request stands for.
    pub fn from_request(request: &ActionRequest) -> Vec<Self> {
        let assist = |action| Self::Assist(action, Id::from_bits(request.target_node.0));
        match (request.action, &request.data) {
            (Action::Focus, _) => vec![assist(Assist::Focus)],
            (Action::Click, _) => vec![assist(Assist::Activate)],
            (Action::ShowContextMenu, _) => vec![assist(Assist::Secondary)],
            (Action::Increment, _) => vec![assist(Assist::Increment)],
            (Action::Decrement, _) => vec![assist(Assist::Decrement)],
            (Action::ScrollIntoView, _) => vec![assist(Assist::Reveal)],
            (Action::SetValue, Some(ActionData::Value(text))) => {
                vec![assist(Assist::Focus), Self::SetText(text.to_string())]
            }
            (Action::SetTextSelection, Some(ActionData::SetTextSelection(ends))) => {
                let caret = Self::SetCaret([ends.anchor.character_index, ends.focus.character_index]);
                vec![assist(Assist::Focus), caret]
            }
            _ => Vec::new(),
        }
    }
}
