//! The scene as an AccessKit tree, sent as differences.

mod actions;
mod announcements;
mod bounds;
mod chunks;
mod describe;
mod focus_name;
mod nodes;
mod profile;
mod schedule;
mod structure;
mod window;

use std::time::Duration;

use accesskit::{Node, NodeId, Role, TreeId, TreeInfo, TreeUpdate};
use palpable_scene::{Id, NodeRef, Tree};
use rustc_hash::FxHashSet;

use self::announcements::Announcements;
use self::describe::name;
use self::focus_name::FocusName;
use self::nodes::Nodes;
pub use self::profile::{Channel, ReaderProfile};
use self::schedule::{Schedule, Step};
use self::structure::{Pass, Structure};
use crate::speech::{FocusChange, sentences};
use crate::{Differences, Interaction, Narrator, Speech};

/// An [`Id`] leaves its top byte clear, so the window's own nodes and the groups cannot meet one.
const WINDOW: NodeId = NodeId(0xFF << 56);

/// Keeps a screen reader's tree equal to the scene, and has the reader say each action once, the news first.
#[derive(Debug)]
pub struct Mirror {
    title: String,
    profile: ReaderProfile,
    nodes: Nodes,
    structure: Structure,
    announcements: Announcements,
    focus_name: FocusName,
    narrator: Narrator,
    schedule: Schedule,
    waiting: Speech,
    focus: Option<Id>,
    /// The zones around the focus.
    zones: Vec<Id>,
    /// An object that focus has left, whose name readers still remember wrongly.
    misremembered: Option<Id>,
    /// Whether the next update must leave no old words on the focused object.
    is_forgetting: bool,
}

fn node_id(id: Id) -> NodeId {
    NodeId(id.to_bits())
}

impl Mirror {
    /// A mirror whose first update is the whole tree.
    pub fn new(title: impl Into<String>, profile: ReaderProfile) -> Self {
        Self {
            title: title.into(),
            profile,
            nodes: Nodes::default(),
            structure: Structure::new(),
            announcements: Announcements::default(),
            focus_name: FocusName::default(),
            narrator: Narrator::default(),
            schedule: Schedule::default(),
            waiting: Speech::default(),
            focus: None,
            zones: Vec::new(),
            misremembered: None,
            is_forgetting: false,
        }
    }

    /// The kind of reader that it is for.
    pub fn profile(&self) -> ReaderProfile {
        self.profile
    }

    /// The whole tree as the updates so far have left it, for a reader that takes no differences.
    pub fn whole(&self) -> TreeUpdate {
        let nodes = self.nodes.iter().map(|(id, node)| (id, node.clone())).collect();
        self.tree_update(nodes, true)
    }

    /// Notes what the next update must look at.
    pub fn note(&mut self, differences: &Differences) {
        self.structure.note(differences);
    }

    /// Has the next updates speak this, after anything already waiting.
    pub fn speak(&mut self, speech: Speech) {
        self.waiting.append(speech);
    }

    /// Says that the player has acted, and so has heard enough: nothing more is held back for what was said before.
    pub fn interrupt(&mut self) {
        self.schedule.hurry();
        self.structure.outdated.extend(self.focus_name.clear_news());
    }

    /// Says that a mouse button went down at the time `now`.
    ///
    /// A reader learns of that late, and then stops speaking and takes whatever has focus as already said.
    pub fn note_press(&mut self, now: Duration) {
        if self.profile.focus_interrupts {
            self.schedule.pause(now, self.profile.pause);
        }
    }

    /// Takes all that has been announced out of the tree, and drops what has yet to be.
    pub fn forget(&mut self) {
        self.interrupt();
        self.waiting = Speech::default();
        self.schedule.take_unsent();
        self.structure.outdated.extend(self.focus);
        self.is_forgetting = true;
        self.announcements.empty_regions();
        self.release_description();
    }

    /// What it has been given to say and has not sent, for the mirror that takes its place.
    pub fn into_unsent(mut self) -> Speech {
        let mut unsent = Speech { news: self.schedule.take_unsent(), ..Speech::default() };
        unsent.append(self.waiting);
        unsent
    }

    /// When there will be an update that is being held back so that it overtakes nothing.
    pub fn next_wake(&self) -> Option<Duration> {
        self.schedule.next_wake()
    }

