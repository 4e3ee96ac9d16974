//! A round from above. It shows only what has begun: nothing here can know the next attack.

mod figures;
mod patrols;
mod words;

use eframe::egui::{Event, Painter, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use super::parts::{self, GAUGES_HEIGHT};
use crate::editor::{Aim, LiveRound, RoundStatus, SparAction};
use crate::model::Point;
use crate::sim::arena::{Area, Round};
use crate::sim::state_title;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets;

/// What every part of the arena is drawn with.
struct Floor<'a> {
    live: &'a LiveRound,
    round: &'a Round,
    painter: Painter,
    palette: &'static Palette,
    rect: Rect,
    /// Points to a metre.
    scale: f32,
    /// In ticks, moving smoothly between them. It stops on the blow that ends the round.
    moment: f64,
    is_still: bool,
    is_blind: bool,
}

impl Floor<'_> {
    fn ray(&self, way: Point) -> Vec2 {
        vec2(way.x as f32, -way.y as f32) * self.scale
    }

    fn at(&self, place: Point) -> Pos2 {
        self.rect.center() + self.ray(place)
    }

    fn place(&self, position: Pos2) -> Point {
        let offset = (position - self.rect.center()) / self.scale;
        Point { x: offset.x.into(), y: (-offset.y).into() }
    }

    /// Where the body of this index is shown, given where it stands.
    fn between_ticks(&self, index: usize, stands: Point) -> Pos2 {
        let (stood, has_jumped) = (self.live.stood[index], (stands - self.live.stood[index]).length() > 2.0);
        let along = if self.live.is_running() && self.round.ending().is_none() && !has_jumped {
            self.moment.fract()
        } else {
            1.0
        };
        self.at(stood + (stands - stood) * along)
    }

    fn seconds_since(&self, tick: u32) -> f32 {
        ((self.moment - f64::from(tick)).max(0.0) / f64::from(self.round.laid_out.rate)) as f32
    }

    fn rim(&self, area: Area, share: f64) -> Vec<Pos2> {
        parts::rim(self.at(area.origin), self.ray(area.facing * (area.reach * share)), area.arc)
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane, live: &LiveRound) {
    let (editor, palette, round) = (pane.editor, Palette::of(ui), &live.round);
    let (stage, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    pane.view.stage_rect = stage;
    let (guard, card) = (round.combat.guard(), words::card(live, &editor.sparring));
    widgets::describe(&response, || match &card {
        Some((title, lines)) => format!("Arena: {title}. {}", lines.replace('\n', ". ")),
        None => format!("Arena: {}", state_title(guard.state())),
    });
    let room = Rect::from_min_max(stage.min + vec2(12.0, 32.0), stage.max - vec2(12.0, GAUGES_HEIGHT + 24.0));
    let size = vec2(Point::CORNER.x as f32, Point::CORNER.y as f32) * 2.0;
    let (scale, shock) = ((room.size() / size).min_elem().max(4.0), live.clock.shock() as f32);
    let moment = live.clock.seconds(round.laid_out.rate) * f64::from(round.laid_out.rate);
    let floor = Floor {
        live,
        round,
        painter: ui.painter_at(stage),
        palette,
        rect: Rect::from_center_size(room.center() + Vec2::angled(shock * 47.0) * shock * 4.0, size * scale),
        scale,
        moment: round.ending().map_or(moment, |(_, tick)| tick.into()),
        is_still: editor.settings.reduce_motion,
        is_blind: editor.sparring.is_blind(),
    };
    floor.painter.rect_filled(stage, 0, palette.canvas);
    tiles(&floor);
    patrols::watches(&floor);
    figures::show(&floor);
    words::impacts(&floor);
    words::status(&floor, stage);
    let levels = [(guard.meter(), guard.values().guard_meter), (round.combat.health(), round.fight.health)];
    parts::gauges(&floor.painter, palette, stage, guard.state(), levels, !floor.is_blind);
    if let Some((title, lines)) = card {
        // On the half of the floor that the player is not in.
        let is_low = round.combat.stage.hero.y < -2.0 && live.status != RoundStatus::Ready;
        let foot = if is_low {
            floor.rect.center_top() + vec2(0.0, 170.0)
        } else {
            floor.rect.center_bottom() - vec2(0.0, 12.0)
        };
        parts::card(&floor.painter, palette, foot, stage.width() - 16.0, &title, &lines);
    }
    if live.status == RoundStatus::Ready {
        patrols::handles(ui, pane, &floor);
    } else if let Some(pointer) = response.hover_pos().filter(|_| live.is_running()) {
        let is_mouse = |event: &Event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. });
        let is_in_hand = ui.input(|input| input.events.iter().any(is_mouse));
        pane.act_if(is_in_hand, SparAction::Aim(Aim::At(floor.place(pointer))));
    }
}

/// Flagstones of two metres, by which to judge distance and speed.
fn tiles(floor: &Floor) {
    let (painter, palette, side) = (&floor.painter, floor.palette, floor.scale * 2.0);
    painter.rect_filled(floor.rect, 6, palette.canvas.lerp_to_gamma(palette.panel, 0.45));
    for (column, row) in (0..Point::CORNER.x as u8).flat_map(|it| (0..Point::CORNER.y as u8).map(move |row| (it, row)))
    {
        let corner = floor.rect.min + vec2(column.into(), row.into()) * side;
        let shade = palette.panel.lerp_to_gamma(palette.control, if (column + row) % 2 == 0 { 0.3 } else { 0.0 });
        painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(side)).shrink(1.0), 0, shade);
    }
    painter.rect_stroke(floor.rect, 6, (3.0, palette.hover), StrokeKind::Outside);
}
