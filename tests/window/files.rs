//! New, open, save and close, and what comes back at the next start.

use eframe::egui::{Key, pos2};
use guardsmith::editor::{Action, Edit, Settings};
use guardsmith::format::{Format, write};
use guardsmith::model::limits;

use crate::user::{CTRL, FILE, SHIFT, User, window};
use crate::{drill, drill_with};

#[test]
fn it_opens_on_a_simulated_fight_and_the_first_save_asks_where() {
    let mut user = User::start();
    assert_eq!((user.editor().title().as_str(), user.outcomes().is_empty()), ("Standard – Guardsmith", false));
    user.chord(CTRL, Key::N);
    user.enter("Guard meter value", "70");
    assert_eq!(user.title, "Untitled • – Guardsmith");
    user.save();
    user.give_path("boss");
    assert_eq!(user.title, "boss.tuning.ron – Guardsmith");
    assert_eq!(user.load("boss.tuning.ron").values.guard_meter, 70.0);
    user.save_as("boss.tuning.json");
    assert!(user.read("boss.tuning.json").starts_with('{'));
}

#[test]
fn files_open_by_path_from_the_recent_list_and_from_the_gallery() {
    let mut user = User::at_drill();
    user.write_tuning("other.tuning.ron", &drill_with(|tuning| tuning.values.guard_meter = 33.0));
    user.open("other.tuning.ron");
    assert_eq!(user.values().guard_meter, 33.0);
    user.click_through(&["File", "Open recent*", FILE]);
    assert_eq!(*user.tuning(), drill());
    user.click_through(&["File", "Bundled tunings…", "Open Crowd"]);
    assert_eq!(user.title, "Crowd – Guardsmith");
}

#[test]
fn a_bad_file_or_baseline_leaves_the_document_alone() {
    let mut user = User::at_drill();
    user.write("bad.tuning.ron", &crate::DRILL.replace("guardMeter", "guardMetre"));
    for (name, cause) in [("bad.tuning.ron", "guardMeter"), ("missing.ron", "missing.ron")] {
        user.open(name);
        assert_eq!(user.question(), "The file could not be opened");
        user.expect(cause);
        user.click("Close");
    }
    user.enter("Guard meter value", "70");
    user.drop_file("bad.tuning.ron");
    user.click_through(&["Don't save", "Close", "Compare", "Compare with a file…"]);
    user.give_path("bad.tuning.ron");
    assert_eq!(user.question(), "The baseline could not be read");
    assert_eq!((user.title.as_str(), user.values().guard_meter), ("drill.tuning.ron • – Guardsmith", 70.0));
    assert!(user.editor().rival.is_none());
}

#[test]
fn a_preset_borrows_standards_fights_and_enemies_and_is_never_saved_over() {
    let mut user = User::at_drill();
    let preset = write::preset(&drill_with(|tuning| tuning.values.guard_meter = 33.0), Format::Json);
    user.write("game.guard.json", &preset);
    user.drop_file("game.guard.json");
    assert_eq!((user.values().guard_meter, user.outcomes().is_empty()), (33.0, false));
    user.save();
    user.look();
    assert!(user.find("Path").value().unwrap().ends_with("game.tuning.ron"));
    user.key(Key::Enter);
    let (saved, standard) = (user.load("game.tuning.ron"), guardsmith::presets::standard());
    assert_eq!(
        (user.read("game.guard.json"), saved.fights, saved.enemies),
        (preset, standard.fights, standard.enemies)
    );
}

#[test]
fn save_as_asks_before_replacing_and_refuses_a_folder() {
    let mut user = User::at_drill();
    user.write("taken.tuning.ron", "precious");
    user.save_as("taken");
    assert_eq!(user.question(), "Replace taken.tuning.ron?");
    user.click("Cancel");
    assert_eq!(user.read("taken.tuning.ron"), "precious");
    user.save_as("");
    user.expect("is a folder");
    user.click("Choose again…");
    user.give_path("taken");
    user.click("Replace");
    assert_eq!(user.load("taken.tuning.ron"), drill());
}

#[test]
fn closing_asks_about_unsaved_work_even_if_it_is_still_being_typed() {
    let mut user = User::at_drill();
    user.type_in("Guard meter value", "70");
    user.close_window();
    assert_eq!(user.question(), "Save changes to drill.tuning.ron?");
    user.click("Cancel");
    user.save();
    assert!(!user.closed);
    user.enter("Guard meter value", "80");
    user.close_window();
    user.key(Key::Enter);
    assert_eq!((user.closed, user.load(FILE).values.guard_meter), (true, 80.0));
}

#[test]
fn giving_up_on_a_save_gives_up_what_was_to_follow_it() {
    let mut user = User::start();
    user.enter("Guard meter value", "70");
    user.chord(CTRL, Key::Q);
    user.click_through(&["Save", "Cancel"]);
    user.save_as("kept");
    assert!(!user.closed && user.path("kept.tuning.ron").exists());
    user.close_window();
    assert!(user.closed);
}

#[test]
fn a_file_dropped_while_typing_does_not_get_the_text() {
    let mut user = User::at_drill();
    user.write_tuning("other.tuning.ron", &drill());
    user.type_in("Guard meter value", "70");
    user.drop_file("other.tuning.ron");
    user.click("Save");
    assert_eq!((user.load(FILE).values.guard_meter, user.values().guard_meter), (70.0, 60.0));
    assert_eq!(user.title, "other.tuning.ron – Guardsmith");
}

