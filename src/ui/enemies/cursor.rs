//! Where the keyboard is in a table, and what is selected with it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// A line on show, and one of the columns that can be typed into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Default)]
pub struct Cursor {
    pub at: Place,
    /// The selection's other corner.
    anchor: Place,
    /// Lines that were added with Ctrl, and need not touch the rest.
    others: BTreeSet<usize>,
    /// Where a run of Tabs began, which is where Enter goes back to.
    pub tabbed_from: Option<usize>,
}

impl Cursor {
    pub fn go(&mut self, to: Place, extending: bool) {
        if extending {
            self.at = to;
        } else {
            *self = Self { at: to, anchor: to, ..Self::default() };
        }
    }

    /// Adds a line to the selection, or takes it out.
    pub fn toggle(&mut self, to: Place) {
        let mut lines = self.lines();
        let is_taken_out = lines.len() > 1 && lines.remove(&to.line);
        let line = lines.last().copied().filter(|_| is_taken_out).unwrap_or(to.line);
        self.go(Place { line, ..to }, false);
        self.others = lines;
    }

    pub fn select(&mut self, lines: BTreeSet<usize>, columns: RangeInclusive<usize>) {
        let Some(&line) = lines.first() else { return };
        self.go(Place { line, column: *columns.start() }, false);
        (self.anchor.column, self.others) = (*columns.end(), lines);
    }

    pub fn lines(&self) -> BTreeSet<usize> {
        between(self.at.line, self.anchor.line).chain(self.others.iter().copied()).collect()
    }

    pub fn has_line(&self, line: usize) -> bool {
        between(self.at.line, self.anchor.line).contains(&line) || self.others.contains(&line)
    }

    pub fn has_one_line(&self) -> bool {
        self.at.line == self.anchor.line && self.others.iter().all(|&line| line == self.at.line)
    }

    pub fn columns(&self) -> RangeInclusive<usize> {
        between(self.at.column, self.anchor.column)
    }
}

fn between(one: usize, other: usize) -> RangeInclusive<usize> {
    one.min(other)..=one.max(other)
}
