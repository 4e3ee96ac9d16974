//! Edits the selected attacks or hold or, with nothing selected, the fight's own settings.

use eframe::egui::{Align2, RichText, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::editor::{Action, AttackField, Edit, EnemyEdit, FightSetting, Item, LengthStyle, TimelineEdit, Workspace};
use crate::model::{Attack, Fight, Hold, Numbers, Swing, SwingKey, lookup};
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Form, marks};
use crate::units::Unit;
use crate::units::number::{counted, points};

const LABEL: f32 = 86.0;
const NAME_LABEL: f32 = 52.0;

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
        format!("{}, choosing anew in each run", counted(fight.enemies.len(), "enemy"))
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
    let mut form = Form::new(2, LABEL);
    for slot in Fight::SLOTS.iter().filter(|slot| slot.key != "atOnce" || fight.enemies.len() > 1) {
        let inherited = lookup::key(slot.key).ok().map(|key| pane.editor.shown.values.get(key));
        if let Some(amount) = form.number_or(ui, pane, slot, (slot.get)(fight), inherited) {
            pane.act(Edit::Fight(FightSetting::Number(slot.key, amount)));
        }
    }
    ui.add_space(2.0);
    if pane.editor.can_edit_fight() {
        widgets::hint(ui, "Select an attack or a hold to edit it here.");
    } else if fight.is_encounter() {
        pane.act_if(ui.link("Edit its enemies and their moves").clicked(), Action::ShowWorkspace(Workspace::Enemies));
        if !pane.editor.shown.can_be_won(fight) {
            let link = ui.link("Make it winnable").on_hover_text(EnemyEdit::WINNABLE_HELP);
            pane.act_if(link.clicked(), Edit::Enemies(EnemyEdit::MakeWinnable));
        }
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
    let mut form = Form::new(2, NAME_LABEL);
    let name = form.field(ui, "Name", "", |field, ui| field.hint(attack.label()).text(ui, &attack.name));
    let attacker = form.field(ui, "Attacker", "Each attacker has a lane, and is stunned alone", |field, ui| {
        field.text(ui, &attack.attacker)
    });
    let mut changes = vec![name.map(AttackField::Name), attacker.map(AttackField::Attacker)];
    for (slot, change) in Attack::SLOTS.iter().zip([AttackField::At, AttackField::Angle]) {
        let amount = (slot.get)(attack).unwrap_or_default();
        let typed = form.field(ui, slot.title, slot.meaning, |field, ui| field.amount(ui, pane, amount, slot.unit));
        changes.push(typed.map(change));
    }
    changes.extend(swing(ui, pane, &attack.swing));
    for field in changes.into_iter().flatten() {
        pane.act(Edit::Timeline(match field {
            AttackField::At(seconds) if count > 1 => {
                let ticks = ((seconds - attack.at) * f64::from(pane.editor.shown.tick_rate)).round() as i64;
                TimelineEdit::Move { ticks, attacker: None }
            }
            field => TimelineEdit::Attack(field),
        }));
    }
}

/// The rarer numbers are folded away until one is in use. In a script nobody dodges.
fn swing(ui: &mut Ui, pane: &mut Pane, swing: &Swing) -> Vec<Option<AttackField>> {
    use SwingKey::*;
    const RARE: [SwingKey; 4] = [ParryOnly, Chip, BlockStun, FollowUps];
    let id = ui.scope_id().with("rarer numbers");
    let is_unfolded = ui.data(|data| data.get_temp(id).unwrap_or(false))
        || RARE.iter().any(|&key| swing.differs(key, &Swing::new(0.0)));
    let mut form = Form::new(2, LABEL);
    let keys = SwingKey::ALL.into_iter().filter(|key| *key != Dodgeable && (is_unfolded || !RARE.contains(key)));
    let mut changes = Vec::from_iter(keys.filter_map(|key| Some((key, key.slot()?))).map(|(key, slot)| {
        let values = &pane.editor.shown.values;
        let inherited = match key {
            Chip => 1.0 - values.guard_reduction,
            BlockStun => values.block_stun,
            _ => swing.damage,
        };
        form.number_or(ui, pane, slot, (slot.get)(swing), Some(inherited))
            .map(|amount| AttackField::Number(key, amount))
    }));
    if is_unfolded {
        let style = LengthStyle { frames: pane.editor.settings.frames, rate: pane.editor.shown.tick_rate };
        let (help, shown) = ("Further hits, each as its gap and damage: 8f: 12, 10f: 20", style.show_follow_ups(swing));
        let read = |text: &str| style.read_follow_ups(text, swing);
        let typed =
            Form::new(1, LABEL).field(ui, FollowUps.title(), help, |field, ui| field.parsed(ui, pane, &shown, read));
        changes.push(typed.map(AttackField::FollowUps));
    } else if ui.link("More: parry only, chip, block stun, follow-ups").clicked() {
        ui.data_mut(|data| data.insert_temp(id, true));
    }
    changes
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
