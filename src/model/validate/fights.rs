//! Enemies, and the fights that they and scripted attacks make.

use std::collections::HashSet;

use super::{Checked, each, new_name, sparring};
use crate::model::{
    Attack, Bounds, Combo, Enemy, Fight, Foe, Hold, Move, Pause, Problem, Roster, Swing, Tuning, limits,
};
use crate::units::wording::{figure, quoted};
use crate::units::{UnknownName, ticks};

pub fn enemies(tuning: &Tuning) -> Checked {
    let mut names = HashSet::new();
    each("enemies", &tuning.enemies, |it| new_name(&mut names, "enemy", &it.name).and_then(|()| enemy(it)))
}

fn enemy(enemy: &Enemy) -> Checked {
    pause(enemy.pause).map_err(|found| found.under("pause"))?;
    sparring::build(&enemy.build)?;
    let (mut moves, mut combos) = (HashSet::new(), HashSet::new());
    each("moves", &enemy.moves, |it: &Move| {
        new_name(&mut moves, "move", &it.name)?;
        Bounds::WEIGHT.check("weight", it.weight)?;
        Bounds::ARC.check("arc", it.arc)?;
        Bounds::DISTANCE.check("knockback", it.knockback)?;
        swing(&it.swing, Bounds::LENGTH)
    })?;
    each("combos", &enemy.combos, |it: &Combo| {
        new_name(&mut combos, "combo", &it.name)?;
        Bounds::WEIGHT.check("weight", it.weight)?;
        if it.moves.is_empty() {
            return Err(Problem::new("a combo needs at least one move").under("moves"));
        }
        at_most(limits::COMBO_MOVES, "moves", &it.moves, "a combo")?;
        each(
            "moves",
            &it.moves,
            |name| if moves.contains(name.as_str()) { Ok(()) } else { Err(unknown_move(enemy, name)) },
        )
    })
}

fn pause(Pause { min, max }: Pause) -> Checked {
    Bounds::LENGTH.check("min", min)?;
    Bounds::LENGTH.check("max", max)?;
    if min > max {
        return Err(
            Problem::new(format!("min is {}, which is above the max of {}", figure(min), figure(max))).under("min")
        );
    }
    Ok(())
}

fn swing(swing: &Swing, lengths: Bounds) -> Checked {
    let damage = |damage, guard_damage: Option<f64>| {
        Bounds::DAMAGE
            .check("damage", damage)
            .and(Bounds::DAMAGE.check("guardDamage", guard_damage.unwrap_or_default()))
    };
    damage(swing.damage, swing.guard_damage)?;
    lengths.check("startup", swing.startup)?;
    lengths.check("active", swing.active)?;
    lengths.check("recovery", swing.recovery)?;
    Bounds::LENGTH.check("blind", swing.blind)?;
    at_most(limits::FOLLOW_UPS, "followUps", &swing.follow_ups, "one move or attack")?;
    each("followUps", &swing.follow_ups, |hit| {
        Bounds::LENGTH.check("after", hit.after).and(damage(hit.damage, hit.guard_damage))
    })
}

fn at_most<T>(limit: usize, key: &str, items: &[T], owner: &str) -> Checked {
    if items.len() <= limit {
        Ok(())
    } else {
        Err(Problem::new(format!("too many: the limit is {limit} in {owner}")).under(key))
    }
}

fn unknown_move(enemy: &Enemy, name: &str) -> Problem {
    Problem::new(UnknownName::new("move", name, enemy.moves.iter().map(|it| it.name.as_str())))
}

fn unknown_enemy(tuning: &Tuning, name: &str) -> Problem {
    Problem::new(UnknownName::new("enemy", name, tuning.enemies.iter().map(|enemy| enemy.name.as_str())))
}

