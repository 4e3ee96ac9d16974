//! Numbers by their paths, and what loops over their rows.

use guardsmith::analysis::Baseline;
use guardsmith::format::{Format, write};
use guardsmith::model::{Address, Goal, Habit, Metric, Param, Player, Tuning, validate};

use crate::{assert_mentions, keys, tuning};

fn addresses(tuning: &Tuning) -> Vec<Address> {
    let numbers = tuning.parts().flat_map(|part| Vec::from_iter(part.addresses()));
    Param::ALL.into_iter().map(Address::Value).chain(numbers).collect()
}

#[test]
fn every_number_is_found_by_its_path_and_is_saved_and_compared() {
    let keep = tuning(keys::TUNING);
    let mut changed = 0;
    for address in addresses(&keep) {
        assert_eq!(Address::parse(&address.to_string(), &keep).as_ref(), Ok(&address));
        let (mut other, row) = (keep.clone(), address.row());
        let amount = row.bounds.nearest(if keep.number(&address) == Some(1.0) { 0.0 } else { 1.0 });
        other.set_number(&address, amount);
        assert_eq!(other.number(&address), Some(amount));
        if validate(&other).is_ok() {
            changed += 1;
            assert_eq!(tuning(write::tuning(&other, Format::Ron)), other, "{address}");
            if let Address::Number(_, _) = address {
                let said = Vec::from_iter(Baseline::of(&keep).differences(&other).iter().map(ToString::to_string));
                let is_named = |it: &String| {
                    [&row.title.to_lowercase(), "pause", "follow-ups"].iter().any(|word| it.contains(word))
                };
                assert!(said.iter().any(is_named), "{address}: {said:?}");
            }
        }
    }
    assert!(changed > 130, "{changed}");
}

#[test]
fn the_values_rows_agree_with_the_runtimes() {
    for key in guardsmith_runtime::Key::ALL {
        let param = guardsmith::model::lookup::key(key.name()).unwrap();
        assert_eq!((param.row().preset_version, param.bounds().high), (key.since(), *key.range().end()), "{param:?}");
    }
}

#[test]
fn names_may_hold_slashes_and_a_wrong_path_is_explained() {
    let odd = tuning(
        r#"(version: 3, hero: (light: ()), enemies: [
            (name: "A/B", moves: [(name: "d/f+1", damage: 7), (name: "health", damage: 8)]),
            (name: "Guard", health: 50), (name: "hero", health: 60)])"#,
    );
    let found = |path| Address::parse(path, &odd).map(|address| odd.number(&address)).map_err(|it| it.to_string());
    for (path, amount) in
        [("A/B/d/f+1/damage", 7.0), ("a/b/HEALTH/Damage", 8.0), ("Guard/health", 50.0), ("hero/health", 60.0)]
    {
        assert_eq!(found(path), Ok(Some(amount)), "{path}");
    }
    assert_eq!((found("A/B/health"), found("guard/guardMeter")), (Ok(None), Ok(Some(60.0))));
    for (path, message) in [
        ("Gard/health", "unknown enemy \"Gard\" (did you mean \"Guard\"?)"),
        ("A/B/helth/damage", "unknown move \"helth\""),
        ("A/B/health/startp", "(did you mean \"startup\"?)"),
        ("Guard/helth", "(did you mean \"health\"?)"),
        ("hero/dodge/invulnerable", "the hero has no dodge"),
        ("hero/speed", "rename one of them"),
        ("parryWindw", "(did you mean \"parryWindow\"?)"),
    ] {
        assert_mentions(&found(path).unwrap_err(), message);
    }
}

#[test]
fn freeing_gives_what_is_tuned_and_in_use() {
    let keep = tuning(keys::TUNING);
    let freed = |path| Vec::from_iter(keep.freed(path).unwrap().iter().map(ToString::to_string)).join(" ");
    let poke = "startup active recovery damage followUps/1/after followUps/1/damage followUps/1/guardDamage";
    assert_eq!(freed("knight/poke").replace("Knight/Poke/", ""), poke);
    let knight = freed("Knight");
    assert!(
        ["Knight/health", "Knight/posture", "Knight/pause/min", "Knight/Fury/chip"]
            .iter()
            .all(|it| knight.contains(it))
    );
    assert!(!["weight", "reach", "hero", "below"].iter().any(|it| knight.contains(it)), "{knight}");
    assert_eq!(freed("hero/dodge"), "hero/dodge/invulnerable hero/dodge/recovery hero/dodge/cost");
    assert_eq!((freed("Knight/Slash/weight"), freed("lowerTime")), ("Knight/Slash/weight".into(), "lowerTime".into()));
    assert_eq!((keep.freed("guard").unwrap().len(), freed("hero").contains("heal/count")), (16, true));
    assert_mentions(keep.freed("Night").unwrap_err().cause(), "unknown enemy");
}

