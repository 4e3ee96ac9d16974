use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::page::Page;
use super::{Outcome, Status};
use crate::engines::Engine;
use crate::host::{InstallError, install, install_replacing};

/// Write the C#, Godot or C runtime into a game's project
#[derive(Args)]
#[command(after_help = "\
Run it again to update the files that you have not edited.

Examples:
  guardsmith runtime csharp Assets/Guardsmith
  guardsmith runtime godot my_game/guardsmith
  guardsmith runtime c Source/MyGame")]
pub struct Runtime {
    /// The game's language
    engine: Engine,
    /// The folder to write into; it is made if need be
    dir: PathBuf,
    /// Also replace files that you have edited or written, except the Unity sample
    #[arg(long)]
    force: bool,
}

impl ValueEnum for Engine {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.title()))
    }
}

impl Runtime {
    pub fn run(self) -> Outcome {
        let write = if self.force { install_replacing } else { install };
        let installed = match write(self.engine, &self.dir) {
            Err(error @ InstallError::WouldReplace { .. }) => return Err(format!("{error}; --force goes ahead").into()),
            written => written?,
        };
        let mut page = Page::default();
        for path in &installed.up_to_date {
            page.line(format!("Installed {}", path.display()));
        }
        if let Some(note) = installed.note_on_kept() {
            page.line(note);
        }
        page.print()?;
        Ok(Status::Done)
    }
}
