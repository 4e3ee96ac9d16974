use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// The exit status, and all that was printed.
fn guardsmith(dir: &Path, line: &str) -> (i32, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_guardsmith")).current_dir(dir).args(line.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn assert_ends(dir: &Path, line: &str, status: i32, says: &str) {
    let (actual, said) = guardsmith(dir, line);
    assert!(actual == status && said.contains(says), "{line}: status {actual}, {said}");
}

fn game() -> TempDir {
    let dir = TempDir::new().unwrap();
    fs::write(dir.path().join("a.guard.ron"), include_str!("../../presets/standard.guard.ron")).unwrap();
    fs::write(dir.path().join("a.json"), r#"{ "fights": [{ "name": "Duel", "duration": 1 }] }"#).unwrap();
    dir
}

#[test]
fn vectors_follow_the_file_and_the_flags() {
    let game = game();
    let written = || fs::read_to_string(game.path().join("v.json")).unwrap();
    assert_ends(game.path(), "vectors a.json v.json --set tickRate=50 --set parryWindow=4f", 0, "24 cases");
    let vectors: Value = serde_json::from_str(&written()).unwrap();
    let duel = vectors["cases"].as_array().unwrap().iter().find(|case| case["name"] == "Fight: Duel").unwrap();
    assert_eq!((&duel["preset"]["parryTicks"], duel["ticks"].as_array().unwrap().len()), (&4.into(), 51));

    assert_ends(game.path(), "vectors a.guard.ron v.json", 0, "23 cases");
    let first = written();
    assert_ends(game.path(), "vectors a.guard.ron v.json --seed 2", 0, "at 60 Hz");
    assert!(written() != first);
}

#[test]
fn vectors_leave_other_files_alone() {
    let game = game();
    let package = game.path().join("package.json");
    fs::write(&package, r#"{ "private": true }"#).unwrap();
    assert_ends(game.path(), "vectors a.json a.json --force", 2, "never overwrite");
    assert_ends(game.path(), "export a.json p.json", 0, "p.json");
    assert_ends(game.path(), "vectors a.json p.json --force", 2, "never overwrite");
    assert_ends(game.path(), "vectors a.json absent/v.json", 2, "absent");
    assert_ends(game.path(), "vectors a.json v.ron", 2, "must end in .json");
    assert_ends(game.path(), "vectors a.json package.json", 2, "--force");
    assert_eq!(fs::read_to_string(&package).unwrap(), r#"{ "private": true }"#);
    assert_ends(game.path(), "vectors a.json package.json --force", 0, "Wrote");
}

#[test]
fn vectors_of_either_version_are_replaced_even_when_reformatted() {
    let game = game();
    let path = game.path().join("v.json");
    for (flags, version) in [(" --set raiseCost=2", 2), ("", 1), (" --set raiseCost=2", 2)] {
        assert_ends(game.path(), &format!("vectors a.json v.json --set tickRate=10{flags}"), 0, "Wrote");
        let vectors: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert_eq!(vectors["version"], version);
        fs::write(&path, format!("{vectors:#}")).unwrap();
    }
}

#[test]
fn too_many_ticks_are_refused_before_anything_is_written() {
    let game = game();
    let fights: Vec<_> = (0..1000).map(|number| json!({ "name": number.to_string(), "duration": 3600 })).collect();
    fs::write(game.path().join("a.json"), json!({ "tickRate": 1000, "fights": fights }).to_string()).unwrap();
    assert_ends(game.path(), "vectors a.json v.json", 2, "the limit is 10,000,000");
    assert_eq!(fs::read_dir(game.path()).unwrap().count(), 2);
}

#[test]
fn runtime_needs_force_to_replace_an_edited_file() {
    let game = game();
    let script = game.path().join("scripts/guard.gd");
    assert_ends(game.path(), "runtime unreal scripts", 2, "csharp, godot, c");
    assert_ends(game.path(), "runtime c scripts", 0, "guardsmith.h");
    assert_ends(game.path(), "runtime csharp scripts", 0, "Guardsmith.cs");
    fs::write(game.path().join("scripts/GuardBehaviour.cs"), "// mine").unwrap();
    assert_ends(game.path(), "runtime csharp scripts", 0, "Kept your own scripts");
    fs::write(&script, "# mine").unwrap();
    assert_ends(game.path(), "runtime godot scripts", 2, "guard.gd; --force");
    assert_eq!(fs::read_to_string(&script).unwrap(), "# mine");
    assert_ends(game.path(), "runtime godot scripts --force", 0, "guard_loader_4.gd");
    assert!(fs::read_to_string(&script).unwrap().contains("func hit("));
}
