use guardsmith::editor::{Action, Edit, FileAction, Purpose, Subject, Workspace};
use guardsmith::model::{Param, Player};

use crate::user::User;

fn open(user: &mut User, purpose: Purpose, name: &str) {
    let path = user.path(name);
    user.app().editor.perform(FileAction::Chosen { purpose, path, asked: true }.into());
}

#[test]
fn a_log_is_shown_and_its_testers_become_a_player() {
    let mut user = User::at_drill();
    let rows = (1..=20).map(|second| format!("<b>A,{second}.9,press,\n<b>A,{},hit,Chop\n", second + 1));
    user.write("friday.csv", &format!("tester,time,event,move\n{}", String::from_iter(rows)));
    open(&mut user, Purpose::Playtest, "friday.csv");
    assert!(user.is_untouched() && user.editor().focus.workspace == Workspace::Review);
    user.wait_until(|user| user.sees("<b>A: 20, parries, 100%"));
    user.click("Save as player “Testers”");
    assert!(user.tuning().players.has(Player::Testers) && user.tuning().population.is_some());

    user.click_through(&["Close the log", "Open a log…"]);
    user.write("bad.csv", "tester,time,event\nA,1,\n");
    user.give_path("bad.csv");
    user.wait_until(|user| user.sees("row 2, column 3"));
    assert_eq!(user.question(), "The log could not be read");
}

#[test]
fn a_long_log_that_is_dropped_is_read_in_the_background() {
    let mut user = User::at_drill();
    let (tester, header) = ("A".repeat(100), "tester,tick,event,enemy,move,damage\n");
    let rows = (0..7_000).map(|attack| attack * 100).map(|at| {
        format!("{tester},{at},begin,Imp,Jab,\n{tester},{},hit,Imp,Jab,9\n{tester},{},end,Imp,Jab,\n", at + 20, at + 50)
    });
    user.write("long.csv", &String::from_iter([header.to_owned()].into_iter().chain(rows)));
    user.drop_file("long.csv");
    assert!(user.editor().playtests.open.is_some() && !user.sees("Import moves"));
}

#[test]
fn an_attempt_appears_as_it_is_logged_and_a_value_changes_what_its_presses_meet() {
    let mut user = User::at_drill();
    std::fs::create_dir(user.path("logs")).unwrap();
    open(&mut user, Purpose::PlaytestFolder, "logs");
    user.wait_until(|user| user.sees("No hit yet"));
    user.app().editor.perform(Action::ShowWorkspace(Workspace::Tune));

    let first =
        "tester,tick (60fps),event,move,outcome\nAnn,596,press,,\nAnn,600,hit,Chop,parried\nAnn,610,release,,\n";
    user.write("logs/sitting.csv", &format!("{first}Ann,700,h"));
    user.wait_until(|user| user.editor().focus.subject == Subject::Logged);
    assert_eq!(user.outcomes(), ["parried"]);
    user.write("logs/sitting.csv", &format!("{first}Ann,700,hit,Chop,unguarded\nAnn,700,died,,\n"));
    user.wait_until(|user| user.outcomes().len() == 2);
    user.expect("Ann, attempt 1");

    user.app().editor.perform(Action::Edit(Edit::Values(vec![(Param::ParryWindow, 0.05)])));
    assert_eq!(user.outcomes(), ["blocked", "unguarded"]);
    assert_eq!(user.editor().replay.change(0).unwrap(), "parried with the values as played");
}
