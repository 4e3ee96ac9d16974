//! The two kinds of file as they are written. Field order is key order, and the doc comments
//! become the descriptions in the JSON Schemas. A `None` is left out.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::range::Range;
use super::schema::{metric_name, player_name, within};
use super::{Attack, FORMAT_VERSION, Fight, Goal, Key, PlayerSettings, Tuning, Values, limits, ticks};

/// What a designer works on: the values of a guard, and the fights and goals that they are tuned against.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Guardsmith tuning file")]
pub struct TuningFile<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    /// What the tuning is for.
    about: Option<&'a str>,
    /// Whether the meter also refills while lowering and while broken.
    refill_while_recovering: Option<bool>,
    /// How many times each simulated player plays a fight.
    #[schemars(transform = within(Range::RUNS))]
    runs: Option<u32>,
    /// Seeds the simulated players' timing errors.
    seed: Option<u64>,
    /// The numbers of the rule checks that are waived.
    #[schemars(default, inner(range(min = 1, max = limits::RULE_CHECKS)))]
    skip_checks: Vec<u8>,
    /// The six values. One that is left out has its default.
    #[schemars(default)]
    values: PerKey<f64>,
    /// Why each value was chosen.
    #[serde(default, skip_serializing_if = "PerKey::is_empty")]
    reasons: PerKey<&'a str>,
    /// What each value was when its reason was written.
    #[serde(default, skip_serializing_if = "PerKey::is_empty")]
    reasons_written_for: PerKey<f64>,
    players: Option<SavedPlayers>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::VARIANTS))]
    variants: Vec<SavedVariant<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::EXPORTS))]
    exports: Vec<SavedExport<'a>>,
    #[schemars(default, length(max = limits::FIGHTS))]
    fights: Vec<SavedFight<'a>>,
    #[schemars(default, length(max = limits::GOALS))]
    goals: Vec<SavedGoal<'a>>,
}

/// What a game loads: the values of a guard.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Guardsmith preset")]
pub struct PresetFile<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    #[serde(flatten)]
    values: PerKey<f64>,
    /// Whether the meter also refills while lowering and while broken.
    refill_while_recovering: Option<bool>,
    /// parryWindow in ticks, for games that count frames. The seconds rule.
    parry_ticks: Option<u32>,
    /// breakTime in ticks, for games that count frames. The seconds rule.
    break_ticks: Option<u32>,
    /// lowerTime in ticks, for games that count frames. The seconds rule.
    lower_ticks: Option<u32>,
}

// Keys that are always written are still `Option`s where a file may leave them out.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Heading<'a> {
    /// The version of the file format.
    #[schemars(range(min = 1, max = FORMAT_VERSION))]
    version: Option<u32>,
    name: Option<&'a str>,
    /// The game's fixed steps a second.
    #[schemars(transform = within(Range::TICK_RATE))]
    tick_rate: Option<u32>,
    /// The damage of an ordinary hit, which the rule checks use.
    #[schemars(transform = within(Range::TYPICAL_HIT))]
    typical_hit: Option<f64>,
}

/// What is assumed about the timed players, in seconds.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct SavedPlayers {
    /// An attack with a shorter startup cannot be timed, only blocked.
    #[schemars(transform = within(Range::PLAYER_TIME))]
    reaction_time: Option<f64>,
    /// The standard deviation of the novice's timing error.
    #[schemars(transform = within(Range::PLAYER_TIME))]
    novice_error: Option<f64>,
    /// The standard deviation of the average player's timing error.
    #[schemars(transform = within(Range::PLAYER_TIME))]
    average_error: Option<f64>,
    /// The standard deviation of the expert's timing error.
    #[schemars(transform = within(Range::PLAYER_TIME))]
    expert_error: Option<f64>,
    me: Option<SavedTiming>,
}

/// A person's presses against the middle of the parry window. Defines the player "me".
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedTiming {
    /// The mean error; positive is late.
    #[schemars(transform = within(Range::BIAS))]
    bias: f64,
    /// The standard deviation of the error.
    #[schemars(transform = within(Range::PLAYER_TIME))]
    spread: f64,
    /// How many presses were measured.
    attempts: Option<u32>,
}

/// A named set of overrides of the values, such as Easy or Hard.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedVariant<'a> {
    /// Unique among the variants.
    name: &'a str,
    #[schemars(default)]
    values: PerKey<f64>,
}

/// A preset file that the tuning is exported to.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedExport<'a> {
    /// Relative to the tuning file, with forward slashes.
    path: &'a str,
    /// The variant to export, in place of the tuning's own values.
    variant: Option<&'a str>,
}

/// A scripted fight. Times are in seconds.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct SavedFight<'a> {
    /// Unique among the fights.
    name: &'a str,
    #[schemars(transform = within(Range::DURATION))]
    duration: f64,
    /// Full when left out, or when larger than the meter.
    #[schemars(transform = within(Range::NOT_NEGATIVE))]
    start_meter: Option<f64>,
    /// The guarded arc in degrees. An attack is from the front when it is strictly inside.
    #[schemars(transform = within(Range::ARC))]
    front_arc: Option<f64>,
    #[schemars(transform = within(Range::POSITIVE))]
    health: Option<f64>,
    /// How long a loss of health shields health.
    #[schemars(transform = within(Range::NOT_NEGATIVE))]
    hit_protection: Option<f64>,
    /// How long a parry cancels that attacker's further attacks.
    #[schemars(transform = within(Range::NOT_NEGATIVE))]
    parry_stun: Option<f64>,
    #[schemars(default, length(max = limits::ATTACKS))]
    attacks: Vec<SavedAttack<'a>>,
    #[schemars(default, length(max = limits::HOLDS))]
    holds: Vec<SavedHold>,
}

