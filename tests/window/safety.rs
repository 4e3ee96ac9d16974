//! Files that change under the editor, and work that outlives a crash.

use std::fs;
use std::time::{Duration, Instant};

use eframe::egui::{Key, ViewportId};
use guardsmith::editor::{Action, FileAction, Purpose};
use guardsmith::model::{Param, Variant};

use crate::user::{CTRL, FILE, PATIENCE, User, window};
use crate::{DRILL, drill_with};

fn change_on_disk(user: &User, meter: f64) {
    user.write_tuning(FILE, &drill_with(|tuning| tuning.values.guard_meter = meter));
}

/// The text of each recovery copy.
fn copies(user: &User) -> Vec<String> {
    let paths = fs::read_dir(user.path("data/recovery")).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension() == Some("ron".as_ref())).flat_map(fs::read_to_string).collect()
}

/// Ends the editor without letting it ask anything, and starts it again.
fn restart(user: User) -> User {
    let folder = user.folder.clone();
    drop(user);
    let mut user = User::start_in(folder, window(1440.0, 900.0));
    user.look();
    user
}

#[test]
fn a_changed_file_reloads_by_itself_and_that_can_be_undone() {
    let mut user = User::at_drill();
    change_on_disk(&user, 111.0);
    user.wait_until(|user| user.values().guard_meter == 111.0);
    assert_eq!((user.question(), user.title.as_str()), ("", "drill.tuning.ron – Guardsmith"));
    user.undo();
    assert_eq!((user.values().guard_meter, user.editor().document.is_unsaved()), (60.0, true));
}

#[test]
fn with_unsaved_edits_a_changed_file_is_asked_about() {
    let mut user = User::at_drill();
    user.type_in("Break time value", "2");
    change_on_disk(&user, 111.0);
    user.wait_until(|user| user.question() == "drill.tuning.ron changed on disk");
    user.click("Keep mine");
    assert_eq!((user.values().guard_meter, user.values().break_time), (60.0, 2.0));
    user.undo();
    assert!(user.editor().document.is_unsaved(), "the file no longer holds these values");
    user.save();
    user.expect("Something else has changed it");
    user.click("Cancel");

    change_on_disk(&user, 2222.0);
    user.wait_until(|user| !user.question().is_empty());
    user.click("Reload");
    assert_eq!((user.values().guard_meter, user.editor().document.is_unsaved()), (2222.0, false));
}

#[test]
fn conflict_markers_are_named_and_the_resolved_file_reloads() {
    let mut user = User::at_drill();
    user.write(FILE, &format!("<<<<<<< HEAD\n{DRILL}\n=======\n{DRILL}\n>>>>>>> other\n"));
    user.wait_until(|user| user.sees("not reloaded"));
    user.click("Why?");
    user.expect("git conflict markers");
    user.click("Close");
    assert!(user.is_untouched());
    change_on_disk(&user, 111.0);
    user.wait_until(|user| user.values().guard_meter == 111.0);
    assert!(!user.sees("not reloaded"));
}

#[test]
fn unsaved_work_is_offered_back_until_it_is_saved() {
    let mut user = User::at_drill();
    user.enter("Guard meter value", "77");
    user.wait_until(|user| copies(user).iter().any(|copy| copy.contains("guardMeter: 77")));
    let mut user = restart(user);
    user.expect("changes to drill.tuning.ron");
    user.click("Later");
    let mut user = restart(user);
    user.click("Recover");
    assert_eq!((user.values().guard_meter, user.title.as_str()), (77.0, "drill.tuning.ron • – Guardsmith"));
    let mut user = restart(user);
    assert_eq!(copies(&user).len(), 1);
    user.click("Recover");
    user.save();
    let user = restart(user);
    assert_eq!((user.question(), copies(&user).len(), user.load(FILE).values.guard_meter), ("", 0, 77.0));
}

#[test]
fn work_given_up_on_purpose_is_not_offered_back() {
    let mut user = User::at_drill();
    user.enter("Guard meter value", "77");
    user.wait_until(|user| copies(user).len() == 1);
    user.chord(CTRL, Key::Q);
    user.click("Don't save");
    assert!(user.closed);
    let user = restart(user);
    assert_eq!((user.question(), user.load(FILE).values.guard_meter), ("", 60.0));
}

#[test]
fn two_editors_keep_a_copy_each() {
    let mut first = User::at_drill();
    first.enter("Guard meter value", "77");
    first.wait_until(|user| copies(user).len() == 1);
    let mut second = first.another();
    second.look();
    assert_eq!(second.question(), "", "a running editor's copy is not offered");
    second.enter("Guard meter value", "88");
    second.wait_until(|user| copies(user).len() == 2);
    first.save();
    first.wait_until(|user| copies(user).len() == 1);
    assert!(copies(&first)[0].contains("guardMeter: 88"));
    let mut third = restart(second);
    third.click("Discard");
    assert!(copies(&third).is_empty());
}

