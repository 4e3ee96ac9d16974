//! A design page: the tables of moves under each enemy's heading, as one table whose rows are the page's lines.

use std::collections::{HashMap, HashSet};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::sheet::Sheet;
use super::{Form, Source};
use crate::format::table::bare_units;
use crate::format::table::error::TableError;
use crate::format::table::label::{Label, words};
use crate::format::table::role::Role;
use crate::model::limits;
use crate::units::quantity::TimeUnit;
use crate::units::wording::quoted;

/// A heading of nothing but these names a part of the page, and no enemy.
const PARTS_OF_A_PAGE: &str = "attack attacks move moves moveset movelist list abilities skills patterns pattern \
    stats frame data timing timings table overview combat enemies bosses normals specials normal special phase \
    damage and basic melee ranged the";

/// Stands for the damage in a table that has none, beside tables that do: an empty cell would mean no attack.
pub const NO_COLUMN: &str = "(no column)";

struct Table {
    /// The nearest heading that names an enemy.
    enemy: String,
    /// The header first, each with its line from 0.
    rows: Vec<(usize, Vec<String>)>,
}

/// None for text with no Markdown table in it.
pub fn open(text: &str) -> Option<Result<Source, TableError>> {
    let is_rule = |line: &str| line.contains('|') && line.contains('-') && line.chars().all(|it| "|-: \t".contains(it));
    if text.len() > limits::FILE_BYTES || !text.contains('|') || !text.lines().any(is_rule) {
        return None;
    }
    Some(tables(text)).filter(|tables| !tables.is_empty()).map(|tables| joined(&tables))
}

fn tables(text: &str) -> Vec<Table> {
    const BOLD_LINE: usize = 7;
    let (mut tables, mut headings) = (Vec::<Table>::new(), Vec::<(usize, String)>::new());
    let (mut words, mut line, mut counted) = (String::new(), 0, 0);
    for (event, place) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let mut level = None;
        match event {
            Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::Item | Tag::TableCell) => words.clear(),
            Event::Text(part) | Event::Code(part) => words += &part,
            Event::InlineHtml(_) => words.push(' '),
            Event::SoftBreak | Event::HardBreak => words.push('\n'),
            Event::End(TagEnd::Paragraph | TagEnd::Item) if words.contains(": ") => {
                let pairs = words.lines().filter_map(|it| it.split_once(": ")).take(Role::ALL.len());
                let rows = pairs.map(|(key, value)| (line, vec![key.into(), value.trim().into()])).collect();
                let table = Table { enemy: enemy_under(&headings), rows };
                // Prose counts only for what it says of the enemy, as in `HP: 600`.
                let rows = Vec::from_iter(table.stats().map(|(key, value)| (line, vec![key.into(), value.into()])));
                tables.extend((!rows.is_empty()).then_some(Table { rows, ..table }));
                words.clear();
            }
            Event::End(TagEnd::Heading(own)) => level = Some(own as usize),
            Event::End(TagEnd::Paragraph) if text[place.clone()].trim() == format!("**{words}**") => {
                level = Some(BOLD_LINE)
            }
            Event::Start(Tag::Table(_)) => {
                tables.push(Table { enemy: enemy_under(&headings), rows: Vec::new() });
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                line += text[counted..place.start].matches('\n').count();
                counted = place.start;
                tables.last_mut().into_iter().for_each(|table| table.rows.push((line, Vec::new())));
            }
            Event::End(TagEnd::TableCell) => {
                let row = tables.last_mut().and_then(|table| table.rows.last_mut());
                row.into_iter().for_each(|(_, cells)| cells.push(words.trim().into()));
            }
            _ => {}
        }
        if let Some(level) = level {
            headings.retain(|&(above, _)| above < level);
            headings.push((level, words.chars().take(200).collect()));
        }
    }
    tables
}

fn enemy_under(headings: &[(usize, String)]) -> String {
    headings.iter().rev().find_map(|(_, heading)| enemy_in(heading)).unwrap_or_default()
}

/// "Knight" in "2.1 Knight attacks (melee)".
fn enemy_in(heading: &str) -> Option<String> {
    let is_numbering = |word: &&str| !word.contains(char::is_alphabetic);
    let is_general = |word: &&str| words(word).iter().all(|it| PARTS_OF_A_PAGE.split(' ').any(|part| part == it));
    let name = heading.split(['(', '—', '–']).next().unwrap_or_default();
    let mut name: Vec<&str> = name.split_whitespace().skip_while(is_numbering).collect();
    if name.first().is_some_and(|first| first.eq_ignore_ascii_case("phase")) {
        return None;
    }
    while name.pop_if(|word| is_general(&&**word)).is_some() {}
    Some(name.join(" ").trim_end_matches(':').to_owned()).filter(|name| !name.is_empty())
}

impl Table {
    fn header(&self) -> &[String] {
        &self.rows[0].1
    }

    fn has(&self, is_wanted: fn(Role) -> bool) -> bool {
        self.header().iter().filter_map(|cell| Label::of(cell)).any(|label| is_wanted(label.role))
    }

