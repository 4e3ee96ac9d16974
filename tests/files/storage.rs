use std::fs;
use std::path::Path;

use guardsmith::host::{Export, ExportError, Exported, Seen, back_up, relative_target, resolve_target, write_atomic};
use guardsmith::model::Tuning;
use tempfile::tempdir;

use crate::{PRESET_JSON, PRESET_RON, TUNING_JSON, TUNING_RON, assert_mentions, tuning};

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn export(path: &Path, tuning: &Tuning, overwrite_other: bool) -> Result<Exported, ExportError> {
    Export::preset(path, tuning)?.write(overwrite_other)
}

fn export_is_fresh(path: &Path, tuning: &Tuning) -> Result<bool, ExportError> {
    Ok(Export::preset(path, tuning)?.is_fresh())
}

#[test]
fn nothing_is_written_over_a_file_that_changed_after_it_was_read() {
    let dir = tempdir().unwrap();
    let path = dir.path().join("a.guard.json");
    for before in [None, Some(PRESET_JSON)] {
        before.into_iter().for_each(|text| fs::write(&path, text).unwrap());
        let (seen, export) = (Seen::now(&path).unwrap(), Export::preset(&path, &Tuning::default()).unwrap());
        let streamed = seen.stream(|out| fs::write(&path, "theirs").and_then(|()| out.write_all(b"mine")));
        for error in [streamed.unwrap_err().to_string(), seen.replace(b"mine").unwrap_err().to_string()] {
            assert_mentions(&error, "a.guard.json: something else changed it");
        }
        assert_mentions(&export.write(true).unwrap_err().to_string(), "something else changed it");
        assert_eq!((text(&path).as_str(), fs::read_dir(dir.path()).unwrap().count()), ("theirs", 1));

        seen.replace(b"theirs").expect("the same bytes lose nothing");
        fs::remove_file(&path).unwrap();
        seen.replace(b"mine").expect("nor does a file that has gone");
    }
}

#[test]
fn a_write_sweeps_up_after_a_kill_but_not_after_a_writer_at_work() {
    let dir = tempdir().unwrap();
    let [left, other] = [".guardsmith-killed.tmp", ".another.tmp"].map(|name| dir.path().join(name));
    let long = Seen::now(&dir.path().join("long")).unwrap().stream(|out| {
        out.write_all(b"begun").and_then(|()| out.flush())?;
        fs::write(&left, "half").and_then(|()| fs::write(&other, "half"))?;
        write_atomic(&dir.path().join("short"), b"done").unwrap();
        Ok(())
    });
    long.unwrap();
    assert_eq!((text(&dir.path().join("long")).as_str(), left.exists(), other.exists()), ("begun", false, true));
}

#[test]
fn only_what_is_plainly_a_preset_is_replaced_unasked() {
    let dir = tempdir().unwrap();
    let path = dir.path().join("a.json");
    let is_replaced = |old: &str| {
        fs::write(&path, old).unwrap();
        let outcome = export(&path, &Tuning::default(), false);
        assert_eq!(outcome.is_ok(), text(&path) != old);
        outcome.is_ok()
    };
    for other in [
        r#"{"name":"Ogre","hp":900,"breakTime":2.5}"#,
        r#"{"name":"Ogre","breakTime":2.5}"#,
        r#"{"version":7,"guardMeter":5,"breakTime":2.5}"#,
        r#"{"parryWindow":{"max":1},"guardMeter":{"max":9},"breakTime":{"max":3},"lowerTime":{"max":1}}"#,
        &PRESET_JSON.replace("\"tickRate\"", "\"hp\": 900, \"tickRate\""),
    ] {
        assert!(!is_replaced(other), "{other}");
        assert_eq!(export(&path, &Tuning::default(), true).unwrap(), Exported::Written);
    }
    for preset in [PRESET_JSON, PRESET_RON] {
        let (first, rest) = preset.split_once('\n').unwrap();
        let merged = format!("{first}\n<<<<<<< HEAD:a.json\n=======\n>>>>>>> fix: the meter\n{rest}");
        let slips = [("guardMeter", "guardMetre"), ("0.75", "75"), (",\n", "\n"), ("breakTime", "break_time")];
        let cut = (preset.find("0.18").unwrap() + 1..preset.len()).step_by(7).map(|end| preset[..end].to_owned());
        for damaged in slips.map(|(old, new)| preset.replace(old, new)).into_iter().chain([merged]).chain(cut) {
            assert!(is_replaced(&damaged), "{damaged}");
        }
    }
    assert!(is_replaced("(parryWindow:1,guardReduction:1,guardMeter:1,meterRegen:1,breakTime:1,lowerTime:1)"));
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let dir = tempdir().unwrap();
    let path = dir.path().join("a.ron");
    write_atomic(&path, b"old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    for (target, cause) in [
        (path.clone(), "a.ron: the file is read-only"),
        (dir.path().join("gone/a.ron"), "gone does not exist"),
        (dir.path().into(), "it is a folder"),
        // Fails only at the rename, once the temporary file is complete.
        (dir.path().join("new.ron/"), "cannot write"),
    ] {
        assert_mentions(&write_atomic(&target, b"new").unwrap_err().to_string(), cause);
        assert_eq!((text(&path).as_str(), fs::read_dir(dir.path()).unwrap().count()), ("old", 1));
    }
}

