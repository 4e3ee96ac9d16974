use clap::Args;

use super::Outcome;

/// Play each encounter in the arena with five simple habits
#[derive(Args)]
pub struct Spar {}

impl Spar {
    pub fn run(self) -> Outcome {
        Err("this command is not built yet".into())
    }
}
