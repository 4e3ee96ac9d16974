//! What real people did in the game, beside what the simulated players would do.

use eframe::egui::{Align2, Button, Color32, FontId, Id, ProgressBar, Rect, RichText, Sense, Ui, pos2, vec2};
use lucide_icons::Icon;

use crate::analysis::playtest::{Group, Study, stand_in_for};
use crate::editor::{FileAction, OpenLog, PlaytestAction, Purpose};
use crate::format::table::without_flags;
use crate::host;
use crate::sim::HitOutcome;
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::view::{Pane, ReviewTab};
use crate::ui::widgets;
use crate::words::playtest as words;

const ROWS_SHOWN: usize = 200;
const MISMATCHES_SHOWN: usize = 50;
const MOVE_WIDTHS: [f32; 5] = [52.0, 68.0, 108.0, 76.0, 68.0];
const TESTER_WIDTHS: [f32; 6] = [52.0, 68.0, 108.0, 124.0, 84.0, 76.0];

/// Shows this tab when a log has just been opened.
pub fn come_forward(ui: &Ui, pane: &mut Pane) {
    let opened = pane.editor.playtests.opened;
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(Id::unique("logs opened"), 0), opened)) != opened {
        pane.view.review = ReviewTab::Playtests;
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    widgets::scrolled(ui, "playtests", |ui| {
        let Some(open) = &pane.editor.playtests.open else { return invitation(ui, pane) };
        let answer = pane.editor.playtest_study();
        let study = answer.as_ref().and_then(|answer| answer.latest.clone());
        heading(ui, pane, open, study.as_deref());
        if let Some(fault) = &open.fault {
            widgets::note(ui, format!("Not updated: {}.", without_flags(fault)), Palette::of(ui).fail);
        }
        let (Some(study), Some(log), Some(answer)) = (study, &open.log, &answer) else {
            let studied = answer.and_then(|answer| answer.progress).map(|share| 0.5 + share / 2.0);
            let share = studied.or(open.progress().map(|share| share / 2.0)).unwrap_or(0.0);
            ui.add(ProgressBar::new(share).desired_width(320.0).text("Reading the log…"));
            return ui.ctx().request_repaint_after_secs(0.1);
        };
        if log.attempts.iter().all(|attempt| attempt.hits.is_empty()) {
            return drop(widgets::hint(ui, "No hit yet. Play, and the figures will appear."));
        }
        ui.multiply_opacity(widgets::freshness(ui, "study", answer.has_fallen_behind));
        verdict(ui, pane, &study);
        for line in study.sides.iter().flat_map(words::sides) {
            ui.label(line);
        }
        mismatches(ui, pane, &study);
        for note in words::notes(log, &study) {
            widgets::note(ui, format!("Note: {}.", without_flags(&note)), Palette::of(ui).caution);
        }
        tables(ui, &study);
    });
}

fn invitation(ui: &mut Ui, pane: &mut Pane) {
    ui.set_max_width(ui.available_width().min(560.0));
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.label(widgets::strong(ui, "Hold the simulated players against real ones"));
    ui.label("Switch on the recorder in your game, or send people a playtest kit. Then open the log that it writes.");
    ui.horizontal(|ui| {
        pane.act_if(widgets::primary_button(ui, "Open a log…").clicked(), FileAction::Ask(Purpose::Playtest));
        if !host::IN_BROWSER {
            let follow = ui.button("Follow a folder…").on_hover_text("Each attempt appears as it is played");
            pane.act_if(follow.clicked(), FileAction::Ask(Purpose::PlaytestFolder));
        }
    });
    if let Some(saved) = pane.editor.shown.players.testers {
        widgets::hint(ui, format!("This tuning has a player “Testers”, fitted to {} real presses.", saved.attempts));
    }
}

fn heading(ui: &mut Ui, pane: &mut Pane, open: &OpenLog, study: Option<&Study>) {
    let title = study.map_or(open.name.clone(), |study| format!("{} · {}", open.name, words::size(study)));
    let title = |ui: &mut Ui, _: &mut Pane| drop(widgets::line(ui, RichText::new(title).color(Palette::of(ui).weak)));
    widgets::split_row(ui, theme::ROW, pane, title, |ui, pane| {
        let close = widgets::icon_button(ui, Icon::X, "Close the log", Palette::of(ui).weak);
        pane.act_if(close.clicked(), PlaytestAction::Close);
        if let Some(shown) = &open.shown {
            let help =
                format!("{} on the timeline, where a slider shows what the same presses would meet", shown.title);
            pane.act_if(ui.button("Watch an attempt").on_hover_text(help).clicked(), PlaytestAction::ShowLatest);
        }
    });
}

fn verdict(ui: &mut Ui, pane: &mut Pane, study: &Study) {
    ui.label(widgets::strong(ui, words::verdict(study)));
    let Ok(fitted) = &study.fitted else { return };
    ui.horizontal(|ui| {
        if let Some(player) = stand_in_for(&pane.editor.shown) {
            let text = "Put the testers in the goals";
            let button = if study.off.is_some() { widgets::primary_button(ui, text) } else { ui.button(text) };
            if button.on_hover_text(format!("In place of {}", player.subject())).clicked() {
                pane.act(PlaytestAction::PutInGoals(Box::new(fitted.clone())));
            }
        }
        let is_saved = fitted.is_in(&pane.editor.shown);
        let save = Button::new(if is_saved { "Saved as player “Testers”" } else { "Save as player “Testers”" });
        if ui.add_enabled(!is_saved, save).on_hover_text("Each run then plays as one of these people").clicked() {
            pane.act(PlaytestAction::Save(Box::new(fitted.clone())));
        }
    });
}

