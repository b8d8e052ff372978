//! AccessKit's updates as changes to the page's elements. They are invisible, and lie over what they stand for.

mod element;
mod field;
mod leaving;
mod touch;

use palpable_interact::Interaction;
use palpable_interact::accesskit::{Node, NodeId, Role, TreeUpdate};
use palpable_scene::{Id, Tree};
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, FocusOptions, HtmlElement};

pub(crate) use self::field::read_field;
use self::leaving::Leaving;
use crate::dom;
use crate::order::arrange;

/// The attribute that holds an object's id.
const NODE: &str = "data-palpable-node";
/// With more nodes than this, elements stay boxes, since so many outlines would slow the page.
const MOST_SHAPED: usize = 5000;

pub(crate) struct HtmlMirror {
    root: HtmlElement,
    contents: HtmlElement,
    nodes: FxHashMap<NodeId, (Node, HtmlElement)>,
    /// Each field, by the node that holds its text.
    fields: FxHashMap<NodeId, NodeId>,
    focus: NodeId,
    /// Where Tab lands, unless it is to pass over the game.
    stops: Option<FxHashSet<NodeId>>,
}

/// The object whose element an event is on.
pub(crate) fn node_of(event: &Event) -> Option<Id> {
    event.target()?.dyn_ref::<Element>()?.get_attribute(NODE)?.parse().ok().map(Id::from_bits)
}

/// Whether the element of an `old` node can stand for the new one.
///
/// Some readers miss a new name for the focused element, or lose a button that becomes a toggle. All of them say a
/// new element that takes focus.
fn can_keep(old: &Node, new: &Node, is_focused: bool) -> bool {
    let becomes_toggle = old.toggled().is_none() && new.toggled().is_some();
    let must_be_said =
        is_focused && element::tag(new) == "button" && (becomes_toggle || old.label() != new.label());
    element::tag(old) == element::tag(new) && !must_be_said
}

impl HtmlMirror {
    pub(crate) fn new(root: HtmlElement) -> Self {
        let contents = element::create_contents();
        _ = root.append_child(&contents);
        Self {
            root,
            contents,
            nodes: FxHashMap::default(),
            fields: FxHashMap::default(),
            focus: NodeId(0),
            stops: None,
        }
    }

    /// Costs what the update holds. `follow` is called to move focus before any element goes.
    pub(crate) fn apply(
        &mut self,
        update: TreeUpdate,
        tree: &Tree,
        interaction: &Interaction,
        follow: impl FnOnce(&Self),
    ) {
        let is_shaped = self.nodes.len().max(update.nodes.len()) <= MOST_SHAPED;
        let mut rearranged = Vec::new();
        let mut fields = Vec::new();
        let mut texts = Vec::new();
        let leaving = Leaving::from_focus_in(&self.root);
        let mut outgoing: Vec<HtmlElement> = Vec::new();
        for (id, node) in update.nodes {
            let old = self.nodes.remove(&id);
            let is_focused = id == self.focus && id == update.focus;
            let kept = old.as_ref().filter(|(old, _)| can_keep(old, &node, is_focused));
            let element = match (kept, node.role()) {
                (Some((_, element)), _) => element.clone(),
                (None, Role::Window) => self.root.clone(),
                (None, _) => element::create(&node),
            };
            element::describe(&element, &node, kept.map(|(old, _)| old));
            if node.is_hidden() != kept.is_some_and(|(old, _)| old.is_hidden()) {
                leaving.set_inert(&element, node.is_hidden());
            }
            if element::is_object(&node) {
                touch::claim_drags(&element, tree, interaction, Id::from_bits(id.0));
                if is_shaped && kept.is_none_or(|(old, _)| old.bounds() != node.bounds()) {
                    touch::cut_to_shape(&element, tree, Id::from_bits(id.0));
                }
            }
            if kept.is_none() && element::is_object(&node) {
                dom::set(&element, NODE, Some(&id.0.to_string()));
                element.set_tab_index(if self.stops.as_ref().is_some_and(|stops| stops.contains(&id)) {
                    0
                } else {
                    -1
                });
            }
            if node.role() == Role::TextInput
                && kept.is_none_or(|(old, _)| old.text_selection() != node.text_selection())
            {
                self.fields.extend(node.children().first().map(|&run| (run, id)));
                fields.push(id);
            }
            if node.role() == Role::TextRun {
                texts.push(id);
            }
            if let Some((_, replaced)) = old.as_ref().filter(|_| kept.is_none()) {
                _ = replaced.after_with_node_1(&element);
                outgoing.push(replaced.clone());
            }
            let before = old.as_ref().map_or(&[][..], |(old, _)| old.children());
            // Lines that the game has had forgotten go at once, with any that were waiting to.
            if node.live().is_some() && !node.children().iter().any(|child| before.contains(child)) {
                element.replace_children_with_node_0();
            }
            if before != node.children() {
                rearranged.push((id, before.to_vec()));
            }
            self.nodes.insert(id, (node, element));
        }
        self.rearrange(&rearranged);
        for id in fields {
            self.write_field(id, true);
        }
        for &id in texts.into_iter().filter_map(|run| self.fields.get(&run)) {
            self.write_field(id, false);
        }
        self.focus = update.focus;
        follow(self);
        outgoing.extend(self.take_orphans(&rearranged));
        for element in outgoing {
            leaving.remove(element);
        }
    }

