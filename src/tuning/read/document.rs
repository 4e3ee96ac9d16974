//! The keys of a tuning file and of a preset.

use std::collections::BTreeMap;

use super::fields::{
    Field, Read, amount, degrees, entries, expected, fields, named, points, seed, switch, text, whole,
};
use super::tree::Node;
use super::{Loaded, validate};
use crate::tuning::problem::{Step, figure};
use crate::tuning::range::Range;
use crate::tuning::{
    Attack, ExportTarget, FORMAT_VERSION, Fight, Goal, Hold, Key, Kind, MeasuredTiming, Player, PlayerSettings,
    Problem, Tuning, Unit, ValueInfo, Values, Variant, names, ticks,
};

const COUNT: Range = Range::between(0.0, u32::MAX as f64);

pub fn read(root: &Node) -> Read<Loaded> {
    if !matches!(root, Node::Record(_)) {
        return Err(expected("a tuning or a preset, which is a set of keys and values", root));
    }
    let entries = entries(root)?;
    // First, since a newer file may well have keys that this program does not know.
    Field::find(entries, "version").get(version)?;
    let has_comments = Field::find(entries, "$schema").is_given();
    let Some(value) = Key::ALL.iter().find(|key| Field::find(entries, key.name()).is_given()) else {
        let tuning = tuning(root)?;
        validate(&tuning)?;
        return Ok(Loaded { tuning, kind: Kind::Tuning, warnings: Vec::new(), has_comments });
    };
    if let Some(key) = ["values", "fights", "goals"].into_iter().find(|key| Field::find(entries, key).is_given()) {
        let cause = format!(
            "a value at the top level makes this file a preset, which cannot have the key {key}; \
             in a tuning file the six values go inside values"
        );
        return Err(Problem::new(cause).under(value.name()));
    }
    let (tuning, warnings) = preset(root)?;
    Ok(Loaded { tuning, kind: Kind::Preset, warnings, has_comments })
}

fn version(node: &Node) -> Read<u32> {
    let version = points(node)?;
    if version > f64::from(FORMAT_VERSION) {
        return Err(Problem::new(format!(
            "the file is version {}, newer than the version {FORMAT_VERSION} that this program reads; update Guardsmith",
            figure(version)
        )));
    }
    whole(Range::between(1.0, FORMAT_VERSION.into()))(node)
}

/// The keys that both kinds of file have.
fn shared([name, tick_rate, typical_hit, refill]: [Field; 4]) -> Read<Tuning> {
    let mut tuning = Tuning::default();
    tuning.name = name.or(tuning.name, text)?;
    tuning.tick_rate = tick_rate.or(tuning.tick_rate, whole(Range::TICK_RATE))?;
    tuning.typical_hit = typical_hit.or(tuning.typical_hit, points)?;
    tuning.values.refill_while_recovering = refill.or(tuning.values.refill_while_recovering, switch)?;
    Ok(tuning)
}

fn preset(root: &Node) -> Read<(Tuning, Vec<String>)> {
    let [a, b, c, d, e, f] = Key::ALL.map(Key::name);
    #[rustfmt::skip]
    let [name, tick_rate, typical_hit, refill, values @ .., parry_ticks, break_ticks, lower_ticks, _, _] = fields(root, [
        "name", "tickRate", "typicalHit", "refillWhileRecovering", a, b, c, d, e, f,
        "parryTicks", "breakTicks", "lowerTicks", "version", "$schema",
    ])?;
    let mut tuning = shared([name, tick_rate, typical_hit, refill])?;
    let rate = tuning.tick_rate;
    for (key, field) in Key::ALL.into_iter().zip(values) {
        let missing = || Problem::new(format!("the key {} is missing; a preset needs all six values", key.name()));
        tuning.values = tuning.values.with(key, field.get(|node| value(key, node, rate))?.ok_or_else(missing)?);
    }
    validate(&tuning).map_err(|mut problem| {
        problem.steps.retain(|step| *step != Step::Key("values".into()));
        problem
    })?;

    let mut warnings = Vec::new();
    let counts = [(Key::ParryWindow, parry_ticks), (Key::BreakTime, break_ticks), (Key::LowerTime, lower_ticks)];
    for (key, field) in counts {
        let seconds = tuning.values.get(key);
        let derived = ticks::in_length(seconds, rate);
        if let Some(given) = field.get(points)?.filter(|&given| given != f64::from(derived)) {
            let (count, given, key) = (field.key(), figure(given), key.name());
            warnings.push(format!(
                "{count} is {given}, but a {key} of {seconds} s lasts {derived} ticks at {rate} Hz; the seconds rule"
            ));
        }
    }
    Ok((tuning, warnings))
}

