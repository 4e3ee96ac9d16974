//! Things worth knowing about a fight that nobody asked about. Each names a run that shows it.

use guardsmith_runtime::TOLERANCE;

use super::PlayerRow;
use crate::model::{Fight, Metric, Player};
use crate::sim::{HitOutcome, HitRecord, Schedule, Setup, State, Strike, Trace, run, trace};
use crate::units::number::{counted, points, rounded};

use crate::model::Tuning;
use crate::sim::script;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    TappingBeatsBlocking,
    BreakCanBeDodged,
    BreaksChain,
    BreakIsHarmless,
    AttackExceedsMeter,
    AttackTooFast,
    OutsideTheArc,
    ChipBuysProtection,
}

impl FindingKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::TappingBeatsBlocking => "Blind tapping beats honest blocking",
            Self::BreakCanBeDodged => "Letting go dodges the break",
            Self::BreaksChain => "Breaks follow one another",
            Self::BreakIsHarmless => "Nothing lands during a break",
            Self::AttackExceedsMeter => "An attack is larger than the meter",
            Self::AttackTooFast => "An attack is too fast to react to",
            Self::OutsideTheArc => "No value helps outside the arc",
            Self::ChipBuysProtection => "Chip damage buys protection",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    pub detail: String,
    /// A typical run of this player shows it, from about this tick.
    pub player: Player,
    pub tick: u32,
    /// The run that shows it, where the typical one may not.
    pub run: Option<u32>,
}

/// What stands out in one fight, given its player table. An encounter's first orders are searched for each kind.
pub fn findings(tuning: &Tuning, fight: &Fight, setup: &Setup, table: &[PlayerRow]) -> Vec<Finding> {
    const ORDERS_SEARCHED: u32 = 8;
    let mut found: Vec<Finding> = Vec::new();
    for run in 0..if fight.is_encounter() { ORDERS_SEARCHED.min(setup.runs) } else { 1 } {
        for finding in findings_in_order(&script(tuning, fight, run), tuning.tick_rate, setup, table) {
            if found.iter().all(|other| other.kind != finding.kind) {
                found.push(Finding { run: fight.is_encounter().then_some(run), ..finding });
            }
        }
    }
    found
}

fn findings_in_order(fight: &Fight, rate: u32, setup: &Setup, table: &[PlayerRow]) -> Vec<Finding> {
    let schedule = &Schedule::new(fight, rate, &setup.values);
    let [blocker, turtle] = [Player::Blocker, Player::Turtle].map(|player| trace(schedule, setup, player, 0));
    let case = Case { fight, schedule, setup, table, blocker, turtle };
    let detectors = [
        Case::tapping_beats_blocking,
        Case::break_can_be_dodged,
        Case::breaks_chain,
        Case::break_is_harmless,
        Case::attack_exceeds_meter,
        Case::attack_too_fast,
        Case::outside_the_arc,
        Case::chip_buys_protection,
    ];
    detectors.iter().filter_map(|detect| detect(&case)).collect()
}

struct Case<'a> {
    fight: &'a Fight,
    schedule: &'a Schedule,
    setup: &'a Setup,
    table: &'a [PlayerRow],
    blocker: Trace,
    turtle: Trace,
}

fn first_break(trace: &Trace) -> Option<&HitRecord> {
    trace.hits.iter().find(|hit| hit.outcome == HitOutcome::Broke)
}