    /// Each of `parents` comes with the children that it had.
    fn rearrange(&self, parents: &[(NodeId, Vec<NodeId>)]) {
        for (id, before) in parents {
            let places: FxHashMap<&NodeId, usize> = before.iter().zip(0..).collect();
            let elements =
                self.nodes[id].0.children().iter().filter_map(|child| Some((child, self.nodes.get(child)?)));
            let shown = elements.filter(|(_, (node, _))| node.role() != Role::TextRun);
            let placed: Vec<_> =
                shown.map(|(child, (_, element))| (places.get(child).copied(), element.as_ref())).collect();
            let (node, element) = &self.nodes[id];
            arrange(if node.role() == Role::Window { &self.contents } else { element }, &placed);
        }
    }

    fn take_orphans(&mut self, parents: &[(NodeId, Vec<NodeId>)]) -> Vec<HtmlElement> {
        let mut elements = Vec::new();
        let adopted: FxHashSet<NodeId> =
            parents.iter().flat_map(|(id, _)| self.nodes[id].0.children()).copied().collect();
        let mut orphans: Vec<NodeId> = parents.iter().flat_map(|(_, before)| before).copied().collect();
        while let Some(id) = orphans.pop() {
            if !adopted.contains(&id)
                && let Some((node, element)) = self.nodes.remove(&id)
            {
                elements.push(element);
                self.fields.remove(&id);
                orphans.extend(node.children());
            }
        }
        elements
    }

    /// Makes these objects the page's Tab stops in the game. With none, the game itself is one.
    pub(crate) fn set_stops(&mut self, stops: Vec<Id>) {
        dom::set(&self.root, "tabindex", Some(if stops.is_empty() { "0" } else { "-1" }));
        self.replace_stops(Some(stops.into_iter().map(|id| NodeId(id.to_bits())).collect()));
    }

    /// Has Tab pass over the game, until stops are set again.
    pub(crate) fn withdraw(&mut self) {
        dom::set(&self.root, "tabindex", Some("-1"));
        self.replace_stops(None);
    }

    pub(crate) fn is_withdrawn(&self) -> bool {
        self.stops.is_none()
    }

    fn replace_stops(&mut self, stops: Option<FxHashSet<NodeId>>) {
        let old = std::mem::replace(&mut self.stops, stops).unwrap_or_default();
        let none = FxHashSet::default();
        let new = self.stops.as_ref().unwrap_or(&none);
        for (id, (_, element)) in old.symmetric_difference(new).filter_map(|id| self.nodes.get_key_value(id))
        {
            element.set_tab_index(if new.contains(id) { 0 } else { -1 });
        }
    }

    /// Gives the page's focus to the focused object, or else to the game itself.
    pub(crate) fn take_focus(&self, may_scroll: bool) {
        let element = self.nodes.get(&self.focus).map_or(&self.root, |(_, element)| element);
        if !element.is_same_node(dom::active_element(&self.root).as_ref()) {
            let options = FocusOptions::new();
            options.set_prevent_scroll(!may_scroll);
            _ = element.focus_with_options(&options);
        }
    }

    /// Takes back from the focused field any typing that the game has refused.
    pub(crate) fn correct_field(&self) {
        self.write_field(self.focus, false);
    }

    fn write_field(&self, id: NodeId, has_caret_moved: bool) {
        let Some((node, input)) = self.nodes.get(&id).filter(|(node, _)| node.role() == Role::TextInput)
        else {
            return;
        };
        let text = node.children().first().and_then(|run| self.nodes.get(run)?.0.value()).unwrap_or_default();
        field::write(input.unchecked_ref(), text, node.text_selection(), has_caret_moved);
    }
}
