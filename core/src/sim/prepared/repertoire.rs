//! An enemy's moves and pace in ticks, phase by phase.

use std::collections::HashMap;
use std::sync::Arc;

use super::Strike;
use crate::model::{Enemy, Move, Point, Swing};
use crate::units::ticks;

/// One of an encounter's enemies.
#[derive(Clone, Debug)]
pub struct Entry {
    /// As an attacker.
    pub name: String,
    /// From −180 to 180.
    pub angle: f64,
    pub patrol: Vec<Point>,
    /// The source of its first move.
    pub first_source: u32,
    /// The same for the first entry of its kind, as a second Knight's Slash is learnt from the first's.
    pub first_kind: u32,
    pub repertoire: Arc<Repertoire>,
}

#[derive(Debug)]
pub struct Repertoire {
    pub enemy: Enemy,
    /// Its index in the tuning.
    pub index: usize,
    /// By phase.
    pub paces: Vec<Pace>,
    /// By move; empty when no move has one.
    pub cooldowns: Vec<u32>,
    pub stagger: u32,
    pub posture_regen_a_tick: f64,
}

/// How an enemy fights in one phase.
#[derive(Debug)]
pub struct Pace {
    /// The health at which it begins.
    pub from_health: f64,
    pub speed: f64,
    pub pause: (u32, u32),
    pub choices: Vec<Choice>,
    /// By move, for a first hit on tick 0.
    pub hits: Vec<Vec<Strike>>,
    /// The shortest wind-up with which it can open.
    pub fastest: u32,
}

/// A move or a combo.
#[derive(Debug)]
pub struct Choice {
    pub weight: f64,
    /// The sum of the weights up to its own.
    sum: f64,
    pub cuts: Vec<Cut>,
}

/// One move of a choice, in ticks from the choice's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    /// The move's index.
    pub played: usize,
    pub began: u32,
    /// From here to the first hit nothing shows when that will land.
    pub blind_from: u32,
    pub lands: u32,
    pub last_lands: u32,
    pub recovers: u32,
    pub ends: u32,
    /// From here on it is sure to come: its own start, unless the moves before it lead to nothing else.
    pub cue: u32,
    /// The earliest hit that could follow it, for all that can be told from the moves so far.
    pub quiet_until: u32,
}

impl Repertoire {
    pub fn new(enemy: &Enemy, index: usize, rate: u32) -> Self {
        let has_cooldown = enemy.moves.iter().any(|played| played.cooldown > 0.0);
        let cooldowns = enemy.moves.iter().filter(|_| has_cooldown).map(|it| ticks::in_length(it.cooldown, rate));
        Self {
            paces: enemy.phase_numbers().map(|number| Pace::new(enemy, number, rate)).collect(),
            cooldowns: cooldowns.collect(),
            stagger: ticks::in_length(enemy.stagger, rate),
            posture_regen_a_tick: enemy.posture_regen / f64::from(rate),
            enemy: enemy.clone(),
            index,
        }
    }

    /// The index of the phase that it is in with this health.
    #[inline]
    pub fn phase_at(&self, health: f64) -> usize {
        self.paces.iter().rposition(|pace| health <= pace.from_health + guardsmith_runtime::TOLERANCE).unwrap_or(0)
    }

    /// Whether a blow can do anything to it that helps the hero.
    pub fn is_worth_striking(&self) -> bool {
        self.enemy.health.is_some() || self.enemy.posture.is_some()
    }
}

impl Pace {
    fn new(enemy: &Enemy, number: u32, rate: u32) -> Self {
        let (speed, pause) = enemy.pace_in(number);
        let from_health = match (number.checked_sub(2), enemy.health) {
            (None, _) => f64::INFINITY,
            (Some(index), Some(full)) => full * enemy.phases[index as usize].below,
            (Some(_), None) => f64::NEG_INFINITY,
        };
        let sped = |swing: &Swing| if speed == 1.0 { swing.clone() } else { swing.scaled(1.0, speed) };
        let swings = Vec::from_iter(enemy.moves.iter().map(|played| sped(&played.swing)));
        let drawn = enemy.choices_in(number).filter(|(_, moves)| !moves.is_empty());
        let mut choices = Vec::from_iter(drawn.scan(0.0, |sum, (weight, moves)| {
            *sum += weight;
            Some(Choice { weight, sum: *sum, cuts: laid_out(&moves, &swings, rate) })
        }));
        let [min, max] = [pause.min, pause.max].map(|seconds| ticks::in_length(seconds, rate));
        let fastest = choices.iter().map(|choice| choice.cuts[0].lands).min().unwrap_or(u32::MAX);
        foretell(&mut choices, min.saturating_add(fastest));
        let hits_of = |(swing, played): (&Swing, &Move)| {
            let mut hits = Vec::from_iter(Strike::of_swing(swing, rate));
            hits.last_mut().expect("a swing has a hit").knockback = played.knockback as f32;
            hits
        };
        let hits = swings.iter().zip(&enemy.moves).map(hits_of).collect();
        Self { from_health, speed, pause: (min, max.max(min)), choices, hits, fastest }
    }

