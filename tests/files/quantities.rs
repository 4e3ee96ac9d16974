use guardsmith::units::Unit::{Points, PointsPerSecond, Seconds, Share};
use guardsmith::units::{quantity, ticks};

use crate::assert_mentions;

#[test]
fn amounts_are_read_exactly() {
    for (text, unit, amount) in [
        ("0.15", Seconds, 0.15),
        (" .15 s ", Seconds, 0.15),
        ("150ms", Seconds, 0.15),
        ("4.1 MS", Seconds, 0.0041),
        ("9f", Seconds, 0.15),
        ("10 frames", Seconds, 0.1666),
        ("-9f", Seconds, -0.15),
        ("0,150", Seconds, 0.15),
        ("1.500", Seconds, 1.5),
        ("1.5e2ms", Seconds, 0.15),
        ("１５０ｍｓ", Seconds, 0.15),
        ("80%", Share, 0.8),
        ("57 %", Share, 0.57),
        ("1,1%", Share, 0.011),
        ("0.8", Share, 0.8),
        ("−20", Points, -20.0),
        ("+20", Points, 20.0),
        ("1,234.5", Points, 1234.5),
        ("1.234,5", Points, 1234.5),
        ("1,234,567", Points, 1_234_567.0),
        ("1\u{a0}234", Points, 1234.0),
        ("15/s", PointsPerSecond, 15.0),
        ("15", PointsPerSecond, 15.0),
    ] {
        assert_eq!(quantity::parse(text, unit, 60), Ok(amount), "{text}");
    }
}

#[test]
fn what_is_not_one_amount_is_refused() {
    for (text, unit, message) in [
        ("", Points, "is not a number"),
        ("NaN", Points, "is not a number"),
        ("inf", Seconds, "is not a number"),
        ("1.2.3", Points, "is not a number"),
        ("1 5", Points, "is not a number"),
        ("--1", Points, "is not a number"),
        ("1e999", Points, "too large"),
        ("1e30f", Seconds, "too many frames"),
        ("1,500", Points, "is ambiguous; write 1.500 or 1500"),
        ("9.5f", Seconds, "not a whole number of frames"),
        ("80%", Seconds, "is not a time"),
        ("9f", Share, "is not a share"),
        ("15/s", Points, "is not a plain number"),
    ] {
        assert_mentions(&quantity::parse(text, unit, 60).unwrap_err().to_string(), message);
    }
}

#[test]
fn what_is_shown_reads_back() {
    for (unit, amount) in [(Seconds, 0.1666), (Seconds, 1.125), (Share, 0.5725), (Points, 1e6), (PointsPerSecond, 12.5)]
    {
        assert_eq!(quantity::parse(&unit.show(amount), unit, 60), Ok(amount));
    }
}

#[test]
fn frames_come_back_as_the_same_ticks_at_any_rate() {
    for rate in [1, 30, 50, 60, 64, 144, 999, 1000] {
        for frames in 0..300 {
            let seconds = quantity::parse(&format!("{frames}f"), Seconds, rate).unwrap();
            assert_eq!((ticks::in_length(seconds, rate), ticks::at_moment(seconds, rate)), (frames, frames));
        }
    }
}
