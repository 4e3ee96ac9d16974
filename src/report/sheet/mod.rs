//! The review sheet: one HTML file that needs nothing else. The templates escape all text.

mod basis;
mod changes;
mod fights;
mod figure;
mod plots;
mod table;
mod timeline;
mod values;
mod verdict;

use std::path::Path;

use askama::Template;

use super::command::remake_command;
use super::text::{assumptions, clipped};
use crate::analysis::{Baseline, Judged};
use crate::model::Tuning;
use crate::sim::{Cancelled, Progress};
use changes::Changes;
use fights::FightSection;
use table::Table;
use values::Value;
use verdict::Headline;

const MOST_BYTES: usize = 1_000_000;
/// On the first screen, and in all.
const MOST_FIGHTS: (usize, usize) = (3, 12);
/// A longer name is cut short, in letters.
const LONGEST_NAME: usize = 120;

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
}

/// What is read before anything is unfolded.
#[derive(Template)]
#[template(path = "summary.html")]
struct Summary {
    name: String,
    about: String,
    baseline: Option<String>,
    headline: Headline,
    fights: Vec<FightSection>,
    changes: Option<Changes>,
    values: Vec<Value>,
}

#[derive(Template)]
#[template(path = "sheet.html")]
struct Sheet<'a> {
    summary: Summary,
    /// Each with the title of its fold.
    tables: Vec<(&'static str, Table)>,
    fights_left_out: usize,
    assumptions: String,
    basis: Table,
    command: Option<&'a str>,
}

impl askama::filters::HtmlSafe for Summary {}

impl Summary {
    /// One that is not `whole` has only the first screen's fights, and no passing ranges.
    fn new(input: &SheetInput, judged: &[Judged], whole: bool, progress: &Progress) -> Result<Self, Cancelled> {
        let (tuning, baseline) = (&input.tuning, input.baseline.as_ref());
        let fights = fights::sections(tuning, baseline, if whole { MOST_FIGHTS.1 } else { MOST_FIGHTS.0 }, progress)?;
        Ok(Self {
            name: name(&tuning.name),
            about: clipped(&tuning.about, 3 * LONGEST_NAME),
            baseline: baseline.map(|it| if it.name == tuning.name { "its baseline".into() } else { name(&it.name) }),
            headline: Headline::new(judged),
            changes: baseline.map(|baseline| Changes::new(input, baseline, &fights, progress)).transpose()?,
            values: values::values(input, whole, progress)?,
            fights,
        })
    }

    fn first_fights(&self) -> &[FightSection] {
        &self.fights[..self.fights.len().min(MOST_FIGHTS.0)]
    }

    fn changed_values(&self) -> Vec<&Value> {
        self.values.iter().filter(|value| value.was.is_some()).take(values::MOST_CHANGED).collect()
    }
}

/// The sheet's first screen, as a fragment of HTML for a shared page.
pub fn summary_html(input: &SheetInput, progress: &Progress) -> Result<String, Cancelled> {
    Ok(Summary::new(input, &verdict::judge(input, progress)?, false, progress)?.to_string())
}

/// Under 1 MB whatever the tuning: what does not fit is left out and counted.
pub fn sheet(input: &SheetInput, progress: &Progress) -> Result<String, Cancelled> {
    let (tuning, judged) = (&input.tuning, verdict::judge(input, progress)?);
    let summary = Summary::new(input, &judged, true, progress)?;
    let tables = [
        ("Everything that changed", summary.changes.as_ref().map(Changes::in_full).unwrap_or_default()),
        ("Goals and rule checks", verdict::results(&judged[0], progress)?),
        ("Variants", verdict::variants(&input.document)),
        ("The hero and the enemies", basis::cast(tuning)),
    ];
    let mut sheet = Sheet {
        summary,
        tables: tables.into_iter().filter(|(_, table)| !table.rows.is_empty()).collect(),
        fights_left_out: 0,
        assumptions: assumptions(&tuning.players),
        basis: basis::settings(tuning),
        command: input.command.as_deref(),
    };
    loop {
        sheet.fights_left_out = tuning.fights.len() - sheet.summary.fights.len();
        let html = sheet.to_string();
        if html.len() < MOST_BYTES || sheet.summary.fights.pop().is_none() {
            return Ok(html);
        }
    }
}

fn name(text: &str) -> String {
    clipped(text, LONGEST_NAME)
}

/// A sentence that quotes a few names.
fn sentence(text: &str) -> String {
    clipped(text, 4 * LONGEST_NAME)
}
