//! Neither serde_json's nor ron's printer can put each attack on one line and each value on its own.

use std::fmt::Write;

use serde::Serialize;
use serde_json::Value;

use crate::format::Format;

/// Lists that have one item a line, and records and lists that fit on their key's line.
const LINE_AN_ITEM: [&str; 8] = ["phases", "attacks", "holds", "goals", "exports", "moves", "combos", "met"];
const ON_ONE_LINE: [&str; 5] = ["skipChecks", "me", "testers", "pause", "mashing"];

pub fn print(file: &impl Serialize, format: Format) -> String {
    let root = serde_json::to_value(file).expect("every key is text");
    let mut printer = Printer { text: String::new(), format };
    printer.value(&root, Some(0), "");
    printer.text + "\n"
}

struct Printer {
    text: String,
    format: Format,
}

impl Printer {
    /// Without an `indent`, the value stays on the current line.
    fn value(&mut self, value: &Value, indent: Option<usize>, key: &str) {
        let indent = indent.filter(|_| !ON_ONE_LINE.contains(&key));
        // An encounter's enemies are short references; the tuning's own stand at the top level.
        let is_line_an_item = LINE_AN_ITEM.contains(&key) || key == "enemies" && indent > Some(1);
        let inner = indent.filter(|_| !is_line_an_item).map(|indent| indent + 1);
        match (value, self.format) {
            (Value::Array(items), _) => {
                self.bracketed(["[", "]"], indent, items, |printer, item| printer.value(item, inner, ""));
            }
            (Value::Object(entries), format) => {
                let (brackets, quote) = match format {
                    Format::Ron => (["(", ")"], ""),
                    Format::Json => (["{", "}"], "\""),
                };
                let given = entries.iter().filter(|(_, value)| !value.is_null());
                self.bracketed(brackets, indent, given, |printer, (key, value)| {
                    printer.text.extend([quote, key, quote, ": "]);
                    printer.value(value, inner, key);
                });
            }
            (Value::String(text), Format::Ron) => self.ron_string(text),
            (Value::Number(number), _) if number.is_f64() && number.as_f64() == Some(0.0) => self.text += "0.0",
            (scalar, _) => write!(self.text, "{scalar}").expect("a String grows"),
        }
    }

    fn bracketed<T>(
        &mut self,
        [open, close]: [&str; 2],
        indent: Option<usize>,
        items: impl IntoIterator<Item = T>,
        print: impl Fn(&mut Self, T),
    ) {
        self.text += open;
        let mut is_empty = true;
        for item in items {
            match (is_empty, indent) {
                (true, None) => {}
                (false, None) => self.text += ", ",
                (_, Some(indent)) => self.new_line(!is_empty, indent + 1),
            }
            print(self, item);
            is_empty = false;
        }
        if let (false, Some(indent)) = (is_empty, indent) {
            self.new_line(self.format == Format::Ron, indent);
        }
        self.text += close;
    }

    fn new_line(&mut self, comma: bool, indent: usize) {
        self.text += if comma { ",\n" } else { "\n" };
        self.text.extend(std::iter::repeat_n(if self.format == Format::Ron { "    " } else { "  " }, indent));
    }

    /// Escapes only what must be; ron's own printer also escapes apostrophes and many scripts' vowel signs.
    fn ron_string(&mut self, text: &str) {
        self.text.push('"');
        for letter in text.chars() {
            if letter == '"' || letter == '\\' || letter.is_control() {
                self.text.extend(letter.escape_default());
            } else {
                self.text.push(letter);
            }
        }
        self.text.push('"');
    }
}
