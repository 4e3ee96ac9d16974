//! Each part of a tuning as labelled facts, which two tunings are compared by. Numbers come from their rows.

use crate::model::{
    Attack, Combo, Enemy, Factor, Fight, Goal, MeasuredTiming, Move, Numbers, Param, Pause, Phase, PlayerSettings, Row,
    Slot, Spawn, Swing, Tuning, Variant,
};
use crate::units::number::{counted, rounded};
use crate::units::{Unit, ticks};

pub struct Fact {
    pub label: String,
    /// Equal where the two act alike.
    pub amount: String,
    /// Whether the amount is fit to be read. If not, it is only said to differ.
    pub is_shown: bool,
}

fn fact(label: &str, amount: impl ToString) -> Fact {
    Fact { label: label.into(), amount: amount.to_string(), is_shown: true }
}

fn unshown(label: &str, amount: impl std::fmt::Debug) -> Fact {
    Fact { is_shown: false, ..fact(label, format!("{amount:?}")) }
}

fn number(amount: f64) -> String {
    rounded(amount, 6)
}

fn seconds(amount: f64) -> String {
    Unit::Seconds.show(amount)
}

fn millis(seconds: f64) -> String {
    rounded(seconds * 1e3, 2) + " ms"
}

fn or(amount: Option<String>, absent: &str) -> String {
    amount.unwrap_or_else(|| absent.into())
}

fn listed(items: impl IntoIterator<Item = String>) -> String {
    or(Some(Vec::from_iter(items).join(", ")).filter(|text| !text.is_empty()), "none")
}

fn pause(Pause { min, max }: Pause) -> String {
    format!("{}–{}", number(min), seconds(max))
}

/// Writes lengths in frames where both sides count them at one rate, and otherwise in seconds.
#[derive(Clone, Copy)]
pub struct Clock(pub Option<u32>);

impl Clock {
    fn length(self, amount: f64) -> String {
        self.0.map_or_else(|| seconds(amount), |rate| format!("{} f", ticks::in_length(amount, rate)))
    }

    fn amount(self, row: &Row, amount: Option<f64>) -> String {
        match (row.unit, amount) {
            (Unit::Seconds, Some(seconds)) if !row.is_in_seconds => self.length(seconds),
            (Unit::Points, Some(points)) => number(points),
            _ => row.show(amount),
        }
    }

    pub fn numbers<T: Numbers>(self, owner: &T) -> Vec<Fact> {
        T::SLOTS.iter().map(|slot| fact(&slot.title.to_lowercase(), self.amount(slot, (slot.get)(owner)))).collect()
    }

    fn with<T: Numbers>(self, owner: &T, others: impl IntoIterator<Item = Fact>) -> Vec<Fact> {
        self.numbers(owner).into_iter().chain(others).collect()
    }

    fn swing(self, swing: &Swing) -> Vec<Fact> {
        let follow_ups = swing.follow_ups.iter().map(|hit| {
            let cost = hit.guard_damage.map(|cost| format!(" (guard damage {})", number(cost)));
            format!("{}{} after {}", number(hit.damage), or(cost, ""), self.length(hit.after))
        });
        self.with(swing, [fact("follow-ups", listed(follow_ups))])
    }

    /// All but its phases, moves and combos.
    pub fn enemy(self, enemy: &Enemy) -> Vec<Fact> {
        self.with(enemy, [fact("pause", pause(enemy.pause)), fact("formation", enemy.build.formation.name())])
    }

    pub fn phase(self, phase: &Phase) -> Vec<Fact> {
        self.with(phase, [fact("pause", or(phase.pause.map(pause), "the enemy's"))])
    }

    pub fn of_move(self, played: &Move) -> Vec<Fact> {
        let phases =
            if played.phases.is_empty() { "all".into() } else { listed(played.phases.iter().map(u32::to_string)) };
        self.swing(&played.swing).into_iter().chain(self.with(played, [fact("phases", phases)])).collect()
    }

    pub fn combo(self, combo: &Combo) -> Vec<Fact> {
        self.with(combo, [fact("moves", combo.moves.join(", "))])
    }

