use std::io::{Cursor, Write};

use guardsmith::format::table::Import;
use guardsmith::format::table::{self, Extras, ListedMove, MOST_WITH_GOALS, Options, Source, Table};
use guardsmith::model::{Attack, Combo, Fight, Swing, Tuning, limits, validate};
use guardsmith::units::quantity::TimeUnit;
use guardsmith::units::ticks;
use serde_json::json;

use crate::assert_mentions;

#[track_caller]
fn read(text: impl AsRef<[u8]>) -> Table {
    table::read(text.as_ref(), 60).unwrap()
}

#[track_caller]
fn read_as(text: &str, columns: &[&str], options: Options) -> Table {
    let columns = columns.iter().map(|choice| choice.parse().unwrap()).collect();
    let source = Source::open(text.as_bytes(), None, limits::FILE_BYTES).unwrap();
    source.read(&Options { columns, title: "Ogre".into(), ..options }, &Tuning::default()).table.unwrap()
}

fn frames(seconds: f64) -> u32 {
    ticks::in_length(seconds, 60)
}

fn phases(swing: &Swing) -> [u32; 3] {
    [swing.startup, swing.active, swing.recovery].map(frames)
}

fn damages(swing: &Swing) -> Vec<f64> {
    [swing.damage].into_iter().chain(swing.follow_ups.iter().map(|hit| hit.damage)).collect()
}

fn names(moves: &[ListedMove]) -> Vec<String> {
    moves.iter().map(|it| format!("{}: {}", it.enemy, it.name)).collect()
}

#[track_caller]
fn one_move(damage: &str, startup: &str, active: &str) -> Swing {
    read(format!("Move,Damage,Startup,Active\nJab,\"{damage}\",\"{startup}\",\"{active}\"")).moves.remove(0).swing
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
        assert_eq!(names(&table.moves), ["Enemy: Jab", "Enemy: Kick"], "{fault}");
        assert_eq!(table.skipped.iter().map(|it| it.row).collect::<Vec<_>>(), [3], "{fault}");
    }
    let refusal = table::read(b"Move,Damage\nJab,lots", 60).unwrap_err().to_string();
    assert_mentions(&refusal, "no row could be read as a move; row 2 (\"Jab\")");
}

#[test]
fn a_missing_column_takes_defaults_with_a_warning() {
    let table = read("name,windup_s\nLeap,1");
    assert_eq!(table.moves[0].swing, Swing { startup: 1.0, ..Swing::new(20.0) });
    assert_eq!(read("name|Telegraph (ms)\nLeap|1,000").moves, table.moves);
    assert_mentions(&table.warnings[0], "no damage or active or recovery column");
    assert_mentions(&table::read(b"Name,Notes\nJab,quick", 60).unwrap_err().to_string(), "--column");
}

#[test]
fn a_signed_hit_frame_is_no_time_and_every_move_gets_a_name() {
    let table = read(
        "Command;Damage;Start up frame;Hit frame;Name;Character\n1;5;i10;+8;Jab;Ada\n1,2;9;i12;-1;;\n2;9;i14;0;Jab;Bo\n3;9;i14;+2a;Jab;Bo",
    );
    assert_eq!(names(&table.moves), ["Ada: Jab", "Ada: 1,2", "Bo: Jab", "Bo: Jab 2"]);
}

#[test]
fn enemies_that_are_spelt_alike_get_a_warning() {
    for other in ["ogré", "Ogré.", "Ogre\u{301}", "Ｏｇｒé"] {
        assert_mentions(read(format!("Enemy,Damage\nOgré,5\n{other},5")).warnings.last().unwrap(), "count as two");
    }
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
        let only = &table.moves[0];
        assert_eq!((names(&table.moves), only.swing.damage, only.swing.startup), (vec!["Ogre: Jab".into()], 7.0, 0.5));
    }
}

