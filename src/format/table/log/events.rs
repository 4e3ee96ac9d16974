//! What one row of a log can say.

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    Won,
    Died,
    Timeout,
}

/// What the game says became of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Outcome {
    Parried,
    Blocked,
    Broke,
    Unguarded,
    Ignored,
    Dodged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Press,
    Release,
    Dodge,
    Begin,
    Hit,
    End,
    Over(Ending),
    /// The game could not keep up, so this attempt's timing is not the tester's.
    Dropped,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub time: f64,
    pub kind: Kind,
    pub outcome: Option<Outcome>,
    pub row: u32,
    /// The places of the enemy's and the move's names, where the row gives them.
    pub foe: Option<u16>,
    pub played: Option<u16>,
    /// Damage, guard damage and angle; not a number where the row has none.
    pub amounts: [f64; 3],
}

impl Kind {
    /// The first name of each is the one that is written.
    const NAMES: [(&str, Self); 12] = [
        ("press", Self::Press),
        ("hit", Self::Hit),
        ("release", Self::Release),
        ("begin", Self::Begin),
        ("end", Self::End),
        ("dodge", Self::Dodge),
        ("died", Self::Over(Ending::Died)),
        ("won", Self::Over(Ending::Won)),
        ("timeout", Self::Over(Ending::Timeout)),
        ("dropped", Self::Dropped),
        ("pressed", Self::Press),
        ("released", Self::Release),
    ];

    pub fn named(cell: &str) -> Option<Self> {
        Self::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(cell)).map(|(_, kind)| kind)
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Over(_))
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Parried => "parried",
            Self::Blocked => "blocked",
            Self::Broke => "broke",
            Self::Unguarded => "unguarded",
            Self::Ignored => "ignored",
            Self::Dodged => "dodged",
        }
    }

    pub fn named(cell: &str) -> Option<Self> {
        let all = [Self::Parried, Self::Blocked, Self::Unguarded, Self::Broke, Self::Ignored, Self::Dodged];
        all.into_iter().find(|outcome| outcome.name().eq_ignore_ascii_case(cell))
    }
}
