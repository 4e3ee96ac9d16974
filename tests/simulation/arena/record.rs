use guardsmith::format::write;
use guardsmith::model::{Param, Player, validate, warnings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{played, set};

const EVERY_KEY: &str = r#"(
    sparring: (speed: 5, parryStun: "30f", light: (damage: 7, startup: 0.1, active: 0.05, recovery: 0.2, reach: 2,
        arc: 90, knockback: 0.5), heavy: (damage: 30), dodge: (invulnerable: 0.2, recovery: "200ms", distance: 1)),
    enemies: [
        (name: "Foe", health: 400, speed: 3, reach: 2.5, sight: 9, shield: true, parryChance: "80%", retreats: true,
            formation: "wall", defensiveBelow: 0.9, pause: (min: 0, max: 0.5), moves: [
                (name: "Flurry", damage: 5, startup: 0.3, arc: 200, knockback: 0.5,
                    followUps: [(after: 0, damage: 3), (after: 0.15, damage: 9, guardDamage: 30)]),
                (name: "Grab", damage: 12, unblockable: true, blind: 0.2),
                (name: "Flick", damage: 4, startup: 0, active: 0, recovery: 0),
            ], combos: [(name: "All", moves: ["Flick", "Flurry", "Flick", "Grab"])]),
        (name: "Rat", health: 20, flinches: true, formation: "surround", moves: [
            (name: "Bite", damage: 7, parryable: false, recovery: 2), (name: "Shove", damage: 0, guardDamage: 25)]),
    ],
    fights: [(name: "Yard", duration: 9, health: 150, startMeter: 30, frontArc: 150, hitProtection: 0.2, enemies: [
        (enemy: "Foe", patrol: [(x: 1, y: 2), (x: -1, y: 1)]), (enemy: "Foe"), (enemy: "Rat", angle: 170), (enemy: "Rat")])],
)"#;

fn parse(text: &str) -> Result<Tuning, String> {
    read::parse(text.as_bytes(), None).map(|loaded| loaded.tuning).map_err(|error| error.to_string())
}

#[test]
fn a_bad_arena_number_is_refused_by_its_place() {
    let long_patrol = "(x: 1, y: 2), ".repeat(16);
    for (good, bad, place) in [
        ("damage: 7, startup", "damage: -1, startup", "hero.light.damage"),
        ("distance: 1", "distance: 1e9", "hero.dodge.distance"),
        ("health: 400", "health: 0", "enemies[0].health"),
        ("\"wall\"", "\"wal\"", "enemies[0].formation"),
        ("arc: 200", "arc: 400", "enemies[0].moves[0].arc"),
        ("x: -1", "x: -9", "fights[0].enemies[0].patrol[1].x"),
        ("(x: 1, y: 2), ", &long_patrol, "the limit is 16 in a patrol"),
    ] {
        let error = parse(&EVERY_KEY.replace(good, bad)).unwrap_err();
        assert!(error.contains(place), "{error}");
    }
}

/// An input, and for how many ticks it is kept up.
fn stretch() -> impl Strategy<Value = (Controls, u32)> {
    let act = prop::sample::select(vec![None, None, None, None, None, LIGHT.act, HEAVY.act, DODGE.act]);
    (-180.0..180.0, 0.0..0.6, -180.0..180.0, any::<bool>(), act, 1..30_u32).prop_map(
        |(way, pace, face, guard, act, ticks)| {
            (Controls { walk: Point::towards(way) * pace, face: Some(Point::towards(face)), guard, act }, ticks)
        },
    )
}

fn rules() -> impl Strategy<Value = Vec<(Param, f64)>> {
    let all = vec![
        (Param::ParryCost, -6.0),
        (Param::RaiseCost, 4.0),
        (Param::RaisedRegen, -5.0),
        (Param::RegenDelay, 0.4),
        (Param::BreakReduction, 0.5),
        (Param::ParryStun, 1.5),
        (Param::ParryWindow, 0.4),
        (Param::LowerTime, 0.0),
    ];
    prop::sample::subsequence(all, 0..=8)
}

fn play(tuning: &Tuning, order: u32, stretches: &[(Controls, u32)]) -> Round {
    let mut round = Round::new(tuning, &tuning.fights[0], order);
    stretches.iter().for_each(|&(input, ticks)| (0..ticks).for_each(|_| round.step(input)));
    round
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_kept_round_replays_exactly(
        stretches in prop::collection::vec(stretch(), 80..120),
        rules in rules(),
        tick_rate in prop::sample::select(vec![7, 30, 60, 144]),
        order: u32,
    ) {
        let tuning = Tuning { tick_rate, ..set(&parse(EVERY_KEY).unwrap(), &rules) };
        let round = play(&tuning, order, &stretches);
        let again = play(&tuning, order, &stretches);
        prop_assert_eq!(&round.combat.stage.impacts, &again.combat.stage.impacts);

        let kept = Tuning { fights: vec![round.as_fight()], ..tuning };
        prop_assert_eq!((validate(&kept), warnings(&kept).len()), (Ok(()), 0));
        let trace = played(&parse(&write::tuning(&kept, Format::Ron)).unwrap(), Player::Script);
        let replayed = Vec::from_iter(trace.hits.iter().map(|hit| (hit.strike.tick, hit.outcome, hit.through)));
        let landed = Vec::from_iter(landed(&round).iter().map(|it| (it.strike.tick, it.outcome, it.through)));
        prop_assert!(!landed.is_empty());
        prop_assert_eq!(replayed, landed);
        prop_assert_eq!(trace.health_after(trace.last_tick), round.combat.health());
        prop_assert!((trace.meter_at(round.combat.tick) - round.combat.guard().meter()).abs() < 1e-6);
    }
}

#[test]
fn another_order_or_seed_gives_other_attacks() {
    let tuning = parse(EVERY_KEY).unwrap();
    let hits = |seed, order| play(&Tuning { seed, ..tuning.clone() }, order, &[(GUARD, 600)]).combat.stage.impacts;
    assert!(hits(1, 0) == hits(1, 0) && hits(1, 0) != hits(1, 1) && hits(1, 0) != hits(2, 0));
}
