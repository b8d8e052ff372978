//! What each move does, and its news.

use palpable::Words;
use palpable::parts::{Corner, Edge, Face, Place};
use palpable::turns::{Effects, News, Seat};

use crate::goods::{HOUSE, IMPROVEMENT, ROAD};
use crate::island::{BOARD, Building};
use crate::labels::building_name;
use crate::rules::Phase;
use crate::{Deal, Good, Goods, Harbours, Key};

const SMUGGLERS_NUMBER: u32 = 7;
/// The smuggler takes two cards from a hand of more than this.
const SAFE_HAND: u32 = 7;
const SHORTEST_LONGEST_ROAD: u32 = 5;

impl Harbours {
    pub(crate) fn roll(&mut self, effects: &mut Effects<Key>) {
        self.dice = [effects.chance().roll(1..=6), effects.chance().roll(1..=6)];
        self.rolls += 1;
        let number = self.dice[0] + self.dice[1];
        effects.tell(|| News::new(self.doing("rolls").with("number", number)).about(Key::Die(0)).routine());
        self.phase = if number == SMUGGLERS_NUMBER { Phase::Smuggle } else { Phase::Act };
        for seat in self.seats() {
            let mut harvest = Vec::new();
            for (corner, building) in self.island.buildings_of(seat) {
                for (face, field) in self.island.fields_at(corner) {
                    if field.number == number && face != self.island.smuggler {
                        harvest.extend((0..building.cards_yielded()).map(|_| (face, field.good)));
                    }
                }
            }
            self.gather(seat, &harvest, effects);
        }
    }

    /// Gives a seat a card from each of these hexes.
    fn gather(&mut self, seat: Seat, harvest: &[(Face, Good)], effects: &mut Effects<Key>) {
        if harvest.is_empty() {
            return;
        }
        let mut goods = Goods::default();
        for &(_, good) in harvest {
            goods.add(good, 1);
            self.hands[seat.0].add(good, 1);
        }
        effects.tell(|| {
            let mut news = News::new(Words::new("gets").with("who", seat).with("goods", goods.listed()));
            for &(face, good) in harvest {
                news = news.flying(Key::Good(good), Key::Place(face.into()), Key::Player(seat));
            }
            news.concerning(seat)
        });
    }

    pub(crate) fn build_house(&mut self, corner: Corner, effects: &mut Effects<Key>) {
        let seat = self.active;
        self.island.buildings[corner.0] = Some((seat, Building::House));
        effects.tell(|| self.built(building_name(Building::House), corner.into()));
        if self.phase == Phase::Act {
            self.hands[seat.0].pay(HOUSE);
            return self.measure_roads(effects);
        }
        self.phase = Phase::FirstRoad(corner);
        if self.island.buildings_of(seat).count() == 2 {
            let harvest: Vec<_> =
                self.island.fields_at(corner).map(|(face, field)| (face, field.good)).collect();
            self.gather(seat, &harvest, effects);
        }
    }

    pub(crate) fn build_road(&mut self, edge: Edge, effects: &mut Effects<Key>) {
        self.island.roads[edge.0] = Some(self.active);
        effects.tell(|| self.built(Words::new("piece.road"), edge.into()));
        self.measure_roads(effects);
        if self.phase == Phase::Act {
            return self.hands[self.active.0].pay(ROAD);
        }
        // The free houses go once round the table, and then back.
        let seats = self.hands.len();
        let placed = self.island.roads.iter().flatten().count();
        self.active = Seat(placed.min((2 * seats - 1).saturating_sub(placed)));
        self.phase = if placed == 2 * seats { Phase::Roll } else { Phase::FirstHouse };
    }

    pub(crate) fn improve(&mut self, corner: Corner, effects: &mut Effects<Key>) {
        let building = Building::improvement_at(corner);
        self.hands[self.active.0].pay(IMPROVEMENT);
        self.island.buildings[corner.0] = Some((self.active, building));
        effects.tell(|| self.built(building_name(building), corner.into()));
    }

    fn built(&self, piece: Words, place: Place) -> News<Key> {
        let words = self.doing("builds").with("piece", piece).with("place", BOARD.name(place));
        News::new(words).about(Key::Place(place)).routine()
    }

