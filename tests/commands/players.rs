use serde_json::json;

use crate::support::{Desk, duel, number};

#[test]
fn json_has_every_metric_of_every_player() {
    let desk = Desk::new();
    let (result, totals) = (desk.json("players DUEL"), desk.json("simulate DUEL")["totals"].clone());
    let players = result["players"].as_object().unwrap();
    let names = ["script", "idle", "turtle", "blocker", "break-dodger", "tapper", "novice", "average", "expert"];
    assert_eq!(Vec::from_iter(players.keys()), names);
    for (metric, total) in totals.as_object().unwrap() {
        assert_eq!(players["script"][metric], json!({ "mean": total, "error": 0.0 }));
        assert!(players.values().all(|player| player[metric]["mean"].is_f64() && player[metric]["error"].is_f64()));
    }
}

#[test]
fn runs_and_seed_choose_the_draws() {
    let mut tuning = duel();
    tuning["fights"][1]["attacks"][0]["startup"] = 0.9.into();
    let desk = Desk::with(&tuning);
    let parries = |flags: &str| {
        let result = desk.json(&format!("players DUEL --fight Lone --habit parry {flags}"));
        let figure = &result["players"]["average"]["parryShare"];
        (number(&figure["mean"]), number(&figure["error"]))
    };
    let (mean, error) = parries("--runs 10000");
    // Half the window is one spread, and 2% of hits get no press.
    assert!((mean - 0.6827 * 0.98).abs() < 4.0 * error && (0.003..0.005).contains(&error), "{mean} ± {error}");
    assert_ne!(parries("--runs 10000 --seed 2").0, mean);
    assert_eq!(parries(""), parries("--runs 100 --seed 1"));
    desk.run("players DUEL --runs 0").refuses("runs");
    desk.run("players DUEL --runs 1000001").refuses("past the limit");
}

#[test]
fn the_table_says_what_it_assumes_and_finds() {
    let run = Desk::new().run("players DUEL --set guardMeter=45").exits(0);
    let run = run.prints("script 64% 6 s 33.3% 10").prints("The players are simulated");
    run.prints("An attack is larger than the meter");
}

#[test]
fn each_player_s_moves_come_worst_first() {
    let result = Desk::new().json("players DUEL");
    let expected = json!([
        { "attacker": "", "name": "", "answer": "mixed", "count": 3.0, "damageThrough": 64.0, "kills": 0.0,
          "earlyKills": 0.0, "parryShare": 0.0, "run": 0 },
        { "attacker": "", "name": "Slash", "answer": "mixed", "count": 1.0, "damageThrough": 0.0, "kills": 0.0,
          "earlyKills": 0.0, "parryShare": 1.0, "run": 0 },
    ]);
    assert_eq!(result["moves"]["script"], expected);
    assert!(result["moves"].as_object().unwrap().keys().eq(result["players"].as_object().unwrap().keys()));
    assert_eq!(result["moves"]["idle"][0]["kills"], 1.0);
}

#[test]
fn the_text_answers_for_one_player_and_perfect_play_joins_when_asked() {
    let desk = Desk::new();
    desk.run("players DUEL").exits(0).prints("An average player survives every run");
    desk.run("players DUEL --player idle")
        .prints("never guards dies. Attack does all of the killing.")
        .prints("Attack none 3 80 0% 100% --run 0");
    assert_eq!(desk.json("players DUEL --player perfect")["players"]["perfect"]["damageThrough"]["mean"], 10.0);
    desk.run("players DUEL --player testers").refuses("run playtest first");
}

#[test]
fn a_findings_change_is_printed_as_flags_that_end_it() {
    let mut tuning = crate::diff::boss();
    tuning["enemies"][0]["moves"][0] = serde_json::json!({ "name": "Quick chop", "startup": "12f", "damage": 5 });
    let desk = Desk::with(&tuning);
    let opener = |result: serde_json::Value| {
        result["findings"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"].as_str().unwrap().contains("opener"))
            .cloned()
    };
    let finding = opener(desk.json("players DUEL")).unwrap();
    let set = finding["set"][0].as_str().unwrap();
    assert!(set.starts_with("Ogre/Quick chop/startup="), "{finding}");
    desk.run("players DUEL").exits(0).prints(&format!("--set '{set}'"));
    let mended = desk.command("players DUEL --json --set").arg(set).output().unwrap();
    assert_eq!(opener(crate::support::Run::from(mended).exits(0).json()), None);
}
