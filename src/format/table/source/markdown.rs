//! A design page: the tables of moves under each enemy's heading, as one table whose rows are the page's lines.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::sheet::Sheet;
use super::{Form, Source};
use crate::format::table::error::TableError;
use crate::format::table::label::{Label, Parts, words};
use crate::format::table::role::Role;
use crate::model::limits;
use crate::units::wording::quoted;

/// A heading of nothing but these names a part of the page, and no enemy.
const PARTS_OF_A_PAGE: &str = "attack attacks move moves moveset movelist list abilities skills patterns pattern \
    stats frame data timing timings table overview combat enemies bosses normals specials normal special phase \
    damage and basic melee ranged the";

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
            Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::TableCell) => words.clear(),
            Event::Text(part) | Event::Code(part) => words += &part,
            Event::InlineHtml(_) => words.push(' '),
            Event::End(TagEnd::Heading(own)) => level = Some(own as usize),
            Event::End(TagEnd::Paragraph) if text[place.clone()].trim() == format!("**{words}**") => {
                level = Some(BOLD_LINE)
            }
            Event::Start(Tag::Table(_)) => {
                let enemy = headings.iter().rev().find_map(|(_, heading)| enemy_in(heading));
                tables.push(Table { enemy: enemy.unwrap_or_default(), rows: Vec::new() });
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
        read.push(others.remove(0));
    }
    let stats: Vec<_> = others.iter().flat_map(|it| it.stats().map(|stat| (&it.enemy, stat))).collect();
    let (mut sheet, top) = (Sheet::default(), read[0].rows[0].0);
    for table in read {
        let columns = columns_of(table.header(), &mut sheet, top)?;
        let names_enemies = table.has(|role| matches!(role, Role::Attacker | Role::Time));
        let mut shared =
            Vec::from_iter(stats.iter().filter(|(enemy, _)| **enemy == table.enemy).map(|(_, stat)| *stat));
        shared.extend((!names_enemies && !table.enemy.is_empty()).then_some(("Enemy", &*table.enemy)));
        for (line, cells) in &table.rows[1..] {
            for (cell, (column, unit)) in cells.iter().zip(&columns) {
                let is_bare = cell.ends_with(|last: char| last.is_ascii_digit());
                sheet.set(*line, *column, &if is_bare { format!("{cell}{unit}") } else { cell.clone() })?;
            }
            for (header, cell) in &shared {
                let column = sheet.column(&key_of(header), top, header)?;
                sheet.set(*line, column, cell)?;
            }
        }
    }
    others.retain(|table| table.stats().next().is_none());
    let warning = others.first().map(|first| {
        let (count, line, start) = (others.len(), first.rows[0].0 + 1, quoted(&first.header().join(" | ")));
        format!("tables with no damage or timing were passed over: {count} in all, from {start} in line {line}")
    });
    Ok(Source { text: sheet.into_text(), form: Form::Markdown, warning: Vec::from_iter(warning), ..Source::default() })
}

/// Tables share a column where their headers mean the same.
fn key_of(header: &str) -> String {
    Label::of(header).map_or_else(|| header.to_lowercase(), |label| format!("{:?}", label.role))
}

/// Each header's column, and the unit that its cells need if that column has another header.
fn columns_of(headers: &[String], sheet: &mut Sheet, top: usize) -> Result<Vec<(usize, &'static str)>, TableError> {
    let mut taken = std::collections::HashSet::new();
    let place = |(index, header): (usize, &String)| {
        let key = Some(key_of(header)).filter(|key| taken.insert(key.clone()));
        let column = sheet.column(&key.unwrap_or_else(|| format!("{header} {index}")), top, header)?;
        let unit = Parts::of(header).unit.filter(|_| sheet.get(top, column) != header);
        Ok((column, unit.map_or("", |unit| unit.words())))
    };
    headers.iter().enumerate().map(place).collect()
}
