//! Shares the keys between a game and the toolkit.

use crate::{ActionInfo, Chord, Command, Keymap, Modifiers, Settings};

/// Which keys really do what in one game.
///
/// The game's actions come first. A toolkit command that is left with no key is given a spare: its default key, or
/// its own with Shift or Alt.
///
/// ```
/// # use palpable_interact::{ActionInfo, Bindings, Command, Settings};
/// let mut roll = ActionInfo::new("Roll");
/// roll.keys.push('r'.into());
/// let bindings = Bindings::new(&Settings::default(), &[roll]);
/// assert_eq!(bindings.keymap.chords(Command::ReadRow), ["Shift+R".parse()?]);
/// # Ok::<(), palpable_interact::ChordError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bindings {
    /// The toolkit's keys.
    pub keymap: Keymap,
    /// Each of the game's keys, with the id of its action.
    own: Vec<(Chord, String)>,
}

impl Bindings {
    /// The keys of these actions and of the toolkit, as the player has set them.
    pub fn new(settings: &Settings, actions: &[ActionInfo]) -> Self {
        let mut bindings = Self { keymap: settings.keymap.clone(), own: Vec::new() };
        // A key that the player has chosen is taken from any action that has it only by default.
        for action in actions {
            if let Some(chosen) = settings.game_keys.get(&action.id) {
                bindings.give(action, chosen);
            }
        }
        for action in actions.iter().filter(|action| !settings.game_keys.contains_key(&action.id)) {
            bindings.give(action, &action.keys);
        }
        let has_lost_a_key: Vec<Command> =
            bindings.own.iter().filter_map(|(chord, _)| settings.keymap.bound(*chord)).collect();
        for command in Command::all().filter(|command| has_lost_a_key.contains(command)) {
            bindings.make_way(command);
        }
        bindings
    }

    /// The id of the game's action that has this key.
    pub fn action(&self, chord: Chord) -> Option<&str> {
        self.own.iter().find(|(known, _)| *known == chord).map(|(_, id)| &**id)
    }

    /// The keys of the action or the command with this id.
    pub fn keys(&self, id: &str) -> Vec<Chord> {
        match Command::with_id(id) {
            Some(command) => self.keymap.chords(command),
            None => self.own.iter().filter(|(_, owner)| owner == id).map(|(chord, _)| *chord).collect(),
        }
    }

    fn give(&mut self, action: &ActionInfo, keys: &[Chord]) {
        for &chord in keys {
            if self.action(chord).is_none() {
                self.own.push((chord, action.id.clone()));
            }
        }
    }

    fn make_way(&mut self, command: Command) {
        let usual = self.keymap.chords(command);
        let mut kept: Vec<Chord> =
            usual.iter().copied().filter(|&chord| self.action(chord).is_none()).collect();
        if kept.is_empty() {
            let is_free =
                |chord: &Chord| self.action(*chord).is_none() && self.keymap.bound(*chord).is_none();
            let defaults = Keymap::default().chords(command);
            kept.extend(defaults.into_iter().chain(variants(usual[0])).find(is_free));
        }
        self.keymap.bind(command, &kept);
    }
}

/// The same key under more modifiers, the easiest first.
fn variants(chord: Chord) -> [Chord; 4] {
    let held = chord.modifiers();
    [
        Modifiers { shift: true, ..held },
        Modifiers { alt: true, ..held },
        Modifiers { alt: true, shift: true, ..held },
        Modifiers { alt: true, ctrl: true, ..held },
    ]
    .map(|modifiers| Chord::new(chord.key(), modifiers))
}
