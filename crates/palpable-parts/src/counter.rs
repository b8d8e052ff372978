//! How many there are of something.

use palpable_runtime::View;
use palpable_scene::{Key, Layout, Object, Rect, Role, Text};

use crate::plate::{cells, clauses, fitted, plate};

/// A number with a name and perhaps a picture, such as a player's gold. It is heard as "Gold, 3".
///
/// ```
/// # use palpable_parts::Counter;
/// # use palpable_runtime::View;
/// # use palpable_scene::Rect;
/// # fn view(view: &mut View<u8>) {
/// let purse = [Counter::new(0, "Gold", 3), Counter::new(1, "Gems", 1)];
/// view.add(Counter::zone(view, "Your purse", Rect::new(0.0, 0.0, 240.0, 60.0), purse));
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Counter<K> {
    key: K,
    name: String,
    count: u32,
    picture: Option<Object<K>>,
    is_choosable: bool,
}

impl<K: Key> Counter<K> {
    /// One that is only read.
    pub fn new(key: K, name: impl Into<String>, count: u32) -> Self {
        Self { key, name: name.into(), count, picture: None, is_choosable: false }
    }

    /// The same with a picture at its left, drawn about its middle and less tall than the counter.
    pub fn picture(self, picture: Object<K>) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// The same, as something that a player can choose.
    pub fn choosable(self) -> Self {
        Self { is_choosable: true, ..self }
    }

    /// Counters side by side, filling an area.
    pub fn zone(
        view: &View<K>,
        label: impl Into<String>,
        area: Rect,
        counters: impl IntoIterator<Item = Self>,
    ) -> Object<K> {
        let counters: Vec<Self> = counters.into_iter().collect();
        let cells = cells(view, area, counters.len());
        let objects = counters.into_iter().zip(cells).map(|(counter, cell)| counter.object(view, cell));
        Object::zone(label, Layout::List).children(objects)
    }

    fn object(self, view: &View<K>, cell: Rect) -> Object<K> {
        let height = cell.height();
        let picture_room = if self.picture.is_some() { 0.7 * height } else { 0.0 };
        let text_room = cell.width() - picture_room - 0.15 * height;
        let count =
            fitted(view, Text::new(self.count.to_string(), 0.42 * height).bold().centered(), text_room);
        let name = fitted(view, Text::new(&self.name, 0.27 * height).centered(), text_room);
        let label = clauses(view, [self.name, self.count.to_string()]);
        let counter = plate(view, cell.size())
            .labelled(self.key, label)
            .children(self.picture.map(|picture| picture.at((0.42 * height - cell.width() / 2.0, 0.0))))
            .child(count.at((picture_room / 2.0, -0.17 * height)))
            .child(name.at((picture_room / 2.0, 0.24 * height)))
            .at(cell.center());
        if self.is_choosable { counter } else { counter.role(Role::Readout) }
    }
}
