//! Any bytes are either refused, or load as a document that survives a save in both notations.
#![no_main]

use guardsmith::format::{Format, read, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read::resemblance(bytes);
    for format in Format::ALL {
        match read::parse(bytes, Some(format)) {
            Ok(loaded) => {
                let saved = write::tuning(&loaded.tuning, format);
                assert_eq!(read::parse(saved.as_bytes(), None).unwrap().tuning, loaded.tuning);
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
