//! One node of the scene as AccessKit has it.

use accesskit::{Action, Node, NodeId, Role, TextPosition, TextSelection, Toggled};
use palpable_scene::{Affine, Layout, NodeRef, Role as Control};

use super::ReaderProfile;
use crate::Interaction;

pub(super) fn convert(transform: Affine) -> accesskit::Affine {
    accesskit::Affine::new(transform.as_coeffs())
}

/// A root, a zone or an object, without its bounds or the children of a root or a zone.
pub(super) fn describe(node: NodeRef<'_>, interaction: &Interaction, profile: ReaderProfile) -> Node {
    if node.parent().is_none() {
        let mut root = Node::new(Role::GenericContainer);
        root.set_transform(convert(interaction.camera().layer_to_window(node.layer())));
        return root;
    }
    let mut described = Node::new(Role::Button);
    described.set_label(name(node, interaction, profile));
    if !node.description().is_empty() {
        described.set_description(node.description());
    }
    if node.layout().is_none() {
        describe_object(node, interaction, profile, &mut described);
    } else if node.semantics().modal {
        described.set_role(Role::Dialog);
        described.set_modal();
    } else {
        let first = interaction.zones.get(node.id()).and_then(|zone| zone.objects.first());
        let first = node.subtree().find(|inner| Some(&inner.id()) == first);
        described.set_role(match first.and_then(|first| first.semantics().role.as_ref()) {
            Some(Control::Radio(_)) => Role::RadioGroup,
            Some(Control::Tab(_)) => Role::TabList,
            _ => Role::Group,
        });
    }
    described
}

/// The label, with each state that this reader would leave out, or give only as a late hint.
pub(super) fn name(node: NodeRef<'_>, interaction: &Interaction, profile: ReaderProfile) -> String {
    let name = interaction.name(node);
    match &node.semantics().role {
        None if profile.focus_interrupts && interaction.is_selected(node.id()) == Some(true) => {
            interaction.phrases.fill("selected", [("label", &name)])
        }
        Some(Control::Tab(true)) if profile.focus_interrupts => {
            interaction.phrases.fill("selected", [("label", &name)])
        }
        Some(Control::Stepper(value)) if !profile.reads_spin_buttons => {
            format!("{name}, {value}, {}", interaction.phrases.text("stepper"))
        }
        _ => name,
    }
}

fn describe_object(
    node: NodeRef<'_>,
    interaction: &Interaction,
    profile: ReaderProfile,
    described: &mut Node,
) {
    let mut actions: &[Action] = &[Action::Click];
    match &node.semantics().role {
        None => {
            if profile.describes_places {
                described.set_role_description(interaction.phrases.text("place"));
            }
            // A player passes many places for each that they choose, so the rest are not toggles that are off.
            if interaction.is_selected(node.id()) == Some(true) {
                described.set_toggled(Toggled::True);
            }
        }
        Some(Control::Toggle(on)) => {
            described.set_role(Role::CheckBox);
            described.set_toggled(Toggled::from(*on));
        }
        Some(Control::Radio(is_chosen)) => {
            described.set_role(Role::RadioButton);
            described.set_toggled(Toggled::from(*is_chosen));
        }
        Some(Control::Tab(is_chosen)) => {
            described.set_role(Role::Tab);
            // Orca takes a selected tab that appears for the focus, and then ignores the control that has it.
            if !profile.focus_interrupts {
                described.set_selected(*is_chosen);
            }
        }
        Some(Control::Readout) if node.semantics().is_heading => {
            described.set_role(Role::Heading);
            described.set_level(2);
            actions = &[];
        }
        Some(Control::Stepper(value)) => {
            describe_stepper(node, described);
            if profile.reads_spin_buttons {
                described.set_value(value.as_str());
                described.set_children([run_id(node)]);
            } else {
                described.set_role_description(interaction.phrases.text("stepper"));
            }
            actions = &[Action::Click, Action::Increment, Action::Decrement];
        }
        Some(Control::Readout) if is_line(node, profile) => {
            make_line(described, interaction);
            actions = &[];
        }
        Some(Control::Readout) => {
            described.set_role(Role::Label);
            described.set_value(node.label());
            actions = &[];
        }
        Some(Control::Field { text, .. }) => {
            describe_field(node, text, interaction, described);
            actions = &[Action::Click, Action::SetValue, Action::SetTextSelection];
        }
        // The arrows pass the lines of a menu as they do places.
        Some(_)
            if profile.describes_places && node.zone().and_then(NodeRef::layout) == Some(Layout::List) =>
        {
            described.set_role_description(interaction.phrases.text("place"));
        }
        Some(_) => {}
    }
    if node.is_disabled() {
        described.set_disabled();
        actions = &[];
    }
    for &action in [Action::Focus, Action::ScrollIntoView].iter().chain(actions) {
        described.add_action(action);
    }
}

