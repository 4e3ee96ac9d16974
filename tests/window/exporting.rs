//! Presets, the live link, and files for people to read.

use std::fs;

use eframe::egui::Key;
use guardsmith::analysis::Baseline;
use guardsmith::editor::{Action, FileAction, Purpose};
use guardsmith::format::{Format, write};
use guardsmith::model::{ExportTarget, Param, Tuning, Variant};
use guardsmith::share::{EditorPage, Shared};

use crate::user::{CTRL, FILE, User};
use crate::{drill, drill_with};

const TARGET: &str = "game.guard.ron";

fn exported_meter(user: &User) -> f64 {
    user.load(TARGET).values.guard_meter
}

fn linked() -> User {
    let mut user = User::at_drill();
    user.export_to(TARGET);
    user.click("Export on change");
    user
}

#[test]
fn the_preview_the_clipboard_and_the_file_agree() {
    let mut user = User::at_drill();
    user.click_through(&["Export", "RON"]);
    user.expect("parryWindow: 0.15,");
    user.click_through(&["JSON", "Copy to clipboard"]);
    user.expect("\"parryWindow\": 0.15,");
    user.click("Export to a file…");
    user.give_path("game");
    assert_eq!(user.read("game.guard.json"), user.clipboard);
    user.enter("Guard meter value", "70");
    assert_eq!(user.load("game.guard.json").values.guard_meter, 60.0);
    user.chord(CTRL, Key::E);
    assert_eq!(user.load("game.guard.json").values.guard_meter, 70.0);
}

#[test]
fn export_on_change_follows_a_drag_and_its_cancelling_and_starts_off() {
    let mut user = linked();
    let (start, end) = (user.on_slider("Guard meter", 0.3), user.on_slider("Guard meter", 1.0));
    user.press(start);
    user.move_to(end);
    user.wait_until(|user| exported_meter(user) == 200.0);
    user.key(Key::Escape);
    user.release(end);
    assert_eq!(exported_meter(&user), 60.0);
    user.drag(start, end);
    assert_eq!(exported_meter(&user), 200.0);
    user.undo();
    assert_eq!(exported_meter(&user), 60.0);

    // A write would put its own line endings back.
    let checked_out = user.read(TARGET).replace('\n', "\r\n");
    user.write(TARGET, &checked_out);
    user.enter("Hero's health", "50");
    assert_eq!(user.read(TARGET), checked_out);

    user.save();
    user.drop_file(FILE);
    user.enter("Guard meter value", "70");
    assert_eq!((user.editor().files.export_on_change, exported_meter(&user)), (false, 60.0));
}

#[test]
fn a_read_only_target_gives_a_message_and_a_retry() {
    let mut user = linked();
    user.set_read_only(TARGET, true);
    user.enter("Guard meter value", "70");
    user.expect("read-only");
    assert_eq!(exported_meter(&user), 60.0);
    user.set_read_only(TARGET, false);
    user.click("Retry");
    assert_eq!(exported_meter(&user), 70.0);

    user.write("new.guard.ron", "");
    user.set_read_only("new.guard.ron", true);
    user.export_to("new.guard.ron");
    user.set_read_only("new.guard.ron", false);
    user.click("Retry");
    assert_eq!(user.read("new.guard.ron"), user.read(TARGET));
}

#[test]
fn only_a_preset_is_overwritten_without_asking() {
    let mut user = linked();
    user.write(TARGET, "(level: 3)");
    user.enter("Guard meter value", "70");
    assert_eq!(user.question(), "Replace game.guard.ron?");
    user.key(Key::Escape);
    assert_eq!(user.read(TARGET), "(level: 3)");
    user.chord(CTRL, Key::E);
    user.click("Replace");
    assert_eq!(exported_meter(&user), 70.0);
    user.export_to(FILE);
    assert_eq!((user.question(), user.load(FILE)), ("Nothing was exported", drill()));
}

#[test]
fn targets_stay_relative_through_save_as_and_one_file_is_one_target() {
    let mut user = User::at_drill();
    fs::create_dir(user.path("design")).unwrap();
    user.export_to(TARGET);
    user.export_to("design/../game.guard.ron");
    user.save();
    let targets = |user: &User, name| Vec::from_iter(user.load(name).exports.into_iter().map(|target| target.path));
    assert_eq!(targets(&user, FILE), [TARGET]);
    user.save_as("design/moved");
    assert_eq!(targets(&user, "design/moved.tuning.ron"), ["../game.guard.ron"]);
    user.drop_file("design/moved.tuning.ron");
    user.enter("Guard meter value", "70");
    user.chord(CTRL, Key::E);
    assert_eq!(exported_meter(&user), 70.0);
}

