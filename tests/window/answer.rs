//! The first screen, the timeline and the Review workspace, with a boss that can be beaten.

use eframe::egui::Key;
use egui_kittest::kittest::NodeT;
use guardsmith::format::read;
use guardsmith::model::{Habit, Metric, Player, Tuning};
use guardsmith::sim::{Act, Ending};

use crate::drill_with;
use crate::user::{User, window};

/// Only the grab can kill: a dodge does not avoid it, and it comes soon after the fight begins.
const OGRE: &str = r#"(
    version: 3,
    name: "Ogre",
    runs: 24,
    hero: (
        light: (damage: 10, posture: 10),
        dodge: (invulnerable: "14f", recovery: "10f"),
        heal: (count: 2, amount: 40, length: 0.5),
    ),
    enemies: [(
        name: "Ogre", health: 300, posture: 80,
        moves: [
            (name: "Club", startup: "40f", recovery: "50f", damage: 2, weight: 3),
            (name: "Stomp", startup: "50f", recovery: "50f", damage: 2, unblockable: true),
            (name: "Grab", startup: "40f", recovery: "50f", damage: 60, unblockable: true, dodgeable: false),
        ],
    )],
    fights: [
        (name: "Drill", duration: 5, attacks: [(at: 1, damage: 5)]),
        (name: "Cave", duration: 90, enemies: [(enemy: "Ogre")]),
    ],
    goals: [(name: "It is won", fight: "Cave", player: "average", metric: "winShare", min: 0.9)],
)"#;

fn ogre_with(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = read::parse(OGRE.as_bytes(), None).unwrap().tuning;
    change(&mut tuning);
    tuning
}

fn grabbing_for(damage: f64) -> Tuning {
    ogre_with(|tuning| tuning.enemies[0].moves[2].swing.damage = damage)
}

fn at(tuning: &Tuning) -> User {
    let mut user = User::with_window(tuning, window(1280.0, 720.0));
    wait_for_the_answer(&mut user);
    user
}

/// The bands take far longer, and no test here reads them.
fn wait_for_the_answer(user: &mut User) {
    user.wait_until(|user| {
        let (editor, players) = (user.editor(), [Player::Novice, Player::Average, Player::Expert]);
        editor.grade().is_some_and(|(_, is_fresh)| is_fresh)
            && players.into_iter().all(|player| !editor.fare(player, false).is_stale)
            && !editor.habits(Player::Average).is_stale
    });
}

fn figures(user: &User, row: &str) -> String {
    user.find(row).accesskit_node().description().unwrap_or_default()
}

#[test]
fn it_opens_on_the_fight_of_the_goals_and_says_what_is_wrong_and_shows_it() {
    let mut user = at(&grabbing_for(200.0));
    user.expect("Cave is too hard");
    user.expect("Grab does all of the killing.");
    assert!(user.sees("Replay Expert") && !user.sees("Replay Mashes"));
    user.click("Watch");
    let (replay, tick) = (&user.editor().replay, user.tick());
    let fatal = replay.trace.hits.iter().find(|hit| hit.kills).unwrap();
    assert_eq!(replay.fight().attacks[fatal.strike.attack].label(), "Grab");
    assert!(user.editor().playback.playing && (tick..=tick + 120).contains(&fatal.strike.tick));
    user.expect("dies at");
    user.expect("Stage: ");
    user.click("Mend");
    user.expect("Cancel");
}

#[test]
fn a_harmless_boss_is_won_at_once_and_is_too_easy_only_if_a_goal_says_so() {
    let mut tuning = grabbing_for(1.0);
    let user = at(&tuning);
    user.expect("Cave meets its goal");
    user.expect("An average player wins on the first attempt");
    assert!(figures(&user, "Replay New player").starts_with("Wins: 100%. Attempts to win: 1."));
    assert!(user.find("Mend").accesskit_node().is_disabled());

    (tuning.goals[0].metric, tuning.goals[0].min) = (Metric::Attempts, Some(5.0));
    let mut user = at(&tuning);
    user.expect("Cave is too easy");
    user.click("Review workspace");
    user.wait_until(|user| user.sees("Base values in Cave: all win, 1 attempt, too easy"));
}

