//! The runs of one player in one fight.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::{Stats, reduce};
use crate::model::{Metric, Player};
use crate::sim::perfect::{self, Best};
use crate::sim::{
    Cancelled, Combat, Contender, Ending, HitRecord, Luck, MOST_ATTEMPTS, Memory, Observer, Progress, Schedule, Setup,
    Standing, Totals, Trace, order, replay,
};

/// Making one settles the player's tactic, which can cost as much as some hundred runs: make it once, and play many.
pub struct Trial<'a> {
    pub fight: &'a Schedule,
    pub setup: Setup,
    pub contender: Contender,
    pub(super) progress: &'a Progress,
    /// A search on a script is made once, however many runs it is paired with.
    searched: OnceLock<Best>,
    unproven: AtomicBool,
    /// Where the runs of a script are of few kinds, the totals of each.
    pub(super) by_kind: Vec<OnceLock<Totals>>,
}

/// Which of a player's runs to replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    /// Among those with the commonest ending, the run whose damage through is nearest their mean.
    #[default]
    Typical,
    /// The least damage through, in a win if there is any.
    Best,
    /// The most, in a death if there is any.
    Worst,
}

impl<'a> Trial<'a> {
    pub fn new(fight: &'a Schedule, setup: &Setup, player: Player, progress: &'a Progress) -> Result<Self, Cancelled> {
        Ok(Self::of(fight, setup, Contender::new(fight, setup, player, progress)?, progress))
    }

    pub fn of(fight: &'a Schedule, setup: &Setup, contender: Contender, progress: &'a Progress) -> Self {
        let kinds = contender.kinds_of_run().filter(|&kinds| !fight.is_encounter() && kinds < setup.runs);
        let by_kind = vec![OnceLock::new(); kinds.unwrap_or(0) as usize];
        Self { fight, setup: *setup, contender, progress, searched: OnceLock::new(), unproven: false.into(), by_kind }
    }

    /// One, where nothing is random.
    pub fn runs(&self) -> u32 {
        self.setup.runs_of(self.fight, self.contender.player).max(1)
    }

    /// Whether a search for perfect play has reached its limit in any run so far.
    pub fn is_unproven(&self) -> bool {
        self.unproven.load(Relaxed)
    }

    /// Plays run number `run`. Its totals do not count attempts.
    #[inline]
    pub fn watch<O: Observer>(&self, run: u32, observer: O) -> Result<(Totals, O), Cancelled> {
        self.progress.advance(0)?;
        let luck = Luck::of_run(self.setup.seed, run);
        if self.contender.player == Player::Perfect {
            let script = order(self.fight, &self.setup, run);
            let mut combat = Combat::new(&script, &self.setup, luck, Standing, observer);
            replay(&script, &mut combat, &self.perfect_play(&script)?.holds);
            return Ok((combat.totals(&script), combat.observer));
        }
        let mut combat = Combat::new(self.fight, &self.setup, luck, Standing, observer);
        self.contender.play(self.fight, &mut combat, luck, None);
        Ok((combat.totals(self.fight), combat.observer))
    }

