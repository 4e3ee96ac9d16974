//! Which files an export writes, and which variants go into each.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::export::split_name;
use super::machine::{is_link, real_file};
use crate::model::{ExportTarget, Tuning};
use crate::units::wording::quoted;

/// Of a variant's name, in a file's name.
const MOST_LETTERS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Preset,
    Moves,
}

impl Contents {
    /// A table, `moves.json` or `NAME.moves.json` is for moves.
    pub fn of_path(path: &Path) -> Self {
        let name = format!(".{}", path.file_name().unwrap_or_default().to_string_lossy().to_lowercase());
        if [".csv", ".tsv", ".moves.json"].iter().any(|it| name.ends_with(it)) { Self::Moves } else { Self::Preset }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Planned {
    pub path: PathBuf,
    pub contents: Contents,
    pub variants: Vec<String>,
    /// Where it really goes, as it is shown and agreed to: behind any links, and with `*` for every combination.
    pub place: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    #[error("{} is to get a file for every combination of variants, but the tuning has no variants", path.display())]
    NoVariants { path: PathBuf },
    #[error("{one} and {other} would both be exported to {}, so nothing was written; {remedy}", path.display())]
    Clash { one: String, other: String, path: PathBuf, remedy: &'static str },
}

impl Planned {
    pub fn one(path: &Path, variants: &[String]) -> Self {
        Self { path: path.into(), contents: Contents::of_path(path), variants: variants.into(), place: real_file(path) }
    }

    /// A file for every combination: `hero.guard.json` gives `hero.tower.easy.guard.json`.
    pub fn all(path: &Path, tuning: &Tuning) -> Result<Vec<Self>, PlanError> {
        let (pattern, contents) = (real_file(&with_words(path, "*")), Contents::of_path(path));
        let planned = |variants: Vec<String>| {
            let path = combination_path(path, &variants);
            Self { place: if is_link(&path) { real_file(&path) } else { pattern.clone() }, path, contents, variants }
        };
        let files: Vec<_> = tuning.combinations().into_iter().map(planned).collect();
        if files.is_empty() {
            return Err(PlanError::NoVariants { path: path.into() });
        }
        distinct(files, "rename one of the variants")
    }

    /// The files of a remembered target, which lies at `path`.
    pub fn of(target: &ExportTarget, path: &Path, tuning: &Tuning) -> Result<Vec<Self>, PlanError> {
        if target.all_variants { Self::all(path, tuning) } else { Ok(vec![Self::one(path, &target.variants)]) }
    }

    /// Drops repeats, and refuses two different presets for one file, however its path is spelt.
    pub fn without_clashes(files: Vec<Self>) -> Result<Vec<Self>, PlanError> {
        distinct(files, "give one of them another path")
    }

    /// "the base values", or the variants' names.
    fn described(&self) -> String {
        if self.variants.is_empty() { "the base values".into() } else { quoted(&self.variants.join(", ")) }
    }

    fn is_same_preset(&self, other: &Self) -> bool {
        self.variants.len() == other.variants.len() && self.variants.iter().all(|name| other.variants.contains(name))
    }
}

fn distinct(files: Vec<Planned>, remedy: &'static str) -> Result<Vec<Planned>, PlanError> {
    let (mut kept, mut taken) = (Vec::<Planned>::new(), HashMap::new());
    for file in files {
        let real = real_file(&file.path).to_string_lossy().into_owned();
        let key = if cfg!(any(windows, target_os = "macos")) { real.to_lowercase() } else { real };
        match kept.get(*taken.entry(key).or_insert(kept.len())) {
            None => kept.push(file),
            Some(first) if first.is_same_preset(&file) => {}
            Some(first) => {
                let (one, other) = (first.described(), file.described());
                return Err(PlanError::Clash { one, other, path: file.path, remedy });
            }
        }
    }
    Ok(kept)
}

/// The file that a combination gets in an export of all variants to `path`.
pub fn combination_path(path: &Path, variants: &[String]) -> PathBuf {
    with_words(path, &variants.iter().map(|name| file_word(name)).collect::<Vec<_>>().join("."))
}

fn with_words(path: &Path, words: &str) -> PathBuf {
    let (stem, ending) = split_name(path);
    path.with_file_name(format!("{stem}.{words}{ending}"))
}

/// Depends on the name alone, so that adding or reordering variants never gives a file to another one.
fn file_word(name: &str) -> String {
    let start = name.trim().chars().take(MOST_LETTERS).collect::<String>().to_lowercase();
    // "NG+" and "NG++" are two difficulties.
    let words = start.split(|letter: char| !letter.is_alphanumeric() && letter != '+').filter(|word| !word.is_empty());
    match words.collect::<Vec<_>>().join("-") {
        word if word.is_empty() => start.chars().map(|mark| format!("u{:x}", u32::from(mark))).collect(),
        // An export never writes a file that is named as a tuning.
        word if word == "tuning" => "tuning-variant".into(),
        word => word,
    }
}
