//! What a frame costs while a slider is dragged, and how the costs grow with a fight's size and the number of moves.
//!
//! `cargo bench --bench editor`

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use eframe::egui::{Context, Event, Modifiers, PointerButton, RawInput, Rect, Ui, pos2, vec2};
use guardsmith::editor::{
    Action, Edit, EnemyCell, EnemyEdit, EnemyRow, EnemyTable, LengthStyle, PlayAction, Workspace,
};
use guardsmith::format::{Format, read, write};
use guardsmith::model::{Attack, Fight, Hold, Move, Player, Swing, Tuning};
use guardsmith::presets::{self, BUNDLED};
use guardsmith::sim::{Schedule, Setup, trace};
use guardsmith::ui::App;
use guardsmith::units::number;

const FRAMES: usize = 200;
/// The parry window's slider, at 1440×900.
const SLIDER_Y: f32 = 79.0;

fn main() {
    let numbers: Vec<f64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    if let [attacks, seconds] = numbers[..] {
        return measure_size(attacks as usize, seconds);
    }
    println!("Medians in ms. A frame is the edit, the replay, the checks, a UI pass and tessellation at 1440×900.\n");
    println!(
        "{:>8}{:>9}{:>9}{:>10}{:>12}{:>14}{:>10}",
        "attacks", "seconds", "load", "simulate", "still frame", "slider frame", "peak MB"
    );
    // A process for each size, so that each has a peak of memory of its own.
    for size in [["36", "60"], ["500", "60"], ["5000", "600"], ["50000", "3600"]] {
        let status = Command::new(std::env::current_exe().expect("the benchmark has a path")).args(size).status();
        assert!(status.is_ok_and(|status| status.success()));
    }
    encounters();
    move_tables();
    println!("\nThe stage alone, with eight attackers, while the fight plays: {:.3} ms", stage());
}

fn median_ms(tries: usize, mut work: impl FnMut(usize)) -> f64 {
    let timed = |index| {
        let start = Instant::now();
        work(index);
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..tries).map(timed).collect();
    times.sort();
    times[tries / 2].as_secs_f64() * 1e3
}

/// Standard and its goals, with a duel of this size from four attackers, and a hold for every second attack.
fn tuning_of(attacks: usize, seconds: f64) -> Tuning {
    let gap = seconds / (attacks + 1) as f64;
    let moment = |gaps: f64| (gaps * gap * 1e4).round() / 1e4;
    let attack = |index: usize| Attack {
        attacker: format!("Attacker {}", index % 4 + 1),
        name: "Slash".into(),
        ..Attack::new(moment((index + 1) as f64), [10.0, 20.0, 35.0][index % 3])
    };
    let hold = |index: usize| Hold { from: moment(index as f64 + 0.9), to: number::tidy(moment(index as f64 + 1.3)) };
    let mut tuning = presets::standard();
    let script = first_script(&tuning);
    tuning.fights[script] = Fight {
        attacks: (0..attacks).map(attack).collect(),
        holds: (0..attacks).step_by(2).map(hold).collect(),
        ..Fight::new(tuning.fights[script].name.clone(), seconds)
    };
    tuning
}

fn first_script(tuning: &Tuning) -> usize {
    tuning.fights.iter().position(|fight| !fight.is_encounter()).unwrap_or(0)
}

struct Window {
    ctx: Context,
    app: App,
}

impl Window {
    /// On its first script.
    fn new(tuning: Tuning) -> Self {
        let (ctx, script) = (Context::default(), first_script(&tuning));
        let mut window = Self { app: App::new(&ctx, None), ctx };
        window.app.editor.perform(Edit::Replace(Box::new(tuning)).into());
        window.app.editor.perform(Action::ShowFight(script));
        (0..10).for_each(|_| window.frame(Vec::new(), App::show));
        window
    }

    fn frame(&mut self, events: Vec<Event>, draw: fn(&mut App, &mut Ui)) {
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1440.0, 900.0)));
        let mut output =
            self.ctx.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| draw(&mut self.app, ui));
        output.textures_delta.clear();
        black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
    }

    /// Background work runs meanwhile, as it does for a user.
    fn drag_slider(&mut self) -> f64 {
        let pos = pos2(60.0, SLIDER_Y);
        let press =
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers: Modifiers::NONE };
        self.frame(vec![Event::PointerMoved(pos)], App::show);
        self.frame(vec![press], App::show);
        median_ms(FRAMES, |frame| {
            let before = self.app.editor.replay.trace.window_ticks;
            self.frame(vec![Event::PointerMoved(pos2(100.0 + (frame % 10) as f32 * 16.0, SLIDER_Y))], App::show);
            assert_ne!(self.app.editor.replay.trace.window_ticks, before, "the replay follows on the same frame");
        })
    }
}

