use super::{number, ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Unit {
    Seconds,
    /// 0 to 1, read as a percentage.
    Share,
    /// Damage, meter or health.
    Points,
    PointsPerSecond,
    Degrees,
    Metres,
    /// What something is multiplied or divided by.
    Factor,
    /// A whole number.
    Count,
    /// 1 for yes and 0 for no.
    Switch,
}

impl Unit {
    /// An amount with its unit: `0.15 s`, `80%`, `60`, `15/s`.
    pub fn show(self, amount: f64) -> String {
        match self {
            Self::Seconds => format!("{} s", number::rounded(amount, 4)),
            Self::Share => format!("{}%", number::rounded(amount * 100.0, 2)),
            Self::Degrees => format!("{}°", number::rounded(amount, 2)),
            Self::Points | Self::Count => number::rounded(amount, 4),
            Self::Metres => format!("{} m", number::rounded(amount, 2)),
            Self::Factor => format!("×{}", number::rounded(amount, 4)),
            Self::Switch => if amount == 0.0 { "no" } else { "yes" }.into(),
            Self::PointsPerSecond => format!("{}/s", number::rounded(amount, 4)),
        }
    }

    /// As [`Unit::show`], with a length's ticks beside it: `0.15 s · 9 f`.
    pub fn show_with_ticks(self, amount: f64, rate: u32) -> String {
        match self {
            Self::Seconds => format!("{} · {} f", self.show(amount), ticks::in_length(amount, rate)),
            _ => self.show(amount),
        }
    }
}
