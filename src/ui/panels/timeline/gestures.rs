//! Direct manipulation of attacks and holds: select, move, resize, draw and box-select.

use eframe::egui::{
    CursorIcon, EventFilter, PointerButton, Pos2, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::lanes::{blocks, hold_rect};
use super::rows::Rows;
use crate::editor::{Action, Edit, Editor, Handle, Item, PlayAction, Selection, TimelineEdit};
use crate::model::Hold;
use crate::ui::commands::{self, Command};
use crate::ui::theme::Palette;
use crate::ui::time_axis::TimeAxis;
use crate::ui::view::{Drag, DragKind, Pane, TimelineView};
use crate::ui::widgets;
use crate::units::number::points;

/// How near an edge the pointer must be to take hold of it, in pixels.
const GRIP: f32 = 3.5;

pub fn handle(ui: &mut Ui, pane: &mut Pane, rows: &Rows, end_seconds: f64) {
    let (editor, axis) = (pane.editor, pane.view.timeline.axis.clone());
    let response = ui.interact(rows.lanes.union(rows.button), TimelineView::id(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Timeline"));
    if response.has_focus() {
        ui.memory_mut(|memory| {
            memory.set_focus_lock_filter(response.id, EventFilter { horizontal_arrows: true, ..Default::default() })
        });
        ui.painter().rect_stroke(response.rect, 0, (1.0, Palette::of(ui).accent), StrokeKind::Inside);
    }
    if editor.can_edit_fight() {
        let origin = ui.input(|input| input.pointer.press_origin());
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            let kind = start_drag(ui, pane, rows, &axis, origin);
            pane.view.timeline.drag = Some(Drag { kind, from_seconds: axis.seconds_at(origin.x), from_y: origin.y });
            pane.view.timeline.frozen = Some((rows.names.clone(), end_seconds));
        }
        if let (Some(drag), Some(pointer), false) =
            (pane.view.timeline.drag.clone(), response.interact_pointer_pos(), pane.view.drag_cancelled)
        {
            continue_drag(ui, pane, rows, &axis, drag, pointer);
        }
        click(ui, pane, &response, rows, &axis);
        context_menu(pane, &response, rows);
    }
    if !response.dragged() {
        (pane.view.timeline.drag, pane.view.timeline.frozen) = (None, None);
        hover(editor, response, rows, &axis);
    }
}

/// What lies under the pointer. Of overlapping attacks, a selected one wins, then the one that lands nearest.
fn target(editor: &Editor, rows: &Rows, axis: &TimeAxis, pointer: Pos2) -> Option<(Item, Option<Handle>)> {
    let near = |x: f32| (pointer.x - x).abs() <= GRIP;
    if rows.button.contains(pointer) {
        let holds = editor.replay.fight().holds.iter().enumerate().filter(|_| editor.can_edit_holds());
        let mut rects = holds.map(|(index, hold)| (index, hold_rect(hold.ticks(editor.shown.tick_rate), rows, axis)));
        let (index, rect) = rects.rfind(|(_, rect)| rect.x_range().expand(GRIP).contains(pointer.x))?;
        // A short hold's grips lie outside it, so that its body can still be moved.
        let grips = rect.width() > 4.0 * GRIP || !rect.x_range().contains(pointer.x);
        let handles = [(rect.right(), Handle::HoldEnd), (rect.left(), Handle::HoldStart)];
        return Some((
            Item::Hold(index),
            handles.into_iter().find(|&(x, _)| grips && near(x)).map(|(_, handle)| handle),
        ));
    }
    let lane = rows.lane_at(pointer.y)?;
    let under = blocks(editor, rows, axis)
        .filter(|block| block.lane == lane && block.rect.x_range().expand(GRIP).contains(pointer.x));
    let block = under.min_by_key(|block| {
        (!editor.focus.selection.contains(&Item::Attack(block.index)), (block.landing - pointer.x).abs() as u32)
    })?;
    let handles = [
        (block.rect.left(), Handle::Startup),
        (block.rect.right(), Handle::Recovery),
        (block.active_end, Handle::Active),
    ];
    let handle = handles.into_iter().find(|&(x, _)| near(x) && (x - block.landing).abs() > 2.0 * GRIP);
    Some((Item::Attack(block.index), handle.map(|(_, handle)| handle)))
}

fn extends_selection(ui: &Ui) -> bool {
    ui.input(|input| input.modifiers.shift || input.modifiers.command)
}

fn start_drag(ui: &Ui, pane: &mut Pane, rows: &Rows, axis: &TimeAxis, origin: Pos2) -> DragKind {
    let selection = &pane.editor.focus.selection;
    let kept = if extends_selection(ui) { selection.clone() } else { Selection::new() };
    match target(pane.editor, rows, axis, origin) {
        Some((item, handle)) => {
            pane.act_if(!selection.contains(&item), Action::Select(kept.into_iter().chain([item]).collect()));
            handle.map_or(DragKind::Move, DragKind::Resize)
        }
        None if rows.button.contains(origin) && pane.editor.can_edit_holds() && !extends_selection(ui) => {
            DragKind::DrawHold
        }
        None => DragKind::Box(kept),
    }
}

fn continue_drag(ui: &Ui, pane: &mut Pane, rows: &Rows, axis: &TimeAxis, drag: Drag, pointer: Pos2) {
    let (editor, ticks) = (pane.editor, axis.ticks_from(drag.from_seconds, pointer.x));
    let origin = pos2(axis.x(drag.from_seconds), drag.from_y);
    let edit = match drag.kind {
        DragKind::Move => {
            ui.set_cursor_icon(CursorIcon::Grabbing);
            let lane = rows.lane_at(pointer.y).filter(|&lane| rows.lane_at(origin.y).is_some_and(|from| from != lane));
            TimelineEdit::Move { ticks, attacker: lane.map(|lane| rows.names[lane].clone()) }
        }
        DragKind::Resize(handle) => {
            ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
            TimelineEdit::Resize { handle, ticks }
        }
        DragKind::DrawHold => {
            let [from, to] = [origin.x.min(pointer.x), origin.x.max(pointer.x)].map(|x| axis.tick_at(x));
            TimelineEdit::Insert(
                Vec::new(),
                vec![Hold::of_ticks(from..to.max(from.saturating_add(1)), editor.shown.tick_rate)],
            )
        }
        DragKind::Box(mut selection) => {
            let (area, accent) = (Rect::from_two_pos(origin, pointer), Palette::of(ui).accent);
            ui.painter_at(rows.body).rect(area, 0, accent.gamma_multiply(0.12), (1.0, accent), StrokeKind::Inside);
            selection.extend(
                blocks(editor, rows, axis)
                    .filter(|block| block.rect.intersects(area))
                    .map(|block| Item::Attack(block.index)),
            );
            let holds = editor.replay.fight().holds.iter().enumerate();
            let boxed =
                holds.filter(|(_, hold)| hold_rect(hold.ticks(editor.shown.tick_rate), rows, axis).intersects(area));
            selection.extend(boxed.map(|(index, _)| Item::Hold(index)));
            return pane.act(Action::Select(selection));
        }
    };
    pane.act(Action::Adjust(Edit::Timeline(edit)));
}

fn click(ui: &Ui, pane: &mut Pane, response: &Response, rows: &Rows, axis: &TimeAxis) {
    let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked() || response.secondary_clicked())
    else {
        return;
    };
    let (editor, tick, lane) = (pane.editor, axis.tick_at(pointer.x), rows.lane_at(pointer.y));
    let mut selection = editor.focus.selection.clone();
    pane.view.timeline.menu_place = (tick, lane);
    match target(editor, rows, axis, pointer) {
        Some((item, _)) if response.secondary_clicked() && selection.contains(&item) => {}
        Some((item, _)) if extends_selection(ui) => {
            if !selection.remove(&item) {
                selection.insert(item);
            }
            pane.act(Action::Select(selection));
        }
        Some((item, _)) => pane.act(Action::Select([item].into())),
        None if response.double_clicked() || response.triple_clicked() => match lane {
            Some(lane) => pane.act(commands::add_attack(editor, tick, Some(&rows.names[lane]))),
            None => pane.act_if(editor.can_edit_holds(), commands::add_hold(editor, tick)),
        },
        None => {
            pane.act(Action::Select(Selection::new()));
            pane.act(PlayAction::Seek(tick));
        }
    }
}

fn context_menu(pane: &mut Pane, response: &Response, rows: &Rows) {
    let (editor, (tick, lane)) = (pane.editor, pane.view.timeline.menu_place);
    response.context_menu(|ui| {
        let attacker = lane.and_then(|lane| rows.names.get(lane)).map(String::as_str);
        pane.act_if(ui.button("Add an attack here").clicked(), commands::add_attack(editor, tick, attacker));
        pane.act_if(
            editor.can_edit_holds() && ui.button("Add a hold here").clicked(),
            commands::add_hold(editor, tick),
        );
        ui.separator();
        for command in [
            Command::Cut,
            Command::Copy,
            Command::Paste,
            Command::Duplicate,
            Command::Repeat,
            Command::Delete,
            Command::MakeMoves,
        ] {
            command.menu_item(ui, pane);
        }
    });
}

fn hover(editor: &Editor, response: Response, rows: &Rows, axis: &TimeAxis) {
    let Some((item, handle)) = response.hover_pos().and_then(|pointer| target(editor, rows, axis, pointer)) else {
        return;
    };
    if editor.can_edit_fight() {
        response.ctx.set_cursor_icon(if handle.is_some() { CursorIcon::ResizeHorizontal } else { CursorIcon::Grab });
    }
    let (Item::Attack(index), replay, None) = (item, &editor.replay, &editor.take) else { return };
    response.on_hover_ui_at_pointer(|ui| {
        let attack = &replay.fight().attacks[index];
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
        ui.label(widgets::strong(ui, format!("{} {}", attack.title(), points(attack.swing.damage))));
        ui.label(replay.hit_of(index).map_or("past the fight's end".into(), |hit| replay.cause(hit).to_string()));
        replay.follow_ups_of(index).take(8).for_each(|hit| drop(ui.label(format!("then {}", replay.cause(hit)))));
        if let Some(change) = replay.change(index) {
            ui.colored_label(Palette::of(ui).baseline, change);
        }
    });
}