pub fn fight(tuning: &Tuning, roster: &Roster, fight: &Fight) -> Checked {
    Bounds::DURATION.check("duration", fight.duration)?;
    Bounds::NOT_NEGATIVE.check("startMeter", fight.start_meter.unwrap_or_default())?;
    Bounds::ARC.check("frontArc", fight.front_arc.unwrap_or_default())?;
    Bounds::POSITIVE.check("health", fight.health)?;
    Bounds::NOT_NEGATIVE.check("hitProtection", fight.hit_protection)?;
    Bounds::NOT_NEGATIVE.check("parryStun", fight.parry_stun.unwrap_or_default())?;
    Bounds::AT_ONCE.check("atOnce", fight.at_once.unwrap_or(1).into())?;
    if fight.is_encounter() {
        encounter(tuning, roster, fight)?;
    }
    each("attacks", &fight.attacks, |it| attack(tuning, roster, it))?;
    each("holds", &fight.holds, hold)
}

fn encounter(tuning: &Tuning, roster: &Roster, fight: &Fight) -> Checked {
    if !fight.attacks.is_empty() {
        return Err(Problem::new("a fight has either enemies or scripted attacks, not both").under("attacks"));
    }
    at_most(limits::FOES, "enemies", &fight.enemies, "an encounter")?;
    let (mut hits, mut counted) = (0.0, Vec::new());
    each("enemies", &fight.enemies, |foe: &Foe| {
        Bounds::FINITE.check("angle", foe.angle)?;
        at_most(limits::PATROL_POINTS, "patrol", &foe.patrol, "a patrol")?;
        each("patrol", &foe.patrol, sparring::point)?;
        let index = roster.enemy(&foe.enemy).ok_or_else(|| unknown_enemy(tuning, &foe.enemy).under("enemy"))?;
        let known = counted.iter().find(|&&(other, _)| other == index).map(|&(_, own)| own);
        let own = known.unwrap_or_else(|| expected_hits(tuning, &tuning.enemies[index], fight));
        counted.push((index, own));
        hits += own;
        if own.is_infinite() {
            let cause = "has no pause and its moves take no time, so it would attack without end; give it a pause";
            return Err(Problem::new(format!("{} {cause}", quoted(&foe.enemy))));
        }
        Ok(())
    })?;
    if hits > limits::DRAWN_HITS as f64 {
        let limit = limits::grouped(limits::DRAWN_HITS);
        let cause =
            format!("too many attacks: the limit is {limit} hits in a run; shorten the fight or lengthen the pauses");
        return Err(Problem::new(cause).under("enemies"));
    }
    Ok(())
}

/// How many hits an enemy lands on average, when it never waits for another and is as fast as variants can make it.
fn expected_hits(tuning: &Tuning, enemy: &Enemy, fight: &Fight) -> f64 {
    let (rate, speed) = (tuning.tick_rate, tuning.top_speed());
    let ticks = f64::from(ticks::at_moment(fight.duration, rate)) + 1.0;
    let pause = |seconds: f64| f64::from(ticks::in_length(seconds / speed, rate));
    let pause = pause(enemy.pause.min).midpoint(pause(enemy.pause.max));
    let length = |swing: &Swing| match speed {
        1.0 => f64::from(swing.ticks(rate)),
        _ => f64::from(swing.scaled(1.0, speed).ticks(rate)),
    };
    let (mut hits, mut time) = (0.0, 0.0);
    for (weight, moves) in enemy.choices() {
        let swings = || moves.iter().map(|&index| &enemy.moves[index].swing);
        hits += weight * swings().map(Swing::hit_count).sum::<usize>() as f64;
        // A rare move that outlasts the fight must not hide a common one of no length.
        time += weight * (pause + swings().map(length).sum::<f64>()).min(ticks);
    }
    if hits == 0.0 { 0.0 } else { hits / time * ticks }
}

fn attack(tuning: &Tuning, roster: &Roster, attack: &Attack) -> Checked {
    Bounds::NOT_NEGATIVE.check("at", attack.at)?;
    Bounds::FINITE.check("angle", attack.angle)?;
    if let Some(link) = attack.link.as_ref().filter(|link| roster.move_of(&attack.attacker, &link.name).is_none()) {
        return Err(match roster.enemy_of(&attack.attacker) {
            Some(enemy) => unknown_move(&tuning.enemies[enemy], &link.name).under("move"),
            None if attack.attacker.is_empty() => {
                Problem::new("an attack with a move needs an attacker: the enemy whose move it is").under("move")
            }
            None => unknown_enemy(tuning, &attack.attacker).under("attacker"),
        });
    }
    swing(&attack.swing, Bounds::NOT_NEGATIVE)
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
