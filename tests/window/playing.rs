//! A person playing the fight.

use eframe::egui::{Event, Key, Modifiers};
use guardsmith::editor::Take;
use guardsmith::model::{Attack, Player, Tuning};

use crate::drill_with;
use crate::user::{FILE, User, key_event};

/// Two seconds, with attacks on ticks 30, 60 and 100.
fn short(change: impl FnOnce(&mut Tuning)) -> Tuning {
    drill_with(|tuning| {
        let fight = &mut tuning.fights[0];
        fight.attacks.iter_mut().zip([0.5, 1.0, 1.6666]).for_each(|(attack, at)| attack.at = at);
        (fight.duration, tuning.values.lower_time) = (2.0, 0.1);
        change(tuning);
    })
}

fn take(user: &User) -> &Take {
    user.editor().take.as_ref().unwrap()
}

fn held(user: &User) -> Vec<(u32, u32)> {
    user.editor().replay.trace.holds.iter().map(|hold| (hold.start, hold.end)).collect()
}

fn key(key: Key, down: bool) -> Event {
    key_event(key, down, Modifiers::NONE)
}

fn tap(tapped: Key) -> [Event; 2] {
    [key(tapped, true), key(tapped, false)]
}

/// Starts a take, and waits out the count-in exactly.
fn count_in(user: &mut User) {
    user.frame(tap(Key::P));
    user.frame_time = 0.25;
    user.frames(6);
    assert_eq!((take(user).count_in, take(user).clock.next_tick()), (0.0, 0));
    user.frame_time = 1.0 / 60.0;
}

fn playing_without_effects(tuning: &Tuning) -> User {
    let mut user = User::with(tuning);
    user.click_through(&["View", "Reduce motion"]);
    count_in(&mut user);
    user
}

/// Lets time pass, in few frames, until `tick` is the next to run.
fn run_to(user: &mut User, tick: u32) {
    while take(user).clock.next_tick() < tick && !take(user).is_over() {
        user.frame_time = f64::from((tick - take(user).clock.next_tick()).min(15)) / 60.0;
        user.frame([]);
    }
    user.frame_time = 1.0 / 60.0;
}

fn hold(user: &mut User, held: Key, from: u32, to: u32) {
    run_to(user, from);
    user.frame([key(held, true)]);
    run_to(user, to);
    user.frame([key(held, false)]);
}

#[test]
fn the_same_presses_fall_on_the_same_ticks_at_any_frame_rate() {
    for rate in [30, 60, 144] {
        let mut user = playing_without_effects(&short(|tuning| tuning.fights[0].duration = 1.1));
        user.frame_time = 1.0 / f64::from(rate);
        // Sixths of a second, which all three rates can hit.
        let script = [(2, true), (4, false), (5, true)];
        for frame in 0..rate * 7 / 6 {
            let due = script.iter().filter(|(sixths, _)| sixths * rate / 6 == frame);
            user.frame(due.map(|&(_, down)| key(Key::Space, down)));
        }
        assert!(take(&user).is_over());
        assert_eq!((held(&user), user.damage()), (vec![(20, 40), (50, 67)], 8.0), "{rate} frames a second");
    }
}

#[test]
fn a_tap_within_one_frame_counts_and_a_press_shows_at_once() {
    let mut user = playing_without_effects(&short(|_| {}));
    run_to(&mut user, 29);
    user.frame(tap(Key::Space));
    run_to(&mut user, 50);
    assert_eq!((held(&user), user.outcomes()), (vec![(29, 30)], vec!["parried"]));
    user.frame_time = 1.0 / 240.0;
    user.expect("Stage: Guard down");
    user.frame([key(Key::Space, true)]);
    user.expect("Stage: Parry window");
}

#[test]
fn a_mouse_button_on_the_stage_guards() {
    let mut user = playing_without_effects(&short(|_| {}));
    let stage = user.rect("Stage:*").center();
    run_to(&mut user, 24);
    user.press(stage);
    run_to(&mut user, 35);
    user.release(stage);
    assert_eq!((held(&user), user.outcomes()), (vec![(25, 35)], vec!["parried"]));
}

#[test]
fn losing_focus_pauses_and_lets_go() {
    let mut user = playing_without_effects(&short(|_| {}));
    user.frame([key(Key::Space, true)]);
    run_to(&mut user, 10);
    user.frame([Event::WindowFocused(false)]);
    user.frames(3);
    assert_eq!((take(&user).clock.next_tick(), held(&user)), (10, vec![(0, 10)]));
    user.frame([Event::WindowFocused(true)]);
    user.frame(tap(Key::Space));
    user.frames(3);
    assert!(take(&user).clock.next_tick() > 10);
}

#[test]
fn a_slider_a_swap_or_a_retry_restarts_the_take_at_once() {
    let mut user = playing_without_effects(&short(|_| {}));
    let restarted = |user: &User| take(user).count_in == 0.0 && user.tick() < 6 && held(user).is_empty();
    user.key(Key::B);
    hold(&mut user, Key::Space, 25, 35);
    assert!(!restarted(&user));
    user.click_at(user.on_slider("Parry window", 0.8));
    assert!(restarted(&user) && take(&user).trace.window_ticks == 24);
    hold(&mut user, Key::Space, 10, 35);
    assert_eq!(user.outcomes(), ["parried"]);
    user.frame(tap(Key::R));
    assert!(restarted(&user));
    run_to(&mut user, 20);
    user.frame(tap(Key::X));
    assert!(restarted(&user) && take(&user).trace.window_ticks == 9);
    hold(&mut user, Key::Space, 10, 35);
    user.key(Key::Enter);
    assert_eq!(user.outcomes(), ["blocked"], "a kept take is shown under the values that it was played with");
}

