//! Many runs of one player.

use rayon::prelude::*;

use super::bout::Bout;
use super::{Cancelled, Progress, Setup, Stats, Totals, run};
use crate::model::{Metric, Player};

use crate::sim::Orders;
use crate::sim::rhythm::Rhythm;

/// Every metric's mean and error. Where nothing is random, one run is played.
pub fn measure(orders: &Orders, setup: &Setup, player: Player, progress: &Progress) -> Result<Stats, Cancelled> {
    let runs = Runs::new(orders, setup, player, progress)?;
    Stats::collect(orders.runs_of(setup, player), progress, &|number| runs.totals(number))
}

/// One side of a paired difference.
pub type Side<'a> = (&'a Orders, &'a Setup, Player);

/// `after` less `before`, run by run. Both see the same draws, so most of the noise cancels.
pub fn measure_difference(before: Side, after: Side, progress: &Progress) -> Result<Stats, Cancelled> {
    let runs = before.0.runs_of(after.1, before.2).max(after.0.runs_of(after.1, after.2));
    let before = Runs::new(before.0, before.1, before.2, progress)?;
    let after = Runs::new(after.0, after.1, after.2, progress)?;
    Stats::collect(runs, progress, &|number| after.totals(number).less(&before.totals(number)))
}

/// Which of a player's runs to replay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
        .map(|number| progress.advance(1).map(|()| (distance(runs.totals(number)[Metric::DamageThrough]), number)))
        .try_reduce(|| (f64::INFINITY, 0), |one, other| Ok(if other < one { other } else { one }))?;
    Ok(nearest.1)
}

struct Runs<'a> {
    orders: &'a Orders,
    setup: &'a Setup,
    player: Player,
    /// On a script a tapper's runs differ only by phase, so with few phases each is played once.
    by_phase: Option<(Rhythm, Vec<Totals>)>,
}

impl<'a> Runs<'a> {
    fn new(orders: &'a Orders, setup: &'a Setup, player: Player, progress: &Progress) -> Result<Self, Cancelled> {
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
        Ok(Self { orders, setup, player, by_phase })
    }

    fn totals(&self, number: u32) -> Totals {
        match &self.by_phase {
            Some((rhythm, totals)) => totals[rhythm.phase(self.setup, number) as usize],
            None => run(&self.orders.schedule(self.setup.seed, number), self.setup, self.player, number),
        }
    }
}
