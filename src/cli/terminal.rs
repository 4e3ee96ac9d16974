//! Standard output, standard error, and the progress bar.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use console::Style;
use indicatif::{ProgressBar, ProgressStyle};

use super::Refusal;
use crate::host;
use crate::report::plain;
use crate::sim::Progress;

/// Writes results as they are. People's text should come through a [`super::page::Page`] instead.
pub fn print(text: &str) -> Result<(), Refusal> {
    stream(|out| out.write_all(text.as_bytes()))
}

/// A reader that stops early, as `head` does, is no error and leaves the exit status as it is.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Refusal> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot print the results: {error}").into()),
        _ => Ok(()),
    }
}

pub fn warn(message: &str) {
    complain(Style::new().yellow(), "warning:", message);
}

pub fn warn_about(path: &Path, warnings: &[String]) {
    for warning in warnings {
        warn(&format!("{}: {warning}", path.display()));
    }
}

pub fn error(message: &str) {
    complain(Style::new().red(), "error:", message);
}

fn complain(style: Style, label: &str, message: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "{} {}", style.bold().for_stderr().apply_to(label), plain(message));
}

/// Runs `work`, with a bar on a terminal's standard error if it takes long.
pub fn with_progress<T>(activity: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    let (working, ended) = mpsc::channel();
    let work = move || {
        // Dropping the sender, also in a panic, ends the bar.
        let _working = working;
        work(progress)
    };
    host::alongside(move || draw_bar(activity, progress, &ended), work)
}

fn draw_bar(activity: &'static str, progress: &Progress, ended: &Receiver<()>) {
    const STEPS: f32 = 1000.0;
    let goes_on = |millis| ended.recv_timeout(Duration::from_millis(millis)) == Err(RecvTimeoutError::Timeout);
    if !goes_on(300) {
        return;
    }
    let style = ProgressStyle::with_template("{msg} {bar:32} {percent:>3}%  {elapsed}").expect("the template is valid");
    let bar = ProgressBar::new(STEPS as u64).with_style(style).with_message(activity);
    while goes_on(80) {
        bar.set_position((progress.fraction() * STEPS) as u64);
    }
    bar.finish_and_clear();
}
