use guardsmith::analysis::{Finding, FindingKind, findings, player_table};
use guardsmith::model::{Combo, Fight, Metric, Move, Param, Player, Spawn, Swing, Tuning};
use guardsmith::sim::{HitOutcome, Progress, Setup, trace};

use crate::fairness::{against, double};
use crate::{fight, measured, schedule, set, with_fight};

fn all(tuning: &Tuning) -> Vec<Finding> {
    let setup = Setup::new(tuning, None);
    let table = player_table(&schedule(tuning), &setup, &Progress::default()).unwrap();
    findings(tuning, &tuning.fights[0], &setup, &table, &Progress::default()).unwrap()
}

/// The finding must be made of `faulty`, and not of `mended`, which differs as little as can be. Its words for
/// designers must name no player as commands do, and give no length in seconds.
#[track_caller]
fn found(kind: FindingKind, faulty: &Tuning, mended: &Tuning) -> (Player, u32, String) {
    assert_eq!(all(mended).into_iter().find(|finding| finding.kind == kind), None);
    let finding = all(faulty).into_iter().find(|finding| finding.kind == kind).expect("no such finding");
    let words = finding.words();
    let has_jargon = ["tapper", "turtle", "blocker", "dodger"].iter().any(|name| words.contains(name));
    let has_seconds =
        words.split(' ').collect::<Vec<_>>().windows(3).any(|it| it[0] != "at" && ["s", "s,", "s."].contains(&it[2]));
    assert!(!has_jargon && !has_seconds, "{words}");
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

fn with_move(swing: Swing) -> Tuning {
    against(vec![Move::new("Cut", Swing::new(10.0)), Move::new("Blow", swing)])
}

#[test]
fn a_plain_enemy_has_no_fault_in_its_moves() {
    let kinds = Vec::from_iter(all(&with_move(Swing::new(12.0))).into_iter().map(|finding| finding.kind));
    assert!(kinds.iter().all(|kind| matches!(kind, FindingKind::BreakIsHarmless)), "{kinds:?}");
}

#[test]
fn guard_damage_and_follow_ups_are_held_against_the_meter() {
    let [bash, soft] = [(5.0, 61.0), (90.0, 60.0)]
        .map(|(damage, cost)| with_move(Swing { guard_damage: Some(cost), parryable: false, ..Swing::new(damage) }));
    let detail = "Ogre: Blow costs 61 to block, so it breaks even a full meter of 60.";
    assert_eq!(found(FindingKind::AttackExceedsMeter, &bash, &soft).2, detail);
    let mut heavy = double(0.5);
    heavy.follow_ups[0].damage = 70.0;
    let detail = "Ogre: Blow (hit 2) deals 70, so it breaks even a full meter of 60.";
    assert_eq!(found(FindingKind::AttackExceedsMeter, &with_move(heavy.clone()), &soft).2, detail);

    let tuning = with_move(heavy);
    let finding = all(&tuning).into_iter().find(|finding| finding.kind == FindingKind::AttackExceedsMeter).unwrap();
    let order = schedule(&tuning);
    let shown = trace(&order, &Setup::new(&tuning, None), finding.player, finding.run.unwrap());
    assert_eq!(shown.latest_hit(finding.tick).unwrap().outcome, HitOutcome::Broke);
}

#[test]
fn an_encounter_s_players_are_compared_by_their_means() {
    let plain = with_move(Swing::new(12.0));
    let weak = set(&plain, &[(Param::GuardReduction, 0.1), (Param::GuardMeter, 30.0), (Param::MeterRegen, 5.0)]);
    let blocker = measured(&weak, Player::Blocker);
    let detail = found(FindingKind::TappingBeatsBlocking, &weak, &plain).2;
    assert!(
        detail.ends_with(&format!("takes {}.", Metric::DamageShare.show(blocker[Metric::DamageShare].mean))),
        "{detail}"
    );
}

#[test]
fn unavoidable_damage_names_its_move_and_what_ends_it() {
    let unavoidable = |change: fn(&mut Tuning)| {
        let mut tuning = clean();
        change(&mut tuning);
        found(FindingKind::UnavoidableDamage, &tuning, &clean())
    };
    let detail = "Even perfect play takes 15 damage, all of it from Attack at 3 s, which is unblockable. \
                  Making it blockable brings that to 0.";
    assert_eq!(
        unavoidable(|it| it.fights[0].attacks[1].swing.unblockable = true),
        (Player::Perfect, 180, detail.into())
    );
    let detail = unavoidable(|it| {
        it.fights[0].attacks[1].angle = -100.0;
        it.fights[0].attacks[2].swing.parryable = false;
    });
    let expected = "Even perfect play takes 18 damage, 15 of it from Attack at 3 s, which comes from outside the arc. \
                    A front arc of 201° brings that to 3.";
    assert_eq!(detail.2, expected);
    let detail = unavoidable(|it| it.fights[0].attacks[2].swing.parryable = false).2;
    assert!(detail.ends_with("which cannot be parried. Making it parryable brings that to 0."), "{detail}");
}

#[test]
fn a_wait_that_is_too_long_is_cut_by_the_least_that_answers_every_hit() {
    let tuning = with_move(double(0.3));
    let [enough, short] = [16.0, 17.0].map(|wait| set(&tuning, &[(Param::LowerTime, wait / 60.0)]));
    found(FindingKind::UnavoidableDamage, &short, &enough);
    let detail = found(FindingKind::UnavoidableDamage, &tuning, &enough).2;
    assert!(detail.contains("all of it from Ogre: Blow, when it lands 18 f"), "{detail}");
    assert!(detail.ends_with("A lower time of 16 f in place of 18 brings that to 0."), "{detail}");
}

#[test]
fn a_fast_opener_is_found_and_the_same_move_inside_a_combo_is_not() {
    let [fast, nearly, fair] =
        [14.0, 19.0, 20.0].map(|ticks| with_move(Swing { startup: ticks / 60.0, ..Swing::new(10.0) }));
    let detail = found(FindingKind::OpenerTooFast, &fast, &fair).2;
    assert!(
        detail.starts_with("Ogre: Blow opens with a wind-up of 14 f") && detail.contains("A wind-up of 20 f"),
        "{detail}"
    );
    found(FindingKind::OpenerTooFast, &nearly, &fair);
    found(FindingKind::OpenerTooFast, &fast, &in_combo(fast.clone()));
    let mut laggy = fair.clone();
    laggy.players.lag = 0.1;
    assert!(found(FindingKind::OpenerTooFast, &laggy, &fair).2.contains("A wind-up of 26 f"));
}

fn in_combo(mut tuning: Tuning) -> Tuning {
    tuning.enemies[0].moves[1].weight = 0.0;
    tuning.enemies[0].combos =
        vec![Combo { name: "Both".into(), moves: vec!["Cut".into(), "Blow".into()], weight: 1.0 }];
    tuning
}

#[test]
fn the_dead_gap_is_found_between_attacks_follow_ups_and_a_combo_s_moves() {
    let apart = |gap: u32| with_fight(fight(&[(60, 10.0), (60 + gap, 10.0)], &[]));
    let detail = "Attack at 1.32 s lands 19 f after Attack at 1 s, and nobody can parry both of two hits 9 to 19 f apart. \
                  To mend it, land the second 1 f later or 11 f sooner, or shorten the lower time to 17 f.";
    assert_eq!(found(FindingKind::DeadGap, &apart(19), &apart(20)), (Player::Perfect, 60, detail.into()));
    let detail = found(FindingKind::DeadGap, &apart(9), &apart(8)).2;
    assert!(
        detail.ends_with("land the second 1 f sooner or 11 f later, or lengthen the parry window to 10 f."),
        "{detail}"
    );
    found(FindingKind::DeadGap, &apart(12), &set(&apart(12), &[(Param::ParryStun, 0.2)]));

    let detail = found(FindingKind::DeadGap, &with_move(double(0.2)), &with_move(double(8.0 / 60.0))).2;
    assert!(
        detail.starts_with("Ogre: Blow (hit 2) lands 12 f after hit 1") && detail.contains("that hit 4 f sooner"),
        "{detail}"
    );

    let [tight, loose] =
        [1.0, 2.0].map(|ticks| in_combo(with_move(Swing { startup: ticks / 60.0, ..Swing::new(10.0) })));
    let detail = found(FindingKind::DeadGap, &tight, &loose).2;
    assert!(
        detail.starts_with("Ogre: Blow lands 19 f after Ogre: Cut") && detail.contains("wind-up 1 f longer, or"),
        "{detail}"
    );
}

#[test]
fn two_enemies_fall_in_the_dead_gap_by_chance_until_they_take_turns() {
    let [free, turns] = [None, Some(1)].map(|at_once| {
        let mut tuning = with_move(Swing::new(10.0));
        (tuning.fights[0].enemies, tuning.fights[0].at_once) = (vec![Spawn::new("Ogre"); 2], at_once);
        tuning
    });
    let detail = found(FindingKind::DeadGap, &free, &turns).2;
    assert!(detail.contains(" can land ") && detail.contains("let one enemy attack at a time"), "{detail}");
}

#[test]
fn an_unblockable_that_kills_is_cut_until_it_does_not() {
    let grab = |damage| with_move(Swing { unblockable: true, ..Swing::new(damage) });
    let detail = found(FindingKind::UnblockableKills, &grab(20.0), &with_move(Swing::new(20.0))).2;
    let dying = |tuning| format!("{:.0}% of runs", measured(&tuning, Player::Average)[Metric::DeathShare].mean * 100.0);
    assert!(
        detail.starts_with(&format!("The average player dies in {}, and Ogre: Blow", dying(grab(20.0)))),
        "{detail}"
    );
    let mut pair = grab(20.0);
    pair.fights[0].enemies = vec![Spawn::new("Ogre"); 3];
    assert!(all(&pair).iter().any(|finding| finding.kind == FindingKind::UnblockableKills), "three of a kind share it");
    let enough: f64 = detail.split(" With ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    found(FindingKind::UnblockableKills, &grab(enough + 1.0), &grab(enough));
}
