//! Writes the log that Guardsmith reads.

use core::fmt::{self, Write};

use crate::time::usable;
use crate::{Guard, Hit, Transitions};

/// Logs a fight as CSV, a line for each event. Say when a move begins, hits and ends, and step the guard through it.
///
/// It writes to any [`fmt::Write`] and does not allocate. The default is off. With the `std` feature,
/// `FileRecorder::in_folder` writes to a new file.
#[derive(Clone, Debug)]
pub struct Recorder<W, Name = &'static str> {
    sitting: Option<Sitting<W, Name>>,
}

#[derive(Clone, Debug)]
struct Sitting<W, Name> {
    out: W,
    tester: Name,
    tick_rate: u32,
    seconds: f64,
    was_held: bool,
}

impl<W, Name> Default for Recorder<W, Name> {
    fn default() -> Self {
        Self { sitting: None }
    }
}

impl<W: Write, Name: AsRef<str>> Recorder<W, Name> {
    /// Starts a log of a game that ticks `tick_rate` times a second.
    pub fn new(mut out: W, tester: Name, tick_rate: u32) -> Self {
        let header = writeln!(out, "tester,tick ({tick_rate}fps),event,enemy,move,damage,guardDamage,angle,outcome");
        Self { sitting: header.is_ok().then_some(Sitting { out, tester, tick_rate, seconds: 0.0, was_held: false }) }
    }

    /// False for the default, and once a write has failed.
    #[must_use]
    pub fn is_on(&self) -> bool {
        self.sitting.is_some()
    }

    /// An enemy starts a move's wind-up.
    #[inline]
    pub fn begin(&mut self, enemy: &str, name: &str) {
        self.note("begin", enemy, name, ",,,");
    }

    /// A hit arrived from `angle` degrees off straight ahead, and the guard gave `result`.
    #[inline]
    pub fn hit(&mut self, enemy: &str, name: &str, result: Hit, angle: f64) {
        let Hit { damage, guard_damage, outcome, .. } = result;
        let angle = if angle.is_finite() { angle } else { 0.0 };
        let [damage, guard_damage, angle] = [damage, guard_damage, angle].map(Thousandths);
        self.note("hit", enemy, name, format_args!("{damage},{guard_damage},{angle},{}", outcome.name()));
    }

    /// A move has run to its end. Leave this out for one that is cut short.
    #[inline]
    pub fn end(&mut self, enemy: &str, name: &str) {
        self.note("end", enemy, name, ",,,");
    }

    /// A hit that a dodge kept from the guard.
    #[inline]
    pub fn dodged(&mut self, enemy: &str, name: &str) {
        self.note("hit", enemy, name, ",,,dodged");
    }

    /// The attempt is over.
    #[inline]
    pub fn finish(&mut self, won: bool) {
        self.note(if won { "won" } else { "died" }, "", "", ",,,");
    }

    /// Takes the place of [`Guard::step`], and notes the button.
    #[inline]
    pub fn step(&mut self, guard: &mut Guard, held: bool, frame_time: f64) -> Transitions {
        if self.sitting.as_ref().is_some_and(|sitting| sitting.was_held != held) {
            self.note(if held { "press" } else { "release" }, "", "", ",,,");
        }
        if let Some(sitting) = &mut self.sitting {
            sitting.was_held = held;
            sitting.seconds += usable(frame_time);
        }
        guard.step(held, frame_time)
    }

    #[inline]
    fn note(&mut self, event: &str, enemy: &str, name: &str, rest: impl fmt::Display) {
        let Some(Sitting { out, tester, tick_rate, seconds, .. }) = &mut self.sitting else { return };
        let tester = Quoted(Some(tester.as_ref()).filter(|tester| !tester.is_empty()).unwrap_or("Tester"));
        let tick = (*seconds * f64::from(*tick_rate) + 0.5) as u64;
        if writeln!(out, "{tester},{tick},{event},{},{},{rest}", Quoted(enemy), Quoted(name)).is_err() {
            self.sitting = None;
        }
    }
}

/// A name stays on its line, and a spreadsheet does not take it for a formula.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.starts_with(['=', '+', '-', '@']) { "\"'" } else { "\"" })?;
        self.0.chars().try_for_each(|letter| match letter {
            '"' => f.write_str("\"\""),
            ..' ' => f.write_char(' '),
            _ => f.write_char(letter),
        })?;
        f.write_char('"')
    }
}

/// Three decimals hide the noise of a game's 32-bit numbers.
struct Thousandths(f64);

impl fmt::Display for Thousandths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.0 * 1000.0 + 0.5_f64.copysign(self.0)) as i64 as f64 / 1000.0)
    }
}
