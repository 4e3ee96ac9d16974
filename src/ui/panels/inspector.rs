//! Edits the selected attacks or hold or, with nothing selected, the fight's own settings.

use eframe::egui::{Align2, RichText, Sense, Ui, vec2};

use crate::editor::{AttackField, Edit, FightSetting, Item, TimelineEdit};
use crate::model::{Fight, Hold, Param, ValueInfo};
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Form, marks};
use crate::units::Unit;
use crate::units::number::{counted, points};

const LABEL: f32 = 60.0;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    widgets::scrolled(ui, "inspector", |ui| {
        let (fight, selection) = (pane.editor.replay.fight(), &pane.editor.focus.selection);
        if pane.editor.fight_on_show().is_none() {
            ui.disable();
        }
        match (selection.first(), selection.len()) {
            (None, _) => fight_settings(ui, pane, fight),
            (Some(&Item::Attack(index)), _) => attack(ui, pane, index),
            (Some(&Item::Hold(index)), 1) => hold(ui, pane, index),
            (Some(Item::Hold(_)), count) => {
                ui.label(widgets::strong(ui, counted(count, "hold")));
                widgets::hint(ui, "Drag them, or nudge them with the arrow keys.");
            }
        }
    });
}

fn fight_settings(ui: &mut Ui, pane: &mut Pane, fight: &Fight) {
    let counts = format!("{} · {}", counted(fight.attacks.len(), "attack"), counted(fight.holds.len(), "hold"));
    widgets::split_row(
        ui,
        20.0,
        &mut (),
        |ui, ()| drop(ui.label(widgets::strong(ui, "Fight"))),
        |ui, ()| drop(widgets::hint(ui, counts)),
    );
    let name = Form::new(1, LABEL)
        .cell(ui, "Name", "", |ui, width| widgets::Field::new("Fight name", width).text(ui, &fight.name));
    let [arc, stun] = Param::SETTINGS.map(|key| ValueInfo::of(key).unit.show(pane.editor.shown.values.get(key)));
    let mut form = Form::new(2, LABEL);
    let changes = [
        name.map(FightSetting::Name),
        form.field(ui, "Duration", "The fight goes on to here, even past the defender's death", |field, ui| {
            field.amount(ui, pane, fight.duration, Unit::Seconds)
        })
        .map(FightSetting::Duration),
        form.field(ui, "Front arc", "How wide the guard is. A hit from exactly its edge is outside it", |field, ui| {
            field.hint(&arc).optional(ui, pane, fight.front_arc, Unit::Degrees)
        })
        .map(FightSetting::FrontArc),
        form.field(ui, "Health", "What gets through comes off this", |field, ui| {
            field.amount(ui, pane, fight.health, Unit::Points)
        })
        .map(FightSetting::Health),
        form.field(ui, "Meter", "The meter at the start. Empty means full", |field, ui| {
            field.hint("full").optional(ui, pane, fight.start_meter, Unit::Points)
        })
        .map(FightSetting::StartMeter),
        form.field(ui, "Protection", "After a loss of health, health is shielded for this long", |field, ui| {
            field.amount(ui, pane, fight.hit_protection, Unit::Seconds)
        })
        .map(FightSetting::HitProtection),
        form.field(ui, "Parry stun", "A parry cancels that attacker's attacks for this long", |field, ui| {
            field.hint(&stun).optional(ui, pane, fight.parry_stun, Unit::Seconds)
        })
        .map(FightSetting::ParryStun),
    ];
    changes.into_iter().flatten().for_each(|setting| pane.act(Edit::Fight(setting)));
    ui.add_space(2.0);
    if pane.editor.can_edit_fight() {
        widgets::hint(ui, "Select an attack or a hold to edit it here.");
    }
}