    /// For each column of lengths: the unit in its header or else its likeliest, and whether that is a guess.
    fn units(&self) -> Vec<Option<(TimeUnit, bool)>> {
        let labels =
            Vec::from_iter(self.header().iter().map(|cell| Label::of(cell).filter(|label| label.role.is_time())));
        let cells = |index: usize| self.rows[1..].iter().filter_map(|(_, cells)| Some(&**cells.get(index)?)).collect();
        let open = labels
            .iter()
            .zip(0..)
            .filter_map(|(label, index)| Some((label.as_ref().filter(|it| it.unit.is_none())?.role, cells(index))));
        let mut guesses = bare_units::likeliest(&Vec::from_iter(open)).into_iter();
        labels
            .iter()
            .map(|label| label.as_ref()?.unit.map(|unit| (unit, false)).or_else(|| Some((guesses.next()?, true))))
            .collect()
    }

    /// What a table of two columns, such as `HP | 600`, says of its enemy.
    fn stats(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.rows.iter().filter(|(_, cells)| cells.len() == 2).map(|(_, cells)| (&*cells[0], &*cells[1]));
        pairs.filter(|(key, _)| Label::of(key).is_some_and(|label| label.role.is_of_enemy())).take(Role::ALL.len())
    }
}

fn joined(tables: &[Table]) -> Result<Source, TableError> {
    if tables.len() > 2 * limits::ENEMIES {
        return Err(limits::too_many("tables", 2 * limits::ENEMIES).into());
    }
    let (mut read, mut others): (Vec<_>, Vec<_>) = tables.iter().partition(|table| table.has(Role::tells_of_a_move));
    if read.is_empty() {
        // Its columns can still be chosen.
        read.push(others.remove(others.iter().position(|table| table.stats().next().is_none()).unwrap_or(0)));
    }
    let stats: Vec<_> = others.iter().flat_map(|it| it.stats().map(|stat| (&it.enemy, stat))).collect();
    let (mut sheet, top) = (Sheet::default(), read[0].rows[0].0);
    let some_have_damage = read.iter().any(|table| table.has(|role| role == Role::Damage));
    let mut placed = Vec::new();
    for table in read {
        placed.push((table, columns_of(table.header(), &mut sheet, top)?, table.units()));
    }
    // Where the tables differ on a column's unit, each cell has to carry its own.
    let (mut first_units, mut mixed, mut warning) = (HashMap::new(), HashSet::new(), Vec::new());
    for (&column, unit) in placed.iter().flat_map(|(_, columns, units)| columns.iter().zip(units)) {
        mixed.extend(unit.filter(|(unit, _)| first_units.entry(column).or_insert(*unit) != unit).map(|_| column));
    }
    for (table, columns, units) in placed {
        let names_enemies = table.has(|role| matches!(role, Role::Attacker | Role::Time));
        let mut shared =
            Vec::from_iter(stats.iter().filter(|(enemy, _)| **enemy == table.enemy).map(|(_, stat)| *stat));
        shared.extend((!names_enemies && !table.enemy.is_empty()).then_some(("Enemy", &*table.enemy)));
        shared.extend((some_have_damage && !table.has(|role| role == Role::Damage)).then_some(("Damage", NO_COLUMN)));
        for (line, cells) in &table.rows[1..] {
            for ((cell, &column), unit) in cells.iter().zip(&columns).zip(&units) {
                let Some((unit, is_guess)) =
                    unit.filter(|_| mixed.contains(&column) && cell.ends_with(|it: char| it.is_ascii_digit()))
                else {
                    sheet.set(*line, column, cell)?;
                    continue;
                };
                sheet.set(*line, column, &format!("{cell} {}", unit.words()))?;
                if is_guess && warning.is_empty() {
                    warning.push(format!(
                        "the tables differ in their units, so each was judged by itself, as {} in line {} for {}; units in the headers leave no doubt",
                        quoted(cell), line + 1, unit.words()
                    ));
                }
            }
            for (header, cell) in &shared {
                let column = sheet.column(&key_of(header), top, header)?;
                sheet.set(*line, column, cell)?;
            }
        }
    }
    others.retain(|table| table.stats().next().is_none());
    warning.extend(others.first().map(|first| {
        let (count, line, start) = (others.len(), first.rows[0].0 + 1, quoted(&first.header().join(" | ")));
        format!("tables with no damage or timing were passed over: {count} in all, from {start} in line {line}")
    }));
    Ok(Source { text: sheet.into_text(), form: Form::Markdown, warning, ..Source::default() })
}

/// Tables share a column where their headers mean the same.
fn key_of(header: &str) -> String {
    Label::of(header).map_or_else(|| header.to_lowercase(), |label| format!("{:?}", label.role))
}

fn columns_of(headers: &[String], sheet: &mut Sheet, top: usize) -> Result<Vec<usize>, TableError> {
    let mut taken = HashSet::new();
    let place = |(index, header): (usize, &String)| {
        let key = Some(key_of(header)).filter(|key| taken.insert(key.clone()));
        sheet.column(&key.unwrap_or_else(|| format!("{header} {index}")), top, header)
    };
    headers.iter().enumerate().map(place).collect()
}
