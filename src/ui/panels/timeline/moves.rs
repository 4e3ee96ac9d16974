//! The enemies' moves, to drag onto a script's timeline.

use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{
    Align2, Button, CursorIcon, DragAndDrop, Frame, Margin, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2,
};

use super::rows::Rows;
use crate::editor::{Action, Edit, Editor, TimelineEdit};
use crate::model::{Attack, Move, Roster};
use crate::ui::theme::{self, Palette};
use crate::ui::time_axis::TimeAxis;
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::ticks;

/// More would not be found by eye; the rest are reached by picking their enemy.
const MOST_CHIPS: usize = 200;

/// A move on its way to the timeline: its enemy's index, and its own.
#[derive(Clone, Copy)]
struct Carried(usize, usize);

pub fn palette(ui: &mut Ui, pane: &mut Pane) {
    let enemies = &pane.editor.shown.enemies;
    let id = ui.scope_id().with("enemy of the palette");
    let mut index = ui.data(|data| data.get_temp(id).unwrap_or(0)).min(enemies.len() - 1);
    Frame::NONE.inner_margin(Margin { left: 8, right: 8, top: 0, bottom: 4 }).show(ui, |ui| {
        ui.horizontal(|ui| {
            let names = enemies.iter().map(|enemy| enemy.name.clone()).enumerate();
            index = widgets::choice(ui, "Enemy to place", 96.0, &index, names).unwrap_or(index);
            let chips = ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
            ui.style_mut().always_scroll_the_only_direction = true;
            chips.id_salt("moves").auto_shrink([false, true]).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (number, played) in enemies[index].moves.iter().enumerate().take(MOST_CHIPS) {
                    chip(ui, pane, Carried(index, number), played);
                }
            });
        });
    });
    ui.data_mut(|data| data.insert_temp(id, index));
}

fn chip(ui: &mut Ui, pane: &mut Pane, carried: Carried, played: &Move) {
    let button = Button::new(RichText::new(&played.name).font(theme::small())).sense(Sense::click_and_drag());
    let response = ui.add(button).accessible_name(format!("Place {}", played.name));
    response.dnd_set_drag_payload(carried);
    if response.clicked() {
        pane.actions.extend(place(pane.editor, carried, pane.editor.clock().tick(), None));
    }
    response
        .on_hover_cursor(CursorIcon::Grab)
        .on_hover_text("Drag it onto the timeline, or click to add it at the playhead");
}

/// Shows where a move that is being dragged would land, and places it when it is let go.
pub fn take_drop(ui: &Ui, pane: &mut Pane, rows: &Rows, axis: &TimeAxis) {
    let Some(carried) = DragAndDrop::payload::<Carried>(ui.ctx()).map(|carried| *carried) else { return };
    let Some(pointer) = ui.input(|input| input.pointer.latest_pos()).filter(|&at| rows.body.contains(at)) else {
        return;
    };
    let Some(played) = pane.editor.shown.enemies.get(carried.0).and_then(|enemy| enemy.moves.get(carried.1)) else {
        return;
    };
    let (tick, accent) = (axis.tick_at(pointer.x), Palette::of(ui).accent);
    let rate = pane.editor.shown.tick_rate;
    let [start, end] = [
        f64::from(tick) - f64::from(ticks::in_length(played.swing.startup, rate)),
        f64::from(tick) + f64::from(played.swing.tail_ticks(rate)),
    ];
    let ghost = Rect::from_x_y_ranges(axis.x_of_tick(start)..=axis.x_of_tick(end), rows.lanes.y_range());
    let painter = ui.painter_at(rows.body);
    painter.rect_filled(ghost, 0, accent.gamma_multiply(0.2));
    painter.vline(axis.x_of_tick(tick), rows.lanes.y_range(), (2.0, accent));
    painter.text(
        pos2(ghost.right(), ghost.top()) + vec2(4.0, 2.0),
        Align2::LEFT_TOP,
        &played.name,
        theme::small(),
        accent,
    );
    if ui.input(|input| input.pointer.any_released()) {
        let lane = rows.lane_at(pointer.y).map(|lane| rows.names[lane].as_str());
        pane.actions.extend(place(pane.editor, carried, tick, lane));
        DragAndDrop::clear_payload(ui.ctx());
    }
}

/// On the lane of another of its kind, such as Knight 2, the move is that attacker's. It comes from where they stand.
fn place(editor: &Editor, Carried(enemy, number): Carried, tick: u32, lane: Option<&str>) -> Option<Action> {
    let (tuning, owner) = (&editor.shown, editor.shown.enemies.get(enemy)?);
    let attacker =
        lane.filter(|lane| Roster::new(&tuning.enemies).enemy_of(lane) == Some(enemy)).unwrap_or(&owner.name);
    let earlier = editor.replay.fight().attacks.iter().rfind(|attack| attack.attacker == attacker);
    let attack = Attack::of_move(ticks::to_seconds(tick, tuning.tick_rate), attacker, owner.moves.get(number)?);
    let attack = Attack { angle: earlier.map_or(0.0, |earlier| earlier.angle), ..attack };
    Some(Edit::Timeline(TimelineEdit::Insert(vec![attack], Vec::new())).into())
}
