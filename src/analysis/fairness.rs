//! How a player fares in a fight: who wins, on which attempt, and which moves do the harm.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::model::{Fight, Metric, Player, Roster, Tuning};
use crate::sim::{Cancelled, Figures, MoveSum, Progress, Reply, Schedule, Setup, Showing, Source, Stats, Trial};
use crate::units::number::{rounded, tidy};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fairness {
    pub player: Player,
    /// How many were played: one, where nothing is random.
    pub runs: u32,
    pub can_be_won: bool,
    pub stats: Stats,
    /// The win share on each attempt of a newcomer who plays on after a win, for as many as were asked for.
    pub learning: Vec<f64>,
    /// The moves that were played, those that let the most damage through first. An encounter's enemies of one kind
    /// count together.
    pub moves: Vec<MoveFigures>,
    /// The same, with each attacker by itself.
    pub by_attacker: Vec<MoveFigures>,
}

/// What one move does to a player who knows the fight. Amounts are means of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveFigures {
    pub source: Source,
    pub answer: Reply,
    /// How often it is played. Its follow-ups are part of it.
    pub count: f64,
    pub damage_through: f64,
    /// The share of runs in which it lands the killing blow.
    pub kills: f64,
    /// The same of a newcomer's first attempts; 0 unless a learning curve was asked for.
    pub early_kills: f64,
    /// Of its hits that could be parried; `None` when none could.
    pub parry_share: Option<f64>,
    /// The run that shows it at its worst: one in which it kills, if there is any.
    pub run: u32,
    /// Of its killing blow in that run, or else of its worst hit.
    pub tick: u32,
}

/// How one player fares against each of an enemy's moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnemyFigures {
    /// The fight that was played; `None` for a plain duel, when the enemy is in no fight.
    pub fight: Option<usize>,
    /// By move, with all of the fight's enemies of this kind together; `None` for a move that was never played.
    pub moves: Vec<Option<MoveFigures>>,
}

/// One source's figures over all the runs.
#[derive(Clone)]
struct Row {
    source: Source,
    answer: Reply,
    sum: MoveSum,
    early_kills: f64,
}

pub fn fairness(
    tuning: &Tuning,
    fight: &Fight,
    setup: &Setup,
    player: Player,
    progress: &Progress,
) -> Result<Fairness, Cancelled> {
    with_learning(tuning, fight, setup, (player, 0), progress)
}

/// As [`fairness`], with the learning curve of that many attempts. All of it comes from one pass over the runs.
pub fn with_learning(
    tuning: &Tuning,
    fight: &Fight,
    setup: &Setup,
    (player, attempts): (Player, u32),
    progress: &Progress,
) -> Result<Fairness, Cancelled> {
    let laid_out = Schedule::of(tuning, fight);
    progress.plan(setup.runs_of(&laid_out, player).into());
    let trial = Trial::new(&laid_out, setup, player, progress)?;
    let Figures { runs, stats, moves, learning } = trial.figures(attempts)?;
    let sources = Schedule::sources(tuning, fight).into_iter().zip(trial.contender.replies(&laid_out)).zip(moves);
    let rows = Vec::from_iter(sources.enumerate().map(|(index, ((source, answer), sum))| Row {
        source,
        answer,
        sum,
        early_kills: learning.early_kills.get(index).copied().unwrap_or(0.0),
    }));
    let by_attacker = worst_first(&rows, runs);
    let moves = if fight.is_encounter() { worst_first(&by_kind(tuning, rows), runs) } else { by_attacker.clone() };
    Ok(Fairness { player, runs, can_be_won: laid_out.can_be_won, stats, learning: learning.wins, moves, by_attacker })
}

fn worst_first(rows: &[Row], runs: u32) -> Vec<MoveFigures> {
    let mut moves = Vec::from_iter(rows.iter().filter_map(|row| row.figures(runs)));
    moves.sort_by(|one, other| {
        tidy(other.damage_through).total_cmp(&tidy(one.damage_through)).then(other.kills.total_cmp(&one.kills))
    });
    moves
}

