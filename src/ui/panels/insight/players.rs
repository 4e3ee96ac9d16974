//! Every player on the fight on show, as bars with spread. A click replays that player.

use eframe::egui::{Align2, Color32, Painter, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::analysis::{PlayerChange, PlayerRow, TABLE_METRICS};
use crate::editor::{Action, Subject};
use crate::model::Metric;
use crate::sim::{Estimate, Pick, State};
use crate::ui::commands::Command;
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::Unit;
use crate::units::number::rounded;

const NAME_WIDTH: f32 = 92.0;
const HEADER: f32 = 18.0;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let (editor, height) = (pane.editor, ui.available_height());
    let job = &editor.results.players;
    widgets::scrolled(ui, "players", |ui| {
        let Some((rows, _)) = job.latest() else {
            widgets::hint(
                ui,
                if editor.shown.fights.is_empty() { "There is no fight to play." } else { "Simulating…" },
            );
            return;
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        let row_height = ((height - 18.0 - 2.0 * HEADER) / rows.len() as f32).floor().clamp(18.0, 26.0);
        let duration = editor.shown.fights.get(editor.focus.fight).map_or(1.0, |fight| fight.duration);
        let full_scale = TABLE_METRICS.map(|metric| match metric.unit() {
            Unit::Share => 1.0,
            Unit::Seconds => duration,
            _ => rows.iter().map(|row| row.stats[metric].mean + row.stats[metric].spread).fold(1.0, f64::max),
        });
        header(ui);
        ui.scope(|ui| {
            ui.multiply_opacity(widgets::freshness(ui, "table", job.is_stale()));
            rows.iter().for_each(|row| player(ui, pane, row, row_height, full_scale));
        });
        footer(ui, pane);
    });
}

fn cells(row: Rect) -> [Rect; 4] {
    let width = (row.width() - NAME_WIDTH) / 4.0;
    std::array::from_fn(|index| {
        Rect::from_min_size(row.min + vec2(NAME_WIDTH + index as f32 * width, 0.0), vec2(width - 6.0, row.height()))
    })
}

fn header(ui: &mut Ui) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEADER));
    for ((cell, metric), short) in
        cells(rect).into_iter().zip(TABLE_METRICS).zip(["Damage", "Survives", "Parries", "Breaks"])
    {
        let title = if cell.width() > 90.0 { metric.title() } else { short };
        widgets::paint_fitted(
            ui.painter(),
            (cell.left_top(), Align2::LEFT_TOP),
            title,
            theme::small(),
            Palette::of(ui).weak,
            cell.width() + 4.0,
        );
    }
}

fn player(ui: &mut Ui, pane: &mut Pane, row: &PlayerRow, height: f32, full_scale: [f64; 4]) {
    let (palette, editor) = (Palette::of(ui), pane.editor);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let selected = editor.focus.player == row.player && editor.focus.subject == Subject::Fight && editor.take.is_none();
    response
        .widget_info(|| WidgetInfo::selected(Role::Button, true, selected, format!("Replay {}", row.player.name())));
    pane.act_if(response.clicked(), Action::ShowPlayer(row.player, Pick::Typical));
    widgets::highlight(ui, &response, selected);
    ui.painter().text(
        rect.left_center() + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        row.player.name(),
        eframe::egui::FontId::proportional(12.0),
        if selected { palette.strong } else { palette.text },
    );
    let changes = editor.results.comparison.latest().and_then(|comparison| comparison.players.first());
    let change = changes.and_then(|(_, changes)| changes.iter().find(|change| change.player == row.player));
    let colours = [palette.fail, palette.pass, palette.state(State::Parry), palette.state(State::Broken)];
    for (index, cell) in cells(rect.shrink2(vec2(0.0, 2.0))).into_iter().enumerate() {
        let metric = TABLE_METRICS[index];
        Bar { cell, metric, full_scale: full_scale[index], colour: colours[index] }.paint(
            ui.painter(),
            palette,
            row.stats[metric],
            change,
        );
    }
    let figures = || TABLE_METRICS.map(|metric| figure_words(metric, row.stats[metric], change));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(figures().join(". ")));
    response.on_hover_ui(|ui| {
        ui.label(widgets::strong(ui, row.player.description()));
        figures().into_iter().for_each(|words| drop(widgets::note(ui, words, palette.text)));
        if change.is_some() {
            widgets::hint(ui, "A tie is a difference within the noise: under two standard errors.");
        }
        widgets::hint(ui, "Click to replay a typical run");
    });
}

