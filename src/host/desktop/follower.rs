//! Reads a log, or a folder of them, again whenever it has grown.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::watcher::stamp;
use crate::host::Waker;
use crate::host::logs::{LogFiles, logs_at, read_logs};

const INTERVAL: Duration = Duration::from_millis(200);

/// Dropping it ends its thread.
pub struct LogFollower {
    readings: Receiver<LogFiles>,
    taken: Sender<()>,
}

impl LogFollower {
    pub fn start(path: PathBuf, waker: Waker) -> Self {
        let ((sender, readings), (taken, inbox)) = (channel(), channel());
        std::thread::spawn(move || {
            let mut seen = None;
            loop {
                let now = Some(stamps(&path));
                if std::mem::replace(&mut seen, now) != seen {
                    sender.send(read_logs(&path)).ok();
                    waker();
                    // A log that grows faster than it is studied must not pile up in memory.
                    inbox.recv().ok();
                }
                if inbox.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Disconnected) {
                    return;
                }
            }
        });
        Self { readings, taken }
    }

    /// The files, if they have changed since they were last taken.
    pub fn take(&mut self) -> Option<LogFiles> {
        self.readings.try_recv().ok().inspect(|_| self.taken.send(()).unwrap_or(()))
    }
}

fn stamps(path: &Path) -> Vec<impl PartialEq + use<>> {
    logs_at(path).unwrap_or_default().into_iter().map(|path| (stamp(&path), path)).collect()
}
