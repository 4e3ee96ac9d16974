//! What differs from the baseline.

use std::sync::Arc;

use eframe::egui::{Id, Ui};

use crate::analysis::{Baseline, Difference, Snapshot};
use crate::editor::Editor;

/// Kept from frame to frame, as a large tuning takes a while to go through.
pub fn differences(ui: &Ui, editor: &Editor, rival: &Baseline) -> Arc<Vec<Difference>> {
    let (id, sides) = (Id::unique("differences"), (Snapshot::from(editor.shown.clone()), rival.clone()));
    let kept = ui.data(|data| data.get_temp::<((Snapshot, Baseline), Arc<Vec<Difference>>)>(id));
    let found = kept.filter(|kept| kept.0 == sides).map_or_else(|| rival.differences(&editor.shown).into(), |it| it.1);
    ui.data_mut(|data| data.insert_temp(id, (sides, Arc::clone(&found))));
    found
}

/// A line for each value, and for each of the first few other changes.
pub fn listed(ui: &Ui, editor: &Editor, rival: &Baseline) -> Vec<String> {
    const MOST_LISTED: usize = 12;
    let values = rival.changes(&editor.shown).into_iter().map(|it| {
        let row = it.key.row();
        format!("{}: {}", row.title, editor.show_change(row.unit, [it.before, it.after]))
    });
    let others = differences(ui, editor, rival);
    let mut lines = Vec::from_iter(values.chain(others.iter().take(MOST_LISTED).map(Difference::to_string)));
    lines.extend((others.len() > MOST_LISTED).then(|| format!("and {} more", others.len() - MOST_LISTED)));
    lines
}
