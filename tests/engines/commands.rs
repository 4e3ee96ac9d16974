use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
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
    assert_ends(game.path(), "vectors a.json v.ron", 2, "must end in .json");
    assert_ends(game.path(), "vectors a.json package.json", 2, "--force");
    assert_eq!(fs::read_to_string(&package).unwrap(), r#"{ "private": true }"#);
    assert_ends(game.path(), "vectors a.json package.json --force", 0, "Wrote");
}

#[test]
fn runtime_needs_force_to_replace_an_edited_file() {
    let game = game();
    let script = game.path().join("scripts/guard.gd");
    assert_ends(game.path(), "runtime unreal scripts", 2, "csharp, godot");
    assert_ends(game.path(), "runtime csharp scripts", 0, "Guardsmith.cs");
    fs::write(&script, "# mine").unwrap();
    assert_ends(game.path(), "runtime godot scripts", 2, "guard.gd; --force");
    assert_eq!(fs::read_to_string(&script).unwrap(), "# mine");
    assert_ends(game.path(), "runtime godot scripts --force", 0, "guard_loader_4.gd");
    assert!(fs::read_to_string(&script).unwrap().contains("func hit("));
}
