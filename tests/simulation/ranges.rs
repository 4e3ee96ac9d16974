use guardsmith::analysis::{PassingRange, Slider, Sweep, sweeps};
use guardsmith::model::{Goal, Metric, Param, Player, Tuning};
use guardsmith::sim::Progress;
use guardsmith::words::band::{Phrase, evidence};

use crate::arbitrary::released;
use crate::{failing, fight, goal, set, with_fight};

fn swept(tuning: &Tuning, key: Param) -> Sweep {
    sweeps(tuning, None, &Progress::default()).unwrap().into_iter().find(|sweep| sweep.key == key.into()).unwrap()
}

fn words(tuning: &Tuning, key: Param) -> String {
    let phrase = |phrase| match phrase {
        Phrase::Words(words) => words,
        Phrase::Name(name) => format!("*{name}*"),
    };
    evidence(&swept(tuning, key), tuning.values.get(key)).into_iter().map(phrase).collect()
}

fn blocks(name: &str, min: Option<f64>, max: Option<f64>) -> Goal {
    goal(name, Player::Script, Metric::Blocks, min, max)
}

/// A hit of 10 every half second on a guard held throughout: it blocks one for every 10 of meter.
fn hail(goals: Vec<Goal>) -> Tuning {
    let attacks: Vec<_> = (1..=20).map(|hit| (hit * 30, 10.0)).collect();
    Tuning { goals, ..with_fight(fight(&attacks, &[(0, 999)])) }
}

fn five_or_six_blocks() -> Tuning {
    hail(vec![blocks("Sturdy", Some(5.0), None), blocks("Breakable", None, Some(6.0))])
}

#[test]
fn ranges_equal_a_check_of_every_step() {
    let tuning = Tuning { runs: 40, ..released("standard") };
    for (sweep, key) in sweeps(&tuning, None, &Progress::default()).unwrap().iter().zip(Param::SIX) {
        let steps = Slider::new(&tuning, key).steps;
        let fails: Vec<_> = steps.iter().map(|&step| failing(&set(&tuning, &[(key, step)]))).collect();
        let mut expected: Vec<PassingRange> = Vec::new();
        for (index, &step) in steps.iter().enumerate().filter(|&(index, _)| fails[index].is_empty()) {
            let below = index.checked_sub(1).map(|below| fails[below].clone());
            if below != Some(Vec::new()) {
                expected.push(PassingRange {
                    from: step,
                    to: step,
                    below: below.unwrap_or_default(),
                    above: Vec::new(),
                });
            }
            let range = expected.last_mut().unwrap();
            (range.to, range.above) = (step, fails.get(index + 1).cloned().unwrap_or_default());
        }
        assert!(!expected.is_empty());
        assert_eq!(sweep.passing(), expected, "{:?}", sweep.key);
    }
}

#[test]
fn evidence_names_what_fails_on_each_side() {
    let tuning = five_or_six_blocks();
    assert_eq!(words(&tuning, Param::GuardMeter), "50–69 passes. Below, *Sturdy* fails; above, *Breakable* fails.");
    assert!(
        words(&set(&tuning, &[(Param::GuardMeter, 70.0)]), Param::GuardMeter)
            .ends_with(" The current value is outside that.")
    );
    assert_eq!(
        words(&hail(vec![blocks("Sturdy", Some(5.0), None)]), Param::GuardMeter),
        "50–200 passes. Below, *Sturdy* fails."
    );
}

#[test]
fn a_value_that_no_goal_limits_is_a_matter_of_taste() {
    let tuning = five_or_six_blocks();
    assert_eq!(
        words(&tuning, Param::GuardReduction),
        "1–100% passes. Below, *A block cuts a front hit* fails. No goal limits this value: it is a matter of taste."
    );
    assert!(swept(&tuning, Param::GuardMeter).moves(0) && !swept(&tuning, Param::GuardReduction).moves(0));
}