fn figure_words(metric: Metric, Estimate { mean, error, spread }: Estimate, change: Option<&PlayerChange>) -> String {
    let mut words = format!("{}: {}", metric.title(), metric.show(mean));
    words.extend((error > 0.0).then(|| format!(" ± {} (single runs ± {})", metric.show(error), metric.show(spread))));
    words.extend(change.map(|change| {
        format!("; {} against {}", change.change(metric).words(metric), metric.show(change.before[metric].mean))
    }));
    words
}

struct Bar {
    cell: Rect,
    metric: Metric,
    full_scale: f64,
    colour: Color32,
}

impl Bar {
    fn paint(&self, painter: &Painter, palette: &Palette, estimate: Estimate, change: Option<&PlayerChange>) {
        let cell = self.cell;
        let x = |amount: f64| cell.left() + cell.width() * (amount / self.full_scale).clamp(0.0, 1.0) as f32;
        painter.rect_filled(cell, 2, palette.canvas);
        if estimate.mean > 0.0 {
            painter.rect_filled(cell.with_max_x(x(estimate.mean)), 2, palette.canvas.lerp_to_gamma(self.colour, 0.36));
        }
        if estimate.spread > 0.0 {
            painter.hline(
                x(estimate.mean - estimate.spread)..=x(estimate.mean + estimate.spread),
                cell.bottom() - 1.0,
                (2.0, self.colour),
            );
        }
        let text = match self.metric.unit() {
            Unit::Share => format!("{:.0}%", estimate.mean * 100.0),
            unit => unit.show((estimate.mean * 10.0).round() / 10.0),
        };
        let figure = painter.text(
            cell.left_center() + vec2(4.0, 0.0),
            Align2::LEFT_CENTER,
            text,
            theme::small(),
            palette.strong,
        );
        if let Some(change) = change {
            painter.vline(
                x(change.before[self.metric].mean),
                cell.top() - 1.5..=cell.top() + 1.5,
                (3.0, palette.baseline),
            );
            let difference = change.change(self.metric);
            let colour = if difference.is_tie() { palette.weak } else { palette.baseline };
            // Where the difference does not fit, its direction still must.
            let sign = if difference.is_tie() {
                "="
            } else if difference.0.mean > 0.0 {
                "↑"
            } else {
                "↓"
            };
            let [words, sign] = [difference.words(self.metric), sign.into()]
                .map(|text| painter.layout_no_wrap(text, eframe::egui::FontId::proportional(10.5), colour));
            let fits = cell.width() > 72.0 && figure.right() + words.size().x + 6.0 < cell.right();
            let words = if fits { words } else { sign };
            let right = cell.right_center() - vec2(if fits { 3.0 } else { 0.0 }, 0.0);
            painter.galley(Align2::RIGHT_CENTER.anchor_size(right, words.size()).min, words, colour);
        }
    }
}

fn footer(ui: &mut Ui, pane: &mut Pane) {
    let (palette, tuning) = (Palette::of(ui), &pane.editor.shown);
    let players = tuning.players;
    let [novice, average, expert, reaction] =
        [players.novice_error, players.average_error, players.expert_error, players.reaction_time]
            .map(|seconds| rounded(seconds * 1e3, 0));
    let runs = if ui.available_width() > 460.0 { format!("{} simulated runs. ", tuning.runs) } else { String::new() };
    let words = format!("{runs}Assumed: error {novice}/{average}/{expert} ms, reaction {reaction} ms");
    let words = |ui: &mut Ui, _: &mut Pane| {
        drop(widgets::line(ui, RichText::new(words).font(theme::small()).color(palette.weak)))
    };
    widgets::split_row(ui, HEADER, pane, words, |ui, pane| {
        if widgets::icon_button(ui, Icon::Settings2, "Edit the players' assumptions", palette.weak).clicked() {
            Command::Settings.run(ui.ctx(), pane);
        }
    });
}
