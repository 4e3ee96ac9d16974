use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use guardsmith_runtime::inside_arc;

use super::{Entry, Kit, Repertoire, Strike, Troupe};
use crate::model::{Fight, Tuning, Values};
use crate::units::ticks;

/// A fight on ticks. Of the values it depends only on the arc and the stun, so one serves a whole slider.
/// Only a script can be serialised.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Schedule {
    pub rate: u32,
    pub duration: f64,
    pub last_tick: u32,
    /// A script's, in landing order, without the hits that fall past the end.
    pub strikes: Vec<Strike>,
    /// The fight's own holds: sorted, with those that touch joined.
    pub holds: Vec<Range<u32>>,
    pub start_meter: Option<f64>,
    pub health: f64,
    /// What every guard covers, in degrees.
    pub arc: f64,
    pub stun_ticks: u32,
    pub protection_ticks: Option<u32>,
    pub attackers: usize,
    /// How many sources its hits can have.
    pub source_count: usize,
    /// An encounter's.
    #[serde(skip)]
    pub entries: Vec<Entry>,
    /// How many of them may attack at a time.
    pub at_once: usize,
    pub can_be_won: bool,
    pub has_shields: bool,
    /// In a script the hero only guards.
    #[serde(skip)]
    pub kit: Kit,
    /// The people of the tuning's playtest.
    pub testers: Option<Troupe>,
}

/// Where hits come from: one attacker's move, or its scripted attacks of one name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Source {
    pub attacker: String,
    pub name: String,
}

impl Schedule {
    /// Lays out a script or an encounter.
    pub fn of(tuning: &Tuning, fight: &Fight) -> Self {
        let (rate, mut script) = (tuning.tick_rate, Self::new(fight, tuning.tick_rate, &tuning.values));
        script.testers = tuning.population.as_ref().map(|population| {
            let sources = Self::sources(tuning, fight);
            Troupe::new(population, sources.iter().map(|it| (it.attacker.as_str(), it.name.as_str())))
        });
        if !fight.is_encounter() {
            return script;
        }
        let (mut entries, mut source_count) = (Vec::<Entry>::new(), 0);
        for (spawn, name) in fight.enemies.iter().zip(tuning.attacker_names(fight)) {
            let index = tuning.enemy_index(&spawn.enemy).expect("a valid encounter names the tuning's enemies");
            let first_source = source_count as u32;
            let (first_kind, repertoire) = match entries.iter().find(|entry| entry.repertoire.index == index) {
                Some(first) => (first.first_kind, first.repertoire.clone()),
                None => (first_source, Arc::new(Repertoire::new(&tuning.enemies[index], index, rate))),
            };
            source_count += repertoire.enemy.moves.len();
            let (angle, patrol) = (180.0 - (180.0 - spawn.angle).rem_euclid(360.0), spawn.patrol.clone());
            entries.push(Entry { name, angle, patrol, first_source, first_kind, repertoire });
        }
        let at_once = fight.at_once.map_or(entries.len(), |limit| entries.len().min(limit as usize));
        let (can_be_won, kit) = (tuning.can_be_won(fight), Kit::new(&tuning.hero, rate));
        let has_shields = entries.iter().any(|entry| entry.repertoire.enemy.build.shield);
        Self { attackers: entries.len(), source_count, entries, at_once, has_shields, can_be_won, kit, ..script }
    }

