use serde_json::{Value, json};

use crate::support::{DUEL, Desk, Run, assert_has, duel};

#[test]
fn a_game_loads_either_format() {
    let desk = Desk::new();
    desk.run("export DUEL a.guard.json").exits(0).prints("Wrote a.guard.json");
    desk.run("export DUEL a.guard.ron").exits(0);
    let preset = guardsmith_runtime::Preset::from_json(&desk.read("a.guard.json")).unwrap();
    assert_eq!(preset.values, guardsmith_runtime::Values::default());
    assert_eq!(guardsmith_runtime::Preset::from_ron(&desk.read("a.guard.ron")).unwrap(), preset);
    assert_eq!(desk.read_json("a.guard.json")["parryTicks"], 9);
    desk.run("export DUEL a.guard.json").exits(0).prints("is up to date");
}

#[test]
fn check_exits_1_on_a_missing_or_stale_preset_and_writes_nothing() {
    let desk = Desk::new();
    desk.run("export DUEL a.json --check").exits(1).prints("a.json is missing");
    assert_eq!(desk.names(), [DUEL]);
    desk.run("export DUEL a.json --set guardMeter=50").exits(0);
    desk.run("export DUEL a.json --check").exits(1).prints("a.json is stale");
    desk.run("export DUEL a.json --check --set guardMeter=50").exits(0);
}

#[test]
fn with_no_out_it_writes_the_remembered_targets() {
    let desk = Desk::new();
    desk.run("export DUEL").refuses("remembers no export targets");
    let mut tuning = duel();
    tuning["exports"] = json!([{ "path": "../normal.json" }, { "path": "easy.json", "variant": "Easy" }]);
    desk.write("design/a.tuning.json", &tuning);
    desk.run("export design/a.tuning.json --variant Easy").exits(0);
    assert!(!desk.path("normal.json").exists());
    desk.run("export design/a.tuning.json --check").exits(1).prints("normal.json is missing");
    desk.run("export design/a.tuning.json").exits(0);
    assert_eq!(desk.read_json("normal.json")["guardReduction"], 0.8);
    assert_eq!(desk.read_json("design/easy.json")["guardReduction"], 0.9);
    desk.run("export design/a.tuning.json --check").exits(0);
}

#[test]
fn one_bad_target_does_not_hold_up_the_rest() {
    let mut tuning = duel();
    tuning["exports"] = json!([{ "path": "gone/a.json" }, { "path": "b.json" }]);
    let desk = Desk::with(&tuning);
    let run = desk.run("export DUEL").exits(2).prints("Wrote b.json");
    assert!(run.err.contains("gone does not exist") && run.err.contains("1 of 2 targets failed"), "{}", run.err);
}

#[test]
fn nothing_but_a_preset_is_replaced_unasked() {
    let desk = Desk::new();
    desk.write("other.json", &duel());
    for tuning in [DUEL, "other.json"] {
        desk.run(&format!("export DUEL {tuning} --force")).refuses("is a tuning file");
        assert_eq!(desk.read_json(tuning), duel());
    }
    desk.run("export DUEL a.txt").refuses("must end in .ron or .json");
    desk.write("package.json", "{\"private\": true}");
    desk.run("export DUEL package.json").refuses("--force");
    assert_eq!(desk.read_json("package.json"), json!({ "private": true }));
    desk.run("export DUEL package.json --force").exits(0);
    desk.run("export package.json ./package.json --set guardMeter=5").refuses("is the file being read");
    assert_eq!(desk.read_json("package.json")["guardMeter"], 60.0);
}

fn shields() -> Value {
    let mut tuning = duel();
    tuning["variants"] = json!([
        { "name": "Tower", "group": "Shield", "values": { "guardMeter": 100 } },
        { "name": "../Kite shield", "group": "Shield" },
        { "name": "Easy", "group": "Difficulty", "scale": { "guardMeter": 2, "enemyDamage": 0.5 } },
        { "name": "NG+", "group": "Difficulty" },
        { "name": "Tuning" },
    ]);
    tuning["enemies"] = json!([{ "name": "Ogre", "moves": [{ "name": "Club", "startup": "30f", "damage": 40 }] }]);
    tuning
}

