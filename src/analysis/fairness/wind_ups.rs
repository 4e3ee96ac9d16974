//! The players' model as a picture: the chance to parry a lone attack against its wind-up, found by playing it.

use std::collections::HashSet;

use rayon::prelude::*;

use crate::model::{Attack, Fight, Metric, Player, Swing, Tuning, limits};
use crate::sim::{Cancelled, Progress, Schedule, Setup, measure};
use crate::units::ticks;

pub const CREDIT: &str = "Timing comes from studies of volunteers on other tasks: Dunovan and others (spread), Hassall \
                          and others (blind waits), Franke (reactions), and drumming and tapping data (lapses).";
pub const CAVEAT: &str = "Each figure was measured on real people; their combination has not been tried against real \
                          parries. Trust comparisons more than percentages.";

/// For each point of a curve. Its standard error is then at most 1.1 points.
const RUNS: u32 = 2000;
/// The longest wind-up that is drawn, in seconds. Every usual curve is flat by then.
const LONGEST: f64 = 1.0;
const MOST_POINTS: u32 = 60;
const MOST_MARKS: usize = 100;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct WindUps {
    pub rate: u32,
    /// The wind-ups at which the curves were measured, rising from 0.
    pub ticks: Vec<u32>,
    pub curves: Vec<Curve>,
    /// The tuning's moves and scripted attacks that can be parried, the shortest wind-up first.
    pub marks: Vec<Mark>,
    /// How many more there are, past the hundred shortest.
    pub unmarked: usize,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Curve {
    pub player: Player,
    /// One share for each of [`WindUps::ticks`].
    pub parried: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Mark {
    pub title: String,
    /// Its wind-up, which may lie past the curves' end.
    pub ticks: u32,
    /// By the average player, when it comes alone. A blind wait puts it under the curve.
    pub parried: f64,
    /// What sets it apart from the curve's plain attack, or nothing.
    pub note: String,
}

/// The shares of a lone attack that a player parries, and meets with the guard down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    pub parried: f64,
    pub unguarded: f64,
}

/// Plays one hit that has this wind-up and blind wait, both in seconds, on a fresh guard.
pub fn lone_attack(
    (startup, blind): (f64, f64),
    rate: u32,
    setup: &Setup,
    player: Player,
    progress: &Progress,
) -> Result<Chances, Cancelled> {
    let startup = startup.min(limits::FIGHT_SECONDS);
    // There must be room to press early, however long the window and the wind-up are.
    let at = (startup + setup.values.parry_window).ceil() + 2.0;
    let attack = Attack::new(at, 1.0).with(|it| (it.startup, it.blind, it.guard_damage) = (startup, blind, Some(0.0)));
    let fight = Fight { attacks: vec![attack], ..Fight::new("", at) };
    let orders = Schedule::new(&fight, rate, &setup.values);
    let stats = measure(&orders, setup, player, progress)?;
    let parried = stats[Metric::Parries].mean;
    Ok(Chances { parried, unguarded: 1.0 - parried - stats[Metric::Blocks].mean })
}

pub fn wind_ups(tuning: &Tuning, setup: &Setup, progress: &Progress) -> Result<WindUps, Cancelled> {
    let (rate, setup) = (tuning.tick_rate, &Setup { runs: RUNS, ..*setup });
    let last = ticks::in_length(LONGEST + setup.players.lag, rate);
    let points = Vec::from_iter((0..last).step_by(last.div_ceil(MOST_POINTS) as usize).chain([last]));
    let players = Vec::from_iter(setup.players.players().filter(|&player| setup.skill(player).is_some()));
    let mut swings = parryable_swings(tuning);
    let unmarked = swings.drain(swings.len().min(MOST_MARKS)..).count();
    progress.plan((points.len() * players.len() + swings.len()) as u64 * u64::from(RUNS));
    let parried = |lengths, player| Ok(lone_attack(lengths, rate, setup, player, progress)?.parried);
    let curve = |&player: &Player| {
        let at = |&wind_up: &u32| parried((f64::from(wind_up) / f64::from(rate), 0.0), player);
        Ok(Curve { player, parried: points.par_iter().map(at).collect::<Result<_, _>>()? })
    };
    let mark = |(title, swing, note): (String, &Swing, &'static str)| {
        let parried = parried((swing.startup, swing.blind), Player::Average)?;
        Ok(Mark { title, ticks: ticks::in_length(swing.startup, rate), parried, note: note.into() })
    };
    let curves = players.iter().map(curve).collect::<Result<_, _>>()?;
    let marks = swings.into_par_iter().map(mark).collect::<Result<_, _>>()?;
    Ok(WindUps { rate, ticks: points, curves, marks, unmarked })
}

/// Each with its title and its note, the shortest wind-up first.
fn parryable_swings(tuning: &Tuning) -> Vec<(String, &Swing, &'static str)> {
    let note = |swing: &Swing| match (swing.blind > 0.0, swing.follow_ups.is_empty()) {
        (true, true) => "has a blind wait",
        (true, false) => "its first hit, after a blind wait",
        (false, true) => "",
        (false, false) => "its first hit",
    };
    let mut swings = Vec::new();
    for enemy in &tuning.enemies {
        let openers: HashSet<usize> = enemy.choices().filter_map(|(_, moves)| moves.first().copied()).collect();
        let in_combos: HashSet<&String> = enemy.combos.iter().flat_map(|combo| &combo.moves).collect();
        for (index, played) in enemy.moves.iter().enumerate() {
            let is_learnt = !openers.contains(&index) && in_combos.contains(&played.name);
            let note = if is_learnt { "only inside combos, which are learnt" } else { note(&played.swing) };
            swings.push((format!("{}: {}", enemy.name, played.name), &played.swing, note));
        }
    }
    let attacks = tuning.fights.iter().flat_map(|fight| &fight.attacks);
    swings.extend(attacks.map(|attack| (attack.credited(), &attack.swing, note(&attack.swing))));
    let mut seen = HashSet::new();
    swings.retain(|(title, swing, _)| {
        let lengths = [swing.startup, swing.blind].map(|length| ticks::in_length(length, tuning.tick_rate));
        swing.parryable && !swing.unblockable && seen.insert((title.clone(), lengths))
    });
    swings.sort_by(|one, other| one.1.startup.total_cmp(&other.1.startup));
    swings
}
