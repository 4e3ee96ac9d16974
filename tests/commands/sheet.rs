use std::collections::BTreeSet;

use guardsmith::host;
use guardsmith::model::{Address, Metric, Tuning};
use guardsmith::report::{SheetInput, sheet};
use guardsmith::sim::{Cancelled, Progress};
use guardsmith::words::roughly;
use serde_json::{Value, json};

use crate::diff::{boss, with_ogre};
use crate::support::{DUEL, Desk, assert_has, duel, duel_named, number};

fn report(desk: &Desk, flags: &str) -> String {
    desk.run(&format!("report DUEL out.html {flags}")).exits(0).prints("Wrote out.html");
    desk.read("out.html")
}

/// What a reader sees with every fold open, with a space for each tag.
fn words(html: &str) -> String {
    let body = html.rsplit_once("</style>").unwrap().1;
    let text: Vec<_> = body.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    let entities = [("&#60;", "<"), ("&#62;", ">"), ("&#34;", "\""), ("&#39;", "'"), ("&#38;", "&")];
    entities.into_iter().fold(text.join(" "), |text, (entity, letter)| text.replace(entity, letter))
}

fn first_screen(html: &str) -> String {
    words(html.split_once("<details>").unwrap().0)
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert_has(&rest, part);
        rest = rest.split_once(part).unwrap().1.into();
    }
}

/// The names of all tags and attributes.
fn markup(html: &str) -> BTreeSet<&str> {
    let tags = html.split('<').skip(1).map(|piece| piece.split_once('>').unwrap().0);
    tags.flat_map(|tag| tag.split('"').step_by(2)).flat_map(str::split_whitespace).collect()
}

#[test]
fn the_verdict_comes_first_and_the_rest_is_folded() {
    let html = report(&Desk::new(), "");
    let first = [
        "Passes 3 of 3 goals and 12 of 12 rule checks pass; 1 of 1 variant",
        "Lone. An average player",
        "Parry window 9 f",
    ];
    assert_in_order(&first_screen(&html), &first);
    let folded = [
        "The scripted presses: 64 damage through",
        "meter 40 < 50: broke",
        "Why each value Parry window 9 f “Feels fair.”",
        "Breaks once",
        "Easy Guard reduction 90%",
        "The players are simulated",
        "Tick rate 60 Hz",
        "Runs 100, with seed 1",
        concat!("Guardsmith ", env!("CARGO_PKG_VERSION")),
        "guardsmith report duel.tuning.json review.html",
    ];
    assert_in_order(&words(&html), &folded);
}

#[test]
fn its_figures_are_those_of_check_ranges_and_players() {
    let desk = Desk::new();
    let text = words(&report(&desk, ""));
    let share = |value: &Value| Metric::ParryShare.show(number(value));
    let goal = &desk.json("check DUEL")["goals"][0];
    let [value, error, margin] = ["value", "error", "margin"].map(|field| share(&goal[field]));
    assert_has(&text, &format!("{value} ± {error} {margin} to spare"));
    let window = &desk.json("ranges DUEL")["ranges"]["parryWindow"][0];
    let [from, to] = ["from", "to"].map(|edge| (number(&window[edge]) * 60.0).round());
    assert_has(&text, &format!("{from}–{to} f passes. Below, Learnable fails; above, Not free fails."));
    let damage = &desk.json("players DUEL")["players"]["novice"]["damageShare"];
    assert_has(&text, &format!("New player {} ± {}", share(&damage["mean"]), share(&damage["error"])));
}

#[test]
fn the_verdict_covers_every_combination_unless_one_is_named() {
    let mut tuning = duel();
    tuning["variants"].as_array_mut().unwrap().push(json!({ "name": "Tower", "values": { "guardMeter": 100 } }));
    let desk = Desk::with(&tuning);
    assert_in_order(&first_screen(&report(&desk, "")), &["Fails 3 of 3 goals", "Failing in Tower: Breaks once."]);
    assert_has(&first_screen(&report(&desk, "--variant Easy")), "Passes 3 of 3 goals and 12 of 12 rule checks pass");
}

