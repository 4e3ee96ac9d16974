//! One fight's player table, with a bar for each figure.

use askama::Template;

use crate::analysis::{PlayerChange, PlayerRow, TABLE_METRICS};
use crate::model::{Metric, Player};
use crate::report::measured;
use crate::units::Unit;
use crate::units::number::rounded;

#[derive(Template)]
#[template(path = "players.html")]
pub struct PlayerTable {
    titles: [&'static str; TABLE_METRICS.len()],
    rows: Vec<(Player, [Cell; TABLE_METRICS.len()])>,
}

/// Its template has escaped whatever it holds.
impl askama::filters::HtmlSafe for PlayerTable {}

struct Cell {
    figure: String,
    /// The bar's length.
    percent: String,
    /// Against the baseline, unless the two agree exactly.
    change: Option<String>,
}

impl PlayerTable {
    pub fn new(table: &[PlayerRow], changes: Option<&[PlayerChange]>) -> Self {
        let longest = |metric: Metric| match metric.unit() {
            Unit::Share => 1.0,
            _ => table.iter().map(|row| row.stats[metric].mean).fold(f64::MIN_POSITIVE, f64::max),
        };
        let cell = |index: usize, metric: Metric| Cell {
            figure: measured(metric, table[index].stats[metric]),
            percent: rounded(100.0 * table[index].stats[metric].mean / longest(metric), 0),
            change: changes
                .map(|changes| &changes[index])
                .filter(|row| row.before[metric] != row.after[metric])
                .map(|row| row.change(metric).words(metric)),
        };
        let row = |index: usize| (table[index].player, TABLE_METRICS.map(|metric| cell(index, metric)));
        Self { titles: TABLE_METRICS.map(Metric::title), rows: (0..table.len()).map(row).collect() }
    }
}
