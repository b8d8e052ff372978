//! Cards that a player holds.

use std::time::Duration;

use palpable_scene::{Layout, Object, Point, Rect, Shadow, Size};

use crate::Card;

const GAP: f64 = 6.0;
/// The share of its height that a chosen card is raised by, and that shows of each in a stack.
const RAISE: f64 = 0.12;
const HEAD: f64 = 0.28;
/// The most radians from one end of a fan to the other.
const WIDEST_FAN: f64 = 0.6;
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
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Hand {
    area: Rect,
    card: Size,
    spread: Spread,
    raised: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spread {
    Rows,
    Fan,
    Stack,
}

impl Hand {
    /// A hand of playing cards that keeps within this area.
    pub fn within(area: Rect) -> Self {
        Self { area, card: Card::SIZE, spread: Spread::Rows, raised: Vec::new() }
    }

    /// The same, for cards or tiles of another size.
    pub fn of_size(self, card: impl Into<Size>) -> Self {
        Self { card: card.into(), ..self }
    }

    /// The same as a fan across the area, for a few cards or for those that are only looked at.
    pub fn fanned(self) -> Self {
        Self { spread: Spread::Fan, ..self }
    }

    /// The same as a stack down from the top of the area, with the head of each card showing.
    pub fn stacked(self) -> Self {
        Self { spread: Spread::Stack, ..self }
    }

    /// The same with the cards at these places drawn a little way out, as when several are being chosen.
    pub fn raising(self, places: impl IntoIterator<Item = usize>) -> Self {
        Self { raised: places.into_iter().collect(), ..self }
    }

    /// The zone, with these cards in order. Each must be drawn about its middle.
    pub fn zone<K>(self, label: impl Into<String>, cards: impl IntoIterator<Item = Object<K>>) -> Object<K> {
        Object::zone(label, Layout::List).children(self.lay_out(cards))
    }

    /// The cards in their places with no zone, for those that something else speaks for.
    pub fn lay_out<K>(self, cards: impl IntoIterator<Item = Object<K>>) -> Vec<Object<K>> {
        let cards: Vec<Object<K>> = cards.into_iter().collect();
        let poses = match self.spread {
            Spread::Rows => self.places(cards.len()).into_iter().map(|place| (place, 0.0)).collect(),
            Spread::Fan => self.fan(cards.len()),
            Spread::Stack => self.stack(cards.len()),
        };
        let mut placed = Vec::new();
        for (at, (card, (mut place, angle))) in cards.into_iter().zip(poses).enumerate() {
            if self.raised.contains(&at) {
                place.y -= RAISE * self.card.height;
            }
            placed.push(card.rotate(angle).at(place).shadow(Shadow::new((0.0, 1.0), 2.0)).glide(GLIDE));
        }
        placed
    }

    /// The middle and the angle of each of this many cards.
    fn fan(&self, count: usize) -> Vec<(Point, f64)> {
        let gaps = (count.max(2) - 1) as f64;
        let turn = (WIDEST_FAN / gaps).min(0.12);
        let lean = (turn * gaps / 2.0).sin() * self.card.height;
        let pitch = ((self.area.width() - self.card.width - lean) / gaps).clamp(0.0, 0.6 * self.card.width);
        let pose = |at: usize| {
            let from_middle = at as f64 - (count - 1) as f64 / 2.0;
            let sag = pitch * turn * from_middle * from_middle / 2.0;
            let x = self.area.center().x + pitch * from_middle;
            (Point::new(x, self.area.y0 + self.card.height / 2.0 + sag), turn * from_middle)
        };
        (0..count).map(pose).collect()
    }

    fn stack(&self, count: usize) -> Vec<(Point, f64)> {
        let room = (self.area.height() - self.card.height).max(0.0);
        let drop = (room / (count.max(2) - 1) as f64).min(HEAD * self.card.height);
        let top = Point::new(self.area.center().x, self.area.y0 + self.card.height / 2.0);
        (0..count).map(|at| (top + (0.0, drop * at as f64), 0.0)).collect()
    }

    /// The middle of each of this many cards.
    fn places(&self, count: usize) -> Vec<Point> {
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
