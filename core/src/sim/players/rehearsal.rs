//! Finds each move's answer by trying every answer on the real rules. A new rule needs no new code here.

use super::hand::Dice;
use super::tactic::Sample;
use super::{Answer, Contender, Fighter, Nerve, Plan, Tactic};
use crate::model::{Player, Values};
use crate::sim::{
    Act, Cancelled, Combat, Deed, HitOutcome, HitRecord, Luck, Observer, Progress, Schedule, Setup, Standing, Strike,
};

const REHEARSALS: u32 = 32;
/// What a point of meter spent and a point of posture dealt are worth, in damage taken.
const METER_WORTH: f64 = 0.2;
const POSTURE_WORTH: f64 = -0.3;

/// A move's first hit and its follow-ups. Among equals the earlier is taken.
const ANSWERS: [(Answer, Answer); 6] = {
    use Answer::*;
    [(Parry, Parry), (CautiousParry, CautiousParry), (Block, Block), (Dodge, Dodge), (Parry, Block), (Dodge, Block)]
};

/// By source: the cheapest plans; those that use the guard alone; and those that keep to one button wherever it works.
/// A rehearsal knows nothing of the openings that an answer costs, so the fight itself decides among them.
pub(in crate::sim) type Rehearsed = [Vec<Plan>; 4];

pub(in crate::sim) struct Rehearsal<'a> {
    pub(super) fight: &'a Schedule,
    pub(super) setup: &'a Setup,
    pub(super) player: Player,
    pub(super) samples: &'a [Option<Sample>],
}

/// One move's cheapest answers: with the guard, and with a dodge. Each comes with its cost.
#[derive(Clone, Copy)]
struct Options {
    guard: Option<(Plan, f64)>,
    dodge: Option<(Plan, f64)>,
}

