use guardsmith::model::{Fight, Param, Player, Tuning};
use guardsmith::sim::explain;

use crate::{fight, played, set, with_fight};

fn explained(tuning: &Tuning) -> Vec<String> {
    let trace = played(tuning, Player::Script);
    trace.hits.iter().map(|hit| explain(&trace, hit).to_string()).collect()
}

/// Why a hit of 20 on tick 100 goes as it does.
fn with_holds(holds: &[(u32, u32)]) -> String {
    explained(&with_fight(fight(&[(100, 20.0)], holds))).remove(0)
}

#[test]
fn a_press_is_told_how_far_it_missed_the_window() {
    let presses = [
        (88, "blocked: pressed 3 f early for a parry"),
        (90, "blocked: pressed 1 f early for a parry"),
        (91, "parried"),
        (99, "parried"),
        (100, "late by 1 f"),
        (101, "late by 2 f"),
        (114, "late by 15 f"),
        (115, "guard was down"),
    ];
    for (press, words) in presses {
        assert_eq!(with_holds(&[(press, 130)]), words);
    }
    assert_eq!(with_holds(&[]), "guard was down");
}

#[test]
fn without_a_window_no_block_is_early() {
    let tuning = set(&with_fight(fight(&[(100, 20.0)], &[(50, 130)])), &[(Param::ParryWindow, 0.0)]);
    assert_eq!(explained(&tuning), ["blocked"]);
}

#[test]
fn a_press_that_had_to_wait_is_not_called_late() {
    assert_eq!(with_holds(&[(60, 90), (95, 130)]), "guard still lowering");
    // The wait ends with tick 99, so the guard can only rise on the hit's own tick.
    assert_eq!(with_holds(&[(60, 81), (95, 130)]), "guard still lowering");
    assert_eq!(with_holds(&[(60, 81), (100, 130)]), "late by 1 f");
    assert_eq!(
        explained(&with_fight(fight(&[(27, 70.0), (100, 20.0)], &[(0, 30), (95, 130)])))[1],
        "guard still broken"
    );
}

#[test]
fn a_break_and_what_follows_it() {
    let fight = fight(&[(30, 48.0), (40, 20.0), (50, 20.0), (150, 20.0)], &[(0, 200)]);
    assert_eq!(
        explained(&with_fight(fight))[1..],
        ["meter 12 < 20: broke", "guard still broken", "not let go since the break"]
    );
}

#[test]
fn a_near_miss_shows_enough_decimals() {
    assert_eq!(explained(&with_fight(fight(&[(30, 40.001), (40, 20.0)], &[(0, 99)])))[1], "meter 19.999 < 20: broke");
    assert_eq!(explained(&with_fight(fight(&[(30, 40.0), (40, 20.001)], &[(0, 99)])))[1], "meter 20 < 20.001: broke");
}

#[test]
fn hits_that_no_press_changes() {
    let attacks = [(5, 9.0), (10, 9.0), (40, 9.0), (41, 9.0), (42, 9.0), (43, 0.0)];
    let mut fight = Fight { parry_stun: Some(0.2), ..fight(&attacks, &[(0, 99)]) };
    fight.attacks[2].angle = -540.0;
    fight.attacks[3].angle = 90.0;
    fight.attacks[4].swing.unblockable = true;
    assert_eq!(
        explained(&with_fight(fight))[1..],
        ["cancelled: attacker stunned", "from behind", "from outside the arc", "unblockable", "ignored: no damage"]
    );
}

#[test]
fn the_extra_rules_are_told() {
    let mut tuning = with_fight(fight(&[(5, 9.0), (6, 9.0), (7, 9.0)], &[(0, 99)]));
    tuning.fights[0].attacks[1].swing.parryable = false;
    (tuning.fights[0].attacks[2].swing.parryable, tuning.fights[0].attacks[2].swing.guard_damage) = (false, Some(50.0));
    let costly = set(&tuning, &[(Param::ParryCost, 5.0)]);
    assert_eq!(explained(&costly), ["parried, for 5 meter", "blocked: it cannot be parried", "meter 46 < 50: broke"]);
    tuning.fights[0].start_meter = Some(10.0);
    assert_eq!(explained(&set(&tuning, &[(Param::ParryCost, -5.0)]))[0], "parried, and won back 5 meter");
}

/// Each hit's outcome and cause, with these values in frames.
fn under(lengths: &[(Param, u32)], fight: Fight) -> Vec<String> {
    let values = Vec::from_iter(lengths.iter().map(|&(key, frames)| (key, f64::from(frames) / 60.0)));
    let trace = played(&set(&with_fight(fight), &values), Player::Script);
    trace.hits.iter().map(|hit| format!("{} | {}", hit.outcome.name(), explain(&trace, hit))).collect()
}

#[test]
fn the_raise_time_is_named_and_counts_towards_lateness() {
    let hits = [(38, 5.0), (43, 5.0), (46, 5.0), (47, 5.0), (55, 5.0), (56, 5.0)];
    let expected = [
        "unguarded | late by 9 f",
        "unguarded | late by 4 f: still in the raise time",
        "unguarded | late by 1 f: still in the raise time",
        "parried | parried",
        "parried | parried",
        "blocked | blocked: pressed 1 f early for a parry",
    ];
    assert_eq!(under(&[(Param::RaiseTime, 6)], fight(&hits, &[(40, 90)])), expected);
}

#[test]
fn a_parry_shortens_the_wait_and_mashing_is_named() {
    let twice = fight(&[(42, 5.0), (52, 5.0), (82, 5.0)], &[(40, 43), (50, 53), (70, 73), (80, 90)]);
    let expected =
        ["parried | parried", "parried | parried", "unguarded | guard still lowering: no parry, so the full delay"];
    assert_eq!(under(&[(Param::LowerAfterParry, 3)], twice), expected);
    let soon = under(&[(Param::LowerAfterParry, 10)], fight(&[(42, 5.0), (50, 5.0)], &[(40, 43)]));
    assert_eq!(soon[1], "unguarded | guard still lowering: the delay after a parry");
    let mashed = fight(&[(64, 5.0), (129, 5.0)], &[(40, 42), (50, 52), (60, 70), (120, 140)]);
    let expected = ["blocked | no parry: mashing shrank the window to 3 f", "parried | parried"];
    assert_eq!(under(&[(Param::LowerTime, 3), (Param::MashPenalty, 3)], mashed), expected);
}

#[test]
fn block_stun_chip_and_parry_only_are_named() {
    let mut fight = fight(&[(50, 5.0), (60, 5.0), (65, 5.0), (85, 5.0)], &[(0, 61)]);
    (fight.attacks[0].swing.parry_only, fight.attacks[1].swing.chip) = (true, Some(0.4));
    let expected = [
        "unguarded | only a parry stops it",
        "blocked | blocked: pressed 51 f early for a parry; its chip is 40%",
        "blocked | no parry: still in block stun",
        "unguarded | guard still lowering, after block stun",
    ];
    assert_eq!(under(&[(Param::BlockStun, 15)], fight), expected);
}
