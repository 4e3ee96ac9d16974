//! A logged attempt as a script, and its presses played on the simulator.

use std::collections::{BTreeSet, HashMap};

use crate::format::table::log::{Attempt, Log, Outcome};
use crate::model::{Attack, Fight, Hold, MetMove, Swing, Tuning};
use crate::sim::{Act, Combat, HitOutcome, Input, Kit, Luck, Schedule, Setup, Standing, Trace};
use crate::units::names::{caseless, normalised};
use crate::units::ticks;

/// Seconds ahead of an attempt's first event at which its script begins.
const RUN_UP: f64 = 1.0;
/// Keeps a script's ticks within range at any rate.
const LONGEST: f64 = 1e6;

/// A move of the log's, which all enemies of a kind share.
pub struct KnownMove<'a> {
    pub met: MetMove,
    /// The tuning's own, with its enemy's index unless only a script has it.
    pub tuned: Option<(&'a Swing, Option<usize>)>,
}

/// A log, read against a tuning.
pub struct Replayer<'a> {
    pub log: &'a Log,
    pub tuning: &'a Tuning,
    pub moves: Vec<KnownMove<'a>>,
    /// By the log's move: its place in `moves`.
    pub places: Vec<usize>,
    /// Of all the tuning's moves and attacks, in ticks.
    pub shortest_wind_up: u32,
    has_releases: bool,
}

/// An attempt laid out on ticks, with one attack and one strike for each of its hits, in their order.
pub struct Staged {
    pub script: Fight,
    pub schedule: Schedule,
    pub dodges: Vec<u32>,
    /// The hits that the game says were dodged. They never met the guard, whether by timing or by distance.
    dodged: Vec<usize>,
}

impl<'a> Replayer<'a> {
    pub fn new(log: &'a Log, tuning: &'a Tuning) -> Self {
        let of_enemies = tuning.enemies.iter().enumerate().flat_map(|(index, enemy)| {
            enemy.moves.iter().map(move |it| (enemy.name.as_str(), it.name.as_str(), (&it.swing, Some(index))))
        });
        let scripted = tuning.fights.iter().flat_map(|fight| &fight.attacks);
        let of_scripts = scripted.map(|it| (it.attacker.as_str(), it.label(), (&it.swing, None)));
        let swings = of_enemies.chain(of_scripts);
        let wind_ups = swings.clone().map(|(_, _, (swing, _))| ticks::in_length(swing.startup, tuning.tick_rate));
        let (shortest_wind_up, mut tuned) = (wind_ups.min().unwrap_or(u32::MAX), HashMap::new());
        for (enemy, name, found) in swings.filter(|(_, name, _)| !name.is_empty()) {
            for enemy in [caseless(enemy), String::new()] {
                tuned.entry((enemy, normalised(name))).or_insert(found);
            }
        }
        let enemies = Vec::from_iter((0..log.foes.len()).map(|foe| log.enemy_of(foe, tuning)));
        let (mut moves, mut seen) = (Vec::new(), HashMap::new());
        let places = Vec::from_iter(log.moves.iter().map(|logged| {
            let key = (caseless(enemies[logged.foe]), normalised(&logged.name));
            *seen.entry(key).or_insert_with_key(|key| {
                let met = MetMove { enemy: enemies[logged.foe].into(), name: logged.name.clone() };
                moves.push(KnownMove { met, tuned: tuned.get(key).copied() });
                moves.len() - 1
            })
        }));
        let has_releases = log.attempts.iter().flat_map(|it| &it.presses).any(|press| press.up.is_some());
        Self { log, tuning, moves, places, shortest_wind_up, has_releases }
    }

