//! Many runs of a script along one value's steps. Each run is taken along all of them, and the figures are exactly those
//! of measuring each step by itself.

use std::ops::Range;

use rayon::prelude::*;

use super::Moments;
use super::settling::settle;
use super::shortcut::{Route, Start};
use crate::model::{Habit, Metric, Param, Player};
use crate::sim::{Cancelled, Contender, Estimate, Luck, Progress, Schedule, Setup, Totals};

/// The most figures that are kept for one player's kinds of run.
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
                let setup_at = |&step: &f64| Setup { values: setup.values.with(key, step), habit, ..*setup };
                let setups = Vec::from_iter(steps.iter().map(setup_at));
                let contenders = settle(script, (key, &setups), player, progress)?;
                routes.push(Route::new(key, &metrics, setups, contenders));
            }
        }
        Ok(Self { script, columns, setup: *setup, steps: steps.len(), routes })
    }

    /// Every step of the first column, then of the second, and so on.
    pub fn measure(&self, progress: &Progress) -> Result<Vec<Estimate>, Cancelled> {
        let runs = self.routes.iter().map(|route| self.setup.runs_of(self.script, route.player)).fold(1, u32::max);
        let by_kind = self.routes.iter().map(|route| self.by_kind(route, runs, progress));
        let by_kind: Vec<_> = by_kind.collect::<Result<_, _>>()?;
        let fill = |run, row: &mut [f64]| {
            let luck = Luck::of_run(self.setup.seed, run);
            row.fill(0.0);
            for (route, rows) in self.routes.iter().zip(&by_kind) {
                let Some(rows) = rows else {
                    self.add(route, Start::Drawn(luck), 0, row, progress)?;
                    continue;
                };
                for (step, contender) in route.contenders.iter().enumerate() {
                    let own = &rows[contender.kind_of_run(luck) as usize];
                    (step..row.len()).step_by(self.steps).for_each(|cell| row[cell] += own[cell]);
                }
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

    /// Where a player's runs are of few kinds, each is played once. Gives a row for each.
    fn by_kind(&self, route: &Route, runs: u32, progress: &Progress) -> Result<Option<Vec<Vec<f64>>>, Cancelled> {
        let Some(counts) = route.contenders.iter().map(Contender::kinds_of_run).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let most = counts[counts.len() - 1];
        if most >= runs || most as usize * self.width() > MOST_KEPT || !counts.is_sorted() {
            return Ok(None);
        }
        let row = |kind| {
            let (mut row, first) = (vec![0.0; self.width()], counts.partition_point(|&count| count <= kind));
            self.add(route, Start::OfKind(kind), first, &mut row, progress).map(|()| row)
        };
        (0..most).into_par_iter().map(row).collect::<Result<_, _>>().map(Some)
    }
}
