use std::collections::BTreeMap;

use guardsmith::format::{Format, read, table, write};
use guardsmith::model::{Attack, Enemy, Fight, FollowUp, Move, Param, Swing, Tuning, validate};
use guardsmith::units::{Unit, quantity};
use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{PRESET_JSON, PRESET_RON, TUNING_JSON, TUNING_RON, tuning};

/// Rich in the characters that mean something to RON, JSON or CSV.
const TEXT: &str = r#"(\PC|[ '"\\,;=<>/*#()\[\]{}\n\t\-@]){0,8}"#;
const TABLE: &str = "Boss\nTime (ms);DMG;Direction;Name;Startup\n700;12,5;left;\"a;b\";9f\n1.500;20;90;'=x;\n";
const MOVES: &str = "Enemy,Move,Damage,Startup,Active\nOgre,Jab,\"5, 12\",i15~16,2(2)5\n,Spin,250 x4 (30),9+6,3\n";

fn amount(most: f64) -> impl Strategy<Value = f64> {
    prop_oneof![0.0..most, (0.0..most).prop_map(|it| (it * 1000.0).floor() / 1000.0), 0.0..1e-9]
}

prop_compose! {
    fn follow_up()(after in amount(5.0), damage in amount(1e9), guard_damage in option::of(amount(100.0))) -> FollowUp {
        FollowUp { after, damage, guard_damage }
    }
}

prop_compose! {
    fn swing()(
        damage in amount(1e9), guard_damage in option::of(amount(100.0)), unblockable: bool, parryable: bool,
        [startup, active, recovery, blind] in [amount(5.0), amount(5.0), amount(3600.0), amount(5.0)],
        follow_ups in vec(follow_up(), 0..3),
    ) -> Swing {
        Swing { damage, guard_damage, unblockable, parryable, startup, active, recovery, blind, follow_ups, ..Swing::new(0.0) }
    }
}

fn name() -> impl Strategy<Value = String> {
    prop_oneof![4 => TEXT, 1 => "'?(Total|n/a|-|12|Attack)"]
}

prop_compose! {
    fn attack()(at in amount(3600.0), angle in -720.0..720.0, attacker in name(), name in name(), swing in swing()) -> Attack {
        Attack { angle, attacker, name, swing, ..Attack::new(at, 0.0) }
    }
}

fn enemies() -> impl Strategy<Value = Vec<Enemy>> {
    let name = || name().prop_filter("a name is needed", |name| !name.trim().is_empty());
    let played = |(name, (weight, swing))| Move { weight, ..Move::new(name, swing) };
    let enemy = move |(name, moves): (String, BTreeMap<String, _>)| Enemy {
        moves: moves.into_iter().map(played).collect(),
        ..Enemy::new(name)
    };
    btree_map(name(), btree_map(name(), (amount(10.0), swing()), 1..4), 1..3)
        .prop_map(move |all| all.into_iter().map(enemy).collect())
}

prop_compose! {
    fn any_tuning()(
        name in TEXT, about in vec(any::<char>(), 0..8), seed: u64, tick_rate in 1..=1000_u32,
        shares in vec(1e-9..1.0, 6), attacks in vec(attack(), 0..4),
    ) -> Tuning {
        let mut tuning = Tuning { name, about: about.into_iter().collect(), seed, tick_rate, ..tuning(TUNING_RON) };
        for (key, share) in Param::SIX.into_iter().zip(shares) {
            tuning.values = tuning.values.with(key, share * key.bounds().high);
        }
        tuning.fights.push(Fight { attacks, ..Fight::new("Random", 60.0) });
        tuning
    }
}

prop_compose! {
    /// Random bytes seldom get past the first check, so most cases are good files with a few bytes changed.
    fn damaged()(
        file in select(&["", TUNING_RON, TUNING_JSON, PRESET_RON, PRESET_JSON, TABLE, MOVES][..]),
        edits in vec((any::<Index>(), 0..4_usize, prop_oneof![vec(any::<u8>(), 0..6), TEXT.prop_map(Vec::from)]), 1..4),
    ) -> Vec<u8> {
        let mut bytes = Vec::from(file);
        for (index, removed, inserted) in edits {
            let start = index.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), inserted);
        }
        bytes
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn save_then_load_gives_the_same_tuning(tuning in any_tuning()) {
        for format in Format::ALL {
            let saved = write::tuning(&tuning, format);
            let loaded = read::parse(saved.as_bytes(), Some(format))?;
            prop_assert_eq!(&loaded.tuning, &tuning);
            let preset = read::parse(write::preset(&tuning, format).as_bytes(), Some(format))?;
            prop_assert_eq!((preset.tuning.values, preset.warnings.len()), (tuning.values, 0));
        }
        serde_json::from_str::<serde_json::Value>(&write::tuning(&tuning, Format::Json))?;
    }

    #[test]
    fn exported_attacks_import_unchanged(attacks in vec(attack(), 1..5), rate in 1..=1000_u32) {
        for text in [table::write(&attacks), table::copy_attacks(&attacks)] {
            prop_assert_eq!(&table::read(text.as_bytes(), rate)?.attacks, &attacks);
        }
    }

    #[test]
    fn exported_moves_import_unchanged(enemies in enemies(), rate in 1..=1000_u32) {
        let rows = enemies.iter().flat_map(|enemy| enemy.moves.iter().map(|it| (enemy.name.as_str(), it)));
        for text in [table::write_moves(&enemies), table::copy_moves(rows)] {
            let mut tuning = Tuning::default();
            table::merge(&mut tuning, &table::read(text.as_bytes(), rate)?, "")?;
            prop_assert_eq!(&tuning.enemies, &enemies);
        }
    }

    #[test]
    fn any_bytes_are_refused_or_give_a_valid_tuning(bytes in damaged()) {
        for hint in [None, Some(Format::Ron), Some(Format::Json)] {
            match read::parse(&bytes, hint) {
                Ok(loaded) => validate(&loaded.tuning)?,
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
        if let Ok(table) = table::read(&bytes, 60) {
            let mut tuning = Tuning::default();
            table::import(&mut tuning, &table, "Imported", table::Extras::default())?;
            validate(&tuning)?;
        }
    }

    #[test]
    fn any_text_is_refused_or_gives_a_finite_amount(text in r"[-+−]?[0-9.,' e]{0,9}(ms|f|%|\PC)?") {
        for unit in [Unit::Seconds, Unit::Share, Unit::Points, Unit::PointsPerSecond] {
            prop_assert!(quantity::parse(&text, unit, 60).ok().is_none_or(f64::is_finite));
        }
    }
}
