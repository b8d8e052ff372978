//! What a screen reader would be given to say, as plain lines.

use palpable_scene::{Id, Tree};

use crate::Interaction;

/// Follows focus, for a platform with no screen reader of its own.
#[derive(Clone, Debug, Default)]
pub struct Narrator(Option<Heard>);

#[derive(Clone, Debug, PartialEq)]
struct Heard {
    id: Id,
    zone: Option<Id>,
    label: String,
    selected: bool,
    disabled: bool,
}

impl Narrator {
    /// What has changed since the last call: the zone's name, then the focused object's label and state.
    pub fn narrate(&mut self, tree: &Tree, interaction: &Interaction) -> Vec<String> {
        let Some(object) = interaction.focus().and_then(|id| tree.object(id)) else {
            self.0 = None;
            return Vec::new();
        };
        let zone = object.zone().filter(|zone| zone.layout().is_some());
        let now = Heard {
            id: object.id(),
            zone: zone.map(|zone| zone.id()),
            label: object.label().into(),
            selected: interaction.is_selected(object.id()) == Some(true),
            disabled: object.is_disabled(),
        };
        let before = self.0.replace(now.clone());
        let mut said = Vec::new();
        if before.as_ref().and_then(|before| before.zone) != now.zone {
            said.extend(zone.map(|zone| zone.label().to_owned()));
        }
        if before.as_ref() != Some(&now) {
            let deselected =
                !now.selected && before.is_some_and(|before| before.id == now.id && before.selected);
            let states = [
                (now.selected, ", selected"),
                (deselected, ", not selected"),
                (now.disabled, ", unavailable"),
            ];
            said.push(
                states.iter().filter(|(holds, _)| *holds).fold(now.label, |line, (_, state)| line + state),
            );
        }
        said
    }
}
