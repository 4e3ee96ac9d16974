use std::fs::{self, File};
use std::time::SystemTime;

use guardsmith::host::recovery::{Recovery, abandoned};
use guardsmith::host::{Fingerprint, Original};
use guardsmith::model::Tuning;
use tempfile::tempdir;

use crate::{TUNING_RON, tuning};

#[test]
fn only_the_copies_of_editors_that_have_gone_are_offered() {
    let dir = tempdir().unwrap();
    let folder = dir.path().join("recovery");
    assert!(abandoned(&folder).is_empty());
    let (first, second) = (Recovery::open(&folder).unwrap(), Recovery::open(&folder).unwrap());
    let (work, original) = (tuning(TUNING_RON), dir.path().join("a \"boss\"\n.tuning.ron"));
    let original = Original { path: original, fingerprint: Some(Fingerprint::of(b"as opened")) };
    first.keep(&work, Some(&original)).unwrap();
    second.keep(&Tuning::default(), None).unwrap();
    assert!(abandoned(&folder).is_empty());

    drop(first);
    let [offered] = &abandoned(&folder)[..] else { panic!("one copy should be offered") };
    assert_eq!((&offered.tuning, &offered.original), (&work, &Some(original)));
    offered.discard().unwrap();

    drop(second);
    let [offered] = &abandoned(&folder)[..] else { panic!("one copy should be offered") };
    assert_eq!((&offered.tuning, &offered.original), (&Tuning::default(), &None));
}

#[test]
fn a_copy_by_the_first_release_names_its_file_and_no_fingerprint() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("editor-a.tuning.ron"), format!("// Unsaved changes to \"/a.ron\"\n{TUNING_RON}"))
        .unwrap();
    let [offered] = &abandoned(dir.path())[..] else { panic!("one copy should be offered") };
    assert_eq!(offered.original, Some(Original { path: "/a.ron".into(), fingerprint: None }));
}

#[test]
fn a_cleared_slot_leaves_nothing_behind() {
    let dir = tempdir().unwrap();
    let recovery = Recovery::open(dir.path()).unwrap();
    recovery.clear().unwrap();
    recovery.keep(&Tuning::default(), None).unwrap();
    recovery.clear().unwrap();
    drop(recovery);
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 0);
}

#[test]
fn after_a_kill_old_locks_are_swept_and_no_copy_is_deleted() {
    let dir = tempdir().unwrap();
    let [lock, copy, damaged] =
        ["editor-a.lock", "editor-a.tuning.ron", "editor-b.tuning.ron"].map(|name| dir.path().join(name));
    File::create(&lock).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    fs::write(&copy, TUNING_RON).unwrap();
    fs::write(&damaged, &TUNING_RON[..100]).unwrap();
    assert_eq!(abandoned(dir.path()).len(), 1);

    let _recovery = Recovery::open(dir.path()).unwrap();
    assert_eq!(abandoned(dir.path()).len(), 1);
    assert!(!lock.exists() && damaged.exists());
}
