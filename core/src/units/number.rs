//! Numbers as people read them.

/// `value` without the noise that floating-point arithmetic leaves in its last digits.
pub fn tidy(value: f64) -> f64 {
    if value.abs() < 1e-10 {
        return 0.0;
    }
    // Most figures have a few decimals, and need no trip through text.
    let short = (value * 1e6).round() / 1e6;
    if value.abs() < 1e6 && (short - value).abs() <= value.abs() * 1e-13 {
        return short;
    }
    format!("{value:.11e}").parse().unwrap_or(value)
}

/// `value` with at most this many decimals, and no trailing zeros.
pub fn rounded(value: f64, decimals: usize) -> String {
    if value.abs() >= 1e15 {
        return format!("{value:e}");
    }
    let text = format!("{value:.decimals$}");
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.into() }
}

/// An amount of damage, health or meter.
pub fn points(value: f64) -> String {
    rounded(value, 2)
}

/// `1 hit`, `3 hits`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", if count == 1 { noun.into() } else { plural(noun) })
}

pub fn plural(noun: &str) -> String {
    match noun {
        "enemy" => "enemies".into(),
        _ if noun.ends_with('s') => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}
