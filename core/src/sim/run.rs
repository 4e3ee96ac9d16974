//! Single runs, for callers that cannot be cancelled. To play many runs of a timed player, make one [`Trial`].

use std::borrow::Cow;

use super::{Cancelled, HitRecord, Progress, Schedule, Setup, Totals, Trace, Trial};
use crate::model::{Fight, Player, Tuning};

fn once<T>(fight: &Schedule, setup: &Setup, player: Player, play: impl FnOnce(&Trial) -> Result<T, Cancelled>) -> T {
    let progress = Progress::default();
    Trial::new(fight, setup, player, &progress)
        .and_then(|trial| play(&trial))
        .expect("nothing else holds this progress")
}

/// Plays run number `run` of a fight.
pub fn run(fight: &Schedule, setup: &Setup, player: Player, run: u32) -> Totals {
    once(fight, setup, player, |trial| trial.totals(run))
}

/// What each hit of run number `run` did, in landing order.
pub fn hits(fight: &Schedule, setup: &Setup, player: Player, run: u32) -> Vec<HitRecord> {
    once(fight, setup, player, |trial| trial.hits(run))
}

/// Plays run number `run` of a fight and records it.
pub fn trace(fight: &Schedule, setup: &Setup, player: Player, run: u32) -> Trace {
    once(fight, setup, player, |trial| trial.trace(run))
}

/// The attacks that an idle hero who cannot die meets in run number `run`, as a script.
pub fn order<'a>(fight: &'a Schedule, setup: &Setup, run: u32) -> Cow<'a, Schedule> {
    if fight.is_encounter() {
        Cow::Owned(Trace::of_idle_hero(fight, setup, run).order(fight))
    } else {
        Cow::Borrowed(fight)
    }
}

/// The same attacks as [`order`] gives, as a fight.
pub fn script<'a>(tuning: &Tuning, fight: &'a Fight, run: u32) -> Cow<'a, Fight> {
    if !fight.is_encounter() {
        return Cow::Borrowed(fight);
    }
    let laid_out = Schedule::of(tuning, fight);
    Trace::of_idle_hero(&laid_out, &Setup::new(tuning, None), run).script(fight, &laid_out)
}
