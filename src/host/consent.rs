//! The places that this user lets a tuning be exported to. It is kept apart from the tuning, which anyone may have
//! written, and for each tuning apart, so that one project's file cannot name another project's preset.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::atomic::write_atomic;
use super::load::read_bounded;
use super::paths::real_file;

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
        let Some(dir) = self.data_dir.as_ref().filter(|_| !self.places.is_empty()) else { return };
        let mut stored = self.stored();
        stored.entry(text(&real_file(tuning))).or_default().extend(self.places.iter().cloned());
        if let (Ok(()), Ok(json)) = (fs::create_dir_all(dir), serde_json::to_vec_pretty(&stored)) {
            write_atomic(&dir.join(FILE_NAME), &json).ok();
        }
    }

    fn stored(&self) -> Stored {
        let bytes = self.data_dir.as_ref().and_then(|dir| read_bounded(&dir.join(FILE_NAME)).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
