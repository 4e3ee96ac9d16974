//! Everything that takes many runs to work out, kept up to date in the background.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::Focus;
use crate::analysis::{
    self, Baseline, Comparison, Finding, GoalResult, HeatMap, Judge, PlayerRow, Proposal, Slider, Sweep,
};
use crate::host::job::{AnyJob, Job, Waker, Workers};
use crate::model::{Goal, Key, Player, Tuning, Values};
use crate::report::{self, SheetInput};
use crate::sim::{Mistake, Pick, Progress, Schedule, Setup, pick_run};

/// Stands for all that a result depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inputs {
    /// Rises when anything but the values changes what would be measured.
    context: u64,
    values: Values,
    mistake: Option<Mistake>,
}

impl Inputs {
    /// For work that moves these values itself, and so depends only on how far their sliders reach.
    fn sweeping(mut self, tuning: &Tuning, keys: &[Key]) -> Self {
        for &key in keys {
            self.values = self.values.with(key, Slider::new(tuning, key).width());
        }
        self
    }
}

pub struct Results {
    pub goals: Job<Inputs, Vec<(Goal, GoalResult)>>,
    /// For the fight on show.
    pub players: Job<(Inputs, usize), (Vec<PlayerRow>, Vec<Finding>)>,
    pub picked_run: Job<(Inputs, usize, Player, Pick), u32>,
    pub comparison: Job<(Inputs, usize, Baseline), Comparison>,
    pub heat_map: Job<(Inputs, [Key; 2]), HeatMap>,
    pub proposal: Job<Inputs, Proposal>,
    pub(super) sheet: Job<(), (PathBuf, String)>,
    sweeps: [Job<Inputs, Sweep>; 6],
    context: (u64, Arc<Tuning>),
    /// Two sets of threads, so that a sweep never holds up the player table.
    quick: Workers,
    slow: Workers,
}

impl Results {
    pub(super) fn new(waker: Waker) -> Self {
        Self {
            goals: Job::default(),
            players: Job::default(),
            picked_run: Job::default(),
            comparison: Job::default(),
            heat_map: Job::default(),
            proposal: Job::default(),
            sheet: Job::default(),
            sweeps: Default::default(),
            context: (0, Arc::default()),
            quick: Workers::new(waker.clone()),
            slow: Workers::new(waker),
        }
    }

    pub fn sweep(&self, key: Key) -> &Job<Inputs, Sweep> {
        &self.sweeps[key as usize]
    }

    /// How far the running work has come, if there is any.
    pub fn progress(&self) -> Option<f32> {
        let running: Vec<f32> = self.jobs().filter_map(AnyJob::progress).collect();
        running.iter().copied().reduce(f32::min)
    }

    pub fn was_cancelled(&self) -> bool {
        self.jobs().any(AnyJob::was_cancelled)
    }

    pub(super) fn poll(&mut self) {
        self.jobs_mut().for_each(AnyJob::poll);
    }

    pub(super) fn cancel(&mut self) {
        (self.proposal, self.sheet) = (Job::default(), Job::default());
        self.jobs_mut().for_each(AnyJob::cancel);
    }

    pub(super) fn resume(&mut self) {
        self.jobs_mut().for_each(AnyJob::resume);
    }

    /// Drops every result, so that none of another document's is shown even dimmed.
    pub(super) fn clear(&mut self) {
        (self.goals, self.players, self.picked_run, self.comparison) = Default::default();
        (self.heat_map, self.proposal, self.sweeps) = Default::default();
    }

    fn jobs(&self) -> impl Iterator<Item = &dyn AnyJob> {
        let single: [&dyn AnyJob; 7] = [
            &self.goals,
            &self.players,
            &self.picked_run,
            &self.comparison,
            &self.heat_map,
            &self.proposal,
            &self.sheet,
        ];
        single.into_iter().chain(self.sweeps.iter().map(|job| job as _))
    }

    fn jobs_mut(&mut self) -> impl Iterator<Item = &mut (dyn AnyJob + 'static)> {
        let Self { goals, players, picked_run, comparison, heat_map, proposal, sheet, sweeps, .. } = self;
        let single: [&mut dyn AnyJob; 7] = [goals, players, picked_run, comparison, heat_map, proposal, sheet];
        single.into_iter().chain(sweeps.iter_mut().map(|job| job as _))
    }

    fn inputs(&mut self, tuning: &Arc<Tuning>, mistake: Option<Mistake>) -> Inputs {
        let (context, earlier) = &self.context;
        let same = Arc::ptr_eq(earlier, tuning) || measured(earlier) == measured(tuning);
        self.context = (context + u64::from(!same), tuning.clone());
        Inputs { context: self.context.0, values: tuning.values, mistake }
    }

