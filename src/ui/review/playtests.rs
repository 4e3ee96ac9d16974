//! Real presses from the game: where they fell around the hits, and what other windows would have parried.

use eframe::egui::{Align2, Button, Color32, FontId, Id, Rect, RichText, Sense, Ui, pos2, vec2};
use lucide_icons::Icon;

use crate::analysis::playtest::{ADAPTING, Group, Study};
use crate::editor::{FileAction, PlaytestAction, Purpose};
use crate::format::table::without_flags;
use crate::sim::HitOutcome;
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::view::{Pane, ReviewTab};
use crate::ui::widgets;
use crate::units::number::{counted, rounded};

const CHART_HEIGHT: f32 = 120.0;
const ROWS_SHOWN: usize = 200;
const EXAMPLE: &str = "tester,time,event,move\nA,12.350,press,\nA,12.433,hit,Slash\nA,12.600,release,";

/// Shows this tab when a log has just been opened.
pub fn come_forward(ui: &Ui, pane: &mut Pane) {
    let opened = pane.editor.playtests.opened;
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(Id::unique("logs opened"), 0), opened)) != opened {
        pane.view.review = ReviewTab::Playtests;
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    widgets::scrolled(ui, "playtests", |ui| {
        let Some(((name, log), answer)) = pane.editor.playtests.open.as_ref().zip(pane.editor.playtest_study()) else {
            return invitation(ui, pane);
        };
        let Some(study) = answer.latest else { return drop(widgets::hint(ui, "Reading the presses…")) };
        heading(ui, pane, name, &study, answer.is_stale);
        for warning in log.warnings.iter().cloned().chain(study.doubt()) {
            widgets::note(ui, format!("Note: {}.", without_flags(&warning)), Palette::of(ui).caution);
        }
        ui.multiply_opacity(widgets::freshness(ui, "study", answer.is_stale));
        ui.add_space(4.0);
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| presses(ui, &study));
            right.vertical(|ui| windows(ui, &study));
        });
        let everyone = (study.testers.len() > 1).then_some(&study.everyone);
        groups(ui, &study, "Tester", everyone.into_iter().chain(&study.testers).collect());
        groups(ui, &study, "Move", study.moves.iter().collect());
        ui.add_space(4.0);
        widgets::hint(
            ui,
            "Early and late are against the window’s middle. ± and brackets show how sure each figure is (95%).",
        );
    });
}

fn invitation(ui: &mut Ui, pane: &mut Pane) {
    ui.set_max_width(ui.available_width().min(560.0));
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.label(widgets::strong(ui, "See how real people time the parry"));
    ui.label(
        "Have the game write a row whenever the guard button is pressed or let go, and whenever an attack arrives, \
         whatever comes of it. Times are in seconds, and the move may be left out:",
    );
    ui.label(RichText::new(EXAMPLE).font(FontId::monospace(12.0)).color(Palette::of(ui).strong));
    ui.label(
        "Drop that file on the window to see where the presses fell, what other windows would have parried, and to \
         use the testers as a player in goals.",
    );
    pane.act_if(widgets::primary_button(ui, "Open a log…").clicked(), FileAction::Ask(Purpose::Playtest));
    if let Some(saved) = pane.editor.shown.players.testers {
        widgets::hint(ui, format!("This tuning has a player “Testers”, fitted to {} real presses.", saved.attempts));
    }
}

fn heading(ui: &mut Ui, pane: &mut Pane, name: &str, study: &Study, is_stale: bool) {
    let (hits, testers) = (counted(study.everyone.hits, "hit"), counted(study.testers.len(), "tester"));
    let title =
        |ui: &mut Ui, _: &mut Pane| drop(widgets::line(ui, widgets::strong(ui, format!("{hits}, {testers} · {name}"))));
    widgets::split_row(ui, theme::ROW, pane, title, |ui, pane| {
        pane.act_if(
            widgets::icon_button(ui, Icon::X, "Close the log", Palette::of(ui).weak).clicked(),
            PlaytestAction::Close,
        );
        pane.act_if(ui.button("Open another…").clicked(), FileAction::Ask(Purpose::Playtest));
        if let Some(timing) = study.timing() {
            let is_saved = pane.editor.shown.players.testers == Some(timing);
            let button =
                Button::new(if is_saved { "Saved as player “Testers”" } else { "Save as player “Testers”" });
            let help = "Goals and ranges can then use a simulated player with everyone’s timing";
            let response = ui.add_enabled(!is_saved && !is_stale, button).on_hover_text(help);
            pane.act_if(response.clicked(), PlaytestAction::UseAsPlayer(timing));
        }
    });
}

/// The room for a chart's bars, with a line under it for labels.
fn chart(ui: &mut Ui, title: &str, description: String) -> (Rect, eframe::egui::Response) {
    ui.label(widgets::strong(ui, title));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::hover());
    widgets::describe(&response, || description.clone());
    (rect.with_max_y(rect.bottom() - 16.0), response)
}

fn label_under(ui: &Ui, area: Rect, x: f32, anchor: Align2, words: String) {
    ui.painter().text(pos2(x, area.bottom() + 2.0), anchor, words, theme::small(), Palette::of(ui).weak);
}

/// One bar for each height from 0 to 1.
fn bars(ui: &Ui, area: Rect, heights: impl ExactSizeIterator<Item = (f32, Color32)>) {
    let width = area.width() / heights.len() as f32;
    let gap = (width / 6.0).min(1.0);
    for (index, (height, colour)) in heights.enumerate().filter(|(_, (height, _))| *height > 0.0) {
        let (left, top) =
            (area.left() + index as f32 * width, area.bottom() - (height * area.height() * 0.94).max(1.0));
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(left + gap..=left + width - gap, top..=area.bottom()),
            0,
            colour,
        );
    }
}

