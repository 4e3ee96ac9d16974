//! Goals, rule checks, mistakes, players, ranges and the solver.

use eframe::egui::Key;
use guardsmith::editor::Subject;
use guardsmith::model::{self, Metric, Player};
use guardsmith::sim::Mistake;

use crate::user::{CTRL, FILE, SHIFT, User};
use crate::{drill, drill_with};

#[test]
fn a_goal_is_added_edited_and_removed_in_the_panel() {
    let mut user = User::with(&drill_with(|tuning| tuning.goals.clear()));
    user.click("Add goal");
    user.enter("Goal name", "Blocks a lot");
    user.click_through(&["Goal player", "Holds guard", "Goal metric", "Blocks"]);
    user.enter("At most", "5");
    user.enter("At least", "4");
    user.wait_for_results();
    let goal = &user.tuning().goals[0];
    assert_eq!((goal.name.as_str(), goal.player, goal.metric), ("Blocks a lot", Player::Turtle, Metric::Blocks));
    assert_eq!(user.editor().goal_result(0).unwrap().0.value.mean, 3.0);
    user.expect("Goals 0/1");
    user.enter("At least", "");
    user.wait_for_results();
    user.expect("Goals 1/1");
    user.enter("At most", "");
    user.expect("a goal needs at least one bound");
    user.click("Remove goal");
    assert!(user.tuning().goals.is_empty());
}

#[test]
fn a_check_plays_its_fight_and_can_be_waived() {
    let mut user = User::with(&drill_with(|tuning| tuning.values.parry_window = 0.0));
    user.click_through(&["Rules 1 fails", "Check 3:*"]);
    assert_eq!((user.editor().focus.subject, user.editor().playback.playing), (Subject::Check(3), true));
    assert_eq!(user.fight().attacks[0].swing.damage, 40.0);
    user.key(Key::A);
    assert!(user.is_untouched(), "a check's fight cannot be edited");
    user.click("Waive check 3");
    user.expect("Rules OK");
    user.key(Key::Escape);
    user.save();
    assert_eq!((user.fight().name.as_str(), user.load(FILE).skip_checks), ("Yard", [3].into()));
}

#[test]
fn each_mistake_is_plain_to_see_and_is_never_saved_or_exported() {
    let mut user = User::at_drill();
    user.export_to("game.guard.ron");
    user.save();
    let files = |user: &User| [user.read(FILE), user.read("game.guard.ron")];
    let sound = files(&user);
    user.click("Rules OK");
    for (mistake, check) in Mistake::ALL.into_iter().zip([10, 2, 6, 5, 9]) {
        user.reach(&format!("Mistake: {}", mistake.name()));
        user.expect(&format!("Mistake on: {}", mistake.fault().to_lowercase()));
        assert!(!user.editor().replay.rules[check - 1].passed());
        user.reach("Watch an example");
        assert!(!user.editor().replay.ghost.as_ref().unwrap().changed.is_empty(), "{mistake:?}");
        user.chord(CTRL, Key::E);
        user.save();
        assert_eq!(files(&user), sound);
        user.click("Switch off");
        user.expect("Rules OK");
    }
}

#[test]
fn a_players_run_is_replayed_and_copied_to_the_holds() {
    let mut user = User::at_drill();
    user.wait_for_results();
    user.click_through(&["More players", "Replay Only blocks"]);
    assert_eq!((user.outcomes(), user.damage()), (vec!["blocked"; 3], 10.0));
    for tick in [110, 230] {
        user.chord(SHIFT, Key::K);
        assert_eq!(user.tick(), tick);
    }
    user.click("Replay New player");
    let mut damages = Vec::new();
    for pick in ["Best", "Worst"] {
        user.click(pick);
        user.wait_for_results();
        damages.push(user.damage());
    }
    assert!(damages[0] < damages[1] && user.is_untouched(), "{damages:?}");
    let (outcomes, holds) = (user.outcomes(), user.editor().replay.trace.holds.clone());
    user.click("Keep these presses");
    assert_eq!((user.editor().focus.player, user.outcomes()), (Player::Script, outcomes));
    assert_eq!(user.editor().replay.trace.holds, holds);
    user.undo();
    assert!(user.is_untouched());
}

#[test]
fn a_finding_replays_the_run_that_shows_it() {
    let mut user = User::with(&drill_with(|tuning| tuning.fights[0].attacks[2].swing.unblockable = true));
    user.wait_for_results();
    user.click_through(&["Findings*", "A move has no answer"]);
    assert!(user.editor().playback.playing && (300..360).contains(&user.tick()), "{}", user.tick());
    assert_eq!((user.editor().focus.player, user.outcomes()[2]), (guardsmith::model::Player::Average, "unguarded"));
}

#[test]
fn one_click_takes_a_findings_advice_and_undo_takes_it_back() {
    let mut user =
        User::with(&drill_with(|tuning| tuning.fights[0].attacks[1].at = tuning.fights[0].attacks[0].at + 0.3));
    user.wait_for_results();
    user.click_through(&["Findings*", "Apply: Two hits fall in the dead gap"]);
    user.wait_for_results();
    assert!(user.values().lower_after_parry.is_some() && !user.sees("Two hits fall in the dead gap"));
    user.undo();
    assert_eq!(user.values().lower_after_parry, None);
}

