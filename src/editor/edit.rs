//! The changes that can be made to a tuning.

use super::{Focus, Subject, TimelineEdit};
use crate::model::{Attack, ExportTarget, Fight, Goal, Key, PlayerSettings, Tuning, ValueInfo, Variant};

#[derive(Clone, Debug)]
pub enum Edit {
    /// Sets values of the variant on show, or of the tuning itself.
    Values(Vec<(Key, f64)>),
    RefillWhileRecovering(bool),
    TickRate(u32),
    Name(String),
    About(String),
    TypicalHit(f64),
    Runs(u32),
    Seed(u64),
    Players(PlayerSettings),
    /// Also records the value that it was written for.
    Reason(Key, String),
    Waive(u8, bool),
    /// Adds each under an unused name.
    AddGoals(Vec<Goal>),
    Goal(usize, Goal),
    RemoveGoal(usize),
    AddVariant,
    RenameVariant(String),
    RemoveVariant,
    AddExport(ExportTarget),
    RemoveExport(usize),
    /// Adds the fight under an unused name, and shows it.
    AddFight(Fight),
    /// Makes a fight of these attacks, or gives them to the fight of this name.
    Import(String, Vec<Attack>),
    Fight(FightSetting),
    /// Removes the fight on show, and its goals.
    RemoveFight,
    Timeline(TimelineEdit),
    /// Takes a whole tuning, such as the one now on disk.
    Replace(Box<Tuning>),
}

#[derive(Clone, Debug)]
pub enum FightSetting {
    Name(String),
    Duration(f64),
    StartMeter(Option<f64>),
    FrontArc(f64),
    Health(f64),
    HitProtection(f64),
    ParryStun(f64),
}

impl Edit {
    pub fn value(key: Key, amount: f64) -> Self {
        Self::Values(vec![(key, amount)])
    }

    /// What the Edit menu calls its undo step.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Values(values) if values.len() == 1 => ValueInfo::of(values[0].0).title,
            Self::Values(_) => "Set values",
            Self::RefillWhileRecovering(_) => "Refill while recovering",
            Self::TickRate(_) => "Tick rate",
            Self::Name(_) | Self::About(_) | Self::TypicalHit(_) => "Tuning settings",
            Self::Runs(_) | Self::Seed(_) | Self::Players(_) => "Player settings",
            Self::Reason(..) => "Reason",
            Self::Waive(..) => "Waive check",
            Self::AddGoals(_) => "Add goal",
            Self::Goal(..) => "Edit goal",
            Self::RemoveGoal(_) => "Remove goal",
            Self::AddVariant => "Add variant",
            Self::RenameVariant(_) => "Rename variant",
            Self::RemoveVariant => "Remove variant",
            Self::AddExport(_) | Self::RemoveExport(_) => "Export targets",
            Self::AddFight(_) => "Add fight",
            Self::Import(..) => "Import attacks",
            Self::Fight(_) => "Fight settings",
            Self::RemoveFight => "Remove fight",
            Self::Timeline(edit) => edit.label(),
            Self::Replace(_) => "Reload",
        }
    }

    pub(super) fn apply(self, tuning: &mut Tuning, focus: &mut Focus) {
        let variant = tuning.variants.iter().position(|variant| Some(&variant.name) == focus.variant.as_ref());
        match self {
            Self::Values(values) => {
                values.into_iter().for_each(|(key, amount)| set_value(tuning, variant, key, amount))
            }
            Self::RefillWhileRecovering(refills) => tuning.values.refill_while_recovering = refills,
            Self::TickRate(rate) => tuning.tick_rate = rate,
            Self::Name(name) => tuning.name = name,
            Self::About(about) => tuning.about = about,
            Self::TypicalHit(hit) => tuning.typical_hit = hit,
            Self::Runs(runs) => tuning.runs = runs,
            Self::Seed(seed) => tuning.seed = seed,
            Self::Players(players) => tuning.players = players,
            Self::Reason(key, reason) if reason.trim().is_empty() => {
                tuning.reasons.remove(&key);
                tuning.reasons_written_for.remove(&key);
            }
            Self::Reason(key, reason) => {
                tuning.reasons.insert(key, reason);
                tuning.reasons_written_for.insert(key, tuning.values.get(key));
            }
            Self::Waive(number, true) => drop(tuning.skip_checks.insert(number)),
            Self::Waive(number, false) => drop(tuning.skip_checks.remove(&number)),
            Self::AddGoals(goals) => {
                for goal in goals {
                    let name = unused_name(&goal.name, tuning.goals.iter().map(|goal| &goal.name));
                    tuning.goals.push(Goal { name, ..goal });
                }
            }
            Self::Goal(index, goal) if index < tuning.goals.len() => tuning.goals[index] = goal,
            Self::RemoveGoal(index) if index < tuning.goals.len() => drop(tuning.goals.remove(index)),
            Self::AddVariant => {
                let name = unused_name("Variant", tuning.variants.iter().map(|variant| &variant.name));
                let values = variant.map(|index| tuning.variants[index].values.clone()).unwrap_or_default();
                focus.variant = Some(name.clone());
                tuning.variants.push(Variant { name, values });
            }
            Self::RenameVariant(name) => {
                let Some(index) = variant else { return };
                let targets = tuning.exports.iter_mut().filter(|target| target.variant == focus.variant);
                targets.for_each(|target| target.variant = Some(name.clone()));
                focus.variant = Some(name.clone());
                tuning.variants[index].name = name;
            }
            Self::RemoveVariant => {
                let Some(index) = variant else { return };
                tuning.exports.retain(|target| target.variant != focus.variant);
                tuning.variants.remove(index);
            }
            Self::AddExport(target) => match tuning.exports.iter_mut().find(|known| known.path == target.path) {
                Some(known) => *known = target,
                None => tuning.exports.push(target),
            },
            Self::RemoveExport(index) if index < tuning.exports.len() => drop(tuning.exports.remove(index)),
            Self::AddFight(fight) => {
                let name = unused_name(&fight.name, tuning.fights.iter().map(|fight| &fight.name));
                tuning.fights.push(Fight { name, ..fight });
                focus.show_fight(tuning.fights.len() - 1);
            }
            Self::Import(name, attacks) => focus.show_fight(tuning.import_attacks(&name, attacks)),
            Self::Replace(replacement) => *tuning = *replacement,
            Self::Goal(..) | Self::RemoveGoal(_) | Self::RemoveExport(_) => {}
            _ if focus.fight >= tuning.fights.len() => {}
            Self::Fight(setting) => setting.apply(&mut tuning.fights[focus.fight], &mut tuning.goals),
            Self::RemoveFight => {
                let removed = tuning.fights.remove(focus.fight);
                tuning.goals.retain(|goal| goal.fight != removed.name);
                focus.show_fight(focus.fight);
            }
            Self::Timeline(edit) => edit.apply(&mut tuning.fights[focus.fight], tuning.tick_rate, &mut focus.selection),
        }
    }
}

