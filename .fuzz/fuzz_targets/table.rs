//! Any bytes are either refused, or give valid attacks that export and import unchanged.
#![no_main]

use guardsmith::format::table;
use guardsmith::model::{Tuning, validate};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(read) = table::read(bytes, 60) else { return };
    assert_eq!(table::read(table::write(&read.attacks).as_bytes(), 60).unwrap().attacks, read.attacks);
    let mut tuning = Tuning::default();
    tuning.import_attacks("Fight", read.attacks);
    validate(&tuning).unwrap();
});
