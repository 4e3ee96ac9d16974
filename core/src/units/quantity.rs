//! Amounts as people type them: `0.15`, `150 ms`, `9f`, `80%`, `15/s`, `0,15`.

use super::wording::quoted;
use super::{Unit, ticks};

/// Text that is not an amount of the wanted unit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text} {reason}")]
pub struct QuantityError {
    text: String,
    reason: String,
}

/// Reads an amount of `unit`. A bare number is in the unit that files use: seconds, or a share of 1.
pub fn parse(text: &str, unit: Unit, rate: u32) -> Result<f64, QuantityError> {
    if unit == Unit::Switch {
        return switch(text).map(f64::from);
    }
    let text = if unit == Unit::Factor { text.trim().trim_start_matches(['×', 'x']) } else { text };
    let written = Written::read(text, None)?;
    match (unit, written.suffix.as_str()) {
        (Unit::Seconds, _) => written.seconds(TimeUnit::Seconds, rate),
        (Unit::Degrees, _) => written.degrees(),
        (_, "") | (Unit::PointsPerSecond, "/s" | "/sec" | "/second" | "persecond" | "asecond") => written.scaled(0),
        (Unit::Metres, "m") | (Unit::PointsPerSecond, "m/s") | (Unit::Factor, "x" | "×") => written.scaled(0),
        (Unit::Share | Unit::Factor, "%" | "percent") => written.scaled(-2),
        (Unit::Share, _) => Err(written.error("is not a share; write it as 0.8 or 80%")),
        (Unit::PointsPerSecond, _) => Err(written.error("is not an amount a second; write it as 15 or 15/s")),
        (Unit::Metres, _) => Err(written.error("is not a distance; write it in metres, as 1.5")),
        _ => Err(written.error("is not a plain number; write it with no unit, as 20")),
    }
}

pub fn switch(text: &str) -> Result<bool, QuantityError> {
    match text.trim().to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" | "1" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ => Err(QuantityError { text: quoted(text), reason: "is neither yes nor no".into() }),
    }
}

/// Reads an angle: `90`, `-45°`, `180 deg`.
pub fn degrees(text: &str) -> Result<f64, QuantityError> {
    Written::read(text, None)?.degrees()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    Seconds,
    Milliseconds,
    Frames,
}

impl TimeUnit {
    pub fn named(lowercase: &str) -> Option<Self> {
        match lowercase {
            "s" | "sec" | "secs" | "second" | "seconds" => Some(Self::Seconds),
            "ms" | "msec" | "msecs" | "millis" | "millisecond" | "milliseconds" => Some(Self::Milliseconds),
            "f" | "fr" | "frame" | "frames" | "tick" | "ticks" => Some(Self::Frames),
            _ => None,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Seconds => "seconds",
            Self::Milliseconds => "milliseconds",
            Self::Frames => "frames",
        }
    }
}

impl std::str::FromStr for TimeUnit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::named(&text.trim().to_lowercase()).ok_or_else(|| format!("{} is not frames, s or ms", quoted(text)))
    }
}

/// The seconds in a clock's reading: `0:01.5`, `1:02:03`.
pub fn clock(text: &str) -> Option<f64> {
    let (rest, seconds) = text.rsplit_once(':')?;
    let (hours, minutes) = rest.split_once(':').unwrap_or(("0", rest));
    let (seconds, decimals) = seconds.split_once(['.', ',']).unwrap_or((seconds, "0"));
    let whole = |digits: &str| digits.parse::<u32>().ok().filter(|_| all_digits(digits)).map(u64::from);
    let seconds = whole(seconds).filter(|&count| count < 60 && seconds.len() == 2 && all_digits(decimals))?;
    format!("{}.{decimals}", (whole(hours)? * 60 + whole(minutes)?) * 60 + seconds).parse().ok()
}

pub fn is_degrees(lowercase: &str) -> bool {
    matches!(lowercase, "°" | "º" | "deg" | "degs" | "degree" | "degrees")
}

/// A number and what follows it. The digits stay text so that a change of unit is exact.
pub struct Written<'a> {
    text: &'a str,
    /// With its sign, a decimal point and no grouping.
    digits: String,
    exponent: i32,
    /// In lower case, without spaces.
    pub suffix: String,
}

impl<'a> Written<'a> {
    /// `decimal_mark` settles forms such as `1,500`, where the caller knows it.
    pub fn read(text: &'a str, decimal_mark: Option<char>) -> Result<Self, QuantityError> {
        let text = text.trim();
        let fail = |reason: &str| QuantityError { text: quoted(text), reason: reason.into() };
        let narrow: String = text.chars().map(half_width).collect();
        let (sign, rest) = match narrow.strip_prefix(['-', '−', '–']) {
            Some(rest) => ("-", rest),
            None => ("", narrow.strip_prefix('+').unwrap_or(&narrow)),
        };
        let (number, rest) = rest.split_at(rest.find(|letter| !in_number(letter)).unwrap_or(rest.len()));
        let digits = plain_digits(number.trim(), decimal_mark).map_err(|reason| fail(&reason))?;
        let (exponent, rest) = exponent(rest);
        let suffix = rest.split_whitespace().collect::<String>().to_lowercase();
        Ok(Self { text, digits: format!("{sign}{digits}"), exponent, suffix })
    }

