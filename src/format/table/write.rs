//! Writes attacks and moves as tables that import unchanged and are safe to open in a spreadsheet.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::grid::is_padding;
use super::marks::{is_blank, is_total};
use crate::model::{Attack, Enemy, FollowUp, Move, Numbers, Pause, Phase, Swing};
use crate::units::{Unit, ticks};

pub(super) const MOVES_VERSION: u64 = 1;

/// Comma-separated, with times in seconds.
pub fn write(attacks: &[Attack]) -> String {
    for_a_file(&attack_columns(attacks), b',')
}

/// As [`write`], with the tabs that a spreadsheet needs to paste it into cells.
pub fn copy_attacks(attacks: &[Attack]) -> String {
    separated(&attack_columns(attacks), b'\t')
}

/// Every move of `enemies`, comma-separated, with lengths in seconds.
pub fn write_moves(enemies: &[Enemy]) -> String {
    for_a_file(&enemy_columns(enemies), b',')
}

pub fn write_moves_with_tabs(enemies: &[Enemy]) -> String {
    for_a_file(&enemy_columns(enemies), b'\t')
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
    let played = |Move { name, weight, swing, cooldown, phases, arc, knockback }: &Move| {
        json!({
            "name": name,
            "weight": weight,
            "damage": swing.damage,
            "guardDamage": swing.guard_damage.unwrap_or(swing.damage),
            "unblockable": swing.unblockable,
            "parryable": swing.parryable,
            "startupTicks": ticks(swing.startup),
            "activeTicks": ticks(swing.active),
            "recoveryTicks": ticks(swing.recovery),
            "blindTicks": ticks(swing.blind),
            "followUps": Value::from_iter(swing.follow_ups.iter().map(follow_up)),
            "parryOnly": swing.parry_only,
            "dodgeable": swing.dodgeable,
            "chip": swing.chip,
            "blockStunTicks": swing.block_stun.map(ticks),
            "cooldownTicks": ticks(*cooldown),
            "phases": phases,
            "arc": arc,
            "knockback": knockback,
        })
    };
    let pause = |Pause { min, max }| json!({ "min": ticks(min), "max": ticks(max) });
    let phase = |it: &Phase| json!({ "below": it.below, "speed": it.speed, "pauseTicks": it.pause.map(pause) });
    let enemy = |enemy: &Enemy| {
        let combos = enemy.combos.iter().map(|it| json!({ "name": it.name, "moves": it.moves, "weight": it.weight }));
        json!({
            "name": enemy.name,
            "pauseTicks": pause(enemy.pause),
            "health": enemy.health,
            "posture": enemy.posture,
            "postureRegen": enemy.posture_regen,
            "staggerTicks": ticks(enemy.stagger),
            "staggerDamage": enemy.stagger_damage,
            "phases": Value::from_iter(enemy.phases.iter().map(phase)),
            "moves": Value::from_iter(enemy.moves.iter().map(played)),
            "combos": Value::from_iter(combos),
        })
    };
    let enemies = Value::from_iter(enemies.iter().map(enemy));
    format!("{:#}\n", json!({ "movesVersion": MOVES_VERSION, "tickRate": rate, "enemies": enemies }))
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
    columns.extend(in_use(&swings, &Swing::new(0.0), |swings| {
        [rare_columns(swings).into(), rule_columns(swings)].concat()
    }));
    columns
}

/// Those of `columns` in which some row differs from `usual`.
fn in_use<T>(rows: &[&T], usual: &T, columns: impl Fn(&[&T]) -> Vec<Column>) -> Vec<Column> {
    let is_used = |(column, usual): &(Column, Column)| column[1..].iter().any(|cell| *cell != usual[1]);
    columns(rows).into_iter().zip(columns(&[usual])).filter(is_used).map(|(column, _)| column).collect()
}

fn numbers<T: Numbers>(rows: &[&T], keys: &[&str]) -> Vec<Column> {
    let slots = keys.iter().filter_map(|key| T::slot(key));
    let column = |slot: &crate::model::Slot<T>| {
        let header = if slot.unit == Unit::Seconds { format!("{} (s)", slot.key) } else { slot.key.into() };
        let written = |amount: f64| if slot.unit == Unit::Switch { switch(amount != 0.0) } else { amount.to_string() };
        column(&header, rows, |row| (slot.get)(row).map(written).unwrap_or_default())
    };
    slots.map(column).collect()
}

fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn rule_columns(swings: &[&Swing]) -> Vec<Column> {
    numbers(swings, &["parryOnly", "dodgeable", "chip", "blockStun"])
}

/// An enemy's own numbers stand in each of its rows, so that the rows can be sorted.
fn enemy_columns(enemies: &[Enemy]) -> Vec<Column> {
    let rows = || enemies.iter().flat_map(|enemy| enemy.moves.iter().map(move |it| (enemy, it)));
    let mut columns = move_columns(&Vec::from_iter(rows().map(|(enemy, it)| (enemy.name.as_str(), it))));
    columns.extend(in_use(&Vec::from_iter(rows().map(|(enemy, _)| enemy)), &Enemy::new(""), |enemies| {
        let mut columns = numbers(enemies, &["health", "posture", "postureRegen", "stagger", "staggerDamage"]);
        columns.push(column("phasesBelow", enemies, |it| listed(it.phases.iter().map(|phase| phase.below))));
        columns.push(column("phasesSpeed", enemies, |it| listed(it.phases.iter().map(|phase| phase.speed))));
        let pause = |phase: &Phase| phase.pause.map_or("usual".into(), |it| format!("{}s-{}s", it.min, it.max));
        columns.push(column("phasesPause", enemies, |it| {
            listed(it.phases.iter().map(pause).filter(|_| it.phases.iter().any(|phase| phase.pause.is_some())))
        }));
        columns
    }));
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
    columns.extend(in_use(&swings, &Swing::new(0.0), rule_columns));
    columns.extend(in_use(
        &Vec::from_iter(moves.iter().map(|(_, it)| *it)),
        &Move::new("", Swing::new(0.0)),
        |moves| {
            let phases = column("phases", moves, |it| listed(&it.phases));
            numbers(moves, &["cooldown", "arc", "knockback"]).into_iter().chain([phases]).collect()
        },
    ));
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
        column("followUps", swings, |it| listed(it.follow_ups.iter().map(follow_up))),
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

fn for_a_file(columns: &[Column], separator: u8) -> String {
    let text = separated(columns, separator);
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

pub(super) fn name_cell(name: &str) -> String {
    let [start, end] =
        [needs_name_guard(name), needs_end_guard(name)].map(|is_needed| if is_needed { "'" } else { "" });
    format!("{start}{name}{end}")
}

/// The name that [`name_cell`] was given.
pub(super) fn unguarded(cell: &str) -> &str {
    let cell = cell.strip_prefix('\'').filter(|rest| needs_name_guard(rest)).unwrap_or(cell);
    cell.strip_suffix('\'').filter(|rest| needs_end_guard(rest)).unwrap_or(cell)
}
