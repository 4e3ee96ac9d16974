//! Random values and fights, rich in zero lengths, shared ticks and odd rates.

use guardsmith::model::{
    Attack, Combo, Enemy, Fight, FollowUp, Hold, MeasuredTiming, Move, Param, Pause, PlayerSettings, Spawn, Swing,
    Tuning, Values,
};
use guardsmith::sim::Mistake;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn rate() -> impl Strategy<Value = u32> {
    prop_oneof![3 => select(vec![30, 50, 60, 64, 144]), 1 => 1..=12_u32, 1 => 1..=1000_u32]
}

pub fn mistake() -> impl Strategy<Value = Option<Mistake>> {
    proptest::option::of(select(Mistake::ALL.to_vec()))
}

fn up_to(most: f64) -> impl Strategy<Value = f64> {
    prop_oneof![1 => Just(0.0), 3 => 0.0..most, 2 => (0..=20).prop_map(move |part| most * f64::from(part) / 20.0)]
}

pub fn values_of(amounts: [f64; 6], refill_while_recovering: bool) -> Values {
    let mut values =
        Param::SIX.into_iter().zip(amounts).fold(Values::default(), |values, (key, to)| values.with(key, to));
    values.refill_while_recovering = refill_while_recovering;
    values
}

prop_compose! {
    fn attack()(
        at in up_to(7.0), damage in prop_oneof![up_to(50.0), up_to(20.0), Just(-5.0)],
        angle in select(vec![0.0, 0.0, 0.0, -40.0, 90.0, 180.0]), unblockable in proptest::bool::weighted(0.1),
        attacker in select(vec!["", "a", "b"]), startup in select(vec![0.1, 0.25, 0.4]),
    ) -> Attack {
        Attack { angle, attacker: attacker.into(), ..Attack::new(at, damage) }.with(|it| (it.unblockable, it.startup) = (unblockable, startup))
    }
}

prop_compose! {
    fn fight()(
        attacks in vec(attack(), 0..24), holds in vec((up_to(6.0), 0.001..1.5), 0..8),
        start_meter in proptest::option::of(up_to(90.0)), hit_protection in up_to(0.6), parry_stun in up_to(1.0),
    ) -> Fight {
        let holds = holds.into_iter().map(|(from, length)| Hold { from, to: from + length }).collect();
        Fight { attacks, holds, start_meter, hit_protection, parry_stun: Some(parry_stun), ..Fight::new("Fight", 6.3) }
    }
}

prop_compose! {
    pub fn tuning()(
        fight in fight(), tick_rate in rate(), seed: u64, refills: bool,
        amounts in (up_to(0.5), up_to(1.0), 1.0..90.0, up_to(60.0), up_to(1.5), up_to(0.6)),
    ) -> Tuning {
        let me = Some(MeasuredTiming { bias: 0.02, spread: 0.05, lapse: None, attempts: 20 });
        Tuning {
            tick_rate,
            seed,
            values: values_of(amounts.into(), refills),
            players: PlayerSettings { me, ..PlayerSettings::default() },
            fights: vec![fight],
            ..Tuning::default()
        }
    }
}

/// Amounts for [`Param::RULES`], each off half of the time.
fn rules() -> impl Strategy<Value = [f64; 5]> {
    let ranges = [(-30.0, 30.0), (0.0, 25.0), (-40.0, 40.0), (0.0, 1.5), (0.0, 1.0)];
    ranges.map(|(low, high): (f64, f64)| prop_oneof![Just(0.0), up_to(high - low).prop_map(move |above| low + above)])
}

pub fn with_rules(values: Values, amounts: [f64; 5]) -> Values {
    Param::RULES.into_iter().zip(amounts).fold(values, |values, (key, to)| values.with(key, to))
}

/// A guard damage, and whether the hit can be parried.
fn hit_rules() -> impl Strategy<Value = (Option<f64>, bool)> {
    (proptest::option::weighted(0.3, up_to(60.0)), proptest::bool::weighted(0.8))
}

prop_compose! {
    /// As [`tuning`], with extra rules on the guard and on the attacks.
    pub fn tuning_with_rules()(mut tuning in tuning(), rules in rules(), hits in vec(hit_rules(), 24)) -> Tuning {
        tuning.values = with_rules(tuning.values, rules);
        for (attack, rules) in tuning.fights[0].attacks.iter_mut().zip(hits) {
            (attack.swing.guard_damage, attack.swing.parryable) = rules;
        }
        tuning
    }
}

prop_compose! {
    fn swing()(
        damage in up_to(40.0), (guard_damage, parryable) in hit_rules(), startup in 0.1..0.8, blind in up_to(0.1),
        follow_ups in vec((up_to(0.4), up_to(20.0)), 0..2),
    ) -> Swing {
        let follow_ups = follow_ups.into_iter().map(|(after, damage)| FollowUp { after, damage, guard_damage: None });
        Swing { guard_damage, parryable, startup, blind, follow_ups: follow_ups.collect(), ..Swing::new(damage) }
    }
}

prop_compose! {
    /// As [`tuning_with_rules`], with either model of players, and an encounter as the second fight.
    pub fn tuning_with_enemies()(
        mut tuning in tuning_with_rules(), swings in vec(swing(), 1..4), pause in up_to(1.0), foes in 1..3_usize,
        at_once in proptest::option::of(Just(1)), stun in up_to(0.8),
    ) -> Tuning {
        let moves = Vec::from_iter(swings.into_iter().zip(["A", "B", "C"]).map(|(swing, name)| Move::new(name, swing)));
        let combos = vec![Combo { name: "Twice".into(), moves: vec!["A".into(); 2], weight: 1.0 }];
        tuning.enemies = vec![Enemy { moves, combos, pause: Pause { min: pause, max: 1.2 }, ..Enemy::new("Foe") }];
        let enemies = vec![Spawn::new("Foe"); foes];
        tuning.fights.push(Fight { enemies, at_once, parry_stun: Some(stun), ..Fight::new("Encounter", 6.0) });
        tuning
    }
}

/// A tuning as the first release bundled it.
pub fn released(stem: &str) -> Tuning {
    let path = format!("{}/tests/commands/version1/{stem}.tuning.ron", env!("CARGO_MANIFEST_DIR"));
    guardsmith::format::read::parse(&std::fs::read(path).unwrap(), None).unwrap().tuning
}