#[test]
fn many_failures_are_counted() {
    let goals = ["A", "B", "C", "D", "E"].map(|name| blocks(name, Some(5.0), None));
    assert_eq!(words(&hail(goals[..2].into()), Param::GuardMeter), "50–200 passes. Below, *A* and *B* fail.");
    assert_eq!(words(&hail(goals.into()), Param::GuardMeter), "50–200 passes. Below, *A*, *B*, *C* and 2 others fail.");
}

#[test]
fn a_value_may_pass_in_several_pieces() {
    // The guard rises as the wait ends, which lines the window up with one hit or the other.
    let mut tuning = with_fight(fight(&[(45, 5.0), (75, 5.0)], &[(0, 20), (21, 99)]));
    tuning.goals = vec![goal("A parry", Player::Script, Metric::Parries, Some(1.0), None)];
    assert_eq!(
        words(&tuning, Param::LowerTime),
        "15–23 f passes. On either side, *A parry* fails. Also passing: 45–53 f."
    );
}

#[test]
fn where_nothing_passes_the_fewest_failures_are_shown() {
    let tuning = hail(vec![blocks("Sturdy", Some(7.0), None), blocks("Breakable", None, Some(6.0))]);
    assert_eq!(swept(&tuning, Param::GuardMeter).passing(), []);
    let opening = "Nothing on this slider passes. The fewest fail at";
    assert_eq!(words(&tuning, Param::GuardMeter), format!("{opening} 20–69, where *Sturdy* fails."));
    let larger = set(&tuning, &[(Param::GuardMeter, 90.0)]);
    assert_eq!(words(&larger, Param::GuardMeter), format!("{opening} 70–200, where *Breakable* fails."));
}

#[test]
fn lengths_compare_by_their_tick_counts() {
    let sweep = swept(&Tuning { tick_rate: 30, ..Tuning::default() }, Param::ParryWindow);
    let range = PassingRange { from: 0.1666, to: 0.1666, below: Vec::new(), above: Vec::new() };
    assert_eq!([0.1333, 0.15, 0.1666, 0.17].map(|value| sweep.contains(&range, value)), [false, true, true, false]);
    assert_eq!(sweep.range_words(&range), "5 f");
}

#[test]
fn a_value_between_two_steps_is_tried() {
    let tuning = set(&hail(Vec::new()), &[(Param::GuardReduction, 0.875), (Param::GuardMeter, 200.0)]);
    let share = |min, max| Tuning {
        goals: vec![goal("Share", Player::Script, Metric::DamageShare, min, max)],
        ..tuning.clone()
    };
    let only_between = share(Some(0.124), Some(0.126));
    assert_eq!(words(&only_between, Param::GuardReduction), "87.5% passes. On either side, *Share* fails.");
    let just_short = share(None, Some(0.124));
    assert!(words(&just_short, Param::GuardReduction).ends_with("The current value is outside that."));
    let identity = |amount| Slider::identity(&set(&tuning, &[(Param::GuardReduction, amount)]), Param::GuardReduction);
    assert!(identity(0.8) == identity(0.9) && identity(0.8) != identity(0.875) && identity(0.875) != identity(0.885));
}

#[test]
fn a_signed_rule_has_a_range_on_both_sides_of_off() {
    let goals = vec![goal("Final", Player::Script, Metric::FinalMeter, Some(20.25), Some(45.25))];
    let mut tuning = Tuning { goals, ..with_fight(fight(&[(5, 10.0)], &[(0, 999)])) };
    tuning.fights[0].start_meter = Some(30.0);
    let tuning = set(&tuning, &[(Param::ParryCost, -5.0)]);
    assert_eq!(words(&tuning, Param::ParryCost), "-15 to 10 passes. On either side, *Final* fails.");
}

#[test]
fn a_break_that_never_comes_ends_a_range() {
    let tuning = hail(vec![goal("Breaks", Player::Script, Metric::FirstBreakTime, None, Some(60.0))]);
    assert!(words(&tuning, Param::GuardMeter).starts_with("20–199 passes."));
}
