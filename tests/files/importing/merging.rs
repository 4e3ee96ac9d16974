use guardsmith::analysis::import::Imported;
use guardsmith::format::table::{self, Extras, MOST_WITH_GOALS};
use guardsmith::model::{Attack, Combo, Fight, Hold, Tuning, validate};

use super::{damages, gaps, over, phases, read};
use crate::assert_mentions;

#[test]
fn importing_again_updates_by_name_and_keeps_what_the_table_does_not_say() {
    let mut tuning = Tuning::default();
    let first = read("Enemy,Move,Damage,Startup,Recovery\nOgre,Jab,5,10,30\nOgre,Slam,40,50,30\nImp,Bite,3,20,30");
    let merged = table::import(&mut tuning, &first, "", Extras { starting_goals: true, rescale: None }).unwrap();
    assert_eq!((merged.fights, &tuning.fights), (0..2, &vec![Fight::against("Ogre"), Fight::against("Imp")]));
    assert_eq!(tuning.goals.len(), 2 * Tuning::default().starting_goals("Imp").len());

    let ogre = &mut tuning.enemies[0];
    ogre.moves[0].weight = 4.0;
    ogre.combos.push(Combo { name: "Both".into(), moves: vec!["Jab".into(), "Slam".into()], weight: 2.0 });
    let scripted = Fight { attacks: vec![Attack::of_move(1.0, "Ogre", &ogre.moves[0])], ..Fight::new("Script", 5.0) };
    tuning.fights.push(scripted);
    let merged =
        table::import(&mut tuning, &read("Enemy,Move,Startup\nogre,Jab,14\nogre,Kick,18"), "", Extras::default())
            .unwrap();
    let ogre = &tuning.enemies[0];
    assert_eq!((merged.updated, merged.fights.len(), ogre.moves.len(), ogre.combos.len()), (1, 0, 3, 1));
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
    let merged = table::import(
        &mut tuning,
        &read(format!("Enemy,Damage\n{rows}")),
        "",
        Extras { starting_goals: true, rescale: None },
    )
    .unwrap();
    assert_eq!((tuning.fights.len(), merged.with_goals, validate(&tuning)), (30, MOST_WITH_GOALS, Ok(())));
}

#[test]
fn values_follow_another_scale_only_when_asked() {
    let (moves, before) = (read("Move,Damage\nA,0\nB,250\nC,304\nD,900"), Tuning::default());
    assert_eq!(
        (table::other_scale(&before, &moves), table::other_scale(&before, &read("Move,Damage\nA,35"))),
        (Some(300.0), None)
    );
    let [mut kept, mut sized] = [before.clone(), before.clone()];
    table::import(&mut kept, &moves, "", Extras::default()).unwrap();
    assert_eq!((kept.values, kept.typical_hit, kept.fights[0].health), (before.values, 20.0, 100.0));
    table::import(&mut sized, &moves, "", Extras { starting_goals: false, rescale: Some(300.0) }).unwrap();
    let mut values = before.values;
    (values.guard_meter, values.meter_regen) = (15.0 * values.guard_meter, 15.0 * values.meter_regen);
    assert_eq!((sized.values, sized.typical_hit, sized.fights[0].health), (values, 300.0, 1500.0));
}

#[test]
fn hits_stay_as_far_as_the_table_does_not_say_them() {
    let first = "Enemy,Move,Damage,Guard damage,Follow-ups,Parryable\nK,Combo,10,30,\"14f: 11/40, 20f: 12\",no";
    let before = over(&Tuning::default(), first).tuning;
    for (columns, hits, apart) in [
        ("Damage\nK,Combo,18", &[18.0, 11.0, 12.0][..], &[14, 20][..]),
        ("Damage\nK,Combo,\"15, 15, 15\"", &[15.0; 3], &[14, 20]),
        ("Damage\nK,Combo,15 x4", &[15.0; 4], &[14, 20, 6]),
        ("Start\nK,Combo,\"10, 20, 30\"", &[10.0, 11.0, 12.0], &[10, 10]),
        ("Damage,Guard damage,Parryable,Follow-ups\nK,Combo,18,,,", &[18.0, 11.0, 12.0], &[14, 20]),
    ] {
        let after = over(&before, format!("Enemy,Move,{columns}"));
        let swing = &after.tuning.enemies[0].moves[0].swing;
        assert_eq!((&damages(swing)[..], &gaps(swing)[..]), (hits, apart), "{columns}");
        assert_eq!(
            (swing.guard_damage, swing.follow_ups[0].guard_damage, swing.parryable),
            (Some(30.0), Some(40.0), false)
        );
        assert_eq!((after.changes.len(), &*after.changes[0].subject), (1, "K: Combo"));
    }
}

#[test]
fn what_acts_alike_is_left_as_it_was_typed() {
    let before = over(&Tuning::default(), "Move,Damage,Startup (s)\nÉpée,5,0.39").tuning;
    assert_eq!(over(&before, "Move,Damage,Guard damage,Startup\nE\u{301}pe\u{301}e,5,5,24").tuning, before);
}

#[test]
fn an_attack_table_makes_a_script_or_changes_only_what_it_says_of_one() {
    let mut before =
        over(&Tuning::default(), "Time,Name,Damage,Startup (f),Angle\n3.1,Jab,5,9,90\n0.5,Gone,1,9,0").tuning;
    assert_eq!((&*before.fights[0].name, before.fights[0].duration), ("Script", 4.1));
    before.fights[0].holds.push(Hold { from: 0.0, to: 1.0 });
    let (after, mut expected) = (over(&before, "Time,Name,Damage\n2,Jab,7"), before.clone());
    expected.fights[0].attacks.truncate(1);
    (expected.fights[0].attacks[0].at, expected.fights[0].attacks[0].swing.damage) = (2.0, 7.0);
    assert_eq!((after.tuning, after.changes.len()), (expected, 2));
}

#[test]
fn an_attack_table_never_replaces_an_encounter() {
    let before = over(&Tuning::default(), "Enemy,Damage\nKnight,5").tuning;
    let refusal = Imported::new(&before, &read("Time,Damage\n1,5"), "Knight", Extras::default()).unwrap_err();
    assert_mentions(&refusal.to_string(), "another name");
}

#[test]
fn an_enemy_with_health_gets_a_fight_that_can_be_won() {
    let guard_only = over(&Tuning::default(), "Enemy,Damage\nOgre,5").tuning;
    assert!(guard_only.hero.only_guards());
    for before in [Tuning::default(), guard_only] {
        for health in [120.0, 26_000.0] {
            let after = over(&before, format!("Enemy,Health,Damage\nOgre,{health},5")).tuning;
            let (fight, blows) = (&after.fights[0], health / after.hero.light.unwrap().damage);
            assert!(after.can_be_won(fight) && blows <= 40.0 && fight.duration >= 5.0 * blows, "{health}");
        }
    }
}
