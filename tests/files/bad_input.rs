use guardsmith::format::read;
use guardsmith::host;
use guardsmith::model::{Fight, Param, Player, Tuning, lookup, validate};

use crate::{PRESET_JSON, PRESET_RON, TUNING_JSON, TUNING_RON, assert_mentions, refusal, tuning};

#[test]
fn an_error_names_the_file_the_position_the_place_and_the_range() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("a.tuning.RON");
    std::fs::write(&path, TUNING_RON.replace("startup: 0.7", "startup: -1")).unwrap();
    let cause = "fights[0].attacks[1].startup: -1 is out of range; it must be at least 0";
    assert_eq!(
        host::load_tuning(&path).unwrap_err().to_string(),
        format!("{}: line 56, column 105: {cause}", path.display())
    );
    assert_eq!(
        refusal(TUNING_JSON.replace("\"startup\": 0.7", "\"startup\": -1")),
        format!("line 56, column 109: {cause}")
    );
    assert_mentions(
        &host::load_tuning(&dir.path().join("gone.ron")).unwrap_err().to_string(),
        "gone.ron: no such file",
    );
    assert_mentions(&host::load_tuning(dir.path()).unwrap_err().to_string(), "is a folder");
}

#[test]
fn each_fault_is_named() {
    for (text, message) in [
        ("", "the file is empty"),
        ("\u{feff} \n", "the file is empty"),
        ("// soon\n", "the file is empty"),
        ("```json\n{}\n```", "begins with ( or {, but this begins with \"```json\""),
        ("[]", "expected a tuning or a preset"),
        ("{\"runs\": 5\n \"seed\": 1}", "not valid JSON"),
        ("(runs: 5\n seed: 1)", "line 2, column 2: not valid RON"),
        (
            "(values: (parryWindw: 1))",
            "column 11: values.parryWindw: unknown key \"parryWindw\" (did you mean \"parryWindow\"?)",
        ),
        ("(tickRate: 30,\n tick_rate: 30)", "line 2, column 2: tick_rate: duplicate key: tickRate is given twice"),
        (r#"{"runs": 5, "runs": 5}"#, "column 13: runs: duplicate key"),
        ("(values: (guardReduction: 80))", "it must be from 0 to 1 (did you mean 0.8?)"),
        ("(values: (guardMeter: 0))", "values.guardMeter: 0 is out of range; it must be above 0 and at most 1000000"),
        ("(values: (guardMeter: NaN))", "guardMeter: NaN is not a finite number"),
        (r#"{"typicalHit": 1e999}"#, "typicalHit: 1e999 is not a finite number"),
        (r#"{"values": {"guardMeter": null}}"#, "values.guardMeter: expected a number, but found no value"),
        (r#"{"values": null}"#, "values: expected a set of keys and values"),
        (r#"(values: (guardMeter: "9f"))"#, "\"9f\" is not a plain number"),
        ("(values: (breakTime: 150ms))", "breakTime: 150ms is not a value; put it in quotes"),
        ("(refillWhileRecovering: True)", "write true"),
        ("(tickRate: 59.94)", "tickRate: expected a whole number from 1 to 1000, but found 59.94"),
        ("(seed: -1)", "seed: expected a whole number from 0"),
        ("(skipChecks: [1, 99])", "skipChecks[1]: 99 is out of range; it must be from 1 to"),
        ("(values: (parryWindow: 9))", "parryWindow: 9 could be frames or seconds; write \"9f\" or \"9s\""),
        ("(values: (breakTime: 500))", "write \"500f\", \"500ms\" or \"500s\""),
        ("(runs 5)", "column 7: not valid RON: expected a colon after runs, but found 5"),
        ("(runs: 5", "expected a comma or ), but the file ends"),
        ("(runs: 5))", "expected the end of the file, but found )"),
        (r#"(name: "C:\games")"#, "write a backslash as"),
        ("(future: 1, version: 4)", "version 4, newer than the version 3"),
        ("(version: 0)", "version: 0 is out of range"),
        ("(parryWindow: 0.2, fights: [])", "the six values go inside values"),
        (r#"(fights: [(name: "a")])"#, "column 11: fights[0]: the key duration is missing"),
    ] {
        assert_mentions(&refusal(text), message);
    }
    assert_mentions(&read::parse(b"null", Some(guardsmith::format::Format::Json)).unwrap_err().to_string(), "no value");
}

#[test]
fn each_broken_rule_of_a_tuning_is_named() {
    for (old, new, message) in [
        ("name: \"Empty\"", "name: \"Duel\"", "fights[1].name: another fight is already named \"Duel\""),
        ("name: \"Empty\"", "name: \" \"", "fights[1].name: every fight needs a name"),
        ("duration: 6.0", "duration: 0", "fights[0].duration: 0 is out of range"),
        ("startMeter: 40.0", "startMeter: -1", "fights[0].startMeter"),
        ("frontArc: 120.0", "frontArc: 361", "from 0 to 360"),
        ("health: 150.0", "health: 0", "it must be above 0"),
        ("to: 1.5", "to: 0.5", "holds[0].to: a hold must end after it begins"),
        ("\"Turtling loses\"", "\"Parries land\"", "goals[1].name: another goal is already named"),
        ("fight: \"Duel\"", "fight: \"Dual\"", "(did you mean \"Duel\"?); the fights are Duel, Empty"),
        ("\"average\"", "\"avrage\"", "(did you mean \"average\"?); the players are script, idle"),
        ("\"parryShare\"", "\"fun\"", "unknown metric \"fun\"; the metrics are damageThrough, damageShare"),
        ("against: \"turtle\"", "against: turtle", "against: turtle is not a value; put it in quotes"),
        (", min: 0.6, max: 0.85", "", "goals[0]: a goal needs at least one bound"),
        ("min: 0.6", "min: 0.9", "above the max of 0.85"),
        (
            "me: (bias: -0.01, spread: 0.045, attempts: 24),",
            "",
            "goals[1].player: the player \"me\" needs a saved timing",
        ),
        ("spread: 0.045", "spread: -1", "players.me.spread"),
        ("guardMeter: 120.0", "guardMeter: 0", "variants[0].values.guardMeter"),
        ("variant: \"Easy\"", "variant: \"Hard\"", "exports[1].variant: unknown variant \"Hard\""),
    ] {
        assert_mentions(&refusal(TUNING_RON.replace(old, new)), message);
    }
}

#[test]
fn a_preset_needs_all_six_values_in_range() {
    for key in Param::SIX.map(Param::name) {
        let without: String = PRESET_RON.lines().filter(|line| !line.contains(key)).collect();
        assert_mentions(&refusal(without), &format!("the key {key} is missing"));
    }
    assert_mentions(
        &refusal(PRESET_JSON.replace("0.75", "75")),
        "line 7, column 3: guardReduction: 75 is out of range",
    );
}

#[test]
fn conflict_markers_are_named_as_such() {
    for text in [TUNING_RON, TUNING_JSON] {
        let (first, rest) = text.split_once('\n').unwrap();
        let merged = format!("{first}\n<<<<<<< HEAD\n=======\n>>>>>>> other\n{rest}");
        assert_mentions(&refusal(merged), "line 2, column 1: the file has git conflict markers");
        assert_mentions(&refusal(format!("<<<<<<< HEAD\n{text}=======\n")), "git conflict markers");
    }
}

#[test]
fn what_is_not_text_is_named_as_such() {
    assert_mentions(&refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "not a text file");
    assert_mentions(&refusal(b"\xEF\xBB\xBF(name: \"\xE9\")"), "starts as UTF-8 text but is damaged");
}

#[test]
fn a_message_stays_short_and_cannot_drive_the_terminal() {
    let message = refusal(format!("{{\"\\u001b[2J{}\": 1}}", "x".repeat(10_000)));
    assert!(message.len() < 500 && !message.contains(char::is_control), "{message}");
}

#[test]
fn validation_refuses_numbers_that_no_file_could_hold() {
    let mut edited = tuning(TUNING_RON);
    edited.fights[0].attacks[1].angle = f64::NAN;
    assert_eq!(validate(&edited).unwrap_err().place(), "fights[0].attacks[1].angle");
}

#[test]
fn names_are_found_in_any_spelling_and_the_exact_one_wins() {
    assert_eq!(lookup::key("PARRY_WINDOW"), Ok(Param::ParryWindow));
    assert_eq!(lookup::player("Break dodger"), Ok(Player::BreakDodger));
    let fights = ["boss", "Boss", "Épée duel"].map(|name| Fight::new(name, 1.0)).into();
    let tuning = Tuning { fights, ..Tuning::default() };
    assert_eq!((lookup::fight(&tuning, "Boss"), lookup::fight(&tuning, "épée-duel")), (Ok(1), Ok(2)));
    assert_mentions(&lookup::fight(&tuning, "BOSS").unwrap_err().to_string(), "the fights are boss, Boss");
    assert_mentions(&tuning.combination(&["Easy".into()]).unwrap_err().to_string(), "the file has no variants");
}
