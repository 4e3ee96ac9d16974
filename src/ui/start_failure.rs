//! A program that was started by a double-click has nowhere to print why it did not start.

use std::io::{IsTerminal, stderr};

use rfd::{MessageDialog, MessageLevel};

/// For any failure, on Windows, where a double-click gives a program no standard error at all.
#[cfg(windows)]
pub fn explain_failure_to_start(reason: &str) {
    if std::os::windows::io::AsRawHandle::as_raw_handle(&stderr()).is_null() {
        show(reason);
    }
}

/// Elsewhere a desktop cannot be told from a script, which a message box about a bad file would hold up.
#[cfg(not(windows))]
pub fn explain_failure_to_start(_reason: &str) {}

/// For a display on which the window would not open, on the other systems.
pub(super) fn explain_missing_window(reason: &str) {
    if !cfg!(windows) && !stderr().is_terminal() {
        show(reason);
    }
}

fn show(reason: &str) {
    let words = format!("Guardsmith did not start: {reason}");
    MessageDialog::new().set_level(MessageLevel::Error).set_title("Guardsmith").set_description(words).show();
}
