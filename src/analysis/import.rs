//! What a table or a log would change in a tuning.

use std::collections::HashSet;

use super::{Baseline, Difference, Topic};
use crate::format::table::{self, Extras, Merged, Table, TableError};
use crate::model::{Enemy, Tuning, validate, warnings};

#[derive(Clone, Debug)]
pub struct Imported {
    /// Valid.
    pub tuning: Tuning,
    pub merged: Merged,
    pub changes: Vec<Difference>,
    /// What the import had to add or leave out, and what is newly odd about the tuning.
    pub warnings: Vec<String>,
}

impl Imported {
    /// An attack table goes into the script named `fight`.
    pub fn new(before: &Tuning, table: &Table, fight: &str, extras: Extras) -> Result<Self, TableError> {
        let mut tuning = before.clone();
        let merged = table::import(&mut tuning, table, fight, extras)?;
        validate(&tuning).map_err(|problem| TableError::new(format!("this cannot be imported: {problem}")))?;
        let known = warnings(before);
        let new = warnings(&tuning).into_iter().filter(|warning| !known.contains(warning));
        let warnings = merged.warnings.iter().cloned().chain(new).collect();
        Ok(Self { changes: changes(before, &tuning), tuning, merged, warnings })
    }
}

/// Each number in which the table differs from the tuning, and what the tuning lacks.
pub fn drift(tuning: &Tuning, table: &Table, fight: &str) -> Result<Vec<Difference>, TableError> {
    let mut merged = tuning.clone();
    let listed = table::merge(&mut merged, table, fight)?;
    // A move whose row can no longer be read would otherwise pass for one that matches.
    let enemies = tuning.enemies.iter().filter(|enemy| listed.enemies.contains(&enemy.name));
    let mut uncompared: HashSet<&str> = enemies.flat_map(|enemy| &enemy.moves).map(|it| &*it.name).collect();
    uncompared = &uncompared - &table.moves().map(|it| &*it.name).collect();
    let unread = table.skipped.iter().filter(|it| uncompared.contains(&*it.name)).map(|it| Difference {
        topic: Topic::Move,
        subject: it.name.clone(),
        change: format!("row {} cannot be read", it.row),
    });
    Ok(changes(tuning, &merged).into_iter().chain(unread).collect())
}

fn changes(before: &Tuning, after: &Tuning) -> Vec<Difference> {
    // A tuning with nothing in it would be taken for a preset, to which nothing counts as added.
    let [before, after] = [before, after].map(|tuning| {
        let mut tuning = tuning.clone();
        tuning.enemies.insert(0, Enemy::new(""));
        tuning
    });
    Baseline::of(&before).differences(&after)
}
