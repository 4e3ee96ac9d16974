use guardsmith::format::{Format, Kind, read, write};
use guardsmith::model::Tuning;

use crate::{PRESET_JSON, PRESET_RON, TUNING_JSON, TUNING_RON, assert_mentions, encodings, tuning};

#[test]
fn every_encoding_and_line_ending_gives_the_same_document() {
    for text in [TUNING_RON, TUNING_JSON, PRESET_RON, PRESET_JSON] {
        let text = text.replace("騎士", "Chevalier €").replace("\\n", if text.starts_with('(') { "\n" } else { " " });
        for bytes in encodings(&text) {
            assert_eq!(tuning(bytes), tuning(&text));
        }
    }
}

#[test]
fn loose_spellings_mean_what_the_clean_ones_do() {
    let clean = tuning(
        r#"{"tickRate": 30, "seed": 7, "values": {"parryWindow": 0.3, "guardReduction": 0.7, "breakTime": 0.15},
            "fights": [{"name": "a", "duration": 2, "startMeter": 5, "attacks": [{"at": 0.7, "damage": 9, "angle": 90}]}],
            "goals": [{"name": "g", "fight": "a", "player": "break-dodger", "metric": "parryShare", "max": 0.5}]}"#,
    );
    let json = r#"// a comment
        {"Values": {"parry_window": "9f", "GUARD_REDUCTION": "70%", "BreakTime": "150ms",}, /* after the frames */
         "tick_rate": 30.0, "seed": "7",
         "fights": [{"name": "a", "duration": "2 s", "start-meter": "5", "attacks": [{"at": "0,7", "damage": 9, "angle": "90°"},],}],
         "goals": [{"name": "g", "fight": "a", "player": "Break_Dodger", "metric": "parry_share", "min": null, "max": "50%"}],}"#;
    let ron = r##"#![enable(implicit_some)]
        Anything(tick_rate: 30.0, seed: 7.0, reasons: (), players: Players(),
            values: Values(parry_window: "9f", guard_reduction: Some(0.7), break_time: 1.5e-1),
            fights: [Fight(name: r#"a"#, duration: 2, start_meter: Some(5), attacks: [{"at": 0.7, "damage": 9, "angle": 90}])],
            goals: [(name: "g", fight: "a", player: "breakDodger", metric: "ParryShare", min: None, max: Some(0.5), against: None)])"##;
    assert_eq!(tuning(json), clean);
    assert_eq!(tuning(ron), clean);
}

#[test]
fn a_file_with_no_keys_is_the_default_tuning() {
    for text in ["{}", "()", "(\n)", "Tuning()"] {
        assert_eq!(tuning(text), Tuning::default(), "{text}");
    }
}

#[test]
fn comments_are_noticed_but_not_inside_text() {
    let has_comments = |text: &str| write::drops_comments(text.as_bytes(), &write::tuning(&tuning(text), Format::Ron));
    for text in ["// a\n()", "(/* a /* nested: ( */ */ runs: 5)", "{} // a"] {
        assert!(has_comments(text), "{text}");
    }
    for text in [r#"(name: "a \" // b")"#, r##"(name: r#"a " /* b"#)"##, r#"{"name": "http://a"}"#] {
        assert!(!has_comments(text), "{text}");
    }
}

#[test]
fn a_tick_count_that_disagrees_is_a_warning_and_the_seconds_rule() {
    let edited = PRESET_JSON.replace("\"parryTicks\": 9", "\"parryTicks\": 10");
    let loaded = read::parse(edited.as_bytes(), Some(Format::Json)).unwrap();
    assert_eq!((loaded.kind, loaded.tuning.values.parry_window), (Kind::Preset, 0.18));
    assert_eq!(
        loaded.warnings,
        ["parryTicks is 10, but a parryWindow of 0.18 s lasts 9 ticks at 50 Hz; the seconds rule"]
    );
}

#[test]
fn what_is_valid_but_unlikely_is_kept_with_a_warning() {
    let text = r#"(fights: [(name: "a", duration: 2, attacks: [(at: 2, damage: 1), (at: 2.5, damage: 1)])],
                   goals: [(name: "g", fight: "a", metric: "parryShare", min: 60)])"#;
    let loaded = read::parse(text.as_bytes(), None).unwrap();
    assert_eq!((loaded.tuning.fights[0].attacks.len(), loaded.warnings.len()), (2, 2));
    assert_mentions(&loaded.warnings[0], "the attack at 2.5 s is past the duration");
    assert_mentions(&loaded.warnings[1], "did you mean 0.6?");
}
