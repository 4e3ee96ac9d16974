//! What a user says about a table, where its headers do not say it.

use std::str::FromStr;

use super::role::Role;
use crate::units::names;
use crate::units::quantity::TimeUnit;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub columns: Vec<ColumnChoice>,
    /// Of bare numbers, in columns whose header gives none.
    pub unit: Option<TimeUnit>,
    /// The rate that the table's frames count at, when it is not the tuning's.
    pub fps: Option<u32>,
    /// Whose moves or attacks they are.
    pub enemy: Option<String>,
    /// Set when a fight was named, so that a column such as `Frames` is a time.
    pub is_script: bool,
    /// The name of the fight, or of the enemy when nothing else gives one.
    pub title: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ColumnChoice {
    pub column: ColumnName,
    /// None to ignore it.
    pub role: Option<Role>,
    pub unit: Option<TimeUnit>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ColumnName {
    Header(String),
    /// From 0.
    Index(usize),
}

/// `AtkPhys=damage`, `3=startup:ms`, `Notes=ignore`.
impl FromStr for ColumnChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (column, role) = text.rsplit_once('=').ok_or("write it as HEADER=ROLE, such as AtkPhys=damage")?;
        let column = match column.trim().parse::<usize>() {
            Ok(number) => ColumnName::Index(number.checked_sub(1).ok_or("columns are numbered from 1")?),
            Err(_) => ColumnName::Header(column.trim().into()),
        };
        let (role, unit) = role.split_once(':').map_or((role, None), |(role, unit)| (role, Some(unit)));
        let others =
            [("enemy", Some(Role::Attacker)), ("move", Some(Role::Name)), ("at", Some(Role::Time)), ("ignore", None)];
        let roles: Vec<_> = Role::ALL.map(|role| (role.name(), Some(role))).into_iter().chain(others).collect();
        let found = names::find("role", role.trim(), roles.iter().map(|(name, _)| *name));
        let role = roles[found.map_err(|unknown| unknown.to_string())?].1;
        if unit.is_some() && !role.is_some_and(Role::is_time) {
            return Err("only a time or a length has a unit".into());
        }
        Ok(Self { column, role, unit: unit.map(str::parse).transpose()? })
    }
}
