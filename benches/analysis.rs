//! The player table, the passing ranges and the solver, against a plain tick loop.
//!
//! `cargo bench --no-default-features --bench analysis`
//!
//! Ratios are of time on the clock. Processor time, summed over the threads, is steadier on a busy machine.

#[path = "analysis/plain_loop.rs"]
mod plain_loop;

use std::collections::BTreeSet;
use std::fmt;
use std::hint::black_box;
use std::time::Instant;

use guardsmith::analysis::{Judge, PlayerRow, Slider, Sweep, player_table, solve, sweeps};
use guardsmith::format::read;
use guardsmith::model::{Attack, Fight, Hold, Metric, Move, Param, Player, Tuning};
use guardsmith::presets::{self, BUNDLED};
use guardsmith::sim::{Progress, Schedule, Setup};
use rayon::prelude::*;

fn main() {
    let frozen = include_bytes!("../tests/commands/version1/standard.tuning.ron");
    let released = read::parse(frozen, None).expect("a released tuning opens").tuning;
    println!("{} threads, {} runs; best times", rayon::current_num_threads(), released.runs);
    // First, while the process's peak is still its own.
    memory(&presets::standard());
    against_the_plain_loop(&with_duel_repeated(&released, 3));
    against_step_by_step(&released);
    scaling(&presets::standard());
    println!("\n{:<16}{:>26}{:>26}{:>26}", "", "table", "ranges", "solve from afar");
    for tuning in BUNDLED.iter().map(|bundled| bundled.tuning()) {
        let times =
            [best(20, || table(&tuning, 0)).0, best(3, || ranges(&tuning)).0, best(1, || solve_from_afar(&tuning)).0];
        println!("{:<16}{}", tuning.name, times.map(|time| format!("{:>26}", time.to_string())).concat());
    }
}

fn against_the_plain_loop(minute: &Tuning) {
    let duel = &minute.fights[0];
    println!("\nA duel of {} s and {} attacks, with simple players", duel.duration, duel.attacks.len());
    let schedules = Vec::from_iter(minute.fights.iter().map(|it| Schedule::new(it, minute.tick_rate, &minute.values)));
    let setup = Setup::new(minute, None);
    let (fast, rows) = best(200, || table(minute, 0));
    let every_player = || rows.iter().map(|row| plain_loop::mean_damage(&schedules[0], &setup, row.player, setup.runs));
    let (plain, damages) = best(10, || Vec::from_iter(every_player()));
    for (row, damage) in rows.iter().zip(damages) {
        if matches!(row.player, Player::Idle | Player::Turtle | Player::Script) {
            assert!((row.stats[Metric::DamageThrough].mean - damage).abs() < 1e-6, "{:?}", row.player);
        }
    }
    compared("player table", fast, "the plain loop", plain);

    // The plain sweep shares runs between goals, plays a player without chance once, and leaves out the rule checks.
    let fight = |name: &str| minute.fight_index(name).expect("goals name fights");
    let players = minute
        .goals
        .iter()
        .flat_map(|it| it.against.into_iter().chain([it.player]).map(|player| (fight(&it.fight), player)));
    let trials = BTreeSet::from_iter(players);
    let plain_sweep = || {
        for values in every_step(minute) {
            for &(fight, player) in &trials {
                let runs = if setup.presses_vary(player) { setup.runs } else { 1 };
                black_box(plain_loop::mean_damage(&schedules[fight], &Setup { values, ..setup }, player, runs));
            }
        }
    };
    compared("six ranges", best(5, || ranges(minute)).0, "the plain sweep", best(1, plain_sweep).0);
}

/// Checking each step by itself, on all threads, is how the first release swept.
fn against_step_by_step(released: &Tuning) {
    println!("\nAgainst the first release's Standard, checked step by step");
    let judge = Judge::new(released, Setup::new(released, None));
    let check = |values| judge.verdict(values, &Progress::default()).expect("not cancelled").goals;
    let (plain, goals) = best(3, || every_step(released).into_par_iter().map(check).collect::<Vec<_>>());
    let (fast, swept) = best(5, || ranges(released));
    assert!(swept.iter().flat_map(|sweep| &sweep.steps).map(|step| &step.goals).eq(&goals));
    compared("its ranges", fast, "step by step", plain);
    let standard = presets::standard();
    compared("the bundled Standard's ranges", best(5, || ranges(&standard)).0, "step by step", plain);
    let (time, tried) = best(2, || solve_from_afar(released));
    row("solving it from afar", format!("{time}, {tried} sets"));
}

