//! Background work as plain data, which a thread can be handed and a browser's worker can be sent.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::sim::{Cancelled, Progress};

/// Asks the window for a frame, from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// What can cross to a worker and back: derive `Serialize` and `Deserialize`, with no attribute that skips or flattens.
pub trait Plain: Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Plain for T {}

/// Quick work never waits for slow work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Quick,
    Slow,
}

/// Takes a result as far as it has come.
pub type SoFar<'a, T> = &'a (dyn Fn(T) + Sync);

pub trait Work: Plain {
    type Output: Plain;

    fn run(&self, progress: &Progress, so_far: SoFar<Self::Output>) -> Result<Self::Output, Cancelled>;
}

pub enum Arrival<T> {
    Part(T),
    Whole(T),
    /// The work ended with no result.
    Lost,
}

/// Work under way. Dropping it cancels the work.
pub struct Running<T> {
    progress: Arc<Progress>,
    arrivals: Receiver<Arrival<T>>,
    /// A queue holds the work only weakly, so that work cancelled before its turn frees its inputs at once.
    _work: Arc<dyn Send + Sync>,
}

impl<T> Running<T> {
    pub(super) fn new(work: Arc<dyn Send + Sync>) -> (Self, Arc<Progress>, Sender<Arrival<T>>) {
        let (progress, (sender, arrivals)) = (Arc::new(Progress::default()), channel());
        (Self { progress: progress.clone(), arrivals, _work: work }, progress, sender)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress.fraction()
    }

    pub fn next_arrival(&self) -> Option<Arrival<T>> {
        match self.arrivals.try_recv() {
            Err(TryRecvError::Disconnected) => Some(Arrival::Lost),
            arrival => arrival.ok(),
        }
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
