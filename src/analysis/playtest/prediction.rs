//! What simulated players do in the fights that were logged, to set beside what the people did.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::replay::Replayer;
use super::share::Tally;
use crate::model::{Habit, Player, Population};
use crate::sim::{
    Cancelled, Combat, Contender, Ending, HitOutcome, HitRecord, Luck, Memory, Observer, Progress, Schedule, Setup,
    Standing, Troupe,
};
use crate::units::names::{caseless, normalised};

/// Each player plays about this many runs of the encounters, and meets about this many hits in scripts.
const RUNS: usize = 2_000;
const SCRIPTED_HITS: usize = 20_000;
/// What one run adds to the progress, which counts logged hits, and about what all of a study's predictions do.
const RUN_WORK: u64 = 2;
pub const WORK: u64 = 4 * RUNS as u64 * RUN_WORK;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Prediction {
    /// By the replayer's move.
    pub moves: Vec<Tally>,
    pub parry_share: Option<f64>,
    /// Where the attempts were at encounters of the tuning's that can be won.
    pub win_share: Option<f64>,
}

/// Some attempts at one fight, or one attempt's own hits where the tuning has no such encounter.
struct Venue {
    fight: Schedule,
    /// By source: the replayer's move.
    moves: Vec<Option<usize>>,
    /// The attempts that each tester made.
    sittings: Vec<usize>,
    /// How often those are played.
    rounds: usize,
}

pub struct Predictor<'a> {
    venues: Vec<Venue>,
    setup: &'a Setup,
    move_count: usize,
}

impl<'a> Predictor<'a> {
    /// `places` gives a tester's place in the population.
    pub fn new(
        replayer: &Replayer,
        attempts: &[usize],
        setup: &'a Setup,
        (population, places): (&Population, &HashMap<usize, usize>),
    ) -> Self {
        let (log, tuning) = (replayer.log, replayer.tuning);
        let (mut encounters, mut scripts) = (BTreeMap::<usize, BTreeMap<usize, usize>>::new(), Vec::new());
        for attempt in attempts.iter().map(|&index| &log.attempts[index]).filter(|it| !it.hits.is_empty()) {
            match replayer.fight_of(attempt).filter(|&fight| tuning.fights[fight].is_encounter()) {
                Some(fight) => *encounters.entry(fight).or_default().entry(attempt.tester).or_default() += 1,
                None => scripts.push(attempt),
            }
        }
        let key = |enemy: &str, name: &str| (caseless(enemy), normalised(name));
        let by_name: HashMap<_, _> =
            replayer.moves.iter().map(|it| key(&it.met.enemy, &it.met.name)).zip(0..).collect();
        let find =
            |(enemy, name): (&str, &str)| by_name.get(&key(enemy, name)).or(by_name.get(&key("", name))).copied();
        let tries = encounters.values().flat_map(BTreeMap::values).sum::<usize>();
        let mut venues = Vec::from_iter(encounters.into_iter().map(|(index, sittings)| {
            let mut fight = Schedule::of(tuning, &tuning.fights[index]);
            let enemies = fight.entries.iter().map(|entry| &entry.repertoire.enemy);
            let names = enemies.flat_map(|enemy| enemy.moves.iter().map(|it| (enemy.name.as_str(), it.name.as_str())));
            let (moves, troupe) = (names.clone().map(find).collect(), Troupe::new(population, names));
            fight.testers = Some(troupe);
            let sittings = sittings.into_values().step_by(tries.div_ceil(RUNS)).map(|count| count.min(RUNS)).collect();
            Venue { fight, moves, sittings, rounds: RUNS.div_ceil(tries) }
        }));
        let hits = scripts.iter().map(|attempt| attempt.hits.len()).sum::<usize>().max(1);
        let rounds = venues.first().map_or(SCRIPTED_HITS.div_ceil(hits), |venue| venue.rounds);
        for attempt in scripts.into_iter().step_by(hits.div_ceil(SCRIPTED_HITS)) {
            let mut fight = replayer.stage(attempt, tuning.tick_rate, 0).immortal().schedule;
            let mut moves = vec![None; fight.source_count];
            for (strike, hit) in fight.strikes.iter().zip(&attempt.hits) {
                moves[strike.source as usize] = Some(replayer.places[hit.played]);
            }
            let names = moves.iter().flatten().map(|&it| &replayer.moves[it].met);
            let mut troupe = Troupe::new(population, names.map(|met| (met.enemy.as_str(), met.name.as_str())));
            troupe.only = places.get(&attempt.tester).copied();
            fight.testers = Some(troupe);
            venues.push(Venue { fight, moves, sittings: vec![1], rounds });
        }
        Self { venues, setup, move_count: replayer.moves.len() }
    }

    pub fn has_encounter(&self) -> bool {
        self.venues.iter().any(|venue| venue.fight.is_encounter())
    }

    pub fn make_testers_bold(&mut self) {
        let troupes = self.venues.iter_mut().filter_map(|venue| venue.fight.testers.as_mut());
        troupes.for_each(|troupe| troupe.population.is_bold = true);
    }

    /// A newcomer meets an encounter as often as a tester did, learning as they go.
    pub fn predict(&self, player: Player, is_newcomer: bool, progress: &Progress) -> Result<Prediction, Cancelled> {
        let (mut moves, mut parries, mut wins) =
            (vec![Tally::default(); self.move_count], Tally::default(), Tally::default());
        let mut runs = 0..;
        for Venue { fight, moves: places, sittings, rounds } in &self.venues {
            let setup = Setup { habit: if fight.is_encounter() { Habit::Best } else { Habit::Parry }, ..*self.setup };
            let contender = Contender::new(fight, &setup, player, progress)?;
            let mut sources = Parries(vec![Tally::default(); fight.source_count]);
            for &attempts in sittings.iter().cycle().take(rounds * sittings.len()) {
                let mut memory = (is_newcomer && fight.is_encounter()).then(|| Memory::blank(fight, &setup));
                for run in runs.by_ref().take(attempts) {
                    progress.advance(RUN_WORK)?;
                    let luck = Luck::of_run(setup.seed, run);
                    let mut combat = Combat::new(fight, &setup, luck, Standing, &mut sources);
                    contender.play(fight, &mut combat, luck, memory.as_mut());
                    memory.iter_mut().for_each(Memory::end_attempt);
                    wins.note(fight.can_be_won.then(|| combat.ending() == Ending::Won));
                }
            }
            for (&source, place) in sources.0.iter().zip(places) {
                parries = Tally::sum([parries, source]);
                place.iter().for_each(|&place| moves[place] = Tally::sum([moves[place], source]));
            }
        }
        Ok(Prediction { moves, parry_share: parries.share(), win_share: wins.share() })
    }
}

/// By source.
struct Parries(Vec<Tally>);

impl Observer for &mut Parries {
    fn hit(&mut self, hit: &HitRecord) {
        let is_chance = hit.strike.parryable() && hit.outcome != HitOutcome::Cancelled;
        self.0[hit.strike.source as usize].note(is_chance.then_some(hit.outcome == HitOutcome::Parried));
    }
}
