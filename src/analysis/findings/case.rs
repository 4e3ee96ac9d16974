//! The fight that findings are made of: its hits, a few runs of it, and copies with a change.

use std::sync::OnceLock;

use super::Mend;
use crate::analysis::fairness::{Fairness, fairness};
use crate::model::{Address, Fight, Habit, Param, Part, Player, Roster, Tuning, validate};
use crate::sim::{Cancelled, HitOutcome, HitRecord, Progress, Schedule, Setup, Strike, Trial};
use crate::units::number::rounded;
use crate::units::ticks;

/// How many runs measure what a hit does, and how many the outcome of a fight.
const HIT_RUNS: u32 = 128;
pub(super) const FIGHT_RUNS: u32 = 256;
/// No further run is played once this many hits are held, so that a huge fight stays quick.
const MOST_HITS: usize = 50_000;

pub(super) type Changes = Vec<(Address, f64)>;

pub(super) struct Case<'a> {
    /// With this fight as its only one.
    pub tuning: Tuning,
    pub setup: Setup,
    pub laid_out: Schedule,
    progress: &'a Progress,
    average_runs: OnceLock<Vec<Vec<HitRecord>>>,
}

/// One hit of an encounter's move, whichever enemy of that kind makes it, or of a scripted attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HitKey(usize, u16);

/// How often something befell a hit, and the run and the tick on which it first did.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub share: f64,
    pub first: Option<(u32, u32)>,
}

impl Tally {
    /// Of cases that each have a run, a tick and whether it befell them.
    pub fn of(cases: impl Iterator<Item = (u32, u32, bool)>) -> Self {
        let (mut all, mut befallen, mut first) = (0_u32, 0_u32, None);
        for (run, tick, befell) in cases {
            (all, befallen) = (all + 1, befallen + u32::from(befell));
            first = first.or(befell.then_some((run, tick)));
        }
        Self { share: f64::from(befallen) / f64::from(all.max(1)), first }
    }
}

impl<'a> Case<'a> {
    pub fn new(tuning: &Tuning, fight: &Fight, setup: &Setup, progress: &'a Progress) -> Self {
        let (fights, values) = (vec![fight.clone()], setup.values);
        Self::of(Tuning { fights, values, goals: Vec::new(), variants: Vec::new(), ..tuning.clone() }, setup, progress)
    }

    fn of(tuning: Tuning, setup: &Setup, progress: &'a Progress) -> Self {
        let setup = Setup { values: tuning.values, habit: Habit::Best, counts_attempts: false, ..*setup };
        let laid_out = Schedule::of(&tuning, &tuning.fights[0]);
        Self { tuning, setup, laid_out, progress, average_runs: OnceLock::new() }
    }

    pub fn fight(&self) -> &Fight {
        &self.tuning.fights[0]
    }

    pub fn ticks(&self, length: Param) -> u32 {
        self.laid_out.ticks(self.setup.values.get(length))
    }

    pub fn seconds(&self, ticks: u32) -> f64 {
        ticks::to_seconds(ticks, self.laid_out.rate)
    }

    /// The runs of hits whose spacing is fixed: a script, or each move and combo of an encounter in each phase.
    pub fn sequences(&self) -> Vec<Vec<Strike>> {
        let mut sequences = vec![self.laid_out.strikes.clone()];
        for (entry, attacker) in
            self.laid_out.entries.iter().zip(0..).filter(|(it, _)| it.first_source == it.first_kind)
        {
            for (pace, choice) in entry.repertoire.paces.iter().flat_map(|it| it.choices.iter().map(move |c| (it, c))) {
                let hits = choice.cuts.iter().flat_map(|cut| {
                    let (cue, source) = (cut.cue.into(), entry.first_source + cut.played as u32);
                    let placed =
                        move |hit: &Strike| Strike { tick: cut.lands + hit.tick, cue, attacker, source, ..*hit };
                    pace.hits[cut.played].iter().map(placed)
                });
                sequences.push(hits.collect());
            }
        }
        sequences
    }

    pub fn key(&self, hit: &Strike) -> HitKey {
        HitKey(if self.laid_out.is_encounter() { self.laid_out.kind_of(hit) } else { hit.attack }, hit.part)
    }

    /// The names of its attacker and its move. A scripted attack that follows no move has none.
    fn origin(&self, hit: &Strike) -> Option<(&str, &str)> {
        let Some(entry) = self.laid_out.entries.get(hit.attacker as usize) else {
            let attack = &self.fight().attacks[hit.attack];
            return attack.link.as_ref().map(|link| (attack.attacker.as_str(), link.name.as_str()));
        };
        let enemy = &entry.repertoire.enemy;
        Some((&enemy.name, &enemy.moves[(hit.source - entry.first_source) as usize].name))
    }

