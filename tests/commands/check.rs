use serde_json::{Value, json};

use crate::support::{Desk, column, duel, number};

fn failing_rules(result: &Value) -> Vec<u64> {
    let rules = result["rules"].as_array().unwrap().iter();
    rules.filter(|rule| rule["passed"] == false).map(|rule| rule["number"].as_u64().unwrap()).collect()
}

#[test]
fn json_lists_twelve_rules_and_the_goals() {
    let desk = Desk::new();
    let result = desk.json("check DUEL");
    assert_eq!(column(&result["rules"], "number"), Value::from_iter(1..=12));
    assert_eq!(column(&result["rules"], "passed"), Value::from_iter([true; 12]));
    assert_eq!(result["rules"][0]["name"], "A block cuts a front hit");
    assert!(result["rules"][0]["detail"].as_str().unwrap().contains("4 through"));
    assert_eq!(column(&result["goals"], "name"), json!(["Learnable", "Not free", "Breaks once"]));
    assert_eq!(column(&result["goals"], "passed"), json!([true, true, true]));
    let parries = &desk.json("players DUEL --fight Lone --habit parry")["players"]["average"]["parryShare"];
    assert_eq!((&result["goals"][0]["value"], &result["goals"][0]["error"]), (&parries["mean"], &parries["error"]));
    assert!((number(&result["goals"][0]["margin"]) - (number(&parries["mean"]) - 0.6)).abs() < 1e-9);
}

#[test]
fn a_failing_goal_exits_1_and_comes_first() {
    let run = Desk::new().run("check DUEL --set guardMeter=100").exits(1);
    run.prints("Margin FAIL Breaks once 0 exactly 1 1 short").prints("12 of 12 rule checks and 2 of 3 goals pass");
}

#[test]
fn a_failing_rule_exits_1_unless_waived() {
    let mut tuning = duel();
    let result = Desk::with(&tuning).run("check DUEL --set meterRegen=0 --json").exits(1).json();
    assert_eq!((failing_rules(&result), &result["passed"]), (vec![11], &json!(false)));
    tuning["skipChecks"] = json!([11]);
    Desk::with(&tuning).run("check DUEL --set meterRegen=0").exits(0).prints("waived 11");
}

#[test]
fn each_mistake_is_caught() {
    let desk = Desk::new();
    for (mistake, rule) in [("tapping", 10), ("behind", 2), ("overdraw", 6), ("same-tick", 5), ("held-break", 9)] {
        let result = desk.run(&format!("check DUEL --mistake {mistake} --json")).exits(1).json();
        assert!(failing_rules(&result).contains(&rule), "{mistake}");
    }
}

#[test]
fn a_preset_gets_the_rule_checks() {
    let desk = Desk::new();
    desk.run("export DUEL a.guard.json").exits(0);
    desk.run("check a.guard.json").exits(0).prints("12 of 12 rule checks pass. The file has no goals.");
}

fn shields() -> Value {
    let mut tuning = duel();
    tuning["variants"] = json!([
        { "name": "Buckler", "group": "Shield" },
        { "name": "Tower", "group": "Shield", "values": { "guardMeter": 100 } },
        { "name": "Normal", "group": "Difficulty" },
        { "name": "Hard", "group": "Difficulty", "scale": { "enemyDamage": 1.6 } },
    ]);
    tuning
}

#[test]
fn all_variants_judges_each_combination_as_variant_does() {
    let desk = Desk::with(&shields());
    let result = desk.run("check DUEL --all-variants --runs 400 --set breakTime=1 --json").exits(1).json();
    let combinations = &result["combinations"];
    let names = json!([["Buckler", "Normal"], ["Buckler", "Hard"], ["Tower", "Normal"], ["Tower", "Hard"]]);
    assert_eq!((column(combinations, "variants"), &result["passed"]), (names, &json!(false)));
    assert_eq!(
        (column(combinations, "passed"), &result["basePassed"]),
        (json!([true, true, false, true]), &json!(true))
    );
    let alone = desk.run("check DUEL --variant Tower --variant Normal --runs 400 --set breakTime=1 --json").json();
    assert_eq!((&combinations[2]["goals"], &combinations[2]["failing"]), (&alone["goals"], &json!(["Breaks once"])));
    let run = desk.run("check DUEL --all-variants").exits(1);
    run.prints("FAIL Tower, Normal Breaks once").prints("The base values pass. Of 4 combinations, 3 pass.");
    desk.run("check DUEL --all-variants --variant Tower").refuses("cannot be used with");
}

#[test]
fn all_variants_honours_exceptions_and_judges_the_base_values_too() {
    let mut tuning = shields();
    tuning["goals"][2]["except"] = json!(["Tower"]);
    Desk::with(&tuning).run("check DUEL --all-variants").exits(0);
    tuning["values"] = json!({ "guardMeter": 100 });
    tuning["variants"][0]["values"] = json!({ "guardMeter": 60 });
    let result = Desk::with(&tuning).run("check DUEL --all-variants --json").exits(1).json();
    assert_eq!(column(&result["combinations"], "passed"), Value::from_iter([true; 4]));
    tuning["variants"] = json!([]);
    tuning["goals"] = json!([]);
    assert_eq!(Desk::with(&tuning).json("check DUEL --all-variants")["combinations"], json!([]));
}
