//! Files for people to read: the review sheet and tables.

use std::path::{Path, PathBuf};

use super::file_name;
use crate::editor::{Choice, Editor, FileAction, Purpose};
use crate::format::table;
use crate::host;
use crate::report::{self, SheetInput};

impl Editor {
    pub(super) fn start_review(&mut self, path: PathBuf) {
        let (variant, baseline) = (self.focus.variants.as_slice(), self.focus.baseline.clone());
        let file = self.files.tuning_path().map_or_else(|| self.suggested_path(Purpose::SaveAs), Path::to_path_buf);
        let (file, out) = (PathBuf::from(file_name(&file)), PathBuf::from(report::SHEET_NAME));
        let mut command = report::remake_command_for(&file, &out, variant, baseline.as_ref());
        if self.document.is_unsaved() || self.files.tuning_path().is_none() {
            command += "  # once the tuning is saved";
        }
        self.results.make_sheet(SheetInput { tuning: self.exported(variant), baseline, command }, path);
        self.tell("Writing the review sheet…");
    }

    pub(super) fn write_table(&mut self, purpose: Purpose, path: &Path) {
        let text = match purpose {
            Purpose::AttackTable => Some(table::write(&self.replay.fight().attacks)),
            _ if self.focus.mistake.is_some() => return self.warn("Not saved: switch the mistake off first", None),
            Purpose::TraceTable => Some(report::csv::trace(self.replay.fight(), &self.replay.trace)),
            _ => {
                let sweeps: Option<Vec<_>> =
                    self.sliders().into_iter().map(|key| self.results.sweep(key).fresh().cloned()).collect();
                sweeps.map(|sweeps| report::csv::sweeps(&sweeps))
            }
        };
        match text {
            Some(text) => self.write_output(path, text.as_bytes()),
            None => {
                let retry = FileAction::Chosen { purpose, path: path.into(), asked: true };
                self.warn("Not saved: the sweeps are not finished yet", Some(Choice::new("Retry", retry)));
            }
        }
    }

    /// Writes a file that is not the document, and says how that went.
    pub fn write_output(&mut self, path: &Path, bytes: &[u8]) {
        match host::write_atomic(path, bytes) {
            Ok(()) => {
                self.tell(format!("Wrote {}", path.display()));
                self.notice
                    .iter_mut()
                    .for_each(|notice| notice.offer = Some(Choice::new("Open", FileAction::Reveal(path.into()))));
            }
            Err(error) => self.report_failure("The file was not written", error),
        }
    }
}
