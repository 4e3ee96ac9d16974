//! What a frame of the arena costs with eight enemies, and how much faster than real time a round runs headless.
//!
//! `cargo bench --bench arena`

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use eframe::egui::{Context, RawInput, Rect, pos2, vec2};
use guardsmith::arena::{Arena, Habit};
use guardsmith::editor::{Action, Edit, PlayAction};
use guardsmith::model::Tuning;
use guardsmith::presets::BUNDLED;
use guardsmith::ui::App;

const FRAMES: usize = 1_200;
const FRAME_BUDGET_MS: f64 = 2.0;
const ROUNDS: u32 = 100;
const LEAST_SPEED: f64 = 1_000.0;

fn main() {
    let tunings: Vec<Tuning> = BUNDLED.iter().map(|bundled| bundled.tuning()).collect();
    println!("Headless, on one thread: {ROUNDS} rounds of each habit.\n");
    println!("{:<44}{:>8}{:>18}", "encounter", "enemies", "times real time");
    let mut slowest = f64::MAX;
    for tuning in &tunings {
        for fight in tuning.fights.iter().filter(|fight| fight.is_encounter()) {
            let speed = speed(&Arc::new(Arena::new(tuning, fight)));
            println!("{:<44}{:>8}{speed:>18.0}", format!("{}: {}", tuning.name, fight.name), fight.enemies.len());
            slowest = slowest.min(speed);
        }
    }
    println!("\nThe slowest is {:.1} times the {LEAST_SPEED} that is wanted.", slowest / LEAST_SPEED);

    let times = frames(tunings.into_iter().find(|tuning| tuning.name == "Crowd").expect("Crowd is bundled"));
    let (median, slow) = (times[FRAMES / 2], times[FRAMES * 99 / 100]);
    println!("\nA frame with eight enemies is a tick, the whole window's UI pass and tessellation at 1440×900.");
    let share = median / FRAME_BUDGET_MS * 100.0;
    println!("Median {median:.3} ms, {share:.0}% of the {FRAME_BUDGET_MS} ms allowed; 99th percentile {slow:.3} ms.");
}

fn speed(arena: &Arc<Arena>) -> f64 {
    let start = Instant::now();
    let rounds = Habit::ALL.into_iter().flat_map(|habit| (0..ROUNDS).map(move |order| habit.play(arena, order)));
    rounds.map(|round| black_box(round).seconds()).sum::<f64>() / start.elapsed().as_secs_f64()
}

/// Sorted, in ms.
fn frames(mut crowd: Tuning) -> Vec<f64> {
    let fight = crowd.fights.iter().position(|fight| fight.enemies.len() == 8).expect("Crowd has eight at once");
    crowd.fights[fight].health = 1e6;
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
    assert!(round.ending.is_none() && round.landed.len() > 10, "the fight went on throughout");
    times.sort_by(f64::total_cmp);
    times
}
