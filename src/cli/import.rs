use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::destination::{TuningDestination, same_file};
use super::input::Input;
use super::page::{Cell, Page};
use super::{Outcome, Refusal, Status, json, terminal};
use crate::analysis::Difference;
use crate::analysis::import::{Imported, drift};
use crate::format::table::{
    Column, ColumnChoice, Extras, Log, Options, Reading, Role, Skipped, Source, Table, TableError, log, other_scale,
};
use crate::host;
use crate::model::{Tuning, limits};
use crate::units::number::{counted, points};
use crate::units::quantity::TimeUnit;

/// Of skipped rows and of changes; the JSON has them all.
const MOST_NAMED: usize = 100;

/// Make enemies from a move list or a game's log, or a fight from a table of attacks
#[derive(Args)]
#[command(after_help = format!("\
A table with a time column (at, time or frame) is one fight's attacks. Any other, and a log, makes or updates enemies,
and each new one gets an encounter. What it does not say stays as it is.

Roles: {}, enemy, ignore.

Examples:
  guardsmith import duel.tuning.ron moves.xlsx duel.tuning.ron --sheet Knight --enemy Knight
  guardsmith import duel.tuning.ron params.csv duel.tuning.ron --column AtkPhys=damage --column 7=startup:ms
  guardsmith import duel.tuning.ron attacks.tsv boss.tuning.ron --fight \"Phase 2\"
  guardsmith import duel.tuning.ron logs/ --check", Role::ALL.map(Role::name).join(", ")))]
pub struct Import {
    #[command(flatten)]
    input: Input,
    /// Moves or attacks as CSV, TSV, a workbook, JSON or Markdown; or a game's log, or a folder of logs
    table: PathBuf,
    /// The tuning file to write, ending in .ron or .json; it may be FILE itself
    #[arg(required_unless_present = "check")]
    out: Option<PathBuf>,
    /// Write nothing; name each number in which the tuning differs from the table or log, and exit with 1 if one does
    #[arg(long, conflicts_with_all = ["out", "rescale", "force"])]
    check: bool,
    /// The fight's name; a fight of that name gets its attacks replaced [default: the table's file name]
    #[arg(long, value_name = "NAME")]
    fight: Option<String>,
    /// Whose moves they are [default: the table's enemy column, or else its file name]
    #[arg(long, value_name = "NAME")]
    enemy: Option<String>,
    /// What a column holds, by its header or its number from 1, with a unit if needed, as in 3=startup:ms; repeatable
    #[arg(long, value_name = "HEADER=ROLE")]
    column: Vec<ColumnChoice>,
    #[command(flatten)]
    form: TableForm,
    /// Size the typical hit, the meter, the regen and the new fights' health to a move list's damage
    #[arg(long)]
    rescale: bool,
    /// Replace OUT if it is another file that exists
    #[arg(long)]
    force: bool,
    /// Print how the table was read as JSON
    #[arg(long)]
    json: bool,
}

/// The flags of every command that reads a table.
#[derive(Args)]
pub struct TableForm {
    /// The unit of bare numbers, where the header gives none
    #[arg(long, value_name = "frames|s|ms")]
    unit: Option<TimeUnit>,
    /// The rate that the table's frames count at [default: the file's tick rate]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::TICK_RATE)))]
    fps: Option<u32>,
    /// A workbook's sheet [default: the first visible one]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl TableForm {
    /// `bytes` are those of the file at `path`, of which `limit` are accepted.
    pub fn open(&self, path: &Path, bytes: &[u8], limit: usize) -> Result<Source, TableError> {
        Source::open(bytes, self.sheet.as_deref(), limit).map_err(|error| error.in_file(path))
    }

    /// A log with a hit in it, or a folder of logs. Frames count at `rate` unless one is stated.
    pub fn read_log(&self, path: &Path, rate: u32) -> Result<Log, TableError> {
        let files = host::read_logs(path)?;
        let log = log::read(&files, self.sheet.as_deref(), &self.options(), rate, &|_| true)?;
        log.with_hits().map_err(|error| error.in_file(path))
    }

