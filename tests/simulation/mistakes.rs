use guardsmith::analysis::{checks_that_catch, verdict};
use guardsmith::model::{Player, Tuning};
use guardsmith::presets::{fight_showing, standard};
use guardsmith::sim::{Mistake, Progress, Schedule, Setup, trace};

use crate::arbitrary::released;
use crate::{judged, outcomes};

#[test]
fn each_mistake_is_caught() {
    let caught_by: [&[u8]; 5] = [&[10], &[2], &[6, 7, 8, 9], &[5], &[9]];
    for (mistake, numbers) in Mistake::ALL.into_iter().zip(caught_by) {
        for tick_rate in [10, 30, 60, 144, 1000] {
            let caught = checks_that_catch(&Tuning { tick_rate, ..Tuning::default() }, mistake);
            assert_eq!(caught, numbers, "{mistake:?} at {tick_rate} Hz");
        }
    }
}

#[test]
fn each_mistake_is_shown_by_its_fight() {
    let shown: [(&[&str], &[&str]); 5] = [
        (&["unguarded", "unguarded"], &["parried", "parried"]),
        (&["blocked", "unguarded"], &["blocked", "blocked"]),
        (&["blocked", "broke", "unguarded"], &["blocked", "blocked", "blocked"]),
        (&["unguarded"], &["parried"]),
        (&["broke", "unguarded"], &["broke", "parried"]),
    ];
    let tuning = standard();
    for (mistake, (sound, faulty)) in Mistake::ALL.into_iter().zip(shown) {
        let schedule =
            Schedule::new(&tuning.fights[tuning.fight_index(fight_showing(mistake)).unwrap()], 60, &tuning.values);
        let with = |mistake| outcomes(&trace(&schedule, &Setup::new(&tuning, mistake), Player::Script, 0));
        assert_eq!((&*with(None), &*with(Some(mistake))), (sound, faulty), "{mistake:?}");
    }
}

#[test]
fn mistakes_act_on_goals() {
    let tuning = released("standard");
    for (mistake, name) in [(Mistake::Tapping, "Timing beats tapping"), (Mistake::Overdraw, "Turtling ends in a break")]
    {
        let goal = tuning.goals.iter().position(|goal| goal.name == name).unwrap();
        assert!(judged(&tuning).goals[goal].passed());
        assert!(!verdict(&tuning, Some(mistake), &Progress::default()).unwrap().goals[goal].passed(), "{mistake:?}");
    }
}
