//! Numbers the names in a log, so that a row holds no text.

use std::collections::HashMap;

use super::{Log, LoggedMove};
use crate::format::table::TableError;
use crate::model::limits;
use crate::units::names::{caseless, normalised};

/// Of each kind.
const MOST_NAMES: usize = 20_000;

pub struct Names {
    things: &'static str,
    /// Names with the same key are one, and keep the first spelling.
    key: fn(&str) -> String,
    listed: Vec<String>,
    spellings: HashMap<String, u16>,
    keys: HashMap<String, u16>,
}

impl Names {
    fn new(things: &'static str, key: fn(&str) -> String) -> Self {
        Self { things, key, listed: Vec::new(), spellings: HashMap::new(), keys: HashMap::new() }
    }

    pub fn place(&mut self, name: &str) -> Result<u16, TableError> {
        if let Some(&place) = self.spellings.get(name) {
            return Ok(place);
        } else if self.spellings.len() == MOST_NAMES {
            return Err(limits::too_many(self.things, MOST_NAMES).into());
        }
        let place = *self.keys.entry((self.key)(name)).or_insert(self.listed.len() as u16);
        if usize::from(place) == self.listed.len() {
            self.listed.push(name.into());
        }
        self.spellings.insert(name.into(), place);
        Ok(place)
    }

    pub fn given(&mut self, name: &str) -> Result<Option<u16>, TableError> {
        if name.is_empty() { Ok(None) } else { self.place(name).map(Some) }
    }

    /// Whether `name` is new, and the start of one that is known.
    pub fn is_cut(&self, name: &str) -> bool {
        !name.is_empty() && !self.spellings.contains_key(name) && self.listed.iter().any(|it| it.starts_with(name))
    }
}

pub struct Cast {
    pub testers: Names,
    pub foes: Names,
    /// They keep their case, as `5a` and `5A` may differ.
    pub move_names: Names,
    pub sides: Names,
    moves: HashMap<(Option<u16>, Option<u16>), usize>,
    listed_moves: Vec<LoggedMove>,
}

impl Default for Cast {
    fn default() -> Self {
        Self {
            testers: Names::new("testers", caseless),
            foes: Names::new("enemies", caseless),
            move_names: Names::new("moves", normalised),
            sides: Names::new("sides", caseless),
            moves: HashMap::new(),
            listed_moves: Vec::new(),
        }
    }
}

impl Cast {
    /// The place among the log's moves of a foe's move, either of which may have no name.
    pub fn played(&mut self, foe: Option<u16>, name: Option<u16>) -> Result<usize, TableError> {
        if let Some(&place) = self.moves.get(&(foe, name)) {
            return Ok(place);
        } else if self.moves.len() == MOST_NAMES {
            return Err(limits::too_many("moves", MOST_NAMES).into());
        }
        let played = LoggedMove {
            foe: foe.map_or_else(|| self.foes.place(""), Ok)?.into(),
            name: name.map_or_else(String::new, |name| self.move_names.listed[usize::from(name)].clone()),
        };
        self.moves.insert((foe, name), self.listed_moves.len());
        self.listed_moves.push(played);
        Ok(self.listed_moves.len() - 1)
    }

    pub fn name(self, log: Log) -> Log {
        let [testers, foes, sides] = [self.testers, self.foes, self.sides].map(|names| names.listed);
        Log { testers, foes, sides, moves: self.listed_moves, ..log }
    }
}
