//! People's text and numbers, inside a message.

use std::borrow::Cow;

/// Someone's text, made fit for a one-line message on a terminal.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    const LONGEST: usize = 60;
    if text.len() <= LONGEST && !text.contains(char::is_control) {
        return text.into();
    }
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(LONGEST).collect();
    if letters.next().is_some() { start + "…" } else { start }.into()
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text))
}

/// A number in full, but never hundreds of digits long.
pub fn figure(value: f64) -> String {
    if value == 0.0 || (1e-6..1e15).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}
