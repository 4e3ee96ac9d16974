use guardsmith::analysis::{Finding, FindingKind, findings, player_table};
use guardsmith::model::{Fight, Param, Player, Tuning};
use guardsmith::sim::{Orders, Progress, Setup};

use crate::{fight, schedule, set, with_fight};

fn all(tuning: &Tuning) -> Vec<Finding> {
    let (schedule, setup) = (schedule(tuning), Setup::new(tuning, None));
    findings(
        tuning,
        &tuning.fights[0],
        &setup,
        &player_table(&Orders::Script(schedule), &setup, &Progress::default()).unwrap(),
    )
}

/// The finding must be made of `faulty`, and not of `mended`, which differs as little as can be.
#[track_caller]
fn found(kind: FindingKind, faulty: &Tuning, mended: &Tuning) -> (Player, u32, String) {
    assert_eq!(all(mended).into_iter().find(|finding| finding.kind == kind), None);
    let finding = all(faulty).into_iter().find(|finding| finding.kind == kind).expect("no such finding");
    (finding.player, finding.tick, finding.detail)
}

fn clean() -> Tuning {
    with_fight(fight(&[(60, 15.0), (180, 15.0), (300, 15.0)], &[]))
}

#[test]
fn a_clean_fight_and_an_empty_one_have_no_findings() {
    assert_eq!(all(&clean()), []);
    assert_eq!(all(&with_fight(fight(&[], &[]))), []);
}

#[test]
fn tapping_beats_blocking() {
    let weak_block = set(&clean(), &[(Param::GuardReduction, 0.1)]);
    let (player, _, detail) = found(FindingKind::TappingBeatsBlocking, &weak_block, &clean());
    assert_eq!(player, Player::Tapper);
    assert!(detail.ends_with("of the damage; the blocker takes 90%."), "{detail}");
}

#[test]
fn letting_go_dodges_the_break() {
    let tuning = with_fight(fight(&[(60, 50.0), (80, 40.0), (120, 10.0)], &[]));
    let detail = "The break-dodger avoids 1 break and takes 52 damage; the blocker takes 60.";
    let unbroken = set(&tuning, &[(Param::GuardMeter, 100.0)]);
    assert_eq!(found(FindingKind::BreakCanBeDodged, &tuning, &unbroken), (Player::BreakDodger, 80, detail.into()));
}

#[test]
fn breaks_follow_one_another() {
    let [soon, later] = [182, 300].map(|tick| with_fight(fight(&[(60, 50.0), (80, 40.0), (tick, 20.0)], &[])));
    let detail =
        "With no block since the last break, Attack at 3.03 s meets a meter of 5 and breaks the blocker again.";
    assert_eq!(found(FindingKind::BreaksChain, &soon, &later), (Player::Blocker, 182, detail.into()));
}

#[test]
fn nothing_lands_during_a_break() {
    let [after, during] = [153, 152].map(|tick| with_fight(fight(&[(60, 50.0), (80, 40.0), (tick, 20.0)], &[])));
    let detail = "The blocker's and the turtle's breaks of 1.2 s all end before the next attack.";
    assert_eq!(found(FindingKind::BreakIsHarmless, &after, &during), (Player::Blocker, 80, detail.into()));
}

#[test]
fn an_attack_is_larger_than_the_meter() {
    let [larger, equal] = [61.0, 60.0].map(|damage| with_fight(fight(&[(60, damage), (600, damage)], &[])));
    let detail = "Attack at 1 s (and 1 other) deals 61, so it breaks even a full meter of 60.";
    assert_eq!(found(FindingKind::AttackExceedsMeter, &larger, &equal), (Player::Blocker, 60, detail.into()));
}

#[test]
fn an_attack_is_too_fast() {
    let [fast, fair] = [0.24, 0.25].map(|startup| {
        let mut tuning = clean();
        tuning.fights[0].attacks[1].swing.startup = startup;
        tuning
    });
    let detail = "Attack at 3 s starts in 0.24 s, under the assumed reaction time of 0.25 s.";
    assert_eq!(found(FindingKind::AttackTooFast, &fast, &fair), (Player::Expert, 180, detail.into()));
}

#[test]
fn too_much_comes_from_outside_the_arc() {
    let from_behind = |damage, health| {
        let mut fight = Fight { health, ..fight(&[(60, 30.0), (180, damage)], &[]) };
        fight.attacks[1].angle = 180.0;
        with_fight(fight)
    };
    let half = found(FindingKind::OutsideTheArc, &from_behind(30.0, 100.0), &from_behind(29.0, 100.0));
    assert_eq!(half, (Player::Expert, 180, "50% of the damage comes from outside the arc.".into()));
    let fatal = found(FindingKind::OutsideTheArc, &from_behind(10.0, 10.0), &from_behind(10.0, 11.0));
    assert_eq!(fatal.2, "25% of the damage comes from outside the arc, which is enough to kill.");
}

#[test]
fn chip_damage_buys_protection() {
    let [long, short] = [0.5, 0.3].map(|hit_protection| {
        let mut fight = Fight { hit_protection, ..fight(&[(60, 10.0), (90, 40.0)], &[]) };
        fight.attacks[1].swing.unblockable = true;
        with_fight(fight)
    });
    let detail = "A block that costs 2 health shields the 40 of Attack at 1.5 s.";
    assert_eq!(found(FindingKind::ChipBuysProtection, &long, &short), (Player::Blocker, 60, detail.into()));
}
