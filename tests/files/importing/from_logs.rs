use guardsmith::analysis::import::drift;
use guardsmith::model::{Pause, Tuning};

use super::{damages, enemies, frames, gaps, over, phases, read, refusal, remarks};
use crate::assert_mentions;

/// A use of a move: the wait before it, its name, its hits' ticks from its start, and its end's.
type Use = (u32, &'static str, &'static [u32], Option<u32>);

const SLASH: &[u32] = &[28];
const TWICE: &[u32] = &[20, 35];

fn log(foes: &[(&str, &[Use])]) -> String {
    let mut rows = Vec::new();
    for (foe, uses) in foes {
        let mut tick = 0;
        for &(wait, name, hits, end) in *uses {
            tick += wait;
            rows.push((tick, format!("begin,{foe},{name},,")));
            rows.extend(
                hits.iter().zip([22, 9]).map(|(at, damage)| (tick + at, format!("hit,{foe},{name},{damage},{damage}"))),
            );
            rows.extend(end.map(|end| (tick + end, format!("end,{foe},{name},,"))));
            tick += end.unwrap_or(40);
        }
    }
    rows.sort_by_key(|(tick, _)| *tick);
    let rows: String = rows.iter().map(|(tick, row)| format!("A,{tick},{row}\n")).collect();
    format!("tester,tick (60fps),event,enemy,move,damage,guardDamage\n{rows}")
}

const PLAY: &[Use] = &[
    (100, "Slash", SLASH, Some(54)),
    (48, "Slash", &[29], Some(55)),
    (60, "Twice", TWICE, Some(60)),
    (120, "Twice", &[20], Some(60)),
    (900, "Twice", TWICE, Some(60)),
    (90, "Slash", SLASH, None),
    (200, "Slash", SLASH, Some(54)),
    (0, "Twice", TWICE, Some(60)),
    (70, "Taunt", &[], Some(30)),
];

#[test]
fn a_log_gives_medians_weights_the_pause_and_combos() {
    let text = log(&[("Knight", PLAY), ("Knight 2", &[(110, "Slash", &[], Some(54))])]);
    let [knight] = &enemies(&text)[..] else { panic!() };
    let [slash, twice] = &knight.moves[..] else { panic!() };
    assert_eq!((phases(&slash.swing), slash.swing.guard_damage), ([28, 6, 20], None));
    assert_eq!(
        (phases(&twice.swing), gaps(&twice.swing), damages(&twice.swing)),
        ([20, 6, 19], vec![15], vec![22.0, 9.0])
    );
    assert_eq!((slash.weight, twice.weight, knight.pause), (4.0, 3.0, Pause { min: 0.8, max: 2.0 }));
    assert_eq!((&*knight.combos[0].name, knight.combos[0].weight, knight.combos.len()), ("Slash + Twice", 1.0, 1));
    assert_eq!(read(&text).sightings().collect::<Vec<_>>(), [("Knight", "Slash", 5), ("Knight", "Twice", 4)]);
    assert_mentions(&remarks(&text), "left out: \"Taunt\"");
}

#[test]
fn a_log_leaves_what_it_cannot_see_and_a_second_import_changes_nothing() {
    let tuned = "Enemy,Move,Damage,Startup,Active,Recovery,Parryable,Weight\nKNIGHT,Slash,20,25,3,20,no,3\nKNIGHT,Grab,40,50,3,20,,1";
    let (before, text) = (over(&Tuning::default(), tuned).tuning, log(&[("Knight", PLAY)]));
    let after = over(&before, &text).tuning;
    let knight = &after.enemies[0];
    assert_eq!((phases(&knight.moves[0].swing), knight.moves[0].swing.parryable), ([28, 3, 23], false));
    let total: f64 = knight.choices().map(|(weight, _)| weight).sum();
    assert_eq!((&knight.moves[1], (100.0 / total).round()), (&before.enemies[0].moves[1], 25.0));
    assert_eq!(over(&after, &text).changes, []);
}

#[test]
fn only_timings_and_damage_drift() {
    let tuning = over(&Tuning::default(), log(&[("Knight", PLAY)])).tuning;
    let drifts = |uses| {
        let found = drift(&tuning, &read(log(&[("Knight", uses)])).without_chance(), "").unwrap();
        found.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(drifts(&[(9, "Slash", SLASH, Some(54)), (500, "Slash", SLASH, Some(54))]), "");
    assert_mentions(&drifts(&[(9, "Slash", &[27], Some(53))]), "28 f → 27 f");
    assert_mentions(&drifts(&[(9, "Twice", &[20, 36], Some(61))]), "after 16 f");
    assert_mentions(&drifts(&[(9, "Kick", SLASH, Some(54))]), "Kick\": added");
}

#[test]
fn an_enemy_that_never_waits_has_no_pause_and_no_combos() {
    let knight = enemies(log(&[("Knight", &[(0, "Slash", SLASH, Some(54)); 6])])).remove(0);
    assert_eq!((frames(knight.pause.max), knight.combos.len(), knight.moves[0].weight), (0, 0, 6.0));
    assert_mentions(&refusal("tester,time,event\nA,1,press\nA,1.1,hit"), "the command playtest");
}
