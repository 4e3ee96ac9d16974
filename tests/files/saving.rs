use guardsmith::format::{Format, Kind, read, write};
use guardsmith::model::{
    Attack, ExportTarget, Fight, Goal, Hold, MeasuredTiming, Metric, Param, Player, PlayerSettings, Swing, Tuning,
    Values, Variant,
};

use crate::{PRESET_JSON, PRESET_RON, TUNING_JSON, TUNING_RON, tuning};

fn duel_preset() -> Tuning {
    let amounts = Param::SIX.into_iter().zip([0.18, 0.75, 80.0, 12.5, 1.5, 0.24]);
    let mut values = amounts.fold(Values::default(), |values, (key, amount)| values.with(key, amount));
    values.refill_while_recovering = true;
    Tuning { name: "Épée \"duel\"".into(), tick_rate: 50, typical_hit: 25.0, values, ..Tuning::default() }
}

fn duel() -> Tuning {
    let grab = Attack {
        at: 2.5,
        angle: -135.0,
        attacker: "騎士".into(),
        name: "Grab".into(),
        swing: Swing { unblockable: true, startup: 0.7, active: 0.2, recovery: 0.6, ..Swing::new(45.0) },
        link: None,
    };
    let fight = Fight {
        name: "Duel".into(),
        duration: 6.0,
        start_meter: Some(40.0),
        front_arc: Some(120.0),
        health: 150.0,
        hit_protection: 0.5,
        parry_stun: Some(0.8),
        enemies: Vec::new(),
        at_once: None,
        attacks: vec![Attack::new(1.0, 20.0), grab],
        holds: vec![Hold { from: 0.5, to: 1.5 }],
    };
    let goal = |name: &str, player, metric, min, max, against| Goal {
        name: name.into(),
        fight: "Duel".into(),
        player,
        metric,
        min,
        max,
        against,
        ..Goal::new("", "", player, metric)
    };
    Tuning {
        about: "Every key of version 1.".into(),
        runs: 300,
        seed: u64::MAX,
        skip_checks: [3, 11].into(),
        reasons: [(Param::ParryWindow, "Forgiving.\nThe first boss teaches the parry.".into())].into(),
        reasons_written_for: [(Param::ParryWindow, 0.2)].into(),
        players: PlayerSettings {
            reaction_time: Some(0.3),
            novice_error: Some(0.12),
            average_error: Some(0.07),
            expert_error: Some(0.02),
            me: Some(MeasuredTiming { bias: -0.01, spread: 0.045, lapse: None, attempts: 24 }),
            ..PlayerSettings::default()
        },
        variants: vec![Variant {
            name: "Easy".into(),
            values: [(Param::ParryWindow, 0.3), (Param::GuardMeter, 120.0)].into(),
            ..Variant::default()
        }],
        exports: vec![
            ExportTarget::new("../game/a.guard.ron", Vec::new()),
            ExportTarget::new("../game/easy.guard.json", vec!["Easy".into()]),
        ],
        fights: vec![fight, Fight::new("Empty", 1.0)],
        goals: vec![
            goal("Parries land", Player::Average, Metric::ParryShare, Some(0.6), Some(0.85), None),
            goal("Turtling loses", Player::Me, Metric::DamageThrough, None, Some(0.0), Some(Player::Turtle)),
        ],
        ..duel_preset()
    }
}

#[test]
fn version_1_files_load() {
    for (texts, kind, tuning) in
        [([TUNING_RON, TUNING_JSON], Kind::Tuning, duel()), ([PRESET_RON, PRESET_JSON], Kind::Preset, duel_preset())]
    {
        for text in texts {
            let loaded = read::parse(text.as_bytes(), None).unwrap();
            assert_eq!((&loaded.tuning, loaded.kind), (&tuning, kind));
            assert!(loaded.warnings.is_empty());
        }
    }
}

#[test]
fn a_plain_preset_is_exported_as_version_1_was() {
    assert_eq!(write::preset(&duel(), Format::Ron), PRESET_RON);
    assert_eq!(write::preset(&duel(), Format::Json), PRESET_JSON);
}

#[test]
fn optional_keys_are_left_out_when_empty() {
    let saved = write::tuning(&Tuning::default(), Format::Ron);
    for key in ["about", "reasons", "players", "variants", "exports"] {
        assert!(!saved.contains(key), "{key} is in {saved}");
    }
}

#[test]
fn a_plain_serde_struct_reads_a_preset() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct GuardPreset {
        name: String,
        guard_meter: f32,
        parry_ticks: u32,
    }
    let expected = GuardPreset { name: duel().name, guard_meter: 80.0, parry_ticks: 9 };
    assert_eq!(ron::from_str::<GuardPreset>(&write::preset(&duel(), Format::Ron)).unwrap(), expected);
    assert_eq!(serde_json::from_str::<GuardPreset>(&write::preset(&duel(), Format::Json)).unwrap(), expected);
}

#[test]
fn a_value_off_the_sliders_steps_loads_untouched() {
    let values = tuning("(values: (parryWindow: 0.15000000596046448, breakTime: 59.123456789))").values;
    assert_eq!((values.parry_window, values.break_time), (f64::from(0.15_f32), 59.123456789));
}

#[test]
fn negative_zero_is_saved_as_zero() {
    let with = |wait| Tuning { values: Values::default().with(Param::LowerTime, wait), ..Tuning::default() };
    assert_eq!(write::preset(&with(-0.0), Format::Json), write::preset(&with(0.0), Format::Json));
}