impl Rehearsal<'_> {
    /// The values that its plans rest on. A lone hit is met with a full meter, and nothing follows it.
    pub fn grounds(&self) -> Values {
        let values = self.setup.values;
        if self.samples.iter().flatten().any(|sample| sample.hits.len() > 1) {
            return values;
        }
        let asked = self.samples.iter().flatten().map(|sample| sample.hits[0].guard_damage).fold(0.0, f64::max);
        let only_blocks_cost = [values.parry_cost, values.raise_cost, values.raised_regen] == [0.0; 3]
            && self.fight.kit.timing(Act::Dodge).is_none_or(|dodge| dodge.cost == 0.0);
        let guard_meter = if only_blocks_cost { values.guard_meter.min(asked) } else { values.guard_meter };
        Values { guard_meter, meter_regen: 0.0, break_time: 0.0, lower_time: 0.0, ..values }
    }

    pub fn plans(&self, progress: &Progress) -> Result<Rehearsed, Cancelled> {
        let mut options: Vec<Option<Options>> = Vec::with_capacity(self.samples.len());
        for (source, sample) in self.samples.iter().enumerate() {
            progress.advance(0)?;
            options.push(sample.as_ref().and_then(|sample| match self.fight.kind_of(&sample.hits[0]) {
                kind if kind < source => options[kind],
                _ => Some(Options {
                    guard: self.cheapest(sample, true, false),
                    dodge: self.cheapest(sample, false, false),
                }),
            }));
        }
        let preferring = |pick: fn(Options) -> Option<(Plan, f64)>| {
            Vec::from_iter(options.iter().map(|it| it.and_then(pick).map(|(plan, _)| plan)))
        };
        let guarding = preferring(|it| it.guard);
        let (guard_first, dodge_first) =
            (preferring(|it| it.guard.or(it.dodge)), preferring(|it| it.dodge.or(it.guard)));
        let mut mixed = Vec::from_iter(options.iter().map(|it| it.and_then(|it| cheaper(it.guard, it.dodge))));
        let usual = self.commonest(&mixed);
        // A move that takes the other button is reacted to more slowly, which may no longer be worth it.
        for (source, sample) in self.samples.iter().enumerate() {
            let (Some(sample), Some(plan), Some(options)) = (sample, mixed[source], options[source]) else { continue };
            let guards = usual[sample.hits[0].attacker as usize].is_guard();
            if plan.first.is_guard() != guards {
                let own = if guards { options.guard } else { options.dodge };
                mixed[source] = cheaper(own, self.cheapest(sample, !guards, true));
            }
        }
        Ok([mixed, guarding, guard_first, dodge_first].map(|plans| self.completed(&plans)))
    }

    fn completed(&self, plans: &[Option<Plan>]) -> Vec<Plan> {
        let usual = self.commonest(plans);
        let plan = |(plan, sample): (&Option<Plan>, &Option<Sample>)| {
            let usual = sample.as_ref().map_or(Answer::Parry, |sample| usual[sample.hits[0].attacker as usize]);
            // A script's other attacks of this name may allow the answer that this one does not.
            let idle = if self.fight.is_encounter() { Answer::None } else { usual };
            Plan { usual, ..plan.unwrap_or(Plan::always(idle)) }
        };
        plans.iter().zip(self.samples).map(plan).collect()
    }

    /// By attacker, the answer to most of its moves.
    fn commonest(&self, plans: &[Option<Plan>]) -> Vec<Answer> {
        const OPENERS: [Answer; 4] = [Answer::Dodge, Answer::Block, Answer::CautiousParry, Answer::Parry];
        let mut weights = vec![[0.0; OPENERS.len()]; self.fight.attackers];
        for (plan, sample) in plans.iter().zip(self.samples) {
            if let (Some(plan), Some(sample)) = (plan, sample) {
                let own = weights[sample.hits[0].attacker as usize].iter_mut().zip(OPENERS);
                own.filter(|(_, answer)| *answer == plan.first).for_each(|(weight, _)| *weight += sample.weight);
            }
        }
        let commonest = |weights: [f64; OPENERS.len()]| {
            let dodges = weights[0] > weights[1..].iter().sum();
            let same_button = weights.into_iter().zip(OPENERS).filter(|(_, answer)| answer.is_guard() != dodges);
            same_button.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(Answer::Parry, |(_, answer)| answer)
        };
        weights.into_iter().map(commonest).collect()
    }

    /// The cheapest answer that begins with the guard, or else with a dodge.
    fn cheapest(&self, sample: &Sample, guards: bool, is_odd: bool) -> Option<(Plan, f64)> {
        let dodge = self.fight.kit.timing(Act::Dodge);
        if !guards && dodge.is_none() {
            return None;
        }
        let alone = self.alone(sample);
        let tactic = Tactic {
            plans: vec![Plan::always(Answer::None)],
            blow: None,
            nerve: Nerve::Bold,
            heals: false,
            improvises: false,
        };
        let mut contender = Contender::with_tactic(&alone, self.setup, self.player, tactic);
        let window = contender.hand.window;
        let allows = |answer: Answer| sample.hits.iter().any(|hit| answer.against(hit, window) == answer);
        let has_follow_ups = sample.hits.len() > 1;
        let answers = ANSWERS.into_iter().filter(|&(first, rest)| {
            first.is_guard() == guards && allows(first) && allows(rest) && (first == rest || has_follow_ups)
        });
        let entry = self.fight.entries.get(sample.hits[0].attacker as usize);
        let has_posture = entry.is_some_and(|entry| entry.repertoire.enemy.posture.is_some());
        let blank = Cost { sum: 0.0, has_posture, dodge_cost: dodge.map_or(0.0, |dodge| dodge.cost) };
        let costed = answers.map(|(first, rest)| {
            let usual = if is_odd == guards { Answer::Dodge } else { Answer::Parry };
            contender.tactic.plans[0] = Plan { first, rest, usual };
            let cost = |number| {
                let mut combat = Combat::new(&alone, self.setup, Luck::of_run(0, 0), Standing, blank);
                Fighter { fight: &alone, own: &contender, dice: Dice::Even(number, REHEARSALS), memory: None }
                    .play(&mut combat);
                combat.observer.sum
            };
            (Plan { first, rest, usual }, (0..REHEARSALS).map(cost).sum::<f64>())
        });
        costed.reduce(|best, next| if next.1 < best.1 - SAME_COST { next } else { best })
    }

    /// A script of this one move, with room ahead of it for the earliest press.
    fn alone(&self, sample: &Sample) -> Schedule {
        let (first, values) = (sample.hits[0], &self.setup.values);
        let lead = self.fight.ticks(values.parry_window + values.raise_time + 1.0) + self.fight.kit.invulnerable();
        let lead = lead + first.blind;
        let placed = |hit: &Strike| Strike {
            tick: hit.tick - first.tick + lead,
            cue: hit.cue - i64::from(first.tick) + i64::from(lead),
            attacker: 0,
            source: 0,
            ..*hit
        };
        let strikes = Vec::from_iter(sample.hits.iter().map(placed));
        Schedule {
            last_tick: strikes[strikes.len() - 1].tick,
            strikes,
            holds: Vec::new(),
            entries: Vec::new(),
            testers: None,
            start_meter: None,
            attackers: 1,
            source_count: 1,
            ..*self.fight
        }
    }
}

const SAME_COST: f64 = 1e-9;

fn cheaper(one: Option<(Plan, f64)>, other: Option<(Plan, f64)>) -> Option<Plan> {
    let both = one.into_iter().chain(other);
    both.reduce(|best, next| if next.1 < best.1 - SAME_COST { next } else { best }).map(|(plan, _)| plan)
}

#[derive(Clone, Copy)]
struct Cost {
    sum: f64,
    has_posture: bool,
    dodge_cost: f64,
}

impl Observer for Cost {
    #[inline]
    fn hit(&mut self, hit: &HitRecord) {
        let posture =
            if self.has_posture && hit.outcome == HitOutcome::Parried { hit.strike.guard_damage } else { 0.0 };
        self.sum += hit.through + METER_WORTH * (hit.meter_before - hit.meter) + POSTURE_WORTH * posture;
    }

    fn acted(&mut self, _dodge: Deed) {
        self.sum += METER_WORTH * self.dodge_cost;
    }
}
