//! Notices when the open file changes. It polls one path, which also works on network drives and across the
//! delete-and-recreate of a branch switch, and it wakes the window only for a change.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

use crate::host::Waker;

const INTERVAL: Duration = Duration::from_millis(250);

type Stamp = Option<(Option<SystemTime>, u64)>;

pub struct Watcher {
    paths: Sender<Option<(PathBuf, Stamp)>>,
    changed: Arc<AtomicBool>,
}

impl Watcher {
    pub fn start(waker: Waker) -> Self {
        let ((paths, inbox), changed) = (channel::<Option<(PathBuf, Stamp)>>(), Arc::new(AtomicBool::new(false)));
        let flag = changed.clone();
        std::thread::spawn(move || {
            let (mut watched, mut settling) = (None, false);
            loop {
                match (inbox.recv_timeout(INTERVAL), &mut watched) {
                    (Ok(path), _) => (watched, settling) = (path, false),
                    (Err(RecvTimeoutError::Disconnected), _) => return,
                    (Err(RecvTimeoutError::Timeout), None) => {}
                    (Err(RecvTimeoutError::Timeout), Some((path, seen))) => {
                        // Only a file that has stopped changing is reported, so it is not read half written.
                        let moved = std::mem::replace(seen, stamp(path)) != *seen;
                        if std::mem::replace(&mut settling, moved) && !moved {
                            flag.store(true, Relaxed);
                            waker();
                        }
                    }
                }
            }
        });
        Self { paths, changed }
    }

    pub fn watch(&self, path: Option<PathBuf>) {
        self.paths.send(path.map(|path| (path.clone(), stamp(&path)))).ok();
    }

    pub fn has_change(&self) -> bool {
        self.changed.load(Relaxed)
    }

    pub fn forget_change(&self) {
        self.changed.store(false, Relaxed);
    }
}

pub(super) fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|metadata| (metadata.modified().ok(), metadata.len()))
}
