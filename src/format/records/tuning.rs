use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::enemy::{SavedEnemy, enemy};
use super::export::{SavedExport, export};
use super::fields::{Read, changed, fields, seed, text, whole, within};
use super::fight::{SavedFight, fight};
use super::goal::{SavedGoal, goal};
use super::heading::{Heading, shared};
use super::hero::{SavedHero, hero};
use super::migrate::TUNING_VERSION;
use super::players::{SavedPlayers, players};
use super::reason::{SavedReason, reason};
use super::values::{PerKey, per_key, some_values};
use super::variant::{SavedVariant, variant};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, Hero, PlayerSettings, Tuning, Values, limits};

/// What a designer works on: the values of a guard, and the fights and goals that they are tuned against.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Guardsmith tuning file")]
pub struct TuningFile<'a> {
    #[serde(flatten)]
    heading: Heading<'a, TUNING_VERSION>,
    /// What the tuning is for.
    about: Option<&'a str>,
    /// Whether the meter also refills while lowering and while broken.
    refill_while_recovering: Option<bool>,
    /// How many times each simulated player plays a fight.
    #[schemars(transform = within(Bounds::RUNS))]
    runs: Option<u32>,
    /// Seeds the simulated players' timing errors.
    seed: Option<u64>,
    /// The numbers of the rule checks that are waived.
    #[schemars(default, inner(range(min = 1, max = limits::RULE_CHECKS)))]
    skip_checks: Vec<u8>,
    /// The six values, and any extra rules. One that is left out has its default.
    #[schemars(default)]
    values: PerKey<Value>,
    /// Why each value was chosen.
    #[serde(default, skip_serializing_if = "PerKey::is_empty")]
    reasons: PerKey<&'a str>,
    /// What each value was when its reason was written.
    #[serde(default, skip_serializing_if = "PerKey::is_empty")]
    reasons_written_for: PerKey<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::NUMBER_REASONS))]
    number_reasons: Vec<SavedReason<'a>>,
    players: Option<SavedPlayers>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::VARIANTS))]
    variants: Vec<SavedVariant<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::EXPORTS))]
    exports: Vec<SavedExport<'a>>,
    hero: Option<SavedHero>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::ENEMIES))]
    enemies: Vec<SavedEnemy<'a>>,
    #[schemars(default, length(max = limits::FIGHTS))]
    fights: Vec<SavedFight<'a>>,
    #[schemars(default, length(max = limits::GOALS))]
    goals: Vec<SavedGoal<'a>>,
}

impl<'a> From<&'a Tuning> for TuningFile<'a> {
    fn from(tuning: &'a Tuning) -> Self {
        let Tuning {
            name: _,
            tick_rate,
            typical_hit: _,
            about,
            runs,
            seed,
            skip_checks,
            values,
            reasons,
            reasons_written_for,
            number_reasons,
            players,
            population,
            variants,
            exports,
            hero,
            enemies,
            fights,
            goals,
        } = tuning;
        let rate = *tick_rate;
        Self {
            heading: Heading::new(tuning, TUNING_VERSION),
            about: changed(about.as_str(), ""),
            refill_while_recovering: Some(values.refill_while_recovering),
            runs: Some(*runs),
            seed: Some(*seed),
            skip_checks: skip_checks.iter().copied().collect(),
            values: PerKey::amounts(&values.given().map(|key| (key, values.get(key))).collect(), rate),
            reasons: PerKey::notes(reasons),
            reasons_written_for: PerKey::amounts(reasons_written_for, rate),
            number_reasons: number_reasons.iter().map(|reason| SavedReason::new(reason, rate)).collect(),
            players: (*players != PlayerSettings::default())
                .then(|| SavedPlayers::new(players, population.as_ref(), rate)),
            variants: variants.iter().map(|variant| SavedVariant::new(variant, rate)).collect(),
            exports: exports.iter().map(SavedExport::from).collect(),
            hero: changed(*hero, Hero::default()).map(|hero| SavedHero::new(&hero, rate)),
            enemies: enemies.iter().map(|enemy| SavedEnemy::new(enemy, rate)).collect(),
            fights: fights.iter().map(|fight| SavedFight::new(fight, rate)).collect(),
            goals: goals.iter().map(SavedGoal::from).collect(),
        }
    }
}

pub fn tuning(root: &Node) -> Read<Tuning> {
    #[rustfmt::skip]
    let [
        name, tick_rate, typical_hit, refill, about, runs, seed_field, skip_checks, values, reasons,
        written_for, number_reasons, player_settings, variants, exports, hero_field, enemies, fights, goals, _, _,
    ] = fields(root, [
        "name", "tickRate", "typicalHit", "refillWhileRecovering", "about", "runs", "seed", "skipChecks", "values",
        "reasons", "reasonsWrittenFor", "numberReasons", "players", "variants", "exports", "hero", "enemies", "fights",
        "goals", "version", "$schema",
    ])?;
    let base = shared([name, tick_rate, typical_hit, refill])?;
    let rate = base.tick_rate;
    let with = |values: Values, (key, value)| values.with(key, value);
    let (players, population) = player_settings.or((base.players, None), |node| players(node, rate))?;
    let mut tuning = Tuning {
        about: about.optional(text)?.unwrap_or_default(),
        runs: runs.or(base.runs, whole(Bounds::RUNS))?,
        seed: seed_field.or(base.seed, seed)?,
        skip_checks: skip_checks.list(whole(Bounds::RULE_CHECK))?.into_iter().map(|check| check as u8).collect(),
        values: some_values(values, rate)?.into_iter().fold(base.values, with),
        reasons: per_key(reasons, |_, node| text(node))?,
        reasons_written_for: some_values(written_for, rate)?,
        players,
        population,
        variants: variants.list(|node| variant(node, rate))?,
        exports: exports.list(export)?,
        hero: hero_field.optional(|node| hero(node, rate))?.unwrap_or_default(),
        enemies: enemies.list(|node| enemy(node, rate))?,
        fights: fights.list(|node| fight(node, rate))?,
        goals: goals.list(|node| goal(node, rate))?,
        ..base
    };
    tuning.number_reasons = number_reasons.list(|node| reason(node, &tuning))?;
    tuning.follow_moves();
    Ok(tuning)
}
