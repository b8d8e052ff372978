//! Cuts the picture into things: the elements that a person would point at as one.

use palpable_scene::Rect;

use super::family::is_same_size;
use super::marks::{Mark, marks};
use crate::source::Source;
use crate::survey::{Leaf, Survey};

/// An arrowhead or a dot at the end of a line is no larger than this, in the line's own units.
const LARGEST_ARROWHEAD: f64 = 20.0;

pub(super) struct Thing {
    pub(super) element: usize,
    pub(super) mark: Mark,
    pub(super) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Place,
    Caption,
    Line,
    Backdrop,
    /// A shadow, an outline or an emblem, drawn apart from what it belongs to.
    Part,
}

impl Thing {
    /// On a map of a metro, the stations' names may be all that there is to point at.
    pub(super) fn may_be_place(&self) -> bool {
        self.role == Role::Place || (self.role == Role::Caption && self.mark == Mark::Id)
    }
}

struct Cutter<'a> {
    source: &'a Source<'a>,
    survey: &'a Survey<'a>,
    marks: Vec<Mark>,
    /// By element: its marked descendants.
    within: Vec<Count>,
    things: Vec<Thing>,
}

#[derive(Clone, Copy, Default)]
struct Count {
    marked: usize,
    named: usize,
    /// Those with both a shape and words.
    captioned: usize,
}

/// In document order.
pub(super) fn things(source: &Source<'_>, survey: &Survey<'_>) -> Vec<Thing> {
    let marks = marks(source, survey);
    let mut within = vec![Count::default(); marks.len()];
    for index in (1..marks.len()).rev() {
        let extent = &survey.extents[index];
        let inner = within[index];
        let is_marked = marks[index] > Mark::None;
        let is_captioned = is_marked && extent.shapes > 0 && extent.texts() > 0 && inner.captioned == 0;
        let count = &mut within[source.elements[index].parent];
        count.marked += inner.marked + usize::from(is_marked);
        count.named += inner.named + usize::from(marks[index] == Mark::Name);
        count.captioned += inner.captioned + usize::from(is_captioned);
    }
    let mut cutter = Cutter { source, survey, marks, within, things: Vec::new() };
    cutter.descend(0);
    cutter.things
}

