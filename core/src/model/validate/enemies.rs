//! Enemies, their phases and their moves.

use std::collections::HashSet;

use super::{Checked, at_most, each, new_name};
use crate::model::{Bounds, Combo, Enemy, Move, Numbers, Pause, Phase, Problem, Swing, Tuning, limits};
use crate::units::wording::{figure, quoted};
use crate::units::{Unit, UnknownName};

pub fn all(tuning: &Tuning) -> Checked {
    let mut names = HashSet::new();
    each("enemies", &tuning.enemies, |it| new_name(&mut names, "enemy", &it.name).and_then(|()| enemy(it)))
}

fn enemy(enemy: &Enemy) -> Checked {
    pause(enemy.pause)?;
    enemy.check_numbers()?;
    if enemy.stagger_damage > 0.0 && enemy.health.is_none() {
        return Err(Problem::new(format!("a stagger takes a share of health, and {} has none", quoted(&enemy.name)))
            .under("staggerDamage"));
    }
    let (mut moves, mut combos) = (HashSet::new(), HashSet::new());
    each("moves", &enemy.moves, |it| new_name(&mut moves, "move", &it.name).and_then(|()| played(enemy, it)))?;
    each("combos", &enemy.combos, |it: &Combo| {
        new_name(&mut combos, "combo", &it.name)?;
        it.check_numbers()?;
        if it.moves.is_empty() {
            return Err(Problem::new("a combo needs at least one move").under("moves"));
        }
        at_most(limits::COMBO_MOVES, "moves", &it.moves, "a combo")?;
        let known = |name: &String| if moves.contains(name.as_str()) { Ok(()) } else { Err(unknown_move(enemy, name)) };
        each("moves", &it.moves, known)
    })?;
    if enemy.phases.is_empty() { Ok(()) } else { phases(enemy) }
}

fn pause(pause: Pause) -> Checked {
    let [min, max] = [pause.min, pause.max].map(figure);
    let in_order = match pause.min > pause.max {
        true => Err(Problem::new(format!("min is {min}, which is above the max of {max}")).under("min")),
        false => Ok(()),
    };
    pause.check_numbers().and(in_order).map_err(|found| found.under("pause"))
}

fn phases(enemy: &Enemy) -> Checked {
    at_most(limits::PHASES, "phases", &enemy.phases, "an enemy, after its first")?;
    if enemy.health.is_none() {
        let cause = format!("a phase begins as health falls, and {} has no health", quoted(&enemy.name));
        return Err(Problem::new(cause).under("phases"));
    }
    let mut above = 1.0;
    each("phases", &enemy.phases, |phase: &Phase| {
        phase.check_numbers()?;
        phase.pause.map_or(Ok(()), pause)?;
        let before = std::mem::replace(&mut above, phase.below);
        if phase.below >= before {
            let cause =
                format!("a phase has to start under the {} at which the one before it does", Unit::Share.show(before));
            return Err(Problem::new(cause).under("below"));
        }
        Ok(())
    })?;
    each("combos", &enemy.combos, |combo| {
        let moves = Vec::from_iter(combo.moves.iter().filter_map(|name| enemy.move_index(name)));
        let is_drawn_in = |phase| moves.iter().all(|&index| enemy.moves[index].is_in_phase(phase));
        match combo.weight == 0.0 || enemy.phase_numbers().any(is_drawn_in) {
            true => Ok(()),
            false => {
                Err(Problem::new(format!("the moves of {} share no phase, so it is never drawn", quoted(&combo.name)))
                    .under("moves"))
            }
        }
    })?;
    let Some(empty) = enemy.phase_numbers().find(|&phase| enemy.choices_in(phase).next().is_none()) else {
        return Ok(());
    };
    let cause = format!("phase {empty} of {} has no move or combo with a weight above 0", quoted(&enemy.name));
    Err(Problem::new(cause).under("phases"))
}

fn played(enemy: &Enemy, played: &Move) -> Checked {
    played.check_numbers()?;
    let Swing { startup, active, recovery, .. } = played.swing;
    let lengths = [("startup", startup), ("active", active), ("recovery", recovery)];
    lengths.into_iter().try_for_each(|(key, length)| Bounds::LENGTH.check(key, length))?;
    at_most(limits::PHASES + 1, "phases", &played.phases, "a move")?;
    each("phases", &played.phases, |phase| match (enemy.phase_numbers().contains(phase), enemy.phases.len() + 1) {
        (true, _) => Ok(()),
        (false, 1) => Err(Problem::new(format!("there is no phase {phase}: {} has only one", quoted(&enemy.name)))),
        (false, last) => Err(Problem::new(format!("there is no phase {phase}: the phases are 1 to {last}"))),
    })?;
    swing(&played.swing)
}

pub fn swing(swing: &Swing) -> Checked {
    swing.check_numbers()?;
    if swing.parry_only && (swing.unblockable || !swing.parryable) {
        let other = if swing.unblockable { "unblockable" } else { "parryable: false" };
        let cause = format!("parryOnly says that a parry stops it, and {other} that none does; keep one of them");
        return Err(Problem::new(cause).under("parryOnly"));
    }
    at_most(limits::FOLLOW_UPS, "followUps", &swing.follow_ups, "one move or attack")?;
    each("followUps", &swing.follow_ups, Numbers::check_numbers)
}

pub fn unknown_move(enemy: &Enemy, name: &str) -> Problem {
    Problem::new(UnknownName::new("move", name, enemy.moves.iter().map(|it| it.name.as_str())))
}
