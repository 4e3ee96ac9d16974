use guardsmith::analysis::{Conflict, Proposal, ProposedChange, Slider, Task, solve};
use guardsmith::model::{Address, Factor, Goal, Metric, Param, Player, Tuning, Values, Variant};
use guardsmith::sim::Progress;
use guardsmith::units::Unit;
use guardsmith::words::solver as words;

use crate::arbitrary::released;
use crate::{failing, fight, goal, judged, on_threads, set, with_fight};

fn solved(tuning: &Tuning, locked: &[Param]) -> Proposal {
    let free = tuning.values.tunable().filter(|key| !locked.contains(key)).map(Address::Value).collect();
    solve(tuning, &Task { free, combination: Some(Vec::new()) }, &Progress::default()).unwrap()
}

fn all_but(free: &[Param]) -> Vec<Param> {
    Param::ALL.into_iter().filter(|key| !free.contains(key)).collect()
}

/// How many values change, and by how much of their sliders in all.
fn cost(tuning: &Tuning, to: Values) -> (usize, f64) {
    let changes = Param::SIX.map(|key| (to.get(key) - tuning.values.get(key)).abs() / Slider::new(tuning, key).width());
    (changes.iter().filter(|&&change| change > 1e-3).count(), changes.iter().sum())
}

#[track_caller]
fn assert_passes_on_any_seed(tuning: &Tuning, proposal: &Proposal) {
    assert!(proposal.solved && proposal.conflicts.is_empty(), "{}: {proposal:?}", tuning.name);
    for seed in [tuning.seed, 101, 102, 103] {
        assert_eq!(failing(&Tuning { seed, values: proposal.values, ..tuning.clone() }), [""; 0], "{proposal:?}");
    }
}

/// Standard with only the goals that do not depend on the draws, so that passing is clear-cut.
fn exact() -> Tuning {
    let mut tuning = released("standard");
    tuning.goals.retain(is_exact);
    tuning
}

fn is_exact(goal: &Goal) -> bool {
    [Player::Script, Player::Turtle, Player::Blocker].contains(&goal.player) && goal.against.is_none()
}

#[test]
fn values_that_pass_are_left_alone() {
    let tuning = set(&released("standard"), &[(Param::GuardMeter, 60.25)]);
    let Proposal { solved, values, changes, conflicts, tried, .. } = solved(&tuning, &[]);
    assert_eq!((solved, values, changes, conflicts, tried), (true, tuning.values, vec![], vec![], 1));
}

#[test]
fn each_change_names_what_it_mends_and_other_values_stay_as_written() {
    let tuning = set(&exact(), &[(Param::GuardReduction, 1.0), (Param::BreakTime, 2.0), (Param::MeterRegen, 15.123)]);
    let proposal = solved(&tuning, &[]);
    let change =
        |key: Param, from, to, mends: &str| ProposedChange { key: key.into(), from, to, mends: vec![mends.into()] };
    let changes = [
        change(Param::GuardReduction, 1.0, 0.9, "A block still stings"),
        change(Param::BreakTime, 2.0, 1.7666, "A break ends in time"),
    ];
    assert_eq!((&*proposal.changes, proposal.values.meter_regen), (&changes[..], 15.123));
}

#[test]
fn with_locks_the_answer_is_as_near_as_brute_force_finds() {
    let cases = [
        ([Param::GuardMeter, Param::LowerTime], [150.0, 0.9]),
        ([Param::MeterRegen, Param::LowerTime], [60.0, 0.0]),
        ([Param::ParryWindow, Param::GuardMeter], [0.5, 25.0]),
    ];
    for (free, [one, other]) in cases {
        let tuning = set(&exact(), &[(free[0], one), (free[1], other)]);
        let proposal = solved(&tuning, &all_but(&free));
        assert_passes_on_any_seed(&tuning, &proposal);
        assert!(proposal.changes.iter().all(|change| free.map(Address::Value).contains(&change.key)));

        let [across, up] = free.map(|key| Slider::new(&tuning, key));
        let (count, distance) = cost(&tuning, proposal.values);
        for (&x, &y) in across.steps.iter().flat_map(|x| up.steps.iter().map(move |y| (x, y))) {
            let other = set(&tuning, &[(free[0], x), (free[1], y)]);
            if cost(&tuning, other.values) < (count, distance - 1e-9) {
                assert!(!judged(&other).passed(), "{x}, {y} beats {proposal:?}");
            }
        }
    }
}

#[test]
fn one_change_is_preferred_to_two_smaller_ones() {
    let mut tuning = released("gentle");
    tuning.goals.retain(is_exact);
    let start = [0.1, 0.98, 31.0, 3.5, 1.1666, 0.1];
    let values = solved(&set(&tuning, &Param::SIX.into_iter().zip(start).collect::<Vec<_>>()), &[]).values;
    // A meter of 55 with a regen of 16 passes too, and is nearer.
    assert_eq!((values.guard_meter, values.meter_regen), (31.0, 36.0));
}

