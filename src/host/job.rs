//! Background work, keyed by its inputs: new inputs cancel it, and a late result is dropped.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rayon::ThreadPool;
use thread_priority::ThreadPriority;

use crate::sim::{Cancelled, Progress};

/// Asks the window for a frame, from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Threads to run jobs on, and the way to say that one is done.
pub struct Workers {
    pool: ThreadPool,
    waker: Waker,
}

impl Workers {
    pub fn new(waker: Waker) -> Self {
        let pool = rayon::ThreadPoolBuilder::new().start_handler(|_| yield_to_the_window()).build();
        Self { pool: pool.expect("the system lets a program start threads"), waker }
    }
}

/// With every core simulating, a frame would otherwise wait its turn. Where this is refused, work goes on as it is.
fn yield_to_the_window() {
    const BELOW_NORMAL: u8 = 25;
    if let Ok(priority) = BELOW_NORMAL.try_into() {
        ThreadPriority::Crossplatform(priority).set_for_current().ok();
    }
}

pub struct Job<K, V> {
    wanted: Option<K>,
    running: Option<Running<V>>,
    latest: Option<(K, V)>,
    /// When work was first asked for since a result last came in.
    waiting_since: Option<Instant>,
}

struct Running<V> {
    progress: Arc<Progress>,
    result: Receiver<V>,
    /// The queue holds the work only weakly, so that work cancelled before its turn frees its inputs at once.
    _work: Arc<dyn Send + Sync>,
}

impl<V> Drop for Running<V> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<K, V> Default for Job<K, V> {
    fn default() -> Self {
        Self { wanted: None, running: None, latest: None, waiting_since: None }
    }
}

impl<K: Clone + PartialEq, V: Send + 'static> Job<K, V> {
    /// The last result, which may be for earlier inputs.
    pub fn latest(&self) -> Option<&V> {
        self.latest.as_ref().map(|(_, result)| result)
    }

    /// The result for the present inputs, if it is in.
    pub fn fresh(&self) -> Option<&V> {
        self.latest.as_ref().filter(|(key, _)| Some(key) == self.wanted.as_ref()).map(|(_, result)| result)
    }

    pub fn is_stale(&self) -> bool {
        self.fresh().is_none()
    }

    /// Whether it is stale and no result has come for a while, so that it cannot be said to be following its inputs.
    pub fn has_fallen_behind(&self) -> bool {
        const PATIENCE: Duration = Duration::from_millis(600);
        self.is_stale()
            && (self.running.is_none() || self.waiting_since.is_some_and(|since| since.elapsed() > PATIENCE))
    }

    /// Starts the work that `prepare` returns, unless it has been asked for with this key already.
    pub fn want<W>(&mut self, key: K, workers: &Workers, prepare: impl FnOnce() -> W)
    where
        W: FnOnce(&Progress) -> Result<V, Cancelled> + Send + 'static,
    {
        if self.wanted.as_ref() == Some(&key) {
            return;
        }
        (self.wanted, self.running) = (Some(key), None);
        self.waiting_since = self.is_stale().then(|| self.waiting_since.unwrap_or_else(Instant::now));
        if self.is_stale() {
            let (progress, (sender, result)) = (Arc::new(Progress::default()), channel());
            let work = Arc::new(Mutex::new(Some(prepare())));
            let (queued, waker) = (Arc::downgrade(&work), workers.waker.clone());
            self.running = Some(Running { progress: progress.clone(), result, _work: work });
            workers.pool.spawn(move || {
                let Some(work) = queued.upgrade().and_then(|work| work.lock().ok()?.take()) else { return };
                if work(&progress).is_ok_and(|value| sender.send(value).is_ok()) {
                    waker();
                }
            });
        }
    }

    pub fn is_for_other_than(&self, key: &K) -> bool {
        self.wanted.as_ref().is_some_and(|wanted| wanted != key)
    }

    pub fn take_fresh(&mut self) -> Option<V> {
        self.fresh()?;
        std::mem::take(self).latest.map(|(_, result)| result)
    }
}

/// What all jobs can do, whatever they work out.
pub trait AnyJob {
    fn poll(&mut self);
    /// From 0 to 1, while it runs.
    fn progress(&self) -> Option<f32>;
    fn cancel(&mut self);
    fn was_cancelled(&self) -> bool;
    /// Lets cancelled work be asked for again.
    fn resume(&mut self);
}

impl<K: Clone + PartialEq, V: Send + 'static> AnyJob for Job<K, V> {
    fn poll(&mut self) {
        match self.running.as_ref().map(|running| running.result.try_recv()) {
            Some(Ok(result)) => {
                self.latest = self.wanted.clone().map(|key| (key, result));
                (self.running, self.waiting_since) = (None, None);
            }
            Some(Err(TryRecvError::Disconnected)) => self.running = None,
            Some(Err(TryRecvError::Empty)) | None => {}
        }
    }

    fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|running| running.progress.fraction())
    }

    fn cancel(&mut self) {
        self.running = None;
    }

    fn was_cancelled(&self) -> bool {
        self.wanted.is_some() && self.running.is_none() && self.is_stale()
    }

    fn resume(&mut self) {
        if self.was_cancelled() {
            self.wanted = None;
        }
    }
}
