use serde_json::{Value, json};

use crate::support::{DUEL, Desk, assert_has, column, duel};

#[test]
fn the_nearest_answer_is_written() {
    let desk = Desk::new();
    let result = desk.json("solve DUEL out.tuning.ron --set guardMeter=72");
    assert_eq!(result["solved"], true);
    assert_eq!(result["changes"], json!([{ "key": "guardMeter", "from": 72.0, "to": 69.0, "mends": ["Breaks once"] }]));
    assert_has(&desk.read("out.tuning.ron"), "guardMeter: 69,");
    assert_eq!(desk.read_json(DUEL), duel());
}

#[test]
fn the_answer_passes_check_on_other_draws_too() {
    let desk = Desk::new();
    desk.run("check DUEL --set parryWindow=3f --set guardMeter=75").exits(1);
    let locks = "--lock guardReduction --lock meterRegen --lock breakTime --lock lowerTime";
    let run = desk.run(&format!("solve DUEL out.json --set parryWindow=3f --set guardMeter=75 {locks}"));
    run.exits(0).prints("parryWindow 0.05 s · 3 f").prints("Learnable").prints("Wrote out.json");
    desk.run("check out.json").exits(0);
    for seed in [2, 3, 4] {
        desk.run(&format!("check out.json --seed {seed} --runs 2000")).exits(0);
    }
    // The note was written for the file's own window.
    assert_eq!(desk.read_json("out.json")["reasonsWrittenFor"], json!({ "parryWindow": "9f" }));
}

#[test]
fn with_no_answer_it_exits_1_and_writes_nothing() {
    let desk = Desk::new();
    let locks = ["guardMeter", "guardReduction", "meterRegen", "breakTime", "lowerTime"].join(" --lock ");
    let line = format!("solve DUEL out.json --set guardMeter=200 --lock {locks}");
    desk.run(&line)
        .exits(1)
        .prints("That is no proof")
        .prints("Breaks once no set tried passes it")
        .prints("Searched: Parry window 0 s to");
    let result = desk.run(&format!("{line} --json")).exits(1).json();
    assert_eq!((&result["solved"], &result["values"]["guardMeter"]), (&json!(false), &json!(200.0)));
    assert_eq!(column(&result["conflicts"], "name"), json!(["Breaks once"]));
    assert_eq!(desk.names(), [DUEL]);
    desk.run("solve DUEL out.json --lock meter").refuses("unknown value");
}

#[test]
fn a_variant_takes_its_own_changes() {
    let desk = Desk::new();
    desk.run("solve DUEL DUEL --variant Easy --set guardMeter=72").exits(0);
    let saved = desk.read_json(DUEL);
    assert_eq!((&saved["name"], saved.get("values")), (&json!("Duel"), None));
    assert_eq!(saved["variants"][0]["values"], json!({ "guardReduction": 0.9, "guardMeter": 69 }));
}

#[test]
fn comments_outlive_a_change() {
    let desk = Desk::new();
    desk.write(DUEL, &format!("// Agreed on Monday.\n{}", duel()));
    desk.run("solve DUEL DUEL --set breakTime=78f").exits(0);
    assert!(
        desk.read(DUEL).starts_with("// Agreed on Monday.\n") && desk.read(DUEL).contains("\"breakTime\": \"78f\"")
    );
    assert_eq!(desk.names().len(), 1);
}

#[test]
fn another_file_is_replaced_only_when_forced() {
    let desk = Desk::new();
    desk.write("other.json", "{\"name\": \"Other\", \"fights\": []}");
    desk.run("solve DUEL other.json").refuses("--force");
    assert_eq!(desk.read_json("other.json")["name"], "Other");
    desk.run("solve DUEL other.json --force").exits(0);
    assert_eq!(desk.read_json("other.json")["name"], "Duel");
    desk.run("solve DUEL other.json").exits(0);
    desk.run("export DUEL a.guard.json").exits(0);
    desk.run("solve DUEL a.guard.json --force").refuses("is a preset");
    desk.run("solve DUEL out.txt").refuses("must end in .ron or .json");
}

