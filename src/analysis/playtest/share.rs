//! Shares and their differences, with 95% intervals that allow for people not being alike.

use serde::{Deserialize, Serialize};

/// Standard errors either side of an estimate that hold 95% of them.
pub(super) const Z: f64 = 1.96;

/// The same, when the error is judged from this many people.
pub(super) fn student(people: usize) -> f64 {
    match people.saturating_sub(1) {
        ..=1 => 12.71,
        2 => 4.3,
        3 => 3.18,
        freedom => Z + 2.4 / freedom as f64 + 3.3 / (freedom * freedom) as f64,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub count: usize,
    pub of: usize,
}

impl Tally {
    /// `None` is no case at all.
    pub fn note(&mut self, happened: Option<bool>) {
        self.count += usize::from(happened == Some(true));
        self.of += usize::from(happened.is_some());
    }

    pub fn sum(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().fold(Self::default(), |sum, it| Self { count: sum.count + it.count, of: sum.of + it.of })
    }

    pub fn share(self) -> Option<f64> {
        (self.of > 0).then(|| self.count as f64 / self.of as f64)
    }

    /// Wilson's interval, which holds for these very people.
    pub fn range(self) -> [f64; 2] {
        let (count, of) = (self.count as f64, self.of.max(1) as f64);
        let half = Z * (count * (of - count) / of + Z * Z / 4.0).sqrt();
        [-half, half].map(|side| ((count + Z * Z / 2.0 + side) / (of + Z * Z)).clamp(0.0, 1.0))
    }

    /// How far this part pulls the share of the whole.
    fn pull(self, whole: Self) -> f64 {
        (self.count as f64 - whole.share().unwrap_or(0.0) * self.of as f64) / whole.of.max(1) as f64
    }
}

fn margin(pulls: impl Iterator<Item = f64>) -> f64 {
    let (people, squares) = pulls.fold((0, 0.0), |(people, squares), pull| (people + 1, squares + pull * pull));
    if people < 2 { 0.0 } else { student(people) * (squares * people as f64 / (people - 1) as f64).sqrt() }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub tally: Tally,
    /// For other people like these.
    pub range: [f64; 2],
}

impl Share {
    /// Takes each person's part.
    pub fn across(parts: impl Iterator<Item = Tally> + Clone) -> Self {
        let tally = Tally::sum(parts.clone());
        let margin = margin(parts.filter(|part| part.of > 0).map(|part| part.pull(tally)));
        let (share, [low, high]) = (tally.share().unwrap_or(0.0), tally.range());
        Self { tally, range: [low.min(share - margin).max(0.0), high.max(share + margin).min(1.0)] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub shares: [f64; 2],
    /// Of the second less the first.
    pub margin: f64,
}

impl Difference {
    /// Takes each person's part of both sides, so that their own skill cancels.
    pub fn across(parts: &[[Tally; 2]]) -> Option<Self> {
        let wholes = [0, 1].map(|side| Tally::sum(parts.iter().map(|part| part[side])));
        let played = parts.iter().filter(|[first, second]| first.of + second.of > 0);
        let between = margin(played.map(|[first, second]| second.pull(wholes[1]) - first.pull(wholes[0])));
        // Agresti and Caffo's margin, below which no agreement among a few people can take it.
        let variance = |whole: Tally| {
            let (count, of) = (whole.count as f64 + 1.0, whole.of as f64 + 2.0);
            count * (of - count) / (of * of * of)
        };
        let least = Z * (variance(wholes[0]) + variance(wholes[1])).sqrt();
        Some(Self { shares: [wholes[0].share()?, wholes[1].share()?], margin: between.max(least) })
    }

    pub fn amount(self) -> f64 {
        self.shares[1] - self.shares[0]
    }

    pub fn is_more_than_noise(self) -> bool {
        self.amount().abs() > self.margin
    }
}
