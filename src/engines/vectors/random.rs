//! Seeded fights that crowd the ticks on which guards go wrong: the ends of holds, windows and waits.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::model::{Attack, Fight, Hold, Tuning};
use crate::units::number::tidy;
use crate::units::ticks;

const FIGHTS: usize = 10;
const SECONDS: u32 = 15;
const ARCS: [f64; 5] = [180.0, 120.0, 180.0, 360.0, 270.0];

/// Fights whose hits have rules of their own come last and say so, for a guard that needs none to leave out.
pub(super) fn fights(tuning: &Tuning, version: u32) -> Vec<Fight> {
    let mut dice = Dice { tuning, draws: Pcg64Mcg::seed_from_u64(tuning.seed) };
    let mut fights: Vec<_> = (1..=FIGHTS).map(|number| dice.fight(number)).collect();
    if version >= 3 {
        fights.extend((1..=FIGHTS).map(|number| dice.flurry(number)));
    }
    if version >= 2 {
        fights.extend((1..=FIGHTS).map(|number| dice.fight_with_extra_hits(number)));
    }
    if version >= 3 {
        fights.extend((1..=FIGHTS).map(|number| dice.flurry_with_parry_rules(number)));
    }
    fights
}

struct Dice<'a> {
    tuning: &'a Tuning,
    draws: Pcg64Mcg,
}

