use serde_json::json;

use crate::support::{Desk, column, duel, duel_named, number};

#[test]
fn json_has_hits_transitions_and_every_total() {
    let result = Desk::new().json("simulate DUEL");
    let hits = &result["hits"];
    assert_eq!(column(hits, "tick"), json!([60, 120, 180, 240]));
    assert_eq!(column(hits, "outcome"), json!(["parried", "blocked", "unguarded", "broke"]));
    // 20 × (1 − 0.8) is 3.999999999999999 in floating point.
    assert_eq!(column(hits, "through"), json!([0.0, 4.0, 10.0, 50.0]));
    assert_eq!(column(hits, "meter"), json!([60.0, 40.0, 40.0, 0.0]));
    assert_eq!(result["transitions"][0], json!({ "tick": 54, "from": "open", "to": "parry" }));
    assert_eq!(column(&result["transitions"], "tick"), json!([54, 63, 240, 312]));
    let totals = json!({
        "damageThrough": 64.0, "damageShare": 0.64, "parries": 1.0, "blocks": 1.0, "breaks": 1.0,
        "parryShare": 0.333333333333, "breaksPerMinute": 10.0, "lowestMeter": 0.0, "finalMeter": 12.0,
        "finalHealth": 36.0, "firstBreakTime": 4.0, "survivalTime": 6.0, "deathShare": 0.0, "breakShare": 1.0,
        "winShare": 0.0, "fightTime": 6.0, "attempts": 50.0,
    });
    assert_eq!(result["totals"], totals);
}

#[test]
fn every_hit_is_explained() {
    let run = Desk::new().run("simulate DUEL").exits(0);
    run.prints("60 1.00 s Slash 20 0 60 100 parried").prints("from behind").prints("meter 40 < 50: broke");
}

#[test]
fn csv_has_a_row_a_tick() {
    let rows = Desk::new().run("simulate DUEL --csv").exits(0).csv();
    assert_eq!(rows.len(), 1 + 361);
    assert_eq!(rows[0].join(","), "tick,seconds,held,attack,damage,outcome,through,totalThrough,state,meter,health");
    assert_eq!(rows[1 + 53].join(","), "53,0.883333,0,,0,,0,0,open,60,100");
    assert_eq!(rows[1 + 54].join(","), "54,0.9,1,,0,,0,0,parry,60,100");
    assert_eq!(rows[1 + 120].join(","), "120,2,1,Attack,20,blocked,4,4,guard,40,96");
    assert_eq!(rows[1 + 360].join(","), "360,6,0,,0,,0,64,open,12,36");
}

#[test]
fn a_name_in_csv_is_no_formula() {
    for name in ["=1+1", "+1", "-1,\"x\"", "@SUM(A1)", "\t=1"] {
        let rows = Desk::with(&duel_named(name)).run("simulate DUEL --csv").exits(0).csv();
        assert_eq!(rows[1 + 240][3], format!("'{}", name.replace('\t', " ")));
    }
}

#[test]
fn a_mistake_changes_the_fight() {
    let desk = Desk::new();
    assert_eq!(desk.json("simulate DUEL --mistake behind")["hits"][2]["outcome"], "blocked");
    desk.run("simulate DUEL --mistake overdraw").exits(0).prints("With the mistake \"overdraw\"");
    desk.run("simulate DUEL --mistake sloppy").refuses("same-tick");
}

#[test]
fn a_random_player_replays_the_run_nearest_its_mean() {
    let desk = Desk::new();
    // One attack of 20 is parried (0), blocked (4) or missed (20).
    let mean = number(&desk.json("players DUEL --fight Lone")["players"]["tapper"]["damageThrough"]["mean"]);
    assert!(mean > 12.0, "{mean}");
    assert_eq!(desk.json("simulate DUEL --fight Lone --player tapper")["totals"]["damageThrough"], 20.0);
    assert_eq!(desk.json("simulate DUEL --fight lone --player expert")["hits"][0]["outcome"], "parried");
}

#[test]
fn what_is_missing_is_named() {
    let desk = Desk::new();
    desk.run("simulate DUEL --fight Axe").refuses("the fights are Sword, Lone");
    desk.run("simulate DUEL --player avrage").refuses("did you mean \"average\"?");
    desk.run("simulate DUEL --player me").refuses("needs a saved timing");
    desk.run("simulate DUEL --csv --json").refuses("cannot be used with");
    desk.run("export DUEL a.guard.ron").exits(0);
    desk.run("simulate a.guard.ron").refuses("is a preset, so it has no fights");
    desk.run("players a.guard.ron").refuses("is a preset, so it has no fights");
}

#[test]
fn the_holds_of_perfect_play_replay_as_a_script() {
    let perfect = Desk::new().json("simulate DUEL --player perfect");
    assert_eq!(column(&perfect["hits"], "outcome"), json!(["parried", "parried", "unguarded", "parried"]));
    assert_eq!(perfect["proven"], true);
    let mut kept = duel();
    kept["fights"][0]["holds"] = perfect["holds"].clone();
    let replayed = Desk::with(&kept).json("simulate DUEL");
    assert_eq!((&replayed["totals"], &replayed["transitions"]), (&perfect["totals"], &perfect["transitions"]));
}

#[test]
fn a_goal_can_ask_for_perfect_play() {
    for (most, status) in [(10.0, 0), (9.9, 1)] {
        let mut tuning = duel();
        tuning["goals"] = json!([{ "name": "Answer", "fight": "Sword", "player": "perfect", "metric": "damageThrough", "max": most }]);
        Desk::with(&tuning).run("check DUEL").exits(status);
    }
}
