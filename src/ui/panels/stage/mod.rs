//! The fight from above, at the playhead. All but the shake is a function of the fight's time, so it scrubs.

mod arena;
mod attackers;
mod impacts;
mod parts;

use eframe::egui::{Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::editor::{Editor, Take};
use crate::model::{Fight, Metric};
use crate::sim::{State, state_title};
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::rounded;

/// What every part of the stage is drawn with.
struct Scene<'a> {
    editor: &'a Editor,
    /// Its angles say where attackers stand, which in a take is not how they were faced.
    fight: &'a Fight,
    painter: Painter,
    palette: &'static Palette,
    rect: Rect,
    centre: Pos2,
    /// The arena's radius, of which other lengths are shares.
    radius: f32,
    seconds: f64,
    /// Hits on earlier ticks have landed.
    next_tick: u32,
}

impl Scene<'_> {
    const BODY: f32 = 0.1;
    const SHIELD: f32 = 0.24;

    /// Straight ahead is up.
    fn direction(degrees: f64) -> Vec2 {
        Vec2::angled((degrees.rem_euclid(360.0) as f32 - 90.0).to_radians())
    }

    fn at(&self, degrees: f64, distance: f32) -> Pos2 {
        self.centre + Self::direction(degrees) * distance * self.radius
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let (editor, palette) = (pane.editor, Palette::of(ui));
    if let Some(live) = &editor.sparring.live {
        return arena::show(ui, pane, live);
    }
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    pane.view.stage_rect = rect;
    let (clock, trace, take) = (editor.clock(), &editor.replay.trace, editor.take.as_ref());
    let (state, card) = (pane.state_on_show(), take.and_then(|take| card(editor, take)));
    widgets::describe(&response, || {
        let ending = card.as_ref().filter(|_| take.is_some_and(Take::is_over));
        let ending = ending.map(|(title, lines)| format!(". {title}. {}", lines.replace('\n', ". ")));
        format!("Stage: {}{}", state_title(state), ending.unwrap_or_default())
    });
    let floor = rect.with_max_y(rect.bottom() - parts::GAUGES_HEIGHT);
    let shake = Vec2::angled(clock.shock() as f32 * 47.0) * clock.shock() as f32 * 4.0;
    let scene = Scene {
        editor,
        fight: take.map_or(editor.replay.fight(), |take| &take.original),
        painter: ui.painter_at(rect),
        palette,
        rect: floor,
        centre: floor.center() + vec2(0.0, 4.0) + shake,
        radius: (floor.size().min_elem() / 2.0 - 8.0).max(20.0),
        seconds: clock.seconds(trace.rate),
        next_tick: clock.next_tick(),
    };
    scene.painter.rect_filled(rect, 0, palette.canvas);
    scene.painter.circle(
        scene.centre,
        scene.radius,
        palette.canvas.lerp_to_gamma(palette.panel, 0.7),
        (1.0, palette.line),
    );
    let facing = take.map_or(0.0, |take| take.facing);
    arc_of_cover(&scene, facing, state);
    attackers::show(&scene);
    defender(&scene, facing, state);
    impacts::show(&scene);
    gauges(&scene, rect, state);
    if let Some((title, lines)) = card {
        let foot = floor.center() + vec2(0.0, scene.radius * 0.85);
        parts::card(&scene.painter, palette, foot, floor.width() - 8.0, &title, &lines);
    }
}

/// The part of the floor from which hits can be guarded.
fn arc_of_cover(scene: &Scene, facing: f64, state: State) {
    let colour = scene.palette.state(state).gamma_multiply(if state.is_raised() { 0.12 } else { 0.06 });
    let rim =
        parts::rim(scene.centre, scene.at(facing, 1.0) - scene.centre, scene.fight.arc(&scene.editor.shown.values));
    parts::fan(&scene.painter, scene.centre, &rim, colour, colour.gamma_multiply(0.3));
}

fn defender(scene: &Scene, facing: f64, state: State) {
    let (painter, palette, ray) = (&scene.painter, scene.palette, scene.at(facing, Scene::SHIELD) - scene.centre);
    parts::shield(painter, palette, scene.centre, ray, scene.fight.arc(&scene.editor.shown.values), state);
    let alive = scene.editor.replay.trace.health_after(scene.editor.clock().tick()) > 0.0;
    let body = if alive { palette.strong } else { palette.weak.gamma_multiply(0.6) };
    let nose =
        [(0.0, 1.65), (50.0, 0.9), (-50.0, 0.9)].map(|(turn, reach)| scene.at(facing + turn, Scene::BODY * reach));
    painter.add(Shape::convex_polygon(nose.into(), body, Stroke::NONE));
    painter.circle_filled(scene.centre, Scene::BODY * scene.radius, body);
}

fn gauges(scene: &Scene, stage: Rect, state: State) {
    let (trace, tick) = (&scene.editor.replay.trace, scene.editor.clock().tick());
    let meter = trace.hits_in(tick..tick + 1).last().map_or_else(|| trace.meter_at(tick), |hit| hit.meter);
    let levels = [(meter, trace.full_meter), (trace.health_after(tick), trace.full_health)];
    parts::gauges(&scene.painter, scene.palette, stage, state, levels, true);
}

/// The count-in, a pause, or how the take went.
fn card(editor: &Editor, take: &Take) -> Option<(String, String)> {
    let totals = take.trace.totals;
    let (title, lines) = if let Some(hit) = take.killing_hit() {
        parts::killed_by(&take.played.attacks[hit.strike.attack], Some(editor.replay.cause(hit)))
    } else if take.is_over() {
        let taken = format!("{} damage taken", rounded(totals[Metric::DamageThrough], 0));
        (format!("{}% parried", rounded(totals[Metric::ParryShare] * 100.0, 0)), taken)
    } else if take.paused {
        return Some(("Paused".into(), "Press Space to go on".into()));
    } else {
        let keys = "Hold Space or click here to guard\nLeft and Right turn";
        return (take.count_in > 0.0).then(|| ((take.count_in * 2.0).ceil().to_string(), keys.into()));
    };
    Some((title, format!("{lines}\nR to retry · Enter to keep")))
}
