use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::NodeT;
use guardsmith::editor::{Action, Prompt, Workspace};
use guardsmith::model::{Move, Swing, Tuning};

use super::{keep, move_names};
use crate::user::{CTRL, SHIFT, User, key_event, window};

pub fn at_enemies(tuning: &Tuning) -> User {
    at_enemies_sized(tuning, 1280.0)
}

pub fn at_enemies_sized(tuning: &Tuning, width: f32) -> User {
    let mut user = User::with_window(tuning, window(width, 720.0));
    user.key(Key::Num2);
    user
}

/// All in one frame, as a fast typist's keys reach a slow machine.
pub fn type_keys(user: &mut User, keys: &str) {
    let tap = |key| vec![key_event(key, true, Modifiers::NONE), key_event(key, false, Modifiers::NONE)];
    user.frame(keys.chars().flat_map(|letter| match letter {
        '\n' => tap(Key::Enter),
        '\t' => tap(Key::Tab),
        letter => vec![Event::Text(letter.into())],
    }));
    user.frames(2 + 2 * keys.matches(['\n', '\t']).count());
}

fn paste(user: &mut User, text: &str) {
    user.frame([Event::Paste(text.into())]);
    user.look();
}

pub fn cell(user: &User, name: &str) -> String {
    user.find(name).accesskit_node().value().unwrap_or_default()
}

fn column(user: &User, enemy: usize, number: fn(&Swing) -> f64) -> Vec<f64> {
    user.tuning().enemies[enemy].moves.iter().map(|it| number(&it.swing)).collect()
}

fn moves_on_show(user: &User) -> Vec<String> {
    user.names().iter().filter_map(|name| name.strip_prefix("Wind-up of ").map(String::from)).collect()
}

#[test]
fn typing_fills_cells_as_in_a_spreadsheet_and_every_fight_follows() {
    let mut user = at_enemies(&keep());
    user.click("Wind-up of Slash");
    type_keys(&mut user, "0.6\t3f\n250ms\n");
    assert_eq!(column(&user, 0, |it| it.startup), [0.6, 0.25, 1.0], "Enter goes back to where the Tabs began");
    assert_eq!(column(&user, 0, |it| it.active), [0.05, 0.1, 0.1]);
    assert_eq!(user.tuning().fights[2].attacks[1].swing.startup, 0.6);

    let before = user.tuning().clone();
    type_keys(&mut user, "9");
    user.key(Key::Escape);
    user.key(Key::F2);
    user.key(Key::Enter);
    user.key(Key::Num1);
    assert_eq!((user.tuning(), user.editor().focus.workspace), (&before, Workspace::Enemies));
    user.undo();
    assert_eq!(column(&user, 0, |it| it.startup), [0.6, 0.3, 1.0]);
    user.key(Key::Escape);
    user.key(Key::Num1);
    assert_eq!(user.editor().focus.workspace, Workspace::Tune, "Escape gives the keys back");
}

#[test]
fn a_slip_stays_open_and_a_doubtful_length_is_flagged() {
    let mut user = at_enemies(&keep());
    user.click("Wind-up of Slash");
    type_keys(&mut user, "12x\n");
    user.expect("is not a time");
    assert!(user.is_untouched());
    user.key(Key::Backspace);
    user.key(Key::Enter);
    assert_eq!(user.find("Wind-up of Slash").accesskit_node().description().unwrap(), "a wind-up of 12 s");

    user.click_through(&["Unit of lengths", "Frames", "Wind-up of Slash"]);
    type_keys(&mut user, "12\n0.5\n");
    assert_eq!(column(&user, 0, |it| it.startup), [0.2, 0.5, 1.0]);
    assert_eq!(cell(&user, "Wind-up of Return"), "30");
    assert_eq!(user.find("Wind-up of Slash").accesskit_node().description(), None);
}

#[test]
fn several_rows_take_one_edit_which_is_one_undo_step() {
    let mut user = at_enemies(&keep());
    user.click("Damage of Slash");
    user.chord(SHIFT, Key::ArrowDown);
    type_keys(&mut user, "7\t\t ");
    assert_eq!(column(&user, 0, |it| it.damage), [7.0, 7.0, 40.0]);
    assert_eq!(column(&user, 0, |it| f64::from(u8::from(it.parryable))), [0.0, 0.0, 1.0]);
    user.chord(CTRL, Key::D);
    assert_eq!(move_names(user.tuning(), 0), ["Slash", "Slash copy", "Return", "Return copy", "Slam"]);
    user.key(Key::Delete);
    assert_eq!(move_names(user.tuning(), 0), ["Slash", "Return", "Slam"], "the copies were selected");
    (0..4).for_each(|_| user.undo());
    assert_eq!(user.tuning(), &keep());
}

#[test]
fn sorting_and_filtering_change_the_view_and_edits_reach_the_right_move() {
    let mut user = at_enemies(&keep());
    user.click("Sort moves by damage");
    assert_eq!(moves_on_show(&user), ["Stab", "Return", "Slash", "Slam"]);
    user.click("Damage of Stab");
    type_keys(&mut user, "99\n1\n");
    assert_eq!([column(&user, 0, |it| it.damage), column(&user, 1, |it| it.damage)].concat(), [20.0, 1.0, 40.0, 99.0]);
    user.type_in("Filter", "knight SLA");
    user.look();
    assert_eq!(moves_on_show(&user), ["Slash", "Slam"]);
}

