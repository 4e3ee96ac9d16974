//! Writes attacks and moves as tables that import unchanged and are safe to open in a spreadsheet.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::grid::is_padding;
use super::rows::{is_blank, is_total};
use crate::model::{Attack, Enemy, FollowUp, Move, Swing};
use crate::units::ticks;

/// Comma-separated, with times in seconds.
pub fn write(attacks: &[Attack]) -> String {
    for_a_file(&attack_columns(attacks))
}

/// As [`write`], with the tabs that a spreadsheet needs to paste it into cells.
pub fn copy_attacks(attacks: &[Attack]) -> String {
    separated(&attack_columns(attacks), b'\t')
}

/// Every move of `enemies`, comma-separated, with lengths in seconds.
pub fn write_moves(enemies: &[Enemy]) -> String {
    let moves = enemies.iter().flat_map(|enemy| enemy.moves.iter().map(|it| (enemy.name.as_str(), it)));
    for_a_file(&move_columns(&moves.collect::<Vec<_>>()))
}

/// As [`write_moves`], tab-separated, for moves that are each given with their enemy's name.
pub fn copy_moves<'a>(moves: impl IntoIterator<Item = (&'a str, &'a Move)>) -> String {
    separated(&move_columns(&moves.into_iter().collect::<Vec<_>>()), b'\t')
}

/// For a game to load: every key is present, and every length is a number of ticks at `rate`.
pub fn moves_json(enemies: &[Enemy], rate: u32) -> String {
    let ticks = |seconds| ticks::in_length(seconds, rate);
    let follow_up = |&FollowUp { after, damage, guard_damage }: &FollowUp| {
        json!({
            "afterTicks": ticks(after), "damage": damage, "guardDamage": guard_damage.unwrap_or(damage)
        })
    };
    let played = |Move { name, weight, swing, .. }: &Move| {
        let Swing {
            damage, guard_damage, unblockable, parryable, startup, active, recovery, blind, follow_ups, ..
        } = swing;
        json!({
            "name": name,
            "weight": weight,
            "damage": damage,
            "guardDamage": guard_damage.unwrap_or(*damage),
            "unblockable": unblockable,
            "parryable": parryable,
            "startupTicks": ticks(*startup),
            "activeTicks": ticks(*active),
            "recoveryTicks": ticks(*recovery),
            "blindTicks": ticks(*blind),
            "followUps": Value::from_iter(follow_ups.iter().map(follow_up)),
        })
    };
    let enemy = |Enemy { name, pause, moves, combos, .. }: &Enemy| {
        let combos = combos.iter().map(|it| json!({ "name": it.name, "moves": it.moves, "weight": it.weight }));
        json!({
            "name": name,
            "pauseTicks": { "min": ticks(pause.min), "max": ticks(pause.max) },
            "moves": Value::from_iter(moves.iter().map(played)),
            "combos": Value::from_iter(combos),
        })
    };
    let enemies = Value::from_iter(enemies.iter().map(enemy));
    format!("{:#}\n", json!({ "movesVersion": 1, "tickRate": rate, "enemies": enemies }))
}

/// Its header, and then a cell for each row.
type Column = Vec<String>;

fn column<T>(header: &str, rows: &[T], cell: impl Fn(&T) -> String) -> Column {
    std::iter::once(header.into()).chain(rows.iter().map(cell)).collect()
}

fn attack_columns(attacks: &[Attack]) -> Vec<Column> {
    let seconds = |name: &str, of: fn(&Attack) -> f64| column(name, attacks, |it| of(it).to_string());
    let mut columns = vec![
        seconds("at", |it| it.at),
        column("damage", attacks, |it| it.swing.damage.to_string()),
        column("angle", attacks, |it| it.angle.to_string()),
        column("unblockable", attacks, |it| switch(it.swing.unblockable)),
        column("attacker", attacks, |it| name_cell(&it.attacker)),
        column("name", attacks, |it| name_cell(it.label())),
        seconds("startup", |it| it.swing.startup),
        seconds("active", |it| it.swing.active),
        seconds("recovery", |it| it.swing.recovery),
    ];
    let swings: Vec<&Swing> = attacks.iter().map(|attack| &attack.swing).collect();
    let (usual, rare) = (rare_columns(&[&Swing::new(0.0)]), rare_columns(&swings));
    let is_used = |(column, usual): &(Column, Column)| column[1..].iter().any(|cell| *cell != usual[1]);
    columns.extend(rare.into_iter().zip(usual).filter(is_used).map(|(column, _)| column));
    columns
}

