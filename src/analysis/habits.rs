//! What a player loses by keeping to one habit, in the figures and in the arena.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::model::{Fight, Habit, Metric, Player, Tuning};
use crate::sim::arena::Floor;
use crate::sim::{Act, Cancelled, Combat, Contender, Estimate, Luck, Moments, Progress, Schedule, Setup, Stats, Trial};

/// The habits of one answer, in the order that tables list them.
pub const PURE: [Habit; 5] = [Habit::Light, Habit::Heavy, Habit::Block, Habit::Parry, Habit::Dodge];

/// The habits of one answer that the hero is able to have in this fight.
pub fn open_habits(fight: &Schedule) -> impl Iterator<Item = Habit> {
    let needs = [(Habit::Dodge, Act::Dodge), (Habit::Light, Act::Light), (Habit::Heavy, Act::Heavy)];
    let others = needs.into_iter().filter(|&(_, act)| fight.kit.timing(act).is_some()).map(|(habit, _)| habit);
    [Habit::Parry, Habit::Block].into_iter().chain(others)
}

/// One player's figures with each of [`open_habits`]. `best` are those of the best tactic, if they are known already.
pub fn by_habit(
    fight: &Schedule,
    setup: &Setup,
    (player, best): (Player, Option<Stats>),
    progress: &Progress,
) -> Result<Vec<(Habit, Stats)>, Cancelled> {
    let habits = Vec::from_iter(open_habits(fight));
    progress.plan(habits.len() as u64 * u64::from(setup.runs_of(fight, player)));
    let trial = |habit| Trial::new(fight, &Setup { habit, ..*setup }, player, progress);
    let best = best.map(|stats| trial(Habit::Best).map(|it| (it.contender.tactic, stats))).transpose()?;
    let stats = |habit| match (trial(habit)?, &best) {
        (own, Some((tactic, stats))) if own.contender.tactic == *tactic => {
            progress.advance(own.runs().into()).map(|()| *stats)
        }
        (own, _) => own.stats(),
    };
    habits.into_par_iter().map(|habit| Ok((habit, stats(habit)?))).collect()
}

/// Means over the runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub win_share: f64,
    /// A death counts as 0.
    pub health_left: f64,
    pub seconds: f64,
}

/// The average player in one encounter's arena.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HabitRow {
    pub fight: String,
    /// In the order of [`Habit::ALL`].
    scores: [Score; Habit::ALL.len()],
}

impl HabitRow {
    pub fn score(&self, habit: Habit) -> Score {
        self.scores[habit as usize]
    }

    /// Whether `habit` wins at all, and no other of [`PURE`] wins more often, or as often with more health left.
    pub fn is_best(&self, habit: Habit) -> bool {
        let rank = |habit| (self.score(habit).win_share, self.score(habit).health_left);
        rank(habit).0 > 0.0 && PURE.into_iter().all(|other| rank(other) <= rank(habit))
    }
}

/// Plays each encounter in the arena with each habit. All habits meet the same draws.
pub fn habit_table(tuning: &Tuning, progress: &Progress) -> Result<Vec<HabitRow>, Cancelled> {
    let encounters: Vec<&Fight> = tuning.fights.iter().filter(|fight| fight.is_encounter()).collect();
    progress.plan((encounters.len() * Habit::ALL.len()) as u64 * u64::from(tuning.runs));
    let row = |fight: &Fight| {
        let (laid_out, mut scores) = (Schedule::of(tuning, fight), [Score::default(); Habit::ALL.len()]);
        for habit in Habit::ALL {
            scores[habit as usize] = in_the_arena(&laid_out, &Setup { habit, ..Setup::new(tuning, None) }, progress)?;
        }
        Ok(HabitRow { fight: fight.name.clone(), scores })
    };
    encounters.into_iter().map(row).collect()
}

pub fn in_the_arena(fight: &Schedule, setup: &Setup, progress: &Progress) -> Result<Score, Cancelled> {
    const METRICS: [Metric; 3] = [Metric::WinShare, Metric::FinalHealth, Metric::FightTime];
    let contender = Contender::new(fight, setup, Player::Average, progress)?;
    let fill = |run, row: &mut [f64]| {
        let luck = Luck::of_run(setup.seed, run);
        let mut combat = Combat::new(fight, setup, luck, Floor::engaged(fight), ());
        contender.play(fight, &mut combat, luck, None);
        let totals = combat.totals(fight);
        row.copy_from_slice(&METRICS.map(|metric| totals[metric]));
        progress.advance(0)
    };
    let moments = Moments::over(0..setup.runs, METRICS.len(), (progress, 1), &fill)?;
    let [win_share, health_left, seconds] =
        [0, 1, 2].map(|column| moments.estimate(column)).map(|it: Estimate| it.mean);
    Ok(Score { win_share, health_left, seconds })
}

/// The habit that is best in every encounter, where there are at least two to compare.
pub fn best_everywhere(table: &[HabitRow]) -> Option<Habit> {
    let turtling_first = [Habit::Block].into_iter().chain(PURE);
    turtling_first.filter(|_| table.len() > 1).find(|&habit| table.iter().all(|row| row.is_best(habit)))
}
