//! A game's log as a move list: what its enemies were seen to do.

use std::collections::{BTreeMap, HashMap};

use super::error::TableError;
use super::listing::{ListedEnemy, ListedMove, Table};
use super::log::{Attempt, Hit, Log, Use};
use super::merge::MoveFinder;
use super::options::Options;
use super::role::Role;
use super::said::{Said, SaidHit};
use crate::model::{Combo, Enemy, Tuning, limits};
use crate::units::wording::quoted;
use crate::units::{names, number, ticks};

/// What one kind of enemy did, in all its fights.
#[derive(Default)]
struct Sightings<'a> {
    name: &'a str,
    moves: Vec<SeenMove<'a>>,
    /// Moves that were played back to back, by their indices, and whether the last of them ran to its end.
    chains: BTreeMap<(Vec<usize>, bool), usize>,
    waits: Vec<f64>,
}

#[derive(Default)]
struct SeenMove<'a> {
    name: &'a str,
    begun: usize,
    /// The uses that ran to their end and hit: when each began and ended, and its hits.
    whole: Vec<(f64, f64, Vec<&'a Hit>)>,
}

impl Log {
    /// Lengths are whole ticks of the tuning's.
    pub fn move_list(&self, options: &Options, tuning: &Tuning) -> Result<Table, TableError> {
        let (mut enemies, places) = self.sort_moves(options, tuning);
        for attempt in &self.attempts {
            self.watch(attempt, &places, &mut enemies, self.rate.unwrap_or(tuning.tick_rate));
        }
        let mut table = Table { warnings: self.warnings.clone(), ..Table::default() };
        for seen in enemies {
            let own = tuning.enemies.iter().find(|enemy| names::alike(&enemy.name, seen.name));
            let listed = seen.listed(own, tuning.tick_rate, &mut table.warnings);
            table.enemies.extend(Some(listed).filter(|listed| !listed.moves.is_empty()));
        }
        if table.enemies.is_empty() {
            return Err(TableError::new(
                "this playtest log has no move with a begin, a hit and an end, so it gives no enemies; the command playtest reads its presses",
            ));
        }
        Ok(table)
    }

    /// The kinds of enemy, and for each of the log's moves its kind and its index there.
    fn sort_moves<'a>(&'a self, options: &'a Options, tuning: &'a Tuning) -> (Vec<Sightings<'a>>, Vec<(usize, usize)>) {
        let kinds: Vec<&str> = (0..self.foes.len()).map(|foe| self.enemy_of(foe, tuning)).collect();
        let has_one_kind = kinds.iter().all(|kind| names::alike(kind, kinds[0]));
        let mut owners: HashMap<&str, Option<&str>> = HashMap::new();
        for (enemy, played) in tuning.enemies.iter().flat_map(|enemy| enemy.moves.iter().map(move |it| (enemy, it))) {
            owners.entry(&played.name).and_modify(|only| *only = None).or_insert(Some(&enemy.name));
        }
        let (mut enemies, mut places) = (Vec::<Sightings>::new(), Vec::new());
        let (mut of_enemies, mut of_moves) = (HashMap::new(), HashMap::new());
        for played in &self.moves {
            let (own, chosen) = (Some(kinds[played.foe]).filter(|it| !it.is_empty()), options.enemy.as_deref());
            let name = if has_one_kind { chosen.or(own) } else { own.or(chosen) };
            let name = name.or_else(|| *owners.get(&*played.name)?).unwrap_or(&options.title);
            let enemy = *of_enemies.entry(names::caseless(name)).or_insert_with(|| {
                enemies.push(Sightings { name, ..Sightings::default() });
                enemies.len() - 1
            });
            let moves = &mut enemies[enemy].moves;
            let place = *of_moves.entry((enemy, &played.name)).or_insert_with(|| {
                let name = if played.name.is_empty() { "Move 1" } else { &played.name };
                moves.push(SeenMove { name, ..SeenMove::default() });
                moves.len() - 1
            });
            places.push((enemy, place));
        }
        (enemies, places)
    }

    fn watch<'a>(&self, attempt: &'a Attempt, places: &[(usize, usize)], enemies: &mut [Sightings<'a>], rate: u32) {
        let mut hits = vec![Vec::new(); attempt.uses.len()];
        attempt.hits.iter().filter_map(|hit| Some((hit.used?, hit))).for_each(|(used, hit)| hits[used].push(hit));
        let mut by_foe: BTreeMap<_, Vec<&Use>> = BTreeMap::new();
        for (used, hits) in attempt.uses.iter().zip(hits) {
            let (enemy, place) = places[used.played];
            let seen = &mut enemies[enemy].moves[place];
            seen.begun += 1;
            seen.whole.extend(used.end.filter(|_| !hits.is_empty()).map(|end| (used.begin, end, hits)));
            by_foe.entry((enemy, self.moves[used.played].foe)).or_default().push(used);
        }
        // An engine may start the next move a tick after it reports the end of the last.
        let is_at_once = |wait: f64| wait * f64::from(rate) < 1.5;
        let wait = |one: &Use, next: &Use| one.end.map(|end| next.begin - end);
        for ((enemy, _), uses) in by_foe {
            let seen = &mut enemies[enemy];
            seen.waits.extend(uses.windows(2).filter_map(|pair| wait(pair[0], pair[1])).filter(|&it| !is_at_once(it)));
            for chain in uses.chunk_by(|one, next| wait(one, next).is_some_and(is_at_once)) {
                let moves = chain.iter().map(|used| places[used.played].1).collect();
                *seen.chains.entry((moves, chain[chain.len() - 1].end.is_some())).or_default() += 1;
            }
        }
    }
}

