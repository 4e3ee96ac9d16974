//! What an import adds around the moves, so that there is a fight to look at straight away.

use super::error::TableError;
use super::listing::Table;
use super::merge::{Merged, merge};
use super::role::Role;
use crate::model::{Enemy, Fight, Hero, HeroAttack, Param, Tuning, limits};
use crate::units::number::points;
use crate::units::{Unit, names, number};

/// Starting goals go to this many new encounters at most, since every goal is simulated after every change.
pub const MOST_WITH_GOALS: usize = 8;
/// Damage this many times the typical hit, or this many times less, is on another scale.
const OTHER_SCALE: f64 = 3.0;

/// What to do besides taking the moves in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extras {
    pub starting_goals: bool,
    /// A typical hit to size the tuning to.
    pub rescale: Option<f64>,
}

/// Merges the table. Each new enemy gets an encounter, which can be won if the enemy has health.
pub fn import(tuning: &mut Tuning, table: &Table, fight: &str, extras: Extras) -> Result<Merged, TableError> {
    if let Some(hit) = extras.rescale {
        rescale(tuning, hit);
    }
    let healths: Vec<_> = tuning.enemies.iter().map(|enemy| enemy.health).collect();
    let mut merged = merge(tuning, table, fight)?;
    if !table.is_move_list() {
        return Ok(merged);
    }
    let had_none = |&(index, _): &(usize, &Enemy)| healths.get(index).is_none_or(Option::is_none);
    let mortal: Vec<_> = tuning
        .enemies
        .iter()
        .enumerate()
        .filter(had_none)
        .filter_map(|(index, it)| Some((index, it.health?)))
        .collect();
    merged.warnings.extend(arm_hero(tuning, mortal.iter().map(|&(_, health)| health).collect()));
    merged.fights = add_encounters(tuning, healths.len());
    for (index, health) in mortal {
        allow_time(tuning, index, health);
    }
    for index in merged.fights.clone().take(if extras.starting_goals { MOST_WITH_GOALS } else { 0 }) {
        let goals = tuning.starting_goals(&tuning.fights[index].name);
        tuning.goals.extend(goals);
        merged.with_goals += 1;
    }
    Ok(merged)
}

/// A hero who cannot strike gets the usual attacks, sized to enemies of these healths.
fn arm_hero(tuning: &mut Tuning, mut healths: Vec<f64>) -> Option<String> {
    const BLOWS: std::ops::Range<f64> = 3.0..40.0;
    const USUAL_BLOWS: f64 = 20.0;
    healths.sort_by(f64::total_cmp);
    let health = *healths.get(healths.len() / 2).filter(|_| tuning.hero.attacks().next().is_none())?;
    let usual = HeroAttack::LIGHT.damage;
    let damage = if BLOWS.contains(&(health / usual)) { usual } else { two_figures(health / USUAL_BLOWS).min(1e8) };
    let sized = |attack: HeroAttack| HeroAttack { damage: number::tidy(attack.damage * damage / usual), ..attack };
    let Hero { light, heavy, dodge, .. } = Hero::armed();
    tuning.hero =
        Hero { light: light.map(sized), heavy: heavy.map(sized), dodge: tuning.hero.dodge.or(dodge), ..tuning.hero };
    Some(format!(
        "the hero could not strike, and now has a light attack of {}, a heavy one and a dodge; set their numbers to your game's",
        points(damage)
    ))
}

/// For the enemies from `first` on, as far as there is room.
fn add_encounters(tuning: &mut Tuning, first: usize) -> std::ops::Range<usize> {
    let (start, usual_hit) = (tuning.fights.len(), Tuning::default().typical_hit);
    let scale = if is_other_scale(tuning.typical_hit, usual_hit) { tuning.typical_hit / usual_hit } else { 1.0 };
    for enemy in tuning.enemies[first..].iter().take(limits::FIGHTS.saturating_sub(start)) {
        let name = names::unused(&enemy.name, |name| tuning.fights.iter().any(|fight| fight.name == name));
        let fight = Fight::against(&enemy.name);
        tuning.fights.push(Fight { name, health: number::tidy(fight.health * scale), ..fight });
    }
    start..tuning.fights.len()
}

/// An encounter that still has the length that an import gave it gets the time that felling its enemy takes.
fn allow_time(tuning: &mut Tuning, enemy: usize, health: f64) {
    const SECONDS_A_BLOW: f64 = 6.0;
    let weakest = tuning.hero.attacks().map(|attack| attack.damage).filter(|&it| it > 0.0).reduce(f64::min);
    let minutes = (health / weakest.unwrap_or(health) * SECONDS_A_BLOW / 60.0).ceil();
    let untouched = Fight::against(&tuning.enemies[enemy].name);
    let is_untouched = |fight: &&mut Fight| fight.enemies == untouched.enemies && fight.duration == untouched.duration;
    tuning
        .fights
        .iter_mut()
        .filter(is_untouched)
        .for_each(|it| it.duration = (60.0 * minutes).clamp(Fight::TIME_TO_WIN, limits::FIGHT_SECONDS));
}

/// The moves' middle damage to two figures, if it is on another scale than the typical hit.
pub fn other_scale(tuning: &Tuning, table: &Table) -> Option<f64> {
    let mut damages: Vec<f64> =
        table.moves().filter_map(|it| it.said.get(Role::Damage)).filter(|&it| it > 0.0).collect();
    damages.sort_by(f64::total_cmp);
    Some(two_figures(*damages.get(damages.len() / 2)?)).filter(|&middle| is_other_scale(middle, tuning.typical_hit))
}

/// Sizes everything that the guard counts in points, in the variants too, to another typical hit.
fn rescale(tuning: &mut Tuning, hit: f64) {
    let factor = hit / std::mem::replace(&mut tuning.typical_hit, hit);
    let is_points = |key: &Param| matches!(key.row().unit, Unit::Points | Unit::PointsPerSecond);
    let sized = |key: Param, amount: f64| key.bounds().nearest(number::tidy(amount * factor));
    for key in tuning.values.given().filter(is_points) {
        if tuning.reasons.contains_key(&key) {
            tuning.reasons_written_for.entry(key).or_insert(tuning.values.get(key));
        }
        tuning.values = tuning.values.with(key, sized(key, tuning.values.get(key)));
    }
    let of_variants = tuning.variants.iter_mut().flat_map(|variant| &mut variant.values);
    of_variants.filter(|(key, _)| is_points(key)).for_each(|(&key, amount)| *amount = sized(key, *amount));
}

fn is_other_scale(one: f64, other: f64) -> bool {
    one.max(other) >= OTHER_SCALE * one.min(other)
}

fn two_figures(amount: f64) -> f64 {
    format!("{amount:.1e}").parse().unwrap_or(amount)
}
