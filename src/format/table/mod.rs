//! Move lists, attack tables and playtest logs, as spreadsheets and games save them.
//!
//! `source` makes any file a grid of cells, `layout` finds its header, `header` says what each column holds, `rows`
//! picks out the entries, `entry` reads what each has `said`, `listing` gathers them, and `merge` brings them into a
//! tuning. `log` reads a game's log, and `observed` makes a move list of it.

mod bare_units;
mod cells;
mod entry;
mod error;
mod extras;
mod grid;
mod habits;
mod header;
mod label;
mod layout;
mod listing;
pub mod log;
mod marks;
mod meaning;
mod merge;
mod notation;
mod notes;
mod numbers;
mod observed;
mod options;
mod role;
mod rows;
mod said;
mod source;
mod timing;
mod write;

pub use error::{TableError, without_flags};
pub use extras::{Extras, MOST_WITH_GOALS, import, other_scale};
pub use header::Column;
pub use listing::{ListedEnemy, ListedMove, Table};
pub use log::{LOG_BYTES, LOG_ROWS, Log};
pub use merge::{Merged, merge};
pub use options::{ColumnChoice, ColumnName, Options};
pub use role::Role;
pub use rows::Skipped;
pub use source::Source;
pub use write::{copy_attacks, copy_moves, moves_json, text_cell, write, write_moves, write_moves_with_tabs};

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
    /// A log is read as a move list. The tuning gives the rate of frames, and the damage of moves that have none.
    pub fn read(&self, options: &Options, tuning: &Tuning) -> Reading {
        if self.is_log() && options.columns.is_empty() {
            let table = self.read_log(options, tuning.tick_rate).and_then(|log| log.move_list(options, tuning));
            return Reading { columns: Vec::new(), table };
        } else if self.size > limits::FILE_BYTES {
            return Reading { columns: Vec::new(), table: Err(limits::too_large().into()) };
        }
        match layout::Layout::find(self, options) {
            Ok(layout) => {
                let mut header = Header::new(layout, self.fps.unwrap_or(tuning.tick_rate));
                let table = self.read_under(&mut header, options, tuning.typical_hit);
                Reading { columns: header.describe(), table }
            }
            Err(error) => Reading { columns: Vec::new(), table: Err(error) },
        }
    }

    fn read_under(&self, header: &mut Header, options: &Options, usual_damage: f64) -> Result<Table, TableError> {
        let mut warnings = self.warning.clone();
        header.assign(options, &mut warnings)?;
        let mut rows = rows::gather(&self.text, header, &mut warnings)?;
        if !header.is_exported() {
            listing::unify_enemies(&mut rows);
        }
        warnings.extend(listing::drop_what_is_not_the_enemys(&mut rows, header));
        let numbers = numbers::Numbers::new(&rows, header);
        warnings.extend(bare_units::settle(header, &rows, &numbers, options.unit));
        let (cells, mut notes) = (cells::Cells::new(&rows, header, &numbers), notes::Notes::default());
        let mut table = if header.is_move_list() {
            warnings.extend(missing_columns(header, usual_damage));
            listing::enemies(&rows, &cells, options, &mut notes)?
        } else {
            listing::attacks(&rows, &cells, options, &mut notes)?
        };
        table.skipped.append(&mut rows.skipped);
        table.skipped.sort_by_key(|skipped| skipped.row);
        if table.enemies.is_empty() && table.attacks.is_empty() {
            let first = table.skipped.first().map(|first| format!("; {first}")).unwrap_or_default();
            return Err(TableError::new(format!("no row could be read as a move{first}")));
        }
        warnings.extend(table.warnings.drain(..).chain(notes.warnings()));
        Ok(Table { ignored: header.ignored(&rows.filled), warnings, ..table })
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
    let is_worked_out = |role| match role {
        Role::Startup => header.has_moments() || header.has(Role::Total) && header.has(Role::Recovery),
        Role::Active => header.has(Role::LastActive) || header.has(Role::ActiveFrames),
        _ => role == Role::Recovery && header.has(Role::Total),
    };
    let (names, amounts): (Vec<_>, Vec<_>) = defaults
        .into_iter()
        .filter(|(role, _)| !header.has(*role) && !is_worked_out(*role))
        .map(|(role, amount)| (role.name(), amount))
        .unzip();
    let (names, amounts) = (names.join(" or "), amounts.join(", "));
    (!names.is_empty()).then(|| format!("there is no {names} column, so new moves take the default ({amounts})"))
}
