//! Groups of variants, their factors, notes and exceptions.

use guardsmith::format::read;
use guardsmith::model::{Param, Tuning, warnings};

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

fn armoury() -> Tuning {
    let text = r#"(
        name: "Hero",
        reasons: (parryWindow: "Fair"),
        variants: [
            (name: "Easy", group: "Difficulty", scale: (parryWindow: 2, guardMeter: 1.5, enemyDamage: 0.5)),
            (name: "Hard", group: "Difficulty", scale: (enemySpeed: 2, guardReduction: 1.2)),
            (name: "Buckler", group: "Shield", values: (frontArc: 90, parryStun: 1)),
            (name: "Tower", group: "Shield", values: (guardMeter: 100, guardReduction: 0.95), reasons: (parryWindow: "Heavy")),
            (name: "Demo", values: (guardMeter: 999)),
        ],
        enemies: [(name: "Knight", moves: [(name: "Slash", startup: "28f", damage: 20, guardDamage: 8)])],
        fights: [
            (name: "Yard", duration: 5, attacks: [(at: 1, attacker: "Knight", move: "Slash"), (at: 2, damage: 30)]),
            (name: "Alley", duration: 5, frontArc: 180, enemies: [(enemy: "Knight")]),
        ],
        goals: [(name: "Learnt", fight: "Yard", metric: "parries", min: 1, except: ["Tower"])],
    )"#;
    read::parse(text.as_bytes(), None).unwrap().tuning
}

#[test]
fn one_variant_of_each_group_combine_and_one_without_a_group_stands_alone() {
    let expected = ["Easy Buckler", "Easy Tower", "Hard Buckler", "Hard Tower", "Demo"];
    assert_eq!(Vec::from_iter(armoury().combinations().iter().map(|names| names.join(" "))), expected);
    assert_eq!(armoury().combination(&names(&["tower", "EASY"])).unwrap(), ["Tower", "Easy"]);
    let refusal = armoury().combination(&names(&["Easy", "Hard"])).unwrap_err().to_string();
    assert!(refusal.contains(r#"both are in the group "Difficulty""#), "{refusal}");
}

#[test]
fn all_values_apply_before_any_factor_in_whatever_order_they_are_named() {
    let view = armoury().with_variants(&names(&["Tower", "Easy"]));
    assert_eq!((view.values.guard_meter, view.values.parry_window), (150.0, 0.3));
    assert_eq!(view, armoury().with_variants(&names(&["Easy", "Tower"])));
}

#[test]
fn a_factor_that_goes_past_a_values_range_stops_there_with_a_warning() {
    assert_eq!(armoury().with_variants(&names(&["Tower", "Hard"])).values.guard_reduction, 1.0);
    assert!(warnings(&armoury()).concat().contains("the factors make guardReduction 1.14"));
}

#[test]
fn factors_reach_the_enemies_and_scripted_attacks() {
    let easy = armoury().with_variants(&names(&["Easy"]));
    let slash = &easy.enemies[0].moves[0].swing;
    assert_eq!((slash.damage, slash.guard_damage), (10.0, Some(4.0)));
    assert_eq!(Vec::from_iter(easy.fights[0].attacks.iter().map(|attack| attack.swing.damage)), [10.0, 15.0]);
    let hard = armoury().with_variants(&names(&["Hard"]));
    assert_eq!((hard.enemies[0].moves[0].swing.startup, hard.enemies[0].pause.max), (0.2333, 1.0));
    assert_eq!((hard.fights[0].attacks[1].at, hard.fights[0].attacks[1].swing.startup), (2.0, 0.2));
}

#[test]
fn a_fights_own_arc_wins_over_the_guards() {
    let view = armoury().with_variants(&names(&["Buckler"]));
    let settings = Vec::from_iter(view.fights.iter().map(|fight| (fight.arc(&view.values), fight.stun(&view.values))));
    assert_eq!(settings, [(90.0, 1.0), (180.0, 1.0)]);
}

#[test]
fn a_variant_has_its_own_notes_and_is_spared_its_exceptions() {
    let [tower, buckler] = ["Tower", "Buckler"].map(|name| armoury().with_variants(&names(&[name, "Easy"])));
    assert_eq!((tower.goals.len(), tower.reasons[&Param::ParryWindow].as_str()), (0, "Heavy"));
    assert_eq!((buckler.goals.len(), buckler.reasons[&Param::ParryWindow].as_str()), (1, "Fair"));
}

#[test]
fn a_value_set_under_a_combination_comes_out_as_it_was_set() {
    let (mut tuning, shown) = (armoury(), names(&["Tower", "Easy"]));
    tuning.set_value(&shown, Param::GuardMeter, 120.0);
    assert_eq!((tuning.values_of(&shown).guard_meter, tuning.variants[3].values[&Param::GuardMeter]), (120.0, 80.0));
    tuning.set_value(&shown, Param::GuardMeter, 90.0);
    assert!(!tuning.variants[3].values.contains_key(&Param::GuardMeter), "it follows the tuning's own 60 again");
    assert_eq!(tuning.values, armoury().values);
}
