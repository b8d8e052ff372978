//! Arrow keys among points that lie anywhere.
//!
//! The nearest point in each direction can strand one, such as an island that is nobody's nearest. So the
//! most natural pairs are first joined both ways into a tree that spans them all, and only the arrows
//! left over go to the nearest.

use palpable_scene::{Point, Vec2};
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::Direction;

/// How many neighbours of each point are tried, in rounds, until all are joined.
const ROUNDS: [usize; 3] = [9, 40, 300];

#[derive(Debug)]
pub(crate) struct Compass {
    points: Vec<Point>,
    index: RTree<GeomWithData<[f64; 2], usize>>,
    /// By point and direction.
    links: Vec<[Option<usize>; 4]>,
}

/// Which points are already joined.
pub(crate) struct Islands {
    parents: Vec<usize>,
    sizes: Vec<usize>,
}

/// How unlike a step along the unit vector `way` the offset is, unless it does not go that way at all.
pub(crate) fn cost(offset: Vec2, way: Vec2) -> Option<f64> {
    let (along, across) = (offset.dot(way), offset.cross(way).abs());
    (along > 1e-3 * across).then(|| offset.length() * (1.0 + 1.5 * (across / along).powi(2)))
}

impl Compass {
    pub(crate) fn new(points: Vec<Point>) -> Self {
        // Squared distances must stay finite.
        let tame = |at: f64| if at.is_nan() { 0.0 } else { at.clamp(-1e100, 1e100) };
        let points: Vec<Point> = points.into_iter().map(|p| Point::new(tame(p.x), tame(p.y))).collect();
        let index = RTree::bulk_load(
            points.iter().zip(0..).map(|(p, at)| GeomWithData::new([p.x, p.y], at)).collect(),
        );
        let mut islands = Islands::new(points.len());
        let mut compass = Self { links: vec![[None; 4]; points.len()], points, index };
        compass.join_stacks(&mut islands);
        for neighbours in ROUNDS {
            compass.join_neighbours(neighbours, &mut islands);
        }
        compass.join_the_rest(&mut islands);
        compass
    }

    /// Whether the point numbered `at` is still where it was.
    pub(crate) fn has(&self, at: usize, point: Point) -> bool {
        self.points[at] == point
    }

    pub(crate) fn step(&self, from: usize, direction: Direction) -> Option<usize> {
        self.links[from][direction as usize].or_else(|| {
            let mut best: Option<(f64, usize)> = None;
            let is_ahead = |offset: Vec2| offset.dot(direction.vector()) > 0.4 * offset.length();
            for (tried, (to, offset)) in self.nearest(from).enumerate() {
                // At an edge, a plain pass shows that nothing is ahead sooner than taking all in order would.
                let is_hopeless = || !self.points.iter().any(|&point| is_ahead(point - self.points[from]));
                if best
                    .map_or_else(|| tried == ROUNDS[1] && is_hopeless(), |(least, _)| offset.length() > least)
                {
                    break;
                }
                let ahead = is_ahead(offset);
                if let Some(cost) = cost(offset, direction.vector())
                    .filter(|&cost| ahead && best.is_none_or(|(least, _)| cost < least))
                {
                    best = Some((cost, to));
                }
            }
            best.map(|(_, to)| to)
        })
    }

    fn nearest(&self, from: usize) -> impl Iterator<Item = (usize, Vec2)> {
        let origin = self.points[from];
        self.index
            .nearest_neighbor_iter([origin.x, origin.y])
            .map(move |near| (near.data, self.points[near.data] - origin))
    }

    /// Joins two points both ways, if they are not yet joined and have those arrows free.
    fn join(&mut self, from: usize, direction: Direction, to: usize, islands: &mut Islands) {
        let forth = direction as usize;
        let back = direction.opposite() as usize;
        if self.links[from][forth].is_none() && self.links[to][back].is_none() && islands.merge(from, to) {
            self.links[from][forth] = Some(to);
            self.links[to][back] = Some(from);
        }
    }

    /// Points on one spot follow each other downwards, in order.
    fn join_stacks(&mut self, islands: &mut Islands) {
        let mut order: Vec<usize> = (0..self.points.len()).collect();
        order.sort_by(|&a, &b| {
            self.points[a].x.total_cmp(&self.points[b].x).then(self.points[a].y.total_cmp(&self.points[b].y))
        });
        for pair in order.windows(2) {
            if self.points[pair[0]] == self.points[pair[1]] {
                self.join(pair[0], Direction::Down, pair[1], islands);
            }
        }
    }

    fn join_neighbours(&mut self, neighbours: usize, islands: &mut Islands) {
        let largest = (0..self.points.len()).max_by_key(|&at| islands.sizes[at]);
        let mut pairs = Vec::new();
        for from in
            (0..self.points.len()).filter(|&at| neighbours == ROUNDS[0] || Some(islands.root(at)) != largest)
        {
            for (to, offset) in self.nearest(from).take(neighbours) {
                let aligned = |direction: &Direction| offset.dot(direction.vector()) > 0.3 * offset.length();
                let directions = Direction::ALL.into_iter().filter(aligned);
                pairs.extend(
                    directions.filter_map(|direction| {
                        Some((cost(offset, direction.vector())?, from, direction, to))
                    }),
                );
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, from, direction, to) in pairs {
            self.join(from, direction, to, islands);
        }
    }

    /// Chains what is left from left to right. A tree always has a free arrow each way: follow one until it ends.
    fn join_the_rest(&mut self, islands: &mut Islands) {
        let mut roots: Vec<usize> = (0..self.points.len()).filter(|&at| islands.root(at) == at).collect();
        roots.sort_by(|&a, &b| self.points[a].x.total_cmp(&self.points[b].x));
        for pair in roots.windows(2) {
            let end = |start: usize, direction: Direction| {
                std::iter::successors(Some(start), |&at| self.links[at][direction as usize])
                    .last()
                    .unwrap_or(start)
            };
            self.join(
                end(pair[0], Direction::Right),
                Direction::Right,
                end(pair[1], Direction::Left),
                islands,
            );
        }
    }
}

impl Islands {
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), sizes: vec![1; count] }
    }

    pub(crate) fn root(&self, mut at: usize) -> usize {
        while self.parents[at] != at {
            at = self.parents[at];
        }
        at
    }

    pub(crate) fn merge(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
        if a != b {
            self.parents[small] = large;
            self.sizes[large] += self.sizes[small];
        }
        a != b
    }
}
