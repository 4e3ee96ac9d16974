//! Every combination of variants against every fight: how an average player fares, and which goals fail.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{GoalResult, verdict};
use crate::model::{Goal, Habit, Metric, Player, Tuning};
use crate::sim::{Cancelled, Mistake, Progress, Schedule, Setup, Stats, measure};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// The indices of the fights that each row has a cell for.
    pub fights: Range<usize>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// Empty for the base values.
    pub variants: Vec<String>,
    pub failing_rules: Vec<String>,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub grade: Grade,
    pub can_be_won: bool,
    /// Of the average player.
    pub stats: Stats,
}

/// How one fight stands by its goals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub goals: usize,
    pub failing: Vec<(Goal, GoalResult)>,
    /// If the failing goals that are about difficulty agree.
    pub leaning: Option<Leaning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leaning {
    TooHard,
    TooEasy,
}

impl Grade {
    pub fn of<'a>(tuning: &Tuning, results: impl IntoIterator<Item = (&'a Goal, GoalResult)>) -> Self {
        let mut goals = 0;
        let failing = results.into_iter().inspect(|_| goals += 1).filter(|(_, result)| !result.passed());
        let failing = Vec::from_iter(failing.map(|(goal, result)| (goal.clone(), result)));
        let mut leanings = failing.iter().filter_map(|(goal, result)| Leaning::of(tuning, goal, result.value.mean));
        let leaning = leanings.next().filter(|&first| leanings.all(|other| other == first));
        Self { goals, failing, leaning }
    }
}

impl Leaning {
    /// Only someone who plays as well as they can says how hard a fight is.
    fn of(tuning: &Tuning, goal: &Goal, figure: f64) -> Option<Self> {
        let plays_well = tuning.players.skill(goal.player).is_some() && goal.habit() == Habit::Best;
        let more_is_harder = match goal.metric {
            _ if !plays_well || goal.against.is_some() || goal.why_unjudged(tuning).is_some() => return None,
            Metric::Attempts | Metric::DeathShare | Metric::DamageShare | Metric::DamageThrough => true,
            Metric::WinShare | Metric::FinalHealth | Metric::SurvivalTime => false,
            _ => return None,
        };
        let is_over = goal.max.is_some_and(|max| figure > max);
        Some(if is_over == more_is_harder { Self::TooHard } else { Self::TooEasy })
    }
}

impl Row {
    pub fn passed(&self) -> bool {
        self.failing_rules.is_empty() && self.cells.iter().all(|cell| cell.grade.failing.is_empty())
    }
}

/// The base values, and then every combination.
pub fn rows(document: &Tuning) -> Vec<Vec<String>> {
    std::iter::once(Vec::new()).chain(document.combinations()).collect()
}

/// `Tower, Easy`.
pub fn row_title(variants: &[String]) -> String {
    if variants.is_empty() { "Base values".into() } else { variants.join(", ") }
}

/// Some rows and columns of the grid, at the cost of those alone. `document` has no variant applied.
pub fn part(
    document: &Tuning,
    rows: &[Vec<String>],
    fights: Range<usize>,
    mistake: Option<Mistake>,
    progress: &Progress,
) -> Result<Overview, Cancelled> {
    let mut document = Tuning { fights: document.fights[fights.clone()].to_vec(), ..document.clone() };
    document.goals.retain(|goal| document.fights.iter().any(|fight| fight.name == goal.fight));
    progress.plan((rows.len() * fights.len()) as u64 * u64::from(document.runs));
    let rows = rows.par_iter().map(|variants| row(&document, variants, mistake, progress));
    Ok(Overview { fights, rows: rows.collect::<Result<_, _>>()? })
}

fn row(
    document: &Tuning,
    variants: &[String],
    mistake: Option<Mistake>,
    progress: &Progress,
) -> Result<Row, Cancelled> {
    let tuning = document.with_variants(variants);
    let (setup, verdict) = (Setup::new(&tuning, mistake), verdict(&tuning, mistake, progress)?);
    let cells = tuning.fights.par_iter().map(|fight| {
        let results = tuning.goals.iter().zip(verdict.goals.iter().copied());
        let grade = Grade::of(&tuning, results.filter(|(goal, _)| goal.fight == fight.name));
        let stats = measure(&Schedule::of(&tuning, fight), &setup, Player::Average, progress)?;
        Ok(Cell { grade, can_be_won: tuning.can_be_won(fight), stats })
    });
    Ok(Row {
        variants: variants.into(),
        failing_rules: verdict.rules.iter().filter(|rule| !rule.passed()).map(|rule| rule.name.into()).collect(),
        cells: cells.collect::<Result<_, _>>()?,
    })
}
