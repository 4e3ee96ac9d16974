//! The one validation, run on every file that is read and on every edit.

mod enemies;
mod fights;

use std::collections::{BTreeMap, HashSet};

use super::{
    Bounds, ExportTarget, Factor, Fight, Goal, Habit, Hero, MeasuredTiming, Numbers, Param, Player, PlayerSettings,
    Problem, Roster, Tuning, Variant, limits,
};
use crate::units::names::UnknownName;
use crate::units::wording::{figure, quoted};

type Checked = Result<(), Problem>;

/// Finds the first thing that makes `tuning` invalid or puts it past a limit.
pub fn validate(tuning: &Tuning) -> Checked {
    counts(tuning)?;
    Bounds::TICK_RATE.check("tickRate", tuning.tick_rate.into())?;
    Bounds::TYPICAL_HIT.check("typicalHit", tuning.typical_hit)?;
    Bounds::RUNS.check("runs", tuning.runs.into())?;
    tuning.skip_checks.iter().try_for_each(|&check| Bounds::RULE_CHECK.check("skipChecks", check.into()))?;
    tuning.values.check_numbers().map_err(|it| it.under("values"))?;
    some_values("reasonsWrittenFor", &tuning.reasons_written_for)?;
    players(&tuning.players).map_err(|found| found.under("players"))?;
    hero(&tuning.hero).map_err(|found| found.under("hero"))?;

    let (mut variants, mut fights, mut goals) = (HashSet::new(), HashSet::new(), HashSet::new());
    each("variants", &tuning.variants, |it| new_name(&mut variants, "variant", &it.name).and_then(|()| variant(it)))?;
    combinations(tuning).map_err(|found| found.under("variants"))?;
    each("exports", &tuning.exports, |target| export(tuning, target))?;
    enemies::all(tuning)?;
    let roster = Roster::new(&tuning.enemies);
    each("fights", &tuning.fights, |it| {
        new_name(&mut fights, "fight", &it.name).and_then(|()| fights::fight(tuning, &roster, it))
    })?;
    each("goals", &tuning.goals, |it| new_name(&mut goals, "goal", &it.name).and_then(|()| goal(tuning, it, &fights)))
}

fn variant(variant: &Variant) -> Checked {
    some_values("values", &variant.values)?;
    some_values("reasonsWrittenFor", &variant.reasons_written_for)?;
    let bounds = |factor| if factor == Factor::EnemySpeed { Bounds::SPEED } else { Bounds::FACTOR };
    let scale = variant.scale.iter().try_for_each(|(&factor, &amount)| bounds(factor).check(factor.name(), amount));
    scale.map_err(|found| found.under("scale"))
}

fn combinations(tuning: &Tuning) -> Checked {
    let size = |group: &str| tuning.variants.iter().filter(|variant| variant.group == group).count();
    if tuning.groups().into_iter().map(size).fold(1, usize::saturating_mul) > limits::COMBINATIONS {
        return Err(limits::too_many("combinations", limits::COMBINATIONS));
    }
    Ok(())
}

fn known_variant(tuning: &Tuning, name: &str) -> Checked {
    let valid = tuning.variants.iter().map(|variant| variant.name.as_str());
    tuning.variant(name).map(drop).ok_or_else(|| Problem::new(UnknownName::new("variant", name, valid)))
}

fn counts(tuning: &Tuning) -> Checked {
    let in_all = |count: fn(&Fight) -> usize| tuning.fights.iter().map(count).sum();
    let lists = [
        ("fights", tuning.fights.len(), limits::FIGHTS),
        ("goals", tuning.goals.len(), limits::GOALS),
        ("variants", tuning.variants.len(), limits::VARIANTS),
        ("exports", tuning.exports.len(), limits::EXPORTS),
        ("numberReasons", tuning.number_reasons.len(), limits::NUMBER_REASONS),
        ("enemies", tuning.enemies.len(), limits::ENEMIES),
        ("moves", tuning.enemies.iter().map(|enemy| enemy.moves.len()).sum(), limits::MOVES),
        ("combos", tuning.enemies.iter().map(|enemy| enemy.combos.len()).sum(), limits::COMBOS),
        ("attacks", in_all(|fight| fight.attacks.iter().map(|attack| attack.swing.hit_count()).sum()), limits::ATTACKS),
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
        return Err(Problem::new(format!("every {noun} needs a name")).under("name"));
    }
    if !taken.insert(name) {
        let cause = format!("another {noun} is already named {}; names must be unique", quoted(name));
        return Err(Problem::new(cause).under("name"));
    }
    Ok(())
}