impl Case<'_> {
    fn row(&self, player: Player) -> Option<&PlayerRow> {
        self.table.iter().find(|row| row.player == player)
    }

    fn guarding_runs(&self) -> [(Player, &Trace); 2] {
        [(Player::Blocker, &self.blocker), (Player::Turtle, &self.turtle)]
    }

    fn describe(&self, strike: &Strike) -> String {
        let attack = &self.fight.attacks[strike.attack];
        format!("{} at {} s", attack.title(), rounded(attack.at, 2))
    }

    fn tapping_beats_blocking(&self) -> Option<Finding> {
        let (tapper, blocker) =
            (self.row(Player::Tapper)?.stats[Metric::DamageShare], self.blocker.totals[Metric::DamageShare]);
        (tapper.mean + 2.0 * tapper.error + TOLERANCE < blocker).then(|| {
            let [tapper, blocker] = [tapper.mean, blocker].map(|share| Metric::DamageShare.show(share));
            let detail = format!("The tapper takes {tapper} of the damage; the blocker takes {blocker}.");
            Finding { run: None, kind: FindingKind::TappingBeatsBlocking, detail, player: Player::Tapper, tick: 0 }
        })
    }

    fn break_can_be_dodged(&self) -> Option<Finding> {
        let (dodger, blocker) = (self.row(Player::BreakDodger)?.stats, self.blocker.totals);
        let (dodged, taken) = (dodger[Metric::DamageThrough].mean, blocker[Metric::DamageThrough]);
        let tick = first_break(&self.blocker)?.strike.tick;
        (dodger[Metric::Breaks].mean < blocker[Metric::Breaks] && dodged <= taken + TOLERANCE).then(|| {
            let breaks = counted((blocker[Metric::Breaks] - dodger[Metric::Breaks].mean) as usize, "break");
            let detail = format!(
                "The break-dodger avoids {breaks} and takes {} damage; the blocker takes {}.",
                points(dodged),
                points(taken)
            );
            Finding { run: None, kind: FindingKind::BreakCanBeDodged, detail, player: Player::BreakDodger, tick }
        })
    }

    /// The turtle is left out: it never lets the meter refill, and is meant to suffer for it.
    fn breaks_chain(&self) -> Option<Finding> {
        let met_the_guard: Vec<&HitRecord> =
            self.blocker.hits.iter().filter(|hit| hit.state.is_raised() && hit.strike.parryable()).collect();
        let chained = |pair: &&[&HitRecord]| {
            pair.iter().all(|hit| hit.outcome == HitOutcome::Broke)
                && pair[1].strike.damage <= self.setup.values.guard_meter
        };
        let second = met_the_guard.windows(2).find(chained)?[1];
        let detail = format!(
            "With no block since the last break, {} meets a meter of {} and breaks the blocker again.",
            self.describe(&second.strike),
            points(second.meter_before)
        );
        Some(Finding {
            run: None,
            kind: FindingKind::BreaksChain,
            detail,
            player: Player::Blocker,
            tick: second.strike.tick,
        })
    }

    fn break_is_harmless(&self) -> Option<Finding> {
        let runs = self.guarding_runs();
        let (player, hit) = runs.iter().find_map(|&(player, trace)| Some((player, first_break(trace)?)))?;
        let punished =
            runs.iter().flat_map(|(_, trace)| &trace.hits).any(|hit| hit.state == State::Broken && hit.through > 0.0);
        (!punished).then(|| {
            let detail = format!(
                "The blocker's and the turtle's breaks of {} s all end before the next attack.",
                rounded(self.setup.values.break_time, 2)
            );
            Finding { run: None, kind: FindingKind::BreakIsHarmless, detail, player, tick: hit.strike.tick }
        })
    }

    /// The first parryable attack that `fits`, described along with how many others do.
    fn first_of(&self, fits: impl Fn(&Strike) -> bool) -> Option<(&Strike, String)> {
        let mut found = self.schedule.strikes.iter().filter(|strike| strike.parryable() && fits(strike));
        let first = found.next()?;
        let others =
            Some(found.count()).filter(|&count| count > 0).map(|count| format!(" (and {})", counted(count, "other")));
        Some((first, self.describe(first) + &others.unwrap_or_default()))
    }

    fn attack_exceeds_meter(&self) -> Option<Finding> {
        let full = self.setup.values.guard_meter;
        let (strike, which) = self.first_of(|strike| strike.damage > full + TOLERANCE)?;
        let detail =
            format!("{which} deals {}, so it breaks even a full meter of {}.", points(strike.damage), points(full));
        Some(Finding {
            run: None,
            kind: FindingKind::AttackExceedsMeter,
            detail,
            player: Player::Blocker,
            tick: strike.tick,
        })
    }

    fn attack_too_fast(&self) -> Option<Finding> {
        let reaction = self.setup.players.reaction_time;
        let (strike, which) = self.first_of(|strike| strike.startup + TOLERANCE < reaction)?;
        let detail = format!(
            "{which} starts in {} s, under the assumed reaction time of {} s.",
            rounded(strike.startup, 3),
            rounded(reaction, 3)
        );
        Some(Finding { run: None, kind: FindingKind::AttackTooFast, detail, player: Player::Expert, tick: strike.tick })
    }

    /// Found when those attacks are half of all damage, or would kill by themselves.
    fn outside_the_arc(&self) -> Option<Finding> {
        let mut outside = self.schedule.clone();
        outside.strikes.retain(|strike| !strike.in_front && strike.damage > 0.0);
        let tick = outside.strikes.first()?.tick;
        let alone = run(&outside, self.setup, Player::Idle, 0);
        let kills = alone[Metric::FinalHealth] == 0.0;
        (kills || alone[Metric::DamageShare] >= 0.5).then(|| {
            let fatal = if kills { ", which is enough to kill" } else { "" };
            let detail = format!(
                "{} of the damage comes from outside the arc{fatal}.",
                Metric::DamageShare.show(alone[Metric::DamageShare])
            );
            Finding { run: None, kind: FindingKind::OutsideTheArc, detail, player: Player::Expert, tick }
        })
    }

    fn chip_buys_protection(&self) -> Option<Finding> {
        self.guarding_runs().into_iter().find_map(|(player, trace)| {
            let mut last_loss: Option<&HitRecord> = None;
            for hit in trace.hits.iter().filter(|hit| hit.through > 0.0) {
                match last_loss {
                    Some(chip) if hit.shielded && chip.outcome == HitOutcome::Blocked && hit.through > chip.through => {
                        let (cost, saved) = (points(chip.through), points(hit.through));
                        let detail = format!(
                            "A block that costs {cost} health shields the {saved} of {}.",
                            self.describe(&hit.strike)
                        );
                        return Some(Finding {
                            run: None,
                            kind: FindingKind::ChipBuysProtection,
                            detail,
                            player,
                            tick: chip.strike.tick,
                        });
                    }
                    _ if !hit.shielded => last_loss = Some(hit),
                    _ => {}
                }
            }
            None
        })
    }
}
