use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, amount, changed, fields, whole, within};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, MeasuredTiming, PlayerSettings};
use crate::units::Unit;

use crate::format::records::fields::named;
use crate::model::{PlayerModel, lookup};

const COUNT: Bounds = Bounds::between(0.0, u32::MAX as f64);

/// What is assumed about the timed players, in seconds.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SavedPlayers {
    /// How the timed players press; simple when left out.
    #[schemars(extend("enum" = PlayerModel::ALL.map(PlayerModel::name)))]
    model: Option<&'static str>,
    /// The game's own input and display delay, in the measured model.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    lag: Option<f64>,
    /// In the simple model, an attack with a shorter startup cannot be timed, only blocked.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    reaction_time: Option<f64>,
    /// The standard deviation of the novice's timing error, in the simple model.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    novice_error: Option<f64>,
    /// The standard deviation of the average player's timing error, in the simple model.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    average_error: Option<f64>,
    /// The standard deviation of the expert's timing error, in the simple model.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    expert_error: Option<f64>,
    /// Defines the player "me".
    me: Option<SavedTiming>,
    /// Defines the player "testers".
    testers: Option<SavedTiming>,
}

/// People's presses against the middle of the parry window.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedTiming {
    /// The mean error; positive is late.
    #[schemars(transform = within(Bounds::BIAS))]
    bias: f64,
    /// The standard deviation of the error.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    spread: f64,
    /// The share of attacks that got no press.
    #[schemars(transform = within(Bounds::SHARE))]
    lapse: Option<f64>,
    /// How many presses were measured.
    attempts: Option<u32>,
}

impl SavedPlayers {
    pub fn needs_version_2(&self) -> bool {
        let has_lapse = self.me.as_ref().is_some_and(|me| me.lapse.is_some());
        self.model.is_some() || self.lag.is_some() || self.testers.is_some() || has_lapse
    }
}

impl From<PlayerSettings> for SavedPlayers {
    fn from(players: PlayerSettings) -> Self {
        let PlayerSettings { model, lag, reaction_time, novice_error, average_error, expert_error, me, testers } =
            players;
        let base = PlayerSettings::default();
        let timing = |MeasuredTiming { bias, spread, lapse, attempts }| SavedTiming {
            bias,
            spread,
            lapse,
            attempts: Some(attempts),
        };
        Self {
            model: changed(model, base.model).map(PlayerModel::name),
            lag: changed(lag, base.lag),
            reaction_time: changed(reaction_time, base.reaction_time),
            novice_error: changed(novice_error, base.novice_error),
            average_error: changed(average_error, base.average_error),
            expert_error: changed(expert_error, base.expert_error),
            me: me.map(timing),
            testers: testers.map(timing),
        }
    }
}

pub fn players(node: &Node, rate: u32) -> Read<PlayerSettings> {
    let [model, lag, reaction, novice, average, expert, me, testers] =
        fields(node, ["model", "lag", "reactionTime", "noviceError", "averageError", "expertError", "me", "testers"])?;
    let (base, seconds) = (PlayerSettings::default(), amount(Unit::Seconds, rate));
    let timing = |node| {
        let [bias, spread, lapse, attempts] = fields(node, ["bias", "spread", "lapse", "attempts"])?;
        Ok(MeasuredTiming {
            bias: bias.required(seconds)?,
            spread: spread.required(seconds)?,
            lapse: lapse.optional(amount(Unit::Share, rate))?,
            attempts: attempts.or(0, whole(COUNT))?,
        })
    };
    Ok(PlayerSettings {
        model: model.or(base.model, named(lookup::player_model))?,
        lag: lag.or(base.lag, seconds)?,
        reaction_time: reaction.or(base.reaction_time, seconds)?,
        novice_error: novice.or(base.novice_error, seconds)?,
        average_error: average.or(base.average_error, seconds)?,
        expert_error: expert.or(base.expert_error, seconds)?,
        me: me.optional(timing)?,
        testers: testers.optional(timing)?,
    })
}
