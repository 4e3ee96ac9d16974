//! Many runs of a script along one value's steps. Each run is taken along all of them, and the figures are exactly those
//! of measuring each step by itself.

use std::ops::Range;

use rayon::prelude::*;

use super::Moments;
use super::shortcut::{Route, Start};
use crate::model::{Habit, Metric, Param, Player};
use crate::sim::{Cancelled, Estimate, Luck, Progress, Schedule, Setup, Totals};

/// The most figures that are kept for a tapper's phases.
const MOST_KEPT: usize = 1 << 21;

/// A figure to measure: a player's, less another's run by run if one is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub player: Player,
    pub less: Option<Player>,
    pub habit: Habit,
    pub metric: Metric,
}

/// Some figures of one script on each step of one value. None of the players may be `perfect`, whose presses depend on
/// every value.
pub struct Line<'a> {
    script: &'a Schedule,
    columns: &'a [Column],
    setup: Setup,
    steps: usize,
    routes: Vec<Route>,
}

impl<'a> Line<'a> {
    /// `steps` must rise, and neither they nor `columns` may be empty.
    pub fn new(
        script: &'a Schedule,
        setup: &Setup,
        (key, steps): (Param, &[f64]),
        columns: &'a [Column],
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        assert!(!script.is_encounter(), "the shortcuts rest on attacks that are known beforehand");
        let mut routes: Vec<Route> = Vec::new();
        for (player, habit) in
            columns.iter().flat_map(|it| it.less.into_iter().chain([it.player]).map(|player| (player, it.habit)))
        {
            if routes.iter().all(|route| (route.player, route.habit) != (player, habit)) {
                let own =
                    columns.iter().filter(|it| it.habit == habit && (it.player == player || it.less == Some(player)));
                let metrics = Vec::from_iter(own.map(|column| column.metric));
                let setups = steps.iter().map(|&step| Setup { values: setup.values.with(key, step), habit, ..*setup });
                routes.push(Route::new(script, key, player, &metrics, setups.collect(), progress)?);
            }
        }
        Ok(Self { script, columns, setup: *setup, steps: steps.len(), routes })
    }

    /// Every step of the first column, then of the second, and so on.
    pub fn measure(&self, progress: &Progress) -> Result<Vec<Estimate>, Cancelled> {
        let runs = self.routes.iter().map(|route| self.setup.runs_of(self.script, route.player)).fold(1, u32::max);
        let by_phase = self.by_phase(progress)?;
        let fill = |run, row: &mut [f64]| {
            let luck = Luck::of_run(self.setup.seed, run);
            let Some(rows) = &by_phase else {
                row.fill(0.0);
                return self.routes.iter().try_for_each(|route| self.add(route, Start::Drawn(luck), 0, row, progress));
            };
            for (cell, (figure, tapper)) in row.iter_mut().zip(self.routes[0].contenders.iter().cycle()).enumerate() {
                *figure = rows[tapper.rhythm().phase(luck) as usize][cell];
            }
            Ok(())
        };
        Ok(Moments::over(0..runs, self.width(), (progress, self.steps as u64), &fill)?.estimates())
    }

    fn width(&self) -> usize {
        self.columns.len() * self.steps
    }

    /// Adds one player's run to `row`, from step `first` on.
    fn add(
        &self,
        route: &Route,
        start: Start,
        first: usize,
        row: &mut [f64],
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let mut note = |steps: Range<usize>, totals: &Totals| {
            for (column, cells) in self.columns.iter().zip(row.chunks_mut(self.steps)) {
                let sign = i8::from(column.player == route.player) - i8::from(column.less == Some(route.player));
                if sign != 0 && column.habit == route.habit {
                    let figure = f64::from(sign) * totals[column.metric];
                    cells[steps.clone()].iter_mut().for_each(|cell| *cell += figure);
                }
            }
        };
        route.travel(self.script, first, start, progress, &mut note)
    }

    /// A tapper's runs differ only by phase, so with few phases each is played once. Gives a row for each phase.
    fn by_phase(&self, progress: &Progress) -> Result<Option<Vec<Vec<f64>>>, Cancelled> {
        let [route @ Route { player: Player::Tapper, .. }] = &*self.routes else { return Ok(None) };
        let periods = Vec::from_iter(route.contenders.iter().map(|tapper| tapper.rhythm().period()));
        let phases = periods[periods.len() - 1];
        if phases >= self.setup.runs || phases as usize * self.width() > MOST_KEPT || !periods.is_sorted() {
            return Ok(None);
        }
        let row = |phase| {
            let (mut row, first) = (vec![0.0; self.width()], periods.partition_point(|&period| period <= phase));
            self.add(route, Start::Phase(phase), first, &mut row, progress).map(|()| row)
        };
        (0..phases).into_par_iter().map(row).collect::<Result<_, _>>().map(Some)
    }
}
