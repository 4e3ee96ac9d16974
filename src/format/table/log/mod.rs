//! A game's log: who pressed when, what the enemies did, and how each attempt ended.
//!
//! `columns` finds the header, `rows` reads the events, `clock` puts them in order and in seconds, and `attempts`
//! gathers them.

mod attempts;
mod clock;
mod columns;
mod events;
mod names;
mod rows;

pub use attempts::{Attempt, Hit, Press, Use};
pub use clock::nearest;
pub use events::{Ending, Outcome};

use std::path::Path;

use super::error::TableError;
use super::label::{Label, Parts};
use super::options::Options;
use super::role::Role;
use super::source::Source;
use crate::model::{Tuning, limits};
use crate::units::names::alike;
use crate::units::wording::{excerpt, quoted};
use columns::Columns;
use names::Cast;
use rows::Rows;

/// Of one log, or of a folder's together.
pub const LOG_BYTES: usize = 128 << 20;
pub const LOG_ROWS: usize = 4_000_000;

/// Each list of names may hold an empty one, for the rows that give none.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Log {
    /// In the order that they first appear.
    pub testers: Vec<String>,
    /// As the `enemy` column names them: see [`Self::enemy_of`].
    pub foes: Vec<String>,
    pub moves: Vec<LoggedMove>,
    pub sides: Vec<String>,
    /// The tick rate, where the header or the options state one.
    pub rate: Option<u32>,
    /// Each tester's are in the order that they were played.
    pub attempts: Vec<Attempt>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct LoggedMove {
    /// An index into the log's foes.
    pub foe: usize,
    pub name: String,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct LogFile {
    /// As messages should give it.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Is told of each stretch of bytes that has been read, and says whether to go on.
pub type OnProgress<'a> = &'a dyn Fn(usize) -> bool;

/// Reads files as one log, in their order. Of several, those that are no logs are passed over. There may be no hit yet.
///
/// Frames are counted at `rate`, unless a header or the options say otherwise.
pub fn read(
    files: &[LogFile],
    sheet: Option<&str>,
    options: &Options,
    rate: u32,
    on_progress: OnProgress,
) -> Result<Log, TableError> {
    if files.iter().map(|file| file.bytes.len()).sum::<usize>() > LOG_BYTES {
        return Err(TableError::new(format!("the log is too large: the size limit is {} MB", LOG_BYTES >> 20)));
    }
    let (mut reader, mut strangers) = (Reader::new(options, rate, on_progress), Vec::new());
    // A game that has only just started may not have written its header yet.
    for LogFile { name, bytes } in files.iter().filter(|file| !file.bytes.is_empty()) {
        let in_file = |error: TableError| error.in_file(Path::new(name));
        let source = Source::open(without_cut_letter(bytes), sheet, LOG_BYTES);
        match source.and_then(|source| Ok((Columns::find(&source)?, source))) {
            Ok((columns, source)) => {
                let warnings = reader.add(&source, &columns).map_err(in_file)?;
                let named = |warning| if files.len() > 1 { format!("{}: {warning}", short(name)) } else { warning };
                reader.log.warnings.extend(warnings.into_iter().map(named));
            }
            Err(error) => strangers.push(in_file(error)),
        }
    }
    if !files.is_empty() && strangers.len() == files.len() {
        return Err(strangers.swap_remove(0));
    }
    let passed_over = strangers.iter().map(|error| {
        let name = error.path.as_deref().and_then(Path::to_str).unwrap_or_default();
        format!("{} was passed over: {}", short(name), error.cause)
    });
    reader.log.warnings.splice(0..0, passed_over);
    Ok(reader.finish())
}

fn short(path: &str) -> String {
    excerpt(path.rsplit(['/', '\\']).next().unwrap_or(path)).into()
}

/// A game may be killed halfway through a letter, which would make the whole file look like another encoding.
fn without_cut_letter(bytes: &[u8]) -> &[u8] {
    match str::from_utf8(bytes) {
        Err(error) if error.error_len().is_none() => &bytes[..error.valid_up_to()],
        _ => bytes,
    }
}

impl Source {
    /// Whether it has a log's columns, and not only by chance: an attack table may have an `Event` column too.
    pub fn is_log(&self) -> bool {
        Columns::find(self).is_ok_and(|columns| {
            let is_damage = |header: &String| Label::of(header).is_some_and(|label| label.role == Role::Damage);
            Parts::of(&columns.headers[columns.tester]).title == "tester"
                || !columns.headers.iter().any(is_damage)
                || rows::has_press(self, &columns)
        })
    }

    pub fn as_log_file(&self, name: &str) -> LogFile {
        LogFile { name: name.into(), bytes: self.text.clone().into_bytes() }
    }

    /// As [`read`], for one file, which must have a hit.
    pub fn read_log(&self, options: &Options, rate: u32) -> Result<Log, TableError> {
        let mut reader = Reader::new(options, rate, &|_| true);
        reader.log.warnings = reader.add(self, &Columns::find(self)?)?;
        reader.finish().with_hits()
    }
}

impl Log {
    pub fn with_hits(self) -> Result<Self, TableError> {
        if self.attempts.iter().all(|attempt| attempt.hits.is_empty()) {
            return Err(TableError::new("the log has no hit, so there is nothing to measure the presses against"));
        }
        Ok(self)
    }

    /// "Knight" for "Knight 2", which is a second Knight unless the tuning has an enemy of that very name.
    pub fn enemy_of(&self, foe: usize, tuning: &Tuning) -> &str {
        let name = &self.foes[foe];
        let is_tuned = |name: &str| tuning.enemies.iter().any(|enemy| alike(&enemy.name, name));
        let is_known = |stem: &str| is_tuned(stem) || self.foes.iter().any(|other| alike(other, stem));
        let stem = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u16>().is_ok_and(|number| number > 1));
        stem.map(|(stem, _)| stem).filter(|stem| !is_tuned(name) && is_known(stem)).unwrap_or(name)
    }
}

struct Reader<'a> {
    options: &'a Options,
    rate: u32,
    on_progress: OnProgress<'a>,
    cast: Cast,
    rows_left: usize,
    log: Log,
}

