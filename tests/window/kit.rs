//! The playtest kit, which a page opens on.

use eframe::egui::{Event, Key, Modifiers};
use guardsmith::analysis::Baseline;
use guardsmith::editor::{Editor, RoundStatus};
use guardsmith::format::read;
use guardsmith::host::KeyTime;
use guardsmith::share::Shared;
use guardsmith::sim::arena::Round;

use crate::user::{User, key_event};

const PIT: &str = r#"(
    version: 3,
    enemies: [(name: "Knight", pause: (min: 0.5, max: 0.5), moves: [(name: "Slash", damage: 20, startup: 0.5)])],
    fights: [(name: "Pit", duration: 3, enemies: [(enemy: "Knight")])],
)"#;

fn open_kit(user: &mut User) {
    let tuning = read::parse(PIT.as_bytes(), None).unwrap().tuning;
    let mut other = Baseline::of(&tuning);
    other.values.guard_meter = 33.0;
    user.app().editor.open_kit(Shared::review(&tuning, &[], None, Some(&other)).into_playtest().unwrap());
    user.look();
}

fn tester() -> User {
    let mut user = User::start();
    open_kit(&mut user);
    user.frame([Event::Text("Ann".into())]);
    user.key(Key::Enter);
    user
}

fn round(editor: &Editor) -> &Round {
    &editor.sparring.live.as_ref().unwrap().round
}

fn start(user: &mut User) {
    user.frame([true, false].map(|down| key_event(Key::Space, down, Modifiers::NONE)));
}

fn finish(user: &mut User, frame_time: f64) {
    user.frame_time = frame_time;
    while !round(user.editor()).is_over() {
        user.frame([]);
    }
}

#[test]
fn attempts_alternate_unseen_outlive_a_reload_and_are_marked_when_frames_drop() {
    let mut user = tester();
    let mut meters = Vec::new();
    for frame_time in [1.0 / 30.0, 0.2] {
        meters.push(round(user.editor()).setup.values.guard_meter);
        start(&mut user);
        [Key::X, Key::R, Key::Num1, Key::Escape].into_iter().for_each(|key| user.key(key));
        finish(&mut user, frame_time);
        user.look();
        assert!(!user.sees("Guard meter") && !user.sees("health left") && !user.editor().is_busy());
        user.key(Key::Enter);
    }
    let log = user.editor().kit_log().unwrap();
    let source = guardsmith::format::table::Source::open(log.as_bytes(), None, 1 << 20).unwrap();
    let read = source.read_log(&Default::default(), 60).unwrap();
    let played = Vec::from_iter(read.attempts.iter().map(|it| (read.sides[it.side].as_str(), it.has_dropped_frames)));
    let side = |meter: f64| if meter == 33.0 { "B" } else { "A" };
    assert_ne!(meters[0], meters[1]);
    assert_eq!(
        (played, &read.testers[..]),
        (vec![(side(meters[0]), false), (side(meters[1]), true)], &["Ann".into()][..])
    );

    let mut reloaded = user.another();
    open_kit(&mut reloaded);
    assert_eq!(reloaded.editor().kit_log(), Some(log));
}

#[test]
fn a_press_falls_on_the_tick_of_its_event_on_any_display() {
    const PRESS: f64 = 0.509;
    let ticks = [30.0, 60.0, 144.0].map(|rate| {
        let mut user = tester();
        start(&mut user);
        let began = user.time;
        user.frame_time = 1.0 / rate;
        while user.time + user.frame_time < began + PRESS {
            user.frame([]);
        }
        user.app().key_times.push(KeyTime { code: "Space".into(), pressed: true, seconds: began + PRESS });
        user.frame([key_at(Key::Space, Key::Space)]);
        finish(&mut user, 1.0 / 20.0);
        let log = user.editor().kit_log().unwrap();
        let press = log.lines().filter(|row| row.contains(",press")).nth(1).unwrap();
        press.split(',').nth(1).unwrap().parse::<u32>().unwrap()
    });
    assert_eq!(ticks, [30; 3]);
}

fn key_at(key: Key, place: Key) -> Event {
    Event::Key { key, physical_key: Some(place), pressed: true, repeat: false, modifiers: Modifiers::NONE }
}

#[test]
fn walking_goes_by_the_keys_places_and_losing_the_window_pauses() {
    let mut user = tester();
    start(&mut user);
    // AZERTY has Z and Q where QWERTY has W and A.
    user.frame([key_at(Key::Z, Key::W), key_at(Key::Q, Key::A)]);
    let walk = user.editor().sparring.controls.walk;
    assert_eq!((walk.x, walk.y), (-1.0, 1.0));
    user.frame([Event::WindowFocused(false)]);
    assert_eq!(user.editor().sparring.live.as_ref().unwrap().status, RoundStatus::Paused);
}
