//! Reads a game's log, or a folder of them.

use std::path::{Path, PathBuf};

use super::{files_in, in_words, is_dir, read_file_up_to};
use crate::format::table::TableError;
use crate::format::table::log::{LOG_BYTES, LogFile};
use crate::model::Problem;

pub type LogFiles = Result<Vec<LogFile>, TableError>;

/// Stops once the files are past the size limit, which the log's reader then reports.
pub fn read_logs(path: &Path) -> LogFiles {
    let (mut files, mut size) = (Vec::new(), 0);
    for path in logs_at(path).map_err(|problem| TableError::from(problem).in_file(path))? {
        let bytes = read_file_up_to(&path, LOG_BYTES).map_err(|problem| TableError::from(problem).in_file(&path))?;
        size += bytes.len();
        files.push(LogFile { name: path.display().to_string(), bytes });
        if size > LOG_BYTES {
            break;
        }
    }
    Ok(without_earlier_saves(files))
}

/// A kit saves all of a tester's attempts each time, so a file that another begins with would count them twice.
fn without_earlier_saves(files: Vec<LogFile>) -> Vec<LogFile> {
    let mut order = Vec::from_iter(0..files.len());
    order.sort_by_key(|&index| &files[index].bytes);
    let mut is_earlier = vec![false; files.len()];
    for pair in order.windows(2) {
        is_earlier[pair[0]] = files[pair[1]].bytes.starts_with(&files[pair[0]].bytes);
    }
    files.into_iter().zip(is_earlier).filter_map(|(file, is_earlier)| (!is_earlier).then_some(file)).collect()
}

/// The file itself, or a folder's tables in the order of their names, with `9.csv` ahead of `10.csv`.
pub(super) fn logs_at(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    const ENDINGS: [&str; 6] = ["csv", "tsv", "txt", "log", "xlsx", "ods"];
    if !is_dir(path) {
        return Ok(vec![path.into()]);
    }
    let entries = files_in(path).map_err(|error| Problem::new(format!("cannot be read: {}", in_words(&error))))?;
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_table = |path: &PathBuf| {
        let name = name(path);
        let has_ending = name.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending));
        has_ending && !name.starts_with(['.', '~'])
    };
    let mut paths: Vec<PathBuf> = entries.into_iter().filter(is_table).collect();
    paths.sort_by_cached_key(|path| {
        let name = name(path);
        let runs = name.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
        Vec::from_iter(runs.map(|run| (run.len(), run.to_vec())))
    });
    Ok(paths)
}
