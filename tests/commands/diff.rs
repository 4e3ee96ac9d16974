use serde_json::{Value, json};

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
    let run = run.prints("| Scripted presses | 64 → 24 (−40) | 64% → 24% (−40%) |").prints("2 are unchanged.");
    assert!(!run.out.contains("Parry window") && !run.out.contains("| tie"), "{}", run.out);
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
    desk.run("diff DUEL DUEL").exits(0).prints("Duel (before) → Duel (after) Nothing differs.");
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
    let run =
        run.prints(r#"Fight "Lone": hero's health 100 → 50"#).prints(r#""Learnable": removed - Goal "Renamed": added"#);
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
    let desk = Desk::with(&duel_named("<b>|*x*\n[a](http://b) `c` \\"));
    desk.write("plain.json", &duel());
    let run = desk.run("diff plain.json DUEL --against-set parryWindow=2f").exits(0);
    let run = run.prints(r"| \<b\>\|\*x\* \[a\](http\://b) \`c\` \\ | at least 60% |");
    assert!(!run.out.contains("<b>"));
}

/// The duel, and an ogre in an encounter that no goal is about.
pub fn with_ogre() -> Value {
    let mut tuning = duel();
    tuning["runs"] = 30.into();
    tuning["enemies"] = json!([{ "name": "Ogre", "moves": [
        { "name": "Swipe", "damage": 10, "followUps": [{ "after": "30f", "damage": 5 }] },
        { "name": "Stomp", "damage": 15, "parryable": false },
        { "name": "Grab", "damage": 60, "unblockable": true },
    ] }]);
    let cave = json!({ "name": "Cave", "duration": 10, "enemies": [{ "enemy": "Ogre" }] });
    tuning["fights"].as_array_mut().unwrap().push(cave);
    tuning["variants"] = json!([
        { "name": "Tower", "group": "Shield", "values": { "guardMeter": 100 }, "reasons": { "guardMeter": "A wall." } },
        { "name": "Hard", "group": "Difficulty", "scale": { "enemyDamage": 2 } },
    ]);
    tuning
}

/// A fight that can be won, and is hard.
pub fn boss() -> Value {
    json!({
        "version": 3, "name": "Boss", "runs": 60,
        "hero": { "light": { "damage": 10 }, "dodge": { "invulnerable": "14f" } },
        "enemies": [{ "name": "Ogre", "health": 1200, "posture": 200, "phases": [{ "below": 0.8 }], "moves": [
            { "name": "Chop", "startup": "60f", "blind": "25f", "damage": 45, "chip": 0.2 },
            { "name": "Grab", "startup": "50f", "damage": 40, "unblockable": true, "cooldown": 6, "phases": [2] },
        ] }],
        "fights": [{ "name": "Cave", "duration": 120, "enemies": [{ "enemy": "Ogre" }] }],
        "goals": [{ "name": "Fair", "fight": "Cave", "player": "average", "metric": "winShare", "min": 0.5 }],
    })
}

#[test]
fn wins_and_attempts_come_first_and_each_side_has_its_own_hero() {
    let desk = Desk::with(&boss());
    let run = desk.run("diff DUEL --against-set hero/light/damage=40").exits(0);
    assert!(
        run.out.lines().nth(2).unwrap().starts_with("- **Cave**, for an average player. Attempts to win "),
        "{}",
        run.out
    );
    let wins = &desk.json("diff DUEL --against-set hero/light/damage=40")["players"]["average"]["winShare"];
    assert_eq!(wins["before"], desk.json("players DUEL")["players"]["average"]["winShare"]);
    assert!(number(&wins["change"]["mean"]) > 0.1, "{wins}");
}

#[test]
fn a_rule_that_is_off_on_both_sides_does_not_change_with_the_value_that_stands_in_for_it() {
    let values = &Desk::new().json("diff DUEL --against-set lowerTime=6f")["values"];
    assert_eq!(Vec::from_iter(values.as_object().unwrap().keys()), ["lowerTime"]);
}

#[test]
fn a_name_links_no_issue_and_mentions_nobody_on_github() {
    let run = Desk::with(&duel_named("Jab #2 @boss GH-7")).run("diff DUEL --against-set parryWindow=2f").exits(0);
    assert!(["#2", "@boss", "GH-7"].iter().all(|reference| !run.out.contains(reference)), "{}", run.out);
    run.prints(r"Jab \#&#8203;2 \@&#8203;boss GH-&#8203;7");
}

