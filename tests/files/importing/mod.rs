//! Move lists, attack tables and logs, brought into a tuning.

mod attack_tables;
mod doubtful_cells;
mod forms;
mod from_logs;
mod merging;
mod move_lists;
mod workbooks;

use guardsmith::analysis::import::Imported;
use guardsmith::format::table::{self, Extras, Options, Source, Table};
use guardsmith::model::{Enemy, Move, Swing, Tuning, limits};
use guardsmith::units::ticks;

#[track_caller]
fn read(text: impl AsRef<[u8]>) -> Table {
    table::read(text.as_ref(), 60).unwrap()
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    table::read(text.as_ref(), 60).unwrap_err().to_string()
}

#[track_caller]
fn over(tuning: &Tuning, text: impl AsRef<[u8]>) -> Imported {
    let source = Source::open(text.as_ref(), None, limits::FILE_BYTES).unwrap();
    let table = source.read(&Options { title: "Enemy".into(), ..Options::default() }, tuning).table.unwrap();
    Imported::new(tuning, &table, "Script", Extras::default()).unwrap()
}

#[track_caller]
fn enemies(text: impl AsRef<[u8]>) -> Vec<Enemy> {
    over(&Tuning::default(), text).tuning.enemies
}

#[track_caller]
fn moves(text: impl AsRef<[u8]>) -> Vec<Move> {
    enemies(text).into_iter().flat_map(|enemy| enemy.moves).collect()
}

/// All that the table's reader said about it.
#[track_caller]
fn remarks(text: impl AsRef<[u8]>) -> String {
    let table = read(text);
    let skipped = table.skipped.iter().map(ToString::to_string);
    table.warnings.iter().chain(&table.ignored).cloned().chain(skipped).collect::<Vec<_>>().join("\n")
}

fn frames(seconds: f64) -> u32 {
    ticks::in_length(seconds, 60)
}

fn phases(swing: &Swing) -> [u32; 3] {
    [swing.startup, swing.active, swing.recovery].map(frames)
}

fn damages(swing: &Swing) -> Vec<f64> {
    [swing.damage].into_iter().chain(swing.follow_ups.iter().map(|hit| hit.damage)).collect()
}

fn gaps(swing: &Swing) -> Vec<u32> {
    swing.follow_ups.iter().map(|hit| frames(hit.after)).collect()
}

fn names(table: &Table) -> Vec<String> {
    table.enemies.iter().flat_map(|enemy| enemy.moves.iter().map(|it| format!("{}: {}", enemy.name, it.name))).collect()
}
