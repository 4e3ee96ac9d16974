use serde_json::json;

use crate::support::{Desk, column, duel, duel_named, number};

#[test]
fn markdown_shows_file_before_and_other_after() {
    let desk = Desk::new();
    let mut other = duel();
    other["name"] = "Sturdy".into();
    other["values"] = json!({ "guardMeter": 100, "meterRegen": 0 });
    desk.write("other.json", &other);
    let run = desk.run("diff DUEL other.json").exits(0);
    let run = run.prints("| Value | Duel | Sturdy |").prints("| Guard meter | 60 | 100 |");
    let run = run.prints("| 11. The meter refills up to full | pass | **fail** |");
    let run = run.prints("| Breaks once | exactly 1 | 1 (pass) | 0 (**fail**) | −1 |");
    let run = run.prints("| script | 64% → 24% (−40%) | 6 s | 33.3% | 10 → 0 (−10) |");
    assert!(!run.out.contains("Parry window") && !run.out.contains("differ;"), "{}", run.out);
}

#[test]
fn json_agrees_with_check_and_players_on_each_side() {
    let desk = Desk::new();
    let result = desk.json("diff DUEL --against-set parryWindow=4f --fight Lone");
    assert_eq!(result["values"], json!({ "parryWindow": { "before": 0.15, "after": 0.0666 } }));
    for (side, flags) in [("before", ""), ("after", "--set parryWindow=4f")] {
        let (goals, checked) = (column(&result["goals"], side), desk.run(&format!("check DUEL {flags} --json")).json());
        for field in ["value", "passed"] {
            assert_eq!(column(&goals, field), column(&checked["goals"], field));
        }
        let players = desk.json(&format!("players DUEL --fight Lone {flags}"));
        assert_eq!(result["players"]["novice"]["parries"][side], players["players"]["novice"]["parries"]);
    }
    let goal = &result["goals"][0];
    let change = number(&goal["after"]["value"]) - number(&goal["before"]["value"]);
    assert!((number(&goal["change"]["mean"]) - change).abs() < 1e-9);
    assert_eq!(column(&column(&result["goals"], "change"), "tie"), json!([false, false, true]));
}

#[test]
fn a_file_ties_with_itself() {
    let desk = Desk::new();
    desk.run("diff DUEL DUEL").exits(0).prints("Duel (before) → Duel (after) None of the six values differs.");
    let result = desk.json("diff DUEL DUEL");
    assert_eq!(column(&column(&result["goals"], "change"), "tie"), json!([true, true, true]));
    assert_eq!((&result["values"], &result["notes"]), (&json!({}), &json!([])));
}

#[test]
fn set_and_variant_act_on_file_and_their_against_forms_on_other() {
    let result = Desk::new().json("diff DUEL DUEL --variant Easy --against-set guardMeter=50 --against-name Frail");
    let values = json!({
        "guardReduction": { "before": 0.9, "after": 0.8 },
        "guardMeter": { "before": 60.0, "after": 50.0 },
    });
    assert_eq!(result["values"], values);
    assert_eq!((&result["before"]["name"], &result["after"]["name"]), (&json!("Duel (Easy)"), &json!("Frail")));
}

#[test]
fn other_differences_are_said() {
    let desk = Desk::new();
    let mut other = duel();
    other["tickRate"] = 30.into();
    other["refillWhileRecovering"] = true.into();
    other["fights"][1]["health"] = 50.into();
    other["goals"][0]["name"] = "Renamed".into();
    desk.write("other.json", &other);
    let run = desk.run("diff DUEL other.json").exits(0).prints("from 60 Hz to 30 Hz").prints("from off to on");
    let run = run.prints("files' fights differ").prints("files' goals differ").prints("| Renamed |");
    run.prints("| Parry window | 0.15 s · 9 f | 0.15 s · 5 f |");
}

#[test]
fn a_preset_borrows_the_other_side_s_fights() {
    let desk = Desk::new();
    desk.run("export DUEL a.json --set guardMeter=100").exits(0);
    desk.run("diff DUEL a.json").exits(0).prints("1 (pass) | 0 (**fail**)").prints("second file has no fights");
    desk.run("diff a.json DUEL").exits(0).prints("0 (**fail**) | 1 (pass)").prints("first file has no fights");
    desk.run("diff a.json a.json").exits(0).prints("Neither file has fights");
}

#[test]
fn names_stay_text() {
    let run = Desk::with(&duel_named("<b>|*x*\n[a](http://b) `c` \\")).run("diff DUEL DUEL").exits(0);
    let run = run.prints(r"| \<b\>\|\*x\* \[a\](http\://b) \`c\` \\ | at least 60% |");
    assert!(!run.out.contains("<b>"));
}

#[test]
fn bad_use_is_refused() {
    let desk = Desk::new();
    desk.run("diff DUEL").refuses("OTHER");
    desk.run("diff DUEL missing.json").refuses("missing.json: no such file");
    desk.run("diff DUEL DUEL --fight Axe").refuses("unknown fight");
    desk.run("diff DUEL --against-set refillWhileRecovering=maybe").refuses("true or false");
}
