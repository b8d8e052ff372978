//! Arrow keys along a game's links, each undone by its opposite.

use palpable_scene::Point;

use crate::Direction;
use crate::free::{Islands, cost};

/// For each object of a zone and each arrow, the object that it leads to.
#[derive(Debug)]
pub(crate) struct Roads(Vec<[Option<usize>; 4]>);

impl Roads {
    /// Gives arrows to the most natural links first, both ways at once.
    pub(crate) fn new(points: &[Point], links: &[(usize, usize)]) -> Self {
        let mut ways = Vec::new();
        for &(a, b) in links {
            for (from, to) in [(a, b), (b, a)] {
                for direction in Direction::ALL {
                    if let Some(cost) = cost(points[to] - points[from], direction.vector()) {
                        ways.push((cost, from, direction, to));
                    }
                }
            }
        }
        // Costs that differ only by rounding must tie, or the arrows among hexes would wander.
        let rough = |cost: f64| (1e3 * cost.ln()).round();
        ways.sort_by(|a, b| rough(a.0).total_cmp(&rough(b.0)).then((a.1, a.3).cmp(&(b.1, b.3))));
        let mut roads = Self(vec![[None; 4]; points.len()]);
        let mut islands = Islands::new(points.len());
        for &(_, from, direction, to) in &ways {
            let back = direction.opposite();
            let is_free = roads.step(from, direction).is_none() && roads.step(to, back).is_none();
            if is_free && !roads.0[from].contains(&Some(to)) {
                roads.0[from][direction as usize] = Some(to);
                roads.0[to][back as usize] = Some(from);
                islands.merge(from, to);
            }
        }
        // What no pair of arrows joins, such as a hub's fifth spoke, still needs a way out.
        for &(_, from, direction, to) in &ways {
            if roads.step(from, direction).is_none() && islands.root(from) != islands.root(to) {
                roads.0[from][direction as usize] = Some(to);
            }
        }
        roads
    }

    pub(crate) fn step(&self, from: usize, direction: Direction) -> Option<usize> {
        self.0[from][direction as usize]
    }
}
