//! Each fight that matters: who wins, what each move does, its findings, and one run drawn out.

use std::iter::once;

use rayon::prelude::*;

use super::figure::Figure;
use super::table::{Cell, Table};
use super::timeline::timeline;
use super::{name, plots, sentence};
use crate::analysis::fairness::{Fairness, MoveFigures, fairness, percent, with_learning};
use crate::analysis::{Baseline, Change, Finding, findings, table_metrics};
use crate::model::{Fight, Metric, Player, Tuning};
use crate::report::changes::main_fights;
use crate::report::text::{has_a_row, measured};
use crate::sim::{Cancelled, Pick, Progress, Schedule, Setup, Trial};
use crate::units::number::points;
use crate::words;

const ATTEMPTS: u32 = 20;
const MOST_MOVES: usize = 20;

pub struct FightSection {
    pub name: String,
    pub outcome: String,
    /// Who else wins, where the fight can be won.
    pub others: String,
    /// How the average player's outcome differs from the baseline's, if it does.
    pub change: Option<String>,
    pub learning: Option<Figure>,
    /// Each a title, and what it says.
    pub findings: Vec<(&'static str, String)>,
    pub players: Table,
    pub moves: Table,
    /// Who plays the run that is drawn, and how it ends.
    pub run: String,
    pub timeline: Figure,
}

pub fn sections(
    tuning: &Tuning,
    baseline: Option<&Baseline>,
    most: usize,
    progress: &Progress,
) -> Result<Vec<FightSection>, Cancelled> {
    let earlier = baseline.map(|baseline| baseline.applied_to(tuning));
    let section = |index: usize| FightSection::new(tuning, index, earlier.as_ref(), progress);
    main_fights(tuning, baseline).into_par_iter().take(most).map(section).collect()
}

impl FightSection {
    fn new(tuning: &Tuning, index: usize, earlier: Option<&Tuning>, progress: &Progress) -> Result<Self, Cancelled> {
        let (fight, setup) = (&tuning.fights[index], Setup::new(tuning, None));
        let is_shown =
            |&player: &Player| has_a_row(fight, player) && !matches!(player, Player::Idle | Player::BreakDodger);
        let fare = |player| {
            let learns = tuning.players.skill(player).is_some();
            let setup = Setup { counts_attempts: learns, ..setup };
            with_learning(tuning, fight, &setup, (player, if learns { ATTEMPTS } else { 0 }), progress)
        };
        let fares = Vec::from_iter(tuning.players.players().filter(is_shown)).into_par_iter().map(fare);
        let fares: Vec<Fairness> = fares.collect::<Result<_, _>>()?;
        let average = fares.iter().find(|fare| fare.player == Player::Average).expect("every tuning has that player");
        let before =
            |side: &Tuning| fairness(side, &side.fights[index], &Setup::new(side, None), Player::Average, progress);
        let change = earlier.map(before).transpose()?.and_then(|before| {
            let moved = |metric| !Change(average.stats[metric].less(before.stats[metric])).is_tie();
            words::effect_between([&before.stats, &average.stats], average.can_be_won, moved)
        });
        let finding =
            |it: &Finding| (words::finding::title(&it.flaw), sentence(&words::finding::detail(it, tuning.tick_rate)));
        let is_other = |it: &&Fairness| it.can_be_won && !it.learning.is_empty() && it.player != Player::Average;
        let (run, timeline) = drawn_run(tuning, fight, &setup, progress)?;
        Ok(Self {
            name: name(&fight.name),
            outcome: sentence(&words::outcome(average)),
            others: Vec::from_iter(fares.iter().filter(is_other).map(words::who_wins)).join(" "),
            change,
            learning: average.can_be_won.then(|| plots::learning(&fares, ATTEMPTS)),
            findings: findings(tuning, fight, &setup, &fares, progress)?.iter().map(finding).collect(),
            players: players(&fares),
            moves: moves(average),
            run,
            timeline,
        })
    }
}

fn players(fares: &[Fairness]) -> Table {
    let metrics = table_metrics(fares[0].can_be_won);
    let row = |fare: &Fairness| {
        let cell = |metric| match metric {
            Metric::Attempts if fare.learning.is_empty() => Cell::default(),
            _ => measured(metric, fare.stats[metric]).into(),
        };
        once(fare.player.title().into()).chain(metrics.map(cell)).collect()
    };
    Table::new(&Vec::from_iter(once("Player").chain(metrics.map(Metric::title))), fares.iter().map(row))
}

fn moves(average: &Fairness) -> Table {
    let is_alone = average.moves.iter().all(|it| it.source.attacker == average.moves[0].source.attacker);
    let row = |it: &MoveFigures| {
        let title = if is_alone && !it.source.name.is_empty() { it.source.name.clone() } else { it.title() };
        let damage = Metric::DamageThrough.show(it.damage_through);
        vec![name(&title).into(), it.answer.name().into(), damage.into(), percent(it.kills).into()]
    };
    let titles = ["Move", "An average player's answer", "Damage a run", "Kills in"];
    Table::new(&titles, average.moves.iter().take(MOST_MOVES).map(row))
}

fn drawn_run(
    tuning: &Tuning,
    fight: &Fight,
    setup: &Setup,
    progress: &Progress,
) -> Result<(String, Figure), Cancelled> {
    // A script with no holds never raises the guard, which shows nothing.
    let player = if fight.holds.is_empty() { Player::Average } else { Player::Script };
    let laid_out = Schedule::of(tuning, fight);
    let trial = Trial::new(&laid_out, &Setup { counts_attempts: false, ..*setup }, player, progress)?;
    progress.plan(2 * u64::from(trial.runs()));
    let trace = trial.trace(trial.pick(Pick::Typical)?)?;
    let who = if player == Player::Script { "The scripted presses" } else { "A typical run of an average player" };
    let ending = match fight.is_encounter() {
        true => format!("the hero {}", words::ending(&trace)),
        false => format!("{} damage through", points(trace.totals[Metric::DamageThrough])),
    };
    Ok((format!("{who}: {ending}."), timeline(&trace.script(fight, &laid_out), &trace)))
}
