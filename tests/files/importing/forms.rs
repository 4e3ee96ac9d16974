//! Longer headers, moments, a row for each hit, JSON and Markdown.

use guardsmith::format::table;
use guardsmith::model::{Combo, Pause, Phase};

use super::{damages, enemies, gaps, moves, names, phases, read, refusal, remarks};
use crate::assert_mentions;

#[test]
fn a_header_may_have_more_words_or_another_language() {
    for header in [
        "motionName,attack.StartUp,attack.Active,attack.HitDamage,Recovery 后摇",
        "招式名称,前摇帧数,持续 (Active),伤害 Damage,后摇（帧）",
        "技名,発生F,持続F,ダメージ,硬直F",
        "Name / Nombre,Startup time in frames,Active duration,Daño / Damage,Recovery length (f)",
        "Move,Aufladen (Startup),Active,Schaden,Recovery",
        "display_name,m_windupFrames,timing.activeFrames,Damage to player,Recovery後搖",
    ] {
        let text = format!("{header}\nIdle,0,0,0,0\nJab,4,3,5,11");
        let [jab] = &moves(&text)[..] else { panic!("{header}: {}", remarks(&text)) };
        assert_eq!((&*jab.name, phases(&jab.swing), jab.swing.damage), ("Jab", [4, 3, 11], 5.0), "{header}");
        assert_mentions(&remarks(&text), "row 2 (\"Idle\") was skipped");
    }
    assert_mentions(&remarks("Move,Damage to player\nJab,5"), "was taken for the damage");
    let others =
        read("Move,Startup,Damage type,Counter hit damage,Recovery rate,Active hitboxes cancel\nJab,4,1,9,2,3");
    assert_mentions(&others.warnings[0], "no damage or active or recovery column");
}

#[test]
fn moments_give_lengths() {
    for text in [
        "Name,TotalFrames,Start,End,Damage\nLow kick,29,7,9,13",
        "Name,Total,Active frames,Damage\nLow kick,29,7-9,13",
        "Name,Duration,Startup,Active,Damage\nLow kick,29,7,7~9,13",
        "Name,First active,Last active,Recovery,Damage\nLow kick,7,9,20,13",
        "Name,hitStartMs,hitEndMs,totalMs,Damage\nLow kick,116.7,166.7,500,13",
        "Name,Total,Active,Recovery,Damage\nLow kick,30,3,20,13",
    ] {
        assert_eq!(phases(&moves(text)[0].swing), [7, 3, 20], "{text}");
    }
    let twice = moves("Name,Total,Active frames,Damage\nTwice,40,\"7-9, 15-16\",13").remove(0).swing;
    assert_eq!((phases(&twice), gaps(&twice), damages(&twice)), ([7, 2, 24], vec![8], vec![13.0; 2]));
    assert_eq!(phases(&moves("Name,Startup,Active,Damage\nVaries,12,2-3,13")[0].swing)[..2], [12, 2]);
    assert_mentions(&refusal("Name,Start,End,Damage\nOdd,9,7,13"), "ends before it begins");
}

#[test]
fn a_row_for_each_hit_gives_one_move() {
    for text in [
        "Enemy,Move,Hit,Start (s),End (s),Damage\nMonk,Cut,1,0.667,0.8,20\nMonk,Cross,1,0.7,0.8,15\nMonk,Cross,2,1.8,1.9,25",
        "Enemy,Move,Hit #,Start,End,Damage\nMonk,Cut,0,40,47,20\n,Cross,0,42,47,15\n,,1,108,113,25",
        "Enemy,Move,Start (s),End (s),Damage\nMonk,Cut,0.667,0.8,20\nMonk,Cross,0.7,0.8,15\nMonk,Cross,1.8,1.9,25",
        "Enemy,Move,Hit,Time,Active,Damage\nMonk,Cut,1,0.667,0.133,20\nMonk,Cross,1,0.7,0.1,15\nMonk,Cross,2,1.8,0.1,25",
        "Move,Hit,Startup,Active,Recovery,Damage\nCut,1,40,8,12,20\nCross,1,42,6,30,15\nCross,2,30,6,12,25",
    ] {
        let [cut, cross] = &moves(text)[..] else { panic!("{text}") };
        assert_eq!((phases(&cut.swing), phases(&cross.swing)), ([40, 8, 12], [42, 6, 12]), "{text}");
        assert_eq!((gaps(&cross.swing), damages(&cross.swing)), (vec![66], vec![15.0, 25.0]), "{text}");
    }
    assert_eq!(gaps(&moves("Move,Hit,Frame,Damage\nCross,1,20,5\nCross,2,40,5")[0].swing), [20]);
    assert_eq!(moves("Move,Hit,Damage\nJab,+1,5\nJab,+2,5").len(), 2, "an advantage numbers no hits");
}

