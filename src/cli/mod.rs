//! The command line: one file a command, and what they share.

mod against;
mod check;
mod destination;
mod diff;
mod export;
mod import;
mod input;
mod json;
mod page;
mod players;
mod playtest;
mod ranges;
mod report;
mod runtime;
mod schema;
mod share;
mod simulate;
mod solve;
mod spar;
mod terminal;
mod vectors;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::host::{self, Opening};
use input::Overrides;

const AFTER_HELP: &str = "\
Examples:
  guardsmith duel.tuning.ron
  guardsmith check duel.tuning.ron --set parryWindow=12f
  guardsmith export duel.tuning.ron game/duel.guard.json

Exit status: 0 done; 1 a check or goal fails, an export is stale, or no solution was found; 2 bad input or usage.";

/// Tune a game's block-and-guard mechanic. With no command, opens the editor.
#[derive(Parser)]
#[command(name = "guardsmith", version, args_conflicts_with_subcommands = true, max_term_width = 110)]
#[command(after_help = AFTER_HELP)]
struct Arguments {
    /// A tuning file or preset to open in the editor
    file: Option<PathBuf>,
    /// Open it with a value or tickRate changed, as in parryWindow=9f; repeatable
    #[arg(long, value_name = "KEY=VALUE", value_parser = input::assignment, requires = "file")]
    set: Vec<(String, String)>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Simulate(simulate::Simulate),
    Check(check::Check),
    Export(export::Export),
    Players(players::Players),
    Ranges(ranges::Ranges),
    Solve(solve::Solve),
    Diff(diff::Diff),
    Report(report::Report),
    Share(share::Share),
    Import(import::Import),
    Spar(spar::Spar),
    Playtest(playtest::Playtest),
    Vectors(vectors::Vectors),
    Runtime(runtime::Runtime),
    Schema(schema::Schema),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Simulate(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Players(command) => command.run(),
            Self::Ranges(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Share(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Spar(command) => command.run(),
            Self::Playtest(command) => command.run(),
            Self::Vectors(command) => command.run(),
            Self::Runtime(command) => command.run(),
            Self::Schema(command) => command.run(),
        }
    }
}

/// How a command that had good input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    Failed = 1,
}

/// Bad input or usage: it is printed, and the exit status is 2. Any error, and any message, converts to it.
type Refusal = Box<dyn std::error::Error>;
type Outcome = Result<Status, Refusal>;

const REFUSED: u8 = 2;

/// Does what the process's arguments ask. With no command, that is to call `open_editor`; if the editor does not start,
/// `explain` is told why as well as standard error.
pub fn run(open_editor: impl FnOnce(Option<Opening>) -> Result<(), String>, explain: impl FnOnce(&str)) -> ExitCode {
    let Arguments { file, set, command } = Arguments::try_parse().unwrap_or_else(|error| usage_error(error).exit());
    let wants_editor = command.is_none();
    let outcome = match command {
        Some(command) => command.run(),
        None => file.map(|path| opening(path, set)).transpose().and_then(|opening| {
            open_editor(opening)?;
            Ok(Status::Done)
        }),
    };
    match outcome {
        Ok(status) => ExitCode::from(status as u8),
        Err(refusal) => {
            terminal::error(&refusal.to_string());
            if wants_editor {
                explain(&refusal.to_string());
            }
            ExitCode::from(REFUSED)
        }
    }
}

fn opening(path: PathBuf, set: Vec<(String, String)>) -> Result<Opening, Refusal> {
    let loaded = input::load(&path).map_err(|refusal| match misspelt_command(&path.to_string_lossy()) {
        Some(command) if !host::exists(&path) => format!("{refusal} (did you mean the command \"{command}\"?)").into(),
        _ => refusal,
    })?;
    let overrides = Overrides { set, variant: Vec::new() };
    let overridden = (!overrides.set.is_empty()).then(|| overrides.view(&loaded.tuning)).transpose()?;
    Ok(Opening { path, overridden })
}

/// A misspelt command is taken for FILE, so the parser blames the word after it.
fn usage_error(error: clap::Error) -> clap::Error {
    let word = std::env::args_os().nth(1).unwrap_or_default();
    let meant = misspelt_command(&word.to_string_lossy()).filter(|_| !host::exists(Path::new(&word)));
    meant.map_or(error, |command| {
        let message = format!("unknown command {word:?} (did you mean \"{command}\"?)");
        Arguments::command().error(ErrorKind::InvalidSubcommand, message)
    })
}

fn misspelt_command(word: &str) -> Option<String> {
    let mut program = Arguments::command();
    program.build();
    let names = program.get_subcommands().map(clap::Command::get_name);
    let (slips, name) = names.map(|name| (strsim::damerau_levenshtein(name, word), name)).min()?;
    (!word.starts_with('-') && (1..=2).contains(&slips)).then(|| name.into())
}
