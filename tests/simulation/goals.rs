use guardsmith::analysis::{Criterion, GoalResult, Judge};
use guardsmith::model::{Goal, Habit, Metric, Param, Player, Tuning};
use guardsmith::sim::{Estimate, Setup};

use crate::{assert_near, fight, goal, judged, measured, set, with_fight};

fn parries(min: Option<f64>, max: Option<f64>) -> Goal {
    goal("Parries", Player::Average, Metric::ParryShare, min, max)
}

fn result(goal: &Goal, mean: f64, error: f64) -> GoalResult {
    GoalResult::new(goal, Estimate { mean, error, spread: 0.0 })
}

#[test]
fn a_goal_reads_as_a_sentence() {
    let against = |min, max| Goal { against: Some(Player::Tapper), ..parries(min, max) };
    let sentences = [
        (parries(Some(0.6), Some(0.85)), "An average player parries 60–85%"),
        (
            goal("", Player::Blocker, Metric::BreaksPerMinute, None, Some(8.0)),
            "A player who only blocks breaks at most 8 a minute",
        ),
        (
            goal("", Player::Turtle, Metric::SurvivalTime, Some(4.5), None),
            "A player who holds guard survives at least 4.5 s",
        ),
        (goal("", Player::Script, Metric::Blocks, Some(3.0), Some(3.0)), "The fight's own run blocks exactly 3 hits"),
        (
            goal("", Player::Blocker, Metric::Breaks, None, Some(1.0)),
            "A player who only blocks suffers at most 1 break",
        ),
        (goal("", Player::Blocker, Metric::Breaks, None, Some(0.0)), "A player who only blocks suffers no breaks"),
        (
            goal("", Player::Script, Metric::FinalHealth, None, Some(1e300)),
            "The fight's own run ends with at most 1e300 health",
        ),
        (against(None, Some(0.0)), "An average player parries no more than a player who mashes"),
        (against(Some(0.0), None), "An average player parries no less than a player who mashes"),
        (against(Some(0.2), None), "An average player parries at least 20% more than a player who mashes"),
        (against(None, Some(-0.2)), "An average player parries at least 20% less than a player who mashes"),
    ];
    for (goal, sentence) in sentences {
        assert_eq!(goal.sentence(), format!("{sentence} in Fight"));
    }
}

#[test]
fn the_margin_is_to_the_nearer_bound_and_bounds_are_included() {
    let goal = parries(Some(0.6), Some(0.85));
    let cases = [
        (0.79, true, "6% to spare"),
        (0.62, true, "2% to spare"),
        (0.85, true, "on the bound"),
        (0.599_995, true, "on the bound"),
        (0.51, false, "9% short"),
        (0.87, false, "2% over"),
    ];
    for (mean, passed, words) in cases {
        let result = result(&goal, mean, 0.0);
        assert_eq!((result.passed(), &*result.margin_words(&goal)), (passed, words));
    }
    assert!(!result(&goal, 0.599_98, 0.0).passed());
}

#[test]
fn within_two_errors_of_a_bound_is_too_close_to_call() {
    let goal = parries(Some(0.6), None);
    let calls = [0.579, 0.581, 0.619, 0.621].map(|mean| result(&goal, mean, 0.01).too_close());
    assert_eq!(calls, [false, true, true, false]);
    assert!(!result(&goal, 0.6, 0.0).too_close(), "an exact figure on its bound is no matter of luck");
}

#[test]
fn a_goal_against_another_player_takes_the_difference() {
    let mut tuning = with_fight(fight(&[(60, 20.0), (200, 20.0)], &[]));
    tuning.goals = [Player::Novice, Player::Average]
        .map(|other| Goal { against: Some(other), habit: Some(Habit::Best), ..parries(Some(0.1), None) })
        .into();
    let [own, other] = [Player::Average, Player::Novice].map(|player| measured(&tuning, player)[Metric::ParryShare]);
    let results = judged(&tuning).goals;
    assert_near(results[0].value.mean, own.mean - other.mean);
    let (fight, setup) = (crate::schedule(&tuning), Setup::new(&tuning, None));
    let share = |player, number| guardsmith::sim::run(&fight, &setup, player, number)[Metric::ParryShare];
    let leads = (0..200).map(|number| share(Player::Average, number) - share(Player::Novice, number));
    let squares: f64 = leads.map(|lead| (lead - results[0].value.mean).powi(2)).sum();
    assert_near(results[0].value.error, (squares / 199.0 / 200.0).sqrt());
    assert_eq!(results[1].value, Estimate::default(), "a player does not differ from itself");
}

