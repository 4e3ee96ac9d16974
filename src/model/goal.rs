use super::Player;
use crate::units::{Unit, number};

/// What a designer wants of one player in one fight.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Goal {
    pub name: String,
    pub fight: String,
    pub player: Player,
    pub metric: Metric,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// With this, the figure is `player`'s mean less this player's.
    pub against: Option<Player>,
    /// The variants to which it does not apply.
    pub except: Vec<String>,
}

/// A figure that a run of a fight yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Metric {
    DamageThrough,
    DamageShare,
    Parries,
    Blocks,
    Breaks,
    ParryShare,
    BreaksPerMinute,
    LowestMeter,
    FinalMeter,
    FinalHealth,
    FirstBreakTime,
    SurvivalTime,
    DeathShare,
    BreakShare,
}

struct MetricWords {
    name: &'static str,
    title: &'static str,
    unit: Unit,
    /// The words before and after an amount, in a sentence about a player.
    around: (&'static str, &'static str),
}

impl Metric {
    pub const ALL: [Self; 14] = [
        Self::DamageThrough,
        Self::DamageShare,
        Self::Parries,
        Self::Blocks,
        Self::Breaks,
        Self::ParryShare,
        Self::BreaksPerMinute,
        Self::LowestMeter,
        Self::FinalMeter,
        Self::FinalHealth,
        Self::FirstBreakTime,
        Self::SurvivalTime,
        Self::DeathShare,
        Self::BreakShare,
    ];

    /// As files and commands spell it.
    pub fn name(self) -> &'static str {
        self.words().name
    }

    pub fn title(self) -> &'static str {
        self.words().title
    }

    pub fn unit(self) -> Unit {
        self.words().unit
    }

    /// For a time until something happens, the share of runs in which it does. Other runs count as the whole fight.
    pub fn occurrence(self) -> Option<Self> {
        match self {
            Self::FirstBreakTime => Some(Self::BreakShare),
            Self::SurvivalTime => Some(Self::DeathShare),
            _ => None,
        }
    }

    /// A measured amount, rounded for reading: `79%`, `4.2 s`, `17`.
    pub fn show(self, amount: f64) -> String {
        let scaled = amount * self.scale();
        let decimals = if scaled.abs() < 10.0 && self.unit() != Unit::Share { 2 } else { 1 };
        format!("{}{}", number::rounded(scaled, decimals), self.suffix())
    }

    fn scale(self) -> f64 {
        if self.unit() == Unit::Share { 100.0 } else { 1.0 }
    }

    fn suffix(self) -> &'static str {
        match self.unit() {
            Unit::Share => "%",
            Unit::Seconds => " s",
            _ => "",
        }
    }

    fn words(self) -> MetricWords {
        let (name, title, unit, around) = match self {
            Self::DamageThrough => ("damageThrough", "Damage through", Unit::Points, ("takes", " damage")),
            Self::DamageShare => ("damageShare", "Damage share", Unit::Share, ("takes", " of the damage")),
            Self::Parries => ("parries", "Parries", Unit::Points, ("parries", " hits")),
            Self::Blocks => ("blocks", "Blocks", Unit::Points, ("blocks", " hits")),
            Self::Breaks => ("breaks", "Breaks", Unit::Points, ("suffers", " breaks")),
            Self::ParryShare => ("parryShare", "Parry share", Unit::Share, ("parries", "")),
            Self::BreaksPerMinute => ("breaksPerMinute", "Breaks a minute", Unit::Points, ("breaks", " a minute")),
            Self::LowestMeter => ("lowestMeter", "Lowest meter", Unit::Points, ("has", " meter at its lowest")),
            Self::FinalMeter => ("finalMeter", "Final meter", Unit::Points, ("ends with", " meter")),
            Self::FinalHealth => ("finalHealth", "Final health", Unit::Points, ("ends with", " health")),
            Self::FirstBreakTime => {
                ("firstBreakTime", "Time to first break", Unit::Seconds, ("first breaks after", ""))
            }
            Self::SurvivalTime => ("survivalTime", "Survival time", Unit::Seconds, ("survives", "")),
            Self::DeathShare => ("deathShare", "Runs that end in death", Unit::Share, ("dies in", " of runs")),
            Self::BreakShare => ("breakShare", "Runs with a break", Unit::Share, ("is broken in", " of runs")),
        };
        MetricWords { name, title, unit, around }
    }
}

impl Goal {
    /// A goal with no bound yet.
    pub fn new(name: impl Into<String>, fight: impl Into<String>, player: Player, metric: Metric) -> Self {
        let (name, fight) = (name.into(), fight.into());
        Self { name, fight, player, metric, min: None, max: None, against: None, except: Vec::new() }
    }

    /// What follows a goal's name to tell it from the same goal on another fight.
    pub fn name_suffix(fight: &str) -> String {
        format!(" ({fight})")
    }

    /// The bounds in words: `60–85%`, `at most 8`.
    pub fn bounds(&self) -> String {
        let bare = |amount: f64| number::rounded(amount * self.metric.scale(), 4);
        let suffix = self.metric.suffix();
        match (self.min, self.max) {
            (Some(min), Some(max)) if min == max => format!("exactly {}{suffix}", bare(min)),
            (Some(min), Some(max)) if min < 0.0 => format!("{} to {}{suffix}", bare(min), bare(max)),
            (Some(min), Some(max)) => format!("{}–{}{suffix}", bare(min), bare(max)),
            (Some(min), None) => format!("at least {}{suffix}", bare(min)),
            (None, Some(max)) => format!("at most {}{suffix}", bare(max)),
            (None, None) => "any amount".into(),
        }
    }

    /// The goal as a sentence: "An average player parries 60–85% in Sword duel".
    pub fn sentence(&self) -> String {
        let (subject, fight) = (self.player.subject(), &self.fight);
        let Some(other) = self.against else {
            let (before, after) = self.metric.words().around;
            let bounds = self.bounds();
            let is_count = matches!(self.metric, Metric::Parries | Metric::Blocks | Metric::Breaks);
            let amount = match (self.min, self.max) {
                (None | Some(0.0), Some(0.0)) if is_count => format!("no{after}"),
                (None | Some(1.0), Some(1.0)) | (Some(1.0), None) if is_count => bounds + after.trim_end_matches('s'),
                _ => bounds + after,
            };
            return format!("{}{} {before} {amount} in {fight}", subject[..1].to_uppercase(), &subject[1..]);
        };
        let amount = |amount: f64| number::rounded(amount.abs() * self.metric.scale(), 4) + self.metric.suffix();
        let relation = match (self.min, self.max) {
            (None, Some(0.0)) => "no more than".into(),
            (Some(0.0), None) => "no less than".into(),
            (None, Some(max)) if max < 0.0 => format!("at least {} below", amount(max)),
            (Some(min), None) if min < 0.0 => format!("at most {} below", amount(min)),
            _ => format!("{} above", self.bounds()),
        };
        format!("{} for {subject} is {relation} that for {} in {fight}", self.metric.title(), other.subject())
    }
}
