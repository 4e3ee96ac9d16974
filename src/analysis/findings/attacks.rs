//! Findings that follow from the attacks' own numbers, whoever plays.

use std::collections::HashSet;

use guardsmith_runtime::TOLERANCE;

use super::case::Case;
use super::{Finding, FindingKind};
use crate::model::{Metric, Player};
use crate::sim::{Strike, run};
use crate::units::number::{counted, points};

/// The first blockable hit that `fits`, with its run, described along with how many other attacks or moves do.
fn first_of<'a>(case: &'a Case, fits: impl Fn(&Strike) -> bool) -> Option<(u32, &'a Strike, String)> {
    let mut found = case.strikes().filter(|(_, strike)| strike.blockable() && fits(strike)).peekable();
    let &(run, first) = found.peek()?;
    let others = found.map(|(_, strike)| case.origin(strike)).collect::<HashSet<_>>().len() - 1;
    let others = (others > 0).then(|| format!(" (and {})", counted(others, "other")));
    Some((run, first, case.describe(first) + &others.unwrap_or_default()))
}

pub(super) fn exceeds_meter(case: &Case) -> Option<Finding> {
    let full = case.setup.values.guard_meter;
    let (run, strike, which) = first_of(case, |strike| strike.guard_damage > full + TOLERANCE)?;
    let asks = if strike.guard_damage == strike.damage {
        format!("deals {}", points(strike.damage))
    } else {
        format!("costs {} to block", points(strike.guard_damage))
    };
    let detail = format!("{which} {asks}, so it breaks even a full meter of {}.", points(full));
    Some(case.finding(FindingKind::AttackExceedsMeter, detail, Player::Blocker, (run, strike.tick)))
}

/// Found when those attacks are half of all damage, or would kill by themselves in half of the orders.
pub(super) fn outside_the_arc(case: &Case) -> Option<Finding> {
    let is_outside = |strike: &Strike| !strike.in_front && strike.damage > 0.0;
    let (number, first) = case.strikes().find(|(_, strike)| is_outside(strike))?;
    let (mut outside, mut total, mut deaths) = (0.0, 0.0, 0);
    for order in &case.searched {
        let mut alone = order.clone();
        alone.strikes.retain(is_outside);
        let totals = run(&alone, &case.setup, Player::Idle, 0);
        (outside, total) = (
            outside + totals[Metric::DamageThrough],
            total + order.strikes.iter().map(|it| it.damage.max(0.0)).sum::<f64>(),
        );
        deaths += usize::from(totals[Metric::FinalHealth] == 0.0);
    }
    let (share, orders) = (outside / total, case.searched.len());
    (2 * deaths >= orders || share >= 0.5).then(|| {
        let fatal = match deaths {
            0 => String::new(),
            _ if deaths == orders => ", which is enough to kill".into(),
            _ => format!(", which is enough to kill in {deaths} of {orders} runs"),
        };
        let detail = format!("{} of the damage comes from outside the arc{fatal}.", Metric::DamageShare.show(share));
        case.finding(FindingKind::OutsideTheArc, detail, Player::Expert, (number, first.tick))
    })
}