#[test]
fn exporting_over_the_open_preset_is_no_change_by_something_else() {
    let mut user = User::at_drill();
    user.write(TARGET, &write::preset(&drill(), Format::Ron));
    user.drop_file(TARGET);
    user.enter("Guard meter value", "111");
    user.export_to(TARGET);
    user.app().editor.perform(Action::FollowDisk);
    assert_eq!((user.question(), exported_meter(&user)), ("", 111.0));
}

#[test]
fn a_variant_overrides_values_and_is_exported_by_itself() {
    let mut user = User::at_drill();
    user.export_to(TARGET);
    user.click_through(&["Variants", "New variant"]);
    user.enter("Guard reduction value", "100%");
    assert_eq!((user.values().guard_reduction, user.damage()), (0.8, 10.0));
    user.export_to("easy.guard.ron");
    user.click_through(&["Variants", "Edit variant…"]);
    user.enter("Variant name", "Easy");
    user.click("Close");
    user.click_through(&["Variants", "Base values"]);
    user.enter("Guard meter value", "70");
    user.chord(CTRL, Key::E);
    let easy = user.load("easy.guard.ron");
    assert_eq!((easy.name.as_str(), easy.values.guard_reduction, easy.values.guard_meter), ("Drill (Easy)", 1.0, 70.0));
    assert_eq!(user.load(TARGET).values.guard_reduction, 0.8);
    user.click_through(&["Compare", "Compare with a variant*", "Easy"]);
    user.expect("Comparing with Drill (Easy)");
    user.click_through(&["Variants", "Easy", "Variants", "Remove variant"]);
    assert_eq!((user.tuning().variants.len(), user.tuning().exports.len()), (0, 1));
}

#[test]
fn a_runtime_is_written_into_a_game_project() {
    let mut user = User::at_drill();
    user.click_through(&["Export", "GDScript*"]);
    user.give_path("game");
    user.expect("Wrote the GDScript");
    assert!(fs::read_dir(user.path("game")).unwrap().any(|file| file.unwrap().path().extension().unwrap() == "gd"));
}

#[test]
fn the_review_sheet_and_the_tables_are_written() {
    let mut user = User::with(&drill_with(|tuning| tuning.fights[0].attacks[0].name = "=1+1".into()));
    user.app().editor.perform(FileAction::Ask(Purpose::Review).into());
    user.give_path("sheet");
    user.wait_until(|user| user.sees("Wrote"));
    assert!(user.read("sheet.review.html").contains("Little gets through"));
    user.wait_for_results();
    for part in ["Attacks", "Trace", "Sweeps"] {
        user.click_through(&["File", "Save a part*", &format!("{part} as CSV…")]);
        user.give_path("part");
    }
    user.wait_for_results();
    assert_eq!(user.read("part.trace.csv").lines().count(), 602);
    assert!(user.read("part.sweeps.csv").contains("Learnable"));
    assert!(user.read("part.attacks.csv").contains("'=1+1"));
    user.drop_file("part.attacks.csv");
    user.click("Make a fight");
    assert_eq!(user.fight().attacks, user.tuning().fights[0].attacks);
}

#[test]
fn the_plots_are_saved_as_a_picture() {
    let mut user = User::at_drill();
    user.click_through(&["File", "Save a part*", "Plots as PNG…"]);
    user.give_path("slide");
    user.wait_until(|user| user.sees("Wrote"));
    let (width, height) = image::image_dimensions(user.path("slide.plots.png")).unwrap();
    let plots = user.rect("Ruler").union(user.rect("Plots"));
    assert!((plots.width()..plots.width() + 150.0).contains(&(width as f32)), "{width} for {plots}");
    // The caption takes the place of the toolbar, which is 32 high.
    assert!((height as f32 - plots.height() - 32.0).abs() <= 4.0, "{height} for {plots}");
}

#[test]
fn places_that_this_user_did_not_choose_are_asked_about_once() {
    let mut user = linked();
    let mut theirs = drill_with(|tuning| tuning.values.guard_meter = 33.0);
    theirs.exports = [TARGET, "settings.json"].map(|path| ExportTarget::new(path, Vec::new())).into();
    user.save();
    user.write_tuning("theirs.tuning.ron", &theirs);
    user.drop_file("theirs.tuning.ron");
    user.click_through(&["Export", "Export on change"]);
    user.expect("game.guard.ron\n(replaces the file that is there)");
    user.expect("settings.json\n(a new file)");
    user.click_through(&["Cancel", "Close"]);
    user.enter("Guard meter value", "34");
    assert_eq!((user.question(), exported_meter(&user), user.path("settings.json").exists()), ("", 60.0, false));
    user.chord(CTRL, Key::E);
    user.look();
    user.click("Export");
    assert_eq!(exported_meter(&user), 34.0);

    let mut next = user.another();
    for (file, meter) in [("theirs.tuning.ron", 33.0), (FILE, 60.0)] {
        next.drop_file(file);
        next.chord(CTRL, Key::E);
        assert_eq!((next.question(), exported_meter(&next)), ("", meter));
    }
}

