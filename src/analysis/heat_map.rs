use std::ops::Range;

use rayon::prelude::*;

use super::sweep::sweep_steps;
use super::{Criterion, Judge, Slider};
use crate::model::{Goal, Param, Tuning};
use crate::sim::{Cancelled, Mistake, Progress, Setup};

/// Two values moved together, with the others held.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct HeatMap {
    pub across: Slider,
    pub up: Slider,
    pub goals: Vec<Goal>,
    /// Whether the lines are columns, as opposed to rows.
    upright: bool,
    /// Each line as stretches of cells in which the same things fail.
    lines: Vec<Vec<Stretch>>,
}

type Stretch = (Range<usize>, Vec<Criterion>);

impl HeatMap {
    pub fn failing(&self, column: usize, row: usize) -> &[Criterion] {
        let (line, cell) = if self.upright { (&self.lines[column], row) } else { (&self.lines[row], column) };
        &line[line.partition_point(|(cells, _)| cells.end <= cell)].1
    }

    /// Covers the map: columns and rows, and what fails throughout them.
    pub fn patches(&self) -> impl Iterator<Item = ([Range<usize>; 2], &[Criterion])> {
        self.lines.iter().enumerate().flat_map(move |(index, line)| {
            line.iter().map(move |(cells, failing)| {
                let (line, cells) = (index..index + 1, cells.clone());
                (if self.upright { [line, cells] } else { [cells, line] }, failing.as_slice())
            })
        })
    }
}

/// Every step of both sliders.
pub fn heat_map(
    tuning: &Tuning,
    mistake: Option<Mistake>,
    keys: [Param; 2],
    progress: &Progress,
) -> Result<HeatMap, Cancelled> {
    map_of(tuning, mistake, keys.map(|key| Slider::tried(tuning, key)), progress)
}

/// A few steps of each slider, to show while the whole map is worked out.
pub fn coarse_heat_map(
    tuning: &Tuning,
    mistake: Option<Mistake>,
    keys: [Param; 2],
    progress: &Progress,
) -> Result<HeatMap, Cancelled> {
    map_of(tuning, mistake, keys.map(|key| thinned(Slider::tried(tuning, key), tuning)), progress)
}

fn map_of(
    tuning: &Tuning,
    mistake: Option<Mistake>,
    [across, up]: [Slider; 2],
    progress: &Progress,
) -> Result<HeatMap, Cancelled> {
    let judge = Judge::new(tuning, Setup::new(tuning, mistake));
    progress.plan(judge.runs_per_verdict() * (across.steps.len() * up.steps.len()) as u64);
    let upright = Judge::thrift(up.key) > Judge::thrift(across.key);
    let (along, between) = if upright { (&up, &across) } else { (&across, &up) };
    let line = |&amount: &f64| {
        let steps = sweep_steps(&judge, tuning.values.with(between.key, amount), along, progress)?;
        let stretches = steps.chunk_by(|one, next| one.failing == next.failing).scan(0, |start, alike| {
            let cells = *start..*start + alike.len();
            *start = cells.end;
            Some((cells, alike[0].failing.clone()))
        });
        Ok(stretches.collect())
    };
    let lines = between.steps.par_iter().map(line).collect::<Result<_, _>>()?;
    Ok(HeatMap { across, up, goals: tuning.goals.clone(), upright, lines })
}

/// Every so-manieth step, counted from the current value so that it has a cell of its own.
fn thinned(slider: Slider, tuning: &Tuning) -> Slider {
    const MOST_CELLS: usize = 16;
    let stride = slider.steps.len().div_ceil(MOST_CELLS);
    let first = slider.position(tuning, tuning.values.get(slider.key)) % stride;
    Slider { key: slider.key, steps: slider.steps.into_iter().skip(first).step_by(stride).collect() }
}
