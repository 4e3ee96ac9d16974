//! Writes tuning files and presets: the same bytes for the same document, laid out to diff and merge well.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::Value;

use super::records::{self, PresetFile, TuningFile, migrate};
use super::syntax::parse::parse;
use super::syntax::print::{Source, print};
use super::syntax::revise::revise;
use super::syntax::tree::{Item, Node};
use super::syntax::{text, tokens};
use super::{Format, Kind, read};
use crate::model::Tuning;

fn saved(file: impl Serialize) -> Value {
    serde_json::to_value(file).expect("every key is text")
}

fn afresh(file: impl Serialize, format: Format) -> String {
    print(&Item::new("", Node::from(&saved(file))), format, None)
}

pub fn tuning(tuning: &Tuning, format: Format) -> String {
    afresh(TuningFile::from(tuning), format)
}

pub fn preset(tuning: &Tuning, format: Format) -> String {
    afresh(PresetFile::from(tuning), format)
}

/// Where a tuning is saved, as seen from the file that it was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// It keeps its layout too, unless it is of an older version.
    SameFile,
    OtherFile,
}

/// `tuning`, as a change to the file `original` that it was read from. What did not change keeps its comments, order and
/// spelling, and defaults that were left out stay so. If `original` is no tuning, this is [`tuning`].
pub fn revised(original: &[u8], changed: &Tuning, format: Format, destination: Destination) -> String {
    let text = try_revising(original, changed, format, destination).unwrap_or_else(|| tuning(changed, format));
    if destination == Destination::OtherFile {
        return text;
    }
    let mark = if original.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let has_windows_lines = original.windows(2).any(|pair| pair == b"\r\n");
    mark.to_owned() + &if has_windows_lines { text.replace('\n', "\r\n") } else { text }
}

fn try_revising(original: &[u8], changed: &Tuning, format: Format, destination: Destination) -> Option<String> {
    let decoded = text::decode(original).ok()?;
    let (text, own_format) = (&*decoded.text, tokens::sniff(&decoded.text));
    let mut root = parse(text, own_format).ok()?;
    let mut loaded = records::read(&mut root.node).ok().filter(|loaded| loaded.kind == Kind::Tuning)?;
    let is_upgrade = migrate::state_newest_version(&mut root.node);
    // The tick rate goes first, since it changes what the file's counts of frames mean.
    if loaded.tuning.tick_rate != changed.tick_rate {
        root.node.set(
            "tickRate",
            Node::Whole(changed.tick_rate.into()),
            &["typicalHit", "values", "enemies", "fights"],
        );
        loaded = records::read(&mut root.node).ok()?;
    }
    revise(&mut root, &saved(TuningFile::from(&loaded.tuning)), &saved(TuningFile::from(changed)));
    // A program's output on one line has no layout worth keeping, and could never be merged.
    let has_layout = text.lines().nth(2).is_some() || loaded.tuning == *changed;
    let may_keep_layout = destination == Destination::SameFile && !is_upgrade && has_layout;
    // A layout can leave no room for an item, as after a comment in a list on one line. So each is read back.
    [true, false].into_iter().filter(|&keeps_layout| may_keep_layout || !keeps_layout).find_map(|keeps_layout| {
        let text = print(&root, format, (format == own_format).then_some(Source { text, keeps_layout }));
        read::parse(text.as_bytes(), Some(format)).is_ok_and(|read| read.tuning == *changed).then_some(text)
    })
}

/// Whether replacing the file `old` by `new` would lose a comment, as that on a move that was deleted.
pub fn drops_comments(old: &[u8], new: &str) -> bool {
    let (Ok(old), Ok(new)) = (text::decode(old), text::decode(new.as_bytes())) else { return false };
    let [old, new] = [&old.text, &new.text].map(|it| HashSet::<_>::from_iter(tokens::comments(it, tokens::sniff(it))));
    !old.is_subset(&new)
}
