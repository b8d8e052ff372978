//! What shows that the file's author thought of an element as a thing.

use rustc_hash::FxHashMap;

use crate::captions::MOST_LINES;
use crate::names::{Quality, telling_attributes};
use crate::source::Source;
use crate::survey::Survey;

/// The weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    None,
    /// Words are drawn on it.
    Caption,
    /// It has a chosen id, or a code in an attribute or a class.
    Id,
    Name,
}

/// By element.
pub(super) fn marks(source: &Source<'_>, survey: &Survey<'_>) -> Vec<Mark> {
    let elements = &source.elements;
    let is_drawn = |index: &usize| elements[*index].in_picture && survey.extents[*index].bounds.is_some();
    let attributes = telling_attributes(source, (1..elements.len()).filter(is_drawn));
    // An id that is there for copies to link to is no name.
    let mut is_copied = vec![false; elements.len()];
    for target in elements.iter().filter_map(|element| source.find(element.copied_id()?)) {
        is_copied[target] = true;
    }
    let mut classes: FxHashMap<&str, usize> = FxHashMap::default();
    for class in (1..elements.len()).filter(is_drawn).flat_map(|index| elements[index].chosen_classes()) {
        *classes.entry(class).or_default() += 1;
    }
    let mut marks = vec![Mark::None; elements.len()];
    for index in (1..elements.len()).filter(is_drawn) {
        let element = &elements[index];
        let extent = &survey.extents[index];
        let attribute = attributes.iter().find(|own| element.node.has_attribute(own.name));
        // An element that repeats a named one's id is only a marker for it.
        let is_echo = |id: &str| {
            element.id.is_none() && source.find(id).is_some_and(|first| marks[first] == Mark::Name)
        };
        // Figma calls joined shapes "Union", and does not number the first.
        let is_telling = |id: &str| id != "Union" && !is_echo(id) && !is_copied[index];
        // `square a1` says what kind of thing it is, and which.
        let has_class =
            |is_so: fn(usize) -> bool| element.chosen_classes().any(|class| is_so(classes[class]));
        let is_coded =
            attribute.is_some() || (has_class(|count| count == 1) && has_class(|count| count >= 8));
        let is_shown = extent.shapes > 0 && element.displayed && element.hit_style.visible;
        let is_target = || is_shown && source.names(index).next().is_some();
        marks[index] = if element.is_layer() || !(extent.painted > 0 || is_target()) {
            Mark::None
        } else if source.name(index).is_some() || attribute.is_some_and(|own| own.quality == Quality::Words) {
            Mark::Name
        } else if is_coded || source.chosen_id(index).is_some_and(is_telling) {
            Mark::Id
        } else {
            Mark::None
        };
    }
    mark_captioned_groups(source, survey, &mut marks);
    marks
}

/// Marks each smallest group that is a shape and its caption.
fn mark_captioned_groups(source: &Source<'_>, survey: &Survey<'_>, marks: &mut [Mark]) {
    let mut holds_marked = vec![false; marks.len()];
    for index in (1..marks.len()).rev() {
        let element = &source.elements[index];
        let extent = &survey.extents[index];
        let may_be =
            element.is_container() && extent.shapes > 0 && (1..=MOST_LINES).contains(&extent.texts());
        if may_be
            && marks[index] == Mark::None
            && !holds_marked[index]
            && is_one_captioned_shape(survey, index)
        {
            marks[index] = Mark::Caption;
        }
        holds_marked[element.parent] |=
            holds_marked[index] || (marks[index] > Mark::None && extent.shapes > 0);
    }
}

fn is_one_captioned_shape(survey: &Survey<'_>, index: usize) -> bool {
    let Some(main) = survey.main_shape(index) else { return false };
    let around = main.bounds.inflate(0.25 * main.bounds.width(), 0.25 * main.bounds.height());
    let shapes = || survey.leaves_of(index).iter().filter(|leaf| leaf.text().is_none());
    let is_backdrop = main.bounds.area() >= 0.5 * survey.drawn_area() && shapes().count() > 3;
    shapes().all(|leaf| around.contains_rect(leaf.bounds)) && !is_backdrop
}
