//! The files in `version2` were saved by that release, with every key that it had. They never change.

use guardsmith::format::Format;
use guardsmith::format::write::{self, Destination};
use guardsmith::model::{Dodge, Hero, HeroAttack, Player, Skill, Tuning};

use crate::{assert_mentions, keys, refusal, tuning};

const KEEP_RON: &str = include_str!("version2/keep.tuning.ron");
const KEEP_JSON: &str = include_str!("version2/keep.tuning.json");

fn durations(tuning: &Tuning) -> Vec<f64> {
    tuning.fights.iter().map(|fight| fight.duration).collect()
}

#[test]
fn version_2_opens_whole() {
    let (old, new) = (tuning(KEEP_RON), tuning(keys::TUNING));
    assert_eq!(tuning(KEEP_JSON), old);
    assert!(
        old.values.given().all(|key| old.values.get(key) == new.values.get(key)) && old.values.given().count() == 13
    );
    assert_eq!((&old.players, &old.variants, &old.exports), (&new.players, &new.variants, &new.exports));
    assert_eq!(
        (&old.goals[..], &old.fights[1], &old.fights[0].enemies),
        (&new.goals[..2], &new.fights[1], &new.fights[0].enemies)
    );
    let [knight, same] = [&old, &new].map(|it| &it.enemies[0]);
    assert_eq!((knight.build, knight.health, &knight.moves[..3]), (same.build, same.health, &same.moves[..3]));
    assert_eq!(old.hero.light, Some(HeroAttack { posture: 0.0, cost: 0.0, ..new.hero.light.unwrap() }));
    assert_eq!((old.hero.speed, old.hero.heavy, old.hero.heal), (5.0, new.hero.heavy, None));
    assert_eq!(old.hero.dodge, Some(Dodge { cost: 0.0, ..new.hero.dodge.unwrap() }));
    assert_eq!((old.enemies[1].health, old.enemies[1].moves[0].swing.startup), (Some(150.0), 9.0));
    assert_eq!(durations(&old), [120.0, 5.0, 120.0]);
    for (text, format) in [(KEEP_RON, Format::Ron), (KEEP_JSON, Format::Json), (KEEP_RON, Format::Json)] {
        let saved = write::revised(text.as_bytes(), &old, format, Destination::SameFile);
        assert!(!saved.contains("sparring") && !saved.contains("model") && saved.contains("9.0"), "{saved}");
        assert_eq!(tuning(saved), old);
    }
}

const YARD: &str = r#"(TOP enemies: [(name: "Rat", HEALTH)], fights: [
    (name: "a", duration: 30, enemies: [(enemy: "Rat")]), (name: "b", duration: 300, parryStun: 0.4, enemies: [(enemy: "Rat")]),
    (name: "c", duration: 5)])"#;

fn yard(top: &str, health: &str) -> Tuning {
    tuning(YARD.replace("TOP", top).replace("HEALTH", health))
}

#[test]
fn only_a_file_that_used_the_arena_gains_a_hero() {
    for armed in [yard("version: 2,", "health: 150"), yard("version: 2, sparring: (),", ""), yard("", "health: 150")] {
        assert_eq!((armed.hero, armed.enemies[0].health), (Hero::armed(), Some(150.0)));
        assert_eq!((durations(&armed), armed.fights[0].parry_stun), (vec![120.0, 300.0, 5.0], None));
    }
    for plain in [yard("version: 2,", "speed: 3"), yard("version: 3,", "health: 9"), yard("hero: (),", "health: 9")] {
        assert_eq!((plain.hero, durations(&plain)), (Hero::default(), vec![30.0, 300.0, 5.0]));
    }
    assert_mentions(&refusal("(hero: (), sparring: ())"), "sparring is the old name of hero");
}

#[test]
fn the_arenas_stun_goes_to_the_encounters_that_had_none() {
    let stuns = |top| Vec::from_iter(yard(top, "").fights.iter().map(|fight| fight.parry_stun));
    assert_eq!(stuns(r#"sparring: (parryStun: "30f"),"#), [Some(0.5), Some(0.4), None]);
    assert_eq!(stuns("sparring: (parryStun: 1), values: (parryStun: 0.2),"), [None, Some(0.4), None]);
}

#[test]
fn stated_errors_replace_those_figures_of_the_one_model() {
    let skill = |keys: &str| tuning(format!("(players: ({keys}))")).players.skill(Player::Expert).unwrap();
    assert_eq!(
        [skill(r#"model: "simple""#), skill(r#"model: "measured""#), skill("noviceError: 0.2")],
        [Skill::EXPERT; 3]
    );
    assert_eq!(skill("expertError: 0.01, reactionTime: 0.2"), Skill { spread: 0.01, reaction: 0.2, ..Skill::EXPERT });
}
