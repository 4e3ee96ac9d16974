//! Many runs of one player.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::bout::Bout;
use super::rhythm::Rhythm;
use super::{Cancelled, Orders, Progress, Setup, Stats, Totals, perfect, run};
use crate::model::{Metric, Player};

/// Every metric's mean and error. Where nothing is random, one run is played.
pub fn measure(orders: &Orders, setup: &Setup, player: Player, progress: &Progress) -> Result<Stats, Cancelled> {
    let runs = Runs::new(orders, setup, player, progress)?;
    let stats = Stats::collect(orders.runs_of(setup, player), progress, &|number| runs.totals(number))?;
    Ok(stats.unproven_if(runs.is_unproven()))
}

/// One side of a paired difference.
pub type Side<'a> = (&'a Orders, &'a Setup, Player);

/// `after` less `before`, run by run. Both see the same draws, so most of the noise cancels.
pub fn measure_difference(before: Side, after: Side, progress: &Progress) -> Result<Stats, Cancelled> {
    let runs = before.0.runs_of(before.1, before.2).max(after.0.runs_of(after.1, after.2));
    let before = Runs::new(before.0, before.1, before.2, progress)?;
    let after = Runs::new(after.0, after.1, after.2, progress)?;
    let stats = Stats::collect(runs, progress, &|number| Ok(after.totals(number)?.less(&before.totals(number)?)))?;
    Ok(stats.unproven_if(before.is_unproven() || after.is_unproven()))
}

/// How the gap between two players changes: `after[1] - after[0]` less `before[1] - before[0]`, run by run.
pub fn measure_change_of_gap(before: [Side; 2], after: [Side; 2], progress: &Progress) -> Result<Stats, Cancelled> {
    let sides = [before[0], before[1], after[0], after[1]];
    let runs = sides.iter().map(|side| side.0.runs_of(side.1, side.2)).fold(1, u32::max);
    let sides = sides.iter().map(|side| Runs::new(side.0, side.1, side.2, progress)).collect::<Result<Vec<_>, _>>()?;
    let gap = |first: usize, number| Ok(sides[first + 1].totals(number)?.less(&sides[first].totals(number)?));
    let stats = Stats::collect(runs, progress, &|number| Ok(gap(2, number)?.less(&gap(0, number)?)))?;
    Ok(stats.unproven_if(sides.iter().any(Runs::is_unproven)))
}

/// Which of a player's runs to replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Pick {
    /// The run whose damage through is nearest the mean.
    #[default]
    Typical,
    /// The run with the least damage through.
    Best,
    Worst,
}

/// The number of the run that `pick` names; the lowest number among equals.
pub fn pick_run(
    orders: &Orders,
    setup: &Setup,
    player: Player,
    pick: Pick,
    progress: &Progress,
) -> Result<u32, Cancelled> {
    let target = match pick {
        Pick::Typical => measure(orders, setup, player, progress)?[Metric::DamageThrough].mean,
        Pick::Best | Pick::Worst => 0.0,
    };
    let distance = |damage: f64| if pick == Pick::Worst { -damage } else { (damage - target).abs() };
    let runs = Runs::new(orders, setup, player, progress)?;
    let nearest = (0..orders.runs_of(setup, player))
        .into_par_iter()
        .map(|number| progress.advance(1).and(Ok((distance(runs.totals(number)?[Metric::DamageThrough]), number))))
        .try_reduce(|| (f64::INFINITY, 0), |one, other| Ok(if other < one { other } else { one }))?;
    Ok(nearest.1)
}

struct Runs<'a> {
    orders: &'a Orders,
    setup: &'a Setup,
    player: Player,
    progress: &'a Progress,
    /// On a script a tapper's runs differ only by phase, so with few phases each is played once.
    by_phase: Option<(Rhythm, Vec<Totals>)>,
    /// A search on a script is made once, however many runs it is paired with.
    searched: Option<Totals>,
    unproven: AtomicBool,
}

impl<'a> Runs<'a> {
    fn new(orders: &'a Orders, setup: &'a Setup, player: Player, progress: &'a Progress) -> Result<Self, Cancelled> {
        let schedule = orders.stage();
        let rhythm = Rhythm::new(schedule, setup);
        let mut by_phase = None;
        if player == Player::Tapper && !orders.vary() && rhythm.period() < setup.runs {
            let tap = |phase| {
                let mut bout = Bout::new(schedule, setup, ());
                rhythm.tap(&mut bout, phase);
                progress.advance(0).map(|()| bout.totals())
            };
            by_phase = Some((rhythm, (0..rhythm.period()).into_par_iter().map(tap).collect::<Result<_, _>>()?));
        }
        let mut runs = Self { orders, setup, player, progress, by_phase, searched: None, unproven: false.into() };
        if player == Player::Perfect && !orders.vary() {
            runs.searched = Some(runs.totals(0)?);
        }
        Ok(runs)
    }

    fn is_unproven(&self) -> bool {
        self.unproven.load(Relaxed)
    }

    fn totals(&self, number: u32) -> Result<Totals, Cancelled> {
        self.progress.advance(0)?;
        if let Some((rhythm, totals)) = &self.by_phase {
            return Ok(totals[rhythm.phase(Rhythm::start(self.setup, number)) as usize]);
        }
        let schedule = self.orders.schedule(self.setup.seed, number);
        match self.searched {
            Some(totals) => Ok(totals),
            None if self.player == Player::Perfect => {
                let best = perfect::best(&schedule, self.setup, self.progress)?;
                self.unproven.fetch_or(!best.is_proven, Relaxed);
                Ok(best.totals)
            }
            None => Ok(run(&schedule, self.setup, self.player, number)),
        }
    }
}