#[test]
fn a_changed_boss_is_told_on_one_screen() {
    let desk = Desk::with(&boss());
    let html = report(&desk, "--set Ogre/Chop/damage=20 --set hero/light/damage=20 --against DUEL");
    let attempts =
        |flags: &str| number(&desk.json(&format!("players DUEL {flags}"))["players"]["average"]["attempts"]["mean"]);
    let [before, after] = ["", "--set Ogre/Chop/damage=20 --set hero/light/damage=20"].map(attempts);
    let [before, after] = [before, after].map(|attempts| roughly(Metric::Attempts, attempts));
    let effect = format!("What that did Cave: Attempts to win {before} → {after}");
    let first = first_screen(&html);
    let parts = ["Cave. An average player wins on", "Wins, by attempt", "Ogre: Chop: damage 45 → 20", &effect];
    assert_in_order(&first, &parts);
    assert_in_order(
        &first,
        &["Why these values Light attack, damage 20 was 10", "Ogre: Chop, damage 20 was 45", "passes"],
    );
    assert!(first.split_whitespace().count() < 600, "{first}");
    let folded = ["Grab dodge", "Hero Guard Meter", "Enemy's health", "Enemy's posture", "The hero and the enemies"];
    assert_in_order(&words(&html), &folded);
    for numbers in ["health 1200, posture 200", "chip damage 20%", "can't block, cooldown 6 s, in phase 2"] {
        assert_has(&words(&html), numbers);
    }
    let mut noted = host::load_tuning(&desk.path(DUEL)).unwrap().tuning;
    noted.write_reason(&[], &Address::parse("Ogre/health", &noted).unwrap(), "A minute's fight.");
    let input = SheetInput::of(&noted, &[], None, DUEL.as_ref(), true);
    assert_has(&words(&sheet(&input, &Progress::default()).unwrap()), "Ogre, health 1200 “A minute's fight.”");
    assert!(html.contains("class=\"blow\" d="));
}

#[test]
fn a_baseline_shows_what_changed_and_what_that_did() {
    let desk = Desk::new();
    desk.run("export DUEL old.json --set tickRate=30").exits(0);
    let parts = [
        "Fails 2 of 3 goals",
        "Failing: Breaks once.",
        "Guard meter: 60 → 100",
        "from 30 Hz to 60 Hz. Each side runs at its own rate.",
        "Breaks once: 1 → 0, now fails",
        "Guard meter 100 was 60 No note says why.",
    ];
    assert_in_order(&first_screen(&report(&desk, "--set guardMeter=100 --against old.json")), &parts);
}

#[test]
fn a_note_for_another_value_is_flagged() {
    let mut tuning = duel();
    tuning["reasonsWrittenFor"] = json!({ "parryWindow": 0.15 });
    let desk = Desk::with(&tuning);
    assert!(!report(&desk, "").contains("Written for"));
    assert_has(&words(&report(&desk, "--set parryWindow=10f")), "“Feels fair.” Written for 9 f.");
}

#[test]
fn names_stay_text_and_nothing_is_loaded() {
    let name = "</title></style></svg><script src=\"//x\">'\" onload=\"x &amp; 騎士";
    let [plain, hostile] = ["Plain", name].map(|name| report(&Desk::with(&duel_named(name)), "--against DUEL"));
    assert_eq!(markup(&hostile), markup(&plain));
    assert!(words(&hostile).matches(name).count() >= 5);
    for loader in ["<script", "<link", "<img", "src=", "url(", "@import", "http:", "https:"] {
        assert!(!plain.contains(loader), "{loader}");
    }
    assert_eq!(plain.matches("href=").count(), plain.matches("href=\"#").count());
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let desk = Desk::new();
    let first = report(&desk, "--against-variant Easy");
    let mut again = desk.command("report DUEL again.html --against-variant Easy");
    assert!(again.env("RAYON_NUM_THREADS", "1").output().unwrap().status.success());
    assert!(first == desk.read("again.html"));
}

#[cfg(unix)]
#[test]
fn the_command_on_the_sheet_remakes_it() {
    use std::path::Path;
    use std::process::Command;

    use guardsmith::analysis::Baseline;

    use guardsmith::model::Param;
    use guardsmith::report::SHEET_NAME;

    let desk = Desk::new();
    let file = "-it's a $duel.json";
    let mut document = duel();
    document["variants"] = with_ogre()["variants"].take();
    desk.write(file, &document);
    let tuning = host::load_tuning(&desk.path(file)).unwrap().tuning;
    let hard = Baseline::of(&tuning.with_variants(&["Hard".into()]));
    let mut pinned = Baseline { name: "-Pinned \"at\" `noon`".into(), tick_rate: 50, ..hard };
    pinned.values = pinned.values.with(Param::ParryWindow, 0.1 + 0.02).with(Param::ParryCost, -3.0);
    pinned.values.refill_while_recovering = true;
    let input = SheetInput::of(&tuning, &["Tower".into()], Some(pinned), Path::new(file), true);
    let (html, command) = (sheet(&input, &Progress::default()).unwrap(), input.command.unwrap());
    assert_has(&words(&html), &command);

    let programs = Path::new(env!("CARGO_BIN_EXE_guardsmith")).parent().unwrap();
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &command]).env("PATH", programs).current_dir(desk.path(""));
    crate::support::Run::from(shell.output().unwrap()).exits(0);
    assert!(html == desk.read(SHEET_NAME));
}

