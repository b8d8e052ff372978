//! Where each moving key leads.

use palpable_scene::{Id, Layout, NodeRef, Role, Tree, Vec2};

use crate::free::cost;
use crate::zones::{Stop, Zone, Zones};
use crate::{Command, Cue, Direction, Heading, Highlights, Routes};

/// How many objects a page key passes in a zone with no rows.
const PAGE: usize = 10;

pub(crate) struct Navigator<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) zones: &'a Zones,
    pub(crate) highlights: &'a Highlights,
}

/// Where a key leads, and the cue that goes with it.
pub(crate) type Move = (Option<Id>, Option<Cue>);

impl<'a> Navigator<'a> {
    fn selected(&self) -> impl Iterator<Item = Id> {
        self.highlights.selected.iter().flatten().copied().filter(|&id| self.zones.admits(self.tree, id))
    }

    /// The targets that focus can reach.
    pub(crate) fn targets(&self) -> Vec<Id> {
        self.highlights.targets.iter().copied().filter(|&id| self.zones.admits(self.tree, id)).collect()
    }

    /// Where focus lands from nowhere: on the selection, else on the first or last stop.
    pub(crate) fn entry(&self, forward: bool) -> Option<Id> {
        let stops = self.zones.stops();
        self.selected().next().or_else(|| self.land(*if forward { stops.first() } else { stops.last() }?))
    }

    /// The Tab stop after or before an object's.
    pub(crate) fn tab(&self, from: NodeRef<'_>, forward: bool, wrap: bool) -> Option<Id> {
        let stops = self.zones.stops();
        let zone = from.zone()?.id();
        let at = stops.iter().position(|stop| [Stop::Object(from.id()), Stop::Zone(zone)].contains(stop))?;
        let next = neighbour(at, stops.len(), forward);
        self.land(stops[next.or(wrap.then_some(if forward { 0 } else { stops.len() - 1 }))?])
    }

    /// Where a command that moves within a zone leads.
    pub(crate) fn within_zone(&self, from: NodeRef<'_>, command: Command) -> Move {
        let Some((zone, at)) =
            self.zones.around(from).and_then(|zone| Some((zone, zone.position(from.id())?)))
        else {
            return (None, None);
        };
        let routes = &self.highlights.routes;
        let heading = Heading::of_step(command).or(Routes::heading_to_end(command));
        if let Some(heading) = heading.filter(|_| routes.has(from.id())) {
            let to = match Heading::of_step(command) {
                Some(_) => routes.step(from.id(), heading),
                None => self.like_in_line(from, heading).pop().filter(|&end| end != from.id()),
            };
            return (to, to.is_none().then_some(Cue::Edge));
        }
        let last = zone.objects.len() - 1;
        let to = match (command, zone.layout) {
            (_, Layout::Grid { .. } | Layout::Hex { .. }) => {
                Rows::of(from, zone).and_then(|rows| rows.go(at, command))
            }
            (Command::Move(direction), Layout::Free) => zone.compass(self.tree).step(at, direction),
            (Command::Move(direction), Layout::Graph) => {
                let step = zone.roads(self.tree, &self.highlights.links).step(at, direction);
                let elsewhere = self.links(from.id()).into_iter().filter(|&id| zone.position(id).is_none());
                let to = step
                    .map(|to| zone.objects[to])
                    .or_else(|| self.toward(from, direction.vector(), elsewhere));
                return (to, to.is_none().then_some(Cue::Edge));
            }
            (Command::Diagonal(across, down), Layout::Graph | Layout::Free) => {
                let way = (across.vector() + down.vector()).normalize();
                let others =
                    if zone.layout == Layout::Graph { self.links(from.id()) } else { zone.objects.clone() };
                let to = self.toward(from, way, others.into_iter());
                return (to, to.is_none().then_some(Cue::Edge));
            }
            (Command::Move(direction), Layout::Form) if from.zone().and_then(NodeRef::layout).is_some() => {
                return self.through_form(from, direction.is_forward());
            }
            (Command::Move(direction), _) => {
                return round(&zone.objects, Some(from.id()), direction.is_forward());
            }
            (Command::RowStart | Command::First, _) => Some(0),
            (Command::RowEnd | Command::Last, _) => Some(last),
            (Command::PageUp, _) => Some(at.saturating_sub(PAGE)),
            (Command::PageDown, _) => Some((at + PAGE).min(last)),
            _ => None,
        };
        let to = to.filter(|&to| to != at).and_then(|to| zone.objects.get(to).copied());
        (to, to.is_none().then_some(Cue::Edge))
    }

    /// The line of routes through an object: the cells on it, or else what lies between those.
    pub(crate) fn like_in_line(&self, through: NodeRef<'_>, heading: Heading) -> Vec<Id> {
        let is_between = |node: NodeRef<'_>| node.semantics().is_between_cells;
        let mut line = self.highlights.routes.line(through.id(), heading);
        line.retain(|&id| self.tree.object(id).is_some_and(|other| is_between(other) == is_between(through)));
        line
    }

