use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const DUEL: &str = "duel.tuning.json";

/// A parry, a block, a hit from behind and a break, with goals that bound the window and the meter.
pub fn duel() -> Value {
    json!({
        "name": "Duel", "runs": 100,
        "players": { "averageError": 0.075 },
        "reasons": { "parryWindow": "Feels fair." },
        "variants": [{ "name": "Easy", "values": { "guardReduction": 0.9 } }],
        "fights": [
            {
                "name": "Sword", "duration": 6,
                "attacks": [
                    { "at": 1, "damage": 20, "name": "Slash" },
                    { "at": 2, "damage": 20 },
                    { "at": 3, "damage": 10, "angle": 180 },
                    { "at": 4, "damage": 50 },
                ],
                "holds": [{ "from": 0.9, "to": 4.5 }],
            },
            { "name": "Lone", "duration": 2, "attacks": [{ "at": 1, "damage": 20 }] },
        ],
        "goals": [
            { "name": "Learnable", "fight": "Lone", "player": "average", "metric": "parryShare", "min": 0.6 },
            { "name": "Not free", "fight": "Lone", "player": "average", "metric": "parryShare", "max": 0.9 },
            { "name": "Breaks once", "fight": "Sword", "metric": "breaks", "min": 1, "max": 1 },
        ],
    })
}

/// The duel with `name` wherever a person's text can go.
pub fn duel_named(name: &str) -> Value {
    let mut tuning = duel();
    for place in ["/name", "/reasons/parryWindow", "/fights/0/name", "/goals/2/fight", "/goals/0/name"] {
        *tuning.pointer_mut(place).unwrap() = name.into();
    }
    tuning["about"] = name.into();
    tuning["fights"][0]["attacks"][3] = json!({ "at": 4, "damage": 70, "name": name, "attacker": name });
    tuning
}

/// An empty folder, but for [`DUEL`], in which commands run.
pub struct Desk {
    folder: TempDir,
    /// Stands for the user's data folder.
    data: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self::with(&duel())
    }

    pub fn with(tuning: &Value) -> Self {
        let desk = Self { folder: TempDir::new().unwrap(), data: TempDir::new().unwrap() };
        desk.write(DUEL, tuning);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &(impl ToString + ?Sized)) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text.to_string()).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `line` is split at spaces, and `DUEL` stands for [`DUEL`].
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_guardsmith"));
        command.args(line.replace("DUEL", DUEL).split_whitespace()).current_dir(self.folder.path());
        command.env_remove("CLICOLOR_FORCE").env("GUARDSMITH_DATA_DIR", self.data.path());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).exits(0).json()
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert_has(&self.out, text);
        self
    }

    #[track_caller]
    pub fn refuses(self, cause: &str) {
        assert_has(&self.err, cause);
        assert_eq!(self.exits(2).out, "");
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn csv(&self) -> Vec<Vec<String>> {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(self.out.as_bytes());
        reader.deserialize().map(Result::unwrap).collect()
    }
}

/// Runs of spaces count as one, so that a test does not depend on a table's padding.
#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(squeezed.contains(part), "no {part:?} in:\n{text:.6000}");
}

/// One field of each item of a list.
pub fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
