//! Findings from the players who guard without timing: the blocker, the turtle, the break-dodger and the tapper.

use guardsmith_runtime::TOLERANCE;

use super::case::Case;
use super::{Finding, FindingKind};
use crate::analysis::PlayerRow;
use crate::model::{Metric, Param, Player};
use crate::sim::{self, Cancelled, HitOutcome, HitRecord, State, Stats, run};
use crate::units::number::{counted, points, rounded};

pub(super) struct Runs<'a> {
    case: &'a Case<'a>,
    table: &'a [PlayerRow],
    /// The hits of each searched order.
    blocker: Vec<Vec<HitRecord>>,
    turtle: Vec<Vec<HitRecord>>,
}

fn breaks(hits: &[HitRecord]) -> impl Iterator<Item = &HitRecord> {
    hits.iter().filter(|hit| hit.outcome == HitOutcome::Broke)
}

impl<'a> Runs<'a> {
    pub fn new(case: &'a Case<'a>, table: &'a [PlayerRow]) -> Result<Self, Cancelled> {
        let play = |player| -> Result<Vec<_>, Cancelled> {
            let hits = |order| case.progress.advance(0).map(|()| sim::hits(order, &case.setup, player, 0));
            case.searched.iter().map(hits).collect()
        };
        Ok(Self { case, table, blocker: play(Player::Blocker)?, turtle: play(Player::Turtle)? })
    }

    fn stats(&self, player: Player) -> Option<&Stats> {
        self.table.iter().find(|row| row.player == player).map(|row| &row.stats)
    }

    /// The blocker's runs, then the turtle's.
    fn guarding(&self) -> impl Iterator<Item = (Player, u32, &[HitRecord])> {
        let players = [(Player::Blocker, &self.blocker), (Player::Turtle, &self.turtle)].into_iter();
        players.flat_map(|(player, runs)| (0..).zip(runs).map(move |(run, hits)| (player, run, &hits[..])))
    }

    pub fn tapping_beats_blocking(&self) -> Option<Finding> {
        let [tapper, blocker] =
            [self.stats(Player::Tapper)?, self.stats(Player::Blocker)?].map(|it| it[Metric::DamageShare]);
        (tapper.mean + 2.0 * tapper.error.hypot(blocker.error) + TOLERANCE < blocker.mean).then(|| {
            let [tapper, blocker] = [tapper, blocker].map(|share| Metric::DamageShare.show(share.mean));
            let detail = format!("The tapper takes {tapper} of the damage; the blocker takes {blocker}.");
            let plain =
                format!("A player who mashes takes {tapper} of the damage; one who only blocks takes {blocker}.");
            Finding::new(FindingKind::TappingBeatsBlocking, detail, Player::Tapper, None, 0).put_plainly(plain)
        })
    }

    pub fn break_can_be_dodged(&self) -> Option<Finding> {
        let (case, dodger, blocker) = (self.case, self.stats(Player::BreakDodger)?, self.stats(Player::Blocker)?);
        let avoided = blocker[Metric::Breaks].mean - dodger[Metric::Breaks].mean;
        let (dodged, taken) = (dodger[Metric::DamageThrough].mean, blocker[Metric::DamageThrough].mean);
        if avoided <= 0.0 || dodged > taken + TOLERANCE {
            return None;
        }
        let place = (0..).zip(case.searched.iter().zip(&self.blocker)).find_map(|(number, (order, hits))| {
            let tick = breaks(hits).next()?.strike.tick;
            let dodger = run(order, &case.setup, Player::BreakDodger, number);
            (dodger[Metric::Breaks] < breaks(hits).count() as f64).then_some((number, tick))
        })?;
        let (dodged, taken) = (points(dodged), points(taken));
        let [gain, plain_gain] = ["the blocker's", "the"].map(|whose| {
            if case.orders.is_encounter() {
                let share = Metric::BreakShare.show(avoided / blocker[Metric::Breaks].mean);
                format!("avoids {share} of {whose} breaks and takes {dodged} damage a run")
            } else {
                format!("avoids {} and takes {dodged} damage", counted(avoided as usize, "break"))
            }
        });
        let detail = format!("The break-dodger {gain}; the blocker takes {taken}.");
        let plain = format!("A player who lets go in time {plain_gain}; one who only blocks takes {taken}.");
        Some(case.finding(FindingKind::BreakCanBeDodged, detail, Player::BreakDodger, place).put_plainly(plain))
    }

    /// The turtle is left out: it never lets the meter refill, and is meant to suffer for it.
    pub fn breaks_chain(&self) -> Option<Finding> {
        let chained = |pair: &&[&HitRecord]| {
            pair.iter().all(|hit| hit.outcome == HitOutcome::Broke)
                && pair[1].strike.guard_damage <= self.case.setup.values.guard_meter
        };
        let (run, second) = (0..).zip(&self.blocker).find_map(|(run, hits)| {
            let met_the_guard =
                Vec::from_iter(hits.iter().filter(|hit| hit.state.is_raised() && hit.strike.blockable()));
            Some((run, met_the_guard.windows(2).find(chained)?[1]))
        })?;
        let (which, meter) = (self.case.describe(&second.strike), points(second.meter_before));
        let [detail, plain] = ["the blocker", "the guard"].map(|whom| {
            format!("With no block since the last break, {which} meets a meter of {meter} and breaks {whom} again.")
        });
        let place = (run, second.strike.tick);
        Some(self.case.finding(FindingKind::BreaksChain, detail, Player::Blocker, place).put_plainly(plain))
    }

    pub fn break_is_harmless(&self) -> Option<Finding> {
        let (player, run, hit) =
            self.guarding().find_map(|(player, run, hits)| Some((player, run, breaks(hits).next()?)))?;
        let punished = self.guarding().flat_map(|it| it.2).any(|hit| hit.state == State::Broken && hit.through > 0.0);
        (!punished).then(|| {
            let orders = self
                .case
                .orders
                .is_encounter()
                .then(|| format!(", in {} of the fight", counted(self.blocker.len(), "run")));
            let ending = format!("end before the next attack{}.", orders.unwrap_or_default());
            let (seconds, frames) =
                (rounded(self.case.setup.values.break_time, 2), self.case.ticks_of(Param::BreakTime));
            let detail = format!("The blocker's and the turtle's breaks of {seconds} s all {ending}");
            let plain = format!("For a player who only blocks or holds guard, breaks of {frames} f all {ending}");
            self.case.finding(FindingKind::BreakIsHarmless, detail, player, (run, hit.strike.tick)).put_plainly(plain)
        })
    }

    pub fn chip_buys_protection(&self) -> Option<Finding> {
        self.guarding().find_map(|(player, run, hits)| {
            let mut last_loss: Option<&HitRecord> = None;
            for hit in hits.iter().filter(|hit| hit.through > 0.0) {
                match last_loss {
                    Some(chip) if hit.shielded && chip.outcome == HitOutcome::Blocked && hit.through > chip.through => {
                        let (cost, saved, which) =
                            (points(chip.through), points(hit.through), self.case.describe(&hit.strike));
                        let detail = format!("A block that costs {cost} health shields the {saved} of {which}.");
                        return Some(self.case.finding(
                            FindingKind::ChipBuysProtection,
                            detail,
                            player,
                            (run, chip.strike.tick),
                        ));
                    }
                    _ if !hit.shielded => last_loss = Some(hit),
                    _ => {}
                }
            }
            None
        })
    }
}