#[test]
fn remembered_targets_follow_out_into_another_folder() {
    let mut tuning = duel();
    tuning["exports"] = json!([{ "path": "game/a.guard.json" }]);
    let desk = Desk::with(&tuning);
    desk.write("drafts/out.json", "");
    desk.run("solve DUEL drafts/out.json").exits(0);
    assert_eq!(desk.read_json("drafts/out.json")["exports"], json!([{ "path": "../game/a.guard.json" }]));
}

#[test]
fn values_that_pass_only_on_the_files_draws_are_not_called_a_conflict() {
    let mut tuning = duel();
    let goal =
        json!({ "name": "Tight", "fight": tuning["fights"][0]["name"], "player": "novice", "metric": "damageThrough" });
    (tuning["runs"], tuning["goals"], tuning["variants"]) = (json!(40), json!([goal]), json!([]));
    tuning["goals"][0]["min"] = json!(0);
    let figure = Desk::with(&tuning).json("players DUEL")["players"]["novice"]["damageThrough"]["mean"].clone();
    (tuning["goals"][0]["min"], tuning["goals"][0]["max"]) = (figure.clone(), figure);
    let (desk, locks) =
        (Desk::with(&tuning), "--lock parryWindow --lock guardReduction --lock guardMeter --lock lowerTime");
    desk.run("check DUEL").exits(0);
    let line = format!("solve DUEL out.json {locks} --lock meterRegen");
    desk.run(&line).exits(1).prints("but not on fresh ones").prints("Not settled: Tight").prints("runs would tell");
    let result = desk.run(&format!("{line} --json")).exits(1).json();
    assert_eq!((&result["conflicts"], &result["changes"]), (&json!([]), &json!([])));
    assert_eq!(column(&result["unsettled"], "name"), json!(["Tight"]));
}

/// Its one move is too fast to react to.
pub fn jabber() -> Value {
    json!({
        "version": 3, "name": "Jabber", "runs": 100,
        "enemies": [{ "name": "Rogue", "moves": [{ "name": "Jab", "startup": "8f", "damage": 10 }] }],
        "fights": [{ "name": "Rogue", "duration": 10, "enemies": [{ "enemy": "Rogue" }] }],
        "goals": [{ "name": "Learnable", "fight": "Rogue", "player": "average", "metric": "parryShare", "min": 0.5 }],
    })
}

#[test]
fn only_what_is_freed_moves() {
    let desk = Desk::with(&jabber());
    let result = desk.json("solve DUEL out.json --free Rogue");
    assert_eq!(column(&result["changes"], "key"), json!(["Rogue/Jab/startup"]));
    assert_eq!(
        (&result["changes"][0]["mends"], &result["values"]["parryWindow"]),
        (&json!(["Learnable"]), &json!(0.15))
    );
    desk.run("check out.json --seed 9").exits(0);
    desk.run("solve DUEL other.json --free Rogue/Jab/damage").exits(1).prints("no set tried passes it");
    desk.run("solve DUEL other.json --free Rouge").refuses("Rogue");
}

#[test]
fn every_combination_is_judged_unless_one_is_named() {
    let mut tuning = duel();
    tuning["variants"] = json!([{ "name": "Tower", "scale": { "guardMeter": 1.5 } }]);
    let desk = Desk::with(&tuning);
    desk.run("check DUEL").exits(1).prints("FAIL Tower Breaks once");
    desk.run("check DUEL --base").exits(0);
    assert_eq!(desk.json("solve DUEL base.json --base")["changes"], json!([]));
    // 46 is the most that stays under 70 when it is scaled.
    assert_eq!(desk.json("solve DUEL out.json")["values"]["guardMeter"], 46.0);
    desk.run("check out.json").exits(0);
}
