//! The fight that findings are made of: its first orders, the names of its hits, and copies of it with a change.

use std::collections::HashMap;

use super::{Finding, FindingKind};
use crate::model::{Fight, Param, Player, Roster, Swing, Tuning};
use crate::sim::{Cancelled, HitRecord, Progress, Schedule, Setup, Source, Strike, Trial, order};
use crate::units::number::rounded;
use crate::units::ticks;

/// How many of an encounter's orders are searched, at most.
const ORDERS: u32 = 32;
/// Runs are played until they hold about this many hits, so that a huge fight stays quick.
const HITS: usize = 50_000;

pub(super) struct Case<'a> {
    /// With this fight as its only one.
    tuning: Tuning,
    pub setup: Setup,
    pub progress: &'a Progress,
    pub orders: Schedule,
    /// The orders that are searched, by run: one, of a script.
    pub searched: Vec<Schedule>,
    sources: Vec<Source>,
    /// By source: the first that is the same move, as a second Knight's Slash is the first's.
    originals: Vec<u32>,
}

/// What a designer would change to change a hit: a move, all of a script's attacks of one name, or one attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Culprit {
    Source(u32),
    Attack(usize),
}

impl<'a> Case<'a> {
    pub fn new(tuning: &Tuning, fight: &Fight, setup: &Setup, progress: &'a Progress) -> Self {
        let fights = vec![fight.clone()];
        let (hero, setup) = (tuning.hero, &Setup { counts_attempts: false, ..*setup });
        let enemies = if fight.is_encounter() { tuning.enemies.clone() } else { Vec::new() };
        let alone =
            Tuning { tick_rate: tuning.tick_rate, values: setup.values, hero, enemies, fights, ..Tuning::default() };
        Self::of(alone, setup, progress)
    }

    fn of(tuning: Tuning, setup: &Setup, progress: &'a Progress) -> Self {
        let (orders, sources) =
            (Schedule::of(&tuning, &tuning.fights[0]), Schedule::sources(&tuning, &tuning.fights[0]));
        let mut searched = vec![order(&orders, setup, 0).into_owned()];
        let count = if orders.is_encounter() { affordable(ORDERS.min(setup.runs), &searched[0]) } else { 1 };
        searched.extend((1..count).map(|run| order(&orders, setup, run).into_owned()));
        let (roster, mut firsts) = (Roster::new(&tuning.enemies), HashMap::new());
        let originals = Vec::from_iter((0..).zip(&sources).map(|(index, source)| {
            roster
                .enemy_of(&source.attacker)
                .map_or(index, |enemy| *firsts.entry((enemy, &source.name)).or_insert(index))
        }));
        Self {
            setup: Setup { values: tuning.values, ..*setup },
            tuning,
            progress,
            orders,
            searched,
            sources,
            originals,
        }
    }

    pub fn fight(&self) -> &Fight {
        &self.tuning.fights[0]
    }

    pub fn rate(&self) -> u32 {
        self.tuning.tick_rate
    }

    pub fn ticks_of(&self, param: Param) -> u32 {
        ticks::in_length(self.setup.values.get(param), self.rate())
    }

    /// Every hit of the searched orders, with its run.
    pub fn strikes(&self) -> impl Iterator<Item = (u32, &Strike)> {
        (0..).zip(&self.searched).flat_map(|(run, order)| order.strikes.iter().map(move |strike| (run, strike)))
    }

    /// The hits of the average player's first runs, up to `most`.
    pub fn average_runs(&self, most: u32) -> Result<Vec<(u32, Vec<HitRecord>)>, Cancelled> {
        let trial = Trial::new(&self.orders, &self.setup, Player::Average, self.progress)?;
        (0..affordable(most.min(self.setup.runs), &self.searched[0])).map(|run| Ok((run, trial.hits(run)?))).collect()
    }

