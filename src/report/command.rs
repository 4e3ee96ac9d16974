//! The command line that makes a sheet again.

use std::path::Path;

use crate::analysis::Baseline;
use crate::model::Param;

/// The OUT that `guardsmith report` shows in a sheet, so that the bytes do not depend on where it was written.
pub const SHEET_NAME: &str = "review.html";

/// What `guardsmith report` is told besides FILE and OUT.
#[derive(Clone, Copy, Debug, Default)]
pub struct Remake<'a> {
    pub variants: &'a [String],
    pub sets: &'a [(String, String)],
    pub against: Option<&'a Path>,
    pub against_variant: Option<&'a str>,
    pub against_sets: &'a [(String, String)],
    pub against_name: Option<&'a str>,
}

pub fn remake_command(
    file: &Path,
    out: &Path,
    against: Option<&Path>,
    variants: &[String],
    sets: &[(String, String)],
) -> String {
    Remake { variants, sets, against, ..Remake::default() }.command(file, out)
}

/// Spells the baseline out, so that it needs no file.
pub fn remake_command_for(file: &Path, out: &Path, variants: &[String], baseline: Option<&Baseline>) -> String {
    let mut against_sets = Vec::new();
    if let Some(Baseline { values, tick_rate, .. }) = baseline {
        against_sets.push(("tickRate".into(), tick_rate.to_string()));
        against_sets.extend(Param::SIX.map(|key| (key.name().into(), values.get(key).to_string())));
        against_sets.push(("refillWhileRecovering".into(), values.refill_while_recovering.to_string()));
    }
    let against_name = baseline.map(|baseline| baseline.name.as_str());
    Remake { variants, against_sets: &against_sets, against_name, ..Remake::default() }.command(file, out)
}

impl Remake<'_> {
    pub fn command(&self, file: &Path, out: &Path) -> String {
        let assignment = |(key, value): &(String, String)| format!("{key}={value}");
        let mut words = vec!["guardsmith report".into(), quoted(&path(file)), quoted(&path(out))];
        words.extend(self.variants.iter().map(|name| option("variant", name)));
        words.extend(self.sets.iter().map(|set| option("set", &assignment(set))));
        words.extend(self.against.map(|other| option("against", &path(other))));
        words.extend(self.against_variant.map(|name| option("against-variant", name)));
        words.extend(self.against_sets.iter().map(|set| option("against-set", &assignment(set))));
        words.extend(self.against_name.map(|name| option("against-name", name)));
        words.join(" ")
    }
}

/// A word that starts with a hyphen would be taken for a flag.
fn path(path: &Path) -> String {
    let path = path.to_string_lossy();
    if path.starts_with('-') { format!("./{path}") } else { path.into() }
}

fn option(flag: &str, value: &str) -> String {
    format!("--{flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(value))
}

/// For a POSIX shell, or on Windows for PowerShell.
fn quoted(word: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || "_-./=:+%".contains(letter);
    if !word.is_empty() && word.chars().all(|letter| is_safe(letter) || cfg!(windows) && letter == '\\') {
        return word.into();
    }
    format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}
