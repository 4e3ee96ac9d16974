//! Valid files that nobody would write on purpose.

use eframe::egui::{Key, vec2};
use guardsmith::model::{Attack, Hold, Param, Tuning};

use crate::access::tour;
use crate::drill_with;
use crate::user::{CTRL, FILE, SHIFT, User, window};

/// Shows everything, tries the timeline and a take, and then undoes it all.
fn survives(mut user: User) {
    let saved = user.read(FILE);
    user.key(Key::B);
    tour(&mut user, |_, _| {});
    if user.tuning().fights.is_empty() {
        user.click("Script a fight");
    }
    let area = user.rect("Timeline");
    let at = |x, y| area.lerp_inside(vec2(x, y));
    user.drag(at(0.6, 0.95), at(0.9, 0.95));
    user.double_click_at(at(0.5, 0.95));
    user.double_click_at(at(0.7, 0.1));
    user.drag(at(0.7, 0.1), at(0.0, 0.1));
    user.chord(CTRL, Key::A);
    user.chord(CTRL, Key::D);
    user.chord(SHIFT, Key::K);
    for key in [Key::ArrowRight, Key::K, Key::K, Key::K, Key::I, Key::Space, Key::P] {
        user.key(key);
    }
    user.frame_time = 0.25;
    (0..4).for_each(|_| user.key(Key::Space));
    user.key(Key::Enter);
    user.key(Key::Escape);
    while user.editor().document.undo_label().is_some() {
        user.undo();
    }
    user.save();
    assert_eq!(user.read(FILE), saved);
}

fn with(change: impl FnOnce(&mut Tuning)) -> User {
    User::with(&drill_with(|tuning| {
        tuning.runs = 2;
        change(tuning);
    }))
}

fn far_off(tuning: &mut Tuning, far: f64) {
    let fight = &mut tuning.fights[0];
    fight.attacks.push(Attack::new(far, 1e9));
    fight.attacks.push(
        Attack { angle: far, ..Attack::new(1.0, -1e9) }
            .with(|it| (it.startup, it.active, it.recovery) = (far, far, far)),
    );
    fight.holds.extend([Hold { from: 5.0, to: far }, Hold { from: far / 2.0, to: far }]);
    (fight.parry_stun, fight.hit_protection, fight.health, fight.start_meter) = (Some(far), far, far, Some(far));
    tuning.goals[0].max = Some(far);
}

#[test]
fn times_of_a_trillion_seconds() {
    survives(with(|tuning| far_off(tuning, 1e12)));
}

#[test]
fn the_largest_numbers_there_are() {
    survives(with(|tuning| {
        far_off(tuning, f64::MAX);
        tuning.values = Param::SIX.into_iter().fold(tuning.values, |values, key| values.with(key, key.bounds().high));
        tuning.typical_hit = 1e9;
    }));
}

#[test]
fn one_tick_a_second() {
    survives(with(|tuning| tuning.tick_rate = 1));
}

#[test]
fn a_thousand_ticks_a_second_for_an_hour() {
    survives(with(|tuning| (tuning.tick_rate, tuning.fights[0].duration) = (1_000, 3_600.0)));
}

#[test]
fn no_fights() {
    survives(with(|tuning| (tuning.fights, tuning.goals) = Default::default()));
}

#[test]
fn zero_lengths() {
    survives(with(|tuning| {
        tuning.values = Param::SIX.into_iter().fold(tuning.values, |values, key| values.with(key, 0.0));
        (tuning.values.guard_meter, tuning.typical_hit) = (1e-300, 1e-300);
        let fight = &mut tuning.fights[0];
        fight.attacks = vec![Attack::new(0.0, 0.0).with(|it| (it.startup, it.active, it.recovery) = (0.0, 0.0, 0.0))];
        (fight.duration, fight.front_arc, fight.health, fight.start_meter) = (1e-9, Some(0.0), 1e-300, Some(0.0));
    }));
}

#[test]
fn names_in_other_scripts_are_kept() {
    let tuning = drill_with(|tuning| {
        let name = "剣の決闘 مبارزة Дуэль 🛡\u{202e}".repeat(8);
        tuning.fights[0].attacks[0].name = name.clone();
        tuning.fights[0].attacks[0].attacker = name.clone();
        tuning.goals[0].name = name.clone();
        (tuning.about, tuning.name, tuning.runs) = (name.clone(), name, 2);
    });
    // Whether they are drawn depends on the system's fonts.
    survives(User::with_window(&tuning, window(1440.0, 900.0).allow_missing_glyphs()));
}

#[test]
fn the_check_with_a_hit_that_is_no_number_plays() {
    let mut user = User::at_drill();
    user.click("Rules*");
    user.find("Check 12:*").click_accesskit();
    user.look();
    assert!(user.fight().attacks.iter().any(|attack| attack.swing.damage.is_nan()));
    user.frame_time = 0.1;
    user.click("Hits");
    user.expect("ignored: no damage");
    user.wait_until(|user| !user.editor().playback.playing);
    assert_eq!((user.outcomes(), user.damage()), (vec!["ignored"; 3], 0.0));
}

#[test]
fn a_far_off_time_typed_for_several_attacks_does_not_overflow() {
    let mut user = User::at_drill();
    user.chord(CTRL, Key::A);
    user.enter("Lands at", "1e300");
    user.expect("Not changed");
}
