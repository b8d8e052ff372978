//! Puts an element's children in order with the fewest moves, since one that moves loses focus and is painted again.

use web_sys::Element;

/// Each of `children` comes with its former place among them, unless it is new. Any others stay in front.
pub(crate) fn arrange(parent: &Element, children: &[(Option<usize>, &Element)]) {
    // The longest run of places that rise stays put. `ends[n]` is where the best run of n + 1 ends.
    let mut ends = Vec::<usize>::new();
    let mut before = vec![None; children.len()];
    for (at, (place, _)) in children.iter().enumerate().filter(|(_, (place, _))| place.is_some()) {
        let length = ends.partition_point(|&end| children[end].0 < *place);
        before[at] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let mut staying = ends.last().copied();
    let mut next = None;
    for (at, (_, child)) in children.iter().enumerate().rev() {
        if staying == Some(at) {
            staying = before[at];
        } else {
            _ = parent.insert_before(child, next);
        }
        next = Some(child);
    }
}
