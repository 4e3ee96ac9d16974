//! Copies of unsaved work that outlive a reload. Each tab has its own key, which is the time at which it opened.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;

use self::recovery::Abandoned;
use super::script;
use crate::format::{Format, write};
use crate::host::{Original, Waker, since_1970};
use crate::model::Tuning;

pub struct Keeper {
    key: String,
    is_failing: Cell<bool>,
    has_news: Cell<bool>,
}

impl Keeper {
    pub fn start(dir: PathBuf, _: Waker) -> Self {
        let key = format!("{}/{}", dir.display(), since_1970().as_millis());
        Self { key, is_failing: false.into(), has_news: false.into() }
    }

    /// The copy names no file, since a page cannot open one again.
    pub fn keep(&self, unsaved: Option<Arc<Tuning>>, _: Option<Original>) {
        let Some(tuning) = unsaved else { return script::forget(&self.key) };
        let text = format!("// {}\n{}", since_1970().as_secs(), write::tuning(&tuning, Format::Ron));
        let has_failed = !script::keep(&self.key, &text);
        self.has_news.set(!self.is_failing.replace(has_failed) && has_failed);
    }

    pub fn discard_once_kept(&self, copy: Abandoned) {
        if !self.is_failing.get() {
            copy.discard().ok();
        }
    }

    pub fn take_error(&self) -> Option<String> {
        self.has_news.take().then(|| "the browser's storage is full or switched off".into())
    }
}

pub mod recovery {
    use std::cmp::Reverse;
    use std::io;
    use std::path::Path;
    use std::time::Duration;

    use super::script;
    use crate::format::{Format, read};
    use crate::host::Original;
    use crate::model::Tuning;

    pub struct Abandoned {
        pub tuning: Tuning,
        pub original: Option<Original>,
        /// Since 1970.
        pub saved: Duration,
        key: String,
    }

    /// Newest first. One whose tab is still open is among them, and that tab writes it again at its next edit.
    pub fn abandoned(dir: &Path) -> Vec<Abandoned> {
        let read = |key: String| {
            let text = script::recall(&key)?;
            let saved = Duration::from_secs(text.lines().next()?.strip_prefix("// ")?.parse().ok()?);
            let tuning = read::parse(text.as_bytes(), Some(Format::Ron)).ok()?.tuning;
            Some(Abandoned { tuning, original: None, saved, key })
        };
        let mut found = Vec::from_iter(script::keys_under(&format!("{}/", dir.display())).into_iter().filter_map(read));
        found.sort_by_key(|copy| Reverse(copy.saved));
        found
    }

    impl Abandoned {
        pub fn discard(&self) -> io::Result<()> {
            script::forget(&self.key);
            Ok(())
        }
    }
}
