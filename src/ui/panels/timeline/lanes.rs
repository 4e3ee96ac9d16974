//! A lane of attacks for each attacker or move, and a lane for the button.

use std::collections::HashMap;
use std::ops::Range;

use eframe::egui::{Align2, Painter, Rangef, Rect, Shape, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2};

use super::rows::Rows;
use crate::editor::{Editor, Item, Selection};
use crate::model::Attack;
use crate::ui::theme::{self, Palette};
use crate::ui::time_axis::TimeAxis;
use crate::ui::view::Pane;
use crate::ui::widgets::marks;
use crate::units::number::points;
use crate::units::ticks;

/// The room in the gutter for a move's answer.
pub const ANSWER_WIDTH: f32 = 42.0;

/// An attack on the screen.
pub struct Block {
    pub index: usize,
    pub lane: usize,
    /// From the start of the wind-up to the end of the recovery.
    pub rect: Rect,
    pub landing: f32,
    pub active_end: f32,
}

/// The attacks that are on show.
pub fn blocks<'a>(editor: &'a Editor, rows: &'a Rows, axis: &'a TimeAxis) -> impl Iterator<Item = Block> + 'a {
    let (replay, on_show) = (&editor.replay, rows.lanes_on_show());
    let lanes: HashMap<&String, usize> = on_show.map(|lane| (&rows.names[lane], lane)).collect();
    let lane_of: Vec<Option<usize>> = replay.lanes().names.iter().map(|name| lanes.get(name).copied()).collect();
    let block = move |(index, attack): (usize, &Attack)| {
        let (lane, at) = (
            lane_of[replay.lanes().of_attack[index]]?,
            replay.trace.seconds(ticks::at_moment(attack.at, replay.trace.rate)),
        );
        let swing = &attack.swing;
        let active = replay.trace.seconds(swing.flurry_ticks(replay.trace.rate)) + swing.active;
        let [start, landing, active_end, end] =
            [-swing.startup, 0.0, active, active + swing.recovery].map(|offset| axis.x(at + offset));
        let rect = Rect::from_x_y_ranges(start..=end.max(landing + 2.0), rows.lane(lane).shrink(2.0));
        rect.x_range().intersects(axis.pixels()).then_some(Block { index, lane, rect, landing, active_end })
    };
    replay.fight().attacks.iter().enumerate().filter_map(block)
}

pub fn hold_rect(held: Range<u32>, rows: &Rows, axis: &TimeAxis) -> Rect {
    let left = axis.x_of_tick(held.start);
    Rect::from_x_y_ranges(
        left..=axis.x_of_tick(held.end).max(left + 2.0),
        rows.button.y_range().shrink(rows.button.height() * 0.2),
    )
}

