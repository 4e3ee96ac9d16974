use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use serde_json::{Value, json};

use crate::support::{DUEL, Desk, assert_has, column, duel, number};

const WINDOW: &str = "--set parryWindow=9f";

/// Tester, tick, event and move. The presses come 3, 5, 12 and 0 ticks ahead, and one hit has none.
fn events() -> Vec<(&'static str, u32, &'static str, &'static str)> {
    let meetings = [("A", 120, 3, "Jab"), ("A", 240, 5, "Jab"), ("=B", 120, 12, "Slam"), ("=B", 240, 0, "Jab")];
    let met = |(who, tick, lead, name)| {
        [(who, tick - lead, "press", ""), (who, tick, "hit", name), (who, tick + 9, "release", "")]
    };
    meetings.into_iter().flat_map(met).chain([("=B", 360, "hit", "Slam")]).collect()
}

fn log(header: &str, separator: &str, time: impl Fn(f64) -> String) -> String {
    let row =
        |(who, tick, event, name)| [who, time(f64::from(tick) / 60.0).as_str(), event, name].join(separator) + "\n";
    ["Tester", header, "Event", "Move\n"].join(separator) + &String::from_iter(events().into_iter().map(row))
}

fn study(text: &str) -> Value {
    let desk = Desk::new();
    desk.write("log.csv", text);
    desk.json(&format!("playtest DUEL log.csv {WINDOW}"))
}

fn in_seconds() -> String {
    log("time", ",", |time| format!("{time:.3}"))
}

#[test]
fn presses_are_counted_by_tester_move_and_window() {
    let study = study(&in_seconds());
    let testers = &study["testers"];
    assert_eq!((column(testers, "name"), column(testers, "attempts")), (json!(["A", "=B"]), json!([2, 2])));
    assert!(
        (number(&testers[0]["bias"]) - 1.0 / 60.0).abs() < 1e-9
            && (number(&testers[1]["lapse"]) - 1.0 / 3.0).abs() < 1e-9
    );
    assert_eq!(column(&study["moves"], "name"), json!(["Slam", "Jab"]));
    let share = |ticks: usize| {
        (study["windows"][ticks - 1]["ticks"].clone(), number(&study["windows"][ticks - 1]["parryShare"]))
    };
    for (ticks, expected) in [(2, 0.0), (3, 0.2), (5, 0.4), (11, 0.4), (12, 0.6), (30, 0.6)] {
        assert_eq!(share(ticks), (json!(ticks), expected));
    }
}

#[test]
fn every_form_of_a_log_gives_the_same_results() {
    let mut by_event: Vec<String> = in_seconds().lines().map(String::from).collect();
    by_event[1..].sort_by_key(|row| row.split(',').nth(2).map(String::from));
    let expected = study(&in_seconds());
    for text in [
        log("time", ";", |time| format!("{time:.3}").replace('.', ",")),
        log("Time (ms)", "\t", |time| format!("{:.0}", time * 1e3)),
        log("time", ",", |time| format!("{:.0}", time * 1e3 + 1.9e12)),
        log("time", ",", |time| format!("{:.0}", time * 60.0)),
        log("Frame (120fps)", ",", |time| format!("{:.0}", time * 120.0)),
        log("Timestamp", ",", |time| format!("2031-05-07T14:03:{time:06.3}Z")),
        format!("Friday\n\n{}Tester,time,Event,Move\n", in_seconds()),
        log("time", ",", |time| format!("{:.0}", time * 1e3)).replacen('\n', "\n,(ms),,\n", 1),
        by_event.join("\n"),
    ] {
        assert_eq!(study(&text), expected, "{text}");
    }
}

#[test]
fn a_clock_that_starts_again_is_another_session() {
    let session =
        |lead: f64| String::from_iter((1..=10).map(|it| format!("A,{},press\nA,{it},hit\n", f64::from(it) - lead)));
    let study = study(&format!("tester,time,event\n{}{}", session(0.1), session(0.3)));
    assert_eq!((&study["testers"][0]["attempts"], &study["testers"][0]["parryShare"]), (&json!(20), &json!(0.5)));
}

