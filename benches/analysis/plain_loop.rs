//! What a programmer would write for the job alone: the six values in one loop over every tick, on one thread, adding
//! up nothing but damage. It is a yardstick for speed.

use guardsmith::model::{Player, Values};
use guardsmith::sim::{Schedule, Setup, State};
use guardsmith::units::ticks;
use guardsmith_runtime::TOLERANCE;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64Mcg;

pub fn mean_damage(schedule: &Schedule, setup: &Setup, player: Player, runs: u32) -> f64 {
    let values = &setup.values;
    let [window, wait] = [values.parry_window, values.lower_time].map(|it| ticks::in_length(it, schedule.rate));
    let hits = Vec::from_iter(schedule.strikes.iter().map(|it| Hit {
        tick: it.tick,
        damage: it.damage,
        front: it.guardable(),
    }));
    let (mut draws, mut presses) = (Pcg64Mcg::seed_from_u64(setup.seed), Vec::new());
    let run = |_| match player {
        Player::Idle => fight(schedule, &hits, values, |_, _, _| false),
        Player::Turtle => fight(schedule, &hits, values, |_, _, owed| !owed),
        Player::Script => {
            let mut holds = schedule.holds.iter().peekable();
            fight(schedule, &hits, values, |tick, _, _| {
                holds.next_if(|hold| hold.end <= tick);
                holds.peek().is_some_and(|hold| hold.start <= tick)
            })
        }
        Player::Tapper => {
            let period = window.max(1) + wait + 1;
            let mut phase = draws.random_range(0..period);
            fight(schedule, &hits, values, |_, _, _| {
                phase = if phase + 1 == period { 0 } else { phase + 1 };
                phase < window.max(1)
            })
        }
        _ => {
            let middle = f64::from(window + 1) / 2.0;
            let (lead, spread) = setup.skill(player).map_or((2.0 * middle, 0.0), |skill| (middle, skill.spread));
            let mut error = || draws.sample::<f64, _>(StandardNormal) * spread * f64::from(schedule.rate);
            presses.clear();
            presses.extend(hits.iter().map(|hit| (f64::from(hit.tick) - lead + error() + 0.5) as u32));
            fight(schedule, &hits, values, |tick, next, _| presses.get(next).is_some_and(|&press| press <= tick))
        }
    };
    (0..runs).map(run).sum::<f64>() / f64::from(runs)
}

struct Hit {
    tick: u32,
    damage: f64,
    front: bool,
}

/// `button` is told the tick, the index of the next hit, and whether a release is owed.
fn fight(schedule: &Schedule, hits: &[Hit], values: &Values, mut button: impl FnMut(u32, usize, bool) -> bool) -> f64 {
    let frame_time = 1.0 / f64::from(schedule.rate);
    let [window, wait, helpless] = [values.parry_window, values.lower_time, values.break_time].map(|it| it - TOLERANCE);
    let mut meter = schedule.start_meter.map_or(values.guard_meter, |start| start.min(values.guard_meter));
    let (mut state, mut elapsed, mut owed, mut next, mut through) = (State::Open, 0.0, false, 0, 0.0);
    for tick in 0..=schedule.last_tick {
        let (held, was_broken) = (button(tick, next, owed), state == State::Broken);
        while let Some(hit) = hits.get(next).filter(|hit| hit.tick == tick) {
            next += 1;
            if !hit.front || !state.is_raised() {
                through += hit.damage;
            } else if state == State::Guard && hit.damage <= meter + TOLERANCE {
                meter -= hit.damage;
                through += hit.damage * (1.0 - values.guard_reduction);
            } else if state == State::Guard {
                (state, elapsed, meter, owed) = (State::Broken, 0.0, 0.0, true);
                through += hit.damage;
            }
        }
        owed &= held;
        let (length, then) = match state {
            State::Open => {
                meter = (meter + values.meter_regen * frame_time).min(values.guard_meter);
                if held && !owed {
                    (state, elapsed) = (State::Parry, 0.0);
                }
                continue;
            }
            State::Parry | State::Guard if !held => {
                (state, elapsed) = (State::Lowering, 0.0);
                continue;
            }
            State::Parry => (window, State::Guard),
            State::Lowering => (wait, State::Open),
            State::Broken if was_broken => (helpless, State::Open),
            State::Guard | State::Broken => continue,
        };
        elapsed += frame_time;
        if elapsed >= length {
            state = then;
        }
    }
    through
}
