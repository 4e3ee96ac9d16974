//! The runs that the timeline sets side by side, ready to be played.

use crate::model::Player;
use crate::sim::perfect::{self, Best};
use crate::sim::{Cancelled, Contender, Progress, Schedule, Setup, Tactic, Trace, Trial, order};

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Sides<T> {
    pub own: T,
    /// While a mistake is on: the same without it.
    pub sound: Option<T>,
    pub baseline: Option<T>,
}

#[derive(Clone, Copy)]
enum Side {
    Own,
    Sound,
    Baseline,
}

impl<T> Sides<T> {
    fn get(&self, side: Side) -> Option<&T> {
        match side {
            Side::Own => Some(&self.own),
            Side::Sound => self.sound.as_ref(),
            Side::Baseline => self.baseline.as_ref(),
        }
    }
}

pub(super) type Stagings = Sides<(Schedule, Setup)>;

impl Stagings {
    fn map<T>(&self, each: impl Fn(&(Schedule, Setup), Side) -> T) -> Sides<T> {
        let [sound, baseline] = [(&self.sound, Side::Sound), (&self.baseline, Side::Baseline)]
            .map(|(staging, side)| staging.as_ref().map(|staging| each(staging, side)));
        Sides { own: each(&self.own, Side::Own), sound, baseline }
    }

    /// What the player settles on for each side, unless `kept` says. That takes some hundred runs.
    pub(super) fn tactics(&self, player: Player, kept: Option<&Sides<Tactic>>) -> Sides<Tactic> {
        self.map(|(fight, setup), side| {
            let settle =
                || Contender::new(fight, setup, player, &Progress::default()).expect("nothing cancels it").tactic;
            kept.and_then(|kept| kept.get(side))
                .filter(|kept| kept.plans.len() == fight.source_count)
                .cloned()
                .unwrap_or_else(settle)
        })
    }

    /// Perfect play can take seconds to find, so it replays the holds that were last `found`, or none.
    pub(super) fn play(
        &self,
        player: Player,
        tactics: &Sides<Tactic>,
        run: u32,
        found: Option<&Sides<Best>>,
    ) -> Sides<Trace> {
        self.map(|(fight, setup), side| match tactics.get(side).filter(|_| player != Player::Perfect) {
            Some(tactic) => {
                let contender = Contender::with_tactic(fight, setup, player, tactic.clone());
                Trial::of(fight, setup, contender, &Progress::default()).trace(run).expect("nothing cancels it")
            }
            None => Trace::of_holds(
                fight,
                setup,
                run,
                found.and_then(|found| found.get(side)).map_or(&[], |best| &best.holds),
            ),
        })
    }

    /// The scripts that perfect play meets in this run.
    pub(super) fn orders(&self, run: u32) -> Self {
        self.map(|(fight, setup), _| (order(fight, setup, run).into_owned(), *setup))
    }

    pub(super) fn search(&self, progress: &Progress) -> Result<Sides<Best>, Cancelled> {
        let Sides { own, sound, baseline } = self.map(|(script, setup), _| perfect::best(script, setup, progress));
        Ok(Sides { own: own?, sound: sound.transpose()?, baseline: baseline.transpose()? })
    }
}
