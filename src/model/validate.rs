//! The one validation, run on every file that is read and on every edit.

use std::collections::{BTreeMap, HashSet};

use super::{Attack, Bounds, ExportTarget, Fight, Goal, Hold, Key, Player, PlayerSettings, Problem, Tuning, limits};
use crate::units::names::UnknownName;
use crate::units::wording::{figure, quoted};
use crate::units::{Unit, number, ticks};

type Checked = Result<(), Problem>;

/// Finds the first thing that makes `tuning` invalid or puts it past a limit.
pub fn validate(tuning: &Tuning) -> Checked {
    counts(tuning)?;
    Bounds::TICK_RATE.check("tickRate", tuning.tick_rate.into())?;
    Bounds::TYPICAL_HIT.check("typicalHit", tuning.typical_hit)?;
    Bounds::RUNS.check("runs", tuning.runs.into())?;
    tuning.skip_checks.iter().try_for_each(|&check| Bounds::RULE_CHECK.check("skipChecks", check.into()))?;
    Key::ALL.iter().try_for_each(|&key| value(key, tuning.values.get(key))).map_err(|found| found.under("values"))?;
    some_values("reasonsWrittenFor", &tuning.reasons_written_for)?;
    players(&tuning.players).map_err(|found| found.under("players"))?;

    let mut variants = HashSet::new();
    each("variants", &tuning.variants, |variant| {
        new_name(&mut variants, "variant", &variant.name)?;
        some_values("values", &variant.values)
    })?;
    each("exports", &tuning.exports, |target| export(tuning, target, &variants))?;

    let (mut fights, mut goals) = (HashSet::new(), HashSet::new());
    each("fights", &tuning.fights, |it| new_name(&mut fights, "fight", &it.name).and_then(|()| fight(it)))?;
    each("goals", &tuning.goals, |it| new_name(&mut goals, "goal", &it.name).and_then(|()| goal(tuning, it, &fights)))
}

/// What is valid but probably not meant.
pub fn warnings(tuning: &Tuning) -> Vec<String> {
    let late_attacks = tuning.fights.iter().filter_map(|fight| late_attacks(fight, tuning.tick_rate));
    late_attacks.chain(tuning.goals.iter().filter_map(share_as_percentage)).collect()
}

fn late_attacks(fight: &Fight, rate: u32) -> Option<String> {
    let last_tick = ticks::at_moment(fight.duration, rate);
    let mut late = fight.attacks.iter().filter(|attack| ticks::at_moment(attack.at, rate) > last_tick);
    let first = figure(late.next()?.at);
    let (name, duration) = (quoted(&fight.name), figure(fight.duration));
    Some(match late.count() {
        0 => format!("fight {name}: the attack at {first} s is past the duration of {duration} s and counts nowhere"),
        others => format!(
            "fight {name}: {} attacks, the first at {first} s, are past the duration of {duration} s and count nowhere",
            others + 1
        ),
    })
}

fn share_as_percentage(goal: &Goal) -> Option<String> {
    let is_percentage = |bound: &f64| goal.metric.unit() == Unit::Share && bound.abs() > 1.0 && bound.abs() <= 100.0;
    let bound = [goal.min, goal.max].into_iter().flatten().find(is_percentage)?;
    let (name, metric, share) = (quoted(&goal.name), goal.metric.name(), number::tidy(bound / 100.0));
    Some(format!("goal {name}: {metric} runs from 0 to 1, but a bound is {bound} (did you mean {share}?)"))
}

fn counts(tuning: &Tuning) -> Checked {
    let in_all = |count: fn(&Fight) -> usize| tuning.fights.iter().map(count).sum();
    let lists = [
        ("fights", tuning.fights.len(), limits::FIGHTS),
        ("goals", tuning.goals.len(), limits::GOALS),
        ("variants", tuning.variants.len(), limits::VARIANTS),
        ("exports", tuning.exports.len(), limits::EXPORTS),
        ("attacks", in_all(|fight| fight.attacks.len()), limits::ATTACKS),
        ("holds", in_all(|fight| fight.holds.len()), limits::HOLDS),
    ];
    let excess = lists.into_iter().find(|(_, count, limit)| count > limit);
    excess.map_or(Ok(()), |(things, _, limit)| Err(limits::too_many(things, limit)))
}

fn each<'a, T>(key: &str, items: &'a [T], mut check: impl FnMut(&'a T) -> Checked) -> Checked {
    items.iter().enumerate().try_for_each(|(index, item)| check(item).map_err(|found| found.in_item(index).under(key)))
}

