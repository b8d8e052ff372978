//! Cards that a player holds.

use std::time::Duration;

use palpable_scene::{Layout, Object, Point, Rect, Shadow, Size};

use crate::Card;

const GAP: f64 = 6.0;
const GLIDE: Duration = Duration::from_millis(260);

/// Places cards in an area, as one zone whose arrows go from card to card.
///
/// A fan of thirteen leaves each card a sliver that no finger can hit. These lie side by side, and go on in further
/// rows that overlap only as much as they must. Each glides to its place.
///
/// ```
/// # use palpable_parts::{Card, Hand};
/// # use palpable_scene::{Rect, Scene};
/// let cards = Card::all().take(13).map(|card| card.face().labelled(card, "A card"));
/// let mut scene = Scene::new();
/// scene.add(Hand::within(Rect::new(0.0, 0.0, 760.0, 240.0)).zone("Your hand", cards))?;
/// assert!(Card::all().take(13).all(|card| scene.point_on(&card).is_some()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Hand {
    area: Rect,
    card: Size,
}

impl Hand {
    /// A hand of playing cards that keeps within this area.
    pub fn within(area: Rect) -> Self {
        Self { area, card: Card::SIZE }
    }

    /// The same, for cards or tiles of another size.
    pub fn of_size(self, card: impl Into<Size>) -> Self {
        Self { card: card.into(), ..self }
    }

    /// The zone, with these cards in order. Each must be drawn about its middle.
    pub fn zone<K>(self, label: impl Into<String>, cards: impl IntoIterator<Item = Object<K>>) -> Object<K> {
        let cards: Vec<Object<K>> = cards.into_iter().collect();
        let places = self.places(cards.len());
        let placed = cards
            .into_iter()
            .zip(places)
            .map(|(card, place)| card.at(place).shadow(Shadow::new((0.0, 1.0), 2.0)).glide(GLIDE));
        Object::zone(label, Layout::List).children(placed)
    }

    /// The middle of each of this many cards.
    fn places(self, count: usize) -> Vec<Point> {
        let pitch = self.card.width + GAP;
        let most_in_a_row =
            (1..count).take_while(|&cards| (cards + 1) as f64 * pitch - GAP <= self.area.width()).count() + 1;
        let rows = count.div_ceil(most_in_a_row).max(1);
        let in_a_row = count.div_ceil(rows).max(1);
        let room = (self.area.height() - self.card.height).max(0.0);
        let drop = (room / (rows - 1).max(1) as f64).min(self.card.height + GAP);
        let top = self.area.center().y - drop * (rows - 1) as f64 / 2.0;
        let mut places = Vec::new();
        for at in 0..count {
            let row = at / in_a_row;
            let in_this_row = in_a_row.min(count - row * in_a_row);
            let from_middle = (at % in_a_row) as f64 - (in_this_row - 1) as f64 / 2.0;
            places.push(Point::new(self.area.center().x + from_middle * pitch, top + drop * row as f64));
        }
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_cards_stay_in_the_area_and_those_of_a_row_do_not_overlap() {
        for width in [100.0, 205.0, 206.0, 760.0, 3000.0] {
            let area = Rect::new(10.0, 20.0, 10.0 + width, 260.0);
            for count in 0..30 {
                let places = Hand::within(area).places(count);
                assert_eq!(places.len(), count);
                for &place in &places {
                    assert!(
                        area.inflate(1e-9, 1e-9).contains_rect(Rect::from_center_size(place, Card::SIZE))
                    );
                }
                assert!(
                    places.windows(2).all(|pair| pair[1].y > pair[0].y || pair[1].x - pair[0].x >= 100.0)
                );
            }
        }
    }
}
