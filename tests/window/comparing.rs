//! A baseline beside the document.

use eframe::egui::Key;

use crate::user::{CTRL, FILE, SHIFT, User};
use crate::{drill, drill_with};

#[test]
fn a_pinned_baseline_shows_what_changed_and_swaps_without_touching_the_document() {
    let mut user = User::at_drill();
    user.click("Pin");
    user.enter("Parry window value", "3f");
    user.expect("1 value and 1 hit changed.");
    assert_eq!((user.damage(), user.editor().replay.change(0).unwrap()), (18.0, "parried with Pinned".into()));
    user.key(Key::X);
    user.expect("Showing the baseline");
    assert_eq!(user.damage(), 14.0);
    user.click_at(user.on_slider("Guard meter", 0.9));
    user.save();
    assert_eq!((user.load(FILE).values.parry_window, user.values().guard_meter), (0.05, 60.0));
    user.click("Use these values");
    assert_eq!(user.values(), drill().values);
    user.chord(SHIFT, Key::B);
    assert!(!user.sees("Comparing with"));
}

#[test]
fn a_baseline_runs_at_its_own_rate_and_the_summary_is_copied() {
    let mut user = User::at_drill();
    let slow = drill_with(|tuning| (tuning.tick_rate, tuning.values.guard_reduction) = (30, 0.5));
    user.write_tuning("slow.tuning.ron", &slow);
    user.click_through(&["Compare", "Compare with a file…"]);
    user.give_path("slow.tuning.ron");
    user.expect("slow.tuning.ron runs at its own 30 Hz");
    user.wait_for_results();
    user.click("Copy summary");
    assert!(user.clipboard.replace(' ', "").contains("|Guardreduction|50%|80%|"), "{}", user.clipboard);
    user.key(Key::K);
    user.key(Key::X);
    assert_eq!((user.tick(), user.editor().replay.trace.rate, user.damage()), (60, 30, 20.0));
    user.chord(CTRL, Key::E);
    user.give_path("game");
    assert_eq!(user.load("game.guard.ron").values, drill().values);
}
