use guardsmith::format::table::{self, Options, Source};
use guardsmith::model::{Attack, FollowUp, Tuning};

use crate::{assert_mentions, encodings};

#[track_caller]
fn attacks(text: impl AsRef<[u8]>) -> Vec<Attack> {
    table::read(text.as_ref(), 60).unwrap().attacks
}

fn two_attacks() -> Vec<Attack> {
    vec![
        Attack { name: "Épée, low".into(), ..Attack::new(0.7, 12.5) }.with(|it| it.startup = 0.25),
        Attack { angle: -90.0, ..Attack::new(1.5, 1200.0) }.with(|it| it.unblockable = true),
    ]
}

const CLEAN: &str = "at,damage,angle,name,startup,unblockable\n0.7,12.5,0,\"Épée, low\",0.25,no\n1.5,1200,-90,,,yes\n";

#[test]
fn every_encoding_gives_the_same_attacks() {
    for bytes in encodings(CLEAN) {
        assert_eq!(attacks(bytes), two_attacks());
    }
}

#[test]
fn every_layout_gives_the_same_attacks() {
    for text in [
        "sep=;\nBoss, phase 1;;\n\nTIME;Dmg;Direction;Name;Startup;Unblockable\n0,7;12,5;Front;Épée, low;0,25;\n;;;;;\n1,5;1.200;left;;;X",
        "name\tunblockable\tStartup\tdamage\tangle\tTime (ms)\nÉpée, low\tFALSE\t250\t12.5\t0°\t700\n\tTRUE\t-\t1,200\t-90°\t1500\n",
        " Frame , DMG , Angle (deg), Name , Startup , Unblockable \n 42 , 12.5 , , \"Épée, low\" , 15 , 0 ,\n 90 , 1200 , -90 , , , 1\n",
        ",time_ms,damage,angle,name,startupFrames,unblockable\n,700,12.5,0,\"Épée, low\",15\n,1.5s,1200,-90,,,y\n",
        "at,damage,angle,name,startup,unblockable\n700ms,\"12,5\",0,\"Épée, low\",250,no\n1500ms,1200,-90,,,yes\n",
        "at;damage;angle;name;startup;unblockable\n(ms);hp;deg;;s;\n700;12,5;0;Épée, low;0,25;no\n1 500;1200;-90;;;yes\n",
    ] {
        assert_eq!(attacks(text), two_attacks(), "{text}");
    }
}

#[test]
fn directions_are_angles_with_the_right_positive() {
    let read = attacks("at,dmg,direction\n0,1,front\n0,1,side\n0,1,right\n0,1,left\n0,1,back\n0,1,Behind\n0,1,45");
    assert_eq!(
        read.iter().map(|attack| attack.angle).collect::<Vec<_>>(),
        [0.0, 90.0, 90.0, -90.0, 180.0, 180.0, 45.0]
    );
}

#[test]
fn a_mark_before_three_digits_is_settled_by_the_rest_of_the_table() {
    for (text, at, damage) in [
        ("at,damage\n1.125,1.500", 1.125, 1.5),
        ("at;damage\n0,5;1.500", 0.5, 1500.0),
        ("at;damage\n0,5;1,500", 0.5, 1.5),
        ("at;damage\n1,125;20", 1.125, 20.0),
        ("at\tdamage\n1.125\t20", 1.125, 20.0),
        ("frame\tdamage\n1,200\t20", 20.0, 20.0),
    ] {
        assert_eq!(attacks(text), [Attack::new(at, damage)], "{text}");
    }
}

#[test]
fn the_preview_says_how_each_column_was_read() {
    let source = Source::open(b"Frame,DMG,Active (ms),Recovery,Notes\n25,20,100,5,hi", None, 100).unwrap();
    let read = source.read(&Options::default(), &Tuning { tick_rate: 50, ..Tuning::default() });
    assert_eq!(read.table.unwrap().attacks, [Attack::new(0.5, 20.0).with(|it| (it.active, it.recovery) = (0.1, 0.1))]);
    let columns: Vec<_> = read.columns.iter().map(|it| (it.header.as_str(), it.read_as.as_deref())).collect();
    let expected = [
        ("Frame", Some("time, in frames at 50 Hz")),
        ("DMG", Some("damage")),
        ("Active (ms)", Some("active, in milliseconds")),
        ("Recovery", Some("recovery, in frames at 50 Hz")),
        ("Notes", None),
    ];
    assert_eq!(columns, expected);
}

