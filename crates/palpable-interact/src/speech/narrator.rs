//! Puts what has become of the focus between the news and the hints.

use palpable_scene::{Id, NodeRef, Role, Tree};

use super::{FocusChange, Speech, Utterance, Verbosity};
use crate::Interaction;

/// Follows focus, and makes one [`Utterance`] of each action.
#[derive(Clone, Debug, Default)]
pub struct Narrator {
    heard: Option<Heard>,
    /// How many moves had been completed at the last utterance.
    placings: u64,
}

/// The focused object as the player last knew it.
#[derive(Clone, Debug)]
struct Heard {
    id: Id,
    /// The zones around it with their names, outermost first.
    zones: Vec<(Id, String)>,
    /// The label, and whether a move may go there.
    name: String,
    /// A control's value.
    value: Option<String>,
    is_selected: bool,
    is_disabled: bool,
}

impl Narrator {
    /// What has become of the focused object since the last utterance.
    pub(crate) fn change(&self, tree: &Tree, interaction: &Interaction) -> FocusChange {
        let object = interaction.focus().and_then(|id| tree.object(id));
        object.map_or(FocusChange::None, |object| {
            Heard::of(object, interaction).change_from(self.heard.as_ref(), object)
        })
    }

    /// Makes an utterance of `speech` and of what has changed since the last call.
    pub fn narrate(&mut self, tree: &Tree, interaction: &Interaction, mut speech: Speech) -> Utterance {
        let has_placed = self.placings != interaction.placings;
        self.placings = interaction.placings;
        let before = self.heard.take();
        let Some(object) = interaction.focus().and_then(|id| tree.object(id)) else {
            return Utterance { speech, ..Utterance::default() };
        };
        let now = Heard::of(object, interaction);
        let change = now.change_from(before.as_ref(), object);
        let verbosity = interaction.settings.speech;
        let news_says_it = match verbosity {
            Verbosity::Brief => !speech.news.is_empty(),
            Verbosity::Normal => !speech.news.is_empty() && has_placed,
            Verbosity::Full => false,
        };

        let mut focus = Vec::new();
        let known_zones = before.as_ref().map_or(&[][..], |before| &before.zones);
        for (zone, name) in &now.zones {
            let is_dialog = tree.node(*zone).is_some_and(|zone| zone.semantics().modal);
            match known_zones.iter().find(|(known, _)| known == zone) {
                None if change == FocusChange::Moved => focus.push(name.clone()),
                // No reader says these by itself, since its focus has entered nothing.
                None if is_dialog => speech.news.push(name.clone()),
                Some((_, known)) if is_dialog && known != name => speech.news.push(name.clone()),
                _ => {}
            }
        }
        let is_said = match change {
            FocusChange::None => false,
            FocusChange::Renamed => !news_says_it,
            FocusChange::Moved | FocusChange::Adjusted => true,
        };
        if is_said {
            let line = interaction.line(object);
            let was_selected = before.is_some_and(|before| before.id == now.id && before.is_selected);
            if was_selected && !now.is_selected {
                focus.push(interaction.phrases.fill("not-selected", [("label", &line)]));
            } else {
                focus.push(line);
            }
        }
        if change == FocusChange::Moved && verbosity == Verbosity::Full {
            speech.hints.splice(..0, interaction.explorer(tree).position(object));
        }
        self.heard = Some(now);
        Utterance { speech, focus, change }
    }
}

impl Heard {
    fn of(object: NodeRef<'_>, interaction: &Interaction) -> Self {
        let zones = object.lineage().filter(|node| node.layout().is_some());
        let mut zones: Vec<_> = zones.map(|zone| (zone.id(), zone.label().to_owned())).collect();
        zones.reverse();
        Self {
            id: object.id(),
            zones,
            name: interaction.name(object),
            value: interaction.value(object),
            is_selected: interaction.is_selected(object.id()) == Some(true),
            is_disabled: object.is_disabled(),
        }
    }

    fn change_from(&self, before: Option<&Self>, object: NodeRef<'_>) -> FocusChange {
        let Some(before) = before.filter(|before| before.id == self.id) else {
            return FocusChange::Moved;
        };
        let is_renamed = self.name != before.name
            || self.is_selected != before.is_selected
            || self.is_disabled != before.is_disabled;
        // A readout may be a clock, so it is said only when the player comes to it or asks.
        if object.semantics().role == Some(Role::Readout) {
            FocusChange::None
        } else if is_renamed {
            FocusChange::Renamed
        } else if self.value != before.value {
            FocusChange::Adjusted
        } else {
            FocusChange::None
        }
    }
}
