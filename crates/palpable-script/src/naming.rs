//! What scripts and their answers call objects.

use palpable_interact::{Input, short_label};
use palpable_runtime::{Game, Host};
use palpable_scene::{Id, Key, Layer, NodeRef, Scene, key_text};

/// An object's key, or its label if it is concealed or has no key.
pub fn public_name<K: Key>(scene: &Scene<K>, id: Id) -> Option<String> {
    let object = scene.tree().node(id)?;
    if object.semantics().concealed { Some(object.label().into()) } else { scene.name_of(id) }
}

/// The input that a `do` line stands for.
///
/// # Errors
///
/// If no action has this id or label.
pub fn action_input<G: Game>(host: &Host<G>, name: &str) -> Result<Input, String> {
    let action = host.action(name).ok_or_else(|| {
        let actions = host.interaction().actions(host.scene().tree());
        let ids: Vec<&str> = actions.iter().map(|action| &*action.id).collect();
        format!("there is no action {name:?}; some that there are: {}", ids.join(", "))
    })?;
    Ok(Input::Action(action.id))
}

/// The object with this key, else label, else label up to its first comma; in any case if none matches exactly.
///
/// One in the open dialog comes first. An action's button has the action's id for a key. A concealed object goes by
/// its key only for one who `sees_concealed`, such as a replay.
///
/// # Errors
///
/// If there is no such object, or more than one.
pub fn find<K: Key>(scene: &Scene<K>, name: &str, sees_concealed: bool) -> Result<Id, String> {
    let name = serde_json::from_str::<String>(name).unwrap_or_else(|_| name.into());
    let tree = scene.tree();
    let dialog =
        tree.root(Layer::Screen).subtree().filter(|node| node.semantics().modal && node.is_shown()).last();
    let in_dialog: Vec<_> =
        dialog.iter().flat_map(|dialog| dialog.subtree()).filter_map(|node| tree.object(node.id())).collect();
    find_among(scene, &in_dialog, &name, sees_concealed)
        .or_else(|_| find_among(scene, &tree.objects().collect::<Vec<_>>(), &name, sees_concealed))
}

fn find_among<K: Key>(
    scene: &Scene<K>,
    objects: &[NodeRef<'_>],
    name: &str,
    sees_concealed: bool,
) -> Result<Id, String> {
    let key = |node: NodeRef<'_>| match scene.key(node.id()) {
        Some(_) if node.semantics().concealed && !sees_concealed => node.label().into(),
        Some(key) => key_text(key),
        None => node.semantics().action.clone(),
    };
    let short = |node: NodeRef<'_>| short_label(node.label()).to_owned();
    let texts: [&dyn Fn(NodeRef<'_>) -> String; 3] = [&key, &|node| node.label().into(), &short];
    for (exact, text) in [true, false].into_iter().flat_map(|exact| texts.map(|text| (exact, text))) {
        let matches = |node: &NodeRef<'_>| {
            if exact { text(*node) == name } else { text(*node).to_lowercase() == name.to_lowercase() }
        };
        match objects.iter().copied().filter(matches).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(only.id()),
            // Two shapes for one place, such as a city and its marker, are the same to a listener.
            [first, ref others @ ..] if others.iter().all(|other| other.label() == first.label()) => {
                return Ok(first.id());
            }
            [first, second, ..] => {
                return Err(format!(
                    "{name:?} could be {:?} or {:?}; give a whole label or a key",
                    first.label(),
                    second.label()
                ));
            }
        }
    }
    Err(format!("there is no object {name:?}; tree lists them"))
}