fn with_variants() -> Tuning {
    let variant = |name: &str, meter| Variant {
        name: name.into(),
        values: [(Param::GuardMeter, meter)].into(),
        ..Variant::default()
    };
    drill_with(|tuning| tuning.variants = vec![variant("Easy", 90.0), variant("Hard", 30.0)])
}

#[test]
fn all_variants_are_exported_at_once_and_remembered() {
    let mut user = User::with(&with_variants());
    user.click_through(&["Export", "C header", "All variants"]);
    user.expect("such as drill.easy.guard.h");
    user.click_through(&["JSON", "Export to a file…"]);
    user.give_path("hero.guard");
    user.enter("Break time value", "2");
    user.chord(CTRL, Key::E);
    let values = ["easy", "hard"].map(|name| user.load(&format!("hero.{name}.guard.json")).values);
    assert_eq!(values.map(|it| (it.guard_meter, it.break_time)), [(90.0, 2.0), (30.0, 2.0)]);
    user.save();
    assert_eq!(
        user.load(FILE).exports,
        [ExportTarget { all_variants: true, ..ExportTarget::new("hero.guard.json", vec![]) }]
    );
}

#[test]
fn one_file_is_not_given_two_variants() {
    let mut user = User::with(&with_variants());
    user.export_to(TARGET);
    user.app().editor.perform(Action::ShowVariants(vec!["Easy".into()]));
    user.export_to(TARGET);
    assert_eq!((user.question(), exported_meter(&user)), ("game.guard.ron is taken", 60.0));
    user.click("Replace");
    assert_eq!((user.tuning().exports.len(), exported_meter(&user)), (1, 90.0));

    let exports = ["Hard", "Easy"].map(|name| ExportTarget::new("a.json", vec![name.into()])).into();
    let mut user = User::with(&Tuning { exports, ..with_variants() });
    user.chord(CTRL, Key::E);
    user.expect("\"Hard\" and \"Easy\" would both be exported");
    assert!(!user.path("a.json").exists());
}

#[test]
fn the_moves_are_exported_as_a_table_and_as_json_and_remembered() {
    let mut user = User::start();
    for (purpose, name) in [(Purpose::MoveTable, "all.moves.csv"), (Purpose::MoveJson, "all.moves.json")] {
        user.app().editor.perform(FileAction::Ask(purpose).into());
        user.give_path("all");
        assert!(user.read(name).contains(&user.tuning().enemies[0].moves[0].name));
    }
    let sheet = user.read("all.moves.csv") + "Imp,Bite,3\n";
    user.write("all.moves.csv", &sheet);
    fs::remove_file(user.path("all.moves.json")).unwrap();
    user.chord(CTRL, Key::E);
    assert!(user.read("all.moves.json").contains("movesVersion"));
    assert_eq!((user.question(), user.read("all.moves.csv")), ("Replace all.moves.csv?", sheet));
}

#[test]
fn a_page_that_comes_back_opens_with_its_baseline() {
    let (mut user, base) = (User::start(), Baseline::of(&drill()));
    let theirs = drill_with(|tuning| tuning.values.guard_meter = 75.0);
    let template = include_str!("../../web/page.html").replace("@VERSION@", env!("CARGO_PKG_VERSION"));
    let payload = Shared::review(&theirs, &[], None, Some(&base)).payload().unwrap();
    user.write("back.html", &EditorPage::of(template.as_bytes()).unwrap().holding(&payload, ""));
    user.drop_file("back.html");
    assert_eq!((user.tuning(), user.editor().rival.as_ref().unwrap().values), (&theirs, base.values));
    assert!(user.editor().files.source.is_none(), "Save must not write over the page");
}

#[test]
fn the_status_bar_shows_neither_an_error_number_nor_a_parsers_words() {
    let mut user = linked();
    fs::remove_file(user.path(TARGET)).unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(TARGET, user.path(TARGET)).unwrap();
        user.enter("Guard meter value", "70");
        let problem = user.editor().problem().unwrap();
        assert!(problem.starts_with("Not exported") && !problem.contains("os error"), "{problem}");
    }
    user.write(FILE, "(values: (");
    user.wait_until(|user| user.sees("not reloaded"));
    assert_eq!(
        user.editor().problem(),
        Some("drill.tuning.ron changed on disk but cannot be read, so it was not reloaded")
    );
    user.click("Why?");
    assert_eq!(user.question(), "drill.tuning.ron cannot be read");
}
