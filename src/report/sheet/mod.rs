//! The review sheet: one HTML file that needs nothing else. The templates escape all text.

mod fights;
mod figure;
mod players;
mod results;
mod state_graph;
mod sweep_plot;
mod timeline;
mod values;

use std::path::Path;

use askama::Template;

use super::summary::caveats;
use super::text::{clipped, on_or_off};
use crate::analysis::{Baseline, compare, sweeps, verdict};
use crate::model::{Player, Tuning};
use crate::sim::{Cancelled, Progress};
use crate::units::number::{counted, points, rounded};
use fights::FightSection;
use results::{GoalRow, Headline, RuleRow};
use values::ValueSection;

const MOST_BYTES: usize = 1_000_000;
const MOST_FIGHTS: usize = 60;
/// Longer names and notes are cut short, in letters.
const LONGEST_NAME: usize = 120;
const LONGEST_NOTE: usize = 8_000;

#[derive(Clone, Debug, PartialEq)]
pub struct SheetInput {
    pub tuning: Tuning,
    pub baseline: Option<Baseline>,
    /// The command line that remakes the sheet.
    pub command: String,
}

impl SheetInput {
    /// For a tuning as it stands, with no baseline and no command.
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, baseline: None, command: String::new() }
    }

    /// For what the window shows. `file` is the document's name, and `is_saved` says whether that file holds it.
    pub fn of(document: &Tuning, variants: &[String], baseline: Option<Baseline>, file: &Path, is_saved: bool) -> Self {
        let mut command = super::remake_command_for(file, Path::new(super::SHEET_NAME), variants, baseline.as_ref());
        if !is_saved {
            command += "  # once the tuning is saved";
        }
        Self { tuning: document.with_variants(variants), baseline, command }
    }
}

#[derive(Template)]
#[template(path = "sheet.html")]
struct Sheet<'a> {
    name: String,
    about: Vec<String>,
    rate: u32,
    baseline: Option<String>,
    caveats: Vec<String>,
    headline: Headline,
    values: Vec<ValueSection>,
    goals: Vec<GoalRow>,
    goals_left_out: usize,
    rules: Vec<RuleRow>,
    fights: Vec<FightSection>,
    fights_left_out: usize,
    basis: Vec<(&'static str, String)>,
    command: &'a str,
}

/// Under 1 MB whatever the tuning: plots are thinned, and what does not fit is left out and counted.
pub fn sheet(input: &SheetInput, progress: &Progress) -> Result<String, Cancelled> {
    let (tuning, baseline) = (&input.tuning, input.baseline.as_ref());
    let sweeps = sweeps(tuning, None, progress)?;
    let verdict = verdict(tuning, None, progress)?;
    let drawn: Vec<usize> = (0..tuning.fights.len().min(MOST_FIGHTS)).collect();
    let comparison = baseline.map(|baseline| compare(tuning, baseline, None, &drawn, progress)).transpose()?;
    let comparison = comparison.as_ref();
    let mut sheet = Sheet {
        name: name(&tuning.name),
        about: paragraphs(&tuning.about),
        rate: tuning.tick_rate,
        baseline: baseline.map(|baseline| name(&baseline.name)),
        caveats: baseline.map(|baseline| caveats(tuning, baseline)).unwrap_or_default(),
        headline: Headline::new(tuning, &verdict, comparison),
        values: sweeps.iter().map(|sweep| ValueSection::new(tuning, baseline, sweep)).collect(),
        goals: results::goal_rows(tuning, &verdict, comparison),
        goals_left_out: 0,
        rules: results::rule_rows(tuning, &verdict, baseline),
        fights: fights::sections(tuning, &drawn, comparison, progress)?,
        fights_left_out: 0,
        basis: basis(tuning),
        command: &input.command,
    };
    loop {
        sheet.goals_left_out = tuning.goals.len() - sheet.goals.len();
        sheet.fights_left_out = tuning.fights.len() - sheet.fights.len();
        let html = sheet.render().expect("a String grows");
        if html.len() < MOST_BYTES || !sheet.shorten() {
            return Ok(html);
        }
    }
}

impl Sheet<'_> {
    fn finding_count(&self) -> usize {
        self.fights.iter().map(|fight| fight.findings.len()).sum()
    }

    /// Drops the last quarter of the fights or of the goals. Returns whether there was any to drop.
    fn shorten(&mut self) -> bool {
        const GOALS_AS_LARGE_AS_A_FIGHT: usize = 30;
        let (fights, goals) = (self.fights.len(), self.goals.len());
        if fights * GOALS_AS_LARGE_AS_A_FIGHT > goals {
            self.fights.truncate(fights * 3 / 4);
        } else {
            self.goals.truncate(goals * 3 / 4);
        }
        fights + goals > 0
    }
}

fn basis(tuning: &Tuning) -> Vec<(&'static str, String)> {
    let millis = |seconds: f64| format!("{} ms", rounded(seconds * 1000.0, 1));
    let players = &tuning.players;
    let errors = [Player::Novice, Player::Average, Player::Expert]
        .into_iter()
        .filter_map(|player| Some(format!("{} {}", player.name(), millis(players.skill(player)?.spread))));
    let mut basis = vec![
        ("Tick rate", format!("{} Hz; one frame (f) is one tick", tuning.tick_rate)),
        ("Refill while recovering", on_or_off(tuning.values.refill_while_recovering).into()),
        ("Typical hit", points(tuning.typical_hit)),
        ("Assumed timing error (σ)", errors.collect::<Vec<_>>().join(", ")),
        ("Assumed reaction time", millis(players.reaction_time)),
    ];
    basis.extend(players.me.map(|me| {
        let attempts = counted(me.attempts as usize, "attempt");
        ("My timing", format!("bias {}, spread {}, from {attempts}", millis(me.bias), millis(me.spread)))
    }));
    basis.extend([
        ("Runs", format!("{} of each random player", tuning.runs)),
        ("Seed", tuning.seed.to_string()),
        ("Program", concat!("Guardsmith ", env!("CARGO_PKG_VERSION")).into()),
    ]);
    basis
}

fn name(text: &str) -> String {
    clipped(text, LONGEST_NAME)
}

/// A sentence that quotes a few names.
fn sentence(text: &str) -> String {
    clipped(text, 4 * LONGEST_NAME)
}

fn paragraphs(note: &str) -> Vec<String> {
    let end = note.char_indices().nth(LONGEST_NOTE).map(|(end, _)| end);
    let kept = end.map_or_else(|| note.into(), |end| format!("{}…", &note[..end]));
    kept.lines().filter(|line| !line.trim().is_empty()).map(super::plain).collect()
}
