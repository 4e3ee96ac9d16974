//! Taking a finding's advice.

use super::{Edit, Editor};
use crate::analysis::Mend;
use crate::model::{Address, Tuning};

impl Editor {
    /// All of its changes as one undo step, made as the variants on show see them.
    pub fn mending(&self, mend: &Mend) -> Edit {
        let (mut document, variants) = (Box::new(Tuning::clone(self.document.tuning())), &self.focus.variants);
        let mut view = document.with_variants(variants);
        for (address, amount) in &mend.changes {
            match *address {
                Address::Value(key) => document.set_value(variants, key, *amount),
                _ => view.set_number(address, *amount),
            }
        }
        document.take_numbers(variants, &view);
        Edit::Rewrite("Apply finding", document)
    }
}
