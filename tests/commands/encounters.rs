//! Encounters through the commands.

use serde_json::{Value, json};

use crate::support::{DUEL, Desk, column, number};

fn gate() -> Desk {
    Desk::with(&json!({
        "runs": 40,
        "enemies": [{ "name": "Knight", "moves": [
            { "name": "Slash", "startup": "28f", "damage": 22 },
            { "name": "Poke", "damage": 12, "followUps": [{ "after": "8f", "damage": 5 }] },
        ] }],
        "fights": [{ "name": "Gate", "duration": 20, "enemies": [{ "enemy": "Knight" }, { "enemy": "Knight" }], "atOnce": 1 }],
        "goals": [{ "name": "Breaks", "fight": "Gate", "player": "turtle", "metric": "breakShare", "min": 0.9 }],
    }))
}

#[test]
fn a_run_is_the_same_order_for_every_player_and_names_its_hits() {
    let mut tuning = gate().read_json(DUEL);
    // A run ends with its player's death.
    tuning["fights"][0]["health"] = 1000.into();
    let desk = Desk::with(&tuning);
    let order = |flags: &str| {
        let hits = &desk.json(&format!("simulate DUEL {flags}"))["hits"];
        ["tick", "attacker", "name", "damage"].map(|field| column(hits, field))
    };
    let third = order("--run 3 --player idle");
    assert_eq!(third, order("--run 3 --player expert --set parryWindow=20f"));
    assert_ne!(third, order("--run 4 --player idle"));
    let has = |field: usize, value: Value| third[field].as_array().unwrap().contains(&value);
    assert!(has(1, json!("Knight 2")) && has(2, json!("Poke")) && has(3, json!(5.0)), "{third:?}");
}

#[test]
fn goals_players_ranges_and_the_solver_take_an_encounter() {
    let desk = gate();
    assert_eq!(desk.json("check DUEL")["goals"][0]["value"], 1.0);
    let idle = &desk.json("players DUEL")["players"]["idle"];
    assert!(number(&idle["damageThrough"]["error"]) > 0.0 && idle["deathShare"]["mean"] == 1.0);
    let largest = number(&desk.json("ranges DUEL")["ranges"]["guardMeter"][0]["to"]);
    desk.run(&format!("check DUEL --set guardMeter={largest}")).exits(0);
    desk.run("check DUEL --set guardMeter=400").exits(1);
    assert!(number(&desk.json("solve DUEL out.ron --set guardMeter=400")["values"]["guardMeter"]) < 400.0);
    desk.run("check out.ron").exits(0);
}

#[test]
fn a_share_typed_with_a_percent_sign_gets_no_false_hint() {
    let desk = gate();
    let refusal = desk.run("check DUEL --set guardReduction=125%").exits(2).err;
    assert!(refusal.contains("must be from 0 to 1") && !refusal.contains("did you mean"), "{refusal}");
    desk.write("high.ron", r#"(values: (guardReduction: "125%"))"#);
    assert!(!desk.run("check high.ron").exits(2).err.contains("did you mean"));
    desk.write("bare.ron", "(values: (guardReduction: 80))");
    desk.run("check bare.ron").refuses("did you mean 0.8?");
}
