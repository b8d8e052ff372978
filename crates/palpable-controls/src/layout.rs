//! Rows, columns, scrolling lists and dialogs.

use palpable_scene::kurbo::Insets;
use palpable_scene::{Color, Layout, Object, Point, Rect, Size};

use crate::{Block, Ui};

/// Room inside a scrolling window for the focus ring.
const RING: f64 = 4.0;

impl Ui {
    /// Blocks side by side with their middles level, breaking onto new lines to fit.
    pub fn row<K>(&self, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        self.flow(blocks, self.width)
    }

    /// Blocks one under another.
    pub fn column<K>(&self, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        self.flow(blocks, -1.0)
    }

    /// A column that is one Tab stop, and scrolls if it is over `height` tall.
    pub fn list<K>(&self, label: &str, height: f64, blocks: impl IntoIterator<Item = Block<K>>) -> Block<K> {
        self.scrolling(Object::zone(label, Layout::List), height, self.column(blocks))
    }

    /// A modal panel in the middle of the window, for the screen layer. It scrolls if it is too tall.
    ///
    /// `content` is given a [`Ui`] of the dialog's width. Each control is a Tab stop. Close it on a cancel.
    pub fn dialog<K>(&self, title: &str, content: impl FnOnce(&Self) -> Block<K>) -> Object<K> {
        let padding = self.em.min(20.0);
        let theme = self.theme;
        let inner = self.within((34.0 * self.em).min(self.viewport.width - 3.0 * padding));
        let body = inner.column([inner.caption(title, 1.25), content(&inner)]);
        let body = self.scrolling(
            Object::zone(title, Layout::Form).modal(),
            self.viewport.height - 3.0 * padding,
            body,
        );
        let frame = Rect::from_center_size(self.viewport.to_rect().center(), body.size).round();
        let veil =
            Object::decoration(self.viewport.to_rect()).fill(Color::from_rgba8(0, 0, 0, 130)).blocking();
        let plate = Object::part(frame.inflate(padding, padding).to_rounded_rect(12.0))
            .fill(theme.ground)
            .stroke(1.5, theme.edge);
        veil.child(plate).child(body.at(frame.origin()))
    }

    /// A panel for the screen layer, with the margins that it takes from the window.
    ///
    /// It stands at the right of a wide window and lies along the bottom of a narrow one, and scrolls if it must.
    /// `content` is given a [`Ui`] of its width. Each control is a Tab stop.
    pub fn panel<K>(&self, title: &str, content: impl FnOnce(&Self) -> Block<K>) -> (Object<K>, Insets) {
        let Size { width, height } = self.viewport;
        let padding = self.em.min(20.0);
        let side = 16.5 * self.em + 2.0 * padding;
        let is_wide = width - side > 0.7 * height && width > 2.2 * side;
        let inner = self.within(if is_wide { side } else { width } - 2.0 * padding);
        let body = inner.column([inner.caption(title, 1.4), content(&inner)]);
        let room = if is_wide { height } else { 0.36 * height } - 2.0 * padding;
        let body = self.scrolling(Object::zone(title, Layout::Form), room, body);
        let margins = if is_wide {
            Insets::new(0.0, 0.0, side, 0.0)
        } else {
            Insets::new(0.0, 0.0, 0.0, body.size.height + 2.0 * padding)
        };
        let plate = if is_wide {
            Rect::new(width - side, 0.0, width, height)
        } else {
            Rect::new(0.0, height - margins.y1, width, height)
        };
        let ground = Object::decoration(plate).fill(self.theme.ground).blocking();
        (ground.child(body.at((plate.x0 + padding, plate.y0 + padding))), margins)
    }

    fn scrolling<K>(&self, zone: Object<K>, height: f64, content: Block<K>) -> Block<K> {
        let size = Size::new(content.size.width, content.size.height.min(height.max(2.0 * self.em)));
        // It scrolls as far as anything is painted, so the room for the last ring is painted clear.
        let extent = Object::decoration(content.size.to_rect().inflate(RING, RING)).fill(Color::TRANSPARENT);
        Block {
            object: zone.scrolling(size.to_rect().inflate(RING, RING)).children([extent, content.object]),
            size,
        }
    }

    fn flow<K>(&self, blocks: impl IntoIterator<Item = Block<K>>, width: f64) -> Block<K> {
        let gap = 0.5 * self.em;
        let mut lines = Vec::<Vec<Block<K>>>::new();
        let mut end = 0.0;
        for block in blocks {
            end += gap + block.size.width;
            match lines.last_mut().filter(|_| end <= width) {
                Some(line) => line.push(block),
                None => {
                    end = block.size.width;
                    lines.push(vec![block]);
                }
            }
        }
        let mut placed = Vec::new();
        let mut top = 0.0;
        let mut size = Size::ZERO;
        for line in lines {
            let height = line.iter().map(|block| block.size.height).fold(0.0, f64::max);
            let mut left = 0.0;
            for block in line {
                let corner = Point::new(left, top + (height - block.size.height) / 2.0);
                size = Size::new(size.width.max(left + block.size.width), top + height);
                left += block.size.width + gap;
                placed.push(block.at(corner));
            }
            top += height + gap;
        }
        Block { object: Object::group().children(placed), size }
    }
}
