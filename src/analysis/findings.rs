//! Things worth knowing about a fight that nobody asked about. Each names a run that shows it.

mod attacks;
mod case;
mod dead_gap;
mod guarding;
mod killer;
mod opener;
mod unavoidable;

use self::case::Case;
use super::PlayerRow;
use crate::model::{Fight, Player, Tuning};
use crate::sim::{Cancelled, Progress, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum FindingKind {
    TappingBeatsBlocking,
    BreakCanBeDodged,
    BreaksChain,
    BreakIsHarmless,
    AttackExceedsMeter,
    OutsideTheArc,
    ChipBuysProtection,
    UnavoidableDamage,
    OpenerTooFast,
    DeadGap,
    UnblockableKills,
}

impl FindingKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::TappingBeatsBlocking => "Blind tapping beats honest blocking",
            Self::BreakCanBeDodged => "Letting go dodges the break",
            Self::BreaksChain => "Breaks follow one another",
            Self::BreakIsHarmless => "Nothing lands during a break",
            Self::AttackExceedsMeter => "An attack is larger than the meter",
            Self::OutsideTheArc => "No value helps outside the arc",
            Self::ChipBuysProtection => "Chip damage buys protection",
            Self::UnavoidableDamage => "Some damage cannot be avoided",
            Self::OpenerTooFast => "An opener is too fast for the average player",
            Self::DeadGap => "Two hits fall in the dead gap",
            Self::UnblockableKills => "An unblockable does most of the killing",
        }
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    /// As commands print it, with players under the names that their flags take.
    pub detail: String,
    /// Where the window and the sheet put it otherwise: see [`Self::words`].
    plain: Option<String>,
    /// A typical run of this player shows it, from about this tick.
    pub player: Player,
    pub tick: u32,
    /// The run that shows it, where the typical one may not.
    pub run: Option<u32>,
}

impl Finding {
    fn new(kind: FindingKind, detail: String, player: Player, run: Option<u32>, tick: u32) -> Self {
        Self { kind, detail, plain: None, player, tick, run }
    }

    fn put_plainly(self, plain: String) -> Self {
        Self { plain: Some(plain), ..self }
    }

    /// The detail in a designer's words, with lengths in frames.
    pub fn words(&self) -> &str {
        self.plain.as_ref().unwrap_or(&self.detail)
    }
}

/// What stands out in one fight, given its player table. Of an encounter, the first orders are searched.
pub fn findings(
    tuning: &Tuning,
    fight: &Fight,
    setup: &Setup,
    table: &[PlayerRow],
    progress: &Progress,
) -> Result<Vec<Finding>, Cancelled> {
    let case = Case::new(tuning, fight, setup, progress);
    let guarding = guarding::Runs::new(&case, table)?;
    // Scripts read these by position, so further kinds go at the end.
    let found = [
        guarding.tapping_beats_blocking(),
        guarding.break_can_be_dodged(),
        guarding.breaks_chain(),
        guarding.break_is_harmless(),
        attacks::exceeds_meter(&case),
        attacks::outside_the_arc(&case),
        guarding.chip_buys_protection(),
        unavoidable::find(&case)?,
        opener::find(&case)?,
        dead_gap::find(&case)?,
        killer::find(&case)?,
    ];
    Ok(found.into_iter().flatten().collect())
}
