use std::collections::BTreeSet;

use guardsmith::host;
use guardsmith::model::{Metric, Tuning};
use guardsmith::report::{SheetInput, sheet};
use guardsmith::sim::{Cancelled, Progress};
use serde_json::{Value, json};

use crate::diff::with_ogre;
use crate::support::{DUEL, Desk, assert_has, duel, duel_named, number};

fn report(desk: &Desk, flags: &str) -> String {
    desk.run(&format!("report DUEL out.html {flags}")).exits(0).prints("Wrote out.html");
    desk.read("out.html")
}

/// What a reader sees, with a space for each tag.
fn words(html: &str) -> String {
    let body = html.split_once("</style>").unwrap().1;
    let text: Vec<_> = body.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    let entities = [("&#60;", "<"), ("&#62;", ">"), ("&#34;", "\""), ("&#39;", "'"), ("&#38;", "&")];
    entities.into_iter().fold(text.join(" "), |text, (entity, letter)| text.replace(entity, letter))
}

/// The names of all tags and attributes.
fn markup(html: &str) -> BTreeSet<&str> {
    let tags = html.split('<').skip(1).map(|piece| piece.split_once('>').unwrap().0);
    tags.flat_map(|tag| tag.split('"').step_by(2)).flat_map(str::split_whitespace).collect()
}

#[test]
fn it_has_every_part_with_the_verdict_first() {
    let text = words(&report(&Desk::new(), ""));
    let mut rest = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "Passes 3 of 3 goals and 12 of 12 rule checks pass",
        "Is it unfair? The average player survives every run",
        "Does it have an answer? Perfect play survives, but takes damage in 1 of 2 fights.",
        "How sure is it?",
        "Which evidence is real? Everything here is simulated.",
        "Their timing errors are assumptions",
        "Parry window 0.15 s · 9 f",
        "Designer's note Feels fair.",
        "a matter of taste",
        "Players in Sword",
        "Breaks once The fight's own run",
        "Nothing lands during a break",
        "12. Hits without damage do nothing",
        "The chance to parry",
        "1 parried, 1 blocked, 1 broke the guard; 64 damage through",
        "meter 40 < 50: broke",
        "hit > meter ×1",
        "A typical run of the average player",
        "The players are simulated",
        "new player 100 ms, average 60 ms, expert 30 ms",
        "Tick rate 60 Hz",
        "Refill while recovering off",
        "Runs 100 of each random player",
        "Seed 1",
        concat!("Guardsmith ", env!("CARGO_PKG_VERSION")),
        "guardsmith report duel.tuning.json review.html",
    ] {
        assert_has(&rest, part);
        rest = rest.split_once(part).unwrap().1.into();
    }
}

#[test]
fn its_figures_are_those_of_check_ranges_and_players() {
    let desk = Desk::new();
    let text = words(&report(&desk, ""));
    let share = |value: &Value| Metric::ParryShare.show(number(value));
    let goal = &desk.json("check DUEL")["goals"][0];
    let [value, error, margin] = ["value", "error", "margin"].map(|field| share(&goal[field]));
    assert_has(&text, &format!("at least 60% in Lone {value} ± {error} {margin} to spare"));

    let ranges = &desk.json("ranges DUEL")["ranges"];
    let [from, to] = ["from", "to"].map(|edge| (number(&ranges["parryWindow"][0][edge]) * 60.0).round());
    assert_has(&text, &format!("{from}–{to} f passes. Below, Learnable fails; above, Not free fails."));
    let [from, to] = ["from", "to"].map(|edge| number(&ranges["guardMeter"][0][edge]));
    assert_has(&text, &format!("Guard meter 60 {from}–{to} blocks three hits of 20"));

    let damage = &desk.json("players DUEL")["players"]["novice"]["damageShare"];
    let row = text.split_once("large timing error").unwrap().1.split_once("Average player").unwrap().0;
    assert_has(row, &format!("{} ± {}", share(&damage["mean"]), share(&damage["error"])));
}

#[test]
fn it_says_who_dies_of_what_and_covers_encounters_rules_and_variants() {
    let mut tuning = with_ogre();
    tuning["players"] = json!({ "model": "measured", "testers": { "bias": 0.008, "spread": 0.045, "attempts": 412 } });
    tuning["values"] = json!({ "parryCost": -5 });
    let desk = Desk::with(&tuning);
    let text = words(&report(&desk, "--variant Tower"));
    let deaths = &desk.json("players DUEL --variant Tower --fight Cave")["players"]["average"]["deathShare"]["mean"];
    for part in [
        &format!("Cave. An average player dies in {:.0}% of runs", number(deaths) * 100.0),
        "Ogre: Grab unblockable",
        "Ogre: Stomp unparryable",
        "No. Even perfect play dies in 1 of 3 fights.",
        "Testers. Timed from 412 real attempts in a playtest: on average 8 ms late, with a spread of 45 ms.",
        "Dunovan",
        "Parry cost -5 Meter that a parry takes",
        "Designer's note for Tower A wall.",
        "Tower Shield Guard meter 100 Guard meter: A wall.",
        "Tower, Hard",
        "the table's figures are over 30 orders",
        "Swipe, hit 2, 5 at",
        "First break: never.",
    ] {
        assert_has(&text, part);
    }
    assert!(!text.contains("Assumed timing error") && !text.contains("are assumptions"));
}

