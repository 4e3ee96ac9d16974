//! Keeps commands from writing over something that they were not meant to.

use std::path::Path;

use super::input::InputFile;
use super::{Refusal, terminal};
use crate::format::read::{self, Resemblance};
use crate::format::write::{self, Destination};
use crate::format::{Format, Kind};
pub use crate::host::same_file;
use crate::host::{Seen, back_up, is_file, relative_target, resolve_target};
use crate::model::{Tuning, limits, validate};

/// What a file holds now: nothing if it is missing, or is a pipe or a device.
fn contents(path: &Path) -> Result<(Seen, Vec<u8>), Refusal> {
    Ok(Seen::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?)
}

/// Refuses a name with none of these endings, and a file that holds a tuning or a preset under such a name.
/// Call it ahead of the work, and write through what it returns.
pub fn check_output(path: &Path, endings: &[&str]) -> Result<Seen, Refusal> {
    if !path.extension().is_some_and(|ending| endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted))) {
        return Err(format!("{}: the name must end in .{}", path.display(), endings[0]).into());
    }
    let (seen, old) = contents(path)?;
    match read::resemblance(&old) {
        Resemblance::Other => Ok(seen),
        _ => Err(format!("{} is a tuning file or a preset, so it was left alone", path.display()).into()),
    }
}

/// Where a command saves a changed tuning. It is looked at ahead of the work, so that a bad name costs no wait.
pub struct TuningDestination<'a> {
    seen: Seen,
    old: Vec<u8>,
    format: Format,
    source: &'a InputFile,
    may_replace: bool,
}

impl<'a> TuningDestination<'a> {
    pub fn new(path: &'a Path, source: &'a InputFile, force: bool) -> Result<Self, Refusal> {
        let name = path.display();
        let format =
            Format::of_path(path).ok_or_else(|| format!("{name}: a tuning file's name must end in .ron or .json"))?;
        let is_source = same_file(path, &source.path);
        let (seen, old) = contents(path)?;
        let is_preset = matches!(read::resemblance(&old), Resemblance::Preset | Resemblance::NewerPreset);
        if is_preset || is_source && source.loaded.kind == Kind::Preset {
            return Err(format!("{name} is a preset, which a game may load; use a name such as NAME.tuning.ron").into());
        }
        // The source was read a moment before this, and a change in that moment counts too.
        let is_as_read = || read::parse(&old, Format::of_path(&source.path)).is_ok_and(|now| now == source.loaded);
        if is_source && is_file(path) && !is_as_read() {
            return Err(format!("something else changed {name} in the meantime, so it was left alone").into());
        }
        Ok(Self { seen, old, format, source, may_replace: force || is_source })
    }

    /// Saves `tuning`, whose export targets are given as seen from the source.
    pub fn save(&self, mut tuning: Tuning) -> Result<(), Refusal> {
        let (from, to) = (&self.source.path, self.seen.path());
        for target in &mut tuning.exports {
            let meant = resolve_target(from, &target.path);
            if resolve_target(to, &target.path) != meant {
                target.path = relative_target(to, &meant);
            }
        }
        validate(&tuning)?;
        self.seen.check()?;
        let destination = if same_file(from, to) { Destination::SameFile } else { Destination::OtherFile };
        let (old, new) = (&self.old, write::revised(&self.source.loaded.bytes, &tuning, self.format, destination));
        if new.len() > limits::FILE_BYTES {
            return Err(format!("{} was not written: {}", to.display(), limits::too_large()).into());
        }
        let earlier = read::parse(old, Some(self.format));
        if earlier.as_ref().is_ok_and(|earlier| earlier.tuning == tuning) {
            return Ok(());
        }
        if !old.trim_ascii().is_empty() {
            if !self.may_replace {
                return Err(format!("{} exists, and was left alone; --force replaces it", to.display()).into());
            }
            let loss = match earlier {
                Ok(_) => write::drops_comments(old, &new).then_some("has hand-written comments that saving drops"),
                Err(_) => Some("cannot be read as a tuning file"),
            };
            if let Some(loss) = loss {
                terminal::warn(&format!("{} {loss}; a copy is kept as {}", to.display(), back_up(to)?.display()));
            }
        }
        Ok(self.seen.replace(new.as_bytes())?)
    }
}
