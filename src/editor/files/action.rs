//! What can be asked of the editor that involves a file.

use std::path::PathBuf;

use crate::engines::Engine;
use crate::format::Format;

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
    ExportAgain,
    SetExportOnChange(bool),
    /// The rest are answers to questions.
    Discarding(Box<FileAction>),
    SaveAndThen(Box<FileAction>),
    SaveWithBackup(PathBuf),
    Reload,
    OverwriteWithExport(PathBuf, Vec<String>),
    OverwriteRuntime(Engine, PathBuf),
    Recover,
    DiscardRecovery,
    Reveal(PathBuf),
}

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    SaveAs,
    Baseline,
    Import,
    Export(Format),
    Runtime(Engine),
    Review,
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
            Self::Export(_) => "Export the preset",
            Self::Runtime(_) => "Choose a folder in the game project",
            Self::Review => "Write the review sheet",
            Self::AttackTable => "Save the attacks as a table",
            Self::MoveTable => "Save the moves as a table",
            Self::MoveJson => "Save the moves as JSON",
            Self::TraceTable => "Save the trace as a table",
            Self::SweepTable => "Save the sweeps as a table",
            Self::Picture => "Save the plots as a picture",
        }
    }

    /// The endings that such a file may have; none for a folder.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Open | Self::SaveAs | Self::Baseline | Self::Export(Format::Ron) => &["ron", "json"],
            Self::Export(Format::Json) => &["json", "ron"],
            Self::Import => &["csv", "tsv", "txt", "xlsx", "xls", "ods"],
            Self::MoveTable => &["csv", "tsv"],
            Self::MoveJson => &["json"],
            Self::Runtime(_) => &[],
            Self::Review => &["html", "htm"],
            Self::AttackTable | Self::TraceTable | Self::SweepTable => &["csv"],
            Self::Picture => &["png"],
        }
    }

    /// For a file to be written: what follows the name when none of [`Self::endings`] was typed.
    pub fn suffix(self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Baseline | Self::Import | Self::Runtime(_) => None,
            Self::SaveAs => Some(".tuning.ron"),
            Self::Export(Format::Ron) => Some(".guard.ron"),
            Self::Export(Format::Json) => Some(".guard.json"),
            Self::Review => Some(".review.html"),
            Self::AttackTable => Some(".attacks.csv"),
            Self::MoveTable => Some(".moves.csv"),
            Self::MoveJson => Some(".moves.json"),
            Self::TraceTable => Some(".trace.csv"),
            Self::SweepTable => Some(".sweeps.csv"),
            Self::Picture => Some(".plots.png"),
        }
    }
}
