//! Move lists, attack tables and playtest logs, as spreadsheets and games save them.
//!
//! `source` gives a table's text, `layout` finds its header, `header` says what each column holds, `rows` picks out
//! the entries, `entries` reads them by way of `cells`, and `merge` brings them into a tuning. `log` reads logs.

mod bare_units;
mod cells;
mod entries;
mod error;
mod grid;
mod header;
mod layout;
pub mod log;
mod merge;
mod notation;
mod notes;
mod numbers;
mod options;
mod role;
mod rows;
mod source;
mod workbook;
mod write;

pub use entries::{ListedMove, Table};
pub use error::{TableError, without_flags};
pub use header::Column;
pub use log::{LOG_BYTES, LOG_ROWS, Log};
pub use merge::{Extras, Import, MOST_WITH_GOALS, Merged};
pub use options::{ColumnChoice, ColumnName, Options};
pub use role::Role;
pub use rows::Skipped;
pub use source::Source;
pub use write::{copy_attacks, copy_moves, moves_json, text_cell, write, write_moves};

use crate::model::{Swing, Tuning, limits};
use crate::units::Unit;
use header::Header;

/// The columns are there even when the table is refused, so that their roles can be chosen.
#[derive(Clone, Debug)]
pub struct Reading {
    pub columns: Vec<Column>,
    pub table: Result<Table, TableError>,
}

/// Reads a table by its headers alone. Frames are counted at `rate` ticks a second.
pub fn read(bytes: &[u8], rate: u32) -> Result<Table, TableError> {
    let options = Options { title: "Enemy".into(), ..Options::default() };
    Source::open(bytes, None, limits::FILE_BYTES)?
        .read(&options, &Tuning { tick_rate: rate, ..Tuning::default() })
        .table
}

impl Source {
    /// The tuning gives the rate of frames, and the damage of moves that have none.
    pub fn read(&self, options: &Options, tuning: &Tuning) -> Reading {
        match layout::Layout::find(self, options) {
            Ok(layout) => {
                let mut header = Header::new(layout, tuning.tick_rate);
                let table = self.read_under(&mut header, options, tuning.typical_hit);
                Reading { columns: header.describe(), table }
            }
            Err(error) => Reading { columns: Vec::new(), table: Err(error) },
        }
    }

    fn read_under(&self, header: &mut Header, options: &Options, usual_damage: f64) -> Result<Table, TableError> {
        let mut table = Table { warnings: self.warning.iter().cloned().collect(), ..Table::default() };
        let is_log = |error| {
            if self.is_log() { TableError::new("this is a playtest log; the command playtest reads it") } else { error }
        };
        header.assign(options, &mut table.warnings).map_err(is_log)?;
        let mut rows = rows::gather(&self.text, header, &mut table.warnings)?;
        let numbers = numbers::Numbers::new(&rows, header, !self.sheets.is_empty());
        table.warnings.extend(bare_units::settle(header, &rows, &numbers, options.unit));
        let (cells, mut notes) = (cells::Cells { header, numbers: &numbers }, notes::Notes::default());
        if header.is_move_list() {
            table.moves = entries::moves(&mut rows, &cells, options, usual_damage, &mut notes);
            table.warnings.extend(missing_columns(header, usual_damage));
        } else {
            table.attacks = entries::attacks(&rows, &cells, options, &mut notes)?;
        }
        rows.skipped.sort_by_key(|skipped| skipped.row);
        if let Some(first) = rows.skipped.first().filter(|_| table.moves.is_empty() && table.attacks.is_empty()) {
            return Err(TableError::new(format!("no row could be read as a move; {first}")));
        }
        if options.enemy.is_some() && entries::names_several_enemies(&rows) {
            table.warnings.push("the table names several enemies, so the name given is only for rows with none".into());
        }
        table.warnings.extend(notes.warnings().chain(entries::attackers_alike(&rows)));
        Ok(Table { ignored: header.ignored(&rows.filled), skipped: rows.skipped, ..table })
    }
}

fn missing_columns(header: &Header, usual_damage: f64) -> Option<String> {
    let usual = Swing::new(usual_damage);
    let defaults = [
        (Role::Damage, Unit::Points.show(usual.damage)),
        (Role::Startup, Unit::Seconds.show(usual.startup)),
        (Role::Active, Unit::Seconds.show(usual.active)),
        (Role::Recovery, Unit::Seconds.show(usual.recovery)),
    ];
    let (names, amounts): (Vec<_>, Vec<_>) =
        defaults.into_iter().filter(|(role, _)| !header.has(*role)).map(|(role, amount)| (role.name(), amount)).unzip();
    let (names, amounts) = (names.join(" or "), amounts.join(", "));
    (!names.is_empty()).then(|| format!("there is no {names} column, so new moves take the default ({amounts})"))
}
