use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// How far long work has come, counted in runs, and the way to stop it.
#[derive(Debug, Default)]
pub struct Progress {
    planned: AtomicU64,
    done: AtomicU64,
    cancelled: AtomicBool,
    report: Option<fn(f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// For work that cannot be looked at from outside: it reports its fraction at each hundredth.
    pub fn reporting(report: fn(f32)) -> Self {
        Self { report: Some(report), ..Self::default() }
    }

    /// Adds to the number of runs that the work is expected to take.
    pub fn plan(&self, runs: u64) {
        self.planned.fetch_add(runs, Relaxed);
    }

    /// Counts finished runs, and tells the worker whether to go on.
    pub fn advance(&self, runs: u64) -> Result<(), Cancelled> {
        // Most calls only ask whether to go on, and a write would make the threads wait for each other.
        let before = if runs > 0 { self.done.fetch_add(runs, Relaxed) } else { 0 };
        if let Some(report) = self.report {
            let hundredth = self.planned.load(Relaxed).div_ceil(100).max(1);
            if before % hundredth + runs >= hundredth && before < 100 * hundredth {
                report(self.fraction());
            }
        }
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f64 / self.planned.load(Relaxed).max(1) as f64).min(1.0) as f32
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }
}