#[test]
fn absurd_starts_are_mended() {
    let huge = [5.0, 1.0, 9999.0, 500.0, 20.0, 0.0];
    let tiny = [0.0, 0.0, 0.5, 0.0, 0.0, 1.0];
    for start in [huge, tiny] {
        let tuning =
            set(&Tuning { runs: 50, ..released("standard") }, &Param::SIX.into_iter().zip(start).collect::<Vec<_>>());
        let proposal = solved(&tuning, &[]);
        assert_passes_on_any_seed(&tuning, &proposal);
        assert!(cost(&tuning, proposal.values) < cost(&tuning, Values::default()));
    }
}

#[test]
fn a_pass_by_the_luck_of_the_draws_is_not_an_answer() {
    let mut tuning = with_fight(fight(&[(60, 20.0)], &[]));
    tuning.goals = vec![goal("Learnable", Player::Average, Metric::ParryShare, Some(0.9), None)];
    assert!(!judged(&Tuning { runs: 20_000, ..tuning.clone() }).passed());
    let lucky = (0..).map(|seed| Tuning { seed, ..tuning.clone() }).find(|tuning| judged(tuning).passed()).unwrap();
    let proposal = solved(&lucky, &all_but(&[Param::ParryWindow, Param::LowerTime]));
    assert_passes_on_any_seed(&lucky, &proposal);
    assert_eq!((proposal.changes.len(), &proposal.changes[0].key), (1, &Param::ParryWindow.into()));
    assert_eq!(proposal.changes[0].mends, ["Learnable"]);
}

#[test]
fn runs_that_happen_to_agree_are_still_checked_on_fresh_draws() {
    let goals = vec![goal("Never misses", Player::Novice, Metric::ParryShare, Some(1.0), None)];
    let tuning = Tuning { runs: 5, goals, ..with_fight(fight(&[(60, 20.0)], &[])) };
    let lucky = (0..).map(|seed| Tuning { seed, ..tuning.clone() }).find(|tuning| judged(tuning).passed()).unwrap();
    assert_eq!(judged(&lucky).goals[0].value.error, 0.0);
    assert!(solved(&lucky, &Param::SIX).started_lucky);
}

#[test]
fn goals_that_conflict_are_named_with_the_closest_values() {
    let mut tuning = set(&with_fight(fight(&[(30, 40.0), (60, 40.0)], &[(0, 999)])), &[(Param::MeterRegen, 0.0)]);
    tuning.goals = vec![
        goal("Never breaks", Player::Script, Metric::Breaks, None, Some(0.0)),
        goal("Breaks", Player::Script, Metric::Breaks, Some(1.0), None),
        goal("Immortal", Player::Idle, Metric::FinalHealth, Some(100.0), None),
    ];
    let proposal = solved(&tuning, &[]);
    let conflict = |name: &str, with: &[&str]| Conflict {
        name: name.into(),
        variants: Vec::new(),
        unjudged: None,
        is_in_reach: true,
        one_of: false,
        ever_passed: !with.is_empty(),
        conflicts_with: with.iter().map(|&name| name.into()).collect(),
    };
    assert!(!proposal.solved);
    assert_eq!(proposal.conflicts, [conflict("Never breaks", &["Breaks"]), conflict("Immortal", &[])]);
    assert_eq!(proposal.values, tuning.values.with(Param::MeterRegen, 0.5));
}

#[test]
fn with_everything_locked_there_is_no_answer() {
    let tuning = set(&exact(), &[(Param::GuardReduction, 1.0)]);
    let proposal = solved(&tuning, &Param::SIX);
    assert_eq!((proposal.solved, proposal.values, proposal.tried), (false, tuning.values, 1));
    assert_eq!(proposal.conflicts[0].name, "A block still stings");
}

#[test]
fn the_answer_does_not_depend_on_the_number_of_threads() {
    let tuning = set(&exact(), &[(Param::GuardMeter, 150.0), (Param::BreakTime, 0.1), (Param::MeterRegen, 70.0)]);
    let [one, five] = [1, 5].map(|threads| on_threads(threads, || solved(&tuning, &[])));
    assert!(one.solved);
    assert_eq!(one, five);
}

fn three_heavy_hits() -> Tuning {
    let tuning = with_fight(fight(&[(60, 400.0), (90, 400.0), (120, 400.0)], &[(0, 999)]));
    let goals = vec![goal("Blocks all", Player::Script, Metric::Blocks, Some(3.0), None)];
    Tuning { goals, ..set(&tuning, &[(Param::GuardMeter, 1000.0)]) }
}

#[test]
fn the_meter_goes_as_far_as_the_damage_calls_for() {
    let tuning = three_heavy_hits();
    assert_eq!(solved(&tuning, &[]).values, tuning.values.with(Param::GuardMeter, 1200.0));
}

