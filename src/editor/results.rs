//! Everything that takes many runs to work out, kept up to date in the background.

use std::path::PathBuf;
use std::sync::Arc;

use super::question::Questions;
use super::sides::{Sides, Stagings};
use super::{Editor, Focus};
use crate::analysis::{self, Baseline, Comparison, Finding, GoalResult, Judge, PlayerRow, Proposal, Slider, Sweep};
use crate::host::job::{AnyJob, Job, Waker, Workers};
use crate::model::{Goal, Param, Player, Tuning, Values};
use crate::report::{self, SheetInput};
use crate::sim::perfect::Best;
use crate::sim::{Mistake, Orders, Pick, Progress, Setup, pick_run};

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
    pub(super) fn sweeping(mut self, tuning: &Tuning, keys: &[Param]) -> Self {
        for &key in keys {
            self.values = self.values.with(key, Slider::identity(tuning, key));
        }
        self
    }
}

pub struct Results {
    pub goals: Job<Inputs, Vec<(Goal, GoalResult)>>,
    /// For the fight on show.
    pub players: Job<(Inputs, usize), (Vec<PlayerRow>, Vec<Finding>)>,
    pub picked_run: Job<(Inputs, usize, Player, Pick), u32>,
    /// For the fight and the run on show.
    pub perfect: Job<(Inputs, usize, u32, Option<Baseline>), Sides<Best>>,
    pub comparison: Job<(Inputs, usize, Baseline), Comparison>,
    pub proposal: Job<Inputs, Proposal>,
    pub(super) sheet: Job<(), (PathBuf, String)>,
    sweeps: [Job<Inputs, Sweep>; Param::ALL.len()],
    pub(super) questions: Questions,
    /// The present inputs, and the tuning that they stand for.
    present: (Inputs, Arc<Tuning>),
    /// Two sets of threads, so that a sweep never holds up the player table.
    pub(super) quick: Workers,
    slow: Workers,
}

impl Results {
    pub(super) fn new(waker: Waker) -> Self {
        Self {
            goals: Job::default(),
            players: Job::default(),
            picked_run: Job::default(),
            perfect: Job::default(),
            comparison: Job::default(),
            proposal: Job::default(),
            sheet: Job::default(),
            sweeps: Default::default(),
            questions: Questions::default(),
            present: (Inputs { context: 0, values: Values::default(), mistake: None }, Arc::default()),
            quick: Workers::new(waker.clone()),
            slow: Workers::new(waker),
        }
    }

    pub fn sweep(&self, key: Param) -> &Job<Inputs, Sweep> {
        &self.sweeps[key as usize]
    }

    /// How far the running work has come, if there is any.
    pub fn progress(&self) -> Option<f32> {
        self.of_each_job(|job| job.progress()).into_iter().flatten().reduce(f32::min)
    }

    pub fn was_cancelled(&self) -> bool {
        self.of_each_job(|job| job.was_cancelled()).contains(&true)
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
        (self.goals, self.players, self.picked_run, self.perfect, self.comparison) = Default::default();
        (self.questions, self.proposal, self.sweeps) = Default::default();
    }

    fn of_each_job<T>(&self, read: impl Fn(&dyn AnyJob) -> T) -> Vec<T> {
        let Self { goals, players, picked_run, perfect, comparison, proposal, sheet, sweeps, questions, .. } = self;
        let (single, questions): ([&dyn AnyJob; 7], _) =
            ([goals, players, picked_run, perfect, comparison, proposal, sheet], questions.borrow());
        let asked = questions.values().map(|slot| &**slot as &dyn AnyJob);
        single.into_iter().chain(sweeps.iter().map(|job| job as _)).chain(asked).map(read).collect()
    }

    fn jobs_mut(&mut self) -> impl Iterator<Item = &mut (dyn AnyJob + 'static)> {
        let Self { goals, players, picked_run, perfect, comparison, proposal, sheet, sweeps, questions, .. } = self;
        let single: [&mut dyn AnyJob; 7] = [goals, players, picked_run, perfect, comparison, proposal, sheet];
        let asked = questions.get_mut().values_mut().map(|slot| &mut **slot as &mut dyn AnyJob);
        single.into_iter().chain(sweeps.iter_mut().map(|job| job as _)).chain(asked)
    }

    pub(super) fn inputs(&self) -> Inputs {
        self.present.0
    }

    fn follow(&mut self, tuning: &Arc<Tuning>, mistake: Option<Mistake>) -> Inputs {
        let (inputs, earlier) = &self.present;
        let same = Arc::ptr_eq(earlier, tuning) || measured(earlier) == measured(tuning);
        let context = inputs.context + u64::from(!same);
        self.present = (Inputs { context, values: tuning.values, mistake }, tuning.clone());
        self.inputs()
    }

