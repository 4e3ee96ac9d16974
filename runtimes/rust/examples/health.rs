//! Health: the guard runs first, and health, with its own short protection, takes what gets through.

use guardsmith_runtime::{Guard, Values, ticks_in};

const RATE: u32 = 60;
const PROTECTION_SECONDS: f64 = 0.5;

struct Fighter {
    guard: Guard,
    health: f64,
    /// Ticks in which health cannot fall, the present one included.
    protected_ticks: u32,
}

impl Fighter {
    fn new() -> Self {
        Self { guard: Guard::new(Values::default()), health: 100.0, protected_ticks: 0 }
    }

    fn tick(&mut self, hits: &[f64], held: bool) {
        for &damage in hits {
            // Even while health is protected. Otherwise chip damage would make the next blocks free.
            let through = self.guard.hit(damage, true).through;
            if through > 0.0 && self.protected_ticks == 0 {
                self.health = (self.health - through).max(0.0);
                self.protected_ticks = 1 + ticks_in(PROTECTION_SECONDS, RATE);
            }
        }
        self.guard.step(held, 1.0 / f64::from(RATE));
        self.protected_ticks = self.protected_ticks.saturating_sub(1);
    }
}

/// Holds the guard from tick 0 against hits of 20 on these ticks.
fn fight(hit_ticks: &[u32]) -> Fighter {
    let mut fighter = Fighter::new();
    for tick in 0..120 {
        let hits: Vec<f64> = hit_ticks.iter().filter(|&&at| at == tick).map(|_| 20.0).collect();
        fighter.tick(&hits, true);
    }
    fighter
}

fn main() {
    for hit_ticks in [[20, 30], [20, 80]] {
        let fighter = fight(&hit_ticks);
        println!("blocks on ticks {hit_ticks:?}: health {:.0}, meter {:.0}", fighter.health, fighter.guard.meter());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn health_and_meter(hit_ticks: &[u32]) -> (f64, f64) {
        let fighter = fight(hit_ticks);
        (fighter.health.round(), fighter.guard.meter())
    }

    #[test]
    fn protection_spares_health_for_30_ticks_but_never_the_meter() {
        assert_eq!(health_and_meter(&[20, 20]), (96.0, 20.0));
        assert_eq!(health_and_meter(&[20, 50]), (96.0, 20.0));
        assert_eq!(health_and_meter(&[20, 51]), (92.0, 20.0));
    }

    #[test]
    fn a_parry_starts_no_protection() {
        assert_eq!(health_and_meter(&[5, 20]), (96.0, 40.0));
    }
}
