use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::destination::{TuningDestination, same_file};
use super::input::Input;
use super::page::{Cell, Page};
use super::{Outcome, Refusal, Status, json, terminal};
use crate::format::table::Import as _;
use crate::format::table::{
    Column, ColumnChoice, Extras, MOST_WITH_GOALS, Merged, Options, Reading, Skipped, Source, Table, TableError,
};
use crate::host;
use crate::model::{Tuning, limits, warnings};
use crate::units::number::{counted, points};
use crate::units::quantity::TimeUnit;

/// Make enemies from a move list, or a fight from a table of attacks
#[derive(Args)]
#[command(after_help = "\
A table with a time column (at, time or frame) is one fight's attacks. Any other is a move list: it makes or updates
enemies, and each new one gets an encounter.

Roles: name, enemy, time, damage, guardDamage, startup, active, recovery, blind, followUps, unblockable, blockable,
parryable, unparryable, angle, weight, ignore.

Examples:
  guardsmith import duel.tuning.ron moves.xlsx duel.tuning.ron --sheet Knight --enemy Knight
  guardsmith import duel.tuning.ron params.csv duel.tuning.ron --column AtkPhys=damage --column 7=startup:ms
  guardsmith import duel.tuning.ron attacks.tsv boss.tuning.ron --fight \"Phase 2\"")]
pub struct Import {
    #[command(flatten)]
    input: Input,
    /// A CSV, TSV, xlsx or ods table, with a move or an attack in each row
    table: PathBuf,
    /// The tuning file to write, ending in .ron or .json; it may be FILE itself
    out: PathBuf,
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
    /// A workbook's sheet [default: the first]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl TableForm {
    /// `bytes` are those of the file at `path`, of which `limit` are accepted.
    pub fn open(&self, path: &Path, bytes: &[u8], limit: usize) -> Result<Source, TableError> {
        Source::open(bytes, self.sheet.as_deref(), limit).map_err(|error| error.in_file(path))
    }

    /// A log with a hit in it, or a folder of logs. Frames count at `rate` unless one is stated.
    pub fn read_log(&self, path: &Path, rate: u32) -> Result<crate::format::table::Log, TableError> {
        let files = host::read_logs(path)?;
        let log = crate::format::table::log::read(&files, self.sheet.as_deref(), &self.options(), rate, &|_| true)?;
        log.with_hits().map_err(|error| error.in_file(path))
    }

    pub fn options(&self) -> Options {
        Options { unit: self.unit, fps: self.fps, ..Options::default() }
    }
}

/// What became of a table.
enum Imported {
    Fight { name: String, replaced: bool },
    Enemies(Merged),
}

impl Import {
    pub fn run(self) -> Outcome {
        let document = self.input.open()?;
        if same_file(&self.out, &self.table) {
            return Err(format!("{} is the table being read; give another OUT", self.out.display()).into());
        }
        let destination = TuningDestination::new(&self.out, &document, self.force)?;
        let mut tuning = self.input.overrides.store(&document.loaded.tuning, &document.tuning)?;
        let (columns, table) = self.read(&tuning)?;
        let typical_hit = tuning.typical_hit;
        let imported = if table.moves.is_empty() {
            let name = self.fight.clone().unwrap_or_else(|| self.title());
            let replaced = tuning.fight_index(&name).is_some();
            tuning.import_attacks(&name, table.attacks.clone());
            Imported::Fight { name, replaced }
        } else {
            Imported::Enemies(self.take_moves(&mut tuning, &table))
        };
        let mut new_warnings = warnings(&tuning);
        new_warnings.retain(|warning| !document.loaded.warnings.contains(warning));
        let page = self.page(&columns, &table, &imported, (tuning.typical_hit != typical_hit).then_some(&tuning));
        destination.save(tuning)?;
        terminal::warn_about(&self.out, &new_warnings);
        if self.json { json::print(as_json(&columns, &table, &imported)) } else { page.print() }.map(|()| Status::Done)
    }

