//! The player table, the passing ranges, the solver and the review sheet, against a plain tick loop over the same runtime.
//!
//! `cargo bench --no-default-features --bench analysis`

#[path = "../tests/simulation/plain.rs"]
mod plain;

use std::collections::{BTreeSet, HashMap};
use std::hint::black_box;
use std::time::Instant;

use guardsmith::analysis::{PlayerRow, Slider, Sweep, player_table, rule_checks, solve, sweeps};
use guardsmith::model::{Attack, Fight, Goal, Hold, Metric, Param, Player, Tuning};
use guardsmith::presets::{self, BUNDLED};
use guardsmith::report::{SheetInput, sheet};
use guardsmith::sim::{Orders, Progress, Schedule, Setup};
use plain::{Figures, PlainFight};

/// What the plain loop is allowed to leave out.
#[derive(Clone, Copy, PartialEq)]
enum Thrift {
    /// Every player, for every goal, is run the full number of times.
    None,
    /// A player without randomness is run once, and goals share runs.
    SharedRuns,
}

fn main() {
    let standard = presets::standard();
    let minute = with_duel_repeated(&standard, 3);
    println!("{} threads, {} runs; best times\n", rayon::current_num_threads(), standard.runs);
    // First, while the process's peak is still its own.
    memory(&standard);

    let duel = &minute.fights[0];
    println!("\nA duel of {} s and {} attacks", duel.duration, duel.attacks.len());
    let (table_ms, rows) = best(200, || table(&minute));
    let (ranges_ms, swept) = best(5, || ranges(&minute));
    row("player table", format!("{table_ms:.2} ms"));
    for (thrift, name) in PLAIN_LOOPS {
        let (plain_ms, plain) = best(20, || plain_table(&minute, thrift));
        agree(rows.iter().flat_map(|row| Metric::ALL.map(|metric| row.stats[metric].mean)), plain.concat());
        row(name, format!("{plain_ms:.2} ms, {:.1} times as long", plain_ms / table_ms));
    }
    row("all six ranges", format!("{ranges_ms:.0} ms"));
    for (thrift, name) in PLAIN_LOOPS {
        let (plain_ms, plain) = best(if thrift == Thrift::None { 1 } else { 3 }, || plain_sweeps(&minute, thrift));
        agree(
            swept.iter().flat_map(|sweep| &sweep.steps).flat_map(|step| &step.goals).map(|goal| goal.value.mean),
            plain,
        );
        row(name, format!("{plain_ms:.0} ms, {:.1} times as long", plain_ms / ranges_ms));
    }
    // On one thread, so that the ratio does not depend on when the other cores are free.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started");
    let [short_ms, long_ms] =
        [minute, with_duel_repeated(&standard, 30)].map(|tuning| one_thread.install(|| best(100, || table(&tuning)).0));
    row("table, ten times the attacks", format!("{:.1} times as long", long_ms / short_ms));

    println!(
        "\n{:<16}{:>10}{:>10}{:>10}{:>16}{:>10}",
        "", "table ms", "ranges ms", "solve ms", "sheet / ranges", "sheet kB"
    );
    for tuning in BUNDLED.iter().map(|bundled| bundled.tuning()) {
        let ranges_ms = best(5, || ranges(&tuning)).0;
        let (table_ms, solve_ms) = (best(50, || table(&tuning)).0, best(2, || solve_from_afar(&tuning)).0);
        let input = SheetInput { tuning, baseline: None, command: String::new() };
        let (sheet_ms, html) = best(5, || sheet(&input, &Progress::default()).expect("not cancelled"));
        let (name, ratio, size) = (&input.tuning.name, sheet_ms / ranges_ms, html.len() / 1000);
        println!("{name:<16}{table_ms:>10.2}{ranges_ms:>10.0}{solve_ms:>10.0}{ratio:>16.2}{size:>10}");
    }
}

const PLAIN_LOOPS: [(Thrift, &str); 2] =
    [(Thrift::None, "  plain loop"), (Thrift::SharedRuns, "  plain loop that shares runs")];