fn at_most<T>(limit: usize, key: &str, items: &[T], owner: &str) -> Checked {
    match items.len() <= limit {
        true => Ok(()),
        false => Err(Problem::new(format!("too many: the limit is {limit} in {owner}")).under(key)),
    }
}

fn hero(hero: &Hero) -> Checked {
    fn action(key: &str, action: Option<impl Numbers>) -> Checked {
        action.map_or(Ok(()), |it| it.check_numbers()).map_err(|found| found.under(key))
    }
    hero.check_numbers()?;
    action("light", hero.light).and(action("heavy", hero.heavy))?;
    action("dodge", hero.dodge).and(action("heal", hero.heal))
}

fn some_values(place: &str, values: &BTreeMap<Param, f64>) -> Checked {
    values
        .iter()
        .try_for_each(|(&key, &amount)| key.row().check(amount).map_err(|it| it.under(key.name()).under(place)))
}

fn players(settings: &PlayerSettings) -> Checked {
    settings.check_numbers()?;
    [("me", settings.me), ("testers", settings.testers)].into_iter().try_for_each(|(key, timing)| {
        let Some(MeasuredTiming { bias, spread, lapse, .. }) = timing else { return Ok(()) };
        let checked = Bounds::BIAS.check("bias", bias).and(Bounds::PLAYER_TIME.check("spread", spread));
        checked.and(Bounds::SHARE.check("lapse", lapse.unwrap_or_default())).map_err(|found| found.under(key))
    })
}

fn export(tuning: &Tuning, target: &ExportTarget) -> Checked {
    if target.path.trim().is_empty() {
        return Err(Problem::new("an export needs a path").under("path"));
    }
    if target.all_variants && !target.variants.is_empty() {
        return Err(Problem::new("an export of all variants cannot also name some").under("variant"));
    }
    let known = target.variants.iter().try_for_each(|name| known_variant(tuning, name));
    known.and_then(|()| tuning.combination(&target.variants).map(drop)).map_err(|found| found.under("variant"))
}

fn goal(tuning: &Tuning, goal: &Goal, fights: &HashSet<&str>) -> Checked {
    if !fights.contains(goal.fight.as_str()) {
        let valid = tuning.fights.iter().map(|fight| fight.name.as_str());
        return Err(Problem::new(UnknownName::new("fight", &goal.fight, valid)).under("fight"));
    }
    for (key, player) in [("player", Some(goal.player)), ("against", goal.against)] {
        if let Some(name) = player.filter(|&player| !tuning.players.has(player)).map(Player::name) {
            let valid = tuning.players.players().map(Player::name).collect::<Vec<_>>().join(", ");
            let cause =
                format!("the player \"{name}\" needs a saved timing in players.{name}; the other players are {valid}");
            return Err(Problem::new(cause).under(key));
        }
    }
    goal.habit.map_or(Ok(()), |it| habit(tuning, goal, it)).map_err(|found| found.under("habit"))?;
    each("except", &goal.except, |name| known_variant(tuning, name))?;
    each("only", &goal.only, |name| match goal.except.contains(name) {
        true => Err(Problem::new(format!("{} is under both only and except", quoted(name)))),
        false => known_variant(tuning, name),
    })?;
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

fn habit(tuning: &Tuning, goal: &Goal, habit: Habit) -> Checked {
    let is_timed = |player| tuning.players.skill(player).is_some();
    let is_script = tuning.fight_index(&goal.fight).is_some_and(|index| !tuning.fights[index].is_encounter());
    let why = match habit.lacking(&tuning.hero) {
        Some(action) => format!("the hero has no {action}"),
        None if habit != Habit::Best && !is_timed(goal.player) && !goal.against.is_some_and(is_timed) => {
            format!("only a timed player has a habit, and {} is not one", quoted(goal.player.name()))
        }
        None if is_script && matches!(habit, Habit::Dodge | Habit::Light | Habit::Heavy) => {
            "in a script the hero only guards".into()
        }
        None => return Ok(()),
    };
    Err(Problem::new(format!("the habit {} cannot be played: {why}", quoted(habit.name()))))
}
