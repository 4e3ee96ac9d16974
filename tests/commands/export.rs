use serde_json::json;

use crate::support::{DUEL, Desk, duel};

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
