//! What is valid but probably not meant.

use std::collections::HashMap;

use super::{Attack, Enemy, Fight, Param, Part, Tuning};
use crate::units::ticks;
use crate::units::wording::{figure, quoted};

pub fn warnings(tuning: &Tuning) -> Vec<String> {
    let rate = tuning.tick_rate;
    let of_fight =
        |fight| [late_attacks(fight, rate), overlap(fight, rate), odd_attack(fight), idle_foe(tuning, fight)];
    let fights = tuning.fights.iter().flat_map(of_fight).flatten();
    let goals = tuning.goals.iter().filter_map(|goal| {
        Some(format!("goal {} cannot be judged: {}", quoted(&goal.name), goal.why_unjudged(tuning)?))
    });
    let enemies = odd_moves(tuning).chain(tuning.enemies.iter().filter_map(idle_posture));
    let guard = [idle_reset(tuning), unpaid_action(tuning), scaled_too_far(tuning)].into_iter().flatten();
    enemies.chain(fights).chain(goals).chain(guard).collect()
}

const UNIT_HINT: &str = "is that the unit that you meant? Frames are written as 12f";

fn odd_moves(tuning: &Tuning) -> impl Iterator<Item = String> {
    tuning.enemies.iter().filter_map(|enemy| {
        let mut odd = enemy.moves.iter().filter_map(|it| Some((&it.name, it.swing.implausible()?)));
        let (name, what) = odd.next()?;
        Some(format!("enemy {}: {} has {what}{}; {UNIT_HINT}", quoted(&enemy.name), quoted(name), more(odd.count())))
    })
}

fn odd_attack(fight: &Fight) -> Option<String> {
    let own = fight.attacks.iter().filter(|attack| attack.link.as_ref().is_none_or(|link| !link.own.is_empty()));
    let mut odd = own.filter_map(|attack| Some((attack.at, attack.swing.implausible()?)));
    let (at, what) = odd.next()?;
    Some(format!(
        "fight {}: the attack at {} s has {what}{}; {UNIT_HINT}",
        quoted(&fight.name),
        figure(at),
        more(odd.count())
    ))
}

fn more(others: usize) -> String {
    if others == 0 { String::new() } else { format!(" (and {} more)", others) }
}

/// A wind-up may cut into a recovery, as a combo's does, but not into the hit before it.
fn overlap(fight: &Fight, rate: u32) -> Option<String> {
    let mut attacks: Vec<&Attack> = fight.attacks.iter().filter(|attack| !attack.attacker.is_empty()).collect();
    attacks.sort_by(|one, other| one.at.total_cmp(&other.at));
    let [moment, length] =
        [ticks::at_moment, ticks::in_length].map(|count| move |seconds| i64::from(count(seconds, rate)));
    let mut last: HashMap<&str, &Attack> = HashMap::new();
    let mut overlaps = attacks.into_iter().filter_map(|attack| {
        let before = last.insert(&attack.attacker, attack)?;
        let busy_until = moment(before.at) + i64::from(before.swing.flurry_ticks(rate)) + length(before.swing.active);
        (moment(attack.at) - length(attack.swing.startup) < busy_until).then_some((before, attack))
    });
    let (before, attack) = overlaps.next()?;
    let [first, second] = [before, attack].map(|it| format!("{} at {} s", quoted(it.title()), figure(it.at)));
    Some(format!(
        "fight {}: the attacks of {} overlap: {second} winds up before {first} is over{}",
        quoted(&fight.name),
        quoted(&attack.attacker),
        more(overlaps.count())
    ))
}

fn idle_foe(tuning: &Tuning, fight: &Fight) -> Option<String> {
    let mut enemies =
        fight.enemies.iter().filter_map(|foe| tuning.enemy_index(&foe.enemy)).map(|it| &tuning.enemies[it]);
    let idle = enemies.find(|enemy| enemy.choices().next().is_none())?;
    let [fight, enemy] = [&fight.name, &idle.name].map(|name| quoted(name));
    Some(format!("fight {fight}: {enemy} never attacks, as it has no move or combo with a weight above 0"))
}

fn scaled_too_far(tuning: &Tuning) -> Option<String> {
    tuning.combinations().iter().find_map(|combination| {
        let (wanted, kept) = (tuning.unclamped(combination), tuning.values_of(combination));
        let param = wanted.given().find(|&param| wanted.get(param) != kept.get(param))?;
        let [wanted, kept] = [wanted, kept].map(|values| figure(values.get(param)));
        let names = quoted(&combination.join(", "));
        Some(format!(
            "variants {names}: the factors make {} {wanted}, which is out of range; {kept} is used",
            param.name()
        ))
    })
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

fn idle_posture(enemy: &Enemy) -> Option<String> {
    let usual = Enemy::new("");
    let stated = [
        ("postureRegen", enemy.posture_regen != usual.posture_regen),
        ("stagger", enemy.stagger != usual.stagger),
        ("staggerDamage", enemy.stagger_damage != usual.stagger_damage),
    ];
    let (key, _) = stated.into_iter().find(|&(_, is_stated)| is_stated && enemy.posture.is_none())?;
    Some(format!("enemy {}: {key} does nothing, as it has no posture", quoted(&enemy.name)))
}

fn idle_reset(tuning: &Tuning) -> Option<String> {
    let has_penalty = tuning.values.has(Param::MashPenalty)
        || tuning.variants.iter().any(|variant| variant.values.contains_key(&Param::MashPenalty));
    (tuning.values.has(Param::MashReset) && !has_penalty).then(|| "mashReset does nothing without a mashPenalty".into())
}

fn unpaid_action(tuning: &Tuning) -> Option<String> {
    let meter = tuning.values.guard_meter;
    let mut costs = [Part::Light, Part::Heavy, Part::Dodge, Part::Heal].into_iter().filter_map(|it| it.address("cost"));
    let address = costs.find(|address| tuning.number(address) > Some(meter))?;
    Some(format!("{address} is more than the guardMeter of {}, so it can never be paid", figure(meter)))
}