    /// The nearest of `others` that lies within about 40 degrees of `way`.
    fn toward(&self, from: NodeRef<'_>, way: Vec2, others: impl Iterator<Item = Id>) -> Option<Id> {
        let start = from.center();
        let priced = others.filter_map(|id| {
            let offset = self.tree.object(id)?.center() - start;
            let cost = cost(offset, way).filter(|_| offset.dot(way) > 0.75 * offset.length())?;
            Some((cost, id))
        });
        priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// The next or previous Tab stop of the form around an object, so that arrows lead into its lists and groups.
    fn through_form(&self, from: NodeRef<'_>, forward: bool) -> Move {
        let mut form = from;
        while let Some(outer) = form.zone().filter(|outer| outer.layout() == Some(Layout::Form))
            && !form.semantics().modal
        {
            form = outer;
        }
        let mut stops = Vec::new();
        self.zones.add_stops(form.id(), &mut stops);
        let landings: Vec<Id> = stops.into_iter().filter_map(|stop| self.land(stop)).collect();
        round(&landings, Some(from.id()), forward)
    }

    /// What the game has linked an object to.
    pub(crate) fn links(&self, id: Id) -> Vec<Id> {
        let mut linked = Vec::new();
        for &(a, b) in self.highlights.links.iter().filter(|(a, b)| *a == id || *b == id) {
            let other = if a == id { b } else { a };
            if other != id && !linked.contains(&other) && self.zones.admits(self.tree, other) {
                linked.push(other);
            }
        }
        linked
    }

    /// The object that is nearest by `distance`, in `zone` if that still has any that focus can reach.
    pub(crate) fn nearest(&self, zone: Id, distance: impl Fn(NodeRef<'_>) -> f64) -> Option<Id> {
        let nearest = |nodes: &mut dyn Iterator<Item = NodeRef<'a>>| {
            let reachable = nodes.filter(|node| self.zones.admits(self.tree, node.id()));
            reachable
                .map(|node| (distance(node), node.id()))
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, id)| id)
        };
        let mut siblings = self
            .zones
            .get(zone)
            .into_iter()
            .flat_map(|zone| &zone.objects)
            .filter_map(|&id| self.tree.node(id));
        nearest(&mut siblings).or_else(|| nearest(&mut self.tree.objects()))
    }

    pub(crate) fn land(&self, stop: Stop) -> Option<Id> {
        match stop {
            Stop::Object(id) => Some(id),
            Stop::Zone(id) => {
                let zone = self.zones.get(id)?;
                let first = zone.objects.first().copied();
                let is_chosen = |id: &Id| {
                    let role = self.tree.node(*id).and_then(|node| node.semantics().role.as_ref());
                    matches!(role, Some(Role::Radio(true) | Role::Tab(true)))
                };
                let options = if zone.layout == Layout::List { &zone.objects[..] } else { &[] };
                let chosen = options.iter().copied().filter(is_chosen);
                let mut candidates = zone.place.into_iter().chain(self.selected()).chain(chosen).chain(first);
                candidates.find(|&object| zone.position(object).is_some())
            }
        }
    }
}

/// The object after or before `from` among `objects`, going round at the ends. From elsewhere, the first or last.
pub(crate) fn round(objects: &[Id], from: Option<Id>, forward: bool) -> Move {
    let at = objects.iter().position(|&id| Some(id) == from);
    match at.and_then(|at| neighbour(at, objects.len(), forward)) {
        Some(next) => (Some(objects[next]), None),
        None => (if forward { objects.first() } else { objects.last() }.copied(), at.map(|_| Cue::Wrap)),
    }
}

fn neighbour(at: usize, count: usize, forward: bool) -> Option<usize> {
    if forward { Some(at + 1).filter(|&next| next < count) } else { at.checked_sub(1) }
}

/// The arithmetic of a grid or hex zone, as the player sees it.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    pub(crate) columns: usize,
    pub(crate) count: usize,
    hex: bool,
    turned: bool,
}

impl Rows {
    pub(crate) fn of(object: NodeRef<'_>, zone: &Zone) -> Option<Self> {
        let hex = matches!(zone.layout, Layout::Hex { .. });
        let turned = object.zone()?.semantics().turned;
        Some(Self { columns: zone.layout.columns()?, count: zone.objects.len(), hex, turned })
    }

    /// One step, if there is anything there. In a hex zone, up and down keep to the column, which zigzags.
    pub(crate) fn step(self, at: usize, (across, down): (isize, isize)) -> Option<usize> {
        let (across, down) = if self.turned { (-across, -down) } else { (across, down) };
        let (row, column) = (at / self.columns, at % self.columns);
        // A row that is set in is already half a place along that way.
        let is_there = self.hex && down != 0 && (row % 2 == 1) == (across < 0);
        let column = column
            .checked_add_signed(if is_there { 0 } else { across })
            .filter(|&column| column < self.columns)?;
        row.checked_add_signed(down)?
            .checked_mul(self.columns)
            .map(|start| start + column)
            .filter(|&to| to < self.count)
    }

    /// The places from `at` to the edge, `at` first.
    pub(crate) fn ray(self, at: usize, by: (isize, isize)) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), move |&at| self.step(at, by))
    }

    /// The whole line through `at`, in the direction of `by`.
    pub(crate) fn line(self, at: usize, by: (isize, isize)) -> impl Iterator<Item = usize> {
        self.ray(self.ray(at, (-by.0, -by.1)).last().unwrap_or(at), by)
    }

    /// The places around `at`, clockwise from the top.
    pub(crate) fn around(self, at: usize) -> impl Iterator<Item = usize> {
        let ways = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        ways.into_iter()
            .filter(move |(across, _)| !self.hex || *across != 0)
            .filter_map(move |by| self.step(at, by))
    }

    fn go(self, at: usize, command: Command) -> Option<usize> {
        let edge = |direction: Direction| self.ray(at, direction.step()).last();
        match command {
            Command::Move(direction) => self.step(at, direction.step()),
            Command::Diagonal(across, down) => self.step(at, (across.step().0, down.step().1)),
            Command::RowStart => edge(Direction::Left),
            Command::RowEnd => edge(Direction::Right),
            Command::PageUp => edge(Direction::Up),
            Command::PageDown => edge(Direction::Down),
            _ => Some(if (command == Command::First) == self.turned { self.count - 1 } else { 0 }),
        }
    }
}
