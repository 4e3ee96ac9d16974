//! What can be asked of the editor that involves a file.

use std::path::PathBuf;

use crate::editor::Edit;
use crate::engines::Engine;
use crate::host::PresetForm;
use crate::model::ExportTarget;

#[derive(Clone, Debug)]
pub enum FileAction {
    New,
    OpenBundled(usize),
    Quit,
    Save,
    /// Asks for a path, then does `Chosen`.
    Ask(Purpose),
    /// `asked` says that a system dialog has already had any overwriting confirmed.
    Chosen {
        purpose: Purpose,
        path: PathBuf,
        asked: bool,
    },
    /// A file dropped on the window: a tuning, a preset or a table.
    Dropped(PathBuf),
    CopyLink,
    ExportAgain,
    SetExportOnChange(bool),
    SetExportForm(PresetForm),
    SetExportAllVariants(bool),
    /// What the text being typed would do if it were handed in, so that it counts as unsaved work.
    Draft(Option<Box<Edit>>),
    /// The rest are answers to questions.
    Discarding(Box<FileAction>),
    SaveAndThen(Box<FileAction>),
    SaveWithBackup(PathBuf),
    Reload,
    Export(ExportOrder),
    OverwriteRuntime(Engine, PathBuf),
    Recover,
    DiscardRecovery,
    Reveal(PathBuf),
}

/// An export to places that the user has chosen or agreed to.
#[derive(Clone, Debug, Default)]
pub struct ExportOrder {
    pub(super) targets: Vec<ExportTarget>,
    /// Whether the tuning has yet to remember them.
    pub(super) is_new: bool,
    /// Files that are not exports, and may be replaced all the same.
    pub(super) may_replace: Vec<PathBuf>,
    /// Whether export on change was waiting for this answer.
    pub(super) then_on_change: bool,
}

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    SaveAs,
    Baseline,
    Import,
    Playtest,
    PlaytestFolder,
    Export(PresetForm),
    Runtime(Engine),
    Review,
    Share,
    PlaytestKit,
    AttackTable,
    MoveTable,
    MoveJson,
    TraceTable,
    SweepTable,
    Picture,
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a tuning or preset",
            Self::SaveAs => "Save the tuning",
            Self::Baseline => "Compare with a tuning or preset",
            Self::Import => "Import moves or attacks from a table",
            Self::Playtest => "Open a playtest log",
            Self::PlaytestFolder => "Follow a folder of logs",
            Self::Export(_) => "Export the preset",
            Self::Runtime(_) => "Choose a folder in the game project",
            Self::Review => "Write the review sheet",
            Self::Share => "Share the tuning as a page",
            Self::PlaytestKit => "Write a playtest kit",
            Self::AttackTable => "Save the attacks as a table",
            Self::MoveTable => "Export the moves as a table",
            Self::MoveJson => "Export the moves as JSON",
            Self::TraceTable => "Save the trace as a table",
            Self::SweepTable => "Save the sweeps as a table",
            Self::Picture => "Save the plots as a picture",
        }
    }

    /// Whether the tuning remembers the place, to export there again.
    pub(super) fn is_export(self) -> bool {
        matches!(self, Self::Export(_) | Self::MoveTable | Self::MoveJson)
    }

    /// The endings that such a file may have; none for a folder.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Open | Self::Baseline => &["ron", "json", "html"],
            Self::SaveAs => &["ron", "json"],
            Self::Export(_) => &["json", "ron", "h"],
            Self::Import => &["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "md", "json"],
            Self::Playtest => &["csv", "tsv", "txt", "log", "xlsx", "xlsm", "xls", "ods"],
            Self::MoveTable => &["csv", "tsv"],
            Self::MoveJson => &["json"],
            Self::Runtime(_) | Self::PlaytestFolder => &[],
            Self::Review | Self::Share | Self::PlaytestKit => &["html", "htm"],
            Self::AttackTable | Self::TraceTable | Self::SweepTable => &["csv"],
            Self::Picture => &["png"],
        }
    }

    /// For a file to be written: what follows the name when none of [`Self::endings`] was typed.
    pub fn suffix(self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Baseline | Self::Import | Self::Playtest | Self::PlaytestFolder | Self::Runtime(_) => {
                None
            }
            Self::SaveAs => Some(".tuning.ron"),
            Self::Export(PresetForm::Ron) => Some(".guard.ron"),
            Self::Export(PresetForm::Json) => Some(".guard.json"),
            Self::Export(PresetForm::Header) => Some(".guard.h"),
            Self::Review => Some(".review.html"),
            Self::Share => Some(".html"),
            Self::PlaytestKit => Some(".playtest.html"),
            Self::AttackTable => Some(".attacks.csv"),
            Self::MoveTable => Some(".moves.csv"),
            Self::MoveJson => Some(".moves.json"),
            Self::TraceTable => Some(".trace.csv"),
            Self::SweepTable => Some(".sweeps.csv"),
            Self::Picture => Some(".plots.png"),
        }
    }
}
