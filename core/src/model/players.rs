use serde::{Deserialize, Serialize};

use super::row::rows;
use super::{Bounds, Row};
use crate::units::Unit::Seconds;

/// Who presses the button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
            Self::Script => ("script", "Scripted presses", "Presses as drawn in the timeline's Button lane"),
            Self::Idle => ("idle", "Never guards", "Never presses"),
            Self::Turtle => ("turtle", "Holds guard", "Holds the guard all the time"),
            Self::Blocker => ("blocker", "Only blocks", "Always presses just early enough for a plain block"),
            Self::BreakDodger => {
                ("break-dodger", "Avoids breaks", "Blocks, but lets go ahead of a hit that would break")
            }
            Self::Tapper => ("tapper", "Mashes", "Taps blindly, in the best rhythm"),
            Self::Novice => ("novice", "New player", "Times each press, with a large error"),
            Self::Average => ("average", "Average player", "Times each press, with a middling error"),
            Self::Expert => ("expert", "Expert", "Times each press, with a small error"),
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

/// What is assumed about the timed players, in seconds. A figure that is set replaces the model's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerSettings {
    pub lag: f64,
    pub reaction_time: Option<f64>,
    pub novice_error: Option<f64>,
    pub average_error: Option<f64>,
    pub expert_error: Option<f64>,
    pub me: Option<MeasuredTiming>,
    pub testers: Option<MeasuredTiming>,
}

const fn error(key: &'static str, title: &'static str) -> Row {
    Row::new(key, title, Seconds, Bounds::PLAYER_TIME)
        .up_to(0.5)
        .or("as measured")
        .means("About two presses in three fall this close to their aim")
}

rows!(PlayerSettings {
    lag: Row::new("lag", "Game's lag", Seconds, Bounds::PLAYER_TIME)
        .up_to(0.4)
        .means("The game's own input and display delay. It adds to every reaction, but not to a timed press"),
    reaction_time: Row::new("reactionTime", "Reaction time", Seconds, Bounds::PLAYER_TIME)
        .up_to(1.0)
        .or("as measured")
        .means("From seeing a move to pressing, for every timed player"),
    novice_error: error("noviceError", "New player's error"),
    average_error: error("averageError", "Average error"),
    expert_error: error("expertError", "Expert's error"),
});

/// People's presses against the middle of the parry window, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeasuredTiming {
    /// Positive is late.
    pub bias: f64,
    pub spread: f64,
    /// The share of attacks that got no press, where that was measured.
    pub lapse: Option<f64>,
    pub attempts: u32,
}

/// How one timed player presses, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The manual credits the studies that the figures come from.
    pub const NOVICE: Self = Self { bias: 0.0, spread: 0.067, growth: 0.16, reaction: 0.341, lapse: 0.04 };
    pub const AVERAGE: Self = Self { bias: 0.0, spread: 0.042, growth: 0.09, reaction: 0.287, lapse: 0.02 };
    pub const EXPERT: Self = Self { bias: 0.0, spread: 0.027, growth: 0.07, reaction: 0.256, lapse: 0.01 };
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
        let stated = |measured: Skill, spread: Option<f64>| Skill {
            spread: spread.unwrap_or(measured.spread),
            reaction: self.reaction_time.unwrap_or(measured.reaction),
            ..measured
        };
        let average = stated(Skill::AVERAGE, self.average_error);
        let fitted = |it: MeasuredTiming| Skill {
            bias: it.bias,
            spread: it.spread,
            lapse: it.lapse.unwrap_or(average.lapse),
            ..average
        };
        match player {
            Player::Novice => Some(stated(Skill::NOVICE, self.novice_error)),
            Player::Average => Some(average),
            Player::Expert => Some(stated(Skill::EXPERT, self.expert_error)),
            Player::Me => self.me.map(fitted),
            // Their spread was measured on blind waits too.
            Player::Testers => self.testers.map(|timing| Skill { growth: 0.0, ..fitted(timing) }),
            _ => None,
        }
    }
}