#[test]
fn the_defender_turns_only_with_the_guard_down_and_a_kept_take_equals_its_replay() {
    let mut user = playing_without_effects(&short(|tuning| tuning.fights[0].attacks[0].angle = 120.0));
    hold(&mut user, Key::ArrowRight, 0, 20);
    assert_eq!(take(&user).facing, 120.0);
    run_to(&mut user, 25);
    user.frame([key(Key::Space, true)]);
    hold(&mut user, Key::ArrowLeft, 27, 65);
    assert_eq!(take(&user).facing, 120.0);
    user.frame([key(Key::Space, false)]);
    hold(&mut user, Key::ArrowLeft, 70, 85);
    hold(&mut user, Key::Space, 87, 105);
    run_to(&mut user, 200);
    let played = (user.outcomes(), user.damage(), held(&user));
    assert_eq!((&played.0[..], played.1), (&["parried", "unguarded", "blocked"][..], 22.0));

    user.key(Key::Enter);
    assert!(user.editor().take.is_none());
    assert_eq!((user.outcomes(), user.damage(), held(&user)), played);
    assert_eq!(Vec::from_iter(user.fight().attacks.iter().map(|attack| attack.angle)), [0.0, -120.0, -30.0]);
    user.enter("Parry window value", "0.3");
    assert_eq!((user.fight().name.as_str(), user.outcomes()[2]), ("Yard, my attempt", "parried"));
}

#[test]
fn effects_change_no_result_and_each_miss_is_put_in_frames() {
    let results = [true, false].map(|effects| {
        let tuning = short(|_| {});
        let mut user = if effects { User::with(&tuning) } else { playing_without_effects(&tuning) };
        if effects {
            count_in(&mut user);
        }
        for (from, to) in [(18, 40), (55, 72), (101, 115)] {
            hold(&mut user, Key::Space, from, to);
        }
        run_to(&mut user, 200);
        for words in ["pressed 3 f early for a parry", "Chop · parried", "late by 2 f"] {
            user.expect(words);
        }
        (user.outcomes(), user.damage())
    });
    assert_eq!(results[0], (vec!["blocked", "parried", "unguarded"], 14.0));
    assert_eq!(results[0], results[1]);
}

#[test]
fn hit_stop_lasts_from_35_to_90_ms_by_the_weight_of_the_hit() {
    let mut user = User::with(&short(|tuning| {
        tuning.fights[0].health = 1_000.0;
        tuning.fights[0]
            .attacks
            .iter_mut()
            .zip([0.01, 20.0, 500.0])
            .for_each(|(attack, damage)| attack.swing.damage = damage)
    }));
    count_in(&mut user);
    for (tick, stop) in [(30, 0.035), (60, 0.0625), (100, 0.09)] {
        run_to(&mut user, tick);
        // Whatever part of a tick is left over, the hit lands and its stop ends within this frame.
        let before = user.editor().clock().seconds(60);
        user.frame_time = 0.12;
        user.frame([]);
        let stood_still = 0.12 - (user.editor().clock().seconds(60) - before);
        assert!((stood_still - stop).abs() < 1e-4, "{stood_still}");
    }
}

#[test]
fn the_persons_timing_becomes_a_player_for_goals() {
    let mut user = playing_without_effects(&short(|tuning| {
        tuning.fights[0].attacks = (1..=20).map(|half| Attack::new(f64::from(half) / 2.0, 1.0)).collect();
        tuning.fights[0].duration = 10.5;
    }));
    // The window's middle is 5 ticks ahead of the hit, so these are 0 and 2 ticks late in turn.
    for attack in 1..=20 {
        hold(&mut user, Key::Space, attack * 30 - 5 + attack % 2 * 2, attack * 30 + 1);
    }
    run_to(&mut user, 1_000);
    user.look();
    user.expect("17 ms late, spread 17 ms");
    user.click("Save as player “me”");
    user.key(Key::Escape);
    user.click_through(&["Learnable", "Goal player", "My timing"]);
    user.wait_for_results();
    assert!(user.editor().goal_result(1).unwrap().0.value.mean > 0.95);
    user.save();
    let saved = user.load(FILE);
    let me = saved.players.me.unwrap();
    assert_eq!((me.bias, me.spread, me.attempts, saved.goals[1].player), (0.017, 0.017, 20, Player::Me));
}

#[test]
fn death_ends_a_take_and_names_the_killer() {
    let mut user = playing_without_effects(&short(|tuning| tuning.fights[0].health = 30.0));
    run_to(&mut user, 200);
    user.frames(1);
    assert_eq!(user.tick(), 60);
    user.expect("You died. Killed by Knight: Chop. Why: guard was down");
    user.key(Key::Enter);
    assert_eq!((user.fight().duration, user.outcomes().len()), (1.0, 2));
}
