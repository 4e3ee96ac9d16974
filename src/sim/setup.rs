use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{Mistake, Pace};
use crate::model::{Fight, Player, PlayerSettings, Skill, Tuning, Values};

/// Everything but the fight that decides a result.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Setup {
    pub values: Values,
    pub mistake: Option<Mistake>,
    pub players: PlayerSettings,
    pub runs: u32,
    pub seed: u64,
    pub pace: Pace,
    /// Multiplies the timed players' errors and lapses, to see how far a result rests on them.
    pub clumsiness: f64,
}

impl Setup {
    pub fn new(tuning: &Tuning, mistake: Option<Mistake>) -> Self {
        let Tuning { values, players, runs, seed, .. } = *tuning;
        Self { values, mistake, players, runs, seed, pace: Pace::default(), clumsiness: 1.0 }
    }

    /// For a player who times the parry.
    pub fn skill(&self, player: Player) -> Option<Skill> {
        let skill = self.players.skill(player)?;
        let [spread, growth, lapse] = [skill.spread, skill.growth, skill.lapse].map(|error| error * self.clumsiness);
        Some(Skill { spread, growth, lapse, ..skill })
    }

    /// Whether this player can press differently in two runs that meet the same attacks.
    pub fn presses_vary(&self, player: Player) -> bool {
        player == Player::Tapper || self.skill(player).is_some()
    }

    /// Whether this player has a typical, a best and a worst run. Perfect play would need a search of every order.
    pub fn has_run_to_pick(&self, fight: &Fight, player: Player) -> bool {
        player != Player::Perfect && (fight.is_encounter() || self.presses_vary(player))
    }

    /// A run's draws depend on the seed, the player and the run's number, never on the values or the thread.
    pub fn draws(&self, player: Player, run: u32) -> Pcg64Mcg {
        let stream = (player as u64) << 32 | u64::from(run);
        Pcg64Mcg::seed_from_u64(mixed(self.seed) ^ stream)
    }
}

/// Spreads a seed over all 64 bits, so that neighbouring seeds share no stream.
pub fn mixed(seed: u64) -> u64 {
    seed.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