fn measure_size(attacks: usize, seconds: f64) {
    let tuning = tuning_of(attacks, seconds);
    let text = write::tuning(&tuning, Format::Ron);
    let load = median_ms(5, |_| {
        drop(black_box(read::parse(text.as_bytes(), Some(Format::Ron)).expect("it was written here")))
    });
    let simulate = median_ms(25, |_| {
        black_box(trace(
            &Schedule::new(&tuning.fights[first_script(&tuning)], tuning.tick_rate, &tuning.values),
            &Setup::new(&tuning, None),
            Player::Script,
            0,
        ));
    });
    let mut window = Window::new(tuning);
    let still = median_ms(FRAMES, |_| window.frame(Vec::new(), App::show));
    let dragging = window.drag_slider();
    println!(
        "{attacks:>8}{seconds:>9}{load:>9.1}{simulate:>10.3}{still:>12.2}{dragging:>14.2}{:>10}",
        peak_megabytes()
    );
}

fn bundled(stem: &str) -> Tuning {
    BUNDLED.iter().find(|bundled| bundled.stem == stem).expect("it is bundled").tuning()
}

fn encounters() {
    let script = Window::new(presets::standard()).drag_slider();
    println!("\nThe slider frame with an encounter on show, beside {script:.2} ms for Standard's scripted duel.\n");
    println!("{:>28}{:>8}{:>8}{:>14}{:>10}", "encounter", "moves", "hits", "slider frame", "× script");
    for tuning in ["standard", "soulslike"].map(bundled) {
        for (index, fight) in tuning.fights.iter().enumerate().filter(|(_, fight)| fight.is_encounter()) {
            let mut window = Window::new(tuning.clone());
            window.app.editor.perform(Action::ShowFight(index));
            let (dragging, name) = (window.drag_slider(), format!("{}: {}", tuning.name, fight.name));
            let replay = &window.app.editor.replay;
            let (moves, hits) = (replay.lanes().names.len(), replay.trace.hits.len());
            println!("{name:>28}{moves:>8}{hits:>8}{dragging:>14.2}{:>10.2}", dragging / script);
        }
    }
}

fn move_tables() {
    println!("\nThe Enemies workspace. An edit is one cell's change and the frame that shows it.\n");
    println!("{:>8}{:>13}{:>10}", "moves", "still frame", "edit");
    for count in [200, 2_000, 20_000] {
        let mut tuning = presets::standard();
        let played = |number| Move::new(format!("Move {number}"), Swing::new(20.0));
        let known: usize = tuning.enemies.iter().map(|enemy| enemy.moves.len()).sum();
        tuning.enemies[0].moves.extend((known..count).map(played));
        let style = LengthStyle { frames: true, rate: tuning.tick_rate };
        let mut window = Window::new(tuning);
        window.app.editor.perform(Action::ShowWorkspace(Workspace::Enemies));
        let still = median_ms(FRAMES, |_| window.frame(Vec::new(), App::show));
        let edit = median_ms(25, |index| {
            let cell = EnemyCell {
                row: EnemyRow::Move(0, 0),
                column: EnemyTable::Moves.number("startup"),
                text: (30 + index).to_string(),
            };
            window.app.editor.perform(Edit::Enemies(EnemyEdit::Write(vec![cell], style)).into());
            window.frame(Vec::new(), App::show);
        });
        println!("{count:>8}{still:>13.2}{edit:>10.2}");
    }
}

fn peak_megabytes() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    kilobytes.map_or("–".into(), |kilobytes| (kilobytes / 1024).to_string())
}

fn stage() -> f64 {
    let mut window = Window::new(bundled("crowd"));
    assert_eq!(window.app.editor.replay.attackers.names.len(), 8);
    window.app.editor.perform(PlayAction::PlayOrPause.into());
    median_ms(5 * FRAMES, |_| {
        window.app.editor.perform(PlayAction::Elapse(1.0 / 60.0).into());
        window.frame(Vec::new(), App::show_stage);
    })
}
