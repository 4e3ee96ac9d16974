//! Editing attacks and holds, and moving the playhead.

use eframe::egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, pos2, vec2};
use guardsmith::editor::Item;
use guardsmith::editor::Item::{Attack, Hold};

use crate::drill_with;
use crate::user::{CTRL, SHIFT, User, button_event, key_event};

const KNIGHT: usize = 0;
const ROGUE: usize = 1;
const BUTTON: usize = 2;

fn selection(user: &User) -> Vec<Item> {
    user.editor().focus.selection.iter().copied().collect()
}

fn drag(user: &mut User, from: (f32, usize), to: (f32, usize)) {
    user.drag(user.on_timeline(from.0, from.1), user.on_timeline(to.0, to.1));
}

fn click(user: &mut User, seconds: f32, row: usize) {
    user.click_at(user.on_timeline(seconds, row));
}

#[test]
fn a_double_click_a_key_or_the_context_menu_adds() {
    let mut user = User::at_drill();
    user.double_click_at(user.on_timeline(8.0, ROGUE));
    let added = &user.fight().attacks[3];
    assert_eq!((added.at, added.swing.damage, added.attacker.as_str()), (8.0, 10.0, "Rogue"));
    assert_eq!((selection(&user), user.damage()), (vec![Attack(3)], 24.0));

    click(&mut user, 7.0, KNIGHT);
    user.key(Key::A);
    user.key(Key::H);
    assert_eq!((user.landings()[4], user.holds()[2]), (7.0, (7.0, 7.5)));

    let place = user.on_timeline(0.5, KNIGHT);
    user.move_to(place);
    user.frame([true, false].map(|pressed| button_event(place, PointerButton::Secondary, pressed)));
    user.look();
    user.click("Add an attack here");
    assert_eq!(user.landings(), [2.0, 4.0, 6.0, 8.0, 7.0, 0.5]);
}

#[test]
fn a_drag_moves_an_attack_in_time_and_between_lanes() {
    let mut user = User::at_drill();
    drag(&mut user, (1.9, KNIGHT), (2.9, KNIGHT));
    assert_eq!((user.landings(), user.damage()), (vec![3.0, 4.0, 6.0], 34.0));
    drag(&mut user, (5.9, ROGUE), (7.4, KNIGHT));
    assert_eq!((user.landings()[2], user.fight().attacks[2].attacker.as_str()), (7.5, "Knight"));
    user.undo();
    user.undo();
    assert!(user.is_untouched());
}

#[test]
fn a_drag_stops_at_the_start_and_escape_cancels_it() {
    let mut user = User::at_drill();
    user.press(user.on_timeline(1.9, KNIGHT));
    user.move_to(user.on_timeline(1.0, KNIGHT));
    user.move_to(user.on_timeline(-1.0, KNIGHT));
    assert_eq!(user.landings()[0], 0.0);
    user.key(Key::Escape);
    let later = user.on_timeline(3.0, KNIGHT);
    user.move_to(later);
    user.release(later);
    assert!(user.is_untouched());
}

#[test]
fn an_edge_beside_the_landing_moves_the_attack() {
    let mut user = User::with(&drill_with(|tuning| tuning.fights[0].attacks[2].swing.active = 0.05));
    drag(&mut user, (6.05, ROGUE), (6.55, ROGUE));
    let stab = &user.fight().attacks[2];
    assert_eq!([stab.at, stab.swing.active], [6.5, 0.05]);
}

#[test]
fn edges_resize() {
    let mut user = User::with(&drill_with(|tuning| tuning.fights[0].attacks[2].swing.active = 0.2));
    drag(&mut user, (5.6, ROGUE), (5.0, ROGUE));
    drag(&mut user, (6.4, ROGUE), (6.9, ROGUE));
    drag(&mut user, (6.2, ROGUE), (6.4, ROGUE));
    let stab = &user.fight().attacks[2];
    assert_eq!([stab.at, stab.swing.startup, stab.swing.active, stab.swing.recovery], [6.0, 1.0, 0.4, 0.7]);
    drag(&mut user, (3.5, BUTTON), (3.9, BUTTON));
    drag(&mut user, (4.3, BUTTON), (5.0, BUTTON));
    assert_eq!((user.holds()[1], user.outcomes()[1]), ((3.9, 5.0), "parried"));
    drag(&mut user, (5.0, BUTTON), (3.0, BUTTON));
    assert_eq!(user.holds()[1], (3.9, 3.9166), "a hold keeps one tick");
}

#[test]
fn a_hold_is_drawn_either_way_and_moved() {
    let mut user = User::at_drill();
    drag(&mut user, (6.5, BUTTON), (5.5, BUTTON));
    assert_eq!((user.holds().len(), user.holds()[2], user.damage()), (3, (5.5, 6.5), 6.0));
    drag(&mut user, (6.0, BUTTON), (6.4, BUTTON));
    assert_eq!((user.holds()[2], user.damage()), ((5.9, 6.9), 4.0));
    user.undo();
    user.undo();
    assert!(user.is_untouched());
}

