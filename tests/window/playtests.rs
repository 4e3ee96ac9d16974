use guardsmith::editor::Workspace;

use crate::user::User;

#[test]
fn a_dropped_log_is_shown_and_its_testers_become_a_player() {
    let mut user = User::at_drill();
    let rows = (1..=20).map(|second| format!("<b>A,{second}.9,press,\n<b>A,{},hit,Chop\n", second + 1));
    user.write("friday.csv", &format!("tester,time,event,move\n{}", String::from_iter(rows)));
    user.drop_file("friday.csv");
    assert!(user.is_untouched() && user.editor().focus.workspace == Workspace::Review);
    user.click("Playtests");
    user.wait_until(|user| user.sees("<b>A: 20, 100%"));
    user.click("Save as player “Testers”");
    let testers = user.tuning().players.testers.unwrap();
    assert_eq!((testers.attempts, testers.spread, testers.lapse), (20, 0.0, Some(0.0)));

    user.click_through(&["Close the log", "Open a log…"]);
    user.write("bad.csv", "tester,time,event\nA,1,\n");
    user.give_path("bad.csv");
    assert_eq!(user.question(), "The log could not be read");
    user.expect("row 2, column 3");
}
