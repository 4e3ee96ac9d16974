use guardsmith_runtime::{Key, Preset, PresetError, Values};
use serde_json::Value;

const HEAVY: &str = include_str!("../data/heavy.guard.json");
/// The C# and Godot tests read this table too.
const EDITS: &str = include_str!("../data/preset_edits.json");

fn edits(kind: &str) -> Vec<(String, Value)> {
    let table: Value = serde_json::from_str(EDITS).unwrap();
    let heavy = HEAVY.replace("\r\n", "\n");
    let edit = |row: &Value| {
        let text = heavy.replacen(row["replace"].as_str().unwrap(), row["with"].as_str().unwrap(), 1);
        assert_ne!(text, heavy, "{row} changes nothing");
        (text, row.clone())
    };
    table[kind].as_array().unwrap().iter().map(edit).collect()
}

/// The same file as a RON struct: round brackets outside, and bare top-level keys.
fn as_ron(json: &str) -> String {
    let line = |line: &str| match line.trim_start_matches('\u{feff}') {
        "{" => line.replace('{', "("),
        "}" => ")".into(),
        _ => line.replacen('"', "", 2),
    };
    json.lines().map(line).collect::<Vec<_>>().join("\n")
}

fn stated(values: &Values, since: u32) -> Vec<f64> {
    Key::ALL.iter().filter(|key| key.since() == since).filter_map(|&key| values.get(key)).collect()
}

fn load_both(json: &str) -> [Result<Preset, PresetError>; 2] {
    [Preset::from_json(json), Preset::from_ron(&as_ron(json))]
}

#[test]
fn a_preset_gives_its_name_rate_and_values() {
    for preset in load_both(HEAVY) {
        let preset = preset.unwrap();
        assert_eq!((preset.name.as_str(), preset.tick_rate), ("Heavy", 50));
        assert_eq!(stated(&preset.values, 1), [0.1666, 0.7, 90.0, 12.5, 1.5, 0.25]);
        assert!(preset.values.refill_while_recovering);
        assert_eq!((preset.front_arc, preset.parry_stun), (None, None));
    }
}

#[test]
fn only_the_six_values_are_needed() {
    let text = "Preset(parryWindow: 0.15, guardReduction: 0.8, guardMeter: 60, // a comment
                       meterRegen: 15, breakTime: 1.2, lowerTime: 0.3, later: Some(Mode(a: None)), mode: Fast,)";
    let preset = Preset::from_ron(text).unwrap();
    assert_eq!((preset.name.as_str(), preset.tick_rate, preset.values), ("Untitled", 60, Values::default()));
}

#[test]
fn harmless_edits_change_nothing() {
    let heavy = Preset::from_json(HEAVY);
    for (text, row) in edits("harmless") {
        assert_eq!(Preset::from_json(&text), heavy, "{row}");
        assert_eq!(Preset::from_ron(&as_ron(&text.replace("\\u0065", "\\u{65}"))), heavy, "{row}");
    }
}

#[test]
fn a_bad_preset_is_refused_by_key() {
    for (text, row) in edits("refused") {
        let formats = if row["validRon"] == true { 1 } else { 2 };
        for loaded in load_both(&text).into_iter().take(formats) {
            let error = loaded.expect_err(&text);
            let (key, message) = (row["key"].as_str().unwrap(), error.to_string());
            assert_eq!(error.key(), Some(key), "{row}: {message}");
            assert!(message.contains(key) && message.contains(row["says"].as_str().unwrap()), "{row}: {message}");
        }
    }
}

#[test]
fn a_half_written_file_never_loads() {
    let ron = as_ron(HEAVY);
    for length in 0..HEAVY.trim_end().len() {
        assert!(Preset::from_json(&HEAVY[..length]).is_err(), "{length}");
    }
    for length in 0..ron.len() {
        assert!(Preset::from_ron(&ron[..length]).is_err(), "{length}");
    }
}

#[test]
fn what_is_no_preset_is_refused() {
    let deep = format!("{{\n  \"a\": {}\n}}", "[".repeat(100_000));
    for text in ["", "[]", "7", "null", &deep, &format!("{HEAVY}x")] {
        for loaded in load_both(text) {
            assert!(loaded.unwrap_err().to_string().starts_with("malformed"));
        }
    }
}

#[test]
fn ron_numbers_that_are_not_finite_are_refused() {
    for number in ["NaN", "inf", "-inf"] {
        let error = Preset::from_ron(&as_ron(HEAVY).replace("12.5", number)).unwrap_err();
        assert_eq!(error.to_string(), format!("meterRegen is {number}, but must be from 0 to 1000000"));
    }
}

#[test]
fn a_preset_gives_its_extra_rules_arc_and_stun() {
    for preset in load_both(include_str!("../data/duellist.guard.json")) {
        let Preset { values, front_arc, parry_stun, .. } = preset.unwrap();
        let extras = stated(&values, 2);
        assert_eq!((extras, front_arc, parry_stun), (vec![-7.0, 3.0, -6.0, 0.5, 0.25], Some(120.0), Some(0.75)));
    }
}