fn move_columns(moves: &[(&str, &Move)]) -> Vec<Column> {
    let swings: Vec<&Swing> = moves.iter().map(|(_, it)| &it.swing).collect();
    let mut columns = vec![
        column("enemy", moves, |(enemy, _)| name_cell(enemy)),
        column("name", moves, |(_, it)| name_cell(&it.name)),
        column("damage", &swings, |it| it.damage.to_string()),
        column("startup (s)", &swings, |it| it.startup.to_string()),
        column("active (s)", &swings, |it| it.active.to_string()),
        column("recovery (s)", &swings, |it| it.recovery.to_string()),
        column("weight", moves, |(_, it)| it.weight.to_string()),
        column("unblockable", &swings, |it| switch(it.unblockable)),
    ];
    columns.extend(rare_columns(&swings));
    columns
}

fn rare_columns(swings: &[&Swing]) -> [Column; 4] {
    let follow_up = |hit: &FollowUp| {
        let guard = hit.guard_damage.map(|amount| format!("/{amount}")).unwrap_or_default();
        format!("{}s: {}{guard}", hit.after, hit.damage)
    };
    [
        column("parryable", swings, |it| switch(it.parryable)),
        column("guardDamage", swings, |it| it.guard_damage.map(|amount| amount.to_string()).unwrap_or_default()),
        column("blind (s)", swings, |it| it.blind.to_string()),
        column("followUps", swings, |it| it.follow_ups.iter().map(follow_up).collect::<Vec<_>>().join(", ")),
    ]
}

fn switch(is_on: bool) -> String {
    if is_on { "yes" } else { "no" }.into()
}

fn separated(columns: &[Column], separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    for row in 0..columns[0].len() {
        writer.write_record(columns.iter().map(|column| &column[row])).expect("a Vec grows");
    }
    String::from_utf8(writer.into_inner().expect("a Vec grows")).expect("every cell is text")
}

fn for_a_file(columns: &[Column]) -> String {
    let text = separated(columns, b',');
    // Without a byte order mark, Excel reads the file in the system's old code page.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// Someone's text for a CSV cell, behind an apostrophe if a spreadsheet could run it as a formula.
/// Quoting is still up to the CSV writer.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Text that already starts with apostrophes gets one more, so that reading can always take one off.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(|first| "=+-@＝＋－＠".contains(first) || is_padding(first))
}

/// Reading trims cells, so trailing spaces are kept by an apostrophe after them.
fn needs_end_guard(text: &str) -> bool {
    text.trim_end_matches('\'').ends_with(is_padding)
}

/// A name such as "Total" would be taken for something else.
fn needs_name_guard(name: &str) -> bool {
    let bare = name.trim_start_matches('\'');
    needs_guard(name) || is_total(bare) || is_blank(bare) && !bare.is_empty()
}

fn name_cell(name: &str) -> String {
    let [start, end] =
        [needs_name_guard(name), needs_end_guard(name)].map(|is_needed| if is_needed { "'" } else { "" });
    format!("{start}{name}{end}")
}

/// The name that [`name_cell`] was given.
pub(super) fn unguarded(cell: &str) -> &str {
    let cell = cell.strip_prefix('\'').filter(|rest| needs_name_guard(rest)).unwrap_or(cell);
    cell.strip_suffix('\'').filter(|rest| needs_end_guard(rest)).unwrap_or(cell)
}
