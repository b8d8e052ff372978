//! A screen reader's tree as indented text.

use std::collections::HashMap;

use palpable_interact::accesskit::{Node, NodeId, Role, Toggled, TreeUpdate};

/// One line for each named node of a whole tree.
pub fn outline(update: &TreeUpdate) -> Vec<String> {
    let nodes: HashMap<NodeId, &Node> = update.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let mut stack: Vec<(NodeId, usize)> = update.tree.iter().map(|tree| (tree.root, 0)).collect();
    let mut lines = Vec::new();
    while let Some((id, depth)) = stack.pop() {
        let node = nodes[&id];
        if node.is_hidden() {
            continue;
        }
        stack.extend(
            node.children().iter().rev().map(|&child| (child, depth + usize::from(node.label().is_some()))),
        );
        let Some(label) = node.label() else { continue };
        let role = match (node.role(), node.toggled()) {
            (Role::Button, Some(_)) => "toggle button".into(),
            (role, _) => format!("{role:?}").to_lowercase(),
        };
        let states = [
            (node.toggled() == Some(Toggled::True) || node.is_selected() == Some(true), "selected"),
            (node.is_disabled(), "unavailable"),
            (id == update.focus && depth > 0, "focused"),
        ];
        let states: String =
            states.iter().filter(|(holds, _)| *holds).map(|(_, state)| format!(", {state}")).collect();
        let description =
            node.description().map(|description| format!(": {description}")).unwrap_or_default();
        let runs =
            node.children().iter().map(|child| nodes[child]).filter(|child| child.role() == Role::TextRun);
        let value: String = runs.filter_map(Node::value).map(|text| format!(" = {text:?}")).collect();
        lines.push(format!("{:indent$}{label}{value} [{role}{states}]{description}", "", indent = 2 * depth));
    }
    lines
}
