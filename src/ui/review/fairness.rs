//! "Is it unfair?": how many die in the fight on show, and to which moves. A click replays a move at its worst.

use eframe::egui::{Align2, FontId, Label, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use crate::analysis::fairness::{Fairness, MoveFigures, fairness, percent};
use crate::editor::{Action, Asked, PlayAction, Question, Workspace};
use crate::model::{Metric, Player};
use crate::report::assumptions;
use crate::sim::{Cancelled, Progress, Setup, State, perfect};
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::{counted, rounded};
use crate::units::wording::excerpt;

const COLUMNS: [&str; 4] = ["Times a run", "Damage a run", "Parried", "Kills in"];
/// A script may have thousands of differently named attacks.
const MOST_ROWS: usize = 200;

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Harm {
    fight: usize,
    player: Player,
}

impl Question for Harm {
    type Answer = Fairness;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Fairness, Cancelled> {
        fairness(asked.tuning, &asked.tuning.fights[self.fight], &asked.setup(), self.player, progress)
    }
}

/// Perfect play on the first runs of the fight with this index.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Floor(usize);

impl Question for Floor {
    type Answer = Fairness;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Fairness, Cancelled> {
        const RUNS: u32 = 16;
        let setup = Setup { runs: asked.tuning.runs.min(RUNS), ..asked.setup() };
        fairness(asked.tuning, &asked.tuning.fights[self.0], &setup, Player::Perfect, progress)
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    widgets::scrolled(ui, "fairness", |ui| {
        let (editor, palette) = (pane.editor, Palette::of(ui));
        if editor.shown.fights.is_empty() {
            widgets::hint(ui, "There is no fight to play.");
            return;
        }
        let question = ui.horizontal(|ui| pick(ui, pane)).inner;
        let answer = editor.answer(question);
        let Some(fairness) = &answer.latest else {
            widgets::hint(ui, "Simulating…");
            return;
        };
        ui.multiply_opacity(widgets::freshness(ui, "moves", answer.is_stale));
        ui.add_space(4.0);
        ui.add(
            Label::new(RichText::new(crate::words::outcome(&fairness)).font(theme::bold(15.0)).color(palette.strong))
                .wrap(),
        );
        floor(ui, pane, fairness);
        ui.add_space(8.0);
        table(ui, pane, fairness);
        ui.add_space(8.0);
        let runs = counted(fairness.runs as usize, "run");
        widgets::hint(ui, format!("Click a move to watch it at its worst. From {runs}, each played to its end."));
        widgets::hint(ui, assumptions(&editor.shown.players));
    });
}

/// Whether the fight has an answer: what is hard is not unfair if some presses get past it.
fn floor(ui: &mut Ui, pane: &Pane, shown: &Fairness) {
    let mut is_proven = !shown.stats.is_unproven;
    if shown.player != Player::Perfect && !shown.moves.is_empty() {
        let answer = pane.editor.answer(Floor(pane.editor.focus.fight));
        let words = answer.latest.as_ref().map_or("Searching for perfect play…".into(), |floor| {
            is_proven = !floor.stats.is_unproven;
            crate::words::outcome(&floor)
                + &if floor.runs > 1 { format!(" (The first {} runs.)", floor.runs) } else { String::new() }
        });
        let colour = Palette::of(ui).text.gamma_multiply(widgets::freshness(ui, "floor", answer.is_stale));
        ui.add(Label::new(RichText::new(words).color(colour)).wrap()).on_hover_text(Player::Perfect.description());
    }
    if !is_proven {
        widgets::note(ui, perfect::UNPROVEN, Palette::of(ui).caution);
    }
}

fn pick(ui: &mut Ui, pane: &mut Pane) -> Harm {
    let (tuning, fight, id) = (&pane.editor.shown, pane.editor.focus.fight, ui.scope_id().with("player"));
    widgets::hint(ui, format!("{}, played by", excerpt(&tuning.fights[fight].name)));
    let kept = ui.data(|data| data.get_temp(id)).filter(|&player| tuning.players.has(player));
    let player = kept.unwrap_or(Player::Average);
    let players = tuning.players.players().chain([Player::Perfect]).map(|player| (player, player.title().to_owned()));
    let player = widgets::choice(ui, "Player to judge by", 140.0, &player, players).unwrap_or(player);
    ui.data_mut(|data| data.insert_temp(id, player));
    Harm { fight, player }
}

/// The name's cell, and the figures'.
fn cells(row: Rect) -> (Rect, [Rect; 4]) {
    let name = row.with_max_x(row.left() + (row.width() * 0.32).min(260.0));
    let width = ((row.width() - name.width()) / 4.0).min(170.0);
    let cell = |index: usize| {
        Rect::from_min_size(name.right_top() + vec2(index as f32 * width, 2.0), vec2(width - 8.0, row.height() - 4.0))
    };
    (name, std::array::from_fn(cell))
}

fn table(ui: &mut Ui, pane: &mut Pane, fairness: &Fairness) {
    let Some(worst) = fairness.moves.first() else { return };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (name, figures) = cells(ui.allocate_space(vec2(ui.available_width(), 20.0)).1);
        for (cell, title) in figures.into_iter().zip(COLUMNS).chain([(name, "Move, worst first")]) {
            let at = (cell.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER);
            widgets::paint_fitted(ui.painter(), at, title, theme::small(), Palette::of(ui).weak, cell.width());
        }
        for figures in fairness.moves.iter().take(MOST_ROWS) {
            row(ui, pane, fairness.player, figures, worst.damage_through);
        }
    });
    if fairness.moves.len() > MOST_ROWS {
        widgets::hint(ui, format!("And {} that do less harm.", counted(fairness.moves.len() - MOST_ROWS, "move")));
    }
}

