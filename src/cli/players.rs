use std::iter::once;

use clap::Args;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::input::{self, Draws, Input};
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::fairness::{Fairness, MoveFigures, percent, with_learning};
use crate::analysis::habits::by_habit;
use crate::analysis::{Finding, findings, table_metrics};
use crate::model::{Fight, Habit, Metric, Player, Tuning, lookup};
use crate::report::{assumptions, measured, option};
use crate::sim::{Cancelled, MOST_ATTEMPTS, Mistake, Progress, Schedule, Setup, Stats, measure, perfect};
use crate::units::number::{counted, rounded};
use crate::words;

/// The text lists the worst moves; the JSON has them all.
const MOST_MOVES: usize = 20;
/// The attempts whose win shares the text shows.
const SHOWN_ATTEMPTS: [u32; 6] = [1, 2, 3, 5, 10, 20];

/// Show who wins one fight, on which attempt, and what kills them
#[derive(Args)]
#[command(after_help = "\
Examples:
  guardsmith players duel.tuning.ron
  guardsmith players duel.tuning.ron --fight Boss --player novice --habit dodge
  guardsmith players duel.tuning.ron --fight Boss --runs 5000 --seed 7 --json")]
pub struct Players {
    #[command(flatten)]
    input: Input,
    /// The fight to play [default: the first]
    #[arg(long, value_name = "NAME")]
    fight: Option<String>,
    /// Whose table of moves to print. With `perfect`, that player joins the others, in the JSON too
    #[arg(long, value_name = "NAME", default_value = "average", value_parser = lookup::player)]
    player: Player,
    /// How the timed players fight: best, or only parry, block, dodge, light or heavy
    #[arg(long, value_name = "NAME", default_value = "best", value_parser = lookup::habit)]
    habit: Habit,
    #[command(flatten)]
    draws: Draws,
    /// Play it as in a game with this fault
    #[arg(long, value_name = "NAME", value_parser = input::mistake())]
    mistake: Option<Mistake>,
    /// Print every metric of every player as JSON
    #[arg(long)]
    json: bool,
}

struct Results {
    /// By player.
    fares: Vec<Fairness>,
    /// The average player's, with `best` first.
    habits: Vec<(Habit, Stats)>,
    findings: Vec<Finding>,
}

impl Players {
    pub fn run(self) -> Outcome {
        let document = self.draws.apply(self.input.open()?)?;
        let (tuning, fight) = (&document.tuning, document.fight(self.fight.as_deref())?);
        super::simulate::require_player(tuning, fight, self.player, self.habit)?;
        let setup = Setup { habit: self.habit, ..Setup::new(tuning, self.mistake) };
        let results = terminal::with_progress("Playing", |progress| self.play(tuning, fight, &setup, progress))?;
        if results.fares.iter().any(|fare| fare.stats.is_unproven) {
            terminal::warn(perfect::UNPROVEN);
        }
        if self.json {
            json::print(as_json(tuning, fight, &results))?;
        } else {
            self.as_page(tuning, fight, &results).print()?;
        }
        Ok(Status::Done)
    }

    fn play(&self, tuning: &Tuning, fight: &Fight, setup: &Setup, progress: &Progress) -> Result<Results, Cancelled> {
        let players =
            Vec::from_iter(tuning.players.players().chain(Some(self.player).filter(|&it| it == Player::Perfect)));
        let curve = if self.json { MOST_ATTEMPTS } else { SHOWN_ATTEMPTS[SHOWN_ATTEMPTS.len() - 1] };
        let fare = |player| {
            let attempts = if tuning.players.skill(player).is_some() { curve } else { 0 };
            with_learning(tuning, fight, setup, (player, attempts), progress)
        };
        let fares: Vec<Fairness> = players.into_par_iter().map(fare).collect::<Result<_, _>>()?;
        let (laid_out, usual) = (Schedule::of(tuning, fight), Setup { habit: Habit::Best, ..*setup });
        let best = match fares.iter().find(|fare| fare.player == Player::Average && self.habit == Habit::Best) {
            Some(fare) => fare.stats,
            None => measure(&laid_out, &usual, Player::Average, progress)?,
        };
        let gathered = if self.habit == Habit::Best { &fares[..] } else { &[] };
        let (pure, findings) = rayon::join(
            || by_habit(&laid_out, &usual, (Player::Average, Some(best)), progress),
            || findings(tuning, fight, &usual, gathered, progress),
        );
        Ok(Results { habits: once((Habit::Best, best)).chain(pure?).collect(), findings: findings?, fares })
    }

