//! A game's data: each object that describes a move is a row, whose headers are its keys.

use std::collections::HashMap;
use std::rc::Rc;

use serde_json::{Map, Value};

use super::sheet::Sheet;
use super::{Form, Source};
use crate::format::syntax::text;
use crate::format::table::error::TableError;
use crate::format::table::label::{Label, words};
use crate::format::table::role::Role;
use crate::format::table::write::{MOVES_VERSION, name_cell};
use crate::model::limits;
use crate::units::wording::excerpt;

type Object = Map<String, Value>;
/// Headers and cells.
type Fields = Vec<(String, String)>;

/// The last word of a key under which moves are listed.
const LISTS_OF_MOVES: [&str; 8] =
    ["attacks", "moves", "abilities", "skills", "moveset", "movelist", "normals", "specials"];
/// Keys that group things, and name no enemy.
const GROUPS: [&str; 9] =
    ["enemies", "bosses", "monsters", "characters", "data", "combat", "config", "phases", "stats"];
const NAMES: [&str; 10] =
    ["displayName", "display_name", "name", "Name", "enemyName", "enemy_name", "enemy", "boss", "character", "id"];

/// None for text that does not start as JSON does.
pub fn open(text: &str) -> Option<Result<Source, TableError>> {
    let code = text.lines().skip_while(|line| line.trim().is_empty() || line.trim_start().starts_with("//"));
    let mut marks = code.flat_map(str::chars).filter(|letter| !letter.is_whitespace());
    let is_json = matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}' | '/')) | (Some('['), Some('{' | '[' | '"' | ']' | '/'))
    );
    is_json.then(|| read(text))
}

fn read(text: &str) -> Result<Source, TableError> {
    if text.len() > limits::FILE_BYTES {
        return Err(limits::too_large().into());
    }
    let options = jsonc_parser::ParseOptions { allow_missing_commas: false, ..Default::default() };
    let root: Value = jsonc_parser::parse_to_serde_value(text, &options).map_err(|error| {
        let (line, column) = text::position(text, error.range().start);
        TableError::new(format!("this is not valid JSON: {} at line {line}, column {column}", error.kind()))
    })?;
    let form = match root.get("movesVersion").map(Value::as_u64) {
        Some(Some(..=MOVES_VERSION)) => Form::Export,
        Some(_) => return Err(TableError::new("these moves were exported by a newer Guardsmith")),
        None if root.get("values").is_some() && root.get("version").is_some() => {
            return Err(TableError::new("this is a tuning file, not a table; export its moves, and import those"));
        }
        None => Form::Data,
    };
    let mut search = Search { is_export: form == Form::Export, ..Search::default() };
    search.visit(&root, "", &Place::default())?;
    let rate =
        ["tickRate", "fps", "frameRate", "frame_rate", "tick_rate"].iter().find_map(|key| root.get(key)?.as_u64());
    let fps = rate.filter(|rate| (1..=limits::TICK_RATE.into()).contains(rate)).map(|rate| rate as u32);
    Ok(Source { text: search.into_sheet()?.into_text(), form, fps, ..Source::default() })
}

/// What the objects around a value say about it.
#[derive(Clone, Default)]
struct Place {
    enemy: Option<Rc<str>>,
    of_enemy: Rc<Fields>,
    standing: Standing,
    /// A phase has a name and moves, but is no enemy.
    is_a_phase: bool,
    depth: usize,
}

/// How surely an object is a move. Only those of the highest standing that a file has are read.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// Its columns can still be chosen.
    #[default]
    Unknown,
    HasNumbers,
    Listed,
}

#[derive(Default)]
struct Search {
    is_export: bool,
    /// Each with its standing, and its cells.
    rows: Vec<(Place, Fields)>,
    roles: HashMap<String, Option<Role>>,
}

impl Search {
    fn role(&mut self, header: &str) -> Option<Role> {
        if let Some(&role) = self.roles.get(header) {
            return role;
        }
        *self.roles.entry(header.into()).or_insert(Label::of(header).map(|label| label.role))
    }

    fn has_numbers(&mut self, fields: &Fields) -> bool {
        fields.iter().any(|(header, _)| self.role(header).is_some_and(Role::tells_of_a_move))
    }