    /// The next update at the time `now`, or `None` if there is none yet. It costs what changed.
    ///
    /// Call it until it gives `None`, and again at [`Self::next_wake`]: one action can take several updates.
    pub fn update(&mut self, tree: &Tree, interaction: &Interaction, now: Duration) -> Option<TreeUpdate> {
        if !self.nodes.contains(WINDOW) {
            // A reader says the focus of a new tree by itself, and would miss an announcement that came with it.
            self.narrator.narrate(tree, interaction, Speech::default());
            self.put_scene(tree, interaction, String::new(), String::new());
            if !self.waiting.news.is_empty() {
                self.schedule.pause_for_opening(now, self.profile);
            }
            let nodes = self.nodes.take_changed();
            return Some(self.tree_update(nodes, true));
        }
        let mut has_planned = false;
        while !self.schedule.is_paused(now) {
            if self.schedule.is_idle() && !std::mem::replace(&mut has_planned, true) {
                self.plan(tree, interaction, now);
            }
            if !self.profile.focus_interrupts {
                self.schedule.insert_late_news(&mut self.waiting);
            }
            let step = self.schedule.pop()?;
            let focus = self.focus;
            self.take_step(step, tree, interaction, now);
            let nodes = self.nodes.take_changed();
            if self.focus != focus || !nodes.is_empty() {
                return Some(self.tree_update(nodes, false));
            }
        }
        None
    }

    fn plan(&mut self, tree: &Tree, interaction: &Interaction, now: Duration) {
        let change = self.change_for_reader(self.narrator.change(tree, interaction), interaction);
        let is_said_as_name = self.profile.remembers_names && change == FocusChange::Renamed;
        let would_interrupt =
            self.profile.focus_interrupts && (interaction.focus() != self.focus || is_said_as_name);
        if would_interrupt && self.schedule.wait_for_silence(now) {
            return;
        }
        let mut utterance = self.narrator.narrate(tree, interaction, std::mem::take(&mut self.waiting));
        utterance.change = change;
        if change == FocusChange::None {
            utterance.focus.clear();
        } else if is_said_as_name && utterance.focus.is_empty() {
            // A name must still say what the object is.
            utterance
                .focus
                .extend(self.focus.and_then(|id| tree.object(id)).map(|object| interaction.line(object)));
        }
        self.schedule.plan(utterance, self.focus_name.known(), self.profile, now);
    }

    /// What a change of the focus is to this reader.
    fn change_for_reader(&self, change: FocusChange, interaction: &Interaction) -> FocusChange {
        let focused = interaction.focus().and_then(|id| self.nodes.get(node_id(id)));
        let stepper = focused.filter(|node| node.role() == Role::SpinButton);
        let is_value_unspoken =
            stepper.is_some_and(|node| !self.profile.reads_spin_buttons || node.numeric_value().is_none());
        // Orca says that a radio button is now chosen only after a key that it has seen, and a window shows it none.
        let is_choice_unspoken = self.profile.focus_interrupts
            && focused.is_some_and(|node| matches!(node.role(), Role::RadioButton | Role::Tab));
        match change {
            // Focus moved between the steps of the last action, and the reader has been told with them.
            FocusChange::Moved if interaction.focus() == self.focus => FocusChange::None,
            FocusChange::Adjusted if is_value_unspoken || is_choice_unspoken => FocusChange::Renamed,
            change => change,
        }
    }

    fn take_step(&mut self, step: Step, tree: &Tree, interaction: &Interaction, now: Duration) {
        match step {
            Step::Announce { text, is_urgent } => match self.profile.channel {
                Channel::LiveRegion(role) => {
                    self.announcements.add_live(text, is_urgent, role, &mut self.nodes);
                }
                Channel::FocusDescription => {
                    self.announcements.describe(self.focus_node(), text, &mut self.nodes);
                }
            },
            Step::RenameQuietly => {
                if let Some(object) = self.focus.and_then(|id| tree.object(id)) {
                    let name = self.focused_name(object, interaction);
                    self.focus_name.change_quietly(name, &mut self.nodes);
                }
                // Readers remember names, and only an event corrects them. The true name then raises another.
                if let Some(id) = self.misremembered.take() {
                    self.nodes.edit(node_id(id), Node::clear_label);
                    self.structure.outdated.insert(id);
                }
            }
            Step::Rename(name) => {
                if let Some(focus) = self.focus {
                    self.focus_name.change_aloud(focus, name, &mut self.nodes);
                }
            }
            Step::Pause => self.schedule.pause(now, self.profile.pause),
            Step::Scene { before, after } => self.put_scene(tree, interaction, before, after),
        }
    }

