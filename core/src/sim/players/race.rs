//! Tactics tried in the fight itself, on the same draws, until one is left. Among equals the earliest is taken.

use std::ops::Range;

use rayon::prelude::*;

use super::Contender;
use crate::model::Metric;
use crate::sim::{Cancelled, Combat, Ending, Luck, Progress, Schedule, Setup, Standing, Totals};

/// The draws on which tactics are tried are not those that are reported, and are the same for every seed.
const TRYING_SEED: u64 = 0x7AC7_1C5A_11ED_0001;
/// Tactics are first tried this many times each, and then twice as often while it is unclear which is best.
const FIRST_TRIES: u32 = 16;
/// The tuning's runs bound the tries, within these.
const MOST_TRIES: (u32, u32) = (128, 2048);
/// A tactic is dropped once it is this many standard errors short of leading by a share of wins that would matter.
const ERRORS: f64 = 2.2;
const MATTERS: f64 = 0.04;
/// Where wins are rare, a few more of them save many attempts: then this much matters, and this part of the leader's.
const MATTERS_IF_RARE: (f64, f64) = (0.01, 0.25);
/// How much a close defeat or an easy win counts, beside the win itself.
const MARGIN_WORTH: f64 = 0.1;

pub(in crate::sim) struct Race {
    /// Those who are still in it, each with a score for every try so far.
    pub field: Vec<(Contender, Vec<f64>)>,
    most_tries: u32,
    can_be_won: bool,
}

impl Race {
    /// What [`Self::endurance`] reads.
    pub const METRICS: [Metric; 3] = [Metric::DeathShare, Metric::SurvivalTime, Metric::DamageShare];

    pub fn new(field: Vec<Contender>, fight: &Schedule, setup: &Setup) -> Self {
        let field = field.into_iter().map(|contender| (contender, Vec::new())).collect();
        Self { field, most_tries: setup.runs.clamp(MOST_TRIES.0, MOST_TRIES.1), can_be_won: fight.can_be_won }
    }

    pub fn luck_of_try(number: u32) -> Luck {
        Luck::of_run(TRYING_SEED, number)
    }

    /// The score where there is no winning: 1 for staying alive, and a little more or less for how near it was.
    pub fn endurance(fight: &Schedule, totals: &Totals) -> f64 {
        let [died, seconds, damage] = Self::METRICS.map(|metric| totals[metric]);
        1.0 - died + MARGIN_WORTH * (seconds / fight.duration - damage)
    }

    /// `None` once one is left.
    pub fn next_tries(&self) -> Option<Range<u32>> {
        let tried = self.field[0].1.len() as u32;
        (self.field.len() > 1).then(|| tried..(2 * tried).clamp(FIRST_TRIES, self.most_tries))
    }

    /// Drops those who cannot lead any more.
    pub fn thin(&mut self) {
        let sums = Vec::from_iter(self.field.iter().map(|(_, scores)| scores.iter().sum::<f64>()));
        let leader = (1..sums.len()).fold(0, |best, next| if sums[next] > sums[best] + 1e-9 { next } else { best });
        let (leading, mut index) = (self.field[leader].1.clone(), 0..);
        let goes_on = leading.len() < self.most_tries as usize;
        let wins = if self.can_be_won { (sums[leader] / leading.len() as f64).max(0.0) } else { 1.0 };
        let matters = MATTERS.min(MATTERS_IF_RARE.0 + MATTERS_IF_RARE.1 * wins);
        self.field
            .retain(|(_, scores)| index.next() == Some(leader) || goes_on && most_lead(scores, &leading) > matters);
    }

    pub fn winner(mut self) -> Contender {
        self.field.swap_remove(0).0
    }

    pub fn run(mut self, fight: &Schedule, setup: &Setup, progress: &Progress) -> Result<Contender, Cancelled> {
        while let Some(tries) = self.next_tries() {
            let try_out = |(contender, scores): &mut (Contender, Vec<f64>)| {
                tries.clone().try_for_each(|number| {
                    scores.push(score(contender, fight, setup, Self::luck_of_try(number)));
                    progress.advance(0)
                })
            };
            // A short script's tries take less time than handing them to another thread.
            if fight.is_encounter() {
                self.field.par_iter_mut().try_for_each(try_out)?;
            } else {
                self.field.iter_mut().try_for_each(try_out)?;
            }
            self.thin();
        }
        Ok(self.winner())
    }
}

/// 1 for a win, and a little more or less for how near it was.
fn score(contender: &Contender, fight: &Schedule, setup: &Setup, luck: Luck) -> f64 {
    let mut combat = Combat::new(fight, setup, luck, Standing, ());
    contender.play(fight, &mut combat, luck, None);
    let left = || {
        let full = fight.entries.iter().filter_map(|entry| entry.repertoire.enemy.health).sum::<f64>();
        combat.foes.iter().map(|foe| foe.health).sum::<f64>() / full
    };
    match combat.ending() {
        _ if !fight.can_be_won => Race::endurance(fight, &combat.totals(fight)),
        Ending::Won => 1.0 + MARGIN_WORTH * combat.health() / fight.health,
        _ => -MARGIN_WORTH * left(),
    }
}

/// The most by which it may yet turn out to be ahead.
fn most_lead(scores: &[f64], leading: &[f64]) -> f64 {
    /// Added to the squares, as a few equal runs do not show that the two never part.
    const DOUBT: f64 = 0.25;
    let (count, gaps) = (scores.len() as f64, scores.iter().zip(leading).map(|(own, leader)| own - leader));
    let mean = gaps.clone().sum::<f64>() / count;
    let squares = gaps.map(|gap| (gap - mean) * (gap - mean)).sum::<f64>() + DOUBT;
    mean + ERRORS * squares.sqrt() / count
}
