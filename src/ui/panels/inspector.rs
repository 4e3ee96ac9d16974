//! Edits the selected attacks or hold or, with nothing selected, the fight's own settings.

use eframe::egui::{Align2, RichText, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::{Action, AttackField, Edit, FightSetting, Item, TimelineEdit, Workspace};
use crate::model::{Attack, Fight, Hold, Param, Swing};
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
            (None, _) if pane.editor.shown.fights.is_empty() => {}
            (None, _) => fight_settings(ui, pane, pane.editor.fight_on_show().unwrap_or(fight)),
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
    let counts = if fight.is_encounter() {
        format!("{}, in a new order each run", counted(fight.enemies.len(), "enemy"))
    } else {
        format!("{} · {}", counted(fight.attacks.len(), "attack"), counted(fight.holds.len(), "hold"))
    };
    widgets::split_row(
        ui,
        20.0,
        &mut (),
        |ui, ()| drop(ui.label(widgets::strong(ui, if fight.is_encounter() { "Encounter" } else { "Fight" }))),
        |ui, ()| drop(widgets::hint(ui, counts)),
    );
    Form::new(1, LABEL).cell(ui, "Name", "", |ui, width| {
        widgets::Field::new("Fight name", width)
            .edits(ui, pane, &fight.name, |name| Edit::Fight(FightSetting::Name(name)))
    });
    let [arc, stun] =
        Param::SETTINGS.map(|key| pane.editor.show_amount(key.row().unit, pane.editor.shown.values.get(key)));
    let mut form = Form::new(2, LABEL);
    let changes = [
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
    } else if fight.is_encounter() {
        pane.act_if(ui.link("Edit its enemies and their moves").clicked(), Action::ShowWorkspace(Workspace::Enemies));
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
    link(ui, pane, attack);
    let mut form = Form::new(2, LABEL - 4.0);
    let mut length = |form: &mut Form, ui: &mut Ui, label, help, seconds| {
        form.field(ui, label, help, |field, ui| field.amount(ui, pane, seconds, Unit::Seconds))
    };
    let name = form.field(ui, "Name", "", |field, ui| field.hint(attack.label()).text(ui, &attack.name));
    let attacker = form.field(ui, "Attacker", "Each attacker has a lane, and is stunned alone", |field, ui| {
        field.text(ui, &attack.attacker)
    });
    let lengths = [
        length(&mut form, ui, "Lands at", "With several selected, they keep their spacing", attack.at)
            .map(AttackField::At),
        length(&mut form, ui, "Wind-up", "The startup: what a player has to react to", attack.swing.startup)
            .map(AttackField::Startup),
        length(&mut form, ui, "Active", "From the last hit on. Each hit lands once", attack.swing.active)
            .map(AttackField::Active),
        length(&mut form, ui, "Recovery", "An attack that begins within it is part of a combo", attack.swing.recovery)
            .map(AttackField::Recovery),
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
        form.field(ui, "Blind", "For how long before the hit nothing shows when it will land", |field, ui| {
            field.amount(ui, pane, attack.swing.blind, Unit::Seconds)
        })
        .map(AttackField::Blind),
        form.field(ui, "To meter", "What the meter must pay to block it. Empty means its damage", |field, ui| {
            field.hint(&points(attack.swing.damage)).optional(ui, pane, attack.swing.guard_damage, Unit::Points)
        })
        .map(AttackField::GuardDamage),
        ui.horizontal(|ui| switches(ui, &attack.swing)).inner,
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

fn switches(ui: &mut Ui, swing: &Swing) -> Option<AttackField> {
    let (mut unblockable, mut unparryable) = (swing.unblockable, !swing.parryable);
    let block = ui.checkbox(&mut unblockable, "Unblockable").changed().then_some(AttackField::Unblockable(unblockable));
    let parry = ui.checkbox(&mut unparryable, "Unparryable").changed().then_some(AttackField::Parryable(!unparryable));
    block.or(parry)
}

/// Which move the attack follows, and the way back to it or away from it.
fn link(ui: &mut Ui, pane: &mut Pane, attack: &Attack) {
    let (Some(link), weak) = (&attack.link, Palette::of(ui).weak) else { return };
    let changes = if link.own.is_empty() {
        String::new()
    } else {
        format!(", with {} of its own", counted(link.own.len(), "number"))
    };
    let words = |ui: &mut Ui, _: &mut Pane| {
        let words = RichText::new(format!("Follows the move {}{changes}", link.name)).font(theme::small()).color(weak);
        widgets::line(ui, words)
            .on_hover_text("A change here is for this attack alone. Edit the move in Enemies to change it everywhere.");
    };
    widgets::split_row(ui, 18.0, pane, words, |ui, pane| {
        let mut offer = |symbol, name, field| {
            pane.act_if(
                widgets::icon_button(ui, symbol, name, weak).clicked(),
                Edit::Timeline(TimelineEdit::Attack(field)),
            );
        };
        offer(Icon::Unlink, "Stop following the move", AttackField::Unlink);
        if !link.own.is_empty() {
            offer(Icon::RotateCcw, "Take the move's numbers again", AttackField::FollowMove);
        }
    });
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
