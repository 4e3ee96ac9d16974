//! Shared pages, made of the real template with no program in it. `.ci/web` drives the whole page.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::write::GzEncoder;
use guardsmith::share::{ShareError, Shared, payload_in};
use serde_json::{Value, json};

use crate::support::{DUEL, Desk, assert_has, duel, duel_named};

fn desk_with(tuning: &Value) -> Desk {
    let desk = Desk::with(tuning);
    desk.write("editor.html", &include_str!("../../web/page.html").replace("@VERSION@", env!("CARGO_PKG_VERSION")));
    desk
}

fn shared_in(desk: &Desk, name: &str) -> Shared {
    Shared::read(&payload_in(desk.read(name).as_bytes()).unwrap()).unwrap()
}

fn packed(bytes: &[u8]) -> String {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    BASE64.encode(packer.finish().unwrap())
}

#[test]
fn a_page_holds_the_tuning_its_baseline_and_a_summary_but_no_path() {
    let mut tuning = duel();
    tuning["exports"] = json!([{ "path": "/home/secret/hero.guard.json" }]);
    let desk = desk_with(&tuning);
    desk.write("secret/base.tuning.json", &tuning);
    desk.run("share DUEL out.html --page editor.html --set guardMeter=70 --against secret/base.tuning.json").exits(0);
    let (page, shared) = (desk.read("out.html"), shared_in(&desk, "out.html"));
    assert_eq!(
        (shared.document.values.guard_meter, shared.baseline.as_ref().unwrap().values.guard_meter),
        (70.0, 60.0)
    );
    assert_has(&page, "Guard meter");
    assert!(!page.contains("secret") && !format!("{shared:?}").contains("secret"));
    let goals = |line| desk.run(line).json()["goals"].clone();
    assert_eq!(goals("check out.html --json"), goals("check DUEL --set guardMeter=70 --json"));

    desk.run("share DUEL again.html --page out.html").exits(0);
    assert_eq!(desk.read("again.html").matches("<main").count(), 1);
    assert_eq!(shared_in(&desk, "again.html").baseline, None);
    desk.run("share out.html out.html --page editor.html").refuses("is the file being read");
}

#[test]
fn names_stay_text() {
    let name = "</main><!--/shared--><script>alert(1)</script>";
    let desk = desk_with(&duel_named(name));
    desk.run("share DUEL out.html --page editor.html --against-set guardMeter=1").exits(0);
    let page = desk.read("out.html");
    assert!(!page.contains("<script>alert") && page.matches("<!--/shared-->").count() == 1);
    assert_eq!(shared_in(&desk, "out.html").document.name, name);
}

#[test]
fn a_playtest_kit_needs_an_encounter_and_holds_no_notes_goals_or_figures() {
    let mut tuning = duel();
    desk_with(&tuning).run("share DUEL kit.html --playtest --page editor.html").refuses("needs an encounter");
    tuning["enemies"] = json!([{ "name": "Ogre", "moves": [{ "name": "Club", "startup": "30f", "damage": 40 }] }]);
    tuning["fights"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "name": "Cave", "duration": 9, "enemies": [{ "enemy": "Ogre" }] }));
    tuning["reasons"] = json!({ "guardMeter": "Under wraps" });
    let desk = desk_with(&tuning);
    desk.run("share DUEL kit.html --playtest --page editor.html --fight Sword").refuses("is a script");
    desk.run("share DUEL kit.html --playtest --page editor.html --variant Easy --against DUEL").exits(0);
    let kit = shared_in(&desk, "kit.html");
    assert_eq!((kit.is_playtest, kit.fight.as_deref(), kit.document.values.guard_reduction), (true, Some("Cave"), 0.9));
    let unpacked = guardsmith::share::tuning_text(&payload_in(desk.read("kit.html").as_bytes()).unwrap()).unwrap();
    assert!(!unpacked.contains("Under wraps") && !unpacked.contains("metric"));
    assert_has(&desk.read("kit.html"), "<main id=\"summary\"></main>");
}

#[test]
fn a_page_that_is_not_this_versions_editor_is_refused() {
    let desk = desk_with(&duel());
    let editor = desk.read("editor.html");
    desk.write("old.html", &editor.replace(env!("CARGO_PKG_VERSION"), "0.0.1"));
    desk.write("cut.html", &editor[..editor.len() - 40]);
    desk.run("share DUEL out.html --page old.html").refuses("Guardsmith 0.0.1");
    desk.run("share DUEL out.html --page cut.html").refuses("not Guardsmith's page");
    desk.run("share DUEL out.html --page gone.html").refuses("no such file");
    desk.run("share DUEL DUEL --page editor.html").refuses("must end in .html");
    desk.run("check editor.html").refuses("holds no tuning");

    let program = desk.path("bin/guardsmith");
    desk.write("bin/keep", "");
    let built = env!("CARGO_BIN_EXE_guardsmith");
    std::fs::hard_link(built, &program).or_else(|_| std::fs::copy(built, &program).map(drop)).unwrap();
    let share = || {
        let mut command = std::process::Command::new(&program);
        crate::support::Run::from(
            command.args(["share", DUEL, "out.html"]).current_dir(desk.path("")).output().unwrap(),
        )
    };
    share().refuses("scripts/web");
    desk.write("web/guardsmith.html", &editor);
    share().exits(0);
}

#[test]
fn a_damaged_oversized_or_newer_payload_says_which_it_is() {
    let good = Shared::review(&Default::default(), &[], None, None).payload().unwrap();
    assert!(Shared::read(&format!("{}\r\n {}", &good[..40], &good[40..])).is_ok());
    for end in 0..good.len() {
        assert_eq!(Shared::read(&good[..end]), Err(ShareError::Damaged), "cut at {end}");
    }
    assert_eq!(Shared::read(&packed(br#"{"version": 2, "other": []}"#)), Err(ShareError::Newer));
    assert_eq!(Shared::read(&packed(&vec![b' '; 40 << 20])), Err(ShareError::TooLarge));
    let newer = json!({ "version": 1, "tuning": "(version: 99)", "variants": [], "playtest": false });
    assert_has(&Shared::read(&packed(newer.to_string().as_bytes())).unwrap_err().to_string(), "newer");
}