#[test]
fn a_changed_move_is_listed_and_each_side_plays_its_own() {
    let (desk, mut other) = (Desk::with(&with_ogre()), with_ogre());
    other["enemies"][0]["moves"][2]["damage"] = 20.into();
    desk.write("other.json", &other);
    let run =
        desk.run("diff DUEL other.json").exits(0).prints(r#"Changed: 1 move. - Move "Ogre: Grab": damage 60 → 20"#);
    run.prints("| Players in Cave | Deaths |").prints("No player fares differently in Sword.");
    let result = desk.json("diff DUEL other.json");
    assert_eq!(
        result["differences"],
        json!([{ "topic": "move", "subject": "Ogre: Grab", "change": "damage 60 → 20" }])
    );
    assert_eq!(column(&result["fights"], "name"), json!(["Sword", "Cave"]));
    let damage = &result["fights"][1]["players"]["average"]["damageThrough"];
    for (side, file) in [("before", "DUEL"), ("after", "other.json")] {
        let alone = desk.json(&format!("players {file} --fight Cave"));
        assert_eq!(damage[side], alone["players"]["average"]["damageThrough"]);
    }
    assert!(number(&damage["change"]["mean"]) < -20.0 && damage["change"]["tie"] == false);
}

#[test]
fn a_changed_variant_is_listed_with_what_it_does() {
    let (desk, mut other) = (Desk::with(&with_ogre()), with_ogre());
    other["variants"][0]["values"]["guardMeter"] = 65.into();
    desk.write("other.json", &other);
    let run = desk.run("diff DUEL other.json").exits(0).prints(r#"Variant "Tower": guard meter 100 → 65"#);
    run.prints("With Tower, from its own change alone")
        .prints("| Breaks once | exactly 1 | 0 (**fail**) | 1 (pass) | +1 |");
}

#[test]
fn variants_combine_on_the_other_side_and_their_enemies_count() {
    let result = Desk::with(&with_ogre()).json("diff DUEL --against-variant Tower --against-variant Hard --fight Cave");
    assert_eq!(
        (&result["after"]["name"], &result["values"]["guardMeter"]["after"]),
        (&json!("Duel (Tower, Hard)"), &json!(100.0))
    );
    let lasts = &result["players"]["idle"]["survivalTime"];
    assert!(number(&lasts["after"]["mean"]) < 0.8 * number(&lasts["before"]["mean"]), "{lasts}");
    assert_eq!(result["differences"][2]["change"], "damage 60 → 120");
}

#[test]
fn each_side_keeps_its_own_bounds_and_players() {
    let (desk, mut other) = (Desk::new(), duel());
    other["goals"][1]["max"] = json!(0.1);
    other["players"] = json!({ "averageError": 0.09 });
    desk.write("other.json", &other);
    let run = desk.run("diff DUEL other.json").exits(0).prints("Players: average error 75 ms → 90 ms");
    run.prints("| Not free | at most 90% → at most 10% |");
    let goals = &desk.json("diff DUEL other.json")["goals"];
    for (side, file) in [("before", "DUEL"), ("after", "other.json")] {
        let checked = desk.run(&format!("check {file} --json")).json();
        for field in ["value", "passed"] {
            assert_eq!(column(&column(goals, side), field), column(&checked["goals"], field));
        }
    }
}

#[test]
fn an_extra_rule_is_a_changed_value_and_a_break_that_never_comes_is_never() {
    let mut tuning = duel();
    tuning["goals"][2] = json!({ "name": "Breaks soon", "fight": "Sword", "metric": "firstBreakTime", "max": 5 });
    let run = Desk::with(&tuning).run("diff DUEL --against-set parryCost=5 --against-set guardMeter=100").exits(0);
    run.prints("| Parry cost | 0 | 5 |").prints("| Breaks soon | at most 5 s | 4 s (pass) | never (**fail**) | |");
}

#[test]
fn bad_use_is_refused() {
    let desk = Desk::new();
    desk.run("diff DUEL").refuses("OTHER");
    desk.run("diff DUEL missing.json").refuses("missing.json: no such file");
    desk.run("diff DUEL DUEL --fight Axe").refuses("unknown fight");
    desk.run("diff DUEL --against-set refillWhileRecovering=maybe").refuses("true or false");
}