impl Cutter<'_> {
    fn drawn_children(&self, parent: usize) -> impl Iterator<Item = usize> {
        self.source.children(parent).filter(|&child| self.survey.extents[child].bounds.is_some())
    }

    fn descend(&mut self, parent: usize) {
        let children: Vec<usize> = self.drawn_children(parent).collect();
        let is_peer = |child: &&usize| self.marks[**child] > Mark::None || self.within[**child].marked > 0;
        let peers = children.iter().filter(is_peer).count();
        let among_groups =
            2 * children.iter().filter(|&&child| self.within[child].marked >= 2).count() > peers;
        for child in children {
            let element = &self.source.elements[child];
            let is_wrapper = element.is_container()
                && match (self.marks[child], self.within[child].marked) {
                    (Mark::None, 0) => element.is_layer() || !self.is_one_drawing(child),
                    (Mark::None, _) => true,
                    (Mark::Caption, _) => false,
                    (_, 0) => self.is_crowd(child, peers),
                    _ => self.wraps_marked(child, among_groups) || self.is_crowd(child, peers),
                };
            if is_wrapper {
                self.descend(child);
            } else if self.marks[child] > Mark::None || self.survey.extents[child].painted > 0 {
                self.add(Thing { element: child, mark: self.marks[child], role: self.role(child) });
            }
        }
    }

    fn add(&mut self, thing: Thing) {
        // An unmarked shape that the next one all but covers is its shadow, or the rest of a stack.
        let bounds = self.survey.bounds(thing.element);
        let mut earlier = self.things.iter_mut().rev().take(4);
        if let Some(under) = earlier.find(|under| under.role != Role::Part)
            && thing.role == Role::Place
            && under.role == Role::Place
            && under.mark == Mark::None
            && is_displaced_twin(self.survey.bounds(under.element), bounds)
            && self.survey.main_shape(under.element).is_some_and(|shape| shape.fills(0.7))
        {
            under.role = Role::Part;
        }
        self.things.push(thing);
    }

    /// Parts that lie on one base, like a card's pips, make one thing. Parts side by side, like countries, do not.
    fn has_base(&self, group: usize) -> bool {
        let whole = self.survey.extents[group].area();
        self.survey.main_shape(group).is_some_and(|shape| shape.bounds.area() >= 0.85 * whole)
    }

    fn share_of_board(&self, index: usize) -> f64 {
        self.survey.extents[index].area() / self.survey.drawn_area()
    }

    fn is_one_drawing(&self, group: usize) -> bool {
        self.drawn_children(group).nth(1).is_some()
            && self.share_of_board(group) < 0.25
            && (self.has_base(group) || self.is_line(group))
    }

    /// Whether a marked group of unmarked parts is a name for many things.
    fn is_crowd(&self, group: usize, peers: usize) -> bool {
        let extent = &self.survey.extents[group];
        let share = self.share_of_board(group);
        if extent.shapes < 4 {
            return false;
        }
        if self.marks[group] == Mark::Name {
            return peers == 1 && share >= 0.9 && !self.has_base(group);
        }
        let is_sheet = peers < 12 && (share >= 0.7 || (share >= 0.4 && extent.shapes >= 8));
        let first = self.survey.leaves_of(group).iter().find(|leaf| leaf.has_inside());
        let like_first = self.survey.leaves_of(group).iter().filter(|leaf| {
            leaf.has_inside()
                && first.is_some_and(|first| is_same_size(first.bounds.size(), leaf.bounds.size()))
        });
        is_sheet || (5 * like_first.count() >= 4 * extent.shapes && !self.has_base(group))
    }

    fn wraps_marked(&self, group: usize, among_groups: bool) -> bool {
        let Count { marked, named, captioned } = self.within[group];
        let total = self.within[0].marked;
        let around = self.source.ancestors(group).filter(|&above| self.marks[above] > Mark::None).count();
        if marked + 1 + around == total || captioned >= 2 {
            return true;
        }
        // A name outranks the mere ids of a few parts.
        if self.marks[group] == Mark::Name && marked < 12 && named == 0 {
            return false;
        }
        let has_base = self.has_base(group);
        let holds_much = marked >= 3 && 3 * marked > total;
        let names_its_parts = named >= 2 && self.marks[group] < Mark::Name;
        let is_one_of_its_kind = named == 1 && self.drawn_children(group).count() == 1;
        (holds_much && (marked >= 12 || !has_base))
            || (among_groups && is_one_of_its_kind)
            || (marked >= 2 && !has_base && (among_groups || names_its_parts || self.holds_its_peers(group)))
    }

    /// Whether its parts have a class that its neighbours have, and that it lacks.
    fn holds_its_peers(&self, group: usize) -> bool {
        let element = &self.source.elements[group];
        let Some(part) = self.drawn_children(group).next() else { return false };
        let neighbours = [element.node.prev_sibling_element(), element.node.next_sibling_element()];
        let theirs = neighbours.into_iter().flatten().filter_map(|node| node.attribute("class"));
        let theirs: Vec<&str> = theirs.flat_map(str::split_whitespace).collect();
        let mut classes = self.source.elements[part].chosen_classes();
        classes.any(|class| theirs.contains(&class) && element.classes().all(|own| own != class))
    }

    /// Whether it is open strokes, with nothing larger than an arrowhead on them.
    fn is_line(&self, index: usize) -> bool {
        let leaves = self.survey.leaves_of(index);
        let Some(stroke) = leaves.iter().find(|leaf| leaf.is_stroke()) else { return false };
        let largest = LARGEST_ARROWHEAD * stroke.scale();
        let mut insides = leaves.iter().filter(|leaf| leaf.has_inside()).peekable();
        let is_plain = insides.peek().is_none();
        let is_arrow = stroke.course().is_some() && leaves.len() <= 6 && !self.has_base(index);
        is_plain || (is_arrow && insides.all(|leaf| leaf.bounds.size().max_side() <= largest))
    }

    fn role(&self, index: usize) -> Role {
        let extent = &self.survey.extents[index];
        let spans_board = self.share_of_board(index) >= 0.9 && self.has_base(index);
        let is_off_page = !self.survey.bounds(index).overlaps(self.survey.page);
        // Cairo, and so most converters of PDF, draws each letter as a copy.
        let is_letter = self.source.elements[index].copied_id().is_some_and(|id| id.starts_with("glyph"));
        let is_only_words =
            extent.texts() > 0 && !self.survey.leaves_of(index).iter().any(Leaf::is_painted_shape);
        if is_off_page || (spans_board && self.marks[index] < Mark::Name) {
            Role::Backdrop
        } else if is_only_words || is_letter {
            Role::Caption
        } else if self.is_line(index) {
            Role::Line
        } else if self.is_shadow(index) {
            Role::Part
        } else {
            self.role_after_previous(index).unwrap_or(Role::Place)
        }
    }

    /// Whether it is a copy that lies just behind what it copies.
    fn is_shadow(&self, index: usize) -> bool {
        let original = self.source.elements[index].copied_id().and_then(|id| self.source.find(id));
        let Some(original) = original.and_then(|at| self.survey.extents[at].bounds) else { return false };
        self.marks[index] < Mark::Id && is_displaced_twin(self.survey.bounds(index), original)
    }

    /// Programs that write no groups draw an arrowhead just after its line, and an emblem just after its plate.
    fn role_after_previous(&self, index: usize) -> Option<Role> {
        let mut previous = self.things.iter().rev().take(4).skip_while(|thing| thing.role == Role::Part);
        let previous = previous.next().filter(|_| self.marks[index] == Mark::None)?;
        let own = self.survey.bounds(index);
        let first = self.survey.leaves_of(previous.element).first()?;
        if previous.role == Role::Line {
            let largest = LARGEST_ARROWHEAD * first.scale();
            let [start, _, end] = first.course()?;
            let is_at_an_end = [start, end].into_iter().any(|point| own.inflate(1.0, 1.0).contains(point));
            let is_pointed = self.survey.main_shape(index)?.path()?.data().len() <= 6
                && self.source.elements[index].tag != "rect";
            let is_round = matches!(self.source.elements[index].tag, "circle" | "ellipse");
            return (is_at_an_end && is_pointed && !is_round && own.size().max_side() <= largest)
                .then_some(Role::Part);
        }
        let plate = self.survey.bounds(previous.element);
        let lies_on = plate.inflate(0.5, 0.5).contains_rect(own) && own.area() >= 0.25 * plate.area();
        let fills_it = own.area() >= 0.98 * plate.area();
        let is_part = previous.role == Role::Place && lies_on && (fills_it || first.is_box());
        is_part.then_some(Role::Part)
    }
}

fn is_displaced_twin(first: Rect, second: Rect) -> bool {
    is_same_size(first.size(), second.size()) && first.intersect(second).area() > 0.7 * first.area()
}
