//! How the editor speaks: questions, notices, and requests to its window.

use std::fmt::Display;
use std::path::PathBuf;

use super::{Action, Editor, ImportPreview, Purpose};

/// Must be answered before work goes on.
#[derive(Clone, Debug)]
pub enum Prompt {
    /// The first choice is the suggested one. `dismissal` names the choice of doing nothing.
    Question {
        title: String,
        message: String,
        choices: Vec<Choice>,
        dismissal: &'static str,
    },
    Import(Box<ImportPreview>),
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub label: &'static str,
    pub action: Action,
}

/// A line in the status bar.
#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    pub offer: Option<Choice>,
}

/// What only a window can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Copy(String),
    /// With the path to suggest.
    PickPath(Purpose, PathBuf),
    SavePicture(PathBuf),
    Reveal(PathBuf),
    Quit,
}

impl Choice {
    pub fn new(label: &'static str, action: impl Into<Action>) -> Self {
        Self { label, action: action.into() }
    }
}

impl Editor {
    /// The notice on show, if it is of something that went wrong.
    pub fn problem(&self) -> Option<&str> {
        self.notice.as_ref().filter(|notice| notice.is_problem).map(|notice| notice.text.as_str())
    }

    pub(super) fn tell(&mut self, text: impl Display) {
        self.notice = Some(Notice { text: text.to_string(), is_problem: false, offer: None });
    }

    pub(super) fn warn(&mut self, text: impl Display, offer: Option<Choice>) {
        self.notice = Some(Notice { text: text.to_string(), is_problem: true, offer });
    }

    pub(super) fn ask(
        &mut self,
        title: impl Display,
        message: impl Display,
        choices: Vec<Choice>,
        dismissal: &'static str,
    ) {
        self.prompt =
            Some(Prompt::Question { title: title.to_string(), message: message.to_string(), choices, dismissal });
    }

    pub(super) fn report_failure(&mut self, title: &str, error: impl Display) {
        self.ask(title, error, Vec::new(), "Close");
    }
}
