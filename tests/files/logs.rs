use guardsmith::format::table::Options;
use guardsmith::format::table::log::{self, Ending, Log, LogFile, Press};
use guardsmith::model::Tuning;

const HEADER: &str = "tester,tick (60fps),event,enemy,move,damage,guardDamage,angle,outcome\n";
const ATTEMPT: &str = "\
A,100,begin,Knight,Slash,,,,
A,110,begin,Knight 2,Flurry,,,,
A,123,press,,,,,,
A,128,hit,Knight,Slash,22,30,0,parried
A,131,release,,,,,,
A,140,hit,Knight 2,Flurry,5,,90,unguarded
A,144,dodge,,,,,,
A,150,hit,Knight 2,,5,,90,dodged
A,154,end,Knight,Slash,,,,
A,160,died,,,,,,
";

fn read_files(texts: &[&[u8]]) -> Log {
    let file = |(index, bytes): (usize, &&[u8])| LogFile { name: format!("logs/{index}.csv"), bytes: bytes.to_vec() };
    let files = Vec::from_iter(texts.iter().enumerate().map(file));
    log::read(&files, None, &Options::default(), 50, &|_| true).unwrap()
}

fn read(rows: &str) -> Log {
    read_files(&[format!("{HEADER}{rows}").as_bytes()])
}

#[test]
fn events_become_an_attempt_at_the_stated_rate() {
    let log = read(ATTEMPT);
    let ([attempt], Some(60), []) = (&log.attempts[..], log.rate, &log.warnings[..]) else { panic!("{log:?}") };
    let at = |tick: u32| f64::from(tick) / 60.0;
    assert_eq!((attempt.ending, attempt.start, attempt.end), (Some(Ending::Died), at(100), at(160)));
    assert_eq!(attempt.presses, [Press { down: at(123), up: Some(at(131)) }]);
    assert_eq!(attempt.dodges, [at(144)]);
    assert_eq!(Vec::from_iter(attempt.uses.iter().map(|it| it.end)), [Some(at(154)), None]);
    let hits = attempt.hits.iter().map(|hit| (log.moves[hit.played].name.as_str(), hit.part, hit.guard_damage));
    assert_eq!(Vec::from_iter(hits), [("Slash", 0, Some(30.0)), ("Flurry", 0, None), ("Flurry", 1, None)]);
    assert_eq!((log.foes[1].as_str(), log.enemy_of(1, &Tuning::default())), ("Knight 2", "Knight"));
}

#[test]
fn attempts_are_the_same_whether_the_clock_runs_on_or_starts_again() {
    for later in [ATTEMPT.into(), ATTEMPT.replace("A,1", "A,11")] {
        let log = read(&format!("{ATTEMPT}A,165,release,,,,,,\n{}", later.replace("died", "won")));
        let endings = Vec::from_iter(log.attempts.iter().map(|it| (it.ending, it.hits.len())));
        assert_eq!((endings, log.warnings.len()), (vec![(Some(Ending::Died), 3), (Some(Ending::Won), 3)], 0));
    }
}

#[test]
fn rows_may_come_in_any_order() {
    let text = ATTEMPT.to_owned() + &ATTEMPT.replace("A,1", "A,11").replace("died", "won");
    let mut rows = Vec::from_iter(text.split_inclusive('\n'));
    rows.reverse();
    let times = |log: Log| Vec::from_iter(log.attempts.iter().map(|it| (it.start, it.end, it.hits.len(), it.ending)));
    assert_eq!(times(read(&rows.concat())), times(read(&text)));
    rows.sort_by_key(|row| row.split(',').nth(2));
    assert_eq!(times(read(&rows.concat())), times(read(&text)));
}

#[test]
fn a_log_cut_at_any_byte_keeps_every_whole_line() {
    let last = "Zoë,170,hit,\"Knight, old\",Slash,22,30,0,blocked";
    for length in 1..last.len() {
        let log = read_files(&[&[HEADER.as_bytes(), ATTEMPT.as_bytes(), &last.as_bytes()[..length]].concat()]);
        let is_all_there = length == last.len() - "blocked".len();
        assert_eq!(log.attempts[0], read(ATTEMPT).attempts[0]);
        assert_eq!(log.attempts.len(), 1 + usize::from(is_all_there), "{length}");
        assert!(is_all_there || log.warnings == ["1 line was cut short and passed over: the last, row 12"], "{log:?}");
    }
    assert_eq!(read(&format!("{ATTEMPT}{last}")).attempts.len(), 2);
}

#[test]
fn unknown_events_are_counted_and_dropped_frames_mark_their_attempt() {
    let log = read(&format!("A,1,jump,,,,,,\nA,2,dropped,,,,,,\nA,3,heal,,,,,,\n{ATTEMPT}{ATTEMPT}"));
    assert_eq!(log.warnings, ["unknown events, such as \"jump\", were passed over: 2 in all, from row 2"]);
    assert_eq!(Vec::from_iter(log.attempts.iter().map(|it| it.has_dropped_frames)), [true, false]);
}

#[test]
fn a_folder_is_one_log_with_one_name_for_each_tester() {
    let of = |name: &str| format!("{HEADER}{}", ATTEMPT.replace("A,", &format!("{name},")));
    let log = read_files(&[of("Zoë").as_bytes(), b"notes on Friday", HEADER.as_bytes(), of("ZOE\u{308}").as_bytes()]);
    assert_eq!((log.testers, log.attempts.len(), log.moves.len()), (vec!["Zoë".to_owned()], 2, 2));
    assert!(log.warnings[0].starts_with("1.csv was passed over: no header row"), "{:?}", log.warnings);
}

#[test]
fn sides_keep_the_order_in_which_they_were_played() {
    let rows = ["A", "B", "A", "B"].map(|side| format!("T,30,hit,{side}\nT,40,won,\n")).concat();
    let log = read_files(&[format!("tester,tick,event,side\n{rows}").as_bytes()]);
    assert_eq!(Vec::from_iter(log.attempts.iter().map(|it| log.sides[it.side].as_str())), ["A", "B", "A", "B"]);
}
