//! A script played the plain way: the runtime stepped on every tick. The tests hold the simulator to its results.

use std::collections::HashMap;
use std::ops::Range;

use guardsmith::model::{Metric, Tuning};
use guardsmith::sim::MOST_ATTEMPTS;
use guardsmith::units::ticks;
use guardsmith_runtime::{Guard, Outcome, TOLERANCE};

/// Every metric of the first fight, with the button down on these ticks.
pub fn figures(tuning: &Tuning, holds: &[Range<u32>]) -> [f64; Metric::ALL.len()] {
    let (fight, schedule, rate) = (&tuning.fights[0], crate::schedule(tuning), f64::from(tuning.tick_rate));
    let mut guard = Guard::new(tuning.values.for_guard()).with_meter(fight.start_meter.unwrap_or(f64::INFINITY));
    let (mut through, mut parries, mut blocks, mut breaks, mut chances) = (0.0, 0.0, 0.0, 0.0, 0.0);
    let (mut health, mut lowest, mut exposed_from) = (fight.health, guard.meter(), 0);
    let (mut first_break, mut death, mut stuns) = (None, None, HashMap::<&str, Range<u32>>::new());
    let mut strikes = schedule.strikes.iter().peekable();
    for tick in 0..=schedule.last_tick {
        let was_alive = death.is_none();
        while let Some(strike) = strikes.next_if(|strike| strike.tick == tick) {
            let attacker = fight.attacks[strike.attack].attacker.as_str();
            if stuns.get(attacker).is_some_and(|stun| stun.contains(&tick)) {
                continue;
            }
            let hit = guard.take(strike.blow(), strike.guardable());
            chances += f64::from(strike.parryable());
            match hit.outcome {
                Outcome::Parried => {
                    parries += 1.0;
                    stuns.insert(attacker, tick + 1..tick + 1 + schedule.stun_ticks);
                }
                Outcome::Blocked => blocks += 1.0,
                Outcome::Broke => {
                    breaks += 1.0;
                    first_break = first_break.or(was_alive.then_some(f64::from(tick) / rate));
                }
                _ => {}
            }
            through += hit.through;
            lowest = lowest.min(guard.meter());
            if hit.through > 0.0 && tick >= exposed_from {
                health -= hit.through;
                if fight.hit_protection > 0.0 {
                    exposed_from = tick + ticks::in_length(fight.hit_protection, schedule.rate) + 1;
                }
                if health <= TOLERANCE {
                    health = 0.0;
                    death.get_or_insert(f64::from(tick) / rate);
                }
            }
        }
        guard.step(holds.iter().any(|hold| hold.contains(&tick)), 1.0 / rate);
        lowest = lowest.min(guard.meter());
    }
    let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
    Metric::ALL.map(|metric| match metric {
        Metric::DamageThrough => through,
        Metric::DamageShare => share(through, schedule.strikes.iter().map(|strike| strike.damage.max(0.0)).sum()),
        Metric::Parries => parries,
        Metric::Blocks => blocks,
        Metric::Breaks => breaks,
        Metric::ParryShare => share(parries, chances),
        Metric::BreaksPerMinute => breaks / (fight.duration / 60.0),
        Metric::LowestMeter => lowest,
        Metric::FinalMeter => guard.meter(),
        Metric::FinalHealth => health,
        Metric::DeathShare => death.is_some().into(),
        Metric::BreakShare => first_break.is_some().into(),
        Metric::FirstBreakTime => first_break.unwrap_or(fight.duration),
        Metric::SurvivalTime => death.unwrap_or(fight.duration),
        Metric::WinShare => 0.0,
        Metric::FightTime => fight.duration,
        Metric::Attempts => MOST_ATTEMPTS.into(),
    })
}
