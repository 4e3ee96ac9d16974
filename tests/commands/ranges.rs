use serde_json::{Value, json};

use crate::support::{Desk, duel_named, number};

#[test]
fn json_gives_each_range_and_what_fails_beyond() {
    let ranges = &Desk::new().json("ranges DUEL")["ranges"];
    let keys = ["parryWindow", "guardReduction", "guardMeter", "meterRegen", "breakTime", "lowerTime"];
    assert_eq!(Vec::from_iter(ranges.as_object().unwrap().keys()), keys);
    // The script blocks 20 and then meets 50, so 70 is the first meter that holds.
    let under_a_hit = ["A block cuts a front hit", "The parry window closes", "An exact meter still blocks"];
    assert_eq!(
        ranges["guardMeter"],
        json!([{ "from": 20.0, "to": 69.0, "below": under_a_hit, "above": ["Breaks once"] }])
    );
    assert_eq!(ranges["guardReduction"], json!([{ "from": 0.01, "to": 1.0, "below": [under_a_hit[0]], "above": [] }]));
}

#[test]
fn check_agrees_on_both_sides_of_each_edge() {
    let desk = Desk::new();
    let range = &desk.json("ranges DUEL")["ranges"]["parryWindow"][0];
    for (edge, step, side) in [("from", -1.0, "below"), ("to", 1.0, "above")] {
        desk.run(&format!("check DUEL --base --set parryWindow={}", range[edge])).exits(0);
        let beyond = (number(&range[edge]) * 60.0).round() + step;
        let result = desk.run(&format!("check DUEL --base --set parryWindow={beyond}f --json")).exits(1).json();
        let failing = result["goals"].as_array().unwrap().iter().filter(|goal| goal["passed"] == false);
        assert_eq!(failing.map(|goal| goal["name"].clone()).collect::<Value>(), range[side]);
    }
}

#[test]
fn words_say_what_limits_each_value() {
    let desk = Desk::new();
    let run = desk.run("ranges DUEL").exits(0).prints("20–69 passes.").prints("above, \"Breaks once\" fails.");
    run.prints("a matter of taste");
    desk.run("ranges DUEL --set guardMeter=100").exits(0).prints("\"Breaks once\" fails wherever this stands");
    let rest = &desk.json("ranges DUEL --set guardMeter=100")["outOfReach"];
    assert_eq!((&rest["breakTime"]["failing"], &rest["guardMeter"]), (&json!(["Breaks once"]), &Value::Null));
    assert_eq!(rest["guardReduction"]["ranges"][0]["to"], 1.0);
    assert_eq!(desk.json("ranges DUEL --set guardMeter=100")["ranges"]["breakTime"], json!([]));
}

#[test]
fn csv_has_a_row_a_step_and_no_formula() {
    let rows = Desk::with(&duel_named("=cmd()")).run("ranges DUEL --csv").exits(0).csv();
    assert_eq!(rows.len(), 1 + 31 + 101 + 200 + 201 + 181 + 61);
    assert_eq!(rows[0][..6], ["key", "value", "passed", "failing", "'=cmd()", "'=cmd() (error)"]);
    assert_eq!(rows[1][..6], ["parryWindow", "0", "0", "'=cmd(); A parry is free", "0", "0"]);
    assert_eq!(rows[10][..4], ["parryWindow", "0.15", "1", ""]);
}

#[test]
fn a_rule_that_is_on_has_a_range() {
    let ranges = &Desk::new().json("ranges DUEL --set raisedRegen=-1")["ranges"];
    assert_eq!(ranges.as_object().unwrap().keys().skip(6).collect::<Vec<_>>(), ["raisedRegen"]);
    assert!(number(&ranges["raisedRegen"][0]["from"]) <= -1.0);
}

#[test]
fn key_gives_the_range_of_any_number_alone() {
    let desk = Desk::with(&crate::solve::jabber());
    let ranges = &desk.json("ranges DUEL --key Rogue/Jab/startup --key guardMeter")["ranges"];
    assert_eq!(Vec::from_iter(ranges.as_object().unwrap().keys()), ["Rogue/Jab/startup", "guardMeter"]);
    let edge = (number(&ranges["Rogue/Jab/startup"][0]["from"]) * 60.0).round();
    desk.run(&format!("check DUEL --set Rogue/Jab/startup={edge}f")).exits(0);
    desk.run(&format!("check DUEL --set Rogue/Jab/startup={}f", edge - 1.0)).exits(1);
    desk.run("ranges DUEL --key Rogue/health").exits(0).prints("none");
    desk.run("ranges DUEL --key Rogue/Jub/startup").refuses("Jab");
}
