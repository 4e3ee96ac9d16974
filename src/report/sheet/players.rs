//! One fight's player table, with a bar for each figure.

use askama::Template;

use crate::analysis::{PlayerChange, PlayerRow};
use crate::model::{Fight, Metric, Player};
use crate::report::text::{has_a_row, measured};
use crate::units::Unit;
use crate::units::number::rounded;

/// The damage itself stands beside its share, which stays the same when every hit grows.
const METRICS: [Metric; 5] =
    [Metric::DeathShare, Metric::DamageThrough, Metric::DamageShare, Metric::ParryShare, Metric::BreaksPerMinute];

#[derive(Template)]
#[template(path = "players.html")]
pub struct PlayerTable {
    titles: [&'static str; METRICS.len()],
    rows: Vec<(Player, [Cell; METRICS.len()])>,
}

/// Its template has escaped whatever it holds.
impl askama::filters::HtmlSafe for PlayerTable {}

struct Cell {
    figure: String,
    /// The bar's length.
    percent: String,
    /// Against the baseline, where it is more than the noise.
    change: Option<String>,
}

impl PlayerTable {
    pub fn new(fight: &Fight, table: &[PlayerRow], changes: Option<&[PlayerChange]>) -> Self {
        let longest = |metric: Metric| match metric.unit() {
            Unit::Share => 1.0,
            _ => table.iter().map(|row| row.stats[metric].mean).fold(f64::MIN_POSITIVE, f64::max),
        };
        let cell = |index: usize, metric: Metric| Cell {
            figure: measured(metric, table[index].stats[metric]),
            percent: rounded(100.0 * table[index].stats[metric].mean / longest(metric), 0),
            change: changes
                .map(|changes| &changes[index])
                .filter(|row| row.moved(metric))
                .map(|row| row.change(metric).words(metric)),
        };
        let row = |index: usize| (table[index].player, METRICS.map(|metric| cell(index, metric)));
        let rows = (0..table.len()).filter(|&index| has_a_row(fight, table[index].player));
        Self { titles: METRICS.map(Metric::title), rows: rows.map(row).collect() }
    }
}
