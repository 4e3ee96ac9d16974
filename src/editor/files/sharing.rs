//! Shared pages: making one of what is on show, and opening one.

use std::path::{Path, PathBuf};

use super::Output;
use crate::analysis::Baseline;
use crate::editor::{Editor, Request};
use crate::host;
use crate::report::SheetInput;
use crate::share::{self, EditorPage, ShareError, Shared};

pub(super) const NOT_SHARED: &str = "The tuning cannot be shared";

/// A page, its payload and what its summary is to be of; or why it cannot be made.
type Draft = Result<(EditorPage, String, Option<SheetInput>), String>;

impl Editor {
    /// Opens on the verdict, with the baseline pinned. It has no file, so Save asks for one.
    pub fn open_shared(&mut self, shared: Shared) {
        self.focus.baseline = None;
        self.start_document(shared.document, None);
        if let Some(fight) = shared.fight.and_then(|name| self.document.tuning().fight_index(&name)) {
            self.focus.show_fight(self.document.tuning(), fight);
        }
        self.focus.variants = shared.variants;
        self.refresh();
        if let Some(baseline) = &shared.baseline {
            self.set_baseline(Baseline::of(baseline));
            self.refresh();
        }
    }

    pub(super) fn open_page(&mut self, path: &Path) {
        let read = |bytes: Vec<u8>| Shared::read(&share::payload_in(&bytes)?);
        match host::read_file(path).map_err(|it| it.to_string()).and_then(|it| read(it).map_err(|it| it.to_string())) {
            Ok(shared) => self.open_shared(shared),
            Err(error) => self.report_failure("The page could not be opened", format!("{}: {error}", path.display())),
        }
    }

    fn shared(&self, is_playtest: bool) -> Result<Shared, ShareError> {
        let (document, focus) = (self.document.tuning(), &self.focus);
        let fight = document.fights.get(focus.fight).filter(|fight| !is_playtest || fight.is_encounter());
        let shared = Shared::review(document, &focus.variants, fight.map(|it| &*it.name), focus.baseline.as_ref());
        if is_playtest { shared.into_playtest() } else { Ok(shared) }
    }

    pub(super) fn draft_page(&self, is_playtest: bool) -> Draft {
        let page = EditorPage::of(&host::editor_page()?).map_err(|error| format!("guardsmith.html: {error}"))?;
        let shared = self.shared(is_playtest).map_err(|error| error.to_string())?;
        let payload = shared.payload().map_err(|error| error.to_string())?;
        Ok((page, payload, (!is_playtest).then(|| shared.summary_input())))
    }

    pub(super) fn write_page(&mut self, path: PathBuf, is_playtest: bool) {
        match self.draft_page(is_playtest) {
            Err(error) => self.report_failure(NOT_SHARED, error),
            Ok((page, payload, None)) => self.write_output(&path, page.holding(&payload, "").as_bytes()),
            Ok((page, payload, Some(input))) => {
                self.start_output(Output::Summary(input), path, move |summary| page.holding(&payload, summary))
            }
        }
    }

    pub(super) fn copy_link(&mut self) {
        let Some(address) = host::page_address() else { return };
        match self.shared(false).and_then(|shared| shared.link(&address)) {
            Ok(link) => {
                self.requests.push(Request::Copy(link));
                self.tell("Copied a link that holds this tuning");
            }
            Err(error) => self.report_failure(NOT_SHARED, error),
        }
    }
}