#[test]
fn a_block_lands_on_the_cursor_and_a_table_with_a_header_is_previewed() {
    let mut user = at_enemies(&keep());
    user.click("Name of Slash");
    user.chord(SHIFT, Key::ArrowRight);
    user.chord(SHIFT, Key::ArrowDown);
    user.frame([Event::Copy]);
    assert_eq!(user.clipboard, "Slash\t0.5\nReturn\t0.3\n");

    user.click("Enemy of Stab");
    paste(&mut user, "Rogue\tLunge\t20f\r\nOgre\tClub\t0,9\r\nOgre\t\"Stomp, twice\"\t1.1\r\n");
    assert_eq!([1, 2].map(|enemy| move_names(user.tuning(), enemy)), [vec!["Lunge"], vec!["Club", "Stomp, twice"]]);
    assert_eq!(column(&user, 2, |it| it.startup), [0.9, 1.1]);

    let before = user.tuning().clone();
    user.click("Damage of Slash");
    paste(&mut user, "5\nlots\n");
    user.expect("Damage of \"Return\"");
    paste(&mut user, "Time\tDamage\n1.5\t20\n");
    assert!(matches!(user.editor().prompt, Some(Prompt::Import(_))));
    assert_eq!(user.tuning(), &before);
}

#[test]
fn typing_is_taken_in_before_a_click_moves_the_rows() {
    let mut user = at_enemies(&keep());
    user.click("Damage of Slash");
    user.chord(SHIFT, Key::ArrowDown);
    type_keys(&mut user, "7");
    user.click("Duplicate the selected moves");
    assert_eq!(column(&user, 0, |it| it.damage), [7.0, 7.0, 7.0, 7.0, 40.0]);
}

#[test]
fn deleting_a_move_in_use_says_where_and_asks() {
    let mut user = at_enemies(&keep());
    user.click("Name of Slash");
    user.key(Key::Delete);
    user.look();
    user.expect("The combo \"One-two\" would lose 1 move.\nIn the fight \"Yard\", 2 attacks");
    assert!(user.is_untouched());
    user.click("Delete anyway");
    assert_eq!(move_names(user.tuning(), 0), ["Return", "Slam"]);
}

#[test]
fn an_empty_tuning_gains_an_enemy_a_combo_and_an_encounter() {
    let mut user = at_enemies(&guardsmith::model::Tuning::default());
    user.expect("Import a table…");
    user.click_through(&["New enemy", "Name of New enemy"]);
    type_keys(&mut user, "Wolf\t1\t3\t40\n");
    user.click("New move");
    type_keys(&mut user, "Bite\n");
    user.click_through(&["Combos", "New combo"]);
    type_keys(&mut user, "Frenzy\tbite, bite\t2\n");
    user.click_through(&["Encounters", "Enemies of Wolf"]);
    type_keys(&mut user, "Wolf, wolf at -60\t1\t45\t80\n");
    user.click("Open Wolf in Tune");

    let (wolf, pack) = (&user.tuning().enemies[0], &user.tuning().fights[0]);
    assert_eq!((wolf.pause.min, wolf.pause.max, wolf.health.unwrap(), wolf.combos[0].weight), (1.0, 3.0, 40.0, 2.0));
    assert_eq!(wolf.combos[0].moves, ["Bite", "Bite"]);
    assert_eq!((pack.enemies[1].angle, pack.at_once, pack.duration, pack.health), (-60.0, Some(1), 45.0, 80.0));
    assert_eq!(user.editor().focus.workspace, Workspace::Tune);
    assert!(user.fight().attacks.iter().any(|attack| attack.attacker == "Wolf 2"));
}

#[test]
fn results_stand_beside_each_move_and_follow_the_variant_while_the_cells_do_not() {
    let mut deathless = keep();
    deathless.fights[0].health = 1e6;
    let mut user = at_enemies(&deathless);
    let through = |user: &mut User| {
        user.app().editor.perform(Action::ResumeWork);
        user.wait_for_results();
        cell(user, "Damage through of Slam").parse::<f64>().unwrap()
    };
    let own = through(&mut user);
    assert_eq!(cell(&user, "Parry share of Slam"), "", "an unblockable cannot be parried");
    user.app().editor.perform(Action::ShowVariants(vec!["Hard".into()]));
    assert!(own > 0.0 && (through(&mut user) / own - 1.5).abs() < 0.01);
    assert_eq!(cell(&user, "Damage of Slam"), "40");
    user.expect("for Hard, with enemy damage ×1.5");
}

#[test]
fn only_the_rows_in_view_are_drawn() {
    let mut tuning = keep();
    tuning.enemies[1].moves.extend((0..2_000).map(|number| Move::new(format!("Move {number}"), Swing::new(5.0))));
    let mut user = at_enemies(&tuning);
    user.key(Key::ArrowDown);
    user.chord(CTRL, Key::End);
    user.look();
    let moves = moves_on_show(&user);
    assert!(moves.len() < 30 && moves.last().unwrap() == "Move 1999", "{moves:?}");
}
