use std::time::Duration;

use web_time::{Instant, SystemTime};

/// Real time since it was started.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}

pub fn since_1970() -> Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

/// When a key went down or came up, on the window's clock.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct KeyTime {
    /// The key's place, as in `KeyW`.
    pub code: String,
    pub pressed: bool,
    pub seconds: f64,
}
