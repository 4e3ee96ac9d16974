use std::io;
use std::path::PathBuf;

/// A file that could not be written. Whatever was there before is whole.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {}", path.display(), in_words(cause))]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// The system's reason, without its error number.
pub fn in_words(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().trim_end_matches('.').into()
}
