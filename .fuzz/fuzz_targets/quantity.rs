//! Any text is either refused, or is a finite amount that can be shown and read again.
#![no_main]

use guardsmith::units::{Unit, quantity};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for unit in [Unit::Seconds, Unit::Share, Unit::Points, Unit::PointsPerSecond] {
        let Ok(amount) = quantity::parse(text, unit, 60) else { continue };
        assert!(amount.is_finite());
        assert_eq!(quantity::parse(&amount.to_string(), unit, 60), Ok(amount));
        if amount.abs() < 1e9 {
            assert!((quantity::parse(&unit.show(amount), unit, 60).unwrap() - amount).abs() < 1e-4);
        }
    }
});