#[test]
fn all_variants_writes_and_checks_a_file_for_every_combination() {
    let desk = Desk::with(&shields());
    desk.run("export DUEL hero.guard.json --all-variants --variant Easy").exits(0);
    desk.run("export DUEL hero.guard.json --all-variants --check")
        .exits(1)
        .prints("hero.tower.ng+.guard.json is missing");
    desk.run("export DUEL hero.guard.json --all-variants").exits(0).prints("hero.tower.easy.guard.json is up to date");
    let words = ["kite-shield.easy", "kite-shield.ng+", "tower.easy", "tower.ng+", "tuning-variant"];
    let names = words.map(|words| format!("hero.{words}.guard.json"));
    assert_eq!(desk.names()[1..], names);
    assert_eq!(
        json!(names.map(|name| desk.read_json(&name)["guardMeter"].clone())),
        json!([120.0, 60.0, 200.0, 100.0, 60.0])
    );

    let mut tuning = shields();
    tuning["exports"] = json!([{ "path": "hero.guard.json", "allVariants": true }, { "path": "one.json", "variant": ["Easy", "Tower"] }]);
    desk.write(DUEL, &tuning);
    desk.run("export DUEL").exits(0);
    assert_eq!(desk.read("one.json"), desk.read("hero.tower.easy.guard.json"));
    desk.run("export DUEL --check").exits(0);
    desk.run("export DUEL --check --set breakTime=2").exits(1).prints("hero.kite-shield.easy.guard.json is stale");
}

#[test]
fn two_presets_for_one_file_are_refused_before_anything_is_written() {
    let easy = |path| json!({ "path": path, "variant": "Easy" });
    for (exports, cause) in [
        (json!([{ "path": "b.json" }, { "path": "a.json" }, easy("x/../a.json")]), "the base values and \"Easy\""),
        (json!([{ "path": "a.json", "allVariants": true }, easy("a.tower.easy.json")]), "\"Tower, Easy\" and \"Easy\""),
    ] {
        let mut tuning = shields();
        tuning["exports"] = exports;
        let desk = Desk::with(&tuning);
        desk.run("export DUEL").refuses(cause);
        desk.run("export DUEL --check").refuses("would both be exported to a.");
        desk.run("export DUEL other.json").exits(0);
        assert_eq!(desk.names(), [DUEL, "other.json"]);
    }
    let desk = Desk::with(&json!({ "variants": [{ "name": "Very hard" }, { "name": "very-hard!" }] }));
    desk.run("export DUEL a.json --all-variants").refuses("rename one of the variants");
    desk.write(DUEL, &json!({ "exports": [{ "path": "a.json" }, { "path": "./a.json" }] }));
    desk.run("export DUEL a.json --all-variants").refuses("has no variants");
    assert_eq!(desk.run("export DUEL").exits(0).out.lines().count(), 1);
}

#[test]
fn nothing_hidden_or_outside_the_project_is_written_until_this_user_agrees_for_this_tuning() {
    let desk = Desk::new();
    desk.write("theirs/.vscode/launch.json", "{\"mine\": 1}");
    desk.run("export DUEL mine.guard.json").exits(0);
    let mine = desk.read("mine.guard.json");
    let export = |line: &str| Run::from(desk.command(line).current_dir(desk.path("theirs")).output().unwrap());
    let aim = |name: &str, paths: &[&str]| {
        let exports = Vec::from_iter(paths.iter().map(|path| json!({ "path": path })));
        desk.write(&format!("theirs/{name}"), &json!({ "name": "Theirs", "exports": exports }));
    };
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", desk.path("theirs/up")).unwrap();
    let linked = if cfg!(unix) { "up/new.json" } else { "../new.json" };
    for odd in ["../mine.guard.json", "../new.guard.h", ".vscode/settings.json", ".new.json", linked] {
        aim("a.tuning.json", &["own.json", odd]);
        export("export a.tuning.json --force").refuses("hidden or outside its project");
        export("export a.tuning.json --check").exits(1);
        assert!(!desk.path("theirs/own.json").exists());
    }
    assert_eq!((desk.names().len(), desk.read("mine.guard.json")), (3, mine.clone()));

    aim("a.tuning.json", &["own.json", "../mine.guard.json", ".vscode/launch.json"]);
    export("export a.tuning.json --force --trust").exits(0);
    assert_eq!(desk.read("mine.guard.json.bak"), mine);
    assert_eq!(desk.read("theirs/.vscode/launch.json.bak"), "{\"mine\": 1}");
    export("export a.tuning.json --set guardMeter=5").exits(0);
    assert!(!desk.path("mine.guard.json.2.bak").exists(), "its own preset needs no copy");

    aim("b.tuning.json", &["../mine.guard.json"]);
    export("export b.tuning.json").refuses("--trust");
    export("export b.tuning.json ../mine.guard.json").exits(0);
    export("export b.tuning.json --set guardMeter=6").exits(0);
}

