//! The people of a playtest, each kept as what they did about each move.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Lengths are in the log's ticks. No tester's name is kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Population {
    pub played_with: PlayedWith,
    /// Whether they strike in the way that wins most, and not only where it is safe. A log has no blows, so the fit
    /// takes whichever is nearer to their results.
    pub is_bold: bool,
    pub moves: Vec<MetMove>,
    /// Never empty. Shared, as each fight that is laid out takes a copy.
    #[serde(serialize_with = "list", deserialize_with = "shared")]
    pub testers: Arc<[Tester]>,
}

/// What the testers aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedWith {
    pub rate: u32,
    pub raise: u32,
    pub window: u32,
    pub invulnerable: u32,
}

/// Either name is empty where the log gave none.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MetMove {
    pub enemy: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tester {
    /// How much of the log is theirs, and so how often a run draws them.
    pub weight: u32,
    pub learning: Learning,
    /// For somebody who mashes: some of their taps, each the ticks down and then the ticks up.
    pub taps: Vec<(u16, u16)>,
    /// In the order of their keys.
    pub meetings: Vec<Meetings>,
}

/// Against a move seen n times, errors are larger by `unease` · e^(−n / `sights`).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Learning {
    pub unease: f64,
    pub sights: f64,
}

/// How one tester met one hit of one move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meetings {
    /// An index into the population's moves.
    pub played: usize,
    /// 0 for the move's first hit, then the number of its follow-up.
    pub part: u16,
    /// For a follow-up: whether the guard had just parried, which decides how soon it can rise again.
    pub after_parry: bool,
    pub unblockable: bool,
    /// The least and the most warning that it gave.
    pub wind_up: (u32, u32),
    /// How often it came.
    pub hits: u32,
    /// In order and never empty: all of them, or an even sample.
    pub responses: Vec<Response>,
}

/// What was done about a hit. A number is the ticks ahead of it, and so 0 or less for what came too late.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Response {
    /// The guard rose, and stayed up for it.
    Press(i16),
    /// The guard rose too early to parry, and was let go before it landed.
    Tap(i16),
    Dodge(i16),
    /// The guard was still up from earlier.
    Held,
    Missed,
}

fn list<S: Serializer>(testers: &[Tester], serializer: S) -> Result<S::Ok, S::Error> {
    testers.serialize(serializer)
}

fn shared<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<[Tester]>, D::Error> {
    Vec::deserialize(deserializer).map(Arc::from)
}

impl Population {
    pub const MOST_TESTERS: usize = 100;
    /// Of one tester.
    pub const MOST_MEETINGS: usize = 200;
    /// Of one tester's responses to one hit, and of their taps.
    pub const MOST_SAMPLES: usize = 100;
}

impl PlayedWith {
    /// Whether a press this far ahead of a hit was meant to parry it, and not to block.
    pub fn is_parry_attempt(self, lead: f64) -> bool {
        const NEAR_MISS: f64 = 0.05;
        lead <= f64::from(self.raise + self.window) + NEAR_MISS * f64::from(self.rate)
    }
}

impl Learning {
    pub const NONE: Self = Self { unease: 0.0, sights: 5.7 };

    pub fn factor(self, seen: u32) -> f64 {
        1.0 + self.unease * libm::exp(-f64::from(seen) / self.sights)
    }

    /// The mean factor over the first `count` sights.
    pub fn mean_factor(self, count: u32) -> f64 {
        let (count, faded) = (f64::from(count.max(1)), |seen: f64| -libm::expm1(-seen / self.sights));
        1.0 + self.unease * faded(count) / (count * faded(1.0))
    }
}

impl Tester {
    pub fn met(&self, played: usize, part: u16, after_parry: bool) -> Option<&Meetings> {
        let find = |after_parry| self.meetings.binary_search_by_key(&(played, part, after_parry), Meetings::key).ok();
        Some(&self.meetings[find(after_parry).or_else(|| find(!after_parry))?])
    }

    /// Whether most moves found their guard up already.
    pub fn holds(&self) -> bool {
        let vote = |it: &Meetings| {
            let held = it.responses.iter().filter(|&&response| response == Response::Held).count();
            f64::from(it.hits) * (held as f64 / it.responses.len() as f64 - 0.5)
        };
        self.meetings.iter().filter(|it| it.part == 0 && !it.unblockable).map(vote).sum::<f64>() > 0.0
    }
}

impl Meetings {
    pub fn key(&self) -> (usize, u16, bool) {
        (self.played, self.part, self.after_parry)
    }

    /// The middle one of its presses, or of its dodges.
    pub fn usual_lead(&self, of_dodges: bool) -> Option<f64> {
        let before = |first: Response| self.responses.partition_point(|&response| response < first);
        let (start, end) = match of_dodges {
            false => (0, before(Response::Tap(i16::MIN))),
            true => (before(Response::Dodge(i16::MIN)), before(Response::Held)),
        };
        let lead = |place: usize| self.responses[place].lead().map(f64::from);
        (start < end).then(|| Some(lead((start + end - 1) / 2)?.midpoint(lead((start + end) / 2)?)))?
    }
}

impl Response {
    pub fn lead(self) -> Option<i16> {
        match self {
            Self::Press(lead) | Self::Tap(lead) | Self::Dodge(lead) => Some(lead),
            Self::Held | Self::Missed => None,
        }
    }
}