#[test]
fn nothing_is_passed_over_in_silence() {
    let text =
        "Boss\nat,damage,attacker,angel,\n1,20,Ogre,5,x\n\nPhase 2\nat,damage,attacker,angel,\n2,20,ogre\nTotal,40\n";
    let read = table::read(text.as_bytes(), 60).unwrap();
    assert_eq!(read.attacks.len(), 2);
    let expected = [
        "row 1 (\"Boss\") is above the header, and was passed over",
        "row 6 (\"at\") repeats the header, and was passed over",
    ];
    assert_eq!(read.warnings, expected);
    let skipped: Vec<_> = read.skipped.iter().map(ToString::to_string).collect();
    assert_eq!(
        skipped,
        ["row 5 (\"Phase 2\") was skipped: it is not an attack", "row 8 (\"Total\") was skipped: it is a total"]
    );
    assert_eq!(
        read.ignored.unwrap(),
        "ignored column 4 \"angel\" (did you mean angle?), column 5, which has no header"
    );
}

#[test]
fn each_fault_is_named_with_its_row_and_column() {
    for (text, message) in [
        ("", "the file is empty"),
        ("1,20\n2,20", "no header row was found"),
        ("at,power\n1,20", "row 1: the header has no damage column"),
        ("at,damage\n", "no attacks"),
        ("at,damage,name\n1,2,\"a\nb\"\n\n\n3,lots", "row 5, column 2 (\"damage\"): \"lots\" is not a number"),
        ("at,damage\n,20", "row 2, column 1 (\"at\"): the time is missing"),
        ("at,damage\n1,", "row 2, column 2 (\"damage\"): the damage is missing"),
        ("at,damage\n-1,20", "it must be at least 0"),
        ("at,damage\n1,2e9", "past the limit"),
        ("at,damage\n4000.5,20", "put their unit in the header"),
        ("frame,damage\n1.5,20", "not a whole number of frames"),
        ("time,frame,damage\n1,60,20", "row 1, column 2 (\"frame\"): ambiguous: column 1 \"time\" gives the time too"),
        ("Time (min),damage\n1,20", "the unit in the header is not known"),
        ("at,damage,Angle (rad)\n1,20,3", "use degrees"),
        ("at,damage,direction\n1,20,up", "\"up\" is not a direction"),
        ("at,damage,unblockable\n1,20,maybe", "neither yes nor no"),
        ("at\tdamage\n1\t1,500", "row 2, column 2 (\"damage\"): \"1,500\" is ambiguous"),
        ("at\tdamage\n1\t1.500", "is ambiguous"),
        ("at,damage\n1,5,20", "row 2, column 3: the row has 3 cells but the header has 2"),
        ("at,damage,name\n1,5,20,", "the row has 4 cells"),
        ("at,damage,name\n1,20,\"Big\n2,20,Jab", "row 2, column 3: a quote opens here and is not closed"),
        ("at,damage,name\n1,20,\"Big\n2,20,\"Jab\"", "row 2, column 3: a quote opens here"),
        ("at,damage\n<<<<<<< HEAD\n1,20\n=======\n1,30\n>>>>>>> other", "row 2: the file has git conflict markers"),
        ("PK\x03\x04", "save a sheet as CSV"),
        ("at,damage\n1,20 or so", "is not a plain number"),
        ("frame,damage\n\"90, 30\",20", "not a time, or a list of times in order"),
        ("frame,damage\n\"30, 40\",\"1, 2, 3\"", "it lists 3 hits, but the row has 2"),
        ("at,damage,blockable,unblockable\n1,20,yes,yes", "contradicts"),
    ] {
        assert_mentions(&table::read(text.as_bytes(), 60).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_name_cannot_become_a_formula_and_imports_unchanged() {
    for name in ["=1+1", "+a", "-a", "@a", "\t=a", " =a", "'=a"] {
        assert_eq!(table::text_cell(name), format!("'{name}"));
        let written = [Attack { name: name.into(), ..Attack::new(1.0, -5.0) }];
        assert_mentions(&table::write(&written), &format!("1,-5,0,no,,'{name},"));
        assert_eq!(attacks(table::write(&written)), written);
    }
    assert_eq!(table::text_cell("'Tis a jab"), "'Tis a jab");
}

#[test]
fn what_could_be_misread_is_read_rightly_and_with_a_warning() {
    let two_hits = |at, first, after, damage| {
        Attack::new(at, first).with(|it| it.follow_ups = vec![FollowUp { after, damage, guard_damage: None }])
    };
    let by = |attacker: &str, at| Attack { attacker: attacker.into(), ..Attack::new(at, 5.0) };
    let plain = |at| Attack::new(at, 5.0);
    for (text, expected, warning) in [
        ("Frame,Damage\n30,\"7,11\"", vec![two_hits(0.5, 7.0, 0.1, 11.0)], "read as a list of hits"),
        ("Frame,Damage\n30,\"7,5\"", vec![Attack::new(0.5, 7.5)], "read as a decimal"),
        ("Hit frame,Damage\n\"90,105\",3", vec![two_hits(1.5, 3.0, 0.25, 3.0)], "read as a list of hits"),
        ("Name,Time,Damage\n,1,5\n,2,5\nTotal,3,10", vec![plain(1.0), plain(2.0)], "it is a total"),
        ("Time (s),Damage,Startup\n1.5,5,15", vec![plain(1.5).with(|it| it.startup = 0.25)], "read in frames"),
        ("Time (s),Damage,Startup\n1.5,5,250", vec![plain(1.5).with(|it| it.startup = 0.25)], "read in milliseconds"),
        ("Time,Damage\n600,5\n1800,5", vec![plain(0.6), plain(1.8)], "read in milliseconds"),
        ("Time,Damage\n45,5\n90,5", vec![plain(45.0), plain(90.0)], "read in seconds"),
        (
            "Attacker,Time,Damage\nOgre,1,5\n,2,5\n-,3,5\nImp,4,5",
            vec![by("Ogre", 1.0), by("Ogre", 2.0), plain(3.0), by("Imp", 4.0)],
            "as merged cells do",
        ),
        ("Time,Damage (chip),Base damage\n1,2,5", vec![plain(1.0)], "ignored column 2"),
    ] {
        let read = table::read(text.as_bytes(), 60).unwrap();
        assert_eq!(read.attacks, expected, "{text}");
        assert_mentions(&format!("{:?} {:?} {:?}", read.warnings, read.skipped, read.ignored), warning);
    }
}

#[test]
fn times_are_read_from_clocks_and_at_the_headers_rate() {
    for text in ["Timestamp,Damage\n0:01.5,5", "Frame (30fps),Damage\n45,5", "Time (frames at 30 Hz);Damage\n45;5"] {
        assert_eq!(attacks(text), [Attack::new(1.5, 5.0)], "{text}");
    }
    assert_eq!(attacks("Time,Damage\n0:59:01,5")[0].at, 3541.0);
    assert_eq!(attacks("Frame (30fps),Damage,Startup\n45,5,15")[0].swing.startup, 0.5);
}

#[test]
fn the_guards_own_columns_are_read_under_their_usual_headers() {
    let expected = [Attack::new(1.0, 5.0).with(|it| (it.guard_damage, it.parryable) = (Some(30.0), false))];
    for (headers, cells) in [("Stamina damage,Parryable", "30,no"), ("Guard damage,Unparryable", "30,x")] {
        assert_eq!(attacks(format!("at,damage,{headers}\n1,5,{cells}")), expected, "{headers}");
    }
}

#[test]
fn a_column_that_only_sounds_like_a_known_one_is_ignored() {
    assert_eq!(attacks("ID,at,damage,Telegraph,Follow-ups\n7,1,5,red flash,Kick"), [Attack::new(1.0, 5.0)]);
}

#[test]
fn copied_attacks_have_tabs_and_paste_unchanged() {
    let copied = table::copy_attacks(&two_attacks());
    assert_mentions(&copied, "0.7\t12.5\t0\tno\t\tÉpée, low\t");
    assert_eq!(attacks(copied), two_attacks());
    assert_eq!(attacks(table::copy_attacks(&[Attack::new(1.0, 1.125)])), [Attack::new(1.0, 1.125)]);
}