    /// "Knight: Flurry (hit 2)", or "Slash at 1.2 s".
    pub fn name(&self, hit: &Strike) -> String {
        let name = match self.origin(hit).filter(|_| self.laid_out.is_encounter()) {
            Some((enemy, name)) => format!("{enemy}: {name}"),
            None => {
                let attack = &self.fight().attacks[hit.attack];
                format!("{} at {} s", attack.title(), rounded(attack.at, 2))
            }
        };
        if hit.part == 0 { name } else { format!("{name} (hit {})", hit.part + 1) }
    }

    /// A number of the hit's move: of its first hit for a `part` of 0, and else of that follow-up.
    pub fn address(&self, hit: &Strike, part: u16, key: &str) -> Option<Address> {
        self.address_in(self.origin(hit)?, part.into(), key)
    }

    pub fn address_in(&self, (attacker, name): (&str, &str), part: usize, key: &str) -> Option<Address> {
        let enemy = self.tuning.enemies[Roster::new(&self.tuning.enemies).enemy_of(attacker)?].name.clone();
        match part.checked_sub(1) {
            None => Part::Swing(enemy, name.into()).address(key),
            Some(index) => Part::FollowUp(enemy, name.into(), index).address(key),
        }
    }

    /// A change that makes a length this many ticks longer.
    pub fn lengthened(&self, address: Address, by: u32) -> Option<Changes> {
        let length = self.laid_out.ticks(self.tuning.number(&address)?);
        Some(vec![(address, self.seconds(length + by))])
    }

    pub fn fare(&self, player: Player, runs: u32) -> Result<Fairness, Cancelled> {
        fairness(&self.tuning, self.fight(), &Setup { runs, ..self.setup }, player, self.progress)
    }

    pub fn trial(&self, player: Player, habit: Habit, runs: u32) -> Result<Trial<'_>, Cancelled> {
        Trial::new(&self.laid_out, &Setup { habit, runs, ..self.setup }, player, self.progress)
    }

    /// The hits of a few runs.
    pub fn runs(&self, player: Player, habit: Habit) -> Result<Vec<Vec<HitRecord>>, Cancelled> {
        // As many runs as the tuning has settle the tactic that a replay will show.
        let (trial, mut runs, mut held) = (self.trial(player, habit, self.setup.runs)?, Vec::new(), 0);
        while runs.len() < HIT_RUNS.min(self.setup.runs) as usize && held < MOST_HITS {
            let hits = trial.hits(runs.len() as u32)?;
            held += hits.len();
            runs.push(hits);
        }
        Ok(runs)
    }

    /// How often this hit has such an outcome for the average player.
    pub fn tally(&self, key: HitKey, is_such: impl Fn(HitOutcome) -> bool) -> Result<Tally, Cancelled> {
        // Not `get_or_init`, in which a thread that helps with other work while it waits could come back here.
        if self.average_runs.get().is_none() {
            _ = self.average_runs.set(self.runs(Player::Average, Habit::Best)?);
        }
        let runs = (0..).zip(self.average_runs.get().into_iter().flatten());
        let hits = runs.flat_map(|(run, hits)| hits.iter().map(move |hit| (run, hit)));
        let own = hits.filter(|(_, hit)| self.key(&hit.strike) == key && hit.outcome != HitOutcome::Cancelled);
        Ok(Tally::of(own.map(|(run, hit)| (run, hit.strike.tick, is_such(hit.outcome)))))
    }

    /// The first of `candidates` for whose copy `measure` gives a share, which it does only when the flaw is gone.
    pub fn mend(
        &self,
        candidates: impl IntoIterator<Item = Changes>,
        measure: impl Fn(&Case) -> Result<Option<f64>, Cancelled>,
    ) -> Result<Option<Mend>, Cancelled> {
        let setup = Setup { runs: self.setup.runs.min(FIGHT_RUNS), ..self.setup };
        for changes in candidates {
            let mut copy = self.tuning.clone();
            changes.iter().for_each(|(address, amount)| copy.set_number(address, *amount));
            if copy != self.tuning
                && validate(&copy).is_ok()
                && let Some(after) = measure(&Self::of(copy, &setup, self.progress))?
            {
                return Ok(Some(Mend { changes, after }));
            }
        }
        Ok(None)
    }
}
