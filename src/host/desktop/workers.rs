//! Runs work on threads.

use std::sync::Arc;

use rayon::ThreadPool;
use thread_priority::ThreadPriority;

use crate::host::{Arrival, Lane, Running, Waker, Work};

pub struct Workers {
    /// By lane.
    pools: [ThreadPool; 2],
    waker: Waker,
}

impl Workers {
    pub fn new(waker: Waker) -> Self {
        let pool = || rayon::ThreadPoolBuilder::new().start_handler(|_| yield_to_the_window()).build();
        Self { pools: [pool(), pool()].map(|pool| pool.expect("the system lets a program start threads")), waker }
    }

    pub fn start<W: Work>(&self, work: W, lane: Lane) -> Running<W::Output> {
        let work = Arc::new(work);
        let (queued, waker) = (Arc::downgrade(&work), self.waker.clone());
        let (running, progress, sender) = Running::new(work);
        self.pools[lane as usize].spawn(move || {
            let Some(work) = queued.upgrade() else { return };
            let send = |arrival| sender.send(arrival).map_or((), |()| waker());
            if let Ok(output) = work.run(&progress, &|part| send(Arrival::Part(part))) {
                send(Arrival::Whole(output));
            }
        });
        running
    }
}

/// Runs `beside` on a thread of its own while `work` runs, and waits for both.
pub fn alongside<T>(beside: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        scope.spawn(beside);
        work()
    })
}

/// With every core simulating, a frame would otherwise wait its turn. Where this is refused, work goes on as it is.
fn yield_to_the_window() {
    const BELOW_NORMAL: u8 = 25;
    if let Ok(priority) = BELOW_NORMAL.try_into() {
        ThreadPriority::Crossplatform(priority).set_for_current().ok();
    }
}
