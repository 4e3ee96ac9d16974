//! One goal's figure, set against its bounds.

use guardsmith_runtime::TOLERANCE;

use crate::model::{Goal, Metric, Tuning, Unjudged};
use crate::sim::{Estimate, MOST_ATTEMPTS};
use crate::units::Unit;
use crate::units::number::tidy;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct GoalResult {
    pub value: Estimate,
    /// The mean's distance from the nearer bound: positive inside, negative outside.
    pub margin: f64,
    /// How large a margin other draws might well undo.
    pub doubt: f64,
    /// Under an upper bound on the time until something happens, the share of runs in which it never does.
    pub never: f64,
    /// Whether it rests on a search for perfect play that reached its limit.
    pub is_unproven: bool,
    /// If it is, it fails whatever its figure.
    pub unjudged: Option<Unjudged>,
}

impl GoalResult {
    /// For a figure that is a difference between two players, or that is no time until something happens.
    pub fn new(goal: &Goal, value: Estimate) -> Self {
        let above_min = goal.min.map_or(f64::INFINITY, |min| value.mean - min);
        let below_max = goal.max.map_or(f64::INFINITY, |max| max - value.mean);
        let (margin, doubt) = (above_min.min(below_max), 2.0 * value.error);
        Self { value, margin, doubt, never: 0.0, is_unproven: false, unjudged: None }
    }

    /// From the figures of the goal's player, less those of the player that it is set against.
    pub fn of(goal: &Goal, figure: impl Fn(Metric) -> Estimate) -> Self {
        let result = Self::new(goal, figure(goal.metric));
        awaited(goal).map_or(result, |occurrence| result.with_never(goal, tidy(1.0 - figure(occurrence).mean)))
    }

    /// The mean counts such a run as the fight's length, which is less than the truth by an unknown amount.
    fn with_never(self, goal: &Goal, never: f64) -> Self {
        match goal.max {
            Some(max) if never > 0.0 => Self { never, margin: self.margin.min(-never * max.abs().max(1.0)), ..self },
            _ => self,
        }
    }

    /// For a figure from this many random runs. Their spread says little of what is too rare to have shown in them.
    pub(super) fn doubting_the_unseen(self, tuning: &Tuning, goal: &Goal, runs: u32) -> Self {
        let runs = f64::from(runs);
        // What comes three times in so many runs is missed by one seed in twenty.
        let unseen = if self.value.error <= TOLERANCE { 3.0 * stray(tuning, goal) / runs } else { 0.0 };
        let bound = self.value.mean + if self.is_nearer_min(goal) { -self.margin } else { self.margin };
        let is_rate = is_yes_or_no(goal.metric) && goal.against.is_none();
        let at_bound = if is_rate { 2.0 * ((bound * (1.0 - bound)).max(0.0) / runs).sqrt() } else { 0.0 };
        Self { doubt: self.doubt.max(unseen).max(at_bound), ..self }
    }

    fn is_nearer_min(&self, goal: &Goal) -> bool {
        goal.min.is_some_and(|min| goal.max.is_none_or(|max| self.value.mean < min.midpoint(max)))
    }

    /// The result a share `part` of the way from this one to `other`, if the figure goes there in a straight line.
    pub(in crate::analysis) fn towards(&self, other: &Self, part: f64, goal: &Goal) -> Self {
        let between = |of: fn(&Self) -> f64| of(self) + (of(other) - of(self)) * part;
        let [mean, error, spread] =
            [between(|it| it.value.mean), between(|it| it.value.error), between(|it| it.value.spread)];
        let nearer = if part < 0.5 { self } else { other };
        let margin = Self::new(goal, Estimate { mean, error, spread }).margin;
        Self { value: Estimate { mean, error, spread }, margin, ..*nearer }.with_never(goal, nearer.never)
    }

    /// The figure in words: `5.2 s`, or `never`.
    pub fn shown(&self, goal: &Goal) -> String {
        if self.never >= 1.0 { "never".into() } else { goal.metric.show(self.value.mean) }
    }

    pub fn passed(&self) -> bool {
        self.margin >= -TOLERANCE && self.never == 0.0 && self.unjudged.is_none()
    }

    /// Whether other draws might well give the other verdict.
    pub fn too_close(&self) -> bool {
        self.never == 0.0 && self.unjudged.is_none() && self.doubt > 2.0 * TOLERANCE && self.margin.abs() <= self.doubt
    }

    /// `6% to spare`, `9 short`, `2 over`, or why it cannot be judged.
    pub fn margin_words(&self, goal: &Goal) -> String {
        if let Some(unjudged) = self.unjudged {
            return unjudged.words(goal);
        }
        let amount = goal.metric.show(self.margin.abs());
        let event = if goal.metric == Metric::SurvivalTime { "dies" } else { "breaks" };
        let words: String = match self.passed() {
            false if self.never >= 1.0 => format!("never {event}"),
            false if self.never > 0.0 => format!("never {event} in {} of runs", Metric::BreakShare.show(self.never)),
            true if self.margin <= TOLERANCE => "on the bound".into(),
            true => format!("{amount} to spare"),
            false if self.is_nearer_min(goal) => format!("{amount} short"),
            false => format!("{amount} over"),
        };
        if self.is_unproven { words + "; search limit reached" } else { words }
    }
}

/// What must happen in every run for the goal to pass.
pub(in crate::analysis) fn awaited(goal: &Goal) -> Option<Metric> {
    goal.metric.occurrence().filter(|_| goal.max.is_some() && goal.against.is_none())
}

fn is_yes_or_no(metric: Metric) -> bool {
    matches!(metric, Metric::DeathShare | Metric::BreakShare | Metric::WinShare)
}

/// The least and the most that a run's figure can be.
pub(in crate::analysis) fn extremes(goal: &Goal) -> [f64; 2] {
    let [least, most] = match goal.metric {
        Metric::Attempts => [1.0, MOST_ATTEMPTS.into()],
        metric if metric.unit() == Unit::Share => [0.0, 1.0],
        _ => [0.0, f64::INFINITY],
    };
    if goal.against.is_some() { [least - most, most - least] } else { [least, most] }
}

/// Roughly how far one unusual run's figure lies from the others.
pub(in crate::analysis) fn stray(tuning: &Tuning, goal: &Goal) -> f64 {
    use Metric::*;
    let least = match goal.metric {
        metric if is_yes_or_no(metric) => return 1.0,
        metric if metric.unit() == Unit::Share => return 0.25,
        DamageThrough | LowestMeter | FinalMeter | FinalHealth => tuning.typical_hit,
        _ => 1.0,
    };
    [goal.min, goal.max].into_iter().flatten().map(|bound| bound.abs() / 2.0).fold(least, f64::max)
}
