//! One check for each extra rule about the meter or the damage.

use guardsmith_runtime::TOLERANCE;

use super::bench::{Bench, Blow, Observation, near};
use crate::model::{Fight, Param};
use crate::sim::HitOutcome;
use crate::units::number::points;

/// A guard held for `ticks` from the tick that is returned: on a full meter or, to leave room for a gain, an empty one.
fn held(bench: &Bench, from_empty: bool, ticks: u32, blows: impl FnOnce(u32) -> Vec<Blow>) -> (u32, Fight) {
    let press = if from_empty { 0 } else { bench.press };
    let fight = bench.fight(&[(press, press + ticks)], &blows(press));
    (press, Fight { start_meter: from_empty.then_some(0.0), ..fight })
}

pub fn parry_moves_the_meter(bench: &Bench) -> Observation {
    let lead = bench.risen + 1 - bench.press;
    let parry = |empty| held(bench, empty, lead + bench.gap, |press| vec![Blow::new(press + lead, bench.hit)]).1;
    let (fight, on_empty) = (parry(bench.values.parry_cost < 0.0), parry(true));
    let hit = bench.run(&fight).hits[0];
    let mut seen = bench.compare(fight, &hit, bench.parry_on(hit.meter_before));
    if bench.values.parry_cost > 0.0 {
        let parries = bench.run(&on_empty).hits[0].outcome == HitOutcome::Parried;
        seen = seen.and(parries, "and an empty meter parries too", "but an empty meter does not parry");
        seen.fights.push(on_empty);
    }
    seen.impossible_if(bench.window == 0, Param::ParryWindow, "lasts 0 ticks")
}

pub fn raising_costs(bench: &Bench) -> Observation {
    let [(press, on_full), (_, on_empty)] = [false, true].map(|empty| held(bench, empty, bench.gap, |_| Vec::new()));
    let levels = [(bench.full - bench.values.raise_cost).max(0.0), bench.run(&on_full).meter_at(press + 1)];
    let rises = bench.run(&on_empty).state_at(1).is_raised();
    let words = || levels.map(|meter| format!("meter {} once raised", points(meter)));
    let seen = bench.observed(near(levels[0], levels[1]), vec![on_full, on_empty], words);
    seen.and(rises, "and an empty guard still rises", "but an empty guard stays down")
}

pub fn holding_moves_the_meter(bench: &Bench) -> Observation {
    let (regen, rate) = (bench.values.raised_regen, f64::from(bench.rate));
    // A raise cost is a charge, so a refill first waits out the delay.
    let delay = if regen > 0.0 && bench.values.raise_cost > 0.0 { bench.ticks(Param::RegenDelay) } else { 0 };
    let (press, fight) = held(bench, regen > 0.0, 1 + delay + bench.rate, |_| Vec::new());
    let (trace, from) = (bench.run(&fight), press + 1 + delay);
    let start = trace.meter_at(from);
    // A second, or less if the meter would be near full or empty by then, which would hide a wrong rate.
    let room = if regen > 0.0 { bench.full - start } else { start };
    let ticks = ((room / 2.0 / regen.abs() * rate) as u32).clamp(1, bench.rate);
    let levels = [(start + regen * f64::from(ticks) / rate).clamp(0.0, bench.full), trace.meter_at(from + ticks)];
    let words = || levels.map(|end| format!("meter {} to {} in {ticks} f held", points(start), points(end)));
    let seen = bench.observed(near(levels[0], levels[1]), vec![fight], words);
    seen.and(trace.state_at(from + bench.rate).is_raised(), "with the guard still up", "with the guard down")
}

pub fn refill_waits(bench: &Bench) -> Observation {
    let (values, block, delay) = (bench.values, bench.guarding, bench.ticks(Param::RegenDelay));
    let refills_held = values.raised_regen > 0.0;
    let lowering = if refills_held || values.refill_while_recovering { 0 } else { bench.ticks(Param::LowerTime) };
    // A block stun keeps the guard up, and so keeps a drain going.
    let stun = if refills_held { 0 } else { bench.ticks(Param::BlockStun) };
    let draining = if values.raised_regen < 0.0 { stun } else { 0 };
    let due = block + (draining + delay).max(stun + lowering) + 1;
    // It empties the meter. One that is empty already still pays for a hit within the tolerance.
    let blow = Blow::new(block, bench.level(block).max(TOLERANCE / 2.0));
    let release = if refills_held { due + bench.gap } else { block };
    let fight = bench.until(due + bench.gap, bench.fight(&[(bench.press, release)], &[blow]));
    let trace = bench.run(&fight);
    let first_rise = trace.meter.windows(2).find(|pair| pair[0].0 >= block && pair[1].1 > pair[0].1);
    let ticks = [(refills_held || values.meter_regen > 0.0).then_some(due), first_rise.map(|pair| pair[0].0)];
    let words = |tick: Option<u32>| {
        tick.map_or("no refill".into(), |tick| format!("a refill from {} f after a block", tick - block))
    };
    let seen = bench.observed(ticks[0] == ticks[1], vec![fight], || ticks.map(words));
    seen.empty_if(delay == 0, Param::RegenDelay, "lasts 0 ticks", ["a wait before the refill", "no wait"])
}

pub fn break_is_softened(bench: &Bench) -> Observation {
    let blow = bench.breaking_blow();
    bench.expect(&[blow], 0, bench.break_by(blow.damage)).0
}

pub fn meter_pays_guard_damage(bench: &Bench) -> Observation {
    let level = bench.level(bench.guarding);
    let cost = level.min(bench.hit) / 2.0;
    let light = Blow { guard_damage: Some(cost), ..Blow::new(bench.guarding, bench.hit) };
    let bash = Blow { guard_damage: Some(bench.breaking_blow().damage), ..Blow::new(bench.guarding + bench.gap, 0.0) };
    let (seen, trace) = bench.expect(&[light, bash], 0, bench.block_leaving(level - cost));
    let breaks = trace.hits[1].outcome == HitOutcome::Broke && trace.hits[1].through == 0.0;
    seen.and(breaks, "then a harmless bash breaks", "then a harmless bash does not")
}

pub fn unparryable_is_blocked(bench: &Bench) -> Observation {
    let (blow, level) = bench.blockable_hit(bench.risen + 1);
    bench.expect(&[Blow { parryable: false, ..blow }], 0, bench.block_leaving(level - bench.hit)).0
}

pub fn only_a_parry_stops_it(bench: &Bench) -> Observation {
    let blow = |tick| [Blow { parry_only: true, ..Blow::new(tick, bench.hit) }];
    let unguarded = (HitOutcome::Unguarded, bench.hit, bench.level(bench.guarding));
    let (seen, _) = bench.expect(&blow(bench.guarding), 0, unguarded);
    if bench.window == 0 {
        return seen;
    }
    let timely = bench.fight(&[(bench.press, bench.guarding)], &blow(bench.risen + 1));
    let parries = bench.run(&timely).hits[0].outcome == HitOutcome::Parried;
    let mut seen = seen.and(parries, "and a parry stops it", "but a parry does not stop it");
    seen.fights.push(timely);
    seen
}

pub fn chip_gets_through(bench: &Bench) -> Observation {
    let chip = if bench.values.guard_reduction < 0.5 { 0.25 } else { 0.75 };
    let (blow, level) = bench.blockable_hit(bench.guarding);
    let expected = (HitOutcome::Blocked, bench.hit * chip, (level - bench.hit).max(0.0));
    bench.expect(&[Blow { chip: Some(chip), ..blow }], 0, expected).0
}
