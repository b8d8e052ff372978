//! Dice and shuffles that come out the same everywhere.

use std::ops::RangeInclusive;

/// Seeded chance.
///
/// A saved match is only its seed and its moves, so a seed must give the same rolls on every machine and in every
/// later version. Libraries of random numbers do not promise that, so this is the wyrand generator, fixed for good.
///
/// ```
/// # use palpable_rules::Chance;
/// let mut chance = Chance::new(7);
/// assert_eq!(chance.clone().roll(1..=6), chance.roll(1..=6));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance(u64);

impl Chance {
    /// The chance that follows from a seed.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A number in a range, each as likely as the next.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the halves of a product are wanted")]
    pub fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        assert!(!range.is_empty(), "there is nothing to roll in {range:?}");
        let count = u64::from(range.end() - range.start()) + 1;
        loop {
            let scaled = u64::from(self.seed() as u32) * count;
            let remainder = u64::from(scaled as u32);
            // Without this, some numbers would have one more way to come up than others.
            if remainder >= count || remainder >= (1 << 32) % count {
                return range.start() + (scaled >> 32) as u32;
            }
        }
    }

    /// A place in a list of this length.
    ///
    /// # Panics
    ///
    /// If the list is empty, or has more than `u32::MAX` places.
    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        let last = length.checked_sub(1).and_then(|last| u32::try_from(last).ok());
        self.roll(0..=last.expect("a list to choose from is neither empty nor vast")) as usize
    }

    /// Puts things in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, self.index(at + 1));
        }
    }

    /// A seed for some other chance.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the halves of a product are wanted")]
    pub fn seed(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2D35_8DCC_AA6C_78A5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8BB8_4B93_962E_ACC9);
        (product as u64) ^ (product >> 64) as u64
    }
}