#[test]
fn a_failed_save_keeps_the_old_file_and_the_work_and_offers_save_as() {
    let mut user = User::at_drill();
    user.set_read_only(FILE, true);
    user.enter("Guard meter value", "70");
    user.chord(CTRL, Key::Q);
    user.click("Save");
    user.expect("read-only");
    assert_eq!((user.question(), user.closed, user.load(FILE)), ("The tuning was not saved", false, drill()));
    user.click("Save as…");
    user.give_path("gone/copy");
    user.expect("does not exist");
    user.click("Save as…");
    user.give_path("copy");
    assert_eq!((user.closed, user.load("copy.tuning.ron").values.guard_meter), (true, 70.0));
}

#[test]
fn a_save_that_could_not_be_opened_again_is_refused() {
    let mut user = User::with(&drill_with(|tuning| {
        tuning.fights.push(tuning.fights[0].clone());
        tuning.fights[1].name = "Wordy".into();
        tuning.fights[1].attacks[0].name = "x".repeat(limits::FILE_BYTES / 2);
    }));
    let size = std::fs::metadata(user.path(FILE)).unwrap().len();
    // Not through the window, which would have to lay the long name out.
    let wordy = user.tuning().fights[1].clone();
    let editor = &mut user.app().editor;
    editor.perform(Edit::AddFight(wordy).into());
    editor.perform(Action::ShowFight(0));
    user.save();
    user.expect("size limit of 32 MB");
    assert_eq!(std::fs::metadata(user.path(FILE)).unwrap().len(), size);
    assert!(user.editor().document.is_unsaved() && user.tuning().fights.len() == 3);
}

#[test]
fn comments_outlive_a_save_and_one_that_would_go_is_backed_up_first() {
    let mut user = User::at_drill();
    user.write("noted.tuning.ron", "// Agreed on Tuesday\n(version: 3, values: (\n// Why not?\nraiseCost: 2))");
    user.drop_file("noted.tuning.ron");
    user.app().editor.perform(guardsmith::editor::Edit::Runs(9).into());
    user.save();
    let commented = user.read("noted.tuning.ron");
    assert!(commented.contains("Tuesday") && commented.contains("runs: 9") && user.question().is_empty());
    user.app().editor.perform(guardsmith::editor::Edit::RemoveRule(guardsmith::model::Param::RaiseCost).into());
    user.save();
    user.look();
    user.expect("hand-written comments");
    user.click("Back up and save");
    assert_eq!(user.read("noted.tuning.ron.bak"), commented);
    user.save();
    assert_eq!(user.question(), "");
}

#[test]
fn settings_come_back() {
    let mut user = User::at_drill();
    user.click_through(&["View", "Reduce motion"]);
    user.chord(CTRL | SHIFT, Key::L);
    user.chord(CTRL, Key::L);
    let mut next = user.another();
    next.look();
    let settings = &next.editor().settings;
    assert_eq!((settings.reduce_motion, &settings.recent_files), (true, &vec![user.path(FILE)]));
    assert_eq!((next.harness.ctx.zoom_factor(), next.harness.ctx.theme()), (1.3, eframe::egui::Theme::Light));
}

#[test]
fn damaged_settings_are_harmless() {
    let user = User::at_drill();
    let absurd = r#"{"zoom": -3, "windowSize": [1e38, -1], "valuesWidth": 1e30, "recentFiles": ["", "/"]}"#;
    for (text, zoom) in [("\0\u{1}{{", 1.0), (r#"{"zoom": "large"}"#, 1.0), (absurd, 0.6)] {
        user.write("data/settings.json", text);
        let mut next = user.another();
        next.chord(CTRL, Key::O);
        next.look();
        assert_eq!(next.harness.ctx.zoom_factor(), zoom);
        next.expect("Parry window");
    }
}

#[test]
fn the_window_and_its_panels_come_back_at_their_sizes() {
    let mut user = User::with_window(&drill(), window(1500.0, 820.0));
    // The harness leaves a margin around the editor.
    let edge_at = |width: f32| pos2(8.0 + width, 400.0);
    user.drag(edge_at(288.0), edge_at(260.0));
    eframe::App::on_exit(user.app(), None);
    assert_eq!(Settings::load(Some(&user.path("data"))).window_size, [1500.0, 820.0]);
    let mut next = user.another();
    next.look();
    assert_eq!(next.editor().settings.values_width, Some(260.0));
}

#[test]
fn two_editors_keep_each_others_recent_files() {
    let mut first = User::at_drill();
    let mut second = first.another();
    second.save_as("second");
    first.save_as("first");
    eframe::App::on_exit(second.app(), None);
    let recent = Settings::load(Some(&first.path("data"))).recent_files;
    assert_eq!(recent, ["first.tuning.ron", "second.tuning.ron", FILE].map(|name| first.path(name)));
}

#[test]
fn enter_closes_a_report_of_failure() {
    let mut user = User::at_drill();
    user.drop_file("missing.ron");
    assert_eq!(user.question(), "The file could not be opened");
    user.key(Key::Enter);
    assert_eq!(user.question(), "");
}

#[test]
fn lengths_are_shown_in_frames_where_seconds_are_awkward_or_on_request() {
    let mut user =
        User::with(&drill_with(|tuning| (tuning.values.lower_time, tuning.values.break_time) = (0.4333, 1.20712)));
    let shown = |user: &User| {
        ["Parry window", "Re-guard delay", "Break time"]
            .map(|title| user.find(&format!("{title} value")).value().unwrap())
    };
    assert_eq!(shown(&user), ["0.15 s", "26 f", "1.207 s"]);
    user.enter("Break time value", "1.207 s");
    assert!(user.is_untouched());
    user.app().editor.settings.frames = true;
    user.enter("Break time value", "30");
    user.enter("Re-guard delay value", "0.25");
    assert_eq!(shown(&user), ["9 f", "15 f", "30 f"]);
}