    pub fn attack(self, attack: &Attack) -> Vec<Fact> {
        let played = or(attack.link.as_ref().map(|link| link.name.clone()), "none");
        self.swing(&attack.swing).into_iter().chain(self.with(attack, [fact("move", played)])).collect()
    }

    /// All but its attacks.
    pub fn fight(self, fight: &Fight) -> Vec<Fact> {
        let spawn = |Spawn { enemy, angle, patrol: _ }: &Spawn| match *angle {
            0.0 => enemy.clone(),
            angle => format!("{enemy} at {}", Unit::Degrees.show(angle)),
        };
        let patrols = fight.enemies.iter().enumerate().filter(|(_, spawn)| !spawn.patrol.is_empty());
        let patrols = Vec::from_iter(patrols.map(|(index, spawn)| (index, &spawn.patrol)));
        let enemies = fact("enemies", listed(fight.enemies.iter().map(spawn)));
        self.with(fight, [enemies, unshown("patrols", patrols), unshown("holds", &fight.holds)])
    }

    pub fn variant(self, variant: &Variant) -> Vec<Fact> {
        let Variant { name: _, group, values, scale, reasons, reasons_written_for: _ } = variant;
        let value = |key: Param| {
            let amount = values.get(&key).map(|&amount| self.amount(key.row(), Some(amount)));
            fact(&key.row().title.to_lowercase(), or(amount, "the base value"))
        };
        let factor = |it: Factor| {
            fact(&it.title().to_lowercase(), format!("×{}", number(scale.get(&it).copied().unwrap_or(1.0))))
        };
        let rest = [fact("group", if group.is_empty() { "none" } else { group }), unshown("notes", reasons)];
        Param::ALL.into_iter().map(value).chain(Factor::all().map(factor)).chain(rest).collect()
    }
}

pub fn goal(goal: &Goal) -> Vec<Fact> {
    let Goal { name: _, fight, player, habit: _, metric, min: _, max: _, against, except, only } = goal;
    vec![
        fact("wanted", goal.bounds()),
        fact("fight", fight),
        fact("player", player.title()),
        fact("habit", goal.habit().name()),
        fact("figure", metric.title()),
        fact("against", against.map_or("nobody", |other| other.title())),
        fact("exceptions", listed(except.iter().cloned())),
        fact("only for", if only.is_empty() { "any variant".into() } else { only.join(", ") }),
    ]
}

pub fn players(players: &PlayerSettings) -> Vec<Fact> {
    let timing = |MeasuredTiming { bias, spread, lapse, attempts }| {
        let lapse = or(lapse.map(|share| format!(", no press on {}", Unit::Share.show(share))), "");
        format!("bias {}, spread {}{lapse} ({})", millis(bias), millis(spread), counted(attempts as usize, "attempt"))
    };
    let length = |slot: &Slot<PlayerSettings>| {
        fact(&slot.title.to_lowercase(), (slot.get)(players).map_or_else(|| slot.show(None), millis))
    };
    let fitted = [("my timing", players.me), ("testers", players.testers)];
    let fitted = fitted.map(|(label, fitted)| fact(label, or(fitted.map(timing), "none")));
    PlayerSettings::SLOTS.iter().map(length).chain(fitted).collect()
}

/// What no other function here, and no list of changed values, covers.
pub fn settings(tuning: &Tuning) -> Vec<Fact> {
    let Tuning {
        about,
        typical_hit,
        runs,
        seed,
        skip_checks,
        reasons,
        number_reasons,
        exports,
        hero: _,
        name: _,
        tick_rate: _,
        values: _,
        reasons_written_for: _,
        players: _,
        population: _,
        variants: _,
        enemies: _,
        fights: _,
        goals: _,
    } = tuning;
    vec![
        fact("typical hit", number(*typical_hit)),
        fact("runs", runs),
        fact("seed", seed),
        fact("waived checks", listed(skip_checks.iter().map(u8::to_string))),
        unshown("notes", (about, reasons, Vec::from_iter(number_reasons.iter().map(|it| &it.text)))),
        unshown("export targets", exports),
    ]
}
