//! Something that the system answers later, such as a file dialog, polled once a frame.

use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Wake};
use std::time::Duration;

use super::{Stopwatch, Waker};

pub struct Awaited<T> {
    future: Pin<Box<dyn Future<Output = T>>>,
    alarm: Arc<Alarm>,
}

struct Alarm {
    waker: Waker,
    set: Stopwatch,
    rang_after: Mutex<Duration>,
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        *self.rang_after.lock().unwrap_or_else(PoisonError::into_inner) = self.set.elapsed();
        (self.waker)();
    }
}

impl<T> Awaited<T> {
    pub fn new(future: impl Future<Output = T> + 'static, waker: Waker) -> Self {
        let alarm = Arc::new(Alarm { waker, set: Stopwatch::start(), rang_after: Mutex::default() });
        Self { future: Box::pin(future), alarm }
    }

    /// The answer, and how long it took to come, however late it is fetched. It is given once.
    pub fn poll(&mut self) -> Option<(T, Duration)> {
        match self.future.as_mut().poll(&mut Context::from_waker(&self.alarm.clone().into())) {
            Poll::Ready(answer) => {
                Some((answer, *self.alarm.rang_after.lock().unwrap_or_else(PoisonError::into_inner)))
            }
            Poll::Pending => None,
        }
    }
}
