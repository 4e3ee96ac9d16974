//! Whole commands, run as users run them, against a plain tick loop and against `check`.
//!
//! `cargo bench --no-default-features --bench analysis`, with `script`, `standard` or `boss` after `--` for one
//! part. The variable `BOSS` names another tuning to take the boss from.
//!
//! Ratios are of time on the clock. Processor time, summed over the threads, is steadier on a busy machine.

#[path = "analysis/plain_loop.rs"]
mod plain_loop;

use std::collections::BTreeSet;
use std::fmt;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Instant;

use guardsmith::analysis::{Detail, Judge, Slider, sweep};
use guardsmith::format::{Format, read, write};
use guardsmith::model::{Attack, Fight, Goal, Hold, Metric, Player, Tuning};
use guardsmith::presets;
use guardsmith::sim::{Progress, Schedule, Setup};
use serde_json::Value;

type Part = fn(&Path);

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let parts: [(&str, Part); 3] = [("script", on_a_script), ("standard", on_standard), ("boss", on_a_boss)];
    println!("{} threads; best times", rayon::current_num_threads());
    for (_, part) in parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        part(folder.path());
    }
}

fn on_a_script(folder: &Path) {
    let minute = with_duel_repeated(&opened(include_str!("../tests/commands/version1/standard.tuning.ron")), 3);
    let (duel, setup, file) = (&minute.fights[0], Setup::new(&minute, None), saved(folder, "minute", &minute));
    println!("\nA script of {} s and {} attacks", duel.duration, duel.attacks.len());
    let schedules = Vec::from_iter(minute.fights.iter().map(|it| Schedule::new(it, minute.tick_rate, &minute.values)));
    let plain = |fight: usize, setup: &Setup, player| {
        let runs = if setup.presses_vary(player) { setup.runs } else { 1 };
        plain_loop::mean_damage(&schedules[fight], setup, player, runs)
    };

    let (time, table) = command(3, "players", &file, &["--runs", "20000"]);
    let players = Vec::from_iter(Player::ALL.into_iter().filter(|it| table["players"][it.name()].is_object()));
    let many = Setup { runs: 20_000, ..setup };
    let timed = || players.iter().filter(|&&it| it != Player::Perfect).map(|&it| plain(0, &many, it)).sum::<f64>();
    compared("players, 20,000 runs", time, "the plain loop", best(1, timed).0);
    for player in [Player::Idle, Player::Turtle, Player::Script] {
        let damage = table["players"][player.name()]["damageThrough"]["mean"].as_f64().expect("a figure");
        assert!((damage - plain(0, &setup, player)).abs() < 1e-6, "the plain loop is another game for {player:?}");
    }

    // The plain sweep shares runs between goals, plays a player without chance once, and leaves out the rule checks.
    let fight = |goal: &Goal| minute.fight_index(&goal.fight).expect("goals name fights");
    let players =
        minute.goals.iter().flat_map(|it| it.against.into_iter().chain([it.player]).map(|who| (fight(it), who)));
    let trials = BTreeSet::from_iter(players);
    let plain_sweep = || {
        for key in minute.values.tunable() {
            for step in Slider::tried(&minute, key).steps {
                let setup = Setup { values: setup.values.with(key, step), ..setup };
                black_box(trials.iter().map(|&(fight, player)| plain(fight, &setup, player)).sum::<f64>());
            }
        }
    };
    compared("ranges", command(3, "ranges", &file, &[]).0, "the plain sweep", best(1, plain_sweep).0);
}

fn on_standard(folder: &Path) {
    let standard = presets::standard();
    let (file, enemy) = (saved(folder, "standard", &standard), &standard.enemies[0]);
    println!("\nStandard, {} runs", standard.runs);
    row("check", command(3, "check", &file, &[]).0);
    row("ranges", command(3, "ranges", &file, &[]).0);
    let key = format!("{}/{}/startup", enemy.name, enemy.moves[0].name);
    row("ranges of one wind-up", command(3, "ranges", &file, &["--key", &key]).0);
    row("  its first picture in the window", format!("{:.0} ms", first_picture(&standard, &key)));
    solve(
        &file,
        &["--set", "parryWindow=0.45", "--set", "guardMeter=180", "--set", "breakTime=0.1"],
        "solve from afar",
    );
    let fight = standard.fights.iter().find(|fight| fight.is_encounter()).expect("Standard has an encounter");
    let goal = Goal { max: Some(0.0), ..Goal::new("No harm", &fight.name, Player::Perfect, Metric::DamageThrough) };
    let demanding = Tuning { goals: [&standard.goals[..], &[goal]].concat(), ..standard.clone() };
    row("ranges, with a goal on perfect", command(1, "ranges", &saved(folder, "perfect", &demanding), &[]).0);
}

