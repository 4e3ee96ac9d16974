//! What each move does, summed over runs.

use crate::sim::{HitOutcome, HitRecord, Observer};

/// One source's hits over some runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveSum {
    pub uses: u64,
    /// Hits that could be parried.
    pub chances: u64,
    pub parries: u64,
    pub kills: u64,
    pub through: f64,
    pub shown: Option<Showing>,
}

/// The run that shows a move at its worst: one in which it kills, if there is any.
#[derive(Clone, Copy, Debug)]
pub struct Showing {
    /// Whether it killed, and the damage that it let through.
    harm: (bool, f64),
    pub run: u32,
    /// Of its killing blow, or else of its worst hit.
    pub tick: u32,
}

impl MoveSum {
    /// Of two equally bad showings, this one's is kept.
    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.uses += other.uses;
        self.chances += other.chances;
        self.parries += other.parries;
        self.kills += other.kills;
        self.through += other.through;
        if other.shown.map(|it| it.harm) > self.shown.map(|it| it.harm) {
            self.shown = other.shown;
        }
    }
}

/// Watches one run after another.
pub(super) struct Census {
    /// By source.
    pub sums: Vec<MoveSum>,
    in_run: Vec<MoveSum>,
    met: Vec<u32>,
}

impl Census {
    pub fn new(sources: usize) -> Self {
        Self { sums: vec![MoveSum::default(); sources], in_run: vec![MoveSum::default(); sources], met: Vec::new() }
    }

    /// Counts what was seen since the last call this many times.
    pub fn end_run(&mut self, run: u32, times: u32) {
        for source in self.met.drain(..) {
            let mut own = std::mem::take(&mut self.in_run[source as usize]);
            // Within a run the worst hit was shown; between runs, all of the move's damage counts.
            own.shown = own.shown.map(|shown| Showing { harm: (shown.harm.0, own.through), run, ..shown });
            for count in [&mut own.uses, &mut own.chances, &mut own.parries, &mut own.kills] {
                *count *= u64::from(times);
            }
            own.through *= f64::from(times);
            self.sums[source as usize].add(&own);
        }
    }
}

impl Observer for &mut Census {
    #[inline]
    fn hit(&mut self, hit: &HitRecord) {
        let (own, could_parry) = (&mut self.in_run[hit.strike.source as usize], hit.strike.parryable());
        own.uses += u64::from(hit.strike.part == 0);
        own.chances += u64::from(could_parry && hit.outcome != HitOutcome::Cancelled);
        own.parries += u64::from(could_parry && hit.outcome == HitOutcome::Parried);
        own.kills += u64::from(hit.kills);
        own.through += hit.through;
        if own.shown.is_none() {
            self.met.push(hit.strike.source);
        }
        if own.shown.is_none_or(|shown| (hit.kills, hit.through) > shown.harm) {
            own.shown = Some(Showing { harm: (hit.kills, hit.through), run: 0, tick: hit.strike.tick });
        }
    }
}
