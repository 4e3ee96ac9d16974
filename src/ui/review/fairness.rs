//! "Is it fair?": whether practice pays, whether one habit does it all, and which moves kill.

use eframe::egui::{Label, RichText, Ui};

use super::learning;
use crate::analysis::fairness::{Fairness, percent};
use crate::editor::Action;
use crate::model::{Habit, Metric, Player};
use crate::report::assumptions;
use crate::sim::{EARLY_ATTEMPTS, Pick, State, perfect};
use crate::ui::theme::{self, Palette, ROW};
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Bar, Bars};
use crate::units::number::{counted, rounded};
use crate::units::wording::excerpt;
use crate::words;

/// A script may have thousands of differently named attacks.
const MOST_ROWS: usize = 200;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    widgets::scrolled(ui, "fairness", |ui| {
        let editor = pane.editor;
        if editor.shown.fights.is_empty() {
            widgets::hint(ui, "There is no fight to play.");
            return;
        }
        let player = ui.horizontal(|ui| pick(ui, pane)).inner;
        let answer = editor.fare(player, true);
        let Some(fare) = answer.latest.as_deref() else {
            widgets::hint(ui, "Simulating…");
            return;
        };
        ui.multiply_opacity(widgets::freshness(ui, "moves", answer.is_stale));
        ui.add(Label::new(widgets::strong(ui, words::outcome(fare)).size(15.0)).wrap());
        floor(ui, pane, fare);
        if fare.can_be_won {
            ui.columns_const(|[left, right]| {
                heading(left, "Does practice pay?");
                learning::show(left, editor);
                heading(right, "Is one habit enough?");
                habits(right, pane, fare);
            });
        }
        heading(ui, "Which moves kill?");
        moves(ui, pane, fare);
        ui.add_space(8.0);
        let early = format!(" “At first” is a newcomer's first {EARLY_ATTEMPTS} attempts.");
        let (runs, early) = (counted(fare.runs as usize, "run"), if fare.can_be_won { &early } else { "" });
        widgets::hint(
            ui,
            format!("Click a row to watch it. From {runs}.{early} {}", assumptions(&editor.shown.players)),
        );
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(10.0);
    ui.label(widgets::strong(ui, text));
}

fn pick(ui: &mut Ui, pane: &Pane) -> Player {
    let (tuning, id) = (&pane.editor.shown, ui.scope_id().with("player"));
    widgets::hint(ui, format!("{}, played by", excerpt(&tuning.fights[pane.editor.focus.fight].name)));
    let kept = ui.data(|data| data.get_temp(id)).filter(|&player| tuning.players.has(player));
    let player = kept.unwrap_or_else(|| pane.editor.leading_player());
    let players = tuning.players.players().map(|player| (player, player.title().to_owned()));
    let Some(picked) = widgets::choice(ui, "Player to judge by", 140.0, &player, players) else { return player };
    ui.data_mut(|data| data.insert_temp(id, picked));
    picked
}

/// What is hard is not unfair if some presses get past it. That bounds the guard alone, so it says nothing of a hero
/// who can do more.
fn floor(ui: &mut Ui, pane: &Pane, shown: &Fairness) {
    let tuning = &pane.editor.shown;
    if shown.moves.is_empty() || tuning.fights[pane.editor.focus.fight].is_encounter() && !tuning.hero.only_guards() {
        return;
    }
    let answer = pane.editor.fare(Player::Perfect, false);
    let words = answer.latest.as_deref().map_or("Searching for perfect play…".into(), |floor| match floor.runs {
        1 => words::outcome(floor),
        runs => format!("{} (The first {runs} runs.)", words::outcome(floor)),
    });
    let colour = Palette::of(ui).text.gamma_multiply(widgets::freshness(ui, "floor", answer.is_stale));
    ui.add(Label::new(RichText::new(words).color(colour)).wrap()).on_hover_text(Player::Perfect.description());
    if answer.latest.is_some_and(|floor| floor.stats.is_unproven) {
        widgets::note(ui, perfect::UNPROVEN, Palette::of(ui).caution);
    }
}

fn habits(ui: &mut Ui, pane: &mut Pane, fare: &Fairness) {
    const METRICS: [Metric; 2] = [Metric::WinShare, Metric::FinalHealth];
    let (editor, palette) = (pane.editor, Palette::of(ui));
    if editor.shown.players.skill(fare.player).is_none() {
        widgets::hint(ui, "This player has one way to fight, and keeps to it.");
        return;
    }
    let (job, health) = (editor.habits(fare.player), editor.shown.fights[editor.focus.fight].health);
    ui.multiply_opacity(widgets::freshness(ui, "habits", job.is_stale));
    ui.spacing_mut().item_spacing.y = 0.0;
    let table = Bars { columns: &METRICS.map(Metric::title), name_width: 128.0, row_height: ROW };
    table.header(ui, "");
    for (habit, stats) in [&(Habit::Best, fare.stats)].into_iter().chain(job.latest.as_deref().into_iter().flatten()) {
        let bars = [(METRICS[0], 1.0), (METRICS[1], health)].map(|(metric, full)| {
            Bar::new(words::roughly(metric, stats[metric].mean), stats[metric].mean / full, palette.pass)
        });
        if table.row(ui, ("Watch", habit.title()), false, &bars).on_hover_text(habit.description()).clicked() {
            pane.act(Action::ShowPlayer(fare.player, Pick::Typical));
            pane.act(Action::ShowHabit(*habit));
        }
    }
}

fn moves(ui: &mut Ui, pane: &mut Pane, fare: &Fairness) {
    let (Some(worst), palette) = (fare.moves.first(), Palette::of(ui)) else { return };
    let last =
        if fare.can_be_won { ["Kills at first", "Kills with practice"] } else { [Metric::ParryShare.title(), "Kills"] };
    let columns = ["Answer", "Times a run", "Damage a run", last[0], last[1]];
    let table =
        Bars { columns: &columns, name_width: (ui.available_width() * 0.26).min(260.0), row_height: theme::ROW };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        table.header(ui, "Move, worst first");
        for figures in fare.moves.iter().take(MOST_ROWS) {
            let (through, parried) = (figures.damage_through, figures.parry_share);
            let share = |share: f64| Bar::new(percent(share), share, palette.fail);
            let bars = [
                Bar::new(figures.answer.name(), 0.0, palette.weak),
                Bar::new(rounded(figures.count, 1), 0.0, palette.weak),
                Bar::new(rounded(through, 1), through / worst.damage_through, palette.fail),
                match fare.can_be_won {
                    true => share(figures.early_kills),
                    false => Bar::new(
                        parried.map_or("–".into(), percent),
                        parried.unwrap_or(0.0),
                        palette.state(State::Parry),
                    ),
                },
                share(figures.kills),
            ];
            let row = table.row(ui, ("Watch", &figures.title()), false, &bars);
            if row.on_hover_text(format!("Watch {} at its worst", figures.title())).clicked() {
                pane.watch(fare.player, figures);
            }
        }
    });
    if fare.moves.len() > MOST_ROWS {
        widgets::hint(ui, format!("And {} that do less harm.", counted(fare.moves.len() - MOST_ROWS, "move")));
    }
}
