//! Sliders and their fields.

use eframe::egui::{Event, Key, PointerButton};
use guardsmith::model::Param;

use crate::user::{CTRL, FILE, SHIFT, User, button_event};
use crate::{drill, drill_with};

#[test]
fn results_follow_a_drag_on_the_same_frame_and_it_is_one_undo_step() {
    let mut user = User::at_drill();
    assert_eq!((user.outcomes(), user.damage()), (vec!["parried", "blocked", "unguarded"], 14.0));
    user.click("Hits");
    user.press(user.on_slider("Guard reduction", 0.8));
    user.move_to(user.on_slider("Guard reduction", 0.5));
    assert_eq!((user.values().guard_reduction, user.damage()), (0.5, 20.0));
    let (goal, fresh) = user.editor().goal_result(0).unwrap();
    assert_eq!((goal.value.mean, goal.passed(), fresh), (20.0, false, true));
    user.expect("Rules OK");

    let end = user.on_slider("Guard reduction", 0.0);
    user.move_to(end);
    assert_eq!(user.damage(), 30.0);
    user.expect("Rules 1 fails");
    user.release(end);
    user.undo();
    assert!(user.is_untouched());
    user.chord(CTRL | SHIFT, Key::Z);
    assert_eq!(user.values().guard_reduction, 0.0);
}

#[test]
fn escape_cancels_a_drag_for_as_long_as_the_button_stays_down() {
    let mut user = User::at_drill();
    user.press(user.on_slider("Parry window", 0.3));
    user.move_to(user.on_slider("Parry window", 0.8));
    assert_eq!(user.values().parry_window, 0.4);
    user.key(Key::Escape);
    let later = user.on_slider("Parry window", 0.6);
    user.move_to(later);
    user.release(later);
    user.look();
    assert!(user.is_untouched());
    user.click_at(later);
    assert_eq!(user.values().parry_window, 0.3);
}

#[test]
fn looking_at_an_odd_value_never_changes_it() {
    let odd = drill_with(|tuning| {
        tuning.values.parry_window = 0.123_456_789;
        tuning.values.guard_reduction = 0.777_77;
        tuning.values.guard_meter = 950.5;
    });
    let mut user = User::with(&odd);
    user.click_through(&["Parry window value", "Guard reduction value", "Guard meter value"]);
    user.key(Key::Enter);
    user.click_at(user.on_slider("Guard reduction", 0.78));
    user.click_at(user.on_slider("Guard meter", 1.0));
    let elsewhere = user.on_slider("Guard meter", 0.2);
    user.move_to(elsewhere);
    user.frame([button_event(elsewhere, PointerButton::Secondary, true)]);
    user.frame([]);
    user.frame([button_event(elsewhere, PointerButton::Secondary, false)]);
    assert_eq!(user.values(), odd.values);
    assert!(user.is_untouched());
}

#[test]
fn amounts_are_typed_in_any_form_that_fits() {
    let mut user = User::at_drill();
    for (typed, seconds) in [("0.2", 0.2), ("150ms", 0.15), ("10f", 0.1666), ("9f", 0.15), ("2", 2.0)] {
        user.enter("Parry window value", typed);
        assert_eq!(user.values().parry_window, seconds, "{typed}");
    }
    for (typed, share) in [("0.7", 0.7), ("80%", 0.8), ("65", 0.65)] {
        user.enter("Guard reduction value", typed);
        assert_eq!(user.values().guard_reduction, share, "{typed}");
    }
    user.click("Guard meter value");
    user.frame([Event::Text("45".into())]);
    user.key(Key::Tab);
    assert_eq!(user.values().guard_meter, 45.0, "typing replaces the number, and Tab hands it in");
}

#[test]
fn rubbish_is_refused_with_a_reason_and_escape_drops_what_was_typed() {
    let mut user = User::at_drill();
    for (typed, reason) in [("soon", "is not a number"), ("80%", "is not a time"), ("-1", "must be from 0 to 60")] {
        user.enter("Parry window value", typed);
        user.expect(reason);
    }
    user.type_in("Parry window value", "0.4");
    user.key(Key::Escape);
    assert!(user.is_untouched());
    assert_eq!(user.find("Parry window value").value().unwrap(), "0.15 s");
}

#[test]
fn saving_takes_in_what_is_still_being_typed() {
    let mut user = User::at_drill();
    user.type_in("Guard meter value", "75");
    user.save();
    assert_eq!(user.load(FILE).values.guard_meter, 75.0);
    user.wait_for_results();
    user.type_in("Reason for guard meter", "Nearly four hits");
    user.save();
    assert!(user.read(FILE).contains("guardMeter: \"Nearly four hits\""));
    assert!(!user.editor().document.is_unsaved());
}

