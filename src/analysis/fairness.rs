//! "Is it unfair?": how many die in a fight, and which moves do the harm.

pub mod wind_ups;

use std::collections::HashMap;
use std::ops::Range;

use crate::model::{Fight, Metric, Player, Roster, Tuning};
use crate::sim::{self, Cancelled, HitOutcome, HitRecord, Orders, Progress, Schedule, Setup, Source, perfect};
use crate::units::number::{rounded, tidy};

/// How one player fares in one fight.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Fairness {
    pub player: Player,
    /// How many were played: one, where nothing is random.
    pub runs: u32,
    pub death_share: f64,
    /// The mean of a run.
    pub damage_through: f64,
    /// The moves that were played, those that let the most damage through first. An encounter's enemies of one kind
    /// count together.
    pub moves: Vec<MoveFigures>,
    /// The same, with each attacker by itself.
    pub by_attacker: Vec<MoveFigures>,
    /// False when a search for perfect play reached its limit.
    pub is_proven: bool,
}

/// What one move does to a player. Amounts are means of a run.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct MoveFigures {
    pub source: Source,
    /// How often it is played. Its follow-ups are part of it.
    pub count: f64,
    pub damage_through: f64,
    /// The share of runs in which it lands the killing blow.
    pub kills: f64,
    /// Of its hits that could be parried; `None` when none could.
    pub parry_share: Option<f64>,
    /// The run that shows it at its worst: one in which it kills, if there is any.
    pub run: u32,
    /// Of its killing blow in that run, or else of its worst hit.
    pub tick: u32,
}

/// How one player fares against each of an enemy's moves.
#[derive(Clone, Debug, PartialEq)]
pub struct EnemyFigures {
    /// The fight that was played; `None` for a plain duel, when the enemy is in no fight.
    pub fight: Option<usize>,
    /// By move, with all of the fight's enemies of this kind together; `None` for a move that was never played.
    pub moves: Vec<Option<MoveFigures>>,
}

pub fn fairness(
    tuning: &Tuning,
    fight: &Fight,
    setup: &Setup,
    player: Player,
    progress: &Progress,
) -> Result<Fairness, Cancelled> {
    let (runs, sums) = sums_by_source(tuning, fight, setup, player, progress)?;
    let mean = |part: fn(&Sum) -> f64| sums.iter().map(|(_, sum)| part(sum)).sum::<f64>() / f64::from(runs) + 0.0;
    let (death_share, damage_through) = (mean(|sum| sum.kills as f64), mean(|sum| sum.through));
    let is_proven = sums.iter().all(|(_, sum)| !sum.is_unproven);
    let by_attacker = worst_first(&sums, runs);
    let moves = if fight.is_encounter() { worst_first(&by_kind(tuning, sums), runs) } else { by_attacker.clone() };
    Ok(Fairness { player, runs, death_share, damage_through, moves, by_attacker, is_proven })
}

fn worst_first(sums: &[(Source, Sum)], runs: u32) -> Vec<MoveFigures> {
    let mut moves = Vec::from_iter(sums.iter().filter_map(|(source, sum)| sum.figures(source.clone(), runs)));
    moves.sort_by(|one, other| {
        tidy(other.damage_through).total_cmp(&tidy(one.damage_through)).then(other.kills.total_cmp(&one.kills))
    });
    moves
}

fn by_kind(tuning: &Tuning, sums: Vec<(Source, Sum)>) -> Vec<(Source, Sum)> {
    let (roster, mut places, mut merged) = (Roster::new(&tuning.enemies), HashMap::new(), Vec::new());
    for (Source { attacker, name }, sum) in sums {
        let attacker = roster.enemy_of(&attacker).map_or(attacker, |enemy| tuning.enemies[enemy].name.clone());
        let place = *places.entry((attacker.clone(), name.clone())).or_insert(merged.len());
        if place == merged.len() {
            merged.push((Source { attacker, name }, Sum::default()));
        }
        merged[place].1.add(&sum);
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
        fight.enemies.iter().any(|foe| foe.enemy == own.name)
            || fight.attacks.iter().any(|attack| attack.link.is_some() && is_own(&attack.attacker))
    };
    let fights = tuning.fights.iter().enumerate().filter(has_it);
    let found = fights.min_by_key(|&(index, fight)| (index != preferred, !fight.is_encounter()));
    let duel = Fight::against(&own.name);
    let (runs, sums) = sums_by_source(tuning, found.map_or(&duel, |(_, fight)| fight), setup, player, progress)?;
    let mut by_move = vec![Sum::default(); own.moves.len()];
    for (source, sum) in sums.iter().filter(|(source, sum)| sum.uses > 0 && is_own(&source.attacker)) {
        if let Some(index) = own.move_index(&source.name) {
            by_move[index].add(sum);
        }
    }
    let sources = own.moves.iter().map(|played| Source { attacker: own.name.clone(), name: played.name.clone() });
    let moves = by_move.iter().zip(sources).map(|(sum, source)| sum.figures(source, runs)).collect();
    Ok(EnemyFigures { fight: found.map(|(index, _)| index), moves })
}