    fn title(&self) -> String {
        self.table.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Prints the table's warnings.
    fn read(&self, tuning: &Tuning) -> Result<(Vec<Column>, Table), Refusal> {
        const MOST_NAMED: usize = 100;
        let path = &self.table;
        let bytes = host::read_file(path).map_err(|problem| TableError::from(problem).in_file(path))?;
        let options = Options {
            columns: self.column.clone(),
            enemy: self.enemy.clone(),
            title: self.title(),
            ..self.form.options()
        };
        let Reading { columns, table } = self.form.open(path, &bytes, limits::FILE_BYTES)?.read(&options, tuning);
        let table = table.map_err(|error| error.in_file(path))?;
        match (table.moves.is_empty(), &self.fight) {
            (false, Some(_)) => {
                let cause =
                    "has no time column, so it is a move list, and --fight does not apply; --enemy names its enemy";
                return Err(format!("{} {cause}", path.display()).into());
            }
            (true, _) if self.rescale => {
                return Err("--rescale is for a move list, and this table has a time column".into());
            }
            _ => {}
        }
        let mut said: Vec<String> = table.warnings.iter().chain(&table.ignored).cloned().collect();
        said.extend(table.skipped.iter().take(MOST_NAMED).map(Skipped::to_string));
        if table.skipped.len() > MOST_NAMED {
            said.push(format!("{} rows in all were skipped; --json lists them", table.skipped.len()));
        }
        terminal::warn_about(path, &said);
        Ok((columns, table))
    }

    fn take_moves(&self, tuning: &mut Tuning, table: &Table) -> Merged {
        let mut said = Vec::new();
        let scale = tuning.other_scale(&table.moves);
        if let Some(hit) = scale.filter(|_| !self.rescale) {
            said.push(format!(
                "the moves' damage is about {}, but the tuning's typical hit is {}; no value was changed, and --rescale \
                 sizes the typical hit, the meter, the regen and the new fights' health to it",
                points(hit),
                points(tuning.typical_hit)
            ));
        }
        let extras = Extras { starting_goals: tuning.goals.is_empty(), rescale: scale.filter(|_| self.rescale) };
        let merged = tuning.import_moves(&table.moves, extras);
        if extras.starting_goals && merged.encounters.len() > MOST_WITH_GOALS {
            said.push(format!(
                "only the first {MOST_WITH_GOALS} encounters got starting goals, to keep checking quick"
            ));
        }
        terminal::warn_about(&self.table, &said);
        merged
    }

    fn page(&self, columns: &[Column], table: &Table, imported: &Imported, rescaled: Option<&Tuning>) -> Page {
        const MOST_LISTED: usize = 30;
        let row = |(index, column): (usize, &Column)| {
            let header = if column.header.is_empty() { (index + 1).to_string() } else { column.header.clone() };
            vec![header.into(), column.read_as.as_ref().map_or_else(|| Cell::unsure("ignored"), Cell::from)]
        };
        let is_listed = |(_, column): &(usize, &Column)| column.read_as.is_some() || columns.len() <= MOST_LISTED;
        let (mut page, out) = (Page::default(), self.out.display());
        page.table(&["Column", "Read as"], columns.iter().enumerate().filter(is_listed).map(row)).gap();
        match imported {
            Imported::Fight { name, replaced } => {
                let place = if *replaced { "in place of those of" } else { "in the new fight" };
                page.line(format!("Wrote {out}, with {} {place} \"{name}\"", counted(table.attacks.len(), "attack")))
            }
            Imported::Enemies(merged) => page.line(format!("Wrote {out}, with {}", merged.summary(table))),
        };
        if let Some(Tuning { typical_hit, values, .. }) = rescaled {
            let [hit, meter, regen] = [*typical_hit, values.guard_meter, values.meter_regen].map(points);
            page.line(format!("Rescaled to a typical hit of {hit}, a meter of {meter} and a regen of {regen}/s"));
        }
        page
    }
}

fn as_json(columns: &[Column], table: &Table, imported: &Imported) -> Value {
    let (fight, replaced, enemies) = match imported {
        Imported::Fight { name, replaced } => (Some(name), *replaced, &[][..]),
        Imported::Enemies(merged) => (None, false, &merged.enemies[..]),
    };
    json!({
        "fight": fight,
        "replaced": replaced,
        "attacks": table.attacks.len(),
        "columns": Value::from_iter(columns.iter().map(|it| json!({ "header": it.header, "readAs": it.read_as }))),
        "moves": table.moves.len(),
        "enemies": enemies,
        "skipped": Value::from_iter(table.skipped.iter().map(|it| json!({ "row": it.row, "why": it.why }))),
    })
}
