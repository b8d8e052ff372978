//! Any SVG board as lands and the borders between them.

use palpable::svg::{Board, ImportError};
use palpable::{Point, Scene};

/// Outlines this near, as a part of the map's size, share a border.
const GAP: f64 = 0.003;

/// A board, with its objects numbered in their order.
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) board: Board,
    pub(crate) lands: Vec<Land>,
    /// Links across open water, which join each island to the rest.
    pub(crate) ferries: Vec<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Land {
    pub(crate) key: String,
    pub(crate) name: String,
    /// Where its troops stand.
    pub(crate) camp: Point,
    pub(crate) neighbours: Vec<usize>,
}

impl Map {
    /// An object that is wholly covered by others is left out.
    pub fn new(board: Board) -> Result<Self, ImportError> {
        let scene = board.clone().into_scene()?;
        let gap = GAP * board.bounds().size().max_side();
        let land = |object: &palpable::svg::BoardObject| {
            Some(Land {
                key: object.key.clone(),
                name: object.label.clone(),
                camp: scene.point_on(&object.key)?,
                neighbours: Vec::new(),
            })
        };
        let mut map =
            Self { lands: board.objects().iter().filter_map(land).collect(), board, ferries: Vec::new() };
        map.find_borders(&scene, gap);
        map.add_ferries();
        Ok(map)
    }

    pub(crate) fn land(&self, key: &str) -> Option<usize> {
        self.lands.iter().position(|land| land.key == key)
    }

    fn find_borders(&mut self, scene: &Scene<String>, gap: f64) {
        for from in 0..self.lands.len() {
            let bordering: Vec<usize> = scene
                .bordering(&self.lands[from].key, gap)
                .into_iter()
                .filter_map(|key| self.land(key))
                .collect();
            for to in bordering {
                self.join(from, to);
            }
        }
    }

    fn add_ferries(&mut self) {
        let mut reached = vec![false; self.lands.len()];
        let mut next = (!reached.is_empty()).then_some(0);
        while let Some(start) = next {
            let mut stack = vec![start];
            while let Some(at) = stack.pop() {
                stack.extend(
                    (!std::mem::replace(&mut reached[at], true))
                        .then_some(&self.lands[at].neighbours)
                        .into_iter()
                        .flatten(),
                );
            }
            let (near, far): (Vec<usize>, Vec<usize>) = (0..reached.len()).partition(|&at| reached[at]);
            let length = |&(from, to): &(usize, usize)| self.lands[from].camp.distance(self.lands[to].camp);
            let shortest = near
                .iter()
                .flat_map(|&from| far.iter().map(move |&to| (from, to)))
                .min_by(|a, b| length(a).total_cmp(&length(b)));
            if let Some((from, to)) = shortest {
                self.join(from, to);
            }
            self.ferries.extend(shortest);
            next = shortest.map(|(_, to)| to);
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        if !self.lands[a].neighbours.contains(&b) {
            self.lands[a].neighbours.push(b);
            self.lands[b].neighbours.push(a);
        }
    }
}
