//! Which tactic a player settles on. A habit gives one; `best` tries several in the fight itself.

use rayon::prelude::*;

use super::rehearsal::Rehearsal;
use super::tactic::Sample;
use super::{Contender, Hand, Nerve, Offence, Plan, Tactic};
use crate::model::{Habit, Metric, Player};
use crate::sim::{Act, Cancelled, Combat, Ending, Luck, Progress, Schedule, Setup, Standing};

/// The draws on which tactics are tried are not those that are reported, and are the same for every seed.
const TRYING_SEED: u64 = 0x7AC7_1C5A_11ED_0001;
/// Tactics are first tried this many times each, and then twice as often while it is unclear which is best.
const FIRST_TRIES: u32 = 16;
/// The tuning's runs bound the tries, within these.
const MOST_TRIES: (u32, u32) = (128, 2048);
/// A tactic is dropped once it is this many standard errors short of leading by a share of wins that would matter.
const ERRORS: f64 = 2.2;
const MATTERS: f64 = 0.04;
/// How much a close defeat or an easy win counts, beside the win itself.
const MARGIN_WORTH: f64 = 0.1;

impl Contender {
    pub fn new(fight: &Schedule, setup: &Setup, player: Player, progress: &Progress) -> Result<Self, Cancelled> {
        let hand = Hand::new(fight, setup, player);
        let plain = |tactic| Ok(Self::with_tactic(fight, setup, player, tactic));
        let aims = hand.is_timed() || matches!(player, Player::Blocker | Player::BreakDodger);
        let samples = if aims { Sample::of_each_source(fight) } else { Vec::new() };
        let of_habit = |habit| {
            let tactic = Tactic::of_habit(fight, &samples, habit, hand.window);
            if matches!(habit, Habit::Light | Habit::Heavy) {
                tactic
            } else {
                Offence::usual(fight, setup, player, tactic)
            }
        };
        match setup.habit {
            _ if !hand.is_timed() => return plain(of_habit(Habit::Block)),
            _ if Self::plays_as_logged(fight, setup, player) => {
                let is_bold = fight.testers.as_ref().is_some_and(|troupe| troupe.population.is_bold);
                let ways = ways_to_strike(fight, &of_habit(Habit::Parry)).into_iter().take(if is_bold {
                    usize::MAX
                } else {
                    1
                });
                return race(
                    fight,
                    setup,
                    ways.map(|it| Self::with_tactic(fight, setup, player, it)).collect(),
                    progress,
                );
            }
            Habit::Best => {}
            habit => return plain(of_habit(habit)),
        }
        let rehearsed = Rehearsal { fight, setup, player, samples: &samples, progress }.plans()?;
        let planned = rehearsed.map(|plans: Vec<Plan>| {
            Offence::usual(fight, setup, player, Tactic { plans, improvises: true, ..of_habit(Habit::Parry) })
        });
        let pure = [Habit::Parry, Habit::Block].into_iter().chain(fight.kit.timing(Act::Dodge).map(|_| Habit::Dodge));
        let mut tactics: Vec<Tactic> = Vec::new();
        for defence in planned.into_iter().chain(pure.map(of_habit)) {
            tactics.extend(ways_to_strike(fight, &defence));
        }
        tactics.extend([Habit::Light, Habit::Heavy].map(of_habit).into_iter().filter(|it| it.blow.is_some()));
        let mut contenders: Vec<Self> = Vec::new();
        for tactic in tactics {
            if contenders.iter().all(|earlier| !acts_alike(&earlier.tactic, &tactic)) {
                contenders.push(Self::with_tactic(fight, setup, player, tactic));
            }
        }
        race(fight, setup, contenders, progress)
    }

