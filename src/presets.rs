//! The tunings in `presets/`, built into the program.

use crate::format::{Format, read};
use crate::model::Tuning;
use crate::sim::Mistake;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bundled {
    /// Its file's name, without `.tuning.ron`.
    pub stem: &'static str,
    pub text: &'static str,
}

macro_rules! bundled {
    ($($stem:literal),*) => {
        &[$(Bundled { stem: $stem, text: include_str!(concat!("../presets/", $stem, ".tuning.ron")) }),*]
    };
}

/// In the order that menus list them, Standard first.
pub const BUNDLED: &[Bundled] = bundled!("standard", "prison-guard", "sword-duel", "crowd", "gentle", "soulslike");

impl Bundled {
    pub fn tuning(&self) -> Tuning {
        read::parse(self.text.as_bytes(), Some(Format::Ron)).expect("bundled tunings are valid").tuning
    }
}

pub fn standard() -> Tuning {
    BUNDLED[0].tuning()
}

/// The name of Standard's short fight whose result changes with `mistake`.
pub fn fight_showing(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::Tapping => "Fast tapping",
        Mistake::Behind => "Hit from behind",
        Mistake::Overdraw => "Empty meter",
        Mistake::SameTick => "Last-moment press",
        Mistake::HeldBreak => "Held through a break",
    }
}
