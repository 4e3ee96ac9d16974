//! The places that this user lets a tuning be exported to. It is kept apart from the tuning, which anyone may have
//! written, and for each tuning apart, so that one project's file cannot name another project's preset.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::machine::real_file;
use super::store;

const FILE_NAME: &str = "export-places.json";

/// By tuning file.
type Stored = BTreeMap<String, BTreeSet<String>>;

pub struct Consent {
    data_dir: Option<PathBuf>,
    places: BTreeSet<String>,
}

impl Consent {
    pub fn new(data_dir: Option<PathBuf>) -> Self {
        Self { data_dir, places: BTreeSet::new() }
    }

    /// Forgets the last document's places, and recalls those of this file.
    pub fn switch_to(&mut self, tuning: Option<&Path>) {
        self.places = tuning.and_then(|path| self.stored().remove(&text(&real_file(path)))).unwrap_or_default();
    }

    pub fn covers(&self, place: &Path) -> bool {
        self.places.contains(&text(place))
    }

    pub fn give<'a>(&mut self, places: impl IntoIterator<Item = &'a Path>, tuning: Option<&Path>) {
        let before = self.places.len();
        self.places.extend(places.into_iter().map(text));
        if let Some(tuning) = tuning.filter(|_| self.places.len() > before) {
            self.keep_for(tuning);
        }
    }

    /// If this fails, the user is merely asked again.
    pub fn keep_for(&self, tuning: &Path) {
        if !self.places.is_empty() {
            let mut stored = self.stored();
            stored.entry(text(&real_file(tuning))).or_default().extend(self.places.iter().cloned());
            store::keep(self.data_dir.as_deref(), FILE_NAME, &stored);
        }
    }

    fn stored(&self) -> Stored {
        store::recall(self.data_dir.as_deref(), FILE_NAME)
    }
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
