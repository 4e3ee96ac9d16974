//! Tells a sheet of moves that is as it was exported from one that someone has edited since, and so holds work.
//! The sheet cannot say, so this user's exports are remembered by their fingerprints.

use std::path::Path;

use super::{Fingerprint, store};

const FILE_NAME: &str = "exported-sheets.json";
const MOST_REMEMBERED: usize = 2_000;

/// Git may have changed the line endings on checkout.
fn fingerprint(sheet: &[u8]) -> Fingerprint {
    Fingerprint::of_any(Vec::from_iter(sheet.iter().filter(|&&byte| byte != b'\r')))
}

pub fn includes(data_dir: Option<&Path>, sheet: &[u8]) -> bool {
    store::recall::<Vec<Fingerprint>>(data_dir, FILE_NAME).contains(&fingerprint(sheet))
}

pub fn add(data_dir: Option<&Path>, sheet: &[u8]) {
    let (mut known, new) = (store::recall::<Vec<Fingerprint>>(data_dir, FILE_NAME), fingerprint(sheet));
    if !known.contains(&new) {
        known.insert(0, new);
        known.truncate(MOST_REMEMBERED);
        store::keep(data_dir, FILE_NAME, &known);
    }
}
