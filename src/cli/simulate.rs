use clap::Args;
use serde_json::{Value, json};

use super::input::{self, Draws, Input};
use super::page::{Cell, Page};
use super::{Outcome, Refusal, Status, json, terminal};
use crate::analysis::habits::open_habits;
use crate::model::{Fight, Habit, Metric, Player, Tuning, lookup};
use crate::report::csv;
use crate::sim::{
    BlowRecord, Ending, HitOutcome, HitRecord, Mistake, Pick, Schedule, Setup, Trace, Trial, explain, perfect,
};
use crate::units::number::{counted, points};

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
    /// How a timed player fights: best, or only parry, block, dodge, light or heavy
    #[arg(long, value_name = "NAME", default_value = "best", value_parser = lookup::habit)]
    habit: Habit,
    /// Which run to play, from 0. In an encounter the enemies draw anew in each [default: the typical one]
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
        require_player(tuning, fight, self.player, self.habit)?;
        let (laid_out, setup) =
            (Schedule::of(tuning, fight), Setup { habit: self.habit, ..Setup::new(tuning, self.mistake) });
        let (run, trace, is_proven) = terminal::with_progress("Playing", |progress| {
            let trial = Trial::new(&laid_out, &setup, self.player, progress)?;
            progress.plan(2 * u64::from(trial.runs()));
            let run = self.run.map_or_else(|| trial.pick(Pick::Typical), Ok)?;
            trial.trace(run).map(|trace| (run, trace, !trial.is_unproven()))
        })?;
        if !is_proven {
            terminal::warn(perfect::UNPROVEN);
        }
        let fight = &*trace.script(fight, &laid_out);
        if self.csv {
            terminal::stream(|out| csv::write_trace(out, fight, &trace))?;
        } else if self.json {
            let is_proven = (self.player == Player::Perfect).then_some(is_proven);
            json::print(self.as_json((fight, &laid_out), run, &trace, is_proven))?;
        } else {
            self.as_page((fight, &laid_out), &setup, setup.is_random(&laid_out, self.player).then_some(run), &trace)
                .print()?;
        }
        Ok(Status::Done)
    }

    fn as_json(
        &self,
        (fight, laid_out): (&Fight, &Schedule),
        run: u32,
        trace: &Trace,
        is_proven: Option<bool>,
    ) -> Value {
        let enemy = |foe: usize| &laid_out.entries[foe].name;
        let blow = |blow: &BlowRecord| json!({ "tick": blow.tick, "enemy": enemy(blow.foe), "damage": blow.damage, "health": blow.health });
        let staggers = trace.staggers.iter().map(|&(tick, foe)| json!({ "tick": tick, "enemy": enemy(foe) }));
        let actions = trace.deeds.iter().map(|deed| json!({ "tick": deed.began, "action": deed.act.name() }));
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
                "why": explain(trace, hit).to_string(),
            })
        };
        let edges = trace.edges.iter();
        let holds = trace.holds_in_seconds().into_iter().map(|hold| json!({ "from": hold.from, "to": hold.to }));
        let mut results = json!({
            "fight": fight.name,
            "player": self.player.name(),
            "run": run,
            "ending": trace.ending.name(),
            "endTick": trace.last_tick,
            "blows": Value::from_iter(trace.blows.iter().map(blow)),
            "staggers": Value::from_iter(staggers),
            "actions": Value::from_iter(actions),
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

    fn as_page(&self, (fight, laid_out): (&Fight, &Schedule), setup: &Setup, run: Option<u32>, trace: &Trace) -> Page {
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
        if laid_out.is_encounter() {
            page.line(ending(laid_out, trace));
        }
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
                .filter(|metric| {
                    !matches!(metric, Metric::DeathShare | Metric::BreakShare | Metric::WinShare | Metric::Attempts)
                })
                .map(total),
        );
        page
    }
}

/// "Won at 41.2 s. The hero struck 52 times, and staggered an enemy twice."
fn ending(laid_out: &Schedule, trace: &Trace) -> String {
    let how = match trace.ending {
        Ending::Won => "Won",
        Ending::Died => "Died",
        Ending::Timeout => "Out of time",
    };
    let mut words = format!("{how} at {:.1} s.", trace.seconds(trace.last_tick));
    if !trace.blows.is_empty() {
        let [blows, staggers] =
            [(trace.blows.len(), "blow"), (trace.staggers.len(), "stagger")].map(|it| counted(it.0, it.1));
        words += &format!(" {blows}, {staggers}, {}.", counted(trace.heals.len(), "heal"));
    }
    for (entry, foe) in laid_out.entries.iter().zip(&trace.foes) {
        if let Some(&(_, health)) = foe.health.last().filter(|last| last.1 > 0.0) {
            words += &format!(" {} has {} health left.", entry.name, points(health));
        }
    }
    words
}

pub(super) fn require_player(tuning: &Tuning, fight: &Fight, player: Player, habit: Habit) -> Result<(), Refusal> {
    if habit != Habit::Best && !open_habits(&Schedule::of(tuning, fight)).any(|open| open == habit) {
        let (name, why) = (
            habit.name(),
            if fight.is_encounter() { "this tuning's hero has none" } else { "in a script the hero only guards" },
        );
        return Err(format!("the habit \"{name}\" needs hero.{name}, and {why}").into());
    }
    if tuning.players.has(player) {
        return Ok(());
    }
    let source = if player == Player::Me { "play a fight in the editor" } else { "run playtest" };
    Err(format!("the player \"{}\" needs a saved timing; {source} first", player.name()).into())
}

fn hit_row(fight: &Fight, trace: &Trace, hit: &HitRecord) -> Vec<Cell> {
    let attack = &fight.attacks[hit.strike.attack];
    let why = explain(trace, hit).to_string() + if hit.shielded { " (health protected)" } else { "" };
    vec![
        hit.strike.tick.to_string().into(),
        format!("{:.2} s", trace.seconds(hit.strike.tick)).into(),
        attack.credited().into(),
        points(hit.strike.damage).into(),
        points(hit.through).into(),
        points(hit.meter).into(),
        points(hit.health).into(),
        match hit.outcome {
            HitOutcome::Parried | HitOutcome::Dodged => Cell::good(why),
            HitOutcome::Broke => Cell::bad(why),
            HitOutcome::Unguarded => Cell::unsure(why),
            HitOutcome::Blocked => why.into(),
            HitOutcome::Cancelled | HitOutcome::Ignored => Cell::faint(why),
        },
    ]
}