    pub fn known(&self, played: usize) -> &KnownMove<'a> {
        &self.moves[self.places[played]]
    }

    /// The index of the tuning's fight that this was an attempt at, as far as its moves show.
    pub fn fight_of(&self, attempt: &Attempt) -> Option<usize> {
        let (tuning, first) = (self.tuning, attempt.hits.first()?);
        let on_tick = |seconds: f64| ticks::at_moment(seconds, tuning.tick_rate);
        let is_script = |fight: &Fight| {
            let opener = fight.attacks.iter().min_by(|one, other| one.at.total_cmp(&other.at));
            opener.is_some_and(|it| {
                on_tick(it.at) == on_tick(first.time) && it.label() == self.known(first.played).met.name
            })
        };
        let played = BTreeSet::from_iter(attempt.hits.iter().map(|hit| hit.played));
        let foe = |&played: &usize| Some((self.known(played).tuned?.1?, self.log.moves[played].foe));
        let foes = BTreeSet::from_iter(played.iter().filter_map(foe));
        // The encounter with the fewest enemies that has all of those who attacked.
        let has_all = |fight: &Fight| {
            let mut left = Vec::from_iter(fight.enemies.iter().filter_map(|it| tuning.enemy_index(&it.enemy)));
            foes.iter()
                .all(|(enemy, _)| left.iter().position(|it| it == enemy).map(|it| left.swap_remove(it)).is_some())
        };
        let encounters = tuning.fights.iter().enumerate().filter(|(_, fight)| !foes.is_empty() && has_all(fight));
        let encounter = encounters.min_by_key(|(_, fight)| fight.enemies.len()).map(|(index, _)| index);
        tuning.fights.iter().position(is_script).or(encounter)
    }

    /// `delay` moves every press and release by so many ticks.
    pub fn stage(&self, attempt: &Attempt, rate: u32, delay: i32) -> Staged {
        let fight = self.fight_of(attempt).map(|index| &self.tuning.fights[index]);
        let from_start = fight.is_some_and(|it| !it.is_encounter()) || attempt.start < RUN_UP;
        let origin = if from_start { 0.0 } else { attempt.start - RUN_UP };
        let tick = |time: f64| ((time - origin).min(LONGEST) * f64::from(rate)).round() as u32;
        let (attacks, parts) = self.attacks(attempt, rate, &tick);
        let moved = |hold: std::ops::Range<u32>| {
            let [start, end] = [hold.start, hold.end].map(|tick| tick.saturating_add_signed(delay));
            Hold::of_ticks(start..end, rate)
        };
        let plain = Fight::new("", ticks::to_seconds(tick(attempt.end) + rate / 2, rate));
        let script = Fight {
            attacks,
            holds: self.holds(attempt, rate, &tick).map(moved).collect(),
            // The hits in a log did land, whatever a parry might have stopped.
            parry_stun: Some(0.0),
            front_arc: fight.and_then(|it| it.front_arc),
            start_meter: fight.and_then(|it| it.start_meter),
            health: fight.map_or(plain.health, |it| it.health),
            hit_protection: fight.map_or(0.0, |it| it.hit_protection),
            ..plain
        };
        let mut schedule = Schedule::new(&script, rate, &self.tuning.values);
        schedule.kit = Kit::new(&self.tuning.hero, rate);
        schedule.strikes.iter_mut().zip(parts).for_each(|(strike, part)| strike.part = part);
        let dodged = attempt.hits.iter().enumerate().filter(|(_, hit)| hit.outcome == Some(Outcome::Dodged));
        let dodged = dodged.map(|(index, _)| index).collect();
        Staged { script, schedule, dodges: attempt.dodges.iter().map(|&time| tick(time)).collect(), dodged }
    }

    /// What the log leaves out comes from the tuning's move. Also gives each hit's place in its move.
    fn attacks(&self, attempt: &Attempt, rate: u32, tick: &impl Fn(f64) -> u32) -> (Vec<Attack>, Vec<u16>) {
        /// Ticks by which a hit may miss its tuned gap, and still be taken for a follow-up.
        const SLACK: u32 = 2;
        let (mut attacks, mut parts) = (Vec::<Attack>::new(), Vec::<u16>::new());
        let mut latest = HashMap::new();
        for (index, hit) in attempt.hits.iter().enumerate() {
            let (logged, lands) = (&self.log.moves[hit.played], tick(hit.time));
            let (tuned, used) = (self.known(hit.played).tuned.map(|it| it.0), hit.used.map(|used| attempt.uses[used]));
            let before = latest.insert((hit.played, hit.used), index);
            let before = before.map(|it: usize| (it, parts[it], lands - tick(attempt.hits[it].time))).filter(
                |&(_, part, gap)| {
                    let next = tuned.and_then(|swing| swing.follow_ups.get(usize::from(part)));
                    used.is_some() || next.is_some_and(|next| gap <= ticks::in_length(next.after, rate) + SLACK)
                },
            );
            let mut swing = tuned.map_or_else(|| Swing::new(self.tuning.typical_hit), Swing::clone);
            let follow_ups = std::mem::take(&mut swing.follow_ups);
            if let Some((earlier, part, gap)) = before {
                if let Some(own) = follow_ups.get(usize::from(part)) {
                    (swing.damage, swing.guard_damage) = (own.damage, own.guard_damage);
                }
                (swing.startup, swing.blind) = (ticks::to_seconds(gap, rate), 0.0);
                (attacks[earlier].swing.active, attacks[earlier].swing.recovery) = (0.0, 0.0);
            } else if let Some(used) = used {
                swing.startup = ticks::to_seconds(lands - tick(used.begin), rate);
                swing.blind = swing.blind.min(swing.startup);
            }
            if let Some(end) = used.and_then(|used| used.end) {
                let tail = ticks::to_seconds(tick(end).saturating_sub(lands), rate);
                (swing.active, swing.recovery) = (swing.active.min(tail), (tail - swing.active).max(0.0));
            }
            swing.damage = hit.damage.unwrap_or(swing.damage);
            swing.guard_damage = hit.guard_damage.or(swing.guard_damage);
            parts.push(before.map_or(0, |(_, part, _)| part.saturating_add(1)));
            attacks.push(Attack {
                angle: hit.angle.unwrap_or(0.0),
                attacker: self.log.foes[logged.foe].clone(),
                name: logged.name.clone(),
                swing,
                ..Attack::new(ticks::to_seconds(lands, rate), 0.0)
            });
        }
        (attacks, parts)
    }

    /// In a log without releases, a press is taken to last through the hit that it was for.
    fn holds(
        &self,
        attempt: &Attempt,
        rate: u32,
        tick: &impl Fn(f64) -> u32,
    ) -> impl Iterator<Item = std::ops::Range<u32>> {
        const FARTHEST_HIT: f64 = 0.5;
        attempt.presses.iter().enumerate().map(move |(index, press)| {
            let next = attempt.presses.get(index + 1).map(|next| tick(next.down).saturating_sub(1));
            let assumed = || {
                let hit = attempt.hits.get(attempt.hits.partition_point(|hit| hit.time <= press.down));
                let hit = hit.filter(|hit| hit.time - press.down <= FARTHEST_HIT);
                let end = if self.has_releases {
                    tick(attempt.end) + rate / 2
                } else {
                    tick(hit.map_or(press.down, |it| it.time)) + 1
                };
                end.min(next.unwrap_or(u32::MAX))
            };
            tick(press.down)..press.up.map_or_else(assumed, tick)
        })
    }
}