#[test]
fn a_slower_tick_rate_keeps_the_seconds_and_says_what_it_stretches() {
    let mut user = User::at_drill();
    assert!(!user.sees("lasts"));
    user.click_through(&["Variants", "Tick rate", "30 Hz"]);
    user.expect("0.15 s at 30 Hz lasts 0.167 s");
    assert_eq!((user.values(), user.editor().replay.trace.window_ticks), (drill().values, 5));
}

#[test]
fn reset_goes_back_to_the_default() {
    let mut user = User::with(&drill_with(|tuning| tuning.values.guard_meter = 100.0));
    user.expect("blocks five hits of 20");
    user.click("Reset guard meter");
    assert_eq!(user.values().guard_meter, 60.0);
    user.expect("blocks three hits of 20");
    assert!(!user.sees("Reset guard meter"));
}

#[test]
fn keys_step_a_slider_and_leave_the_playhead_alone() {
    let mut user = User::with(&drill_with(|tuning| tuning.values.guard_meter = 60.4));
    user.click_at(user.on_slider("Guard meter", 0.3));
    user.key(Key::ArrowLeft);
    assert_eq!(user.values().guard_meter, 60.0);
    user.key(Key::ArrowRight);
    user.chord(SHIFT, Key::ArrowRight);
    assert_eq!(user.values().guard_meter, 71.0);
    user.key(Key::End);
    assert_eq!(user.values().guard_meter, 200.0);
    user.key(Key::Home);
    assert_eq!((user.values().guard_meter, user.tick()), (1.0, 0));
    user.key(Key::Space);
    assert!(user.editor().playback.playing);
}

#[test]
fn a_reason_stays_with_its_value_and_is_flagged_once_that_moves() {
    let mut user = User::at_drill();
    user.wait_for_results();
    user.type_in("Reason for parry window", "Nine frames feel fair");
    user.click_at(user.on_slider("Guard meter", 0.9));
    assert_eq!(user.tuning().reasons.keys().map(|key| key.name()).collect::<Vec<_>>(), ["parryWindow"]);
    user.enter("Parry window value", "0.2");
    user.wait_for_results();
    user.expect("Written for 0.15 s");
    user.click("Still holds");
    assert!(!user.sees("Written for"));
}

#[test]
fn undo_in_an_untouched_field_is_the_documents() {
    let mut user = User::at_drill();
    user.enter("Guard meter value", "70");
    user.click("Break time value");
    user.undo();
    assert!(user.is_untouched());
}

#[test]
fn undo_while_typing_never_brings_back_an_earlier_visits_text() {
    let mut user = User::at_drill();
    user.enter("Guard meter value", "70");
    user.click_at(user.on_slider("Guard meter", 1.0));
    user.type_in("Guard meter value", "5");
    (0..4).for_each(|_| user.undo());
    assert_eq!(user.find("Guard meter value").value().unwrap(), "200");
    user.key(Key::Enter);
    assert_eq!(user.values().guard_meter, 200.0);
}

#[test]
fn tab_goes_on_from_a_field_that_enter_has_left() {
    let mut user = User::at_drill();
    user.enter("Guard meter value", "70");
    user.key(Key::Tab);
    user.key(Key::ArrowRight);
    assert_eq!(user.values().guard_meter, 71.0);
}

#[test]
fn saving_with_rubbish_in_a_field_shows_the_refusal_instead() {
    let mut user = User::at_drill();
    user.enter("Guard meter value", "70");
    user.type_in("Parry window value", "soon");
    user.save();
    user.expect("soon");
    assert!(user.editor().document.is_unsaved());
}

#[test]
fn a_key_shows_lengths_in_frames_and_then_a_bare_number_is_frames() {
    let mut user = User::at_drill();
    user.key(Key::T);
    assert_eq!(user.find("Parry window value").value().unwrap(), "9 f");
    user.enter("Parry window value", "12");
    assert_eq!(user.values().parry_window, 0.2);
}

#[test]
fn the_other_bands_follow_while_a_slider_is_still_being_dragged() {
    let mut user = User::at_drill();
    user.wait_for_results();
    let band = |user: &User| user.editor().sweep(Param::GuardMeter).latest;
    let (before, start) = (band(&user), std::time::Instant::now());
    user.press(user.on_slider("Guard reduction", 0.1));
    // The value changes on every frame, and never comes back to where it was.
    for share in [0.2, 0.3].into_iter().cycle() {
        user.move_to(user.on_slider("Guard reduction", share));
        assert!(start.elapsed() < crate::user::PATIENCE);
        if band(&user) != before {
            break;
        }
    }
    assert!(user.editor().document.in_gesture());
}
