//! The command line that makes a sheet again.

use std::path::Path;

use crate::analysis::Baseline;
use crate::model::{Param, Tuning};

/// The OUT that `guardsmith report` shows in a sheet, so that the bytes do not depend on where it was written.
pub const SHEET_NAME: &str = "review.html";

/// What `guardsmith report` is told besides FILE and OUT.
#[derive(Clone, Copy, Debug, Default)]
pub struct Remake<'a> {
    pub variants: &'a [String],
    pub sets: &'a [(String, String)],
    pub against: Option<&'a Path>,
    pub against_variants: &'a [String],
    pub against_sets: &'a [(String, String)],
    pub against_name: Option<&'a str>,
}

/// The command for a sheet that the window makes, with its baseline spelt out so that it needs no second file.
/// `None` when the baseline differs from the document in something that no flag can say.
pub fn remake_command(
    document: &Tuning,
    variants: &[String],
    baseline: Option<&Baseline>,
    file: &Path,
) -> Option<String> {
    let remake = Remake { variants, ..Remake::default() };
    let Some(baseline) = baseline else { return Some(remake.command(file)) };
    let tuning = document.with_variants(variants);
    let account = |it: &Baseline| (it.differences(&tuning), it.applied_to(&tuning));
    // A view of some variants is named after them.
    let mut likely = document.combinations();
    likely.extend(document.variants.iter().map(|variant| vec![variant.name.clone()]));
    likely.retain(|names| names.iter().all(|name| baseline.rest.name.contains(name)));
    likely.extend([Vec::new(), variants.into()]);
    let wanted = account(baseline);
    let (against_variants, start) = likely.into_iter().find_map(|names| {
        let start = Baseline::of(&document.with_variants(&names));
        let spelt = Baseline { rest: start.rest.clone(), ..baseline.clone() };
        (account(&spelt) == wanted).then_some((names, start))
    })?;
    let mut against_sets = vec![("tickRate".into(), baseline.tick_rate.to_string())];
    let changed = Param::ALL.into_iter().filter(|&key| start.values.get(key) != baseline.values.get(key));
    against_sets.extend(changed.map(|key| (key.name().into(), baseline.values.get(key).to_string())));
    let refills = baseline.values.refill_while_recovering;
    if start.values.refill_while_recovering != refills {
        against_sets.push(("refillWhileRecovering".into(), refills.to_string()));
    }
    let (against_variants, against_sets, against_name) = (&against_variants, &against_sets, Some(&*baseline.name));
    Some(Remake { against_variants, against_sets, against_name, ..remake }.command(file))
}

impl Remake<'_> {
    pub fn command(&self, file: &Path) -> String {
        let assignment = |(key, value): &(String, String)| format!("{key}={value}");
        let mut words = vec!["guardsmith report".into(), quoted(&path(file)), SHEET_NAME.into()];
        words.extend(self.variants.iter().map(|name| option("variant", name)));
        words.extend(self.sets.iter().map(|set| option("set", &assignment(set))));
        words.extend(self.against.map(|other| option("against", &path(other))));
        words.extend(self.against_variants.iter().map(|name| option("against-variant", name)));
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

/// A flag and its value, as a shell needs them.
pub fn option(flag: &str, value: &str) -> String {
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
