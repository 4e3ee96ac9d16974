//! The runs that the timeline sets side by side, ready to be played.

use crate::model::Player;
use crate::sim::perfect::{self, Best};
use crate::sim::{self, Cancelled, Progress, Schedule, Setup, Trace};

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Sides<T> {
    pub own: T,
    /// While a mistake is on: the same without it.
    pub sound: Option<T>,
    pub baseline: Option<T>,
}

pub(super) type Stagings = Sides<(Schedule, Setup)>;

impl Stagings {
    /// Perfect play can take seconds to find, so it replays the holds that were last `found`, or none.
    pub(super) fn play(&self, player: Player, run: u32, found: Option<&Sides<Best>>) -> Sides<Trace> {
        let trace = |(schedule, setup): &(Schedule, Setup), best: Option<&Best>| {
            if player != Player::Perfect {
                return sim::trace(schedule, setup, player, run);
            }
            let holds = best.map_or(Vec::new(), |best| best.holds.clone());
            sim::trace(&Schedule { holds, ..schedule.clone() }, setup, Player::Script, run)
        };
        Sides {
            own: trace(&self.own, found.map(|found| &found.own)),
            sound: self.sound.as_ref().map(|side| trace(side, found.and_then(|found| found.sound.as_ref()))),
            baseline: self.baseline.as_ref().map(|side| trace(side, found.and_then(|found| found.baseline.as_ref()))),
        }
    }

    pub(super) fn search(&self, progress: &Progress) -> Result<Sides<Best>, Cancelled> {
        let best = |(schedule, setup): &(Schedule, Setup)| perfect::best(schedule, setup, progress);
        Ok(Sides {
            own: best(&self.own)?,
            sound: self.sound.as_ref().map(best).transpose()?,
            baseline: self.baseline.as_ref().map(best).transpose()?,
        })
    }
}
