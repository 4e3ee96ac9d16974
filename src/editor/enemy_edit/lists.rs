//! Cells that hold a list: a move's follow-ups and phases, a combo's moves and an encounter's enemies.

use std::collections::BTreeSet;

use super::style::{LengthStyle, points};
use crate::model::{Bounds, Enemy, FollowUp, Problem, Spawn, Swing, Tuning, limits};
use crate::units::{Unit, names, number, quantity};

impl LengthStyle {
    /// `8f: 12, 10f: 12/30`: each gap, then the damage, then any guard damage.
    pub fn show_follow_ups(self, swing: &Swing) -> String {
        let hit = |hit: &FollowUp| {
            let guard = hit.guard_damage.map(|amount| format!("/{}", number::rounded(amount, 4))).unwrap_or_default();
            format!("{}: {}{guard}", self.with_unit(hit.after), number::rounded(hit.damage, 4))
        };
        Vec::from_iter(swing.follow_ups.iter().map(hit)).join(", ")
    }

    /// A gap alone repeats the first hit. A comma with no space after it is a decimal mark.
    pub fn read_follow_ups(self, text: &str, first: &Swing) -> Result<Vec<FollowUp>, Problem> {
        let hit = |text: &str| {
            let Some((gap, amounts)) = text.split_once(':') else {
                return Ok(FollowUp {
                    after: self.read(text)?,
                    damage: first.damage,
                    guard_damage: first.guard_damage,
                });
            };
            let (damage, guard) =
                amounts.split_once('/').map_or((amounts, None), |(damage, guard)| (damage, Some(guard)));
            let guard_damage = guard.map(|text| points(Bounds::DAMAGE, text)).transpose()?;
            Ok(FollowUp { after: self.read(gap)?, damage: points(Bounds::DAMAGE, damage)?, guard_damage })
        };
        let hits = text.split(';').flat_map(|part| part.split(", ")).filter(|part| !part.trim().is_empty());
        let hits: Result<_, Problem> = hits.map(hit).collect();
        hits.map_err(|problem| Problem::new(format!("{problem}. Write each gap and damage, as 8f: 12, 10f: 20")))
    }
}

/// `2, 3`. Empty, or `all`, is every phase.
pub fn phases(text: &str) -> Result<Vec<u32>, Problem> {
    let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty() && !names::alike(word, "all"));
    let phases: Result<BTreeSet<u32>, _> = words.map(str::parse).collect();
    phases.map(Vec::from_iter).map_err(|_| Problem::new("write the phases' numbers, as 2, 3"))
}

pub fn steps(text: &str, enemy: &Enemy) -> Result<Vec<String>, Problem> {
    items(text, limits::COMBO_MOVES, |name| {
        let index = names::find("move", name, enemy.moves.iter().map(|it| it.name.as_str())).map_err(Problem::new)?;
        Ok(enemy.moves[index].name.clone())
    })
}

/// `Knight, Archer at 40°`.
pub fn spawns_text(foes: &[Spawn]) -> String {
    let foe = |foe: &Spawn| match foe.angle {
        0.0 => foe.enemy.clone(),
        angle => format!("{} at {}", foe.enemy, Unit::Degrees.show(angle)),
    };
    Vec::from_iter(foes.iter().map(foe)).join(", ")
}

/// Those that were there `before` keep whatever the cell does not show.
pub fn spawns(text: &str, tuning: &Tuning, before: &[Spawn]) -> Result<Vec<Spawn>, Problem> {
    let enemy = |name: &str| {
        let index = names::find("enemy", name, tuning.enemies.iter().map(|it| it.name.as_str()));
        index.map(|index| &tuning.enemies[index].name).map_err(Problem::new)
    };
    let placed = items(text, limits::FOES, |item| match (enemy(item), item.rsplit_once(" at ")) {
        (Err(_), Some((name, angle))) => Ok((enemy(name)?, quantity::degrees(angle).map_err(Problem::new)?)),
        (found, _) => Ok((found?, 0.0)),
    })?;
    if placed.is_empty() {
        return Err(Problem::new("an encounter needs at least one enemy"));
    }
    let mut spare = before.to_vec();
    let foe = |(name, angle): (&String, f64)| {
        let known = spare.iter().position(|foe| foe.enemy == *name).map(|index| spare.remove(index));
        let mut foe = known.unwrap_or_else(|| Spawn::new(name));
        foe.angle = angle;
        foe
    };
    Ok(placed.into_iter().map(foe).collect())
}

/// Splits at commas. A name may hold commas itself, as `df+1, 2` does, so the longest reading of each item wins.
fn items<T>(text: &str, limit: usize, read: impl Fn(&str) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
    const MOST_COMMAS_IN_A_NAME: usize = 8;
    let is_gap = |letter: char| letter == ',' || letter.is_whitespace();
    let (mut found, mut rest) = (Vec::new(), text.trim_matches(is_gap));
    while !rest.is_empty() {
        if found.len() == limit {
            return Err(Problem::new(format!("too many: the limit is {limit}")));
        }
        let commas = rest.match_indices(',').map(|(at, _)| at);
        let ends = Vec::from_iter(commas.chain([rest.len()]).take(MOST_COMMAS_IN_A_NAME + 1));
        let reading = |end: usize| read(rest[..end].trim()).map(|item| (item, end));
        let (item, end) =
            ends[1..].iter().rev().find_map(|&end| reading(end).ok()).map_or_else(|| reading(ends[0]), Ok)?;
        found.push(item);
        rest = rest[end..].trim_start_matches(is_gap);
    }
    Ok(found)
}
