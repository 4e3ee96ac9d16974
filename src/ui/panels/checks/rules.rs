//! The rule checks. A click plays a check's fight.

use eframe::egui::{RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::RuleCheck;
use crate::editor::{Action, Edit, Subject};
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    widgets::hint(ui, "These test that the guard follows its rules, not that it is well tuned. Click one to watch it.");
    let mut rules: Vec<&RuleCheck> = pane.editor.replay.rules.iter().collect();
    rules.sort_by_key(|rule| rule.held);
    rules.into_iter().for_each(|rule| row(ui, pane, rule));
}

fn row(ui: &mut Ui, pane: &mut Pane, rule: &RuleCheck) {
    let (palette, subject) = (Palette::of(ui), Subject::Check(rule.number));
    let mark = match (rule.waived, rule.held) {
        (true, _) => (Icon::CircleMinus, palette.weak),
        (false, true) => (Icon::CircleCheck, palette.pass),
        (false, false) => (Icon::CircleX, palette.fail),
    };
    let playing = pane.editor.focus.subject == subject;
    let response = widgets::list_row(ui, &format!("Check {}: {}", rule.number, rule.name), playing, mark, |ui| {
        let waived = if rule.waived { " (waived)" } else { "" };
        ui.add(
            eframe::egui::Label::new(
                RichText::new(format!("{}. {}{waived}", rule.number, rule.name)).color(palette.strong),
            )
            .wrap(),
        );
        if playing || !rule.held {
            widgets::hint(ui, format!("Expected: {}", rule.expected));
            widgets::note(ui, format!("Got: {}", rule.actual), if rule.passed() { palette.weak } else { palette.fail });
        }
        if let Some(blame) = rule.blame() {
            widgets::note(ui, blame, palette.caution);
        }
        if playing || rule.waived || !rule.held {
            let mut waived = rule.waived;
            let switch =
                ui.checkbox(&mut waived, "Waive on purpose").accessible_name(format!("Waive check {}", rule.number));
            pane.act_if(switch.changed(), Edit::Waive(rule.number, waived));
        }
    });
    pane.act_if(response.clicked(), Action::ShowSubject(if playing { Subject::Fight } else { subject }));
}
