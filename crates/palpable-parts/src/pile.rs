//! Cards that lie squarely on one another.

use palpable_runtime::View;
use palpable_scene::{Key, Layout, Object, Rect, Size, Stroke, Text};
use palpable_words::Words;

use crate::Card;
use crate::plate::{cells, clauses, fitted, plate};

/// The most edges that show under the top card, and how far apart they lie.
const MOST_EDGES: usize = 4;
const EDGE: f64 = 2.0;

/// A deck or a pile, as one object that shows its top card and its count.
///
/// It is heard as "Stock, 24 cards", or face up as "Discards, Ace of spades, 3 cards".
///
/// ```
/// # use palpable_parts::{Card, Pile, Suit};
/// # use palpable_runtime::View;
/// # use palpable_scene::Rect;
/// # fn view(view: &mut View<u8>) {
/// let top = Card::new(1, Suit::Spades);
/// let name = view.phrases().format(&top.name());
/// let piles = [Pile::new(0, "Stock", 24), Pile::new(1, "Discards", 3).face_up(name, top.face())];
/// view.add(Pile::zone(view, "Piles", Rect::new(0.0, 0.0, 240.0, 160.0), piles));
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Pile<K> {
    key: K,
    name: String,
    count: usize,
    top: Object<K>,
    top_name: Option<String>,
    card: Size,
}

impl<K: Key> Pile<K> {
    /// This many playing cards, face down.
    pub fn new(key: K, name: impl Into<String>, count: usize) -> Self {
        Self { key, name: name.into(), count, top: Card::back(), top_name: None, card: Card::SIZE }
    }

    /// The same with this card face up on top, drawn about its middle. Give it a key, and it can glide there.
    pub fn face_up(self, name: impl Into<String>, top: Object<K>) -> Self {
        Self { top, top_name: Some(name.into()), ..self }
    }

    /// The same, of cards that have this size and this back.
    pub fn of_cards(self, card: impl Into<Size>, back: Object<K>) -> Self {
        let top = if self.top_name.is_some() { self.top } else { back };
        Self { card: card.into(), top, ..self }
    }

    /// Piles side by side, spread over an area.
    pub fn zone(
        view: &View<K>,
        label: impl Into<String>,
        area: Rect,
        piles: impl IntoIterator<Item = Self>,
    ) -> Object<K> {
        let piles: Vec<Self> = piles.into_iter().collect();
        let cells = cells(view, area, piles.len());
        let objects = piles.into_iter().zip(cells).map(|(pile, cell)| pile.object(view).at(cell.center()));
        Object::zone(label, Layout::List).children(objects)
    }

    fn object(self, view: &View<K>) -> Object<K> {
        let count = view.phrases().format(&Words::built_in("pile").with("count", self.count));
        let top_name = self.top_name.filter(|_| self.count > 0);
        let label = clauses(view, [Some(self.name), top_name, Some(count)].into_iter().flatten());
        let place = plate(view, self.card).labelled(self.key, label);
        if self.count == 0 {
            return place.stroke(Stroke::new(2.0).dashes([8.0, 6.0], 0.0), view.theme().border);
        }
        let edges = (self.count - 1).min(MOST_EDGES);
        let under = (1..=edges).rev().map(|depth| plate(view, self.card).at((0.0, EDGE * depth as f64)));
        let side = 0.2 * self.card.height;
        let number =
            fitted(view, Text::new(self.count.to_string(), 0.65 * side).bold().centered(), 1.3 * side);
        let badge = plate(view, Size::new(1.5 * side, side)).child(number).at((0.0, self.card.height / 2.0));
        place.children(under).child(self.top).child(badge)
    }
}
