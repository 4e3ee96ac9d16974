//! Faults of a fight that a designer would act on, each with a run that shows it and, where one works, a change.
//!
//! They follow every edit, so runs are played only for a fault that the moves' numbers or the figures point to.

mod case;
mod moves;
mod outcomes;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::case::Case;
use super::fairness::Fairness;
use crate::model::{Address, Fight, Player, Tuning};
use crate::sim::{Cancelled, Progress, Setup};

/// What is wrong. Shares are of the finding's player, and lengths are in ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flaw {
    /// No guard and no dodge stops this hit.
    NoAnswer {
        hit: String,
        hero_dodges: bool,
    },
    TooFast {
        hit: String,
        wind_up: u32,
        caught: f64,
    },
    /// Two hits are too far apart for one window, and too close for a second rise: as are all from `dead.0` to `dead.1`.
    DeadGap {
        hit: String,
        gap: u32,
        dead: (u32, u32),
    },
    OverMeter {
        hit: String,
        cost: f64,
        meter: f64,
        breaks: f64,
    },
    Killer {
        name: String,
        share: f64,
        deaths: f64,
    },
    TimeRunsOut {
        share: f64,
        seconds: f64,
    },
    /// Their win shares where the fight can be won, and else their shares of the damage.
    Tapping {
        tapper: f64,
        blocker: f64,
        can_be_won: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub flaw: Flaw,
    pub player: Player,
    /// The run that shows it, where the player's typical one may not, and from about which tick.
    pub run: Option<u32>,
    pub tick: u32,
    pub mend: Option<Mend>,
}

/// Changes that were tried on a copy, where the flaw then went for a simulated person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mend {
    pub changes: Vec<(Address, f64)>,
    /// The share by which the flaw is measured, on the copy.
    pub after: f64,
}

type Found = Result<Option<Finding>, Cancelled>;

/// `fares` are figures that were already gathered with this setup. Those that are needed and missing are played.
pub fn findings(
    tuning: &Tuning,
    fight: &Fight,
    setup: &Setup,
    fares: &[Fairness],
    progress: &Progress,
) -> Result<Vec<Finding>, Cancelled> {
    let case = Case::new(tuning, fight, setup, progress);
    let fare = |player| match fares.iter().find(|fare| fare.player == player) {
        Some(fare) => Ok(fare.clone()),
        None => case.fare(player, setup.runs),
    };
    let average = &fare(Player::Average)?;
    let searches: [&(dyn Fn() -> Found + Sync); 7] = [
        &|| moves::no_answer(&case),
        &|| outcomes::killer(&case, average),
        &|| outcomes::time_runs_out(&case, average),
        &|| moves::too_fast(&case),
        &|| moves::dead_gap(&case),
        &|| moves::over_meter(&case),
        &|| outcomes::tapping(&case, &fare(Player::Tapper)?, &fare(Player::Blocker)?),
    ];
    searches.into_par_iter().filter_map(|search| search().transpose()).collect()
}