    /// A finding that any run of `player` on the order of `run` shows.
    pub fn finding(&self, kind: FindingKind, detail: String, player: Player, (run, tick): (u32, u32)) -> Finding {
        Finding::new(kind, detail, player, self.orders.is_encounter().then_some(run), tick)
    }

    /// The hit's move in an encounter, and its own attack in a script.
    pub fn origin(&self, strike: &Strike) -> Culprit {
        match self.orders.is_encounter() {
            false => Culprit::Attack(strike.attack),
            // Where an enemy stands is its own matter, not its kind's.
            true if !strike.in_front => Culprit::Source(strike.source),
            true => Culprit::Source(self.originals[strike.source as usize]),
        }
    }

    /// As [`Self::origin`], but a script's attacks of one name go together.
    pub fn culprit(&self, strike: &Strike) -> Culprit {
        let is_named = !self.sources[strike.source as usize].name.is_empty();
        if is_named && !self.orders.is_encounter() { Culprit::Source(strike.source) } else { self.origin(strike) }
    }

    /// "Knight: Slash", or "Slash at 1.2 s".
    pub fn name(&self, culprit: Culprit) -> String {
        match culprit {
            Culprit::Source(index) => self.sources[index as usize].title(),
            Culprit::Attack(index) => {
                let attack = &self.fight().attacks[index];
                format!("{} at {} s", attack.title(), rounded(attack.at, 2))
            }
        }
    }

    /// Its attacker's move or its attack, and for a follow-up which hit it is: "Knight: Flurry (hit 2)".
    pub fn describe(&self, strike: &Strike) -> String {
        let name =
            self.name(if self.orders.is_encounter() { Culprit::Source(strike.source) } else { self.origin(strike) });
        if strike.part == 0 { name } else { format!("{name} (hit {})", strike.part + 1) }
    }

    /// The same fight, with a change to be tried.
    pub fn changed(&self, change: impl FnOnce(&mut Tuning)) -> Self {
        let mut tuning = self.tuning.clone();
        change(&mut tuning);
        Self::of(tuning, &self.setup, self.progress)
    }

    pub fn with_length(&self, param: Param, length: u32) -> Self {
        self.changed(|tuning| tuning.values = tuning.values.with(param, ticks::to_seconds(length, self.rate())))
    }

    pub fn with_swings(&self, culprit: Culprit, change: impl Fn(&mut Swing)) -> Self {
        self.changed(|tuning| match culprit {
            Culprit::Attack(index) => change(&mut tuning.fights[0].attacks[index].swing),
            Culprit::Source(index) => {
                let Source { attacker, name } = &self.sources[index as usize];
                let attacks = tuning.fights[0].attacks.iter_mut();
                let named = attacks.filter(|it| it.attacker == *attacker && it.label() == name);
                named.for_each(|attack| change(&mut attack.swing));
                if let Some(enemy) = Roster::new(&tuning.enemies).enemy_of(attacker) {
                    let moves = tuning.enemies[enemy].moves.iter_mut();
                    moves.filter(|it| it.name == *name).for_each(|played| change(&mut played.swing));
                }
            }
        })
    }
}

fn affordable(runs: u32, order: &Schedule) -> u32 {
    runs.min((HITS / order.strikes.len().max(1)) as u32).max(1)
}

/// Bisects for the least change from 1 to `most` that `mends`, where a change of 0 does not. Whatever it gives was
/// tried and mends, and a change smaller by one does not.
pub(super) fn least_change<T>(
    most: u32,
    mut mends: impl FnMut(u32) -> Result<Option<T>, Cancelled>,
) -> Result<Option<(u32, T)>, Cancelled> {
    let Some(result) = (if most > 0 { mends(most)? } else { None }) else { return Ok(None) };
    let (mut short, mut enough) = (0, (most, result));
    while enough.0 - short > 1 {
        let middle = short.midpoint(enough.0);
        match mends(middle)? {
            Some(result) => enough = (middle, result),
            None => short = middle,
        }
    }
    Ok(Some(enough))
}