pub fn show(ui: &mut Ui, pane: &Pane, rows: &Rows, axis: &TimeAxis) {
    let (palette, editor) = (Palette::of(ui), pane.editor);
    let mut names = ui.new_child(UiBuilder::new());
    names.shrink_clip_rect(rows.lanes.with_min_x(rows.whole.left()));
    for lane in rows.lanes_on_show() {
        let name = &rows.names[lane];
        let (y, mut right) = (rows.lane(lane).center(), rows.body.left());
        if let Some(&answer) = editor.replay.lanes().answers.get(lane) {
            let place = pos2(right - 6.0, y);
            names.painter().text(place, Align2::RIGHT_CENTER, answer.name(), theme::tiny(), palette.answer(answer));
            right -= ANSWER_WIDTH;
        }
        rows.name_before(&names, (right, y), if name.is_empty() { "Attacker" } else { name }, palette.text);
        rows.rule(&names, rows.lane(lane).max);
    }
    let painter = ui.painter_at(rows.lanes);
    // Where attacks are denser than pixels, one is drawn for every few.
    let mut last_drawn = vec![f32::MIN; rows.lanes_on_show().len()];
    let mut labelled_to = vec![axis.x(0.0).max(axis.pixels().min) + 2.0; last_drawn.len()];
    let mut blocks: Vec<Block> = blocks(editor, rows, axis).collect();
    blocks.sort_by(|one, other| one.landing.total_cmp(&other.landing));
    let selection = if pane.view.taking_picture { &Selection::new() } else { &editor.focus.selection };
    for block in blocks {
        let slot = block.lane - rows.lanes_on_show().start;
        if (block.landing - last_drawn[slot]).abs() >= 2.0 || block.rect.width() > 12.0 {
            last_drawn[slot] = block.landing;
            attack(
                &painter,
                palette,
                editor,
                (&block, axis),
                selection.contains(&Item::Attack(block.index)),
                &mut labelled_to[slot],
            );
        }
    }
    if editor.replay.fight().attacks.is_empty() && editor.can_edit_fight() {
        painter.text(
            rows.lanes.center(),
            Align2::CENTER_CENTER,
            "Double-click to add an attack, or paste cells from a spreadsheet",
            theme::small(),
            palette.weak,
        );
    }
    if rows.lanes_overflow() {
        let [top, bottom] = [rows.lanes_on_show().start, rows.lanes_on_show().end]
            .map(|lane| rows.lanes.top() + rows.lanes.height() * lane as f32 / rows.names.len() as f32);
        ui.painter().vline(rows.whole.left() + 4.0, top..=bottom.max(top + 6.0), (3.0, palette.weak));
    }
    button(ui, editor, selection, rows, axis);
}

fn attack(
    painter: &Painter,
    palette: &Palette,
    editor: &Editor,
    (block, axis): (&Block, &TimeAxis),
    selected: bool,
    labelled_to: &mut f32,
) {
    let (replay, rect) = (&editor.replay, block.rect);
    let (attack, landed) = (&replay.fight().attacks[block.index], replay.hit_of(block.index));
    let colour = landed.map_or(palette.weak, |hit| palette.outcome(hit.outcome));
    // Its badge is that of the hit that hurt most.
    let parts = landed.into_iter().chain(replay.follow_ups_of(block.index));
    let worst = parts.reduce(|worst, hit| if hit.through > worst.through { hit } else { worst }).map(|hit| hit.outcome);
    let mark = |centre| worst.inspect(|&worst| marks::outcome(painter, centre, 4.0, worst, palette.outcome(worst)));

    if rect.width() < 5.0 {
        if replay.moves.is_some() && block.landing >= *labelled_to {
            *labelled_to = block.landing + 7.0;
            mark(pos2(block.landing, rect.center().y));
        } else {
            painter.vline(block.landing, rect.y_range(), (1.0, if selected { palette.accent } else { colour }));
        }
        return;
    }
    let has_label = rect.height() >= 30.0;
    let bar = if has_label { rect.with_min_y(rect.top() + 16.0) } else { rect };
    let swing = &attack.swing;
    let wind_up =
        if swing.unblockable { palette.unblockable.gamma_multiply(0.7) } else { palette.weak.gamma_multiply(0.45) };
    // The ramp stands still for as long as nothing shows when the hit will come.
    let poised = (block.landing - (swing.blind * axis.pixels_per_second()) as f32).max(bar.left());
    let mut ramp = vec![
        pos2(bar.left(), bar.bottom() - 2.0),
        pos2(poised, bar.top()),
        pos2(block.landing, bar.top()),
        pos2(block.landing, bar.bottom()),
        bar.left_bottom(),
    ];
    ramp.dedup();
    painter.add(Shape::convex_polygon(ramp, wind_up, Stroke::NONE));
    painter.rect_filled(
        Rect::from_x_y_ranges(block.active_end..=bar.right(), bar.center().y + 1.0..=bar.bottom()),
        0,
        palette.weak.gamma_multiply(0.25),
    );
    let strike = |from: f32, is_last: bool, colour| {
        let to = if is_last { block.active_end.max(from + 2.0) } else { from + 2.0 };
        painter.rect_filled(bar.with_min_x(from).with_max_x(to), 1, colour);
    };
    strike(block.landing, swing.follow_ups.is_empty(), colour);
    for hit in replay.follow_ups_of(block.index) {
        let is_last = usize::from(hit.strike.part) == swing.follow_ups.len();
        strike(axis.x_of_tick(hit.strike.tick), is_last, palette.outcome(hit.outcome));
    }
    let badge = if has_label {
        pos2(block.landing + 1.0, rect.top() + 7.0)
    } else {
        pos2(block.active_end + 7.0, rect.center().y)
    };
    mark(badge);
    let warning = pos2(block.landing - 8.0, bar.center().y + 1.0);
    let has_room = block.landing - bar.left() > 12.0 && bar.height() > 12.0;
    if has_room && swing.unblockable {
        marks::unblockable(painter, warning, 6.5, palette);
    } else if has_room && !swing.parryable {
        marks::unparryable(painter, warning, 6.5, palette);
    }
    if replay.ghost.as_ref().is_some_and(|ghost| ghost.changed.contains_key(&block.index)) && landed.is_some() {
        painter.circle_stroke(badge, 7.5, (1.5, palette.baseline));
    }
    if has_label && rect.width() > 14.0 {
        let room = Rangef::new(*labelled_to, badge.x - 9.0);
        let labels = [format!("{} {}", attack.label(), points(attack.swing.damage)), points(attack.swing.damage)];
        let mut labels = labels.into_iter().map(|text| painter.layout_no_wrap(text, theme::tiny(), palette.text));
        if let Some(label) = labels.find(|label| label.size().x <= room.span()) {
            painter.galley(pos2(room.max - label.size().x, rect.top()), label, palette.text);
        }
    }
    *labelled_to = labelled_to.max(badge.x + 9.0);
    if selected {
        painter.rect(
            bar.expand2(vec2(1.0, 1.0)),
            3,
            palette.accent.gamma_multiply(0.14),
            (1.5, palette.accent),
            StrokeKind::Middle,
        );
    }
}

