/// Who presses the button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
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
    /// Timed like the people of a playtest; exists once their log is fitted.
    Testers,
    Perfect,
}

impl Player {
    pub const ALL: [Self; 12] = [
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
        Self::Testers,
        Self::Perfect,
    ];

    /// As files and commands spell it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// In a designer's words, for lists and tables.
    pub fn title(self) -> &'static str {
        self.words().1
    }

    pub fn description(self) -> &'static str {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Script => ("script", "Drawn holds", "Presses as drawn in the timeline's Button lane"),
            Self::Idle => ("idle", "Never guards", "Never presses"),
            Self::Turtle => ("turtle", "Holds guard", "Holds the guard all the time"),
            Self::Blocker => ("blocker", "Only blocks", "Always presses just early enough for a plain block"),
            Self::BreakDodger => {
                ("break-dodger", "Avoids breaks", "Blocks, but lets go ahead of a hit that would break")
            }
            Self::Tapper => ("tapper", "Mashes", "Taps blindly, in the best rhythm"),
            Self::Novice => ("novice", "New player", "Aims for the parry, with a large timing error"),
            Self::Average => ("average", "Average player", "Aims for the parry, with a middling timing error"),
            Self::Expert => ("expert", "Expert", "Aims for the parry, with a small timing error"),
            Self::Me => ("me", "My timing", "Aims for the parry, with the bias and spread measured in play"),
            Self::Testers => ("testers", "Testers", "Aims for the parry, with the timing fitted to a playtest"),
            Self::Perfect => ("perfect", "Perfect play", "Takes the least damage that any presses allow"),
        }
    }

    /// As the subject of a sentence, in lower case.
    pub fn subject(self) -> &'static str {
        match self {
            Self::Script => "the fight's own run",
            Self::Idle => "a player who never guards",
            Self::Turtle => "a player who holds guard",
            Self::Blocker => "a player who only blocks",
            Self::BreakDodger => "a player who avoids breaks",
            Self::Tapper => "a player who mashes",
            Self::Novice => "a new player",
            Self::Average => "an average player",
            Self::Expert => "an expert",
            Self::Me => "a player with my timing",
            Self::Testers => "a player timed like the testers",
            Self::Perfect => "perfect play",
        }
    }
}

/// How the timed players press.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum PlayerModel {
    /// A timing error alone. What is too fast to time is blocked without fail.
    #[default]
    Simple,
    /// They need time to react, misjudge blind waits, learn combos and sometimes do not press.
    Measured,
}

impl PlayerModel {
    pub const ALL: [Self; 2] = [Self::Simple, Self::Measured];

    /// As files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Simple => "simple",
            Self::Measured => "measured",
        }
    }
}

/// What is assumed about the timed players, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PlayerSettings {
    pub model: PlayerModel,
    /// The game's own input and display delay, in the measured model.
    pub lag: f64,
    /// In the simple model, an attack with a shorter startup cannot be timed, only blocked.
    pub reaction_time: f64,
    /// Standard deviations of the timing error, in the simple model.
    pub novice_error: f64,
    pub average_error: f64,
    pub expert_error: f64,
    pub me: Option<MeasuredTiming>,
    pub testers: Option<MeasuredTiming>,
}

/// People's presses against the middle of the parry window, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct MeasuredTiming {
    /// Positive is late.
    pub bias: f64,
    pub spread: f64,
    /// The share of attacks that got no press, where that was measured.
    pub lapse: Option<f64>,
    pub attempts: u32,
}

/// How one timed player presses, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    pub bias: f64,
    pub spread: f64,
    /// The further error for each second of a blind wait.
    pub growth: f64,
    pub reaction: f64,
    /// The share of attacks that get no press.
    pub lapse: f64,
}

impl Skill {
    /// The measured model's players. The manual credits the studies that the figures come from.
    pub const NOVICE: Self = Self { bias: 0.0, spread: 0.067, growth: 0.16, reaction: 0.341, lapse: 0.04 };
    pub const AVERAGE: Self = Self { bias: 0.0, spread: 0.042, growth: 0.09, reaction: 0.287, lapse: 0.02 };
    pub const EXPERT: Self = Self { bias: 0.0, spread: 0.027, growth: 0.07, reaction: 0.256, lapse: 0.01 };
}

impl Default for PlayerSettings {
    fn default() -> Self {
        Self {
            model: PlayerModel::Simple,
            lag: 0.0,
            reaction_time: 0.25,
            novice_error: 0.1,
            average_error: 0.06,
            expert_error: 0.03,
            me: None,
            testers: None,
        }
    }
}

impl PlayerSettings {
    /// Whether these settings define `player`.
    pub fn has(&self, player: Player) -> bool {
        !matches!(player, Player::Me | Player::Testers) || self.skill(player).is_some()
    }

    /// The players of a table. Perfect play takes a search, and is played only when it is asked for.
    pub fn players(&self) -> impl Iterator<Item = Player> + use<> {
        let settings = *self;
        Player::ALL.into_iter().filter(move |&player| settings.has(player) && player != Player::Perfect)
    }

    /// For a player who times the parry.
    pub fn skill(&self, player: Player) -> Option<Skill> {
        let by_model = |measured: Skill, spread: f64| match self.model {
            PlayerModel::Measured => measured,
            PlayerModel::Simple => Skill { bias: 0.0, spread, growth: 0.0, reaction: self.reaction_time, lapse: 0.0 },
        };
        let average = by_model(Skill::AVERAGE, self.average_error);
        let fitted = |it: MeasuredTiming| Skill {
            bias: it.bias,
            spread: it.spread,
            lapse: it.lapse.unwrap_or(average.lapse),
            ..average
        };
        match player {
            Player::Novice => Some(by_model(Skill::NOVICE, self.novice_error)),
            Player::Average => Some(average),
            Player::Expert => Some(by_model(Skill::EXPERT, self.expert_error)),
            Player::Me => self.me.map(fitted),
            Player::Testers => self.testers.map(fitted),
            _ => None,
        }
    }
}
