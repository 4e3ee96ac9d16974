//! Any bytes are either refused, or give valid attacks or moves that export and import unchanged.
#![no_main]

use guardsmith::format::table::{self, Extras};
use guardsmith::model::{Tuning, validate};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(read) = table::read(bytes, 60) else { return };
    let again = |text: String| table::read(text.as_bytes(), 60).unwrap();
    let mut tuning = Tuning::default();
    if read.moves.is_empty() {
        assert_eq!(again(table::write(&read.attacks)).attacks, read.attacks);
        tuning.import_attacks("Fight", read.attacks);
    } else {
        tuning.import_moves(&read.moves, Extras::default());
        let mut other = Tuning::default();
        other.import_moves(&again(table::write_moves(&tuning.enemies)).moves, Extras::default());
        assert_eq!(other.enemies, tuning.enemies);
    }
    validate(&tuning).unwrap();
});
