use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use guardsmith::analysis::sweeps;
use guardsmith::format::{Format, write};
use guardsmith::model::{Fight, Param, Player, Tuning, Values, repeat, validate, warnings};
use guardsmith::presets::{BUNDLED, Bundled, standard, starter};
use guardsmith::sim::{Progress, explain};
use guardsmith::units::ticks;

use crate::{failing, judged, outcomes, played, set};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("presets")
}

fn named(stem: &str) -> Tuning {
    BUNDLED.iter().find(|bundled| bundled.stem == stem).unwrap().tuning()
}

fn all() -> impl Iterator<Item = Tuning> {
    BUNDLED.iter().map(Bundled::tuning)
}

fn attackers(fight: &Fight) -> usize {
    fight.attacks.iter().map(|attack| &attack.attacker).collect::<BTreeSet<_>>().len()
}

#[test]
fn the_folder_holds_each_tuning_in_canonical_form_with_fresh_exports() {
    let mut expected = BTreeSet::new();
    for bundled in BUNDLED {
        let tuning = bundled.tuning();
        let files = [
            ("tuning.ron", write::tuning(&tuning, Format::Ron)),
            ("guard.ron", write::preset(&tuning, Format::Ron)),
            ("guard.json", write::preset(&tuning, Format::Json)),
        ];
        for (ending, text) in files {
            let path = folder().join(format!("{}.{ending}", bundled.stem));
            assert_eq!(fs::read_to_string(&path).unwrap().replace("\r\n", "\n"), text, "{}", path.display());
            expected.insert(path);
        }
        assert!(warnings(&tuning).is_empty() && !tuning.about.is_empty() && tuning.goals.len() >= 4);
    }
    assert_eq!(fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path()).collect::<BTreeSet<_>>(), expected);
}

#[test]
fn every_tuning_and_variant_passes_clearly_and_on_other_seeds() {
    for base in all() {
        for tuning in base.combinations().iter().map(|names| base.with_variants(names)).chain([base.clone()]) {
            assert!(!judged(&tuning).goals.iter().any(|goal| goal.too_close()), "{}", tuning.name);
            for seed in 1..=20 {
                assert_eq!(failing(&Tuning { seed, ..tuning.clone() }), [""; 0], "{}, seed {seed}", tuning.name);
            }
        }
    }
}

#[test]
fn every_value_has_a_reason_and_goals_that_bound_it_on_both_sides() {
    for tuning in all() {
        for sweep in sweeps(&tuning, None, &Progress::default()).unwrap() {
            let (key, value) = (sweep.key, tuning.values.get(sweep.key));
            assert!(!tuning.reasons[&key].is_empty() && tuning.reasons_written_for[&key] == value);
            let range = sweep.passing().into_iter().find(|range| sweep.contains(range, value)).unwrap();
            for side in [range.below, range.above] {
                assert!(tuning.goals.iter().any(|goal| side.contains(&goal.name)), "{} {key:?}", tuning.name);
            }
        }
    }
}

#[test]
fn goals_reject_absurd_values_that_the_checks_let_by() {
    for tuning in all() {
        let verdict = judged(&set(&tuning, &[(Param::ParryWindow, 5.0), (Param::GuardMeter, 9999.0)]));
        assert!(verdict.rules.iter().all(|rule| rule.held) && !verdict.passed(), "{}", tuning.name);
    }
}

#[test]
fn every_first_fight_has_a_script_worth_watching() {
    for tuning in all() {
        let seen: BTreeSet<_> = outcomes(&played(&tuning, Player::Script)).into_iter().collect();
        assert!(["parried", "blocked", "unguarded"].iter().all(|outcome| seen.contains(outcome)), "{}", tuning.name);
    }
}

#[test]
fn standards_duel_tells_its_story() {
    let tuning = standard();
    assert_eq!(tuning.values, Values::default());
    let trace = played(&tuning, Player::Script);
    let told: Vec<String> = trace
        .hits
        .iter()
        .map(|hit| explain(&trace, hit, &tuning.fights[0].attacks[hit.strike.attack]).to_string())
        .collect();
    for words in
        ["parried", "early for a parry", "still lowering", "late by 2 f", "from behind", "broke", "still broken"]
    {
        assert!(told.iter().any(|told| told.ends_with(words)), "{words}");
    }
    assert!(trace.health_after(trace.last_tick) > 0.0);
}

#[test]
fn a_new_tuning_is_empty_and_has_measured_players() {
    let tuning = starter();
    assert_eq!(tuning.players.model, guardsmith::model::PlayerModel::Measured);
    assert!(validate(&tuning).is_ok());
    assert_eq!(Tuning { players: Default::default(), ..tuning }, Tuning::default());
}

#[test]
fn the_shield_wall_attacks_one_at_a_time_and_the_crowd_from_all_round() {
    let wall = &named("prison-guard").fights[1];
    assert_eq!(attackers(wall), 3);
    assert!(
        wall.attacks.windows(2).all(|pair| pair[0].at + pair[0].swing.active <= pair[1].at - pair[1].swing.startup)
    );
    let crowd = &named("crowd").fights[0];
    assert_eq!((attackers(crowd), crowd.front_arc), (8, Some(90.0)));
}

#[test]
fn the_gentle_tuning_has_the_sword_duel_and_the_repeat_tools_ramp() {
    let gentle = named("gentle");
    assert_eq!(gentle.fights[1].attacks, named("sword-duel").fights[0].attacks);
    let landings: Vec<u32> =
        gentle.fights[0].attacks.iter().map(|it| ticks::at_moment(it.at, gentle.tick_rate)).collect();
    let offsets: Vec<u32> = landings[1..].iter().map(|tick| tick - landings[0]).collect();
    assert_eq!(offsets, repeat::offsets(16, 2.4, 0.8, 30));
}