impl Dice<'_> {
    fn fight_with_extra_hits(&mut self, number: usize) -> Fight {
        let Tuning { values, typical_hit, tick_rate: rate, .. } = *self.tuning;
        let mut fight = Fight { name: format!("Random with guardDamage and parryable {number}"), ..self.fight(number) };
        for Attack { swing, .. } in &mut fight.attacks {
            let [light, heavy] = [self.part_of(typical_hit, 0.1..2.0), self.part_of(values.guard_meter, 0.2..1.3)];
            swing.guard_damage = self.one_of([None, None, Some(0.0), Some(light), Some(light), Some(heavy)]);
            swing.parryable = self.up_to(2) > 0;
        }
        // A break in the window, which reports two edges.
        if let Some(hold) = fight.holds.first() {
            let at = ticks::to_seconds(hold.ticks(rate).start + 1, rate);
            let cost = Some(self.part_of(values.guard_meter, 1.01..2.0));
            let bash = Attack::new(at, self.one_of([0.0, typical_hit]));
            fight.attacks.push(bash.with(|swing| (swing.guard_damage, swing.parryable) = (cost, false)));
        }
        fight
    }

    /// Taps and light hits, close enough together to meet every side of the mash reset, the raise time and a stun.
    fn flurry(&mut self, number: usize) -> Fight {
        let Tuning { values, typical_hit, tick_rate: rate, .. } = *self.tuning;
        let in_ticks = |length| ticks::in_length(length, rate);
        let [raise, window, wait, reset, penalty, stun, broken] = [
            values.raise_time,
            values.parry_window,
            values.lower_time,
            values.mash_reset,
            values.mash_penalty,
            values.block_stun,
            values.break_time,
        ]
        .map(in_ticks);
        let short_wait = values.lower_after_parry.map_or(wait, in_ticks);
        let mut fight = Fight::new(format!("Random flurry {number}"), SECONDS.into());
        fight.parry_stun = Some(0.0);

        let mut press = 0;
        while press < SECONDS * rate {
            let (opens, closes) = (press + raise, press + raise + window);
            let lengths = [1, self.up_to(raise + window), self.near(raise + window), raise + window + 3];
            let mut release = press + self.one_of(lengths).max(1);
            let moments = [self.near(opens), self.near(closes.saturating_sub(penalty).max(opens)), closes + 1];
            for _ in 0..self.one_of([0, 0, 1, 1, 2]) {
                let at = ticks::to_seconds(self.one_of(moments), rate);
                fight.attacks.push(Attack::new(at, self.part_of(typical_hit.min(values.guard_meter), 0.05..0.3)));
            }
            // A block and a break together: the break ends the stun, so that a short release is seen.
            let is_broken = self.up_to(7) == 0;
            if is_broken {
                let damages = [0.001..0.01, 1.01..2.0].map(|shares| self.part_of(values.guard_meter, shares));
                fight.attacks.extend(damages.map(|damage| Attack::new(ticks::to_seconds(closes + 1, rate), damage)));
                release = closes + 2;
            }
            fight.holds.push(Hold::of_ticks(press..release, rate));
            if is_broken && self.up_to(1) == 0 {
                (press, release) = (release + 1, release + broken + 3);
                fight.holds.push(Hold::of_ticks(press..release, rate));
            }
            let next = [
                release + self.near(short_wait + 1),
                release + self.near(wait + 1),
                release + stun + wait + 2,
                self.near(press + reset),
                self.near(press + reset + 1),
            ];
            press = self.one_of(next).max(release + 1);
        }
        fight
    }

    fn flurry_with_parry_rules(&mut self, number: usize) -> Fight {
        let name = format!("Random with parryOnly, chip and blockStun {number}");
        let mut fight = Fight { name, ..self.flurry(number) };
        for Attack { swing, .. } in &mut fight.attacks {
            let [chip, stun] = [self.part_of(1.0, 0.0..1.0), self.part_of(1.0, 0.0..0.5)];
            swing.parry_only = self.up_to(3) == 0;
            swing.parryable = self.up_to(3) > 0;
            swing.chip = self.one_of([None, Some(0.0), Some(chip)]);
            swing.block_stun = self.one_of([None, Some(0.0), Some(stun)]);
        }
        fight
    }

    fn fight(&mut self, number: usize) -> Fight {
        let front_arc = ARCS[(number - 1) % ARCS.len()];
        let Tuning { values, tick_rate: rate, .. } = *self.tuning;
        let [window, wait, broken] =
            [values.parry_window, values.lower_time, values.break_time].map(|length| ticks::in_length(length, rate));
        let mut fight = Fight::new(format!("Random {number}"), SECONDS.into());
        // A stun would cancel the hits that follow a parry, and test less.
        (fight.front_arc, fight.parry_stun) = (Some(front_arc), Some(0.0));
        fight.start_meter = number.is_multiple_of(2).then(|| self.part_of(values.guard_meter, 0.0..1.0));

        let mut press = self.up_to(rate / 2);
        while press < SECONDS * rate {
            let lengths =
                [self.up_to(window), self.near(window), window + self.up_to(rate), window + broken + rate / 2];
            let release = press + self.one_of(lengths).max(1);
            fight.holds.push(Hold::of_ticks(press..release, rate));
            // An early break, which ends with the button still down in the longest holds.
            if self.up_to(3) == 0 {
                let at = ticks::to_seconds(press + window + 1 + self.up_to(rate / 2), rate);
                fight.attacks.push(Attack::new(at, self.part_of(values.guard_meter, 1.01..2.0)));
            }
            for _ in 0..self.up_to(4) {
                let [early, late] = [(); 2].map(|()| press + self.up_to(release - press));
                let moments = [
                    self.near(press),
                    self.near(press + window),
                    early,
                    late,
                    self.near(release),
                    self.near(release + wait),
                ];
                let tick = self.one_of(moments);
                for _ in 0..self.one_of([1, 1, 1, 1, 1, 2, 3]) {
                    fight.attacks.push(self.attack(tick, front_arc));
                }
            }
            let pauses = [1, self.near(wait), self.near(wait + 1), wait + self.up_to(2 * rate)];
            press = release + self.one_of(pauses).max(1);
        }
        fight
    }

    fn attack(&mut self, tick: u32, front_arc: f64) -> Attack {
        // Uneven amounts: a hit of exactly a refilled meter would turn on how a game rounds its frame time.
        let usual = self.part_of(self.tuning.typical_hit, 0.1..2.0);
        let heavy = self.part_of(self.tuning.values.guard_meter, 0.2..1.3);
        let harmless = self.one_of([0.0, -usual, f64::NAN]);
        let damage = self.one_of([usual, usual, usual, usual, usual, heavy, heavy, harmless]);

        let (edge, anywhere) = (front_arc / 2.0, f64::from(self.up_to(720)));
        let side = self.one_of([1.0, -1.0]);
        let angle = self.one_of([0.0, 0.0, 0.0, 0.0, side * (edge - 1.0), side * edge, side * anywhere]);
        let at = ticks::to_seconds(tick, self.tuning.tick_rate);
        Attack { angle, ..Attack::new(at, damage) }.with(|swing| swing.unblockable = self.up_to(11) == 0)
    }

    fn part_of(&mut self, whole: f64, shares: Range<f64>) -> f64 {
        tidy(whole * (self.draws.random_range(shares) * 1e4).round() / 1e4)
    }

    fn up_to(&mut self, most: u32) -> u32 {
        self.draws.random_range(0..=most)
    }

    fn near(&mut self, tick: u32) -> u32 {
        (tick + self.up_to(2)).saturating_sub(1)
    }

    fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.up_to(N as u32 - 1) as usize]
    }
}
