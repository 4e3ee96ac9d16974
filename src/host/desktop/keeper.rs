//! Writes the recovery copy on a thread of its own, so that a slow disk never stalls a frame.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::recovery::{Abandoned, Recovery};
use crate::host::{Original, Waker, in_words};
use crate::model::Tuning;

/// Edits that come within this time are written once.
const DELAY: Duration = Duration::from_secs(1);

enum Order {
    /// With no tuning, there is nothing unsaved to keep.
    Keep(Option<Arc<Tuning>>, Option<Original>),
    Discard(Box<Abandoned>),
}

pub struct Keeper {
    orders: Option<Sender<Order>>,
    errors: Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

impl Keeper {
    pub fn start(dir: PathBuf, waker: Waker) -> Self {
        let ((orders, inbox), (outbox, errors)) = (channel(), channel());
        let thread = std::thread::spawn(move || {
            let slot = Recovery::open(&dir).map_err(|error| format!("{}: {}", dir.display(), in_words(&error)));
            let mut failing = false;
            while let Ok(first) = inbox.recv() {
                let deadline = Instant::now() + DELAY;
                let later =
                    std::iter::from_fn(|| inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok());
                let outcome = carry_out(&slot, std::iter::once(first).chain(later));
                if let (Err(error), false) = (&outcome, failing) {
                    outbox.send(error.clone()).ok();
                    waker();
                }
                failing = outcome.is_err();
            }
        });
        Self { orders: Some(orders), errors, thread: Some(thread) }
    }

    pub fn keep(&self, unsaved: Option<Arc<Tuning>>, original: Option<Original>) {
        self.send(Order::Keep(unsaved, original));
    }

    pub fn discard_once_kept(&self, copy: Abandoned) {
        self.send(Order::Discard(Box::new(copy)));
    }

    pub fn take_error(&self) -> Option<String> {
        self.errors.try_recv().ok()
    }

    fn send(&self, order: Order) {
        self.orders.as_ref().and_then(|orders| orders.send(order).ok());
    }
}

fn carry_out(slot: &Result<Recovery, String>, orders: impl Iterator<Item = Order>) -> Result<(), String> {
    let (mut latest, mut replaced) = (None, Vec::new());
    for order in orders {
        match order {
            Order::Keep(unsaved, original) => latest = Some((unsaved, original)),
            Order::Discard(copy) => replaced.push(copy),
        }
    }
    match (latest, slot) {
        (Some((Some(_), _)), Err(error)) => return Err(error.clone()),
        (Some((Some(tuning), original)), Ok(slot)) => {
            slot.keep(&tuning, original.as_ref()).map_err(|error| error.to_string())?
        }
        (Some((None, _)), Ok(slot)) => slot.clear().map_err(|error| in_words(&error))?,
        _ => {}
    }
    replaced.iter().try_for_each(|copy| copy.discard()).map_err(|error| in_words(&error))
}

impl Drop for Keeper {
    /// Waits for the last order, so that a clean exit leaves no copy behind.
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().and_then(|thread| thread.join().ok());
    }
}
