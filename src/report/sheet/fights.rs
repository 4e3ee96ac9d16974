//! Each fight: its players, its findings, and one run drawn out.

use rayon::prelude::*;

use super::figure::Figure;
use super::players::PlayerTable;
use super::state_graph::state_graph;
use super::timeline::timeline;
use super::{name, sentence};
use crate::analysis::{Baseline, Comparison, Finding, PlayerChange, PlayerRow, findings, player_table};
use crate::model::{Fight, Metric, Player, Tuning};
use crate::sim::{Cancelled, Orders, Pick, Progress, Schedule, Setup, pick_run, script, trace};
use crate::units::number::{counted, points, rounded};

pub struct FightSection {
    pub name: String,
    pub settings: String,
    /// Who plays the run that is drawn, and how it ends.
    pub run: String,
    pub timeline: Figure,
    pub graph: Figure,
    pub players: PlayerTable,
    pub findings: Vec<FindingRow>,
}

pub struct FindingRow {
    pub title: &'static str,
    pub detail: String,
    pub replay: String,
}

/// `comparison` holds the players of the same `fights`.
pub fn sections(
    tuning: &Tuning,
    fights: &[usize],
    comparison: Option<&Comparison>,
    progress: &Progress,
) -> Result<Vec<FightSection>, Cancelled> {
    let section = |(position, &fight): (usize, &usize)| {
        let compared = comparison.map(|it| (&it.baseline, it.players[position].1.as_slice()));
        section(tuning, &tuning.fights[fight], compared, progress)
    };
    fights.par_iter().enumerate().map(section).collect()
}

fn section(
    tuning: &Tuning,
    fight: &Fight,
    compared: Option<(&Baseline, &[PlayerChange])>,
    progress: &Progress,
) -> Result<FightSection, Cancelled> {
    let (orders, setup) = (Orders::new(tuning, fight), Setup::new(tuning, None));
    let table = match compared {
        Some((_, changes)) => changes.iter().map(|row| PlayerRow { player: row.player, stats: row.after }).collect(),
        None => player_table(&orders, &setup, progress)?,
    };
    // A script with no holds never raises the guard, which shows nothing.
    let player = if fight.holds.is_empty() { Player::Average } else { Player::Script };
    progress.plan(2 * u64::from(orders.runs_of(&setup, player)));
    let run = pick_run(&orders, &setup, player, Pick::Typical, progress)?;
    let order = script(tuning, fight, run);
    let shown = trace(&orders.schedule(setup.seed, run), &setup, player, run);
    let ghost = compared.map(|(baseline, _)| {
        trace(
            &Schedule::new(&order, baseline.tick_rate, &baseline.values),
            &Setup { values: baseline.values, ..setup },
            player,
            run,
        )
    });
    let finding = |finding: Finding| FindingRow {
        title: finding.kind.title(),
        detail: sentence(&finding.detail),
        replay: format!("see {} from {} s", finding.player.name(), rounded(shown.seconds(finding.tick), 1)),
    };
    let who = if player == Player::Script { "The fight's own script" } else { "A typical run of the average player" };
    let [parries, blocks, breaks, through] = [Metric::Parries, Metric::Blocks, Metric::Breaks, Metric::DamageThrough]
        .map(|metric| points(shown.totals[metric]));
    Ok(FightSection {
        name: name(&fight.name),
        settings: settings(tuning, fight),
        run: format!("{who}: {parries} parried, {blocks} blocked, {breaks} broke the guard; {through} damage through."),
        timeline: timeline(&order, &shown, ghost.as_ref()),
        graph: state_graph(&shown),
        players: PlayerTable::new(&table, compared.map(|(_, changes)| changes)),
        findings: findings(tuning, fight, &setup, &table).into_iter().map(finding).collect(),
    })
}

fn settings(tuning: &Tuning, fight: &Fight) -> String {
    let mut parts = vec![
        format!("{} s", rounded(fight.duration, 2)),
        counted(fight.attacks.len(), "attack"),
        format!("health {}", points(fight.health)),
        format!("front arc {}°", points(fight.arc(&tuning.values))),
    ];
    parts.extend(fight.start_meter.map(|meter| format!("starting meter {}", points(meter))));
    for (title, seconds) in [("hit protection", fight.hit_protection), ("parry stun", fight.stun(&tuning.values))] {
        parts.extend((seconds > 0.0).then(|| format!("{title} {} s", rounded(seconds, 4))));
    }
    sentence(&parts.join(" · "))
}
