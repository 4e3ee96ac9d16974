//! Many runs along one value's steps. Each run is drawn once and taken along all of them, and the figures are
//! exactly those of measuring each step by itself.

use std::ops::Range;

use rayon::prelude::*;

use super::aim::draws;
use super::rhythm::Rhythm;
use super::shortcut::{Luck, Route};
use super::stats::Rows;
use super::{Cancelled, Estimate, Orders, Progress, Schedule, Setup, Totals};
use crate::model::{Metric, Param, Player};

/// The most figures that are kept for a tapper's phases.
const MOST_KEPT: usize = 1 << 21;

/// A figure to measure: a player's, less another's run by run if one is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub player: Player,
    pub less: Option<Player>,
    pub metric: Metric,
}

/// Some figures of one fight on each step of one value. The players must all need the same number of runs, and none
/// may be `perfect`, whose presses depend on every value.
pub struct Line<'a> {
    orders: &'a Orders,
    columns: &'a [Column],
    /// By step.
    setups: Vec<Setup>,
    routes: Vec<Route>,
}

impl<'a> Line<'a> {
    /// `steps` must rise, and neither they nor `columns` may be empty.
    pub fn new(orders: &'a Orders, setup: &Setup, key: Param, steps: &[f64], columns: &'a [Column]) -> Self {
        let setups = Vec::from_iter(steps.iter().map(|&step| Setup { values: setup.values.with(key, step), ..*setup }));
        let route = |player| {
            let own = columns.iter().filter(|column| column.player == player || column.less == Some(player));
            let metrics = Vec::from_iter(own.map(|column| column.metric));
            (!metrics.is_empty()).then(|| Route::new(key, player, &metrics, &setups))
        };
        let routes = Player::ALL.into_iter().filter_map(route).collect();
        Self { orders, columns, setups, routes }
    }

    /// Every step of the first column, then of the second, and so on. A run of a step adds `worth` to the progress.
    pub fn measure(&self, worth: u64, progress: &Progress) -> Result<Vec<Estimate>, Cancelled> {
        let (setup, steps) = (&self.setups[0], self.setups.len());
        let runs = self.orders.runs_of(setup, self.columns[0].player);
        let by_phase = self.by_phase(progress)?;
        let fill = |run, row: &mut [f64]| match &by_phase {
            Some((rhythms, rows)) => {
                let start = Rhythm::start(setup, run);
                for (cell, (figure, rhythm)) in row.iter_mut().zip(rhythms.iter().cycle()).enumerate() {
                    *figure = rows[rhythm.phase(start) as usize][cell];
                }
                Ok(())
            }
            None => self.fill(run, row, progress),
        };
        Rows { width: self.width(), worth: worth * steps as u64, progress, fill: &fill }.estimates(runs)
    }

    fn width(&self) -> usize {
        self.columns.len() * self.setups.len()
    }

    fn fill(&self, run: u32, row: &mut [f64], progress: &Progress) -> Result<(), Cancelled> {
        let setup = &self.setups[0];
        let schedule = self.orders.schedule(setup.seed, run);
        row.fill(0.0);
        for route in &self.routes {
            let mut drawn = Vec::new();
            let luck = match route.player {
                Player::Idle | Player::Script | Player::Turtle => Luck::None,
                Player::Tapper => Luck::Start(Rhythm::start(setup, run)),
                player => {
                    drawn.reserve(schedule.strikes.len());
                    drawn.extend(draws(&schedule, setup, player, run));
                    Luck::Draws(&drawn)
                }
            };
            self.add(route, &schedule, luck, 0, row, progress)?;
        }
        Ok(())
    }

    /// Adds one player's run to `row`, from step `first` on.
    fn add(
        &self,
        route: &Route,
        schedule: &Schedule,
        luck: Luck,
        first: usize,
        row: &mut [f64],
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let mut note = |steps: Range<usize>, totals: &Totals| {
            for (column, cells) in self.columns.iter().zip(row.chunks_mut(self.setups.len())) {
                let sign = i8::from(column.player == route.player) - i8::from(column.less == Some(route.player));
                if sign != 0 {
                    let figure = f64::from(sign) * totals[column.metric];
                    cells[steps.clone()].iter_mut().for_each(|cell| *cell += figure);
                }
            }
        };
        route.travel(schedule, &self.setups, first, luck, progress, &mut note)
    }

    /// On a script a tapper's runs differ only by phase, so with few phases each is played once.
    /// Gives each step's rhythm, and a row for each phase.
    fn by_phase(&self, progress: &Progress) -> Result<Option<Phases>, Cancelled> {
        let (Orders::Script(schedule), [route @ Route { player: Player::Tapper, .. }]) = (self.orders, &*self.routes)
        else {
            return Ok(None);
        };
        let rhythms = Vec::from_iter(self.setups.iter().map(|setup| Rhythm::new(schedule, setup)));
        let phases = rhythms[rhythms.len() - 1].period();
        if phases >= self.setups[0].runs || phases as usize * self.width() > MOST_KEPT {
            return Ok(None);
        }
        let row = |phase| {
            let (mut row, first) = (vec![0.0; self.width()], rhythms.partition_point(|it| it.period() <= phase));
            self.add(route, schedule, Luck::Phase(phase), first, &mut row, progress).map(|()| row)
        };
        let rows = (0..phases).into_par_iter().map(row).collect::<Result<_, _>>()?;
        Ok(Some((rhythms, rows)))
    }
}

type Phases = (Vec<Rhythm>, Vec<Vec<f64>>);
