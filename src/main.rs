// A program of the console kind gets a console window when it is started by a double-click.
#![cfg_attr(all(windows, feature = "window"), windows_subsystem = "windows")]

use std::process::ExitCode;

#[cfg(feature = "window")]
fn main() -> ExitCode {
    #[cfg(windows)]
    attach_to_terminal();
    guardsmith::cli::run(guardsmith::ui::run, guardsmith::ui::explain_failure_to_start)
}

#[cfg(not(feature = "window"))]
fn main() -> ExitCode {
    guardsmith::cli::run(|_| Err("this build has no window; see `guardsmith --help` for the commands".into()), |_| {})
}

/// Lets the commands print to the terminal that started them. Redirected output stays redirected.
#[cfg(all(windows, feature = "window"))]
#[allow(unsafe_code)]
fn attach_to_terminal() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

    // SAFETY: the call takes no pointer, and merely fails when there is no terminal.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}
