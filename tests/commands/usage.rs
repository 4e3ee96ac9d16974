//! What all commands share: arguments, bad input, and the terminal.

use std::process::Stdio;

use serde_json::json;

use crate::support::{DUEL, Desk, Run, assert_has, duel, duel_named};

const READERS: [&str; 9] = [
    "simulate DUEL",
    "check DUEL",
    "export DUEL out.guard.json",
    "players DUEL",
    "ranges DUEL",
    "solve DUEL out.tuning.json",
    "diff DUEL DUEL",
    "report DUEL out.html",
    "import DUEL attacks.csv out.tuning.json",
];

#[test]
fn every_command_has_help_with_an_example() {
    let desk = Desk::new();
    for command in READERS.map(|line| line.split(' ').next().unwrap()).into_iter().chain(["schema"]) {
        desk.run("--help").exits(0).prints(&format!(" {command} "));
        desk.run(&format!("{command} --help")).exits(0).prints(&format!("Examples: guardsmith {command} "));
    }
    desk.run("--version").exits(0).prints(env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_misspelt_command_gets_a_suggestion() {
    let desk = Desk::new();
    desk.run("chek DUEL").refuses("did you mean \"check\"?");
    desk.run("solv").refuses("did you mean the command \"solve\"?");
    desk.run("export").refuses("<FILE>");
}

#[test]
fn the_editor_is_not_opened_on_bad_input() {
    let desk = Desk::new();
    desk.run("missing.ron").refuses("missing.ron: no such file");
    desk.run("DUEL --set guardMeter=0").refuses("must be above 0");
    desk.run("--set guardMeter=5").refuses("<FILE>");
}

#[test]
fn bad_files_are_refused_and_nothing_is_written() {
    let many_fights: Vec<_> = (0..1001).map(|index| json!({ "name": index.to_string(), "duration": 1 })).collect();
    let cases = [
        (String::new(), "empty"),
        ("{\"values\": {\"parryWindw\": 0.1}}".into(), "did you mean \"parryWindow\"?"),
        ("{\"version\": 99}".into(), "version"),
        ("{\"runs\": 1000001}".into(), "past the limit"),
        (json!({ "fights": many_fights }).to_string(), "1,000 fights"),
        ("[".repeat(100_000), "64"),
    ];
    for (text, cause) in cases {
        let desk = Desk::new();
        desk.write(DUEL, &text);
        for line in READERS {
            let run = desk.run(line);
            assert_has(&run.err, DUEL);
            run.refuses(cause);
        }
        assert_eq!(desk.names(), [DUEL]);
    }
}

#[test]
fn every_command_checks_its_overrides() {
    let desk = Desk::new();
    for line in READERS {
        desk.run(&format!("{line} --set parryWindow=-1")).refuses("must be from 0 to 60");
        desk.run(&format!("{line} --variant Esy")).refuses("did you mean \"Easy\"?");
    }
    for (assignment, cause) in [
        ("parryWindow", "KEY=VALUE"),
        ("parryWindw=1", "did you mean \"parryWindow\"?"),
        ("parryWindow=80%", "is not a time"),
        ("parryWindow=NaN", "is not a number"),
        ("guardReduction=80", "did you mean 0.8?"),
        ("tickRate=0", "whole number from 1"),
        ("tickRate=59.5", "whole number from 1"),
        ("tickRate=1001", "limit of 1000"),
    ] {
        desk.run(&format!("check DUEL --set {assignment}")).refuses(cause);
    }
    assert_eq!(desk.names(), [DUEL]);
}

#[test]
fn overrides_take_units_and_the_tick_rate_goes_first() {
    let desk = Desk::new();
    let sets = "--set parryWindow=6f --set lower_time=250ms --set guardReduction=75% --set tickRate=30";
    desk.run(&format!("export DUEL a.json --variant easy {sets} --set guardMeter=1 --set guardMeter=70")).exits(0);
    let preset = desk.read_json("a.json");
    let found =
        ["name", "parryWindow", "lowerTime", "guardReduction", "guardMeter", "tickRate"].map(|key| &preset[key]);
    assert_eq!(json!(found), json!(["Duel (Easy)", 0.2, 0.25, 0.75, 70.0, 30]));
}

#[test]
fn warnings_go_to_standard_error() {
    let mut tuning = duel();
    tuning["fights"][1]["attacks"] = json!([{ "at": 1, "damage": 20 }, { "at": 9, "damage": 20 }]);
    let run = Desk::with(&tuning).run("check DUEL --json").exits(0);
    assert_has(&run.err, "warning: duel.tuning.json: fight \"Lone\": the attack at 9 s is past the duration");
    assert_eq!(run.json()["passed"], true);
}

#[test]
fn names_cannot_steer_a_terminal() {
    let desk = Desk::with(&duel_named("a\u{1b}[2J\u{9b}\u{7}\r\n\u{202e}z"));
    for line in ["simulate DUEL", "simulate DUEL --csv", "check DUEL", "players DUEL", "ranges DUEL", "diff DUEL DUEL"]
    {
        let out = desk.run(line).prints("[2J z").out;
        assert!(!out.contains(['\u{1b}', '\u{9b}', '\u{7}', '\r', '\u{202e}']), "{line}");
    }
    desk.run("simulate DUEL --fight other").refuses("a [2J z");
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_status() {
    let desk = Desk::new();
    for (line, status) in [("simulate DUEL --csv", 0), ("check DUEL --set guardMeter=5", 1), ("schema tuning", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(desk.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap());
        assert_eq!(run.exits(status).err, "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn results_that_cannot_be_written_are_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Run::from(Desk::new().command("check DUEL").stdout(full).output().unwrap()).refuses("cannot print the results");
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let desk = Desk::new();
    for line in ["players DUEL --json", "ranges DUEL --csv", "diff DUEL --against-set parryWindow=7f --json"] {
        let [one, three] = ["1", "3"]
            .map(|threads| Run::from(desk.command(line).env("RAYON_NUM_THREADS", threads).output().unwrap()).exits(0));
        assert_eq!(one.out, three.out);
    }
}

#[test]
fn schema_prints_the_published_schemas() {
    let desk = Desk::new();
    let published = [
        ("tuning", include_str!("../../schemas/tuning.schema.json")),
        ("preset", include_str!("../../schemas/preset.schema.json")),
    ];
    for (kind, schema) in published {
        assert!(desk.run(&format!("schema {kind}")).exits(0).out == schema.replace("\r\n", "\n"), "{kind} differs");
    }
    desk.run("schema vectors").refuses("tuning, preset");
}

/// The table is a pipe, so the command waits in the middle of its work until the file has been edited.
#[cfg(unix)]
#[test]
fn an_edit_made_while_a_command_runs_is_not_replaced() {
    use std::io::Write;

    let desk = Desk::new();
    assert!(std::process::Command::new("mkfifo").arg(desk.path("attacks.csv")).status().unwrap().success());
    let import = desk.command("import DUEL attacks.csv DUEL").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut table = std::fs::File::options().write(true).open(desk.path("attacks.csv")).unwrap();
    desk.write(DUEL, &duel_named("Edited"));
    table.write_all(b"at,damage\n1,20\n").unwrap();
    drop(table);
    Run::from(import.unwrap().wait_with_output().unwrap()).refuses("in the meantime, so it was left alone");
    assert_eq!(desk.read_json(DUEL), duel_named("Edited"));
}

#[cfg(target_os = "linux")]
#[test]
fn no_temporary_file_outlasts_an_interruption_or_the_write_after_a_kill() {
    use std::process::Command;

    let desk = Desk::with(&json!({ "tickRate": 1000, "fights": [{ "name": "Long", "duration": 3600 }] }));
    for signal in ["INT", "TERM", "KILL"] {
        // A test run in the background inherits ignored signals.
        let mut command = Command::new("env");
        command.args(["--default-signal", env!("CARGO_BIN_EXE_guardsmith"), "vectors", DUEL, "vectors.json"]);
        let mut vectors = command.current_dir(desk.path("")).spawn().unwrap();
        while desk.names()[0] == DUEL || desk.path(&desk.names()[0]).metadata().unwrap().len() == 0 {
            assert_eq!(vectors.try_wait().unwrap(), None, "it ended before it could be interrupted");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert!(
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", vectors.id())]).status().unwrap().success()
        );
        assert!(!vectors.wait().unwrap().success());
        assert_eq!(desk.names().len(), if signal == "KILL" { 2 } else { 1 }, "{signal}");
    }
    desk.run("export DUEL out.json").exits(0);
    assert_eq!(desk.names(), [DUEL, "out.json"]);
}