    fn perfect_play(&self, script: &Schedule) -> Result<Cow<'_, Best>, Cancelled> {
        if let Some(best) = self.searched.get() {
            return Ok(Cow::Borrowed(best));
        }
        let best = perfect::best(script, &self.setup, self.progress)?;
        self.unproven.fetch_or(!best.is_proven, Relaxed);
        Ok(if self.fight.is_encounter() { Cow::Owned(best) } else { Cow::Borrowed(self.searched.get_or_init(|| best)) })
    }

    #[inline]
    pub fn totals(&self, run: u32) -> Result<Totals, Cancelled> {
        let kept = self.kind_of(run).map(|kind| &self.by_kind[kind]);
        if let Some(&totals) = kept.and_then(OnceLock::get) {
            return Ok(totals);
        }
        let totals = self.watch(run, ())?.0.with_attempts(self.attempts(run)?);
        Ok(kept.map_or(totals, |kept| *kept.get_or_init(|| totals)))
    }

    #[inline]
    pub(super) fn kind_of(&self, run: u32) -> Option<usize> {
        (!self.by_kind.is_empty()).then(|| self.contender.kind_of_run(Luck::of_run(self.setup.seed, run)) as usize)
    }

    /// What each hit did, in landing order.
    pub fn hits(&self, run: u32) -> Result<Vec<HitRecord>, Cancelled> {
        Ok(self.watch(run, Vec::new())?.1)
    }

    pub fn trace(&self, run: u32) -> Result<Trace, Cancelled> {
        if self.contender.player == Player::Perfect {
            let best = self.perfect_play(&order(self.fight, &self.setup, run))?;
            return Ok(Trace::of_holds(self.fight, &self.setup, run, &best.holds));
        }
        let (totals, trace) = self.watch(run, Trace::blank(self.fight, &self.setup))?;
        Ok(trace.finished(self.fight, totals.with_attempts(self.attempts(run)?)))
    }

    /// How many attempts the newcomer of this run takes, up to and including the first win.
    pub fn attempts(&self, run: u32) -> Result<u32, Cancelled> {
        self.learn(run, 0, |_, _, _| {})
    }

    /// Plays a newcomer's attempts up to the first win, and `least` of them in any case. `note` is told each one's index,
    /// its ending and the source that killed. Returns the number of the first that is won.
    #[inline]
    pub(super) fn learn(
        &self,
        run: u32,
        least: u32,
        mut note: impl FnMut(u32, Ending, Option<u32>),
    ) -> Result<u32, Cancelled> {
        let player = self.contender.player;
        let is_wanted = self.setup.counts_attempts || least > 0;
        if !is_wanted || !self.fight.can_be_won || matches!(player, Player::Idle | Player::Perfect) {
            return Ok(MOST_ATTEMPTS);
        }
        let mut memory = self.setup.skill(player).map(|_| Memory::blank(self.fight, &self.setup));
        let mut first_win = None;
        for attempt in 0..if self.setup.counts_attempts { MOST_ATTEMPTS.max(least) } else { least } {
            if attempt >= least && first_win.is_some() {
                break;
            }
            self.progress.advance(0)?;
            let luck = Luck::of_run(self.setup.seed, run).of_attempt(attempt);
            let mut combat = Combat::new(self.fight, &self.setup, luck, Standing, Killer(None));
            self.contender.play(self.fight, &mut combat, luck, memory.as_mut());
            memory.iter_mut().for_each(Memory::end_attempt);
            first_win = first_win.or((combat.ending() == Ending::Won).then_some(attempt + 1));
            note(attempt, combat.ending(), combat.observer.0);
        }
        Ok(first_win.map_or(MOST_ATTEMPTS, |number| number.min(MOST_ATTEMPTS)))
    }

    /// Every metric's mean and error.
    pub fn stats(&self) -> Result<Stats, Cancelled> {
        Ok(Stats::collect(self.runs(), self.progress, &|run| self.totals(run))?.unproven_if(self.is_unproven()))
    }

    /// The number of the run that `pick` names; the lowest number among equals.
    pub fn pick(&self, pick: Pick) -> Result<u32, Cancelled> {
        // A script's ending is no matter, as it is played on after a death.
        let outcome = |run: u32| {
            let totals = self.watch(run, ())?.0;
            let ending =
                if self.fight.is_encounter() { totals[Metric::WinShare] - totals[Metric::DeathShare] } else { 0.0 };
            self.progress.advance(1).map(|()| (ending, totals[Metric::DamageThrough]))
        };
        let (usual, mean) = if pick == Pick::Typical { self.commonest(&outcome)? } else { (0.0, 0.0) };
        let rank = |(ending, damage): (f64, f64)| match pick {
            Pick::Typical => ((ending - usual).abs(), (damage - mean).abs()),
            Pick::Best => (-ending, damage),
            Pick::Worst => (ending, -damage),
        };
        let nearer = |one: ((f64, f64), u32), other| if other < one { other } else { one };
        let few = |mut runs: Range<u32>| {
            runs.try_fold(((f64::INFINITY, 0.0), 0), |best, run| Ok(nearer(best, (rank(outcome(run)?), run))))
        };
        Ok(reduce(0..self.runs(), &few, &nearer)?.1)
    }

    /// The commonest ending, from −1 for a death to 1 for a win, and the mean damage of the runs that have it.
    fn commonest(
        &self,
        outcome: &(impl Fn(u32) -> Result<(f64, f64), Cancelled> + Sync),
    ) -> Result<(f64, f64), Cancelled> {
        type ByEnding = [(u32, f64); 3];
        let few = |mut runs: Range<u32>| {
            runs.try_fold(ByEnding::default(), |mut sums, run| {
                let (ending, damage) = outcome(run)?;
                let sum = &mut sums[(ending + 1.0) as usize];
                *sum = (sum.0 + 1, sum.1 + damage);
                Ok(sums)
            })
        };
        let merge = |one: ByEnding, other: ByEnding| {
            std::array::from_fn(|it| (one[it].0 + other[it].0, one[it].1 + other[it].1))
        };
        let sums = reduce(0..self.runs(), &few, &merge)?.into_iter().zip([-1.0, 0.0, 1.0]);
        Ok(sums
            .max_by_key(|((count, _), _)| *count)
            .map_or((0.0, 0.0), |((count, sum), it)| (it, sum / f64::from(count))))
    }
}