    pub fn options(&self) -> Options {
        Options { unit: self.unit, fps: self.fps, ..Options::default() }
    }
}

impl Import {
    pub fn run(self) -> Outcome {
        let document = self.input.open()?;
        let Some(out) = &self.out else { return self.check(&document.tuning) };
        if same_file(out, &self.table) {
            return Err(format!("{} is the table being read; give another OUT", out.display()).into());
        }
        let destination = TuningDestination::new(out, &document, self.force)?;
        let before = self.input.overrides.store(&document.loaded.tuning, &document.tuning)?;
        let (columns, table) = self.read(&before)?;
        let imported = Imported::new(&before, &table, &self.title(), self.extras(&before, &table))
            .map_err(|error| error.in_file(&self.table))?;
        destination.save(imported.tuning.clone())?;
        terminal::warn_about(out, &imported.warnings);
        if self.json {
            let (merged, mut fields) = (&imported.merged, as_json(&columns, &table));
            fields["fight"] = json!(merged.script.map(|index| &imported.tuning.fights[index].name));
            fields["replaced"] = json!(merged.script.is_some() && merged.fights.is_empty());
            fields["enemies"] = json!(merged.enemies);
            fields["changes"] = differences_json(&imported.changes);
            return json::print(fields).map(|()| Status::Done);
        }
        let (mut page, after) = (how_it_was_read(&columns, &table), &imported.tuning);
        list(&mut page, &imported.changes);
        if after.typical_hit != before.typical_hit {
            let [hit, meter, regen] =
                [after.typical_hit, after.values.guard_meter, after.values.meter_regen].map(points);
            page.line(format!("Rescaled to a typical hit of {hit}, a meter of {meter} and a regen of {regen}/s"));
        }
        let end = if imported.changes.is_empty() { "; none of it changed" } else { "" };
        page.line(format!("Wrote {}, with {}{end}", out.display(), imported.merged.summary(&table, after)));
        page.print().map(|()| Status::Done)
    }

    fn check(&self, tuning: &Tuning) -> Outcome {
        let (columns, table) = self.read(tuning)?;
        let table = if table.is_from_a_log() { table.without_chance() } else { table };
        let differences = drift(tuning, &table, &self.title()).map_err(|error| error.in_file(&self.table))?;
        let status = if differences.is_empty() { Status::Done } else { Status::Failed };
        if self.json {
            let mut fields = as_json(&columns, &table);
            (fields["passed"], fields["differences"]) = (json!(differences.is_empty()), differences_json(&differences));
            return json::print(fields).map(|()| status);
        }
        let (mut page, [file, other]) =
            (how_it_was_read(&columns, &table), [&self.input.file, &self.table].map(|it| it.display()));
        list(&mut page, &differences);
        let compared = if table.is_move_list() {
            counted(table.moves().count(), "move")
        } else {
            counted(table.attacks.len(), "attack")
        };
        page.line(match differences.len() {
            0 => Cell::good(format!("{file} matches the {compared} of {other}")),
            count => Cell::bad(format!(
                "{} from {file} to {other}; import it, or mend the game",
                counted(count, "difference")
            )),
        });
        page.print().map(|()| status)
    }

    /// Of the fight, or of the enemy where nothing else names one.
    fn title(&self) -> String {
        self.fight.clone().unwrap_or_else(|| self.table.file_stem().unwrap_or_default().to_string_lossy().into())
    }

    /// Prints the table's warnings.
    fn read(&self, tuning: &Tuning) -> Result<(Vec<Column>, Table), Refusal> {
        let path = &self.table;
        let Reading { columns, table } = self.reading(tuning)?;
        let table = table.map_err(|error| error.in_file(path))?;
        if table.is_move_list() && self.fight.is_some() {
            let cause = "has no time column, so it is a move list, and --fight does not apply; --enemy names its enemy";
            return Err(format!("{} {cause}", path.display()).into());
        } else if !table.is_move_list() && self.rescale {
            return Err("--rescale is for a move list, and this table has a time column".into());
        }
        let mut said: Vec<String> = table.warnings.iter().chain(&table.ignored).cloned().collect();
        said.extend(table.skipped.iter().take(MOST_NAMED).map(Skipped::to_string));
        if table.skipped.len() > MOST_NAMED {
            said.push(format!("{} rows in all were skipped; --json lists them", table.skipped.len()));
        }
        terminal::warn_about(path, &said);
        Ok((columns, table))
    }