#[test]
fn the_fit_finds_known_timing_despite_stray_presses_and_becomes_a_player() {
    let mut draws = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut text = String::from("tester,time,event\n");
    for hit in (1..=2_000).map(|count| f64::from(count) * 2.0) {
        let error = match draws.random::<f64>() {
            ..0.05 => None,
            ..0.08 => Some(draws.random_range(-0.38..0.38)),
            _ => Some(0.02 + 0.04 * draws.sample::<f64, _>(StandardNormal)),
        };
        text.extend(error.map(|error| format!("A,{},press\n", hit - 5.0 / 60.0 + error)));
        text += &format!("A,{hit},hit\n");
    }
    let desk = Desk::new();
    desk.write("log.csv", &text);
    desk.run(&format!("playtest DUEL log.csv out.json {WINDOW}")).exits(0).prints("People would adapt");
    let saved = &desk.read_json("out.json")["players"]["testers"];
    for (key, truth, tolerance) in [("bias", 0.02, 0.004), ("spread", 0.04, 0.004), ("lapse", 0.05, 0.015)] {
        assert!((number(&saved[key]) - truth).abs() < tolerance, "{saved}");
    }
    desk.run("simulate out.json --player testers").exits(0);

    let margin = |text: &str| number(&study(text)["testers"][0]["spreadMargin"]);
    let few = String::from_iter(text.split_inclusive('\n').take(40));
    assert!(margin(&few) > 5.0 * margin(&text));
}

#[test]
fn a_bad_log_is_refused_at_its_place_and_changes_nothing() {
    let desk = Desk::new();
    for (rows, cause) in [
        ("tester,time,event\nA,1,hit\nA,soon,press", "log.csv: row 3, column 2 (\"time\")"),
        ("tester,time,event\nA,NaN,hit", "row 2, column 2"),
        ("tester,time,event\nA,1,\n", "row 2, column 3 (\"event\"): the event is missing"),
        ("tester,time,event\n,1,hit", "the tester is missing"),
        ("time,event\n1,hit", "row 1: the header has no tester column"),
        ("tester,time,event\nA,1,press", "the log has no hit"),
        ("tester,time,event\nA,1,hit", "no press came near a hit"),
        ("tester,time,event\nA,0.9,press\nA,1,hit\nA,2,died", "Play about 19 more attempts"),
    ] {
        desk.write("log.csv", rows);
        desk.run("playtest DUEL log.csv DUEL").refuses(cause);
    }
    assert_has(&desk.run("import DUEL log.csv DUEL").exits(2).err, "the command playtest reads");
    assert_eq!(desk.read_json(DUEL), duel());
}

#[test]
fn a_folder_gives_mismatches_and_its_testers_take_the_goals() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("logs")).unwrap();
    let met = |hit: u32| format!("T,{},press,,\nT,{hit},hit,Jab,parried\nT,{},release,,\n", hit - 4, hit + 1);
    let rows =
        format!("tester,tick (60fps),event,move,outcome\n{}", String::from_iter((1..=12).map(|it| met(it * 90))));
    desk.write("logs/9.csv", &rows.replace("T,", "Ann,"));
    desk.write("logs/10.csv", &rows.replace("180,hit,Jab,parried", "180,hit,Jab,blocked").replace("T,", "Bo,"));
    desk.write("logs/notes.md", "Not a log");
    let study = desk.json("playtest DUEL logs out.json --goals");
    assert_eq!(column(&study["testers"], "name"), json!(["Ann", "Bo"]));
    let mismatch = json!({ "tester": "Bo", "time": 3.0, "move": "Jab", "game": "blocked", "rules": "parried" });
    assert_eq!(study["mismatches"], json!([mismatch]));
    let saved = desk.read_json("out.json");
    assert_eq!([0, 1].map(|goal| &saved["goals"][goal]["player"]), ["testers"; 2]);
    assert!(!saved.to_string().contains("Ann"));
    desk.run("playtest DUEL logs").exits(0).prints("Bo, 3 s, Jab: blocked in the game, parried by the rules");
}
