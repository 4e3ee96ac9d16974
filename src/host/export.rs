//! Writes what a game loads, over nothing but an earlier export.

use std::io;
use std::path::{Path, PathBuf};

use super::machine::behind_links;
use super::{Contents, Planned, SaveError, Seen, exported_sheets, in_words};
use crate::engines::c_preset;
use crate::format::read::{self, Resemblance};
use crate::format::{Format, table, write};
use crate::model::Tuning;

/// The forms that an exported preset can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PresetForm {
    #[default]
    Json,
    Ron,
    Header,
}

impl PresetForm {
    pub fn of_path(path: &Path) -> Option<Self> {
        match Format::of_path(path) {
            Some(Format::Json) => Some(Self::Json),
            Some(Format::Ron) => Some(Self::Ron),
            None => (ending(path) == "h").then_some(Self::Header),
        }
    }

    /// A header's constant is named after its file.
    pub fn text(self, tuning: &Tuning, path: &Path) -> String {
        match self {
            Self::Json => write::preset(tuning, Format::Json),
            Self::Ron => write::preset(tuning, Format::Ron),
            Self::Header => c_preset::header(tuning, &split_name(path).0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exported {
    Written,
    /// The file already held this, and was not touched.
    Unchanged,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{}: a preset's name must end in .ron or .json, or in .h for C", path.display())]
    UnknownFormat { path: PathBuf },
    #[error("{}: a move list's name must end in .csv, .tsv or .json", path.display())]
    UnknownMovesFormat { path: PathBuf },
    #[error("the tuning has no enemies, so it has no moves to export")]
    NoMoves,
    #[error("{} is a tuning file, which an export never overwrites; use a name such as NAME.guard.ron", path.display())]
    IsTuning { path: PathBuf },
    #[error("{} is a preset, which moves never overwrite; use a name such as NAME.moves.json", path.display())]
    IsPreset { path: PathBuf },
    #[error("{} {why}, so it was left alone", path.display())]
    HoldsOther { path: PathBuf, why: &'static str },
    #[error("{} is a preset of a newer version than this program writes, so it was left alone", path.display())]
    NewerVersion { path: PathBuf },
    #[error("cannot read {}: {}", path.display(), in_words(cause))]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// An export that is ready to be written, and what its file holds so far.
#[derive(Debug)]
pub struct Export {
    seen: Seen,
    old: Vec<u8>,
    new: String,
    /// Why the file may not be replaced unasked.
    objection: Option<&'static str>,
    /// For a sheet: where it is remembered as exported.
    data_dir: Option<PathBuf>,
}

impl Export {
    /// `tuning` is the document as the file's variants see it.
    pub fn of(file: &Planned, tuning: &Tuning, data_dir: Option<&Path>) -> Result<Self, ExportError> {
        match file.contents {
            Contents::Preset => Self::preset(&file.path, tuning),
            Contents::Moves => Self::moves(&file.path, tuning, data_dir),
        }
    }

    /// `tuning`'s preset, in the form that the path's ending names.
    pub fn preset(path: &Path, tuning: &Tuning) -> Result<Self, ExportError> {
        let form = PresetForm::of_path(path).ok_or_else(|| ExportError::UnknownFormat { path: path.into() })?;
        let (seen, old, resemblance) = inspect(path)?;
        let is_export = resemblance == Resemblance::Preset || c_preset::is_ours(&old);
        Ok(Self {
            seen,
            old,
            new: form.text(tuning, path),
            objection: (!is_export).then_some("exists and is not a preset"),
            data_dir: None,
        })
    }

    /// The moves of `tuning`'s enemies, as a table or as JSON.
    fn moves(path: &Path, tuning: &Tuning, data_dir: Option<&Path>) -> Result<Self, ExportError> {
        let enemies = &tuning.enemies;
        let new = match ending(path).as_str() {
            _ if enemies.is_empty() => return Err(ExportError::NoMoves),
            "csv" => table::write_moves(enemies),
            "tsv" => table::write_moves_with_tabs(enemies),
            "json" => table::moves_json(enemies, tuning.tick_rate),
            _ => return Err(ExportError::UnknownMovesFormat { path: path.into() }),
        };
        let (seen, old, resemblance) = inspect(path)?;
        if resemblance == Resemblance::Preset {
            return Err(ExportError::IsPreset { path: path.into() });
        }
        let is_sheet = ending(path) != "json";
        let is_export = if is_sheet { header(&old) == header(new.as_bytes()) } else { read::is_move_list(&old) };
        let objection = match is_export {
            _ if is_sheet && exported_sheets::includes(data_dir, &old) => None,
            true => is_sheet.then_some("is not as you last exported it, and may hold edits to import first"),
            false => Some("exists and is not an exported move list"),
        };
        Ok(Self { seen, old, new, objection, data_dir: data_dir.filter(|_| is_sheet).map(PathBuf::from) })
    }

    /// Whether the file holds this already. Git may have changed the line endings on checkout.
    pub fn is_fresh(&self) -> bool {
        str::from_utf8(&self.old).is_ok_and(|old| old == self.new || old.replace("\r\n", "\n") == self.new)
    }

    /// Whether the file holds something that is no export.
    pub fn holds_other(&self) -> bool {
        self.objection.is_some() && !self.old.trim_ascii().is_empty()
    }

    /// The name in the preset that the file holds.
    pub fn name_held(&self) -> Option<String> {
        read::parse(&self.old, None).ok().map(|loaded| loaded.tuning.name)
    }

    /// A file that [holds something else](Self::holds_other) is replaced only with `overwrite_other`.
    pub fn write(&self, overwrite_other: bool) -> Result<Exported, ExportError> {
        let outcome = match self.objection.filter(|_| self.holds_other() && !overwrite_other) {
            _ if self.is_fresh() => Exported::Unchanged,
            Some(why) => return Err(ExportError::HoldsOther { path: self.seen.path().into(), why }),
            None => self.seen.replace(self.new.as_bytes()).map(|()| Exported::Written)?,
        };
        exported_sheets::add(self.data_dir.as_deref(), self.new.as_bytes());
        Ok(outcome)
    }
}

/// Refuses what no export ever replaces.
fn inspect(path: &Path) -> Result<(Seen, Vec<u8>, Resemblance), ExportError> {
    if is_named_as_tuning(path) || is_named_as_tuning(&behind_links(path)) {
        return Err(ExportError::IsTuning { path: path.into() });
    }
    let (seen, old) = Seen::read(path).map_err(|cause| ExportError::Unreadable { path: path.into(), cause })?;
    match read::resemblance(&old) {
        Resemblance::Tuning => Err(ExportError::IsTuning { path: path.into() }),
        Resemblance::NewerPreset => Err(ExportError::NewerVersion { path: path.into() }),
        resemblance => Ok((seen, old, resemblance)),
    }
}

fn is_named_as_tuning(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains(".tuning."))
}

fn header(table: &[u8]) -> Option<&[u8]> {
    table.strip_prefix("\u{feff}".as_bytes()).unwrap_or(table).split(|byte| b"\r\n".contains(byte)).next()
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `hero` and `.guard.json` for `game/hero.guard.json`.
pub(super) fn split_name(path: &Path) -> (String, String) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    let is_kind = |word: &str| ["guard", "moves"].iter().any(|kind| word.eq_ignore_ascii_case(kind));
    let stem = stem.rsplit_once('.').filter(|(_, last)| is_kind(last)).map_or(stem, |(stem, _)| stem);
    (stem.into(), name[stem.len()..].into())
}
