//! Variants, and the combinations that their groups make.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Param, Problem, Tuning, Values};
use crate::units::wording::quoted;
use crate::units::{names, number};

/// A named set of changes to a tuning, such as Tower or Easy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub name: String,
    /// One variant from each group combine. Empty for a variant that stands alone.
    pub group: String,
    pub values: BTreeMap<Param, f64>,
    pub scale: BTreeMap<Factor, f64>,
    pub reasons: BTreeMap<Param, String>,
    pub reasons_written_for: BTreeMap<Param, f64>,
}

/// What a variant can multiply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Factor {
    Value(Param),
    EnemyDamage,
    /// Divides an enemy's lengths and pauses. A scripted attack still lands when it did.
    EnemySpeed,
}

impl Factor {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Param::ALL.into_iter().map(Self::Value).chain([Self::EnemyDamage, Self::EnemySpeed])
    }

    /// As files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Value(param) => param.name(),
            Self::EnemyDamage => "enemyDamage",
            Self::EnemySpeed => "enemySpeed",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Value(param) => param.row().title,
            Self::EnemyDamage => "Enemy damage",
            Self::EnemySpeed => "Enemy speed",
        }
    }
}

/// Wherever a combination is passed, it is its variants' names. Names that the tuning lacks are passed over.
impl Tuning {
    pub fn variant(&self, name: &str) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.name == name)
    }

    /// The groups' names, in the order in which they first appear.
    pub fn groups(&self) -> Vec<&str> {
        let mut groups = Vec::new();
        for variant in &self.variants {
            if !variant.group.is_empty() && !groups.contains(&variant.group.as_str()) {
                groups.push(&variant.group);
            }
        }
        groups
    }

    /// Every way to take one variant from each group, then each variant that has no group.
    pub fn combinations(&self) -> Vec<Vec<String>> {
        let mut combined = vec![Vec::new()];
        for group in self.groups() {
            let members = || self.variants.iter().filter(|variant| variant.group == group);
            let longer = |start: Vec<String>| members().map(move |it| [start.clone(), vec![it.name.clone()]].concat());
            combined = combined.into_iter().flat_map(longer).collect();
        }
        combined.retain(|combination| !combination.is_empty());
        let alone = self.variants.iter().filter(|variant| variant.group.is_empty());
        combined.into_iter().chain(alone.map(|variant| vec![variant.name.clone()])).collect()
    }

    /// The combination that some typed names mean, spelt as the tuning spells them.
    pub fn combination(&self, typed: &[String]) -> Result<Vec<String>, Problem> {
        let mut chosen: Vec<&Variant> = Vec::new();
        for name in typed {
            let known = self.variants.iter().map(|variant| variant.name.as_str());
            let variant = &self.variants[names::find("variant", name, known).map_err(Problem::new)?];
            if let Some(rival) = chosen.iter().find(|other| other.group == variant.group) {
                let why = match variant.group.as_str() {
                    "" => "only variants of different groups do".into(),
                    group => format!("both are in the group {}", quoted(group)),
                };
                let [one, other] = [rival, &variant].map(|it| quoted(&it.name));
                return Err(Problem::new(format!("the variants {one} and {other} do not combine: {why}")));
            }
            chosen.push(variant);
        }
        Ok(chosen.into_iter().map(|variant| variant.name.clone()).collect())
    }

    /// In the tuning's order, so that the order in which they are named makes no difference.
    fn members<'a>(&'a self, combination: &'a [String]) -> impl DoubleEndedIterator<Item = &'a Variant> {
        self.variants.iter().filter(|variant| combination.contains(&variant.name))
    }

    pub fn factor(&self, combination: &[String], factor: Factor) -> f64 {
        self.members(combination).filter_map(|variant| variant.scale.get(&factor)).product()
    }

    /// The most that any combination speeds the enemies up.
    pub(super) fn top_speed(&self) -> f64 {
        let mut by_group: BTreeMap<&str, f64> = BTreeMap::new();
        for variant in &self.variants {
            if let Some(&speed) = variant.scale.get(&Factor::EnemySpeed) {
                let top = by_group.entry(&variant.group).or_insert(1.0);
                *top = top.max(speed);
            }
        }
        by_group.values().product()
    }

    /// A combination's values before they are kept in range: all `values` apply first, then all factors.
    pub(super) fn unclamped(&self, combination: &[String]) -> Values {
        let overrides = self.members(combination).flat_map(|variant| &variant.values);
        let set = overrides.fold(self.values, |values, (&param, &amount)| values.with(param, amount));
        Param::ALL.into_iter().fold(set, |values, param| match self.factor(combination, Factor::Value(param)) {
            1.0 => values,
            // It stands for the re-guard delay, and must go on following that.
            _ if param == Param::LowerAfterParry && !values.has(param) => values,
            factor => values.with(param, number::tidy(values.get(param) * factor)),
        })
    }

    pub fn values_of(&self, combination: &[String]) -> Values {
        let values = self.unclamped(combination);
        let clamped = |values: Values, param: Param| values.with(param, param.bounds().nearest(values.get(param)));
        values.given().fold(values, clamped)
    }

    /// This tuning as a combination sees it: its values, enemies, notes and goals, under a name that says so.
    pub fn with_variants(&self, combination: &[String]) -> Self {
        let mut view = self.clone();
        view.goals.retain(|goal| goal.applies_to(combination));
        let names: Vec<&str> = self.members(combination).map(|variant| variant.name.as_str()).collect();
        if names.is_empty() {
            return view;
        }
        (view.name, view.values) = (format!("{} ({})", self.name, names.join(", ")), self.values_of(combination));
        for variant in self.members(combination) {
            for (&param, reason) in &variant.reasons {
                view.reasons.insert(param, reason.clone());
                let written_for = variant.reasons_written_for.get(&param).copied();
                view.reasons_written_for.insert(param, written_for.unwrap_or(view.values.get(param)));
            }
        }
        view.scale_enemies(self.factor(combination, Factor::EnemyDamage), self.factor(combination, Factor::EnemySpeed));
        // A factor does not put a reason out of date.
        for (index, reason) in self.number_reasons.iter().enumerate() {
            if reason.written_for.is_some() && self.outdated_reason(&reason.number).is_none() {
                view.number_reasons[index].written_for = view.number(&reason.number);
            }
        }
        view
    }

    fn scale_enemies(&mut self, damage: f64, speed: f64) {
        if (damage, speed) == (1.0, 1.0) {
            return;
        }
        for enemy in &mut self.enemies {
            enemy.moves.iter_mut().for_each(|it| it.swing = it.swing.scaled(damage, speed));
            let pauses = enemy.phases.iter_mut().flat_map(|phase| &mut phase.pause).chain([&mut enemy.pause]);
            pauses.for_each(|pause| *pause = pause.divided(speed));
        }
        self.fights
            .iter_mut()
            .flat_map(|fight| &mut fight.attacks)
            .for_each(|it| it.swing = it.swing.scaled(damage, speed));
    }

    /// The index of the variant that a change to `param` goes into. That is the member of the group that sets the most
    /// values, such as the shields, so the others of that group keep theirs; but a later member that sets it would win.
    pub fn variant_holding(&self, combination: &[String], param: Param) -> Option<usize> {
        let group_size = |member: &&Variant| {
            self.variants.iter().filter(|it| it.group == member.group).map(|it| it.values.len()).sum::<usize>()
        };
        let home = self.members(combination).rev().max_by_key(group_size)?;
        let holder = self.members(combination).rfind(|it| it.name == home.name || it.values.contains_key(&param))?;
        self.variants.iter().position(|variant| variant.name == holder.name)
    }

    /// Says where a change to `param` goes, and which other combinations it reaches. Nothing for the tuning's own values.
    pub fn landing(&self, combination: &[String], param: Param) -> Option<String> {
        let (variant, title) = (&self.variants[self.variant_holding(combination, param)?], param.row().title);
        let others = self.groups().into_iter().filter(|group| !variant.group.is_empty() && *group != variant.group);
        let reach = Vec::from_iter(others.map(str::to_lowercase)).join(" and ");
        Some(format!(
            "{title} changed in {}{}{reach}",
            variant.name,
            if reach.is_empty() { "" } else { ", for every " }
        ))
    }

    /// Makes `param` come out as `amount` under a combination, whose factors stay as they are.
    pub fn set_value(&mut self, combination: &[String], param: Param, amount: f64) {
        let Some(index) = self.variant_holding(combination, param) else {
            self.values = self.values.with(param, amount);
            return;
        };
        let unscaled = match self.factor(combination, Factor::Value(param)) {
            0.0 | 1.0 => amount,
            factor => param.bounds().nearest(number::tidy(amount / factor)),
        };
        self.variants[index].values.remove(&param);
        // An override that changes nothing would stop following the tuning's own value, unseen.
        let inherited = self.values_of(combination);
        let is_unset = param.row().unset.is_some() && !inherited.has(param);
        if is_unset || !self.same_value(param, inherited.get(param), amount) {
            self.variants[index].values.insert(param, unscaled);
        }
    }

    /// Takes each number of the hero and the enemies that was changed in `view`, a copy as `combination` sees it.
    pub fn take_numbers(&mut self, combination: &[String], view: &Self) {
        let seen = self.with_variants(combination);
        let [damage, speed] = [Factor::EnemyDamage, Factor::EnemySpeed].map(|it| self.factor(combination, it));
        // Undoing the factors on the whole view gives what each number must be in order to come out as it is there.
        let mut unscaled = view.clone();
        unscaled.scale_enemies(if damage > 0.0 { damage.recip() } else { 1.0 }, speed.recip());
        let differs = |name: &str| seen.enemy_index(name).is_none_or(|it| view.enemies.get(it) != seen.enemies.get(it));
        let changed_enemies = Vec::from_iter(view.enemies.iter().map(|it| it.name.as_str()).filter(|it| differs(it)));
        for part in view.parts().filter(|part| part.enemy().is_none_or(|name| changed_enemies.contains(&name))) {
            for address in part.addresses().filter(|address| view.number(address) != seen.number(address)) {
                match unscaled.number(&address) {
                    Some(amount) => self.set_number(&address, amount),
                    None => self.unset_number(&address),
                }
            }
        }
    }

    /// Switches an extra rule off, or leaves a setting to the fights, in the tuning and all its variants.
    pub fn remove_rule(&mut self, param: Param) {
        if param == Param::MashPenalty {
            self.remove_rule(Param::MashReset);
        }
        self.values = self.values.without(param);
        self.set_reason(&[], param, "");
        for Variant { values, scale, reasons, reasons_written_for, .. } in &mut self.variants {
            values.remove(&param);
            scale.remove(&Factor::Value(param));
            reasons.remove(&param);
            reasons_written_for.remove(&param);
        }
    }
}
