use std::fmt;
use std::path::Path;

use guardsmith_runtime::{Blow, FileRecorder, Guard, Recorder, Values};

const TICK: f64 = 1.0 / 60.0;

#[test]
fn a_log_has_the_guards_ticks_and_outcomes_and_keeps_names_as_text() {
    let (mut log, mut guard) = (String::new(), Guard::new(Values::default()));
    let mut recorder = Recorder::new(&mut log, "", 60);
    for tick in 0..60 {
        match tick {
            0 => recorder.begin("=Knight", "a \"b\",\nc"),
            28 => recorder.hit("Knight", "Cut", guard.take(Blow::new(22.5).with_guard_damage(30.0), true), -0.12349),
            29 => recorder.hit("", "", guard.hit(f64::NAN, true), f64::NAN),
            40 => recorder.dodged("Knight", "Cut"),
            54 => recorder.end("Knight", "Cut"),
            _ => {}
        }
        recorder.step(&mut guard, (23..31).contains(&tick), f64::from(TICK as f32));
    }
    recorder.finish(false);
    let expected = r#"tester,tick (60fps),event,enemy,move,damage,guardDamage,angle,outcome
"Tester",0,begin,"'=Knight","a ""b"", c",,,,
"Tester",23,press,"","",,,,
"Tester",28,hit,"Knight","Cut",22.5,30,-0.123,parried
"Tester",29,hit,"","",0,0,0,ignored
"Tester",31,release,"","",,,,
"Tester",40,hit,"Knight","Cut",,,,dodged
"Tester",54,end,"Knight","Cut",,,,
"Tester",60,died,"","",,,,
"#;
    assert_eq!(log, expected);
}

/// Takes so many bytes.
struct Disk(usize);

impl fmt::Write for Disk {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.checked_sub(text.len()).ok_or(fmt::Error)?;
        Ok(())
    }
}

#[test]
fn a_recorder_that_is_off_or_cannot_write_still_steps_the_guard() {
    for mut recorder in [Recorder::default(), Recorder::new(Disk(0), "A", 60), Recorder::new(Disk(80), "A", 60)] {
        let mut guard = Guard::new(Values::default());
        assert_eq!(recorder.step(&mut guard, true, TICK).count(), 1);
        assert!(!recorder.is_on());
    }
}

#[test]
fn each_sitting_has_a_file_that_holds_every_line_at_once() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sittings");
    _ = std::fs::remove_dir_all(&folder);
    let mut recorders = ["A", "B"].map(|tester| FileRecorder::in_folder(&folder, tester, 50).unwrap());
    recorders.iter_mut().for_each(|recorder| recorder.finish(true));
    let mut paths: Vec<_> = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let last_lines: Vec<_> =
        paths.iter().map(|path| std::fs::read_to_string(path).unwrap().lines().last().unwrap().to_owned()).collect();
    assert_eq!(last_lines, [r#""A",0,won,"","",,,,"#, r#""B",0,won,"","",,,,"#]);
    assert!(FileRecorder::in_folder(&paths[0], "A", 60).is_err());
}
