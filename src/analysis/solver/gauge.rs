//! The figures that a search steers by: how much room each bound of each goal has, on one scale for all of them.

use guardsmith_runtime::TOLERANCE;

use super::bench::{Look, View};
use super::space::Cost;
use crate::analysis::GoalResult;
use crate::analysis::judge::{extremes, stray};

/// What a change weighs beside a lack of room.
const THRIFT: f64 = 0.015;
/// A figure that rests on chance is aimed this far inside, so that the next look at it holds too.
const CUSHION: f64 = 0.12;

/// One for each bound that is watched, and for each view's checks. Less than 0 is too little.
pub type Rooms = Vec<f64>;

impl View {
    /// For each of a goal's bounds, beyond the margin that is safe.
    pub fn rooms(&self, index: usize, result: &GoalResult) -> impl Iterator<Item = f64> {
        let (goal, mean, safety) = (&self.tuning.goals[index], result.value.mean, self.safety(index, result));
        let (scale, [low, high]) = (stray(&self.tuning, goal), extremes(goal));
        // Near either end of a figure, changes add up only on a stretched scale.
        let stretched = move |figure: f64| match 0.02 * (high - low) {
            _ if low > 0.0 => libm::log(figure.max(low / 2.0)),
            pad if pad.is_finite() => {
                libm::log((figure - low + pad).max(pad / 2.0) / (high + pad - figure).max(pad / 2.0))
            }
            _ => (figure / scale).clamp(-1e9, 1e9),
        };
        let sides = [goal.min.map(|min| (min, mean - safety)), goal.max.map(|max| (mean + safety, max))];
        sides.into_iter().flatten().map(move |(below, above)| {
            let is_surely_met = safety == 0.0 && above - below >= -TOLERANCE;
            stretched(above) - stretched(below) + if is_surely_met { CUSHION } else { 0.0 }
        })
    }
}

/// For what has no figure: the checks, and what a goal awaits in vain.
pub fn room_of_the_rest(look: &Look) -> f64 {
    let never = look.goals.values().filter(|it| it.1.never > 0.0).map(|it| 0.2 + it.1.never);
    CUSHION - look.rules.len() as f64 - never.sum::<f64>()
}

/// 0 with room to spare. It grows ever more slowly, so that one hopeless goal does not drown the others.
pub fn miss(room: f64) -> f64 {
    match room {
        CUSHION.. => 0.0,
        0.0.. => 0.25 * (CUSHION - room) * (CUSHION - room) / CUSHION,
        _ => 0.05 + (0.25 - room).sqrt() - 0.5,
    }
}

pub fn shortfall(rooms: &[f64]) -> f64 {
    rooms.iter().copied().map(miss).sum()
}

/// The most that may be left of a shortfall for a step to count: less by a share, or by what one goal's mending gains.
pub fn bettered(shortfall: f64) -> f64 {
    (0.85 * shortfall).max(shortfall - 0.07)
}

/// What the search makes as small as it can: the shortfall, with the cost to settle ties.
pub fn height(shortfall: f64, cost: Cost) -> f64 {
    shortfall + THRIFT * cost.size()
}
