use guardsmith::analysis::{Baseline, Task, compare, player_table, solve, sweeps, verdict};
use guardsmith::model::{Player, Tuning};
use guardsmith::presets::standard;
use guardsmith::sim::{Cancelled, Pick, Progress, Setup, pick_run};

use crate::schedule;

type Work = fn(&Tuning, &Progress) -> Result<(), Cancelled>;

const MEASURED: [Work; 4] = [
    |tuning, progress| verdict(tuning, None, progress).map(drop),
    |tuning, progress| player_table(&schedule(tuning), &Setup::new(tuning, None), progress).map(drop),
    |tuning, progress| sweeps(tuning, None, progress).map(drop),
    |tuning, progress| compare(tuning, &Baseline::of(tuning), None, &[0], progress).map(drop),
];
const OPEN_ENDED: [Work; 2] = [
    |tuning, progress| solve(tuning, &Task::default(), progress).map(drop),
    |it, progress| pick_run(&schedule(it), &Setup::new(it, None), Player::Novice, Pick::Best, progress).map(drop),
];

#[test]
fn cancelled_work_gives_no_result() {
    let progress = Progress::default();
    progress.cancel();
    for tuning in [standard(), Tuning { goals: Vec::new(), ..standard() }] {
        MEASURED.iter().chain(&OPEN_ENDED).for_each(|work| assert_eq!(work(&tuning, &progress), Err(Cancelled)));
    }
}

#[test]
fn work_stops_part_way() {
    let (tuning, progress) = (Tuning { runs: 1_000_000, ..standard() }, Progress::default());
    // Its own pool, so that it does not hold up the other tests.
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| crate::on_threads(2, || sweeps(&tuning, None, &progress)));
        while progress.fraction() == 0.0 {
            std::thread::yield_now();
        }
        progress.cancel();
        assert_eq!(worker.join().unwrap(), Err(Cancelled));
    });
    assert!(progress.fraction() < 0.5);
}

#[test]
fn finished_work_has_done_exactly_what_it_planned() {
    for work in MEASURED {
        let progress = Progress::default();
        work(&Tuning { runs: 8, tick_rate: 20, ..standard() }, &progress).unwrap();
        assert_eq!(progress.fraction(), 1.0);
        progress.plan(1);
        assert!(progress.fraction() < 1.0, "more was done than planned");
    }
}
