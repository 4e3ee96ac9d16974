//! What a value means in a fight, in a few plain words.

use guardsmith_runtime::{Guard, Outcome, State, TOLERANCE};

use crate::model::{Param, Tuning, Values};
use crate::units::number::{counted, points, rounded};
use crate::units::{Unit, ticks};

/// "blocks three hits of 20", "full in 4 s".
pub fn consequence(tuning: &Tuning, key: Param, in_frames: bool) -> String {
    let (values, hit, rate) = (tuning.values, tuning.typical_hit, tuning.tick_rate);
    let [window, broken, wait] =
        [values.parry_window, values.break_time, values.lower_time].map(|length| ticks::in_length(length, rate));
    let cycle = f64::from(window.max(1) + wait + 1);
    let amount = values.get(key);
    let share_of_meter = |part: f64| format!("{}%", rounded(100.0 * (part / values.guard_meter).min(1.0), 0));
    let length = |seconds: f64, decimals| match in_frames {
        true => format!("{} f", rounded((seconds * f64::from(rate) - TOLERANCE).ceil(), 0)),
        false => format!("{} s", rounded(seconds, decimals)),
    };
    match key {
        Param::ParryWindow if window == 0 => "nothing can be parried".into(),
        Param::ParryWindow => format!("mashing parries {}%", rounded(100.0 * f64::from(window) / cycle, 0)),
        Param::GuardReduction => {
            format!("a blocked {} lets {} through", points(hit), points(blocked_through(values, hit)))
        }
        Param::GuardMeter => match ((values.guard_meter + TOLERANCE) / hit) as usize {
            0 => format!("breaks on one hit of {}", points(hit)),
            1 => format!("blocks one hit of {}", points(hit)),
            count => format!("blocks {} hits of {}", spelt(count), points(hit)),
        },
        Param::MeterRegen if values.meter_regen == 0.0 => "never refills".into(),
        Param::MeterRegen => format!("full in {}", length(values.guard_meter / values.meter_regen, 1)),
        Param::BreakTime if broken == 0 => "a break is over at once".into(),
        Param::BreakTime => format!("helpless for {} after a break", length(f64::from(broken) / f64::from(rate), 2)),
        Param::LowerTime if window == 0 => format!("at most {} raises a second", rounded(f64::from(rate) / cycle, 1)),
        Param::LowerTime => format!("at most {} parry windows a second", rounded(f64::from(rate) / cycle, 1)),
        Param::FrontArc => format!("covers {}° to each side", rounded(amount / 2.0, 1)),
        Param::ParryStun => format!("a parried enemy is open for {}", length(amount, 2)),
        Param::LowerAfterParry => format!("a parry can follow a parry after {}", length(amount, 2)),
        _ if amount == 0.0 => "off".into(),
        Param::ParryCost if amount < 0.0 => format!("a parry wins back {} of the meter", share_of_meter(-amount)),
        Param::ParryCost => format!("a parry takes {} of the meter", share_of_meter(amount)),
        Param::RaiseCost => format!("each raise takes {} of the meter", share_of_meter(amount)),
        Param::RaisedRegen if amount < 0.0 => {
            format!("holding empties it in {}", length(-values.guard_meter / amount, 1))
        }
        Param::RaisedRegen => format!("holding fills it in {}", length(values.guard_meter / amount, 1)),
        Param::RegenDelay => format!("no refill for {} after a block", length(amount, 2)),
        Param::RaiseTime => format!("open for {} after each press", length(amount, 2)),
        Param::MashPenalty => {
            format!(
                "no window after {}",
                counted(window.div_ceil(ticks::in_length(amount, rate).max(1)) as usize, "quick press")
            )
        }
        Param::MashReset => format!("presses up to {} apart are mashing", length(amount, 2)),
        Param::BlockStun => format!("stuck in the guard for {} after a block", length(amount, 2)),
        Param::BreakReduction => {
            format!("a breaking {} lets {} through", points(hit), points(broken_through(values, hit)))
        }
    }
}

/// "0.15 s at 30 Hz lasts 0.167 s", when the tick rate makes a length noticeably longer than it is written.
pub fn stretch(tuning: &Tuning, key: Param) -> Option<String> {
    let (seconds, rate) = (tuning.values.get(key), tuning.tick_rate);
    let lasts = f64::from(ticks::in_length(seconds, rate)) / f64::from(rate);
    let stretched = key.row().unit == Unit::Seconds && lasts - seconds >= 0.0005;
    stretched.then(|| format!("{} s at {rate} Hz lasts {} s", rounded(seconds, 4), rounded(lasts, 3)))
}

fn blocked_through(values: Values, damage: f64) -> f64 {
    let mut guard = Guard::new(
        Values { guard_meter: damage, parry_window: 0.0, raise_time: 0.0, raise_cost: 0.0, ..values }.for_guard(),
    );
    guard.step(true, 0.0);
    let hit = guard.hit(damage, true);
    debug_assert_eq!((guard.state(), hit.outcome), (State::Guard, Outcome::Blocked));
    hit.through
}

fn broken_through(values: Values, damage: f64) -> f64 {
    let mut guard = Guard::new(Values { parry_window: 0.0, raise_time: 0.0, ..values }.for_guard()).with_meter(0.0);
    guard.step(true, 0.0);
    guard.hit(damage, true).through
}

fn spelt(count: usize) -> String {
    const WORDS: [&str; 11] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.into())
}
