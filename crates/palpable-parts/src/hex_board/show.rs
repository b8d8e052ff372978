//! A hex board as objects, and where the keys lead among them.

use palpable_interact::Heading;
use palpable_runtime::View;
use palpable_scene::{Key, Layout, Object, Point, Rect, Shape, SizeException};

use super::{Face, HexBoard, Place};
use crate::outline::in_words;

/// The radius in which a corner is hit, and the size in which an edge is, as shares of a hex's radius.
const CORNER_RADIUS: f64 = 0.27;
const EDGE_LENGTH: f64 = 0.5;
const EDGE_WIDTH: f64 = 0.4;

type Route = (Place, Heading, Place);

impl HexBoard {
    /// Adds its hexes, edges and corners as one zone. `dress` is given each about its middle, with its name.
    ///
    /// A hex comes in the theme's colours. Corners and edges show nothing until they are given parts, and an edge is
    /// turned so that its x runs along it.
    ///
    /// Up and Down lead from a hex to its top and bottom corners, and the other keys to its edges. From a corner, the
    /// arrows follow the edges. Going round the neighbours visits a hex's corners, and a corner's edges and hexes.
    pub fn show<K: Key>(
        &self,
        view: &mut View<K>,
        label: impl Into<String>,
        key: impl Fn(Place) -> K,
        mut dress: impl FnMut(Place, Object<K>) -> Object<K>,
    ) {
        let mut places: Vec<Place> = self.faces().map(Place::from).collect();
        places.extend(self.edges().map(Place::from));
        places.extend(self.corners().map(Place::from));
        let objects = places.into_iter().map(|place| dress(place, self.object(view, key(place), place)));
        view.add(self.zone(view, label).children(objects));
        view.routes(self.routes().into_iter().map(|(from, heading, to)| (key(from), heading, key(to))));
        let mut links = Vec::new();
        for corner in self.corners() {
            links.extend(self.faces_at(corner).iter().map(|&face| (key(corner.into()), key(face.into()))));
            links.extend(self.edges_at(corner).iter().map(|&edge| (key(corner.into()), key(edge.into()))));
        }
        links.extend(self.crossings().into_iter().map(|(from, to)| (key(from.into()), key(to.into()))));
        view.links(links);
    }

    /// As [`Self::show`], with the hexes alone. Up and Down zigzag, and the diagonal keys go straight.
    pub fn show_faces<K: Key>(
        &self,
        view: &mut View<K>,
        label: impl Into<String>,
        key: impl Fn(Face) -> K,
        mut dress: impl FnMut(Face, Object<K>) -> Object<K>,
    ) {
        let objects = self.faces().map(|face| dress(face, self.object(view, key(face), face.into())));
        view.add(self.zone(view, label).children(objects));
        let mut pairs = Vec::new();
        for face in self.faces() {
            pairs.extend(self.neighbours(face).filter(|&other| other > face).map(|other| (face, other)));
        }
        view.links(pairs.iter().chain(&self.crossings()).map(|&(from, to)| (key(from), key(to))));
        view.routes(pairs.iter().map(|&(from, to)| (key(from), self.heading(from, to), key(to))));

        // Down keeps to a column where it can, and otherwise takes the other way down.
        pairs.retain(|&(from, to)| self.faces[from.0].row != self.faces[to.0].row);
        pairs.sort_by_key(|&(from, to)| self.faces[from.0].spot.x / 4 != self.faces[to.0].spot.x / 4);
        view.routes(pairs.into_iter().map(|(from, to)| (key(from), Heading::South, key(to))));
    }

    /// Joins each separate piece of the board, by its first hex, to the hex before that in reading order.
    fn crossings(&self) -> Vec<(Face, Face)> {
        let mut is_reached = vec![false; self.faces.len()];
        let mut crossings = Vec::new();
        for first in self.faces() {
            if is_reached[first.0] {
                continue;
            }
            crossings.extend(first.0.checked_sub(1).map(|before| (Face(before), first)));
            let mut frontier = vec![first];
            while let Some(face) = frontier.pop() {
                is_reached[face.0] = true;
                frontier.extend(self.neighbours(face).filter(|other| !is_reached[other.0]));
            }
        }
        crossings
    }

    fn zone<K: Key>(&self, view: &View<K>, label: impl Into<String>) -> Object<K> {
        let rows: Vec<usize> = self.faces.iter().map(|face| face.row).collect();
        let shape = view.phrases().format(&in_words(&rows));
        Object::zone(label, Layout::Graph).semantics(|zone| zone.outline = shape)
    }

    fn object<K: Key>(&self, view: &View<K>, key: K, place: Place) -> Object<K> {
        let theme = view.theme();
        let between = |area: Shape| {
            let place = Object::group().hit_area(area).may_be_small(SizeException::Essential);
            place.semantics(|semantics| semantics.is_between_cells = true)
        };
        let object = match place {
            Place::Face(_) => {
                let hex = Object::part(self.hex()).hit_area(self.hex());
                hex.fill(theme.surface).stroke(1.5 * theme.line_width, theme.border)
            }
            Place::Corner(_) => between(Shape::circle(CORNER_RADIUS * self.radius)),
            Place::Edge(edge) => {
                let [from, to] = self.ends(edge).map(|end| self.center(end));
                let area = Rect::from_center_size(
                    Point::ZERO,
                    (EDGE_LENGTH * self.radius, EDGE_WIDTH * self.radius),
                );
                between(area.into()).rotate((to - from).atan2())
            }
        };
        object.labelled(key, view.phrases().format(&self.name(place))).at(self.center(place))
    }

    fn routes(&self) -> Vec<Route> {
        let route = |from: Place, to: Place| (from, self.heading(from, to), to);
        let mut routes = Vec::new();
        for face in self.faces() {
            let [top, _, _, bottom, _, _] = self.corners_of(face);
            routes.extend([top, bottom].map(|corner| route(face.into(), corner.into())));
            routes.extend(self.edges_of(face).map(|edge| route(face.into(), edge.into())));
        }
        for edge in self.edges() {
            for end in self.ends(edge) {
                let (from, heading, to) = route(edge.into(), end.into());
                routes.push((from, heading, to));
                match heading {
                    Heading::Northeast | Heading::Southeast => routes.push((from, Heading::East, to)),
                    Heading::Northwest | Heading::Southwest => routes.push((from, Heading::West, to)),
                    _ => {}
                }
            }
        }
        routes
    }
}
