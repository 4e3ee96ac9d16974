//! Every combination of variants against every fight: which goals pass, and how many average players die.

use std::ops::Range;

use rayon::prelude::*;

use super::verdict;
use crate::model::{Metric, Player, Tuning};
use crate::sim::{Cancelled, Estimate, Mistake, Progress, Schedule, Setup, measure};
use crate::units::number::counted;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Overview {
    /// The indices of the fights that each row has a cell for.
    pub fights: Range<usize>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Row {
    /// Empty for the base values.
    pub variants: Vec<String>,
    pub failing_rules: Vec<String>,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Cell {
    /// How many of the fight's goals apply to this combination.
    pub goals: usize,
    pub failing: Vec<FailingGoal>,
    /// The share of the average player's runs that end in death.
    pub deaths: Estimate,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct FailingGoal {
    pub name: String,
    /// `41%, wanted at most 20%`.
    pub why: String,
}

impl Row {
    pub fn passed(&self) -> bool {
        self.failing_rules.is_empty() && self.cells.iter().all(|cell| cell.failing.is_empty())
    }
}

impl Cell {
    /// `4 of 5 goals`.
    pub fn goal_words(&self) -> String {
        match self.goals {
            0 => "no goals".into(),
            goals => format!("{} of {}", goals - self.failing.len(), counted(goals, "goal")),
        }
    }

    /// `41% die`.
    pub fn death_words(&self) -> String {
        match self.deaths.mean * 100.0 {
            ..=0.0 => "none die".into(),
            100.0.. => "all die".into(),
            ..1.0 => "under 1% die".into(),
            percent => format!("{:.0}% die", percent.min(99.0)),
        }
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

/// The whole grid. `document` has no variant applied.
pub fn overview(document: &Tuning, mistake: Option<Mistake>, progress: &Progress) -> Result<Overview, Cancelled> {
    part(document, &rows(document), 0..document.fights.len(), mistake, progress)
}

/// Some rows and columns of the grid, at the cost of those alone.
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
        let goals = || tuning.goals.iter().zip(&verdict.goals).filter(|(goal, _)| goal.fight == fight.name);
        let failing = goals().filter(|(_, result)| !result.passed()).map(|(goal, result)| {
            let why = match result.never {
                0.0 => format!("{}, wanted {}", result.shown(goal), goal.bounds()),
                _ => result.margin_words(goal),
            };
            FailingGoal { name: goal.name.clone(), why }
        });
        let stats = measure(&Schedule::of(&tuning, fight), &setup, Player::Average, progress)?;
        Ok(Cell { goals: goals().count(), failing: failing.collect(), deaths: stats[Metric::DeathShare] })
    });
    Ok(Row {
        variants: variants.into(),
        failing_rules: verdict.rules.iter().filter(|rule| !rule.passed()).map(|rule| rule.name.into()).collect(),
        cells: cells.collect::<Result<_, _>>()?,
    })
}