fn tuning(root: &Node) -> Read<Tuning> {
    #[rustfmt::skip]
    let [
        name, tick_rate, typical_hit, refill, about, runs, seed_field, skip_checks, values, reasons,
        written_for, player_settings, variants, exports, fights, goals, _, _,
    ] = fields(root, [
        "name", "tickRate", "typicalHit", "refillWhileRecovering", "about", "runs", "seed", "skipChecks", "values",
        "reasons", "reasonsWrittenFor", "players", "variants", "exports", "fights", "goals", "version", "$schema",
    ])?;
    let base = shared([name, tick_rate, typical_hit, refill])?;
    let rate = base.tick_rate;
    let with = |values: Values, (key, value)| values.with(key, value);
    Ok(Tuning {
        about: about.optional(text)?.unwrap_or_default(),
        runs: runs.or(base.runs, whole(Range::RUNS))?,
        seed: seed_field.or(base.seed, seed)?,
        skip_checks: skip_checks.list(whole(Range::RULE_CHECK))?.into_iter().map(|check| check as u8).collect(),
        values: some_values(values, rate)?.into_iter().fold(base.values, with),
        reasons: per_key(reasons, |_, node| text(node))?,
        reasons_written_for: some_values(written_for, rate)?,
        players: player_settings.or(base.players, |node| players(node, rate))?,
        variants: variants.list(|node| variant(node, rate))?,
        exports: exports.list(export)?,
        fights: fights.list(|node| fight(node, rate))?,
        goals: goals.list(|node| goal(node, rate))?,
        ..base
    })
}

fn value(key: Key, node: &Node, rate: u32) -> Read<f64> {
    amount(ValueInfo::of(key).unit, rate)(node)
}

fn some_values(field: Field, rate: u32) -> Read<BTreeMap<Key, f64>> {
    per_key(field, |key, node| value(key, node, rate))
}

fn per_key<T>(field: Field, read: impl Fn(Key, &Node) -> Read<T>) -> Read<BTreeMap<Key, T>> {
    field.or(BTreeMap::new(), |record| {
        let given = Key::ALL.into_iter().zip(fields(record, Key::ALL.map(Key::name))?);
        given.filter_map(|(key, field)| field.get(|node| Ok((key, read(key, node)?))).transpose()).collect()
    })
}

fn players(node: &Node, rate: u32) -> Read<PlayerSettings> {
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

fn variant(node: &Node, rate: u32) -> Read<Variant> {
    let [name, values] = fields(node, ["name", "values"])?;
    Ok(Variant { name: name.required(text)?, values: some_values(values, rate)? })
}

fn export(node: &Node) -> Read<ExportTarget> {
    let [path, variant] = fields(node, ["path", "variant"])?;
    Ok(ExportTarget { path: path.required(text)?, variant: variant.optional(text)? })
}

fn fight(node: &Node, rate: u32) -> Read<Fight> {
    let [name, duration, start_meter, front_arc, health, hit_protection, parry_stun, attacks, holds] = fields(
        node,
        ["name", "duration", "startMeter", "frontArc", "health", "hitProtection", "parryStun", "attacks", "holds"],
    )?;
    let seconds = amount(Unit::Seconds, rate);
    let base = Fight::new(name.required(text)?, duration.required(seconds)?);
    Ok(Fight {
        start_meter: start_meter.unless("full").optional(points)?,
        front_arc: front_arc.or(base.front_arc, degrees)?,
        health: health.or(base.health, points)?,
        hit_protection: hit_protection.or(base.hit_protection, seconds)?,
        parry_stun: parry_stun.or(base.parry_stun, seconds)?,
        attacks: attacks.list(|node| attack(node, rate))?,
        holds: holds.list(|node| {
            let [from, to] = fields(node, ["from", "to"])?;
            Ok(Hold { from: from.required(seconds)?, to: to.required(seconds)? })
        })?,
        ..base
    })
}

fn attack(node: &Node, rate: u32) -> Read<Attack> {
    let [at, damage, angle, unblockable, attacker, name, startup, active, recovery] =
        fields(node, ["at", "damage", "angle", "unblockable", "attacker", "name", "startup", "active", "recovery"])?;
    let seconds = amount(Unit::Seconds, rate);
    let base = Attack::new(at.required(seconds)?, damage.required(points)?);
    Ok(Attack {
        angle: angle.or(base.angle, degrees)?,
        unblockable: unblockable.or(base.unblockable, switch)?,
        attacker: attacker.optional(text)?.unwrap_or_default(),
        name: name.optional(text)?.unwrap_or_default(),
        startup: startup.or(base.startup, seconds)?,
        active: active.or(base.active, seconds)?,
        recovery: recovery.or(base.recovery, seconds)?,
        ..base
    })
}

fn goal(node: &Node, rate: u32) -> Read<Goal> {
    let [name, fight, player, metric, min, max, against] =
        fields(node, ["name", "fight", "player", "metric", "min", "max", "against"])?;
    let metric = metric.required(named(names::metric))?;
    let bound = amount(metric.unit(), rate);
    Ok(Goal {
        name: name.required(text)?,
        fight: fight.required(text)?,
        player: player.or(Player::default(), named(names::player))?,
        metric,
        min: min.unless("none").optional(bound)?,
        max: max.unless("none").optional(bound)?,
        against: against.unless("none").optional(named(names::player))?,
    })
}
