//! Several fights in a file, and bringing attacks in from tables.

use eframe::egui::{Event, Key};

use crate::user::{CTRL, FILE, User};

fn fights(user: &User) -> Vec<&str> {
    user.tuning().fights.iter().map(|fight| fight.name.as_str()).collect()
}

#[test]
fn fights_are_added_renamed_duplicated_and_removed_down_to_none() {
    let mut user = User::at_drill();
    let saved = user.read(FILE);
    user.key(Key::F2);
    user.look();
    user.frame([Event::Text("Gate".into())]);
    user.key(Key::Enter);
    assert!(user.tuning().goals.iter().all(|goal| goal.fight == "Gate") && user.tuning().goals.len() == 2);
    user.click_through(&["Fights", "Duplicate fight", "Fights", "New fight"]);
    assert_eq!((fights(&user), user.fight().name.as_str()), (vec!["Gate", "Gate 2", "New fight"], "New fight"));
    user.enter("Fight name", "Gate");
    user.expect("another fight is already named");

    for left in [2, 1, 0] {
        user.click_through(&["Fights", "Remove fight and its goals"]);
        assert_eq!(fights(&user).len(), left);
    }
    assert!(user.tuning().goals.is_empty());
    user.expect("Bring in your enemies' moves");
    for key in [Key::A, Key::H, Key::P, Key::N, Key::K, Key::F2] {
        user.key(key);
    }
    (0..6).for_each(|_| user.undo());
    assert!(user.is_untouched());
    user.save();
    assert_eq!(user.read(FILE), saved);
}

#[test]
fn undo_shows_the_fight_that_it_changes() {
    let mut user = User::at_drill();
    user.click_through(&["Fights", "Duplicate fight"]);
    user.enter("Hero's health", "50");
    user.key(Key::N);
    assert_eq!(user.fight().name, "Yard");
    user.undo();
    assert_eq!((user.fight().name.as_str(), user.fight().health), ("Yard 2", 100.0));
}

#[test]
fn an_import_is_previewed_before_it_makes_a_fight() {
    let mut user = User::at_drill();
    user.write("ogre.csv", "Time (ms);DMG;Notes\n700;12,5;slow\n2000;30;\n");
    user.chord(CTRL, Key::I);
    user.give_path("ogre.csv");
    user.expect("2 attacks in the new fight");
    user.expect("ignored");
    assert!(user.is_untouched());
    user.click("Make a fight");
    let fight = user.fight();
    assert_eq!((fight.name.as_str(), fight.duration, user.landings()), ("ogre", 3.0, vec![0.7, 2.0]));
    assert_eq!(Vec::from_iter(fight.attacks.iter().map(|attack| attack.swing.damage)), [12.5, 30.0]);

    user.write("ogre.csv", "time,damage\n1,5\n");
    user.drop_file("ogre.csv");
    user.click("Replace attacks");
    assert_eq!((fights(&user), user.landings()), (vec!["Yard", "ogre"], vec![1.0]));
}

#[test]
fn pasted_cells_are_previewed_and_bad_ones_change_nothing() {
    let mut user = User::at_drill();
    user.frame([Event::Paste("time\tdamage\n1\tlots\n".into())]);
    user.look();
    assert_eq!(user.question(), "The table could not be read");
    user.expect("row 2");
    user.key(Key::Escape);
    let cells = || [Event::Paste("frame\tdamage\n480\t5\n".into())];
    user.frame(cells());
    user.look();
    user.click("Cancel");
    assert!(user.is_untouched());
    user.frame(cells());
    user.look();
    user.click("Add to this fight");
    assert_eq!(user.landings(), [2.0, 4.0, 6.0, 8.0]);
}
