//! A recorder that writes to a file.

use core::fmt;
use std::fs::{self, File};
use std::io::{self, LineWriter, Write};
use std::path::Path;
use std::string::String;
use std::time::UNIX_EPOCH;

use crate::Recorder;

/// A [`Recorder`] that writes a file. The default is off.
pub type FileRecorder = Recorder<LogFile, String>;

/// Hands each line to the system as it ends, so that a game that is killed has lost nothing.
#[derive(Debug)]
pub struct LogFile(LineWriter<File>);

impl fmt::Write for LogFile {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write_all(text.as_bytes()).map_err(|_| fmt::Error)
    }
}

impl FileRecorder {
    /// Starts a new file in `folder`, which is made if need be.
    pub fn in_folder(folder: impl AsRef<Path>, tester: &str, tick_rate: u32) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let mut sitting = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        loop {
            match File::create_new(folder.as_ref().join(std::format!("sitting-{sitting}.csv"))) {
                Err(fault) if fault.kind() == io::ErrorKind::AlreadyExists => sitting += 1,
                file => return Ok(Self::new(LogFile(LineWriter::new(file?)), tester.into(), tick_rate)),
            }
        }
    }
}
