use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::destination::{TuningDestination, same_file};
use super::input::Input;
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::format::table::Column;
use crate::host;
use crate::model::warnings;
use crate::units::number::counted;

/// Make a fight from a spreadsheet's table of attacks
#[derive(Args)]
#[command(after_help = "\
The table needs a time column (at, time or frame) and a damage column. It may also have angle or direction,
attacker, name, startup, active, recovery and unblockable.

Examples:
  guardsmith import duel.tuning.ron boss.csv duel.tuning.ron
  guardsmith import duel.tuning.ron attacks.tsv boss.tuning.ron --fight \"Phase 2\"")]
pub struct Import {
    #[command(flatten)]
    input: Input,
    /// A CSV or TSV table with a row an attack
    attacks: PathBuf,
    /// The tuning file to write, ending in .ron or .json; it may be FILE itself
    out: PathBuf,
    /// The fight's name; a fight of that name gets its attacks replaced [default: the table's file name]
    #[arg(long, value_name = "NAME")]
    fight: Option<String>,
    /// Replace OUT if it is another file that exists
    #[arg(long)]
    force: bool,
    /// Print how the table was read as JSON
    #[arg(long)]
    json: bool,
}

impl Import {
    pub fn run(self) -> Outcome {
        let document = self.input.open()?;
        if same_file(&self.out, &self.attacks) {
            return Err(format!("{} is the table being read; give another OUT", self.out.display()).into());
        }
        let destination = TuningDestination::new(&self.out, &document, self.force)?;
        let table = host::load_table(&self.attacks, document.tuning.tick_rate)?;
        terminal::warn_about(&self.attacks, &table.warnings);

        let name = self.fight.unwrap_or_else(|| self.attacks.file_stem().unwrap_or_default().to_string_lossy().into());
        let mut tuning = self.input.overrides.store(&document.loaded.tuning, &document.tuning)?;
        let (count, replaced) = (table.attacks.len(), tuning.fight_index(&name).is_some());
        tuning.import_attacks(&name, table.attacks);
        let mut new_warnings = warnings(&tuning);
        new_warnings.retain(|warning| !document.loaded.warnings.contains(warning));
        destination.save(tuning)?;
        terminal::warn_about(&self.out, &new_warnings);

        if self.json {
            let column = |column: &Column| json!({ "header": column.header, "readAs": column.read_as });
            let columns = Value::from_iter(table.columns.iter().map(column));
            json::print(json!({ "fight": name, "replaced": replaced, "attacks": count, "columns": columns }))?;
        } else {
            let row = |column: &Column| {
                let read_as = column.read_as.as_ref().map_or_else(|| Cell::unsure("ignored"), Cell::from);
                vec![column.header.as_str().into(), read_as]
            };
            let place = if replaced { "in place of those of" } else { "in the new fight" };
            let (out, attacks) = (self.out.display(), counted(count, "attack"));
            let mut page = Page::default();
            page.table(&["Column", "Read as"], table.columns.iter().map(row));
            page.gap().line(format!("Wrote {out}, with {attacks} {place} \"{name}\"")).print()?;
        }
        Ok(Status::Done)
    }
}
