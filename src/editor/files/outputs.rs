//! Files for people to read: the review sheet and tables.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file_name;
use crate::analysis::{Detail, sweep_each};
use crate::editor::{Asked, Choice, Editor, FileAction, Purpose, Question, Request};
use crate::format::table;
use crate::host::{IN_BROWSER, Lane, Seen};
use crate::report::{self, SheetInput};
use crate::sim::{Cancelled, Progress};

/// The text of a file that takes many runs to make. It is asked for once, and holds all that it is about.
#[derive(PartialEq, Serialize, Deserialize)]
pub enum Output {
    Sheet(SheetInput),
    Summary(SheetInput),
    Sweeps,
}

pub(super) struct Pending {
    path: PathBuf,
    /// Makes the file of the output.
    finish: Box<dyn FnOnce(&str) -> String>,
}

impl Question for Output {
    type Answer = String;
    const LANE: Lane = Lane::Slow;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<String, Cancelled> {
        match self {
            Self::Sheet(input) => report::sheet(input, progress),
            Self::Summary(input) => report::summary_html(input, progress),
            Self::Sweeps => {
                let keys = Vec::from_iter(asked.tuning.values.tunable().map(Into::into));
                Ok(report::csv::sweeps(&sweep_each(asked.tuning, &keys, None, Detail::Whole, progress)?))
            }
        }
    }
}

impl Editor {
    pub(super) fn start_output(
        &mut self,
        output: Output,
        path: PathBuf,
        finish: impl FnOnce(&str) -> String + 'static,
    ) {
        self.await_output(&path);
        self.tell(format!("Writing {}…", file_name(&path)));
        self.files.pending = Some(Pending { path, finish: Box::new(finish) });
        self.questions.forget::<Output>("");
        self.answer(output);
    }

    pub(super) fn poll_output(&mut self) {
        let Some(text) = self.questions.last::<Output>("").fresh() else { return };
        self.questions.forget::<Output>("");
        if let Some(Pending { path, finish }) = self.files.pending.take() {
            self.write_output(&path, finish(&text).as_bytes());
        }
    }

    pub(in crate::editor) fn cancel_output(&mut self) {
        self.questions.forget::<Output>("");
        if let Some(Pending { path, .. }) = self.files.pending.take() {
            self.tell(format!("{} was cancelled", file_name(&path)));
        }
    }

    pub(super) fn start_review(&mut self, path: PathBuf) {
        let file = self.files.tuning_path().map_or_else(|| self.suggested_path(Purpose::SaveAs), Path::to_path_buf);
        let (name, baseline) = (PathBuf::from(file_name(&file)), self.focus.baseline.clone());
        let is_saved = !self.document.is_unsaved() && self.files.tuning_path().is_some();
        let input = SheetInput::of(self.document.tuning(), &self.focus.variants, baseline, &name, is_saved);
        self.start_output(Output::Sheet(input), path, str::to_owned);
    }

    pub(super) fn start_picture(&mut self, path: PathBuf) {
        self.await_output(&path);
        self.requests.push(Request::SavePicture(path));
    }

    /// The user agreed to replace what the file holds now, and not what may be put there while the output is made.
    fn await_output(&mut self, path: &Path) {
        self.files.awaited.remove(path);
        self.files.awaited.extend(Seen::now(path).map(|seen| (path.into(), seen)));
    }

    pub(super) fn write_table(&mut self, purpose: Purpose, path: &Path) {
        let text = match purpose {
            Purpose::AttackTable => table::write(&self.replay.fight().attacks),
            _ if self.focus.mistake.is_some() => return self.warn("Not saved: switch the mistake off first", None),
            Purpose::TraceTable => report::csv::trace(self.replay.fight(), &self.replay.trace),
            _ => return self.start_output(Output::Sweeps, path.into(), str::to_owned),
        };
        self.write_output(path, text.as_bytes());
    }

    /// Writes a file that is not the document, and says how that went.
    pub fn write_output(&mut self, path: &Path, bytes: &[u8]) {
        let seen = self.files.awaited.remove(path).map_or_else(|| Seen::now(path), Ok);
        self.report_output(path, seen.and_then(|seen| seen.replace(bytes)));
    }

    pub(super) fn report_output(&mut self, path: &Path, outcome: Result<(), impl Display>) {
        match outcome {
            Ok(()) if IN_BROWSER => self.tell(format!("Downloaded {}", file_name(path))),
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
