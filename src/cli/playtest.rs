use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::destination::TuningDestination;
use super::import::TableForm;
use super::input::Input;
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::playtest::{Cause, Difference, Group, Mismatch, Sides, Study, put_testers_in_goals};
use crate::host::same_file;
use crate::units::number::{counted, rounded};
use crate::words::playtest as words;

/// Read a game's log: what real people did, and whether the game kept to the rules
#[derive(Args)]
#[command(after_help = "\
Examples:
  guardsmith playtest duel.tuning.ron friday.csv
  guardsmith playtest duel.tuning.ron logs duel.tuning.ron --goals")]
pub struct Playtest {
    #[command(flatten)]
    input: Input,
    /// A table with the columns tester, time and event, or a folder of them
    log: PathBuf,
    /// A tuning file to write, with the fitted player "testers"; it may be FILE itself
    out: Option<PathBuf>,
    /// In OUT, put the testers in the average player's place in the goals
    #[arg(long, requires = "out")]
    goals: bool,
    #[command(flatten)]
    form: TableForm,
    /// Replace OUT if it is another file that exists
    #[arg(long, requires = "out")]
    force: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl Playtest {
    pub fn run(self) -> Outcome {
        let (document, path) = (self.input.open()?, &self.log);
        if let Some(out) = self.out.as_ref().filter(|out| same_file(out, path)) {
            return Err(format!("{} is the log being read; give another OUT", out.display()).into());
        }
        let destination =
            self.out.as_ref().map(|out| TuningDestination::new(out, &document, self.force)).transpose()?;
        let log = self.form.read_log(path, document.tuning.tick_rate)?;
        let study = terminal::with_progress("Replaying", |progress| Study::of(&log, &document.tuning, progress))?;
        let too_small = study.fitted.as_ref().err().filter(|_| self.json && self.out.is_none());
        let too_small = too_small.map(|&shortfall| words::too_small(shortfall));
        terminal::warn_about(path, &Vec::from_iter(words::notes(&log, &study).into_iter().chain(too_small)));

        let mut page = page(&study);
        if let Some((destination, out)) = destination.zip(self.out.as_ref()) {
            let mut tuning = self.input.overrides.store(&document.loaded.tuning, &document.tuning)?;
            study.fitted.as_ref().map_err(|&shortfall| words::too_small(shortfall))?.put_in(&mut tuning);
            let goals = self.goals.then(|| format!(" in {}", counted(put_testers_in_goals(&mut tuning), "goal")));
            destination.save(tuning)?;
            page.gap().line(format!(
                "Wrote {}, with the player \"testers\"{}",
                out.display(),
                goals.unwrap_or_default()
            ));
        }
        if self.json { json::print(as_json(&study)) } else { page.print() }.map(|()| Status::Done)
    }
}

fn page(study: &Study) -> Page {
    const MISMATCHES_SHOWN: usize = 20;
    let mut page = Page::default();
    page.line(words::size(study)).line(Cell::strong(words::verdict(study)));
    for line in study.sides.iter().flat_map(words::sides) {
        page.line(line);
    }
    let moves = study.moves.iter().map(|group| (words::move_title(study, group), words::move_cells(group)));
    let all = ("All hits".into(), words::move_cells(&study.everyone));
    let wins = words::win_cells(study).map(|cells| ("Attempts won".into(), cells));
    table(&mut page, "Move", words::MOVE_TITLES, moves.chain([all]).chain(wins));
    let testers = study.testers.iter().chain((study.testers.len() > 1).then_some(&study.everyone));
    table(&mut page, "Tester", words::TESTER_TITLES, testers.map(|it| (it.name.clone(), words::tester_cells(it))));
    page.gap().line(Cell::faint(words::LEGEND));

    let windows = (1..).zip(&study.windows).filter(|(ticks, _)| u32::is_multiple_of(*ticks, 3 * study.bars.ticks));
    let windows =
        Vec::from_iter(windows.take(6).map(|(ticks, share)| format!("{ticks} f {}%", rounded(share * 100.0, 0))));
    page.gap().line(format!("The same presses in other windows: {}", windows.join(", ")));
    page.line(Cell::faint("People would adapt, which the player \"testers\" does too."));

    if let Some(agreement) = words::agreement(study) {
        page.gap().line(if study.mismatches.is_empty() { Cell::good(agreement) } else { Cell::bad(agreement) });
    }
    for mismatch in study.mismatches.iter().take(MISMATCHES_SHOWN) {
        page.line(format!("  {}", words::mismatch(mismatch)));
    }
    if study.mismatches.len() > MISMATCHES_SHOWN {
        page.line(format!("  and {} more, which --json lists", study.mismatches.len() - MISMATCHES_SHOWN));
    }
    page
}

fn table<const N: usize>(
    page: &mut Page,
    noun: &str,
    titles: [&str; N],
    rows: impl Iterator<Item = (String, [String; N])>,
) {
    let titles = titles.map(|title| format!(">{title}"));
    let titles: Vec<&str> = [noun].into_iter().chain(titles.iter().map(String::as_str)).collect();
    page.gap().table(&titles, rows.map(|(name, cells)| [name].into_iter().chain(cells).map(Cell::from).collect()));
}

fn as_json(study: &Study) -> Value {
    let group = |group: &Group| {
        json!({
            "name": group.name,
            "enemy": Some(&group.enemy).filter(|enemy| !enemy.is_empty()),
            "hits": group.hits,
            "mostly": words::way(group.way),
            "observed": group.parried.tally.share(),
            "observedRange": group.parried.range,
            "predicted": group.predicted,
            "builtIn": group.built_in,
            "learning": group.learning.map(|it| json!({ "unease": it.unease, "sights": it.sights })),
            "attempts": group.fit.map_or(0, |fit| fit.attempts),
            "bias": group.fit.map(|fit| fit.bias),
            "spread": group.fit.map(|fit| fit.spread),
            "lapse": group.lapses.tally.share().unwrap_or(0.0),
            "biasMargin": group.fit.and_then(|fit| fit.bias_margin),
            "spreadMargin": group.fit.and_then(|fit| fit.spread_margin),
            "lapseRange": group.lapses.range,
            "parryShare": group.in_window.share().unwrap_or(0.0),
        })
    };
    let window = |(ticks, share): (u32, &f64)| json!({ "ticks": ticks, "parryShare": share });
    let mismatch = |it: &Mismatch| json!({ "tester": it.tester, "time": it.time, "move": it.name, "game": it.game.name(), "rules": it.rules.name() });
    let cause = |cause: &Cause| match cause {
        Cause::Early => json!({ "cause": "a tick early" }),
        Cause::Late => json!({ "cause": "a tick late" }),
        Cause::Window(ticks) => json!({ "cause": "another window", "ticks": ticks }),
    };
    let difference = |it: Difference| json!({ "shares": it.shares, "difference": it.amount(), "margin": it.margin, "moreThanNoise": it.is_more_than_noise() });
    let sides = |it: &Sides| json!({ "names": it.names, "attempts": it.attempts, "wins": it.wins.map(difference), "parries": it.parries.map(difference) });
    let wins = &study.wins;
    json!({
        "testers": Value::from_iter(study.testers.iter().map(group)),
        "moves": Value::from_iter(study.moves.iter().map(group)),
        "everyone": group(&study.everyone),
        "windows": Value::from_iter((1..).zip(&study.windows).map(window)),
        "wins": {
            "attempts": wins.observed.tally.of,
            "observed": wins.observed.tally.share(),
            "observedRange": wins.observed.range,
            "predicted": wins.predicted,
            "builtIn": wins.built_in,
        },
        "builtInIsOff": study.off.is_some(),
        "attemptsNeeded": study.fitted.as_ref().map_or_else(|shortfall| shortfall.attempts, |_| Some(0)),
        "mismatches": Value::from_iter(study.mismatches.iter().map(mismatch)),
        "likelyCauses": Value::from_iter(study.causes.iter().map(cause)),
        "sides": Value::from_iter(study.sides.iter().map(sides)),
    })
}
