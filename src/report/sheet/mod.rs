//! The review sheet: one HTML file that needs nothing else. The templates escape all text.

mod answers;
mod changes;
mod fights;
mod figure;
mod habits;
mod harm;
mod players;
mod results;
mod state_graph;
mod sweep_plot;
mod timeline;
mod values;
mod variants;
mod wind_up_plot;

use std::path::Path;

use askama::Template;

use super::command::remake_command;
use super::text::{amount, assumptions, clipped, on_or_off};
use crate::analysis::fairness::wind_ups::wind_ups;
use crate::analysis::robustness::hanging_goals;
use crate::analysis::{Baseline, Comparison, compare, sweeps, variant_changes, verdict};
use crate::model::{Param, Tuning};
use crate::sim::{Cancelled, Progress, Setup};
use crate::units::Unit;
use crate::units::number::{points, rounded};
use answers::Answer;
use changes::ChangeSection;
use fights::FightSection;
use habits::HabitSection;
use results::{GoalRow, Headline, RuleRow};
use values::ValueSection;
use variants::VariantSection;
use wind_up_plot::WindUpPlot;

const MOST_BYTES: usize = 1_000_000;
const MOST_FIGHTS: usize = 60;
/// Longer names and notes are cut short, in letters.
const LONGEST_NAME: usize = 120;
const LONGEST_NOTE: usize = 6_000;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct SheetInput {
    /// What the sheet is about: the document, as `variants` see it.
    pub tuning: Tuning,
    pub document: Tuning,
    pub variants: Vec<String>,
    pub baseline: Option<Baseline>,
    /// The command line that remakes the sheet, if there is one.
    pub command: Option<String>,
}

impl SheetInput {
    /// For what the window shows. `file` is the document's name, and `is_saved` says whether that file holds it.
    pub fn of(document: &Tuning, variants: &[String], baseline: Option<Baseline>, file: &Path, is_saved: bool) -> Self {
        let proviso = if is_saved { "" } else { "  # once the tuning is saved" };
        let command = remake_command(document, variants, baseline.as_ref(), file).map(|command| command + proviso);
        let tuning = document.with_variants(variants);
        Self { tuning, document: document.clone(), variants: variants.into(), baseline, command }
    }

    fn comparison(&self, fights: &[usize], progress: &Progress) -> Result<Option<Comparison>, Cancelled> {
        let Some(baseline) = &self.baseline else { return Ok(None) };
        let variants = variant_changes(&self.document, baseline, progress)?;
        Ok(Some(Comparison { variants, ..compare(&self.tuning, baseline, None, fights, progress)? }))
    }
}

#[derive(Template)]
#[template(path = "sheet.html")]
struct Sheet<'a> {
    name: String,
    about: Vec<String>,
    rate: u32,
    baseline: Option<String>,
    changes: Option<ChangeSection>,
    headline: Headline,
    answers: Vec<Answer>,
    values: Vec<ValueSection>,
    variants: Option<VariantSection>,
    goals: Vec<GoalRow>,
    goals_left_out: usize,
    rules: Vec<RuleRow>,
    wind_ups: Option<WindUpPlot>,
    habits: Option<HabitSection>,
    fights: Vec<FightSection>,
    fights_left_out: usize,
    assumptions: String,
    basis: Vec<(&'static str, String)>,
    command: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "summary.html")]
struct Summary {
    name: String,
    headline: Headline,
    changes: Option<ChangeSection>,
}

/// The verdict and what changed, as a fragment of HTML for a shared page.
pub fn summary_html(input: &SheetInput, progress: &Progress) -> Result<String, Cancelled> {
    let tuning = &input.tuning;
    let headline = Headline::new(tuning, &verdict(tuning, None, progress)?, &[]);
    let changes = input.comparison(&[], progress)?.map(|comparison| ChangeSection::new(tuning, &comparison));
    Ok(Summary { name: name(&tuning.name), headline, changes }.to_string())
}