    fn reading(&self, tuning: &Tuning) -> Result<Reading, TableError> {
        let (path, is_script) = (&self.table, self.fight.is_some());
        let options = Options {
            columns: self.column.clone(),
            enemy: self.enemy.clone(),
            is_script,
            title: self.title(),
            ..self.form.options()
        };
        if host::is_dir(path) {
            let log = self.form.read_log(path, tuning.tick_rate)?;
            return Ok(Reading { columns: Vec::new(), table: log.move_list(&options, tuning) });
        }
        let bytes =
            host::read_file_up_to(path, log::LOG_BYTES).map_err(|problem| TableError::from(problem).in_file(path))?;
        Ok(self.form.open(path, &bytes, log::LOG_BYTES)?.read(&options, tuning))
    }

    fn extras(&self, tuning: &Tuning, table: &Table) -> Extras {
        let scale = other_scale(tuning, table);
        if let Some(hit) = scale.filter(|_| !self.rescale) {
            let warning = format!(
                "the moves' damage is about {}, but the tuning's typical hit is {}; no value was changed, and --rescale \
                 sizes the typical hit, the meter, the regen and the new fights' health to it",
                points(hit),
                points(tuning.typical_hit)
            );
            terminal::warn_about(&self.table, &[warning]);
        }
        Extras { starting_goals: tuning.goals.is_empty(), rescale: scale.filter(|_| self.rescale) }
    }
}

/// A table's columns, or how often a log shows each move.
fn how_it_was_read(columns: &[Column], table: &Table) -> Page {
    const MOST_LISTED: usize = 30;
    let mut page = Page::default();
    if table.is_from_a_log() {
        let row =
            |(enemy, name, seen): (&str, &str, usize)| vec![Cell::from(enemy), name.into(), seen.to_string().into()];
        page.table(&["Enemy", "Move", "Seen"], table.sightings().take(MOST_NAMED).map(row)).gap();
        return page;
    }
    let row = |(index, column): (usize, &Column)| {
        let header = if column.header.is_empty() { (index + 1).to_string() } else { column.header.clone() };
        vec![header.into(), column.read_as.as_ref().map_or_else(|| Cell::unsure("ignored"), Cell::from)]
    };
    let is_listed = |(_, column): &(usize, &Column)| column.read_as.is_some() || columns.len() <= MOST_LISTED;
    page.table(&["Column", "Read as"], columns.iter().enumerate().filter(is_listed).map(row)).gap();
    page
}

fn list(page: &mut Page, differences: &[Difference]) {
    for difference in differences.iter().take(MOST_NAMED) {
        page.line(difference.to_string());
    }
    if differences.len() > MOST_NAMED {
        page.line(format!("and {} more; --json lists them", differences.len() - MOST_NAMED));
    }
    if !differences.is_empty() {
        page.gap();
    }
}

fn differences_json(differences: &[Difference]) -> Value {
    Value::from_iter(
        differences.iter().map(|it| json!({ "topic": it.topic.name(), "subject": it.subject, "change": it.change })),
    )
}

fn as_json(columns: &[Column], table: &Table) -> Value {
    json!({
        "attacks": table.attacks.len(),
        "moves": table.moves().count(),
        "columns": Value::from_iter(columns.iter().map(|it| json!({ "header": it.header, "readAs": it.read_as }))),
        "seen": Value::from_iter(table.sightings().map(|(enemy, name, seen)| json!({ "enemy": enemy, "move": name, "times": seen }))),
        "skipped": Value::from_iter(table.skipped.iter().map(|it| json!({ "row": it.row, "why": it.why }))),
    })
}
