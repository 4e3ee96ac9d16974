//! Encounters and scripts.

use super::enemies::{swing, unknown_move};
use super::{Checked, at_most, each};
use crate::model::{Attack, Enemy, Fight, Hold, Numbers, Pause, Problem, Roster, Spawn, Swing, Tuning, limits};
use crate::units::wording::{figure, quoted};
use crate::units::{UnknownName, ticks};

fn unknown_enemy(tuning: &Tuning, name: &str) -> Problem {
    Problem::new(UnknownName::new("enemy", name, tuning.enemies.iter().map(|enemy| enemy.name.as_str())))
}

pub fn fight(tuning: &Tuning, roster: &Roster, fight: &Fight) -> Checked {
    fight.check_numbers()?;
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
    each("enemies", &fight.enemies, |foe: &Spawn| {
        foe.check_numbers()?;
        at_most(limits::PATROL_POINTS, "patrol", &foe.patrol, "a patrol")?;
        each("patrol", &foe.patrol, Numbers::check_numbers)?;
        let index = roster.enemy(&foe.enemy).ok_or_else(|| unknown_enemy(tuning, &foe.enemy).under("enemy"))?;
        let known = counted.iter().find(|&&(other, _)| other == index).map(|&(_, own)| own);
        let enemy = &tuning.enemies[index];
        let in_busiest = || enemy.phase_numbers().map(|it| expected_hits(tuning, enemy, it, fight)).fold(0.0, f64::max);
        let own = known.unwrap_or_else(in_busiest);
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
fn expected_hits(tuning: &Tuning, enemy: &Enemy, phase: u32, fight: &Fight) -> f64 {
    let (rate, speed) = (tuning.tick_rate, tuning.top_speed());
    let ticks = f64::from(ticks::at_moment(fight.duration, rate)) + 1.0;
    let pause = |seconds: f64| f64::from(ticks::in_length(seconds / speed, rate));
    let (own_speed, Pause { min, max }) = enemy.pace_in(phase);
    let (pause, speed) = (pause(min).midpoint(pause(max)), speed * own_speed);
    let length = |swing: &Swing| match speed {
        1.0 => f64::from(swing.ticks(rate)),
        _ => f64::from(swing.scaled(1.0, speed).ticks(rate)),
    };
    let (mut hits, mut time) = (0.0, 0.0);
    for (weight, moves) in enemy.choices_in(phase) {
        let swings = || moves.iter().map(|&index| &enemy.moves[index].swing);
        hits += weight * swings().map(Swing::hit_count).sum::<usize>() as f64;
        // A rare move that outlasts the fight must not hide a common one of no length.
        time += weight * (pause + swings().map(length).sum::<f64>()).min(ticks);
    }
    if hits == 0.0 { 0.0 } else { hits / time * ticks }
}

fn attack(tuning: &Tuning, roster: &Roster, attack: &Attack) -> Checked {
    attack.check_numbers()?;
    if let Some(link) = attack.link.as_ref().filter(|link| roster.move_of(&attack.attacker, &link.name).is_none()) {
        return Err(match roster.enemy_of(&attack.attacker) {
            Some(enemy) => unknown_move(&tuning.enemies[enemy], &link.name).under("move"),
            None if attack.attacker.is_empty() => {
                Problem::new("an attack with a move needs an attacker: the enemy whose move it is").under("move")
            }
            None => unknown_enemy(tuning, &attack.attacker).under("attacker"),
        });
    }
    swing(&attack.swing)
}

fn hold(hold @ &Hold { from, to }: &Hold) -> Checked {
    hold.check_numbers()?;
    if to <= from {
        let cause = format!("a hold must end after it begins, but it runs from {} to {}", figure(from), figure(to));
        return Err(Problem::new(cause).under("to"));
    }
    Ok(())
}
