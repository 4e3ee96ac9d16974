//! What a run of a fight costs in the figures and in the arena, and a frame of the arena with eight enemies.
//!
//! `cargo bench --bench arena`

use std::hint::black_box;
use std::time::Instant;

use eframe::egui::{Context, RawInput, Rect, pos2, vec2};
use guardsmith::editor::{Action, Edit, PlayAction};
use guardsmith::model::{Metric, Player, Tuning};
use guardsmith::presets::BUNDLED;
use guardsmith::sim::arena::Floor;
use guardsmith::sim::{Combat, Contender, Luck, Progress, Schedule, Setup, Stage, Standing};
use guardsmith::ui::App;

const FRAMES: usize = 1_200;
const FRAME_BUDGET_MS: f64 = 2.0;
const RUNS: u32 = 1_000;

fn main() {
    let tunings: Vec<Tuning> = BUNDLED.iter().map(|bundled| bundled.tuning()).collect();
    println!("An average player on one thread: the least of five times {RUNS} runs.\n");
    println!(
        "{:<36}{:>9}{:>12}{:>12}{:>8}{:>13}",
        "encounter", "lasts s", "figures µs", "arena µs", "ratio", "choosing ms"
    );
    for tuning in &tunings {
        for fight in tuning.fights.iter().filter(|fight| fight.is_encounter()) {
            let (laid_out, setup, start) = (Schedule::of(tuning, fight), Setup::new(tuning, None), Instant::now());
            let contender =
                Contender::new(&laid_out, &setup, Player::Average, &Progress::default()).expect("not cancelled");
            let choosing = start.elapsed().as_secs_f64() * 1e3;
            let (standing, seconds) = cost(&laid_out, &setup, &contender, |_| Standing);
            let (floor, _) = cost(&laid_out, &setup, &contender, Floor::engaged);
            let name = format!("{}: {}", tuning.name, fight.name);
            println!("{name:<36}{seconds:>9.0}{standing:>12.1}{floor:>12.0}{:>8.0}{choosing:>13.1}", floor / standing);
        }
    }

    let times = frames(tunings.into_iter().find(|tuning| tuning.name == "Crowd").expect("Crowd is bundled"));
    let (median, slow) = (times[FRAMES / 2], times[FRAMES * 99 / 100]);
    println!("\nA frame with eight enemies is a tick, the whole window's UI pass and tessellation at 1440×900.");
    let share = median / FRAME_BUDGET_MS * 100.0;
    println!("Median {median:.3} ms, {share:.0}% of the {FRAME_BUDGET_MS} ms allowed; 99th percentile {slow:.3} ms.");
}

/// A run's microseconds, and the seconds that it lasts in the fight.
fn cost<S: Stage>(
    fight: &Schedule,
    setup: &Setup,
    contender: &Contender,
    stage: impl Fn(&Schedule) -> S,
) -> (f64, f64) {
    let run = |run| {
        let luck = Luck::of_run(setup.seed, run);
        let mut combat = Combat::new(fight, setup, luck, stage(fight), ());
        contender.play(fight, &mut combat, luck, None);
        black_box(combat.totals(fight))[Metric::FightTime]
    };
    let timed = |_| {
        let (start, seconds) = (Instant::now(), (0..RUNS).map(run).sum::<f64>());
        (start.elapsed().as_secs_f64() * 1e6 / f64::from(RUNS), seconds / f64::from(RUNS))
    };
    (0..5).map(timed).min_by(|one, other| one.0.total_cmp(&other.0)).expect("five were timed")
}

/// Sorted, in ms.
fn frames(mut crowd: Tuning) -> Vec<f64> {
    let fight = crowd.fights.iter().position(|fight| fight.enemies.len() == 8).expect("Crowd has eight at once");
    (crowd.fights[fight].health, crowd.fights[fight].duration) = (1e6, 120.0);
    let ctx = Context::default();
    let mut app = App::new(&ctx, None);
    for action in [Edit::Replace(Box::new(crowd)).into(), Action::ShowFight(fight), PlayAction::StartTake.into()] {
        app.editor.perform(action);
    }
    while app.editor.is_busy() {
        app.editor.poll();
        std::thread::yield_now();
    }
    let frame = |index: usize| {
        let start = Instant::now();
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1440.0, 900.0)));
        let input = RawInput { screen_rect, time: Some(index as f64 / 60.0), ..RawInput::default() };
        let mut output = ctx.run_ui(input, |ui| app.show(ui));
        output.textures_delta.clear();
        black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..FRAMES).map(frame).collect();
    let round = &app.editor.sparring.live.as_ref().expect("a round is on show").round;
    assert!(round.ending().is_none() && round.trace().hits.len() > 10, "the fight went on throughout");
    times.sort_by(f64::total_cmp);
    times
}
