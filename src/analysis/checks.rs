//! The twelve rule checks: small fights on the real runtime, with expectations that follow the values.

use guardsmith_runtime::TOLERANCE;

use crate::model::{Attack, Fight, Hold, Metric, Param, Player, Tuning, ValueInfo, Values};
use crate::sim::{HitOutcome, HitRecord, Mistake, Schedule, Setup, State, Trace, trace};
use crate::units::number::points;
use crate::units::ticks;

pub const RULE_COUNT: u8 = RULES.len() as u8;

type Trial = fn(&Bench) -> Observation;

const RULES: [(&str, Trial); 12] = [
    ("A block cuts a front hit", front_hit_is_cut),
    ("A hit from behind gets through", hit_from_behind),
    ("A parry is free", parry_is_free),
    ("The parry window closes", window_closes),
    ("A press on the hit's tick is late", press_on_the_hit),
    ("An unpaid hit breaks the guard", unpaid_hit_breaks),
    ("An exact meter still blocks", exact_meter_blocks),
    ("A broken guard stops nothing", broken_guard_stops_nothing),
    ("A break needs a new press", break_needs_a_new_press),
    ("Letting go starts a wait", letting_go_waits),
    ("The meter refills up to full", meter_refills),
    ("Hits without damage do nothing", harmless_hits),
];

#[derive(Clone, Debug)]
pub struct RuleCheck {
    /// 1 to 12.
    pub number: u8,
    pub name: &'static str,
    /// Whether the rule held, waived or not.
    pub held: bool,
    pub waived: bool,
    pub expected: String,
    pub actual: String,
    /// The value that makes it fail, and why.
    pub cause: Option<(Param, &'static str)>,
    /// What was run, for the `script` player; the first is the one to replay.
    pub fights: Vec<Fight>,
}

impl RuleCheck {
    pub fn passed(&self) -> bool {
        self.held || self.waived
    }

    /// Why it fails, when a value is to blame: "guardMeter is under the typical hit".
    pub fn blame(&self) -> Option<String> {
        self.cause.map(|(key, why)| format!("{} ({}) {why}", ValueInfo::of(key).title, key.name()))
    }

    /// The expected and actual figures in one line.
    pub fn detail(&self) -> String {
        let waived = if self.waived { "waived; " } else { "" };
        let blame = self.blame().map(|blame| format!(". {blame}")).unwrap_or_default();
        format!("{waived}expected {}; got {}{blame}", self.expected, self.actual)
    }
}

pub fn rule_name(number: u8) -> &'static str {
    RULES[usize::from(number) - 1].0
}