#[test]
fn importing_again_updates_by_name_and_keeps_what_the_table_does_not_say() {
    let mut tuning = Tuning::default();
    let first = read("Enemy,Move,Damage,Startup,Recovery\nOgre,Jab,5,10,30\nOgre,Slam,40,50,30\nImp,Bite,3,20,30");
    let merged = tuning.import_moves(&first.moves, Extras { starting_goals: true, rescale: None });
    assert_eq!((merged.encounters, &tuning.fights), (0..2, &vec![Fight::against("Ogre"), Fight::against("Imp")]));
    assert_eq!(tuning.goals.len(), 2 * Tuning::default().starting_goals("Imp").len());

    let ogre = &mut tuning.enemies[0];
    ogre.moves[0].weight = 4.0;
    ogre.combos.push(Combo { name: "Both".into(), moves: vec!["Jab".into(), "Slam".into()], weight: 2.0 });
    let scripted = Fight { attacks: vec![Attack::of_move(1.0, "Ogre", &ogre.moves[0])], ..Fight::new("Script", 5.0) };
    tuning.fights.push(scripted);
    let merged = tuning.import_moves(&read("Enemy,Move,Startup\nogre,Jab,14\nogre,Kick,18").moves, Extras::default());
    let ogre = &tuning.enemies[0];
    assert_eq!((merged.updated, merged.encounters.len(), ogre.moves.len(), ogre.combos.len()), (1, 0, 3, 1));
    assert_eq!(
        (ogre.moves[0].weight, ogre.moves[0].swing.damage, phases(&ogre.moves[0].swing)),
        (4.0, 5.0, [14, 6, 30])
    );
    assert_eq!(tuning.fights[2].attacks[0].swing, ogre.moves[0].swing);
    assert_eq!(validate(&tuning), Ok(()));
}

#[test]
fn only_the_first_encounters_get_goals() {
    let rows: String = (0..30).map(|number| format!("Enemy {number},5\n")).collect();
    let mut tuning = Tuning::default();
    let merged = tuning
        .import_moves(&read(format!("Enemy,Damage\n{rows}")).moves, Extras { starting_goals: true, rescale: None });
    assert_eq!((tuning.fights.len(), merged.with_goals, validate(&tuning)), (30, MOST_WITH_GOALS, Ok(())));
}

#[test]
fn values_follow_another_scale_only_when_asked() {
    let (moves, before) = (read("Move,Damage\nA,0\nB,250\nC,304\nD,900").moves, Tuning::default());
    assert_eq!((before.other_scale(&moves), before.other_scale(&read("Move,Damage\nA,35").moves)), (Some(300.0), None));
    let [mut kept, mut sized] = [before.clone(), before.clone()];
    kept.import_moves(&moves, Extras::default());
    assert_eq!((kept.values, kept.typical_hit, kept.fights[0].health), (before.values, 20.0, 100.0));
    sized.import_moves(&moves, Extras { starting_goals: false, rescale: Some(300.0) });
    let mut values = before.values;
    (values.guard_meter, values.meter_regen) = (15.0 * values.guard_meter, 15.0 * values.meter_regen);
    assert_eq!((sized.values, sized.typical_hit, sized.fights[0].health), (values, 300.0, 1500.0));
}

