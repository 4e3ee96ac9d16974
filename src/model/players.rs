/// Who presses the button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    #[default]
    Script,
    Idle,
    Turtle,
    Blocker,
    BreakDodger,
    Tapper,
    Novice,
    Average,
    Expert,
    /// Timed like the person who played; exists once their timing is saved.
    Me,
}

impl Player {
    pub const ALL: [Self; 10] = [
        Self::Script,
        Self::Idle,
        Self::Turtle,
        Self::Blocker,
        Self::BreakDodger,
        Self::Tapper,
        Self::Novice,
        Self::Average,
        Self::Expert,
        Self::Me,
    ];

    /// As files and commands spell it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// As the subject of a sentence.
    pub fn title(self) -> &'static str {
        self.words().1
    }

    pub fn description(self) -> &'static str {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Script => ("script", "Script", "Plays the fight's own holds"),
            Self::Idle => ("idle", "Idle player", "Never presses"),
            Self::Turtle => ("turtle", "Turtle", "Holds the guard all the time"),
            Self::Blocker => ("blocker", "Blocker", "Presses just early enough for a plain block"),
            Self::BreakDodger => {
                ("break-dodger", "Break-dodger", "Blocks, but lets go ahead of a hit that would break")
            }
            Self::Tapper => ("tapper", "Tapper", "Taps blindly, in the best rhythm"),
            Self::Novice => ("novice", "Novice", "Aims for the parry, with a large timing error"),
            Self::Average => ("average", "Average player", "Aims for the parry, with a middling timing error"),
            Self::Expert => ("expert", "Expert", "Aims for the parry, with a small timing error"),
            Self::Me => ("me", "Player “me”", "Aims for the parry, with the bias and spread measured in play"),
        }
    }
}

/// What is assumed about the timed players, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerSettings {
    /// An attack with a shorter startup cannot be timed, only blocked.
    pub reaction_time: f64,
    /// Standard deviations of the timing error.
    pub novice_error: f64,
    pub average_error: f64,
    pub expert_error: f64,
    pub me: Option<MeasuredTiming>,
}

/// A person's presses against the middle of the parry window, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeasuredTiming {
    /// Positive is late.
    pub bias: f64,
    pub spread: f64,
    pub attempts: u32,
}

impl Default for PlayerSettings {
    fn default() -> Self {
        Self { reaction_time: 0.25, novice_error: 0.1, average_error: 0.06, expert_error: 0.03, me: None }
    }
}

impl PlayerSettings {
    /// The players that these settings define.
    pub fn players(&self) -> impl Iterator<Item = Player> + use<> {
        let measured = self.me.is_some();
        Player::ALL.into_iter().filter(move |&player| measured || player != Player::Me)
    }

    /// The bias and spread of a player who times the parry.
    pub fn timing(&self, player: Player) -> Option<(f64, f64)> {
        match player {
            Player::Novice => Some((0.0, self.novice_error)),
            Player::Average => Some((0.0, self.average_error)),
            Player::Expert => Some((0.0, self.expert_error)),
            Player::Me => self.me.map(|me| (me.bias, me.spread)),
            _ => None,
        }
    }
}
