//! Every player on the fight on show, as bars. A click replays that player.

use eframe::egui::{Align2, Button, Color32, Painter, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::analysis::{PlayerChange, PlayerRow};
use crate::editor::{Action, Subject, Workspace};
use crate::model::{Metric, Player};
use crate::report::assumptions;
use crate::sim::{Estimate, Pick, State};
use crate::ui::commands::Command;
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets;

/// Each column's figure and heading.
const COLUMNS: [(Metric, &str); 4] = [
    (Metric::DamageShare, "% of damage"),
    (Metric::DeathShare, "Die"),
    (Metric::ParryShare, "Parried"),
    (Metric::BreakShare, "Get broken"),
];
/// Who is listed until the rest are asked for.
const MAIN_PLAYERS: [Player; 7] =
    [Player::Novice, Player::Average, Player::Expert, Player::Testers, Player::Me, Player::Turtle, Player::Tapper];
const NAME_WIDTH: f32 = 100.0;
const HEADER: f32 = 18.0;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let (editor, height) = (pane.editor, ui.available_height());
    let job = editor.player_results();
    widgets::scrolled(ui, "players", |ui| {
        let Some((rows, _)) = job.latest.as_deref() else {
            widgets::hint(
                ui,
                if editor.shown.fights.is_empty() { "There is no fight to play." } else { "Simulating…" },
            );
            return;
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        let rows = listed(pane, rows);
        let row_height = ((height - 22.0 - 2.0 * HEADER) / rows.len() as f32).floor().clamp(18.0, 28.0);
        header(ui);
        ui.scope(|ui| {
            ui.multiply_opacity(widgets::freshness(ui, "table", job.is_stale));
            rows.into_iter().for_each(|row| player(ui, pane, row, row_height));
        });
        footer(ui, pane);
    });
}

fn lists_everybody(pane: &Pane) -> bool {
    pane.view.all_players || pane.editor.focus.workspace == Workspace::Review
}

fn listed<'a>(pane: &Pane, rows: &'a [PlayerRow]) -> Vec<&'a PlayerRow> {
    let has_holds = pane.editor.shown.fights.get(pane.editor.focus.fight).is_some_and(|fight| !fight.holds.is_empty());
    let rank = |player| MAIN_PLAYERS.iter().position(|&main| main == player);
    let is_listed = |row: &&PlayerRow| match row.player {
        Player::Script => has_holds || pane.editor.focus.player == Player::Script,
        player => lists_everybody(pane) || rank(player).is_some() || player == pane.editor.focus.player,
    };
    let mut listed: Vec<&PlayerRow> = rows.iter().filter(is_listed).collect();
    listed.sort_by_key(|row| (row.player != Player::Script, rank(row.player).unwrap_or(usize::MAX)));
    listed
}

fn cells(row: Rect) -> [Rect; 4] {
    let width = (row.width() - NAME_WIDTH) / 4.0;
    std::array::from_fn(|index| {
        Rect::from_min_size(row.min + vec2(NAME_WIDTH + index as f32 * width, 0.0), vec2(width - 6.0, row.height()))
    })
}

fn header(ui: &mut Ui) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEADER));
    for (cell, (metric, title)) in cells(rect).into_iter().zip(COLUMNS) {
        let title = if metric == Metric::DamageShare && cell.width() < 76.0 {
            "Damage"
        } else if metric == Metric::BreakShare && cell.width() < 66.0 {
            "Broken"
        } else {
            title
        };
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

fn player(ui: &mut Ui, pane: &mut Pane, row: &PlayerRow, height: f32) {
    let (palette, editor) = (Palette::of(ui), pane.editor);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let selected = editor.focus.player == row.player && editor.focus.subject == Subject::Fight && editor.take.is_none();
    response
        .widget_info(|| WidgetInfo::selected(Role::Button, true, selected, format!("Replay {}", row.player.title())));
    // In an encounter the order on show stays, so that players can be compared on it.
    let is_encounter = editor.fight_on_show().is_some_and(|fight| fight.is_encounter());
    let replay = if is_encounter {
        Action::ShowRun(row.player, editor.run_shown())
    } else {
        Action::ShowPlayer(row.player, Pick::Typical)
    };
    pane.act_if(response.clicked(), replay);
    widgets::highlight(ui, &response, selected);
    ui.painter().text(
        rect.left_center() + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        row.player.title(),
        eframe::egui::FontId::proportional(12.0),
        if selected { palette.strong } else { palette.text },
    );
    let comparison = editor.comparison();
    let changes = comparison.latest.as_deref().and_then(|comparison| comparison.players.first());
    let change = changes.and_then(|(_, changes)| changes.iter().find(|change| change.player == row.player));
    let colours = [palette.fail, palette.fail, palette.state(State::Parry), palette.state(State::Broken)];
    for (index, cell) in cells(rect.shrink2(vec2(0.0, 2.0))).into_iter().enumerate() {
        let metric = COLUMNS[index].0;
        Bar { cell, metric, colour: colours[index] }.paint(ui.painter(), palette, row.stats[metric], change);
    }
    let figures = || COLUMNS.map(|(metric, _)| figure_words(metric, row.stats[metric], change));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(figures().join(". ")));
    response.on_hover_ui(|ui| {
        ui.label(widgets::strong(ui, row.player.description()));
        figures().into_iter().for_each(|words| drop(widgets::note(ui, words, palette.text)));
        if change.is_some() {
            widgets::hint(ui, "A difference within the noise, under two standard errors, is not shown.");
        }
        widgets::hint(ui, "Click to replay a run");
    });
}

