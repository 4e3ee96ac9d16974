//! A plain enemy becomes a boss that can be beaten, with no trip to the file.

use eframe::egui::Key;
use guardsmith::editor::{Action, EnemyTable};
use guardsmith::model::{Habit, Hero, Pause, Phase};

use super::keep;
use super::tables::{at_enemies, cell, type_keys};

#[test]
fn one_click_makes_the_fights_winnable_and_one_undo_takes_it_back() {
    let mut user = at_enemies(&keep());
    assert!(
        !["Chip damage of Slash", "Posture regen of Knight", "Phases"]
            .iter()
            .any(|it| user.names().contains(&it.to_string()))
    );
    user.click("Make it winnable");
    let tuning = user.tuning();
    assert_eq!((tuning.hero, tuning.fights[0].duration, tuning.fights[2].duration), (Hero::armed(), 120.0, 8.0));
    assert!(tuning.can_be_won(&tuning.fights[0]) && !user.sees("Make it winnable"));
    user.undo();
    assert_eq!(user.tuning(), &keep());
}

#[test]
fn the_heros_actions_are_given_tuned_and_taken_away() {
    let mut user = at_enemies(&keep());
    user.click_through(&["Hero", "Heal", "Dodge"]);
    user.enter("Heal: Uses", "2");
    user.enter("Dodge: Invulnerable", "12f");
    user.enter("Heal: Uses", "2.5");
    user.expect("Uses: expected a whole number");
    let hero = user.tuning().hero;
    assert_eq!((hero.heal.unwrap().count, hero.dodge.unwrap().invulnerable, hero.light), (2, 0.2, None));
    user.click("Heal");
    assert_eq!(user.tuning().hero.heal, None);
}

#[test]
fn every_number_of_a_move_or_an_enemy_has_a_column_that_takes_typing() {
    for (table, row, menu) in
        [(EnemyTable::Moves, "Return", "Columns of moves"), (EnemyTable::Enemies, "Rogue", "Columns of enemies")]
    {
        let mut tuning = keep();
        tuning.enemies[1].health = Some(50.0);
        let mut user = super::tables::at_enemies_sized(&tuning, 2400.0);
        for column in table.numbers() {
            let name = format!("{} of {row}", column.title());
            if !user.names().contains(&name) {
                user.click_through(&[menu, &format!("Show {}", column.title())]);
                user.key(Key::Escape);
                user.look();
            }
            user.click(&name);
            if !column.is_switch() {
                type_keys(&mut user, "0.75\n");
            }
            user.look();
            assert!(["0.75", "75%", "yes"].contains(&cell(&user, &name).as_str()), "{name}: {}", cell(&user, &name));
            user.undo();
            assert_eq!(user.tuning(), &tuning, "{name}");
        }
    }
}

#[test]
fn phases_are_added_tuned_and_removed_with_the_moves_in_step() {
    let mut user = at_enemies(&keep());
    user.click_through(&["Make it winnable", "Phases", "New phase"]);
    type_keys(&mut user, "60\t1.2\t0.3\n");
    user.click_through(&["In phases of Slam"]);
    type_keys(&mut user, "2\n");
    user.click_through(&["Name of Slash", "New phase"]);
    let knight = &user.tuning().enemies[0];
    assert_eq!(
        knight.phases,
        [Phase { below: 0.6, speed: 1.2, pause: Some(Pause { min: 0.3, max: 2.0 }) }, Phase::new(0.3)]
    );
    assert_eq!(knight.moves[2].phases, [2, 3]);
    user.click("In phases of Slam");
    type_keys(&mut user, "4\n");
    user.expect("there is no phase 4");
    user.key(Key::Escape);
    user.click_through(&["Speed of phase 3", "Delete the selected phases"]);
    assert_eq!((user.tuning().enemies[0].phases.len(), &user.tuning().enemies[0].moves[2].phases[..]), (1, &[2][..]));
}

#[test]
fn each_move_shows_its_answer() {
    let mut user = at_enemies(&keep());
    let answer = |user: &mut crate::user::User| {
        user.app().editor.perform(Action::ResumeWork);
        user.wait_for_results();
        cell(user, "Answer of Slam")
    };
    assert_eq!(answer(&mut user), "none");
    user.click("Make it winnable");
    assert_eq!(answer(&mut user), "dodge");
}

#[test]
fn a_goal_takes_a_habit_and_the_variants_that_it_is_for() {
    let mut user = crate::user::User::with(&keep());
    user.app().editor.perform(Action::ShowVariants(vec!["Hard".into()]));
    user.look();
    user.click_through(&["Fair", "Goal habit", "Only blocks", "Goal only", "Only Hard"]);
    let goal = &user.tuning().goals[0];
    assert_eq!((goal.habit, &goal.only[..]), (Some(Habit::Block), &["Hard".to_owned()][..]));
}

#[test]
fn an_edit_under_variants_says_where_it_lands() {
    let mut user = crate::user::User::with(&keep());
    user.app().editor.perform(Action::ShowVariants(vec!["Hard".into()]));
    user.app().editor.perform(guardsmith::editor::Edit::value(guardsmith::model::Param::ParryWindow, 0.25).into());
    user.look();
    user.expect("Parry window changed in Hard");
}

#[test]
fn a_reason_follows_its_move_through_renames_and_goes_with_it() {
    let mut tuning = keep();
    let address = guardsmith::model::Address::parse("Rogue/Stab/damage", &tuning).unwrap();
    tuning.write_reason(&[], &address, "A third of a slam.");
    let mut user = at_enemies(&tuning);
    user.click("Name of Stab");
    type_keys(&mut user, "Lunge\n");
    user.click("Name of Rogue");
    type_keys(&mut user, "Thief\n");
    assert_eq!(user.tuning().number_reasons[0].number.to_string(), "Thief/Lunge/damage");
    user.click_through(&["Name of Lunge", "Delete the selected moves"]);
    assert_eq!(user.tuning().number_reasons, []);
}

#[test]
fn the_chosen_number_shows_its_band_and_takes_a_reason() {
    let mut user = at_enemies(&keep());
    user.click("Damage of Stab");
    user.look();
    user.enter("Reason for Rogue: Stab, damage", "Five kill.");
    assert_eq!(user.tuning().number_reasons[0].written_for, Some(10.0));
    user.click_through(&["Make it winnable", "Hero", "Dodge: Recovery"]);
    user.expect("Reason for Dodge, recovery");
}
