//! Encounters and moves on the timeline, extra rules, and variants that combine.

use eframe::egui::Key;
use guardsmith::editor::Action;
use guardsmith::editor::Workspace;
use guardsmith::model::{Enemy, Fight, Move, Param, Player, Swing, Tuning};

use crate::drill_with;
use crate::user::{CTRL, FILE, User};

fn with_knight() -> Tuning {
    drill_with(|tuning| {
        let moves = vec![Move::new("Lunge", Swing::new(30.0)), Move::new("Jab", Swing::new(5.0))];
        tuning.enemies.push(Enemy { moves, ..Enemy::new("Knight") });
        tuning.fights.push(Fight { name: "Gate".into(), ..Fight::against("Knight") });
    })
}

#[test]
fn an_encounter_shows_one_run_offers_another_and_keeps_any() {
    let mut user = User::with(&with_knight());
    user.key(Key::N);
    user.expect("Average player, run 1");
    let first = user.landings();
    user.enter("Parry window value", "0.3");
    user.wait_for_results();
    assert_eq!(user.landings(), first, "the run stays while the values change");
    user.key(Key::D);
    let (second, outcomes) = (user.landings(), user.outcomes().len());
    assert_ne!(second, first);
    user.key(Key::A);
    assert_eq!(user.landings(), second, "a run is not edited");
    user.click("Keep as a script");
    assert_eq!((user.fight().name.as_str(), user.landings(), user.outcomes().len()), ("Gate, run 2", second, outcomes));
    assert!(user.editor().can_edit_fight() && user.fight().attacks.iter().all(|attack| attack.link.is_some()));
    assert_eq!(user.editor().focus.player, Player::Average);
}

#[test]
fn a_move_is_dragged_onto_the_timeline_and_can_override_its_numbers() {
    let mut user = User::with(&with_knight());
    user.click("Moves");
    user.drag(user.rect("Place Lunge").center(), user.on_timeline(8.0, 0));
    let placed = |user: &User| user.fight().attacks[3].clone();
    assert_eq!((placed(&user).at, placed(&user).title(), placed(&user).swing.damage), (8.0, "Lunge", 30.0));
    user.enter("Damage", "45");
    user.expect("Follows the move Lunge, with 1 number of its own");
    user.click("Take the move's numbers again");
    assert_eq!(placed(&user).swing.damage, 30.0);
    user.enter("Wind-up", "4.5");
    user.expect("the attacks of \"Knight\" overlap");
    user.save();
    assert!(user.read(FILE).contains(r#"(at: 8, attacker: "Knight", move: "Lunge", startup: "270f")"#));
}

#[test]
fn a_length_typed_in_the_wrong_unit_is_warned_of() {
    let mut user = User::at_drill();
    user.key(Key::K);
    user.enter("Wind-up", "12");
    user.expect("a wind-up of 12 s");
}

#[test]
fn a_rule_is_added_tuned_through_zero_and_removed() {
    let mut user = User::at_drill();
    assert!(!user.sees("Parry cost"));
    user.click_through(&["Add a rule", "Parry cost"]);
    user.wait_for_results();
    assert_eq!(user.editor().replay.cause(&user.editor().replay.trace.hits[0]).to_string(), "parried, for 5 meter");
    assert!(user.editor().sweep(Param::ParryCost).fresh().is_some());
    user.click_at(user.on_slider("Parry cost", 0.5));
    assert_eq!(user.values().parry_cost, 0.0);
    user.click_at(user.on_slider("Parry cost", 0.25));
    user.expect("a parry wins back 33% of the meter");
    user.click("Remove parry cost");
    assert!(!user.sees("Parry cost") && !user.editor().document.is_unsaved());
}

#[test]
fn variants_are_grouped_scaled_and_shown_together() {
    let mut user = User::at_drill();
    for (name, group, factor) in
        [("Tower", "Shield", "Guard meter factor"), ("Hard", "Difficulty", "Enemy damage factor")]
    {
        user.click_through(&["Variants", "New variant", "Variants", "Edit variant…"]);
        user.enter("Variant name", name);
        user.enter("Group", group);
        user.enter(factor, "2");
        user.click("Close");
    }
    user.click_through(&["Variants", "Tower"]);
    assert_eq!((user.editor().shown.values.guard_meter, user.damage()), (120.0, 28.0));
    user.click_through(&["Little gets through", "Goal except", "Except Hard"]);
    assert_eq!((user.tuning().goals.len(), user.editor().shown.goals.len()), (2, 1));
}

#[test]
fn a_new_tuning_is_empty_and_offers_the_import() {
    let mut user = User::start();
    user.chord(CTRL, Key::N);
    user.expect("Import a table…");
    user.expect("Goals None");
    user.click("Type them in");
    assert_eq!(user.editor().focus.workspace, Workspace::Enemies);
    user.key(Key::Num1);
    assert_eq!(user.editor().focus.workspace, Workspace::Tune);
}

#[test]
fn perfect_play_is_found_in_the_background_and_then_replayed() {
    let mut user = User::at_drill();
    user.app().editor.perform(Action::ShowRun(Player::Perfect, 0));
    assert_eq!(user.damage(), 50.0, "no press has been found yet");
    user.wait_for_results();
    assert_eq!((user.damage(), user.holds().len()), (0.0, 2));
    assert!(user.sees("Perfect play") && !user.sees("searching"));
}

#[test]
fn a_new_variant_takes_no_values_from_the_one_on_show() {
    let mut user = User::at_drill();
    user.click_through(&["Variants", "New variant"]);
    user.enter("Guard meter value", "110");
    user.click_through(&["Variants", "Edit variant…"]);
    user.expect("it sets: guard meter.");
    user.click_through(&["Close", "Variants", "New variant"]);
    assert_eq!(user.editor().shown.values.guard_meter, 60.0);
    user.click_through(&["Export", "All variants"]);
    user.expect("\"guardMeter\": 110");
}