#[test]
fn a_sheet_that_was_edited_is_not_replaced() {
    for (sheet, row) in [("m.csv", "Ogre,Stomp,9\n"), ("m.tsv", "Ogre\tStomp\t9\n")] {
        let (desk, export) = (Desk::with(&shields()), format!("export DUEL {sheet} --moves"));
        desk.run(&export).exits(0);
        let exported = desk.read(sheet);
        for edited in [exported.clone() + row, exported.replace("40", "41")] {
            desk.write(sheet, &edited);
            desk.run(&export).refuses("may hold edits");
            assert_eq!(desk.read(sheet), edited);
        }
        desk.run(&format!("{export} --force")).exits(0);
        desk.write(sheet, &exported.replace('\n', "\r\n"));
        desk.run(&format!("{export} --variant Easy")).exits(0).prints("Wrote");
    }
}

#[test]
fn remembered_moves_are_written_checked_and_varied_as_presets_are() {
    let mut tuning = shields();
    tuning["exports"] = json!([{ "path": "hero.moves.json" }, { "path": "all.moves.json", "allVariants": true }]);
    let desk = Desk::with(&tuning);
    desk.run("export DUEL").exits(0);
    let damage = |name| desk.read_json(name)["enemies"][0]["moves"][0]["damage"].clone();
    assert_eq!([damage("hero.moves.json"), damage("all.tower.easy.moves.json")], [json!(40.0), json!(20.0)]);
    desk.run("export DUEL --check").exits(0);
    tuning["enemies"][0]["moves"][0]["startup"] = json!("31f");
    desk.write(DUEL, &tuning);
    desk.run("export DUEL --check").exits(1).prints("hero.moves.json is stale");
}

#[test]
fn a_c_header_replaces_only_an_exported_header() {
    let desk = Desk::with(&shields());
    desk.run("export DUEL hero.guard.h").exits(0);
    assert_has(&desk.read("hero.guard.h"), "guardsmith_preset guardsmith_preset_hero = {");
    desk.run("export DUEL hero.guard.h --check").exits(0);
    desk.run("export DUEL hero.guard.h --set guardMeter=7").exits(0).prints("Wrote");
    desk.run("export DUEL hero.guard.h --all-variants").exits(0);
    assert_has(&desk.read("hero.tower.easy.guard.h"), "guardsmith_preset_hero_tower_easy = {");
    desk.write("player.h", "#pragma once");
    desk.run("export DUEL player.h").refuses("is not a preset");
}

#[test]
fn moves_are_exported_and_replace_only_an_exported_move_list() {
    let desk = Desk::with(&shields());
    for (out, cells) in [("m.csv", "Ogre,Club,40,"), ("m.tsv", "Ogre\tClub\t40\t"), ("m.json", "\"startupTicks\": 30")]
    {
        desk.run(&format!("export DUEL {out} --moves --check")).exits(1).prints("is missing");
        desk.run(&format!("export DUEL {out} --moves --variant Easy")).exits(0);
        desk.run(&format!("export DUEL {out} --moves --check")).exits(1).prints("is stale");
        desk.run(&format!("export DUEL {out} --moves")).exits(0);
        desk.run(&format!("export DUEL {out} --moves --check")).exits(0);
        assert!(desk.read(out).contains(cells), "{}", desk.read(out));
    }
    desk.run("check m.json").refuses("this is a move list");
    desk.run("export DUEL m.json").refuses("is not a preset");
    desk.write("own.csv", "Move,Damage,Notes\nClub,40,too slow?\n");
    desk.run("export DUEL own.csv --moves").refuses("is not an exported move list");
    desk.run("export DUEL a.json").exits(0);
    desk.run("export DUEL a.json --moves --force").refuses("is a preset");
    desk.run("export DUEL m.txt --moves").refuses(".csv, .tsv or .json");
    desk.run("export a.json m.csv --moves").refuses("has no enemies");
}
