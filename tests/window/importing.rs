use eframe::egui::Event;
use guardsmith::editor::Workspace;
use guardsmith::model::Tuning;

use crate::user::User;

fn at_an_empty_tuning() -> User {
    User::with(&Tuning { runs: 2, ..Tuning::default() })
}

#[test]
fn a_pasted_move_list_becomes_enemies_encounters_and_goals_in_one_undo_step() {
    let mut user = at_an_empty_tuning();
    user.frame([Event::Paste(
        "Enemy\tMove\tDamage\tStartup\nOgre\tSlam\t30\ti40\n\tJab\tlots\t9\nImp\tBite\t10\t20\n".into(),
    )]);
    user.look();
    user.expect("1 row skipped");
    assert!(user.is_untouched());
    user.click("Import moves");
    let tuning = user.tuning();
    assert_eq!((tuning.enemies.len(), tuning.fights.len(), user.editor().focus.workspace), (2, 2, Workspace::Enemies));
    assert!(tuning.goals.iter().any(|goal| goal.fight == "Imp"));
    assert!(user.editor().settings.frames, "40 frames is no round number of seconds");
    user.undo();
    assert!(user.tuning().enemies.is_empty() && user.tuning().goals.is_empty());
}

#[test]
fn a_dropped_log_shows_how_often_each_move_was_seen_and_what_will_change() {
    let mut user = at_an_empty_tuning();
    let rows = |at| {
        format!(
            "A,{at},begin,Imp,Bite,\nA,{},press,,,\nA,{},hit,Imp,Bite,9\nA,{},end,Imp,Bite,\n",
            at + 15,
            at + 20,
            at + 50
        )
    };
    user.write("play.csv", &format!("tester,tick,event,enemy,move,damage\n{}{}", rows(100), rows(200)));
    user.drop_file("play.csv");
    user.expect("seen 2 times");
    user.expect("Enemy \"Imp\": added");
    user.click("Review the presses");
    assert!(user.editor().playtests.open.is_some() && user.tuning().enemies.is_empty());
    user.drop_file("play.csv");
    user.click("Import moves");
    assert_eq!(user.tuning().enemies[0].moves[0].swing.damage, 9.0);
}

#[test]
fn a_column_among_hundreds_is_found_and_given_a_role_and_a_unit() {
    let mut user = at_an_empty_tuning();
    let headers = String::from_iter((0..300).map(|number| format!("Param{number},")));
    user.write("ogre.csv", &format!("Name,{headers}Hint,Power\nSlam,{}500,300\n", "0,".repeat(300)));
    user.drop_file("ogre.csv");
    user.expect("Nothing can be imported yet");
    user.type_in("Find a column", "power");
    user.click_through(&["Role of Power", "Damage"]);
    user.type_in("Find a column", "hint");
    user.click_through(&["Role of Hint", "Wind-up", "Unit of Hint", "ms"]);
    user.click("Size the typical hit, meter, regen and the new fights’ health to hits of 300");
    user.click("Import moves");
    let (tuning, swing) = (user.tuning(), &user.tuning().enemies[0].moves[0].swing);
    assert_eq!((swing.damage, swing.startup, tuning.typical_hit, tuning.fights[0].health), (300.0, 0.5, 300.0, 1500.0));
}
