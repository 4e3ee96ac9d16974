use super::{Mistake, Schedule, Stride};
use crate::model::{Fight, Habit, Player, PlayerSettings, Skill, Tuning, Values};

/// Everything but the fight and the player that decides a result.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Setup {
    pub values: Values,
    pub mistake: Option<Mistake>,
    pub players: PlayerSettings,
    /// How the timed players fight.
    pub habit: Habit,
    pub runs: u32,
    pub seed: u64,
    pub stride: Stride,
    /// Multiplies the timed players' errors, lapses and time to learn, to see how far a result rests on them.
    pub clumsiness: f64,
    /// Counting `attempts` takes up to 50 fights a run. Without this, that metric is not to be read.
    pub counts_attempts: bool,
}

impl Setup {
    pub fn new(tuning: &Tuning, mistake: Option<Mistake>) -> Self {
        let Tuning { values, players, runs, seed, .. } = *tuning;
        let (habit, stride) = Default::default();
        Self { values, mistake, players, habit, runs, seed, stride, clumsiness: 1.0, counts_attempts: true }
    }

    /// For a timed player.
    pub fn skill(&self, player: Player) -> Option<Skill> {
        let skill = self.players.skill(player)?;
        let [spread, growth, lapse] = [skill.spread, skill.growth, skill.lapse].map(|error| error * self.clumsiness);
        Some(Skill { spread, growth, lapse, ..skill })
    }

    /// Whether this player can press differently in two runs that meet the same attacks.
    pub fn presses_vary(&self, player: Player) -> bool {
        player == Player::Tapper || self.skill(player).is_some()
    }

    /// Whether two runs of this player can differ.
    pub fn is_random(&self, fight: &Schedule, player: Player) -> bool {
        fight.is_encounter() || self.presses_vary(player)
    }

    pub fn runs_of(&self, fight: &Schedule, player: Player) -> u32 {
        if self.is_random(fight, player) { self.runs } else { 1 }
    }

    /// Whether this player has a typical, a best and a worst run. Perfect play would need a search of every run.
    pub fn has_run_to_pick(&self, fight: &Fight, player: Player) -> bool {
        player != Player::Perfect && (fight.is_encounter() || self.presses_vary(player))
    }
}
