use guardsmith::format::{Format, read, table, write};
use guardsmith::model::{Attack, Fight, Param, Swing, Tuning, validate};
use guardsmith::units::{Unit, quantity};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{PRESET_JSON, PRESET_RON, TUNING_JSON, TUNING_RON, tuning};

/// Rich in the characters that mean something to RON, JSON or CSV.
const TEXT: &str = r#"(\PC|[ '"\\,;=<>/*#()\[\]{}\n\t\-@]){0,8}"#;
const TABLE: &str = "Boss\nTime (ms);DMG;Direction;Name;Startup\n700;12,5;left;\"a;b\";9f\n1.500;20;90;'=x;\n";

fn amount(most: f64) -> impl Strategy<Value = f64> {
    prop_oneof![0.0..most, (0.0..most).prop_map(|it| (it * 1000.0).floor() / 1000.0), 0.0..1e-9]
}

prop_compose! {
    fn attack()(
        at in amount(3600.0), damage in amount(1e9), angle in -720.0..720.0, unblockable: bool,
        attacker in TEXT, name in TEXT, startup in amount(5.0), active in amount(5.0), recovery in amount(1e30),
    ) -> Attack {
        let swing = Swing { unblockable, startup, active, recovery, ..Swing::new(damage) };
Attack { at, angle, attacker, name, swing, link: None }
    }
}

prop_compose! {
    fn any_tuning()(
        name in TEXT, about in vec(any::<char>(), 0..8), seed: u64, tick_rate in 1..=1000_u32,
        shares in vec(1e-9..1.0, 6), attacks in vec(attack(), 0..4),
    ) -> Tuning {
        let mut tuning = Tuning { name, about: about.into_iter().collect(), seed, tick_rate, ..tuning(TUNING_RON) };
        for (key, share) in Param::SIX.into_iter().zip(shares) {
            tuning.values = tuning.values.with(key, share * key.bounds().high);
        }
        tuning.fights.push(Fight { attacks, ..Fight::new("Random", 60.0) });
        tuning
    }
}

prop_compose! {
    /// Random bytes seldom get past the first check, so most cases are good files with a few bytes changed.
    fn damaged()(
        file in select(&["", TUNING_RON, TUNING_JSON, PRESET_RON, PRESET_JSON, TABLE][..]),
        edits in vec((any::<Index>(), 0..4_usize, prop_oneof![vec(any::<u8>(), 0..6), TEXT.prop_map(Vec::from)]), 1..4),
    ) -> Vec<u8> {
        let mut bytes = Vec::from(file);
        for (index, removed, inserted) in edits {
            let start = index.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), inserted);
        }
        bytes
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn save_then_load_gives_the_same_tuning(tuning in any_tuning()) {
        for format in Format::ALL {
            let saved = write::tuning(&tuning, format);
            let loaded = read::parse(saved.as_bytes(), Some(format))?;
            prop_assert_eq!(&loaded.tuning, &tuning);
            prop_assert!(!loaded.has_comments);
            let preset = read::parse(write::preset(&tuning, format).as_bytes(), Some(format))?;
            prop_assert_eq!((preset.tuning.values, preset.warnings.len()), (tuning.values, 0));
        }
        serde_json::from_str::<serde_json::Value>(&write::tuning(&tuning, Format::Json))?;
    }

    #[test]
    fn exported_attacks_import_unchanged(attacks in vec(attack(), 1..5), rate in 1..=1000_u32) {
        prop_assert_eq!(table::read(table::write(&attacks).as_bytes(), rate)?.attacks, attacks);
    }

    #[test]
    fn any_bytes_are_refused_or_give_a_valid_tuning(bytes in damaged()) {
        for hint in [None, Some(Format::Ron), Some(Format::Json)] {
            match read::parse(&bytes, hint) {
                Ok(loaded) => validate(&loaded.tuning)?,
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
        if let Ok(table) = table::read(&bytes, 60) {
            let mut tuning = Tuning::default();
            tuning.import_attacks("Imported", table.attacks);
            validate(&tuning)?;
        }
    }

    #[test]
    fn any_text_is_refused_or_gives_a_finite_amount(text in r"[-+−]?[0-9.,' e]{0,9}(ms|f|%|\PC)?") {
        for unit in [Unit::Seconds, Unit::Share, Unit::Points, Unit::PointsPerSecond] {
            prop_assert!(quantity::parse(&text, unit, 60).ok().is_none_or(f64::is_finite));
        }
    }
}
