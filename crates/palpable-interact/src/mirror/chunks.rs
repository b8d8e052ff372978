//! Divides a long list of children among unnamed groups. Thousands of siblings silence Orca for a minute.

use accesskit::NodeId;

pub(super) const MOST: usize = 100;
/// New groups leave room, so that an insertion seldom spills into the next.
const NEW: usize = 80;
const LEAST: usize = 25;

/// The children for the parent, and the groups under it.
///
/// A group is named after its first child. It starts where one `existed`, so an edit disturbs few groups.
pub(super) fn divide(
    mut children: Vec<NodeId>,
    existed: impl Fn(NodeId) -> bool,
) -> (Vec<NodeId>, Vec<(NodeId, Vec<NodeId>)>) {
    let group_of = |first: NodeId| NodeId(first.0 + (1 << 56));
    let mut groups: Vec<(NodeId, Vec<NodeId>)> = Vec::new();
    while children.len() > MOST {
        let mut rest = &children[..];
        let mut parents = Vec::new();
        while let Some(&first) = rest.first() {
            let boundary =
                (LEAST..=MOST).find(|&at| rest.get(at).is_none_or(|&next| existed(group_of(next))));
            let (taken, left) = rest.split_at(boundary.unwrap_or(NEW).min(rest.len()));
            parents.push(group_of(first));
            groups.push((group_of(first), taken.to_vec()));
            rest = left;
        }
        children = parents;
    }
    (children, groups)
}