#[test]
fn a_goal_on_a_cheap_trick_fails_without_calling_the_fight_easy() {
    let mut tuning = grabbing_for(1.0);
    (tuning.goals[0].player, tuning.goals[0].min, tuning.goals[0].max) = (Player::Tapper, None, Some(0.1));
    at(&tuning).expect("Cave fails 1 of 1 goal");
}

#[test]
fn all_five_parts_stay_in_view_with_a_boss() {
    for (width, height) in [(1280.0, 720.0), (1440.0, 900.0)] {
        let mut user = User::with_window(&grabbing_for(60.0), window(width, height));
        wait_for_the_answer(&mut user);
        user.key(Key::B);
        let parts = ["Parry window", "Lane: Grab*", "Meter plot", "Damage plot", "Enemy posture plot", "State graph*"];
        for part in parts.into_iter().chain(["It is won", "Replay Expert", "Watch"]) {
            let rect = user.rect(part);
            assert!(user.harness.ctx.content_rect().contains_rect(rect) && rect.height() >= 12.0, "{part}: {rect}");
        }
    }
}

#[test]
fn each_move_has_a_lane_with_its_answer_and_a_habit_can_be_watched() {
    let mut user = at(&grabbing_for(1.0));
    for name in ["Lane: Stomp, dodge", "Lane: Grab, none", "Enemy health plot"] {
        user.expect(name);
    }
    let (replay, lanes) = (&user.editor().replay, user.editor().replay.lanes());
    assert!(replay.fight().attacks.iter().zip(&lanes.of_attack).all(|(it, &lane)| it.label() == lanes.names[lane]));
    assert_eq!(replay.trace.ending, Ending::Won);

    user.click_through(&["Habit", "Only blocks · 100% win"]);
    user.expect("Lane: Club, block");
    user.expect("0 dodges");
    user.key(Key::D);
    user.click("Worst");
    assert_eq!(user.editor().focus.habit, Habit::Block);
    assert!(user.editor().replay.trace.deeds.iter().all(|deed| deed.act != Act::Dodge));
    user.click("Replay Expert");
    assert_eq!(user.editor().focus.habit, Habit::Best);
}

#[test]
fn a_pinned_baseline_says_what_changed_and_what_that_did() {
    let mut user = at(&grabbing_for(200.0));
    user.key(Key::B);
    user.expect("Nothing has changed since Pinned.");
    user.write_tuning(crate::user::FILE, &grabbing_for(1.0));
    user.wait_until(|user| user.sees("→ 100%."));
    user.expect("damage 200 → 1");
}

#[test]
fn fairness_shows_the_learning_of_each_player_and_the_moves_that_kill() {
    let mut user = at(&grabbing_for(1.0));
    user.click_through(&["Review workspace", "Is it fair?"]);
    let curves = "Wins by attempt. New player from 100% to 100%. Average player from 100% to 100%. Expert from";
    user.wait_until(|user| user.sees(curves) && user.sees("Watch Only dodges"));
    assert!(figures(&user, "Watch Ogre: Stomp").ends_with("Kills at first: 0%. Kills with practice: 0%"));
    user.click("Watch Only dodges");
    assert_eq!((user.editor().focus.habit, user.sees("Lane: Club, dodge")), (Habit::Dodge, true));
}

#[test]
fn a_flat_plot_takes_little_room() {
    let height = |holds: usize| {
        let user = User::with(&drill_with(|tuning| tuning.fights[0].holds.truncate(holds)));
        user.rect("Meter plot").height()
    };
    assert!(height(1) < 30.0 && height(2) > 100.0);
}

#[test]
fn without_a_hero_nothing_speaks_of_winning() {
    let user =
        at(&ogre_with(|tuning| (tuning.hero, tuning.goals[0].metric) = (Default::default(), Metric::DeathShare)));
    user.expect("An average player dies in");
    assert!(!user.sees("Habit") && !user.sees("The hero") && !user.sees("Enemy health"));
}
