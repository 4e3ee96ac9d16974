//! The Enemies workspace: its tables, and what their edits do to the rest of a tuning.

mod boss;
mod references;
mod tables;

use guardsmith::format::read;
use guardsmith::model::Tuning;

const KEEP: &str = r#"(
    name: "Keep",
    runs: 10,
    values: (
        parryWindow: 0.15, guardReduction: 0.8, guardMeter: 60.0, meterRegen: 15.0, breakTime: 1.2, lowerTime: 0.3,
    ),
    variants: [(name: "Hard", scale: (enemyDamage: 1.5))],
    enemies: [
        (
            name: "Knight",
            moves: [
                (name: "Slash", damage: 20, startup: 0.5),
                (name: "Return", damage: 15, startup: 0.3, weight: 0),
                (name: "Slam", damage: 40, startup: 1.0, unblockable: true),
            ],
            combos: [(name: "One-two", moves: ["Slash", "Return"])],
        ),
        (name: "Rogue", moves: [(name: "Stab", damage: 10)]),
    ],
    fights: [
        (name: "Gate", duration: 20, enemies: [(enemy: "Knight"), (enemy: "Rogue", angle: 40)]),
        (name: "Rogue", duration: 10, enemies: [(enemy: "Rogue")]),
        (
            name: "Yard",
            duration: 8,
            attacks: [
                (at: 1, attacker: "Knight", move: "Slash"),
                (at: 3, attacker: "Knight 2", move: "Slash", damage: 25),
                (at: 5, attacker: "Guard", damage: 5),
            ],
        ),
    ],
    goals: [(name: "Fair", fight: "Rogue", player: "average", metric: "deathShare", max: 0.5)],
)"#;

fn keep() -> Tuning {
    read::parse(KEEP.as_bytes(), None).unwrap().tuning
}

fn move_names(tuning: &Tuning, enemy: usize) -> Vec<&str> {
    tuning.enemies[enemy].moves.iter().map(|it| it.name.as_str()).collect()
}