    /// Brings every node up to date. If focus has moved, `before` and `after` are said with it.
    fn put_scene(&mut self, tree: &Tree, interaction: &Interaction, before: String, after: String) {
        let focused = interaction.focus().and_then(|id| tree.object(id));
        let former = self.focus;
        let has_focus_moved = interaction.focus() != former;
        if has_focus_moved {
            self.move_focus(tree, interaction, before, after);
        }
        self.zones = focused.iter().flat_map(|object| zones_around(*object)).collect();
        self.put_window(tree, interaction);
        self.structure.update(Pass {
            tree,
            interaction,
            profile: self.profile,
            announcements: &self.announcements,
            focus_name: &self.focus_name,
            nodes: &mut self.nodes,
            is_focus_fresh: std::mem::take(&mut self.is_forgetting) || has_focus_moved,
            left: former.filter(|_| has_focus_moved),
            resized: FxHashSet::default(),
        });
    }

    fn move_focus(&mut self, tree: &Tree, interaction: &Interaction, before: String, after: String) {
        let former = std::mem::replace(&mut self.focus, interaction.focus());
        self.structure.outdated.extend(former.into_iter().chain(self.focus));
        self.structure.outdated.extend(self.focus_name.clear_news());
        // Left on an object, an announcement would be read again whenever focus came back.
        self.release_description();
        if !self.profile.focus_interrupts {
            return;
        }
        if let Some(former) = former
            && self.focus_name.detach(former, &mut self.nodes)
        {
            self.misremembered = Some(former);
        }
        let Some(object) = self.focus.and_then(|id| tree.object(id)) else { return };
        let mut entered: Vec<NodeRef<'_>> = zones_around(object)
            .filter(|zone| !self.zones.contains(zone))
            .filter_map(|id| tree.node(id))
            .collect();
        entered.reverse();
        let is_former_gone = former.is_some_and(|id| !interaction.can_reach(tree, id));
        let enters_dialog = entered.iter().any(|zone| zone.semantics().modal);
        if is_former_gone && !enters_dialog && !self.profile.reads_zones_after_removal {
            let mut words = vec![before];
            words.extend(entered.iter().map(|zone| zone.label().to_owned()));
            self.focus_name.set_news(object.id(), sentences(&words));
        } else {
            // A reader says the zones that focus enters before the object, from the outside in.
            let first_said = entered.first().unwrap_or(&object).id();
            self.focus_name.set_news(first_said, before);
            self.structure.outdated.insert(first_said);
        }
        let name = self.focused_name(object, interaction);
        self.focus_name.arrive(name, &mut self.nodes);
        if !after.is_empty() {
            let description = sentences(&[after, object.description().to_owned()]);
            self.announcements.describe(node_id(object.id()), description, &mut self.nodes);
        }
    }

    fn focused_name(&self, object: NodeRef<'_>, interaction: &Interaction) -> String {
        self.focus_name.of_focus(object.id(), name(object, interaction, self.profile))
    }

    fn release_description(&mut self) {
        let carrier = self.announcements.release();
        self.structure.outdated.extend(carrier.map(|id| Id::from_bits(id.0)));
    }

    fn tree_update(&self, nodes: Vec<(NodeId, Node)>, is_whole: bool) -> TreeUpdate {
        let info = is_whole.then(|| TreeInfo {
            toolkit_name: Some("Palpable".into()),
            toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
            root: WINDOW,
        });
        TreeUpdate { nodes, tree: info, tree_id: TreeId::ROOT, focus: self.focus_node() }
    }
}

/// The zones around an object, innermost first.
fn zones_around(object: NodeRef<'_>) -> impl Iterator<Item = Id> {
    object.lineage().filter(|node| node.layout().is_some()).map(NodeRef::id)
}
