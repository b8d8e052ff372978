//! Boards of hexes, with their corners and edges.

mod show;

use std::collections::BTreeMap;

use palpable_interact::Heading;
use palpable_scene::{Point, Rect, Shape, TileMap};
use palpable_words::Words;
use serde::{Deserialize, Serialize};

use crate::OutlineError;
use crate::outline::{cells_of, letters};

/// A hex of a [`HexBoard`], by its place in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Face(pub usize);

/// A corner where up to three hexes meet, likewise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Corner(pub usize);

/// An edge between two corners, likewise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Edge(pub usize);

/// Any place of a [`HexBoard`]. Each of the three kinds becomes one by `into()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is its type")]
pub enum Place {
    Face(Face),
    Corner(Corner),
    Edge(Edge),
}

/// A point of a lattice on which every place lies, in quarters of a hex's width and of its radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    y: isize,
    x: isize,
}

/// How far across and down the lattice a hex's corners lie, clockwise from the top.
const CORNERS: [(isize, isize); 6] = [(0, -4), (2, -2), (2, 2), (0, 4), (-2, 2), (-2, -2)];
/// Its edges likewise. Each follows the corner at the same place in the list.
const EDGES: [(isize, isize); 6] = [(1, -3), (2, 0), (1, 3), (-1, 3), (-2, 0), (-1, -3)];

#[derive(Clone, Debug, PartialEq)]
struct FaceInfo {
    spot: Spot,
    row: usize,
    name: String,
    corners: [Corner; 6],
    edges: [Edge; 6],
}

#[derive(Clone, Debug, PartialEq)]
struct CornerInfo {
    spot: Spot,
    faces: Vec<Face>,
    edges: Vec<Edge>,
}

#[derive(Clone, Debug, PartialEq)]
struct EdgeInfo {
    spot: Spot,
    faces: Vec<Face>,
    ends: [Corner; 2],
}

/// A board of hexes that point up, in any outline, about the origin.
///
/// Rules ask it what touches what, and a picture has it place, name and join its objects. Rows are lettered from the
/// top, so the third hex of the third row is "C3". A corner is "C3 north corner", and an edge "C3 east side".
///
/// ```
/// # use palpable_parts::{Face, HexBoard};
/// # use palpable_words::Phrases;
/// let island = HexBoard::hexagon(3, 50.0);
/// assert_eq!([island.faces().len(), island.corners().len(), island.edges().len()], [19, 54, 72]);
///
/// let [top, ..] = island.corners_of(Face(9));
/// assert_eq!(Phrases::english().format(&island.name(top)), "C3 north corner");
/// assert_eq!(island.faces_at(top).len(), 3);
/// ```
///
/// Its methods panic at a place that is not of this board.
#[derive(Clone, Debug, PartialEq)]
pub struct HexBoard {
    faces: Vec<FaceInfo>,
    corners: Vec<CornerInfo>,
    edges: Vec<EdgeInfo>,
    radius: f64,
    /// The box around the middles of its hexes, on the lattice.
    extent: Rect,
}

impl Spot {
    fn plus(self, (x, y): (isize, isize)) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    fn to_point(self) -> Point {
        Point::new(self.x as f64, self.y as f64)
    }
}

/// Numbers in reading order the spots that lie at these offsets from any hex.
fn numbered(middles: &[Spot], offsets: [(isize, isize); 6]) -> BTreeMap<Spot, usize> {
    let mut spots: Vec<Spot> =
        middles.iter().flat_map(|middle| offsets.map(|offset| middle.plus(offset))).collect();
    spots.sort_unstable();
    spots.dedup();
    spots.into_iter().zip(0..).collect()
}

impl HexBoard {
    /// A hexagon with this many hexes along each side, and at least one. `radius` is from a hex's middle to a corner.
    pub fn hexagon(side: usize, radius: f64) -> Self {
        let side = side.max(1);
        let mut cells = Vec::new();
        for row in 0..2 * side - 1 {
            let indent = row.abs_diff(side - 1);
            cells.extend((0..2 * side - 1 - indent).map(|nth| (indent + 2 * nth, row)));
        }
        Self::of(&cells, radius)
    }

    /// The hexes that are drawn as `#` in some lines of text, two characters apart and with each row set one in or out.
    pub fn from_outline(outline: &str, radius: f64) -> Result<Self, OutlineError> {
        let cells = cells_of(outline)?;
        match cells.iter().find(|(column, row)| (column + row) % 2 != cells[0].0 % 2) {
            Some((_, row)) => Err(OutlineError::Misfit(row + 1)),
            None => Ok(Self::of(&cells, radius)),
        }
    }