    /// Whoever has the longest road keeps it until another's is longer. If that is a tie, nobody has it.
    fn measure_roads(&mut self, effects: &mut Effects<Key>) {
        self.road_lengths = self.seats().map(|seat| self.island.longest_road(seat)).collect();
        let longest = self.road_lengths.iter().copied().fold(SHORTEST_LONGEST_ROAD, u32::max);
        let leaders: Vec<Seat> = self.seats().filter(|seat| self.road_lengths[seat.0] == longest).collect();
        let holder = match leaders[..] {
            [only] => Some(only),
            _ => self.longest_road.filter(|holder| leaders.contains(holder)),
        };
        if holder != self.longest_road {
            self.longest_road = holder;
            effects.tell(|| match holder {
                Some(holder) => {
                    News::new(Words::new("longest").with("who", holder)).about(Key::Player(holder))
                }
                None => News::new(Words::new("longest.nobody")),
            });
        }
    }

    pub(crate) fn trade_with_bank(&mut self, give: Good, take: Good, effects: &mut Effects<Key>) {
        let rate = self.island.bank_rate(self.active);
        self.hands[self.active.0].remove(give, rate);
        self.hands[self.active.0].add(take, 1);
        effects.tell(|| {
            News::new(self.doing("trades").with("give", give.counted(rate)).with("take", take.name()))
                .routine()
        });
    }

    pub(crate) fn make_offer(&mut self, deal: Deal, effects: &mut Effects<Key>) {
        self.has_offered = true;
        self.phase = Phase::Answer(deal);
        effects.tell(|| News::new(self.deal_in_words("offers", deal)).concerning(self.active).routine());
    }

    pub(crate) fn deal_in_words(&self, id: &'static str, deal: Deal) -> Words {
        let words = self.doing(id).with("other", deal.with);
        words.with("give", deal.give.counted(deal.count)).with("take", deal.want.counted(1))
    }

    pub(crate) fn answer(&mut self, seat: Seat, accepts: bool, effects: &mut Effects<Key>) {
        let Phase::Answer(deal) = std::mem::replace(&mut self.phase, Phase::Act) else { return };
        let maker = self.active;
        let words = Words::new(if accepts { "accepts" } else { "declines" }).with("who", seat);
        if !accepts {
            return effects.tell(|| News::new(words).concerning(maker).concerning(seat));
        }
        self.transfer(maker, seat, deal.give, deal.count);
        self.transfer(seat, maker, deal.want, 1);
        let trade = |words| {
            let news = News::new(words).flying(Key::Good(deal.give), Key::Player(maker), Key::Player(seat));
            news.flying(Key::Good(deal.want), Key::Player(seat), Key::Player(maker))
        };
        effects.tell(|| trade(words).only_for(maker).only_for(seat));
        effects
            .tell(|| trade(self.deal_in_words("swaps", deal)).hidden_from(maker).hidden_from(seat).routine());
    }

    fn transfer(&mut self, from: Seat, to: Seat, good: Good, count: u32) {
        self.hands[from.0].remove(good, count);
        self.hands[to.0].add(good, count);
    }

    pub(crate) fn smuggle(&mut self, face: Face, victim: Option<Seat>, effects: &mut Effects<Key>) {
        self.island.smuggler = face;
        self.phase = Phase::Act;
        effects.tell(|| {
            News::new(self.doing("smuggles").with("place", BOARD.name(face)))
                .about(Key::Place(face.into()))
                .routine()
        });
        let Some(victim) = victim else { return };
        let thief = self.active;
        let mut cards: Vec<Good> = self.hand(victim).cards().collect();
        effects.chance().shuffle(&mut cards);
        cards.truncate(if self.hand(victim).total() > SAFE_HAND { 2 } else { 1 });
        let mut loot = Goods::default();
        for &good in &cards {
            loot.add(good, 1);
            self.transfer(victim, thief, good, 1);
        }
        let theft = |words: Words, token: fn(Good) -> Key| {
            let mut news = News::new(words.with("other", victim));
            for &good in &cards {
                news = news.flying(token(good), Key::Player(victim), Key::Player(thief));
            }
            news
        };
        let in_full = || theft(self.doing("steals").with("goods", loot.listed()), Key::Good);
        let in_part = || theft(self.doing("robs").with("count", cards.len()), |_| Key::Secret);
        effects.tell(|| in_full().only_for(thief).only_for(victim));
        effects.tell(|| in_part().hidden_from(thief).hidden_from(victim).routine());
    }

    pub(crate) fn end_turn(&mut self, effects: &mut Effects<Key>) {
        effects.tell(|| News::new(self.doing("ends")).concerning(self.active).routine());
        self.active = self.active.next(self.hands.len());
        self.phase = Phase::Roll;
        self.has_offered = false;
        self.turns += 1;
    }

    /// The message with this id, about the player whose turn it is.
    fn doing(&self, id: &'static str) -> Words {
        Words::new(id).with("who", self.active)
    }
}