fn mismatches(ui: &mut Ui, pane: &mut Pane, study: &Study) {
    let Some(agreement) = words::agreement(study) else { return };
    if study.mismatches.is_empty() {
        return drop(widgets::hint(ui, agreement));
    }
    widgets::note(ui, agreement, Palette::of(ui).caution);
    ui.collapsing("Which hits", |ui| {
        for mismatch in study.mismatches.iter().take(MISMATCHES_SHOWN) {
            let link = ui.link(words::mismatch(mismatch)).on_hover_text("Shows that attempt on the timeline");
            pane.act_if(link.clicked(), PlaytestAction::ShowHit(mismatch.attempt, mismatch.hit));
        }
        more(ui, study.mismatches.len(), MISMATCHES_SHOWN);
    });
}

fn tables(ui: &mut Ui, study: &Study) {
    let palette = Palette::of(ui);
    let titles = |ui: &mut Ui, noun, titles: &[&str], widths: &[f32]| {
        ui.add_space(8.0);
        let area = row(ui, noun, &Vec::from_iter(titles.iter().map(|&it| it.to_owned())), widths, palette.weak);
        if area.width() > 150.0 {
            let at = (pos2(hit_line(area, study), area.center().y), Align2::RIGHT_CENTER);
            widgets::paint_fitted(
                ui.painter(),
                at,
                "Presses before the hit",
                FontId::proportional(12.0),
                palette.weak,
                area.width() * 0.66,
            );
        }
    };
    titles(ui, "Move", &words::MOVE_TITLES, &MOVE_WIDTHS);
    for group in study.moves.iter().take(ROWS_SHOWN) {
        let area = row(ui, &words::move_title(study, group), &words::move_cells(group), &MOVE_WIDTHS, palette.text);
        histogram(ui, area, study, group);
    }
    more(ui, study.moves.len(), ROWS_SHOWN);
    let area = row(ui, "All hits", &words::move_cells(&study.everyone), &MOVE_WIDTHS, palette.strong);
    histogram(ui, area, study, &study.everyone);
    if let Some(cells) = words::win_cells(study) {
        row(ui, "Attempts won", &cells, &MOVE_WIDTHS, palette.strong);
    }
    titles(ui, "Tester", &words::TESTER_TITLES, &TESTER_WIDTHS);
    for group in study.testers.iter().take(ROWS_SHOWN) {
        let area = row(ui, &group.name, &words::tester_cells(group), &TESTER_WIDTHS, palette.text);
        histogram(ui, area, study, group);
    }
    more(ui, study.testers.len(), ROWS_SHOWN);
    ui.add_space(4.0);
    widgets::hint(ui, words::LEGEND);
}

fn more(ui: &mut Ui, count: usize, shown: usize) {
    if count > shown {
        widgets::hint(ui, format!("And {} more, which the playtest command lists.", count - shown));
    }
}

fn hit_line(area: Rect, study: &Study) -> f32 {
    area.left() + area.width() * study.bars.before as f32 / study.bars.count as f32
}

/// The presses, over a band for the tuning's window.
fn histogram(ui: &Ui, area: Rect, study: &Study, group: &Group) {
    if area.width() < 40.0 || !ui.is_rect_visible(area) {
        return;
    }
    let (palette, painter, width) = (Palette::of(ui), ui.painter(), area.width() / study.bars.count as f32);
    let hit = hit_line(area, study);
    let ahead = |ticks: u32| (hit - ticks as f32 / study.bars.ticks as f32 * width).max(area.left());
    let window = area.with_min_x(ahead(study.tuned.raise + study.tuned.window)).with_max_x(ahead(study.tuned.raise));
    painter.rect_filled(area, RADIUS, palette.canvas);
    painter.rect_filled(window, 0, palette.outcome(HitOutcome::Parried).gamma_multiply(0.25));
    let (tallest, gap) = (group.histogram.iter().copied().fold(1, u32::max) as f32, (width / 6.0).min(1.0));
    for (index, &count) in group.histogram.iter().enumerate().filter(|(_, count)| **count > 0) {
        let (left, height) =
            (area.left() + index as f32 * width, (count as f32 / tallest * area.height() * 0.94).max(1.0));
        let bar = Rect::from_x_y_ranges(left + gap..=left + width - gap, area.bottom() - height..=area.bottom());
        painter.rect_filled(bar, 0, palette.text);
    }
    painter.vline(hit, area.y_range(), (1.0, palette.fail));
}

/// The name, then the figures. Returns the room that is left for a histogram.
fn row(ui: &mut Ui, name: &str, figures: &[String], widths: &[f32], colour: Color32) -> Rect {
    const WIDEST_HISTOGRAM: f32 = 360.0;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    widgets::describe(&response, || format!("{name}: {}", figures.join(", ")));
    let figures_width = TESTER_WIDTHS.iter().sum::<f32>();
    let paint = |text: String, x: f32, anchor: Align2, width: f32| {
        let at = (pos2(x, rect.center().y), anchor);
        widgets::paint_fitted(ui.painter(), at, text, FontId::proportional(12.0), colour, width);
    };
    let mut right = rect.left() + (rect.width() - figures_width).clamp(80.0, 140.0);
    paint(name.replace('\n', " "), rect.left(), Align2::LEFT_CENTER, right - rect.left() - 6.0);
    let histogram = right + figures_width + 16.0;
    for (figure, &width) in figures.iter().zip(widths) {
        right += width;
        paint(figure.clone(), right, Align2::RIGHT_CENTER, width);
    }
    rect.with_min_x(histogram).with_max_x(rect.right().min(histogram + WIDEST_HISTOGRAM))
}
