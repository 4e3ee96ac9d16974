//! Chance by key. A draw depends on what it is for and never on the draws before it, so runs stay paired when a
//! value changes, and no thread or order of work can alter one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Luck(u64);

impl Luck {
    const ATTEMPT: u64 = 1 << 60;
    const FOE: u64 = 2 << 60;
    const HIT: u64 = 3 << 60;
    const RHYTHM: u64 = 4 << 60;

    pub fn of_run(seed: u64, run: u32) -> Self {
        Self(0).at(seed).at(run.into())
    }

    /// For one try of somebody who is learning the fight.
    pub fn of_attempt(self, attempt: u32) -> Self {
        self.at(Self::ATTEMPT | u64::from(attempt))
    }

    /// For the pause before a foe's choice of this number, and for the choice.
    #[inline]
    pub fn of_choice(self, foe: usize, choice: u32) -> Self {
        self.at(Self::FOE | (foe as u64) << 32 | u64::from(choice))
    }

    #[inline]
    pub fn of_hit(self, key: u64) -> Self {
        self.at(Self::HIT | key)
    }

    pub fn of_rhythm(self) -> Self {
        self.at(Self::RHYTHM)
    }

    /// SplitMix64's mixing.
    #[inline]
    pub fn at(self, key: u64) -> Self {
        let bits = self.0.wrapping_add(key.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ bits >> 31)
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Two independent shares, each from 0 to just under 1.
    #[inline]
    pub fn shares(self) -> [f64; 2] {
        [self.0 as u32, (self.0 >> 32) as u32].map(|half| f64::from(half) / (1_u64 << 32) as f64)
    }
}
