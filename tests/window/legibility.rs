//! What is painted: no name cut short, and no length in awkward seconds.

use std::collections::BTreeSet;
use std::sync::Arc;

use eframe::egui::epaint::Galley;
use eframe::egui::{Key, Shape};
use guardsmith::model::{Goal, Habit, Player, Tuning};
use guardsmith::presets::BUNDLED;

use crate::user::{User, window};

fn texts(shape: &Shape) -> Vec<Arc<Galley>> {
    match shape {
        Shape::Text(text) => vec![text.galley.clone()],
        Shape::Vec(shapes) => shapes.iter().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

/// All the text of every workspace and tab, on the fight that it opens on and on an encounter.
fn painted(user: &mut User) -> Vec<Arc<Galley>> {
    let mut all = Vec::new();
    let mut visit = |user: &mut User, name: &str| {
        user.click(name);
        user.wait_for_results();
        all.extend(user.harness.output().shapes.iter().flat_map(|clipped| texts(&clipped.shape)));
    };
    visit(user, "Findings*");
    visit(user, "Goals*");
    while !user.editor().fight_on_show().unwrap().is_encounter() {
        user.key(Key::N);
    }
    for name in ["Inspector", "Enemies workspace", "Play workspace", "Review workspace"] {
        visit(user, name);
    }
    for tab in ["Is it fair?", "Why this value?"] {
        visit(user, tab);
    }
    all
}

/// Finding the best tactic on every step of every band would take minutes.
fn quick(mut tuning: Tuning) -> Tuning {
    let is_timed = |goal: &&mut Goal| matches!(goal.player, Player::Novice | Player::Average | Player::Expert);
    for goal in tuning.goals.iter_mut().filter(is_timed) {
        goal.habit.get_or_insert(Habit::Parry);
    }
    tuning.goals.iter_mut().for_each(|goal| goal.against = goal.against.filter(|&other| other != Player::Average));
    Tuning { runs: 2, ..tuning }
}

#[test]
fn no_bundled_tuning_has_a_name_cut_short() {
    let mut cut = BTreeSet::new();
    // A wider window brings more of Standard's many fights into view.
    let small = BUNDLED.iter().map(|bundled| (bundled, 1280.0));
    for (bundled, width) in small.chain([(&BUNDLED[0], 1600.0)]) {
        let tuning = quick(bundled.tuning());
        let mut user = User::with_window(&tuning, window(width, 720.0).with_pixels_per_point(2.0));
        let elided = painted(&mut user).into_iter().filter(|galley| galley.elided);
        cut.extend(elided.map(|galley| galley.text().to_owned()));
    }
    assert_eq!(cut, BTreeSet::new());
}

#[test]
fn a_length_of_26_frames_is_never_written_in_seconds() {
    let mut tuning = quick(BUNDLED[0].tuning());
    (tuning.values.lower_time, tuning.values.parry_window) = (0.4333, 0.1166);
    tuning.enemies[0].moves[0].swing.startup = 0.4333;
    tuning.follow_moves();
    for in_frames in [false, true] {
        let mut user = User::with_window(&tuning, window(1280.0, 720.0));
        if in_frames {
            user.key(Key::T);
        }
        let words = Vec::from_iter(painted(&mut user).iter().map(|galley| galley.text().to_owned()));
        assert!(words.iter().any(|text| text == "26 f"));
        assert_eq!(words.iter().find(|text| text.contains("0.433") || text.contains("0.116")), None);
        assert_eq!(words.iter().any(|text| text == "1.2 s" || text == "20 s"), !in_frames);
    }
}
