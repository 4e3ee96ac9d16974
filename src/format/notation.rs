use std::path::Path;

/// The two notations. Both hold the same keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Ron,
    Json,
}

/// The two kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// What a designer works on.
    Tuning,
    /// What a game loads.
    Preset,
}

impl Format {
    pub const ALL: [Self; 2] = [Self::Ron, Self::Json];

    /// By the path's ending, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Self::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.ending()))
    }

    /// Without the dot.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Json => "json",
        }
    }
}