    /// Starts whatever the inputs have outdated.
    pub(super) fn request(&mut self, tuning: &Arc<Tuning>, focus: &Focus, rival: Option<&Baseline>, dragging: bool) {
        let Focus { fight, player, pick, mistake, .. } = *focus;
        let (inputs, setup) = (self.inputs(tuning, mistake), Setup::new(tuning, mistake));
        self.goals.want(inputs, &self.quick, || {
            let tuning = tuning.clone();
            move |progress: &Progress| {
                Ok(tuning.goals.iter().cloned().zip(analysis::verdict(&tuning, mistake, progress)?.goals).collect())
            }
        });
        if fight < tuning.fights.len() {
            self.players.want((inputs, fight), &self.quick, || {
                let tuning = tuning.clone();
                move |progress: &Progress| {
                    let schedule = Schedule::new(&tuning.fights[fight], tuning.tick_rate);
                    let table = analysis::player_table(&schedule, &setup, progress)?;
                    let findings = analysis::findings(&tuning.fights[fight], &schedule, &setup, &table);
                    Ok((table, findings))
                }
            });
        } else {
            self.players = Job::default();
        }
        // During a drag the same run stays on show, so that only the drag changes the picture.
        if !setup.is_random(player) || fight >= tuning.fights.len() {
            self.picked_run = Job::default();
        } else if !dragging {
            self.picked_run.want((inputs, fight, player, pick), &self.quick, || {
                let schedule = Schedule::new(&tuning.fights[fight], tuning.tick_rate);
                move |progress: &Progress| pick_run(&schedule, &setup, player, pick, progress)
            });
        }
        match rival {
            None => self.comparison = Job::default(),
            Some(rival) => self.comparison.want((inputs, fight, rival.clone()), &self.quick, || {
                let (tuning, rival) = (tuning.clone(), rival.clone());
                let fights = Vec::from_iter((fight < tuning.fights.len()).then_some(fight));
                move |progress: &Progress| analysis::compare(&tuning, &rival, mistake, &fights, progress)
            }),
        }
        self.request_sweeps(tuning, inputs, focus.heat_map);
        if self.proposal.is_for_other_than(&inputs) {
            self.proposal = Job::default();
        }
    }

    fn request_sweeps(&mut self, tuning: &Arc<Tuning>, inputs: Inputs, heat_map: Option<[Key; 2]>) {
        for (key, job) in Key::ALL.into_iter().zip(&mut self.sweeps) {
            job.want(inputs.sweeping(tuning, &[key]), &self.slow, || {
                let tuning = tuning.clone();
                move |progress: &Progress| {
                    let (judge, slider) =
                        (Judge::new(&tuning, Setup::new(&tuning, inputs.mistake)), Slider::new(&tuning, key));
                    progress.plan(judge.runs_per_verdict() * slider.steps.len() as u64);
                    analysis::sweep(&judge, &slider, progress)
                }
            });
        }
        match heat_map {
            None => self.heat_map = Job::default(),
            Some(keys) => self.heat_map.want((inputs.sweeping(tuning, &keys), keys), &self.slow, || {
                let tuning = tuning.clone();
                move |progress: &Progress| analysis::heat_map(&tuning, inputs.mistake, keys, progress)
            }),
        }
    }

    /// Solves for the real rules, even while a mistake is switched on.
    pub(super) fn solve(&mut self, tuning: &Arc<Tuning>, mistake: Option<Mistake>, locked: BTreeSet<Key>) {
        let (inputs, tuning) = (self.inputs(tuning, mistake), tuning.clone());
        self.proposal = Job::default();
        self.proposal
            .want(inputs, &self.slow, || move |progress: &Progress| analysis::solve(&tuning, None, &locked, progress));
    }

    pub(super) fn make_sheet(&mut self, input: SheetInput, path: PathBuf) {
        self.sheet = Job::default();
        self.sheet.want((), &self.slow, || move |progress: &Progress| Ok((path, report::sheet(&input, progress)?)));
    }
}

/// The parts of a tuning, other than its values, that results depend on.
fn measured(tuning: &Tuning) -> impl PartialEq + '_ {
    let Tuning { tick_rate, typical_hit, runs, seed, skip_checks, players, fights, goals, .. } = tuning;
    (tick_rate, typical_hit, runs, seed, skip_checks, players, goals, fights)
}
