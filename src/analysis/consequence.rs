//! What a value means in a fight, in a few plain words.

use guardsmith_runtime::{Guard, Outcome, State, TOLERANCE};

use crate::model::{Key, Tuning, ValueInfo, Values};
use crate::units::number::{points, rounded};
use crate::units::{Unit, ticks};

/// "blocks three hits of 20", "full in 4 s".
pub fn consequence(tuning: &Tuning, key: Key) -> String {
    let (values, hit, rate) = (tuning.values, tuning.typical_hit, tuning.tick_rate);
    let [window, broken, wait] =
        [values.parry_window, values.break_time, values.lower_time].map(|length| ticks::in_length(length, rate));
    let cycle = f64::from(window.max(1) + wait + 1);
    match key {
        Key::ParryWindow if window == 0 => "nothing can be parried".into(),
        Key::ParryWindow => format!("blind tapping parries {}%", rounded(100.0 * f64::from(window) / cycle, 0)),
        Key::GuardReduction => {
            format!("a blocked {} lets {} through", points(hit), points(blocked_through(values, hit)))
        }
        Key::GuardMeter => match ((values.guard_meter + TOLERANCE) / hit) as usize {
            0 => format!("breaks on one hit of {}", points(hit)),
            1 => format!("blocks one hit of {}", points(hit)),
            count => format!("blocks {} hits of {}", spelt(count), points(hit)),
        },
        Key::MeterRegen if values.meter_regen == 0.0 => "never refills".into(),
        Key::MeterRegen => format!("full in {} s", rounded(values.guard_meter / values.meter_regen, 1)),
        Key::BreakTime if broken == 0 => "a break is over at once".into(),
        Key::BreakTime => format!("helpless for {} s after a break", rounded(f64::from(broken) / f64::from(rate), 2)),
        Key::LowerTime => format!("at most {} parry windows a second", rounded(f64::from(rate) / cycle, 1)),
    }
}

/// "0.15 s at 30 Hz lasts 0.167 s", when the tick rate makes a length noticeably longer than it is written.
pub fn stretch(tuning: &Tuning, key: Key) -> Option<String> {
    let (seconds, rate) = (tuning.values.get(key), tuning.tick_rate);
    let lasts = f64::from(ticks::in_length(seconds, rate)) / f64::from(rate);
    let stretched = ValueInfo::of(key).unit == Unit::Seconds && lasts - seconds >= 0.0005;
    stretched.then(|| format!("{} s at {rate} Hz lasts {} s", rounded(seconds, 4), rounded(lasts, 3)))
}

fn blocked_through(values: Values, damage: f64) -> f64 {
    let mut guard = Guard::new(values.with(Key::GuardMeter, damage).with(Key::ParryWindow, 0.0));
    guard.step(true, 0.0);
    let hit = guard.hit(damage, true);
    debug_assert_eq!((guard.state(), hit.outcome), (State::Guard, Outcome::Blocked));
    hit.through
}

fn spelt(count: usize) -> String {
    const WORDS: [&str; 11] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.into())
}
