//! A switch for each of the five mistakes, with the checks that catch it and what it does to the fight.

use eframe::egui::{Label, RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::checks_that_catch;
use crate::editor::{Action, Subject};
use crate::model::Metric;
use crate::sim::Mistake;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::points;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    ui.add_space(8.0);
    ui.label(widgets::strong(ui, "Common mistakes"));
    widgets::hint(ui, "Ways in which games get the guard wrong. Switch one on to see what it would do.");
    ui.add_space(4.0);
    Mistake::ALL.into_iter().for_each(|mistake| row(ui, pane, mistake));
}

fn row(ui: &mut Ui, pane: &mut Pane, mistake: Mistake) {
    let (palette, replay, on) = (Palette::of(ui), &pane.editor.replay, pane.editor.focus.mistake == Some(mistake));
    let mark = if on { (Icon::ToggleRight, palette.fail) } else { (Icon::ToggleLeft, palette.weak) };
    let response = widgets::list_row(ui, &format!("Mistake: {}", mistake.name()), on, mark, |ui| {
        ui.add(Label::new(RichText::new(mistake.fault()).color(palette.strong)).wrap());
        let numbers: Vec<String> = checks_that_catch(&pane.editor.shown, mistake).iter().map(u8::to_string).collect();
        let caught = match numbers.len() {
            0 => "no check catches it with these values".into(),
            1 => format!("caught by check {}", numbers[0]),
            _ => format!("caught by checks {}", numbers.join(", ")),
        };
        widgets::hint(ui, format!("{} · {caught}", mistake.name()));
        let Some(sound) = replay.without_mistake.filter(|_| on) else { return };
        let moved = [Metric::DamageThrough, Metric::Parries, Metric::Blocks, Metric::Breaks]
            .into_iter()
            .filter(|&metric| sound[metric] != replay.trace.totals[metric]);
        let effects: Vec<String> = moved
            .map(|metric| {
                format!(
                    "{} {} → {}",
                    metric.title().to_lowercase(),
                    points(sound[metric]),
                    points(replay.trace.totals[metric])
                )
            })
            .collect();
        let effect = if effects.is_empty() { "no hit changes".into() } else { effects.join("\n") };
        widgets::note(ui, format!("In this run:\n{effect}"), palette.caution);
        ui.add_space(4.0);
        pane.act_if(
            widgets::labelled_button(ui, Icon::Play, "Watch an example").clicked(),
            Action::ShowSubject(Subject::Example(mistake)),
        );
    });
    pane.act_if(response.clicked(), Action::SetMistake((!on).then_some(mistake)));
}
