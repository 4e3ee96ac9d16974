//! Why a number was chosen, and whether it has moved since.

use serde::{Deserialize, Serialize};

use super::{Address, Param, Part, Tuning};

/// The reason for a number of the hero or an enemy. Those of the guard's values can differ by variant, and are kept apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub number: Address,
    pub text: String,
    /// What the number was when the text was written.
    pub written_for: Option<f64>,
}

impl Tuning {
    pub fn reason(&self, address: &Address) -> Option<&str> {
        match address {
            Address::Value(param) => self.reasons.get(param).map(String::as_str),
            _ => self.number_reason(address).map(|reason| reason.text.as_str()),
        }
    }

    fn number_reason(&self, address: &Address) -> Option<&Reason> {
        self.number_reasons.iter().find(|reason| reason.number == *address)
    }

    /// The amount that a number's reason was written for, if the number has moved since.
    pub fn outdated_reason(&self, number: impl Into<Address>) -> Option<f64> {
        let address = number.into();
        let written_for = match &address {
            Address::Value(param) => self.reasons.get(param).and(self.reasons_written_for.get(param).copied()),
            _ => self.number_reason(&address)?.written_for,
        }?;
        let is_same = |amount| address.row().acts_alike(written_for, amount, self.tick_rate);
        (!self.number(&address).is_some_and(is_same)).then_some(written_for)
    }

    /// Writes the reason for a number as a combination sees it, and records what it was written for. Empty text removes it.
    pub fn write_reason(&mut self, combination: &[String], address: &Address, text: &str) {
        if let Address::Value(param) = address {
            return self.set_reason(combination, *param, text);
        }
        let reason = Reason { number: address.clone(), text: text.into(), written_for: self.number(address) };
        match self.number_reasons.iter_mut().find(|known| known.number == *address) {
            Some(known) => *known = reason,
            None => self.number_reasons.push(reason),
        }
        self.number_reasons.retain(|reason| !reason.text.trim().is_empty());
    }

    /// Writes the reason for a combination's value.
    pub fn set_reason(&mut self, combination: &[String], param: Param, reason: &str) {
        let amount = self.values_of(combination).get(param);
        let has_one = |it: &super::Variant| combination.contains(&it.name) && it.reasons.contains_key(&param);
        let holder = self.variants.iter().rposition(has_one).or(self.variant_holding(combination, param));
        let (reasons, written_for) = match holder.map(|index| &mut self.variants[index]) {
            Some(variant) => (&mut variant.reasons, &mut variant.reasons_written_for),
            None => (&mut self.reasons, &mut self.reasons_written_for),
        };
        if reason.trim().is_empty() {
            reasons.remove(&param);
            written_for.remove(&param);
        } else {
            reasons.insert(param, reason.into());
            written_for.insert(param, amount);
        }
    }

    /// Lets `follow` rename each reason's part, and drops those for which it returns false.
    pub fn move_reasons(&mut self, mut follow: impl FnMut(&mut Part) -> bool) {
        self.number_reasons.retain_mut(|reason| match &mut reason.number {
            Address::Number(part, _) => follow(part),
            Address::Value(_) => true,
        });
    }

    pub(super) fn drop_orphaned_reasons(&mut self) {
        let mut reasons = std::mem::take(&mut self.number_reasons);
        reasons.retain(|reason| matches!(&reason.number, Address::Number(part, _) if self.has_part(part)));
        self.number_reasons = reasons;
    }
}
