//! Changes to the variant that was picked last.

use super::Focus;
use crate::model::{Factor, Tuning, Variant};
use crate::units::names;

#[derive(Clone, Debug)]
pub enum VariantEdit {
    /// Adds one that changes nothing yet, in the same group. A copy would carry a shield's values into a difficulty.
    Add,
    Rename(String),
    Group(String),
    /// A factor of 1 removes it.
    Scale(Factor, f64),
    Remove,
}

impl VariantEdit {
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Add => "Add variant",
            Self::Rename(_) => "Rename variant",
            Self::Group(_) | Self::Scale(..) => "Variant settings",
            Self::Remove => "Remove variant",
        }
    }

    pub(super) fn apply(self, tuning: &mut Tuning, focus: &mut Focus) {
        let picked = tuning.variants.iter().position(|variant| Some(&variant.name) == focus.variants.last());
        match (self, picked) {
            (Self::Add, _) => {
                let name = names::unused("Variant", |name| tuning.variant(name).is_some());
                let group = picked.map(|index| tuning.variants[index].group.clone()).unwrap_or_default();
                focus.variants.pop();
                focus.variants.push(name.clone());
                tuning.variants.push(Variant { name, group, ..Variant::default() });
            }
            (_, None) => {}
            (Self::Rename(name), Some(index)) => {
                let old = std::mem::replace(&mut tuning.variants[index].name, name.clone());
                let exports = tuning.exports.iter_mut().flat_map(|target| &mut target.variants);
                let mentions = exports
                    .chain(tuning.goals.iter_mut().flat_map(|goal| goal.except.iter_mut().chain(&mut goal.only)));
                mentions.chain(&mut focus.variants).filter(|it| **it == old).for_each(|it| it.clone_from(&name));
            }
            (Self::Group(group), Some(index)) => {
                focus.variants.retain(|name| {
                    *name == tuning.variants[index].name || tuning.variant(name).is_some_and(|it| it.group != group)
                });
                tuning.variants[index].group = group;
            }
            (Self::Scale(factor, 1.0), Some(index)) => drop(tuning.variants[index].scale.remove(&factor)),
            (Self::Scale(factor, amount), Some(index)) => drop(tuning.variants[index].scale.insert(factor, amount)),
            (Self::Remove, Some(index)) => {
                let name = tuning.variants.remove(index).name;
                tuning.exports.retain(|target| !target.variants.contains(&name));
                // With its last variant gone, such a goal would apply to all.
                tuning.goals.retain(|goal| goal.only.is_empty() || goal.only.iter().any(|other| *other != name));
                for names in tuning.goals.iter_mut().flat_map(|goal| [&mut goal.except, &mut goal.only]) {
                    names.retain(|other| *other != name);
                }
            }
        }
    }
}