fn new_name<'a>(taken: &mut HashSet<&'a str>, noun: &str, name: &'a str) -> Checked {
    if name.trim().is_empty() {
        return Err(Problem::new(format!("a {noun} needs a name")).under("name"));
    }
    if !taken.insert(name) {
        let cause = format!("there is already a {noun} named {}; names must be unique", quoted(name));
        return Err(Problem::new(cause).under("name"));
    }
    Ok(())
}

fn value(key: Key, amount: f64) -> Checked {
    Bounds::of(key).check(key.name(), amount).map_err(|found| {
        if key != Key::GuardReduction || !(1.0..=100.0).contains(&amount) {
            return found;
        }
        Problem::new(format!("{} (did you mean {}?)", found.cause(), number::tidy(amount / 100.0))).under(key.name())
    })
}

fn some_values(place: &str, values: &BTreeMap<Key, f64>) -> Checked {
    values.iter().try_for_each(|(&key, &amount)| value(key, amount)).map_err(|found| found.under(place))
}

fn players(settings: &PlayerSettings) -> Checked {
    Bounds::PLAYER_TIME.check("reactionTime", settings.reaction_time)?;
    Bounds::PLAYER_TIME.check("noviceError", settings.novice_error)?;
    Bounds::PLAYER_TIME.check("averageError", settings.average_error)?;
    Bounds::PLAYER_TIME.check("expertError", settings.expert_error)?;
    let Some(me) = settings.me else { return Ok(()) };
    let timing = Bounds::BIAS.check("bias", me.bias).and(Bounds::PLAYER_TIME.check("spread", me.spread));
    timing.map_err(|found| found.under("me"))
}

fn export(tuning: &Tuning, target: &ExportTarget, variants: &HashSet<&str>) -> Checked {
    if target.path.trim().is_empty() {
        return Err(Problem::new("an export needs a path").under("path"));
    }
    match &target.variant {
        Some(name) if !variants.contains(name.as_str()) => {
            let valid = tuning.variants.iter().map(|variant| variant.name.as_str());
            Err(Problem::new(UnknownName::new("variant", name, valid)).under("variant"))
        }
        _ => Ok(()),
    }
}

fn fight(fight: &Fight) -> Checked {
    Bounds::DURATION.check("duration", fight.duration)?;
    Bounds::NOT_NEGATIVE.check("startMeter", fight.start_meter.unwrap_or_default())?;
    Bounds::ARC.check("frontArc", fight.front_arc)?;
    Bounds::POSITIVE.check("health", fight.health)?;
    Bounds::NOT_NEGATIVE.check("hitProtection", fight.hit_protection)?;
    Bounds::NOT_NEGATIVE.check("parryStun", fight.parry_stun)?;
    each("attacks", &fight.attacks, attack)?;
    each("holds", &fight.holds, hold)
}

fn attack(attack: &Attack) -> Checked {
    Bounds::NOT_NEGATIVE.check("at", attack.at)?;
    Bounds::DAMAGE.check("damage", attack.damage)?;
    Bounds::FINITE.check("angle", attack.angle)?;
    Bounds::NOT_NEGATIVE.check("startup", attack.startup)?;
    Bounds::NOT_NEGATIVE.check("active", attack.active)?;
    Bounds::NOT_NEGATIVE.check("recovery", attack.recovery)
}

fn hold(&Hold { from, to }: &Hold) -> Checked {
    Bounds::NOT_NEGATIVE.check("from", from)?;
    Bounds::NOT_NEGATIVE.check("to", to)?;
    if to <= from {
        let cause = format!("a hold must end after it begins, but it runs from {} to {}", figure(from), figure(to));
        return Err(Problem::new(cause).under("to"));
    }
    Ok(())
}

fn goal(tuning: &Tuning, goal: &Goal, fights: &HashSet<&str>) -> Checked {
    if !fights.contains(goal.fight.as_str()) {
        let valid = tuning.fights.iter().map(|fight| fight.name.as_str());
        return Err(Problem::new(UnknownName::new("fight", &goal.fight, valid)).under("fight"));
    }
    for (key, player) in [("player", Some(goal.player)), ("against", goal.against)] {
        if player == Some(Player::Me) && tuning.players.me.is_none() {
            let valid = tuning.players.players().map(Player::name).collect::<Vec<_>>().join(", ");
            let cause = format!("the player \"me\" needs a saved timing in players.me; the other players are {valid}");
            return Err(Problem::new(cause).under(key));
        }
    }
    Bounds::FINITE.check("min", goal.min.unwrap_or_default())?;
    Bounds::FINITE.check("max", goal.max.unwrap_or_default())?;
    match (goal.min, goal.max) {
        (None, None) => Err(Problem::new("a goal needs at least one bound: min, max or both")),
        (Some(min), Some(max)) if min > max => {
            Err(Problem::new(format!("min is {}, which is above the max of {}", figure(min), figure(max))).under("min"))
        }
        _ => Ok(()),
    }
}