impl Sightings<'_> {
    /// `own` is the enemy as it is tuned.
    fn listed(mut self, own: Option<&Enemy>, rate: u32, warnings: &mut Vec<String>) -> ListedEnemy {
        let mut enemy = ListedEnemy { name: self.name.into(), ..ListedEnemy::default() };
        let never_waits = self.waits.is_empty() && self.chains.keys().any(|(chain, _)| chain.len() > 3);
        let pause = if never_waits { Some([0.0; 2]) } else { usual_range(&mut self.waits) };
        enemy.said.set(Role::PauseMin, pause.map(|[least, _]| whole_ticks(least, rate)));
        enemy.said.set(Role::PauseMax, pause.map(|[_, most]| whole_ticks(most, rate)));
        let counts = self.choices(never_waits);
        let scale = own.map_or(1.0, |own| self.scale(own, &counts));
        let weight = |count: usize| (count as f64 * scale * 1e3).round() / 1e3;
        for (index, seen) in self.moves.iter().enumerate().filter(|(_, seen)| !seen.whole.is_empty()) {
            let mut said = seen.measured(rate);
            said.set(Role::Weight, Some(weight(counts.get(&vec![index]).copied().unwrap_or(0))));
            enemy.moves.push(ListedMove { name: seen.name.into(), said, seen: Some(seen.begun) });
        }
        enemy.combos.extend(counts.iter().filter(|(chain, _)| chain.len() > 1).map(|(chain, &count)| Combo {
            name: String::new(),
            moves: chain.iter().map(|&index| self.moves[index].name.into()).collect(),
            weight: weight(count),
        }));
        if let Some(listed) = enemy.moves.iter().find(|it| !it.said.has(Role::Damage)) {
            let name = quoted(&listed.name);
            warnings.push(format!("where the log gives no damage, as for {name}, a new move deals the typical hit"));
        }
        let unmeasured = self.moves.iter().filter(|seen| seen.whole.is_empty()).map(|seen| quoted(seen.name));
        let unmeasured = unmeasured.take(20).collect::<Vec<_>>().join(", ");
        if !unmeasured.is_empty() {
            let name = quoted(self.name);
            warnings.push(format!("these moves of {name} never began, hit and ended, and were left out: {unmeasured}"));
        }
        enemy
    }

    /// How often each move or combo was drawn. One that was cut short counts for the commonest that starts that way.
    fn choices(&self, never_waits: bool) -> BTreeMap<Vec<usize>, usize> {
        let mut counts: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
        for is_whole in [true, false] {
            for ((chain, _), &count) in self.chains.iter().filter(|((_, ended), _)| *ended == is_whole) {
                let mut chain = chain.clone();
                chain.retain(|&index| !self.moves[index].whole.is_empty());
                if !is_whole && !chain.is_empty() {
                    let longer = counts.range(chain.clone()..).take_while(|(it, _)| it.starts_with(&chain)).take(100);
                    chain = longer.max_by_key(|(_, count)| **count).map_or(chain.clone(), |(it, _)| it.clone());
                }
                let is_combo = !never_waits && chain.len() <= limits::COMBO_MOVES;
                for choice in chain.chunks(if is_combo { limits::COMBO_MOVES } else { 1 }) {
                    *counts.entry(choice.into()).or_default() += count;
                }
            }
        }
        counts
    }

    /// What a count is worth as a weight, so that the choices which the log does not show keep their share.
    fn scale(&self, own: &Enemy, counts: &BTreeMap<Vec<usize>, usize>) -> f64 {
        let finder = MoveFinder::new(own);
        let measured = self.moves.iter().enumerate().filter(|(_, seen)| !seen.whole.is_empty());
        let in_log: HashMap<usize, usize> =
            measured.filter_map(|(index, it)| Some((finder.find(it.name)?, index))).collect();
        let (mut shown, mut unshown) = (0.0, 0.0);
        for (weight, moves) in own.choices() {
            let chain: Option<Vec<usize>> = moves.iter().map(|index| in_log.get(index).copied()).collect();
            let is_shown = chain.is_some_and(|chain| chain.len() == 1 || counts.contains_key(&chain));
            *if is_shown { &mut shown } else { &mut unshown } += weight;
        }
        let total = counts.values().sum::<usize>().max(1) as f64;
        if unshown == 0.0 { 1.0 } else { (if shown > 0.0 { shown } else { counts.len() as f64 }) / total }
    }
}

