//! Names for everything, the keyboard alone, small windows, and rest.

use std::collections::BTreeSet;

use eframe::egui::{Event, Key, Modifiers, Rect, ViewportId, accesskit};
use egui_kittest::kittest::NodeT;

use crate::drill;
use crate::user::{CTRL, SHIFT, User, key_event, name_of, window};

/// Calls `inspect` with each tab, menu and dialog on show in turn. It is told the button that ends a dialog.
pub fn tour(user: &mut User, mut inspect: impl FnMut(&mut User, Option<&str>)) {
    let mut visit = |user: &mut User, names: &[&str]| {
        user.click_through(names);
        user.wait_for_results();
        inspect(user, None);
    };
    let has_fight = !user.tuning().fights.is_empty();
    for names in [["Hits", "Rules*"], ["Players", "Findings*"]] {
        visit(user, &names[usize::from(!has_fight)..]);
    }
    visit(user, &["Enemies workspace"]);
    visit(user, &["Play workspace"]);
    user.click("Review workspace");
    for tab in ["Is it fair?", "Why this value?", "What did people do?", "Is every fight right?"] {
        visit(user, &[tab]);
    }
    visit(user, &["Tune workspace", "Goals*"]);
    for (menu, item) in [("File", "Quit"), ("Variants", "Base values"), ("Fights", "Next fight")] {
        user.click(menu);
        user.expect(item);
        user.key(Key::Escape);
        assert!(!user.sees(item), "Escape closes a menu");
    }
    let mut dialog = |user: &mut User, dismissal| {
        user.look();
        inspect(user, Some(dismissal));
        user.key(Key::Escape);
        assert!(!user.names().iter().any(|name| name == dismissal), "Escape closes a dialog");
    };
    let mut keys = vec![
        (CTRL | SHIFT, Key::E, "Close"),
        (CTRL, Key::Comma, "Close"),
        (Modifiers::NONE, Key::F1, "Close"),
        (CTRL, Key::O, "Cancel"),
    ];
    if !user.landings().is_empty() {
        user.chord(CTRL, Key::A);
        keys.extend([(CTRL | SHIFT, Key::D, "Cancel"), (Modifiers::NONE, Key::F2, "Cancel")]);
    }
    for (modifiers, key, dismissal) in keys {
        user.chord(modifiers, key);
        dialog(user, dismissal);
    }
    user.click_through(&["File", "Bundled tunings…"]);
    dialog(user, "Cancel");
    user.frame([Event::Paste("time,damage\n1,5\n".into())]);
    dialog(user, "Cancel");
    user.chord(CTRL, Key::F);
    user.wait_for_results();
    dialog(user, "Close");
    user.key(Key::Escape);
}

fn names_and_fit(user: &mut User, dismissal: Option<&str>) {
    user.harness.check_accessibility();
    let screen: Rect = user.harness.ctx.content_rect();
    for name in [dismissal.unwrap_or("Export*"), "Fights"] {
        assert!(screen.expand(1.0).contains_rect(user.rect(name)), "{name} lies outside the window");
    }
}

#[test]
fn every_tab_and_dialog_is_named_and_fits_a_small_window() {
    tour(&mut User::with_window(&drill(), window(1280.0, 720.0)), names_and_fit);
}

#[test]
fn every_tab_and_dialog_is_named_and_fits_a_full_hd_screen_at_double_scale() {
    tour(&mut User::with_window(&drill(), window(960.0, 540.0).with_pixels_per_point(2.0)), names_and_fit);
}

fn focused(user: &User) -> String {
    let mut nodes = user.harness.root().children_recursive();
    nodes.find(|node| node.is_focused()).map(|node| name_of(&node)).unwrap_or_default()
}

fn tab(user: &mut User) {
    user.frame([true, false].map(|down| key_event(Key::Tab, down, Modifiers::NONE)));
}

fn tab_to(user: &mut User, name: &str) {
    for _ in 0..150 {
        if focused(user) == name {
            return user.look();
        }
        tab(user);
    }
    panic!("Tab never reaches {name}");
}

#[test]
fn tab_reaches_every_control() {
    let mut user = User::at_drill();
    user.wait_for_results();
    let is_control = |node: &egui_kittest::Node| {
        let node = node.accesskit_node();
        node.data().supports_action(accesskit::Action::Click) && !node.is_disabled()
    };
    let controls = user.harness.root().children_recursive().filter(is_control);
    let mut left: BTreeSet<String> = controls.map(|node| name_of(&node)).collect();
    assert!(left.len() > 50, "{left:?}");
    // These two only move the playhead, which has keys of its own.
    left.retain(|name| name != "Ruler" && name != "Plots");
    for _ in 0..120 {
        tab(&mut user);
        left.remove(&focused(&user));
    }
    assert_eq!(left, BTreeSet::new());
    assert!(user.is_untouched());
}

#[test]
fn a_menu_and_an_edit_take_no_pointer() {
    let mut user = User::at_drill();
    tab_to(&mut user, "Edit");
    user.key(Key::Enter);
    tab_to(&mut user, "Add attack");
    user.key(Key::Enter);
    assert_eq!(user.landings(), [2.0, 4.0, 6.0, 0.0]);
    tab_to(&mut user, "Lands at");
    user.frame([Event::Text("8".into())]);
    user.key(Key::Enter);
    user.key(Key::ArrowRight);
    assert_eq!(user.landings()[3], 8.0166);
}

#[test]
fn an_idle_window_does_not_repaint() {
    let mut user = User::at_drill();
    let comes_to_rest = |user: &mut User| {
        user.wait_for_results();
        user.frame_time = 0.5;
        // Fades end first, and a worker may still ask for the frame that shows its result.
        let mut resting = 0;
        let rests = (0..30).any(|_| {
            user.frame([]);
            let delay = user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
            resting = if delay == std::time::Duration::MAX { resting + 1 } else { 0 };
            resting == 4
        });
        assert!(rests, "{:?}", user.harness.ctx.repaint_causes());
        user.frame_time = 1.0 / 60.0;
    };
    comes_to_rest(&mut user);
    user.click_at(user.on_slider("Guard meter", 0.5));
    user.key(Key::B);
    for name in ["Enemies workspace", "Review workspace", "Why this value?", "Is it fair?", "Tune workspace", "Export"]
    {
        user.click(name);
        comes_to_rest(&mut user);
    }
    user.key(Key::Escape);
    user.key(Key::P);
    user.frame([Event::WindowFocused(false)]);
    comes_to_rest(&mut user);
}

#[test]
fn tab_arrives_at_the_reason_of_the_value_that_was_chosen() {
    let mut user = User::at_drill();
    tab_to(&mut user, "Guard meter");
    user.key(Key::Enter);
    tab_to(&mut user, "Reason for guard meter");
    assert!(user.is_untouched());
}

#[test]
fn zoom_stops_at_double_and_the_smallest_window_still_draws() {
    let mut user = User::with_window(&drill(), window(450.0, 270.0));
    (0..14).for_each(|_| user.chord(CTRL, Key::Plus));
    assert_eq!(user.harness.ctx.zoom_factor(), 2.0);
    for key in [Key::K, Key::B, Key::P, Key::F1] {
        user.key(key);
        user.look();
    }
    user.expect("Keys and mouse");
}
