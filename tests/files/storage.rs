use std::fs;
use std::path::Path;

use guardsmith::host::{
    ExportError, Exported, back_up, export, export_is_fresh, relative_target, resolve_target, write_atomic,
};
use guardsmith::model::Tuning;
use tempfile::tempdir;

use crate::{PRESET_JSON, PRESET_RON, TUNING_JSON, TUNING_RON, assert_mentions, tuning};

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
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
    let newer = PRESET_RON.replace("version: 1", "version: 2");
    assert!(matches!(refusal("e.ron", &newer), ExportError::NewerVersion { .. }));
}

#[test]
fn an_export_replaces_another_kind_of_file_only_when_told_to() {
    let dir = tempdir().unwrap();
    let (path, old) = (dir.path().join("package.json"), r#"{"name": "game", "version": "2.0.0", "private": true}"#);
    fs::write(&path, old).unwrap();
    assert!(matches!(export(&path, &Tuning::default(), false), Err(ExportError::NotAPreset { .. })));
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
