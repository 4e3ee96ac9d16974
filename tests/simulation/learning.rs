//! Players who start never having seen the enemy.

use guardsmith::analysis::fairness::{Fairness, with_learning};
use guardsmith::model::{Metric, Player, Tuning};
use guardsmith::sim::{MOST_ATTEMPTS, Progress, Setup};
use guardsmith::words::{on_attempt, who_wins};

use crate::{assert_near, parsed};

const TIMED: [Player; 3] = [Player::Novice, Player::Average, Player::Expert];

fn boss(health: u32, damage: u32) -> Tuning {
    parsed(&format!(
        r#"(version: 3, runs: 400, hero: (light: (), dodge: (invulnerable: "12f")),
            enemies: [(name: "Foe", health: {health}, moves: [
                (name: "Cut", startup: "30f", damage: {damage}, weight: 5),
                (name: "Grab", startup: "50f", damage: {}, unblockable: true)])],
            fights: [(name: "Fight", duration: "300s", enemies: [(enemy: "Foe")])])"#,
        2 * damage
    ))
}

fn fare(tuning: &Tuning, player: Player, clumsiness: f64) -> Fairness {
    let setup = Setup { clumsiness, ..Setup::new(tuning, None) };
    with_learning(tuning, &tuning.fights[0], &setup, (player, 12), &Progress::default()).unwrap()
}

#[test]
fn skill_and_practice_never_make_things_worse_and_practice_ends_at_the_known_fight() {
    let fares = TIMED.map(|player| fare(&boss(900, 30), player, 1.0));
    let attempts = fares.each_ref().map(|fare| fare.mean(Metric::Attempts));
    assert!(attempts[0] > attempts[1] && attempts[1] > attempts[2] && attempts[2] > 1.1, "{attempts:?}");
    for Fairness { learning, stats, .. } in &fares {
        assert!(learning.windows(2).all(|pair| pair[1] > pair[0] - 0.08), "{learning:?}");
        assert!((learning[11] - stats[Metric::WinShare].mean).abs() < 0.08, "{learning:?} {stats:?}");
    }
    assert!(fares[1].learning[0] < fares[1].learning[11] - 0.3);
}

#[test]
fn a_move_that_needs_another_answer_kills_early_more_than_late() {
    let fare = fare(&boss(900, 30), Player::Expert, 1.0);
    let grab = fare.moves.iter().find(|it| it.source.name == "Grab").unwrap();
    assert!(grab.early_kills > 0.03 && grab.early_kills > 2.0 * grab.kills, "{grab:?}");
}

#[test]
fn a_harmless_enemy_takes_one_attempt_and_one_that_cannot_be_beaten_the_most() {
    for player in TIMED {
        let harmless = fare(&boss(300, 0), player, 1.0);
        assert_eq!((harmless.mean(Metric::Attempts), harmless.learning), (1.0, vec![1.0; 12]));
    }
    let mut hopeless = Tuning { runs: 5, ..boss(90_000, 60) };
    assert_near(fare(&hopeless, Player::Novice, 1.0).mean(Metric::Attempts), MOST_ATTEMPTS.into());
    assert_eq!(who_wins(&fare(&hopeless, Player::Novice, 1.0)), "A new player never wins.");
    hopeless.enemies[0].health = None;
    assert_eq!(fare(&hopeless, Player::Novice, 1.0).learning, [0.0; 12]);
}

#[test]
fn clumsier_players_take_more_attempts() {
    let attempts = [0.75, 1.0, 1.25].map(|by| fare(&boss(900, 30), Player::Average, by).mean(Metric::Attempts));
    assert!(attempts[0] < attempts[1] && attempts[1] < attempts[2], "{attempts:?}");
}

#[test]
fn attempts_read_as_ordinals() {
    let told = [1.4, 1.5, 3.0, 11.0, 22.0, 47.0].map(on_attempt);
    let about = |number| format!("on about the {number} attempt");
    let most = "only after 47 attempts or more".into();
    assert_eq!(told, ["on the first attempt".into(), about("2nd"), about("3rd"), about("11th"), about("22nd"), most]);
}