#[test]
fn a_scripted_attack_follows_a_number_and_a_variants_factor_is_undone_on_storing() {
    let (mut keep, easy) = (tuning(keys::TUNING), ["Easy".to_owned()]);
    let [startup, damage] = ["Knight/Slam/startup", "Knight/Slash/damage"].map(|it| Address::parse(it, &keep).unwrap());
    keep.set_number(&startup, 2.0);
    assert_eq!(keep.fights[1].attacks[0].swing.startup, 2.0);
    let (mut view, mut expected) = (keep.with_variants(&easy), keep.clone());
    view.set_number(&damage, 20.0);
    keep.take_numbers(&easy, &view);
    expected.set_number(&damage, 40.0);
    assert_eq!(keep, expected);
}

#[test]
fn an_edit_to_one_shield_at_one_difficulty_leaves_the_other_shields_alone() {
    let shields = r#"(name: "Kite", group: "Shield"), (name: "Tower", group: "Shield", values: (parryWindow: 0.1)),"#;
    let levels = r#"(name: "Easy", group: "Level", scale: (parryWindow: 2)), (name: "Hard", group: "Level"),"#;
    for variants in [format!("{shields}{levels}"), format!("{levels}{shields}")] {
        for (key, order) in Param::SIX.into_iter().flat_map(|key| [(key, ["Kite", "Easy"]), (key, ["Easy", "Kite"])]) {
            let (mut both, kite) = (tuning(format!("(variants: [{variants}])")), order.map(String::from));
            let towers = |it: &Tuning| ["Easy", "Hard"].map(|level| it.values_of(&["Tower".into(), level.into()]));
            let before = towers(&both);
            both.set_value(&kite, key, 0.25);
            assert_eq!((both.values_of(&kite).get(key), towers(&both)), (0.25, before));
        }
    }
}

#[test]
fn a_goal_that_could_not_fail_or_measures_nobody_says_why() {
    let keep = tuning(keys::TUNING);
    let why = |tuning: &Tuning, fight, player, metric, max| {
        Goal { max: Some(max), ..Goal::new("g", fight, player, metric) }.why_unjudged(tuning).unwrap_or_default()
    };
    assert_mentions(&why(&keep, "Gate", Player::Average, Metric::DeathShare, 20.0), "did you mean 0.2?");
    assert_mentions(&why(&keep, "Gate", Player::Script, Metric::Breaks, 1.0), "measures nobody");
    assert_mentions(&why(&keep, "Scripted", Player::Average, Metric::WinShare, 0.1), "a script cannot be won");
    assert_eq!(why(&keep, "Gate", Player::Turtle, Metric::WinShare, 0.1), "");
    let mut deathless = keep.clone();
    deathless.enemies[0].health = None;
    assert_mentions(&why(&deathless, "Gate", Player::Turtle, Metric::WinShare, 0.1), "nobody can win");
    let firsts = [&keep, &deathless].map(|it| it.starting_goals("Gate")[0].metric);
    assert_eq!(firsts, [Metric::Attempts, Metric::BreakShare]);
}

#[test]
fn a_goal_reads_as_a_sentence() {
    let compared = |metric, min, max| {
        Goal { min, max, against: Some(Player::Novice), ..Goal::new("g", "Gate", Player::Expert, metric) }.sentence()
    };
    for (sentence, middle) in [
        (compared(Metric::DamageShare, None, Some(-0.25)), "takes at least 25% less of the damage"),
        (compared(Metric::DamageThrough, None, Some(0.0)), "takes no more damage"),
        (compared(Metric::Parries, Some(2.0), Some(5.0)), "parries 2–5 more hits"),
        (compared(Metric::Attempts, Some(-3.0), None), "needs at most 3 fewer attempts"),
        (compared(Metric::SurvivalTime, Some(4.0), None), "survives at least 4 s longer"),
        (compared(Metric::WinShare, Some(-0.1), Some(0.2)), "wins 10% less to 20% more of runs"),
    ] {
        assert_eq!(sentence, format!("An expert {middle} than a new player in Gate"));
    }
    let dodger = Goal {
        habit: Some(Habit::Dodge),
        max: Some(0.05),
        ..Goal::new("g", "Gate", Player::Average, Metric::WinShare)
    };
    assert_eq!(dodger.sentence(), "An average player who only dodges wins at most 5% of runs in Gate");
}

#[test]
fn a_goal_with_only_applies_to_those_variants_alone() {
    let keep = tuning(keys::TUNING);
    let count = |names: &[&str]| keep.with_variants(&Vec::from_iter(names.iter().map(|it| it.to_string()))).goals.len();
    assert_eq!([count(&[]), count(&["Easy"]), count(&["Tower"]), count(&["Tower", "Easy"])], [2, 3, 1, 2]);
}

#[test]
fn a_reason_on_any_number_knows_when_it_is_out_of_date() {
    let (mut keep, easy) = (tuning(keys::TUNING), ["Easy".to_owned()]);
    let startup = Address::parse("Knight/Slash/startup", &keep).unwrap();
    assert_eq!((keep.reason(&startup), keep.outdated_reason(&startup)), (Some("Time to see it."), Some(0.45)));
    keep.write_reason(&easy, &startup, "Slower now.");
    assert_eq!([&keep, &keep.with_variants(&easy)].map(|it| it.outdated_reason(&startup)), [None, None]);
    keep.write_reason(&[], &startup, " ");
    assert_eq!(keep.number_reasons, []);
}
