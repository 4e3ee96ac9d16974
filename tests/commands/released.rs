//! Version 1 files give what the first release gave. The files in `version1` were made by it, and never change.

use std::fs;
use std::path::Path;

use guardsmith::format::{Format, read, write};
use serde_json::Value;

use crate::support::Desk;

/// Each tuning, with the FNV-1a hash of its vectors.
const TUNINGS: [(&str, &str); 3] =
    [("standard", "e348a37bc2a1d846"), ("prison-guard", "b07241a61acb1e11"), ("gentle", "d06ed9d4fcf4bb3c")];

fn frozen(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands/version1").join(name)).unwrap()
}

fn desk() -> Desk {
    let desk = Desk::new();
    for name in TUNINGS.map(|(stem, _)| format!("{stem}.tuning.ron")) {
        desk.write(&name, &frozen(&name));
    }
    desk
}

/// Later releases may add fields, and nothing else.
#[track_caller]
fn assert_holds(now: &Value, released: &Value, place: &str) {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => {
            for (key, released) in released {
                let now = now.get(key).unwrap_or_else(|| panic!("{place}.{key} is gone"));
                assert_holds(now, released, &format!("{place}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(released)) => {
            let is_open_list = place.ends_with(".findings") || place.ends_with(".notes");
            assert!(now.len() == released.len() || is_open_list && now.len() > released.len(), "{place}: {now:?}");
            for (index, (now, released)) in now.iter().zip(released).enumerate() {
                assert_holds(now, released, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, released, "{place}"),
    }
}

#[test]
fn the_commands_give_the_released_figures() {
    let (desk, figures) = (desk(), frozen("figures.jsonl"));
    assert_eq!(figures.lines().count(), 18);
    for line in figures.lines() {
        let released: Value = serde_json::from_str(line).unwrap();
        let command = released["command"].as_str().unwrap();
        let run = desk.run(&format!("{command} --json")).exits(released["status"].as_i64().unwrap() as i32);
        assert_holds(&run.json(), &released["prints"], command);
    }
}

#[test]
fn saving_gives_the_released_bytes() {
    for text in TUNINGS.map(|(stem, _)| frozen(&format!("{stem}.tuning.ron"))) {
        assert_eq!(write::tuning(&read::parse(text.as_bytes(), None).unwrap().tuning, Format::Ron), text);
    }
}

#[test]
fn exports_and_vectors_have_the_released_bytes() {
    let desk = desk();
    for (stem, vectors) in TUNINGS {
        for preset in ["json", "ron"].map(|ending| format!("{stem}.guard.{ending}")) {
            desk.run(&format!("export {stem}.tuning.ron {preset}")).exits(0);
            assert_eq!(desk.read(&preset), frozen(&preset));
        }
        desk.run(&format!("vectors {stem}.tuning.ron vectors.json")).exits(0);
        let fold = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01b3);
        assert_eq!(format!("{:016x}", desk.read("vectors.json").bytes().fold(0xcbf2_9ce4_8422_2325, fold)), vectors);
    }
}
