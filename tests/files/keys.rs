//! Every key of a tuning: read, saved, and refused when it is wrong.

use guardsmith::format::{Format, read, write};
use guardsmith::model::{Factor, Formation, Habit, Metric, Param, Player, Tuning, Values, limits};
use serde_json::{Value, json};

use crate::{assert_mentions, refusal, tuning};

/// Every key that version 1 lacked, none at its default.
pub const TUNING: &str = r#"(
    version: 3,
    name: "Keep",
    skipChecks: [13],
    values: (
        parryCost: -5, raiseCost: 2, raisedRegen: "-3/s", regenDelay: "30f", breakReduction: "25%",
        raiseTime: "3f", lowerAfterParry: 0, mashPenalty: "50ms", mashReset: 0.4, blockStun: "12f",
        frontArc: "140°", parryStun: "500ms",
    ),
    reasons: (parryCost: "A reward."),
    reasonsWrittenFor: (parryCost: -4),
    numberReasons: [(number: "Knight/Slash/startup", reason: "Time to see it.", writtenFor: "27f")],
    players: (
        lag: "3f", testers: (bias: 0.01, spread: 0.05, lapse: 0.03, attempts: 400),
        playtest: (tickRate: 60, window: 9, raise: 1, invulnerable: 12, bold: true, people: [(
            weight: 3, unease: 1.2, sights: 4, mashing: [[3, 4]],
            met: [(enemy: "Ogre", move: "Stomp", followUp: 1, afterParry: true, unblockable: true, windUp: [20, 24],
                   hits: 9, presses: [-1, 5], taps: [14], dodges: [6], held: 2, missed: 1)],
        )]),
    ),
    variants: [
        (name: "Tower", group: "Shield", values: (guardMeter: 100, frontArc: 200), reasons: (guardMeter: "A wall.")),
        (name: "Easy", group: "Difficulty", scale: (guardMeter: 1.5, enemyDamage: "50%", enemySpeed: 0.8)),
    ],
    exports: [(path: "a.guard.json", variant: ["Tower", "Easy"]), (path: "hero.guard.h", allVariants: true)],
    hero: (
        speed: 5, dodge: (invulnerable: 0.2, recovery: 0.4, distance: 3, cost: 15),
        heal: (count: 2, amount: 30, length: 1.5, cost: 5),
        light: (damage: 11, startup: 0.2, active: 0.1, recovery: 0.2, reach: 2, arc: 70, knockback: 0.3, posture: 4, cost: 2),
        heavy: (damage: 20),
    ),
    enemies: [
        (
            name: "Knight",
            pause: (min: 0.5, max: 1.5),
            health: 90, speed: 3, reach: 2, sight: 6, shield: true, parryChance: 0.25, retreats: true, flinches: true,
            formation: "wall", defensiveBelow: 0.3, posture: 150, postureRegen: 5, stagger: 3, staggerDamage: "20%",
            phases: [(below: 0.5, speed: 1.1, pause: (min: 0.4, max: 1))],
            moves: [
                (name: "Slash", startup: "30f", active: "9f", recovery: "21f", damage: 22, arc: 120, knockback: 1),
                (name: "Poke", damage: 12, weight: 0, followUps: [(after: "9f", damage: 13, guardDamage: 4)]),
                (name: "Slam", startup: "84f", blind: "36f", damage: 55, guardDamage: 80, parryable: false),
                (name: "Grab", damage: 30, unblockable: true, cooldown: 8),
                (name: "Fury", damage: 40, parryOnly: true, dodgeable: false, chip: 0.1, blockStun: "6f", phases: [2]),
            ],
            combos: [(name: "One-two", moves: ["Slash", "Poke"], weight: 3)],
        ),
    ],
    fights: [
        (name: "Gate", duration: 60, enemies: [(enemy: "Knight"), (enemy: "Knight", angle: 40, patrol: [(x: 1, y: -2)])], atOnce: 1),
        (name: "Scripted", duration: 5, frontArc: 180, attacks: [(at: 2, attacker: "Knight", move: "Slam", damage: 9)]),
    ],
    goals: [
        (name: "Few die", fight: "Gate", player: "testers", metric: "deathShare", max: "20%", except: ["Tower"]),
        (name: "No break", fight: "Gate", player: "perfect", metric: "breakShare", max: 0),
        (name: "Dodgers win", fight: "Gate", player: "expert", habit: "dodge", metric: "winShare", min: 0.5, only: "Easy"),
    ],
)"#;

