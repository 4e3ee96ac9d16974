//! The twelve checks that every guard gets.

use super::bench::{Bench, Blow, Observation, near};
use crate::model::{Fight, Metric, Param};
use crate::sim::{HitOutcome, State};
use crate::units::number::points;

fn expect_block(bench: &Bench, tick: u32) -> Observation {
    let level = bench.level(tick);
    bench.expect(&[bench.payable_hit(tick, level)], 0, bench.block_leaving(level - bench.hit)).0.needs_meter(bench)
}

/// A blocked hit that leaves at most `meter`; the tick of a press refills, so a starting level would not do.
fn drain_to(bench: &Bench, level: f64, meter: f64) -> Blow {
    Blow::new(bench.guarding, (level - meter).max(0.0))
}

/// The ticks between hits that must find the meter as the one before left it.
fn spacing(bench: &Bench) -> u32 {
    if bench.values.raised_regen == 0.0 { bench.gap } else { 0 }
}

pub fn front_hit_is_cut(bench: &Bench) -> Observation {
    let stops_nothing = bench.values.guard_reduction == 0.0;
    let words = ["a block that stops some damage", "one that stops none"];
    expect_block(bench, bench.guarding).empty_if(stops_nothing, Param::GuardReduction, "is 0", words)
}

pub fn hit_from_behind(bench: &Bench) -> Observation {
    let blow = Blow { angle: 180.0, ..Blow::new(bench.guarding, bench.hit) };
    bench.expect(&[blow], 0, (HitOutcome::Unguarded, bench.hit, bench.level(blow.tick))).0
}

pub fn parry_is_free(bench: &Bench) -> Observation {
    let blow = Blow::new(bench.risen + 1, 2.0 * bench.hit);
    let (seen, trace) = bench.expect(&[blow], 0, bench.parry_on(bench.level(blow.tick)));
    let counted = seen.and(trace.totals[Metric::Parries] == 1.0, "one parry", "no parry");
    counted.impossible_if(bench.window == 0, Param::ParryWindow, "lasts 0 ticks")
}

pub fn window_closes(bench: &Bench) -> Observation {
    expect_block(bench, bench.risen + bench.window + 1)
}

pub fn press_on_the_hit(bench: &Bench) -> Observation {
    let unguarded = (HitOutcome::Unguarded, bench.hit, bench.level(bench.risen));
    let (seen, trace) = bench.expect(&[Blow::new(bench.risen, bench.hit)], 0, unguarded);
    seen.and(trace.state_at(bench.press + 1).is_raised(), "then the guard rises", "then the guard stays down")
}

pub fn unpaid_hit_breaks(bench: &Bench) -> Observation {
    let drain = drain_to(bench, bench.level(bench.guarding), bench.hit / 2.0);
    let unpaid = Blow::new(bench.guarding + spacing(bench), bench.hit);
    let (seen, trace) = bench.expect(&[drain, unpaid], 1, bench.break_by(bench.hit));
    seen.and(trace.edge_count(State::Guard, State::Broken) == 1, "one break", "no break")
}

pub fn exact_meter_blocks(bench: &Bench) -> Observation {
    let level = bench.level(bench.guarding);
    let [exact, further] = [1, 2].map(|gaps| bench.guarding + gaps * spacing(bench));
    let blows = [drain_to(bench, level, bench.hit), bench.payable_hit(exact, level), Blow::new(further, bench.hit)];
    let (seen, trace) = bench.expect(&blows, 1, bench.block_leaving(0.0));
    seen.and(trace.hits[2].outcome == HitOutcome::Broke, "the next hit breaks", "the next hit does not")
        .needs_meter(bench)
}

pub fn broken_guard_stops_nothing(bench: &Bench) -> Observation {
    let blows = [bench.breaking_blow(), Blow::new(bench.guarding + 1, bench.hit)];
    let (seen, trace) = bench.expect(&blows, 1, (HitOutcome::Unguarded, bench.hit, 0.0));
    seen.and(trace.hits[1].state == State::Broken, "while broken", "while not broken")
        .and(trace.totals[Metric::Breaks] == 1.0, "one break", "not one break")
        .impossible_if(bench.ticks(Param::BreakTime) == 0, Param::BreakTime, "lasts 0 ticks")
}

pub fn break_needs_a_new_press(bench: &Bench) -> Observation {
    let break_end = bench.guarding + bench.ticks(Param::BreakTime);
    let (release, press) = (break_end + 1 + bench.gap, break_end + 1 + 2 * bench.gap);
    let fight = bench.fight(&[(bench.press, release), (press, press + bench.gap)], &[bench.breaking_blow()]);
    let (seen, trace) = bench.expect_second_rise(fight, (break_end, "the break ends"), press);
    seen.and(trace.totals[Metric::Breaks] == 1.0, "one break", "no break")
}

pub fn letting_go_waits(bench: &Bench) -> Observation {
    let (release, wait) = (bench.guarding, bench.ticks(Param::LowerTime));
    let fight = bench.fight(&[(bench.press, release), (release + 1, release + 1 + wait + bench.gap)], &[]);
    let (seen, _) = bench.expect_second_rise(fight, (release, "letting go"), release + wait + 1);
    seen.empty_if(wait == 0, Param::LowerTime, "lasts 0 ticks", ["a wait after letting go", "no wait"])
}

pub fn meter_refills(bench: &Bench) -> Observation {
    let gain = bench.values.meter_regen.min(bench.full);
    let fights = [0.0, bench.full - gain / 2.0].map(|start| Fight { start_meter: Some(start), ..Fight::new("", 2.0) });
    let gained = bench.run(&fights[0]).meter_at(bench.rate);
    let topped = bench.run(&fights[1]).totals[Metric::FinalMeter];
    let words = |(gain, top)| format!("{} gained in a second, stopping at {}", points(gain), points(top));
    let as_expected = near(gained, gain) && near(topped, bench.full);
    let seen = bench.observed(as_expected, fights.into(), || [(gain, bench.full), (gained, topped)].map(words));
    seen.empty_if(gain == 0.0, Param::MeterRegen, "is 0", ["a meter that refills", "no refill"])
}

pub fn harmless_hits(bench: &Bench) -> Observation {
    let blows = [(0, 0.0), (1, -bench.hit), (2, f64::NAN)]
        .map(|(gaps, damage)| Blow::new(bench.guarding + gaps * bench.gap, damage));
    let (seen, trace) = bench.expect(&blows, 2, (HitOutcome::Ignored, 0.0, bench.level(blows[2].tick)));
    let all = trace.hits.iter().all(|hit| hit.outcome == HitOutcome::Ignored && hit.through == 0.0);
    seen.and(all, "for 0, a negative and NaN", "but not for all three")
}
