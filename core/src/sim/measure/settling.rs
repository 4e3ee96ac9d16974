//! A player's tactic on each step of a value, for a script: the same as settling each step by itself.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::shortcut::{Route, Start};
use crate::model::{Param, Player};
use crate::sim::{Cancelled, Contender, Progress, Race, Schedule, Setup};

/// `setups` are by step, and so is the result. Each try of a tactic is taken along all the steps where it is in the race.
pub(super) fn settle(
    script: &Schedule,
    (key, setups): (Param, &[Setup]),
    player: Player,
    progress: &Progress,
) -> Result<Vec<Contender>, Cancelled> {
    let mut races = races(script, setups, player, progress)?;
    while let Some(tries) = races.iter().find_map(Race::next_tries) {
        let routes = Vec::from_iter(stretches(&races).into_iter().map(|(first, contenders)| {
            (first, Route::new(key, &Race::METRICS, setups[first..][..contenders.len()].into(), contenders))
        }));
        let scores_of = |(_, route): &(usize, Route)| {
            let of_try = |number| {
                let (mut scores, start) = (vec![0.0; route.contenders.len()], Start::Drawn(Race::luck_of_try(number)));
                let mut note = |steps, totals: &_| <[f64]>::fill(&mut scores[steps], Race::endurance(script, totals));
                route.travel(script, 0, start, progress, &mut note).map(|()| scores)
            };
            tries.clone().into_par_iter().map(of_try).collect()
        };
        let scores: Vec<Vec<Vec<f64>>> = routes.par_iter().map(scores_of).collect::<Result<_, _>>()?;
        for ((first, route), by_try) in routes.iter().zip(scores) {
            for (step, race) in races[*first..][..route.contenders.len()].iter_mut().enumerate() {
                let own = race.field.iter_mut().find(|it| it.0.tactic == route.contenders[0].tactic);
                own.expect("it is in the race").1.extend(by_try.iter().map(|scores| scores[step]));
            }
        }
        races.iter_mut().for_each(Race::thin);
    }
    Ok(races.into_iter().map(Race::winner).collect())
}

/// By step. Those on the same grounds as the last share its rehearsal.
fn races(script: &Schedule, setups: &[Setup], player: Player, progress: &Progress) -> Result<Vec<Race>, Cancelled> {
    let of_last = OnceLock::new();
    let race = |setup| {
        let field = Contender::field(script, setup, player, |rehearsal| match of_last.get() {
            Some((grounds, plans)) if *grounds == rehearsal.grounds() => Ok(Clone::clone(plans)),
            _ => rehearsal.plans(progress).inspect(|plans| _ = of_last.set((rehearsal.grounds(), plans.clone()))),
        });
        field.map(|field| Race::new(field, script, setup))
    };
    let (last, others) = setups.split_last().expect("a line has a step");
    let last = race(last);
    others.par_iter().map(race).chain([last]).collect()
}

/// For each tactic, the unbroken runs of steps on which it is still in a race: the first step, and who plays it on each.
fn stretches(races: &[Race]) -> Vec<(usize, Vec<Contender>)> {
    let mut stretches: Vec<(usize, Vec<Contender>)> = Vec::new();
    for (step, race) in races.iter().enumerate().filter(|(_, race)| race.next_tries().is_some()) {
        for (contender @ Contender { tactic, .. }, _) in &race.field {
            let leads_here = |first: usize, own: &[Contender]| first + own.len() == step && own[0].tactic == *tactic;
            match stretches.iter_mut().rfind(|(first, own)| leads_here(*first, own)) {
                Some((_, own)) => own.push(contender.clone()),
                None => stretches.push((step, vec![contender.clone()])),
            }
        }
    }
    stretches
}
