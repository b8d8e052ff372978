//! All that a player can reach, for a game to show in its own way.

use palpable_scene::{Id, Tree};

use crate::{ActionInfo, Interaction, Source, Summary};

/// The game as the player could reach it at one moment. The toolkit's menu, help and find are made from one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// Every object that focus could go to, but for the buttons of actions.
    pub places: Vec<Place>,
    /// The object that actions were about.
    pub subject: Option<Place>,
    /// The game as text.
    pub summary: Summary,
    /// What had been announced, oldest first.
    pub log: Vec<String>,
    /// The game's actions, with its zones' hotkeys.
    pub actions: Vec<ActionInfo>,
    /// Whether the player could pan and zoom.
    pub can_move_camera: bool,
    /// Whether a gamepad had been used.
    pub has_gamepad: bool,
    /// The kind of input that the player had last acted with.
    pub source: Option<Source>,
}

/// An object, whatever its key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// Its id in the scene.
    pub id: Id,
    /// Its label.
    pub label: String,
}

impl Survey {
    /// It costs as much as there are objects.
    pub fn new(tree: &Tree, interaction: &Interaction, log: Vec<String>) -> Self {
        let mut places = Vec::new();
        for object in tree.objects() {
            if object.semantics().action.is_empty() && interaction.can_reach(tree, object.id()) {
                places.push(Place { id: object.id(), label: object.label().into() });
            }
        }
        let subject = interaction.subject(tree);
        Self {
            subject: places.iter().find(|place| Some(place.id) == subject).cloned(),
            places,
            summary: Summary::new(tree, interaction),
            log,
            actions: interaction.actions(tree).into_iter().filter(|action| !action.is_built_in).collect(),
            can_move_camera: interaction.can_move_camera(),
            has_gamepad: interaction.has_gamepad(),
            source: interaction.source(),
        }
    }
}
