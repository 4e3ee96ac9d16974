use std::sync::Arc;

use guardsmith::editor::EnemyColumn::{FollowUps, Name, Owner, Steps};
use guardsmith::editor::{Action, Edit, Editor, EnemyCell, EnemyColumn, EnemyEdit, EnemyRow, EnemyTable, LengthStyle};
use guardsmith::format::{Format, read, write};
use guardsmith::model::{Attack, Fight, Metric, Player, Tuning};
use guardsmith::sim::{Schedule, Setup, trace};

use super::{keep, move_names};

const SECONDS: LengthStyle = LengthStyle { frames: false, rate: 60 };

/// With its last fight on show. What comes out must also survive being saved.
fn edited(tuning: &Tuning, edit: EnemyEdit) -> Result<Tuning, String> {
    let mut editor = Editor::new(None, Arc::new(|| {}));
    let show = Action::ShowFight(tuning.fights.len() - 1);
    for action in [Action::CancelWork, Edit::Replace(tuning.clone().into()).into(), show, Edit::Enemies(edit).into()] {
        editor.perform(action);
    }
    let result = Tuning::clone(editor.document.tuning());
    assert_eq!(read::parse(write::tuning(&result, Format::Ron).as_bytes(), None).unwrap().tuning, result);
    editor.problem().filter(|it| it.starts_with("Not changed")).map_or(Ok(result), |problem| Err(problem.into()))
}

fn typed(tuning: &Tuning, cells: &[(EnemyRow, EnemyColumn, &str)]) -> Result<Tuning, String> {
    let cells = cells.iter().map(|&(row, column, text)| EnemyCell { row, column, text: text.into() });
    edited(tuning, EnemyEdit::Write(cells.collect(), SECONDS))
}

fn results(tuning: &Tuning) -> Vec<[f64; Metric::ALL.len()]> {
    let setup = Setup::new(tuning, None);
    let played = |fight: &Fight, player, run| {
        let totals = trace(&Schedule::of(tuning, fight), &setup, player, run).totals;
        Metric::ALL.map(|metric| totals[metric])
    };
    let runs = [(Player::Script, 0), (Player::Turtle, 0), (Player::Novice, 1), (Player::Average, 2)];
    tuning.fights.iter().flat_map(|fight| runs.map(|(player, run)| played(fight, player, run))).collect()
}

fn attackers(tuning: &Tuning) -> Vec<&str> {
    tuning.fights[2].attacks.iter().map(|attack| attack.attacker.as_str()).collect()
}

#[test]
fn renaming_keeps_every_reference_and_every_result() {
    let swap = [(EnemyRow::Move(0, 0), Name, "Return"), (EnemyRow::Move(0, 1), Name, "Slash")];
    let swapped = typed(&keep(), &swap).unwrap();
    assert_eq!(swapped.enemies[0].combos[0].moves, ["Return", "Slash"]);

    let renamed = typed(&swapped, &[(EnemyRow::Enemy(0), Name, "Lord"), (EnemyRow::Enemy(1), Name, "Thief")]).unwrap();
    assert_eq!(attackers(&renamed), ["Lord", "Lord 2", "Guard"]);
    assert_eq!([&renamed.fights[1].name, &renamed.goals[0].fight], ["Thief"; 2]);
    assert_eq!(results(&renamed), results(&keep()));
}

#[test]
fn a_new_name_never_merges_two_attackers_or_takes_another_enemys() {
    let guard = typed(&keep(), &[(EnemyRow::Enemy(0), Name, "Guard")]).unwrap();
    assert_eq!(attackers(&guard), ["Guard 2", "Guard 3", "Guard"]);
    let second = typed(&keep(), &[(EnemyRow::Enemy(1), Name, "Knight 2")]).unwrap();
    assert_eq!(attackers(&second), ["Knight", "Knight 3", "Guard"]);
    for row in [EnemyRow::Enemy(1), EnemyRow::Encounter(0)] {
        let taken = if row == EnemyRow::Enemy(1) { "Knight" } else { "Rogue" };
        assert!(typed(&keep(), &[(row, Name, taken)]).unwrap_err().contains("already named"));
    }
}

#[test]
fn deleting_leaves_scripts_their_numbers_and_nothing_dangling() {
    let rows = vec![EnemyRow::Move(0, 0), EnemyRow::Move(0, 1)];
    let fewer = edited(&keep(), EnemyEdit::Remove(rows)).unwrap();
    assert!(fewer.enemies[0].combos.is_empty());
    assert_eq!(results(&fewer)[8..], results(&keep())[8..]);
    assert_eq!(fewer.fights[2].attacks[1].title(), "Slash");

    let alone = edited(&keep(), EnemyEdit::Remove(vec![EnemyRow::Enemy(1)])).unwrap();
    assert_eq!((alone.fights.len(), alone.fights[0].enemies.len(), alone.goals.len()), (2, 1, 0));
}