    /// Starts whatever the inputs have outdated.
    fn request(&mut self, tuning: &Arc<Tuning>, focus: &Focus, rival: Option<&Baseline>, dragging: bool) {
        let Focus { fight, player, pick, mistake, .. } = *focus;
        let (inputs, setup) = (self.follow(tuning, mistake), Setup::new(tuning, mistake));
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
                    let orders = Orders::new(&tuning, &tuning.fights[fight]);
                    let table = analysis::player_table(&orders, &setup, progress)?;
                    let findings = analysis::findings(&tuning, &tuning.fights[fight], &setup, &table, progress)?;
                    Ok((table, findings))
                }
            });
        } else {
            self.players = Job::default();
        }
        // During a drag the same run stays on show, so that only the drag changes the picture.
        let varies = |fight| setup.has_run_to_pick(fight, player);
        if focus.run.is_some() || !tuning.fights.get(fight).is_some_and(varies) {
            self.picked_run = Job::default();
        } else if !dragging {
            self.picked_run.want((inputs, fight, player, pick), &self.quick, || {
                let orders = Orders::new(tuning, &tuning.fights[fight]);
                move |progress: &Progress| pick_run(&orders, &setup, player, pick, progress)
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
        if self.proposal.is_for_other_than(&inputs) {
            self.proposal = Job::default();
        }
    }

    fn request_perfect(&mut self, stagings: Option<&Stagings>, fight: usize, run: u32, rival: Option<&Baseline>) {
        let Some(stagings) = stagings else { return self.perfect = Job::default() };
        self.perfect.want((self.inputs(), fight, run, rival.cloned()), &self.quick, || {
            let stagings = stagings.clone();
            move |progress: &Progress| stagings.search(progress)
        });
    }

    fn request_sweeps(&mut self, sliders: &[Param], dragging: bool) {
        let (inputs, tuning) = self.present.clone();
        for (key, job) in Param::ALL.into_iter().zip(&mut self.sweeps) {
            if !sliders.contains(&key) {
                *job = Job::default();
                continue;
            }
            // Started afresh at every step of a drag, no sweep would ever finish.
            if dragging && job.progress().is_some() {
                continue;
            }
            job.want(inputs.sweeping(&tuning, &[key]), &self.slow, || {
                let tuning = tuning.clone();
                move |progress: &Progress| {
                    let (judge, slider) =
                        (Judge::new(&tuning, Setup::new(&tuning, inputs.mistake)), Slider::tried(&tuning, key));
                    progress.plan(judge.runs_per_verdict() * slider.steps.len() as u64);
                    analysis::sweep(&judge, &slider, progress)
                }
            });
        }
    }

    /// Solves for the real rules, even while a mistake is switched on.
    pub(super) fn solve(&mut self, tuning: &Arc<Tuning>, focus: &Focus) {
        let (inputs, tuning) = (self.follow(tuning, focus.mistake), tuning.clone());
        let (variants, locked) = (focus.variants.clone(), focus.locked.clone());
        self.proposal = Job::default();
        self.proposal.want(inputs, &self.slow, || {
            move |progress: &Progress| analysis::solve_combination(&tuning, &variants, None, &locked, progress)
        });
    }

    pub(super) fn make_sheet(&mut self, input: SheetInput, path: PathBuf) {
        self.sheet = Job::default();
        self.sheet.want((), &self.slow, || move |progress: &Progress| Ok((path, report::sheet(&input, progress)?)));
    }
}

impl Editor {
    pub(super) fn request_results(&mut self) {
        let (rival, dragging) = (self.rival.as_ref(), self.document.in_gesture());
        self.results.request(&self.shown, &self.focus, rival, dragging);
        self.results.request_perfect(self.replay.to_search.as_ref(), self.focus.fight, self.run_shown(), rival);
        self.results.request_sweeps(&self.sliders(), dragging);
    }
}

/// The parts of a tuning, other than its values, that results depend on.
fn measured(tuning: &Tuning) -> impl PartialEq + '_ {
    let Tuning {
        tick_rate,
        typical_hit,
        runs,
        seed,
        skip_checks,
        players,
        sparring,
        enemies,
        fights,
        goals,
        values: _,
        name: _,
        about: _,
        reasons: _,
        reasons_written_for: _,
        variants: _,
        exports: _,
    } = tuning;
    (tick_rate, typical_hit, runs, seed, skip_checks, players, sparring, goals, enemies, fights)
}
