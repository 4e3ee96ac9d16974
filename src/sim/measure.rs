//! Many runs of one player.

use rayon::prelude::*;

use super::bout::Bout;
use super::play::Rhythm;
use super::{Cancelled, Progress, Schedule, Setup, Stats, Totals, run};
use crate::model::{Metric, Player};

/// Every metric's mean and error. A player without randomness is run once.
pub fn measure(schedule: &Schedule, setup: &Setup, player: Player, progress: &Progress) -> Result<Stats, Cancelled> {
    let runs = Runs::new(schedule, setup, player, progress)?;
    Stats::collect(setup.runs_of(player), progress, &|number| runs.totals(number))
}

/// `after` less `before`, run by run. Both see the same draws, so most of the noise cancels.
pub fn measure_difference(
    before: (&Schedule, &Setup),
    after: (&Schedule, &Setup),
    player: Player,
    progress: &Progress,
) -> Result<Stats, Cancelled> {
    let runs = after.1.runs_of(player);
    let before = Runs::new(before.0, before.1, player, progress)?;
    let after = Runs::new(after.0, after.1, player, progress)?;
    Stats::collect(runs, progress, &|number| {
        let (Totals(before), Totals(after)) = (before.totals(number), after.totals(number));
        Totals(std::array::from_fn(|metric| after[metric] - before[metric]))
    })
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
    schedule: &Schedule,
    setup: &Setup,
    player: Player,
    pick: Pick,
    progress: &Progress,
) -> Result<u32, Cancelled> {
    let target = match pick {
        Pick::Typical => measure(schedule, setup, player, progress)?[Metric::DamageThrough].mean,
        Pick::Best => 0.0,
        Pick::Worst => schedule.total_damage,
    };
    let runs = Runs::new(schedule, setup, player, progress)?;
    let nearest = (0..setup.runs_of(player))
        .into_par_iter()
        .map(|number| {
            progress.advance(1).map(|()| ((runs.totals(number)[Metric::DamageThrough] - target).abs(), number))
        })
        .try_reduce(|| (f64::INFINITY, 0), |one, other| Ok(if other < one { other } else { one }))?;
    Ok(nearest.1)
}

struct Runs<'a> {
    schedule: &'a Schedule,
    setup: &'a Setup,
    player: Player,
    /// A tapper's runs differ only by phase, so with few phases each is played once.
    by_phase: Option<(Rhythm, Vec<Totals>)>,
}

impl<'a> Runs<'a> {
    fn new(schedule: &'a Schedule, setup: &'a Setup, player: Player, progress: &Progress) -> Result<Self, Cancelled> {
        let rhythm = Rhythm::new(schedule, setup);
        let mut by_phase = None;
        if player == Player::Tapper && rhythm.period() < setup.runs {
            let tap = |phase| {
                let mut bout = Bout::new(schedule, setup, ());
                rhythm.tap(&mut bout, phase);
                progress.advance(0).map(|()| bout.totals())
            };
            by_phase = Some((rhythm, (0..rhythm.period()).into_par_iter().map(tap).collect::<Result<_, _>>()?));
        }
        Ok(Self { schedule, setup, player, by_phase })
    }

    fn totals(&self, number: u32) -> Totals {
        match &self.by_phase {
            Some((rhythm, totals)) => totals[rhythm.phase(self.setup, number) as usize],
            None => run(self.schedule, self.setup, self.player, number),
        }
    }
}