/// Returns where the hit is.
fn histogram(ui: &Ui, area: Rect, study: &Study, group: &Group) -> f32 {
    let (palette, width) = (Palette::of(ui), area.width() / study.bars.count as f32);
    let hit = area.left() + study.bars.before as f32 * width;
    let opens = (hit - study.window as f32 / study.bars.ticks as f32 * width).max(area.left());
    ui.painter().rect_filled(area, RADIUS, palette.canvas);
    ui.painter().rect_filled(
        area.with_min_x(opens).with_max_x(hit),
        0,
        palette.outcome(HitOutcome::Parried).gamma_multiply(0.2),
    );
    let tallest = group.histogram.iter().copied().fold(1, u32::max) as f32;
    bars(ui, area, group.histogram.iter().map(|&count| (count as f32 / tallest, palette.text)));
    ui.painter().vline(hit, area.y_range(), (1.0, palette.fail));
    hit
}

fn presses(ui: &mut Ui, study: &Study) {
    let (area, _) = chart(ui, "Where the presses fell", "Histogram of the testers’ presses".into());
    let hit = histogram(ui, area, study, &study.everyone);
    let frames = |bars: usize| bars as u32 * study.bars.ticks;
    label_under(ui, area, area.left(), Align2::LEFT_TOP, format!("{} f before", frames(study.bars.before)));
    label_under(ui, area, hit, Align2::CENTER_TOP, "hit".into());
    label_under(
        ui,
        area,
        area.right(),
        Align2::RIGHT_TOP,
        format!("{} f after", frames(study.bars.count - study.bars.before)),
    );
    let share = rounded(study.everyone.parry_share() * 100.0, 0);
    widgets::hint(
        ui,
        format!(
            "The band is this tuning’s window of {} f. On timing alone, it would have parried {share}% of the hits.",
            study.window
        ),
    );
}

fn windows(ui: &mut Ui, study: &Study) {
    let (palette, count) = (Palette::of(ui), study.windows.len());
    let words = |index: usize| format!("{} f: {}%", index + 1, rounded(study.windows[index] * 100.0, 0));
    let (area, response) = chart(ui, "What each window would have parried", "Share parried by window length".into());
    let under = |x: f32| (((x - area.left()) / area.width() * count as f32) as usize).min(count - 1);
    let own = (study.window as usize).checked_sub(1);
    let picked = response.hover_pos().map(|at| under(at.x)).or(own);
    let colour = |index| match Some(index) {
        it if it == own => palette.outcome(HitOutcome::Parried),
        it if it == picked => palette.strong,
        _ => palette.weak.gamma_multiply(0.6),
    };
    ui.painter().rect_filled(area, RADIUS, palette.canvas);
    bars(ui, area, study.windows.iter().enumerate().map(|(index, &share)| (share as f32, colour(index))));
    let x = |index: usize| area.left() + (index as f32 + 0.5) * area.width() / count as f32;
    let picked = picked.map(|index| (x(index).clamp(area.left() + 28.0, area.right() - 28.0), words(index)));
    for (index, edge, anchor) in [(0, area.left(), Align2::LEFT_TOP), (count - 1, area.right(), Align2::RIGHT_TOP)] {
        if picked.as_ref().is_none_or(|(x, _)| (x - edge).abs() > 85.0) {
            label_under(ui, area, edge, anchor, words(index));
        }
    }
    if let Some((x, words)) = picked {
        ui.painter().text(pos2(x, area.bottom() + 2.0), Align2::CENTER_TOP, words, theme::small(), palette.strong);
    }
    widgets::hint(ui, ADAPTING);
}

fn groups(ui: &mut Ui, study: &Study, noun: &str, groups: Vec<&Group>) {
    if groups.is_empty() {
        return;
    }
    ui.add_space(8.0);
    row(ui, noun, Group::TITLES.map(String::from), Palette::of(ui).weak);
    for group in groups.iter().take(ROWS_SHOWN) {
        let area = row(ui, group.title(), group.words(), Palette::of(ui).text);
        if area.width() > 40.0 && ui.is_rect_visible(area) {
            histogram(ui, area, study, group);
        }
    }
    if groups.len() > ROWS_SHOWN {
        widgets::hint(ui, format!("And {} more, which the playtest command lists.", groups.len() - ROWS_SHOWN));
    }
}

/// Returns the room that is left for a histogram.
fn row(ui: &mut Ui, name: &str, figures: [String; 5], colour: Color32) -> Rect {
    const NAME_WIDTH: f32 = 110.0;
    const WIDTHS: [f32; 5] = [54.0, 100.0, 116.0, 82.0, 88.0];
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    widgets::describe(&response, || format!("{name}: {}", figures.join(", ")));
    let (font, mut right) = (FontId::proportional(12.0), rect.right());
    for (figure, width) in figures.iter().zip(WIDTHS).rev() {
        widgets::paint_fitted(
            ui.painter(),
            (pos2(right, rect.center().y), Align2::RIGHT_CENTER),
            figure,
            font.clone(),
            colour,
            width,
        );
        right -= width;
    }
    let at = (rect.left_center(), Align2::LEFT_CENTER);
    widgets::paint_fitted(
        ui.painter(),
        at,
        name.replace('\n', " "),
        font,
        colour,
        NAME_WIDTH.min(right - rect.left()) - 6.0,
    );
    rect.with_min_x(rect.left() + NAME_WIDTH).with_max_x(right)
}