/// Under 1 MB whatever the tuning: plots are thinned, and what does not fit is left out and counted.
pub fn sheet(input: &SheetInput, progress: &Progress) -> Result<String, Cancelled> {
    let (tuning, baseline) = (&input.tuning, input.baseline.as_ref());
    let hanging = hanging_goals(tuning, None, progress)?;
    let values = sweeps(tuning, None, progress)?.into_iter().map(|sweep| ValueSection::new(input, &sweep, progress));
    let (values, verdict) = (values.collect::<Result<Vec<_>, _>>()?, verdict(tuning, None, progress)?);
    let drawn: Vec<usize> = (0..tuning.fights.len().min(MOST_FIGHTS)).collect();
    let comparison = input.comparison(&drawn, progress)?;
    let comparison = comparison.as_ref();
    let fights = fights::sections(tuning, &drawn, comparison, progress)?;
    let (mut answers, mut picture) = (Vec::new(), None);
    if !fights.is_empty() {
        answers.push(answers::is_it_unfair(tuning, &fights));
        answers.push(answers::has_it_an_answer(tuning, &fights));
        answers.push(answers::how_sure(tuning, &verdict, &hanging, &values));
        answers.push(answers::what_is_real(tuning));
        picture = Some(WindUpPlot::new(&wind_ups(tuning, &Setup::new(tuning, None), progress)?));
    }
    let mut sheet = Sheet {
        name: name(&tuning.name),
        about: paragraphs(&tuning.about),
        rate: tuning.tick_rate,
        baseline: baseline.map(|baseline| name(&baseline.name)),
        changes: comparison.map(|comparison| ChangeSection::new(tuning, comparison)),
        headline: Headline::new(tuning, &verdict, &values),
        answers,
        values,
        variants: VariantSection::new(&input.document, &input.variants, progress)?,
        goals: results::goal_rows(tuning, &verdict, &hanging, comparison),
        goals_left_out: 0,
        rules: results::rule_rows(tuning, &verdict, baseline),
        wind_ups: picture,
        habits: HabitSection::new(tuning, progress)?,
        fights,
        fights_left_out: 0,
        assumptions: assumptions(&tuning.players),
        basis: basis(tuning),
        command: input.command.as_deref(),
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

    fn has_doubtful_range(&self) -> bool {
        self.values.iter().any(|value| value.firm.is_some())
    }

    /// Drops the last quarter of what takes most room. Returns whether there was anything to drop.
    fn shorten(&mut self) -> bool {
        fn drop_a_quarter<T>(items: &mut Vec<T>) {
            items.truncate(items.len() * 3 / 4);
        }
        // In goals' rows: a fight is about thirty, a variant with its notes ten, and four cells of the grid one.
        let variants =
            self.variants.as_ref().map_or(0, |it| it.rows.len() * it.fights.len() / 4 + it.variants.len() * 10);
        let (fights, goals) = (self.fights.len() * 30, self.goals.len());
        match &mut self.variants {
            Some(section) if variants > fights.max(goals) => {
                drop_a_quarter(&mut section.rows);
                drop_a_quarter(&mut section.variants);
            }
            _ if fights > goals => drop_a_quarter(&mut self.fights),
            _ => drop_a_quarter(&mut self.goals),
        }
        variants + fights + goals > 0
    }
}

fn basis(tuning: &Tuning) -> Vec<(&'static str, String)> {
    let millis = |seconds: f64| format!("{} ms", rounded(seconds * 1000.0, 1));
    let (players, values) = (&tuning.players, tuning.values);
    let mut basis = vec![
        ("Tick rate", format!("{} Hz; one frame (f) is one tick", tuning.tick_rate)),
        ("Refill while recovering", on_or_off(values.refill_while_recovering).into()),
    ];
    for key in Param::SETTINGS.into_iter().filter(|&key| values.has(key)) {
        let amount = amount(key, values.get(key), tuning.tick_rate);
        basis.push((key.row().title, amount + ", where a fight has none of its own"));
    }
    basis.push(("Typical hit", points(tuning.typical_hit)));
    for (player, skill) in players.players().filter_map(|player| Some((player, players.skill(player)?))) {
        let mut parts = vec![format!("timing spread {}", millis(skill.spread))];
        parts.extend((skill.bias != 0.0).then(|| format!("bias {}", millis(skill.bias))));
        parts.push(format!("reaction {}", millis(skill.reaction)));
        parts.extend(
            (skill.growth > 0.0).then(|| format!("misjudges a blind wait by {}", Unit::Share.show(skill.growth))),
        );
        parts.extend((skill.lapse > 0.0).then(|| format!("no press for {} of attacks", Unit::Share.show(skill.lapse))));
        basis.push((player.title(), parts.join(", ")));
    }
    basis.push(("Game's lag", millis(players.lag)));
    basis.extend([
        ("Runs", format!("{} of each random player, and of every player in an encounter", tuning.runs)),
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