fn row(ui: &mut Ui, pane: &mut Pane, player: Player, figures: &MoveFigures, most_damage: f64) {
    let (palette, title) = (Palette::of(ui), figures.title());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Watch {title}")));
    widgets::highlight(ui, &response, false);
    let kills = if figures.kills > 0.0 { percent(figures.kills) + " of runs" } else { "none".into() };
    let bars = [
        (rounded(figures.count, 1), 0.0, palette.weak),
        (Metric::DamageThrough.show(figures.damage_through), figures.damage_through / most_damage, palette.fail),
        (
            figures.parry_share.map_or("cannot be".into(), percent),
            figures.parry_share.unwrap_or(0.0),
            palette.state(State::Parry),
        ),
        (kills, figures.kills, palette.fail),
    ];
    let words = Vec::from_iter(COLUMNS.iter().zip(&bars).map(|(column, bar)| format!("{column}: {}", bar.0)));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(words.join(". ")));
    let ((name, cells), painter) = (cells(rect), ui.painter());
    let write = |cell: Rect, text: String, colour| {
        let at = (cell.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER);
        widgets::paint_fitted(painter, at, text, FontId::proportional(12.0), colour, cell.width() - 8.0);
    };
    write(name, title.clone(), palette.text);
    for (cell, (text, share, colour)) in cells.into_iter().zip(bars) {
        painter.rect_filled(cell, 2, palette.canvas);
        if share > 0.0 {
            let bar = cell.with_max_x(cell.left() + cell.width() * share.min(1.0) as f32);
            painter.rect_filled(bar, 2, palette.canvas.lerp_to_gamma(colour, 0.36));
        }
        write(cell, text, palette.strong);
    }
    if response.on_hover_text(format!("Watch {title} at its worst")).clicked() {
        pane.act(Action::ShowWorkspace(Workspace::Tune));
        pane.act(Action::ShowRun(player, figures.run));
        pane.act(PlayAction::PlayFrom(figures.tick.saturating_sub(2 * pane.editor.shown.tick_rate)));
    }
}
