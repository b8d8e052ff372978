//! What a screen reader would be given to say, as plain lines.

use palpable_scene::{Id, Role, Tree};

use crate::Interaction;

/// Follows focus, for a platform with no screen reader of its own.
#[derive(Clone, Debug, Default)]
pub struct Narrator(Option<Heard>);

#[derive(Clone, Debug, PartialEq)]
struct Heard {
    id: Id,
    /// The zones around it, innermost first.
    zones: Vec<Id>,
    /// The label, with a control's value.
    name: String,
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
        let (id, phrases) = (object.id(), &interaction.phrases);
        let value = match &object.manner().role {
            Some(Role::Toggle(on)) => phrases.say(if *on { "on" } else { "off" }, &[]),
            Some(Role::Stepper(text) | Role::Field { text, .. }) => text.clone(),
            _ if interaction.is_target(id) => phrases.say("target", &[]),
            _ => String::new(),
        };
        let now = Heard {
            id,
            zones: object.lineage().filter(|node| node.layout().is_some()).map(|zone| zone.id()).collect(),
            name: if value.is_empty() {
                object.label().into()
            } else {
                format!("{}, {value}", object.label())
            },
            selected: interaction.is_selected(id) == Some(true),
            disabled: object.is_disabled(),
        };
        let before = self.0.replace(now.clone());
        let entered = now
            .zones
            .iter()
            .rev()
            .filter(|zone| before.as_ref().is_none_or(|before| !before.zones.contains(zone)));
        let mut said: Vec<String> =
            entered.filter_map(|&zone| Some(tree.node(zone)?.label().into())).collect();
        if before.as_ref() != Some(&now) {
            let deselected = !now.selected && before.is_some_and(|before| before.id == id && before.selected);
            let states =
                [(now.selected, "selected"), (deselected, "not-selected"), (now.disabled, "unavailable")];
            said.push(
                states
                    .iter()
                    .filter(|(holds, _)| *holds)
                    .fold(now.name, |line, (_, state)| phrases.say(state, &[&line])),
            );
        }
        said
    }
}
