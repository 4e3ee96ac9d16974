//! Records the fight that every runtime's tests record, and is killed.

use guardsmith_runtime::{Blow, FileRecorder, Guard, Preset};

fn main() {
    let mut guard = Guard::new(Preset::from_json(include_str!("shinobi.guard.json")).unwrap().values);
    let mut recorder = FileRecorder::in_folder(std::env::var("PLAYTESTS").unwrap(), "Tester 1", 60).unwrap();
    let (enemy, name) = ("=Knight", "Épée,\n\"high\"");
    for tick in 0..480 {
        let (round, time) = (tick / 120, tick % 120);
        match time {
            6 => recorder.begin(enemy, name),
            30 if round == 3 => recorder.dodged(enemy, name),
            30 => recorder.hit(enemy, name, guard.take(Blow::new(22.125).with_guard_damage(10.0), true), -12.375),
            54 => recorder.end(enemy, name),
            _ => {}
        }
        recorder.step(&mut guard, (10 + 9 * round..40).contains(&time), 1.0 / 60.0);
    }
    recorder.finish(true);
    std::process::Command::new("sh").args(["-c", "kill -9 $PPID"]).status().unwrap();
}
