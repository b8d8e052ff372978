//! What scripts and their answers call objects.

use palpable_interact::short_label;
use palpable_scene::{Id, Key, NodeRef, Scene, key_text};

/// An object's key, or its label if it is concealed.
pub fn public_name<K: Key>(scene: &Scene<K>, key: &K) -> String {
    let object = scene.id(key).and_then(|id| scene.tree().node(id));
    object
        .filter(|object| object.semantics().concealed)
        .map_or_else(|| key_text(key), |object| object.label().into())
}

/// The object with this key, else label, else label up to its first comma; in any case if none matches exactly.
///
/// A concealed object goes by its key only for one who `sees_concealed`, such as a replay.
pub fn find<K: Key>(scene: &Scene<K>, name: &str, sees_concealed: bool) -> Result<Id, String> {
    let name = serde_json::from_str::<String>(name).unwrap_or_else(|_| name.into());
    let key = |node: NodeRef<'_>| {
        scene
            .key(node.id())
            .map(|key| if sees_concealed { key_text(key) } else { public_name(scene, key) })
            .unwrap_or_default()
    };
    let short = |node: NodeRef<'_>| short_label(node.label()).to_owned();
    let texts: [&dyn Fn(NodeRef<'_>) -> String; 3] = [&key, &|node| node.label().into(), &short];
    for (exact, text) in [true, false].into_iter().flat_map(|exact| texts.map(|text| (exact, text))) {
        let matches = |node: &NodeRef<'_>| {
            if exact { text(*node) == name } else { text(*node).to_lowercase() == name.to_lowercase() }
        };
        match scene.tree().objects().filter(matches).collect::<Vec<_>>()[..] {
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