fn row(name: &str, figure: String) {
    println!("  {name:<32}{figure}");
}

/// The shortest time in milliseconds, and the work's result.
fn best<T>(tries: u32, work: impl Fn() -> T) -> (f64, T) {
    let timed = |_| {
        let start = Instant::now();
        let result = black_box(work());
        (start.elapsed().as_secs_f64() * 1e3, result)
    };
    (0..tries).map(timed).min_by(|one, other| one.0.total_cmp(&other.0)).expect("at least one try")
}

fn agree(fast: impl Iterator<Item = f64>, plain: Vec<f64>) {
    let fast: Vec<f64> = fast.collect();
    assert_eq!(fast.len(), plain.len());
    for (fast, plain) in fast.into_iter().zip(plain) {
        assert!((fast - plain).abs() < 1e-6, "{fast} differs from the plain loop's {plain}");
    }
}

fn memory(tuning: &Tuning) {
    println!("Peak resident memory after a player table");
    for runs in [200, 1_000_000] {
        black_box(table(&Tuning { runs, ..tuning.clone() }));
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        row(&format!("{runs} runs"), peak.map_or("measured on Linux only", str::trim).into());
    }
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

fn table(tuning: &Tuning) -> Vec<PlayerRow> {
    let schedule = Schedule::new(&tuning.fights[0], tuning.tick_rate, &tuning.values);
    player_table(&Orders::Script(schedule.clone()), &Setup::new(tuning, None), &Progress::default())
        .expect("not cancelled")
}

fn ranges(tuning: &Tuning) -> Vec<Sweep> {
    sweeps(tuning, None, &Progress::default()).expect("not cancelled")
}

/// Solves with three values far outside their ranges.
fn solve_from_afar(tuning: &Tuning) {
    let values = tuning
        .values
        .with(Param::ParryWindow, 0.45)
        .with(Param::GuardMeter, 9.0 * tuning.typical_hit)
        .with(Param::BreakTime, 0.1);
    let proposal = solve(&Tuning { values, ..tuning.clone() }, None, &BTreeSet::new(), &Progress::default());
    assert!(proposal.expect("not cancelled").solved);
}

fn plain_means(fight: &PlainFight, setup: &Setup, player: Player, thrift: Thrift) -> Figures {
    fight.means(
        setup,
        player,
        if thrift == Thrift::None {
            setup.runs
        } else if setup.presses_vary(player) {
            setup.runs
        } else {
            1
        },
    )
}

fn plain_table(tuning: &Tuning, thrift: Thrift) -> Vec<Figures> {
    let (fight, setup) = (PlainFight::new(&tuning.fights[0], tuning.tick_rate), Setup::new(tuning, None));
    tuning.players.players().map(|player| plain_means(&fight, &setup, player, thrift)).collect()
}

/// Every goal's figure on every step of every slider.
fn plain_sweeps(tuning: &Tuning, thrift: Thrift) -> Vec<f64> {
    let fights: Vec<PlainFight> = tuning.fights.iter().map(|fight| PlainFight::new(fight, tuning.tick_rate)).collect();
    let mut figures = Vec::new();
    for key in Param::SIX {
        for step in Slider::new(tuning, key).steps {
            let setup = Setup { values: tuning.values.with(key, step), ..Setup::new(tuning, None) };
            black_box(rule_checks(tuning, &setup));
            let mut shared = HashMap::new();
            let mut mean = |goal: &Goal, player| {
                if thrift == Thrift::None {
                    shared.clear();
                }
                let fight = tuning.fight_index(&goal.fight).expect("goals name fights");
                let means = shared
                    .entry((fight, player))
                    .or_insert_with(|| plain_means(&fights[fight], &setup, player, thrift));
                means[goal.metric as usize]
            };
            let figure = |goal: &Goal| mean(goal, goal.player) - goal.against.map_or(0.0, |other| mean(goal, other));
            figures.extend(tuning.goals.iter().map(figure));
        }
    }
    figures
}
