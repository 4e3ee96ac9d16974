//! The solver's answer, and the words for it that the command and the window share.

use crate::analysis::GoalResult;
use crate::model::limits::{self, grouped};
use crate::model::{Goal, Param, Row, Values};
use crate::units::Unit;
use crate::units::number::plural;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Proposal {
    /// Whether `values` pass, on the tuning's own draws and on fresh ones. If not, they are the closest found, and
    /// fail nothing that the current values pass.
    pub solved: bool,
    pub values: Values,
    pub changes: Vec<ProposedChange>,
    /// What `values` fail on the tuning's own draws; empty when solved.
    pub conflicts: Vec<Conflict>,
    /// When `values` pass everything on the tuning's own draws, what they fail on fresh ones.
    pub unsettled: Vec<Unsettled>,
    /// Whether the current values pass on the tuning's own draws and not on fresh ones.
    pub started_lucky: bool,
    /// How many sets of values were tried. Finding none among them proves nothing about the rest.
    pub tried: usize,
    /// The least and the most that each value that was free could take.
    pub searched: Vec<(Param, [f64; 2])>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ProposedChange {
    pub key: Param,
    pub from: f64,
    pub to: f64,
    /// What would fail if this one change were left out.
    pub mends: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Conflict {
    /// A goal or check that fails with the closest values.
    pub name: String,
    /// Whether any set tried passes it.
    pub ever_passed: bool,
    /// What passes with the closest values, and fails in every set tried that passes this.
    pub conflicts_with: Vec<String>,
}

/// A goal on which the tuning's own draws and fresh ones disagree.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Unsettled {
    pub goal: Goal,
    /// Each a number of runs and their result.
    pub own: (u32, GoalResult),
    pub fresh: (u32, GoalResult),
}

impl Proposal {
    pub fn headline(&self) -> String {
        let tried = format!("{} {}", grouped(self.tried), if self.tried == 1 { "set".into() } else { plural("set") });
        let by_luck = "pass on this tuning's random draws, but not on fresh ones";
        match (self.solved, self.changes.is_empty()) {
            (true, true) => "The values pass as they are, on this tuning's random draws and on fresh ones.".into(),
            (true, false) if self.started_lucky => {
                format!("The current values {by_luck}. With these changes they pass on both.")
            }
            (true, false) => {
                format!("With these changes everything passes, on fresh random draws too ({tried} tried).")
            }
            (false, _) if self.unsettled.is_empty() => {
                format!("Found no values that pass among {tried} tried. That is no proof that there are none.")
            }
            (false, unchanged) => {
                let which = if unchanged { "The current values" } else { "With these changes the values" };
                format!("{which} {by_luck}. None of the {tried} tried passes on both.")
            }
        }
    }

    /// "Searched: Guard meter 1 to 1200; Re-guard delay 0 s to 6 s."
    pub fn reach(&self, show: impl Fn(Unit, f64) -> String) -> String {
        let span = |&(key, [least, most]): &(Param, [f64; 2])| {
            let &Row { title, unit, .. } = key.row();
            format!("{title} {} to {}", show(unit, least), show(unit, most))
        };
        match Vec::from_iter(self.searched.iter().map(span)).join("; ") {
            spans if spans.is_empty() => "No value was free to move.".into(),
            spans => format!("Searched: {spans}."),
        }
    }
}

impl Conflict {
    pub fn words(&self) -> String {
        match self.conflicts_with.as_slice() {
            [] if self.ever_passed => "some sets tried pass it, but each fails something else".into(),
            [] => "no set tried passes it".into(),
            others => format!("every set tried that passes it fails: {}", others.join("; ")),
        }
    }
}

impl Unsettled {
    /// About how many runs would put the figure two standard errors from its bound, if the fresh draws are right.
    pub fn runs_to_settle(&self) -> u32 {
        let (runs, fresh) = self.fresh;
        // With three times the runs that a rare event takes, it is seen 19 times in 20.
        let needed =
            if fresh.never > 0.0 { 3.0 / fresh.never } else { (2.0 * fresh.value.spread / fresh.margin).powi(2) };
        let needed = (needed as u32).max(runs).min(limits::RUNS);
        needed.next_multiple_of(10_u32.pow(needed.ilog10()))
    }

    pub fn words(&self) -> String {
        let [own, fresh] = [self.own.0, self.fresh.0].map(|runs| grouped(runs as usize));
        format!(
            "Wants {}. The tuning's {own} runs give {}; {fresh} fresh ones give {} ({}). \
             About {} runs would tell which is right. If it then fails, widen the goal.",
            self.goal.bounds(),
            self.own.1.shown(&self.goal),
            self.fresh.1.shown(&self.goal),
            self.fresh.1.margin_words(&self.goal),
            grouped(self.runs_to_settle() as usize),
        )
    }
}
