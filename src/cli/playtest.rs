use clap::Args;

use super::Outcome;

/// Read a log of real presses, and show how they fell around the hits
#[derive(Args)]
pub struct Playtest {}

impl Playtest {
    pub fn run(self) -> Outcome {
        Err("this command is not built yet".into())
    }
}