fn figure_words(metric: Metric, Estimate { mean, error, spread }: Estimate, change: Option<&PlayerChange>) -> String {
    let mut words = format!("{}: {}", metric.title(), metric.show(mean));
    words.extend((error > 0.0).then(|| format!(" ± {} (single runs ± {})", metric.show(error), metric.show(spread))));
    words.extend(change.filter(|change| change.moved(metric)).map(|change| {
        format!("; {} against {}", change.change(metric).words(metric), metric.show(change.before[metric].mean))
    }));
    words
}

struct Bar {
    cell: Rect,
    metric: Metric,
    colour: Color32,
}

impl Bar {
    fn paint(&self, painter: &Painter, palette: &Palette, estimate: Estimate, change: Option<&PlayerChange>) {
        let cell = self.cell;
        let x = |amount: f64| cell.left() + cell.width() * amount.clamp(0.0, 1.0) as f32;
        painter.rect_filled(cell, 2, palette.canvas);
        if estimate.mean > 0.0 {
            painter.rect_filled(cell.with_max_x(x(estimate.mean)), 2, palette.canvas.lerp_to_gamma(self.colour, 0.36));
        }
        let text = format!("{:.0}%", estimate.mean * 100.0);
        let figure = painter.text(
            cell.left_center() + vec2(4.0, 0.0),
            Align2::LEFT_CENTER,
            text,
            theme::small(),
            palette.strong,
        );
        if let Some(change) = change.filter(|change| change.moved(self.metric)) {
            painter.vline(
                x(change.before[self.metric].mean),
                cell.top() - 1.5..=cell.top() + 1.5,
                (3.0, palette.baseline),
            );
            let difference = change.change(self.metric);
            let colour = palette.baseline;
            // Where the difference does not fit, its direction still must.
            let sign = if difference.0.mean > 0.0 { "↑" } else { "↓" };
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
    let small = |text: String| RichText::new(text).font(theme::small()).color(palette.weak);
    let words = |ui: &mut Ui, _: &mut Pane| {
        widgets::line(ui, small(format!("{} simulated runs each", tuning.runs)))
            .on_hover_text(assumptions(&tuning.players));
    };
    ui.add_space(4.0);
    ui.spacing_mut().button_padding = vec2(4.0, 0.0);
    ui.spacing_mut().interact_size.y = HEADER;
    widgets::split_row(ui, HEADER, pane, words, |ui, pane| {
        if widgets::icon_button(ui, Icon::Settings2, "Edit the players' assumptions", palette.weak).clicked() {
            Command::Settings.run(ui.ctx(), pane);
        }
        let mut link = |text: &str| ui.add(Button::new(small(text.into())).frame_when_inactive(false));
        if pane.editor.focus.workspace != Workspace::Review {
            pane.view.all_players ^=
                link(if pane.view.all_players { "Fewer players" } else { "More players" }).clicked();
        }
        if lists_everybody(pane) {
            let perfect = link(Player::Perfect.title()).on_hover_text(Player::Perfect.description());
            pane.act_if(perfect.clicked(), Action::ShowRun(Player::Perfect, pane.editor.run_shown()));
        }
    });
}