struct Killer(Option<u32>);

impl Observer for Killer {
    #[inline]
    fn hit(&mut self, hit: &HitRecord) {
        if hit.kills {
            self.0 = Some(hit.strike.source);
        }
    }
}

pub fn measure(fight: &Schedule, setup: &Setup, player: Player, progress: &Progress) -> Result<Stats, Cancelled> {
    Trial::new(fight, setup, player, progress)?.stats()
}

pub fn pick_run(
    fight: &Schedule,
    setup: &Setup,
    player: Player,
    pick: Pick,
    progress: &Progress,
) -> Result<u32, Cancelled> {
    Trial::new(fight, setup, player, progress)?.pick(pick)
}

/// One side of a paired difference.
pub type Side<'a> = (&'a Schedule, &'a Setup, Player);

/// `after` less `before`, run by run. Both see the same draws, so most of the noise cancels.
pub fn measure_difference(before: Side, after: Side, progress: &Progress) -> Result<Stats, Cancelled> {
    paired([before, after], progress, |[before, after]| after.less(&before))
}

/// How the gap between two players changes: `after[1] - after[0]` less `before[1] - before[0]`, run by run.
pub fn measure_change_of_gap(before: [Side; 2], after: [Side; 2], progress: &Progress) -> Result<Stats, Cancelled> {
    let sides = [before[0], before[1], after[0], after[1]];
    paired(sides, progress, |totals| totals[3].less(&totals[2]).less(&totals[1].less(&totals[0])))
}

fn paired<const N: usize>(
    sides: [Side; N],
    progress: &Progress,
    combine: fn([Totals; N]) -> Totals,
) -> Result<Stats, Cancelled> {
    let trials =
        sides.iter().map(|side| Trial::new(side.0, side.1, side.2, progress)).collect::<Result<Vec<_>, _>>()?;
    let run = |number| {
        let mut totals = [Totals::default(); N];
        for (totals, trial) in totals.iter_mut().zip(&trials) {
            *totals = trial.totals(number)?;
        }
        Ok(combine(totals))
    };
    let runs = trials.iter().map(Trial::runs).fold(1, u32::max);
    Ok(Stats::collect(runs, progress, &run)?.unproven_if(trials.iter().any(Trial::is_unproven)))
}