    #[inline]
    pub fn pause_at(&self, share: f64) -> u32 {
        let (min, max) = self.pause;
        min + (share * f64::from(max - min + 1)) as u32
    }

    /// The index of the choice at this share of the weights; `None` when there is nothing to draw.
    #[inline]
    pub fn choice_at(&self, share: f64) -> Option<usize> {
        let drawn = share * self.choices.last()?.sum;
        Some(self.choices.partition_point(|choice| choice.sum <= drawn).min(self.choices.len() - 1))
    }
}

impl Choice {
    #[inline]
    pub fn last(&self) -> &Cut {
        &self.cuts[self.cuts.len() - 1]
    }
}

impl Cut {
    /// This move in a choice that began on `tick`.
    #[inline]
    pub fn from(&self, tick: u32) -> Self {
        let Self { played, began, blind_from, lands, last_lands, recovers, ends, cue, quiet_until } = *self;
        let [began, blind_from, lands, last_lands, recovers, ends, cue, quiet_until] =
            [began, blind_from, lands, last_lands, recovers, ends, cue, quiet_until].map(|it| it.saturating_add(tick));
        Self { played, began, blind_from, lands, last_lands, recovers, ends, cue, quiet_until }
    }

    /// How far its wind-up shows as having come at `moment`, in ticks. It stands still through the blind time.
    pub fn shown_progress(&self, moment: f64) -> f64 {
        let shown = moment.min(self.blind_from.into()) - f64::from(self.began);
        if moment >= f64::from(self.lands) { 1.0 } else { shown.max(0.0) / f64::from((self.lands - self.began).max(1)) }
    }
}

fn laid_out(moves: &[usize], swings: &[Swing], rate: u32) -> Vec<Cut> {
    let length = |seconds| ticks::in_length(seconds, rate);
    let cut = |next: &mut u32, &played: &usize| {
        let (swing, began) = (&swings[played], *next);
        let lands = began.saturating_add(length(swing.startup));
        let last_lands = lands.saturating_add(swing.flurry_ticks(rate));
        let recovers = last_lands.saturating_add(length(swing.active));
        // A move lasts until its last hit has landed, even when nothing follows that.
        let ends = recovers.saturating_add(length(swing.recovery)).max(last_lands.saturating_add(1));
        let blind_from = lands.saturating_sub(length(swing.blind)).max(began);
        *next = ends;
        Some(Cut { played, began, blind_from, lands, last_lands, recovers, ends, cue: began, quiet_until: ends })
    };
    moves.iter().scan(0, cut).collect()
}

/// Works out what someone who knows the enemy can tell after each move. `rest` is the least time from the end of a
/// choice to the next hit.
fn foretell(choices: &mut [Choice], rest: u32) {
    /// What can follow some moves.
    #[derive(Clone, Copy)]
    struct Sequel {
        /// `None` is the end of the choice.
        next: Option<usize>,
        is_sure: bool,
        soonest: u32,
    }
    let start = |choice: &Choice, step: usize| Vec::from_iter(choice.cuts[..=step].iter().map(|cut| cut.played));
    let mut sequels: HashMap<Vec<usize>, Sequel> = HashMap::new();
    for choice in &*choices {
        for step in 0..choice.cuts.len() {
            let next = choice.cuts.get(step + 1);
            let soonest = next.map_or(rest, |cut| cut.lands - cut.began);
            let own = Sequel { next: next.map(|cut| cut.played), is_sure: true, soonest };
            let known = sequels.entry(start(choice, step)).or_insert(own);
            (known.is_sure, known.soonest) = (known.is_sure && known.next == own.next, known.soonest.min(soonest));
        }
    }
    for choice in choices {
        for step in 0..choice.cuts.len() {
            let (sequel, Cut { ends, cue, .. }) = (sequels[&start(choice, step)], choice.cuts[step]);
            choice.cuts[step].quiet_until = ends.saturating_add(sequel.soonest);
            if let Some(next) = choice.cuts.get_mut(step + 1).filter(|_| sequel.is_sure) {
                next.cue = cue;
            }
        }
    }
}
