//! Bringing a table in, by way of a preview.

use std::path::Path;

use super::{Editor, Prompt};
use crate::format::table::{self, Table, TableError};
use crate::host;

#[derive(Clone, Debug)]
pub struct ImportPreview {
    pub name: String,
    pub table: Table,
}

#[derive(Clone, Debug)]
pub enum ImportAction {}

impl Editor {
    pub(super) fn import(&mut self, action: ImportAction) {
        match action {}
    }

    /// For a table that was picked or dropped. `name` is its file's, without the ending.
    pub(super) fn import_file(&mut self, path: &Path, name: &str) {
        self.preview_import(name, host::load_table(path, self.shown.tick_rate));
    }

    pub(super) fn import_pasted(&mut self, text: &str) {
        self.preview_import("Pasted attacks", table::read(text.as_bytes(), self.shown.tick_rate));
    }

    fn preview_import(&mut self, name: &str, table: Result<Table, TableError>) {
        match table {
            Ok(table) => self.prompt = Some(Prompt::Import(ImportPreview { name: name.into(), table })),
            Err(error) => self.report_failure("The table could not be read", error),
        }
    }
}
