use guardsmith::format::table;
use guardsmith::model::{Attack, Fight, Tuning, limits, validate};

use crate::{assert_mentions, refusal, tuning};

#[test]
fn numbers_load_at_their_limit_and_not_past_it() {
    for (template, limit) in [
        ("(tickRate: N)", 1_000),
        ("(runs: N)", 1_000_000),
        (r#"(fights: [(name: "a", duration: N)])"#, 3_600),
        (r#"(fights: [(name: "a", duration: 1, attacks: [(at: 0, damage: N)])])"#, 1_000_000_000),
    ] {
        tuning(template.replace('N', &limit.to_string()));
        assert_mentions(&refusal(template.replace('N', &(limit + 1).to_string())), "is past the limit");
    }
}

/// The items are not even of the right kind, so it is the count that refuses them.
#[test]
fn long_lists_are_refused_as_they_are_parsed() {
    for (key, limit, words) in [
        ("fights", limits::FIGHTS, "1,000 fights"),
        ("Goals", limits::GOALS, "1,000 goals"),
        ("attacks", limits::ATTACKS, "100,000 attacks"),
        ("holds", limits::HOLDS, "100,000 holds"),
        ("combos", limits::COMBOS, "2,000 combos"),
        ("moves", 84_000, "20,000 moves"),
        ("enemies", 33_000, "1,000 enemies"),
    ] {
        let half = "1,".repeat(limit / 2);
        assert_mentions(&refusal(format!("(a: ({key}: [{half}]), b: ({key}: [{half} 1]))")), words);
        assert_mentions(&refusal(format!("{{\"{key}\": [{half}{half} 1]}}")), words);
        assert!(!refusal(format!("({key}: [{half}{half}])")).contains("too many"));
    }
    assert_mentions(&refusal(format!("(skipChecks: [{}])", "1,".repeat(2_100_000))), "too many entries");
}

#[test]
fn deep_nesting_is_refused() {
    for open in ["(", "[", "{\"a\":", "Some("] {
        assert_mentions(&refusal(open.repeat(100_000)), "the limit is 64 levels");
    }
    assert_mentions(&refusal(format!("(name: {}{})", "[".repeat(63), "]".repeat(63))), "expected text");
}

#[test]
fn a_large_file_is_refused() {
    let bytes = vec![b' '; limits::FILE_BYTES + 1];
    assert_mentions(&refusal(&bytes), "32 MB");
    assert_mentions(&table::read(&bytes, 60).unwrap_err().to_string(), "32 MB");
}

#[test]
fn a_long_table_is_refused() {
    let text = format!("at,damage\n{}", "1,1\n".repeat(limits::ATTACKS + 1));
    assert_mentions(&table::read(text.as_bytes(), 60).unwrap_err().to_string(), "row 100002: too many attacks");
}

#[test]
fn an_edit_cannot_pass_the_limit_on_all_fights_together() {
    let half = |name| Fight { attacks: vec![Attack::new(0.0, 1.0); limits::ATTACKS / 2], ..Fight::new(name, 1.0) };
    let mut tuning = Tuning { fights: vec![half("a"), half("b")], ..Tuning::default() };
    assert_eq!(validate(&tuning), Ok(()));
    tuning.fights.push(Fight { attacks: vec![Attack::new(0.0, 1.0)], ..Fight::new("c", 1.0) });
    assert_mentions(validate(&tuning).unwrap_err().cause(), "100,000 attacks");
}
