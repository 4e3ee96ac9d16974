use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, Record, amount, fields, whole, within};
use super::numbers::Saved;
use super::population::{SavedPlaytest, population};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, MeasuredTiming, PlayerSettings, Population, Problem};
use crate::units::Unit;

const COUNT: Bounds = Bounds::between(0.0, u32::MAX as f64);

/// What is assumed about the timed players, in seconds.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SavedPlayers {
    #[serde(flatten)]
    numbers: Saved<PlayerSettings>,
    /// Defines the player "me".
    me: Option<SavedTiming>,
    /// Defines the player "testers".
    testers: Option<SavedTiming>,
    /// The people whom that player draws from.
    playtest: Option<SavedPlaytest>,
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
    pub fn new(players: &PlayerSettings, population: Option<&Population>, rate: u32) -> Self {
        let timing = |MeasuredTiming { bias, spread, lapse, attempts }| SavedTiming {
            bias,
            spread,
            lapse,
            attempts: Some(attempts),
        };
        Self {
            numbers: Saved::new(players, &PlayerSettings::default(), rate),
            me: players.me.map(timing),
            testers: players.testers.map(timing),
            playtest: players.testers.and(population).map(SavedPlaytest::from),
        }
    }
}

pub fn players(node: &Node, rate: u32) -> Read<(PlayerSettings, Option<Population>)> {
    let (record, seconds) =
        (Record::with::<PlayerSettings>(node, &["me", "testers", "playtest"])?, amount(Unit::Seconds, rate));
    let timing = |node| {
        let [bias, spread, lapse, attempts] = fields(node, ["bias", "spread", "lapse", "attempts"])?;
        Ok(MeasuredTiming {
            bias: bias.required(seconds)?,
            spread: spread.required(seconds)?,
            lapse: lapse.optional(amount(Unit::Share, rate))?,
            attempts: attempts.or(0, whole(COUNT))?,
        })
    };
    let settings = PlayerSettings {
        me: record.field("me").optional(timing)?,
        testers: record.field("testers").optional(timing)?,
        ..record.numbers(PlayerSettings::default(), rate)?
    };
    let population = record.field("playtest").optional(population)?;
    if population.is_some() && settings.testers.is_none() {
        return Err(Problem::new("a playtest needs the key testers beside it").under("playtest"));
    }
    Ok((settings, population))
}