#[test]
fn a_baseline_with_another_attack_shows_what_that_does() {
    let (desk, mut old) = (Desk::new(), duel());
    old["fights"][0]["attacks"][3]["damage"] = 20.into();
    desk.write("old.json", &old);
    let text = words(&report(&desk, "--against old.json"));
    assert_has(&text, "Changed from the baseline, which passes 2 of 3 goals: 1 attack.");
    assert_has(&text, "at 4 s in Sword” damage 20 → 50");
    assert_has(&text, "(baseline: blocked)");
    assert!(!text.split_whitespace().any(|word| word == "tie"));
}

#[test]
fn a_baseline_shows_what_changed() {
    let desk = Desk::new();
    desk.run("export DUEL old.json --set tickRate=30").exits(0);
    let text = words(&report(&desk, "--set guardMeter=100 --against old.json"));
    assert_has(&text, "Fails 2 of 3 goals and 12 of 12 rule checks pass Failing: Breaks once");
    assert_has(&text, "from the baseline, which passes 3 of 3 goals");
    assert_has(&text, "from 30 Hz to 60 Hz. Each side runs at its own rate.");
    assert_has(&text, "Guard reduction 80% nowhere");
    assert_has(&text, "Guard meter 100 was 60");
    assert_has(&text, "0 1 short pass 1 −1");
    assert_has(&text, "(baseline: broke)");
}

#[test]
fn a_note_for_another_value_is_flagged() {
    let mut tuning = duel();
    tuning["reasonsWrittenFor"] = json!({ "parryWindow": 0.15 });
    let desk = Desk::with(&tuning);
    assert!(!report(&desk, "").contains("Written for"));
    assert_has(&words(&report(&desk, "--set parryWindow=10f")), "Feels fair. Written for 0.15 s · 9 f");
}

#[test]
fn names_stay_text_and_nothing_is_loaded() {
    let name = "</title></style></svg><script src=\"//x\">'\" onload=\"x &amp; 騎士";
    let [plain, hostile] = ["Plain", name].map(|name| report(&Desk::with(&duel_named(name)), "--against DUEL"));
    assert_eq!(markup(&hostile), markup(&plain));
    assert!(words(&hostile).matches(name).count() >= 8);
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
    assert_has(&words(&sheet(&input, &Progress::default()).unwrap()), "To remake this sheet No command can");
}

#[test]
fn a_large_file_stays_under_a_megabyte_and_says_what_was_left_out() {
    let long = |index: usize| format!("{index}{}", "<".repeat(500));
    let attacks: Vec<_> = (0..800).map(|index| json!({ "at": index, "damage": 1 + index % 40 })).collect();
    let holds: Vec<_> = (0..800).map(|index| json!({ "from": index as f64 + 0.6, "to": index as f64 + 1.1 })).collect();
    let fights =
        (1..70).map(|index| json!({ "name": long(index), "duration": 800, "attacks": attacks, "holds": holds }));
    let fights = Value::from_iter([json!({ "name": long(0), "duration": 1 })].into_iter().chain(fights));
    let goal = |index| json!({ "name": long(index), "fight": long(0), "metric": "finalMeter", "max": 100 });
    let (goals, about) = (Value::from_iter((0..1000).map(goal)), "&".repeat(2_000_000));
    let html = report(&Desk::with(&json!({ "runs": 2, "about": about, "fights": fights, "goals": goals })), "");
    assert!(html.len() < 1_000_000, "{}", html.len());
    let (text, drawn) = (words(&html), html.matches("id=\"fight-").count());
    assert!(drawn >= 3, "{drawn}");
    assert_has(&text, "1000 of 1000 goals");
    assert_has(&text, "Goals left out for size");
    assert_has(&text, &format!("with their findings: {}.", 70 - drawn));
}

#[test]
fn extreme_values_draw_no_broken_number() {
    let mut tuning = duel();
    tuning["goals"][0]["min"] = json!(-1e308);
    tuning["fights"][0]["attacks"][0] = json!({ "at": 0, "damage": 1e9, "startup": 1e300, "recovery": 1e308 });
    tuning["fights"][1] = json!({ "name": "Lone", "duration": 1e-9, "health": 1e-9 });
    let desk = Desk::with(&tuning);
    for flags in ["--set tickRate=1", "--set guardMeter=1e6 --against-set parryWindow=60", "--set guardMeter=1e-9"] {
        let html = report(&desk, flags);
        let outlines = html.split(" d=\"").skip(1).map(|rest| rest.split_once('"').unwrap().0);
        assert!(outlines.clone().count() > 50);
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
    assert!(!text.contains("Players in"));
}

#[test]
fn bad_use_leaves_files_alone() {
    let desk = Desk::new();
    desk.write("tuning.html", &duel());
    desk.run("report DUEL DUEL").refuses("must end in .html");
    desk.run("report tuning.html tuning.html").refuses("was left alone");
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