impl SeenMove<'_> {
    /// Medians, over the uses with the commonest number of hits.
    fn measured(&self, rate: u32) -> Said {
        let mut tally: BTreeMap<usize, usize> = BTreeMap::new();
        self.whole.iter().for_each(|(.., hits)| *tally.entry(hits.len()).or_default() += 1);
        let count = tally.into_iter().max_by_key(|&(_, uses)| uses).map_or(1, |(count, _)| count);
        let uses: Vec<_> = self.whole.iter().filter(|(.., hits)| hits.len() == count).collect();
        let length = |of: &dyn Fn(f64, f64, &[&Hit]) -> f64| {
            median(uses.iter().map(|(begin, end, hits)| of(*begin, *end, hits))).map(|it| whole_ticks(it, rate))
        };
        let hit = |part: usize| SaidHit {
            after: length(&|begin, _, hits| hits[part].time - part.checked_sub(1).map_or(begin, |it| hits[it].time)),
            damage: median(uses.iter().filter_map(|(.., hits)| hits[part].damage)),
            guard_damage: median(uses.iter().filter_map(|(.., hits)| hits[part].guard_damage)).map(Some),
        };
        let hits: Vec<SaidHit> = (0..count.min(limits::FOLLOW_UPS + 1)).map(hit).collect();
        let lengths = hits.iter().map(|hit| hit.after).chain([length(&|_, end, hits| end - hits[count - 1].time)]);
        let total: u32 = lengths.flatten().map(|length| ticks::in_length(length, rate)).fold(0, u32::saturating_add);
        let mut said = Said { follow_ups: Some(hits[1..].into()), ..Said::default() };
        said.set(Role::Startup, hits[0].after);
        said.set(Role::Damage, hits[0].damage);
        said.set(Role::GuardDamage, hits[0].guard_damage.flatten());
        said.set(Role::Total, Some(ticks::to_seconds(total, rate)));
        said.drop_needless_guard_damage();
        said
    }
}

impl Table {
    /// Each move of a log, with its enemy and how often it began.
    pub fn sightings(&self) -> impl Iterator<Item = (&str, &str, usize)> {
        self.enemies
            .iter()
            .flat_map(|enemy| enemy.moves.iter().filter_map(|it| Some((&*enemy.name, &*it.name, it.seen?))))
    }

    pub fn is_from_a_log(&self) -> bool {
        self.sightings().next().is_some()
    }

    /// Weights, pauses and combos that come from a log are luck, and no sign of drift.
    pub fn without_chance(mut self) -> Self {
        for enemy in &mut self.enemies {
            (enemy.said, enemy.combos) = Default::default();
            for listed in &mut enemy.moves {
                listed.said.numbers.remove(&Role::Weight);
            }
        }
        self
    }
}

fn whole_ticks(seconds: f64, rate: u32) -> f64 {
    ticks::to_seconds(ticks::at_moment(seconds, rate), rate)
}

/// Of an even number the lower of the two in the middle, so that it is one that was seen.
fn median(amounts: impl Iterator<Item = f64>) -> Option<f64> {
    let mut amounts: Vec<f64> = amounts.collect();
    let middle = amounts.len().checked_sub(1)? / 2;
    Some(number::tidy(*amounts.select_nth_unstable_by(middle, f64::total_cmp).1))
}

/// The least and the most, but for those far outside the middle half, as when an enemy was stunned or out of reach.
fn usual_range(waits: &mut [f64]) -> Option<[f64; 2]> {
    waits.sort_by(f64::total_cmp);
    let last = waits.len().checked_sub(1)?;
    let (low, high) = (waits[last.div_ceil(4).min(last / 2)], waits[last - last.div_ceil(4).min(last / 2)]);
    let reach = (1.5 * (high - low)).max(0.5 * high);
    let mut usual = waits.iter().copied().filter(|wait| (low - reach..=high + reach).contains(wait));
    Some([usual.clone().next()?, usual.next_back()?])
}
