//! The rules: who holds what, and how battles go.

use fastrand::Rng;

use crate::Map;

/// The game ends after this many rounds.
pub(crate) const ROUNDS: u32 = 4;

/// The troops in one land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Army {
    /// Whether they are the player's.
    pub yours: bool,
    /// How many there are.
    pub troops: u32,
}

/// What happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The player has this many troops to place.
    Reinforce(u32),
    /// The player attacks, or ends the turn.
    Attack,
    /// The computer has its turn, and may make this many more attacks.
    Computer(u32),
    /// The game is over.
    Over,
}

/// The state of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct War {
    /// By land.
    pub armies: Vec<Army>,
    /// What happens next.
    pub phase: Phase,
    pub(crate) round: u32,
    /// The attacker's and the defender's last throw.
    pub(crate) dice: [Vec<u8>; 2],
    random: Rng,
}

impl War {
    /// Deals the lands out evenly.
    pub(crate) fn new(lands: usize, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut armies: Vec<Army> =
            (0..lands).map(|at| Army { yours: at % 2 == 0, troops: 2 + u32::from(at % 6 < 2) }).collect();
        armies.sort_by_cached_key(|_| random.u32(..));
        let mut war = Self { armies, phase: Phase::Attack, round: 1, dice: Default::default(), random };
        war.phase = Phase::Reinforce(war.levy(true));
        war
    }

    /// How many lands a side holds.
    pub fn lands(&self, yours: bool) -> usize {
        self.armies.iter().filter(|army| army.yours == yours).count()
    }

    /// The lands that can be attacked from one.
    pub fn enemies(&self, map: &Map, from: usize) -> Vec<usize> {
        map.lands[from]
            .neighbours
            .iter()
            .copied()
            .filter(|&to| self.armies[to].yours != self.armies[from].yours)
            .collect()
    }

    /// A side's most promising attack, and by how many troops it is ahead there.
    pub fn best_attack(&self, map: &Map, yours: bool) -> Option<(usize, usize, i64)> {
        let own = (0..self.armies.len()).filter(|&from| self.armies[from].yours == yours);
        let lead = |from: usize, to: usize| {
            i64::from(self.armies[from].troops) - 1 - i64::from(self.armies[to].troops)
        };
        own.flat_map(|from| self.enemies(map, from).into_iter().map(move |to| (from, to, lead(from, to))))
            .max_by_key(|attack| attack.2)
    }

    pub(crate) fn levy(&self, yours: bool) -> u32 {
        u32::try_from(self.lands(yours) / 2).unwrap_or(u32::MAX).max(3)
    }

    /// Throws dice until the land falls or the attackers are gone, and says how it went.
    pub(crate) fn battle(&mut self, map: &Map, from: usize, to: usize, sent: u32) -> String {
        let mut attackers = sent;
        let defenders = self.armies[to].troops;
        self.armies[from].troops -= sent;
        while attackers > 0 && self.armies[to].troops > 0 {
            self.dice = [attackers.min(3), self.armies[to].troops.min(2)].map(|count| {
                let mut throw: Vec<u8> = (0..count).map(|_| self.random.u8(1..=6)).collect();
                throw.sort_by(|a, b| b.cmp(a));
                throw
            });
            for (attack, defence) in self.dice[0].iter().zip(&self.dice[1]) {
                *(if attack > defence { &mut self.armies[to].troops } else { &mut attackers }) -= 1;
            }
        }
        let yours = self.armies[from].yours;
        let from = &map.lands[from].name;
        let name = &map.lands[to].name;
        if attackers == 0 {
            let left = self.armies[to].troops;
            return format!(
                "{name} holds against {} attack from {from}, with {left} of {defenders} left.",
                if yours { "your" } else { "an" }
            );
        }
        self.armies[to] = Army { yours, troops: attackers };
        if self.lands(!yours) == 0 {
            self.phase = Phase::Over;
        }
        format!(
            "{} {name} from {from}, with {attackers} of {sent} left.",
            if yours { "You take" } else { "The computer takes" }
        )
    }

    /// Gives the computer its troops, and says where.
    pub(crate) fn end_turn(&mut self, map: &Map) -> String {
        self.phase = Phase::Computer(3);
        let Some((front, ..)) = self.best_attack(map, false) else { return String::new() };
        self.armies[front].troops += self.levy(false);
        format!("The computer brings {} troops to {}.", self.levy(false), map.lands[front].name)
    }

    /// The computer attacks, or else its turn ends.
    pub(crate) fn computer_step(&mut self, map: &Map) -> Option<String> {
        if let (Phase::Computer(left @ 1..), Some((from, to, 1..))) =
            (self.phase, self.best_attack(map, false))
        {
            self.phase = Phase::Computer(left - 1);
            return Some(self.battle(map, from, to, self.armies[from].troops - 1));
        }
        self.phase = if self.round == ROUNDS { Phase::Over } else { Phase::Reinforce(self.levy(true)) };
        self.round += u32::from(self.round < ROUNDS);
        None
    }

    /// What the player should do now, or how it ended.
    pub(crate) fn status(&self) -> String {
        let yours = self.lands(true);
        let theirs = self.lands(false);
        match self.phase {
            Phase::Reinforce(troops) => {
                format!("Round {} of {ROUNDS}. Choose a land of yours: {troops} to place.", self.round)
            }
            Phase::Attack => "Attack from a land of yours, or end your turn.".into(),
            Phase::Computer(_) => "It is the computer's turn.".into(),
            Phase::Over if yours == theirs => format!("It is a draw, with {yours} lands each."),
            Phase::Over if yours > theirs => format!("You win, by {yours} lands to {theirs}!"),
            Phase::Over => format!("The computer wins, by {theirs} lands to {yours}."),
        }
    }
}
