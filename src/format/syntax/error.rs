use std::fmt;
use std::path::{Path, PathBuf};

use super::text;
use crate::model::Problem;

/// Why a file was refused: `a.ron: line 3, column 5: values.guardMeter: 0 is out of range; it must be …`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub path: Option<PathBuf>,
    /// Line and column, both from 1.
    pub position: Option<(usize, usize)>,
    pub problem: Problem,
}

impl ReadError {
    /// Names the file that the bytes came from.
    pub fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    pub fn at(text: &str, offset: usize, problem: Problem) -> Self {
        Self { path: None, position: Some(text::position(text, offset)), problem }
    }
}

impl From<Problem> for ReadError {
    fn from(problem: Problem) -> Self {
        Self { path: None, position: None, problem }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some((line, column)) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.problem.fmt(f)
    }
}

impl std::error::Error for ReadError {}
