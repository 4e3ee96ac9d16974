use std::fmt;

use crate::units::wording::excerpt;

/// What is wrong with a document, and where: `fights[0].attacks[3].at: -1 is out of range; it must be at least 0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Outermost first.
    pub steps: Vec<Step>,
    cause: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl Problem {
    pub fn new(cause: impl ToString) -> Self {
        Self { steps: Vec::new(), cause: cause.to_string() }
    }

    /// The same problem, seen from the record that holds it under `key`.
    pub fn under(mut self, key: &str) -> Self {
        self.steps.insert(0, Step::Key(key.into()));
        self
    }

    /// The same problem, seen from the list that holds it.
    pub fn in_item(mut self, index: usize) -> Self {
        self.steps.insert(0, Step::Index(index));
        self
    }

    /// Such as `fights[0].attacks[3].damage`; empty for the document as a whole.
    pub fn place(&self) -> String {
        let steps = self.steps.iter().map(|step| match step {
            Step::Key(key) => format!(".{}", excerpt(key)),
            Step::Index(index) => format!("[{index}]"),
        });
        steps.collect::<String>().trim_start_matches('.').into()
    }

    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.steps.is_empty() { f.write_str(&self.cause) } else { write!(f, "{}: {}", self.place(), self.cause) }
    }
}

impl std::error::Error for Problem {}