#[test]
fn a_boxed_selection_is_nudged_copied_pasted_and_deleted() {
    let mut user = User::at_drill();
    drag(&mut user, (1.0, KNIGHT), (3.0, BUTTON));
    assert_eq!(selection(&user), [Attack(0), Hold(0)]);
    user.key(Key::ArrowRight);
    assert_eq!((user.landings()[0], user.holds()[0]), (2.0166, (1.9166, 2.2166)));
    user.key(Key::ArrowLeft);
    assert!(!user.editor().document.is_unsaved());

    user.frame([Event::Copy]);
    assert!(user.clipboard.contains("Slash"), "{}", user.clipboard);
    click(&mut user, 8.0, ROGUE);
    user.frame([Event::Paste(user.clipboard.replace('\n', "\r\n"))]);
    assert_eq!((user.landings()[3], user.holds()[2], user.outcomes()[3]), (8.1, (8.0, 8.3), "parried"));

    user.frame([Event::ModifiersChanged(SHIFT)]);
    click(&mut user, 5.9, ROGUE);
    user.frame([Event::ModifiersChanged(Modifiers::NONE)]);
    assert_eq!(selection(&user), [Attack(2), Attack(3), Hold(2)]);
    user.key(Key::Delete);
    assert_eq!((user.landings(), user.holds().len()), (vec![2.0, 4.0], 2));

    user.chord(CTRL, Key::A);
    user.frame([Event::Cut]);
    assert_eq!((user.landings().len(), user.holds().len(), user.clipboard.lines().count()), (0, 0, 3));
}

#[test]
fn duplicate_and_repeat_make_combos_and_lengthen_the_fight() {
    let mut user = User::at_drill();
    click(&mut user, 5.9, ROGUE);
    user.chord(CTRL, Key::D);
    assert_eq!(user.landings()[3], 6.7166);
    user.undo();

    click(&mut user, 5.9, ROGUE);
    user.click_through(&["Edit", "Repeat…"]);
    user.type_in("Times", "3");
    user.type_in("Every", "500ms");
    user.click("Repeat");
    assert_eq!(user.landings()[2..], [6.0, 6.5, 7.0, 7.5]);
    user.undo();

    user.chord(CTRL | SHIFT, Key::D);
    user.look();
    user.enter("Times", "3");
    user.enter("Every", "2");
    user.click("Speed up along a smooth curve");
    user.enter("Down to", "1");
    user.expect("The last copy comes 4.5 s after");
    user.key(Key::Enter);
    assert_eq!((&user.landings()[2..], user.fight().duration), (&[6.0, 8.0, 9.5, 10.5][..], 12.0));
}

#[test]
fn zooming_keeps_the_moment_under_the_pointer() {
    let mut user = User::at_drill();
    let [six, seven] = [6.0, 7.0].map(|seconds| pos2(user.on_timeline(seconds, 0).x, user.rect("Ruler").center().y));
    let ticks_at = |user: &mut User| {
        [six, seven].map(|place| {
            user.click_at(place);
            user.tick()
        })
    };
    assert_eq!(ticks_at(&mut user), [360, 420]);
    user.move_to(six);
    user.frame([Event::Zoom(2.0)]);
    assert_eq!(ticks_at(&mut user), [360, 390]);
    let delta = vec2(six.x - seven.x, 0.0);
    user.frame([Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta,
        phase: TouchPhase::Move,
        source: eframe::egui::MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    }]);
    user.frames(20);
    assert_eq!(ticks_at(&mut user), [390, 420]);
    user.key(Key::F);
    user.click_at(six);
    user.key(Key::I);
    assert_eq!(ticks_at(&mut user), [360, 400]);
}

#[test]
fn the_playhead_scrubs_and_steps_by_tick_hit_and_hold() {
    let mut user = User::at_drill();
    let on_ruler = |seconds| pos2(user.on_timeline(seconds, 0).x, user.rect("Ruler").center().y);
    let (from, to) = (on_ruler(1.0), on_ruler(3.8));
    user.drag(from, to);
    assert_eq!(user.tick(), 228);
    user.expect("Stage: Guarding");
    let keys = [(Key::Period, 229), (Key::Comma, 228), (Key::K, 240), (Key::K, 360), (Key::K, 360), (Key::J, 240)];
    for (key, tick) in keys {
        user.key(key);
        assert_eq!(user.tick(), tick, "{key:?}");
    }
    user.expect("blocked: pressed 21 f early for a parry");
    user.chord(SHIFT, Key::J);
    assert_eq!((user.tick(), selection(&user)), (210, vec![Hold(1)]));
    user.key(Key::Home);
    assert_eq!(user.tick(), 0);
    assert!(user.is_untouched());
}

#[test]
fn stepping_reaches_attacks_on_one_tick_and_past_the_end() {
    let mut user = User::with(&drill_with(|tuning| {
        tuning.fights[0].attacks[1].at = 2.0;
        tuning.fights[0].attacks[2].at = 15.0;
    }));
    for index in 0..3 {
        user.key(Key::K);
        assert_eq!(selection(&user), [Attack(index)]);
    }
    user.expect("past the fight's end");
}