    /// 1 for a win or, where there is no winning, for staying alive; and a little more or less for how near it was.
    fn score(&self, fight: &Schedule, setup: &Setup, number: u32) -> f64 {
        let luck = Luck::of_run(TRYING_SEED, number);
        let mut combat = Combat::new(fight, setup, luck, Standing, ());
        self.play(fight, &mut combat, luck, None);
        let left = || {
            let full = fight.entries.iter().filter_map(|entry| entry.repertoire.enemy.health).sum::<f64>();
            combat.foes.iter().map(|foe| foe.health).sum::<f64>() / full
        };
        match (fight.can_be_won, combat.ending()) {
            (true, Ending::Won) => 1.0 + MARGIN_WORTH * combat.health() / fight.health,
            (true, _) => -MARGIN_WORTH * left(),
            (false, ending) => {
                let totals = combat.totals(fight);
                let margin = totals[Metric::SurvivalTime] / fight.duration - totals[Metric::DamageShare];
                f64::from(ending != Ending::Died) + MARGIN_WORTH * margin
            }
        }
    }
}

/// The defence's own way first, and then with each other blow and nerve that could differ from it.
fn ways_to_strike(fight: &Schedule, defence: &Tactic) -> Vec<Tactic> {
    let mut ways = vec![defence.clone()];
    // Against one foe, its opening is everybody's.
    let nerves = [Nerve::Careful, Nerve::Eager, Nerve::Bold]
        .into_iter()
        .filter(|&it| it != Nerve::Eager || fight.entries.len() > 1);
    for nerve in nerves.filter(|_| defence.blow.is_some()) {
        ways.extend(fight.kit.blows().map(|blow| Tactic { blow: Some(blow), nerve, ..defence.clone() }));
    }
    ways
}

fn acts_alike(one: &Tactic, other: &Tactic) -> bool {
    let dodges = one.plans.iter().any(|plan| plan.first == super::Answer::Dodge);
    let answers = |plan: &Plan| (plan.first, plan.rest, plan.is_odd());
    (one.blow, one.nerve, one.heals) == (other.blow, other.nerve, other.heals)
        && (!dodges || one.improvises == other.improvises)
        && one.plans.iter().map(answers).eq(other.plans.iter().map(answers))
}

/// All meet the same draws. Among equals the earliest is taken.
fn race(
    fight: &Schedule,
    setup: &Setup,
    contenders: Vec<Contender>,
    progress: &Progress,
) -> Result<Contender, Cancelled> {
    let mut field = Vec::from_iter(contenders.into_iter().map(|contender| (contender, Vec::new())));
    let (mut tried, most) = (0, setup.runs.clamp(MOST_TRIES.0, MOST_TRIES.1));
    while field.len() > 1 {
        let tries = tried..(2 * tried).clamp(FIRST_TRIES, most);
        let try_out = |(contender, scores): &mut (Contender, Vec<f64>)| {
            tries.clone().try_for_each(|number| {
                scores.push(contender.score(fight, setup, number));
                progress.advance(0)
            })
        };
        // A short script's tries take less time than handing them to another thread.
        if fight.is_encounter() {
            field.par_iter_mut().try_for_each(try_out)?
        } else {
            field.iter_mut().try_for_each(try_out)?
        }
        tried = tries.end;
        let sums = Vec::from_iter(field.iter().map(|(_, scores)| scores.iter().sum::<f64>()));
        let leader = (1..field.len()).fold(0, |best, next| if sums[next] > sums[best] + 1e-9 { next } else { best });
        let (leading, mut index) = (field[leader].1.clone(), 0..);
        field.retain(|(_, scores)| index.next() == Some(leader) || tried < most && may_yet_lead(scores, &leading));
    }
    Ok(field.swap_remove(0).0)
}

fn may_yet_lead(scores: &[f64], leading: &[f64]) -> bool {
    /// Added to the squares, as a few equal runs do not show that the two never part.
    const DOUBT: f64 = 0.25;
    let (count, gaps) = (scores.len() as f64, scores.iter().zip(leading).map(|(own, leader)| own - leader));
    let mean = gaps.clone().sum::<f64>() / count;
    let squares = gaps.map(|gap| (gap - mean) * (gap - mean)).sum::<f64>() + DOUBT;
    mean + ERRORS * squares.sqrt() / count > MATTERS
}