impl<'a> Reader<'a> {
    fn new(options: &'a Options, rate: u32, on_progress: OnProgress<'a>) -> Self {
        Self { options, rate, on_progress, cast: Cast::default(), rows_left: LOG_ROWS, log: Log::default() }
    }

    /// Returns the file's warnings.
    fn add(&mut self, source: &Source, columns: &Columns) -> Result<Vec<String>, TableError> {
        let stated = self.options.fps.or(columns.fps);
        if stated.is_some_and(|rate| rate > limits::TICK_RATE) {
            let cause = format!("the tick rate is past the limit of {}", limits::TICK_RATE);
            return Err(columns.fault(columns.time, cause).in_row(columns.row));
        }
        self.log.rate = self.log.rate.or(stated);
        let fps = stated.unwrap_or(self.rate);
        let mut rows = Rows::new(columns, columns.unit.or(self.options.unit), fps, &mut self.cast);
        rows.read(&source.text, &mut self.rows_left, self.on_progress)?;
        let (has_unit, mut warnings) = (rows.has_unit(), rows.warnings());
        let mut sessions = clock::in_order(rows.sessions, &mut warnings);
        if !has_unit {
            warnings.extend(clock::settle_unit(&mut sessions, fps));
        }
        self.log.attempts.extend(attempts::gather(sessions, &mut self.cast)?);
        warnings.extend(source.warning.clone());
        Ok(warnings)
    }

    fn finish(self) -> Log {
        const MOST_WARNINGS: usize = 12;
        let Self { cast, mut log, .. } = self;
        if log.warnings.len() > MOST_WARNINGS {
            let rest = log.warnings.split_off(MOST_WARNINGS - 1);
            log.warnings.push(format!("and {} more notes, starting with {}", rest.len(), quoted(&rest[0])));
        }
        cast.name(log)
    }
}