fn saved(tuning: &Tuning) -> Value {
    write::tuning(tuning, Format::Json).parse().unwrap()
}

#[test]
fn every_key_is_read() {
    let loaded = read::parse(TUNING.as_bytes(), None).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    let Tuning { values, players, variants, exports, hero, enemies, fights, goals, .. } = &loaded.tuning;
    assert_eq!(Param::RULES.map(|key| values.get(key)), [-5.0, 2.0, -3.0, 0.5, 0.25, 0.05, 0.0, 0.05, 0.4, 0.2]);
    assert_eq!(Param::SETTINGS.map(|key| values.get(key)), [140.0, 0.5]);
    assert_eq!((players.lag, players.testers.unwrap().lapse), (0.05, Some(0.03)));
    assert_eq!((&*variants[0].group, &*variants[0].reasons[&Param::GuardMeter]), ("Shield", "A wall."));
    let factors = [Factor::Value(Param::GuardMeter), Factor::EnemyDamage, Factor::EnemySpeed];
    assert_eq!(factors.map(|factor| variants[1].scale[&factor]), [1.5, 0.5, 0.8]);
    assert_eq!((exports[0].variants.join("+"), exports[1].all_variants), ("Tower+Easy".into(), true));
    assert_eq!(
        (
            hero.speed,
            hero.light.unwrap().arc,
            hero.heavy.unwrap().damage,
            hero.dodge.unwrap().cost,
            hero.heal.unwrap().count
        ),
        (5.0, 70.0, 20.0, 15.0, 2)
    );

    let knight = &enemies[0];
    let [slash, poke, slam, grab] = [0, 1, 2, 3].map(|index| &knight.moves[index].swing);
    assert_eq!((knight.pause.min, knight.pause.max, knight.build.formation), (0.5, 1.5, Formation::Wall));
    assert_eq!((slash.startup, slash.active, slash.recovery, slash.damage), (0.5, 0.15, 0.35, 22.0));
    assert_eq!((knight.health, knight.posture, knight.posture_regen), (Some(90.0), Some(150.0), 5.0));
    assert_eq!((knight.stagger, knight.stagger_damage, knight.moves[3].cooldown), (3.0, 0.2, 8.0));
    assert_eq!((knight.phases[0].below, knight.pace_in(2).0, knight.pace_in(2).1.max), (0.5, 1.1, 1.0));
    let fury = &knight.moves[4].swing;
    assert_eq!((fury.parry_only, fury.dodgeable, fury.chip, fury.block_stun), (true, false, Some(0.1), Some(0.1)));
    assert_eq!([1, 2].map(|phase| knight.choices_in(phase).count()), [4, 5]);
    assert_eq!((goals[2].habit(), &*goals[2].only[0], goals[0].habit()), (Habit::Dodge, "Easy", Habit::Best));
    let second = poke.follow_ups[0];
    assert_eq!(
        (knight.moves[1].weight, second.after, second.damage, second.guard_damage),
        (0.0, 0.15, 13.0, Some(4.0))
    );
    assert_eq!((slam.blind, slam.guard_damage, slam.parryable, grab.unblockable), (0.6, Some(80.0), false, true));
    assert_eq!((knight.combos[0].moves.join("+"), knight.combos[0].weight), ("Slash+Poke".into(), 3.0));
    assert_eq!(
        (fights[0].enemies[1].angle, fights[0].enemies[1].patrol[0].y, fights[0].at_once),
        (40.0, -2.0, Some(1))
    );
    let scripted = &fights[1].attacks[0].swing;
    assert_eq!((scripted.damage, scripted.startup, scripted.parryable), (9.0, 1.4, false), "its own key overrides");
    assert_eq!((goals[0].player, goals[0].metric, goals[0].max), (Player::Testers, Metric::DeathShare, Some(0.2)));
    assert_eq!(
        (&*goals[0].except[0], goals[1].player, goals[1].metric),
        ("Tower", Player::Perfect, Metric::BreakShare)
    );
}

