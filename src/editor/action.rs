//! Everything that a user can ask of the editor.

use std::path::PathBuf;

use super::{Edit, Selection, Settings, Subject};
use crate::engines::Engine;
use crate::format::Format;
use crate::model::{Key, Player};
use crate::sim::{Mistake, Pick};

#[derive(Clone, Debug)]
pub enum Action {
    /// A whole edit: one undo step.
    Edit(Edit),
    /// The latest position of a drag. The drag ends with `FinishGesture` or `CancelGesture`.
    Adjust(Edit),
    FinishGesture,
    CancelGesture,
    Undo,
    Redo,
    Select(Selection),
    Copy,
    Paste(String),
    /// Makes the run on show the fight's own holds.
    KeepRunAsHolds,
    ShowFight(usize),
    ShowVariant(Option<String>),
    ShowSubject(Subject),
    ShowPlayer(Player, Pick),
    ShowHeatMap(Option<[Key; 2]>),
    SetMistake(Option<Mistake>),
    PinBaseline,
    /// Compares with the document's own values, or with those of one of its variants.
    CompareWithVariant(Option<String>),
    CompareWithBundled(usize),
    ClearBaseline,
    SwapBaseline,
    CopySummary,
    Lock(Key, bool),
    Solve,
    DismissProposal,
    CancelWork,
    ResumeWork,
    Play(PlayAction),
    File(FileAction),
    /// Takes in a change that something else has made to the open file.
    FollowDisk,
    Configure(Settings),
    /// Closes the prompt, and does what was chosen in it.
    Answer(Option<Box<Action>>),
    /// Something that the window itself has to tell the user.
    Tell(Result<String, String>),
    DismissNotice,
}

#[derive(Clone, Copy, Debug)]
pub enum PlayAction {
    /// This many seconds of real time have passed.
    Elapse(f64),
    PlayOrPause,
    Seek(u32),
    PlayFrom(u32),
    StepTicks(i32),
    /// Goes to the next or previous hit or hold, and selects it.
    StepHit {
        forwards: bool,
    },
    StepHold {
        forwards: bool,
    },
    SetLooping(bool),
    SetSpeed(f64),
    /// Starts a take after a count-in or, during one, starts it again at once.
    StartTake,
    EndTake,
    KeepTake,
    Button(bool),
    /// −1 turns the defender left, 1 right, and 0 stops.
    Turn(i8),
    LoseFocus,
    SaveTiming,
    ForgetTiming,
}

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
    OverwriteWithExport(PathBuf, Option<String>),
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
            Self::Import => "Import attacks from a table",
            Self::Export(_) => "Export the preset",
            Self::Runtime(_) => "Choose a folder in the game project",
            Self::Review => "Write the review sheet",
            Self::AttackTable => "Save the attacks as a table",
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
            Self::Import => &["csv", "tsv", "txt"],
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
            Self::TraceTable => Some(".trace.csv"),
            Self::SweepTable => Some(".sweeps.csv"),
            Self::Picture => Some(".plots.png"),
        }
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<PlayAction> for Action {
    fn from(action: PlayAction) -> Self {
        Self::Play(action)
    }
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}
