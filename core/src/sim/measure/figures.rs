//! All that there is to say of one player in one fight, gathered in one pass.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::by_move::Census;
use super::{Moments, MoveSum, Stats, Trial, reduce};
use crate::model::Metric;
use crate::sim::{Cancelled, Ending};

/// The attempts that count as early.
pub const EARLY_ATTEMPTS: u32 = 3;

#[derive(Clone, Debug)]
pub struct Figures {
    pub runs: u32,
    pub stats: Stats,
    /// By source, for someone who knows the fight.
    pub moves: Vec<MoveSum>,
    pub learning: Learning,
}

/// Of someone who starts never having seen the enemy, and plays on after a win.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Learning {
    /// The win share on each attempt.
    pub wins: Vec<f64>,
    /// By source, the share of the early attempts that it ends. Empty when there is no curve.
    pub early_kills: Vec<f64>,
}

impl Trial<'_> {
    /// With a curve of this many attempts, which may be none.
    pub fn figures(&self, attempts: u32) -> Result<Figures, Cancelled> {
        let (runs, sources) = (self.runs(), self.fight.source_count);
        let curve = if self.fight.can_be_won { attempts } else { 0 };
        // By kind of run: the first, which is watched for them all, and how many there are.
        let mut kinds = vec![(0, 0); self.by_kind.len()];
        for (kind, run) in (0..runs).rev().map_while(|run| Some((self.kind_of(run)?, run))) {
            kinds[kind] = (run, kinds[kind].1 + 1);
        }
        let few = |runs: Range<u32>| {
            self.progress.advance(runs.len() as u64)?;
            let (mut census, mut counts) = (Census::new(sources), vec![0_u32; curve as usize + sources]);
            let moments = Moments::of_few(runs, Metric::ALL.len(), |run, row| {
                let (first, times) = self.kind_of(run).map_or((run, 1), |kind| kinds[kind]);
                let totals = if run == first { self.watch(run, &mut census)?.0 } else { self.totals(run)? };
                census.end_run(run, times);
                let first_win = self.learn(run, curve, |attempt, ending, killer| match (ending, killer) {
                    (Ending::Won, _) if attempt < curve => counts[attempt as usize] += 1,
                    (_, Some(source)) if attempt < EARLY_ATTEMPTS.min(curve) => counts[(curve + source) as usize] += 1,
                    _ => {}
                })?;
                row.copy_from_slice(&totals.with_attempts(first_win).0);
                Ok(())
            })?;
            Ok((moments, census.sums, counts))
        };
        let merge = |(moments, mut sums, mut counts): Sums, later: Sums| {
            sums.iter_mut().zip(&later.1).for_each(|(sum, later)| sum.add(later));
            counts.iter_mut().zip(&later.2).for_each(|(count, later)| *count += later);
            (moments.merged(later.0), sums, counts)
        };
        let (moments, moves, counts) = reduce(0..runs, &few, &merge)?;
        let (wins, kills) = counts.split_at(curve as usize);
        let share = |of: u32| move |&count: &u32| f64::from(count) / f64::from(runs) / f64::from(of);
        let mut wins = Vec::from_iter(wins.iter().map(share(1)));
        wins.resize(attempts as usize, 0.0);
        let early_kills = kills.iter().filter(|_| curve > 0).map(share(EARLY_ATTEMPTS.min(curve))).collect();
        Ok(Figures {
            runs,
            stats: Stats::of(&moments, self.is_unproven()),
            moves,
            learning: Learning { wins, early_kills },
        })
    }
}

type Sums = (Moments, Vec<MoveSum>, Vec<u32>);
