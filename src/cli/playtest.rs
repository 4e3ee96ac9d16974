use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::destination::{TuningDestination, same_file};
use super::import::TableForm;
use super::input::Input;
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::playtest::{ADAPTING, Group, Study, share_interval};
use crate::units::number::{counted, rounded};

/// Read a log of real presses, and show how they fell around the hits
#[derive(Args)]
#[command(after_help = "\
The log is a table with the columns tester, time and event (press, release or hit), and optionally move and session.

Examples:
  guardsmith playtest duel.tuning.ron friday.csv
  guardsmith playtest duel.tuning.ron friday.csv duel.tuning.ron")]
pub struct Playtest {
    #[command(flatten)]
    input: Input,
    /// A CSV, TSV, xlsx or ods table with an event in each row
    log: PathBuf,
    /// A tuning file to write, with the fitted player "testers"; it may be FILE itself
    out: Option<PathBuf>,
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
        let study = Study::of(&log, &document.tuning);
        terminal::warn_about(path, &Vec::from_iter(log.warnings.into_iter().chain(study.doubt())));

        let mut page = page(&study);
        if let Some((destination, out)) = destination.zip(self.out.as_ref()) {
            let mut tuning = self.input.overrides.store(&document.loaded.tuning, &document.tuning)?;
            tuning.players.testers =
                Some(study.timing().ok_or("no press came near a hit, so there is no timing to save")?);
            destination.save(tuning)?;
            page.gap().line(format!("Wrote {}, with everyone's timing as the player \"testers\"", out.display()));
        }
        if self.json { json::print(as_json(&study)) } else { page.print() }.map(|()| Status::Done)
    }
}

fn page(study: &Study) -> Page {
    const BAR: f64 = 30.0;
    let mut page = Page::default();
    let (hits, testers) = (counted(study.everyone.hits, "hit"), counted(study.testers.len(), "tester"));
    page.line(format!("{hits} met by {testers}, against a parry window of {} f", study.window));
    let everyone = (study.testers.len() > 1).then_some(&study.everyone);
    groups(&mut page, "Tester", study.testers.iter().chain(everyone));
    if !study.moves.is_empty() {
        groups(&mut page, "Move", study.moves.iter());
    }
    page.gap()
        .line(Cell::faint("A press is early or late against the window's middle. ± and brackets are 95% intervals."));
    let row = |(ticks, share): (u32, &f64)| {
        let bar =
            "#".repeat((share * BAR).round() as usize) + if ticks == study.window { "  this tuning's" } else { "" };
        let length = format!("{ticks} f");
        let time = format!("{} ms", rounded(f64::from(ticks) * 1e3 / f64::from(study.rate), 0));
        vec![length.into(), time.into(), format!("{}%", rounded(share * 100.0, 0)).into(), bar.into()]
    };
    let is_listed = |(ticks, _): &(u32, &f64)| ticks.is_multiple_of(study.bars.ticks) || *ticks == study.window;
    page.heading("What each window would have parried");
    page.table(&[">Window", ">", ">Parried", ""], (1..).zip(&study.windows).filter(is_listed).map(row));
    page.line(Cell::faint(ADAPTING));
    page
}

fn groups<'a>(page: &mut Page, noun: &str, groups: impl Iterator<Item = &'a Group>) {
    let titles = Group::TITLES.map(|title| format!(">{title}"));
    let titles: Vec<&str> = [noun].into_iter().chain(titles.iter().map(String::as_str)).collect();
    let row = |group: &Group| [group.title().into()].into_iter().chain(group.words().map(Cell::from)).collect();
    page.gap().table(&titles, groups.map(row));
}

fn as_json(study: &Study) -> Value {
    let group = |group: &Group| {
        json!({
            "name": group.name,
            "attempts": group.attempts(),
            "bias": group.fit.map(|fit| fit.bias),
            "spread": group.fit.map(|fit| fit.spread),
            "lapse": group.lapse(),
            "biasMargin": group.fit.and_then(|fit| fit.bias_margin),
            "spreadMargin": group.fit.and_then(|fit| fit.spread_margin),
            "lapseRange": share_interval(group.lapses, group.hits),
            "hits": group.hits,
            "parryShare": group.parry_share(),
        })
    };
    let window = |(ticks, share): (u32, &f64)| json!({ "ticks": ticks, "parryShare": share });
    json!({
        "testers": Value::from_iter(study.testers.iter().map(group)),
        "moves": Value::from_iter(study.moves.iter().map(group)),
        "everyone": group(&study.everyone),
        "windows": Value::from_iter((1..).zip(&study.windows).map(window)),
    })
}
