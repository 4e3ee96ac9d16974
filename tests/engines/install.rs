use std::fs;
use std::path::{Path, PathBuf};

use guardsmith::engines::Engine;
use guardsmith::host::{InstallError, install, install_replacing};
use tempfile::TempDir;

fn names(paths: &[PathBuf]) -> Vec<&str> {
    paths.iter().map(|path| path.file_name().unwrap().to_str().unwrap()).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn it_writes_the_repositorys_sources_under_a_stamp_and_the_version() {
    let expected: [(&str, &[&str]); 3] = [
        ("// ", &["Guardsmith.cs", "GuardBehaviour.cs"]),
        ("# ", &["guard.gd", "guard_recorder.gd", "guard_loader_3.gd", "guard_loader_4.gd"]),
        ("// ", &["guardsmith.h", "guardsmith_recorder.h"]),
    ];
    for (engine, (mark, files)) in Engine::ALL.into_iter().zip(expected) {
        let game = TempDir::new().unwrap();
        let paths = install(engine, &game.path().join("new/folder")).unwrap().up_to_date;
        assert_eq!(names(&paths), files);
        for (path, file) in paths.iter().zip(files) {
            let source = read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("runtimes").join(engine.name()).join(file));
            let written = read(path);
            let version = format!("{mark}Guardsmith {}\n", env!("CARGO_PKG_VERSION"));
            assert!(written.starts_with(mark));
            assert_eq!(written.split_once('\n').unwrap().1, version + &source.replace("\r\n", "\n"));
        }
    }
}

#[test]
fn a_godot_project_gets_only_its_own_loader() {
    for (version, loader) in [(4, "guard_loader_3.gd"), (5, "guard_loader_4.gd")] {
        let game = TempDir::new().unwrap();
        fs::write(game.path().join("project.godot"), format!("; a game\r\nconfig_version={version}\r\n")).unwrap();
        let installed = install(Engine::Godot, &game.path().join("addons/guard")).unwrap();
        assert_eq!(names(&installed.up_to_date), ["guard.gd", "guard_recorder.gd", loader]);
    }
}

#[test]
fn an_edited_guard_is_replaced_only_when_the_user_says_so() {
    for engine in Engine::ALL {
        let game = TempDir::new().unwrap();
        let [guard, other, ..] = &install(engine, game.path()).unwrap().up_to_date[..] else { panic!("two files") };
        let original = read(guard);
        for theirs in [original.replace("360", "120").as_bytes(), b"class Mine {}", b"\xff\xfe", b""] {
            fs::write(guard, theirs).unwrap();
            fs::remove_file(other).unwrap();
            let refusal = install(engine, game.path()).unwrap_err();
            assert!(matches!(&refusal, InstallError::WouldReplace { paths } if paths[..] == [guard.clone()]));
            assert_eq!((fs::read(guard).unwrap().as_slice(), other.exists()), (theirs, false));

            install_replacing(engine, game.path()).unwrap();
            assert_eq!(read(guard), original);
        }
    }
}

#[test]
fn the_guard_is_updated_and_any_other_edited_file_is_kept() {
    for engine in Engine::ALL {
        let game = TempDir::new().unwrap();
        let paths = install(engine, game.path()).unwrap().up_to_date;
        let (guard, others) = paths.split_first().unwrap();
        fs::remove_file(guard).unwrap();
        others.iter().for_each(|path| fs::write(path, "mine").unwrap());
        let installed = install(engine, game.path()).unwrap();
        assert!(guard.exists() && installed.kept == others && others.iter().all(|path| read(path) == "mine"));
        assert!(installed.note_on_kept().unwrap().contains(names(others)[0]));

        let samples: &[&str] = if engine == Engine::CSharp { &["GuardBehaviour.cs"] } else { &[] };
        assert_eq!(names(&install_replacing(engine, game.path()).unwrap().kept), samples);
        assert_eq!(others.iter().filter(|path| read(path) == "mine").count(), samples.len());
    }
}

#[test]
fn an_untouched_file_of_another_version_is_updated() {
    let game = TempDir::new().unwrap();
    let path = game.path().join("guard.gd");
    fs::write(&path, "# Written by Guardsmith, which updates it only while unedited (85944171f73967e8).\nfoobar")
        .unwrap();
    install(Engine::Godot, game.path()).unwrap();
    assert!(read(&path).contains("func step("));
}

#[test]
fn windows_line_endings_and_a_bom_are_no_edit_and_are_kept() {
    let game = TempDir::new().unwrap();
    let path = install(Engine::CSharp, game.path()).unwrap().up_to_date.remove(0);
    let converted = format!("\u{feff}{}", read(&path).replace('\n', "\r\n"));
    fs::write(&path, &converted).unwrap();
    install(Engine::CSharp, game.path()).unwrap();
    assert_eq!(read(&path), converted);
}

#[test]
fn a_file_or_folder_in_the_way_is_an_error() {
    let game = TempDir::new().unwrap();
    fs::write(game.path().join("file"), "mine").unwrap();
    assert!(matches!(install(Engine::Godot, &game.path().join("file")), Err(InstallError::Save(_))));
    fs::create_dir(game.path().join("guard.gd")).unwrap();
    assert!(matches!(install_replacing(Engine::Godot, game.path()), Err(InstallError::Unreadable { .. })));
    assert_eq!(fs::read_dir(game.path()).unwrap().count(), 2);
}
