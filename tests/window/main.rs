//! The editor, driven as a person drives it: by accessible names, the pointer and keys.

mod access;
mod answer;
mod checks;
mod comparing;
mod encounters;
mod enemies;
mod exporting;
mod extremes;
mod fights;
mod files;
mod importing;
mod kit;
mod legibility;
mod playing;
mod playtests;
mod properties;
mod review;
mod safety;
mod sparring;
mod timeline;
mod user;
mod values;

use guardsmith::format::read;
use guardsmith::model::Tuning;

/// At 60 Hz the script parries on tick 120, blocks on 240 and is hit on 360: 14 damage in all.
const DRILL: &str = r#"(
    version: 1,
    name: "Drill",
    runs: 20,
    values: (
        parryWindow: 0.15, guardReduction: 0.8, guardMeter: 60.0, meterRegen: 15.0, breakTime: 1.2, lowerTime: 0.3,
    ),
    fights: [
        (
            name: "Yard",
            duration: 10.0,
            attacks: [
                (at: 2.0, damage: 20.0, attacker: "Knight", name: "Slash"),
                (at: 4.0, damage: 20.0, attacker: "Knight", name: "Chop"),
                (at: 6.0, damage: 10.0, attacker: "Rogue", name: "Stab"),
            ],
            holds: [(from: 1.9, to: 2.2), (from: 3.5, to: 4.3)],
        ),
    ],
    goals: [
        (name: "Little gets through", fight: "Yard", player: "script", metric: "damageThrough", max: 15.0),
        (name: "Learnable", fight: "Yard", player: "average", metric: "parryShare", min: 0.3),
    ],
)"#;

fn drill() -> Tuning {
    read::parse(DRILL.as_bytes(), None).unwrap().tuning
}

fn drill_with(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = drill();
    change(&mut tuning);
    tuning
}