fn button(ui: &Ui, editor: &Editor, selection: &Selection, rows: &Rows, axis: &TimeAxis) {
    let (palette, painter, replay) = (Palette::of(ui), ui.painter_at(rows.button), &editor.replay);
    rows.name(ui, rows.button.center().y, "Button", palette.weak);
    let mut last_drawn = f32::MIN;
    let mut paint = |held: Range<u32>, selected: bool| {
        let rect = hold_rect(held, rows, axis);
        if rect.x_range().intersects(axis.pixels()) && ((rect.left() - last_drawn).abs() >= 2.0 || rect.width() > 4.0) {
            last_drawn = rect.left();
            let edge = if selected { palette.accent } else { palette.text };
            if rect.width() < 4.0 {
                painter.rect_filled(rect, 0, edge);
            } else {
                painter.rect(rect, 3, palette.canvas.lerp_to_gamma(edge, 0.35), (1.0, edge), StrokeKind::Inside);
            }
        }
    };
    if editor.can_edit_holds() {
        let holds = replay.fight().holds.iter().enumerate();
        holds.for_each(|(index, hold)| paint(hold.ticks(replay.trace.rate), selection.contains(&Item::Hold(index))));
        if replay.fight().holds.is_empty() {
            painter.text(
                rows.button.center(),
                Align2::CENTER_CENTER,
                "Drag here to hold the guard, or pick a player above",
                theme::small(),
                palette.weak,
            );
        }
    } else {
        replay.trace.holds.iter().for_each(|held| paint(held.clone(), false));
    }
    for stun in replay.trace.stuns().map(|stun| hold_rect(stun, rows, axis)) {
        painter.rect_filled(stun.with_min_y(stun.center().y), 0, palette.caution);
    }
}
