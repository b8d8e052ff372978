//! The rules: who holds what, and how battles go.

use std::rc::Rc;

use palpable::Words;
use palpable::turns::{Chance, Effects, Moves, News, Outcome, Seat, Setup, Step, Turn, TurnBased, Variant};
use serde::{Deserialize, Serialize};

use crate::Map;

/// What a player can point at, and the counters that are dragged.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// The land with this number.
    Land(usize),
    /// Its troops.
    Counter(usize),
    /// An object of the board that is no land, because it is covered.
    Hidden(String),
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is named for what it does")]
pub enum Order {
    Reinforce { land: usize, troops: u32 },
    Attack { from: usize, to: usize, troops: u32 },
    EndTurn,
}

/// The troops in one land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Army {
    /// Whose they are.
    pub owner: Seat,
    /// How many there are.
    pub troops: u32,
}

/// The state of play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct War {
    names: Rc<[String]>,
    /// The neighbours of each land.
    pub borders: Rc<[Vec<usize>]>,
    /// By land.
    pub armies: Vec<Army>,
    /// How many lands each seat holds.
    pub(crate) lands: [usize; 2],
    pub(crate) to_move: Seat,
    /// The troops that must be placed before any attack.
    pub to_place: u32,
    /// How many more attacks this turn may have, and how many each has.
    pub attacks_left: u32,
    attacks: u32,
    pub(crate) round: u32,
    pub(crate) rounds: u32,
    /// The attacker's and the defender's last throw, highest first, with 0 for a die that was not thrown.
    pub(crate) dice: [[u32; 3]; 2],
}

impl War {
    /// A war on this map, before the lands are dealt.
    pub fn on(map: &Map) -> Self {
        let names = map.lands.iter().map(|land| land.name.clone()).collect();
        Self {
            names,
            borders: map.lands.iter().map(|land| land.neighbours.clone()).collect(),
            ..Self::default()
        }
    }

    /// The lands that can be attacked from one.
    pub fn enemies(&self, from: usize) -> impl Iterator<Item = usize> {
        self.borders[from].iter().copied().filter(move |&to| self.armies[to].owner != self.armies[from].owner)
    }

    fn begin_turn(&mut self, seat: Seat) {
        self.to_move = seat;
        self.round += u32::from(seat == Seat(0));
        self.to_place = u32::try_from(self.lands[seat.0] / 2).unwrap_or(u32::MAX).max(3);
        self.attacks_left = self.attacks;
    }

    /// Throws dice until the land falls or the attackers are gone.
    fn battle(&mut self, from: usize, to: usize, sent: u32, effects: &mut Effects<Key>) {
        let Army { owner: defender, troops: defenders } = self.armies[to];
        let mut attackers = sent;
        self.armies[from].troops -= sent;
        self.attacks_left -= 1;
        while attackers > 0 && self.armies[to].troops > 0 {
            self.dice =
                [attackers.min(3), self.armies[to].troops.min(2)].map(|count| throw(count, effects.chance()));
            for (attack, defence) in self.dice[0].into_iter().zip(self.dice[1]).filter(|&(a, b)| a.min(b) > 0)
            {
                if attack > defence { self.armies[to].troops -= 1 } else { attackers -= 1 }
            }
        }
        if attackers > 0 {
            self.armies[to] = Army { owner: self.to_move, troops: attackers };
            self.lands[self.to_move.0] += 1;
            self.lands[defender.0] -= 1;
        }
        effects.tell(|| {
            let words = if attackers > 0 {
                Words::new("takes").with("of", sent)
            } else {
                Words::new("holds").with("of", defenders)
            };
            let words = words.with("who", self.to_move).with("left", self.armies[to].troops);
            News::new(words.with("from", &self.names[from]).with("land", &self.names[to]))
                .about(Key::Land(to))
        });
    }
}

fn throw(count: u32, chance: &mut Chance) -> [u32; 3] {
    let mut dice = [0, 1, 2].map(|die| if die < count { chance.roll(1..=6) } else { 0 });
    dice.sort_unstable_by(|a, b| b.cmp(a));
    dice
}

