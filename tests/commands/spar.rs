use serde_json::{Value, json};

use crate::support::{Desk, column, number};

fn gates() -> Value {
    json!({
        "version": 3, "runs": 20,
        "hero": { "light": {}, "heavy": {}, "dodge": {} },
        "enemies": [{ "name": "Knight", "health": 150, "moves": [{ "name": "Slash", "damage": 20, "startup": 0.5 }] }],
        "fights": [
            { "name": "Script", "duration": 5 },
            { "name": "Gate", "duration": 30, "enemies": [{ "enemy": "Knight" }] },
            { "name": "Same gate", "duration": 30, "enemies": [{ "enemy": "Knight" }] },
        ],
    })
}

#[test]
fn it_scores_each_habit_in_each_encounter_and_says_when_one_is_best_in_all() {
    let desk = Desk::with(&gates());
    let result = desk.json("spar DUEL");
    assert_eq!(column(&result["fights"], "name"), json!(["Gate", "Same gate"]));
    let habits = result["fights"][0]["habits"].as_object().unwrap();
    assert_eq!(Vec::from_iter(habits.keys()), ["best", "parry", "block", "dodge", "light", "heavy"]);
    let health = |habit: &str| number(&habits[habit]["healthLeft"]);
    assert!(health("heavy") < health("light") && health("light") < health("parry"));
    assert_eq!(number(&habits["parry"]["winShare"]), 1.0);
    assert_eq!(result["bestEverywhere"], result["fights"][0]["best"][0]);
    desk.run("spar DUEL").exits(0).prints("is best everywhere");
}

#[test]
fn it_follows_the_values_and_the_seed() {
    let desk = Desk::with(&gates());
    let habits = |flags: &str| desk.json(&format!("spar DUEL{flags}"))["fights"][0]["habits"].clone();
    let block = |flags: &str| number(&habits(flags)["block"]["healthLeft"]);
    assert!(block(" --set guardReduction=50%") < block(""));
    assert!(habits("") == habits(" --seed 1") && habits("") != habits(" --seed 2"));
}

#[test]
fn it_refuses_a_file_without_encounters() {
    Desk::new().run("spar DUEL").refuses("has no encounters");
}
