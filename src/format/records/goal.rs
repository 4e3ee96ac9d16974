use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde_json::json;

use super::fields::{Read, amount, fields, named, text};
use crate::format::syntax::tree::Node;
use crate::model::{Goal, Metric, Player, lookup};

/// Holds when the mean of its metric lies within min and max, both included. It needs at least one of them.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("anyOf" = [{ "required": ["min"] }, { "required": ["max"] }]))]
pub struct SavedGoal<'a> {
    /// Unique among the goals.
    name: &'a str,
    /// The name of one of the file's fights.
    fight: &'a str,
    #[schemars(transform = player_name)]
    player: Option<&'a str>,
    #[schemars(transform = metric_name)]
    metric: &'a str,
    min: Option<f64>,
    max: Option<f64>,
    /// With this, the figure is the player's mean less this player's.
    #[schemars(transform = player_name)]
    against: Option<&'a str>,
}

impl<'a> From<&'a Goal> for SavedGoal<'a> {
    fn from(goal: &'a Goal) -> Self {
        Self {
            name: &goal.name,
            fight: &goal.fight,
            player: Some(goal.player.name()),
            metric: goal.metric.name(),
            min: goal.min,
            max: goal.max,
            against: goal.against.map(|player| player.name()),
        }
    }
}

pub fn goal(node: &Node, rate: u32) -> Read<Goal> {
    let [name, fight, player, metric, min, max, against] =
        fields(node, ["name", "fight", "player", "metric", "min", "max", "against"])?;
    let metric = metric.required(named(lookup::metric))?;
    let bound = amount(metric.unit(), rate);
    Ok(Goal {
        name: name.required(text)?,
        fight: fight.required(text)?,
        player: player.or(Player::default(), named(lookup::player))?,
        metric,
        min: min.unless("none").optional(bound)?,
        max: max.unless("none").optional(bound)?,
        against: against.unless("none").optional(named(lookup::player))?,
    })
}

fn player_name(schema: &mut Schema) {
    schema.insert("enum".into(), json!(Player::ALL.map(Player::name)));
}

fn metric_name(schema: &mut Schema) {
    schema.insert("enum".into(), json!(Metric::ALL.map(Metric::name)));
}