fn set_value(tuning: &mut Tuning, variant: Option<usize>, key: Key, amount: f64) {
    match variant {
        None => tuning.values = tuning.values.with(key, amount),
        // An override that equals the tuning's value would stop following it, unseen.
        Some(index) if tuning.same_value(key, amount, tuning.values.get(key)) => {
            tuning.variants[index].values.remove(&key);
        }
        Some(index) => drop(tuning.variants[index].values.insert(key, amount)),
    }
}

impl FightSetting {
    fn apply(self, fight: &mut Fight, goals: &mut [Goal]) {
        match self {
            Self::Name(name) => {
                let (old, new) = (Goal::name_suffix(&fight.name), Goal::name_suffix(&name));
                for goal in goals.iter_mut().filter(|goal| goal.fight == fight.name) {
                    goal.fight = name.clone();
                    if let Some(stem) = goal.name.strip_suffix(&old) {
                        goal.name = format!("{stem}{new}");
                    }
                }
                fight.name = name;
            }
            Self::Duration(seconds) => fight.duration = seconds,
            Self::StartMeter(meter) => fight.start_meter = meter,
            Self::FrontArc(degrees) => fight.front_arc = degrees,
            Self::Health(health) => fight.health = health,
            Self::HitProtection(seconds) => fight.hit_protection = seconds,
            Self::ParryStun(seconds) => fight.parry_stun = seconds,
        }
    }
}

impl Focus {
    pub(super) fn show_fight(&mut self, index: usize) {
        self.fight = index;
        self.subject = Subject::Fight;
        self.selection.clear();
    }
}

/// `wanted`, or else the first of "wanted 2", "wanted 3" and so on that is not taken.
fn unused_name<'a>(wanted: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while taken.clone().any(|other| *other == name) {
        number += 1;
        name = format!("{wanted} {number}");
    }
    name
}
