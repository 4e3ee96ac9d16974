//! A baseline beside the document.

use eframe::egui::Key;
use guardsmith::model::{Factor, Variant};

use crate::user::{FILE, SHIFT, User};
use crate::{drill, drill_with};

#[test]
fn a_pinned_baseline_shows_what_changed_and_swaps_without_touching_the_document() {
    let mut user = User::at_drill();
    user.click("Pin");
    user.enter("Parry window value", "3f");
    user.expect("Changed: 1 value. 1 hit goes another way.");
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
fn a_baseline_keeps_its_own_attacks_and_lends_its_extra_rules() {
    let mut user = User::at_drill();
    let old = drill_with(|tuning| (tuning.fights[0].attacks[2].swing.damage, tuning.values.parry_cost) = (60.0, 5.0));
    user.write_tuning("old.tuning.ron", &old);
    user.click_through(&["Compare", "Compare with a file…"]);
    user.give_path("old.tuning.ron");
    user.expect("Changed: 1 value and 1 attack.");
    user.key(Key::X);
    assert_eq!(user.damage(), 64.0);
    user.click("Use these values");
    assert_eq!((user.values(), user.damage()), (old.values, 14.0));
    user.expect("damage 60 → 10");
}

#[test]
fn a_variant_that_scales_the_enemies_differs_from_the_base_values() {
    let hard = Variant { name: "Hard".into(), scale: [(Factor::EnemyDamage, 2.0)].into(), ..Variant::default() };
    let mut user = User::with(&drill_with(|tuning| tuning.variants.push(hard)));
    user.click_through(&["Compare", "Compare with a variant", "Hard"]);
    user.expect("Changed: 3 attacks.");
    user.wait_for_results();
    user.click("Copy summary");
    assert!(user.clipboard.replace(' ', "").contains("|28(**fail**)|14(pass)|−14|"), "{}", user.clipboard);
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
    user.export_to("game.guard.ron");
    assert_eq!(user.load("game.guard.ron").values, drill().values);
}

#[test]
fn a_swapped_in_baselines_attacks_cannot_be_edited() {
    let mut user = User::at_drill();
    user.key(Key::B);
    user.key(Key::X);
    user.drag(user.on_timeline(2.0, 0), user.on_timeline(3.0, 0));
    assert!(user.is_untouched());
    user.expect("swap back to edit the attacks");
}