fn scaling(tuning: &Tuning) {
    println!("\nAn encounter's player table, with ten times");
    let fight = tuning.fights.iter().position(Fight::is_encounter).expect("Standard has an encounter");
    let mut longer = tuning.clone();
    longer.fights[fight].duration *= 10.0;
    let mut richer = tuning.clone();
    for enemy in &mut richer.enemies {
        let copy =
            |number| enemy.moves.iter().map(move |it| Move { name: format!("{} {number}", it.name), ..it.clone() });
        let copies = Vec::from_iter((1..10).flat_map(copy));
        enemy.moves.extend(copies);
    }
    // On one thread, so that the ratios do not depend on when the other cores are free.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started");
    let [usual, longer, richer] = [tuning, &longer, &richer].map(|it| pool.install(|| best(30, || table(it, fight)).0));
    for (name, time) in [("the duration", longer), ("the moves to draw from", richer)] {
        row(name, format!("{:.1} times as long (processor: {:.1})", time.wall / usual.wall, time.busy / usual.busy));
    }
}

fn memory(tuning: &Tuning) {
    println!("\nPeak resident memory, after an encounter's player table and all ranges");
    let fight = tuning.fights.iter().position(Fight::is_encounter).expect("Standard has an encounter");
    for (table_runs, range_runs) in [(200, 200), (200_000, 4_000)] {
        black_box(table(&Tuning { runs: table_runs, ..tuning.clone() }, fight));
        black_box(ranges(&Tuning { runs: range_runs, ..tuning.clone() }));
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        row(&format!("{table_runs} and {range_runs} runs"), peak.map_or("measured on Linux only", str::trim).into());
    }
}

/// In milliseconds.
#[derive(Clone, Copy)]
struct Time {
    wall: f64,
    busy: f64,
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = if self.wall < 10.0 { 2 } else { 0 };
        write!(f, "{:.decimals$} ms ({:.decimals$} busy)", self.wall, self.busy)
    }
}

/// The shortest time on the clock with the mean processor time, and the work's result.
fn best<T>(tries: u32, work: impl Fn() -> T) -> (Time, T) {
    let timed = |_| {
        let start = Instant::now();
        let result = black_box(work());
        (start.elapsed().as_secs_f64() * 1e3, result)
    };
    let before = processor_time();
    let (wall, result) =
        (0..tries).map(timed).min_by(|one, other| one.0.total_cmp(&other.0)).expect("one try at least");
    (Time { wall, busy: (processor_time() - before) / f64::from(tries) }, result)
}

/// Of all this process's threads, in milliseconds; no number where the system does not say.
fn processor_time() -> f64 {
    let of_thread = |thread: std::fs::DirEntry| {
        std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
    };
    std::fs::read_dir("/proc/self/task").map_or(f64::NAN, |all| all.flatten().filter_map(of_thread).sum::<f64>() / 1e6)
}

fn row(name: &str, figure: String) {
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

fn every_step(tuning: &Tuning) -> Vec<guardsmith::model::Values> {
    let steps = |key| Slider::tried(tuning, key).steps.into_iter().map(move |step| tuning.values.with(key, step));
    tuning.values.tunable().flat_map(steps).collect()
}

fn table(tuning: &Tuning, fight: usize) -> Vec<PlayerRow> {
    let orders = Schedule::of(tuning, &tuning.fights[fight]);
    player_table(&orders, &Setup::new(tuning, None), &Progress::default()).expect("not cancelled")
}

fn ranges(tuning: &Tuning) -> Vec<Sweep> {
    sweeps(tuning, None, &Progress::default()).expect("not cancelled")
}

/// Solves with three values far outside their ranges. Returns how many sets were tried.
fn solve_from_afar(tuning: &Tuning) -> usize {
    let far = [(Param::ParryWindow, 0.45), (Param::GuardMeter, 9.0 * tuning.typical_hit), (Param::BreakTime, 0.1)];
    let values = far.into_iter().fold(tuning.values, |values, (key, amount)| values.with(key, amount));
    let proposal = solve(&Tuning { values, ..tuning.clone() }, None, &BTreeSet::new(), &Progress::default());
    let proposal = proposal.expect("not cancelled");
    assert!(proposal.solved, "{}: {proposal:?}", tuning.name);
    proposal.tried
}
