//! The overview in the Review workspace.

use guardsmith::editor::Workspace;
use guardsmith::model::{Factor, Fight, Variant};

use crate::drill_with;
use crate::user::User;

fn variant(name: &str, group: &str, damage: f64) -> Variant {
    Variant {
        name: name.into(),
        group: group.into(),
        scale: [(Factor::EnemyDamage, damage)].into(),
        ..Variant::default()
    }
}

fn review(user: &mut User, words: &str) {
    user.click("Review workspace");
    user.wait_for_results();
    user.expect(words);
}

#[test]
fn a_cell_opens_its_combination_and_fight_and_the_grid_stays_that_of_the_document() {
    let mut user = User::with(&drill_with(|tuning| {
        tuning.variants = vec![variant("Normal", "Difficulty", 1.0), variant("Hard", "Difficulty", 20.0)];
        tuning.fights[0].attacks[2].swing.unblockable = true;
        tuning.fights.insert(0, Fight::new("Calm", 2.0));
    }));
    review(&mut user, "Something fails in 1 combination");
    user.click("Hard in Yard: all die, 1 of 2 goals");
    let focus = &user.editor().focus;
    assert_eq!((focus.workspace, focus.fight, focus.variants.clone()), (Workspace::Tune, 1, vec!["Hard".into()]));
    review(&mut user, "Base values in Yard: none die, 2 of 2 goals");
}

#[test]
fn of_many_combinations_and_fights_only_those_in_view_are_drawn() {
    let mut user = User::with(&drill_with(|tuning| {
        tuning.variants = (0..32).map(|index| variant(&format!("V{index}"), ["A", "B"][index / 16], 1.0)).collect();
        tuning.fights.extend((0..200).map(|index| Fight::new(format!("Fight {index}"), 1.0)));
    }));
    review(&mut user, "Scroll to simulate the rest");
    user.expect("V0, V17 in Fight 1: none die, no goals");
    assert!(!user.sees("V15, V31 in") && !user.sees("in Fight 199"));
}