    /// Lays out a script.
    pub fn new(script: &Fight, rate: u32, values: &Values) -> Self {
        let arc = script.arc(values);
        let (mut attackers, mut sources) = (HashMap::new(), HashMap::new());
        let mut strikes = Vec::with_capacity(script.attacks.len());
        for (index, attack) in script.attacks.iter().enumerate() {
            let (new_attacker, new_source) = (attackers.len() as u32, sources.len() as u32);
            let attacker = *attackers.entry(attack.attacker.as_str()).or_insert(new_attacker);
            let source = *sources.entry((attacker, attack.label())).or_insert(new_source);
            let (tick, angle, in_front) =
                (ticks::at_moment(attack.at, rate), attack.bearing(), inside_arc(attack.angle, arc));
            let hits = Strike::of_swing(&attack.swing, rate);
            strikes.extend(hits.map(|hit| Strike { angle, in_front, attacker, source, ..hit.placed(index, tick) }));
        }
        let last_tick = ticks::at_moment(script.duration, rate);
        strikes.retain(|strike| strike.tick <= last_tick);
        // A stable sort: attacks on one tick land in file order.
        strikes.sort_by_key(|strike| strike.tick);
        learn_combos(&mut strikes, attackers.len());
        Self {
            rate,
            duration: script.duration,
            last_tick,
            strikes,
            holds: joined_holds(script, rate),
            start_meter: script.start_meter,
            health: script.health,
            arc,
            stun_ticks: ticks::in_length(script.stun(values), rate),
            protection_ticks: (script.hit_protection > 0.0).then(|| ticks::in_length(script.hit_protection, rate)),
            attackers: attackers.len(),
            source_count: sources.len(),
            entries: Vec::new(),
            at_once: 0,
            can_be_won: false,
            has_shields: false,
            kit: Kit::default(),
            testers: None,
        }
    }

    /// A script of these hits, under this fight's settings.
    pub fn with_strikes(&self, strikes: Vec<Strike>) -> Self {
        Self {
            strikes,
            holds: self.holds.clone(),
            entries: Vec::new(),
            at_once: 0,
            can_be_won: false,
            kit: Kit::default(),
            testers: self.testers.clone(),
            ..*self
        }
    }

    #[inline]
    pub fn is_encounter(&self) -> bool {
        !self.entries.is_empty()
    }

    pub fn ticks(&self, seconds: f64) -> u32 {
        ticks::in_length(seconds, self.rate)
    }

    /// The source that stands for the same move of every enemy of its kind.
    #[inline]
    pub fn kind_of(&self, strike: &Strike) -> usize {
        let entry = self.entries.get(strike.attacker as usize);
        entry.map_or(strike.source, |entry| strike.source - entry.first_source + entry.first_kind) as usize
    }

    /// What a strike's `source` indexes.
    pub fn sources(tuning: &Tuning, fight: &Fight) -> Vec<Source> {
        let source = |attacker: &str, name: &str| Source { attacker: attacker.into(), name: name.into() };
        let mut seen = HashSet::new();
        let scripted = fight.attacks.iter().map(|it| (it.attacker.as_str(), it.label())).filter(|it| seen.insert(*it));
        let mut sources: Vec<Source> = scripted.map(|(attacker, name)| source(attacker, name)).collect();
        for (attacker, spawn) in tuning.attacker_names(fight).iter().zip(&fight.enemies) {
            let moves = tuning.enemy_index(&spawn.enemy).into_iter().flat_map(|index| &tuning.enemies[index].moves);
            sources.extend(moves.map(|played| source(attacker, &played.name)));
        }
        sources
    }
}

impl Source {
    /// "Knight: Slash".
    pub fn title(&self) -> String {
        let name = if self.name.is_empty() { "Attack" } else { &self.name };
        if self.attacker.is_empty() { name.into() } else { format!("{}: {name}", self.attacker) }
    }
}

/// A scripted attack that begins before its attacker's last one is over is part of a combo, which players have learnt.
fn learn_combos(strikes: &mut [Strike], attackers: usize) {
    let mut last = vec![(i64::MIN, 0); attackers];
    for strike in strikes {
        let (ends, cue) = &mut last[strike.attacker as usize];
        if strike.cue <= *ends {
            strike.cue = strike.cue.min(*cue);
        }
        (*ends, *cue) = (i64::from(strike.ends).max(*ends), strike.cue);
    }
}

fn joined_holds(fight: &Fight, rate: u32) -> Vec<Range<u32>> {
    let mut holds: Vec<Range<u32>> = fight.holds.iter().map(|hold| hold.ticks(rate)).collect();
    holds.sort_by_key(|hold| hold.start);
    holds.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(later.end);
        }
        touches
    });
    holds
}