    /// The number times ten to the `power`.
    pub fn scaled(&self, power: i32) -> Result<f64, QuantityError> {
        match format!("{}e{}", self.digits, self.exponent.saturating_add(power)).parse::<f64>() {
            // Adding zero turns −0 into 0.
            Ok(value) if value.is_finite() => Ok(value + 0.0),
            _ => Err(self.error("is too large a number")),
        }
    }

    pub fn seconds(&self, bare_unit: TimeUnit, rate: u32) -> Result<f64, QuantityError> {
        match if self.suffix.is_empty() { Some(bare_unit) } else { TimeUnit::named(&self.suffix) } {
            Some(TimeUnit::Seconds) => self.scaled(0),
            Some(TimeUnit::Milliseconds) => self.scaled(-3),
            Some(TimeUnit::Frames) => {
                let frames = self.scaled(0)?;
                if frames.fract() != 0.0 {
                    return Err(self.error("is not a whole number of frames"));
                }
                if frames.abs() > f64::from(u32::MAX) {
                    return Err(self.error("is too many frames"));
                }
                Ok(ticks::to_seconds(frames.abs() as u32, rate.max(1)).copysign(frames))
            }
            None => Err(self.error("is not a time; write it as 0.15, 150ms or 9f")),
        }
    }

    pub fn degrees(&self) -> Result<f64, QuantityError> {
        if self.suffix.is_empty() || is_degrees(&self.suffix) {
            return self.scaled(0);
        }
        Err(self.error("is not an angle; write it in degrees, as 90"))
    }

    pub fn error(&self, reason: &str) -> QuantityError {
        QuantityError { text: quoted(self.text), reason: reason.into() }
    }
}

/// An East Asian input method types `０．５` for `0.5`.
pub fn half_width(letter: char) -> char {
    if ('！'..='～').contains(&letter) { char::from((letter as u32 - '！' as u32) as u8 + b'!') } else { letter }
}

/// Marks that only ever separate thousands.
fn groups(letter: char) -> bool {
    matches!(letter, ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' | '\'' | '’')
}

/// The digits and marks that `text` starts with, after any sign.
fn leading_number(text: &str) -> &str {
    let text = text.trim_start_matches(['-', '−', '–', '+', ' ']);
    &text[..text.find(|letter| !in_number(letter)).unwrap_or(text.len())]
}

fn in_number(letter: char) -> bool {
    letter.is_ascii_digit() || matches!(letter, '.' | ',') || groups(letter)
}

/// Whether a number's one mark could separate either thousands or decimals, as in `1,500` and `1.500`.
pub fn reads_two_ways(text: &str) -> bool {
    let parts = leading_number(text).trim().split_once(['.', ',']);
    parts.is_some_and(|(whole, rest)| is_first_group(whole) && is_group(rest))
}

/// The mark that starts a number's decimals, where there can be no doubt: the last, unless it is repeated.
pub fn decimal_mark_of(text: &str) -> Option<char> {
    let number = leading_number(text);
    let mark = number.chars().rfind(|&letter| matches!(letter, '.' | ','))?;
    (number.matches(mark).count() == 1 && !reads_two_ways(number)).then_some(mark)
}

fn is_first_group(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && !digits.starts_with('0') && all_digits(digits)
}

fn is_group(digits: &str) -> bool {
    digits.len() == 3 && all_digits(digits)
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn plain_digits(number: &str, decimal_mark: Option<char>) -> Result<String, String> {
    let mark = match decimal_mark {
        Some(mark) if reads_two_ways(number) => Some(mark),
        None if reads_two_ways(number) && number.contains(',') => {
            return Err(format!("is ambiguous; write {} or {}", number.replace(',', "."), number.replace(',', "")));
        }
        None if reads_two_ways(number) => Some('.'),
        _ => decimal_mark_of(number),
    };
    let (whole, decimals) = mark.and_then(|mark| number.split_once(mark)).unwrap_or((number, ""));
    let well_grouped = whole.chars().find(|letter| !letter.is_ascii_digit()).is_none_or(|separator| {
        let mut parts = whole.split(separator);
        parts.next().is_some_and(is_first_group) && parts.all(is_group)
    });
    if !well_grouped || !all_digits(decimals) || whole.len() + decimals.len() == 0 {
        return Err("is not a number".into());
    }
    Ok(whole.chars().filter(char::is_ascii_digit).chain(['.']).chain(decimals.chars()).collect())
}

/// Splits a leading `e-3` from what follows it.
fn exponent(text: &str) -> (i32, &str) {
    let split = text.strip_prefix(['e', 'E']).and_then(|rest| {
        let after = rest.strip_prefix(['+', '-']).unwrap_or(rest).trim_start_matches(|c: char| c.is_ascii_digit());
        Some((rest[..rest.len() - after.len()].parse().ok()?, after))
    });
    split.unwrap_or((0, text))
}