#[test]
fn moves_export_for_a_game_in_ticks_with_every_key() {
    let mut tuning = Tuning::default();
    tuning.import_moves(&read("Move,Damage,Startup,Active\nJab,\"5, 7\",10,2(2)3").moves, Extras::default());
    let exported: serde_json::Value = serde_json::from_str(&table::moves_json(&tuning.enemies, 60)).unwrap();
    let jab = &exported["enemies"][0]["moves"][0];
    assert_eq!((&jab["startupTicks"], &jab["guardDamage"], &jab["parryable"]), (&json!(10), &json!(5.0), &json!(true)));
    assert_eq!(jab["followUps"], json!([{ "afterTicks": 4, "damage": 7.0, "guardDamage": 7.0 }]));
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// With the sheets "Notes" and "Ogre". Cells are given by their place.
fn xlsx(cells: &[(&str, &str)]) -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let cell = |&(place, text): &(&str, &str)| match text.parse::<f64>() {
        Ok(_) => format!(r#"<row><c r="{place}"><v>{text}</v></c></row>"#),
        Err(_) => format!(r#"<row><c r="{place}" t="inlineStr"><is><t>{text}</t></is></c></row>"#),
    };
    let sheet = |cells: &[_]| {
        format!("<worksheet><sheetData>{}</sheetData></worksheet>", String::from_iter(cells.iter().map(cell)))
    };
    let link = |id, kind, target| format!(r#"<Relationship Id="{id}" Type="{KIND}/{kind}" Target="{target}"/>"#);
    let links = |links: String| format!("<Relationships>{links}</Relationships>");
    let sheets = r#"<sheet name="Notes" sheetId="1" r:id="a"/><sheet name="Ogre" sheetId="2" r:id="b"/>"#;
    archive(&[
        ("_rels/.rels", &links(link("w", "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{KIND}"><sheets>{sheets}</sheets></workbook>"#)),
        (
            "xl/_rels/workbook.xml.rels",
            &links(link("a", "worksheet", "worksheets/a.xml") + &link("b", "worksheet", "worksheets/b.xml")),
        ),
        ("xl/worksheets/a.xml", &sheet(&[("A1", "Read me")])),
        ("xl/worksheets/b.xml", &sheet(cells)),
    ])
}

fn ods(repeats: usize) -> Vec<u8> {
    let text =
        |text| format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#);
    let number = format!(
        r#"<table:table-cell table:number-columns-repeated="{repeats}" office:value-type="float" office:value="12"/>"#
    );
    let rows = format!(
        r#"<table:table-row>{}{}</table:table-row><table:table-row table:number-rows-repeated="{repeats}">{number}</table:table-row>"#,
        text("Damage"),
        text("Startup")
    );
    archive(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!(r#"<office:spreadsheet><table:table table:name="Ogre">{rows}</table:table></office:spreadsheet>"#),
        ),
    ])
}

#[test]
fn a_workbooks_sheet_is_read_with_its_own_row_numbers() {
    let book = xlsx(&[
        ("B3", "Move"),
        ("C3", "Damage"),
        ("B4", "Jab, \"low\""),
        ("C4", "1.125"),
        ("B6", "Odd"),
        ("C6", "lots"),
    ]);
    let source = Source::open(&book, Some("ogre"), limits::FILE_BYTES).unwrap();
    let table = source.read(&Options::default(), &Tuning::default()).table.unwrap();
    assert_eq!(
        (table.moves[0].name.as_str(), table.moves[0].swing.damage, table.skipped[0].row),
        ("Jab, \"low\"", 1.125, 6)
    );
    assert_mentions(
        &Source::open(&book, Some("Imp"), limits::FILE_BYTES).unwrap_err().to_string(),
        "the sheets are Notes, Ogre",
    );
    let moves = read(ods(2)).moves;
    assert_eq!((moves.len(), moves[1].swing.damage, frames(moves[1].swing.startup)), (2, 12.0, 12));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let mut swollen = archive(&[("xl/workbook.xml", "small")]);
    let directory = swollen.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    swollen[directory + 24..directory + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    for book in [xlsx(&[("A1", "Damage"), ("XFD1000000", "1")]), ods(9_000), swollen] {
        assert_mentions(&Source::open(&book, Some("Ogre"), limits::FILE_BYTES).unwrap_err().to_string(), "too large");
    }
    let long = format!("name,damage\n{}", "a,1\n".repeat(limits::MOVES + 1));
    assert_mentions(&table::read(long.as_bytes(), 60).unwrap_err().to_string(), "row 20002: too many moves");
}
