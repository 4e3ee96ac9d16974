//! Draws the orders in which an encounter's enemies attack.

use guardsmith_runtime::inside_arc;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Schedule, Strike};
use crate::model::{Attack, Enemy, Fight, Tuning};
use crate::units::ticks;

/// One enemy's moves and pace, in ticks.
#[derive(Clone, Debug)]
pub struct Repertoire {
    pause: (u32, u32),
    /// Each choice's moves, after the sum of the weights up to its own.
    choices: Vec<(f64, Vec<usize>)>,
}

impl Repertoire {
    pub fn new(enemy: &Enemy, rate: u32) -> Self {
        let summed = enemy.choices().scan(0.0, |sum, (weight, moves)| {
            *sum += weight;
            Some((*sum, moves))
        });
        let [min, max] = [enemy.pause.min, enemy.pause.max].map(|seconds| ticks::in_length(seconds, rate));
        Self { pause: (min, max), choices: summed.collect() }
    }

    /// One draw whatever the range, so that a change of pace leaves the order of moves as it was.
    pub fn pause(&self, draws: &mut Pcg64Mcg) -> u32 {
        let (min, max) = self.pause;
        min + (draws.random::<f64>() * f64::from(max - min + 1)) as u32
    }

    /// The indices of the moves to play next; `None` for an enemy with nothing to draw.
    pub fn choice(&self, draws: &mut Pcg64Mcg) -> Option<&[usize]> {
        let drawn = draws.random::<f64>() * self.choices.last()?.0;
        let index = self.choices.partition_point(|(sum, _)| *sum <= drawn).min(self.choices.len() - 1);
        Some(&self.choices[index].1)
    }
}

/// An encounter, prepared once to draw many orders.
#[derive(Clone, Debug)]
pub struct Encounter {
    /// With no strikes.
    stage: Schedule,
    foes: Vec<Stand>,
    at_once: usize,
}

#[derive(Clone, Debug)]
struct Stand {
    repertoire: Repertoire,
    /// By move.
    moves: Vec<Template>,
}

#[derive(Clone, Debug)]
struct Template {
    wind_up: u32,
    length: u32,
    hits: Vec<Strike>,
}

impl Encounter {
    pub fn new(tuning: &Tuning, fight: &Fight) -> Self {
        let (rate, arc) = (tuning.tick_rate, fight.arc(&tuning.values));
        let mut sources = 0..;
        let mut foes = Vec::new();
        for (attacker, (foe, enemy)) in (0..).zip(fight.enemies.iter().zip(enemies(tuning, fight))) {
            let in_front = inside_arc(foe.angle, arc);
            let moves = enemy.moves.iter().zip(&mut sources).map(|(played, source)| Template {
                wind_up: ticks::in_length(played.swing.startup, rate),
                length: played.swing.ticks(rate),
                hits: Strike::of_swing(&played.swing, rate)
                    .map(|hit| Strike { in_front, attacker, source, ..hit })
                    .collect(),
            });
            foes.push(Stand { moves: moves.collect(), repertoire: Repertoire::new(enemy, rate) });
        }
        let stage = Schedule { attackers: foes.len(), ..Schedule::new(fight, rate, &tuning.values) };
        Self { stage, at_once: fight.at_once.map_or(foes.len(), |limit| limit as usize), foes }
    }

    /// The fight's settings, with no strikes.
    pub fn stage(&self) -> &Schedule {
        &self.stage
    }

    pub fn schedule(&self, seed: u64, run: u32) -> Schedule {
        let (mut strikes, mut attacks) = (Vec::with_capacity(64), 0..);
        self.draw(seed, run, |foe, played, tick| {
            let attack = attacks.next().unwrap_or_default();
            strikes.extend(self.foes[foe].moves[played].hits.iter().map(|hit| hit.placed(attack, tick)));
        });
        self.stage.clone().with_strikes(strikes)
    }

    /// The same order as [`Self::schedule`] gives, as attacks that follow their moves.
    pub fn attacks(&self, tuning: &Tuning, fight: &Fight, seed: u64, run: u32) -> Vec<Attack> {
        let (names, enemies) = (tuning.attacker_names(fight), Vec::from_iter(enemies(tuning, fight)));
        let mut attacks = Vec::new();
        self.draw(seed, run, |foe, played, tick| {
            let attack =
                Attack::of_move(ticks::to_seconds(tick, self.stage.rate), &names[foe], &enemies[foe].moves[played]);
            attacks.push(Attack { angle: fight.enemies[foe].angle, ..attack });
        });
        attacks
    }

    /// Calls `cast` with the enemy, the move and the tick of the first hit, for each move that lands within the fight.
    fn draw(&self, seed: u64, run: u32, mut cast: impl FnMut(usize, usize, u32)) {
        let last_tick = u64::from(self.stage.last_tick);
        // Each enemy draws from a stream of its own, so a change to one leaves the others' draws alone.
        let waiter = |(foe, stand): (usize, &Stand)| {
            let stream = (0x100 + foe as u64) << 32 | u64::from(run);
            let mut draws = Pcg64Mcg::seed_from_u64(super::setup::mixed(seed) ^ stream);
            (u64::from(stand.repertoire.pause(&mut draws)), foe, draws)
        };
        let mut waiters: Vec<_> = self.foes.iter().enumerate().map(waiter).collect();
        let mut turns_free = vec![0; self.at_once.min(self.foes.len())];
        // The enemy that has been ready longest takes the turn that is free soonest.
        while let (Some((ready, foe, draws)), Some(free)) =
            (waiters.iter_mut().min_by_key(|waiter| waiter.0), turns_free.iter_mut().min())
        {
            let (stand, mut tick) = (&self.foes[*foe], (*ready).max(*free));
            if tick > last_tick {
                return;
            }
            let Some(moves) = stand.repertoire.choice(draws) else {
                *ready = u64::MAX;
                continue;
            };
            for &played in moves {
                let lands = tick + u64::from(stand.moves[played].wind_up);
                if lands <= last_tick {
                    cast(*foe, played, lands as u32);
                }
                tick += u64::from(stand.moves[played].length);
            }
            (*free, *ready) = (tick, tick + u64::from(stand.repertoire.pause(draws)));
        }
    }
}

/// The enemy behind each of an encounter's entries.
pub fn enemies<'a>(tuning: &'a Tuning, fight: &'a Fight) -> impl Iterator<Item = &'a Enemy> {
    let index = |name| tuning.enemy_index(name).expect("a valid encounter names the tuning's enemies");
    fight.enemies.iter().map(move |foe| &tuning.enemies[index(&foe.enemy)])
}