/// One attack, which lands once.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedAttack<'a> {
    /// When it lands.
    #[schemars(transform = within(Range::NOT_NEGATIVE))]
    at: f64,
    /// Zero or less is ignored.
    #[schemars(transform = within(Range::DAMAGE))]
    damage: f64,
    /// Degrees from straight ahead; positive is to the defender's right.
    angle: Option<f64>,
    unblockable: Option<bool>,
    /// Attacks that name no attacker share one.
    attacker: Option<&'a str>,
    name: Option<&'a str>,
    /// The wind-up before it lands, which is what a player can react to.
    #[schemars(transform = within(Range::NOT_NEGATIVE))]
    startup: Option<f64>,
    /// Drawn from the landing on.
    #[schemars(transform = within(Range::NOT_NEGATIVE))]
    active: Option<f64>,
    /// Drawn after the active time.
    #[schemars(transform = within(Range::NOT_NEGATIVE))]
    recovery: Option<f64>,
}

/// A stretch of time in which the guard button is down.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedHold {
    #[schemars(transform = within(Range::NOT_NEGATIVE))]
    from: f64,
    /// Later than from.
    #[schemars(transform = within(Range::POSITIVE))]
    to: f64,
}

/// Holds when the mean of its metric lies within min and max, both included. It needs at least one of them.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("anyOf" = [{ "required": ["min"] }, { "required": ["max"] }]))]
struct SavedGoal<'a> {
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

/// A record with some of the six values' keys.
pub struct PerKey<T>(BTreeMap<Key, T>);

impl<T> PerKey<T> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for PerKey<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Serialize> Serialize for PerKey<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key.name(), value)))
    }
}

fn all_six(values: Values) -> PerKey<f64> {
    PerKey(Key::ALL.map(|key| (key, values.get(key))).into())
}

fn changed<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

impl<'a> From<&'a Tuning> for Heading<'a> {
    fn from(tuning: &'a Tuning) -> Self {
        Self {
            version: Some(FORMAT_VERSION),
            name: Some(&tuning.name),
            tick_rate: Some(tuning.tick_rate),
            typical_hit: Some(tuning.typical_hit),
        }
    }
}

impl<'a> From<&'a Tuning> for PresetFile<'a> {
    fn from(tuning: &'a Tuning) -> Self {
        let ticks = |key| Some(ticks::in_length(tuning.values.get(key), tuning.tick_rate));
        Self {
            heading: tuning.into(),
            values: all_six(tuning.values),
            refill_while_recovering: Some(tuning.values.refill_while_recovering),
            parry_ticks: ticks(Key::ParryWindow),
            break_ticks: ticks(Key::BreakTime),
            lower_ticks: ticks(Key::LowerTime),
        }
    }
}

impl<'a> From<&'a Tuning> for TuningFile<'a> {
    fn from(tuning: &'a Tuning) -> Self {
        let variants = tuning.variants.iter();
        let exports = tuning.exports.iter();
        Self {
            heading: tuning.into(),
            about: changed(tuning.about.as_str(), ""),
            refill_while_recovering: Some(tuning.values.refill_while_recovering),
            runs: Some(tuning.runs),
            seed: Some(tuning.seed),
            skip_checks: tuning.skip_checks.iter().copied().collect(),
            values: all_six(tuning.values),
            reasons: PerKey(tuning.reasons.iter().map(|(&key, reason)| (key, reason.as_str())).collect()),
            reasons_written_for: PerKey(tuning.reasons_written_for.clone()),
            players: changed(tuning.players, PlayerSettings::default()).map(SavedPlayers::from),
            variants: variants.map(|it| SavedVariant { name: &it.name, values: PerKey(it.values.clone()) }).collect(),
            exports: exports.map(|it| SavedExport { path: &it.path, variant: it.variant.as_deref() }).collect(),
            fights: tuning.fights.iter().map(SavedFight::from).collect(),
            goals: tuning.goals.iter().map(SavedGoal::from).collect(),
        }
    }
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

impl<'a> From<&'a Fight> for SavedFight<'a> {
    fn from(fight: &'a Fight) -> Self {
        let base = Fight::new("", 0.0);
        Self {
            name: &fight.name,
            duration: fight.duration,
            start_meter: fight.start_meter,
            front_arc: changed(fight.front_arc, base.front_arc),
            health: changed(fight.health, base.health),
            hit_protection: changed(fight.hit_protection, base.hit_protection),
            parry_stun: changed(fight.parry_stun, base.parry_stun),
            attacks: fight.attacks.iter().map(SavedAttack::from).collect(),
            holds: fight.holds.iter().map(|hold| SavedHold { from: hold.from, to: hold.to }).collect(),
        }
    }
}

impl<'a> From<&'a Attack> for SavedAttack<'a> {
    fn from(attack: &'a Attack) -> Self {
        let base = Attack::new(0.0, 0.0);
        Self {
            at: attack.at,
            damage: attack.damage,
            angle: changed(attack.angle, base.angle),
            unblockable: changed(attack.unblockable, base.unblockable),
            attacker: changed(attack.attacker.as_str(), ""),
            name: changed(attack.name.as_str(), ""),
            startup: changed(attack.startup, base.startup),
            active: changed(attack.active, base.active),
            recovery: changed(attack.recovery, base.recovery),
        }
    }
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