#[test]
fn closing_asks_while_the_file_is_gone() {
    let mut user = User::at_drill();
    let saved = user.read(FILE);
    fs::remove_file(user.path(FILE)).unwrap();
    user.wait_until(|user| user.sees("not reloaded"));
    user.close_window();
    assert_eq!(user.question(), "Save changes to drill.tuning.ron?");
    user.click("Cancel");
    user.write(FILE, &saved);
    user.wait_until(|user| !user.sees("not reloaded"));
    user.close_window();
    assert!(user.closed);
}

#[test]
fn a_minimised_window_still_follows_its_file() {
    let mut user = User::at_drill();
    user.harness.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap().minimized = Some(true);
    user.frame([]);
    change_on_disk(&user, 111.0);
    let (ctx, start) = (user.harness.ctx.clone(), Instant::now());
    while user.values().guard_meter != 111.0 {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(40));
        eframe::App::logic(user.app(), &ctx, &mut eframe::Frame::_new_kittest());
    }
}

#[test]
fn recovered_work_does_not_replace_a_file_that_changed_after_the_crash() {
    let mut user = User::at_drill();
    user.enter("Guard meter value", "77");
    let mut user = restart(user);
    change_on_disk(&user, 111.0);
    user.click("Recover");
    user.expect("may be newer");
    // What the work started from outlives a second crash too.
    let mut user = restart(user);
    user.click("Recover");
    user.save();
    user.look();
    assert_eq!((user.question(), user.load(FILE).values.guard_meter), ("Save over drill.tuning.ron?", 111.0));
    user.click("Back up and save");
    assert_eq!([FILE, "drill.tuning.ron.bak"].map(|name| user.load(name).values.guard_meter), [77.0, 111.0]);
}

const NOTE: &str = "Reason for parry window";

#[test]
fn a_note_is_unsaved_work_from_its_first_letter_until_escape() {
    let mut user = User::at_drill();
    user.wait_for_results();
    user.type_in(NOTE, "Never mind");
    assert_eq!(user.title, "drill.tuning.ron • – Guardsmith");
    user.wait_until(|user| copies(user).len() == 1);
    user.key(Key::Escape);
    user.wait_until(|user| copies(user).is_empty());
    assert!(user.is_untouched());

    user.type_in(NOTE, "Half a thou");
    let mut user = restart(user);
    user.click("Recover");
    assert_eq!(user.tuning().reasons[&Param::ParryWindow], "Half a thou");
}

#[test]
fn a_variants_note_leaves_the_base_values_note_alone() {
    let key = Param::ParryWindow;
    let mut user = User::with(&drill_with(|tuning| {
        tuning.set_reason(&[], key, "Nine is fair");
        tuning.variants.push(Variant { name: "Easy".into(), values: [(key, 0.3)].into(), ..Variant::default() });
    }));
    let show = |user: &mut User, names: &[&str]| {
        user.app().editor.perform(Action::ShowVariants(names.iter().map(|&name| name.into()).collect()));
        user.look();
        user.find(NOTE).value().unwrap()
    };
    assert_eq!(show(&mut user, &["Easy"]), "");
    user.expect("For the base value of 0.15 s: Nine is fair");
    user.type_in(NOTE, "Twice as long");
    user.save();
    let saved = user.load(FILE);
    assert_eq!([&saved.reasons[&key], &saved.variants[0].reasons[&key]], ["Nine is fair", "Twice as long"]);
    user.enter("Parry window value", "0.4");
    user.expect("Written for 0.3 s");
    assert_eq!(show(&mut user, &[]), "Nine is fair");
    assert!(!user.sees("Written for"));
}

#[test]
fn the_evidence_says_what_passes_if_players_are_not_as_assumed() {
    let mut user = User::at_drill();
    user.wait_until(|user| user.sees("still passes if players time and learn a quarter better or worse"));
}

#[test]
fn a_review_sheet_does_not_replace_what_was_written_while_it_was_made() {
    let mut user = User::at_drill();
    let chosen = FileAction::Chosen { purpose: Purpose::Review, path: user.path("a.html"), asked: true };
    user.app().editor.perform(chosen.into());
    user.write("a.html", "theirs");
    user.wait_until(|user| user.question() == "The file was not written");
    assert_eq!(user.read("a.html"), "theirs");
}
