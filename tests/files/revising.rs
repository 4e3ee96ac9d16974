//! Saving over a file changes only what the user changed, in a way that git can merge.

use std::fs;
use std::process::Command;

use guardsmith::format::Format;
use guardsmith::format::write::{self, Destination};
use guardsmith::model::{Address, Hero, Move, Swing, Tuning};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{assert_mentions, keys, tuning};

const BY_HAND: &str = r#"// The first boss.
Tuning(
  version: 3, name: "Ogre's keep",
  enemies: [(
    name: "Ogre", health: 6e2, // a guess
    moves: [
      // The opener.
      (name: "Club", startup: "450ms", damage: 20.0, weight: 1),
      (name: "Stomp", damage: 30, startup: "22f"), // too fast?
      (name: "Roar", damage: 0)
    ],
  )],
  values: (parry_window: "9 frames", guardReduction: "75%" /* agreed */),
)
"#;

const BY_HAND_JSON: &str = r#"{
	"$schema": "tuning.schema.json",
	"version": 3,
	// Agreed on Monday.
	"values": { "guardMeter": 80 }
}"#;

fn set(tuning: &mut Tuning, path: &str, text: &str) {
    let address = Address::parse(path, tuning).unwrap();
    tuning.set_number(&address, address.row().parse(text, tuning.tick_rate).unwrap());
}

fn format_of(text: &str) -> Format {
    if text.starts_with('{') { Format::Json } else { Format::Ron }
}

#[track_caller]
fn saved(text: &str, change: impl FnOnce(&mut Tuning)) -> String {
    let mut changed = tuning(text);
    change(&mut changed);
    let saved = write::revised(text.as_bytes(), &changed, format_of(text), Destination::SameFile);
    assert_eq!(tuning(&saved), changed);
    saved
}

#[test]
fn with_no_change_the_bytes_stay() {
    let windows = format!("\u{feff}{}", BY_HAND.replace('\n', "\r\n"));
    for text in [BY_HAND, BY_HAND_JSON, keys::TUNING, &windows] {
        assert_eq!(saved(text, |_| ()), text);
    }
}