impl Fairness {
    /// "An average player dies in 41% of runs, most often to Boss: Slam (62% of deaths)."
    pub fn sentence(&self) -> String {
        let subject = self.player.subject();
        let who = subject[..1].to_uppercase() + &subject[1..];
        let deadliest = self.moves.iter().rev().max_by(|one, other| one.kills.total_cmp(&other.kills));
        let (Some(deadliest), Some(worst)) = (deadliest, self.moves.first()) else {
            return "No attack lands in this fight.".into();
        };
        if self.death_share > 0.0 {
            let killer = deadliest.title();
            let often = if self.death_share == 1.0 {
                "every run".into()
            } else {
                format!("{} of runs", percent(self.death_share))
            };
            return match deadliest.kills / self.death_share {
                _ if self.runs == 1 => format!("{who} dies, to {killer}."),
                1.0 => format!("{who} dies in {often}, always to {killer}."),
                share => format!("{who} dies in {often}, most often to {killer} ({} of deaths).", percent(share)),
            };
        }
        if self.damage_through == 0.0 {
            return format!("{who} takes no damage.");
        }
        format!(
            "{who} survives{} and takes {} damage, {} of it from {}.",
            if self.runs == 1 { "" } else { " every run" },
            Metric::DamageThrough.show(self.damage_through),
            percent(worst.damage_through / self.damage_through).replace("100%", "all"),
            worst.title()
        )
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

/// One source's hits over some runs.
#[derive(Clone, Copy, Default)]
struct Sum {
    uses: u64,
    chances: u64,
    parries: u64,
    kills: u64,
    through: f64,
    is_unproven: bool,
    shown: Option<Showing>,
}

#[derive(Clone, Copy)]
struct Showing {
    /// Whether it killed, and the damage that it let through.
    harm: (bool, f64),
    run: u32,
    tick: u32,
}

impl Sum {
    fn of_hit(hit: &HitRecord, kills: bool, run: u32) -> Self {
        Self {
            uses: (hit.strike.part == 0).into(),
            chances: (hit.strike.parryable() && hit.outcome != HitOutcome::Cancelled).into(),
            parries: (hit.strike.parryable() && hit.outcome == HitOutcome::Parried).into(),
            kills: kills.into(),
            through: hit.through,
            is_unproven: false,
            shown: Some(Showing { harm: (kills, hit.through), run, tick: hit.strike.tick }),
        }
    }

    /// Of two equally bad showings, this one's is kept.
    fn add(&mut self, other: &Self) {
        self.uses += other.uses;
        self.chances += other.chances;
        self.parries += other.parries;
        self.kills += other.kills;
        self.through += other.through;
        self.is_unproven |= other.is_unproven;
        if other.shown.map(|it| it.harm) > self.shown.map(|it| it.harm) {
            self.shown = other.shown;
        }
    }

    fn figures(&self, source: Source, runs: u32) -> Option<MoveFigures> {
        let (Showing { run, tick, .. }, runs) = (self.shown?, f64::from(runs));
        Some(MoveFigures {
            source,
            count: self.uses as f64 / runs,
            damage_through: self.through / runs,
            kills: self.kills as f64 / runs,
            parry_share: (self.chances > 0).then(|| self.parries as f64 / self.chances as f64),
            run,
            tick,
        })
    }
}

fn sums_by_source(
    tuning: &Tuning,
    fight: &Fight,
    setup: &Setup,
    player: Player,
    progress: &Progress,
) -> Result<(u32, Vec<(Source, Sum)>), Cancelled> {
    let (orders, sources) = (Orders::new(tuning, fight), Orders::sources(tuning, fight));
    let runs = orders.runs_of(setup, player).max(1);
    progress.plan(runs.into());
    let sums = Census { orders: &orders, setup, player, sources: sources.len(), progress }.over(0..runs)?;
    Ok((runs, sources.into_iter().zip(sums).collect()))
}

struct Census<'a> {
    orders: &'a Orders,
    setup: &'a Setup,
    player: Player,
    sources: usize,
    progress: &'a Progress,
}

impl Census<'_> {
    const RUNS_PER_TASK: usize = 32;

    /// Splits by run number alone, so the order of additions is fixed however the halves are scheduled.
    fn over(&self, runs: Range<u32>) -> Result<Vec<Sum>, Cancelled> {
        if runs.len() <= Self::RUNS_PER_TASK {
            return self.of_few(runs);
        }
        let middle = runs.start.midpoint(runs.end);
        let (first, second) = rayon::join(|| self.over(runs.start..middle), || self.over(middle..runs.end));
        let mut sums = first?;
        sums.iter_mut().zip(&second?).for_each(|(sum, later)| sum.add(later));
        Ok(sums)
    }

    /// A run's hits, and whether they are all that they claim to be.
    fn play(&self, run: u32) -> Result<(Vec<HitRecord>, bool), Cancelled> {
        let schedule = self.orders.schedule(self.setup.seed, run);
        if self.player != Player::Perfect {
            return Ok((sim::hits(&schedule, self.setup, self.player, run), true));
        }
        let best = perfect::best(&schedule, self.setup, self.progress)?;
        let schedule = Schedule { holds: best.holds, ..schedule.into_owned() };
        Ok((sim::hits(&schedule, self.setup, Player::Script, run), best.is_proven))
    }

    fn of_few(&self, runs: Range<u32>) -> Result<Vec<Sum>, Cancelled> {
        let (mut sums, mut in_run) = (vec![Sum::default(); self.sources], vec![Sum::default(); self.sources]);
        for run in runs {
            self.progress.advance(1)?;
            let (hits, is_proven) = self.play(run)?;
            let killing_blow = hits.iter().position(|hit| hit.health == 0.0);
            for (index, hit) in hits.iter().enumerate() {
                in_run[hit.strike.source as usize].add(&Sum::of_hit(hit, Some(index) == killing_blow, run));
            }
            for source in hits.iter().map(|hit| hit.strike.source as usize) {
                let mut own = Sum { is_unproven: !is_proven, ..std::mem::take(&mut in_run[source]) };
                // Within a run the worst hit was shown; between runs, all of the move's damage counts.
                own.shown = own.shown.map(|shown| Showing { harm: (shown.harm.0, own.through), ..shown });
                sums[source].add(&own);
            }
        }
        Ok(sums)
    }
}
