//! How one player fares against each move.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Color32, Ui};

use crate::analysis::fairness::{MoveFigures, enemy_figures, percent};
use crate::editor::{Asked, Editor, Question};
use crate::model::Player;
use crate::sim::{Cancelled, Progress};
use crate::ui::theme::Palette;
use crate::ui::widgets;
use crate::units::wording::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    Through,
    Parried,
    Kills,
}

pub struct Fare {
    player: Player,
    by_enemy: Arc<HashMap<String, Met>>,
    pub opacity: f32,
}

/// By name, so that an answer that is out of date still stands beside the right move.
#[derive(serde::Serialize, serde::Deserialize)]
struct Met {
    /// None for an enemy that is in no fight.
    fight: Option<String>,
    moves: HashMap<String, MoveFigures>,
}

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct EveryMove {
    player: Player,
    fight: usize,
}

impl Question for EveryMove {
    type Answer = HashMap<String, Met>;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let (tuning, setup) = (asked.tuning, asked.setup());
        let met = |enemy: usize| {
            let figures = enemy_figures(tuning, enemy, self.fight, &setup, self.player, progress)?;
            let moves = figures.moves.into_iter().flatten().map(|it| (it.source.name.clone(), it)).collect();
            let fight = figures.fight.map(|fight| tuning.fights[fight].name.clone());
            Ok((tuning.enemies[enemy].name.clone(), Met { fight, moves }))
        };
        (0..tuning.enemies.len()).map(met).collect()
    }
}

impl Figure {
    pub fn title(self) -> &'static str {
        match self {
            Self::Through => "Damage through",
            Self::Parried => "Parry share",
            Self::Kills => "Killing blows",
        }
    }

    pub fn show(self, amount: f64) -> String {
        if self == Self::Through { format!("{amount:.1}") } else { percent(amount) }
    }
}

impl Fare {
    pub fn of(ui: &Ui, editor: &Editor, player: Player) -> Self {
        let answer = editor.answer(EveryMove { player, fight: editor.focus.fight });
        let opacity = widgets::freshness(ui, "fare", answer.is_stale);
        Self { player, by_enemy: answer.latest.unwrap_or_default(), opacity }
    }

    pub fn figure(&self, [enemy, played]: [&str; 2], figure: Figure) -> Option<f64> {
        let figures = self.by_enemy.get(enemy)?.moves.get(played)?;
        match figure {
            Figure::Through => Some(figures.damage_through),
            Figure::Parried => figures.parry_share,
            Figure::Kills => Some(figures.kills),
        }
    }

    pub fn answer(&self, [enemy, played]: [&str; 2]) -> Option<&'static str> {
        Some(self.by_enemy.get(enemy)?.moves.get(played)?.answer.name())
    }

    /// Quiet, but for a move that kills often.
    pub fn colour(&self, palette: &Palette, figure: Figure, amount: Option<f64>) -> Color32 {
        let is_deadly = figure == Figure::Kills && amount.is_some_and(|kills| kills >= 0.1);
        if is_deadly { palette.fail } else { palette.weak }.gamma_multiply(self.opacity)
    }

    /// Where an enemy's figures come from.
    pub fn source(&self, enemy: &str) -> Option<String> {
        let place = match &self.by_enemy.get(enemy)?.fight {
            Some(fight) => format!("in {}", quoted(fight)),
            None => "against this enemy alone, as it is in no fight".into(),
        };
        Some(format!("Simulated for {} {place}", self.player.subject()))
    }
}
