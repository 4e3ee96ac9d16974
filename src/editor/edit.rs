//! The changes that can be made to a tuning.

use super::{EnemyEdit, Focus, TimelineEdit, VariantEdit};
use crate::model::{Address, ExportTarget, Fight, Goal, Numbers, Param, PlayerSettings, Problem, Tuning};
use crate::units::names;

#[derive(Clone, Debug)]
pub enum Edit {
    /// Sets values of the variant on show, or of the tuning itself.
    Values(Vec<(Param, f64)>),
    /// Sets a number of the hero or an enemy, as the variants on show see it.
    Number(Address, f64),
    /// Takes an extra rule or a setting out of the tuning and all its variants.
    RemoveRule(Param),
    RefillWhileRecovering(bool),
    TickRate(u32),
    Name(String),
    About(String),
    TypicalHit(f64),
    Runs(u32),
    Seed(u64),
    Players(PlayerSettings),
    /// Also records the value that it was written for.
    Reason(Address, String),
    Waive(u8, bool),
    /// Adds each under an unused name.
    AddGoals(Vec<Goal>),
    /// By its present name, since a variant shows only the goals that apply to it.
    Goal(String, Goal),
    RemoveGoal(String),
    Variant(VariantEdit),
    Enemies(EnemyEdit),
    AddExport(ExportTarget),
    RemoveExport(usize),
    /// Adds the fight under an unused name, and shows it.
    AddFight(Fight),
    Fight(FightSetting),
    /// Removes the fight on show, and its goals.
    RemoveFight,
    Timeline(TimelineEdit),
    /// Takes a whole tuning, such as the one now on disk.
    Replace(Box<Tuning>),
    /// Takes a changed copy of the document, as an undo step of this name.
    Rewrite(&'static str, Box<Tuning>),
}

#[derive(Clone, Debug)]
pub enum FightSetting {
    Name(String),
    /// By its key, as files spell it.
    Number(&'static str, Option<f64>),
}

impl Edit {
    pub fn value(key: impl Into<Address>, amount: f64) -> Self {
        match key.into() {
            Address::Value(key) => Self::Values(vec![(key, amount)]),
            key => Self::Number(key, amount),
        }
    }

    /// What the Edit menu calls its undo step.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Values(values) if values.len() == 1 => values[0].0.row().title,
            Self::Values(_) => "Set values",
            Self::Number(key, _) => key.row().title,
            Self::RefillWhileRecovering(_) => "Refill while recovering",
            Self::TickRate(_) => "Tick rate",
            Self::Name(_) | Self::About(_) | Self::TypicalHit(_) => "Tuning settings",
            Self::Runs(_) | Self::Seed(_) | Self::Players(_) => "Player settings",
            Self::Reason(..) => "Reason",
            Self::Waive(..) => "Waive check",
            Self::AddGoals(_) => "Add goal",
            Self::Goal(..) => "Edit goal",
            Self::RemoveGoal(_) => "Remove goal",
            Self::Variant(edit) => edit.label(),
            Self::Enemies(edit) => edit.label(),
            Self::RemoveRule(_) => "Remove rule",
            Self::Rewrite(label, _) => label,
            Self::AddExport(_) | Self::RemoveExport(_) => "Export targets",
            Self::AddFight(_) => "Add fight",
            Self::Fight(_) => "Fight settings",
            Self::RemoveFight => "Remove fight",
            Self::Timeline(edit) => edit.label(),
            Self::Replace(_) => "Reload",
        }
    }

    pub(super) fn apply(self, tuning: &mut Tuning, focus: &mut Focus) -> Result<(), Problem> {
        match self {
            Self::Values(values) => {
                values.into_iter().for_each(|(key, amount)| tuning.set_value(&focus.variants, key, amount))
            }
            Self::Number(key, amount) => {
                let mut view = tuning.with_variants(&focus.variants);
                view.set_number(&key, amount);
                tuning.take_numbers(&focus.variants, &view);
            }
            Self::RemoveRule(key) => tuning.remove_rule(key),
            Self::RefillWhileRecovering(refills) => tuning.values.refill_while_recovering = refills,
            Self::TickRate(rate) => tuning.tick_rate = rate,
            Self::Name(name) => tuning.name = name,
            Self::About(about) => tuning.about = about,
            Self::TypicalHit(hit) => tuning.typical_hit = hit,
            Self::Runs(runs) => tuning.runs = runs,
            Self::Seed(seed) => tuning.seed = seed,
            Self::Players(players) => {
                tuning.players = players;
                tuning.population.take_if(|_| players.testers.is_none());
            }
            Self::Reason(key, reason) => tuning.write_reason(&focus.variants, &key, &reason),
            Self::Waive(number, true) => drop(tuning.skip_checks.insert(number)),
            Self::Waive(number, false) => drop(tuning.skip_checks.remove(&number)),
            Self::AddGoals(goals) => {
                for goal in goals {
                    let name = names::unused(&goal.name, |name| tuning.goals.iter().any(|goal| goal.name == name));
                    tuning.goals.push(Goal { name, ..goal });
                }
            }
            Self::Goal(name, goal) => {
                tuning.goals.iter_mut().filter(|it| it.name == name).for_each(|it| *it = goal.clone())
            }
            Self::RemoveGoal(name) => tuning.goals.retain(|goal| goal.name != name),
            Self::Variant(edit) => edit.apply(tuning, focus),
            Self::Enemies(edit) => edit.apply(tuning, focus)?,
            Self::AddExport(target) => {
                let same =
                    |known: &&mut ExportTarget| known.path == target.path && known.all_variants == target.all_variants;
                match tuning.exports.iter_mut().find(same) {
                    Some(known) => *known = target,
                    None => tuning.exports.push(target),
                }
            }
            Self::RemoveExport(index) if index < tuning.exports.len() => drop(tuning.exports.remove(index)),
            Self::AddFight(fight) => {
                let name = names::unused(&fight.name, |name| tuning.fight_index(name).is_some());
                tuning.fights.push(Fight { name, ..fight });
                focus.show_fight(tuning, tuning.fights.len() - 1);
            }
            Self::Replace(replacement) | Self::Rewrite(_, replacement) => *tuning = *replacement,
            Self::RemoveExport(_) => {}
            _ if focus.fight >= tuning.fights.len() => {}
            Self::Fight(setting) => setting.apply(&mut tuning.fights[focus.fight], &mut tuning.goals),
            Self::RemoveFight => {
                let removed = tuning.fights.remove(focus.fight);
                tuning.goals.retain(|goal| goal.fight != removed.name);
                focus.show_fight(tuning, focus.fight);
            }
            Self::Timeline(edit) => edit.apply(&mut tuning.fights[focus.fight], tuning.tick_rate, &mut focus.selection),
        }
        tuning.follow_moves();
        Ok(())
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
            Self::Number(key, amount) => Fight::slot(key).into_iter().for_each(|slot| (slot.set)(fight, amount)),
        }
    }
}