#[test]
fn goals_share_runs_and_a_player_without_randomness_runs_once() {
    let goals = vec![
        parries(Some(0.1), None),
        parries(None, Some(0.9)),
        Goal { player: Player::Turtle, ..parries(Some(0.0), None) },
    ];
    let tuning = Tuning { goals, ..with_fight(fight(&[(60, 20.0)], &[])) };
    assert_eq!(Judge::new(&tuning, Setup::new(&tuning, None)).runs_per_verdict(), 1 + 200 + 1);
}

#[test]
fn a_verdict_lists_failing_goals_then_checks() {
    let goals = vec![parries(None, Some(0.9)), parries(Some(0.1), None)];
    let tuning = set(&Tuning { goals, ..with_fight(fight(&[(60, 20.0)], &[])) }, &[(Param::ParryWindow, 0.0)]);
    assert_eq!(judged(&tuning).failing(), [Criterion::Goal(1), Criterion::Rule(3)]);
}

#[test]
fn an_upper_bound_on_the_time_until_something_fails_if_it_never_happens() {
    let judge = |damage: f64, player, metric, min, max| {
        let mut tuning = with_fight(fight(&[(60, damage), (120, damage)], &[]));
        tuning.goals.push(goal("Soon", player, metric, min, max));
        let result = judged(&tuning).goals[0];
        (result.passed(), result.shown(&tuning.goals[0]), result.margin_words(&tuning.goals[0]))
    };
    let soon = |damage, player, metric| judge(damage, player, metric, None, Some(8.0));
    assert_eq!(soon(20.0, Player::Turtle, Metric::FirstBreakTime), (false, "never".into(), "never breaks".into()));
    assert_eq!(soon(40.0, Player::Turtle, Metric::FirstBreakTime), (true, "2 s".into(), "6 s to spare".into()));
    assert_eq!(soon(20.0, Player::Idle, Metric::SurvivalTime), (false, "never".into(), "never dies".into()));
    let (passed, _, words) = soon(70.0, Player::Average, Metric::FirstBreakTime);
    assert!(!passed && words.starts_with("never breaks in ") && words.ends_with("% of runs"), "{words}");
    assert!(judge(20.0, Player::Turtle, Metric::SurvivalTime, Some(4.0), None).0, "a lower bound is met by never");
}

#[test]
fn the_starting_goals_take_names_that_are_free() {
    let mut tuning = with_fight(fight(&[(60, 20.0)], &[]));
    for _ in 0..3 {
        tuning.goals.extend(tuning.starting_goals("Fight"));
    }
    guardsmith::model::validate(&tuning).unwrap();
    let turtling: Vec<_> = tuning.goals.iter().filter(|goal| goal.player == Player::Turtle).collect();
    assert!(turtling.iter().all(|goal| goal.metric == Metric::BreakShare));
    assert_eq!(turtling[1].name, "Holding guard ends in a break (Fight)");
}

#[test]
fn what_is_too_rare_to_have_shown_is_too_close_to_call() {
    // An expert misses about one hit in a hundred of these, and it kills.
    let mut tuning = set(&with_fight(fight(&[(60, 200.0)], &[])), &[(Param::ParryWindow, 0.25)]);
    let deaths = |max| goal("Deaths", Player::Expert, Metric::DeathShare, None, Some(max));
    let damage = Goal { metric: Metric::DamageThrough, ..deaths(0.1) };
    (tuning.goals, tuning.runs) = (vec![deaths(0.001), deaths(0.0), damage, deaths(0.2)], 50);
    assert!(measured(&Tuning { runs: 20_000, ..tuning.clone() }, Player::Expert)[Metric::DeathShare].mean > 0.002);
    let verdicts = (0..100).map(|seed| judged(&Tuning { seed, ..tuning.clone() }));
    let lucky = verdicts.into_iter().find(|verdict| verdict.goals[0].value.mean == 0.0).unwrap();
    assert_eq!(Vec::from_iter(lucky.goals.iter().map(GoalResult::too_close)), [true, true, true, false]);
}

#[test]
fn a_goal_that_cannot_fail_or_measures_nobody_fails_and_says_why() {
    let tuning = crate::parsed(
        r#"(version: 3, name: "T", enemies: [(name: "K", moves: [(name: "Cut", damage: 5)])],
            fights: [(name: "K", duration: 5, enemies: [(enemy: "K")])],
            goals: [(name: "Percent", fight: "K", player: "average", metric: "deathShare", max: 20),
                    (name: "Nobody", fight: "K", metric: "parries", max: 3),
                    (name: "No health", fight: "K", player: "turtle", metric: "winShare", max: 0.1)])"#,
    );
    let reasons = ["(did you mean 0.2?)", "measures nobody", "nobody can win"];
    for ((goal, result), reason) in tuning.goals.iter().zip(judged(&tuning).goals).zip(reasons) {
        assert!(!result.passed() && !result.too_close() && result.margin_words(goal).contains(reason), "{result:?}");
    }
}
