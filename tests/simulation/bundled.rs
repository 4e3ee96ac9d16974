use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use guardsmith::format::{Format, write};
use guardsmith::model::{Goal, Metric, Param, Player, Tuning, Values, repeat, warnings};
use guardsmith::presets::{BUNDLED, Bundled, standard};
use guardsmith::sim::{Setup, explain, trace};
use guardsmith::units::ticks;

use crate::{failing, judged, measured, outcomes, played, schedule, set};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("presets")
}

fn named(stem: &str) -> Tuning {
    BUNDLED.iter().find(|bundled| bundled.stem == stem).unwrap().tuning()
}

fn all() -> impl Iterator<Item = Tuning> {
    BUNDLED.iter().map(Bundled::tuning)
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
fn every_tuning_and_combination_passes_clearly_and_on_other_seeds() {
    for base in all() {
        for tuning in base.combinations().iter().map(|names| base.with_variants(names)).chain([base.clone()]) {
            let verdict = judged(&tuning);
            assert!(verdict.passed(), "{}: {:?}", tuning.name, failing(&tuning));
            assert!(!verdict.goals.iter().any(|goal| goal.too_close()), "{}", tuning.name);
            for seed in 2..=3 {
                assert_eq!(failing(&Tuning { seed, ..tuning.clone() }), [""; 0], "{}, seed {seed}", tuning.name);
            }
        }
    }
}

#[test]
fn every_value_has_a_reason_that_was_written_for_it() {
    for tuning in all() {
        for key in tuning.values.tunable() {
            assert!(tuning.reasons.contains_key(&key), "{} {key:?}", tuning.name);
            assert_eq!(tuning.reasons_written_for[&key], tuning.values.get(key), "{} {key:?}", tuning.name);
        }
    }
}

#[test]
fn players_are_measured_and_goals_about_the_meter_are_set_on_encounters() {
    use Metric::*;
    let concerns_meter = |goal: &&Goal| {
        matches!(goal.metric, Breaks | BreakShare | BreaksPerMinute | FirstBreakTime | LowestMeter | FinalMeter)
    };
    for tuning in all() {
        let goals = Vec::from_iter(tuning.goals.iter().filter(concerns_meter));
        assert!(!goals.is_empty(), "{}", tuning.name);
        for goal in goals {
            let fight = &tuning.fights[tuning.fight_index(&goal.fight).unwrap()];
            assert!(fight.is_encounter(), "{}: {}", tuning.name, goal.name);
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
fn every_first_fight_opens_on_a_run_worth_watching() {
    for tuning in all() {
        let player = if tuning.fights[0].holds.is_empty() { Player::Average } else { Player::Script };
        let run = trace(
            &guardsmith::sim::order(&schedule(&tuning), &Setup::new(&tuning, None), 0).into_owned(),
            &Setup::new(&tuning, None),
            player,
            0,
        );
        let seen = outcomes(&run);
        assert!(["parried", "blocked", "unguarded"].iter().all(|outcome| seen.contains(outcome)), "{}", tuning.name);
    }
}

#[test]
fn standards_duel_tells_its_story() {
    let tuning = standard();
    assert_eq!(tuning.values, Values::default());
    let trace = played(&tuning, Player::Script);
    let told: Vec<String> = trace.hits.iter().map(|hit| explain(&trace, hit).to_string()).collect();
    for words in
        ["parried", "early for a parry", "still lowering", "late by 2 f", "from behind", "broke", "still broken"]
    {
        assert!(told.iter().any(|told| told.ends_with(words)), "{words}");
    }
    assert!(trace.health_after(trace.last_tick) > 0.0);
}

#[test]
fn each_of_the_soulslikes_shields_is_clearly_best_somewhere_on_every_difficulty() {
    let base = named("soulslike");
    let homes = [("Buckler", "Swordsman"), ("Kite", "Warden"), ("Tower", "Hounds")];
    for difficulty in ["Easy", "Normal", "Hard"] {
        for (best, fight) in homes {
            let damage = |shield: &str| {
                let mut tuning = base.with_variants(&[shield.into(), difficulty.into()]);
                tuning.fights.retain(|it| it.name == fight);
                measured(&tuning, Player::Average)[Metric::DamageThrough]
            };
            let own = damage(best);
            for (other, _) in homes.into_iter().filter(|&(other, _)| other != best) {
                let theirs = damage(other);
                let noise = 2.0 * own.error.hypot(theirs.error);
                assert!(own.mean + noise < theirs.mean, "{best} against {other} in {fight} on {difficulty}");
            }
        }
    }
}

#[test]
fn the_gentle_warm_up_has_the_repeat_tools_ramp() {
    let gentle = named("gentle");
    let landings: Vec<u32> =
        gentle.fights[0].attacks.iter().map(|it| ticks::at_moment(it.at, gentle.tick_rate)).collect();
    let offsets: Vec<u32> = landings[1..].iter().map(|tick| tick - landings[0]).collect();
    assert_eq!(offsets, repeat::offsets(16, 2.4, 0.8, 30));
}
