//! Where a header could mean more than one thing, its cells and its neighbours decide.

use std::collections::HashSet;

use super::label::{Label, words};
use super::layout::Layout;
use super::marks::{Mark, is_blank};
use super::role::{Kind, Role};
use crate::units::quantity::TimeUnit;

/// The columns that the headers name, beside those that were chosen.
pub struct Claims<'a> {
    pub layout: &'a Layout,
    /// The best first.
    pub labels: Vec<(usize, Label)>,
    pub chosen: Vec<(usize, Role)>,
    /// Each column whose meaning was in doubt, and what became of it.
    pub doubts: Vec<(usize, &'static str)>,
}

impl Claims<'_> {
    /// `wants_script` is set when the user has named a fight.
    pub fn settle(&mut self, wants_script: bool) {
        self.labels.sort_by_key(|(_, label)| label.rank);
        self.revise(|claims, index, label| (Some(label.role).filter(|_| !claims.is_false_friend(index, label)), ""));
        self.revise(|claims, index, label| match label.role {
            Role::Time if !wants_script => claims.time_or_length(index, label),
            role => (Some(role), ""),
        });
        self.revise(|claims, index, label| claims.beside_the_others(index, label));
    }

    fn revise(&mut self, meaning: impl Fn(&Self, usize, &Label) -> (Option<Role>, &'static str)) {
        let meanings: Vec<_> = self.labels.iter().map(|(index, label)| meaning(self, *index, label)).collect();
        for ((index, label), (role, doubt)) in std::mem::take(&mut self.labels).into_iter().zip(meanings) {
            self.doubts.extend((!doubt.is_empty()).then_some((index, doubt)));
            self.labels.extend(role.map(|role| (index, Label { role, ..label })));
        }
    }

    fn column(&self, role: Role) -> Option<usize> {
        let named = self.labels.iter().map(|(index, label)| (*index, label.role));
        self.chosen.iter().copied().chain(named).find(|&(_, own)| own == role).map(|(index, _)| index)
    }

    pub fn has(&self, role: Role) -> bool {
        self.column(role).is_some()
    }

    fn cells(&self, index: usize) -> impl Iterator<Item = &str> {
        self.layout.sample(index).filter(|cell| !is_blank(cell))
    }

    fn amounts(&self, index: usize) -> Vec<f64> {
        self.cells(index).filter_map(|cell| Some(leading(cell)?.0)).collect()
    }

    fn mostly(&self, index: usize, is_so: impl Fn(&str) -> bool) -> bool {
        2 * self.cells(index).filter(|cell| is_so(cell)).count() >= self.cells(index).count()
    }

    /// Whether a column's cells show that its header means something else here.
    fn is_false_friend(&self, index: usize, label: &Label) -> bool {
        let cells = || self.cells(index);
        let has_no_digit =
            || cells().next().is_some() && !cells().any(|it| it.contains(|it: char| it.is_ascii_digit()));
        match (label.role, label.title.as_str()) {
            // In a fighting game's table it is the advantage after a hit.
            (_, "hitframe") => {
                let is_signed = |cell: &str| cell.starts_with(['+', '-', '−', '±']);
                let has_twin = self.layout.cells.iter().any(|cell| words(cell).concat() == "blockframe");
                has_twin || cells().any(is_signed) && 4 * cells().filter(|it| is_signed(it)).count() >= cells().count()
            }
            // It is a character's only if moves share it.
            (_, "fullname" | "model") => 2 * cells().collect::<HashSet<_>>().len() > cells().count() + 1,
            (Role::FollowUps, _) => cells().any(|cell| cell.len() > 1) && !cells().any(|cell| cell.contains(':')),
            (Role::Combo, "moves") => !cells().any(|cell| cell.starts_with("[\"")),
            (Role::Hit, _) => {
                let numbers = self.amounts(index);
                let first = numbers.first().copied().unwrap_or(f64::MAX);
                first > 1.0
                    || !self.mostly(index, |cell| leading(cell).is_some())
                    || numbers.windows(2).any(|pair| pair[1] != first && pair[1] != pair[0] + 1.0)
            }
            _ if label.is_loose() => cells().next().is_none() || !self.mostly(index, |cell| leading(cell).is_some()),
            (role, _) if role.kind() == Kind::Switch && role >= Role::ParryOnly => {
                !self.mostly(index, |cell| Mark::of(cell).is_some())
            }
            // `Telegraph` may be a length, or "red flash".
            (role, _) if role.kind() != Kind::Text && role.kind() != Kind::Switch && role != Role::Angle => {
                (label.rank > Role::NEAR || role > Role::Blind) && has_no_digit()
            }
            _ => false,
        }
    }

    /// `Frames` is when an attack lands in a script, and how long a move lasts in a move list.
    fn time_or_length(&self, index: usize, label: &Label) -> (Option<Role>, &'static str) {
        const AS_TOTAL: &str = "was read as each move's whole length; for a script, make it the time";
        const AS_FIRST: &str = "was read as when each move hits; for a script, make it the time";
        const AS_TIME: &str = "was read as when each attack lands in a fight; for a move list, make it the total";
        let title = label.title.as_str();
        let (is_plural, is_of_hit) = (["frames", "ticks", "seconds", "ms"].contains(&title), title.starts_with("hit"));
        let has_start = self.has(Role::Startup) || self.has(Role::FirstActive);
        let as_moves = match is_plural || has_start || title == "time" && !self.has(Role::Hit) {
            true if is_of_hit => (None, ""),
            true => (Some(Role::Total), AS_TOTAL),
            false => (Some(Role::FirstActive), AS_FIRST),
        };
        let times = self.amounts(index);
        let longest = match label.unit {
            Some(TimeUnit::Frames) => 300.0,
            Some(TimeUnit::Milliseconds) => 5000.0,
            _ => 5.0,
        };
        let too_long = times.iter().filter(|&&time| time > longest).count();
        let are_short = too_long == 0 || is_plural && has_start && 2 * too_long <= times.len();
        let could_be_moves = self.names_differ() && !self.has(Role::Angle) && are_short;
        let is_one_move = too_long == 0
            && self.column(Role::Name).is_some_and(|it| self.cells(it).collect::<HashSet<_>>().len() == 1);
        let numbers_hits =
            self.column(Role::Hit).is_some_and(|hit| is_one_move || !self.amounts(hit).is_sorted_by(|a, b| a < b));
        let is_surely_moves = numbers_hits || self.adds_up(index) || !self.has(Role::Damage) && label.rank > 0;
        let has_move_columns = [Role::Weight, Role::Cooldown, Role::Total].into_iter().any(|role| self.has(role));
        let are_wind_ups = is_of_hit && !has_start && times.iter().all(|&time| time <= 0.3 * longest);
        let is_likely_moves = is_plural || !times.is_sorted() || has_move_columns || are_wind_ups;
        let is_in_doubt = could_be_moves || is_plural && (has_start || self.has(Role::Name));
        match () {
            () if ["at", "timestamp"].contains(&title) => (Some(Role::Time), ""),
            () if is_surely_moves || could_be_moves && is_likely_moves => as_moves,
            () if is_plural && has_start && !times.is_sorted() => as_moves,
            () => (Some(Role::Time), if is_in_doubt { AS_TIME } else { "" }),
        }
    }

    /// A script repeats its attacks, and a move list names each once.
    fn names_differ(&self) -> bool {
        let (enemy, mut seen) = (self.column(Role::Attacker), HashSet::new());
        self.column(Role::Name).map_or(self.has(Role::Startup) && self.has(Role::Attacker), |name| {
            self.layout.rows().all(|row| seen.insert((enemy.and_then(|enemy| row.get(enemy)), row.get(name))))
        })
    }

    /// Whether the column is the sum of the wind-up, active time and recovery, give or take a frame.
    fn adds_up(&self, index: usize) -> bool {
        let parts = [Role::Startup, Role::Active, Role::Recovery].map(|role| self.column(role));
        let amount = |row: &[String], index: usize| Some(leading(row.get(index)?)?.0);
        let fits = |row: &[String]| {
            let (total, sum) = (amount(row, index)?, parts.iter().map(|&it| amount(row, it?)).sum::<Option<f64>>()?);
            Some((total - sum).abs() <= if total.fract() == 0.0 && total > 5.0 { 1.0 } else { 1e-6 })
        };
        let fitting: Vec<bool> = self.layout.rows().filter_map(fits).collect();
        !fitting.is_empty() && fitting.iter().all(|&fits| fits)
    }

    fn beside_the_others(&self, index: usize, label: &Label) -> (Option<Role>, &'static str) {
        let (role, is_move_list) = (label.role, !self.has(Role::Time));
        let has_start = self.has(Role::Startup) || self.has(Role::FirstActive);
        match role {
            _ if !role.applies(is_move_list) => (None, ""),
            // An attack needs no name, so its `ID` is not made into one.
            Role::Name if !is_move_list && label.rank > Role::NEAR => (None, ""),
            Role::Name if is_move_list && self.lists_enemies() && self.column(role) == Some(index) => {
                (Some(Role::Attacker), "was read as the enemy, since each row has a health of its own")
            }
            Role::Active if is_move_list && self.holds_ranges(index) => {
                (Some(Role::ActiveFrames), if has_start { "" } else { "was read as the first and last active moments" })
            }
            Role::FirstActive if self.has(Role::Startup) && (self.has(Role::Active) || !self.has(Role::LastActive)) => {
                (None, "")
            }
            // Beside an active time, `End` may be the recovery.
            Role::LastActive if !has_start || self.has(Role::Active) => (None, ""),
            Role::Total if !has_start && !self.has(Role::Active) && !self.has(Role::ActiveFrames) => {
                (Some(role).filter(|_| label.unit.is_some()), "")
            }
            Role::Chip if !self.holds_shares(index, label) => {
                (None, "was ignored: chip is a share of the damage, such as 25%, and these may be points")
            }
            _ => (Some(role), ""),
        }
    }

    fn lists_enemies(&self) -> bool {
        let Some(health) = self.column(Role::Health).filter(|_| !self.has(Role::Attacker)) else { return false };
        let amounts = self.amounts(health);
        amounts.len() == self.layout.rows().count()
            && amounts.iter().all(|&amount| amount > 0.0)
            && amounts.iter().any(|&amount| amount != amounts[0])
    }

    /// `7-9` beside a wind-up of 6 or 7 is frames 7 to 9, and not "between 7 and 9 frames".
    fn holds_ranges(&self, index: usize) -> bool {
        let start = self.column(Role::Startup).or(self.column(Role::FirstActive));
        let is_range = |row: &[String]| {
            let (first, rest) = leading(row.get(index)?)?;
            let is_range = rest.trim_start_matches([' ', 'f']).starts_with(['-', '~', '–', '〜']);
            let Some(start) = start else { return Some(is_range) };
            let is_at_start = (0.0..=1.0).contains(&(first - leading(row.get(start)?)?.0));
            (is_range || !is_at_start).then_some(is_range && is_at_start)
        };
        let votes: Vec<bool> = self.layout.rows().filter_map(is_range).collect();
        2 * votes.iter().filter(|&&is_range| is_range).count() > votes.len()
    }

    fn holds_shares(&self, index: usize, label: &Label) -> bool {
        let bare = self.cells(index).filter(|cell| !cell.contains('%')).filter_map(|cell| Some(leading(cell)?.0));
        let bare: Vec<f64> = bare.collect();
        let may_be_points = label.title == "chipdamage" && !bare.is_empty() && bare.iter().all(|it| it.fract() == 0.0);
        self.layout.is_in_percent(index) || !may_be_points && bare.iter().all(|&amount| amount <= 1.0)
    }
}

/// The number that a cell starts with, roughly, and the rest of it.
fn leading(cell: &str) -> Option<(f64, &str)> {
    let cell = cell.trim_start_matches(['i', '\'', '~']);
    let end =
        cell.find(|letter: char| !letter.is_ascii_digit() && letter != '.' && letter != ',').unwrap_or(cell.len());
    Some((cell[..end].trim_end_matches(',').replace(',', ".").parse().ok()?, &cell[end..]))
}
