use std::iter::once;

use clap::Args;
use serde_json::{Value, json};

use super::input::{self, Draws, Input};
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::{Finding, PlayerRow, TABLE_METRICS, findings, player_table};
use crate::model::{Fight, Metric, Tuning};
use crate::report::{assumptions, measured};
use crate::sim::{Mistake, Orders, Setup};
use crate::units::number::counted;

/// Show how every simulated player fares in one fight
#[derive(Args)]
#[command(after_help = "\
Examples:
  guardsmith players duel.tuning.ron
  guardsmith players duel.tuning.ron --fight Boss --runs 5000 --seed 7 --json")]
pub struct Players {
    #[command(flatten)]
    input: Input,
    /// The fight to play [default: the first]
    #[arg(long, value_name = "NAME")]
    fight: Option<String>,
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
        let (orders, setup) = (Orders::new(tuning, fight), Setup::new(tuning, self.mistake));
        let table = terminal::with_progress("Playing", |progress| player_table(&orders, &setup, progress))?;
        let findings = findings(tuning, fight, &setup, &table);
        if self.json {
            json::print(as_json(tuning, fight, &table, &findings))?;
        } else {
            self.as_page(tuning, fight, &table, &findings).print()?;
        }
        Ok(Status::Done)
    }

    fn as_page(&self, tuning: &Tuning, fight: &Fight, table: &[PlayerRow], findings: &[Finding]) -> Page {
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
        if !findings.is_empty() {
            page.heading("Findings");
        }
        for finding in findings {
            page.line(Cell::unsure(format!("  {}", finding.kind.title()))).line(format!("    {}", finding.detail));
        }
        page
    }
}

fn as_json(tuning: &Tuning, fight: &Fight, table: &[PlayerRow], findings: &[Finding]) -> Value {
    let row = |row: &PlayerRow| (row.player.name(), json::by_metric(|metric| json::estimate(row.stats[metric])));
    let finding = |finding: &Finding| {
        json!({
            "name": finding.kind.title(),
            "detail": finding.detail,
            "player": finding.player.name(),
            "tick": finding.tick,
        })
    };
    json!({
        "fight": fight.name,
        "runs": tuning.runs,
        "seed": tuning.seed,
        "players": json::object(table.iter().map(row)),
        "findings": Value::from_iter(findings.iter().map(finding)),
    })
}