    fn of(cells: &[(usize, usize)], radius: f64) -> Self {
        let middle =
            |&(column, row): &(usize, usize)| Spot { x: 2 * column.cast_signed(), y: 6 * row.cast_signed() };
        let middles: Vec<Spot> = cells.iter().map(middle).collect();
        let corner_numbers = numbered(&middles, CORNERS);
        let edge_numbers = numbered(&middles, EDGES);
        let first = Rect::from_origin_size(middles[0].to_point(), (0.0, 0.0));
        let mut board = Self {
            faces: Vec::new(),
            corners: corner_numbers
                .keys()
                .map(|&spot| CornerInfo { spot, faces: Vec::new(), edges: Vec::new() })
                .collect(),
            edges: edge_numbers
                .keys()
                .map(|&spot| EdgeInfo { spot, faces: Vec::new(), ends: Default::default() })
                .collect(),
            radius,
            extent: middles.iter().fold(first, |extent, middle| extent.union_pt(middle.to_point())),
        };
        let mut number = 0;
        for (&spot, &(_, row)) in middles.iter().zip(cells) {
            number = if board.faces.last().is_some_and(|last| last.row == row) { number + 1 } else { 1 };
            let corners = CORNERS.map(|offset| Corner(corner_numbers[&spot.plus(offset)]));
            let edges = EDGES.map(|offset| Edge(edge_numbers[&spot.plus(offset)]));
            let face = Face(board.faces.len());
            for at in 0..6 {
                board.corners[corners[at].0].faces.push(face);
                board.edges[edges[at].0].faces.push(face);
                board.edges[edges[at].0].ends = [corners[at], corners[(at + 1) % 6]];
            }
            board.faces.push(FaceInfo {
                spot,
                row,
                name: format!("{}{number}", letters(row)),
                corners,
                edges,
            });
        }
        for (at, edge) in board.edges.iter_mut().enumerate() {
            edge.ends.sort_unstable();
            for end in edge.ends {
                board.corners[end.0].edges.push(Edge(at));
            }
        }
        board
    }

    /// Its hexes.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = Face> + use<> {
        (0..self.faces.len()).map(Face)
    }

    /// Its corners.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Corner> + use<> {
        (0..self.corners.len()).map(Corner)
    }

    /// Its edges.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> + use<> {
        (0..self.edges.len()).map(Edge)
    }

    /// A hex's corners, clockwise from the top.
    pub fn corners_of(&self, face: Face) -> [Corner; 6] {
        self.faces[face.0].corners
    }

    /// A hex's edges, clockwise from the top.
    pub fn edges_of(&self, face: Face) -> [Edge; 6] {
        self.faces[face.0].edges
    }

    /// The hexes that share an edge with one, clockwise from the top.
    pub fn neighbours(&self, face: Face) -> impl Iterator<Item = Face> {
        let sharers = self.edges_of(face).into_iter().flat_map(|edge| &self.edges[edge.0].faces);
        sharers.copied().filter(move |&other| other != face)
    }

    /// The hexes that meet at a corner. On the board's rim there are fewer than three.
    pub fn faces_at(&self, corner: Corner) -> &[Face] {
        &self.corners[corner.0].faces
    }

    /// The edges that meet at a corner.
    pub fn edges_at(&self, corner: Corner) -> &[Edge] {
        &self.corners[corner.0].edges
    }

    /// The corners at the ends of an edge.
    pub fn ends(&self, edge: Edge) -> [Corner; 2] {
        self.edges[edge.0].ends
    }

    /// Each edge at a corner, with the corner that it leads to.
    pub fn ways_from(&self, corner: Corner) -> impl Iterator<Item = (Edge, Corner)> {
        self.edges_at(corner).iter().map(move |&edge| {
            let [first, second] = self.ends(edge);
            (edge, if first == corner { second } else { first })
        })
    }

    /// What a place is called. A corner goes by the hex that it is the top or bottom of, if there is one.
    pub fn name(&self, place: impl Into<Place>) -> Words {
        let place = place.into();
        let (phrase, faces) = match place {
            Place::Face(face) => return self.faces[face.0].name.clone().into(),
            Place::Corner(corner) => ("board.corner", self.faces_at(corner)),
            Place::Edge(edge) => ("board.edge", &self.edges[edge.0].faces[..]),
        };
        let in_line = faces.iter().find(|face| self.faces[face.0].spot.x == self.spot(place).x);
        let face = *in_line.unwrap_or(&faces[0]);
        let heading = Words::built_in(self.heading(face, place).phrase());
        Words::built_in(phrase).with("hex", &self.faces[face.0].name).with("heading", heading)
    }

    /// The middle of a place.
    pub fn center(&self, place: impl Into<Place>) -> Point {
        let offset = self.spot(place.into()).to_point() - self.extent.center();
        Point::new(offset.x * 3_f64.sqrt() * self.radius / 4.0, offset.y * self.radius / 4.0)
    }

    /// The outline of one hex, about its middle.
    pub fn hex(&self) -> Shape {
        TileMap::hex(self.radius).shape().clone()
    }

    /// The box around its hexes.
    pub fn area(&self) -> Rect {
        let width = (self.extent.width() + 4.0) * 3_f64.sqrt() * self.radius / 4.0;
        Rect::from_center_size(Point::ZERO, (width, (self.extent.height() + 8.0) * self.radius / 4.0))
    }

    fn heading(&self, from: impl Into<Place>, to: impl Into<Place>) -> Heading {
        Heading::of(self.center(to) - self.center(from))
    }

    fn spot(&self, place: Place) -> Spot {
        match place {
            Place::Face(face) => self.faces[face.0].spot,
            Place::Corner(corner) => self.corners[corner.0].spot,
            Place::Edge(edge) => self.edges[edge.0].spot,
        }
    }
}

impl From<Face> for Place {
    fn from(face: Face) -> Self {
        Self::Face(face)
    }
}

impl From<Corner> for Place {
    fn from(corner: Corner) -> Self {
        Self::Corner(corner)
    }
}

impl From<Edge> for Place {
    fn from(edge: Edge) -> Self {
        Self::Edge(edge)
    }
}