    fn as_page(&self, tuning: &Tuning, fight: &Fight, Results { fares, habits, findings }: &Results) -> Page {
        let mut page = Page::default();
        let own = fares.iter().find(|fare| fare.player == self.player).expect("the player that was named is played");
        let runs = counted(tuning.runs as usize, "run");
        page.heading(format!("{} at {} Hz: {runs}, seed {}", fight.name, tuning.tick_rate, tuning.seed));
        page.mistake(self.mistake);
        page.line(words::outcome(own));
        let metrics = table_metrics(own.can_be_won);
        let titles: Vec<_> = once("Player").chain(metrics.map(Metric::title)).collect();
        let row = |fare: &Fairness| {
            once(fare.player.name().into()).chain(metrics.map(|it| measured(it, fare.stats[it]).into())).collect()
        };
        page.gap().table(&titles, fares.iter().map(row));
        page.gap().line(Cell::faint("± is the standard error of the mean."));
        page.line(Cell::faint(assumptions(&tuning.players)));
        if own.can_be_won {
            add_learning(&mut page, fares);
        }
        page.heading("One habit, for an average player");
        page.line(format!("  {}", words::cost_of_habits(&habits[1..], own.can_be_won)));
        add_moves(&mut page, own);
        if !findings.is_empty() {
            page.heading("Findings");
        }
        for finding in findings {
            page.line(Cell::unsure(format!("  {}", words::finding::title(&finding.flaw))));
            page.line(format!("    {}", words::finding::detail(finding, tuning.tick_rate)));
            if let Some(mend) = &finding.mend {
                let flags =
                    words::finding::assignments(mend, tuning.tick_rate).into_iter().map(|it| option("set", &it));
                page.line(format!("    {}", Vec::from_iter(flags).join(" ")));
            }
            if let Some(run) = finding.run {
                page.line(Cell::faint(format!("    See simulate --player {} --run {run}", finding.player.name())));
            }
        }
        page
    }
}

fn add_learning(page: &mut Page, fares: &[Fairness]) {
    let numbers = SHOWN_ATTEMPTS.map(|number| format!(">{number}"));
    let row = |fare: &Fairness| {
        let wins = SHOWN_ATTEMPTS.map(|number| percent(fare.learning[number as usize - 1]).into());
        once(fare.player.name().into()).chain(wins).collect()
    };
    let titles = Vec::from_iter(once("Attempt").chain(numbers.iter().map(String::as_str)));
    page.heading("Wins, for someone new to it")
        .table(&titles, fares.iter().filter(|it| !it.learning.is_empty()).map(row));
}

fn add_moves(page: &mut Page, fare: &Fairness) {
    if fare.moves.is_empty() {
        return;
    }
    let has_curve = fare.can_be_won && !fare.learning.is_empty();
    let row = |figures: &MoveFigures| {
        let cells = [
            Some(figures.title()),
            Some(figures.answer.name().into()),
            Some(rounded(figures.count, 1)),
            Some(Metric::DamageThrough.show(figures.damage_through)),
            Some(figures.parry_share.map_or("cannot be".into(), percent)),
            has_curve.then(|| percent(figures.early_kills)),
            Some(percent(figures.kills)),
            Some(format!("--run {}", figures.run)),
        ];
        cells.into_iter().flatten().map(Cell::from).collect()
    };
    let titles =
        ["Move", "Answer", ">Times a run", ">Damage a run", ">Parried", ">Kills at first", ">Kills", "At its worst"];
    let titles = Vec::from_iter(titles.into_iter().filter(|&title| has_curve || title != ">Kills at first"));
    page.heading(format!("Moves, for {}", fare.player.subject()))
        .table(&titles, fare.moves.iter().take(MOST_MOVES).map(row));
    if fare.moves.len() > MOST_MOVES {
        page.line(Cell::faint(format!("  And {} more, which --json lists.", fare.moves.len() - MOST_MOVES)));
    }
}

fn as_json(tuning: &Tuning, fight: &Fight, Results { fares, habits, findings }: &Results) -> Value {
    let metrics = |stats: &Stats| json::by_metric(|metric| json::estimate(stats[metric]));
    let finding = |finding: &Finding| {
        json!({
            "name": words::finding::title(&finding.flaw),
            "detail": words::finding::detail(finding, tuning.tick_rate),
            "set": finding.mend.as_ref().map(|mend| words::finding::assignments(mend, tuning.tick_rate)),
            "player": finding.player.name(),
            "tick": finding.tick,
            "run": finding.run,
        })
    };
    let played = |figures: &MoveFigures| {
        json!({
            "attacker": figures.source.attacker,
            "name": figures.source.name,
            "answer": figures.answer.name(),
            "count": figures.count,
            "damageThrough": figures.damage_through,
            "kills": figures.kills,
            "earlyKills": figures.early_kills,
            "parryShare": figures.parry_share.unwrap_or(0.0),
            "run": figures.run,
        })
    };
    let moves = |fare: &Fairness| (fare.player.name(), Value::from_iter(fare.by_attacker.iter().map(played)));
    let learners = fares.iter().filter(|fare| !fare.learning.is_empty());
    json!({
        "fight": fight.name,
        "runs": tuning.runs,
        "seed": tuning.seed,
        "players": json::object(fares.iter().map(|fare| (fare.player.name(), metrics(&fare.stats)))),
        "habits": json::object(habits.iter().map(|(habit, stats)| (habit.name(), metrics(stats)))),
        "learning": json::object(learners.map(|fare| (fare.player.name(), fare.learning.clone().into()))),
        "moves": json::object(fares.iter().map(moves)),
        "findings": Value::from_iter(findings.iter().map(finding)),
    })
}