impl TurnBased for War {
    type Key = Key;
    type Move = Order;
    type Seen = Self;

    fn variants() -> Vec<Variant> {
        vec![
            Variant::number("rounds", Words::new("option.rounds"), 1..=20, 4),
            Variant::number("attacks", Words::new("option.attacks"), 1..=20, 4),
        ]
    }

    fn start(&mut self, setup: &Setup, chance: &mut Chance) -> Result<(), String> {
        let count = self.names.len();
        self.armies =
            (0..count).map(|at| Army { owner: Seat(at % 2), troops: 2 + u32::from(at % 6 < 2) }).collect();
        chance.shuffle(&mut self.armies);
        self.lands = [count.div_ceil(2), count / 2];
        self.rounds = setup.option("rounds").unwrap_or_default();
        self.attacks = setup.option("attacks").unwrap_or_default();
        self.begin_turn(Seat(0));
        Ok(())
    }

    fn turn(&self) -> Turn {
        let [first, second] = self.lands;
        if self.round <= self.rounds && first > 0 && second > 0 {
            return self.to_move.into();
        }
        if first == second {
            return Outcome::draw().saying(Words::new("draw").with("lands", first)).into();
        }
        let winner = Seat(usize::from(second > first));
        let words = Words::new("wins")
            .with("who", winner)
            .with("more", first.max(second))
            .with("fewer", first.min(second));
        Outcome::won_by(winner).saying(words).into()
    }

    fn moves(&self, seat: Seat, offer: &mut Moves<Self>) {
        for (from, army) in self.armies.iter().enumerate().filter(|(_, army)| army.owner == seat) {
            let mut land = offer.object(Key::Land(from));
            if self.to_place > 0 {
                land.number(Words::new("troops"), 1..=self.to_place, |troops, then| {
                    then.play(Order::Reinforce { land: from, troops });
                });
            } else if self.attacks_left > 0 && army.troops > 1 {
                for to in self.enemies(from) {
                    land.object(Key::Land(to)).number(
                        Words::new("troops"),
                        1..=army.troops - 1,
                        |troops, then| {
                            then.play(Order::Attack { from, to, troops });
                        },
                    );
                }
            }
        }
        if self.to_place == 0 {
            offer.option(Words::new("end-turn")).play(Order::EndTurn);
        }
    }

    fn play(&mut self, seat: Seat, order: &Order, effects: &mut Effects<Key>) {
        match *order {
            Order::Reinforce { land, troops } => {
                self.armies[land].troops += troops;
                self.to_place -= troops;
                let words = || {
                    Words::new("brings")
                        .with("who", seat)
                        .with("count", troops)
                        .with("land", &self.names[land])
                };
                effects.tell(|| News::new(words()).about(Key::Land(land)));
            }
            Order::Attack { from, to, troops } => self.battle(from, to, troops, effects),
            Order::EndTurn => {
                self.begin_turn(seat.next(2));
                effects.tell(|| News::new(Words::new("ends").with("who", seat)));
            }
        }
    }

    fn name(&self, key: &Key) -> Words {
        match *key {
            Key::Land(land) | Key::Counter(land) => self.names[land].clone().into(),
            Key::Hidden(ref name) => name.clone().into(),
        }
    }

    fn why_not(&self, seat: Seat, steps: &[Step<Key>]) -> Option<Words> {
        Some(Words::new(match *steps {
            [Step::Object(Key::Land(land))] if self.armies[land].owner != seat => "refusal.not-yours",
            [_] if self.attacks_left == 0 => "prompt.spent",
            [Step::Object(Key::Land(land))] if self.armies[land].troops < 2 => "refusal.too-few",
            [Step::Object(Key::Land(_))] => "refusal.no-enemy",
            [_, Step::Object(Key::Land(to))] if self.armies[to].owner != seat => "refusal.no-border",
            _ => return None,
        }))
    }
}
