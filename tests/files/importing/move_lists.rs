use guardsmith::analysis::import::Imported;
use guardsmith::format::table::{self, Extras, Options, Source, Table};
use guardsmith::model::{Swing, Tuning, limits};
use guardsmith::units::quantity::TimeUnit;
use serde_json::json;

use super::{damages, enemies, frames, moves, names, read};
use crate::assert_mentions;

#[track_caller]
fn read_as(text: &str, columns: &[&str], options: Options) -> Table {
    let columns = columns.iter().map(|choice| choice.parse().unwrap()).collect();
    let source = Source::open(text.as_bytes(), None, limits::FILE_BYTES).unwrap();
    source.read(&Options { columns, title: "Ogre".into(), ..options }, &Tuning::default()).table.unwrap()
}

#[track_caller]
fn one_move(damage: &str, startup: &str, active: &str) -> Swing {
    moves(format!("Move,Damage,Startup,Active\nJab,\"{damage}\",\"{startup}\",\"{active}\"")).remove(0).swing
}

#[test]
fn a_length_is_its_first_number_in_frames() {
    for cell in [
        "15",
        "15f",
        "i15",
        "i15~16",
        "i15~i16",
        "15-26",
        "15 to 20",
        "15 (far), 6 (near)",
        "12+3",
        "15*",
        "i15, ,i20",
        "250-300ms",
        "0.25",
    ] {
        assert_eq!(frames(one_move("5", cell, "2").startup), 15, "{cell}");
    }
}

#[test]
fn listed_hits_become_follow_ups() {
    for (cell, hits) in [
        ("5, 12, 20", &[5.0, 12.0, 20.0][..]),
        ("4,4,16", &[4.0, 4.0, 16.0]),
        ("100,100,200", &[100.0, 100.0, 200.0]),
        ("50*40", &[50.0, 40.0]),
        ("30*5*5", &[30.0, 5.0, 5.0]),
        ("220*2\n(400)", &[220.0, 220.0]),
        ("250 x4", &[250.0; 4]),
        ("150 x2, [90x2 (5x2)], 300", &[150.0, 150.0, 300.0]),
        ("320 (80)", &[320.0]),
        ("45+", &[45.0]),
        ("12.5%", &[12.5]),
        ("10/20/30", &[10.0]),
    ] {
        let swing = one_move(cell, "10", "3");
        assert_eq!(damages(&swing), hits, "{cell}");
        assert!(swing.follow_ups.iter().all(|hit| frames(hit.after) == 6), "{cell}");
    }
}

#[test]
fn active_stretches_time_the_hits_or_else_add_up() {
    let two = one_move("30, 40", "10", "2(3)5");
    assert_eq!((frames(two.follow_ups[0].after), frames(two.active)), (5, 5));
    let one = one_move("30", "10", "2 (3) 5");
    assert_eq!((one.hit_count(), frames(one.active)), (1, 10));
}

#[test]
fn a_row_that_cannot_be_read_is_named_and_stops_nothing() {
    let faults = [
        "lots,10",
        "2O,10",
        "10 20,10",
        ",10",
        "5,varies",
        "5,-3",
        "5,7-May",
        "5,2024-05-07",
        "5 x500,10",
        "3x20,10",
        "5,1,2",
        "5,\"10",
    ];
    for fault in faults {
        let table = read(format!("Move,Damage,Startup\nJab,5,10\nOdd,{fault}\nKick,7,12\n"));
        assert_eq!(names(&table), ["Enemy: Jab", "Enemy: Kick"], "{fault}");
        assert_eq!(table.skipped.iter().map(|it| it.row).collect::<Vec<_>>(), [3], "{fault}");
    }
    let refusal = table::read(b"Move,Damage\nJab,lots", 60).unwrap_err().to_string();
    assert_mentions(&refusal, "no row could be read as a move; row 2 (\"Jab\")");
}

#[test]
fn a_missing_column_takes_defaults_with_a_warning() {
    let table = read("name,windup_s\nLeap,1");
    assert_eq!(moves("name,windup_s\nLeap,1")[0].swing, Swing { startup: 1.0, ..Swing::new(20.0) });
    assert_eq!(read("name|Telegraph (ms)\nLeap|1,000").enemies, table.enemies);
    assert_mentions(&table.warnings[0], "no damage or active or recovery column");
    assert_mentions(&table::read(b"Name,Notes\nJab,quick", 60).unwrap_err().to_string(), "--column");
}

#[test]
fn a_signed_hit_frame_is_no_time_and_every_move_gets_a_name() {
    let table = read(
        "Command;Damage;Start up frame;Hit frame;Name;Character\n1;5;i10;+8;Jab;Ada\n1,2;9;i12;-1;;\n2;9;i14;0;Jab;Bo\n3;9;i14;+2a;Jab;Bo",
    );
    assert_eq!(names(&table), ["Ada: Jab", "Ada: 1,2", "Bo: Jab", "Bo: Jab 2"]);
}

#[test]
fn roles_and_units_can_be_chosen() {
    let in_ms = Options { unit: Some(TimeUnit::Milliseconds), ..Options::default() };
    let at_30 = Options { fps: Some(30), ..Options::default() };
    for table in [
        read_as("Label,Atk,Tell,Damage\nJab,7,500,99", &["label=name", "Atk=damage", "Tell=startup"], in_ms),
        read_as("Jab\t7\t15", &["1=name", "2=damage", "3=startup"], at_30),
        read_as("Name,Time,Damage,Startup (f)\nJab,9,7,500", &["Time=ignore", "4=startup:ms"], Options::default()),
    ] {
        let imported = Imported::new(&Tuning::default(), &table, "", Extras::default()).unwrap();
        let only = &imported.tuning.enemies[0].moves[0];
        assert_eq!((names(&table), only.swing.damage, only.swing.startup), (vec!["Ogre: Jab".into()], 7.0, 0.5));
    }
}

#[test]
fn moves_export_for_a_game_in_ticks_with_every_key() {
    let enemies = enemies("Move,Damage,Startup,Active\nJab,\"5, 7\",10,2(2)3");
    let exported: serde_json::Value = serde_json::from_str(&table::moves_json(&enemies, 60)).unwrap();
    let jab = &exported["enemies"][0]["moves"][0];
    assert_eq!((&jab["startupTicks"], &jab["guardDamage"], &jab["parryable"]), (&json!(10), &json!(5.0), &json!(true)));
    assert_eq!(jab["followUps"], json!([{ "afterTicks": 4, "damage": 7.0, "guardDamage": 7.0 }]));
}

#[test]
fn too_many_rows_or_hits_are_refused() {
    let refusal = |row: &str, count| super::refusal(format!("name,damage\n{}", row.repeat(count)));
    assert_mentions(&refusal("a,1\n", limits::MOVES + 1), "row 20002: too many moves");
    assert_mentions(&refusal("a,1 x100\n", 1_001), "row 1002: too many hits");
    assert_mentions(&super::refusal(format!("at,damage\n{}", "1,1 x100\n".repeat(1_001))), "too many hits");
    assert_mentions(&refusal(&format!("{},1", "a".repeat(1_001)), 1), "the name is too long");
}
