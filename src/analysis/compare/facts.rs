//! Each part of a tuning as labelled facts, which two tunings are compared by. Every part is taken apart without `..`,
//! so that a field cannot go uncompared.

use crate::model::{
    Attack, Combo, Enemy, Factor, Fight, Foe, Goal, MeasuredTiming, Move, Param, PlayerSettings, Swing, Tuning,
    ValueInfo, Variant,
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

fn yes_or_no(switch: bool) -> &'static str {
    if switch { "yes" } else { "no" }
}

/// Writes lengths in frames where both sides count them at one rate, and otherwise in seconds.
#[derive(Clone, Copy)]
pub struct Clock(pub Option<u32>);

impl Clock {
    fn length(self, amount: f64) -> String {
        self.0.map_or_else(|| seconds(amount), |rate| format!("{} f", ticks::in_length(amount, rate)))
    }

    fn swing(self, swing: &Swing) -> Vec<Fact> {
        let Swing { damage, guard_damage, unblockable, parryable, startup, active, recovery, blind, follow_ups } =
            swing;
        let follow_ups = follow_ups.iter().map(|hit| {
            let cost = hit.guard_damage.map(|cost| format!(" ({} to the guard)", number(cost)));
            format!("{}{} after {}", number(hit.damage), or(cost, ""), self.length(hit.after))
        });
        vec![
            fact("damage", number(*damage)),
            fact("guard damage", or(guard_damage.map(number), "its damage")),
            fact("blockable", yes_or_no(!unblockable)),
            fact("parryable", yes_or_no(*parryable)),
            fact("wind-up", self.length(*startup)),
            fact("active", self.length(*active)),
            fact("recovery", self.length(*recovery)),
            fact("blind time", self.length(*blind)),
            fact("follow-ups", listed(follow_ups)),
        ]
    }

    pub fn of_move(self, Move { name: _, weight, swing, arc, knockback }: &Move) -> Vec<Fact> {
        let own = [fact("weight", number(*weight)), fact("arc", number(*arc)), fact("knockback", number(*knockback))];
        self.swing(swing).into_iter().chain(own).collect()
    }

    pub fn attack(self, Attack { at, angle, attacker: _, name: _, swing, link }: &Attack) -> Vec<Fact> {
        let played = or(link.as_ref().map(|link| link.name.clone()), "none");
        let own = [fact("time", seconds(*at)), fact("angle", Unit::Degrees.show(*angle)), fact("move", played)];
        self.swing(swing).into_iter().chain(own).collect()
    }

    /// All but its attacks.
    pub fn fight(self, fight: &Fight) -> Vec<Fact> {
        let Fight {
            name: _,
            duration,
            start_meter,
            front_arc,
            health,
            hit_protection,
            parry_stun,
            enemies,
            at_once,
            attacks: _,
            holds,
        } = fight;
        let foe = |Foe { enemy, angle, patrol: _ }: &Foe| match *angle {
            0.0 => enemy.clone(),
            angle => format!("{enemy} at {}", Unit::Degrees.show(angle)),
        };
        vec![
            fact("length", seconds(*duration)),
            fact("starting meter", or(start_meter.map(number), "full")),
            fact("front arc", or(front_arc.map(|arc| Unit::Degrees.show(arc)), "the guard's")),
            fact("health", number(*health)),
            fact("hit protection", self.length(*hit_protection)),
            fact("parry stun", or(parry_stun.map(|stun| self.length(stun)), "the guard's")),
            fact("enemies", listed(enemies.iter().map(foe))),
            fact("attacking at once", or(at_once.map(|limit| limit.to_string()), "all")),
            unshown("patrols", Vec::from_iter(enemies.iter().flat_map(|foe| &foe.patrol))),
            unshown("holds", holds),
        ]
    }

    pub fn variant(self, variant: &Variant) -> Vec<Fact> {
        let Variant { name: _, group, values, scale, reasons, reasons_written_for: _ } = variant;
        let value = |key: Param| {
            let info = ValueInfo::of(key);
            let show = |&amount| if info.unit == Unit::Seconds { self.length(amount) } else { info.unit.show(amount) };
            fact(&info.title.to_lowercase(), or(values.get(&key).map(show), "the base value"))
        };
        let factor = |it: Factor| {
            fact(&it.title().to_lowercase(), format!("×{}", number(scale.get(&it).copied().unwrap_or(1.0))))
        };
        let rest = [fact("group", if group.is_empty() { "none" } else { group }), unshown("notes", reasons)];
        Param::ALL.into_iter().map(value).chain(Factor::all().map(factor)).chain(rest).collect()
    }
}

/// All but its moves and combos.
pub fn enemy(Enemy { name: _, pause, moves: _, combos: _, build }: &Enemy) -> Vec<Fact> {
    vec![fact("pause", format!("{}–{}", number(pause.min), seconds(pause.max))), unshown("arena settings", build)]
}

pub fn combo(Combo { name: _, moves, weight }: &Combo) -> Vec<Fact> {
    vec![fact("moves", moves.join(", ")), fact("weight", number(*weight))]
}

pub fn goal(goal: &Goal) -> Vec<Fact> {
    let Goal { name: _, fight, player, metric, min: _, max: _, against, except } = goal;
    vec![
        fact("wanted", goal.bounds()),
        fact("fight", fight),
        fact("player", player.title()),
        fact("figure", metric.title()),
        fact("against", against.map_or("nobody", |other| other.title())),
        fact("exceptions", listed(except.iter().cloned())),
    ]
}

pub fn players(players: &PlayerSettings) -> Vec<Fact> {
    let PlayerSettings { model, lag, reaction_time, novice_error, average_error, expert_error, me, testers } = *players;
    let timing = |MeasuredTiming { bias, spread, lapse, attempts }| {
        let lapse = or(lapse.map(|share| format!(", no press on {}", Unit::Share.show(share))), "");
        format!("bias {}, spread {}{lapse} ({})", millis(bias), millis(spread), counted(attempts as usize, "attempt"))
    };
    vec![
        fact("model", model.name()),
        fact("lag", millis(lag)),
        fact("reaction time", millis(reaction_time)),
        fact("new player's error", millis(novice_error)),
        fact("average player's error", millis(average_error)),
        fact("expert's error", millis(expert_error)),
        fact("my timing", or(me.map(timing), "none")),
        fact("testers", or(testers.map(timing), "none")),
    ]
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
        exports,
        sparring,
        name: _,
        tick_rate: _,
        values: _,
        reasons_written_for: _,
        players: _,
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
        unshown("notes", (about, reasons)),
        unshown("export targets", exports),
        unshown("arena settings", sparring),
    ]
}