    /// `key` is empty for an item of a list.
    fn visit(&mut self, value: &Value, key: &str, place: &Place) -> Result<(), TableError> {
        if place.depth > limits::NESTING {
            return Err(limits::too_many("levels of nesting", limits::NESTING).into());
        } else if self.rows.len() > limits::ATTACKS {
            return Err(limits::too_many("objects", limits::ATTACKS).into());
        }
        let mut inside = Place { depth: place.depth + 1, is_a_phase: key == "phases", ..place.clone() };
        let is_list = lists_moves(key, value) || self.is_export && key == "combos";
        if is_list {
            inside.standing = Standing::Listed;
        } else if place.enemy.is_none() && value.is_array() && names_an_enemy(key) {
            inside.enemy = Some(key.into());
        }
        match value {
            Value::Array(items) => items.iter().try_for_each(|item| self.visit(item, "", &inside)),
            Value::Object(object) if is_list || self.holds_moves(object) => {
                if !is_list && !place.is_a_phase {
                    self.enter(object, key, &mut inside);
                }
                object.iter().try_for_each(|(key, value)| self.visit(value, key, &inside))
            }
            Value::Object(object) => {
                let mut fields = flattened(object);
                if !key.is_empty() && !fields.iter().any(|(header, _)| self.role(header) == Some(Role::Name)) {
                    fields.insert(0, ("name".into(), name_cell(key)));
                }
                if self.has_numbers(&fields) {
                    inside.standing = inside.standing.max(Standing::HasNumbers);
                }
                self.rows.push((inside, fields));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Whether moves are inside it, as opposed to its being one.
    fn holds_moves(&mut self, object: &Object) -> bool {
        if has_list_of_moves(object) {
            return true;
        }
        let own = object.iter().filter_map(|(key, value)| Some((key.clone(), cell(key, value)?))).collect();
        if self.has_numbers(&own) {
            return false;
        }
        // A move's parts each say something else, while moves side by side say the same.
        let parts = object.values().filter_map(Value::as_object).flat_map(flattened);
        let mut roles = Vec::from_iter(parts.filter_map(|(header, _)| self.role(header.rsplit('.').next()?)));
        roles.retain(|role| role.tells_of_a_move());
        let has_timing = roles.iter().any(|role| role.is_time());
        roles.retain(|role| role.is_time() == has_timing);
        roles.sort();
        let has_twins = roles.windows(2).any(|pair| pair[0] == pair[1]);
        let is_wrapper = object.len() == 1 && own.is_empty();
        let has_list = object.iter().any(|(key, value)| key != "hits" && value.get(0).is_some_and(Value::is_object));
        is_wrapper || has_twins || has_list && !self.has_numbers(&flattened_without_lists(object))
    }

    /// Takes an enemy's name and numbers from an object that holds moves.
    fn enter(&mut self, object: &Object, key: &str, place: &mut Place) {
        let own = NAMES.iter().find_map(|key| object.get(*key)?.as_str());
        let is_named_by_key = place.enemy.is_none() || object.iter().any(|(key, value)| lists_moves(key, value));
        let name = own.or(Some(key).filter(|key| is_named_by_key && names_an_enemy(key)));
        let Some(name) =
            name.filter(|name| !name.to_lowercase().starts_with("phase")).or((place.depth == 1).then_some(""))
        else {
            return;
        };
        let mut fields = flattened(object);
        fields.retain(|(header, _)| self.role(header).is_some_and(Role::is_of_enemy));
        (place.enemy, place.of_enemy) = (Some(name.into()).filter(|_| !name.is_empty()), fields.into());
    }

    fn into_sheet(self) -> Result<Sheet, TableError> {
        let best = self.rows.iter().map(|(place, _)| place.standing).max();
        let best = best.ok_or_else(|| TableError::new("this JSON has no list of objects to read as moves"))?;
        let mut sheet = Sheet::default();
        for (row, (place, fields)) in self.rows.iter().filter(|(place, _)| place.standing == best).enumerate() {
            let names_its_own = fields.iter().any(|(header, _)| self.roles.get(header) == Some(&Some(Role::Attacker)));
            let enemy = place.enemy.as_deref().filter(|_| !names_its_own).map(|name| ("enemy".into(), name_cell(name)));
            for (header, cell) in enemy.iter().chain(fields).chain(place.of_enemy.iter()) {
                let column = sheet.column(header, 0, header)?;
                sheet.set(row + 1, column, cell)?;
            }
        }
        Ok(sheet)
    }
}

fn names_an_enemy(key: &str) -> bool {
    words(key).last().is_some_and(|word| !GROUPS.contains(&word.as_str()) && !LISTS_OF_MOVES.contains(&word.as_str()))
}

fn lists_moves(key: &str, value: &Value) -> bool {
    let has_objects = match value {
        Value::Array(items) => items.iter().any(Value::is_object),
        Value::Object(items) => {
            items.values().any(|item| item.is_object() || item.get(0).is_some_and(Value::is_object))
        }
        _ => false,
    };
    has_objects && words(key).last().is_some_and(|word| LISTS_OF_MOVES.contains(&word.as_str()))
}

fn has_list_of_moves(object: &Object) -> bool {
    let inside = |value: &Value| match value {
        Value::Array(items) => items.iter().filter_map(Value::as_object).any(has_list_of_moves),
        value => value.as_object().is_some_and(has_list_of_moves),
    };
    object.iter().any(|(key, value)| lists_moves(key, value) || inside(value))
}

/// The objects inside one give headers such as `stats.maxHP`.
fn flattened(object: &Object) -> Fields {
    let mut fields = Vec::new();
    flatten(object, "", true, &mut fields);
    fields
}

fn flattened_without_lists(object: &Object) -> Fields {
    let mut fields = Vec::new();
    flatten(object, "", false, &mut fields);
    fields
}

fn flatten(object: &Object, prefix: &str, with_lists: bool, fields: &mut Fields) {
    for (key, value) in object.iter().filter(|(key, value)| !lists_moves(key, value)) {
        let header = excerpt(&format!("{prefix}{key}")).into_owned();
        match (cell(key, value), value) {
            _ if header == "phases.pauseTicks" => {
                let own = value.get("min").zip(value.get("max")).map(|(min, max)| format!("{min}f-{max}f"));
                fields.push((header, own.unwrap_or("usual".into())));
            }
            (Some(cell), _) => fields.push((header, cell)),
            (_, Value::Object(inner)) => flatten(inner, &format!("{header}."), with_lists, fields),
            (_, Value::Array(items)) if with_lists || key == "hits" => {
                // Hits and phases follow one another, so each key gives a list. Of hitboxes and the like, one will do.
                let count = if ["hits", "phases"].contains(&key.as_str()) { limits::FOLLOW_UPS + 2 } else { 1 };
                let mut parts = Vec::new();
                for item in items.iter().take(count).filter_map(Value::as_object) {
                    flatten(item, &format!("{header}."), with_lists, &mut parts);
                }
                parts.sort_by(|(one, _), (other, _)| one.cmp(other));
                fields.extend(parts.chunk_by(|(one, _), (other, _)| one == other).map(|same| {
                    (same[0].0.clone(), same.iter().map(|(_, cell)| cell.as_str()).collect::<Vec<_>>().join(", "))
                }));
            }
            _ => {}
        }
    }
}

/// None for an object, or a list of them.
fn cell(key: &str, value: &Value) -> Option<String> {
    Some(match value {
        Value::Object(_) => return None,
        Value::Null => String::new(),
        Value::String(text) if key == "name" => name_cell(text),
        Value::String(text) => text.clone(),
        Value::Array(hits) if key == "followUps" && hits.iter().all(|hit| hit.get("afterTicks").is_some()) => {
            let written = |hit: &Value| format!("{}f: {}/{}", hit["afterTicks"], hit["damage"], hit["guardDamage"]);
            hits.iter().map(written).collect::<Vec<_>>().join(", ")
        }
        Value::Array(items) if items.iter().any(Value::is_object) => return None,
        Value::Array(items) => match items.iter().map(Value::as_f64).collect::<Option<Vec<_>>>().as_deref() {
            Some(frames @ [first, .., last])
                if key.to_lowercase().contains("active")
                    && first <= last
                    && (frames.len() == 2 || last - first + 1.0 == frames.len() as f64) =>
            {
                format!("{first}-{last}")
            }
            Some(amounts) => amounts.iter().map(f64::to_string).collect::<Vec<_>>().join(", "),
            None => value.to_string(),
        },
        value => value.to_string(),
    })
}