#[test]
fn a_band_opens_its_sweep_where_a_click_sets_the_value() {
    let mut user = User::at_drill();
    user.wait_for_results();
    user.click("Guard reduction passing range");
    user.expect("All pass at 75–100%");
    user.click_at(user.rect("Sweep of Little gets through").center());
    assert_eq!(user.values().guard_reduction, 0.5);
}

#[test]
fn the_solver_honours_a_lock_and_applies_as_one_step() {
    let mut user = User::with(&drill_with(|tuning| {
        tuning.values.guard_reduction = 0.5;
        tuning.values.guard_meter = 10.0;
        tuning.values.parry_window = 0.2;
    }));
    user.click_through(&["Lock parry window for the solver", "Find values that pass"]);
    user.wait_until(|user| user.sees("With these changes everything passes"));
    user.expect("Locked: Parry window");
    user.key(Key::Escape);
    assert!(user.is_untouched());
    user.chord(CTRL, Key::F);
    user.wait_until(|user| user.sees("With these changes everything passes"));
    user.click("Apply");
    let values = user.values();
    assert_eq!((values.parry_window, values.guard_reduction, values.guard_meter), (0.2, 0.75, 20.0));
    user.undo();
    assert!(user.is_untouched());

    user.click_through(&[
        "Lock guard reduction for the solver",
        "Lock re-guard delay for the solver",
        "Find values that pass",
    ]);
    user.wait_for_results();
    user.expect("That is no proof that there are none");
    user.expect("Still fails: Little gets through");
}

/// Far more work than can finish while a test looks on.
fn endless() -> model::Tuning {
    drill_with(|tuning| {
        let yard = &mut tuning.fights[0];
        yard.attacks = (1..2_000).map(|second| model::Attack::new(second.into(), 20.0)).collect();
        (yard.duration, tuning.runs) = (2_000.0, 1_000_000);
        tuning.goals.remove(0);
    })
}

#[test]
fn long_work_can_be_cancelled_and_resumed() {
    let mut user = User::with(&endless());
    user.click("Cancel the work");
    assert!(!user.editor().is_busy());
    user.chord(CTRL, Key::F);
    user.look();
    user.expect("Searching for the fewest");
    user.click("Cancel");
    assert!(!user.editor().is_busy() && user.is_untouched());
    user.click("Resume");
    assert!(user.editor().is_busy());
}

#[test]
fn results_of_earlier_inputs_are_stale_and_those_of_another_file_are_gone() {
    let mut user = User::at_drill();
    user.wait_for_results();
    assert!(user.editor().goal_result(1).unwrap().1);
    let mut long = drill();
    (long.runs, long.fights[0].attacks) = (1_000_000, vec![long.fights[0].attacks[0].clone(); 5_000]);
    user.write_tuning(FILE, &long);
    user.wait_until(|user| user.tuning().runs > 20);
    let results = user.editor().findings();
    assert!(results.latest.is_some() && results.is_stale);
    assert!(!user.editor().goal_result(1).unwrap().1);

    user.write_tuning("endless.tuning.ron", &endless());
    user.drop_file("endless.tuning.ron");
    assert!(user.editor().findings().latest.is_none() && user.editor().goal_results().latest.is_none());

    user.write_tuning("again.tuning.ron", &drill());
    user.drop_file("again.tuning.ron");
    user.wait_for_results();
    user.expect("Goals 2/2");
}

#[test]
fn a_cancelled_review_sheet_is_not_said_to_be_on_its_way() {
    let mut user = User::with(&endless());
    user.chord(CTRL, Key::R);
    user.give_path("sheet");
    user.expect("Writing sheet.review.html");
    user.click("Cancel the work");
    assert!(!user.sees("Writing sheet.review.html") && !user.path("sheet.review.html").exists());
}

#[test]
fn a_goal_keeps_its_place_while_it_is_edited_and_new_failures_come_into_view() {
    let mut user = User::with(&drill_with(|tuning| {
        let copy = |number| model::Goal { name: format!("Goal {number}"), ..tuning.goals[0].clone() };
        tuning.goals = (1..=11).map(copy).collect();
    }));
    user.click("Add goal");
    user.wait_for_results();
    let place = user.rect("Goal name");
    for (bound, tally) in [("1%", "Goals 11/12"), ("99%", "Goals 12/12")] {
        user.enter("At most", bound);
        user.wait_for_results();
        user.expect(tally);
        assert!((user.rect("Goal name").top() - place.top()).abs() < 20.0, "the form moved");
    }
    user.click("Remove goal");
    user.find("Goal 11").focus();
    user.frames(30);
    assert!(user.rect("Add goal").top() < 0.0, "the list is scrolled to its end");
    user.enter("Parry window value", "3f");
    user.wait_for_results();
    assert!(user.rect("Add goal").top() > 60.0, "the list is back at its top");
}

#[test]
fn the_usual_goals_follow_their_fights_name() {
    let mut user = User::with(&drill_with(|tuning| tuning.goals[1].name = "Timing beats mashing".into()));
    user.click_through(&["Fights", "Duplicate fight", "Add the usual goals"]);
    user.enter("Fight name", "Boss");
    assert!(user.tuning().goals.iter().any(|goal| goal.name == "Timing beats mashing (Boss)" && goal.fight == "Boss"));
}