/// Whether a readout is to be read only when focus comes to it. The messages of a form are labels instead.
fn is_line(readout: NodeRef<'_>, profile: ReaderProfile) -> bool {
    let Some(layout) = readout.zone().and_then(NodeRef::layout) else { return false };
    let is_in_dialog = readout.lineage().any(|around| around.semantics().modal);
    layout != Layout::Form || (profile.reads_labels_on_entering && !is_in_dialog)
}

/// Makes a readout's node a line of text that is read only when focus comes to it.
pub(super) fn make_line(described: &mut Node, interaction: &Interaction) {
    described.set_role(Role::ListItem);
    // Readers leave out the name of a group that begins with a plain list item.
    described.set_role_description(interaction.phrases.text("readout"));
    described.clear_value();
}

fn describe_stepper(node: NodeRef<'_>, described: &mut Node) {
    described.set_role(Role::SpinButton);
    if let Some(number) = numeric_value(node) {
        described.set_numeric_value(number);
    }
    if let Some(range) = node.semantics().range {
        described.set_min_numeric_value(range.least);
        described.set_max_numeric_value(range.most);
    }
}

/// A stepper's place in its range, or else the first word of its value that is a number, as in "3 armies".
pub(super) fn numeric_value(node: NodeRef<'_>) -> Option<f64> {
    let Some(Control::Stepper(text)) = &node.semantics().role else { return None };
    let mut numbers = text.split_whitespace().filter_map(|word| word.parse::<f64>().ok());
    node.semantics().range.map(|range| range.value).or_else(|| numbers.find(|number| number.is_finite()))
}

fn describe_field(node: NodeRef<'_>, text: &str, interaction: &Interaction, described: &mut Node) {
    let run = run_id(node);
    let position = |byte: usize| TextPosition {
        node: run,
        character_index: text.get(..byte).unwrap_or(text).chars().count(),
    };
    let edited = interaction.field.as_ref().filter(|field| field.id == node.id());
    let [anchor, focus] = edited.map_or([0; 2], |field| field.editor.selection());
    described.set_role(Role::TextInput);
    described.set_children([run]);
    described.set_text_selection(TextSelection { anchor: position(anchor), focus: position(focus) });
}

/// The child that holds the characters of a text field or a stepper's value.
pub(super) fn text_run(node: NodeRef<'_>) -> Option<(NodeId, Node)> {
    let Some(Control::Field { text, .. } | Control::Stepper(text)) = &node.semantics().role else {
        return None;
    };
    let mut run = Node::new(Role::TextRun);
    run.set_value(text.as_str());
    run.set_character_lengths(
        text.chars().filter_map(|c| u8::try_from(c.len_utf8()).ok()).collect::<Vec<_>>(),
    );
    let pairs = text.chars().zip(text.chars().skip(1)).zip(1..=u8::MAX);
    let starts = pairs.filter(|((before, first), _)| before.is_whitespace() && !first.is_whitespace());
    run.set_word_starts(starts.map(|(_, at)| at).collect::<Vec<_>>());
    Some((run_id(node), run))
}

fn run_id(node: NodeRef<'_>) -> NodeId {
    NodeId(node.id().to_bits() | 0x80 << 56)
}
