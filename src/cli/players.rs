use std::iter::once;

use clap::Args;
use serde_json::{Value, json};

use super::input::{self, Draws, Input};
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::fairness::{Fairness, MoveFigures, fairness, percent};
use crate::analysis::{Finding, PlayerRow, TABLE_METRICS, findings, player_table};
use crate::model::{Fight, Metric, Player, Tuning, lookup};
use crate::report::{assumptions, measured};
use crate::sim::{Mistake, Orders, Setup, measure, perfect};
use crate::units::number::{counted, rounded};

/// The text lists the worst moves; the JSON has them all.
const MOST_MOVES: usize = 20;

/// Show how every simulated player fares in one fight, and which moves do the harm
#[derive(Args)]
#[command(after_help = "\
Examples:
  guardsmith players duel.tuning.ron
  guardsmith players duel.tuning.ron --fight Boss --player novice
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
    #[command(flatten)]
    draws: Draws,
    /// Play it as in a game with this fault
    #[arg(long, value_name = "NAME", value_parser = input::mistake())]
    mistake: Option<Mistake>,
    /// Print every metric of every player as JSON
    #[arg(long)]
    json: bool,
}

impl Players {
    pub fn run(self) -> Outcome {
        let document = self.draws.apply(self.input.open()?)?;
        let (tuning, fight) = (&document.tuning, document.fight(self.fight.as_deref())?);
        super::simulate::require_player(tuning, self.player)?;
        let (orders, setup) = (Orders::new(tuning, fight), Setup::new(tuning, self.mistake));
        let (table, harm, findings) = terminal::with_progress("Playing", |progress| {
            let mut table = player_table(&orders, &setup, progress)?;
            if self.player == Player::Perfect {
                progress.plan(orders.runs_of(&setup, self.player).into());
                table.push(PlayerRow { player: self.player, stats: measure(&orders, &setup, self.player, progress)? });
            }
            let players = table.iter().map(|row| row.player).filter(|&player| self.json || player == self.player);
            let harm: Result<Vec<_>, _> = players.map(|it| fairness(tuning, fight, &setup, it, progress)).collect();
            let findings = findings(tuning, fight, &setup, &table, progress)?;
            harm.map(|harm| (table, harm, findings))
        })?;
        if harm.iter().any(|harm| !harm.is_proven) {
            terminal::warn(perfect::UNPROVEN);
        }
        if self.json {
            json::print(as_json(tuning, fight, &table, &harm, &findings))?;
        } else {
            self.as_page(tuning, fight, &table, &harm[0], &findings).print()?;
        }
        Ok(Status::Done)
    }

    fn as_page(
        &self,
        tuning: &Tuning,
        fight: &Fight,
        table: &[PlayerRow],
        harm: &Fairness,
        findings: &[Finding],
    ) -> Page {
        let mut page = Page::default();
        let runs = counted(tuning.runs as usize, "run");
        page.heading(format!("{} at {} Hz: {runs}, seed {}", fight.name, tuning.tick_rate, tuning.seed));
        page.mistake(self.mistake);
        let titles: Vec<_> = once("Player").chain(TABLE_METRICS.map(Metric::title)).collect();
        let row = |row: &PlayerRow| {
            let figures = TABLE_METRICS.map(|metric| measured(metric, row.stats[metric]).into());
            once(row.player.name().into()).chain(figures).collect()
        };
        page.gap().table(&titles, table.iter().map(row));
        page.gap().line(Cell::faint("± is the standard error of the mean."));
        page.line(Cell::faint(assumptions(&tuning.players)));
        add_moves(&mut page, harm);
        if !findings.is_empty() {
            page.heading("Findings");
        }
        for finding in findings {
            page.line(Cell::unsure(format!("  {}", finding.kind.title()))).line(format!("    {}", finding.detail));
            if let Some(run) = finding.run {
                page.line(Cell::faint(format!("    See simulate --player {} --run {run}", finding.player.name())));
            }
        }
        page
    }
}

fn add_moves(page: &mut Page, harm: &Fairness) {
    page.heading("Is it unfair?").line(format!("  {}", harm.sentence()));
    let row = |figures: &MoveFigures| {
        vec![
            figures.title().into(),
            rounded(figures.count, 1).into(),
            Metric::DamageThrough.show(figures.damage_through).into(),
            figures.parry_share.map_or("cannot be".into(), percent).into(),
            percent(figures.kills).into(),
            format!("--run {}", figures.run).into(),
        ]
    };
    if !harm.moves.is_empty() {
        let titles = ["Move", ">Times a run", ">Damage a run", ">Parried", ">Kills in", "At its worst"];
        page.gap().table(&titles, harm.moves.iter().take(MOST_MOVES).map(row));
    }
    if harm.moves.len() > MOST_MOVES {
        page.line(Cell::faint(format!("  And {} more, which --json lists.", harm.moves.len() - MOST_MOVES)));
    }
}

fn as_json(tuning: &Tuning, fight: &Fight, table: &[PlayerRow], harm: &[Fairness], findings: &[Finding]) -> Value {
    let row = |row: &PlayerRow| (row.player.name(), json::by_metric(|metric| json::estimate(row.stats[metric])));
    let finding = |finding: &Finding| {
        json!({
            "name": finding.kind.title(),
            "detail": finding.detail,
            "player": finding.player.name(),
            "tick": finding.tick,
            "run": finding.run,
        })
    };
    let played = |figures: &MoveFigures| {
        json!({
            "attacker": figures.source.attacker,
            "name": figures.source.name,
            "count": figures.count,
            "damageThrough": figures.damage_through,
            "kills": figures.kills,
            "parryShare": figures.parry_share.unwrap_or(0.0),
            "run": figures.run,
        })
    };
    let moves = |harm: &Fairness| (harm.player.name(), Value::from_iter(harm.by_attacker.iter().map(played)));
    json!({
        "fight": fight.name,
        "runs": tuning.runs,
        "seed": tuning.seed,
        "players": json::object(table.iter().map(row)),
        "moves": json::object(harm.iter().map(moves)),
        "findings": Value::from_iter(findings.iter().map(finding)),
    })
}
