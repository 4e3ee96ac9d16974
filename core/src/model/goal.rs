use serde::{Deserialize, Serialize};

use super::{Habit, Player, Tuning};
use crate::units::{Unit, number, wording};

/// What a designer wants of one player in one fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub name: String,
    pub fight: String,
    pub player: Player,
    /// As stated; [`Goal::habit`] gives the one that is played.
    pub habit: Option<Habit>,
    pub metric: Metric,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// With this, the figure is `player`'s mean less this player's.
    pub against: Option<Player>,
    /// The variants to which it does not apply.
    pub except: Vec<String>,
    /// If there are any, the variants to which it applies.
    pub only: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unjudged {
    MeasuresNobody,
    /// With the bound.
    PastAShare(f64),
    SamePlayer,
    NoWayToWin,
    WinsAScript,
}

impl Unjudged {
    pub fn words(self, goal: &Goal) -> String {
        match self {
            Self::MeasuresNobody => "it measures nobody: an encounter has no scripted presses, so name a player".into(),
            Self::PastAShare(bound) => {
                let (metric, share) = (goal.metric.name(), number::tidy(bound / 100.0));
                let hint = if bound.abs() <= 100.0 { format!(" (did you mean {share}?)") } else { String::new() };
                format!("{metric} runs from 0 to 1, but a bound is {}{hint}", wording::figure(bound))
            }
            Self::SamePlayer => "it compares a player with themselves".into(),
            Self::NoWayToWin => {
                "nobody can win this fight: every enemy needs health, and the hero a way to take it".into()
            }
            Self::WinsAScript => "a script cannot be won, only an encounter".into(),
        }
    }
}

/// A figure that a run of a fight yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    WinShare,
    FightTime,
    Attempts,
}

struct MetricWords {
    name: &'static str,
    title: &'static str,
    unit: Unit,
    around: (&'static str, &'static str),
}

impl Metric {
    pub const ALL: [Self; 17] = [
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
        Self::WinShare,
        Self::FightTime,
        Self::Attempts,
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

    /// The words before and after an amount, in a sentence about a player.
    pub fn around(self) -> (&'static str, &'static str) {
        self.words().around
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
            Self::FinalHealth => ("finalHealth", "Health left", Unit::Points, ("ends with", " health")),
            Self::FirstBreakTime => {
                ("firstBreakTime", "Time to first break", Unit::Seconds, ("first breaks after", ""))
            }
            Self::SurvivalTime => ("survivalTime", "Survival time", Unit::Seconds, ("survives", "")),
            Self::DeathShare => ("deathShare", "Deaths", Unit::Share, ("dies in", " of runs")),
            Self::BreakShare => ("breakShare", "Runs with a break", Unit::Share, ("is broken in", " of runs")),
            Self::WinShare => ("winShare", "Wins", Unit::Share, ("wins", " of runs")),
            Self::FightTime => ("fightTime", "Fight length", Unit::Seconds, ("fights for", "")),
            Self::Attempts => ("attempts", "Attempts to win", Unit::Points, ("needs", " attempts")),
        };
        MetricWords { name, title, unit, around }
    }
}

impl Goal {
    /// A goal with no bound yet.
    pub fn new(name: impl Into<String>, fight: impl Into<String>, player: Player, metric: Metric) -> Self {
        let (name, fight) = (name.into(), fight.into());
        Self {
            name,
            fight,
            player,
            metric,
            min: None,
            max: None,
            against: None,
            habit: None,
            except: Vec::new(),
            only: Vec::new(),
        }
    }

    /// How its timed players fight. A goal on parries is about someone who tries to parry.
    pub fn habit(&self) -> Habit {
        let is_on_parries = matches!(self.metric, Metric::Parries | Metric::ParryShare);
        self.habit.unwrap_or(if is_on_parries { Habit::Parry } else { Habit::Best })
    }

    pub fn applies_to(&self, combination: &[String]) -> bool {
        let names_one = |names: &[String]| names.iter().any(|name| combination.contains(name));
        !names_one(&self.except) && (self.only.is_empty() || names_one(&self.only))
    }

    /// Why no figure could say whether it holds. Such a goal fails.
    pub fn unjudged(&self, tuning: &Tuning) -> Option<Unjudged> {
        let fight = &tuning.fights[tuning.fight_index(&self.fight)?];
        let is_script = self.player == Player::Script || self.against == Some(Player::Script);
        if is_script && fight.is_encounter() && fight.holds.is_empty() {
            return Some(Unjudged::MeasuresNobody);
        }
        let is_past_a_share = |bound: &f64| self.metric.unit() == Unit::Share && bound.abs() > 1.0;
        if let Some(bound) = [self.min, self.max].into_iter().flatten().find(is_past_a_share) {
            return Some(Unjudged::PastAShare(bound));
        }
        if self.against == Some(self.player) {
            return Some(Unjudged::SamePlayer);
        }
        let is_on_winning = matches!(self.metric, Metric::WinShare | Metric::Attempts);
        (is_on_winning && !tuning.can_be_won(fight))
            .then(|| if fight.is_encounter() { Unjudged::NoWayToWin } else { Unjudged::WinsAScript })
    }

    /// The same, in words.
    pub fn why_unjudged(&self, tuning: &Tuning) -> Option<String> {
        Some(self.unjudged(tuning)?.words(self))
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
        let subject = self.player.subject();
        let habit = self.habit.and_then(Habit::clause).map(|clause| format!(" {clause}")).unwrap_or_default();
        let (verb, rest) =
            (self.metric.words().around.0, self.against.map_or_else(|| self.amount(), |it| self.gap(it)));
        format!("{}{}{habit} {verb} {rest} in {}", subject[..1].to_uppercase(), &subject[1..], self.fight)
    }

    fn amount(&self) -> String {
        let (bounds, after) = (self.bounds(), self.metric.words().around.1);
        let is_count = matches!(self.metric, Metric::Parries | Metric::Blocks | Metric::Breaks | Metric::Attempts);
        match (self.min, self.max) {
            (None | Some(0.0), Some(0.0)) if is_count => format!("no{after}"),
            (None | Some(1.0), Some(1.0)) | (Some(1.0), None) if is_count => bounds + after.trim_end_matches('s'),
            _ => bounds + after,
        }
    }

    /// "at least 25% more of the damage than an average player".
    fn gap(&self, other: Player) -> String {
        let [more, less] = match self.metric {
            Metric::SurvivalTime | Metric::FightTime => ["longer", "less"],
            Metric::Parries | Metric::Blocks | Metric::Breaks | Metric::Attempts => ["more", "fewer"],
            _ => ["more", "less"],
        };
        let flipped = Self { min: self.max.map(|max| -max), max: self.min.map(|min| -min), ..self.clone() };
        let size = |amount: f64| number::rounded(amount.abs() * self.metric.scale(), 4) + self.metric.suffix();
        let relation = match (self.min, self.max) {
            (None, Some(0.0)) => format!("no {more}"),
            (Some(0.0), None) => format!("no {less}"),
            (Some(0.0), Some(0.0)) => format!("neither {more} nor {less}"),
            (Some(min), Some(max)) if min < 0.0 && max > 0.0 => format!("{} {less} to {} {more}", size(min), size(max)),
            (min, max) if max.or(min) <= Some(0.0) => format!("{} {less}", flipped.bounds()),
            _ => format!("{} {more}", self.bounds()),
        };
        format!("{relation}{} than {}", self.metric.words().around.1, other.subject())
    }
}
