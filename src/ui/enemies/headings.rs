//! Which columns each table has. A number's heading comes from its row.

use super::fare::Figure;
use crate::editor::{EnemyColumn, EnemyTable};
use crate::model::{Formation, Row, Tuning};
use crate::units::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// The only kind that the cursor visits.
    Typed(EnemyColumn),
    /// A move's lengths, drawn to scale.
    Timing,
    /// How the chosen player meets the move.
    Answer,
    Fare(Figure),
    /// Which phase of whom.
    Phase,
    /// What an enemy or a phase has.
    Summary,
    /// The button that shows an encounter in Tune.
    Open,
}

#[derive(Clone, Copy)]
pub struct Heading {
    pub slot: Slot,
    /// The least that it takes.
    pub width: f32,
    /// Its share of any width that is left over.
    pub growth: f32,
    pub lines: [&'static str; 2],
    pub help: &'static str,
    is_extra: bool,
}

fn typed(column: EnemyColumn, width: f32, lines: [&'static str; 2], help: &'static str) -> Heading {
    shown(Slot::Typed(column), width, lines, help)
}

fn shown(slot: Slot, width: f32, lines: [&'static str; 2], help: &'static str) -> Heading {
    Heading { slot, width, growth: 0.0, lines, help, is_extra: false }
}

/// The second line of a length's heading is its unit.
fn number(row: &'static Row) -> Heading {
    let split = row.title.rsplit_once(' ').filter(|_| row.unit != Unit::Seconds);
    let (upper, lower) = split.unwrap_or((row.title, if row.unit == Unit::Metres { "metres" } else { "" }));
    let least = if row.unit == Unit::Seconds { 52.0 } else { 38.0 };
    let width =
        (upper.len().max(lower.len()) as f32 * 6.1 + 12.0).max(least) + if upper == "Damage" { 5.0 } else { 0.0 };
    typed(EnemyColumn::Number(row), width, [upper, lower], row.meaning)
}

impl Heading {
    fn growing(self, growth: f32) -> Self {
        Self { growth, ..self }
    }

    fn rare(self) -> Self {
        Self { is_extra: true, ..self }
    }

    /// Its column, if that is shown only when it is in use or asked for.
    pub fn extra(&self) -> Option<EnemyColumn> {
        match self.slot {
            Slot::Typed(column) if self.is_extra => Some(column),
            _ => None,
        }
    }
}

/// The numbers with these keys, and then the table's others as rare ones.
fn numbers(table: EnemyTable, usual: &[&str]) -> Vec<Heading> {
    let rest = table.numbers().into_iter().filter_map(EnemyColumn::row).filter(|row| !usual.contains(&row.key));
    let usual = usual.iter().filter_map(|key| table.number(key).row());
    usual.map(number).chain(rest.map(|row| number(row).rare())).collect()
}

/// Every column that a table can show, from the left.
pub fn of(table: EnemyTable) -> Vec<Heading> {
    use EnemyColumn::{FollowUps, Name, Owner, Phases, Spawns, Steps};
    const TIMING: &str =
        "The wind-up, a held pose in amber, a line for each hit, then the active time and the recovery";
    const OWNER: &str = "Whose it is. Type another name to give it to that enemy, or to a new one.";
    const FOLLOW_UPS: &str =
        "Further hits, as 8f: 12, 10f: 20. A gap alone repeats the first hit; 8f: 12/30 adds a guard damage.";
    const SPAWNS: &str = "As Knight, Archer at 40°. Angles are from straight ahead, and positive to the right.";
    let fare = |figure, width, lines, help| shown(Slot::Fare(figure), width, lines, help);
    let (before, usual, after): (_, &[&str], _) = match table {
        EnemyTable::Moves => (
            vec![
                typed(Owner, 52.0, ["Enemy", ""], OWNER).growing(0.5),
                typed(Name, 80.0, ["Move", ""], "Renaming a move keeps it in its combos and fights").growing(1.5),
                shown(Slot::Answer, 52.0, ["Answer", ""], "What works best against it for this player"),
                fare(Figure::Parried, 50.0, ["Parried", ""], "The share of its hits that are parried"),
                fare(Figure::Through, 56.0, ["Damage", "through"], "The damage that it does in an average run"),
                fare(Figure::Kills, 42.0, ["Kills", ""], "The share of runs in which it lands the killing blow"),
                shown(Slot::Timing, 64.0, ["Timing", ""], TIMING).growing(4.0),
            ],
            &["startup", "active", "recovery", "damage", "weight", "parryable", "unblockable"],
            vec![
                typed(Phases, 50.0, ["In", "phases"], "Those that it is drawn in, as 2, 3. Empty means all.").rare(),
                typed(FollowUps, 130.0, ["Follow-ups", "gap: damage"], FOLLOW_UPS).growing(2.0).rare(),
            ],
        ),
        EnemyTable::Enemies => (
            vec![
                typed(Name, 110.0, ["Enemy", ""], "Renaming an enemy keeps it in its fights").growing(1.0),
                shown(Slot::Summary, 190.0, ["", ""], "").growing(4.0),
            ],
            &["min", "max", "health", "posture"],
            vec![
                typed(
                    EnemyColumn::Formation,
                    76.0,
                    ["Formation", ""],
                    "Where it stands in company: loose, surround, or wall, in which one attacks at a time",
                )
                .rare(),
            ],
        ),
        EnemyTable::Phases => (
            vec![
                shown(Slot::Phase, 180.0, ["Phase", ""], "Phase 1 is the start, and needs no row").growing(1.0),
                shown(Slot::Summary, 190.0, ["", ""], "").growing(4.0),
            ],
            &["below", "speed", "min", "max"],
            Vec::new(),
        ),
        EnemyTable::Combos => (
            vec![
                typed(Owner, 100.0, ["Enemy", ""], "Whose it is"),
                typed(Name, 140.0, ["Combo", ""], "Moves that are played back to back"),
                typed(Steps, 200.0, ["Moves", "in order"], "Names with commas between them").growing(1.0),
            ],
            &["weight"],
            vec![shown(Slot::Timing, 140.0, ["Timing", ""], TIMING).growing(1.0)],
        ),
        EnemyTable::Encounters => (
            vec![
                typed(Name, 160.0, ["Encounter", ""], "A fight whose enemies choose their moves anew in each run"),
                typed(Spawns, 200.0, ["Enemies", "and their angles"], SPAWNS).growing(1.0),
            ],
            &["atOnce", "duration", "health"],
            vec![shown(Slot::Open, 124.0, ["", ""], "")],
        ),
    };
    [before, numbers(table, usual), after].concat()
}

/// Whether a rare column is shown unasked. The arena's are not: Play has them all.
pub fn is_called_for(column: EnemyColumn, table: EnemyTable, tuning: &Tuning) -> bool {
    match (column, column.row().map_or("", |row| row.key)) {
        (EnemyColumn::Formation, _) => tuning.enemies.iter().any(|enemy| enemy.build.formation == Formation::Wall),
        (EnemyColumn::Number(row), _) if row.is_for_arena => false,
        (EnemyColumn::Phases, _) => tuning.enemies.iter().any(|enemy| !enemy.phases.is_empty()),
        (_, "postureRegen" | "stagger" | "staggerDamage") if tuning.enemies.iter().any(|it| it.posture.is_some()) => {
            true
        }
        _ => column.is_in_use(tuning, table),
    }
}

impl Slot {
    pub fn title(self) -> &'static str {
        match self {
            Self::Typed(column) => column.title(),
            Self::Timing => "Timing",
            Self::Answer => "Answer",
            Self::Fare(figure) => figure.title(),
            Self::Phase => "Phase",
            Self::Summary => "Summary",
            Self::Open => "Open",
        }
    }

    pub fn is_number(self) -> bool {
        match self {
            Self::Typed(column) => column.row().is_some() && !column.is_switch(),
            _ => matches!(self, Self::Fare(_)),
        }
    }
}
