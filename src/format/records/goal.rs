use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde_json::json;

use super::fields::{Read, amount, changed, fields, named, text};
use crate::format::syntax::tree::Node;
use crate::model::{Goal, Habit, Metric, Player, lookup};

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
    /// How a timed player fights: best when left out, but parry in a goal on parries.
    #[schemars(extend("enum" = Habit::ALL.map(Habit::name)))]
    habit: Option<&'a str>,
    #[schemars(transform = metric_name)]
    metric: &'a str,
    min: Option<f64>,
    max: Option<f64>,
    /// With this, the figure is the player's mean less this player's.
    #[schemars(transform = player_name)]
    against: Option<&'a str>,
    /// The variants to which it does not apply.
    except: Option<&'a [String]>,
    /// The variants to which it applies; all when left out.
    only: Option<&'a [String]>,
}

impl<'a> From<&'a Goal> for SavedGoal<'a> {
    fn from(Goal { name, fight, player, habit, metric, min, max, against, except, only }: &'a Goal) -> Self {
        Self {
            name,
            fight,
            player: Some(player.name()),
            habit: habit.map(Habit::name),
            metric: metric.name(),
            min: *min,
            max: *max,
            against: against.map(|player| player.name()),
            except: changed(except.as_slice(), &[]),
            only: changed(only.as_slice(), &[]),
        }
    }
}

pub fn goal(node: &Node, rate: u32) -> Read<Goal> {
    let [name, fight, player, habit, metric, min, max, against, except, only] =
        fields(node, ["name", "fight", "player", "habit", "metric", "min", "max", "against", "except", "only"])?;
    let metric = metric.required(named(lookup::metric))?;
    let bound = amount(metric.unit(), rate);
    Ok(Goal {
        name: name.required(text)?,
        fight: fight.required(text)?,
        player: player.or(Player::default(), named(lookup::player))?,
        habit: habit.optional(named(lookup::habit))?,
        metric,
        min: min.unless("none").optional(bound)?,
        max: max.unless("none").optional(bound)?,
        against: against.unless("none").optional(named(lookup::player))?,
        except: except.one_or_list(text)?,
        only: only.one_or_list(text)?,
    })
}

fn player_name(schema: &mut Schema) {
    schema.insert("enum".into(), json!(Player::ALL.map(Player::name)));
}

fn metric_name(schema: &mut Schema) {
    schema.insert("enum".into(), json!(Metric::ALL.map(Metric::name)));
}
