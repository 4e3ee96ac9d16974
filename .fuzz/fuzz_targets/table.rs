//! Any bytes are either refused, or give valid attacks or moves that export and import unchanged.
#![no_main]

use guardsmith::format::table::{self, merge};
use guardsmith::model::{Tuning, validate};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(read) = table::read(bytes, 60) else { return };
    let again = |text: String| table::read(text.as_bytes(), 60).unwrap();
    let mut tuning = Tuning::default();
    if merge(&mut tuning, &read, "Fight").is_err() {
        return;
    }
    if tuning.enemies.is_empty() {
        assert_eq!(again(table::write(&read.attacks)).attacks, read.attacks);
    } else {
        let mut other = Tuning::default();
        merge(&mut other, &again(table::write_moves(&tuning.enemies)), "Fight").unwrap();
        assert_eq!(other.enemies, tuning.enemies);
    }
    validate(&tuning).unwrap();
});