#[test]
fn other_values_go_past_their_sliders_too() {
    let mut tuning = with_fight(fight(&[(30, 70.0), (330, 5.0)], &[(0, 40), (50, 999)]));
    tuning.goals = vec![goal("One break", Player::Script, Metric::Breaks, None, Some(1.0))];
    let proposal = solved(&tuning, &all_but(&[Param::BreakTime]));
    assert!(proposal.solved && (4.8..5.5).contains(&proposal.values.break_time), "{proposal:?}");

    let mut tuning = set(&three_heavy_hits(), &[(Param::RaisedRegen, 5.0)]);
    let proposal = solved(&tuning, &all_but(&[Param::RaisedRegen]));
    assert!(proposal.solved && (200.0..=220.0).contains(&proposal.values.raised_regen), "{proposal:?}");

    tuning.goals[0].min = Some(4.0);
    let proposal = solved(&tuning, &all_but(&[Param::GuardMeter]));
    assert_eq!(words::reach(&proposal, Unit::show), "Searched: Guard meter 1 to 1200.");
}

#[test]
fn a_rule_that_is_on_may_move_and_none_is_switched_on() {
    let mut tuning = with_fight(fight(&[(60, 80.0)], &[(0, 999)]));
    tuning.goals = vec![goal("Soft", Player::Script, Metric::DamageThrough, None, Some(40.0))];
    assert!(!solved(&tuning, &Param::SIX).solved);
    let on = set(&tuning, &[(Param::BreakReduction, 0.1)]);
    assert_eq!(solved(&on, &Param::SIX).values.break_reduction, 0.5);
    assert_eq!(solved(&on, &[Param::BreakReduction]).values.break_reduction, 0.1);
}

#[test]
fn a_variants_factor_bounds_what_can_be_proposed() {
    let mut tuning = with_fight(fight(&[(60, 20.0)], &[(0, 999)]));
    tuning.goals = vec![goal("Soft", Player::Script, Metric::DamageShare, None, Some(0.4))];
    let scale = [(Factor::Value(Param::GuardReduction), 0.5)].into();
    tuning.variants = vec![Variant { name: "Half".into(), scale, ..Variant::default() }];
    let task = Task { free: vec![Param::GuardReduction.into()], combination: Some(vec!["Half".into()]) };
    let proposal = solve(&tuning, &task, &Progress::default()).unwrap();
    assert_eq!((proposal.solved, proposal.searched[0].1), (false, [0.0, 0.5]));
}

#[test]
fn a_break_that_never_comes_is_brought_about() {
    let mut tuning = with_fight(fight(&[(60, 20.0), (120, 20.0)], &[]));
    tuning.goals = vec![goal("Breaks", Player::Turtle, Metric::FirstBreakTime, None, Some(8.0))];
    assert_eq!(solved(&tuning, &[]).values, tuning.values.with(Param::GuardMeter, 39.0));
}

#[test]
fn passing_only_on_the_tunings_own_draws_is_called_just_that() {
    let mut tuning = Tuning { runs: 40, ..with_fight(fight(&[(60, 20.0)], &[])) };
    // No window parries this share: nine ticks give 79% and ten give 84%.
    tuning.goals = vec![goal("Tight", Player::Average, Metric::ParryShare, Some(0.8), Some(0.8))];
    let lucky = (0..).map(|seed| Tuning { seed, ..tuning.clone() }).find(|tuning| judged(tuning).passed()).unwrap();
    let proposal = solved(&lucky, &all_but(&[Param::ParryWindow, Param::GuardReduction]));
    assert_eq!((proposal.solved, proposal.values, &*proposal.conflicts), (false, lucky.values, &[][..]));
    assert!(
        words::headline(&proposal)
            .starts_with("The current values pass on this tuning's random draws, but not on fresh")
    );
    let [unsettled] = &*proposal.unsettled else { panic!("{proposal:?}") };
    assert!(words::doubt(unsettled).starts_with("Wants exactly 80%. The tuning's 40 runs give 80%; "));
    assert!(unsettled.runs_to_settle() > 40);
}

#[test]
fn the_closest_set_fails_nothing_that_passes_now() {
    let mut tuning = with_fight(fight(&[(30, 40.0), (60, 40.0)], &[(0, 999)]));
    let holds = |name| goal(name, Player::Script, Metric::Breaks, None, Some(0.0));
    tuning.goals =
        vec![holds("Holds"), holds("Holds too"), goal("Breaks", Player::Script, Metric::Breaks, Some(1.0), None)];
    let proposal = solved(&tuning, &all_but(&[Param::GuardMeter]));
    assert_eq!((proposal.solved, proposal.values), (false, tuning.values));
    assert!(proposal.conflicts.iter().all(|conflict| conflict.conflicts_with == ["Breaks"]));
}