/// The milliseconds until a band is first drawn, with edges that are still rough.
fn first_picture(tuning: &Tuning, key: &str) -> f64 {
    let timed = |_| {
        let (start, first) = (Instant::now(), OnceLock::new());
        let slider = Slider::tried(tuning, tuning.freed(key).expect("it is a number").remove(0));
        let so_far = |_| _ = first.set(start.elapsed());
        sweep(&Judge::new(tuning, Setup::new(tuning, None)), &slider, Detail::Edges, &so_far, &Progress::default())
            .expect("nothing cancels it");
        first.get_or_init(|| start.elapsed()).as_secs_f64() * 1e3
    };
    (0..3).map(timed).fold(f64::MAX, f64::min)
}

fn on_a_boss(folder: &Path) {
    let other = std::env::var_os("BOSS").map(|path| std::fs::read_to_string(path).expect("BOSS names a tuning"));
    let boss = opened(other.as_deref().unwrap_or(include_str!("analysis/boss.tuning.ron")));
    println!("\nA boss of {} moves and {} goals", boss.enemies[0].moves.len(), boss.goals.len());
    let mended = solve(&saved(folder, "boss", &boss), &["--free", &boss.enemies[0].name], "solve, with the boss freed");
    let [check, ranges] =
        [(2, "check"), (1, "ranges")].map(|(tries, it)| command(tries, it, &mended, &["--runs", "2000"]).0);
    row("check, 2,000 runs", check);
    let [wall, busy] = [ranges.wall / check.wall, ranges.busy / check.busy];
    row("ranges, 2,000 runs", format!("{ranges}: {wall:.1} checks (processor: {busy:.1})"));
}

/// Returns the file that it wrote or, if none, the one that it read.
fn solve(file: &Path, flags: &[&str], name: &str) -> PathBuf {
    let out = file.with_extension("solved.ron");
    let (time, result) = command(1, "solve", file, &[&[out.to_str().expect("the path is text")], flags].concat());
    if result["solved"] != true {
        row(name, format!("{time}, {} sets, NOT SOLVED: {}", result["tried"], result["conflicts"]));
        return file.into();
    }
    row(
        name,
        format!("{time}, {} sets, {} changes", result["tried"], result["changes"].as_array().map_or(0, Vec::len)),
    );
    out
}

fn opened(text: &str) -> Tuning {
    read::parse(text.as_bytes(), None).expect("it is a tuning").tuning
}

fn saved(folder: &Path, name: &str, tuning: &Tuning) -> PathBuf {
    let path = folder.join(format!("{name}.tuning.ron"));
    std::fs::write(&path, write::tuning(tuning, Format::Ron)).expect("the folder can be written to");
    path
}

fn command(tries: u32, name: &str, file: &Path, flags: &[&str]) -> (Time, Value) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_guardsmith-cli"));
    command.arg(name).arg(file).args(flags).arg("--json");
    let (time, output) = best(tries, || command.output().expect("the program starts"));
    let printed = serde_json::from_slice(&output.stdout);
    (time, printed.unwrap_or_else(|_| panic!("{name}: {}", String::from_utf8_lossy(&output.stderr))))
}

/// In milliseconds.
#[derive(Clone, Copy)]
struct Time {
    wall: f64,
    busy: f64,
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0} ms ({:.0} busy)", self.wall, self.busy)
    }
}

/// The shortest time on the clock with the mean processor time, and the work's result.
fn best<T>(tries: u32, mut work: impl FnMut() -> T) -> (Time, T) {
    let timed = |_| {
        let start = Instant::now();
        let result = black_box(work());
        (start.elapsed().as_secs_f64() * 1e3, result)
    };
    let before = processor_time().unwrap_or(f64::NAN);
    let (wall, result) =
        (0..tries).map(timed).min_by(|one, other| one.0.total_cmp(&other.0)).expect("one try at least");
    (Time { wall, busy: (processor_time().unwrap_or(f64::NAN) - before) / f64::from(tries) }, result)
}

/// Of this process and its finished children, in milliseconds. Only Linux says, in hundredths of a second.
fn processor_time() -> Option<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let times = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(4);
    times.map(|hundredths| Some(10.0 * hundredths.parse::<f64>().ok()?)).sum()
}

fn row(name: &str, figure: impl fmt::Display) {
    println!("  {name:<34}{figure}");
}

fn compared(name: &str, fast: Time, other_name: &str, other: Time) {
    let [wall, busy] = [other.wall / fast.wall, other.busy / fast.busy];
    row(name, format!("{fast}; {other_name} takes {other}: {wall:.1} times as long (processor: {busy:.1})"));
}

fn with_duel_repeated(tuning: &Tuning, times: u32) -> Tuning {
    let duel = &tuning.fights[0];
    let starts = || (0..times).map(|time| f64::from(time) * duel.duration);
    let attacks = |start| duel.attacks.iter().map(move |attack| Attack { at: attack.at + start, ..attack.clone() });
    let holds = |start| duel.holds.iter().map(move |hold| Hold { from: hold.from + start, to: hold.to + start });
    let mut longer = tuning.clone();
    longer.fights[0] = Fight {
        duration: duel.duration * f64::from(times),
        attacks: starts().flat_map(attacks).collect(),
        holds: starts().flat_map(holds).collect(),
        ..duel.clone()
    };
    longer
}
