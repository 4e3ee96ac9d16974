//! Tables that can be read in two ways.

use super::{damages, enemies, moves, names, phases, read, remarks};
use crate::assert_mentions;

#[test]
fn a_column_of_frames_beside_named_moves_is_their_whole_length() {
    for text in [
        "Enemy,Move,Frames,Startup,Damage\nKnight,Slash,54,28,22",
        "Move,Ticks,Startup,Damage\nSlash,54,28,22\nThrust,60,30,25\nOverhead,400,45,40",
        "Move,Seconds,Startup,Damage\nSlash,0.9,28f,22",
        "Move,Time,Startup,Active,Recovery,Damage\nSlash,54,28,6,20,22",
    ] {
        assert_eq!(phases(&moves(text)[0].swing), [28, 6, 20], "{text}");
        assert_mentions(&remarks(text), "whole length");
    }
    assert_eq!(phases(&moves("Move,Hit frame,Damage\nSlash,28,22\nJab,32,5")[0].swing)[0], 28);
    let script = "Move,Frames,Startup,Damage\nSlash,60,28,22\nSlash,200,28,22";
    assert_eq!(read(script).attacks.len(), 2);
    assert_mentions(&remarks(script), "when each attack lands");
}

#[test]
fn bare_lengths_are_judged_together_and_a_doubt_is_named() {
    for (rows, expected, warning) in [
        ("28,3,20\n30,2.5,20", [28, 3, 20], "rounded to whole frames"),
        ("28,2.5,20", [28, 3, 20], "rounded to whole frames"),
        ("450,100,150\n600,100,150", [27, 6, 9], "read in milliseconds"),
        ("150,50,100", [9, 3, 6], "read in milliseconds"),
        ("450,6,300", [27, 6, 18], "\"Active\" has no unit, and was read in frames"),
        ("28,0.1,20", [28, 6, 20], "\"Active\" has no unit, and was read in seconds"),
        ("0.5,0.1,1", [30, 6, 60], "\"Recovery\" has no unit, and was read in seconds"),
        ("102,8,94", [102, 8, 94], "read in frames"),
        ("0.5,,\n1,,", [30, 6, 12], "no damage column"),
        ("1,1,2", [1, 1, 2], "read in frames"),
        ("450ms,100,150", [27, 6, 9], "no damage column"),
    ] {
        let text = format!("Startup,Active,Recovery\n{rows}");
        assert_eq!(phases(&moves(&text)[0].swing), expected, "{rows}");
        assert_mentions(&remarks(&text), warning);
    }
    assert_eq!(remarks("Move,Damage,Startup,Active,Recovery\nJab,5,4,2,5\nKick,9,28,3,20"), "");
    for (cooldown, seconds) in [("8", 8.0), ("120", 2.0), ("1.5", 1.5), ("500ms", 0.5)] {
        assert_eq!(moves(format!("Startup,Cooldown\n28,{cooldown}"))[0].cooldown, seconds);
    }
}

#[test]
fn a_blank_beside_marks_means_no() {
    for (cells, expected) in [
        (["x", ""], [true, false]),
        (["yes", "-"], [true, false]),
        (["✓", ""], [true, false]),
        (["○", "×"], [true, false]),
        (["", "no"], [true, false]),
        (["", ""], [true, true]),
    ] {
        let table = |header| moves(format!("Move,Damage,{header}\nA,5,{}\nB,5,{}", cells[0], cells[1]));
        assert_eq!(table("Parryable").iter().map(|it| it.swing.parryable).collect::<Vec<_>>(), expected, "{cells:?}");
        assert_eq!(table("Blockable").iter().map(|it| !it.swing.unblockable).collect::<Vec<_>>(), expected);
        assert_eq!(table("Can dodge").iter().map(|it| it.swing.dodgeable).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn parryable_and_not_blockable_is_parry_only() {
    for text in ["Blockable,Parryable\n5,no,yes", "Unblockable,Parryable\n5,x,x", "Parry only\n5,yes"] {
        let swing = moves(format!("Damage,{text}")).remove(0).swing;
        assert_eq!((swing.parry_only, swing.unblockable, swing.parryable), (true, false, true), "{text}");
    }
    for text in ["Blockable,Parryable\n5,no,no", "Unblockable\n5,yes"] {
        let swing = moves(format!("Damage,{text}")).remove(0).swing;
        assert_eq!((swing.parry_only, swing.unblockable), (false, true), "{text}");
    }
}

#[test]
fn damage_that_is_always_negative_is_its_size() {
    let text = "Move,Damage,Guard damage\nA,-12,-30\nB,\"−5, −7\",\nFeint,0,";
    let read_moves = moves(text);
    assert_eq!((damages(&read_moves[1].swing), read_moves[0].swing.guard_damage), (vec![5.0, 7.0], Some(30.0)));
    assert_mentions(&remarks(text), "read as its size");
    assert_eq!(read("Time,Damage\n1,-12").attacks[0].swing.damage, 12.0);
    assert_mentions(&remarks("Move,Damage\nA,12\nHeal,-5"), "row 3 (\"Heal\") was skipped");
}

#[test]
fn a_star_beside_commas_counts_hits() {
    for (cell, hits) in [("180*31, 1800", 32), ("180*31", 31), ("500, 60*20", 21), ("50*40", 2)] {
        assert_eq!(moves(format!("Move,Damage\nA,\"{cell}\""))[0].swing.hit_count(), hits, "{cell}");
    }
}

#[test]
fn an_enemy_is_one_however_it_is_typed_and_moves_keep_their_case() {
    for other in ["OGRÉ", "Ogré.", "Ogre\u{301}", "Ｏｇｒé"] {
        assert_eq!(names(&read(format!("Enemy,Move,Damage\nOgré,5a,5\n{other},5A,5"))), ["Ogré: 5a", "Ogré: 5A"]);
        assert_eq!(read(format!("Time,Enemy,Damage\n1,Ogré,5\n2,{other},5")).attacks[1].attacker, "Ogré");
    }
}

#[test]
fn names_in_an_old_code_page_are_read_and_the_code_page_is_named() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251};
    for (encoding, enemy, name) in [
        (SHIFT_JIS, "騎士", "なぎ払いの攻撃"),
        (GBK, "黑暗骑士", "横扫千军重击"),
        (WINDOWS_1251, "Рыцарь", "Сильный удар"),
    ] {
        let text = format!("Enemy,Move,Damage\n{enemy},{name},5\n");
        let (bytes, ..) = encoding.encode(&text);
        assert_eq!(names(&read(&bytes)), [format!("{enemy}: {name}")]);
        assert_mentions(&remarks(&bytes), encoding.name());
    }
}

#[test]
fn a_column_that_means_something_else_here_is_named_and_costs_no_row() {
    let text = "Enemy,Move,Damage,Chip,Posture,Knockback,Block stun\nOgre,Jab,60,10,15,300,KD\nOgre,Slam,90,15,40,2,12";
    let ogre = enemies(text).remove(0);
    assert_eq!((ogre.posture, ogre.moves[0].swing.chip, ogre.moves[0].knockback), (None, None, 0.0));
    assert_eq!((ogre.moves[1].knockback, ogre.moves[1].swing.block_stun), (2.0, Some(0.2)));
    for remark in ["these may be points", "differs from move to move", "knockback \"300\"", "blockStun \"KD\""] {
        assert_mentions(&remarks(text), remark);
    }
}

#[test]
fn a_row_of_totals_says_nothing_about_its_columns() {
    assert_eq!(moves("Move,Damage,Chip\nA,5,0.75\nB,5,0.5\nTotal,10,1.25")[0].swing.chip, Some(0.75));
}