#[test]
fn only_a_move_that_nothing_uses_changes_hands() {
    let given = typed(&keep(), &[(EnemyRow::Move(0, 2), Owner, "rogue")]).unwrap();
    assert_eq!(move_names(&given, 1), ["Stab", "Slam"]);
    assert!(typed(&keep(), &[(EnemyRow::Move(0, 1), Owner, "Rogue")]).unwrap_err().contains("One-two"));
}

#[test]
fn a_pasted_line_belongs_to_the_enemy_that_it_names_and_not_to_the_one_above() {
    let paste = |table, above: EnemyRow, columns: &[EnemyColumn], lines: [&str; 2]| {
        let block = lines.map(|line| line.split('|').map(String::from).collect()).into();
        edited(&keep(), EnemyEdit::Paste { table, rows: vec![above], columns: columns.into(), block, style: SECONDS })
    };
    let moves = paste(EnemyTable::Moves, EnemyRow::Move(0, 2), &[Owner, Name], ["Knight|Slam", "Rogue|Slash"]).unwrap();
    assert_eq!((&moves.enemies[0], move_names(&moves, 1)), (&keep().enemies[0], vec!["Stab", "Slash"]));
    let lines = ["Knight|One-two|Slash, Return", "Rogue|Twice|Stab, Stab"];
    let combos = paste(EnemyTable::Combos, EnemyRow::Combo(0, 0), &[Owner, Name, Steps], lines).unwrap();
    assert_eq!(combos.enemies[1].combos[0].moves, ["Stab", "Stab"]);
}

#[test]
fn lists_are_read_with_commas_in_their_names_and_numbers() {
    let named = typed(&keep(), &[(EnemyRow::Move(0, 2), Name, "Slash, high")]).unwrap();
    let combo = typed(&named, &[(EnemyRow::Combo(0, 0), Steps, "slash,return, Slash, high,")]).unwrap();
    assert_eq!(combo.enemies[0].combos[0].moves, ["Slash", "Return", "Slash, high"]);
    assert!(typed(&named, &[(EnemyRow::Combo(0, 0), Steps, "Slsh")]).unwrap_err().contains("did you mean"));

    let flurry = typed(&keep(), &[(EnemyRow::Move(1, 0), FollowUps, "6f, 0,25: 12/30")]).unwrap();
    assert_eq!(FollowUps.text(&flurry, EnemyRow::Move(1, 0), SECONDS), "0.1s: 10, 0.25s: 12/30");
}

#[test]
fn typing_back_what_a_cell_shows_changes_nothing() {
    let mut tuning = keep();
    tuning.enemies[0].moves[2].swing.startup = 0.123_456;
    for style in [SECONDS, LengthStyle { frames: true, rate: 60 }] {
        let column = EnemyTable::Moves.number("startup");
        let cell = |row| EnemyCell { row, column, text: column.text(&tuning, row, style) };
        let cells = EnemyTable::Moves.rows(&tuning).into_iter().map(cell).collect();
        assert_eq!(edited(&tuning, EnemyEdit::Write(cells, style)).unwrap(), tuning);
    }
}

#[test]
fn a_scripts_repeated_attacks_become_moves_and_no_result_changes() {
    let attacks = [
        ("Ogre 1", "Club", 45.0),
        ("Ogre 2", "Club", 30.0),
        ("Ogre 1", "Club", 30.0),
        ("Ogre 1", "Roar", 1.0),
        ("Knight", "Kick", 8.0),
        ("Knight 2", "Kick", 8.0),
        ("Rogue", "Stab", 11.0),
        ("", "", 6.0),
        ("", "", 6.0),
        ("", "", 9.0),
    ];
    let attack = |((attacker, name, damage), index): ((&str, &str, f64), u8)| Attack {
        attacker: attacker.into(),
        name: name.into(),
        ..Attack::new(f64::from(index) * 0.8, damage)
    };
    let mut before = keep();
    let attacks = attacks.into_iter().zip(1..).map(attack).collect();
    before.fights.push(Fight { attacks, parry_stun: Some(1.0), ..Fight::new("Script", 10.0) });

    let after = edited(&before, EnemyEdit::MovesFromScript).unwrap();
    assert_eq!(results(&after), results(&before));
    let linked = after.fights[3].attacks.iter().map(|it| it.link.as_ref().map_or("", |link| &link.name));
    assert_eq!(Vec::from_iter(linked), ["Club", "Club", "Club", "", "Kick", "Kick", "Stab", "Attack", "Attack", ""]);
    let ogre = &after.enemies[2];
    assert_eq!((ogre.name.as_str(), ogre.moves[0].swing.damage, ogre.moves[0].weight), ("Ogre", 30.0, 3.0));
    assert!(edited(&after, EnemyEdit::MovesFromScript).unwrap_err().contains("repeats no attack"));
}
