//! How long the search for perfect play takes on fights of 60 s, against its budget of 100 ms for a duel.

use std::hint::black_box;
use std::time::Instant;

use guardsmith::model::{Fight, FollowUp, Move, Param, Player, Spawn, Swing, Tuning};
use guardsmith::presets;
use guardsmith::sim::{self, Progress, Schedule, Setup, perfect};

const ORDERS: u32 = 10;
const BUDGET_MS: f64 = 100.0;

fn main() {
    let costs =
        [(Param::ParryCost, 5.0), (Param::RaiseCost, 3.0), (Param::RaisedRegen, -4.0), (Param::RegenDelay, 0.5)];
    println!(
        "{:<44}{:>10}{:>10}{:>11}{:>12}{:>8}",
        "60 s of", "median", "slowest", "of budget", "plain runs", "proven"
    );
    report("Standard's knight", &presets::standard(), 1);
    report("a knight with a flurry and a shield bash", &harder(&[]), 1);
    report("  with meter costs and a regen delay", &harder(&costs), 1);
    report("  with a break shorter than the lowering", &harder(&[(Param::BreakTime, 0.1)]), 1);
    report("  with a break that stops more than a block", &harder(&[(Param::BreakReduction, 0.9)]), 1);
    let parry_rules =
        [(Param::RaiseTime, 0.05), (Param::LowerAfterParry, 0.15), (Param::MashPenalty, 0.05), (Param::BlockStun, 0.2)];
    report("  with the parry rules", &harder(&parry_rules), 1);
    report("four such knights, whom a parry stuns", &harder(&[(Param::ParryStun, 1.0)]), 4);
}

/// Standard, with moves that no presses get past unharmed, so that the meter matters.
fn harder(changes: &[(Param, f64)]) -> Tuning {
    let mut tuning = presets::standard();
    let follow_ups = vec![FollowUp { after: 0.2, damage: 14.0, guard_damage: None }; 3];
    tuning.enemies[0].moves.extend([
        Move::new("Flurry", Swing { follow_ups, ..Swing::new(14.0) }),
        Move::new("Bash", Swing { parryable: false, guard_damage: Some(45.0), ..Swing::new(25.0) }),
    ]);
    tuning.values = changes.iter().fold(tuning.values, |values, &(param, amount)| values.with(param, amount));
    tuning
}

fn report(title: &str, tuning: &Tuning, enemies: usize) {
    let fight = Fight { enemies: vec![Spawn::new(&tuning.enemies[0].name); enemies], ..Fight::new(title, 60.0) };
    let (orders, setup) = (Schedule::of(tuning, &fight), Setup::new(tuning, None));
    let (mut searches, mut plain, mut proven) = (Vec::new(), f64::INFINITY, 0);
    for run in 0..ORDERS {
        let schedule = sim::order(&orders, &setup, run);
        let (best, time) = timed(|| perfect::best(&schedule, &setup, &Progress::default()));
        proven += u32::from(best.is_ok_and(|best| best.is_proven));
        searches.push(time);
        plain = plain.min(timed(|| sim::run(&schedule, &setup, Player::Average, run)).1);
    }
    searches.sort_by(f64::total_cmp);
    let (median, slowest) = (searches[searches.len() / 2], searches[searches.len() - 1]);
    let (share, ratio) = (slowest / BUDGET_MS, median / plain);
    println!("{title:<44}{median:>7.1} ms{slowest:>7.1} ms{share:>10.2}×{ratio:>11.0}×{proven:>5}/{ORDERS}");
}

/// With the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64() * 1e3)
}
