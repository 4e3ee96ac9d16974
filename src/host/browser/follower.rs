//! A page is given a file's bytes once, so a log cannot grow.

use std::path::PathBuf;

use crate::host::Waker;
use crate::host::logs::{LogFiles, read_logs};

pub struct LogFollower(Option<LogFiles>);

impl LogFollower {
    pub fn start(path: PathBuf, waker: Waker) -> Self {
        waker();
        Self(Some(read_logs(&path)))
    }

    pub fn take(&mut self) -> Option<LogFiles> {
        self.0.take()
    }
}
