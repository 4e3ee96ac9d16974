use clap::Args;
use serde_json::{Value, json};

use super::input::{self, Draws, Input};
use super::page::{Cell, Page};
use super::{Outcome, Refusal, Status, json, terminal};
use crate::model::{Fight, Metric, Player, Tuning, lookup};
use crate::report::csv;
use crate::sim::{
    self, HitOutcome, HitRecord, Mistake, Orders, Pick, Schedule, Setup, Trace, explain, perfect, pick_run,
};
use crate::units::number::points;

/// Run one fight and explain every hit
#[derive(Args)]
#[command(after_help = "\
Examples:
  guardsmith simulate duel.tuning.ron
  guardsmith simulate duel.tuning.ron --fight \"Sword duel\" --player average
  guardsmith simulate duel.tuning.ron --fight Boss --player perfect --run 3
  guardsmith simulate duel.tuning.ron --set lowerTime=12f --csv > trace.csv")]
pub struct Simulate {
    #[command(flatten)]
    input: Input,
    /// The fight to run [default: the first]
    #[arg(long, value_name = "NAME")]
    fight: Option<String>,
    /// Who presses the button: script, idle, turtle, blocker, break-dodger, tapper, novice, average, expert, perfect,
    /// me or testers
    #[arg(long, value_name = "NAME", default_value = "script", value_parser = lookup::player)]
    player: Player,
    /// Which run to play, from 0. In an encounter each run meets another order [default: the typical one]
    #[arg(long, value_name = "N")]
    run: Option<u32>,
    /// Run it as a game with this fault would
    #[arg(long, value_name = "NAME", value_parser = input::mistake())]
    mistake: Option<Mistake>,
    #[command(flatten)]
    draws: Draws,
    /// Print a row a tick
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the hits, transitions and totals as JSON
    #[arg(long)]
    json: bool,
}

impl Simulate {
    pub fn run(self) -> Outcome {
        let document = self.draws.apply(self.input.open()?)?;
        let (tuning, fight) = (&document.tuning, document.fight(self.fight.as_deref())?);
        require_player(tuning, self.player)?;
        let (orders, setup) = (Orders::new(tuning, fight), Setup::new(tuning, self.mistake));
        let typical = || {
            terminal::with_progress("Finding a typical run", |progress| {
                progress.plan(2 * u64::from(orders.runs_of(&setup, self.player)));
                pick_run(&orders, &setup, self.player, Pick::Typical, progress)
            })
        };
        let run = self.run.map_or_else(typical, Ok)?;
        let (trace, is_proven) = self.play(orders.schedule(setup.seed, run).into_owned(), &setup, run)?;
        let fight = &*sim::script(tuning, fight, run);
        if self.csv {
            terminal::stream(|out| csv::write_trace(out, fight, &trace))?;
        } else if self.json {
            json::print(self.as_json(fight, run, &trace, is_proven))?;
        } else {
            self.as_page(fight, &setup, orders.is_random(&setup, self.player).then_some(run), &trace).print()?;
        }
        Ok(Status::Done)
    }

    /// The run and, for perfect play, whether the search proved it the best.
    fn play(&self, schedule: Schedule, setup: &Setup, run: u32) -> Result<(Trace, Option<bool>), Refusal> {
        if self.player != Player::Perfect {
            return Ok((sim::trace(&schedule, setup, self.player, run), None));
        }
        let best = terminal::with_progress("Searching", |progress| perfect::best(&schedule, setup, progress))?;
        if !best.is_proven {
            terminal::warn(perfect::UNPROVEN);
        }
        Ok((sim::trace(&Schedule { holds: best.holds, ..schedule }, setup, Player::Script, run), Some(best.is_proven)))
    }

    fn as_json(&self, fight: &Fight, run: u32, trace: &Trace, is_proven: Option<bool>) -> Value {
        let hit = |hit: &HitRecord| {
            let attack = &fight.attacks[hit.strike.attack];
            json!({
                "tick": hit.strike.tick,
                "outcome": hit.outcome.name(),
                "through": hit.through,
                "meter": hit.meter,
                "health": hit.health,
                "attack": hit.strike.attack,
                "attacker": attack.attacker,
                "name": attack.label(),
                "damage": hit.strike.damage,
                "why": explain(trace, hit, attack).to_string(),
            })
        };
        let edges = trace.edges.iter();
        let holds = trace.holds_in_seconds().into_iter().map(|hold| json!({ "from": hold.from, "to": hold.to }));
        let mut results = json!({
            "fight": fight.name,
            "player": self.player.name(),
            "run": run,
            "hits": Value::from_iter(trace.hits.iter().map(hit)),
            "transitions": Value::from_iter(
                edges.map(|edge| json!({ "tick": edge.tick, "from": edge.from.name(), "to": edge.to.name() }))
            ),
            "totals": json::by_metric(|metric| trace.totals[metric].into()),
            "holds": Value::from_iter(holds),
        });
        if let Some(is_proven) = is_proven {
            results["proven"] = is_proven.into();
        }
        results
    }

    fn as_page(&self, fight: &Fight, setup: &Setup, run: Option<u32>, trace: &Trace) -> Page {
        let mut page = Page::default();
        page.heading(format!("{}, played by {} at {} Hz", fight.name, self.player.name(), trace.rate));
        if let Some(run) = run {
            let typical = format!(": the typical one of {} simulated runs", setup.runs);
            page.line(format!(
                "Run {run}{}, with seed {}.",
                if self.run.is_none() { &typical } else { "" },
                setup.seed
            ));
        }
        page.mistake(self.mistake);
        if trace.hits.is_empty() {
            page.gap().line("No attack lands in this fight.");
        } else {
            let titles = [">Tick", ">Time", "Attack", ">Damage", ">Through", ">Meter", ">Health", "What happened"];
            page.gap().table(&titles, trace.hits.iter().map(|hit| hit_row(fight, trace, hit)));
        }
        let total = |metric: Metric| vec![metric.title().into(), trace.totals.show(metric).into()];
        page.heading("Totals").table(
            &["", ">"],
            Metric::ALL
                .into_iter()
                .filter(|metric| !matches!(metric, Metric::DeathShare | Metric::BreakShare))
                .map(total),
        );
        page
    }
}

pub(super) fn require_player(tuning: &Tuning, player: Player) -> Result<(), Refusal> {
    if tuning.players.has(player) {
        return Ok(());
    }
    let source = if player == Player::Me { "play a fight in the editor" } else { "run playtest" };
    Err(format!("the player \"{}\" needs a saved timing; {source} first", player.name()).into())
}

fn hit_row(fight: &Fight, trace: &Trace, hit: &HitRecord) -> Vec<Cell> {
    let attack = &fight.attacks[hit.strike.attack];
    let why = explain(trace, hit, attack).to_string() + if hit.shielded { " (health protected)" } else { "" };
    vec![
        hit.strike.tick.to_string().into(),
        format!("{:.2} s", trace.seconds(hit.strike.tick)).into(),
        attack.credited().into(),
        points(hit.strike.damage).into(),
        points(hit.through).into(),
        points(hit.meter).into(),
        points(hit.health).into(),
        match hit.outcome {
            HitOutcome::Parried => Cell::good(why),
            HitOutcome::Broke => Cell::bad(why),
            HitOutcome::Unguarded => Cell::unsure(why),
            HitOutcome::Blocked => why.into(),
            HitOutcome::Cancelled | HitOutcome::Ignored => Cell::faint(why),
        },
    ]
}
