//! "How sure is it?": what still holds if the timed players are a quarter better or worse than assumed.

use super::{Criterion, Detail, Judge, PassingRange, Slider, Sweep, sweep};
use crate::model::{Goal, Tuning};
use crate::sim::{Cancelled, Mistake, Progress, Setup};

/// How the players might differ from what is assumed. Their timing errors, lapses and time to learn change; their
/// reactions do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Better,
    Worse,
}

impl Doubt {
    pub const BOTH: [Self; 2] = [Self::Better, Self::Worse];

    pub fn name(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::Worse => "worse",
        }
    }

    fn applied_to(self, setup: Setup) -> Setup {
        Setup { clumsiness: setup.clumsiness * if self == Self::Better { 0.75 } else { 1.25 }, ..setup }
    }
}

/// How far one value's passing ranges can be trusted. Like a sweep, it does not depend on where that value stands.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Robustness {
    /// The parts of the passing ranges that pass for better and for worse players too.
    pub firm: Vec<PassingRange>,
    /// Whether any goal is about a timed player.
    pub rests_on_players: bool,
}

/// A goal whose verdict turns with the assumption.
#[derive(Clone, Debug, PartialEq)]
pub struct Hanging {
    /// An index into the tuning's goals.
    pub goal: usize,
    pub name: String,
    /// Its verdict with the players as assumed.
    pub passes: bool,
    /// Under which it gets the other verdict: one, or both.
    pub turns_if: Vec<Doubt>,
}

/// Plays the steps of `swept` that pass again, with better and with worse players.
pub fn robustness(
    tuning: &Tuning,
    mistake: Option<Mistake>,
    swept: &Sweep,
    progress: &Progress,
) -> Result<Robustness, Cancelled> {
    let (timed, indices) = with_timed_goals(tuning, &swept.out_of_reach);
    let mut doubted = swept.clone();
    for doubt in Doubt::BOTH {
        let standing = Vec::from_iter(doubted.steps.iter_mut().filter(|step| step.failing == swept.out_of_reach));
        if standing.is_empty() || indices.is_empty() {
            break;
        }
        let judge = Judge::new(&timed, doubt.applied_to(Setup::new(tuning, mistake)));
        let slider = Slider { key: swept.key.clone(), steps: standing.iter().map(|step| step.value).collect() };
        progress.plan(judge.runs_per_verdict() * slider.steps.len() as u64);
        for (step, again) in standing.into_iter().zip(sweep(&judge, &slider, Detail::Edges, &|_| {}, progress)?.steps) {
            let failing = again.goals.iter().zip(&indices).filter(|(result, _)| !result.passed());
            step.failing.extend(failing.map(|(_, &goal)| Criterion::Goal(goal)));
        }
    }
    Ok(Robustness { firm: doubted.band(), rests_on_players: !indices.is_empty() })
}

/// The goals whose verdicts, at the tuning's values, hang on the assumption.
pub fn hanging_goals(
    tuning: &Tuning,
    mistake: Option<Mistake>,
    progress: &Progress,
) -> Result<Vec<Hanging>, Cancelled> {
    let ((timed, indices), setup) = (with_timed_goals(tuning, &[]), Setup::new(tuning, mistake));
    let verdicts = |setup: Setup| {
        let judge = Judge::new(&timed, setup);
        progress.plan(judge.runs_per_verdict());
        Ok(Vec::from_iter(judge.goals(&setup, progress)?.iter().map(|result| result.passed())))
    };
    let assumed = verdicts(setup)?;
    let doubted = [verdicts(Doubt::Better.applied_to(setup))?, verdicts(Doubt::Worse.applied_to(setup))?];
    let hanging = indices.into_iter().enumerate().map(|(index, goal)| {
        let turned = Doubt::BOTH.into_iter().zip(&doubted).filter(|(_, verdicts)| verdicts[index] != assumed[index]);
        let turns_if = turned.map(|(doubt, _)| doubt).collect();
        Hanging { goal, name: tuning.goals[goal].name.clone(), passes: assumed[index], turns_if }
    });
    Ok(hanging.filter(|it| !it.turns_if.is_empty()).collect())
}

/// The tuning with only its goals about timed players, and where each stood among all the goals.
fn with_timed_goals(tuning: &Tuning, but: &[Criterion]) -> (Tuning, Vec<usize>) {
    let is_timed =
        |goal: &Goal| goal.against.into_iter().chain([goal.player]).any(|it| tuning.players.skill(it).is_some());
    let is_wanted = |(goal, index): &(Goal, usize)| is_timed(goal) && !but.contains(&Criterion::Goal(*index));
    let (goals, indices) = tuning.goals.iter().cloned().zip(0_usize..).filter(is_wanted).unzip();
    (Tuning { goals, ..tuning.clone() }, indices)
}
