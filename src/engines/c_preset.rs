//! A preset as a C header, for games that have no JSON parser.

use std::fmt::Write;

use super::checksum;
use crate::model::{Param, Tuning};

/// Later versions recognise their forerunners' headers by this line, so its words are fixed.
const FIRST_LINE: &str = "// A guard preset, exported by Guardsmith. The next export replaces this file.";

/// C99 promises strings of 4,095 bytes, and a character takes up to four.
const NAME_CHARACTERS: usize = 1_000;

/// The text of `FILE_STEM.guard.h`, which defines the constant `guardsmith_preset_FILE_STEM`.
pub fn header(tuning: &Tuning, file_stem: &str) -> String {
    let values = tuning.values;
    let number = |param: Param| {
        let is_unset = param == Param::LowerAfterParry && !values.has(param);
        format!("{:?}, // {}", if is_unset { 0.0 } else { values.get(param) }, param.name())
    };
    let switch = format!("{}, // refillWhileRecovering", values.refill_while_recovering);
    let (rules, newer): (Vec<_>, Vec<_>) = Param::RULES.into_iter().partition(|rule| rule.row().preset_version <= 2);
    let is_set = |param: Param| format!("{}, // whether {} is set", values.has(param), param.name());
    let guard: Vec<_> =
        Param::SIX.map(number).into_iter().chain([switch]).chain(rules.into_iter().map(number)).collect();
    // An older guardsmith.h has no fields for these, and still takes a preset that leaves them off.
    let newer: Vec<_> = newer.into_iter().map(number).chain([is_set(Param::LowerAfterParry)]).collect();
    let [guard, newer] = [guard, newer].map(|fields| fields.join("\n        "));
    let settings = [Param::SETTINGS.map(number), Param::SETTINGS.map(is_set)].concat().join("\n    ");
    let (constant, name, rate) = (constant_name(file_stem), literal(&tuning.name), tuning.tick_rate);
    let definition = format!(
        "static const guardsmith_preset {constant} = {{
    {name},
    {rate}, // tickRate
    {{
        {guard}
#if GUARDSMITH_NEWEST_VERSION >= 3
        {newer}
#endif
    }},
    {settings}
}};"
    );
    // By content: with the name alone, the second of two presets of one name would be passed over in silence.
    let once = format!("GUARDSMITH_PRESET_{:016X}", checksum(&definition));
    let version = values.preset_version();
    format!(
        "{FIRST_LINE}

#ifndef {once}
#define {once}

#include \"guardsmith.h\"

#if GUARDSMITH_NEWEST_VERSION < {version}
#error \"This preset is version {version}: update guardsmith.h with `guardsmith runtime c`\"
#endif

{definition}

#endif
"
    )
}

/// Whether these are the bytes of a header that an export wrote, and so may replace.
pub fn is_ours(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).starts_with(FIRST_LINE.as_bytes())
}

/// C++ reserves names with two underscores in a row, so a run of other marks becomes one.
fn constant_name(file_stem: &str) -> String {
    let spelt = |letter: char| if letter.is_ascii() { letter.into() } else { format!("u{:04x}", u32::from(letter)) };
    let stem: String = file_stem.chars().map(spelt).collect();
    let words: Vec<_> = stem.split(|mark: char| !mark.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    format!("guardsmith_preset_{}", words.join("_"))
}

/// Octal escapes end after three digits, unlike hexadecimal ones. `?` could start a trigraph.
fn literal(text: &str) -> String {
    let mut out = String::from('"');
    for byte in text.chars().take(NAME_CHARACTERS).collect::<String>().bytes() {
        match byte {
            b' '..=b'~' if !b"\"\\?".contains(&byte) => out.push(byte.into()),
            _ => write!(out, "\\{byte:03o}").expect("a string takes any text"),
        }
    }
    out + "\""
}
