//! Waits out another program's hold on a file. A game that reloads its preset opens it several times a second.

use std::io::{self, ErrorKind};
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(40);
const RETRIES: usize = 25;

/// Repeats `attempt` for about a second while the file is locked, and then says that it is.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..RETRIES {
        match attempt() {
            Err(error) if is_lock(&error) => std::thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    attempt().map_err(|error| if is_lock(&error) { explained(&error) } else { error })
}

fn is_lock(error: &io::Error) -> bool {
    // Access denied, which is what a rename over an open file gets; a sharing violation; a lock violation.
    const ON_WINDOWS: [i32; 3] = [5, 32, 33];
    error.kind() == ErrorKind::ResourceBusy
        || cfg!(windows) && error.raw_os_error().is_some_and(|code| ON_WINDOWS.contains(&code))
}

fn explained(error: &io::Error) -> io::Error {
    let why = "another program, such as a running game, keeps it open, or you lack permission to change it";
    io::Error::new(error.kind(), format!("{why}; the system says: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outcome, and how many attempts were made, when the first `failures` end in `kind`.
    fn after(failures: usize, kind: ErrorKind) -> (io::Result<()>, usize) {
        let mut attempts = 0;
        let outcome = patiently(|| {
            attempts += 1;
            if attempts <= failures { Err(kind.into()) } else { Ok(()) }
        });
        (outcome, attempts)
    }

    #[test]
    fn only_a_lock_is_waited_for_and_one_that_lasts_is_explained() {
        assert!(matches!(after(3, ErrorKind::ResourceBusy), (Ok(()), 4)));
        assert!(matches!(after(3, ErrorKind::StorageFull), (Err(_), 1)));
        let (outcome, attempts) = after(usize::MAX, ErrorKind::ResourceBusy);
        assert_eq!(attempts, RETRIES + 1);
        assert!(outcome.unwrap_err().to_string().contains("keeps it open"));
    }
}
