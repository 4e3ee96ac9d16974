use serde_json::json;

use crate::support::{DUEL, Desk, assert_has, column, duel};

const TABLE: &str = "Boss, phase 1\nTime (ms);Dmg;Direction;Notes\n700;12,5;front;easy\n1500;30;behind;\n";

#[test]
fn a_table_becomes_a_fight_named_after_it() {
    let desk = Desk::new();
    desk.write("boss.csv", TABLE);
    let run = desk.run("import DUEL boss.csv out.json").exits(0);
    assert_has(&run.err, "Notes");
    let run = run.prints("Time (ms) time, in milliseconds").prints("Notes ignored");
    run.prints("2 attacks in the new fight \"boss\"");
    assert_eq!(desk.read_json("out.json")["fights"][2]["duration"], 2.5);
    let hits = &desk.json("simulate out.json --fight boss")["hits"];
    assert_eq!((column(hits, "tick"), column(hits, "through")), (json!([42, 90]), json!([12.5, 30.0])));
}

#[test]
fn a_fight_of_that_name_keeps_all_but_its_attacks() {
    let desk = Desk::new();
    desk.write("boss.tsv", "frame\tdamage\n30\t5\n300\t5\n");
    let run = desk.run("import DUEL boss.tsv DUEL --fight Sword --set tickRate=30 --json").exits(0);
    assert_has(&run.err, "the attack at 10 s is past the duration");
    assert_eq!((&run.json()["replaced"], &run.json()["attacks"]), (&json!(true), &json!(2)));
    let fight = &desk.read_json(DUEL)["fights"][0];
    assert_eq!(column(&fight["attacks"], "at"), json!([1, 10]));
    assert_eq!(fight["holds"], duel()["fights"][0]["holds"]);
}

#[test]
fn a_bad_table_or_name_changes_nothing() {
    let desk = Desk::new();
    desk.write("bad.csv", "at,damage\n1,lots\n");
    desk.write("good.json", "at,damage\n1,5\n");
    desk.run("import DUEL bad.csv DUEL").refuses("bad.csv: row 2, column 2");
    desk.run("import DUEL missing.csv DUEL").refuses("no such file");
    desk.run("import DUEL good.json DUEL --fight=").refuses("name");
    desk.run("import DUEL good.json good.json --force").refuses("is the table being read");
    assert_eq!(desk.read_json(DUEL), duel());
}

const MOVES: &str = "Move,Power,Startup\nJab,300,i15~16\nSlam,\"400, 500\",40\nTaunt,none,20\n";

#[test]
fn a_move_list_becomes_an_enemy_with_an_encounter_and_goals() {
    let desk = Desk::with(&json!({ "name": "Empty", "values": {}, "runs": 5 }));
    desk.write("ogre.csv", MOVES);
    let run = desk.run("import DUEL ogre.csv out.json --column Power=damage --json").exits(0);
    assert_has(&run.err, "about 400, but the tuning's typical hit is 20");
    assert_has(&run.err, "row 4 (\"Taunt\") was skipped");
    let said = run.json();
    assert_eq!(
        (&said["moves"], &said["enemies"], column(&said["skipped"], "row")),
        (&json!(2), &json!(["ogre"]), json!([4]))
    );
    let out = desk.read_json("out.json");
    assert_eq!((column(&out["fights"], "name"), &out["goals"][0]["fight"]), (json!(["ogre"]), &json!("ogre")));
    assert_eq!(out["enemies"][0]["moves"][0]["startup"], "15f");
}

#[test]
fn flags_name_the_enemy_and_size_the_values_and_goals_that_exist_are_left_alone() {
    let desk = Desk::new();
    desk.write("ogre.csv", MOVES);
    let run = desk.run("import DUEL ogre.csv out.json --column 2=damage --enemy Troll --fps 30 --rescale").exits(0);
    run.prints("2 moves for \"Troll\", 1 new encounter, 1 row skipped").prints("Rescaled to a typical hit of 400");
    let out = desk.read_json("out.json");
    assert_eq!((&out["enemies"][0]["moves"][0]["startup"], &out["fights"][2]["health"]), (&json!("30f"), &json!(2000)));
    assert_eq!(column(&out["goals"], "name"), column(&duel()["goals"], "name"));
}

#[test]
fn a_flag_that_does_not_fit_the_table_is_refused() {
    let desk = Desk::new();
    desk.write("ogre.csv", MOVES);
    for (flags, cause) in [
        ("--column Powr=damage", "did you mean \"Power\""),
        ("--column Power=harm", "unknown role"),
        ("--column 9=damage", "there is no column 9"),
        ("--column 2=damage --column 3=damage", "both chosen as the damage"),
        ("--sheet Ogre", "not a workbook"),
        ("--fight Yard", "it is a move list"),
    ] {
        desk.run(&format!("import DUEL ogre.csv DUEL {flags}")).refuses(cause);
    }
    assert_eq!(desk.read_json(DUEL), duel());
}

const LOG: &str = "tester,tick (60fps),event,enemy,move,damage\nA,100,begin,Knight,Slash,\nA,128,hit,Knight,Slash,22\n\
                   A,154,end,Knight,Slash,\n";

#[test]
fn a_log_brings_in_the_moves_and_a_check_names_each_number_that_drifts() {
    let desk = Desk::new();
    desk.write("play.csv", LOG);
    desk.run("import DUEL play.csv --check").exits(1).prints("Enemy \"Knight\": added");
    assert_eq!(desk.read_json(DUEL), duel());
    desk.run("import DUEL play.csv DUEL").exits(0).prints("Knight Slash 1");
    desk.run("import DUEL play.csv --check").exits(0).prints("matches");
    desk.write("later.csv", &LOG.replace("128", "130").replace("22", "25"));
    desk.write("sheet.csv", "Enemy,Move,Startup,Damage,Weight\nKnight,Slash,30,25,1\n");
    for changed in ["later.csv", "sheet.csv"] {
        desk.run(&format!("import DUEL {changed} --check")).exits(1).prints("28 f → 30 f").prints("22 → 25");
    }
    let said = desk.run("import DUEL later.csv --check --json").exits(1).json();
    assert_eq!((&said["passed"], column(&said["differences"], "subject")), (&json!(false), json!(["Knight: Slash"])));
    desk.write("slip.csv", "Enemy,Move,Startup\nKnight,Slash,3O\nKnight,Kick,9\n");
    desk.run("import DUEL slip.csv --check").exits(1).prints("row 2 cannot be read");
    desk.run("import DUEL sheet.csv DUEL").exits(0).prints("28 f → 30 f");
}
