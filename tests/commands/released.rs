//! The files in `version1` and `version2` were made by those releases, and never change.

use std::fs;
use std::path::Path;

use guardsmith::format::write::{self, Destination};
use guardsmith::format::{Format, read};
use serde_json::Value;

use crate::support::Desk;

const RELEASES: [(&str, [&str; 3]); 2] =
    [("version1", ["standard", "prison-guard", "gentle"]), ("version2", ["standard", "prison-guard", "soulslike"])];

fn frozen(release: &str, name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands").join(release).join(name)).unwrap()
}

fn desk(release: &str, stems: [&str; 3]) -> Desk {
    let desk = Desk::new();
    for name in stems.map(|stem| format!("{stem}.tuning.ron")) {
        desk.write(&name, &frozen(release, &name));
    }
    desk
}

fn rows(list: &Value, fields: &[&str]) -> Value {
    list.as_array().unwrap().iter().map(|item| Value::from_iter(fields.iter().map(|&it| item[it].clone()))).collect()
}

#[test]
fn every_script_plays_as_it_did() {
    for (release, stems) in RELEASES {
        let (desk, scripts) = (desk(release, stems), frozen(release, "scripts.jsonl"));
        assert!(scripts.lines().count() >= 3);
        for released in scripts.lines().map(|line| line.parse::<Value>().unwrap()) {
            let [file, fight] = ["file", "fight"].map(|key| released[key].as_str().unwrap());
            let now = desk.json(&format!("simulate {file} --fight {}", fight.replace(' ', "_")));
            let hits = rows(&now["hits"], &["tick", "outcome", "through", "meter", "health"]);
            assert_eq!(
                (&hits, &rows(&now["transitions"], &["tick", "to"])),
                (&released["hits"], &released["transitions"])
            );
        }
    }
}

#[test]
fn saving_a_released_tuning_keeps_every_line_that_no_migration_touches() {
    for (release, stem) in RELEASES.into_iter().flat_map(|(release, stems)| stems.map(|stem| (release, stem))) {
        let old = frozen(release, &format!("{stem}.tuning.ron"));
        let tuning = read::parse(old.as_bytes(), None).unwrap().tuning;
        let new = write::revised(old.as_bytes(), &tuning, Format::Ron, Destination::SameFile);
        assert!(new.contains("version: 3,"));
        assert_eq!(read::parse(new.as_bytes(), None).unwrap().tuning, tuning);
        let is_migrated = |line: &&str| match line.split(':').next().unwrap() {
            "version" | "players" | "model" | "sparring" | "light" | "heavy" | "dodge" => true,
            key => key == "duration" && !tuning.hero.only_guards(),
        };
        for line in old.lines().map(|line| line.trim().trim_end_matches(',')).filter(|line| !is_migrated(line)) {
            assert!(new.contains(line), "{release}/{stem} lost {line}");
        }
    }
}

#[test]
fn presets_are_exported_as_they_were_and_open_with_the_same_values() {
    for (release, stems) in RELEASES {
        let desk = desk(release, stems);
        for (stem, ending) in stems.into_iter().flat_map(|stem| [(stem, "json"), (stem, "ron")]) {
            let (file, preset) = (format!("{stem}.tuning.ron"), format!("{stem}.guard.{ending}"));
            let released = frozen(release, &preset);
            desk.run(&format!("export {file} {preset}")).exits(0);
            // An arc or a stun used to leave the version at 1, though a runtime of that version ignores them.
            let raised = released.replacen(": 1,", ": 2,", usize::from(released.contains("frontArc")));
            assert_eq!(desk.read(&preset), raised);
            let values = |text: &str| read::parse(text.as_bytes(), None).unwrap().tuning.values;
            assert_eq!(values(&released), values(&desk.read(&file)));
        }
    }
}
