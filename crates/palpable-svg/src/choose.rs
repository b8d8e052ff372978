//! Which elements are objects, when nobody has said.

use crate::source::Source;
use crate::survey::Survey;

struct Chooser<'a> {
    source: &'a Source<'a>,
    survey: &'a Survey,
    named: &'a [bool],
    /// By element: whether it has a name or a chosen id, and how many of its descendants do.
    marked: Vec<bool>,
    within: Vec<usize>,
}

/// The elements that a person would take for the board's pieces and places, in document order.
pub(crate) fn choose(source: &Source<'_>, survey: &Survey) -> Vec<usize> {
    let elements = &source.elements;
    let extents = &survey.extents;
    let eligible = |index: usize| {
        let element = &elements[index];
        let extent = &extents[index];
        let unpainted_target = extent.shapes > 0
            && element.displayed
            && element.inherited.visible
            && element.names().next().is_some();
        index > 0
            && element.in_picture
            && extent.bounds.is_some()
            && (extent.painted > 0 || unpainted_target)
            && !element.is_layer()
    };
    let named: Vec<bool> =
        (0..elements.len()).map(|index| eligible(index) && elements[index].name().is_some()).collect();
    // An element that repeats a named one's id is only a marker for it.
    let is_echo = |id: &str| source.find(id).is_some_and(|first| named[first]);
    let identified =
        |index: usize| eligible(index) && elements[index].chosen_id().is_some_and(|id| !is_echo(id));
    let units = |marks: &dyn Fn(usize) -> bool| {
        Chooser::units(source, survey, &named, (0..elements.len()).map(marks).collect())
    };
    let mut chosen = units(&|index| named[index] || identified(index));

    // The named ones are the board if they outnumber the rest, or if the rest are mere specks beside them.
    let (with_names, bare): (Vec<usize>, Vec<usize>) =
        chosen.iter().partition(|&&index| named[index..elements[index].end].contains(&true));
    let area = |units: &[usize]| units.iter().map(|&index| extents[index].area()).sum::<f64>();
    let are_specks = 4 * with_names.len() >= bare.len() && 20.0 * area(&bare) < area(&with_names);
    if !with_names.is_empty() && (named.iter().filter(|named| **named).count() >= bare.len() || are_specks) {
        // A name that happens to equal its id is no reason to leave one country out.
        let keeps = |index: usize| {
            named[index] || (chosen.binary_search(&index).is_ok() && elements[index].names().next().is_some())
        };
        chosen = units(&keeps);
    }

    // Captions, backdrops and sheets of borders or symbols are not places, unless they are all there is.
    let is_scenery = |index: usize| {
        let extent = &extents[index];
        let spans_page =
            extent.area() >= 0.9 * survey.page.area() || extent.area() >= 0.9 * extents[0].area();
        let spread = if extent.filled == 0 { 0.4 } else { 0.7 };
        let is_sheet = extent.shapes >= 8 && extent.area() >= spread * extents[0].area();
        !named[index]
            && (extent.shapes == 0 || is_sheet || (spans_page && (extent.filled == 0 || extent.shapes == 1)))
    };
    let places: Vec<usize> = chosen.iter().copied().filter(|&index| !is_scenery(index)).collect();
    if places.len() >= 4 { places } else { chosen }
}

impl<'a> Chooser<'a> {
    /// The outermost marked elements that are not mere wrappers of others.
    fn units(source: &'a Source<'a>, survey: &'a Survey, named: &'a [bool], marked: Vec<bool>) -> Vec<usize> {
        let mut within = vec![0; marked.len()];
        for index in (1..marked.len()).rev() {
            within[source.elements[index].parent] += within[index] + usize::from(marked[index]);
        }
        let mut units = Vec::new();
        Self { source, survey, named, marked, within }.descend(0, &mut units);
        units
    }

    fn descend(&self, parent: usize, units: &mut Vec<usize>) {
        let peers: Vec<usize> = self
            .source
            .children(parent)
            .filter(|&child| self.marked[child] || self.within[child] > 0)
            .collect();
        let among_groups = 2 * peers.iter().filter(|&&peer| self.within[peer] >= 2).count() > peers.len();
        for &child in &peers {
            if self.marked[child] && !self.is_wrapper(child, among_groups) {
                units.push(child);
            } else {
                self.descend(child, units);
            }
        }
    }

    fn is_wrapper(&self, group: usize, among_groups: bool) -> bool {
        let within = self.within[group];
        let total = self.within[0];
        if within == 0 {
            return false;
        }
        if within + 1 + self.source.ancestors(group).filter(|&above| self.marked[above]).count() == total {
            return true;
        }
        // A name outranks the mere ids of a few parts.
        if self.named[group]
            && within < 12
            && !self.named[group + 1..self.source.elements[group].end].contains(&true)
        {
            return false;
        }
        // Parts that lie on one base, like a card's pips, make one thing; parts side by side, like a continent's countries, do not.
        let extents = &self.survey.extents;
        let has_base = self
            .source
            .children(group)
            .any(|child| extents[child].filled > 0 && extents[child].area() >= 0.85 * extents[group].area());
        let holds_much = within >= 3 && 3 * within > total;
        (holds_much && (within >= 12 || !has_base)) || (within >= 2 && among_groups && !has_base)
    }
}
