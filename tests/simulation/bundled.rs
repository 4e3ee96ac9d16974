use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use guardsmith::analysis::fairness::fairness;
use guardsmith::format::{Format, write};
use guardsmith::model::{Goal, Metric, Param, Player, Tuning, Values, repeat, warnings};
use guardsmith::presets::{BUNDLED, Bundled, standard};
use guardsmith::sim::{Progress, Reply, Schedule, Setup, explain, trace};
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
fn the_folder_holds_each_tuning_with_fresh_exports() {
    let mut expected = BTreeSet::new();
    for bundled in BUNDLED {
        let tuning = bundled.tuning();
        let files =
            [("guard.ron", write::preset(&tuning, Format::Ron)), ("guard.json", write::preset(&tuning, Format::Json))];
        expected.insert(folder().join(format!("{}.tuning.ron", bundled.stem)));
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
fn every_encounter_can_be_won_and_some_goal_asks_who_wins() {
    for tuning in all() {
        for fight in tuning.fights.iter().filter(|fight| fight.is_encounter()) {
            assert!(Schedule::of(&tuning, fight).can_be_won, "{}: {}", tuning.name, fight.name);
        }
        let asks = |goal: &Goal| matches!(goal.metric, Metric::WinShare | Metric::Attempts);
        assert!(tuning.goals.iter().any(asks), "{}", tuning.name);
    }
}

#[test]
fn each_of_the_six_values_matters_in_standard() {
    use Param::*;
    let wrong = [
        (ParryWindow, 0.05),
        (GuardReduction, 0.3),
        (GuardMeter, 25.0),
        (MeterRegen, 4.0),
        (BreakTime, 2.5),
        (LowerTime, 0.9),
    ];
    for change in wrong {
        assert!(judged(&set(&standard(), &[change])).goals.iter().any(|goal| !goal.passed()), "{change:?}");
    }
}

#[test]
fn standards_knight_asks_for_each_answer() {
    let tuning = standard();
    let (fight, setup) = (&tuning.fights[tuning.fight_index("Knight").unwrap()], Setup::new(&tuning, None));
    let fare = fairness(&tuning, fight, &setup, Player::Average, &Progress::default()).unwrap();
    let answer = |name| fare.moves.iter().find(|it| it.source.name == name).unwrap().answer;
    assert_eq!(["Slash", "Shield rush", "Kick"].map(answer), [Reply::Parry, Reply::Block, Reply::Dodge]);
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
        let run = trace(&schedule(&tuning), &Setup::new(&tuning, None), player, 0);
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
fn the_soulslikes_tower_suits_the_hounds_and_its_buckler_the_warden() {
    let figure = |shield: &str, fight: &str, metric: Metric| {
        let mut tuning = named("soulslike").with_variants(&[shield.into()]);
        tuning.fights.retain(|it| it.name == fight);
        measured(&tuning, Player::Average)[metric].mean
    };
    assert!(figure("Tower", "Hounds", Metric::DamageThrough) < figure("Buckler", "Hounds", Metric::DamageThrough));
    assert!(figure("Tower", "Warden", Metric::WinShare) < figure("Buckler", "Warden", Metric::WinShare));
}

#[test]
fn the_gentle_warm_up_has_the_repeat_tools_ramp() {
    let gentle = named("gentle");
    let landings: Vec<u32> =
        gentle.fights[0].attacks.iter().map(|it| ticks::at_moment(it.at, gentle.tick_rate)).collect();
    let offsets: Vec<u32> = landings[1..].iter().map(|tick| tick - landings[0]).collect();
    assert_eq!(offsets, repeat::offsets(16, 2.4, 0.8, 30));
}
