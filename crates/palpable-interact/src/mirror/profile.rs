//! How screen readers differ, as data that a platform passes in.

use std::time::Duration;

use accesskit::Role;

/// How a kind of screen reader must be told things, so that it says each once and in order.
///
/// A platform chooses one. The default suits a reader that says every change in the order that it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReaderProfile {
    /// What carries an announcement.
    pub channel: Channel,
    /// Whether a move of focus, or a new name for the focused object, cuts short what the reader is saying.
    ///
    /// News then goes in front of the new focus's name, and a new name is announced instead of reported.
    pub focus_interrupts: bool,
    /// Whether such a reader goes on giving an old name until it is told of the new one.
    ///
    /// A new name is then reported after all, with the news in front of it.
    pub remembers_names: bool,
    /// How long the reader needs to take in one thing, before the next could overtake it.
    pub pause: Duration,
    /// Whether places are given a role description, because the reader's own words for a button are long.
    pub describes_places: bool,
    /// Whether the reader reads every label of a panel on entering it, which is right only for a dialog.
    pub reads_labels_on_entering: bool,
    /// Whether the reader says a spin button rightly. If not, a stepper's value and role go in its name.
    pub reads_spin_buttons: bool,
    /// Whether the reader says the zones that focus enters even when the object that it left is gone.
    pub reads_zones_after_removal: bool,
    /// The role of the unnamed groups that a long list of objects is divided among.
    pub group_role: Role,
    /// Whether what lies at a point is found by AccessKit, which knows only boxes.
    pub hits_by_boxes: bool,
}

/// What carries an announcement to a screen reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// A new node with this role in a live region.
    LiveRegion(Role),
    /// The focused node's description, for a reader that has no announcements.
    FocusDescription,
}

impl Default for ReaderProfile {
    fn default() -> Self {
        Self {
            channel: Channel::LiveRegion(Role::Label),
            focus_interrupts: false,
            remembers_names: false,
            pause: Duration::ZERO,
            describes_places: false,
            reads_labels_on_entering: false,
            reads_spin_buttons: true,
            reads_zones_after_removal: true,
            group_role: Role::Group,
            hits_by_boxes: true,
        }
    }
}