#[test]
fn playback_runs_at_its_speed_and_stops_or_loops_at_the_end() {
    let mut user = User::with(&drill_with(|tuning| tuning.fights[0].duration = 1.0));
    let ticks_in_a_fifth = |user: &mut User| {
        let before = user.tick();
        user.frame_time = 0.2;
        user.frame([]);
        user.frame_time = 1.0 / 60.0;
        user.tick() - before
    };
    user.key(Key::Space);
    assert_eq!(ticks_in_a_fifth(&mut user), 12);
    user.key(Key::Space);
    assert_eq!(ticks_in_a_fifth(&mut user), 0);
    user.click_through(&["Speed", "¼×", "Play or pause"]);
    assert_eq!(ticks_in_a_fifth(&mut user), 3);
    user.frame_time = 0.25;
    user.frames(16);
    assert_eq!((user.tick(), user.editor().playback.playing), (60, false));
    user.key(Key::L);
    user.key(Key::Space);
    user.frames(18);
    assert!(user.editor().playback.playing && user.tick() < 30, "{}", user.tick());
}

#[test]
fn the_inspector_edits_an_attack_a_hold_and_the_fight() {
    let mut user = User::at_drill();
    for (field, text) in [("Hero's health", "66"), ("Front arc", "90"), ("Starting meter", "25"), ("Parry stun", "30f")]
    {
        user.enter(field, text);
    }
    let fight = user.fight();
    assert_eq!(
        (fight.health, fight.front_arc, fight.start_meter, fight.parry_stun),
        (66.0, Some(90.0), Some(25.0), Some(0.5))
    );
    click(&mut user, 3.9, KNIGHT);
    user.enter("Damage", "70");
    user.expect("meter 60 < 70: broke");
    user.enter("Angle", "180");
    user.expect("from behind");
    user.click("Can't block");
    user.expect("unblockable");
    click(&mut user, 3.9, BUTTON);
    user.enter("To", "5");
    user.enter("From", "6");
    user.expect("a hold must end after it begins");
    assert_eq!(user.holds()[1], (3.5, 5.0));
}

#[test]
fn a_change_goes_to_every_selected_attack_even_if_the_first_has_it() {
    let mut user = User::at_drill();
    user.chord(CTRL, Key::A);
    user.enter("Damage", "20");
    assert_eq!(user.fight().attacks[2].swing.damage, 20.0);
    user.enter("Lands at", "3");
    assert_eq!(user.landings(), [3.0, 5.0, 7.0]);
}

#[test]
fn text_typed_for_one_attack_never_lands_on_another() {
    let mut user = User::at_drill();
    let damages = |user: &User| user.fight().attacks.iter().map(|attack| attack.swing.damage).collect::<Vec<_>>();
    user.click("Hits");
    click(&mut user, 1.9, KNIGHT);
    user.type_in("Damage", "21");
    click(&mut user, 3.9, KNIGHT);
    assert_eq!(damages(&user), [21.0, 20.0, 10.0]);

    // A touchpad's tap: down and up within one frame.
    user.type_in("Damage", "22");
    let stab = user.on_timeline(5.9, ROGUE);
    user.move_to(stab);
    user.frame([true, false].map(|pressed| button_event(stab, PointerButton::Primary, pressed)));
    user.look();
    assert_eq!((damages(&user), selection(&user)), (vec![21.0, 22.0, 10.0], vec![Attack(2)]));

    // A screen reader's click, which moves no focus.
    user.type_in("Damage", "23");
    user.find("Slash 21 on frame*").click_accesskit();
    user.look();
    user.key(Key::Enter);
    assert_eq!((damages(&user), selection(&user)), (vec![21.0, 22.0, 23.0], vec![Attack(0)]));

    user.type_in("Damage", "24");
    user.key(Key::Escape);
    assert_eq!((damages(&user), selection(&user)), (vec![21.0, 22.0, 23.0], vec![Attack(0)]));
}

#[test]
fn a_held_key_repeats_steps_but_not_switches_or_additions() {
    let mut user = User::at_drill();
    let keep_down = |user: &mut User, key| {
        (0..4).for_each(|_| user.frame([key_event(key, true, Modifiers::NONE)]));
        user.frame([key_event(key, false, Modifiers::NONE)]);
    };
    keep_down(&mut user, Key::Period);
    keep_down(&mut user, Key::A);
    keep_down(&mut user, Key::ArrowRight);
    assert_eq!(user.landings(), [2.0, 4.0, 6.0, 0.1333]);
    keep_down(&mut user, Key::Space);
    assert!(user.editor().playback.playing);
}

#[test]
fn a_tap_on_a_tab_keeps_what_was_typed_under_the_last_one() {
    let mut user = User::at_drill();
    user.click("Learnable");
    user.type_in("At least", "40%");
    let tab = user.rect("Rules*").center();
    user.move_to(tab);
    user.frame([true, false].map(|pressed| button_event(tab, PointerButton::Primary, pressed)));
    user.look();
    user.expect("Check 1:");
    assert_eq!(user.tuning().goals[1].min, Some(0.4));
}