#[test]
fn a_games_json_is_a_table_whose_headers_are_its_keys() {
    let slam = r#""telegraphDuration": 800, "activeDuration": 300, "recoveryDuration": 1000, "damage": 30"#;
    for text in [
        format!(
            r#"{{ "name": "Golem", "stats": {{ "maxHP": 120 }}, "attacks": [{{ "id": "a1", "name": "Slam", {slam} }}] }}"#
        ),
        format!(r#"{{ "enemies": {{ "Golem": {{ "hp": 120, "damage": 1, "moves": {{ "Slam": {{ {slam} }} }} }} }} }}"#),
        format!(
            r#"{{ "name": "Golem", "hp": 120, "phases": [{{ "name": "Calm", "moves": {{ "Slam": {{ {slam} }} }} }}] }}"#
        ),
        format!("// Made by hand\n[{{ \"enemy\": \"Golem\", \"health\": 120, \"move\": \"Slam\", {slam}, }}]"),
        r#"[{ "id": "Golem", "health": 120, "states": [{ "name": "Idle" }], "abilities": [{ "name": "Slam",
            "timing": { "windupMs": 800, "activeMs": 300, "recoveryMs": 1000 }, "effects": [{ "damage": 30 }] }] }]"#
            .into(),
    ] {
        let [golem] = &enemies(&text)[..] else { panic!("{text}") };
        let [slam] = &golem.moves[..] else { panic!("{text}") };
        assert_eq!((&*golem.name, golem.health, &*slam.name), ("Golem", Some(120.0), "Slam"), "{text}");
        assert_eq!((phases(&slam.swing), slam.swing.damage), ([48, 18, 60], 30.0), "{text}");
    }
    let by_key =
        r#"{ "fps": 30, "Ada": { "jab": { "startup": 4, "damage": 5 }, "kick": { "startup": 9, "damage": 8 } } }"#;
    assert_eq!(
        (names(&read(by_key)), phases(&moves(by_key)[0].swing)[0]),
        (vec!["Ada: jab".into(), "Ada: kick".into()], 8)
    );
    let hits = r#"[{ "name": "Two", "hits": [{ "start": 10, "end": 12, "damage": 5 }, { "start": 20, "end": 21, "damage": 7 }] }]"#;
    let two = moves(hits).remove(0).swing;
    assert_eq!((gaps(&two), damages(&two)), (vec![10], vec![5.0, 7.0]));
    assert_eq!(read(r#"[{ "at": 1, "damage": 20 }]"#).attacks.len(), 1);
}

#[test]
fn json_that_is_no_move_list_is_refused_with_its_cause() {
    let deep = format!("{}{}", "[".repeat(100), "]".repeat(100));
    for (text, cause) in [
        ("{ \"attacks\": [{ \"damage\": 5 }\n", "not valid JSON"),
        ("[[1, 2]]", "no list of objects"),
        (r#"[{ "name": "Jab", "power": 5 }]"#, "--column"),
        (r#"{ "movesVersion": 9 }"#, "newer"),
        (crate::TUNING_JSON, "a tuning file"),
        (&deep, "nesting"),
    ] {
        assert_mentions(&refusal(text), cause);
    }
}

const WARDEN: &str = "\
Enemy,Move,Damage,Startup,Cooldown (s),Phases,Dodgeable,Parry only,Chip,Block stun,Arc,Knockback,Health,Posture,Posture regen,Stagger (s),Stagger damage
Warden,Cut,\"18, 9\",26,,,yes,,25%,9,120°,1.5,600,150,5,3,20%
Warden,Quake,30,50,8,2,no,x,,,,,,,,,";

#[test]
fn an_enemys_own_numbers_and_the_rules_of_its_moves_come_in() {
    let warden = enemies(WARDEN).remove(0);
    assert_eq!((warden.health, warden.posture, warden.posture_regen), (Some(600.0), Some(150.0), 5.0));
    assert_eq!((warden.stagger, warden.stagger_damage, &warden.phases), (3.0, 0.2, &vec![Phase::new(0.5)]));
    let [cut, quake] = &warden.moves[..] else { panic!() };
    assert_eq!((cut.swing.chip, cut.swing.block_stun, cut.arc, cut.knockback), (Some(0.25), Some(0.15), 120.0, 1.5));
    assert_eq!(
        (quake.cooldown, &quake.phases, quake.swing.dodgeable, quake.swing.parry_only),
        (8.0, &vec![2], false, true)
    );
    assert_eq!(names(&read("Name,HP,Damage\nImp,20,5\nOgre,90,30")), ["Imp: Move 1", "Ogre: Move 1"]);
}

#[test]
fn every_export_of_moves_imports_unchanged() {
    let mut all = enemies(WARDEN);
    all[0].phases = vec![Phase { speed: 1.25, ..Phase::new(0.6) }, Phase::new(0.125)];
    all[0].phases[1].pause = Some(Pause { min: 0.25, max: 1.5 });
    all[0].moves[0].swing.guard_damage = Some(40.0);
    all.extend(enemies("Enemy,Move,Damage,Unblockable\n=Imp,'Total,5,yes"));
    let pasted = table::write_moves(&all).replace(", ", ",\u{a0}");
    for text in [table::write_moves(&all), table::write_moves_with_tabs(&all), pasted] {
        assert_eq!(enemies(&text), all, "{text}");
    }
    all[0].pause = Pause { min: 0.25, max: 0.5 };
    all[0].combos.push(Combo::new("Both", vec!["Cut".into(), "Quake".into()]));
    for rate in [60, 120] {
        assert_eq!(enemies(table::moves_json(&all, rate)), all);
    }
}

#[test]
fn a_design_page_has_an_enemy_for_each_heading() {
    let page = "\
# Enemies

Some words, with damage, time and a | in them.

## 1. Knight (melee)

| Stat | Value |
|---|---|
| HP | 120 |

### Attacks

| Attack | Wind-up (ms) | Damage | Notes |
|:--|--:|--:|---|
| **Slash** | 450 | 22 | a \\| b |
| `Odd` | soon | 5 | |

## Ogre attacks

Move | Damage | Startup (f)
--- | --- | ---
*Slam* | 55 | 60

## Drops

| Item | Chance |
|---|---|
| Key | 5% |
";
    assert_eq!(names(&read(page)), ["Knight: Slash", "Ogre: Slam"]);
    assert_eq!(moves(page).iter().map(|it| it.swing.startup).collect::<Vec<_>>(), [0.45, 1.0]);
    assert_eq!(enemies(page).iter().map(|it| it.health).collect::<Vec<_>>(), [Some(120.0), None]);
    let mixed = "# A\n\n- **HP:** 90\n- Damage: high\n\n|Move|Startup|\n|-|-|\n|a|0.4|\n|b|0.5|\n\n# B\n\n|Move|Startup|Damage|\n|-|-|-|\n|c|12|5|";
    assert_eq!(moves(mixed).iter().map(|it| it.swing.startup).collect::<Vec<_>>(), [0.4, 0.5, 0.2]);
    assert_eq!(enemies(mixed)[0].health, Some(90.0));
    assert_mentions(&remarks(mixed), "differ in their units");
    assert_mentions(&remarks(page), "row 16 (\"Odd\") was skipped");
    assert_mentions(&remarks(page), "\"Item | Chance\" in line 26");
}
