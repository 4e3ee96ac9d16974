//! The fight from above, at the playhead. All but the shake is a function of the fight's time, so it scrubs.

mod attackers;
mod impacts;

use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::editor::{Editor, Take};
use crate::model::{Fight, Metric};
use crate::sim::{State, state_title};
use crate::ui::theme::{self, Palette};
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
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    pane.view.stage_rect = rect;
    let (clock, trace, take) = (editor.clock(), &editor.replay.trace, editor.take.as_ref());
    let state = pane.state_on_show();
    widgets::describe(&response, || format!("Stage: {}", state_title(state)));
    let floor = rect.with_max_y(rect.bottom() - 36.0);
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
    if let Some(take) = take {
        prompt(&scene, take);
    }
}

fn arc_points(scene: &Scene, from: f64, to: f64, distance: f32) -> Vec<Pos2> {
    (0..=24).map(|step| scene.at(from + (to - from) * f64::from(step) / 24.0, distance)).collect()
}

/// The part of the floor from which hits can be guarded.
fn arc_of_cover(scene: &Scene, facing: f64, state: State) {
    let half = scene.fight.arc(&scene.editor.shown.values) / 2.0;
    let colour = scene.palette.state(state).gamma_multiply(if state.is_raised() { 0.12 } else { 0.06 });
    let mut fan = eframe::egui::Mesh::default();
    fan.colored_vertex(scene.centre, colour);
    arc_points(scene, facing - half, facing + half, 1.0)
        .into_iter()
        .for_each(|point| fan.colored_vertex(point, colour.gamma_multiply(0.3)));
    (1..fan.vertices.len() as u32 - 1).for_each(|index| fan.add_triangle(0, index, index + 1));
    scene.painter.add(fan);
}

fn defender(scene: &Scene, facing: f64, state: State) {
    let (painter, palette, colour) = (&scene.painter, scene.palette, scene.palette.state(state));
    let (half, unit) = (scene.fight.arc(&scene.editor.shown.values) / 2.0, scene.radius / 100.0);
    let shield = arc_points(
        scene,
        facing - half,
        facing + half,
        if state.is_raised() { Scene::SHIELD } else { Scene::SHIELD * 0.8 },
    );
    match state {
        State::Open => drop(painter.line(shield, (1.5 * unit, colour))),
        State::Lowering => painter.extend(Shape::dashed_line(&shield, (2.5 * unit, colour), 3.0 * unit, 3.0 * unit)),
        State::Guard => drop(painter.line(shield, (5.0 * unit, colour))),
        State::Parry => {
            painter.line(arc_points(scene, facing - half, facing + half, Scene::SHIELD + 0.06), (1.5 * unit, colour));
            painter.line(shield, (6.0 * unit, colour));
        }
        State::Broken => {
            for (index, shard) in shield.chunks_exact(5).enumerate() {
                let outwards = (shard[0] - scene.centre) * if index % 2 == 0 { 0.35 } else { -0.1 };
                painter.line_segment([shard[0] + outwards, shard[3]], (3.5 * unit, colour));
            }
        }
    }
    let alive = scene.editor.replay.trace.health_after(scene.editor.clock().tick()) > 0.0;
    let body = if alive { palette.strong } else { palette.weak.gamma_multiply(0.6) };
    let nose =
        [(0.0, 1.65), (50.0, 0.9), (-50.0, 0.9)].map(|(turn, reach)| scene.at(facing + turn, Scene::BODY * reach));
    painter.add(Shape::convex_polygon(nose.into(), body, Stroke::NONE));
    painter.circle_filled(scene.centre, Scene::BODY * scene.radius, body);
}

fn gauges(scene: &Scene, stage: Rect, state: State) {
    let (painter, palette, trace, tick) =
        (&scene.painter, scene.palette, &scene.editor.replay.trace, scene.editor.clock().tick());
    let meter = trace.hits_in(tick..tick + 1).last().map_or_else(|| trace.meter_at(tick), |hit| hit.meter);
    let gauges: [(&str, f64, f64, Color32); 2] = [
        ("Meter", meter, trace.full_meter, palette.state(State::Guard)),
        ("Health", trace.health_after(tick), trace.full_health, palette.pass),
    ];
    let width = (stage.width() - 36.0) / 2.0;
    for (index, (name, level, full, colour)) in gauges.into_iter().enumerate() {
        let bar = Rect::from_min_size(
            stage.left_bottom() + vec2(12.0 + index as f32 * (width + 12.0), -15.0),
            vec2(width, 5.0),
        );
        painter.rect_filled(bar, 2, palette.control);
        painter.rect_filled(bar.with_max_x(bar.left() + width * (level / full) as f32), 2, colour);
        painter.text(bar.left_top() - vec2(0.0, 3.0), Align2::LEFT_BOTTOM, name, theme::small(), palette.weak);
        painter.text(
            bar.right_top() - vec2(0.0, 3.0),
            Align2::RIGHT_BOTTOM,
            rounded(level, 0),
            theme::digits(),
            palette.strong,
        );
    }
    painter.circle_filled(stage.min + vec2(14.0, 16.0), 3.5, palette.state(state));
    painter.text(stage.min + vec2(22.0, 16.0), Align2::LEFT_CENTER, state_title(state), theme::small(), palette.text);
}

/// The count-in, a pause, or how the take went.
fn prompt(scene: &Scene, take: &Take) {
    let totals = take.trace.totals;
    let (title, detail) = if take.is_over() {
        let taken = format!("{} damage taken\nR to retry · Enter to keep", rounded(totals[Metric::DamageThrough], 0));
        (format!("{}% parried", rounded(totals[Metric::ParryShare] * 100.0, 0)), taken)
    } else if take.paused {
        ("Paused".into(), "Press Space to go on".into())
    } else if take.count_in > 0.0 {
        ((take.count_in * 2.0).ceil().to_string(), "Hold Space or click here to guard\nLeft and Right turn".into())
    } else {
        return;
    };
    let (painter, palette) = (&scene.painter, scene.palette);
    let card = Rect::from_center_size(
        scene.rect.center() + vec2(0.0, scene.radius * 0.6),
        vec2(220.0_f32.min(scene.rect.width() - 8.0), 80.0),
    );
    painter.rect(card, 8, palette.panel, (1.0, palette.hover), eframe::egui::StrokeKind::Inside);
    let title =
        painter.text(card.center_top() + vec2(0.0, 8.0), Align2::CENTER_TOP, title, theme::bold(22.0), palette.strong);
    for (index, line) in detail.lines().enumerate() {
        painter.text(
            title.center_bottom() + vec2(0.0, 4.0 + index as f32 * 16.0),
            Align2::CENTER_TOP,
            line,
            theme::small(),
            palette.text,
        );
    }
}
