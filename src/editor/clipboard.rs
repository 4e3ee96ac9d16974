//! Copying from the timeline, and pasting onto it from Guardsmith or a spreadsheet.

use super::timeline_edit::Group;
use super::{Edit, Editor, Request, TimelineEdit};
use crate::format::table;
use crate::units::number::counted;

/// The last copy. The system clipboard holds only its `text`, which a spreadsheet can take.
pub(super) struct Clip {
    group: Group,
    text: String,
}

impl Editor {
    /// From the selection's first wind-up to its last recovery, in seconds.
    pub fn selection_extent(&self) -> std::ops::Range<f64> {
        Group::of(self.replay.fight(), &self.focus.selection).extent()
    }

    pub(super) fn copy(&mut self) {
        if self.focus.selection.is_empty() || !self.can_edit_fight() {
            return;
        }
        let group = Group::of(self.replay.fight(), &self.focus.selection);
        let text = if group.attacks.is_empty() {
            group
                .holds
                .iter()
                .fold("from\tto\n".into(), |text: String, hold| format!("{text}{}\t{}\n", hold.from, hold.to))
        } else {
            table::copy_attacks(&group.attacks)
        };
        self.tell(format!(
            "Copied {} and {}",
            counted(group.attacks.len(), "attack"),
            counted(group.holds.len(), "hold")
        ));
        self.requests.push(Request::Copy(text.clone()));
        self.clip = Some(Clip { group, text });
    }

    /// The editor's own copy lands at the playhead; anything else is read as a table, and previewed first.
    pub(super) fn paste(&mut self, text: &str) {
        // Clipboards may change line endings and drop a byte order mark.
        let lines = |text: &str| text.trim_start_matches('\u{feff}').trim().replace('\r', "");
        match self.clip.as_ref().filter(|clip| lines(&clip.text) == lines(text)) {
            Some(clip) if self.can_edit_fight() => {
                let rate = self.shown.tick_rate;
                let by = i64::from(self.playback.clock.tick()) - i64::from(clip.group.first_tick(rate));
                let Group { attacks, holds } = clip.group.moved(by, rate);
                self.edit(Edit::Timeline(TimelineEdit::Insert(attacks, holds)));
            }
            _ => self.import_pasted(text),
        }
    }
}