#[test]
fn a_baseline_that_no_flag_can_spell_gets_no_command() {
    let desk = Desk::new();
    let mut tuning = host::load_tuning(&desk.path(DUEL)).unwrap().tuning;
    let pinned = guardsmith::analysis::Baseline::of(&tuning);
    tuning.fights[0].attacks[0].swing.damage = 5.0;
    let input = SheetInput::of(&tuning, &[], Some(pinned), DUEL.as_ref(), true);
    assert_has(&words(&sheet(&input, &Progress::default()).unwrap()), "save the baseline as a file");
}

#[test]
fn a_large_file_stays_under_a_megabyte_and_says_what_was_left_out() {
    let long = |index: usize| format!("{index}{}", "<".repeat(500));
    let attacks: Vec<_> = (0..800).map(|index| json!({ "at": index, "damage": 1 + index % 40 })).collect();
    let holds: Vec<_> = (0..800).map(|index| json!({ "from": index as f64 + 0.6, "to": index as f64 + 1.1 })).collect();
    let fights =
        (1..14).map(|index| json!({ "name": long(index), "duration": 800, "attacks": attacks, "holds": holds }));
    let fights = Value::from_iter([json!({ "name": long(0), "duration": 1 })].into_iter().chain(fights));
    let goal = |index| json!({ "name": long(index), "fight": long(index % 12), "metric": "finalMeter", "max": 100 });
    let (goals, about) = (Value::from_iter((0..200).map(goal)), "&".repeat(2_000_000));
    let html = report(&Desk::with(&json!({ "runs": 2, "about": about, "fights": fights, "goals": goals })), "");
    assert!(html.len() < 1_000_000, "{}", html.len());
    assert_in_order(&words(&html), &["200 of 200 goals", "Left out for size", "not drawn here: "]);
}

#[test]
fn extreme_values_draw_no_broken_number() {
    let mut tuning = duel();
    tuning["goals"][0]["min"] = json!(-1e308);
    tuning["fights"][0]["attacks"][0] = json!({ "at": 0, "damage": 1e9, "startup": 1e300, "recovery": 1e308 });
    tuning["fights"][1] = json!({ "name": "Lone", "duration": 1e-9, "health": 1e-9 });
    let desk = Desk::with(&tuning);
    for flags in ["--set tickRate=1", "--set guardMeter=1e6 --against-set parryWindow=60s", "--set guardMeter=1e-9"] {
        let html = report(&desk, flags);
        let outlines = html.split(" d=\"").skip(1).map(|rest| rest.split_once('"').unwrap().0);
        assert!(outlines.clone().count() > 20);
        outlines.for_each(|outline| assert!(!outline.contains("NaN") && !outline.contains("inf"), "{outline}"));
    }
}

#[test]
fn a_preset_has_a_sheet_without_fights() {
    let desk = Desk::new();
    desk.run("export DUEL a.json").exits(0);
    desk.run("report a.json out.html").exits(0);
    let text = words(&desk.read("out.html"));
    assert_has(&text, "12 of 12 rule checks pass There are no goals");
    assert!(!text.contains("Who wins"));
}

#[test]
fn bad_use_leaves_files_alone() {
    let desk = Desk::new();
    desk.write("tuning.html", &duel());
    desk.run("report DUEL DUEL").refuses("must end in .html");
    desk.run("report tuning.html tuning.html").refuses("tuning.html");
    desk.run("report DUEL out.html --against missing.json").refuses("missing.json: no such file");
    desk.run("report DUEL out.html --against-name Old").refuses("--against");
    desk.run("report DUEL gone/out.html").refuses("does not exist");
    assert_eq!(desk.names(), [DUEL, "tuning.html"]);
}

#[test]
fn it_can_be_cancelled() {
    let progress = Progress::default();
    progress.cancel();
    let input = SheetInput::of(&Tuning::default(), &[], None, DUEL.as_ref(), true);
    assert_eq!(sheet(&input, &progress), Err(Cancelled));
}