#[test]
fn every_key_survives_saving_in_either_notation() {
    let keep = tuning(TUNING);
    for format in Format::ALL {
        let text = write::tuning(&keep, format);
        assert_eq!(tuning(&text), keep);
        assert_eq!(write::tuning(&tuning(&text), format), text);
        assert_eq!(tuning(write::preset(&keep, format)).values, keep.values);
    }
    let attack = &saved(&keep)["fights"][1]["attacks"][0];
    assert_eq!(*attack, json!({ "at": 2, "damage": 9, "attacker": "Knight", "move": "Slam" }));
}

#[test]
fn the_keys_are_read_whatever_version_the_file_states() {
    for version in ["version: 1", "version: 2"] {
        assert_eq!(tuning(TUNING.replace("version: 3", version)), tuning(TUNING));
    }
    assert_mentions(&refusal(TUNING.replace("version: 3", "version: 4")), "newer than the version 3");
}

#[test]
fn a_preset_states_the_lowest_version_that_reads_every_key_in_it() {
    let preset = |values| write::preset(&Tuning { values, ..tuning(TUNING) }, Format::Json).parse::<Value>().unwrap();
    assert_eq!(preset(Values::default())["version"], 1);
    for key in Param::RULES.into_iter().chain(Param::SETTINGS) {
        let with_it = preset(Values::default().with(key, 0.25));
        let is_new = ["raiseTime", "lowerAfterParry", "mashPenalty", "mashReset", "blockStun"].contains(&key.name());
        assert_eq!((&with_it["version"], &with_it[key.name()]), (&json!(if is_new { 3 } else { 2 }), &json!(0.25)));
        assert_eq!(preset(Values::default()).get(key.name()), None);
    }
}

