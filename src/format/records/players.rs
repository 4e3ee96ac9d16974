use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, amount, changed, fields, whole, within};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, MeasuredTiming, PlayerSettings};
use crate::units::Unit;

const COUNT: Bounds = Bounds::between(0.0, u32::MAX as f64);

/// What is assumed about the timed players, in seconds.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SavedPlayers {
    /// An attack with a shorter startup cannot be timed, only blocked.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    reaction_time: Option<f64>,
    /// The standard deviation of the novice's timing error.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    novice_error: Option<f64>,
    /// The standard deviation of the average player's timing error.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    average_error: Option<f64>,
    /// The standard deviation of the expert's timing error.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    expert_error: Option<f64>,
    me: Option<SavedTiming>,
}

/// A person's presses against the middle of the parry window. Defines the player "me".
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedTiming {
    /// The mean error; positive is late.
    #[schemars(transform = within(Bounds::BIAS))]
    bias: f64,
    /// The standard deviation of the error.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    spread: f64,
    /// How many presses were measured.
    attempts: Option<u32>,
}

impl From<PlayerSettings> for SavedPlayers {
    fn from(players: PlayerSettings) -> Self {
        let base = PlayerSettings::default();
        Self {
            reaction_time: changed(players.reaction_time, base.reaction_time),
            novice_error: changed(players.novice_error, base.novice_error),
            average_error: changed(players.average_error, base.average_error),
            expert_error: changed(players.expert_error, base.expert_error),
            me: players.me.map(|me| SavedTiming { bias: me.bias, spread: me.spread, attempts: Some(me.attempts) }),
        }
    }
}

pub fn players(node: &Node, rate: u32) -> Read<PlayerSettings> {
    let [reaction, novice, average, expert, me] =
        fields(node, ["reactionTime", "noviceError", "averageError", "expertError", "me"])?;
    let (base, seconds) = (PlayerSettings::default(), amount(Unit::Seconds, rate));
    Ok(PlayerSettings {
        reaction_time: reaction.or(base.reaction_time, seconds)?,
        novice_error: novice.or(base.novice_error, seconds)?,
        average_error: average.or(base.average_error, seconds)?,
        expert_error: expert.or(base.expert_error, seconds)?,
        me: me.optional(|node| {
            let [bias, spread, attempts] = fields(node, ["bias", "spread", "attempts"])?;
            let attempts = attempts.or(0, whole(COUNT))?;
            Ok(MeasuredTiming { bias: bias.required(seconds)?, spread: spread.required(seconds)?, attempts })
        })?,
    })
}