#[cfg(unix)]
#[test]
fn a_save_keeps_permissions_and_writes_through_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let dir = tempdir().unwrap();
    let [real, link, plain] = ["real", "link", "plain"].map(|name| dir.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("real", &link).unwrap();
    fs::write(&plain, "").unwrap();
    write_atomic(&link, b"first").unwrap();
    assert_eq!(mode(&real), mode(&plain));

    fs::set_permissions(&real, fs::Permissions::from_mode(0o660)).unwrap();
    write_atomic(&link, b"second").unwrap();
    assert_eq!((text(&real).as_str(), mode(&real), link.is_symlink()), ("second", 0o660, true));
}

#[test]
fn an_export_is_written_only_when_it_differs() {
    let dir = tempdir().unwrap();
    let duel = tuning(TUNING_RON);
    for (name, preset) in [("a.guard.ron", PRESET_RON), ("a.guard.JSON", PRESET_JSON)] {
        let path = dir.path().join(name);
        assert!(!export_is_fresh(&path, &duel).unwrap());
        assert_eq!(export(&path, &duel, false).unwrap(), Exported::Written);
        assert_eq!(text(&path), preset);

        fs::write(&path, preset.replace('\n', "\r\n")).unwrap();
        assert!(export_is_fresh(&path, &duel).unwrap());
        assert_eq!(export(&path, &duel, false).unwrap(), Exported::Unchanged);
        assert!(!export_is_fresh(&path, &Tuning::default()).unwrap());

        fs::write(&path, &preset[..150]).unwrap();
        assert_eq!(export(&path, &duel, false).unwrap(), Exported::Written, "a damaged preset is mended");
    }
    assert!(matches!(export(&dir.path().join("a.txt"), &duel, true), Err(ExportError::UnknownFormat { .. })));
}

#[test]
fn an_export_never_replaces_a_tuning_file_or_a_newer_preset() {
    let dir = tempdir().unwrap();
    let refusal = |name: &str, old: &str| {
        let path = dir.path().join(name);
        fs::write(&path, old).unwrap();
        let error = export(&path, &Tuning::default(), true).unwrap_err();
        assert_eq!(text(&path), old);
        error
    };
    for (name, old) in [
        ("a.guard.json", TUNING_JSON),
        ("b.ron", "(name: \"Just begun\")"),
        ("c.ron", &TUNING_RON[..600]),
        ("d.Tuning.ron", "beyond repair"),
    ] {
        assert!(matches!(refusal(name, old), ExportError::IsTuning { .. }), "{name}");
    }
    let newer = PRESET_RON.replace("version: 1", "version: 4");
    assert!(matches!(refusal("e.ron", &newer), ExportError::NewerVersion { .. }));
}

#[test]
fn an_export_replaces_another_kind_of_file_only_when_told_to() {
    let dir = tempdir().unwrap();
    let (path, old) = (dir.path().join("package.json"), r#"{"name": "game", "version": "2.0.0", "private": true}"#);
    fs::write(&path, old).unwrap();
    assert!(matches!(export(&path, &Tuning::default(), false), Err(ExportError::HoldsOther { .. })));
    assert_eq!(text(&path), old);
    assert_eq!(export(&path, &Tuning::default(), true).unwrap(), Exported::Written);
}

#[test]
fn a_backup_never_replaces_an_earlier_one() {
    let dir = tempdir().unwrap();
    let path = dir.path().join("a.tuning.ron");
    assert_mentions(&back_up(&path).unwrap_err().to_string(), "a.tuning.ron.bak");
    let backups = ["one", "two"].map(|content| {
        fs::write(&path, content).unwrap();
        back_up(&path).unwrap()
    });
    assert_eq!(backups, ["a.tuning.ron.bak", "a.tuning.ron.2.bak"].map(|name| dir.path().join(name)));
    assert_eq!(backups.map(|backup| text(&backup)), ["one", "two"]);
}

#[test]
fn a_target_is_remembered_from_the_tuning_files_folder() {
    let dir = tempdir().unwrap();
    fs::create_dir(dir.path().join("design")).unwrap();
    let (home, target) = (dir.path().join("design/a.tuning.ron"), dir.path().join("a.guard.ron"));
    fs::write(&target, "preset").unwrap();
    assert_eq!(relative_target(&home, &target), "../a.guard.ron");
    assert_eq!(relative_target(&home, &dir.path().join("design/new/../b.json")), "b.json");
    assert_eq!(relative_target(Path::new("a.tuning.ron"), Path::new("game/a.ron")), "game/a.ron");
    for remembered in ["../a.guard.ron", "..\\a.guard.ron"] {
        assert_eq!(text(&resolve_target(&home, remembered)), "preset");
    }
}
