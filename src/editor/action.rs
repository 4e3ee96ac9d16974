//! Everything that a user can ask of the editor.

use super::{
    Edit, FileAction, ImportAction, PlayAction, PlaytestAction, Selection, Settings, SparAction, Subject, Workspace,
};
use crate::model::{Habit, Param, Player};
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
    /// Adds the attacks of the run on show as a script.
    KeepRunAsScript,
    ShowWorkspace(Workspace),
    ShowFight(usize),
    /// Shows a combination; an empty one is the tuning's own values.
    ShowVariants(Vec<String>),
    /// Switches an extra rule off, and takes its slider away.
    RemoveRule(Param),
    /// Replays one particular run of the fight on show.
    ShowRun(Player, u32),
    ShowPlayer(Player, Pick),
    /// Follows either of those, which go back to the best habit.
    ShowHabit(Habit),
    AnotherRun,
    ShowSubject(Subject),
    SetMistake(Option<Mistake>),
    PinBaseline,
    /// Compares with the document's own values, or with those of a combination of its variants.
    CompareWithVariants(Vec<String>),
    CompareWithBundled(usize),
    ClearBaseline,
    SwapBaseline,
    CopySummary,
    Lock(Param, bool),
    Solve,
    /// Solves with only these enemies freed.
    Mend(Vec<String>),
    DismissProposal,
    CancelWork,
    ResumeWork,
    Play(PlayAction),
    Spar(SparAction),
    Kit(super::KitAction),
    Import(ImportAction),
    Playtest(PlaytestAction),
    File(FileAction),
    /// Takes in a change that something else has made to the open file.
    FollowDisk,
    Configure(Settings),
    /// Puts a question to the user.
    Ask(super::Prompt),
    /// Closes the prompt, and does what was chosen in it.
    Answer(Option<Box<Action>>),
    /// Something that the window itself has to tell the user.
    Tell(Result<String, String>),
    DismissNotice,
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
