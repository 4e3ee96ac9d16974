//! A person in the arena.

use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use guardsmith::editor::{LiveRound, RoundStatus};
use guardsmith::format::read;
use guardsmith::model::{Formation, Point};
use guardsmith::sim::Act;
use guardsmith::sim::arena::Round;

use crate::user::{FILE, User, button_event, key_event};

/// The knight's first slash lands on tick 60, and the second on 138.
const YARD: &str = r#"(
    version: 3,
    runs: 5,
    hero: (light: (), heavy: (), dodge: ()),
    enemies: [(name: "Knight", health: 150, pause: (min: 0.5, max: 0.5), moves: [(name: "Slash", damage: 20, startup: 0.5)])],
    fights: [
        (name: "Yard", duration: "9s", health: 22, enemies: [(enemy: "Knight", patrol: [(x: 0, y: -0.3)])]),
        (name: "Gate", duration: "9s", enemies: [(enemy: "Knight")]),
    ],
)"#;

fn at_yard() -> User {
    let mut user = User::with(&read::parse(YARD.as_bytes(), None).unwrap().tuning);
    user.key(Key::Num3);
    user
}

fn live(user: &User) -> &LiveRound {
    user.editor().sparring.live.as_ref().unwrap()
}

fn round(user: &User) -> &Round {
    &live(user).round
}

fn key(key: Key, down: bool) -> Event {
    key_event(key, down, Modifiers::NONE)
}

fn tap(user: &mut User, tapped: Key) {
    user.frame([key(tapped, true), key(tapped, false)]);
}

/// Lets time pass, in few frames, until `tick` is the next to run.
fn run_to(user: &mut User, tick: u32) {
    while round(user).tick < tick && live(user).is_running() {
        user.frame_time = f64::from((tick - round(user).tick).min(15)) / 60.0;
        user.frame([]);
    }
    user.frame_time = 1.0 / 240.0;
}

#[test]
fn the_same_keys_give_the_same_round_at_any_frame_rate() {
    let rounds = [30, 144].map(|rate| {
        let mut user = at_yard();
        user.click_through(&["View", "Reduce motion"]);
        tap(&mut user, Key::P);
        user.frame_time = 1.0 / f64::from(rate);
        // Sixths of a second, which both rates can hit.
        let script = [(0, Key::J, true), (3, Key::D, true), (4, Key::D, false), (4, Key::Space, true)];
        for frame in 0..rate * 7 / 6 {
            let due = script.iter().filter(|(sixths, ..)| sixths * rate / 6 == frame);
            user.frame(due.map(|&(_, pressed, down)| key(pressed, down)));
        }
        assert!(
            round(&user).combat.stage.impacts.len() == 2
                && round(&user).combat.stage.hero.x > 0.5
                && user.is_untouched()
        );
        (round(&user).combat.stage.hero, round(&user).combat.stage.impacts.clone())
    });
    assert_eq!(rounds[0], rounds[1]);
}

#[test]
fn death_names_the_killer_whatever_the_effects_and_the_round_can_be_kept() {
    let results = [false, true].map(|reduced| {
        let mut user = at_yard();
        if reduced {
            user.click_through(&["View", "Reduce motion"]);
        }
        user.click("Start");
        run_to(&mut user, 48);
        user.frame([key(Key::Space, true)]);
        run_to(&mut user, 70);
        user.frame([key(Key::Space, false)]);
        run_to(&mut user, 1_000);
        user.frames(1);
        user.expect("You died. Killed by Knight: Slash. Why: guard was down");
        assert_eq!(user.editor().timing.errors.len(), 1);
        let landed = round(&user).combat.stage.impacts.clone();
        user.key(Key::Enter);
        assert_eq!((user.fight().name.as_str(), user.outcomes()), ("Yard, my attempt", vec!["blocked", "unguarded"]));
        landed
    });
    assert_eq!(results[0], results[1]);
}

#[test]
fn retry_is_instant_with_the_same_order_or_a_new_one_and_a_slider_works_between_rounds() {
    let mut user = at_yard();
    for (pressed, order) in [(Key::P, 0), (Key::R, 0), (Key::P, 1)] {
        tap(&mut user, pressed);
        assert!(live(&user).is_running() && round(&user).tick < 5 && round(&user).run == order);
        run_to(&mut user, 20);
    }
    user.click_at(user.on_slider("Parry window", 0.8));
    assert_eq!((live(&user).status, round(&user).setup.values), (RoundStatus::Ready, user.values()));
    assert!(user.values().parry_window > 0.3);
}

#[test]
fn the_mouse_aims_guards_and_attacks_and_losing_focus_pauses() {
    let mut user = at_yard();
    tap(&mut user, Key::P);
    let right = user.rect("Arena:*").right_center() - vec2(20.0, 0.0);
    user.frame([Event::PointerMoved(right)]);
    run_to(&mut user, 15);
    user.frame([button_event(right, PointerButton::Secondary, true)]);
    run_to(&mut user, 18);
    assert!(round(&user).combat.hero.facing > 60.0 && round(&user).combat.guard().state().is_raised());
    user.frame([button_event(right, PointerButton::Primary, true)]);
    run_to(&mut user, 21);
    assert_eq!(round(&user).combat.hero.deed.map(|deed| deed.act), Some(Act::Light));
    user.frame([Event::WindowFocused(false)]);
    user.frames(2);
    user.expect("Arena: Paused");
}

#[test]
fn a_blind_test_plays_both_sets_of_values_and_tells_only_after_a_choice() {
    let mut user = at_yard();
    user.key(Key::B);
    user.enter("Parry window value", "0.3");
    user.click("Blind test");
    let windows = [(); 2].map(|()| {
        tap(&mut user, Key::P);
        let window = round(&user).setup.values.parry_window;
        user.key(Key::X);
        window
    });
    assert!(windows == [0.15, 0.3] || windows == [0.3, 0.15]);
    assert!(user.values().parry_window == 0.3 && !user.sees("You preferred"));
    user.click(if windows[0] == 0.15 { "I prefer A" } else { "I prefer B" });
    user.expect(": Pinned");
}

#[test]
fn the_arenas_numbers_and_a_dragged_patrol_are_saved() {
    let mut user = at_yard();
    user.click("Hero");
    user.enter("Light attack: Recovery", "200ms");
    user.click_through(&["Enemies", "Shield", "Formation", "Wall", "Add patrol point"]);
    let from = user.rect("Knight, point 2").center();
    user.drag(from, from - vec2(0.0, 100.0));
    user.save();
    let saved = user.load(FILE);
    let (build, patrol) = (saved.enemies[0].build, &saved.fights[0].enemies[0].patrol);
    assert_eq!((saved.hero.light.unwrap().recovery, build.shield, build.formation), (0.2, true, Formation::Wall));
    assert!(build.sight.is_some() && patrol.len() == 2 && patrol[1].y > 1.0, "{patrol:?}");
    user.undo();
    assert_eq!(user.tuning().fights[0].enemies[0].patrol[1], Point { x: 2.0, y: 0.0 });
}

#[test]
fn an_export_leaves_a_finished_round_to_be_kept() {
    let mut user = at_yard();
    tap(&mut user, Key::P);
    user.frames(200);
    assert!(round(&user).is_over());
    user.export_to("yard.guard.json");
    assert!(round(&user).is_over() && user.editor().sparring.can_keep());
}
