//! Square and hex maps.

use kurbo::Point;

use crate::{Object, Shape};

/// Builds the tiles of a map as ordinary objects that share one shape. Runs of one colour draw as a batch.
///
/// ```
/// # use palpable_scene::{Scene, TileMap, color::palette::css::GREEN};
/// let map = TileMap::hex(20.0);
/// let places = (0..100).flat_map(|row| (0..100).map(move |column| (column, row)));
/// let mut scene = Scene::new();
/// scene.extend(places.map(|at| map.tile(at, format!("{}, {}", at.0, at.1), at).fill(GREEN)))?;
/// assert_eq!(scene.hit(map.center((41, 7))), Some(&(41, 7)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    shape: Shape,
    width: f64,
    row_height: f64,
    /// How far odd rows are set in, in tiles.
    stagger: f64,
}

impl TileMap {
    /// Touching squares, with the top left corner of the first at the origin.
    pub fn square(side: f64) -> Self {
        let shape = Shape::rect(side, side).anchor(crate::Anchor::Center);
        Self { shape, width: side, row_height: side, stagger: 0.0 }
    }

    /// Touching hexagons that point up, `radius` from centre to corner, with odd rows set half a tile in.
    pub fn hex(radius: f64) -> Self {
        let (x, y) = (radius * 3_f64.sqrt() / 2.0, radius / 2.0);
        let shape = Shape::polygon([(0.0, -radius), (x, -y), (x, y), (0.0, radius), (-x, y), (-x, -y)]);
        Self { shape, width: 2.0 * x, row_height: 3.0 * y, stagger: 0.5 }
    }

    /// The outline of a tile, about its centre.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The centre of the tile at `(column, row)`.
    pub fn center(&self, (column, row): (usize, usize)) -> Point {
        let x = (column as f64 + 0.5 + self.stagger * (row % 2) as f64) * self.width;
        Point::new(x, row as f64 * self.row_height + self.shape.bounds().y1)
    }

    /// The tile at `(column, row)`, with its origin at its centre.
    pub fn tile<K>(&self, key: K, label: impl Into<String>, place: (usize, usize)) -> Object<K> {
        Object::new(key, label, &self.shape).at(self.center(place)).set(|node| node.tile = true)
    }
}