#[test]
fn what_cannot_work_is_refused_by_name() {
    let enemy = |keys: &str| refusal(format!(r#"(version: 3, enemies: [(name: "Ogre", {keys})])"#));
    let (phase, early) = ("phases: [(below: 0.5)]", r#"(name: "a", damage: 1, phases: [1])"#);
    assert_mentions(&enemy(&format!("health: 9, {phase}, moves: [{early}]")), "phase 2 of \"Ogre\" has no move");
    assert_mentions(&enemy(phase), "phases: a phase begins as health falls, and \"Ogre\" has no health");
    assert_mentions(
        &enemy("health: 9, phases: [(below: 0.3), (below: 0.6)]"),
        "phases[1].below: a phase has to start under the 30%",
    );
    assert_mentions(&enemy("posture: 9, staggerDamage: 1"), "staggerDamage: a stagger takes a share of health");
    let moves =
        format!(r#"moves: [{early}, (name: "b", damage: 1, phases: [2])], combos: [(name: "c", moves: ["a", "b"])]"#);
    assert_mentions(
        &enemy(&format!("health: 9, {phase}, {moves}")),
        "combos[0].moves: the moves of \"c\" share no phase",
    );
    let no_dodge = TUNING.replace("dodge: (invulnerable: 0.2, recovery: 0.4, distance: 3, cost: 15),", "");
    assert_mentions(&refusal(no_dodge), "goals[2].habit: the habit \"dodge\" cannot be played: the hero has no dodge");
}

#[test]
fn each_fault_is_named_with_its_line_and_place() {
    for (old, new, message) in [
        ("raiseCost: 2", "raiseCost: -2", "values.raiseCost: -2 is out of range"),
        ("\"25%\"", "25", "values.breakReduction: 25 is out of range; it must be from 0 to 1 (did you mean 0.25?)"),
        ("\"140°\"", "361", "values.frontArc: 361 is out of range"),
        ("\"dodge\", metric", "\"dogde\", metric", "(did you mean \"dodge\"?)"),
        ("\"expert\"", "\"turtle\"", "goals[2].habit: the habit \"dodge\" cannot be played: only a timed player"),
        ("only: \"Easy\"", "only: [\"Esy\"]", "goals[2].only[0]: unknown variant \"Esy\""),
        ("Knight/Slash/startup", "Knight/Slush/startup", "numberReasons[0].number: unknown move \"Slush\""),
        ("count: 2", "count: 2.5", "hero.heal.count: expected a whole number"),
        ("cost: 15", "cost: -1", "hero.dodge.cost: -1 is out of range"),
        ("posture: 150", "posture: 0", "enemies[0].posture: 0 is out of range"),
        ("below: 0.5", "below: 50", "enemies[0].phases[0].below: 50 is out of range"),
        ("below: 0.5", "below: 1", "enemies[0].phases[0].below: a phase has to start under the 100%"),
        ("phases: [2]", "phases: [3]", "enemies[0].moves[4].phases[0]: there is no phase 3: the phases are 1 to 2"),
        (
            "chip: 0.1",
            "chip: 10",
            "enemies[0].moves[4].chip: 10 is out of range; it must be from 0 to 1 (did you mean 0.1?)",
        ),
        (
            "parryOnly: true",
            "parryOnly: true, unblockable: true",
            "moves[4].parryOnly: parryOnly says that a parry stops it",
        ),
        ("startup: \"30f\"", "startup: 14", "startup: 14 could be frames or seconds; write \"14f\" or \"14s\""),
        ("active: \"9f\"", "active: \"3\"", "active: 3 could be frames or seconds"),
        ("lowerAfterParry: 0", "lowerAfterParry: 1", "values.lowerAfterParry: 1 could be frames or seconds"),
        ("lag: \"3f\"", "lag: -1", "players.lag: -1 is out of range"),
        ("lapse: 0.03", "lapse: 3", "players.testers.lapse: 3 is out of range"),
        ("enemySpeed: 0.8", "enemySpeed: 0", "variants[1].scale.enemySpeed: 0 is out of range"),
        ("enemySpeed", "enemySped", "(did you mean \"enemySpeed\"?)"),
        (
            "[\"Tower\", \"Easy\"]",
            "[\"Easy\", \"Easy\"]",
            "exports[0].variant: the variants \"Easy\" and \"Easy\" do not",
        ),
        ("allVariants: true", "variant: \"Easy\", allVariants: true", "exports[1].variant: an export of all variants"),
        ("min: 0.5, max", "min: 2, max", "enemies[0].pause.min: min is 2, which is above the max of 1.5"),
        ("name: \"Grab\"", "name: \"Slam\"", "enemies[0].moves[3].name: another move is already named \"Slam\""),
        ("name: \"Grab\", damage: 30", "name: \"Grab\"", "enemies[0].moves[3]: the key damage is missing"),
        ("name: \"Grab\"", "name: \"Grab\", at: 1", "enemies[0].moves[3].at: unknown key"),
        ("weight: 0", "weight: -1", "enemies[0].moves[1].weight: -1 is out of range"),
        ("after: \"9f\"", "after: -1", "enemies[0].moves[1].followUps[0].after: -1 is out of range"),
        ("blind: \"36f\"", "blind: -1", "enemies[0].moves[2].blind: -1 is out of range"),
        ("guardDamage: 80", "guardDamage: 1e10", "enemies[0].moves[2].guardDamage: 10000000000 is past the limit"),
        ("parryable: false", "parryable: 7", "enemies[0].moves[2].parryable: expected"),
        (
            "\"Slash\", \"Poke\"",
            "\"Slash\", \"Pok\"",
            "combos[0].moves[1]: unknown move \"Pok\" (did you mean \"Poke\"?)",
        ),
        ("(enemy: \"Knight\")", "(enemy: \"Night\")", "fights[0].enemies[0].enemy: unknown enemy \"Night\""),
        ("atOnce: 1", "atOnce: 0", "fights[0].atOnce: 0 is out of range"),
        ("atOnce: 1", "attacks: [(at: 1, damage: 1)]", "fights[0].attacks: a fight has either enemies or scripted"),
        ("move: \"Slam\"", "move: \"Slum\"", "fights[1].attacks[0].move: unknown move \"Slum\""),
        ("attacker: \"Knight\", ", "", "fights[1].attacks[0].move: an attack with a move needs an attacker"),
        ("except: [\"Tower\"]", "except: [\"Towr\"]", "goals[0].except[0]: unknown variant \"Towr\""),
        ("(x: 1", "(x: 9", "fights[0].enemies[1].patrol[0].x: 9 is out of range"),
    ] {
        let line = TUNING.lines().position(|line| line.contains(old)).unwrap() + 1;
        let refusal = refusal(TUNING.replacen(old, new, 1));
        assert_mentions(&refusal, message);
        assert_mentions(&refusal, &format!("line {line}, column"));
    }
}

#[test]
fn lists_load_at_their_limit_and_not_past_it() {
    let enemy = |keys: &str| format!(r#"(enemies: [(name: "e", {keys})])"#);
    let with_move = |keys: &str| enemy(&format!(r#"moves: [(name: "m", damage: 1)], {keys}"#));
    let foes = r#"(enemies: [(name: "e")], fights: [(name: "a", duration: 1, enemies: [LIST])])"#;
    for (template, item, limit) in [
        ("(enemies: [LIST])".into(), r#"(name: "N")"#, limits::ENEMIES),
        (enemy("moves: [LIST]"), r#"(name: "N", damage: 1)"#, limits::MOVES),
        (with_move("combos: [LIST]"), r#"(name: "N", moves: ["m"])"#, limits::COMBOS),
        (with_move(r#"combos: [(name: "c", moves: [LIST])]"#), r#""m""#, limits::COMBO_MOVES),
        (enemy(r#"moves: [(name: "m", damage: 1, followUps: [LIST])]"#), "(after: 1, damage: 1)", limits::FOLLOW_UPS),
        (foes.into(), r#"(enemy: "e")"#, limits::FOES),
        ("(variants: [LIST])".into(), r#"(name: "N", group: "g")"#, limits::COMBINATIONS),
    ] {
        let with = |count: usize| {
            let items: Vec<_> = (0..count).map(|number| item.replace('N', &number.to_string())).collect();
            template.replace("LIST", &items.join(","))
        };
        tuning(with(limit));
        assert_mentions(&refusal(with(limit + 1)), &format!("the limit is {}", limits::grouped(limit)));
    }
}

/// Neither could be worked through, so that the test ends at all shows that they are refused by counting.
#[test]
fn a_small_file_that_stands_for_endless_work_is_refused() {
    let variants = (0..200).map(|number| json!({ "name": number.to_string(), "group": (number / 2).to_string() }));
    assert_mentions(&refusal(json!({ "variants": Value::from_iter(variants) }).to_string()), "256 combinations");
    let encounter = |startup| {
        let moves = format!(r#"[(name: "m", damage: 1, startup: {startup}, active: 0, recovery: 0)]"#);
        let fights = r#"[(name: "a", duration: 3600, enemies: [(enemy: "e")])]"#;
        refusal(format!(r#"(enemies: [(name: "e", pause: (min: 0, max: 0), moves: {moves})], fights: {fights})"#))
    };
    assert_mentions(&encounter(0.0), "would attack without end");
    assert_mentions(&encounter(0.01), "100,000 hits");
}
