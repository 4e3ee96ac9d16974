use guardsmith::format::{Format, write};
use guardsmith::model::{Param, Tuning};
use guardsmith_runtime::Preset;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_game_loads_exactly_what_was_exported(
        name in any::<Vec<char>>(),
        tick_rate in 1..=1000u32,
        shares in prop::array::uniform13(1..=10_000u32),
        given: [bool; 13],
        switch: bool,
    ) {
        let mut tuning = Tuning { name: name.into_iter().collect(), tick_rate, ..Tuning::default() };
        tuning.values.refill_while_recovering = switch;
        for ((key, share), given) in Param::ALL.into_iter().zip(shares).zip(given) {
            let (low, high) = (key.bounds().low, key.bounds().high);
            if given {
                tuning.values = tuning.values.with(key, low + (high - low) * f64::from(share) / 10_000.0);
            }
        }
        let json = Preset::from_json(&write::preset(&tuning, Format::Json)).unwrap();
        prop_assert_eq!((&json.name, json.tick_rate, json.values), (&tuning.name, tick_rate, tuning.values.for_guard()));
        prop_assert_eq!((json.front_arc, json.parry_stun), (tuning.values.front_arc, tuning.values.parry_stun));
        prop_assert_eq!(Preset::from_ron(&write::preset(&tuning, Format::Ron)).unwrap(), json);
    }
}

#[test]
fn the_bevy_tests_load_real_exports() {
    let standard = Tuning { name: "Standard".into(), ..Tuning::default() };
    let ron = include_str!("../../runtimes/bevy/tests/standard.guard.ron");
    let json = include_str!("../../runtimes/bevy/tests/standard.guard.json");
    assert_eq!(write::preset(&standard, Format::Ron), ron.replace("\r\n", "\n"));
    assert_eq!(write::preset(&standard, Format::Json), json.replace("\r\n", "\n"));
}