fn attack(ui: &mut Ui, pane: &mut Pane, index: usize) {
    let attack = &pane.editor.replay.fight().attacks[index];
    let count = pane.editor.focus.selection.iter().filter(|item| matches!(item, Item::Attack(_))).count();
    if count == 1 {
        result(ui, pane, index);
    } else {
        ui.label(widgets::strong(ui, counted(count, "attack")));
        widgets::hint(ui, "The first is shown. A change goes to all.");
    }
    let (mut form, mut unblockable) = (Form::new(2, LABEL - 4.0), attack.swing.unblockable);
    let mut length = |form: &mut Form, ui: &mut Ui, label, help, seconds| {
        form.field(ui, label, help, |field, ui| field.amount(ui, pane, seconds, Unit::Seconds))
    };
    let name = form.field(ui, "Name", "", |field, ui| field.text(ui, &attack.name));
    let attacker = form.field(ui, "Attacker", "Each attacker has a lane, and is stunned alone", |field, ui| {
        field.text(ui, &attack.attacker)
    });
    let lengths = [
        length(&mut form, ui, "Lands at", "With several selected, they keep their spacing", attack.at)
            .map(AttackField::At),
        length(&mut form, ui, "Startup", "The wind-up: what a player has to react to", attack.swing.startup)
            .map(AttackField::Startup),
        length(&mut form, ui, "Active", "Drawn only: an attack lands once", attack.swing.active)
            .map(AttackField::Active),
        length(&mut form, ui, "Recovery", "Drawn only", attack.swing.recovery).map(AttackField::Recovery),
    ];
    let others = [
        name.map(AttackField::Name),
        attacker.map(AttackField::Attacker),
        form.field(ui, "Damage", "", |field, ui| field.amount(ui, pane, attack.swing.damage, Unit::Points))
            .map(AttackField::Damage),
        form.field(ui, "Angle", "From straight ahead; positive is to the defender's right", |field, ui| {
            field.degrees(ui, pane, attack.angle)
        })
        .map(AttackField::Angle),
        ui.checkbox(&mut unblockable, "Unblockable").changed().then_some(AttackField::Unblockable(unblockable)),
    ];
    for field in lengths.into_iter().chain(others).flatten() {
        pane.act(Edit::Timeline(match field {
            AttackField::At(seconds) if count > 1 => {
                let ticks = ((seconds - attack.at) * f64::from(pane.editor.shown.tick_rate)).round() as i64;
                TimelineEdit::Move { ticks, attacker: None }
            }
            field => TimelineEdit::Attack(field),
        }));
    }
}

/// What became of the attack, in words.
fn result(ui: &mut Ui, pane: &Pane, index: usize) {
    let (palette, replay) = (Palette::of(ui), &pane.editor.replay);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let Some(hit) = replay.hit_of(index) else {
        widgets::note(ui, "This is past the fight's end, and counts nowhere.", palette.caution);
        return;
    };
    let cause = replay.cause(hit).to_string();
    widgets::describe(&response, || cause.clone());
    marks::outcome(ui.painter(), rect.left_center() + vec2(6.0, 0.0), 5.0, hit.outcome, palette.outcome(hit.outcome));
    widgets::paint_fitted(
        ui.painter(),
        (rect.left_center() + vec2(18.0, 0.0), Align2::LEFT_CENTER),
        cause,
        theme::bold(12.5),
        palette.strong,
        rect.width() - 18.0,
    );
    let mut figures = format!(
        "tick {} · {} through · meter {} → {}",
        hit.strike.tick,
        points(hit.through),
        points(hit.meter_before),
        points(hit.meter)
    );
    figures.extend(hit.shielded.then_some(" · health shielded"));
    figures.extend(replay.change(index).map(|change| format!(" · {change}")));
    widgets::line(ui, RichText::new(figures).font(theme::small()).color(palette.weak));
}

fn hold(ui: &mut Ui, pane: &mut Pane, index: usize) {
    let hold = pane.editor.replay.fight().holds[index];
    let held = hold.ticks(pane.editor.shown.tick_rate);
    ui.label(widgets::strong(ui, "Hold"));
    widgets::hint(ui, format!("Pressed on tick {}, let go on tick {}: {} f", held.start, held.end, held.len()));
    let mut form = Form::new(2, 36.0);
    let changes = [
        form.field(ui, "From", "", |field, ui| field.amount(ui, pane, hold.from, Unit::Seconds))
            .map(|from| Hold { from, ..hold }),
        form.field(ui, "To", "", |field, ui| field.amount(ui, pane, hold.to, Unit::Seconds))
            .map(|to| Hold { to, ..hold }),
    ];
    changes.into_iter().flatten().for_each(|hold| pane.act(Edit::Timeline(TimelineEdit::Hold(index, hold))));
}
