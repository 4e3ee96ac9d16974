//! The keys beyond version 1.

use guardsmith::format::{Format, read, write};
use guardsmith::model::{Factor, Formation, Metric, Param, Player, PlayerModel, Tuning, Values, limits};
use serde_json::{Value, json};

use crate::{assert_mentions, refusal, tuning};

/// Every key that version 2 adds, none at its default.
pub const TUNING: &str = r#"(
    name: "Keep",
    skipChecks: [13],
    values: (
        parryCost: -5, raiseCost: 2, raisedRegen: "-3/s", regenDelay: "30f", breakReduction: "25%",
        frontArc: "140°", parryStun: "500ms",
    ),
    reasons: (parryCost: "A reward."),
    reasonsWrittenFor: (parryCost: -4),
    players: (model: "measured", lag: "3f", testers: (bias: 0.01, spread: 0.05, lapse: 0.03, attempts: 400)),
    variants: [
        (name: "Tower", group: "Shield", values: (guardMeter: 100, frontArc: 200), reasons: (guardMeter: "A wall.")),
        (name: "Easy", group: "Difficulty", scale: (guardMeter: 1.5, enemyDamage: "50%", enemySpeed: 0.8)),
    ],
    exports: [(path: "a.guard.json", variant: ["Tower", "Easy"]), (path: "hero.guard.h", allVariants: true)],
    sparring: (
        speed: 5, parryStun: 1, dodge: (invulnerable: 0.2, recovery: 0.4, distance: 3),
        light: (damage: 11, startup: 0.2, active: 0.1, recovery: 0.2, reach: 2, arc: 70, knockback: 0.3),
        heavy: (damage: 20),
    ),
    enemies: [
        (
            name: "Knight",
            pause: (min: 0.5, max: 1.5),
            health: 90, speed: 3, reach: 2, sight: 6, shield: true, parryChance: 0.25, retreats: true, flinches: true,
            formation: "wall", defensiveBelow: 0.3,
            moves: [
                (name: "Slash", startup: "30f", active: "9f", recovery: "21f", damage: 22, arc: 120, knockback: 1),
                (name: "Poke", damage: 12, weight: 0, followUps: [(after: "9f", damage: 13, guardDamage: 4)]),
                (name: "Slam", startup: "84f", blind: "36f", damage: 55, guardDamage: 80, parryable: false),
                (name: "Grab", damage: 30, unblockable: true),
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
    ],
)"#;

fn saved(tuning: &Tuning) -> Value {
    write::tuning(tuning, Format::Json).parse().unwrap()
}

#[test]
fn every_key_is_read() {
    let loaded = read::parse(TUNING.as_bytes(), None).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    let Tuning { values, players, variants, exports, sparring, enemies, fights, goals, .. } = &loaded.tuning;
    assert_eq!(Param::RULES.map(|key| values.get(key)), [-5.0, 2.0, -3.0, 0.5, 0.25]);
    assert_eq!(Param::SETTINGS.map(|key| values.get(key)), [140.0, 0.5]);
    assert_eq!((players.model, players.lag, players.testers.unwrap().lapse), (PlayerModel::Measured, 0.05, Some(0.03)));
    assert_eq!((&*variants[0].group, &*variants[0].reasons[&Param::GuardMeter]), ("Shield", "A wall."));
    let factors = [Factor::Value(Param::GuardMeter), Factor::EnemyDamage, Factor::EnemySpeed];
    assert_eq!(factors.map(|factor| variants[1].scale[&factor]), [1.5, 0.5, 0.8]);
    assert_eq!((exports[0].variants.join("+"), exports[1].all_variants), ("Tower+Easy".into(), true));
    assert_eq!(
        (sparring.speed, sparring.light.arc, sparring.heavy.damage, sparring.dodge.distance),
        (5.0, 70.0, 20.0, 3.0)
    );

    let knight = &enemies[0];
    let [slash, poke, slam, grab] = [0, 1, 2, 3].map(|index| &knight.moves[index].swing);
    assert_eq!((knight.pause.min, knight.pause.max, knight.build.formation), (0.5, 1.5, Formation::Wall));
    assert_eq!((slash.startup, slash.active, slash.recovery, slash.damage), (0.5, 0.15, 0.35, 22.0));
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
    assert_eq!(*attack, json!({ "at": 2.0, "damage": 9.0, "attacker": "Knight", "move": "Slam" }));
}

#[test]
fn the_keys_are_read_whatever_version_the_file_states() {
    for version in [1, 2] {
        assert_eq!(tuning(TUNING.replacen('(', &format!("(version: {version},"), 1)), tuning(TUNING));
    }
    assert_mentions(&refusal(TUNING.replacen('(', "(version: 3,", 1)), "newer than the version 2");
}

#[test]
fn a_tuning_is_saved_as_the_lowest_version_that_holds_it() {
    let version = |keys: &str| saved(&tuning(format!("({keys})")))["version"].as_u64().unwrap();
    let attack = |keys| format!(r#"fights: [(name: "a", duration: 1, attacks: [(at: 1, damage: 1, {keys})])]"#);
    let variant = |keys| format!(r#"variants: [(name: "v", {keys})]"#);
    let export = |keys| format!(r#"variants: [(name: "v")], exports: [(path: "a.json", {keys})]"#);
    let goal = |keys| {
        format!(
            r#"variants: [(name: "v")], fights: [(name: "a", duration: 1)], goals: [(name: "g", fight: "a", max: 1, {keys})]"#
        )
    };
    let top = str::to_owned;
    let rules = Param::RULES.into_iter().chain(Param::SETTINGS).map(|key| format!("values: ({}: 0.5)", key.name()));
    let later = [
        ["skipChecks: [13]", r#"reasons: (parryCost: "r")"#, r#"enemies: [(name: "e")]"#, "sparring: (speed: 1)"]
            .map(top),
        [
            r#"model: "measured""#,
            "lag: 0.1",
            "testers: (bias: 0, spread: 0.1)",
            "me: (bias: 0, spread: 0.1, lapse: 0.1)",
        ]
        .map(|keys| format!("players: ({keys})")),
        ["guardDamage: 2", "parryable: false", "blind: 0.1", "followUps: [(after: 0.1, damage: 1)]"].map(attack),
        [r#"group: "g""#, "scale: (enemySpeed: 2)", r#"reasons: (breakTime: "r")"#, "values: (raiseCost: 1)"]
            .map(variant),
        [
            r#"metric: "deathShare""#,
            r#"metric: "breakShare""#,
            r#"metric: "breaks", except: ["v"]"#,
            r#"metric: "breaks", against: "perfect""#,
        ]
        .map(goal),
    ];
    for keys in later.concat().into_iter().chain(rules).chain([export("allVariants: true")]) {
        assert_eq!(version(&keys), 2, "{keys}");
    }
    let defaults =
        top(r#"version: 2, values: (parryCost: 0), players: (model: "simple", lag: 0), enemies: [], sparring: ()"#);
    let lists = [attack("parryable: true, blind: 0, followUps: []"), variant("scale: ()"), export(r#"variant: ["v"]"#)];
    for keys in lists.into_iter().chain([defaults, goal(r#"metric: "breaks", except: []"#)]) {
        assert_eq!(version(&keys), 1, "{keys}");
    }
}

#[test]
fn a_preset_is_version_2_only_with_an_extra_rule_on() {
    let preset = |values| write::preset(&Tuning { values, ..tuning(TUNING) }, Format::Json).parse::<Value>().unwrap();
    assert_eq!(preset(Values::default())["version"], 1);
    for key in Param::RULES.into_iter().chain(Param::SETTINGS) {
        let with_it = preset(Values::default().with(key, 0.5));
        let version = if Param::RULES.contains(&key) { 2 } else { 1 };
        assert_eq!((&with_it["version"], &with_it[key.name()]), (&json!(version), &json!(0.5)));
        assert_eq!(preset(Values::default()).get(key.name()), None);
    }
}

#[test]
fn each_fault_is_named_with_its_line_and_place() {
    for (old, new, message) in [
        ("raiseCost: 2", "raiseCost: -2", "values.raiseCost: -2 is out of range"),
        ("\"25%\"", "25", "values.breakReduction: 25 is out of range; it must be from 0 to 1 (did you mean 0.25?)"),
        ("\"140°\"", "361", "values.frontArc: 361 is out of range"),
        ("\"measured\"", "\"mesured\"", "(did you mean \"measured\"?)"),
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