impl Staged {
    /// What the logged presses and dodges meet under `setup`.
    pub fn play(&self, setup: &Setup) -> Trace {
        let mut fight = self.schedule.clone();
        for &index in &self.dodged {
            (fight.strikes[index].damage, fight.strikes[index].guard_damage) = (0.0, 0.0);
        }
        let fight = &fight;
        let mut combat = Combat::new(fight, setup, Luck::of_run(0, 0), Standing, Trace::blank(fight, setup));
        let mut dodges = self.dodges.iter().copied().peekable();
        let stretches = fight.holds.iter().flat_map(|hold| [(false, hold.start), (true, hold.end)]);
        for (guard, until) in stretches.chain([(false, u32::MAX)]) {
            while let Some(dodge) = dodges.next_if(|&dodge| dodge < until) {
                combat.advance(fight, Input::button(guard), dodge);
                combat.advance(fight, Input { guard, act: Some(Act::Dodge), face: None }, dodge + 1);
            }
            combat.advance(fight, Input::button(guard), until);
        }
        let totals = combat.totals(fight);
        let mut trace = combat.observer.finished(fight, totals);
        for &index in &self.dodged {
            (trace.hits[index].strike, trace.hits[index].outcome) = (self.schedule.strikes[index], HitOutcome::Dodged);
        }
        trace
    }

    /// For figures about the guard: a log does not tell of heals, so the hero must not die early.
    pub fn immortal(mut self) -> Self {
        self.schedule.health = f64::MAX;
        self
    }
}