fn by_kind(tuning: &Tuning, rows: Vec<Row>) -> Vec<Row> {
    let (roster, mut places, mut merged) = (Roster::new(&tuning.enemies), HashMap::new(), Vec::<Row>::new());
    for mut row in rows {
        if let Some(enemy) = roster.enemy_of(&row.source.attacker) {
            row.source.attacker.clone_from(&tuning.enemies[enemy].name);
        }
        let place = *places.entry(row.source.clone()).or_insert(merged.len());
        match merged.get_mut(place) {
            Some(first) => {
                first.sum.add(&row.sum);
                first.early_kills += row.early_kills;
            }
            None => merged.push(row),
        }
    }
    merged
}

/// Plays the fight `preferred` if the enemy is in it, or else the first that it is in, encounters before scripts.
pub fn enemy_figures(
    tuning: &Tuning,
    enemy: usize,
    preferred: usize,
    setup: &Setup,
    player: Player,
    progress: &Progress,
) -> Result<EnemyFigures, Cancelled> {
    let (roster, own) = (Roster::new(&tuning.enemies), &tuning.enemies[enemy]);
    let is_own = |attacker: &str| roster.enemy_of(attacker) == Some(enemy);
    let has_it = |(_, fight): &(usize, &Fight)| {
        fight.enemies.iter().any(|spawn| spawn.enemy == own.name)
            || fight.attacks.iter().any(|attack| attack.link.is_some() && is_own(&attack.attacker))
    };
    let fights = tuning.fights.iter().enumerate().filter(has_it);
    let found = fights.min_by_key(|&(index, fight)| (index != preferred, !fight.is_encounter()));
    let (duel, setup) = (Fight::against(&own.name), Setup { counts_attempts: false, ..*setup });
    let played = fairness(tuning, found.map_or(&duel, |(_, fight)| fight), &setup, player, progress)?.moves;
    let mut moves = vec![None; own.moves.len()];
    for figures in played.into_iter().filter(|it| it.count > 0.0 && is_own(&it.source.attacker)) {
        if let Some(index) = own.move_index(&figures.source.name) {
            moves[index].get_or_insert(figures);
        }
    }
    Ok(EnemyFigures { fight: found.map(|(index, _)| index), moves })
}

impl Fairness {
    pub fn mean(&self, metric: Metric) -> f64 {
        self.stats[metric].mean
    }

    /// The deadliest move, unless so few die that it is chance which one that is.
    pub fn killer(&self) -> Option<&MoveFigures> {
        const FEWEST_DEATHS: f64 = 0.05;
        self.deadliest().filter(|_| self.mean(Metric::DeathShare) >= FEWEST_DEATHS)
    }

    /// The move that lands the most killing blows, if any kills.
    pub fn deadliest(&self) -> Option<&MoveFigures> {
        self.moves.iter().rev().filter(|it| it.kills > 0.0).max_by(|one, other| one.kills.total_cmp(&other.kills))
    }
}

/// A share in whole percent, which reads as none or all only when it is.
pub fn percent(share: f64) -> String {
    match tidy(share * 100.0) {
        amount if amount > 0.0 && amount < 1.0 => "<1%".into(),
        amount if amount > 99.0 && amount < 100.0 => ">99%".into(),
        amount => rounded(amount, 0) + "%",
    }
}

impl MoveFigures {
    /// "Knight: Slash".
    pub fn title(&self) -> String {
        self.source.title()
    }
}

impl Row {
    fn figures(&self, runs: u32) -> Option<MoveFigures> {
        let (sum, runs) = (&self.sum, f64::from(runs));
        let Showing { run, tick, .. } = sum.shown?;
        let parry_share = (sum.chances > 0).then(|| sum.parries as f64 / sum.chances as f64);
        // Against a fast move the earliest press that anyone can make is a parry, whatever it was meant as.
        let is_hurried = self.answer == Reply::Block && parry_share.is_some_and(|share| share > 0.5);
        Some(MoveFigures {
            source: self.source.clone(),
            answer: if is_hurried { Reply::Parry } else { self.answer },
            count: sum.uses as f64 / runs,
            damage_through: sum.through / runs,
            kills: sum.kills as f64 / runs,
            early_kills: self.early_kills,
            parry_share,
            run,
            tick,
        })
    }
}
