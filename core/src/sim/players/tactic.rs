//! How a player has settled on meeting one fight.

use super::{Nerve, Window};
use crate::model::{Habit, Player};
use crate::sim::{Act, Schedule, Strike};

/// What a player does about a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Parry,
    /// Aimed early, so that a miss is a block.
    CautiousParry,
    Block,
    Dodge,
    None,
}

impl Answer {
    #[inline]
    pub fn is_guard(self) -> bool {
        matches!(self, Self::Parry | Self::CautiousParry | Self::Block)
    }

    /// What is left of this answer against a hit that does not allow it.
    #[inline]
    pub(super) fn against(self, strike: &Strike, window: Window) -> Self {
        match self {
            Self::Dodge if strike.dodgeable && strike.harms() => self,
            _ if !self.is_guard() || !strike.blockable() => Self::None,
            Self::Parry | Self::CautiousParry if !strike.unparryable && window.parry > 0 => self,
            _ if strike.parry_only => Self::None,
            _ => Self::Block,
        }
    }
}

/// The answers to one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub first: Answer,
    /// To its follow-ups.
    pub rest: Answer,
    /// To most of its attacker's moves, and so to this one until it is known.
    pub usual: Answer,
}

impl Plan {
    pub const fn always(answer: Answer) -> Self {
        Self { first: answer, rest: answer, usual: answer }
    }

    /// Whether it takes another button than the usual one, which takes time to decide.
    #[inline]
    pub fn is_odd(self) -> bool {
        self.first != Answer::None && self.first.is_guard() != self.usual.is_guard()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tactic {
    /// By source.
    pub plans: Vec<Plan>,
    /// The attack that it strikes with.
    pub blow: Option<Act>,
    pub nerve: Nerve,
    pub heals: bool,
    /// Whether it guards where a dodge cannot be made.
    pub improvises: bool,
}

/// One use of a source's move, as a player would meet it in the fight.
pub(super) struct Sample {
    pub hits: Vec<Strike>,
    /// How often it comes, beside its attacker's other moves.
    pub weight: f64,
}

impl Tactic {
    /// To a hit of a move that is known.
    #[inline]
    pub(super) fn answer(&self, hit: &Strike, window: Window) -> Answer {
        let plan = &self.plans[hit.source as usize];
        match if hit.part == 0 { plan.first } else { plan.rest } {
            Answer::Block if hit.parry_only && self.improvises => Answer::Parry.against(hit, window),
            planned => planned.against(hit, window),
        }
    }

    /// One answer to every move, as far as each allows it.
    pub(super) fn of_habit(fight: &Schedule, samples: &[Option<Sample>], habit: Habit, window: Window) -> Self {
        let usual = match habit {
            Habit::Best | Habit::Parry => Answer::Parry,
            Habit::Block => Answer::Block,
            Habit::Dodge if fight.kit.timing(Act::Dodge).is_some() => Answer::Dodge,
            Habit::Dodge | Habit::Light | Habit::Heavy => Answer::None,
        };
        // A script's attacks of one name may differ, so there each hit is judged as it comes.
        let plan = |sample: &Option<Sample>| match sample.as_ref().filter(|_| fight.is_encounter()) {
            Some(Sample { hits, .. }) => {
                let left = hits.iter().map(|hit| usual.against(hit, window)).find(|&it| it != Answer::None);
                Plan { usual, ..Plan::always(left.unwrap_or(Answer::None)) }
            }
            None => Plan::always(usual),
        };
        let blow = match habit {
            Habit::Light => fight.kit.blows().find(|&act| act == Act::Light),
            Habit::Heavy => fight.kit.blows().find(|&act| act == Act::Heavy),
            _ => None,
        };
        let only_attacks = matches!(habit, Habit::Light | Habit::Heavy);
        let plans = samples.iter().map(plan).collect();
        Self { plans, blow, nerve: Nerve::Bold, heals: !only_attacks, improvises: false }
    }
}

impl Sample {
    /// By source; `None` for a move that is never drawn.
    pub fn of_each_source(fight: &Schedule) -> Vec<Option<Self>> {
        let mut samples = Vec::from_iter((0..fight.source_count).map(|_| None::<Self>));
        for strike in &fight.strikes {
            let sample = samples[strike.source as usize].get_or_insert(Self { hits: Vec::new(), weight: 0.0 });
            sample.weight += f64::from(strike.part == 0);
            if sample.hits.first().is_none_or(|first| first.attack == strike.attack) {
                sample.hits.push(*strike);
            }
        }
        for (entry, attacker) in fight.entries.iter().zip(0..) {
            for pace in &entry.repertoire.paces {
                for (choice, cut) in pace.choices.iter().flat_map(|it| it.cuts.iter().map(move |cut| (it, cut))) {
                    let source = entry.first_source + cut.played as u32;
                    let sample = samples[source as usize].get_or_insert(Self { hits: Vec::new(), weight: 0.0 });
                    sample.weight += choice.weight;
                    // It is rehearsed with the least warning that it ever gives.
                    let cue = -i64::from(cut.lands - cut.cue);
                    if sample.hits.first().is_none_or(|first| first.cue < cue) {
                        let own = |hit: &Strike| Strike { cue, attacker, source, ..*hit };
                        sample.hits = pace.hits[cut.played].iter().map(own).collect();
                    }
                }
            }
        }
        samples
    }
}

/// What a player is seen to do about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Reply {
    Parry,
    Block,
    Dodge,
    Mixed,
    None,
}

impl Reply {
    /// As commands spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Parry => "parry",
            Self::Block => "block",
            Self::Dodge => "dodge",
            Self::Mixed => "mixed",
            Self::None => "none",
        }
    }
}

impl super::Contender {
    /// By source.
    pub fn replies(&self, fight: &Schedule) -> Vec<Reply> {
        let reply = |hit: &Strike| {
            let answer = match self.player {
                Player::Script | Player::Perfect if hit.blockable() => return Reply::Mixed,
                Player::Script | Player::Perfect | Player::Idle => Answer::None,
                Player::Turtle => Answer::Block.against(hit, self.hand.window),
                Player::Tapper => Answer::Parry.against(hit, self.hand.window),
                _ => self.tactic.answer(hit, self.hand.window),
            };
            match answer {
                Answer::Parry | Answer::CautiousParry => Reply::Parry,
                Answer::Block => Reply::Block,
                Answer::Dodge => Reply::Dodge,
                Answer::None => Reply::None,
            }
        };
        let of_move = |sample: Option<Sample>| {
            let hits = sample.iter().flat_map(|sample| &sample.hits).filter(|hit| hit.harms());
            hits.map(reply).reduce(|all, next| if all == next { all } else { Reply::Mixed }).unwrap_or(Reply::None)
        };
        Sample::of_each_source(fight).into_iter().map(of_move).collect()
    }
}
