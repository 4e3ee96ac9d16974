//! A row for each player in the fight on show. A click replays that player.

use eframe::egui::{Button, RichText, Ui, vec2};
use lucide_icons::Icon;

use crate::analysis::{PlayerChange, table_metrics};
use crate::editor::{Action, Subject};
use crate::model::{Fight, Metric, Player};
use crate::report::assumptions;
use crate::sim::{Pick, State, Stats};
use crate::ui::commands::Command;
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Bar, Bars};
use crate::words;

const WITHOUT_WINS: [Metric; 4] = [Metric::DeathShare, Metric::DamageShare, Metric::ParryShare, Metric::BreakShare];

/// A fuller bar than this many attempts would say no more.
const MANY_ATTEMPTS: f64 = 20.0;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let (editor, height) = (pane.editor, ui.available_height());
    let Some(fight) = editor.shown.fights.get(editor.focus.fight) else { return };
    widgets::scrolled(ui, "players", |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (players, can_be_won) = (listed(pane, fight), editor.shown.can_be_won(fight));
        let metrics = if can_be_won { table_metrics(true) } else { WITHOUT_WINS };
        let row_height = ((height - 18.0 - 2.0 * Bars::HEADER) / players.len() as f32).floor().clamp(18.0, 28.0);
        let table = Bars { columns: &metrics.map(Metric::title), name_width: 108.0, row_height };
        table.header(ui, "");
        for player in players {
            ui.push_id(player, |ui| row(ui, pane, (&table, metrics), fight, player));
        }
        footer(ui, pane, can_be_won);
    });
}

/// Those who do not time their presses wait behind "More players".
fn listed(pane: &Pane, fight: &Fight) -> Vec<Player> {
    let players = &pane.editor.shown.players;
    let mut listed = Vec::from_iter(players.players().filter(|&player| match player {
        _ if player == pane.editor.focus.player => true,
        Player::Script => !fight.holds.is_empty(),
        _ => pane.view.all_players || players.skill(player).is_some(),
    }));
    listed.sort_by_key(|&player| (player != Player::Script, players.skill(player).is_none()));
    listed
}

fn row(ui: &mut Ui, pane: &mut Pane, (table, metrics): (&Bars, [Metric; 4]), fight: &Fight, player: Player) {
    let (palette, editor, comparison) = (Palette::of(ui), pane.editor, pane.editor.comparison());
    let job = editor.fare(player, false);
    ui.multiply_opacity(widgets::freshness(ui, "row", job.is_stale));
    let stats = job.latest.as_deref().map(|fare| &fare.stats);
    let change = comparison.latest.as_deref().and_then(|all| all.of_player(player));
    let bars = metrics.map(|metric| {
        let (full, colour) = match metric {
            Metric::WinShare => (1.0, palette.pass),
            Metric::Attempts => (MANY_ATTEMPTS, palette.caution),
            Metric::FightTime => (fight.duration, palette.weak),
            Metric::FinalHealth => (fight.health, palette.pass),
            Metric::ParryShare => (1.0, palette.state(State::Parry)),
            Metric::BreakShare => (1.0, palette.state(State::Broken)),
            _ => (1.0, palette.fail),
        };
        let figure = |amount: f64| (words::roughly(metric, amount), amount / full);
        let (text, share) = stats.map_or(("…".into(), 0.0), |stats| figure(stats[metric].mean));
        let mut bar = Bar::new(text, share, colour);
        bar.before = change.filter(|it| it.moved(metric)).map(|it| figure(it.before[metric].mean));
        bar
    });
    let selected = editor.focus.player == player && editor.focus.subject == Subject::Fight && editor.take.is_none();
    let response = table.row(ui, ("Replay", player.title()), selected, &bars);
    // In an encounter the run on show stays, so that players can be compared on it.
    let replay = match fight.is_encounter() {
        true => Action::ShowRun(player, editor.run_shown()),
        false => Action::ShowPlayer(player, Pick::Typical),
    };
    pane.act_if(response.clicked(), replay);
    if let Some(stats) = stats {
        response.on_hover_ui(|ui| method(ui, (player, stats), metrics, change));
    }
}

fn method(ui: &mut Ui, (player, stats): (Player, &Stats), metrics: [Metric; 4], change: Option<&PlayerChange>) {
    ui.label(widgets::strong(ui, player.description()));
    for metric in metrics {
        let [mean, error] = [stats[metric].mean, stats[metric].error].map(|amount| metric.show(amount));
        let before =
            change.filter(|it| it.moved(metric)).map(|it| format!(", was {}", metric.show(it.before[metric].mean)));
        let words = format!("{}: {mean} ± {error}{}", metric.title(), before.unwrap_or_default());
        widgets::note(ui, words, Palette::of(ui).text);
    }
    if metrics.contains(&Metric::Attempts) {
        widgets::hint(
            ui,
            "Attempts start from never having seen the enemy. The rest is with practice, deaths included.",
        );
    }
    widgets::hint(ui, "Click to replay a run.");
}

fn footer(ui: &mut Ui, pane: &mut Pane, can_be_won: bool) {
    let (palette, editor) = (Palette::of(ui), pane.editor);
    let small = |text: String| RichText::new(text).font(theme::small()).color(palette.weak);
    let runs = |ui: &mut Ui, _: &mut Pane| {
        let words =
            format!("{} simulated runs each{}", editor.shown.runs, if can_be_won { ", with practice" } else { "" });
        widgets::line(ui, small(words)).on_hover_text(assumptions(&editor.shown.players));
    };
    ui.add_space(2.0);
    ui.spacing_mut().button_padding = vec2(4.0, 0.0);
    ui.spacing_mut().interact_size.y = Bars::HEADER;
    widgets::split_row(ui, Bars::HEADER, pane, runs, |ui, pane| {
        if widgets::icon_button(ui, Icon::Settings2, "Edit the players' assumptions", palette.weak).clicked() {
            Command::Settings.run(ui.ctx(), pane);
        }
        let mut link = |text: &str| ui.add(Button::new(small(text.into())).frame_when_inactive(false));
        pane.view.all_players ^= link(if pane.view.all_players { "Fewer players" } else { "More players" }).clicked();
        if pane.view.all_players {
            let perfect = link(Player::Perfect.title()).on_hover_text(Player::Perfect.description());
            pane.act_if(perfect.clicked(), Action::ShowRun(Player::Perfect, editor.run_shown()));
        }
    });
}