/// Runs all twelve with `setup`'s values and mistake, at the tuning's tick rate and typical hit.
pub fn rule_checks(tuning: &Tuning, setup: &Setup) -> Vec<RuleCheck> {
    let bench = Bench::new(tuning, setup);
    let check = |(number, &(name, trial)): (u8, &(&'static str, Trial))| {
        let Observation { as_expected, expected, actual, cause, mut fights } = trial(&bench);
        for (part, fight) in fights.iter_mut().enumerate() {
            fight.name = format!("Check {number}: {name}{}", if part > 0 { ", continued" } else { "" });
        }
        let waived = tuning.skip_checks.contains(&number);
        RuleCheck { number, name, held: as_expected && cause.is_none(), waived, expected, actual, cause, fights }
    };
    (1..).zip(&RULES).map(check).collect()
}

/// The checks that hold with the tuning's values, and stop holding when the mistake is made.
pub fn checks_that_catch(tuning: &Tuning, mistake: Mistake) -> Vec<u8> {
    let [sound, faulty] = [None, Some(mistake)].map(|mistake| rule_checks(tuning, &Setup::new(tuning, mistake)));
    sound
        .iter()
        .zip(&faulty)
        .filter(|(sound, faulty)| sound.held && !faulty.held)
        .map(|(check, _)| check.number)
        .collect()
}

struct Observation {
    as_expected: bool,
    expected: String,
    actual: String,
    cause: Option<(Param, &'static str)>,
    fights: Vec<Fight>,
}

impl Observation {
    fn and(mut self, holds: bool, expected: &str, otherwise: &str) -> Self {
        self.as_expected &= holds;
        self.expected = format!("{}, {expected}", self.expected);
        self.actual = format!("{}, {}", self.actual, if holds { expected } else { otherwise });
        self
    }

    fn impossible_if(mut self, impossible: bool, key: Param, why: &'static str) -> Self {
        self.cause = self.cause.or(impossible.then_some((key, why)));
        self
    }

    fn needs_meter(self, bench: &Bench) -> Self {
        self.impossible_if(bench.full + TOLERANCE < bench.hit, Param::GuardMeter, "is under the typical hit")
    }
}

/// The figures from which the checks' fights are built. Times are in ticks.
struct Bench<'a> {
    setup: &'a Setup,
    values: Values,
    rate: u32,
    hit: f64,
    full: f64,
    /// When the button goes down: late enough to see the first wind-up.
    press: u32,
    window: u32,
    /// A pause that is long enough to see.
    gap: u32,
    /// A tick on which a guard raised at `press` is past its window.
    guarding: u32,
}

/// An attack's tick, damage and angle.
type Blow = (u32, f64, f64);

impl<'a> Bench<'a> {
    fn new(tuning: &Tuning, setup: &'a Setup) -> Self {
        let (values, rate) = (setup.values, tuning.tick_rate);
        let (press, gap) = (rate.div_ceil(2), rate.div_ceil(2));
        let window = ticks::in_length(values.parry_window, rate);
        let guarding = press + window + gap;
        Self { setup, values, rate, hit: tuning.typical_hit, full: values.guard_meter, press, window, gap, guarding }
    }

    fn fight(&self, holds: &[(u32, u32)], blows: &[Blow]) -> Fight {
        let end = holds.iter().map(|hold| hold.1).chain(blows.iter().map(|blow| blow.0)).max().unwrap_or(0);
        let seconds = |tick| ticks::to_seconds(tick, self.rate);
        Fight {
            holds: holds.iter().map(|&(from, to)| Hold::of_ticks(from..to, self.rate)).collect(),
            attacks: blows
                .iter()
                .map(|&(tick, damage, angle)| Attack { angle, ..Attack::new(seconds(tick), damage) })
                .collect(),
            health: self.hit * 5.0,
            front_arc: Some(180.0),
            parry_stun: Some(0.0),
            ..Fight::new("", seconds(end + self.gap))
        }
    }

    fn run(&self, fight: &Fight) -> Trace {
        trace(&Schedule::new(fight, self.rate, &Values::default()), self.setup, Player::Script, 0)
    }

    /// Holds the button through `blows`, and compares the one at `index` with an outcome, damage through and meter.
    fn expect(&self, blows: &[Blow], index: usize, expected: (HitOutcome, f64, f64)) -> (Observation, Trace) {
        let fight = self.fight(&[(self.press, blows[blows.len() - 1].0 + self.gap)], blows);
        let trace = self.run(&fight);
        let HitRecord { outcome, through, meter, .. } = trace.hits[index];
        let words = |(outcome, through, meter): (HitOutcome, f64, f64)| {
            format!("{}, {} through, meter {}", outcome.name(), points(through), points(meter))
        };
        let observation = Observation {
            as_expected: outcome == expected.0 && near(through, expected.1) && near(meter, expected.2),
            expected: words(expected),
            actual: words((outcome, through, meter)),
            cause: None,
            fights: vec![fight],
        };
        (observation, trace)
    }

    fn block_leaving(&self, meter: f64) -> (HitOutcome, f64, f64) {
        (HitOutcome::Blocked, self.hit * (1.0 - self.values.guard_reduction), meter.max(0.0))
    }

    /// A blocked hit that leaves at most `meter`; the tick of a press refills, so a starting level would not do.
    fn drain_to(&self, meter: f64) -> Blow {
        (self.guarding, (self.full - meter).max(0.0), 0.0)
    }

    fn breaking_blow(&self) -> Blow {
        (self.guarding, self.full + self.hit.max(1.0), 0.0)
    }

    /// Checks on which tick the guard rises for the second time, counted from tick `since`.
    fn expect_second_rise(&self, fight: Fight, since: (u32, &str), expected: u32) -> Observation {
        let trace = self.run(&fight);
        let rise = trace.edges.iter().filter(|edge| edge.to == State::Parry).nth(1).map(|edge| edge.tick);
        let words = |tick: u32| format!("a rise {} f after {}", tick.saturating_sub(since.0), since.1);
        Observation {
            as_expected: rise == Some(expected),
            expected: words(expected),
            actual: rise.map_or("no second rise".into(), words),
            cause: None,
            fights: vec![fight],
        }
    }
}

fn near(one: f64, other: f64) -> bool {
    (one - other).abs() <= 2.0 * TOLERANCE
}

fn front_hit_is_cut(bench: &Bench) -> Observation {
    let (seen, _) = bench.expect(&[(bench.guarding, bench.hit, 0.0)], 0, bench.block_leaving(bench.full - bench.hit));
    seen.needs_meter(bench).impossible_if(
        bench.values.guard_reduction == 0.0,
        Param::GuardReduction,
        "is 0, so nothing is stopped",
    )
}

fn hit_from_behind(bench: &Bench) -> Observation {
    bench.expect(&[(bench.guarding, bench.hit, 180.0)], 0, (HitOutcome::Unguarded, bench.hit, bench.full)).0
}

fn parry_is_free(bench: &Bench) -> Observation {
    let (seen, trace) =
        bench.expect(&[(bench.press + 1, 2.0 * bench.hit, 0.0)], 0, (HitOutcome::Parried, 0.0, bench.full));
    let counted = seen.and(trace.totals[Metric::Parries] == 1.0, "one parry", "no parry");
    counted.impossible_if(bench.window == 0, Param::ParryWindow, "lasts 0 ticks")
}

fn window_closes(bench: &Bench) -> Observation {
    let blow = (bench.press + bench.window + 1, bench.hit, 0.0);
    bench.expect(&[blow], 0, bench.block_leaving(bench.full - bench.hit)).0.needs_meter(bench)
}

fn press_on_the_hit(bench: &Bench) -> Observation {
    let (seen, trace) =
        bench.expect(&[(bench.press, bench.hit, 0.0)], 0, (HitOutcome::Unguarded, bench.hit, bench.full));
    seen.and(trace.state_at(bench.press + 1).is_raised(), "then the guard rises", "then the guard stays down")
}

fn unpaid_hit_breaks(bench: &Bench) -> Observation {
    let blows = [bench.drain_to(bench.hit / 2.0), (bench.guarding + bench.gap, bench.hit, 0.0)];
    let (seen, trace) = bench.expect(&blows, 1, (HitOutcome::Broke, bench.hit, 0.0));
    seen.and(trace.edge_count(State::Guard, State::Broken) == 1, "one break", "no break")
}

fn exact_meter_blocks(bench: &Bench) -> Observation {
    let [exact, further] = [1, 2].map(|gaps| (bench.guarding + gaps * bench.gap, bench.hit, 0.0));
    let (seen, trace) = bench.expect(&[bench.drain_to(bench.hit), exact, further], 1, bench.block_leaving(0.0));
    seen.and(trace.hits[2].outcome == HitOutcome::Broke, "the next hit breaks", "the next hit does not")
        .needs_meter(bench)
}

fn broken_guard_stops_nothing(bench: &Bench) -> Observation {
    let break_ticks = ticks::in_length(bench.values.break_time, bench.rate);
    let blows = [bench.breaking_blow(), (bench.guarding + 1, bench.hit, 0.0)];
    let (seen, trace) = bench.expect(&blows, 1, (HitOutcome::Unguarded, bench.hit, 0.0));
    seen.and(trace.hits[1].state == State::Broken, "while broken", "while not broken")
        .and(trace.totals[Metric::Breaks] == 1.0, "one break", "not one break")
        .impossible_if(break_ticks == 0, Param::BreakTime, "lasts 0 ticks")
}

fn break_needs_a_new_press(bench: &Bench) -> Observation {
    let break_end = bench.guarding + ticks::in_length(bench.values.break_time, bench.rate);
    let (release, press) = (break_end + 1 + bench.gap, break_end + 1 + 2 * bench.gap);
    let fight = bench.fight(&[(bench.press, release), (press, press + bench.gap)], &[bench.breaking_blow()]);
    let broke = bench.run(&fight).totals[Metric::Breaks] == 1.0;
    bench.expect_second_rise(fight, (break_end, "the break ends"), press).and(broke, "one break", "no break")
}

fn letting_go_waits(bench: &Bench) -> Observation {
    let (release, wait) = (bench.guarding, ticks::in_length(bench.values.lower_time, bench.rate));
    let fight = bench.fight(&[(bench.press, release), (release + 1, release + 1 + wait + bench.gap)], &[]);
    let seen = bench.expect_second_rise(fight, (release, "letting go"), release + wait + 1);
    seen.impossible_if(wait == 0, Param::LowerTime, "lasts 0 ticks")
}

fn meter_refills(bench: &Bench) -> Observation {
    let gain = bench.values.meter_regen.min(bench.full);
    let fights = [0.0, bench.full - gain / 2.0].map(|start| Fight { start_meter: Some(start), ..Fight::new("", 2.0) });
    let gained = bench.run(&fights[0]).meter_at(bench.rate);
    let topped = bench.run(&fights[1]).totals[Metric::FinalMeter];
    let words = |gain, top| format!("{} gained in a second, stopping at {}", points(gain), points(top));
    let seen = Observation {
        as_expected: near(gained, gain) && near(topped, bench.full),
        expected: words(gain, bench.full),
        actual: words(gained, topped),
        cause: None,
        fights: fights.into(),
    };
    seen.impossible_if(gain == 0.0, Param::MeterRegen, "is 0")
}

fn harmless_hits(bench: &Bench) -> Observation {
    let blows = [(0, 0.0), (1, -bench.hit), (2, f64::NAN)]
        .map(|(gaps, damage)| (bench.guarding + gaps * bench.gap, damage, 0.0));
    let (seen, trace) = bench.expect(&blows, 2, (HitOutcome::Ignored, 0.0, bench.full));
    let all = trace.hits.iter().all(|hit| hit.outcome == HitOutcome::Ignored && hit.through == 0.0);
    seen.and(all, "for 0, a negative and NaN", "but not for all three")
}
