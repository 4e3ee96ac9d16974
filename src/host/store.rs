//! The program's own records, such as settings. One that is damaged counts as none, and one that cannot be kept is
//! not worth interrupting anyone for.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::machine::{read_record, write_record};

pub fn recall<T: DeserializeOwned + Default>(data_dir: Option<&Path>, name: &str) -> T {
    let bytes = data_dir.and_then(|dir| read_record(&dir.join(name)));
    bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

/// Returns whether it was kept.
pub fn keep(data_dir: Option<&Path>, name: &str, record: &impl Serialize) -> bool {
    let place = data_dir.zip(serde_json::to_string_pretty(record).ok());
    place.is_some_and(|(dir, text)| write_record(&dir.join(name), &text))
}
