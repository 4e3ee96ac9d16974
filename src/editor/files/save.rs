//! Saving the document. Whatever on disk a save would destroy is asked about first, and backed up.

use std::path::Path;

use super::{Source, file_name};
use crate::editor::{Choice, Editor, FileAction, Purpose};
use crate::format::read::{self, Resemblance};
use crate::format::write::{self, Destination};
use crate::format::{Format, Kind};
use crate::host::{self, Fingerprint, SaveError, Seen};
use crate::model::{Tuning, limits};

impl Editor {
    pub(super) fn save(&mut self) {
        match self.files.tuning_path().map(Path::to_path_buf) {
            Some(path) => self.save_to(&path),
            None => self.file_now(FileAction::Ask(Purpose::SaveAs)),
        }
    }

    pub(super) fn save_to(&mut self, path: &Path) {
        let (seen, old) = match Seen::read(path) {
            Ok(read) => read,
            Err(cause) => return self.report_failed_save(&SaveError { path: path.into(), cause }),
        };
        let Some(loss) = self.what_saving_would_lose(path, &old) else { return self.write_document(&seen, None) };
        let choices = vec![
            Choice::new("Back up and save", FileAction::SaveWithBackup(path.into())),
            Choice::new("Save as…", FileAction::Ask(Purpose::SaveAs)),
        ];
        let message = format!("{loss} The present file will be kept beside it as a backup.");
        self.ask(format!("Save over {}?", file_name(path)), message, choices, "Cancel");
    }

    pub(super) fn save_with_backup(&mut self, path: &Path) {
        match Seen::now(path).and_then(|seen| Ok((seen, host::back_up(path)?))) {
            Ok((seen, backup)) => self.write_document(&seen, Some(&backup)),
            Err(error) => self.report_failed_save(&error),
        }
    }

    fn what_saving_would_lose(&self, path: &Path, old: &[u8]) -> Option<&'static str> {
        let comments = || {
            write::drops_comments(old, &self.text_for(path))
                .then_some("It has hand-written comments that saving drops.")
        };
        match self.files.source.as_ref().filter(|source| source.path == path && source.kind == Kind::Tuning) {
            _ if old.is_empty() => None,
            Some(Source { fingerprint: None, .. }) => Some("It may have changed since the recovered work was done."),
            Some(source) if source.fingerprint != Some(Fingerprint::of(old)) => {
                Some("Something else has changed it since it was opened.")
            }
            Some(_) => comments(),
            None => match read::parse(old, Format::of_path(path)) {
                Ok(other) if other.kind == Kind::Preset => {
                    Some("It is a preset that a game may load, and would become a tuning file.")
                }
                Ok(_) => comments(),
                Err(_) => (read::resemblance(old) != Resemblance::Other)
                    .then_some("It is a tuning or preset that cannot be read, as when a merge is unfinished."),
            },
        }
    }

    fn text_for(&self, path: &Path) -> String {
        let (mut tuning, source) = (Tuning::clone(self.document.tuning()), self.files.source.as_ref());
        let original = source.map_or(&[][..], |source| &source.bytes);
        let spelt = read::parse(original, None).map(|loaded| loaded.tuning.exports).unwrap_or_default();
        for target in &mut tuning.exports {
            let meant = Path::new(&target.path);
            let as_spelt = spelt.iter().find(|it| host::resolve_target(path, &it.path) == meant);
            target.path = as_spelt.map_or_else(|| host::relative_target(path, meant), |it| it.path.clone());
        }
        let is_source = source.is_some_and(|source| source.path == path);
        let destination = if is_source { Destination::SameFile } else { Destination::OtherFile };
        write::revised(original, &tuning, Format::of_path(path).unwrap_or(Format::Ron), destination)
    }

    fn write_document(&mut self, seen: &Seen, backup: Option<&Path>) {
        let (path, text) = (seen.path(), self.text_for(seen.path()));
        if text.len() > limits::FILE_BYTES {
            let cause = format!("it would pass the size limit of {} MB, and not open again", limits::FILE_BYTES >> 20);
            return self.report_failed_save(&SaveError { path: path.into(), cause: std::io::Error::other(cause) });
        }
        if let Err(error) = seen.replace(text.as_bytes()) {
            return self.report_failed_save(&error);
        }
        let source = Source {
            path: path.into(),
            kind: Kind::Tuning,
            bytes: text.as_bytes().into(),
            fingerprint: Some(Fingerprint::of(text.as_bytes())),
        };
        self.files.set_source(Some(source));
        self.files.consent.keep_for(path);
        self.document.mark_saved();
        self.remember_recent(path);
        let backup = backup.map(|backup| format!("; the old file is kept as {}", file_name(backup)));
        let verb = if host::IN_BROWSER { "Downloaded" } else { "Saved" };
        self.tell(format!("{verb} {}{}", file_name(path), backup.unwrap_or_default()));
        if let Some(action) = self.files.after_save.take() {
            self.file_now(action);
        }
    }

    fn report_failed_save(&mut self, error: &SaveError) {
        let message = format!("{error}\n\nThe file on disk is as it was, and your work is still here.");
        self.ask(
            "The tuning was not saved",
            message,
            vec![Choice::new("Save as…", FileAction::Ask(Purpose::SaveAs))],
            "Cancel",
        );
    }
}
