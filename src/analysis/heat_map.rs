use rayon::prelude::*;

use super::{Criterion, Judge, Slider};
use crate::model::{Goal, Param, Tuning};
use crate::sim::{Cancelled, Mistake, Progress, Setup};

/// Two values moved together, with the other four held.
#[derive(Clone, Debug)]
pub struct HeatMap {
    pub across: Slider,
    pub up: Slider,
    pub goals: Vec<Goal>,
    /// What fails in each cell, row by row from the bottom.
    cells: Vec<Vec<Criterion>>,
}

impl HeatMap {
    pub fn failing(&self, column: usize, row: usize) -> &[Criterion] {
        &self.cells[row * self.across.steps.len() + column]
    }
}

pub fn heat_map(
    tuning: &Tuning,
    mistake: Option<Mistake>,
    keys: [Param; 2],
    progress: &Progress,
) -> Result<HeatMap, Cancelled> {
    let judge = Judge::new(tuning, Setup::new(tuning, mistake));
    let [across, up] = keys.map(|key| thinned(Slider::new(tuning, key), tuning));
    let points: Vec<(f64, f64)> = up.steps.iter().flat_map(|&y| across.steps.iter().map(move |&x| (x, y))).collect();
    progress.plan(judge.runs_per_verdict() * points.len() as u64);
    let cell = |(x, y)| Ok(judge.verdict(tuning.values.with(across.key, x).with(up.key, y), progress)?.failing());
    let cells = points.into_par_iter().map(cell).collect::<Result<_, _>>()?;
    Ok(HeatMap { across, up, goals: tuning.goals.clone(), cells })
}

/// Every so-manieth step, counted from the current value so that it has a cell of its own.
fn thinned(slider: Slider, tuning: &Tuning) -> Slider {
    const MOST_CELLS: usize = 41;
    let stride = slider.steps.len().div_ceil(MOST_CELLS);
    let first = slider.position(tuning, tuning.values.get(slider.key)) % stride;
    Slider { key: slider.key, steps: slider.steps.into_iter().skip(first).step_by(stride).collect() }
}