#[test]
fn a_change_touches_its_own_number_alone() {
    for (path, typed, old, new) in [
        ("parryWindow", "22f", r#""9 frames""#, r#""22f""#),
        ("Ogre/health", "700", "6e2", "700"),
        ("Ogre/Club/startup", "24f", r#""450ms""#, r#""24f""#),
        ("Ogre/Club/startup", "0.41", r#""450ms""#, "0.41"),
        ("Ogre/Club/weight", "2", "weight: 1", "weight: 2"),
        ("Ogre/Roar/recovery", "9s", r#""Roar", "#, r#""Roar", recovery: "9s", "#),
        ("Ogre/Stomp/recovery", "0.2", "", ""),
        ("guardMeter", "70", r#""75%" /* agreed */"#, r#""75%", guardMeter: 70 /* agreed */"#),
    ] {
        assert_eq!(saved(BY_HAND, |it| set(it, path, typed)), BY_HAND.replace(old, new), "{path}");
    }
    let added = saved(BY_HAND_JSON, |it| set(it, "lowerTime", "10f"));
    assert_eq!(added, BY_HAND_JSON.replace("80 }", r#"80, "lowerTime": "10f" }"#));
}

#[test]
fn comments_follow_their_moves() {
    let swapped = saved(BY_HAND, |it| it.enemies[0].moves.swap(0, 1));
    assert_mentions(&swapped, "\"22f\"), // too fast?\n      // The opener.\n      (name: \"Club\"");
    let renamed = saved(BY_HAND, |it| it.enemies[0].moves[0].name = "Smash".into());
    assert_eq!(renamed, BY_HAND.replace("Club", "Smash"));
    let added = saved(BY_HAND, |it| it.enemies[0].moves.push(Move::new("Kick", Swing::new(5.0))));
    assert_eq!(added, BY_HAND.replace("damage: 0)", "damage: 0),\n      (name: \"Kick\", damage: 5)"));
    assert!(![swapped, added].iter().any(|text| write::drops_comments(BY_HAND.as_bytes(), text)));
    let removed = saved(BY_HAND, |it| drop(it.enemies[0].moves.remove(1)));
    assert!(removed.contains("// The opener.") && write::drops_comments(BY_HAND.as_bytes(), &removed));
}

#[test]
fn another_tick_rate_keeps_every_length() {
    let slower = saved(BY_HAND, |it| it.tick_rate = 120);
    assert!(
        ["tickRate: 120", "\"18f\"", "\"44f\"", "\"450ms\"", "// a guess"].iter().all(|it| slower.contains(it)),
        "{slower}"
    );
}

#[test]
fn a_copy_or_an_upgrade_is_laid_out_afresh_with_its_comments_order_and_spellings() {
    let copy = write::revised(BY_HAND.as_bytes(), &tuning(BY_HAND), Format::Ron, Destination::OtherFile);
    let [old, new] =
        ["version: 2", "version: 3"].map(|it| BY_HAND.replace("version: 3", it).replace("health", "posture"));
    assert_eq!(saved(&old, |_| ()), copy.replace("health", "posture"));
    assert_eq!(saved(&new, |_| ()), new);
    assert!(!write::drops_comments(BY_HAND.as_bytes(), &copy) && !copy.contains("tickRate"), "{copy}");
    assert_mentions(&copy, "parry_window: \"9 frames\",\n\n        guardReduction: \"75%\",");
    assert_eq!(write::revised(copy.as_bytes(), &tuning(BY_HAND), Format::Ron, Destination::OtherFile), copy);
    let json = write::revised(BY_HAND.as_bytes(), &tuning(BY_HAND), Format::Json, Destination::OtherFile);
    assert_eq!(json.parse::<serde_json::Value>().unwrap()["enemies"][0]["moves"][0]["startup"], "450ms");
}

#[test]
fn two_branches_that_change_neighbours_merge_without_a_conflict() {
    let folder = tempfile::tempdir().unwrap();
    let pairs = [
        [("parryWindow", "22f"), ("guardReduction", "70%")],
        [("breakTime", "80f"), ("lowerTime", "20f")],
        [("frontArc", "90"), ("parryStun", "1")],
        [("Knight/Slash/damage", "1"), ("Knight/Poke/startup", "30f")],
        [("Knight/Grab/cooldown", "3"), ("Knight/Fury/damage", "50")],
        [("Knight/health", "10"), ("Knight/posture", "20")],
        [("hero/light/damage", "9"), ("hero/heavy/damage", "30")],
    ];
    for (format, [ours, theirs]) in Format::ALL.into_iter().flat_map(|format| pairs.map(|pair| (format, pair))) {
        let base = write::tuning(&tuning(keys::TUNING), format);
        let files = [("ours", Some(ours)), ("base", None), ("theirs", Some(theirs))].map(|(name, change)| {
            let text = saved(&base, |it| change.into_iter().for_each(|(path, typed)| set(it, path, typed)));
            fs::write(folder.path().join(name), text).unwrap();
            name
        });
        let merged = Command::new("git").args(["merge-file", "-p"]).args(files).current_dir(&folder).output().unwrap();
        assert!(merged.status.success(), "{ours:?} and {theirs:?} conflict in {format:?}");
        let both = saved(&base, |it| [ours, theirs].into_iter().for_each(|(path, typed)| set(it, path, typed)));
        assert_eq!(String::from_utf8(merged.stdout).unwrap(), both);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// The first comment is lost only if saving had to give up on the file and write it anew.
    #[test]
    fn any_edits_are_carried_into_the_file(edits in proptest::collection::vec(any::<(Index, u8)>(), 1..6), is_full: bool) {
        let text = if is_full { format!("// The first boss.\n{}", keys::TUNING) } else { BY_HAND.into() };
        let revised = saved(&text, |tuning| {
            for (index, kind) in &edits {
                let before = tuning.clone();
                let addresses = Vec::from_iter(tuning.parts().flat_map(|part| Vec::from_iter(part.addresses())));
                let (address, moves) = (index.get(&addresses), &mut tuning.enemies[0].moves);
                let place = index.index(moves.len());
                match kind % 6 {
                    0 => moves.insert(place, Move::new(format!("New {kind}"), Swing::new(1.0))),
                    1 => moves.rotate_left(place),
                    2 => tuning.hero = if tuning.hero.only_guards() { Hero::armed() } else { Hero::default() },
                    3 => tuning.unset_number(address),
                    _ => tuning.set_number(address, address.row().bounds.nearest(f64::from(kind % 5) / 4.0)),
                }
                if guardsmith::model::validate(tuning).is_err() {
                    *tuning = before;
                }
            }
        });
        prop_assert!(revised.starts_with("// The first boss.") && (is_full || revised.contains("// too fast?")), "{}", revised);
    }
}
