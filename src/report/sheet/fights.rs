//! Each fight: its players, its findings, and one run drawn out.

use rayon::prelude::*;

use super::figure::Figure;
use super::harm::{Harm, PerfectPlay};
use super::players::PlayerTable;
use super::state_graph::state_graph;
use super::timeline::timeline;
use super::{name, sentence};
use crate::analysis::{Comparison, Finding, Flaw, PlayerChange, PlayerRow, findings, player_table};
use crate::model::{Fight, Metric, Player, Tuning};
use crate::report::text::and_list;
use crate::sim::{Cancelled, Pick, Progress, Schedule, Setup, pick_run, trace};
use crate::units::number::{counted, points, rounded};

pub struct FightSection {
    pub name: String,
    pub settings: String,
    /// Who plays the run that is drawn, and how it ends.
    pub run: String,
    pub timeline: Figure,
    pub graph: Figure,
    pub players: PlayerTable,
    pub harm: Harm,
    pub perfect: PerfectPlay,
    pub findings: Vec<FindingRow>,
}

pub struct FindingRow {
    pub title: &'static str,
    pub detail: String,
    pub replay: String,
    pub is_unavoidable: bool,
}

/// `comparison` holds the players of the same `fights`.
pub fn sections(
    tuning: &Tuning,
    fights: &[usize],
    comparison: Option<&Comparison>,
    progress: &Progress,
) -> Result<Vec<FightSection>, Cancelled> {
    let earlier = comparison.map(|it| it.baseline.applied_to(tuning));
    let section = |(position, &fight): (usize, &usize)| {
        let compared = earlier.as_ref().zip(comparison.map(|it| it.players[position].1.as_slice()));
        section(tuning, (fight, fights.len()), compared, progress)
    };
    fights.par_iter().enumerate().map(section).collect()
}

/// `compared` has the baseline's side.
fn section(
    tuning: &Tuning,
    (index, of): (usize, usize),
    compared: Option<(&Tuning, &[PlayerChange])>,
    progress: &Progress,
) -> Result<FightSection, Cancelled> {
    let fight = &tuning.fights[index];
    let (orders, setup) = (Schedule::of(tuning, fight), Setup::new(tuning, None));
    let table = match compared {
        Some((_, changes)) => changes.iter().map(|row| PlayerRow { player: row.player, stats: row.after }).collect(),
        None => player_table(&orders, &setup, progress)?,
    };
    // A script with no holds never raises the guard, which shows nothing.
    let player = if fight.holds.is_empty() { Player::Average } else { Player::Script };
    progress.plan(2 * u64::from(setup.runs_of(&orders, player)));
    let run = pick_run(&orders, &setup, player, Pick::Typical, progress)?;
    let shown = trace(&orders, &setup, player, run);
    let order = shown.script(fight, &orders);
    let ghost = compared.map(|(earlier, _)| {
        let orders = Schedule::of(earlier, &earlier.fights[index]);
        trace(&orders, &Setup::new(earlier, None), player, run)
    });
    let finding = |finding: Finding| FindingRow {
        title: crate::words::finding::title(&finding.flaw),
        detail: sentence(&crate::words::finding::detail(&finding, tuning.tick_rate)),
        replay: format!(
            "see “{}”{} from {} s",
            finding.player.title(),
            finding.run.map(|run| format!(" in order {}", run + 1)).unwrap_or_default(),
            rounded(shown.seconds(finding.tick), 1)
        ),
        is_unavoidable: matches!(finding.flaw, Flaw::NoAnswer { .. }),
    };
    let mut who: String =
        if player == Player::Script { "The fight's own holds" } else { "A typical run of the average player" }.into();
    if fight.is_encounter() {
        who = format!("Drawn here is order {}; the table's figures are over {} orders. {who}", run + 1, setup.runs);
    }
    let first_break = shown.totals.show(Metric::FirstBreakTime);
    let [parries, blocks, breaks, through] = [Metric::Parries, Metric::Blocks, Metric::Breaks, Metric::DamageThrough]
        .map(|metric| points(shown.totals[metric]));
    Ok(FightSection {
        name: name(&fight.name),
        settings: settings(tuning, fight),
        run: format!(
            "{who}: {parries} parried, {blocks} blocked, {breaks} broke the guard; {through} damage through. \
             First break: {first_break}."
        ),
        timeline: timeline(&order, &shown, ghost.as_ref()),
        graph: state_graph(&shown),
        players: PlayerTable::new(fight, &table, compared.map(|(_, changes)| changes)),
        harm: Harm::new(tuning, fight, &setup, progress)?,
        perfect: PerfectPlay::new(&orders, &setup, of, progress)?,
        findings: findings(tuning, fight, &setup, &[], progress)?.into_iter().map(finding).collect(),
    })
}

fn settings(tuning: &Tuning, fight: &Fight) -> String {
    let mut parts = vec![
        format!("{} s", rounded(fight.duration, 2)),
        match fight.is_encounter() {
            true => format!("against {}", and_list(&tuning.attacker_names(fight))),
            false => counted(fight.attacks.len(), "scripted attack"),
        },
        format!("health {}", points(fight.health)),
        format!("front arc {}°", points(fight.arc(&tuning.values))),
    ];
    parts.extend(fight.at_once.filter(|_| fight.enemies.len() > 1).map(|limit| format!("{limit} at a time")));
    parts.extend(fight.start_meter.map(|meter| format!("starting meter {}", points(meter))));
    for (title, seconds) in [("hit protection", fight.hit_protection), ("parry stun", fight.stun(&tuning.values))] {
        parts.extend((seconds > 0.0).then(|| format!("{title} {} s", rounded(seconds, 4))));
    }
    sentence(&parts.join(" · "))
}
