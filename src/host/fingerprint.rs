use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// Tells one content from another. Another release may hash differently, which at worst costs a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self::of_any(bytes)
    }

    pub(super) fn of_any(content: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// The file that some unsaved work belongs to.
#[derive(Clone, Debug, PartialEq)]
pub struct Original {
    pub path: PathBuf,
    /// Of the bytes that the work started from. The first release's copies do not say.
    pub fingerprint: Option<Fingerprint>,
}
